//! The ladder's weakest bots. Like a new player, each takes the cell that does most for the rows
//! that it notices, and may overlook a whole direction, most often a diagonal.

use fastrand::Rng;

use super::layout::{AXES, Square};
use super::position::Position;
use super::shape::Shape;

/// The axes before this one are the row and the column.
const FIRST_DIAGONAL: usize = 2;
/// A score is raised at random by up to this share, so that equal cells take turns.
const WHIM: f32 = 0.15;

/// What a stone is worth for each [`Shape`] that it would make.
const WORTH: [f32; Shape::COUNT] = [
    0.0, 0.5, 1.0, 2.0, 5.0, 6.0, 7.0, 8.0, 9.0, 25.0, 30.0, 28.0, 300.0, 3000.0, 0.0,
];

#[derive(Clone, Copy)]
pub struct Glance {
    /// The chance, at each move, of overlooking the others' stones along the rows or the columns.
    pub misses_straight: f32,
    pub misses_diagonal: f32,
    /// How much spoiling a row counts, where making the same row counts 1.
    pub wariness: f32,
}

impl Glance {
    /// Of the candidates, for seat 0.
    pub fn choose<const SEATS: usize>(
        self,
        position: &Position<SEATS>,
        players: usize,
        candidates: &[Square],
        rng: &mut Rng,
    ) -> Option<Square> {
        let is_noticed: [bool; AXES] = std::array::from_fn(|axis| rng.f32() >= self.misses(axis));
        let worth = |square: Square, seat: usize, axis: usize| {
            WORTH[position.kinds(square, seat)[axis].shape()]
        };
        let score_along = |square: Square, axis: usize| {
            let spoilt: f32 = (1..players).map(|seat| worth(square, seat, axis)).sum();
            let seen = if is_noticed[axis] { spoilt } else { 0.0 };
            worth(square, 0, axis) + self.wariness * seen
        };
        let scored = candidates.iter().map(|&square| {
            let score: f32 = (0..AXES).map(|axis| score_along(square, axis)).sum();
            (square, score * (1.0 + WHIM * rng.f32()))
        });
        let best = scored.max_by(|(_, one), (_, other)| one.total_cmp(other));
        best.map(|(square, _)| square)
    }

    fn misses(self, axis: usize) -> f32 {
        if axis < FIRST_DIAGONAL {
            self.misses_straight
        } else {
            self.misses_diagonal
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::filotto::RowRule;
    use crate::filotto::bot::excerpt::NearWinTracker;
    use crate::filotto::bot::{Bot, Level};
    use crate::search::budget::Budget;
    use crate::{Board, Cell, Player, Rules};

    /// Of a thousand tries against a four that rises by this much a cell.
    fn blocks(level: Level, rise: u64) -> usize {
        let mut board = Board::new(Rules::new(15, 2, 5).unwrap());
        let cell = |x: u64| Cell::new(x, 3 + rise * x);
        let bot = Player::new(2).unwrap();
        board.place(bot, cell(3)).unwrap();
        for x in 4..8 {
            board.place(Player::FIRST, cell(x)).unwrap();
        }
        let excerpt =
            NearWinTracker::new(RowRule::Freestyle).excerpt(&board, bot, Default::default());
        let choice = |seed| {
            Bot::new(level, seed, Budget::of_nodes(100), 1 << 16)
                .choose(&excerpt)
                .unwrap()
        };
        let choices = Vec::from_iter((0..1000).map(choice));
        let is_near = |&chosen: &Cell| {
            (3..8).any(|x| chosen.x.abs_diff(x).max(chosen.y.abs_diff(cell(x).y)) <= 3)
        };
        assert!(choices.iter().all(is_near));
        choices
            .into_iter()
            .filter(|&chosen| chosen == cell(8))
            .count()
    }

    #[test]
    fn the_weak_bots_overlook_a_diagonal_more_often_and_stay_near_the_stones() {
        for (level, rise, expected) in [
            (Level::Novice, 0, 750),
            (Level::Novice, 1, 400),
            (Level::Learner, 0, 940),
            (Level::Learner, 1, 730),
        ] {
            let blocked = blocks(level, rise);
            assert!(blocked.abs_diff(expected) < 50, "{level:?}: {blocked}");
        }
    }
}
