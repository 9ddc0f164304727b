//! What a stone would make along one line, and what its four lines make together.
//!
//! The names are gomoku's. For another h, a "four" is one stone short of a win and a "three" is two short.

use std::sync::OnceLock;

/// The longest h that is searched. A line's cells must fit the 32 bits of a [`Line`].
pub const LONGEST_SEARCHED: u64 = 9;
/// Up to this h, every line's shape is in a table.
const LONGEST_TABULATED: usize = 5;

/// The h − 1 cells on each side of a free cell, for one player: a bit for each own stone, and above
/// those a bit for each cell that is someone else's or off the board.
pub type Line = u32;

/// "Open" shapes can grow at both ends. Of those, the wider have more ways to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    Dead,
    One,
    OpenOne,
    Two,
    OpenTwo,
    WideTwo,
    WidestTwo,
    Three,
    WideThree,
    OpenThree,
    WideOpenThree,
    Four,
    OpenFour,
    Five,
}

impl Shape {
    pub const COUNT: usize = Self::Five as usize + 1;

    fn of(line: Line, h: usize) -> Self {
        let (reach, (own, closed)) = (h - 1, own_and_closed(line, h));
        let own = own | 1 << reach;
        let stretch = |start: usize, length: usize| ((1 << length) - 1) << start;
        let windows = (0..h)
            .map(|start| stretch(start, h))
            .filter(|window| window & closed == 0);
        let lack = |window: u32| (window & !own).count_ones() as usize;
        let Some(missing) = windows.clone().map(lack).min() else {
            return Self::Dead;
        };
        let best = windows.filter(|&window| lack(window) == missing);
        // Two best windows that differ only in their free ends.
        let opens = |&start: &usize| {
            let (outer, inner) = (stretch(start, h + 1), stretch(start + 1, h - 1));
            outer & closed == 0 && outer & !inner & own == 0 && lack(inner) + 1 == missing
        };
        match (missing, (0..reach).filter(opens).count()) {
            (0, _) => Self::Five,
            (1, _)
                if (best.clone().fold(0, |all, window| all | window) & !own).count_ones() > 1 =>
            {
                Self::OpenFour
            }
            (1, _) => Self::Four,
            (2, 0) if best.count() > 1 => Self::WideThree,
            (2, 0) => Self::Three,
            (2, 1) => Self::OpenThree,
            (2, _) => Self::WideOpenThree,
            (3, 0) => Self::Two,
            (3, 1) => Self::OpenTwo,
            (3, 2) => Self::WideTwo,
            (3, _) => Self::WidestTwo,
            // With a long h, the first stones of a row must count for something too.
            (_, ways) if h - missing > 2 && ways > 0 => Self::OpenTwo,
            _ if h - missing > 1 => Self::Two,
            (_, 0) => Self::One,
            _ => Self::OpenOne,
        }
    }
}

/// Each window that holds no one else's stone counts one, and four times as much for each own stone in it.
fn room(line: Line, h: usize) -> u32 {
    let (own, closed) = own_and_closed(line, h);
    let windows = (0..h)
        .map(|start| ((1 << h) - 1) << start)
        .filter(|window| window & closed == 0);
    windows
        .map(|window| 1 << (2 * (window & own).count_ones()))
        .sum()
}

/// A line's two halves, each with a bit for the centre put in.
fn own_and_closed(line: Line, h: usize) -> (u32, u32) {
    let (reach, sides) = (h - 1, (1 << (2 * (h - 1))) - 1);
    let with_centre = |bits: u32| bits & ((1 << reach) - 1) | bits >> reach << h;
    (with_centre(line & sides), with_centre(line >> (2 * reach)))
}

pub struct Shapes {
    h: usize,
    table: &'static [Shape],
    rooms: &'static [u16],
}

impl Shapes {
    pub fn new(h: usize) -> Self {
        static TABLES: [OnceLock<(Vec<Shape>, Vec<u16>)>; LONGEST_TABULATED + 1] =
            [const { OnceLock::new() }; _];
        let side_bits = 2 * (h - 1);
        let entry = |line: Line| match line & line >> side_bits {
            0 => (Shape::of(line, h), room(line, h) as u16),
            _ => (Shape::Dead, 0),
        };
        match TABLES
            .get(h)
            .map(|tables| tables.get_or_init(|| (0..1 << (2 * side_bits)).map(entry).unzip()))
        {
            Some((table, rooms)) => Self { h, table, rooms },
            None => Self {
                h,
                table: &[],
                rooms: &[],
            },
        }
    }

    #[inline(always)]
    pub fn room(&self, line: Line) -> u32 {
        self.rooms
            .get(line as usize)
            .map_or_else(|| room(line, self.h), |&room| room.into())
    }

    #[inline(always)]
    pub fn of(&self, line: Line) -> Shape {
        match self.table.get(line as usize) {
            Some(&shape) => shape,
            None => Shape::of(line, self.h),
        }
    }
}

/// The shapes on a cell's four lines, four bits each.
pub type Pattern = u16;

pub fn shapes_of(cross: Pattern) -> [usize; 4] {
    [0, 4, 8, 12].map(|shift| usize::from(cross >> shift & 15))
}

/// What a stone on a cell would do, weakest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    /// It shares no window with another own stone.
    #[default]
    Idle,
    Quiet,
    Three,
    DoubleThree,
    /// A four that leads nowhere.
    Four,
    /// A four that also prepares another.
    FourAndMore,
    FourAndThree,
    /// Two ways to win next, on one line or on two.
    OpenFour,
    Five,
}

impl Threat {
    pub const COUNT: usize = Self::Five as usize + 1;

    pub fn of(cross: Pattern) -> Self {
        let count = |least: Shape| {
            shapes_of(cross)
                .into_iter()
                .filter(|&shape| shape >= least as usize)
                .count()
        };
        match (count(Shape::Four), count(Shape::OpenThree)) {
            _ if count(Shape::Five) > 0 => Self::Five,
            (fours, _) if fours > 1 || count(Shape::OpenFour) > 0 => Self::OpenFour,
            (1, 2..) => Self::FourAndThree,
            (1, _) if count(Shape::OpenTwo) > 1 => Self::FourAndMore,
            (1, _) => Self::Four,
            (_, 2..) => Self::DoubleThree,
            (_, 1) => Self::Three,
            _ if count(Shape::Two) > 0 => Self::Quiet,
            _ => Self::Idle,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_have_the_shapes_that_players_call_them() {
        for (drawn, shape) in [
            ("..xx*xxx.", Shape::Five),
            ("..xx*x...", Shape::OpenFour),
            (".x.x*x.x.", Shape::OpenFour),
            (".oxx*x...", Shape::Four),
            ("..xx*.x..", Shape::Four),
            ("..xx*....", Shape::WideOpenThree),
            ("o.xx*....", Shape::OpenThree),
            ("...x*.x..", Shape::OpenThree),
            ("o.xx*.o..", Shape::Three),
            ("...x*....", Shape::WidestTwo),
            ("..ox*....", Shape::Two),
            ("....*....", Shape::OpenOne),
            (".oxx*xo..", Shape::Dead),
            (".x*..", Shape::OpenFour),
            ("..xxx*x....", Shape::OpenFour),
        ] {
            let cells = drawn.replace('*', "");
            let bits = |symbol| {
                cells
                    .chars()
                    .rev()
                    .fold(0, |bits, cell| bits << 1 | Line::from(cell == symbol))
            };
            assert_eq!(
                Shapes::new(drawn.len() / 2 + 1).of(bits('x') | bits('o') << cells.len()),
                shape,
                "{drawn}"
            );
        }
    }
}
