use std::collections::HashMap;

use fastrand::Rng;

use super::*;
use crate::budget::Budget;

const UNLIMITED: Budget = Budget {
    nodes: u64::MAX,
    clock: None,
};

/// A board with this many free cells, which nobody has won.
fn random_board(size: usize, free: usize, rng: &mut Rng) -> Board {
    loop {
        let mut board = Board::new(size).unwrap();
        let mut spots = Vec::from_iter(board.spots());
        rng.shuffle(&mut spots);
        spots
            .iter()
            .skip(free)
            .enumerate()
            .for_each(|(index, &spot)| board.set(spot, Some(Side::BOTH[index % 2])));
        if board.winner().is_none() {
            return board;
        }
    }
}

/// Plays every game to a full board.
fn wins_by_brute_force(board: &mut Board, mover: Side, known: &mut HashMap<String, bool>) -> bool {
    if let Some(&wins) = known.get(&board.to_string()) {
        return wins;
    }
    let free = Vec::from_iter(board.free_spots());
    let wins = free.is_empty() && board.winner() == Some(mover)
        || free.into_iter().any(|spot| {
            board.set(spot, Some(mover));
            let wins = !wins_by_brute_force(board, mover.other(), known);
            board.set(spot, None);
            wins
        });
    known.insert(board.to_string(), wins);
    wins
}

#[test]
fn the_two_ways_of_naming_cells_agree_with_the_rules() {
    let board = Board::new(5).unwrap();
    let around = |row, column| {
        Vec::from_iter(
            board
                .neighbours(board.at(row, column).unwrap())
                .map(|spot| board.row_and_column(spot)),
        )
    };
    assert_eq!(
        around(3, 3),
        [(3, 4), (4, 4), (4, 3), (3, 2), (2, 2), (2, 3)]
    );
    assert_eq!(
        (board.named("a1"), board.named("E1"), board.named("b4")),
        (board.at(5, 1), board.at(1, 1), board.at(4, 4))
    );
    assert!(
        board
            .neighbours(board.named("b1").unwrap())
            .any(|spot| board.name(spot) == "a2")
    );
    assert_eq!(
        ["f1", "a0", "a6", "", "é1", "a+1"].map(|name| board.named(name)),
        [None; 6]
    );
    assert_eq!(
        "..x/xx./...".parse::<Board>().unwrap().winner(),
        Some(Side::First)
    );
    assert_eq!(".../xx./..x".parse::<Board>().unwrap().winner(), None);
}

#[test]
fn a_position_is_read_as_people_type_it() {
    for typed in ["x.\r\n.o\r\n", "\n X .\n  . O\n\n", "x.\r.o"] {
        assert_eq!(typed.parse::<Board>().unwrap().to_string(), "x./.o");
    }
    assert_eq!(
        "\nx.\n.0".parse::<Board>(),
        Err(BadPosition::Symbol {
            line: 3,
            symbol: '0'
        })
    );
    assert_eq!(
        "x../.o".parse::<Board>(),
        Err(BadPosition::Length {
            line: 1,
            length: 3,
            size: 2
        })
    );
    assert_eq!(
        ".\n".repeat(21).parse::<Board>(),
        Err(BadPosition::Size(21))
    );
}

#[test]
fn bridges_join_groups_and_edges() {
    let board: Board = "...../...../..x../x..../.....".parse().unwrap();
    let cells = |board: &Board| {
        Vec::from_iter(
            board
                .bridges()
                .iter()
                .map(|bridge| bridge.cells.map(|spot| board.row_and_column(spot))),
        )
    };
    assert_eq!(cells(&board), [[(2, 2), (3, 2)]]);
    assert_eq!(
        cells(&"...../...../...../..o../.....".parse().unwrap()),
        [[(1, 2), (1, 3)]]
    );
}

#[test]
fn the_greedy_extends_its_chain_as_far_and_as_high_as_it_can() {
    for (drawn, cell) in [
        (".../.../...", (3, 1)),
        (".../x../...", (3, 2)),
        (".o./x.x/...", (2, 2)),
        ("o../o../o..", (1, 2)),
    ] {
        let board: Board = drawn.parse().unwrap();
        assert_eq!(
            greedy::choose(&board, Side::First),
            board.at(cell.0, cell.1),
            "{drawn}"
        );
    }
    let board: Board = ".../.../.o.".parse().unwrap();
    assert_eq!(greedy::choose(&board, Side::Second), board.at(2, 3));
}

