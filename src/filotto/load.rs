//! Turning a record into a game by replaying it, a little at a time. The replay is also its check.

use super::bot::Level;
use super::record::{OpenError, PlayerEntry, Record, StepEntry};
use super::{Game, RowRule, Variant};
use crate::Rules;
use crate::play::history::StepId;
use crate::play::history::record::check_name;
use crate::play::{Deed, MAX_EDITS, Particulars, Seats};
use crate::script::{Command, Problem, Verb, first_line};
use crate::sorting;

/// Far more players than anyone names by hand.
const MAX_SEATS: usize = 10_000;

pub struct Loader {
    game: Game,
    steps: Vec<StepEntry>,
    script: ScriptReader,
    particulars: Particulars,
    /// The index of the step being replayed, and how many edits it still has.
    step: usize,
    edits_left: usize,
    total_edits: usize,
}

impl Loader {
    pub fn new(record: Record) -> Result<Self, OpenError> {
        let edit_counts = record.steps.iter().map(|step| step.edits);
        let total_edits = edit_counts.fold(0, usize::saturating_add);
        if total_edits > MAX_EDITS || record.players.len() > MAX_SEATS {
            return Err(OpenError::TooLarge);
        }
        if !has_sound_steps(&record) || !record.notes.is_sound(record.steps.len()) {
            return Err(OpenError::Inconsistent);
        }
        let mut script = ScriptReader::new(record.script);
        let root = record.steps[0];
        let deed = root.deed().ok_or(OpenError::Inconsistent)?;
        let rules = Variant::new(script.opening_rules()?, record.rule, record.swap2);
        let rules = Variant {
            stone_limit: record.stone_limit,
            ..rules.or(Err(OpenError::Inconsistent))?
        };
        let mut game = Game::opened_by(deed, rules, record.terms.clone());
        game.title = record.title;
        game.seats = read_seats(record.players)?;
        Ok(Self {
            game,
            script,
            particulars: Particulars {
                shown: record.shown,
                tip: record.tip.unwrap_or(StepId(record.steps.len() - 1)),
                variations: record.variations,
                terms: record.terms,
                notes: record.notes,
                analyses: record.review,
            },
            steps: record.steps,
            step: 0,
            edits_left: root.edits - 1,
            total_edits,
        })
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.game.log().edit_count() as f64 / self.total_edits as f64
    }

    /// Replays about `budget` edits, and returns whether all are done.
    pub fn advance(&mut self, budget: usize) -> Result<bool, OpenError> {
        // A branch starts from an earlier position, which the board may take a while to reach.
        if !self.game.settle(budget) {
            return Ok(false);
        }
        for _ in 0..budget {
            if self.edits_left == 0 {
                self.close_step()?;
                if self.step + 1 == self.steps.len() {
                    self.script.expect_end()?;
                    return Ok(true);
                }
                self.open_next_step()?;
                if !self.game.is_settled() {
                    break;
                }
            } else {
                self.replay_edit()?;
            }
        }
        if !self.game.has_room_for(0, 0) {
            return Err(OpenError::TooLarge);
        }
        Ok(false)
    }

    fn open_next_step(&mut self) -> Result<(), OpenError> {
        self.step += 1;
        let entry = self.steps[self.step];
        if let Some(parent) = entry.parent {
            self.game.show(parent);
        }
        let deed = entry.deed().ok_or(OpenError::Inconsistent)?;
        let before = self.game.shown();
        let may_be_done = match deed {
            Deed::Exit(player, _) => before.standings.may_go_out(player),
            Deed::SwapSides | Deed::AddTwo => before.rules.has_swap2,
            Deed::Pass => before.rules.row_rule == RowRule::Renju,
            _ => true,
        };
        if !may_be_done {
            return Err(OpenError::Inconsistent);
        }
        self.game.open_step(deed);
        self.edits_left = entry.edits;
        Ok(())
    }

