//! Seeded property tests: the engine against a naive model.

mod model;
mod pair;

use std::ops::Range;

use fastrand::Rng;

use super::forest::Grid;
use super::roster::tag_of;
use crate::{Board, Cell, Player, Rect, RuleError, Rules};
use pair::{GRID, Pair};

/// The last coordinate of the largest board.
const LAST: u64 = u64::MAX - 1;

/// Random edits within a few ranges of coordinates.
struct Scenario {
    n: u64,
    k: u64,
    h: u64,
    spans: Vec<Range<u64>>,
    /// Each stone's owner is drawn from these.
    players: Vec<u64>,
    edits: usize,
    /// The longest stretch of edits between two comparisons.
    unchecked: usize,
}

impl Scenario {
    fn within(n: u64, span: Range<u64>) -> Self {
        Self::across(n, vec![span])
    }

    fn across(n: u64, spans: Vec<Range<u64>>) -> Self {
        Self {
            n,
            k: 3,
            h: 4,
            spans,
            players: vec![1, 1, 2, 3],
            edits: 250,
            unchecked: 1,
        }
    }

    fn coordinate(&self, rng: &mut Rng) -> u64 {
        let span = rng.choice(&self.spans).unwrap();
        rng.u64(span.clone())
    }

    fn cell(&self, rng: &mut Rng) -> Cell {
        Cell::new(self.coordinate(rng), self.coordinate(rng))
    }

    fn edit(&self, pair: &mut Pair, rng: &mut Rng, chance_of_erasing: f64) {
        if let Some(&stone) = rng.choice(pair.model.stones.keys())
            && rng.f64() < chance_of_erasing
        {
            let at_random = rng.u8(..8) == 0;
            pair.erase(if at_random { self.cell(rng) } else { stone });
        } else {
            let player = *rng.choice(&self.players).unwrap();
            pair.place(player, self.cell(rng));
        }
    }

    fn run(&self, seeds: u64) {
        for seed in 0..seeds {
            println!("seed {seed}");
            let mut rng = Rng::with_seed(seed);
            let mut pair = Pair::new(Rules::new(self.n, self.k, self.h).unwrap());
            let mut until_check = 1;
            for edit in 0..self.edits {
                // The board fills, then mostly empties, so tiles are both made and released.
                let chance_of_erasing = if edit < self.edits * 3 / 5 { 0.2 } else { 0.8 };
                self.edit(&mut pair, &mut rng, chance_of_erasing);
                if rng.u8(..16) == 0 {
                    pair.board.catch_up(rng.usize(..3));
                }
                until_check -= 1;
                if until_check == 0 {
                    let area = Rect::spanning(self.cell(&mut rng), self.cell(&mut rng));
                    pair.check(&mut rng, area);
                    until_check = rng.usize(1..=self.unchecked);
                }
            }
        }
    }
}

#[test]
fn tiny_boards() {
    for n in 1..=9 {
        let scenario = Scenario {
            h: 3,
            edits: 150,
            ..Scenario::within(n, 0..n)
        };
        scenario.run(4);
    }
}

#[test]
fn across_tile_borders() {
    Scenario::within(100, 3..14).run(6);
    Scenario::within(17, 5..17).run(6);
}

#[test]
fn at_the_far_edge() {
    Scenario::within(u64::MAX, LAST - 10..u64::MAX).run(6);
}

#[test]
fn opposite_edges_do_not_meet() {
    Scenario::across(u64::MAX, vec![0..4, LAST - 3..u64::MAX]).run(6);
}

#[test]
fn around_powers_of_two() {
    for middle in [1 << 32, 1 << 35, 1 << 63] {
        Scenario::within(u64::MAX, middle - 5..middle + 5).run(3);
    }
    Scenario::across(u64::MAX, vec![0..4, 1 << 32..(1 << 32) + 4]).run(3);
}

#[test]
fn where_the_forests_largest_squares_meet() {
    let middle = 8 * ((1 << 60) - GRID.shift);
    Scenario::within(u64::MAX, middle - 12..middle + 12).run(3);
}

#[test]
fn no_script_can_know_where_the_forests_squares_meet() {
    assert_ne!(Grid::default().shift, Grid::default().shift);
}

