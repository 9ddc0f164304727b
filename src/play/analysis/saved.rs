//! The searches of a review, which are saved with its game.

use crate::sorting;
use serde::{Deserialize, Serialize};

use super::Analysis;
use crate::Player;
use crate::play::Move;
use crate::play::history::PositionId;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SavedAnalyses {
    /// In the order of their positions' ids.
    #[serde(default)]
    positions: Vec<Saved>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Saved {
    position: PositionId,
    mover: u64,
    /// The move that the search left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    played: Option<Move>,
    /// Older searches of a group have no findings, so a review makes them again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    seeks_finding: bool,
    analysis: Analysis,
}

/// What an analysis is of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Subject {
    pub position: PositionId,
    pub mover: Player,
    pub played: Option<Move>,
    pub seeks_finding: bool,
}

impl Saved {
    fn answers_same_as(&self, other: &Self) -> bool {
        self.position == other.position && self.question() == other.question()
    }

    fn question(&self) -> (u64, Option<Move>, bool) {
        (self.mover, self.played, self.seeks_finding)
    }
}

impl SavedAnalyses {
    pub fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }

    /// It grows with every search that is saved.
    pub fn count(&self) -> usize {
        self.positions.len()
    }

    /// The names of the networks that guided them. A review that two versions made has two.
    pub fn networks(&self) -> std::collections::BTreeSet<&str> {
        let analyses = self.positions.iter().map(|saved| &saved.analysis);
        analyses
            .filter_map(|analysis| analysis.network.as_deref())
            .collect()
    }

    fn first_at(&self, position: PositionId) -> usize {
        self.positions
            .partition_point(|saved| saved.position < position)
    }

    fn all_at(&self, position: PositionId) -> impl Iterator<Item = &Saved> {
        let from_there = self.positions[self.first_at(position)..].iter();
        from_there.take_while(move |saved| saved.position == position)
    }

    pub fn of(&self, subject: Subject) -> Option<&Analysis> {
        let asked = (
            subject.mover.number(),
            subject.played,
            subject.seeks_finding,
        );
        let saved = self
            .all_at(subject.position)
            .find(|saved| saved.question() == asked)?;
        Some(&saved.analysis)
    }

    pub fn save(&mut self, subject: Subject, analysis: Analysis) {
        self.add(Saved {
            position: subject.position,
            mover: subject.mover.number(),
            played: subject.played,
            seeks_finding: subject.seeks_finding,
            analysis,
        });
    }

    fn add(&mut self, new: Saved) {
        if !self
            .all_at(new.position)
            .any(|saved| saved.answers_same_as(&new))
        {
            self.positions.insert(self.first_at(new.position), new);
        }
    }

    /// Adds those of another version of the game.
    pub fn take_from(&mut self, other: &Self) {
        other
            .positions
            .iter()
            .for_each(|saved| self.add(saved.clone()));
    }

    /// A record from a file may list them in any order.
    pub fn sorted(mut self) -> Self {
        sorting::sort_by_key(&mut self.positions, |saved| saved.position);
        self
    }
}
