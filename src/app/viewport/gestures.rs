//! Tells taps, drags, strokes and pinches apart, from the comings and goings of pointers.

use super::Point;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    Hover(Point),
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
        first: bool,
    },
    /// The end of a stroke.
    Lift,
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

#[derive(Debug, Default)]
pub struct Gestures {
    /// Each pressed pointer's id, and where it was when last acted on.
    pointers: Vec<(i32, Point)>,
    press: Press,
    dragging: bool,
}

impl Gestures {
    pub fn down(&mut self, id: i32, at: Point, press: Press) {
        self.cancel(id);
        self.pointers.push((id, at));
        self.dragging = self.pointers.len() > 1;
        self.press = if self.dragging {
            Press::default()
        } else {
            press
        };
    }

    pub fn moved(&mut self, id: i32, to: Point) -> Option<Gesture> {
        let Some(index) = self.pointers.iter().position(|&(pressed, _)| pressed == id) else {
            return Some(Gesture::Hover(to));
        };
        let (from, first) = (self.pointers[index].1, !self.dragging);
        if first && from.distance(to) <= self.press.slop {
            return None;
        }
        (self.pointers[index].1, self.dragging) = (to, true);
        let shift = Point {
            x: to.x - from.x,
            y: to.y - from.y,
        };
        match self.pointers.len() {
            1 if self.press.draws => Some(Gesture::Stroke { from, to, first }),
            1 => Some(Gesture::Pan(shift)),
            _ if index > 1 => None,
            _ => {
                let other = self.pointers[1 - index].1;
                Some(Gesture::Pinch {
                    pan: Point {
                        x: shift.x / 2.0,
                        y: shift.y / 2.0,
                    },
                    at: Point {
                        x: (to.x + other.x) / 2.0,
                        y: (to.y + other.y) / 2.0,
                    },
                    factor: to.distance(other).max(1.0) / from.distance(other).max(1.0),
                })
            }
        }
    }

    pub fn up(&mut self, id: i32) -> Option<Gesture> {
        let &(_, at) = self.pointers.iter().find(|&&(pressed, _)| pressed == id)?;
        self.cancel(id);
        if self.dragging {
            self.press.draws.then_some(Gesture::Lift)
        } else {
            self.press.can_tap.then_some(Gesture::Tap(at))
        }
    }

    pub fn cancel(&mut self, id: i32) {
        self.pointers.retain(|&(pressed, _)| pressed != id);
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
        let (mut gestures, press) = (
            Gestures::default(),
            Press {
                draws: true,
                ..PRESS
            },
        );
        gestures.down(1, at(0.0), press);
        gestures.down(2, at(100.0), press);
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
