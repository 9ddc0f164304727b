//! The first steps: tiny puzzles that teach the exam's terms, each of which builds on the one before.

use super::Puzzle;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lesson {
    Row,
    Diagonal,
    Block,
    GoodCell,
    GoodGap,
    BadCell,
    StopAWin,
    OpenRow,
    TwoRows,
    StopInTime,
}

impl Lesson {
    pub const ALL: [Self; 10] = [
        Self::Row,
        Self::Diagonal,
        Self::Block,
        Self::GoodCell,
        Self::GoodGap,
        Self::BadCell,
        Self::StopAWin,
        Self::OpenRow,
        Self::TwoRows,
        Self::StopInTime,
    ];

    pub fn puzzle(self) -> Puzzle {
        let code = match self {
            Self::Row => "freestyle.5.2.3-win1-1-bccc-bbdd",
            Self::Diagonal => "freestyle.6.2.4-win1-1-bbccee-bdcbdc",
            Self::Block => "freestyle.7.2.4-join-1-bdfd-ceec",
            Self::GoodCell => "freestyle.7.2.5-good-1-cddd-ccef",
            Self::GoodGap => "freestyle.7.2.5-good-1-ccee-befb",
            Self::BadCell => "freestyle.7.2.5-bad-1-ccfe-ddde",
            Self::StopAWin => "freestyle.7.2.4-only1-1-bdcfdc-cddded",
            Self::OpenRow => "freestyle.7.2.4-win2-1-cddd-ccef",
            Self::TwoRows => "freestyle.7.2.4-win2-1-bdcddbdcgg-adbeccdaeb",
            Self::StopInTime => "freestyle.8.2.5-hold2-1-cfed-cedeee",
        };
        code.parse().expect("a lesson is a puzzle")
    }

    pub fn next(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }
}
