//! Reviewing a game of Filotto or Hex: everyone's chances, the mistakes, and the losing move.
//! `docs/review.md` explains it.
//!
//! A search rates only the moves that were *not* played. What the played move is worth shows in the
//! next position. So the review is read from the end backwards, and proofs carry over.

mod games;
mod marks;
#[cfg(test)]
mod tests;

pub use games::{Moment, Reviewable};
pub use marks::{INACCURACY, LosingMove, Mark, Mistake, is_lost};

use crate::Player;
use crate::analysis::{Analysis, Candidate, Move, Outlook, Question, SavedAnalyses, Subject};
use crate::contest::Placing;
use crate::history::{PositionId, StepId};

/// The most moves in a game that is reviewed.
pub const MOST_MOVES: usize = 2_000;
/// The milliseconds for each position, unless someone chooses otherwise.
pub const USUAL_TIME: u32 = 250;

/// A position of the main line, before or after a move.
#[derive(Clone, Debug)]
pub struct Entry {
    pub step: StepId,
    pub position: PositionId,
    pub mover: Player,
    pub players_left: u64,
    pub played: Option<PlayedMove>,
    /// With the best play from here. `None` until it is known.
    pub outlook: Option<Outlook>,
    /// The best move, if it is not the one that was played.
    pub better: Option<Candidate>,
    is_over: bool,
}

#[derive(Clone, Debug)]
pub struct PlayedMove {
    /// Among the main line's moves, from 1.
    pub number: usize,
    pub step: StepId,
    pub action: Move,
    /// What it has led to. `None` until that is known.
    pub outlook: Option<Outlook>,
    /// Whether it makes a winning row or chain.
    wins: bool,
}

/// The main line has more than [`MOST_MOVES`].
#[derive(Debug, PartialEq, Eq)]
pub struct TooLong;

#[derive(Clone, Debug, Default)]
pub struct Review {
    /// A move leads from its entry to the next.
    pub entries: Vec<Entry>,
    /// Everyone's place, if the game is over.
    places: Option<Vec<Placing>>,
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
        }
    }

    pub fn chance_of(&self, player: Player) -> Option<f32> {
        self.outlook.as_ref()?.chance_of(player)
    }

    fn at<G: Reviewable>(game: &G, step: StepId, moment: &Moment) -> Self {
        Self {
            step,
            position: game.tree().position_id(step),
            mover: moment.to_move,
            players_left: moment.standings.players_left(),
            played: None,
            outlook: moment.result(),
            better: None,
            is_over: moment.is_over,
        }
    }

    /// Takes the better of the played move and the best other one.
    fn weigh(&mut self, analysis: &Analysis) {
        let mover = self.mover;
        let action = self.played.as_ref().map(|played| played.action);
        let is_played =
            |candidate: &&Candidate| action.is_some() && candidate.first_move() == action;
        if let Some((played, proof)) = self
            .played
            .as_mut()
            .zip(analysis.candidates.iter().find(is_played))
        {
            played.outlook = Some(proof.outlook.clone());
        }
        let played = self
            .played
            .as_ref()
            .and_then(|played| played.outlook.as_ref());
        let other = analysis
            .candidates
            .iter()
            .find(|candidate| !is_played(candidate));
        let chance = |outlook: &Outlook| outlook.chance_of(mover).unwrap_or(0.0);
        self.better = other
            .filter(|other| played.is_none_or(|played| chance(&other.outlook) > chance(played)))
            .cloned();
        let best = self
            .better
            .as_ref()
            .map(|better| &better.outlook)
            .or(played);
        self.outlook = best.map(|best| {
            // One move that loses does not prove the position lost.
            let is_proof = best.is_proven_win_for(mover) || analysis.others_lose;
            if is_proof {
                best.clone()
            } else {
                best.with_hope_for(mover)
            }
        });
    }
}

impl Review {
    /// As far as the game's saved analyses go.
    pub fn of<G: Reviewable>(game: &G) -> Result<Self, TooLong> {
        let mut review = Self::of_main_line(game)?;
        let entries = &mut review.entries;
        for index in (0..entries.len()).rev() {
            let (entry, later) = entries[index..].split_first_mut().expect("it is in range");
            entry.look_back_from(later.first_mut(), game.analyses());
        }
        Ok(review)
    }

