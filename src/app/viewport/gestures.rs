//! Tells taps, drags, strokes, aims and pinches apart, from the comings and goings of pointers.

use super::Point;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Hover(Point),
    /// A pointer has come down, and may become any of the others. It may aim from the start.
    Press {
        aim: Option<Point>,
    },
    /// A finger that is choosing a cell has slid here.
    Aim(Point),
    EndAim,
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
    /// A second finger or the browser has interrupted a stroke or an aim.
    Cancel,
}

/// What a press may become.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Press {
    /// How many pixels it may wander and still be a tap.
    pub slop: f64,
    pub can_tap: bool,
    pub drag: Drag,
}

/// What dragging a press does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Drag {
    #[default]
    Pans,
    Draws,
    /// It slides an aim, unless it sets off before this time, when it pans.
    AimsFrom(f64),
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
        let was_under_way = self.is_stroke_or_aim_under_way();
        self.forget(id);
        self.pointers.push(Pointer { id, at });
        self.is_dragging = self.pointers.len() > 1;
        self.press = if self.is_dragging {
            Press::default()
        } else {
            press
        };
        match self.press.drag {
            _ if was_under_way => Gesture::Cancel,
            Drag::AimsFrom(_) => Gesture::Press { aim: Some(at) },
            Drag::Pans | Drag::Draws => Gesture::Press { aim: None },
        }
    }

    pub fn moved(&mut self, id: i32, to: Point, time: f64) -> Option<Gesture> {
        let Some(pointer) = self.pointers.iter_mut().find(|pointer| pointer.id == id) else {
            return Some(Gesture::Hover(to));
        };
        let from = pointer.at;
        let is_first = !self.is_dragging;
        let has_set_off = from.distance(to) > self.press.slop;
        match self.press.drag {
            Drag::AimsFrom(start) if time < start && has_set_off => self.press.drag = Drag::Pans,
            Drag::AimsFrom(_) => return Some(Gesture::Aim(to)),
            _ if is_first && !has_set_off => return None,
            _ => {}
        }
        pointer.at = to;
        self.is_dragging = true;
        match self.pointers[..] {
            [_] if self.press.drag == Drag::Draws => Some(Gesture::Stroke { from, to, is_first }),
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
        match self.press.drag {
            Drag::AimsFrom(_) => Some(Gesture::EndAim),
            Drag::Draws if self.is_dragging => Some(Gesture::EndStroke),
            _ if self.is_dragging => None,
            _ => self.press.can_tap.then_some(Gesture::Tap(lifted.at)),
        }
    }

    pub fn cancel(&mut self, id: i32) -> Option<Gesture> {
        let was_under_way = self.is_stroke_or_aim_under_way();
        self.forget(id);
        was_under_way.then_some(Gesture::Cancel)
    }

    fn is_stroke_or_aim_under_way(&self) -> bool {
        match self.press.drag {
            _ if self.pointers.is_empty() => false,
            Drag::Pans => false,
            Drag::Draws => self.is_dragging,
            Drag::AimsFrom(_) => true,
        }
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
        drag: Drag::Pans,
    };

    fn at(x: f64) -> Point {
        Point { x, y: 0.0 }
    }

    #[test]
    fn a_shaky_click_is_a_tap_where_it_began() {
        let mut gestures = Gestures::default();
        gestures.down(1, at(10.0), PRESS);
        assert_eq!(gestures.moved(1, at(14.0), 0.0), None);
        assert_eq!(gestures.up(1), Some(Gesture::Tap(at(10.0))));
        assert_eq!(
            gestures.moved(1, at(20.0), 0.0),
            Some(Gesture::Hover(at(20.0)))
        );
    }

    #[test]
    fn a_drag_that_comes_back_is_no_tap() {
        let mut gestures = Gestures::default();
        gestures.down(1, at(10.0), PRESS);
        assert_eq!(
            gestures.moved(1, at(30.0), 0.0),
            Some(Gesture::Pan(at(20.0)))
        );
        assert_eq!(
            gestures.moved(1, at(10.0), 0.0),
            Some(Gesture::Pan(at(-20.0)))
        );
        assert_eq!(gestures.up(1), None);
    }

    #[test]
    fn a_second_finger_turns_a_stroke_into_a_pinch_for_good() {
        let mut gestures = Gestures::default();
        let press = Press {
            drag: Drag::Draws,
            ..PRESS
        };
        gestures.down(1, at(0.0), press);
        gestures.moved(1, at(50.0), 0.0);
        gestures.moved(1, at(0.0), 0.0);
        assert_eq!(gestures.down(2, at(100.0), press), Gesture::Cancel);
        assert_eq!(
            gestures.moved(2, at(200.0), 0.0),
            Some(Gesture::Pinch {
                pan: at(50.0),
                at: at(100.0),
                factor: 2.0
            })
        );
        assert_eq!(gestures.up(2), None);
        assert_eq!(gestures.moved(1, at(3.0), 0.0), Some(Gesture::Pan(at(3.0))));
        assert_eq!(gestures.up(1), None);
    }

    #[test]
    fn an_aim_slides_after_a_moment_and_pans_if_it_sets_off_at_once() {
        let press = Press {
            drag: Drag::AimsFrom(250.0),
            ..PRESS
        };
        let mut gestures = Gestures::default();
        assert_eq!(
            gestures.down(1, at(0.0), press),
            Gesture::Press { aim: Some(at(0.0)) }
        );
        assert_eq!(
            gestures.moved(1, at(50.0), 300.0),
            Some(Gesture::Aim(at(50.0)))
        );
        assert_eq!(gestures.up(1), Some(Gesture::EndAim));

        gestures.down(1, at(0.0), press);
        assert_eq!(
            gestures.moved(1, at(50.0), 100.0),
            Some(Gesture::Pan(at(50.0)))
        );
        assert_eq!(gestures.up(1), None);
    }
}
