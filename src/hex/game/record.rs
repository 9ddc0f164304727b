//! A game of Hex as JSON. See `docs/formats.md`.

use serde::{Deserialize, Serialize};

use super::{Change, Game, Seats};
use crate::hex::{Board, Level, Side};
use crate::play::Terms;
use crate::play::analysis::SavedAnalyses;
use crate::play::history::record::{
    Unreadable, VERSION, check_name, from_json, to_json, version_of,
};
use crate::play::history::{LinearHistory, Notes, StoredTree, Variations};

pub const FORMAT: &str = "filotto-hex";

#[derive(Serialize, Deserialize)]
struct Record {
    format: String,
    version: u32,
    #[serde(default)]
    title: String,
    size: usize,
    #[serde(default)]
    swap: bool,
    #[serde(default)]
    players: [PlayerEntry; 2],
    #[serde(default, skip_serializing_if = "Terms::is_plain")]
    terms: Terms,
    history: StoredTree<Change>,
    #[serde(default, skip_serializing_if = "Variations::is_empty")]
    variations: Variations,
    #[serde(default, skip_serializing_if = "Notes::is_empty")]
    notes: Notes,
    #[serde(default, skip_serializing_if = "SavedAnalyses::is_empty")]
    review: SavedAnalyses,
}

#[derive(Default, Serialize, Deserialize)]
struct PlayerEntry {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    bot: Option<Level>,
}

#[derive(Deserialize)]
struct RecordVersion1 {
    #[serde(default)]
    title: String,
    size: usize,
    #[serde(default)]
    swap: bool,
    #[serde(default)]
    bots: [Option<Level>; 2],
    history: LinearHistory<Change>,
}

impl From<RecordVersion1> for Record {
    fn from(old: RecordVersion1) -> Self {
        Self {
            format: FORMAT.into(),
            version: VERSION,
            title: old.title,
            size: old.size,
            swap: old.swap,
            players: old.bots.map(|bot| PlayerEntry {
                bot,
                ..PlayerEntry::default()
            }),
            terms: Terms::default(),
            history: old.history.into(),
            variations: Variations::default(),
            notes: Notes::default(),
            review: SavedAnalyses::default(),
        }
    }
}

impl Record {
    fn read(json: &str) -> Result<Self, Unreadable> {
        match version_of(json, FORMAT)? {
            1 => from_json::<RecordVersion1>(json).map(Self::from),
            _ => from_json(json),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OpenError {
    Unreadable(Unreadable),
    Size(usize),
    /// The number of a step that cannot be made, from 1.
    Step(usize),
    History,
}

impl Game {
    pub fn to_json(&self) -> String {
        to_json(&Record {
            format: FORMAT.into(),
            version: VERSION,
            title: self.title.clone(),
            size: self.position().board.size(),
            swap: self.has_swap_rule,
            players: Side::BOTH.map(|side| PlayerEntry {
                name: self.name_of(side).into(),
                bot: self.seats.bot(side),
            }),
            terms: self.terms.clone(),
            history: StoredTree::of(&self.history, |step| step.change.clone()),
            variations: self.history.variations(),
            notes: self.notes.clone(),
            review: self.analyses.clone(),
        })
    }

    /// Replays every step, which is also how a record is checked.
    pub fn from_json(json: &str) -> Result<Self, OpenError> {
        let record = Record::read(json).map_err(OpenError::Unreadable)?;
        if !record.history.is_sound() {
            return Err(OpenError::History);
        }
        let board = Board::new(record.size).ok_or(OpenError::Size(record.size))?;
        let mut game = Self::new(&board, record.swap, Seats::default());
        for (side, player) in Side::BOTH.into_iter().zip(record.players) {
            check_name(&player.name).map_err(OpenError::Unreadable)?;
            game.set_name(side, player.name);
            game.seats.set_bot(side, player.bot);
        }
        game.title = record.title;
        game.terms = record.terms;
        for (number, (parent, change)) in (1..).zip(record.history.steps()) {
            game.show(parent);
            let step = game.step_for(change.clone());
            game.history.push(step.ok_or(OpenError::Step(number))?);
        }
        game.show(record.history.tip);
        game.show(record.history.shown);
        game.history.restore_variations(&record.variations);
        if !record.notes.is_sound(game.history.step_count()) {
            return Err(OpenError::History);
        }
        game.notes = record.notes;
        game.analyses = record.review.sorted();
        Ok(game)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::hex::game::Refusal;
    use crate::play::history::StepId;

    const VERSION_1: &str = include_str!("../../../tests/formats/hex-1.json");
    const VERSION_2: &str = include_str!("../../../tests/formats/hex-2.json");

    #[test]
    fn the_sample_of_version_1_opens_whole() {
        let mut game = Game::from_json(VERSION_1).unwrap();
        assert_eq!(game.title, "Sample <b>");
        assert_eq!(game.seats.second, Some(Level::Middle));
        assert_eq!(game.position().board.to_string(), ".../..o/...");
        assert_eq!(game.position().turn, Side::First);
        game.show(game.history.tip());
        assert_eq!(game.position().board.to_string(), "xxx/..o/...");
        assert_eq!(game.position().winner, Some(Side::First));
        let late_move = Change::Move((1, 1).into());
        assert_eq!(game.make(late_move), Err(Refusal::Illegal));
    }

    #[test]
    fn the_sample_of_version_2_is_that_of_version_1_with_a_branch() {
        let mut game = Game::from_json(VERSION_1).unwrap();
        game.show(StepId(1));
        game.make(Change::Move((2, 2).into())).unwrap();
        game.show(StepId(2));
        assert_eq!(game.to_json(), VERSION_2.trim_end());
        let reopened = Game::from_json(VERSION_2).unwrap();
        assert_eq!(reopened.to_json(), VERSION_2.trim_end());
    }

    #[test]
    fn the_sample_of_a_contest_opens_whole() {
        let json = include_str!("../../../tests/formats/hex-2-contest.json");
        let game = Game::from_json(json).unwrap();
        assert_eq!(game.to_json(), json.trim_end());
        assert_eq!(game.position().winner, Some(Side::First));
    }

    #[test]
    fn points_that_were_granted_before_any_game_are_written_again() {
        let terms = r#""terms":{"score":{"games":0,"points":[1,0]}},"history":"#;
        let json = VERSION_2.trim_end().replace(r#""history":"#, terms);
        assert_eq!(Game::from_json(&json).unwrap().to_json(), json);
    }

    #[test]
    fn impossible_records_are_refused_by_their_step() {
        let newer = OpenError::Unreadable(Unreadable::Newer(3));
        for (right, wrong, error) in [
            (r#""swap":true"#, r#""swap":false"#, OpenError::Step(2)),
            ("[3,3]", "[2,3]", OpenError::Step(5)),
            ("[3,2]", "[4,2]", OpenError::Step(3)),
            ("[2,2]", "[1,2]", OpenError::Step(6)),
            (r#""step":"swap""#, r#""step":"start""#, OpenError::Step(2)),
            (r#""size":3"#, r#""size":21"#, OpenError::Size(21)),
            (r#""shown":2"#, r#""shown":7"#, OpenError::History),
            (r#""parent":1"#, r#""parent":6"#, OpenError::History),
            (r#""version":2"#, r#""version":3"#, newer),
        ] {
            let opened = Game::from_json(&VERSION_2.replace(right, wrong));
            assert_eq!(opened.err(), Some(error), "{wrong}");
        }
    }
}
