#![cfg(feature = "cli")]

use super::*;
use crate::filotto::{Game, Variant};
use crate::hex::{Hex, Side};
use crate::notation::{Reading, read, replay};
use crate::play::analysis::Slip;
use crate::play::{self, Exit, Move, Point, Terms};
use crate::search::budget::Budget;
use crate::worker::protocol::Searchable;
use crate::{Cell, Rules, hex, worker};

const NODES: u64 = 20_000;

/// With so many nodes for each position.
pub(super) fn review_within<R: Searchable>(
    game: &mut play::Game<R>,
    nodes: u64,
    threads: usize,
) -> Review {
    let search = |snapshot: &_, question, _| {
        worker::analyse(snapshot, question, 1, Budget { nodes, clock: None })
    };
    review_whole(game, threads, search).unwrap()
}

fn reviewed<R: Searchable>(game: &mut play::Game<R>) -> Review {
    review_within(game, NODES, 1)
}

fn gomoku(moves: &str) -> Game {
    replay(&mut read(moves, Reading::default()).unwrap()).unwrap()
}

fn losing_moves(review: &Review) -> Vec<(usize, bool)> {
    let losing = review.losing_moves();
    losing
        .iter()
        .map(|losing| (losing.played.number, losing.is_proven))
        .collect()
}

#[test]
fn in_tic_tac_toe_a_reply_on_the_edge_loses() {
    let mut game = Game::new(Rules::new(3, 2, 3).unwrap().into(), Terms::default());
    for (x, y) in [(1, 1), (1, 0), (0, 0), (2, 2), (0, 2), (0, 1), (2, 0)] {
        game.play(Cell::new(x, y).into()).unwrap();
    }
    let review = reviewed(&mut game);
    assert_eq!(losing_moves(&review), [(2, true)]);
    let mistakes = Vec::from_iter(
        review
            .mistakes()
            .map(|mistake| (mistake.played.number, mistake.mark)),
    );
    assert_eq!(mistakes, [(2, Mark::Blunder)]);
    let corner = review.entries[1]
        .better
        .as_ref()
        .unwrap()
        .first_move()
        .unwrap()
        .cell()
        .unwrap();
    assert!(corner.x != 1 && corner.y != 1);
}

#[test]
fn a_missed_win_is_marked_and_the_last_throw_is_the_losing_move() {
    // Each side has an open three, and each lets it go once.
    let review = reviewed(&mut gomoku("h8 c3 i8 d3 j8 e3 a15 o15 o1 f3 g3 b3"));
    let missed = review
        .mistakes()
        .filter(|mistake| mistake.mark == Mark::MissedWin);
    assert_eq!(
        Vec::from_iter(missed.map(|mistake| mistake.played.number)),
        [7, 8, 9]
    );
    assert_eq!(losing_moves(&review), [(9, true)]);
    assert!(
        review.entries[9..]
            .iter()
            .all(|entry| entry.evaluation.as_ref().unwrap().is_proven())
    );
}

#[test]
fn whoever_resigns_a_won_position_has_no_losing_move() {
    let mut game = gomoku("h8 a1 i8 a15 j8 o1");
    assert_eq!(
        reviewed(&mut game).losing_moves()[0].entry.mover.number(),
        2
    );
    game.put_out(Player::FIRST, Exit::Resigned);
    let end = game.history().shown();
    game.history_mut().mark_as_played(end);
    assert!(reviewed(&mut game).losing_moves().is_empty());
}

/// Player 1 has won with move 7, and player 3 is about to take second place.
fn game_with_first_place_won() -> Game {
    let mut game = Game::new(Rules::new(9, 3, 3).unwrap().into(), Terms::new(true, None));
    for (x, y) in [
        (1, 1),
        (8, 8),
        (5, 5),
        (2, 1),
        (8, 0),
        (5, 6),
        (3, 1),
        (0, 8),
    ] {
        game.play(Cell::new(x, y).into()).unwrap();
    }
    game
}

