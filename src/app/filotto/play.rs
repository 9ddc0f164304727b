//! Moves, edits and new games.

use super::look::ViewTarget;
use super::{GameAction, Mode, Model};
use crate::app::{BoardInput, Effect, FocusTarget, Panel};
use crate::filotto::{Game, MAX_EDITS, MAX_STONES, Refusal, Seats};
use crate::play::{Contest, Terms};
use crate::script::ScriptTarget;
use crate::text::{self, grouped};
use crate::{Cell, Player, Rules};

impl Model {
    pub(super) fn update_game(&mut self, action: GameAction) {
        let game = &mut self.open.document;
        match action {
            GameAction::New(new) => {
                let keeps_players = !self.open.has_guests;
                let seats = new.seats(keeps_players.then_some(&game.seats));
                self.start_game(new.rules, new.starter, seats, new.terms);
            }
            GameAction::Rematch => {
                let rules = game.rules();
                let starter = rules.after(game.starter());
                let seats = game.seats.clone();
                let terms = game.terms_of_rematch();
                let has_guests = self.open.has_guests;
                self.start_game(rules, starter, seats, terms);
                self.open.has_guests = has_guests;
            }
            GameAction::PlayOn => {
                game.play_on();
                self.page.bots.is_paused = false;
            }
            GameAction::Resign => self.resign(),
            GameAction::GiveTurn(player) => game.set_turn(player),
            GameAction::Rename(player, name) => {
                game.seats.seat_mut(player).name = name;
                self.open.has_guests = false;
            }
            GameAction::Recolour(player, colour) => {
                game.seats.seat_mut(player).colour = Some(colour)
            }
            GameAction::Seat(player, level) => {
                game.seats.seat_mut(player).bot = level;
                self.page.bots.is_paused = false;
            }
        }
        self.note_change();
    }

    /// Whether the game has ended by a win that the players could go on from.
    pub fn may_play_on(&self) -> bool {
        let game = self.document();
        game.outcome().is_some() && !game.board().is_full() && !game.standings().is_settled()
    }

    fn start_game(&mut self, rules: Rules, starter: Player, seats: Seats, terms: Terms) {
        let mut game = Game::with_terms(rules, terms);
        game.seats = seats;
        game.set_turn(starter);
        let unused = self.open.is_unused().then(|| self.open.id.clone());
        self.open_new(game);
        if let Some(id) = unused {
            self.library.forget(&id);
        }
        self.page.settings.mode = Mode::Play;
        self.page.bots.is_paused = false;
        self.panel.take_if(|panel| *panel != Panel::Console);
        self.emit(Effect::Focus(FocusTarget::Board));
        self.announce_step();
    }

    pub(super) fn on_board(&mut self, input: BoardInput) {
        match (input, self.mode()) {
            (BoardInput::Activate { cell, .. }, Mode::Inspect) => {
                self.page.selected = self.document().board().owner(cell).map(|_| cell);
                self.put_cursor(cell);
            }
            (BoardInput::Activate { cell, is_imprecise }, Mode::Play) => {
                self.tap_in_play(cell, is_imprecise);
            }
            (BoardInput::Activate { cell, is_imprecise }, Mode::Edit) => {
                self.tap_in_edit(cell, is_imprecise);
            }
            (BoardInput::Stroke { cells, is_first }, Mode::Edit) => {
                if is_first {
                    self.end_stroke();
                }
                self.draw(&cells, self.brush());
            }
            (BoardInput::EndStroke | BoardInput::CancelStroke, Mode::Edit) => self.end_stroke(),
            (BoardInput::Erase(cell), Mode::Edit) => self.edit_cell(cell, None),
            _ => {}
        }
    }

    fn tap_in_play(&mut self, cell: Cell, is_imprecise: bool) {
        if self.try_better_move_at(cell) {
            return;
        }
        let is_over = self.document().outcome().is_some();
        if let Some(owner) = self.document().board().owner(cell) {
            self.toggle_selection(cell);
            if !is_over {
                self.remark(text::occupied_by(cell, self.name_of(owner)));
            }
        } else if self.is_bot_thinking() {
            self.remark(text::bots_turn());
        } else {
            self.preview_or(cell, is_imprecise && !is_over, |model| model.play(cell));
        }
    }

