//! What bots, clocks and tables need of this page.

use super::{Filotto, FilottoAction, GameAction, Mode, Model};
use crate::app::review::{ReviewAction, Reviewer};
use crate::filotto::{Game, TILES_AT_ONCE};
use crate::notation::cell_name;
use crate::{Cell, Player};

use crate::app::GamePage;
use crate::app::bots::{BotAction, Bots, Mover, Task};
use crate::app::live::Live;
use crate::filotto::bot::Level;
use crate::text;
use crate::worker::protocol::{Advice, FilottoSearch, Search};

impl GamePage for Filotto {
    fn bots(&self) -> &Bots {
        &self.bots
    }

    fn bots_mut(&mut self) -> &mut Bots {
        &mut self.bots
    }

    fn bot_action(action: BotAction) -> FilottoAction {
        FilottoAction::Bots(action)
    }

    fn reviewer(&self) -> &Reviewer<Game> {
        &self.reviewer
    }

    fn reviewer_mut(&mut self) -> &mut Reviewer<Game> {
        &mut self.reviewer
    }

    fn review_action(action: ReviewAction) -> FilottoAction {
        FilottoAction::Review(action)
    }

    fn before_review(model: &mut Model) {
        model.leave_debugger();
        model.page.settings.mode = Mode::Play;
        model.page.lists_blocks = false;
    }

    fn on_review_opened(model: &mut Model) {
        model.close_in_if_narrow();
    }

    fn may_name_cells(model: &Model) -> bool {
        cell_name(Cell::default(), model.document().rules().size()).is_some()
    }

    fn export_sgf_action() -> FilottoAction {
        FilottoAction::ExportSgf
    }

    fn live(&self) -> &Live<Game> {
        &self.live
    }

    fn live_mut(&mut self) -> &mut Live<Game> {
        &mut self.live
    }

    fn on_game_replaced(model: &mut Model, before: &Game) {
        model.on_game_replaced(before);
    }

    fn level_names() -> Vec<&'static str> {
        Level::ALL.map(text::filotto::level).into()
    }

    fn resign_action() -> FilottoAction {
        FilottoAction::Game(GameAction::Resign)
    }

    fn name_of_player(model: &Model, player: Player) -> String {
        model.name_of(player)
    }

    fn is_bot(model: &Model, player: Player) -> bool {
        model.document().seats.bot(player).is_some()
    }

    fn on_exit(model: &mut Model) {
        model.on_edited();
    }

    fn mover(model: &Model) -> Option<Mover> {
        let game = model.document();
        let is_being_played = model.mode() == Mode::Play && game.outcome().is_none();
        is_being_played.then(|| Mover {
            player: game.turn(),
            level: game.seats.bot(game.turn()).map(Level::number),
        })
    }

    fn search_for(model: &mut Model, task: Task) -> Option<Search> {
        let game = &mut model.open.document;
        let excerpt = game.excerpt(TILES_AT_ONCE)?;
        Some(Search::Filotto(Box::new(FilottoSearch {
            excerpt: (&excerpt).into(),
            level: game.seats.bot(game.turn()).filter(|_| task == Task::Move),
        })))
    }

    fn play_advice(model: &mut Model, advice: &Advice) {
        if let Some(cell) = advice.best_move() {
            model.view.reveal(cell);
            model.play(cell);
        }
    }
}