#[test]
fn long_lists_that_are_asked_for_between_few_edits() {
    let scenario = Scenario {
        k: 2,
        players: vec![1, 1, 2],
        ..Scenario::within(60, 0..60)
    };
    let mut rng = Rng::with_seed(1);
    let mut pair = Pair::new(Rules::new(scenario.n, scenario.k, scenario.h).unwrap());
    // The board fills and empties, so the lists gain and lose tiles.
    for chance_of_erasing in [0.1, 0.9] {
        for _ in 0..150 {
            let most_edits = if rng.u8(..20) == 0 { 60 } else { 6 };
            for _ in 0..rng.usize(..most_edits) {
                scenario.edit(&mut pair, &mut rng, chance_of_erasing);
            }
            pair.check_lists(&mut rng, pair.board.rules().area());
        }
    }
}

#[test]
fn a_blocks_good_cells_when_players_share_a_filter_bit_and_have_many_blocks() {
    let sparse = Scenario {
        k: 200,
        players: vec![1, 1, 1, 65, 129, 2],
        edits: 2500,
        unchecked: 100,
        ..Scenario::within(1000, 0..60)
    };
    sparse.run(2);
    let tangled = Scenario {
        edits: 9000,
        unchecked: 400,
        ..sparse
    };
    tangled.run(1);
}

#[test]
fn players_whose_numbers_agree_in_their_low_bits() {
    let scenario = Scenario {
        k: u64::MAX,
        h: 3,
        players: vec![1, 65, 257, (1 << 32) + 1, u64::MAX],
        ..Scenario::within(12, 3..12)
    };
    scenario.run(6);
}

#[test]
fn hundreds_of_players_at_once() {
    let scenario = Scenario {
        k: 600,
        h: 3,
        players: (1..=600).collect(),
        edits: 1500,
        unchecked: 60,
        ..Scenario::within(40, 0..30)
    };
    scenario.run(2);
}

#[test]
fn tiles_that_fill_with_players_and_empty_again() {
    let consecutive = (1..=20).collect();
    let tag = |number: u64| tag_of(Player::new(number).unwrap());
    let same_tag = (1..)
        .filter(|&number| tag(number) == tag(1))
        .take(20)
        .collect();
    let all_different = (1..=10_000).collect();
    for players in [consecutive, same_tag, all_different] {
        let scenario = Scenario {
            k: 10_000,
            h: 3,
            players,
            edits: 1200,
            unchecked: 12,
            ..Scenario::within(11, 0..11)
        };
        scenario.run(2);
    }
}

#[test]
fn a_crowded_board_keeps_up_with_every_edit() {
    let places = [
        (100, 3..14),
        (17, 6..17),
        (u64::MAX, LAST - 9..u64::MAX),
        (100, 0..26),
    ];
    for (n, span) in places {
        let scenario = Scenario {
            k: 12,
            h: 3,
            players: [1; 6].into_iter().chain([2; 3]).chain(3..=12).collect(),
            edits: 900,
            unchecked: 6,
            ..Scenario::within(n, span)
        };
        scenario.run(2);
    }
}

#[test]
fn edits_of_a_crowded_board_leave_no_work_for_later() {
    for (k, leaves_work) in [(2, true), (64, false)] {
        let mut board = Board::new(Rules::new(8, k, 5).unwrap());
        for index in 0..64 {
            let player = Player::new(1 + index % k).unwrap();
            board
                .place(player, Cell::new(index / 8, index % 8))
                .unwrap();
        }
        board.catch_up(usize::MAX);
        board.erase(Cell::new(3, 3));
        assert_eq!(!board.catch_up(0), leaves_work, "with {k} players");
    }
}

#[test]
fn a_long_stretch_of_edits_turns_lazy_even_on_a_crowded_board() {
    let mut board = Board::new(Rules::new(8, 8, 5).unwrap());
    for x in 0..8 {
        board
            .place(Player::new(1 + x).unwrap(), Cell::new(x, 0))
            .unwrap();
    }
    board.catch_up(usize::MAX);
    let is_up_to_date = [1, 100].map(|lifts| {
        for _ in 0..lifts {
            board.erase(Cell::new(0, 0));
            board.place(Player::FIRST, Cell::new(0, 0)).unwrap();
        }
        board.stale.is_empty()
    });
    assert_eq!(is_up_to_date, [true, false]);
}