    /// With nothing evaluated.
    pub fn of_main_line<G: Reviewable>(game: &G) -> Result<Self, TooLong> {
        let history = game.tree();
        if history.depth(history.main_end()) > 2 * MOST_MOVES {
            return Err(TooLong);
        }
        let line = history.main_line();
        let mut entries: Vec<Entry> = Vec::new();
        let mut number = 0;
        for pair in line.windows(2) {
            let after = game.moment(pair[1]);
            let Some((mover, action)) = after.made else {
                continue;
            };
            let before = game.moment(pair[0]);
            number += 1;
            entries.pop_if(|last| last.step == pair[0]);
            let wins = after.standings.winners().len() > before.standings.winners().len();
            entries.push(Entry {
                mover,
                played: Some(PlayedMove {
                    number,
                    step: pair[1],
                    action,
                    outlook: None,
                    wins,
                }),
                outlook: None,
                is_over: false,
                ..Entry::at(game, pair[0], &before)
            });
            entries.push(Entry::at(game, pair[1], &after));
        }
        if number > MOST_MOVES {
            return Err(TooLong);
        }
        let end = game.moment(history.main_end());
        let places = end.is_over.then(|| end.standings.places());
        Ok(Self { entries, places })
    }

    /// The last position that has yet to be searched.
    pub fn next_to_search(&self, analyses: &SavedAnalyses) -> Option<&Entry> {
        self.entries
            .iter()
            .rfind(|entry| entry.needs_search(analyses))
    }

    pub fn searches_left(&self, analyses: &SavedAnalyses) -> usize {
        self.entries
            .iter()
            .filter(|entry| entry.needs_search(analyses))
            .count()
    }

    /// The entries that have a move, each with that move.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = (&Entry, &PlayedMove)> {
        self.entries
            .iter()
            .filter_map(|entry| Some((entry, entry.played.as_ref()?)))
    }

    /// Those who make a move, by their numbers.
    pub fn players(&self) -> Vec<Player> {
        let mut players: Vec<Player> = self.entries.iter().map(|entry| entry.mover).collect();
        players.sort_unstable();
        players.dedup();
        players
    }
}

impl Entry {
    fn has_played_a_proven_win(&self) -> bool {
        let outlook = self
            .played
            .as_ref()
            .and_then(|played| played.outlook.as_ref());
        outlook.is_some_and(|outlook| outlook.is_proven_win_for(self.mover))
    }

    fn needs_search(&self, analyses: &SavedAnalyses) -> bool {
        !self.is_over && !self.has_played_a_proven_win() && analyses.of(self.subject()).is_none()
    }

    /// Works out its outlook, once that of the `next` entry is as known as it can be.
    fn look_back_from(&mut self, next: Option<&mut Self>, analyses: &SavedAnalyses) {
        if let Some(played) = &mut self.played {
            played.outlook = match &next {
                _ if played.wins => Some(Outlook::proven_win(self.mover)),
                Some(next) => next.outlook.clone(),
                None => None,
            };
        }
        if self.has_played_a_proven_win() {
            self.outlook = Some(Outlook::proven_win(self.mover));
        } else if let Some(analysis) = analyses.of(self.subject()).filter(|_| !self.is_over) {
            self.weigh(analysis);
        }
        // This position's search may have proven what the next one's could not.
        if let Some((played, next)) = self.played.as_ref().zip(next)
            && let Some(proof) = played
                .outlook
                .as_ref()
                .filter(|outlook| outlook.is_proven() && !played.wins)
        {
            next.outlook = Some(proof.clone());
        }
    }
}

/// Searches all that a review of the game needs. `search` answers for one position.
#[cfg(feature = "cli")]
pub fn review_whole<G: Reviewable>(
    game: &mut G,
    mut search: impl FnMut(&crate::protocol::Search, usize) -> Option<Analysis>,
) -> Result<Review, TooLong> {
    let mut cursor = game.clone();
    loop {
        let review = Review::of(game)?;
        let Some(entry) = review.next_to_search(game.analyses()) else {
            return Ok(review);
        };
        if let Some(request) = cursor.search_at(entry.step, entry.mover, entry.question()) {
            let analysis = search(&request, review.searches_left(game.analyses()));
            game.analyses_mut()
                .save(entry.subject(), analysis.unwrap_or_default());
        }
    }
}
