//! Tells taps, drags, strokes and pinches apart, from the comings and goings of pointers.

use super::Point;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Hover(Point),
    /// A pointer has come down, and may become any of the others.
    Press,
    Tap(Point),
    Pan(Point),
    Pinch {
        pan: Point,
        at: Point,
        factor: f64,
    },
    Stroke {
        from: Point,
        to: Point,
        is_first: bool,
    },
    EndStroke,
    CancelStroke,
}

/// What a press may become.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Press {
    /// How many pixels it may wander and still be a tap.
    pub slop: f64,
    pub can_tap: bool,
    /// Whether dragging it draws, instead of panning.
    pub draws: bool,
}

/// Where and when a pointer came down, on the page and in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Click {
    pub at: Point,
    pub time: f64,
}

impl Click {
    const DOUBLE_MS: f64 = 500.0;

    /// Whether it is the second half of a double click.
    pub fn doubles(self, first: Self, slop: f64) -> bool {
        self.time - first.time < Self::DOUBLE_MS && self.at.distance(first.at) <= slop
    }
}

#[derive(Debug, Default)]
pub struct Gestures {
    /// Those that are pressed, in the order in which they came down.
    pointers: Vec<Pointer>,
    press: Press,
    is_dragging: bool,
}

#[derive(Clone, Copy, Debug)]
struct Pointer {
    id: i32,
    /// Where it was when last acted on.
    at: Point,
}

impl Gestures {
    pub fn down(&mut self, id: i32, at: Point, press: Press) -> Gesture {
        let gesture = if self.is_drawing() {
            Gesture::CancelStroke
        } else {
            Gesture::Press
        };
        self.forget(id);
        self.pointers.push(Pointer { id, at });
        self.is_dragging = self.pointers.len() > 1;
        self.press = if self.is_dragging {
            Press::default()
        } else {
            press
        };
        gesture
    }

    pub fn moved(&mut self, id: i32, to: Point) -> Option<Gesture> {
        let Some(pointer) = self.pointers.iter_mut().find(|pointer| pointer.id == id) else {
            return Some(Gesture::Hover(to));
        };
        let from = pointer.at;
        let is_first = !self.is_dragging;
        if is_first && from.distance(to) <= self.press.slop {
            return None;
        }
        pointer.at = to;
        self.is_dragging = true;
        match self.pointers[..] {
            [_] if self.press.draws => Some(Gesture::Stroke { from, to, is_first }),
            [_] => Some(Gesture::Pan(to.minus(from))),
            // A third finger does nothing.
            [moved, other, ..] | [other, moved, ..] if moved.id == id => Some(Gesture::Pinch {
                pan: to.minus(from).scaled(0.5),
                at: to.toward(other.at, 0.5),
                factor: to.distance(other.at).max(1.0) / from.distance(other.at).max(1.0),
            }),
            _ => None,
        }
    }

    pub fn up(&mut self, id: i32) -> Option<Gesture> {
        let lifted = *self.pointers.iter().find(|pointer| pointer.id == id)?;
        self.forget(id);
        if self.is_dragging {
            self.press.draws.then_some(Gesture::EndStroke)
        } else {
            self.press.can_tap.then_some(Gesture::Tap(lifted.at))
        }
    }

    pub fn cancel(&mut self, id: i32) -> Option<Gesture> {
        let interrupted = self.is_drawing().then_some(Gesture::CancelStroke);
        self.forget(id);
        interrupted
    }

    fn is_drawing(&self) -> bool {
        !self.pointers.is_empty() && self.is_dragging && self.press.draws
    }

    fn forget(&mut self, id: i32) {
        self.pointers.retain(|pointer| pointer.id != id);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PRESS: Press = Press {
        slop: 5.0,
        can_tap: true,
        draws: false,
    };

    fn at(x: f64) -> Point {
        Point { x, y: 0.0 }
    }

    #[test]
    fn a_shaky_click_is_a_tap_where_it_began() {
        let mut gestures = Gestures::default();
        gestures.down(1, at(10.0), PRESS);
        assert_eq!(gestures.moved(1, at(14.0)), None);
        assert_eq!(gestures.up(1), Some(Gesture::Tap(at(10.0))));
        assert_eq!(gestures.moved(1, at(20.0)), Some(Gesture::Hover(at(20.0))));
    }

    #[test]
    fn a_drag_that_comes_back_is_no_tap() {
        let mut gestures = Gestures::default();
        gestures.down(1, at(10.0), PRESS);
        assert_eq!(gestures.moved(1, at(30.0)), Some(Gesture::Pan(at(20.0))));
        assert_eq!(gestures.moved(1, at(10.0)), Some(Gesture::Pan(at(-20.0))));
        assert_eq!(gestures.up(1), None);
    }

    #[test]
    fn a_second_finger_turns_a_stroke_into_a_pinch_for_good() {
        let mut gestures = Gestures::default();
        let press = Press {
            draws: true,
            ..PRESS
        };
        gestures.down(1, at(0.0), press);
        gestures.moved(1, at(50.0));
        gestures.moved(1, at(0.0));
        assert_eq!(gestures.down(2, at(100.0), press), Gesture::CancelStroke);
        assert_eq!(
            gestures.moved(2, at(200.0)),
            Some(Gesture::Pinch {
                pan: at(50.0),
                at: at(100.0),
                factor: 2.0
            })
        );
        assert_eq!(gestures.up(2), None);
        assert_eq!(gestures.moved(1, at(3.0)), Some(Gesture::Pan(at(3.0))));
        assert_eq!(gestures.up(1), None);
    }
}
