//! Turning a record into a game by replaying it, a little at a time. The replay is also its validation.

use super::record::{OpenError, Record, StepEntry};
use super::{Game, MAX_EDITS, Pen};
use crate::bot::Level;
use crate::script::{Command, Problem, Table, Verb, first_line};
use crate::{Cell, Player, RuleError, Rules, saved};

/// Far more players than anyone names by hand.
const MAX_SEATS: usize = 10_000;

pub struct Loader {
    record: Record,
    game: Game,
    /// The next string of the script, and the next byte in it.
    cursor: (usize, usize),
    /// How many edits the step being replayed still has.
    left_in_step: usize,
    total_edits: usize,
}

impl Loader {
    pub fn new(mut record: Record) -> Result<Self, OpenError> {
        let total_edits = record
            .steps
            .iter()
            .fold(0, |sum: usize, step| sum.saturating_add(step.edits));
        if total_edits > MAX_EDITS || record.players.len() > MAX_SEATS {
            return Err(OpenError::TooLarge);
        }
        if record.shown >= record.steps.len() || record.steps.iter().any(|step| step.edits == 0) {
            return Err(OpenError::Inconsistent);
        }
        let mut cursor = (0, 0);
        let Command {
            verb: Verb::Create,
            numbers: [n, k, h],
        } = next_command(&record.script, &mut cursor, 1)?
        else {
            return Err(OpenError::Line(1, Problem::NoBoard));
        };
        let mut game = Game::for_script(
            Rules::new(n, k, h).map_err(|error| OpenError::Line(1, error.into()))?,
        );
        game.steps[0].kind = record.steps[0].kind;
        game.title = std::mem::take(&mut record.title);
        for entry in std::mem::take(&mut record.players) {
            let seat = game
                .seats
                .seat(Player::new(entry.number).ok_or(OpenError::Inconsistent)?);
            saved::check_name(&entry.name).map_err(OpenError::Unreadable)?;
            seat.name = entry.name;
            seat.bot = entry
                .bot
                .map(|number| Level::numbered(number).ok_or(OpenError::Inconsistent))
                .transpose()?;
            seat.colour = entry
                .colour
                .map(|text| text.parse().map_err(|()| OpenError::Colour(text)))
                .transpose()?;
        }
        Ok(Self {
            left_in_step: record.steps[0].edits - 1,
            record,
            game,
            cursor,
            total_edits,
        })
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        self.game.log.len() as f64 / self.total_edits as f64
    }

    /// Replays up to `budget` edits, and returns whether all are done.
    pub fn advance(&mut self, budget: usize) -> Result<bool, OpenError> {
        for _ in 0..budget {
            if self.left_in_step == 0 {
                self.close_step(self.record.steps[self.game.shown])?;
                let Some(next) = self.record.steps.get(self.game.shown + 1) else {
                    let surplus = next_command(&self.record.script, &mut self.cursor, 0)
                        != Err(OpenError::Inconsistent);
                    return if surplus {
                        Err(OpenError::Inconsistent)
                    } else {
                        Ok(true)
                    };
                };
                (self.game.pen, self.left_in_step) = (Pen::Opens(next.kind), next.edits);
            }
            let line = self.game.log.len() + 1;
            let command = next_command(&self.record.script, &mut self.cursor, line)?;
            self.apply(command)
                .map_err(|error| OpenError::Line(line, error.into()))?;
            if self.game.log.len() != line {
                return Err(OpenError::NotAnEdit(line));
            }
            self.left_in_step -= 1;
        }
        if self.game.is_past_limits() {
            Err(OpenError::TooLarge)
        } else {
            Ok(false)
        }
    }

    fn apply(
        &mut self,
        Command {
            verb,
            numbers: [a, b, c],
        }: Command,
    ) -> Result<(), RuleError> {
        let rules = self.game.rules();
        match verb {
            Verb::Create => self.game.create(Rules::new(a, b, c)?),
            Verb::Insert => drop(self.game.place(rules.player(a)?, Cell::new(b, c))?),
            Verb::Erase => self.game.erase(rules.cell(a, b)?),
            _ => {}
        }
        Ok(())
    }

    fn close_step(&mut self, entry: StepEntry) -> Result<(), OpenError> {
        let rules = self.game.rules();
        let step = &mut self.game.steps[self.game.shown];
        step.played_on = entry.played_on;
        step.turn = match entry.turn {
            Some(number) => rules.player(number).map_err(|_| OpenError::Inconsistent)?,
            None => step
                .last_placed
                .map_or(Player::FIRST, |(player, _)| rules.after(player)),
        };
        Ok(())
    }

    /// The game, heading for the step that the record shows.
    pub fn finish(mut self) -> Game {
        self.game.show(self.record.shown);
        self.game
    }
}

fn next_command(
    script: &[String],
    (string, byte): &mut (usize, usize),
    line: usize,
) -> Result<Command, OpenError> {
    while *byte == script.get(*string).ok_or(OpenError::Inconsistent)?.len() {
        (*string, *byte) = (*string + 1, 0);
    }
    let read = first_line(&script[*string].as_bytes()[*byte..]);
    *byte += read.length;
    read.command
        .map_err(|problem| OpenError::Line(line, *problem))?
        .ok_or(OpenError::NotAnEdit(line))
}