    fn tap_in_edit(&mut self, cell: Cell, is_imprecise: bool) {
        let brush = self.brush();
        if brush.is_some() && self.document().board().owner(cell).is_some() {
            self.toggle_selection(cell);
        } else {
            self.preview_or(cell, is_imprecise, |model| model.edit_cell(cell, brush));
        }
    }

    fn toggle_selection(&mut self, stone: Cell) {
        let was_selected = self.page.selected == Some(stone);
        self.page.selected = (!was_selected).then_some(stone);
        self.cursor.take_if(|cursor| *cursor != stone);
    }

    pub(super) fn play(&mut self, cell: Cell) {
        if !self.has_room_for(1, 1) {
            return self.report_full_game();
        }
        let mover = self.document().turn();
        let thinking_time = self.thinking_time(mover);
        match self.open.document.play(cell) {
            Ok(()) => {
                self.charge_move(thinking_time);
                self.page.bots.is_paused = false;
                self.page.moved_at = self.now;
                self.on_edited();
                self.reveal_winning_row();
                self.remark_on_place(mover);
            }
            Err(Refusal::Over) => self.remark(text::game_is_over()),
            Err(Refusal::Occupied(_) | Refusal::OffBoard) => {}
        }
    }

    pub(super) fn on_game_replaced(&mut self, before: &Game) {
        self.on_board_changed();
        let game = self.document();
        if game.rules() != before.rules() {
            self.page.view_target = Some(ViewTarget::Stones);
        } else if let Some((mover, cell)) = game.history().shown_step().last_placed
            && game.history().shown_position() != before.history().shown_position()
        {
            self.page.moved_at = self.now;
            self.view.reveal(cell);
            self.reveal_winning_row();
            self.remark_on_place(mover);
        }
        self.announce_step();
    }

    /// Says so if a player has just won a place, and the game goes on.
    fn remark_on_place(&mut self, mover: Player) {
        if self.document().is_over() {
            self.clear_remark();
        } else if let Some(place) = self
            .place_of(mover)
            .filter(|_| self.document().board().has_won(mover))
        {
            self.remark(text::takes_place(self.name_of(mover), text::place(place)));
        }
    }

    fn edit_cell(&mut self, cell: Cell, brush: Option<Player>) {
        self.end_stroke();
        self.draw(&[cell], brush);
        self.end_stroke();
    }

    /// Places `brush`'s stones, or erases. All until [`Self::end_stroke`] is one step.
    fn draw(&mut self, cells: &[Cell], brush: Option<Player>) {
        let new_stones = if brush.is_some() { cells.len() } else { 0 };
        if !self.has_room_for(cells.len(), new_stones as u64) {
            return self.report_full_game();
        }
        let game = &mut self.open.document;
        for &cell in cells {
            match brush {
                // A cell that is taken, or off the board, is passed over.
                Some(player) => _ = game.place(player, cell),
                None => game.erase(cell),
            }
        }
        if game.has_edited() {
            self.page.bots.is_paused = true;
            self.on_edited();
        }
    }

    fn end_stroke(&mut self) {
        if self.document().has_edited() {
            self.open.document.end_step();
            self.note_change();
        }
    }

    /// A game past the limits could be saved but not opened again.
    fn has_room_for(&self, edits: usize, new_stones: u64) -> bool {
        let game = self.document();
        game.log().len() + edits <= MAX_EDITS
            && game.board().stone_count() + new_stones <= MAX_STONES
    }

    fn report_full_game(&mut self) {
        self.report(text::game_is_full(
            grouped(MAX_STONES),
            grouped(MAX_EDITS as u64),
        ));
    }

    pub(super) fn on_edited(&mut self) {
        self.note_new_step();
        self.on_board_changed();
        self.announce_step();
    }

    pub(super) fn announce_step(&mut self) {
        let step = self.describe_step(self.document().history().shown());
        self.announcement = format!("{step}. {}.", self.describe_turn());
    }
}
