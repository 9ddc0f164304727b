//! One position of a review, and how its evaluation follows from its search and the next position.

use super::places::Places;
use crate::Player;
use crate::play::analysis::{
    Analysis, Candidate, Evaluation, Finding, Question, SavedAnalyses, Subject,
};
use crate::play::history::{PositionId, StepId};
use crate::play::{Game, Move, Rules, Step};

/// A draw's evaluation lists no more players than this.
const MAX_SHARERS: u64 = 64;

/// How long a position is searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    /// Long enough to tell where the game was lost. It is not saved, and marks no mistake.
    Glance,
    Full,
}

/// A position of the main line, before or after a move.
#[derive(Clone, Debug)]
pub struct Entry {
    pub step: StepId,
    pub position: PositionId,
    pub mover: Player,
    pub players_left: u64,
    pub played: Option<PlayedMove>,
    /// With the best play from here. `None` until it is known.
    pub evaluation: Option<Evaluation>,
    /// The best move, if it is not the one that was played.
    pub better: Option<Candidate>,
    /// In a group, it alone can make the played move a mistake.
    pub(super) finding: Option<Finding>,
    /// Those who take no more turns, and so have no chances.
    pub(super) retired: Vec<Player>,
    pub(super) is_over: bool,
    /// `None` until it has been searched.
    pub(super) effort: Option<Effort>,
    /// `None` unless the game is for places.
    pub(super) places: Option<Places>,
}

#[derive(Clone, Debug)]
pub struct PlayedMove {
    /// Among the main line's moves, from 1.
    pub number: usize,
    pub step: StepId,
    pub action: Move,
    /// What it has led to. `None` until that is known.
    pub evaluation: Option<Evaluation>,
    /// Whether it makes a winning row or chain.
    pub(super) wins: bool,
    /// Whether it ends the game on points, which no search takes into account.
    pub(super) is_counted: bool,
}

impl Entry {
    pub fn question(&self) -> Question {
        Question {
            played: self.played.as_ref().map(|played| played.action),
            count: 1,
        }
    }

    pub fn subject(&self) -> Subject {
        Subject {
            position: self.position,
            mover: self.mover,
            played: self.question().played,
            seeks_finding: self.is_of_group(),
        }
    }

    pub(super) fn is_of_group(&self) -> bool {
        self.players_left > 2
    }

    pub fn chance_of(&self, player: Player) -> Option<f32> {
        self.chance_in(self.evaluation.as_ref()?, player)
    }

    /// For its own evaluation, or its move's.
    pub fn chance_in(&self, evaluation: &Evaluation, player: Player) -> Option<f32> {
        evaluation
            .chance_of(player)
            .filter(|_| !self.has_retired(player))
    }

    pub(super) fn has_retired(&self, player: Player) -> bool {
        self.retired.contains(&player)
    }

    pub fn is_proven(&self) -> bool {
        self.evaluation.as_ref().is_some_and(Evaluation::is_proven)
    }

    pub(super) fn at<R: Rules>(game: &Game<R>, id: StepId) -> Self {
        let step = game.history().step(id);
        Self {
            step: id,
            position: game.history().position_id(id),
            // If the turn was given away after a move, that is no merit of the move.
            mover: if step.deed.is_move() {
                step.usual_turn
            } else {
                step.turn
            },
            players_left: step.standings.players_left(),
            retired: step.standings.retired().collect(),
            played: None,
            evaluation: final_evaluation(step),
            better: None,
            finding: None,
            is_over: step.is_over(),
            effort: None,
            places: Places::at(step),
        }
    }

    pub(super) fn evaluation_after_move(&self) -> Option<&Evaluation> {
        self.played.as_ref()?.evaluation.as_ref()
    }

