use fastrand::Rng;

use super::survey::Scout;
use super::*;
use crate::{Board, Player};

const WAYS: [(i64, i64); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

fn bot(level: Level, seed: u64, nodes: u64) -> Bot<'static> {
    Bot {
        level,
        seed,
        budget: Budget { nodes, clock: None },
        memory_bytes: 1 << 16,
    }
}

fn survey(board: &Board, mover: u64) -> Survey {
    Scout::default().survey(board, Player::new(mover).unwrap())
}

fn board_with(rules: [u64; 3], stones: impl IntoIterator<Item = (u64, Cell)>) -> Board {
    let mut board = Board::new(Rules::new(rules[0], rules[1], rules[2]).unwrap());
    stones.into_iter().for_each(|(owner, cell)| {
        assert_eq!(board.place(Player::new(owner).unwrap(), cell), Ok(true))
    });
    board
}

/// The cells of a game between bots.
fn game(rules: [u64; 3], level: Level, seed: u64, most_moves: usize) -> (Board, Vec<Cell>) {
    let (mut board, mut scout, mut player, mut moves) = (
        board_with(rules, []),
        Scout::default(),
        Player::FIRST,
        Vec::new(),
    );
    while board.winners().is_empty() && moves.len() < most_moves {
        let Some(cell) = bot(level, seed, 600).choose(&scout.survey(&board, player)) else {
            break;
        };
        assert_eq!(
            board.place(player, cell),
            Ok(true),
            "{rules:?} {level:?} {moves:?}"
        );
        scout.note(&board, cell);
        moves.push(cell);
        player = board.rules().after(player);
    }
    (board, moves)
}

#[test]
fn above_the_lowest_level_it_takes_a_win_and_otherwise_blocks_the_next_players() {
    for (n, k, h) in [
        (15, 2, 5),
        (9, 4, 3),
        (15, 3, 4),
        (40, 2, 7),
        (60, 2, 12),
        (u64::MAX, 2, 5),
        (u64::MAX, 1000, 4),
    ] {
        for (way, (extra, at_far_edge)) in WAYS
            .into_iter()
            .flat_map(|way| [(0, false), (0, true), (2, false), (1, true)].map(|kind| (way, kind)))
        {
            // A row from an edge, with a gap in it. With extra stones it is longer than h once that is filled.
            let (length, near) = (h + extra, if at_far_edge { n - h - extra } else { 0 });
            let cell = |index| {
                Cell::new(near, if way.1 < 0 { near + length - 1 } else { near }).step(way, index)
            };
            let gap = cell(length / 2);
            let row = |owner| {
                (0..length)
                    .map(cell)
                    .filter(|&cell| cell != gap)
                    .map(move |cell| (owner, cell))
            };
            let elsewhere = (1..h).map(|index| {
                (
                    1,
                    Cell::new(
                        if at_far_edge { 0 } else { n - 1 },
                        if at_far_edge { index - 1 } else { n - index },
                    ),
                )
            });
            for level in [Level::Casual, Level::Strong, Level::Master] {
                for (owner, board) in [
                    (k, board_with([n, k, h], row(k).chain(elsewhere.clone()))),
                    (1, board_with([n, k, h], row(1))),
                ] {
                    let cell = bot(level, 1, 300).choose(&survey(&board, k)).unwrap();
                    let wins = board
                        .rows_through(Player::new(owner).unwrap(), cell)
                        .iter()
                        .any(|row| row.length() >= h);
                    // The longer half of a short row may have a win of its own.
                    assert!(
                        cell == gap || extra + 2 >= h && wins,
                        "{n} {k} {h} {way:?} {level:?}: {cell}"
                    );
                }
            }
        }
    }
}

#[test]
fn in_a_crowd_it_blocks_an_end_that_the_others_leave_to_it() {
    // Player 4 blocks one end of player 1's pair. Only (5, 4) blocks the other and also makes a pair for player 2.
    let stones = [(1, 3, 4), (1, 4, 4), (2, 6, 5), (3, 0, 0), (4, 8, 0)]
        .map(|(owner, x, y)| (owner, Cell::new(x, y)));
    let survey = survey(&board_with([9, 4, 3], stones), 2);
    for seed in 0..5 {
        assert_eq!(
            bot(Level::Master, seed, 30_000).choose(&survey),
            Some(Cell::new(5, 4))
        );
        let hasty = bot(Level::Strong, seed, 10).choose(&survey).unwrap();
        assert!(
            [Cell::new(2, 4), Cell::new(5, 4)].contains(&hasty),
            "{hasty}"
        );
    }
}

#[test]
fn every_level_plays_any_rules_to_their_end() {
    for rules in [
        [1, 1, 3],
        [3, 2, 3],
        [4, 3, 9],
        [6, 1, 4],
        [7, 9, 3],
        [8, 5, 4],
        [50, 2, 20],
        [u64::MAX, 2, 4],
        [u64::MAX, u64::MAX, u64::MAX],
    ] {
        for level in Level::ALL {
            let (board, moves) = game(rules, level, 1, 64);
            assert!(
                board.is_full() || !board.winners().is_empty() || moves.len() == 64,
                "{rules:?} {level:?}"
            );
        }
    }
    assert_eq!(game([3, 2, 3], Level::Master, 1, 9).0.winners(), []);
}