#[test]
fn every_loser_of_a_game_for_places_has_a_losing_move_and_the_last_placed_comes_last() {
    let mut game = game_with_first_place_won();
    game.play(Cell::new(5, 7).into()).unwrap();
    let review = reviewed(&mut game);
    let losers = Vec::from_iter(
        review
            .losing_moves()
            .iter()
            .map(|losing| losing.entry.mover.number()),
    );
    assert_eq!(losers, [3, 2]);
    for entry in &review.entries {
        let total: f32 = review
            .players()
            .into_iter()
            .filter_map(|player| entry.chance_of(player))
            .sum();
        assert!((total - 1.0).abs() < 0.05, "{entry:?}");
    }
}

#[test]
fn any_rules_can_be_reviewed() {
    for (n, k, h) in [
        (1, 1, 3),
        (2, 2, 3),
        (9, 1, 4),
        (30, 12, 3),
        (u64::MAX, u64::MAX, 4),
        (40, 2, 20),
    ] {
        let mut game = Game::new(Rules::new(n, k, h).unwrap().into(), Terms::default());
        for index in 0..5 {
            let _ = game.play(Cell::new(n - 1 - index % n, n - 1 - index / 2 % n).into());
        }
        let review = review_within(&mut game, 500, 1);
        assert!(
            review.entries[0].evaluation.is_some() && review.next_to_search().is_none(),
            "{n} {k} {h}"
        );
    }
}

#[test]
fn on_small_hex_boards_the_losing_move_is_the_solvers() {
    let mut random = fastrand::Rng::with_seed(1);
    let unlimited = Budget {
        nodes: u64::MAX,
        clock: None,
    };
    for size in [2, 3, 4, 5].repeat(8) {
        let board = hex::Board::new(size).unwrap();
        let mut game = hex::Game::new(Hex::on(&board, false), Terms::default());
        let mut throws = Vec::new();
        while !game.is_over() {
            let solved = |game: &hex::Game| {
                game.position()
                    .winner()
                    .or_else(|| hex::solve(game.position(), Side::of(game.turn()), unlimited))
            };
            let (mover, before) = (Side::of(game.turn()), solved(&game));
            let spot = random
                .choice(Vec::from_iter(game.position().free_spots()))
                .unwrap();
            game.play(board.cell_of(spot).into()).unwrap();
            if before != solved(&game) {
                throws.push((game.history().step_count() - 1, mover));
            }
        }

        let review = review_within(&mut game, 1, 1);
        assert_eq!(
            losing_moves(&review),
            Vec::from_iter(throws.last().map(|&(number, _)| (number, true)))
        );
        assert!(
            review
                .mistakes()
                .map(|mistake| mistake.played.number)
                .eq(throws.iter().map(|&(number, _)| number))
        );
    }
}

#[test]
fn under_the_swap_rule_it_loses_to_leave_a_winning_first_move() {
    let mut game = hex::Game::new(Hex::new(3, true).unwrap(), Terms::default());
    for (x, y) in [(1, 1), (0, 0), (0, 1), (1, 0), (2, 1)] {
        game.play(Move::Stone(x, y)).unwrap();
    }
    let review = reviewed(&mut game);
    assert_eq!(losing_moves(&review), [(2, true)]);
    assert_eq!(
        review.entries[1].better.as_ref().unwrap().line,
        [Move::Swap]
    );
}

#[test]
fn neither_a_pass_nor_a_lack_of_time_makes_a_false_proof() {
    let review = reviewed(&mut gomoku("h8 h9 i8 i9 j8 pass k8 g8 l8"));
    assert!(
        review.losing_moves().is_empty()
            && !review.entries[5].evaluation.as_ref().unwrap().is_proven()
    );

    let mut game = gomoku("h8 a15 i8 o1 j8 a1 k8 g8");
    let review = review_within(&mut game, 1, 1);
    assert!(review.losing_moves()[0].played.number <= 6);
}

#[test]
fn whoever_has_won_a_place_is_no_loser_and_has_no_more_chances() {
    let mut game = game_with_first_place_won();
    let review = reviewed(&mut game);
    assert!(
        review
            .losing_moves()
            .iter()
            .all(|losing| losing.entry.mover != Player::FIRST)
    );
    let chances = [6, 7, 8].map(|index| review.entries[index].chance_of(Player::FIRST));
    assert_eq!(chances, [Some(1.0), None, None]);
}

