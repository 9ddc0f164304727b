//! What a series of games says of its players, and of the game itself.

use std::collections::HashSet;

use super::bout::{Bout, Fault};
use super::interval::Estimate;
use crate::play::{Ending, SeatNumber};
use crate::{Cell, Player};

/// What is kept of a bout. Seats and colours count from 0, and without teams they are the same.
pub struct GameResult {
    /// In its series, from 1.
    pub number: u64,
    /// Each seat's player.
    pub seats: Vec<usize>,
    /// Each seat's colour.
    pub colours: Vec<usize>,
    /// By colour.
    pub places: Vec<u64>,
    /// The colour that has first place alone.
    pub winner: Option<usize>,
    pub ending: Ending,
    /// The stones that were set out, each with its colour.
    pub opening: Vec<(usize, Cell)>,
    /// These two are by seat.
    pub moves: Vec<(usize, Cell)>,
    pub faults: Vec<(usize, Fault)>,
}

fn colour_of(player: Player) -> usize {
    player.number() as usize - 1
}

fn index_of(seat: SeatNumber) -> usize {
    seat as usize - 1
}

impl GameResult {
    pub fn of(number: u64, bout: &Bout, seats: &[usize]) -> Self {
        let outcome = bout.outcome();
        let mut places = vec![0; outcome.places.len()];
        for placing in &outcome.places {
            places[colour_of(placing.player)] = placing.place;
        }
        let players = (1..).map_while(|seat| bout.game.player_at(seat));
        let opening = bout
            .game
            .opening()
            .map(|(player, cell)| (colour_of(player), cell));
        let moves = bout
            .moves
            .iter()
            .map(|&(seat, cell)| (index_of(seat), cell));
        let faults = bout
            .faults
            .iter()
            .map(|(seat, fault)| (index_of(*seat), fault.clone()));
        Self {
            number,
            seats: seats.to_vec(),
            colours: players.map(colour_of).collect(),
            places,
            winner: outcome.winner().map(colour_of),
            ending: outcome.ending,
            opening: opening.collect(),
            moves: moves.collect(),
            faults: faults.collect(),
        }
    }

    pub fn has_teams(&self) -> bool {
        self.seats.len() > self.places.len()
    }

    pub fn place_of(&self, seat: usize) -> u64 {
        self.places[self.colours[seat]]
    }

    /// As in a match: one for every colour that is placed lower.
    fn points_of(&self, seat: usize) -> usize {
        let own = self.place_of(seat);
        self.places.iter().filter(|&&place| place > own).count()
    }

    /// The share of the other colours that a seat has beaten. A tie counts half.
    fn score_of(&self, seat: usize) -> f64 {
        let own = self.place_of(seat);
        let ties = self.places.iter().filter(|&&place| place == own).count() - 1;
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
    /// Each with the number of its game.
    pub faults: Vec<(u64, Fault)>,
}

impl Standing {
    pub fn of(player: usize, results: &[GameResult]) -> Self {
        let mut points = 0;
        let mut scores = Vec::new();
        let mut wins = Vec::new();
        let mut faults = Vec::new();
        let mut own_games = Vec::new();
        for result in results {
            let Some(seat) = result.seats.iter().position(|&seated| seated == player) else {
                continue;
            };
            own_games.push(result);
            points += result.points_of(seat);
            scores.push(result.score_of(seat));
            wins.push(f64::from(result.winner == Some(result.colours[seat])));
            let own_faults = result.faults.iter().filter(|(faulty, _)| *faulty == seat);
            faults.extend(own_faults.map(|(_, fault)| (result.number, fault.clone())));
        }
        let different = count_different(own_games);
        Self {
            player,
            games: scores.len(),
            points,
            score: Estimate::of_repeats(&scores, different),
            wins: wins.iter().sum::<f64>() as usize,
            win_rate: Estimate::of_repeats(&wins, different),
            faults,
        }
    }
}

fn count_different<'a>(results: impl IntoIterator<Item = &'a GameResult>) -> usize {
    let course = |result: &'a GameResult| (&result.seats, &result.opening, &result.moves);
    HashSet::<_>::from_iter(results.into_iter().map(course)).len()
}

pub struct Summary {
    /// The best score first.
    pub standings: Vec<Standing>,
    pub games: usize,
    /// Bots that leave nothing to chance repeat their games.
    pub different_games: usize,
    /// How many games each colour has won.
    pub wins_by_colour: Vec<usize>,
    /// How many moves each game had, the shortest first.
    lengths: Vec<usize>,
}

impl Summary {
    pub fn of(results: &[GameResult], players: usize, colours: usize) -> Self {
        let mut standings =
            Vec::from_iter((0..players).map(|player| Standing::of(player, results)));
        standings.sort_by(|one, other| other.score.mean.total_cmp(&one.score.mean));
        let wins_of = |colour| {
            results
                .iter()
                .filter(|result| result.winner == Some(colour))
                .count()
        };
        let mut lengths = Vec::from_iter(results.iter().map(|result| result.moves.len()));
        lengths.sort_unstable();
        Self {
            standings,
            games: results.len(),
            different_games: count_different(results),
            wins_by_colour: (0..colours).map(wins_of).collect(),
            lengths,
        }
    }

    /// The games that had no single winner.
    pub fn undecided(&self) -> usize {
        self.games - self.wins_by_colour.iter().sum::<usize>()
    }

    /// Each colour's wins, as a multiple of an equal share of all the wins.
    pub fn shares(&self) -> Vec<f64> {
        let decided = (self.games - self.undecided()).max(1);
        let fair_share = decided as f64 / self.wins_by_colour.len() as f64;
        self.wins_by_colour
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