#[test]
fn only_the_first_few_edits_of_a_sparse_board_are_eager() {
    let mut board = Board::new(Rules::new(1000, 2, 5).unwrap());
    board.good_cells(Player::FIRST);
    let is_up_to_date = [0, 100, 200, 300, 400].map(|x| {
        board.place(Player::FIRST, Cell::new(x, 0)).unwrap();
        board.stale.is_empty()
    });
    assert_eq!(is_up_to_date, [true, true, true, true, false]);
}

#[test]
fn many_edits_between_questions() {
    let one_patch = Scenario {
        edits: 1500,
        unchecked: 80,
        ..Scenario::within(1000, 118..140)
    };
    one_patch.run(8);
    let many_patches = Scenario {
        edits: 600,
        unchecked: 40,
        ..Scenario::across(1000, vec![6..10, 30..34, 126..130])
    };
    many_patches.run(20);
}

#[test]
fn large_tangled_blocks() {
    let scenario = Scenario {
        edits: 9000,
        unchecked: 400,
        ..Scenario::within(1000, 475..550)
    };
    scenario.run(2);
}

#[test]
fn long_rows_break_and_mend_in_every_direction() {
    const LENGTH: u64 = 70;
    const END: u64 = LENGTH - 1;
    let lines: [fn(u64) -> Cell; 6] = [
        |at| Cell::new(at, 7),
        |at| Cell::new(LAST, LAST - at),
        |at| Cell::new(at, at + 3),
        |at| Cell::new(at, END - at),
        |at| Cell::new(LAST - END + at, at),
        |at| Cell::new(LAST - at, LAST - END + at),
    ];
    for (seed, line) in (0..).zip(lines) {
        for h in [3, 15, 16, 17, 40, LENGTH] {
            let mut rng = Rng::with_seed(seed + h);
            let mut pair = Pair::new(Rules::new(u64::MAX, 2, h).unwrap());
            let mut gaps: Vec<u64> = (0..LENGTH).collect();
            for _ in 0..130 {
                if gaps.is_empty() || rng.usize(..2 + gaps.len()) == 0 {
                    let gap = rng.u64(..LENGTH);
                    gaps.push(gap);
                    pair.erase(line(gap));
                } else {
                    let gap = gaps.swap_remove(rng.usize(..gaps.len()));
                    pair.place(1, line(gap));
                }
                let area = Rect::spanning(line(rng.u64(..LENGTH)), line(rng.u64(..LENGTH)));
                pair.check_rows(&mut rng, area);
            }
        }
    }
}

#[test]
fn a_block_of_half_a_million_stones_needs_no_deep_stack() {
    let length = 500_000;
    let diagonal = |x| Cell::new(x, x);
    let mut board = Board::new(Rules::new(u64::MAX, 1, length).unwrap());
    for x in 1..=length {
        board.place(Player::FIRST, diagonal(x)).unwrap();
    }
    let good: Vec<Cell> = board.block_good_cells(diagonal(9)).unwrap().collect();
    assert_eq!(good, [diagonal(0), diagonal(length + 1)]);
    let wins = board.winning_rows();
    assert_eq!(wins.len(), 1);
    assert_eq!(wins[0].length(), length);

    board.erase(diagonal(1000));
    assert_eq!(board.block(diagonal(9)).unwrap().size, 999);
    assert!(!board.has_won(Player::FIRST));
}

#[test]
fn a_stone_outside_the_game_is_refused() {
    let mut board = Board::new(Rules::new(3, 2, 3).unwrap());
    let stranger = Player::new(3).unwrap();
    let outside = Cell::new(0, 3);
    assert_eq!(
        board.place(stranger, Cell::new(0, 0)),
        Err(RuleError::NoSuchPlayer {
            number: 3,
            players: 2
        })
    );
    assert_eq!(
        board.place(Player::FIRST, outside),
        Err(RuleError::OffBoard {
            cell: outside,
            size: 3
        })
    );
    assert_eq!(board.stone_count(), 0);
}
