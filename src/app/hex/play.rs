//! Moves, edits and new games, by people and by bots.

use super::{GameAction, Hex, HexAction, Model};
use crate::app::bots::{BotAction, Bots, Mover, Task};
use crate::app::live::Live;
use crate::app::review::{ReviewAction, Reviewer};
use crate::app::{BoardInput, Document, Effect, FocusTarget, GamePage, Page};
use crate::hex::game::{Change, Game, Place, Refusal};
use crate::hex::{Level, Side};
use crate::live::Move;
use crate::play::history::StepId;
use crate::play::{Contest, Terms};
use crate::text;
use crate::worker::protocol::{Advice, Search};
use crate::{Cell, Player};

impl Model {
    pub(super) fn update_game(&mut self, action: GameAction) {
        match action {
            GameAction::New {
                board,
                has_swap_rule,
                seats,
                time_control,
            } => {
                let mut game = Game::new(&board, has_swap_rule, seats);
                game.terms = Terms::new(false, time_control);
                self.start_game(game);
            }
            GameAction::Rematch => {
                let mut game = self.document().blank();
                game.seats = game.seats.exchanged();
                game.terms = self.document().terms_of_rematch();
                game.terms.score.exchange_sides();
                for side in Side::BOTH {
                    game.set_name(side, self.document().name_of(side.other()).into());
                }
                self.start_game(game);
                self.remark(text::sides_exchanged());
            }
            GameAction::Swap if !self.document().may_swap() => {}
            GameAction::Swap if self.is_live() => self.play_at_table(Move::Swap),
            GameAction::Swap if self.is_bot_thinking() => self.remark(text::bots_turn()),
            GameAction::Swap => self.make(Change::Swap),
            GameAction::Resign => self.resign(),
            GameAction::GiveTurn(side) if side == self.document().position().turn => {}
            GameAction::GiveTurn(side) => self.make(Change::Turn(side)),
            GameAction::Seat(side, level) => {
                self.open.document.seats.set_bot(side, level);
                self.page.bots.is_paused = false;
                self.note_change();
            }
        }
    }

    fn start_game(&mut self, game: Game) {
        self.open_new(game);
        self.start_playing();
    }

    pub(super) fn start_playing(&mut self) {
        self.page.settings.editing = false;
        self.page.bots.is_paused = false;
        self.emit(Effect::Focus(FocusTarget::Board));
        self.announce_step();
    }

    pub(super) fn tap_in_play(&mut self, cell: Cell, is_imprecise: bool) {
        if self.try_better_move_at(cell) {
            return;
        }
        let Some(spot) = self.board().spot_of(cell) else {
            return;
        };
        if self.document().position().winner.is_some() {
            self.remark(text::game_is_over());
        } else if let Some(owner) = self.board().owner(spot) {
            self.remark(text::occupied_by(
                self.name_of(spot),
                self.name_of_side(owner),
            ));
        } else if self.is_bot_thinking() {
            self.remark(text::bots_turn());
        } else {
            self.preview_or(cell, is_imprecise, |model| model.play(cell));
        }
    }

    fn play(&mut self, cell: Cell) {
        if let Some(spot) = self.board().spot_of(cell) {
            self.make(Change::Move(Place::of(self.board(), spot)));
        }
    }

    pub(super) fn on_board_in_edit(&mut self, input: BoardInput) {
        let brush = self.page.settings.brush;
        let continues_stroke = matches!(
            input,
            BoardInput::Stroke {
                is_first: false,
                ..
            }
        );
        if !continues_stroke {
            self.page.has_stroke_begun = false;
        }
        match input {
            BoardInput::Activate { cell, is_imprecise } => {
                self.preview_or(cell, is_imprecise, |model| model.draw(&[cell], brush));
            }
            BoardInput::Stroke { cells, .. } => self.draw(&cells, brush),
            BoardInput::Erase(cell) => self.draw(&[cell], None),
            BoardInput::EndStroke | BoardInput::CancelStroke => {}
        }
    }

    /// Gives cells to a side, or frees them. A whole stroke is one step.
    fn draw(&mut self, cells: &[Cell], side: Option<Side>) {
        let board = self.board();
        let spots = cells.iter().filter_map(|&cell| board.spot_of(cell));
        let changed = spots.filter(|&spot| board.owner(spot) != side);
        let mut cells: Vec<Place> = changed.map(|spot| Place::of(board, spot)).collect();
        cells.dedup();
        if cells.is_empty() {
            return;
        }
        if self.page.has_stroke_begun {
            let made = self.open.document.extend_stroke(side, cells);
            self.on_change_tried(made);
        } else {
            self.page.has_stroke_begun = true;
            self.make(Change::Edit { side, cells });
        }
    }