#[test]
fn nobody_is_blamed_for_the_choice_of_a_kingmaker_or_for_winning_a_place() {
    // Three players each build a row, and none blocks. Either end of the second's is as good.
    for (tenth, fourteenth) in [(7, 8), (4, 7)] {
        let rules = Rules::new(17, 4, 4).unwrap();
        let mut game = Game::new(rules.into(), Terms::new(true, None));
        let rounds = [
            &[(5, 5), (5, 8), (5, 11), (1, 1)][..],
            &[(6, 5), (6, 8), (6, 11), (15, 1)],
            &[(7, 5), (tenth, 8), (7, 11), (15, 15)],
            &[(8, 5), (fourteenth, 8), (8, 11)],
        ];
        for (x, y) in rounds.concat() {
            game.play(Cell::new(x, y).into()).unwrap();
        }
        let review = reviewed(&mut game);
        assert!(review.mistakes().all(|mistake| mistake.played.number != 10));
        let losing = review.losing_moves();
        assert_eq!(losing.len(), 3);
        assert!(
            losing
                .iter()
                .all(|losing| losing.is_through_others && !losing.played.wins)
        );
    }
}

/// Four in a row on 15 × 15. Each move's slip, by its number.
fn slips(players: u64, moves: &str) -> Vec<(usize, Slip)> {
    let mut game = Game::new(Rules::new(15, players, 4).unwrap().into(), Terms::default());
    for point in moves.split(' ').filter_map(Point::named) {
        game.play(Move::Stone(point.letter, point.number)).unwrap();
    }
    let review = reviewed(&mut game);
    let slip = |mistake: Mistake| (mistake.played.number, mistake.slip.unwrap());
    review.mistakes().map(slip).collect()
}

#[test]
fn a_block_is_missed_only_by_a_player_whose_it_was() {
    let open_three = "g8 a1 o1 h8 a15 o15 i8";
    assert_eq!(slips(3, &format!("{open_three} f8 j8")), []);
    assert_eq!(
        slips(3, &format!("{open_three} h1 j8 f8")),
        [(8, Slip::MissedBlock { rival: 1 })]
    );
    assert_eq!(
        slips(3, &format!("{open_three} f8 h1 j8")),
        [(9, Slip::MissedBlock { rival: 1 })]
    );
    // With four, the first of the three others may leave it to the other two.
    assert_eq!(slips(4, "g8 a1 o1 a8 h8 a15 o15 o8 i8 h1 f8 j8"), []);
}

#[test]
fn a_win_that_was_there_is_missed() {
    let found = slips(3, "g8 a1 o1 h8 a15 o15 i8 f8 h1 h15 j8");
    assert_eq!(
        found,
        [(9, Slip::MissedBlock { rival: 1 }), (10, Slip::MissedWin)]
    );
}

#[test]
fn the_last_who_could_have_stopped_an_attack_has_handed_the_game_over() {
    // From move 7 on, player 1 can make one open three after another, beginning with i8.
    let found = slips(3, "g8 a1 o1 h8 a15 o15 i10 h1 a8 i8 f8 j8 i9");
    assert_eq!(found[0], (9, Slip::Gift { rival: 1 }));
    assert!(
        found.iter().all(|&(number, _)| number % 3 != 1),
        "{found:?}"
    );
}

#[test]
fn no_move_is_blamed_for_a_game_that_ends_on_points() {
    let shape = Rules::new(9, 2, 4).unwrap();
    let mut game = Game::new(
        Variant {
            stone_limit: Some(6),
            ..shape.into()
        },
        Terms::default(),
    );
    for (x, y) in [(0, 0), (8, 8), (1, 0), (8, 0), (2, 0), (0, 8)] {
        game.play(Move::Stone(x, y)).unwrap();
    }
    let review = reviewed(&mut game);
    assert_eq!(game.outcome().unwrap().winner(), Some(Player::FIRST));
    assert_eq!(
        (review.mistakes().count(), losing_moves(&review)),
        (0, vec![])
    );
}