    fn replay_edit(&mut self) -> Result<(), OpenError> {
        let command = self.script.next_command()?;
        let line = self.script.lines_read;
        if matches!(command.verb, Verb::Create | Verb::Insert | Verb::Erase) {
            let outcome = command.execute(&mut self.game, &[], &mut Vec::new());
            outcome.map_err(|error| OpenError::Line(line, error.into()))?;
        }
        if self.game.log().edit_count() != line {
            return Err(OpenError::NotAnEdit(line));
        }
        self.edits_left -= 1;
        Ok(())
    }

    fn close_step(&mut self) -> Result<(), OpenError> {
        let entry = self.steps[self.step];
        self.game.close_step();
        let step = self.game.history_mut().shown_step_mut();
        step.played_on = entry.played_on;
        step.turn = step.usual_turn;
        if let Some(number) = entry.turn {
            let player = step.rules.shape.player(number).ok();
            let playing = player.filter(|&player| step.standings.is_playing(player));
            step.turn = playing.ok_or(OpenError::Inconsistent)?;
        }
        Ok(())
    }

    /// The game, heading for the step that the record shows.
    pub fn finish(mut self) -> Game {
        self.game.restore(self.particulars);
        self.game
    }
}

/// Whether the first step has an edit, and every id names a step that is old enough.
fn has_sound_steps(record: &Record) -> bool {
    let is_sound = |(index, step): (usize, &StepEntry)| match step.parent {
        Some(parent) => parent.0 < index,
        None => index > 0 || step.edits > 0,
    };
    let exists = |id: StepId| id.0 < record.steps.len();
    record.steps.iter().enumerate().all(is_sound)
        && exists(record.shown)
        && record.tip.is_none_or(exists)
}

fn read_seats(mut entries: Vec<PlayerEntry>) -> Result<Seats, OpenError> {
    // Seats are added fastest in order.
    sorting::sort_by_key(&mut entries, |entry| entry.number);
    let mut seats = Seats::default();
    for entry in entries {
        if entry.number == 0 {
            return Err(OpenError::Inconsistent);
        }
        check_name(&entry.name).map_err(OpenError::Unreadable)?;
        let seat = seats.seat_mut(entry.number);
        seat.name = entry.name;
        if let Some(number) = entry.bot {
            let level = u8::try_from(number).ok().and_then(Level::of_seat);
            seat.bot = Some(level.ok_or(OpenError::Inconsistent)?.number());
        }
        if let Some(colour) = entry.colour {
            seat.colour = Some(colour.parse().or(Err(OpenError::Colour(colour)))?);
        }
    }
    Ok(seats)
}

/// Reads the lines of a record's script, whose strings hold one line or several.
struct ScriptReader {
    strings: Vec<String>,
    /// Where the next line starts.
    string: usize,
    byte: usize,
    lines_read: usize,
}

impl ScriptReader {
    fn new(mut strings: Vec<String>) -> Self {
        strings.retain(|string| !string.is_empty());
        Self {
            strings,
            string: 0,
            byte: 0,
            lines_read: 0,
        }
    }

    fn opening_rules(&mut self) -> Result<Rules, OpenError> {
        let command = self.next_command()?;
        if command.verb != Verb::Create {
            return Err(OpenError::Line(1, Problem::NoBoard));
        }
        let [n, k, h] = command.numbers;
        Rules::new(n, k, h).map_err(|error| OpenError::Line(1, error.into()))
    }

    fn next_command(&mut self) -> Result<Command, OpenError> {
        let string = self.strings.get(self.string);
        let string = string.ok_or(OpenError::Inconsistent)?.as_bytes();
        let line = first_line(&string[self.byte..]);
        self.lines_read += 1;
        self.byte += line.length;
        if self.byte == string.len() {
            self.string += 1;
            self.byte = 0;
        }
        match line.command {
            Ok(Some(command)) => Ok(command),
            Ok(None) => Err(OpenError::NotAnEdit(self.lines_read)),
            Err(problem) => Err(OpenError::Line(self.lines_read, *problem)),
        }
    }

    fn expect_end(&self) -> Result<(), OpenError> {
        if self.string < self.strings.len() {
            return Err(OpenError::Inconsistent);
        }
        Ok(())
    }
}
