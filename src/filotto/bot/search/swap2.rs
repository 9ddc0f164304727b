//! A bot's part in the swap2 opening. It places stones so that neither colour is ahead, and takes
//! the colour that a search prefers.

use fastrand::Rng;

use super::Bot;
use super::layout::Square;
use super::position::Position;
use crate::filotto::bot::excerpt::Excerpt;
use crate::play::{Move, Swap2};
use crate::sorting::distinct;
use crate::{Cell, Rect};

/// A stone goes at most this far from the others.
const SPREAD: u64 = 3;
/// The first stone goes at most this far from the middle. Near an edge, Black's lead is smaller.
const FIRST_STONE_SPREAD: u64 = 5;
/// Each round searches this many of the most even moves, and all rounds take as long.
const MOVES_IN_EACH_ROUND: [usize; 3] = [64, 12, 3];
/// With a score nearer to even than this, choosing a colour gains nothing.
const EVEN_SCORE: i32 = 10;

impl Bot<'_> {
    /// `None` if the colours are settled, or an ordinary move will do.
    pub fn play_swap2(self, excerpt: &Excerpt) -> Option<Move> {
        let stage = excerpt.swap2.filter(|_| excerpt.is_searched())?;
        let mut rng = self.rng_for(excerpt);
        match stage {
            Swap2::Opening(1) | Swap2::Adding(1) => {
                self.evening_stone(excerpt, &mut rng).map(Move::from)
            }
            Swap2::Opening(_) => cells_to_try(excerpt, &mut rng).pop().map(Move::from),
            Swap2::Adding(_) => None,
            Swap2::FirstChoice | Swap2::LastChoice => self.choose_colour(excerpt, stage),
        }
    }

    /// White is to move, and keeps that colour by moving.
    fn choose_colour(self, excerpt: &Excerpt, stage: Swap2) -> Option<Move> {
        let mut position = Position::<2>::new(excerpt);
        let best = self.with_alpha_beta(&mut position, &mut self.meter(), excerpt, |search| {
            search.best_move(&[], 1.0, None)
        })?;
        Some(
            if stage == Swap2::FirstChoice && best.score.abs() < EVEN_SCORE {
                Move::AddTwo
            } else if best.score < 0 {
                Move::Swap
            } else {
                position.layout.cell(best.square).into()
            },
        )
    }

    /// The stone after which the score is nearest to even.
    fn evening_stone(self, excerpt: &Excerpt, rng: &mut Rng) -> Option<Cell> {
        let mut position = Position::<2>::new(excerpt);
        let cells = cells_to_try(excerpt, rng).into_iter();
        let mut squares: Vec<Square> = cells
            .filter_map(|cell| position.layout.square(cell))
            .collect();
        self.with_alpha_beta(&mut position, &mut self.meter(), excerpt, |search| {
            for (round, count) in MOVES_IN_EACH_ROUND.into_iter().enumerate() {
                squares.truncate(count);
                let share_of_round = 1.0 / MOVES_IN_EACH_ROUND.len() as f64;
                let share_of_move = share_of_round / squares.len() as f64;
                let mut deadline = round as f64 * share_of_round;
                squares.sort_by_cached_key(|&square| {
                    deadline += share_of_move;
                    search.score_of(square, deadline).abs()
                });
            }
        });
        Some(position.layout.cell(*squares.first()?))
    }
}

/// The free cells near the stones, or near the middle of an empty board, in a random order.
fn cells_to_try(excerpt: &Excerpt, rng: &mut Rng) -> Vec<Cell> {
    let middle = excerpt.rules.size() / 2;
    let mut areas = Vec::from_iter(
        excerpt
            .stones
            .iter()
            .map(|&(stone, _)| Rect::from(stone).widened(SPREAD)),
    );
    if areas.is_empty() {
        areas.push(Rect::from(Cell::new(middle, middle)).widened(FIRST_STONE_SPREAD));
    }
    let mut cells = Vec::new();
    for area in areas
        .into_iter()
        .filter_map(|area| area.within(excerpt.rules.area()))
    {
        for x in area.min().x..=area.max().x {
            cells.extend((area.min().y..=area.max().y).map(|y| Cell::new(x, y)));
        }
    }
    let mut cells = distinct(cells);
    cells.retain(|cell| excerpt.stones.iter().all(|(stone, _)| stone != cell));
    rng.shuffle(&mut cells);
    cells
}