    fn make(&mut self, change: Change) {
        let is_move = change.is_move();
        let thinking_time = self.thinking_time(self.document().position().turn.player());
        let made = self.open.document.make(change);
        if is_move && made.is_ok() {
            self.charge_move(thinking_time);
        }
        self.on_change_tried(made);
    }

    fn on_change_tried(&mut self, made: Result<(), Refusal>) {
        match made {
            Ok(()) => {
                // A position that is being set up waits for a hint as well as for a move.
                let shown = self.document().history().shown();
                self.page.bots.is_paused = !self.document().is_move(shown);
                self.note_new_step();
                self.announce_step();
            }
            Err(Refusal::HistoryIsFull) => self.report(text::history_is_full()),
            Err(Refusal::Illegal) => {}
        }
    }

    pub(super) fn announce_step(&mut self) {
        let position = self.document().position();
        let status = match position.winner {
            Some(winner) => text::wins(self.name_of_side(winner)),
            None => text::to_move(self.name_of_side(position.turn)),
        };
        let step = self.describe_step(self.document().history().shown());
        self.announcement = format!("{step}. {status}.");
    }

    /// Why a win has no chain to show for it.
    pub fn describe_forfeit(&self) -> Option<String> {
        let position = self.document().position();
        Some(text::exit(
            &self.name_of_side(position.winner?.other()),
            position.exit?,
        ))
    }

    pub fn describe_step(&self, id: StepId) -> String {
        let step = self.document().history().step(id);
        let mover = self.name_of_side(step.mover);
        match &step.change {
            Change::Start => text::new_game().into(),
            Change::Move(place) => {
                let name = place.spot(self.board()).map(|spot| self.name_of(spot));
                format!("{mover} {}", name.unwrap_or_default())
            }
            Change::Swap => text::swaps(mover),
            Change::SwapSides => text::sides_swapped().into(),
            Change::Edit { side, cells } => {
                let stones = text::stones(cells.len() as u64);
                match side {
                    Some(side) => text::placed_stones(stones, text::hex::side(*side)),
                    None => text::erased_stones(stones),
                }
            }
            Change::Turn(side) => text::to_move(text::hex::side(*side)),
            Change::Out { side, why } => text::exit(&self.name_of_side(*side), *why),
        }
    }
}

impl GamePage for Hex {
    fn bots(&self) -> &Bots {
        &self.bots
    }

    fn bots_mut(&mut self) -> &mut Bots {
        &mut self.bots
    }

    fn bot_action(action: BotAction) -> HexAction {
        HexAction::Bots(action)
    }

    fn reviewer(&self) -> &Reviewer<Game> {
        &self.reviewer
    }

    fn reviewer_mut(&mut self) -> &mut Reviewer<Game> {
        &mut self.reviewer
    }

    fn review_action(action: ReviewAction) -> HexAction {
        HexAction::Review(action)
    }

    fn before_review(model: &mut Model) {
        model.page.settings.editing = false;
    }

    fn export_sgf_action() -> HexAction {
        HexAction::ExportSgf
    }

    fn live(&self) -> &Live<Game> {
        &self.live
    }

    fn live_mut(&mut self) -> &mut Live<Game> {
        &mut self.live
    }

    fn on_game_replaced(model: &mut Model, before: &Game) {
        if model.board().size() != before.position().board.size() {
            model.view.set_side(model.board().size() as u64);
            Self::fit(model);
        }
        model.reveal_last_move();
        model.announce_step();
    }

    fn level_names() -> Vec<&'static str> {
        Level::ALL.map(text::hex::level).into()
    }

    fn resign_action() -> HexAction {
        HexAction::Game(GameAction::Resign)
    }

    fn name_of_player(model: &Model, player: Player) -> String {
        Side::of_player(player)
            .map(|side| model.name_of_side(side))
            .unwrap_or_default()
    }

    fn is_bot(model: &Model, player: Player) -> bool {
        Side::of_player(player).is_some_and(|side| model.document().seats.bot(side).is_some())
    }

    fn on_exit(model: &mut Model) {
        model.on_change_tried(Ok(()));
    }

    fn mover(model: &Model) -> Option<Mover> {
        let game = model.document();
        let side = game.position().turn;
        let is_being_played = !model.page.settings.editing && game.position().winner.is_none();
        is_being_played.then(|| Mover {
            player: side.player(),
            level: game.seats.bot(side).map(Level::number),
        })
    }

    fn search_for(model: &mut Model, task: Task) -> Option<Search> {
        let game = model.document();
        let level = game.seats.bot(game.position().turn);
        Some(Search::of_hex(game, level.filter(|_| task == Task::Move)))
    }

    fn play_advice(model: &mut Model, advice: &Advice) {
        if advice.swaps {
            model.make(Change::Swap);
            model.remark(model.describe_step(model.document().history().shown()));
        } else if let Some(cell) = advice.best_move() {
            model.play(cell);
        }
        model.reveal_last_move();
    }
}
