//! Seeded property tests: the engine against a naive model.

mod model;
mod pair;

use std::ops::Range;

use crate::{Board, Cell, Player, Rect, RuleError, Rules};
use fastrand::Rng;
use pair::Pair;

const LAST: u64 = u64::MAX - 1;

/// Random edits within a few ranges of coordinates.
struct Play {
    rules: (u64, u64, u64),
    spans: Vec<Range<u64>>,
    players: Vec<u64>,
    edits: usize,
    /// The longest stretch of edits between two comparisons.
    unchecked: usize,
}

impl Play {
    fn within(n: u64, span: Range<u64>) -> Self {
        Self {
            rules: (n, 3, 4),
            spans: vec![span],
            players: vec![1, 1, 2, 3],
            edits: 250,
            unchecked: 1,
        }
    }

    fn cell(&self, rng: &mut Rng) -> Cell {
        let [x, y] = [(); 2].map(|()| {
            let span = rng.choice(&self.spans).unwrap();
            rng.u64(span.clone())
        });
        Cell::new(x, y)
    }

    fn run(&self, seeds: u64) {
        for seed in 0..seeds {
            println!("seed {seed}");
            let (mut rng, (n, k, h)) = (Rng::with_seed(seed), self.rules);
            let (mut pair, mut until_check) = (Pair::new(n, k, h), 1);
            for edit in 0..self.edits {
                // The board fills, then mostly empties, so tiles are both made and released.
                let erasing = if edit < self.edits * 3 / 5 { 0.2 } else { 0.8 };
                match rng.choice(pair.model.stones.keys().copied()) {
                    Some(stone) if rng.f64() < erasing => pair.erase(if rng.u8(..8) == 0 {
                        self.cell(&mut rng)
                    } else {
                        stone
                    }),
                    _ => pair.place(*rng.choice(&self.players).unwrap(), self.cell(&mut rng)),
                }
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
        Play {
            rules: (n, 3, 3),
            edits: 150,
            ..Play::within(n, 0..n)
        }
        .run(4);
    }
}

#[test]
fn across_tile_borders() {
    Play::within(100, 3..14).run(6);
    Play::within(17, 5..17).run(6);
}

#[test]
fn at_the_far_edge() {
    Play::within(u64::MAX, LAST - 10..u64::MAX).run(6);
}

#[test]
fn opposite_edges_do_not_meet() {
    Play {
        spans: vec![0..4, LAST - 3..u64::MAX],
        ..Play::within(u64::MAX, 0..1)
    }
    .run(6);
}

#[test]
fn around_powers_of_two() {
    for middle in [1 << 32, 1 << 35, 1 << 63] {
        Play::within(u64::MAX, middle - 5..middle + 5).run(3);
    }
    Play {
        spans: vec![0..4, 1 << 32..(1 << 32) + 4],
        ..Play::within(u64::MAX, 0..1)
    }
    .run(3);
}

#[test]
fn players_whose_numbers_agree_in_their_low_bits() {
    let players = vec![1, 65, 257, (1 << 32) + 1, u64::MAX];
    Play {
        rules: (12, u64::MAX, 3),
        players,
        ..Play::within(12, 3..12)
    }
    .run(6);
}

#[test]
fn hundreds_of_players_at_once() {
    Play {
        rules: (40, 600, 3),
        players: (1..=600).collect(),
        edits: 1500,
        unchecked: 60,
        ..Play::within(40, 0..30)
    }
    .run(2);
}

#[test]
fn many_edits_between_questions() {
    Play {
        edits: 1500,
        unchecked: 80,
        ..Play::within(1000, 118..140)
    }
    .run(8);
    Play {
        edits: 600,
        unchecked: 40,
        spans: vec![6..10, 30..34, 126..130],
        ..Play::within(1000, 0..1)
    }
    .run(20);
}

#[test]
fn large_tangled_blocks() {
    Play {
        edits: 9000,
        unchecked: 400,
        ..Play::within(1000, 475..550)
    }
    .run(2);
}

#[test]
fn long_rows_break_and_mend_in_every_direction() {
    let lines: [fn(u64) -> Cell; 6] = [
        |i| Cell::new(i, 7),
        |i| Cell::new(LAST, LAST - i),
        |i| Cell::new(i, i + 3),
        |i| Cell::new(i, 69 - i),
        |i| Cell::new(LAST - 69 + i, i),
        |i| Cell::new(LAST - i, LAST - 69 + i),
    ];
    for (seed, line) in (0..).zip(lines) {
        for h in [3, 15, 16, 17, 40, 70] {
            let (mut rng, mut pair) = (Rng::with_seed(seed + h), Pair::new(u64::MAX, 2, h));
            let mut gaps: Vec<u64> = (0..70).collect();
            for _ in 0..130 {
                if gaps.is_empty() || rng.usize(..2 + gaps.len()) == 0 {
                    gaps.push(rng.u64(..70));
                    pair.erase(line(gaps[gaps.len() - 1]));
                } else {
                    pair.place(1, line(gaps.swap_remove(rng.usize(..gaps.len()))));
                }
                let area = Rect::spanning(line(rng.u64(..70)), line(rng.u64(..70)));
                pair.check_rows(&mut rng, area);
            }
        }
    }
}

#[test]
fn a_block_of_half_a_million_stones_needs_no_deep_stack() {
    let length = 500_000;
    let mut board = Board::new(Rules::new(u64::MAX, 1, length).unwrap());
    for i in 1..=length {
        board.place(Player::FIRST, Cell::new(i, i)).unwrap();
    }
    assert!(
        board
            .block_good_cells(Cell::new(9, 9))
            .unwrap()
            .eq([Cell::new(0, 0), Cell::new(length + 1, length + 1)])
    );
    assert_eq!(
        board
            .winning_rows()
            .iter()
            .map(|row| row.length())
            .collect::<Vec<_>>(),
        [length]
    );
    board.erase(Cell::new(1000, 1000));
    assert_eq!(board.block(Cell::new(9, 9)).unwrap().size, 999);
    assert!(!board.has_won(Player::FIRST));
}

#[test]
fn a_stone_outside_the_game_is_refused() {
    let mut board = Board::new(Rules::new(3, 2, 3).unwrap());
    let (stranger, outside) = (Player::new(3).unwrap(), Cell::new(0, 3));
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
