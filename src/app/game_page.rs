//! What the Filotto and Hex pages have in common: seats, bots, a review and live games.

use super::bots::{BotAction, Bots, Mover, Task};
use super::live::Live;
use super::review::{ReviewAction, Reviewer};
use super::{Model, Page};
use crate::Player;
use crate::live::LiveGame;
use crate::notation::Transcribable;
use crate::review::Reviewable;
use crate::worker::protocol::{Advice, Search};

/// A page whose document is a game.
pub trait GamePage: Page<Document: LiveGame + Reviewable + Transcribable> {
    // The seats

    fn name_of_player(model: &Model<Self>, player: Player) -> String;
    fn is_bot(model: &Model<Self>, player: Player) -> bool;
    /// The seat to move. `None` unless a game is being played and is not over.
    fn mover(model: &Model<Self>) -> Option<Mover>;
    fn resign_action() -> Self::Action;
    /// A step has been added in which a player goes out.
    fn on_exit(model: &mut Model<Self>);

    // Bots and hints

    fn bots(&self) -> &Bots;
    fn bots_mut(&mut self) -> &mut Bots;
    fn bot_action(action: BotAction) -> Self::Action;
    /// The weakest first.
    fn level_names() -> Vec<&'static str>;
    /// What to ask the worker. `None` if preparing that needs more time.
    fn search_for(model: &mut Model<Self>, task: Task) -> Option<Search>;
    fn play_advice(model: &mut Model<Self>, advice: &Advice);

    // The review, and other programs' records

    fn reviewer(&self) -> &Reviewer<Self::Document>;
    fn reviewer_mut(&mut self) -> &mut Reviewer<Self::Document>;
    fn review_action(action: ReviewAction) -> Self::Action;
    /// Leaves any mode in which a tap on the board is not a move.
    fn before_review(model: &mut Model<Self>);
    /// The review has opened. On a phone its sheet leaves the board little room.
    fn on_review_opened(_: &mut Model<Self>) {}
    /// Whether its cells can be given names such as h8, which they do not have otherwise.
    fn may_name_cells(_: &Model<Self>) -> bool {
        false
    }
    fn export_sgf_action() -> Self::Action;

    // Live games

    fn live(&self) -> &Live<Self::Document>;
    fn live_mut(&mut self) -> &mut Live<Self::Document>;
    /// The server's version of a live game has taken the place of this one.
    fn on_game_replaced(model: &mut Model<Self>, before: &Self::Document);
}

impl<P: GamePage> Model<P> {
    /// Brings up to date all that follows from the game. Every action ends with it.
    pub(super) fn refresh_game_page(&mut self) {
        self.refresh_table();
        self.refresh_review();
        self.refresh_clock();
        self.refresh_turn();
    }
}
