//! What is said of the moves that someone has made in a puzzle.

use std::fmt;
use std::str::FromStr;

use super::code::{read_cells, write_cells};
use crate::Cell;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judgement {
    pub verdict: Verdict,
    /// Everyone's moves from here in turn. While the puzzle is open they solve it, against the
    /// longest defence. After a wrong move they refute it.
    pub line: Vec<Cell>,
    /// Of the moves so far, with that solution.
    pub theme: Option<Theme>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// All is right so far.
    Open,
    Solved,
    /// The line is a defence that holds for as long as the goal allows.
    Escapes,
    /// The move breaks the series of threats that a long puzzle asks for.
    NoThreat,
    /// The line is another player's win.
    Loses,
    /// The move is not what was asked for, and there is no more to show.
    Misses,
    /// The puzzle has no solution, or the search ran out of nodes.
    Unproven,
}

/// The idea that solves a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    LastStone,
    OpenFour,
    DoubleFour,
    FourAndThree,
    DoubleThree,
    SeriesOfFours,
    Foul,
    /// Two ways to win, where the names of gomoku do not fit.
    DoubleThreat,
    /// More ways to win than a group can block.
    Outnumber,
    Bridge,
    Ladder,
    SeriesOfThreats,
    Block,
    StopDoubleThreat,
    KeyCell,
}

impl Verdict {
    const ALL: [Self; 7] = [
        Self::Open,
        Self::Solved,
        Self::Escapes,
        Self::NoThreat,
        Self::Loses,
        Self::Misses,
        Self::Unproven,
    ];

    pub fn is_wrong(self) -> bool {
        !matches!(self, Self::Open | Self::Solved | Self::Unproven)
    }
}

impl Theme {
    pub const ALL: [Self; 15] = [
        Self::LastStone,
        Self::OpenFour,
        Self::DoubleFour,
        Self::FourAndThree,
        Self::DoubleThree,
        Self::SeriesOfFours,
        Self::Foul,
        Self::DoubleThreat,
        Self::Outnumber,
        Self::Bridge,
        Self::Ladder,
        Self::SeriesOfThreats,
        Self::Block,
        Self::StopDoubleThreat,
        Self::KeyCell,
    ];
}

/// For the worker's reply. As a text it costs the other pages no code.
impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = write_cells(self.line.iter().copied());
        write!(f, "{line} {}", self.verdict as usize)?;
        self.theme
            .map_or(Ok(()), |theme| write!(f, " {}", theme as usize))
    }
}

impl FromStr for Judgement {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let mut words = text.split(' ');
        let line = words.next().and_then(read_cells).ok_or(())?;
        let mut index = || words.next()?.parse::<usize>().ok();
        let verdict = index().and_then(|index| Verdict::ALL.get(index).copied());
        Ok(Self {
            verdict: verdict.ok_or(())?,
            line,
            theme: index().and_then(|index| Theme::ALL.get(index).copied()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_judgement_reads_back() {
        let themes = Theme::ALL.map(Some).into_iter().chain([None]);
        for (theme, verdict) in themes.zip(Verdict::ALL.into_iter().cycle()) {
            let line = vec![Cell::new(3, 25); verdict as usize];
            let judgement = Judgement {
                verdict,
                line,
                theme,
            };
            assert_eq!(judgement.to_string().parse(), Ok(judgement));
        }
    }
}