#[test]
fn a_seed_repeats_a_game_and_another_seed_changes_it() {
    for (rules, level) in [
        ([15, 2, 5], Level::Casual),
        ([15, 2, 5], Level::Master),
        ([15, 3, 4], Level::Master),
    ] {
        let games: Vec<Vec<Cell>> = [1, 1, 2, 3, 4, 5]
            .map(|seed| game(rules, level, seed, 8).1)
            .into();
        assert_eq!(games[0], games[1]);
        assert!(
            games
                .iter()
                .collect::<std::collections::BTreeSet<_>>()
                .len()
                >= 4,
            "{games:?}"
        );
    }
}

#[test]
fn the_fight_that_matters_is_found_among_many_stones() {
    let mut rng = Rng::with_seed(1);
    let scattered = (0..20_000).map(|index| {
        (
            1 + index % 2,
            Cell::new(rng.u64(1 << 40..1 << 60), rng.u64(..1 << 60)),
        )
    });
    let three = (0..3).map(|index| (2, Cell::new(1000 + index, 7000)));
    let survey = survey(&board_with([u64::MAX, 2, 5], three.chain(scattered)), 1);
    assert!(survey.stones.len() < 100);
    let cell = bot(Level::Master, 1, 5_000).choose(&survey).unwrap();
    assert!(
        [Cell::new(999, 7000), Cell::new(1003, 7000)].contains(&cell),
        "{cell}"
    );
}

#[test]
fn the_wins_in_view_are_those_that_a_stone_would_make() {
    let mut rng = Rng::with_seed(2);
    for round in 0..200 {
        let (mut board, mut scout) = (
            board_with([19, 2 + round % 2, 3 + round % 8], []),
            Scout::default(),
        );
        scout.advance(&board, usize::MAX);
        for _ in 0..rng.u32(20..500) {
            let cell = Cell::new(rng.u64(..19), rng.u64(..19));
            if rng.u8(..8) == 0 {
                let _ = board.erase(cell);
            } else {
                let _ = board.place(Player::new(1 + rng.u64(..9) / 7).unwrap(), cell);
            }
            scout.note(&board, cell);
        }
        let cells = (0..19 * 19)
            .map(|index| Cell::new(index / 19, index % 19))
            .filter(|&cell| board.owner(cell).is_none());
        let wins = |&(cell, player): &(Cell, Player)| {
            board
                .rows_through(player, cell)
                .iter()
                .any(|row| row.length() >= board.rules().win_length())
        };
        let expected: Vec<_> = cells
            .flat_map(|cell| [1, 2].map(|number| (cell, Player::new(number).unwrap())))
            .filter(wins)
            .collect();
        assert_eq!(board.wins_in(board.rules().area()), expected);
        let own = expected
            .iter()
            .filter(|(_, player)| *player == Player::FIRST)
            .count();
        assert_eq!(
            scout.survey(&board, Player::FIRST).wins.mover.len(),
            own.min(survey::WINS_LISTED)
        );
    }
}

#[test]
fn a_field_after_moves_and_undos_is_as_if_it_had_been_built_so() {
    let (mut rng, mut board) = (Rng::with_seed(3), board_with([12, 2, 5], []));
    let mut field = Position::<2>::new(&survey(&board, 1), Network::learnt());
    for _ in 0..60 {
        let (spot, seat) = (
            rng.choice(Vec::from_iter(field.spots_of(0, Threat::Idle)))
                .unwrap(),
            rng.usize(..2),
        );
        field.play(spot, seat);
        if rng.u8(..3) == 0 {
            field.undo()
        } else {
            let _ = board.place(
                Player::new(1 + seat as u64).unwrap(),
                field.layout.cell(spot),
            );
        }
        let fresh = Position::<2>::new(&survey(&board, 1), Network::learnt());
        let view = |field: &Position<2>| {
            (
                field.score(0),
                Vec::from_iter(
                    field
                        .spots_of(0, Threat::Idle)
                        .map(|spot| (spot, field.cross(spot, 0), field.cross(spot, 1))),
                ),
            )
        };
        assert_eq!(view(&field), view(&fresh));
        assert!(
            field
                .spots_of(1, Threat::Three)
                .eq(fresh.spots_of(1, Threat::Three))
        );
    }
}

#[test]
fn a_hinted_win_holds_against_the_best_defence() {
    let mut proofs = 0;
    for seed in 0..12 {
        let moves = game([15, 2, 5], Level::Casual, seed, 70).1;
        let start = (1..)
            .zip(&moves[..moves.len().saturating_sub(7)])
            .map(|(number, &cell)| (2 - number % 2, cell));
        let mut board = board_with([15, 2, 5], start);
        let (attacker, defender) = (1 + board.stone_count() % 2, 2 - board.stone_count() % 2);
        let win = bot(Level::Master, 1, 30_000)
            .advise(&survey(&board, attacker))
            .win;
        if win.is_empty() {
            continue;
        }
        proofs += 1;
        let mut shown = board.clone();
        (attacker..).zip(&win).for_each(|(number, &cell)| {
            assert_eq!(
                shown.place(Player::new(2 - number % 2).unwrap(), cell),
                Ok(true)
            )
        });
        assert_eq!(shown.winners(), [Player::new(attacker).unwrap()]);
        for mover in [attacker, defender].into_iter().cycle().take(win.len()) {
            let advice = bot(Level::Master, 2, 30_000).advise(&survey(&board, mover));
            if board.winners().is_empty() {
                board
                    .place(Player::new(mover).unwrap(), advice.moves[0])
                    .unwrap();
            }
        }
        assert_eq!(
            board.winners(),
            [Player::new(attacker).unwrap()],
            "seed {seed}"
        );
    }
    assert!(proofs >= 3, "{proofs}");
}
