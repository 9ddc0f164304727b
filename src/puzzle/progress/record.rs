//! Progress as it is stored and saved to a file. `docs/reference/formats.md` describes it.

use serde::{Deserialize, Serialize};

use super::{Attempt, OwnPuzzle, Progress, TOP_RUNG};
use crate::play::history::record::{Unreadable, from_json, to_json, version_up_to};
use crate::puzzle::lessons::Lesson;
use crate::puzzle::set::Day;
use crate::puzzle::{BadCode, Puzzle};

pub const FORMAT: &str = "filotto-puzzles";
const VERSION: u32 = 1;
/// No puzzle is near it, and Glicko-2 needs a bound.
const MAX_RATING: u16 = 4000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OpenError {
    Unreadable(Unreadable),
    /// These two have the item's number in its list, from 1.
    Rating(usize),
    OwnPuzzle(usize, BadCode),
    Rung(u8),
}

#[derive(Serialize, Deserialize)]
struct Record {
    format: String,
    version: u32,
    rung: u8,
    lessons: Vec<Lesson>,
    days: Vec<Day>,
    own: Vec<OwnPuzzle>,
    attempts: Vec<Attempt>,
}

impl Progress {
    pub fn to_json(&self) -> String {
        to_json(&Record {
            format: FORMAT.into(),
            version: VERSION,
            rung: self.rung,
            lessons: self.lessons.clone(),
            days: self.days.clone(),
            own: self.own.clone(),
            attempts: self.attempts.clone(),
        })
    }

    pub fn from_json(json: &str) -> Result<Self, OpenError> {
        let record: Record = version_up_to(json, FORMAT, VERSION)
            .and_then(|_| from_json(json))
            .map_err(OpenError::Unreadable)?;
        if record.rung > TOP_RUNG {
            return Err(OpenError::Rung(record.rung));
        }
        if let Some(index) = record
            .attempts
            .iter()
            .position(|attempt| attempt.rating > Some(MAX_RATING))
        {
            return Err(OpenError::Rating(index + 1));
        }
        for (number, own) in (1..).zip(&record.own) {
            own.code
                .parse::<Puzzle>()
                .map_err(|part| OpenError::OwnPuzzle(number, part))?;
        }
        let mut progress = Self {
            attempts: record.attempts,
            days: record.days,
            lessons: record.lessons,
            own: record.own,
            rung: record.rung,
            ..Self::default()
        };
        progress.settle();
        Ok(progress)
    }
}
