//! What this page's bots are asked, and how their moves are made.

use super::work::TILES_AT_ONCE;
use super::{Filotto, Mode, State};
use crate::web::filotto::action::OwnAction;
use crate::web::shell::bots::{BotAction, Bots, Opponents, Task};
use crate::worker::{Advice, FilottoQuestion, Question};

impl Opponents for Filotto {
    fn bots(&self) -> &Bots {
        &self.bots
    }

    fn bots_mut(&mut self) -> &mut Bots {
        &mut self.bots
    }

    fn wrap(action: BotAction) -> OwnAction {
        OwnAction::Bots(action)
    }

    fn is_live(state: &State) -> bool {
        state.mode() == Mode::Play && state.game().outcome().is_none()
    }

    fn is_bots_turn(state: &State) -> bool {
        state.game().seats.bot(state.game().turn()).is_some()
    }

    fn question(state: &mut State, task: Task, seed: u64) -> Option<String> {
        let (game, milliseconds) = (&mut state.document.game, task.milliseconds());
        let level = game.seats.bot(game.turn()).filter(|_| task == Task::Move);
        Some(
            FilottoQuestion::new(&game.survey(TILES_AT_ONCE)?, level, seed, milliseconds).to_text(),
        )
    }

    fn play(state: &mut State, advice: &Advice) {
        for cell in advice.moves().take(1) {
            state.play(cell);
            state.view.reveal(cell);
        }
    }
}
