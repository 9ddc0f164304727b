//! What a series of games says of its players, and of the game itself.

use super::bout::{Bout, Fault};
use super::interval::Estimate;
use crate::{Cell, Player};

/// What is kept of a bout. Seats count from 0.
pub struct GameResult {
    /// Each seat's player.
    pub seats: Vec<usize>,
    pub places: Vec<u64>,
    /// The seat that has first place alone.
    pub winner: Option<usize>,
    pub moves: Vec<(usize, Cell)>,
    pub faults: Vec<(usize, Fault)>,
}

fn seat_of(player: Player) -> usize {
    player.number() as usize - 1
}

impl GameResult {
    pub fn of(bout: &Bout, seats: &[usize]) -> Self {
        let mut places = vec![0; seats.len()];
        for placing in &bout.outcome().places {
            places[seat_of(placing.player)] = placing.place;
        }
        let moves = bout
            .moves
            .iter()
            .map(|&(player, cell)| (seat_of(player), cell));
        let faults = bout
            .faults
            .iter()
            .map(|(player, fault)| (seat_of(*player), fault.clone()));
        Self {
            seats: seats.to_vec(),
            places,
            winner: bout.outcome().winner().map(seat_of),
            moves: moves.collect(),
            faults: faults.collect(),
        }
    }

    /// As in a match: one for everyone who is placed lower.
    fn points_of(&self, seat: usize) -> usize {
        self.places
            .iter()
            .filter(|&&place| place > self.places[seat])
            .count()
    }

    /// The share of its opponents that a seat has beaten. A tie counts half.
    fn score_of(&self, seat: usize) -> f64 {
        let ties = self
            .places
            .iter()
            .filter(|&&place| place == self.places[seat])
            .count()
            - 1;
        (self.points_of(seat) as f64 + ties as f64 / 2.0) / (self.places.len() - 1) as f64
    }
}

/// How one player has done.
pub struct Standing {
    pub player: usize,
    pub games: usize,
    pub points: usize,
    pub score: Estimate,
    pub wins: usize,
    pub win_rate: Estimate,
    /// Each with the index of its game.
    pub faults: Vec<(usize, Fault)>,
}

impl Standing {
    fn of(player: usize, results: &[GameResult]) -> Self {
        let mut points = 0;
        let mut scores = Vec::new();
        let mut wins = Vec::new();
        let mut faults = Vec::new();
        for (index, result) in results.iter().enumerate() {
            let Some(seat) = result.seats.iter().position(|&seated| seated == player) else {
                continue;
            };
            points += result.points_of(seat);
            scores.push(result.score_of(seat));
            wins.push(f64::from(result.winner == Some(seat)));
            let own_faults = result.faults.iter().filter(|(faulty, _)| *faulty == seat);
            faults.extend(own_faults.map(|(_, fault)| (index, fault.clone())));
        }
        Self {
            player,
            games: scores.len(),
            points,
            score: Estimate::of(&scores),
            wins: wins.iter().sum::<f64>() as usize,
            win_rate: Estimate::of(&wins),
            faults,
        }
    }
}

pub struct Summary {
    /// The best score first.
    pub standings: Vec<Standing>,
    pub games: usize,
    /// How many games each seat has won.
    pub wins_by_seat: Vec<usize>,
    /// How many moves each game had, the shortest first.
    lengths: Vec<usize>,
}

impl Summary {
    pub fn of(results: &[GameResult], players: usize, seats: usize) -> Self {
        let mut standings =
            Vec::from_iter((0..players).map(|player| Standing::of(player, results)));
        standings.sort_by(|one, other| other.score.mean.total_cmp(&one.score.mean));
        let wins_of = |seat| {
            results
                .iter()
                .filter(|result| result.winner == Some(seat))
                .count()
        };
        let mut lengths = Vec::from_iter(results.iter().map(|result| result.moves.len()));
        lengths.sort_unstable();
        Self {
            standings,
            games: results.len(),
            wins_by_seat: (0..seats).map(wins_of).collect(),
            lengths,
        }
    }

    /// The games that had no single winner.
    pub fn undecided(&self) -> usize {
        self.games - self.wins_by_seat.iter().sum::<usize>()
    }

    /// Each seat's wins, as a multiple of an equal share of all the wins.
    pub fn seat_shares(&self) -> Vec<f64> {
        let decided = (self.games - self.undecided()).max(1);
        let fair_share = decided as f64 / self.wins_by_seat.len() as f64;
        self.wins_by_seat
            .iter()
            .map(|&wins| wins as f64 / fair_share)
            .collect()
    }

    /// The fewest moves within which so many per cent of the games have ended.
    pub fn moves_within(&self, percent: usize) -> usize {
        let rank = (self.games * percent).div_ceil(100);
        self.lengths
            .get(rank.saturating_sub(1))
            .copied()
            .unwrap_or(0)
    }
}
