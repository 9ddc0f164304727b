//! Moves, edits and history.

use super::work::Aim;
use super::{INSPECTOR, Mode, State};
use crate::game::{Edit, Game, MAX_EDITS, MAX_STONES, Outcome, Refusal, Seats, StepKind};
use crate::script::ScriptTarget;
use crate::web::filotto::action::GameAction;
use crate::web::filotto::text;
use crate::web::language::grouped;
use crate::web::shell::{Arrival, Document, Saved, Touch};
use crate::{Cell, Player, Rules};

/// A new game seats this many bots at most. Others can be seated one by one.
const MOST_OPPONENTS: u64 = 1000;

impl State {
    pub fn apply_to_game(&mut self, action: GameAction) {
        if !self.is_ready() {
            return;
        }
        let game = &mut self.document.game;
        match action {
            GameAction::New {
                rules,
                starter,
                opponents,
            } => {
                let mut seats = if self.document.guests {
                    Seats::default()
                } else {
                    game.seats.clone()
                };
                seats.set_opponents(opponents, rules.players().min(MOST_OPPONENTS));
                return self.start_game(rules, starter, seats);
            }
            GameAction::Rematch => {
                let (rules, starter, seats) = (game.rules(), game.starter(), game.seats.clone());
                return self.start_game(rules, rules.after(starter), seats);
            }
            GameAction::PlayOn => {
                game.play_on();
                self.page.bots.paused = false;
            }
            GameAction::Turn(player) => game.set_turn(player),
            GameAction::Name(player, name) => {
                (game.seats.seat_mut(player).name, self.document.guests) = (name, false)
            }
            GameAction::Recolour(player, colour) => {
                game.seats.seat_mut(player).colour = Some(colour)
            }
            GameAction::Seat(player, level) => {
                (game.seats.seat_mut(player).bot, self.page.bots.paused) = (level, false)
            }
        }
        self.document.changes += 1;
    }

    pub fn touch(&mut self, touch: Touch) {
        match touch {
            Touch::Activate { cell, unsure } => self.activate(cell, unsure),
            Touch::Stroke { cells, first } if self.mode() == Mode::Edit => {
                self.edit(&cells, self.brush(), first)
            }
            Touch::Erase(cell) if self.mode() == Mode::Edit => self.edit(&[cell], None, true),
            _ => {}
        }
    }

    fn activate(&mut self, cell: Cell, unsure: bool) {
        let (owner, editing) = (
            self.game().position().owner(cell),
            self.mode() == Mode::Edit,
        );
        if self.mode() == Mode::Inspect {
            self.page.selected = owner.map(|_| cell);
            return self.put_cursor(cell);
        }
        let erasing = editing && self.brush().is_none();
        if let Some(owner) = owner.filter(|_| !erasing) {
            self.page.selected = Some(cell).filter(|&cell| self.page.selected != Some(cell));
            self.cursor = self.cursor.filter(|&cursor| cursor == cell);
            if !editing && self.game().outcome().is_none() {
                self.remark(text::occupied(cell, self.name_of(owner)));
            }
            return;
        }
        if self.is_left_to_a_bot()
            || !self.confirms(cell, unsure && (editing || self.game().outcome().is_none()))
        {
            return;
        }
        if editing {
            self.edit(&[cell], self.brush(), true)
        } else {
            self.play(cell)
        }
    }

    pub(super) fn play(&mut self, cell: Cell) {
        if !self.has_room_for(1) {
            return;
        }
        match self.document.game.play(cell) {
            Ok(()) => {
                self.page.bots.paused = false;
                self.edited();
            }
            Err(Refusal::Over) => self.remark(text::game_is_over()),
            Err(Refusal::Occupied(_) | Refusal::OffBoard) => {}
        }
    }

    /// Places `brush`'s stones, or erases, as a new step or as more of the last one.
    fn edit(&mut self, cells: &[Cell], brush: Option<Player>, first: bool) {
        if !self.has_room_for(cells.len()) {
            return;
        }
        let game = &mut self.document.game;
        if first {
            game.begin(StepKind::Edit);
        }
        for &cell in cells {
            match brush {
                Some(player) => _ = game.place(player, cell),
                None => game.erase(cell),
            }
        }
        if game.has_edited() {
            self.edited();
        }
    }

    /// A game past the limits could be saved but not opened again.
    fn has_room_for(&mut self, edits: usize) -> bool {
        let game = self.game();
        let erasing = self.page.settings.mode == Mode::Edit && self.brush().is_none();
        let room = (erasing || game.position().stone_count() + edits as u64 <= MAX_STONES)
            && game.log().len() + edits <= MAX_EDITS;
        if !room {
            self.report(text::game_is_full(
                grouped(MAX_STONES),
                grouped(MAX_EDITS as u64),
            ));
        }
        room
    }

    pub(super) fn edited(&mut self) {
        self.note_edit();
        self.board_changed();
        self.announce_step();
    }

    fn start_game(&mut self, rules: Rules, starter: Player, seats: Seats) {
        let mut game = Game::new(rules);
        game.seats = seats;
        game.set_turn(starter);
        self.arrive(Document::kept(game), Arrival::Fresh);
        (self.page.settings.mode, self.page.bots.paused, self.popup) = (Mode::Play, false, None);
        self.panel.take_if(|panel| *panel == INSPECTOR);
        self.announce_step();
    }

    pub fn show(&mut self, step: usize) {
        self.leave_debugger();
        let from = self.game().shown();
        let step = self.game().history().at_depth(step);
        self.document.game.show(step);
        if self.game().shown() != from {
            self.document.changes += 1;
            (self.page.aim, self.page.bots.paused) = (Some(Aim::Step), true);
        }
    }

    pub(super) fn announce_step(&mut self) {
        self.announcement = format!(
            "{}. {}.",
            self.describe_step(self.game().shown()),
            self.status()
        );
    }

    /// Whose turn it is, or how the game has ended.
    pub fn status(&self) -> String {
        const NAMED: usize = 3;
        match self.game().outcome() {
            None => text::to_move(self.name_of(self.game().turn())),
            Some(Outcome::Drawn) => text::drawn().into(),
            Some(Outcome::Won(winners)) => {
                let names = winners
                    .iter()
                    .take(NAMED)
                    .map(|&winner| self.name_of(winner))
                    .collect::<Vec<_>>()
                    .join(", ");
                match winners.len() {
                    1 => text::wins(names),
                    ..=NAMED => text::win(names),
                    count => text::win_with_others(names, grouped((count - NAMED) as u64)),
                }
            }
        }
    }

    pub fn describe_step(&self, step: usize) -> String {
        let game = self.game();
        let step = game.history().step(game.history().at_depth(step));
        match (
            step.kind,
            step.edits.len(),
            game.log().get(step.edits.start),
        ) {
            (_, 1, Edit::Create(_)) => text::new_game().into(),
            (_, 1, Edit::Place(player, cell)) => format!("{} {cell}", self.name_of(player)),
            (_, 1, Edit::Erase(_, cell)) => text::erased(cell),
            (StepKind::Script, count, _) => text::script_step(grouped(count as u64)),
            (_, count, _) => text::stroke_step(grouped(count as u64)),
        }
    }
}
