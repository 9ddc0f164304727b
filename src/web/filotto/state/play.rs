//! Moves, edits and history.

use super::work::{Aim, Job, LoadJob};
use super::{Arrival, Document, Errand, Mode, Panel, State};
use crate::game::load::Loader;
use crate::game::{Edit, Game, MAX_EDITS, MAX_STONES, Outcome, Refusal, StepKind};
use crate::script::Table;
use crate::web::filotto::action::GameAction;
use crate::web::filotto::text;
use crate::web::language::grouped;
use crate::{Cell, Player, Rules};

impl State {
    pub(super) fn apply_to_game(&mut self, action: GameAction) {
        if let GameAction::Open { record, stamp, arrival } = action {
            self.stop();
            self.popup = None;
            match Loader::new(*record) {
                Ok(loader) => self.job = Some(Job::Load(Box::new(LoadJob { loader, stamp, arrival }))),
                Err(error) => self.fail_to_open(stamp, &error),
            }
            return;
        }
        let only_moves_in_history = matches!(action, GameAction::Show(_)) && self.job.is_none();
        if self.is_busy() && !only_moves_in_history {
            return self.remark(text::busy());
        }
        self.forget_remark();
        match action {
            GameAction::Stroke { .. } | GameAction::Erase(_) if self.mode() != Mode::Edit => return,
            GameAction::Undo | GameAction::Redo | GameAction::Show(_) => self.leave_debugger(),
            _ => {}
        }
        let (shown, game) = (self.game().shown(), &mut self.document.game);
        match action {
            GameAction::Activate { cell, unsure } => return self.activate(cell, unsure),
            GameAction::Stroke { cells, first } => return self.edit(&cells, self.brush(), first),
            GameAction::Erase(cell) => return self.edit(&[cell], None, true),
            GameAction::New { rules, starter } => return self.start_game(rules, starter),
            GameAction::Rematch => {
                let (rules, starter) = (game.rules(), game.starter());
                return self.start_game(rules, rules.after(starter));
            }
            GameAction::Undo => match self.library.trail.last() {
                Some(id) if shown == 0 => return self.send_errand(Errand::Fetch(id.clone(), Arrival::Undo)),
                _ => return self.show(shown.saturating_sub(1)),
            },
            GameAction::Redo => match self.library.ahead.last() {
                Some((id, from)) if shown == *from => {
                    return self.send_errand(Errand::Fetch(id.clone(), Arrival::Redo));
                }
                _ => return self.show(shown + 1),
            },
            GameAction::Show(step) => return self.show(step),
            GameAction::PlayOn => game.play_on(),
            GameAction::Turn(player) => game.set_turn(player),
            GameAction::Name(player, name) => (game.seats.seat(player).name, self.document.guests) = (name, false),
            GameAction::Recolour(player, colour) => game.seats.seat(player).colour = Some(colour),
            GameAction::Open { .. } => {}
        }
        self.document.changes += 1;
    }

    pub fn can_undo(&self) -> bool {
        self.game().shown() > 0 || !self.library.trail.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        self.game().shown() + 1 < self.game().steps().len() || !self.library.ahead.is_empty()
    }

    fn activate(&mut self, cell: Cell, unsure: bool) {
        let (owner, editing) = (self.game().position().owner(cell), self.mode() == Mode::Edit);
        if self.mode() == Mode::Inspect {
            self.selected = owner.map(|_| cell);
            return self.put_cursor(cell);
        }
        let erasing = editing && self.brush().is_none();
        if let Some(owner) = owner.filter(|_| !erasing) {
            self.selected = Some(cell).filter(|&cell| self.selected != Some(cell));
            self.cursor = self.cursor.filter(|&cursor| cursor == cell);
            if !editing && self.game().outcome().is_none() {
                self.remark(text::occupied(cell, self.name_of(owner)));
            }
            return;
        }
        if unsure && self.cursor != Some(cell) && (editing || self.game().outcome().is_none()) {
            self.cursor = Some(cell);
            return self.remark(text::tap_again(cell));
        }
        self.cursor = self.cursor.filter(|&cursor| cursor == cell && !unsure);
        if editing {
            return self.edit(&[cell], self.brush(), true);
        }
        if !self.has_room_for(1) {
            return;
        }
        match self.document.game.play(cell) {
            Ok(()) => self.edited(),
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
        let erasing = self.settings.mode == Mode::Edit && self.brush().is_none();
        let room = (erasing || game.position().stone_count() + edits as u64 <= MAX_STONES)
            && game.steps()[game.shown()].end + edits <= MAX_EDITS;
        if !room {
            self.report(text::game_is_full(grouped(MAX_STONES), grouped(MAX_EDITS as u64)));
        }
        room
    }

    pub(super) fn edited(&mut self) {
        self.document.changes += 1;
        if let Some(whole) = self.document.game.cut_off.take() {
            self.library.parked.push(Document::kept(*whole));
            self.remark(text::future_kept());
        }
        self.library.ahead.clear();
        self.board_changed();
        self.announce_step();
    }

    fn start_game(&mut self, rules: Rules, starter: Player) {
        let mut game = Game::new(rules);
        if !self.document.guests {
            game.seats = self.game().seats.clone();
        }
        game.set_turn(starter);
        self.arrive(Document::kept(game), Arrival::Fresh);
        (self.settings.mode, self.popup) = (Mode::Play, None);
        self.panel.take_if(|panel| *panel == Panel::Inspector);
        self.announce_step();
    }

    fn show(&mut self, step: usize) {
        let from = self.game().shown();
        self.document.game.show(step);
        if self.game().shown() != from {
            self.document.changes += 1;
            self.aim = Some(Aim::Step);
        }
    }

    pub(super) fn announce_step(&mut self) {
        self.announcement = format!("{}. {}.", self.describe_step(self.game().shown()), self.status());
    }

    /// Whose turn it is, or how the game has ended.
    pub fn status(&self) -> String {
        const NAMED: usize = 3;
        match self.game().outcome() {
            None => text::to_move(self.name_of(self.game().turn())),
            Some(Outcome::Drawn) => text::drawn().into(),
            Some(Outcome::Won(winners)) => {
                let names =
                    winners.iter().take(NAMED).map(|&winner| self.name_of(winner)).collect::<Vec<_>>().join(", ");
                match winners.len() {
                    1 => text::wins(names),
                    ..=NAMED => text::win(names),
                    count => text::win_with_others(names, grouped((count - NAMED) as u64)),
                }
            }
        }
    }

    pub fn describe_step(&self, step: usize) -> String {
        let (game, edits) = (self.game(), self.game().edits_of(step));
        match (game.steps()[step].kind, edits.len(), game.log.get(edits.start)) {
            (_, 1, Edit::Create(_)) => text::new_game().into(),
            (_, 1, Edit::Place(player, cell)) => format!("{} {cell}", self.name_of(player)),
            (_, 1, Edit::Erase(_, cell)) => text::erased(cell),
            (StepKind::Script, count, _) => text::script_step(grouped(count as u64)),
            (_, count, _) => text::stroke_step(grouped(count as u64)),
        }
    }
}
