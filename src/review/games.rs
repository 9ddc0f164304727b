//! What a review needs of a game, for Filotto and for Hex.

use crate::filotto::{self, EDITS_AT_ONCE, Edit, StepKind, TILES_AT_ONCE};
use crate::hex::game::Change;
use crate::hex::{self, Side};
use crate::play::Standings;
use crate::play::analysis::{Evaluation, Move, Question, SavedAnalyses};
use crate::play::history::{Step, StepId, Tree};
use crate::worker::protocol::{FilottoSearch, HexSearch, Search};
use crate::{Cell, Player};

/// A draw's evaluation lists no more players than this.
const MAX_SHARERS: u64 = 64;

/// How a game stands after one of its steps.
pub struct Moment {
    /// The step itself, if it is a move.
    pub made: Option<(Player, Move)>,
    /// Where that has put a stone, and whose.
    pub stone: Option<(Cell, Player)>,
    pub to_move: Player,
    pub standings: Standings,
    pub is_over: bool,
}

impl Moment {
    /// How the game has ended, if it has.
    pub fn result(&self) -> Option<Evaluation> {
        let standings = &self.standings;
        let last_winner = standings.winners().last().copied();
        let winner = if standings.winners_retire() {
            // One who has won earlier has left, and takes no share of a draw.
            last_winner.filter(|&winner| self.made.is_some_and(|(mover, _)| mover == winner))
        } else {
            last_winner.or(standings.leader())
        };
        let playing = (1..=standings.players().min(MAX_SHARERS))
            .filter_map(Player::new)
            .filter(|&player| standings.is_playing(player));
        // A draw is shared, but a player who is alone has simply not won.
        let share = match standings.players() {
            1 => 0.0,
            _ => 1.0 / standings.players_left() as f32,
        };
        let shares = playing.map(|player| (player, share));
        self.is_over
            .then(|| winner.map_or_else(|| Evaluation::estimate(shares), Evaluation::proven_win))
    }
}

pub trait Reviewable: Clone {
    type Step: Step;

    fn tree(&self) -> &Tree<Self::Step>;
    /// For marking its variations. It must not be made to show another step.
    fn tree_mut(&mut self) -> &mut Tree<Self::Step>;
    fn analyses(&self) -> &SavedAnalyses;
    fn analyses_mut(&mut self) -> &mut SavedAnalyses;
    fn moment(&self, step: StepId) -> Moment;
    /// Goes to a step, and returns the search for a question about it. `None` if getting there
    /// takes more time.
    fn search_at(&mut self, step: StepId, mover: Player, question: Question) -> Option<Search>;

    /// Takes over the marks and the analyses of another version of this game.
    fn take_review_from(&mut self, other: &Self) {
        self.tree_mut().take_variations_from(other.tree());
        self.analyses_mut().take_from(other.analyses());
    }
}

impl Reviewable for filotto::Game {
    type Step = filotto::Step;

    fn tree(&self) -> &Tree<filotto::Step> {
        self.history()
    }

    fn tree_mut(&mut self) -> &mut Tree<filotto::Step> {
        self.history_mut()
    }

    fn analyses(&self) -> &SavedAnalyses {
        &self.analyses
    }

    fn analyses_mut(&mut self) -> &mut SavedAnalyses {
        &mut self.analyses
    }

    fn moment(&self, id: StepId) -> Moment {
        let step = self.history().step(id);
        let stone = match self.only_edit_of(id) {
            Some(Edit::Place(player, cell)) if step.kind == StepKind::Move => Some((cell, player)),
            _ => None,
        };
        Moment {
            made: stone.map(|(cell, player)| (player, cell.into())),
            stone,
            // If the turn was given away after a move, that is no merit of the move.
            to_move: if stone.is_some() {
                step.usual_turn()
            } else {
                step.turn
            },
            standings: Standings::clone(&step.standings),
            is_over: step.outcome(step.standings.winners().into()).is_some(),
        }
    }

    fn search_at(&mut self, step: StepId, mover: Player, question: Question) -> Option<Search> {
        if step != self.history().shown() {
            self.show(step);
        }
        if !self.settle(EDITS_AT_ONCE) {
            return None;
        }
        let excerpt = self.excerpt_for(mover, TILES_AT_ONCE)?;
        let position = Box::new(FilottoSearch {
            excerpt: (&excerpt).into(),
            level: None,
        });
        Some(Search::FilottoAnalysis(position, question))
    }
}

impl Reviewable for hex::game::Game {
    type Step = hex::game::Step;

    fn tree(&self) -> &Tree<Self::Step> {
        self.history()
    }

    fn tree_mut(&mut self) -> &mut Tree<Self::Step> {
        self.history_mut()
    }

    fn analyses(&self) -> &SavedAnalyses {
        &self.analyses
    }

    fn analyses_mut(&mut self) -> &mut SavedAnalyses {
        &mut self.analyses
    }

    fn moment(&self, id: StepId) -> Moment {
        let step = self.history().step(id);
        let position = &step.position;
        let cell = position.last_move.map(|spot| position.board.cell_of(spot));
        let (action, new_stone) = match step.change {
            Change::Move(_) => (cell.map(Move::from), cell),
            Change::Swap => (Some(Move::Swap), cell),
            Change::SwapSides => (Some(Move::Swap), None),
            _ => (None, None),
        };
        Moment {
            made: action.map(|action| (step.mover.player(), action)),
            stone: new_stone.map(|cell| (cell, step.mover.player())),
            to_move: position.turn.player(),
            standings: position.standings(),
            is_over: position.winner.is_some(),
        }
    }

    fn search_at(&mut self, step: StepId, mover: Player, question: Question) -> Option<Search> {
        self.show(step);
        let side = Side::of_player(mover).unwrap_or(Side::First);
        Some(Search::HexAnalysis(
            HexSearch {
                side,
                ..HexSearch::of(self, None)
            },
            question,
        ))
    }
}
