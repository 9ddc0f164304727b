//! The swap rule: which first moves to take over, and which are fair to make.
//!
//! Up to 7 × 7 every first move is solved, and `first-moves.tsv` lists those that win. For the
//! larger boards, `openings.tsv` has the first player's chance in percent after each first move, as
//! `filotto-train openings` found it. It lists half of the cells, since a half turn gives the rest.

use super::{Board, Side, Spot};

const WINNING_MOVES: &str = include_str!("first-moves.tsv");
const CHANCES: &str = include_str!("openings.tsv");

/// Up to this size, the first moves are solved.
pub const LARGEST_SOLVED: usize = 7;
const SMALLEST_WITH_RULE: usize = 7;
/// A first move is fair if its chance is at most this much further from even than the fairest's.
const FAIRNESS_MARGIN: f32 = 0.015;

/// Whether a new game of this size has the rule, unless its players say otherwise.
pub fn is_usual(size: usize) -> bool {
    size >= SMALLEST_WITH_RULE
}

/// How the swap rule bears on the move at hand.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct SwapRule {
    /// The board is empty, and the other side may take this move over.
    pub may_be_swapped: bool,
    /// The board has one stone, and this side may take it over.
    pub may_swap: bool,
}

/// For each cell of a board, the chance of a side that starts there, if there is no swap.
pub struct Openings {
    empty: Board,
    chances: Vec<f32>,
}

impl Openings {
    pub fn new(size: usize, side: Side) -> Self {
        let empty = Board::new(size).unwrap_or_default();
        let for_first = if size <= LARGEST_SOLVED {
            solved_chances(&empty)
        } else {
            estimated_chances(&empty)
        };
        let chance = |spot| match side {
            Side::First => for_first[spot],
            Side::Second => for_first[empty.swapped_spot(spot)],
        };
        let chances = empty.spots().map(chance).collect();
        Self { empty, chances }
    }

    pub fn chance(&self, spot: Spot) -> f32 {
        self.chances[spot]
    }

    /// The moves that leave the other side the hardest choice, the fairest first.
    pub fn fair_moves(&self) -> Vec<Spot> {
        let mut spots: Vec<Spot> = self.empty.spots().collect();
        spots.sort_by(|&one, &other| self.unfairness(one).total_cmp(&self.unfairness(other)));
        let limit = self.unfairness(spots[0]) + FAIRNESS_MARGIN;
        spots.retain(|&spot| self.unfairness(spot) <= limit);
        spots
    }

    /// A solved move wins or loses, so there the fairest are on the border between the two kinds.
    fn unfairness(&self, spot: Spot) -> f32 {
        let from_even = (self.chance(spot) - 0.5).abs();
        let has_other_result = |next| self.chance(next) != self.chance(spot);
        let is_solved = self.empty.size() <= LARGEST_SOLVED;
        if is_solved && self.empty.neighbours(spot).any(has_other_result) {
            0.0
        } else {
            from_even
        }
    }
}

fn solved_chances(empty: &Board) -> Vec<f32> {
    // The table starts at size 2. On the smallest board, the only move wins.
    let mut chances = vec![f32::from(empty.size() == 1); empty.spots().len()];
    let names = words_for_size(WINNING_MOVES, empty.size());
    for spot in names.filter_map(|name| empty.spot_named(name)) {
        chances[spot] = 1.0;
    }
    chances
}

fn estimated_chances(empty: &Board) -> Vec<f32> {
    let percents = words_for_size(CHANCES, empty.size()).filter_map(|word| word.parse::<u8>().ok());
    let half: Vec<u8> = percents.collect();
    let last = empty.spots().len() - 1;
    let chance = |spot: Spot| f32::from(half[spot.min(last - spot)]) / 100.0;
    empty.spots().map(chance).collect()
}

/// The words of the table's row that starts with this size.
fn words_for_size(table: &str, size: usize) -> impl Iterator<Item = &str> {
    let mut rows = table.lines().filter_map(|row| row.split_once('\t'));
    let row = rows.find(|(first_column, _)| first_column.parse() == Ok(size));
    row.map_or("", |(_, words)| words).split_whitespace()
}
