//! The rules against examples, the solver against brute force, and the player in whole games.

use std::collections::HashMap;

use fastrand::Rng;

use super::graph_search::GraphSearch;
use super::greedy;
use super::grid::Grid;
use super::network::Network;
use crate::hex::board::transposed;
use crate::hex::*;
use crate::search::budget::{Budget, Meter};

const UNLIMITED: Budget = nodes(u64::MAX);

const fn nodes(nodes: u64) -> Budget<'static> {
    Budget { nodes, clock: None }
}

fn position(text: &str) -> Board {
    text.parse().unwrap()
}

fn random_side(rng: &mut Rng) -> Side {
    Side::BOTH[rng.usize(..2)]
}

/// A board with this many free cells, which nobody has won.
fn random_board(size: usize, free: usize, rng: &mut Rng) -> Board {
    loop {
        let mut board = Board::new(size).unwrap();
        let mut spots: Vec<Spot> = board.spots().collect();
        rng.shuffle(&mut spots);
        let mut side = Side::First;
        for &spot in spots.iter().skip(free) {
            board.set(spot, Some(side));
            side = side.other();
        }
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
    let free: Vec<Spot> = board.free_spots().collect();
    if free.is_empty() {
        return board.winner() == Some(mover);
    }
    let mut wins = false;
    for spot in free {
        board.set(spot, Some(mover));
        wins = !wins_by_brute_force(board, mover.other(), known);
        board.set(spot, None);
        if wins {
            break;
        }
    }
    known.insert(board.to_string(), wins);
    wins
}

#[test]
fn the_two_ways_of_naming_cells_agree_with_the_rules() {
    let board = Board::new(5).unwrap();
    let centre = board.at(3, 3).unwrap();
    let around: Vec<_> = board
        .neighbours(centre)
        .map(|spot| board.row_and_column(spot))
        .collect();
    assert_eq!(around, [(3, 4), (4, 4), (4, 3), (3, 2), (2, 2), (2, 3)]);

    assert_eq!(board.spot_named("a1"), board.at(5, 1));
    assert_eq!(board.spot_named("E1"), board.at(1, 1));
    assert_eq!(board.spot_named("b4"), board.at(4, 4));
    let b1 = board.spot_named("b1").unwrap();
    assert!(board.neighbours(b1).any(|spot| board.name(spot) == "a2"));
    for name in ["f1", "a0", "a6", "", "é1", "a+1"] {
        assert_eq!(board.spot_named(name), None, "{name}");
    }

    assert_eq!(position("..x/xx./...").winner(), Some(Side::First));
    assert_eq!(position(".../xx./..x").winner(), None);
}

#[test]
fn a_position_is_read_as_people_type_it() {
    for typed in ["x.\r\n.o\r\n", "\n X .\n  . O\n\n", "x.\r.o"] {
        assert_eq!(position(typed).to_string(), "x./.o");
    }
    let error = |text: &str| text.parse::<Board>().unwrap_err();
    assert_eq!(
        error("\nx.\n.0"),
        BadPosition::Symbol {
            line: 3,
            symbol: '0'
        }
    );
    assert_eq!(
        error("x../.o"),
        BadPosition::Length {
            line: 1,
            length: 3,
            size: 2
        }
    );
    assert_eq!(error(&".\n".repeat(21)), BadPosition::Size(21));
}

#[test]
fn bridges_join_groups_and_edges() {
    let carriers = |text: &str| {
        let board = position(text);
        let mut carriers = Vec::new();
        for bridge in board.bridges() {
            carriers.push(bridge.cells.map(|spot| board.row_and_column(spot)));
        }
        carriers
    };
    assert_eq!(
        carriers("...../...../..x../x..../....."),
        [[(2, 2), (3, 2)]]
    );
    assert_eq!(
        carriers("...../...../...../..o../....."),
        [[(1, 2), (1, 3)]]
    );
}

#[test]
fn the_greedy_extends_its_chain_as_far_and_as_high_as_it_can() {
    for (drawn, side, (row, column)) in [
        (".../.../...", Side::First, (3, 1)),
        (".../x../...", Side::First, (3, 2)),
        (".o./x.x/...", Side::First, (2, 2)),
        ("o../o../o..", Side::First, (1, 2)),
        (".../.../.o.", Side::Second, (2, 3)),
    ] {
        let board = position(drawn);
        let chosen = greedy::choose(&board, side);
        assert_eq!(chosen, board.at(row, column), "{drawn}");
    }
}

#[test]
#[cfg(feature = "rules")]
fn the_grid_agrees_with_the_rules_about_who_has_won() {
    use crate::play::Rules;

    let mut rng = Rng::with_seed(1);
    for size in (1..=MAX_SIZE).chain([3, 5, 7].repeat(10)) {
        let mut board = Board::new(size).unwrap();
        let rules = Hex::on(&board, false);
        let mut grid = Grid::of(&board);
        let mut spots = Vec::from_iter(board.spots());
        rng.shuffle(&mut spots);
        for (spot, side) in spots.into_iter().zip(Side::BOTH.into_iter().cycle()) {
            board.set(spot, Some(side));
            grid.place(spot, side);
            let winners = Side::BOTH.into_iter().filter(|&side| grid.has_won(side));
            assert_eq!(
                Vec::from_iter(winners.map(Side::player)),
                rules.winners(&board),
                "{board}"
            );
        }
        assert_eq!(rules.winners(&board).len(), 1);
    }
}

#[test]
fn the_solver_agrees_with_brute_force() {
    let mut rng = Rng::with_seed(1);
    for round in 0..300 {
        let size = 1 + round % 6;
        let mut board = random_board(size, rng.usize(5..=9), &mut rng);
        let mover = random_side(&mut rng);
        let expected = wins_by_brute_force(&mut board, mover, &mut HashMap::new());
        let wins = solve(&board, mover, UNLIMITED) == Some(mover);
        assert_eq!(wins, expected, "{board} {mover:?}");
    }
}

#[test]
fn the_solver_knows_every_first_move_up_to_5() {
    let table = include_str!("../first-moves.tsv");
    // After its heading, the table starts at size 2.
    for line in table.lines().skip(1).take(4) {
        let (size, winning_moves) = line.split_once('\t').unwrap();
        let empty = position(size);
        for spot in empty.spots() {
            let mut board = empty.clone();
            board.set(spot, Some(Side::First));
            let wins = winning_moves
                .split(' ')
                .any(|name| name == board.name(spot));
            let expected = if wins { Side::First } else { Side::Second };
            let winner = solve(&board, Side::Second, UNLIMITED);
            assert_eq!(winner, Some(expected), "{board}");
        }
    }
}

/// A move that gets in the way of the last one, or that is on either side's shortest way to a win.
fn awkward_reply(board: &Board, last_move: Spot, rng: &mut Rng) -> Spot {
    let is_free = |&spot: &Spot| board.owner(spot).is_none();
    let mut replies: Vec<Spot> = board.neighbours(last_move).filter(is_free).collect();
    replies.extend(board.cells_to_win(random_side(rng)).unwrap_or_default());
    rng.choice(replies).or(board.free_spots().next()).unwrap()
}

#[test]
fn a_proven_win_is_kept_with_no_more_time_to_think() {
    const SIZES: [usize; 8] = [4, 5, 5, 6, 6, 7, 9, 12];
    let mut rng = Rng::with_seed(2);
    let mut proofs = 0;
    for size in SIZES.into_iter().cycle().take(400) {
        let free = (size * size - size).min(30 + 2 * size);
        let start = random_board(size, free, &mut rng);
        let side = random_side(&mut rng);
        let mut player = Player::new(Level::Master, 1);
        let mut choice = player.choose(&start, side, nodes(2_000));
        if choice.wins != Some(true) {
            continue;
        }
        proofs += 1;
        let mut board = start.clone();
        loop {
            let spot = choice.moves[0];
            assert_eq!(board.owner(spot), None, "{start} {side:?} at {board}");
            assert_eq!(choice.wins, Some(true), "{start} {side:?} at {board}");
            board.set(spot, Some(side));
            if board.winner().is_some() {
                break;
            }
            let reply = awkward_reply(&board, spot, &mut rng);
            board.set(reply, Some(side.other()));
            assert_eq!(board.winner(), None, "{start} {side:?} at {board}");
            choice = player.choose(&board, side, nodes(0));
        }
    }
    assert!(proofs > 150, "{proofs}");
}

/// The board at the end of a game in which a player of this level has `side`.
fn game_against_the_greedy(level: Level, side: Side) -> Board {
    let mut board = Board::new(7).unwrap();
    let mut tested = Player::new(level, 3);
    let mut greedy = Player::new(Level::Greedy, 0);
    let mut mover = Side::First;
    while board.winner().is_none() {
        let player = if mover == side {
            &mut tested
        } else {
            &mut greedy
        };
        let choice = player.choose(&board, mover, nodes(5_000));
        board.set(choice.moves[0], Some(mover));
        mover = mover.other();
    }
    board
}

#[test]
fn every_level_beats_the_greedy_and_repeats_itself_from_a_seed() {
    for (level, side) in [
        (Level::Middle, Side::First),
        (Level::Strong, Side::Second),
        (Level::Master, Side::Second),
    ] {
        let board = game_against_the_greedy(level, side);
        assert_eq!(board.winner(), Some(side));
        assert_eq!(game_against_the_greedy(level, side), board);
    }
}

#[cfg(feature = "cli")]
#[test]
fn the_contests_positions_are_sure_wins_but_not_quick_ones() {
    let positions: Vec<Board> = contest::positions().collect();
    let lines = include_str!("../positions.txt").lines().count();
    assert_eq!(positions.len(), lines);
    assert!(positions.len() >= 20);
    for size in 1..=MAX_SIZE {
        assert!(positions.iter().any(|board| board.size() == size), "{size}");
    }
    for board in positions {
        let stones = board.stones_of(Side::First).count();
        assert_eq!(board.stones_of(Side::Second).count(), stones, "{board}");
        if board.size() >= 5 {
            let cells_to_win = board.cells_to_win(Side::First).unwrap();
            assert!(stones >= board.size(), "{board}");
            assert!(cells_to_win.len() > 3, "{board}");
        }
        // If the second player had a win in a position that is the same from both sides, the first
        // could steal it.
        let mirrored_stone = |spot| board.owner(transposed(spot, board.size())).map(Side::other);
        let is_symmetric = board
            .spots()
            .all(|spot| board.owner(spot) == mirrored_stone(spot));
        if board.size() <= 6 || !is_symmetric {
            let winner = solve(&board, Side::First, UNLIMITED);
            assert_eq!(winner, Some(Side::First), "{board}");
        }
    }
}

#[test]
fn the_network_sees_one_game_from_either_side() {
    let mut rng = Rng::with_seed(3);
    for size in [1, 2, 7, 11, MAX_SIZE] {
        let board = random_board(size, size * size * 3 / 4 + 1, &mut rng);
        let grid = Grid::of(&board);
        let evaluate =
            |grid, side| Network::built_in().evaluate(grid, side, &mut Rng::with_seed(0));
        let mirrored = grid.mirrored();
        let (for_first, for_second) = (
            evaluate(&grid, Side::First),
            evaluate(&mirrored, Side::Second),
        );
        assert_eq!(for_first.value, for_second.value);
        for spot in board.spots() {
            assert_eq!(
                for_first.policy[spot],
                for_second.policy[transposed(spot, board.size())]
            );
        }
    }
}

#[test]
fn what_the_graph_search_proves_agrees_with_the_solver() {
    let mut rng = Rng::with_seed(4);
    let mut proofs = 0;
    for _ in 0..100 {
        let board = random_board(5, rng.usize(14..=21), &mut rng);
        let mover = random_side(&mut rng);
        let (grid, moves) = (Grid::of(&board), board.free_spots().collect());
        let mut search =
            GraphSearch::<1>::new(&grid, mover, moves, Network::built_in(), rng.fork());
        search.grow(&mut Meter::new(nodes(1_000)));
        for ranked in search.ranking(1) {
            let Some(wins) = ranked.proven_to_win else {
                continue;
            };
            let mut after = board.clone();
            after.set(ranked.spot, Some(mover));
            let winner = solve(&after, mover.other(), UNLIMITED);
            assert_eq!(winner == Some(mover), wins, "{after} {mover:?}");
            proofs += 1;
        }
    }
    assert!(proofs > 100, "{proofs}");
}

fn swaps(level: Level, size: usize, side: Side, name: &str) -> bool {
    let mut board = Board::new(size).unwrap();
    board.set(board.spot_named(name).unwrap(), Some(Side::First));
    if side == Side::First {
        board = board.swapped();
    }
    let rule = SwapRule {
        may_swap: true,
        ..SwapRule::default()
    };
    let choice = Player::new(level, 1).choose_under(rule, &board, side, nodes(0));
    choice.swaps
}

#[test]
fn a_bot_takes_over_exactly_the_first_moves_that_are_known_to_win() {
    for line in include_str!("../first-moves.tsv").lines().skip(1) {
        let (size, winning_moves) = line.split_once('\t').unwrap();
        let empty = position(size);
        for name in empty.spots().map(|spot| empty.name(spot)) {
            let wins = winning_moves.split(' ').any(|listed| listed == name);
            for side in Side::BOTH {
                assert_eq!(
                    swaps(Level::Casual, empty.size(), side, &name),
                    wins,
                    "{size} {name}"
                );
            }
            assert!(!swaps(Level::Greedy, empty.size(), Side::Second, &name));
        }
    }
}

#[test]
fn on_large_boards_it_takes_the_middle_over_and_leaves_an_acute_corner() {
    for size in 8..=MAX_SIZE {
        let empty = Board::new(size).unwrap();
        let middle = empty.name(size / 2 * (size + 1));
        assert!(swaps(Level::Casual, size, Side::Second, &middle), "{size}");
        assert!(!swaps(Level::Casual, size, Side::Second, "a1"), "{size}");
        let openings = swap::Openings::new(size, Side::First);
        for spot in openings.fair_moves() {
            assert!((openings.chance(spot) - 0.5).abs() < 0.15, "{size} {spot}");
        }
    }
}