    /// Takes the better of the played move and the best other one.
    fn weigh(&mut self, analysis: &Analysis) {
        self.finding.clone_from(&analysis.finding);
        let action = self.question().played;
        let (proofs, others): (Vec<&Candidate>, Vec<&Candidate>) = analysis
            .candidates
            .iter()
            .partition(|candidate| action.is_some() && candidate.first_move() == action);
        if let Some((played, proof)) = self.played.as_mut().zip(proofs.first()) {
            played.evaluation = Some(proof.evaluation.clone());
        }
        self.better = others
            .first()
            .filter(|other| self.beats_played_move(other))
            .copied()
            .cloned();
        self.evaluation = match others.first() {
            // The player before must not be blamed for whom this one has let win.
            Some(other) if self.is_kingmaker(other) => {
                Some(other.evaluation.as_estimate_for(self.mover))
            }
            _ => self.best_evaluation(analysis.others_lose),
        };
    }

    /// Whether the mover has as good as lost with either move, and only decides who else wins.
    fn is_kingmaker(&self, other: &Candidate) -> bool {
        let is_lost = |evaluation: &Evaluation| self.is_lost(evaluation, self.mover);
        self.is_of_group()
            && is_lost(&other.evaluation)
            && self.evaluation_after_move().is_some_and(is_lost)
    }

    fn beats_played_move(&self, other: &Candidate) -> bool {
        let chance = |evaluation: &Evaluation| evaluation.chance_of(self.mover).unwrap_or(0.0);
        self.evaluation_after_move()
            .is_none_or(|after| chance(&other.evaluation) > chance(after))
    }

    /// One move that loses does not prove the position lost. All of them must.
    fn best_evaluation(&self, others_lose: bool) -> Option<Evaluation> {
        let best = self
            .better
            .as_ref()
            .map(|better| &better.evaluation)
            .or(self.evaluation_after_move())?;
        let is_every_move_rated = self.played.is_none() || self.evaluation_after_move().is_some();
        let is_proof = best.is_proven_win_for(self.mover) || (others_lose && is_every_move_rated);
        Some(if is_proof {
            best.clone()
        } else {
            best.as_estimate_for(self.mover)
        })
    }

    fn has_played_a_proven_win(&self) -> bool {
        self.evaluation_after_move()
            .is_some_and(|evaluation| evaluation.is_proven_win_for(self.mover))
    }

    pub(super) fn needs(&self, effort: Effort) -> bool {
        self.effort < Some(effort) && !self.is_over && !self.has_played_a_proven_win()
    }

    /// Works out its evaluation, once that of the `next` entry is as known as it can be.
    pub(super) fn look_back_from(
        &mut self,
        next: Option<&mut Self>,
        saved: &SavedAnalyses,
        glances: &SavedAnalyses,
    ) {
        if let Some(played) = &mut self.played {
            played.evaluation = match &next {
                _ if played.wins => Some(Evaluation::proven_win(self.mover)),
                Some(next) if !played.is_counted => next.evaluation.clone(),
                _ => None,
            };
        }
        let found = |analyses, effort| Some((SavedAnalyses::of(analyses, self.subject())?, effort));
        let search = found(saved, Effort::Full).or_else(|| found(glances, Effort::Glance));
        self.effort = search.map(|(_, effort)| effort);
        if self.has_played_a_proven_win() {
            self.evaluation = Some(Evaluation::proven_win(self.mover));
        } else if let Some((analysis, _)) = search.filter(|_| !self.is_over) {
            self.weigh(analysis);
        }
        // This position's search may have proven what the next one's could not.
        if let Some((played, next)) = self.played.as_ref().zip(next)
            && let Some(proof) = played
                .evaluation
                .as_ref()
                .filter(|evaluation| evaluation.is_proven() && !played.wins)
        {
            next.evaluation = Some(proof.clone());
        }
    }
}

/// Everyone's chances after a step that no move can follow. They are of the last place that was won.
pub fn final_evaluation<R: Rules>(step: &Step<R>) -> Option<Evaluation> {
    let standings = &step.standings;
    let last_winner = standings.winners().last().copied();
    let winner = if standings.winners_retire() {
        // One who has won earlier has left, and takes no share of a draw.
        last_winner.filter(|&winner| step.made().is_some_and(|(mover, _)| mover == winner))
    } else {
        last_winner.or_else(|| step.outcome.as_ref()?.winner())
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
    step.is_over()
        .then(|| winner.map_or_else(|| Evaluation::estimate(shares), Evaluation::proven_win))
}