#[test]
fn the_solver_agrees_with_brute_force() {
    let mut rng = Rng::with_seed(1);
    for round in 0..300 {
        let size = 1 + round % 6;
        let (mut board, mover) = (
            random_board(size, rng.usize(5..=9), &mut rng),
            Side::BOTH[rng.usize(..2)],
        );
        let wins = wins_by_brute_force(&mut board, mover, &mut HashMap::new());
        assert_eq!(
            solve(&board, mover, UNLIMITED) == Some(mover),
            wins,
            "{board} {mover:?}"
        );
    }
}

#[test]
fn the_solver_knows_every_first_move_up_to_5() {
    for line in include_str!("../../tests/hex/first-moves.tsv")
        .lines()
        .skip(1)
        .take(4)
    {
        let (size, winning) = line.split_once('\t').unwrap();
        let empty: Board = size.parse().unwrap();
        for spot in empty.spots() {
            let mut board = empty.clone();
            board.set(spot, Some(Side::First));
            let expected = if winning.split(' ').any(|name| name == board.name(spot)) {
                Side::First
            } else {
                Side::Second
            };
            assert_eq!(
                solve(&board, Side::Second, UNLIMITED),
                Some(expected),
                "{board}"
            );
        }
    }
}

#[test]
fn a_proven_win_is_kept_with_no_more_time_to_think() {
    let (mut rng, mut proofs) = (Rng::with_seed(2), 0);
    for round in 0..400 {
        let size = [4, 5, 5, 6, 6, 7, 9, 12][round % 8];
        let (mut board, side) = (
            random_board(size, (size * size - size).min(30 + 2 * size), &mut rng),
            Side::BOTH[rng.usize(..2)],
        );
        let (mut player, start) = (Player::new(Level::Master, 1), board.clone());
        let mut choice = player.choose(
            &board,
            side,
            Budget {
                nodes: 2_000,
                clock: None,
            },
        );
        if choice.wins != Some(true) {
            continue;
        }
        proofs += 1;
        loop {
            assert_eq!(
                (board.owner(choice.moves[0]), choice.wins),
                (None, Some(true)),
                "{start} {side:?} at {board}"
            );
            board.set(choice.moves[0], Some(side));
            if board.winner().is_some() {
                break;
            }
            // The opponent gets in its way, or goes for its own win.
            let aims = board
                .cells_to_win(Side::BOTH[rng.usize(..2)])
                .unwrap_or_default();
            let near = board
                .neighbours(choice.moves[0])
                .filter(|&spot| board.owner(spot).is_none());
            let reply = rng
                .choice(Vec::from_iter(near.chain(aims)))
                .or(board.free_spots().next())
                .unwrap();
            board.set(reply, Some(side.other()));
            assert_eq!(board.winner(), None, "{start} {side:?} at {board}");
            choice = player.choose(
                &board,
                side,
                Budget {
                    nodes: 0,
                    clock: None,
                },
            );
        }
    }
    assert!(proofs > 150, "{proofs}");
}

#[test]
fn every_level_beats_the_greedy_and_repeats_itself_from_a_seed() {
    let game = |level, side: Side| {
        let (mut board, mut players) = (
            Board::new(7).unwrap(),
            [Player::new(level, 3), Player::new(Level::Greedy, 0)],
        );
        for mover in Side::BOTH.into_iter().cycle() {
            let choice = players[usize::from(mover != side)].choose(
                &board,
                mover,
                Budget {
                    nodes: 5_000,
                    clock: None,
                },
            );
            board.set(choice.moves[0], Some(mover));
            if board.winner().is_some() {
                break;
            }
        }
        board
    };
    for (level, side) in [
        (Level::Middle, Side::First),
        (Level::Strong, Side::Second),
        (Level::Master, Side::Second),
    ] {
        let board = game(level, side);
        assert_eq!((board.winner(), game(level, side)), (Some(side), board));
    }
}

#[cfg(feature = "cli")]
#[test]
fn the_contests_positions_are_sure_wins_but_not_quick_ones() {
    let positions = Vec::from_iter(contest::positions());
    assert_eq!(
        positions.len(),
        include_str!("positions.txt").lines().count()
    );
    assert!(
        positions.len() >= 20
            && (1..=MAX_SIZE).all(|size| positions.iter().any(|board| board.size() == size))
    );
    for board in positions {
        let [first, second] = Side::BOTH.map(|side| board.stones_of(side).count());
        let is_slow = board.cells_to_win(Side::First).unwrap().len() > 3;
        assert!(
            first == second && (board.size() < 5 || first >= board.size() && is_slow),
            "{board}"
        );
        let is_even = board
            .spots()
            .all(|spot| board.owner(spot) == board.owner(board.mirrored(spot)).map(Side::other));
        // If the second player had a win in a position that is the same from both sides, the first could steal it.
        let wins = board.size() > 6 && is_even
            || solve(&board, Side::First, UNLIMITED) == Some(Side::First);
        assert!(wins, "{board}");
    }
}
