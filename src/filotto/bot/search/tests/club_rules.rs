//! The search's idea of each rule, against its plain definition.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::{bot, gomoku, place_all, player, rules};
use crate::filotto::bot::Level;
use crate::filotto::bot::excerpt::{Excerpt, NearWinTracker, Participants};
use crate::filotto::bot::search::position::Position;
use crate::filotto::bot::search::shape::Threat;
use crate::filotto::renju::foul_at;
use crate::filotto::row_rule::BLACK;
use crate::filotto::{Game, Preset, RowRule, Variant};
use crate::play::analysis::Question;
use crate::play::{Move, Swap2, Terms};
use crate::{Board, Cell, Player, Rules};

fn excerpt(board: &Board, row_rule: RowRule, mover: Player) -> Excerpt {
    NearWinTracker::new(row_rule).excerpt(board, mover, Participants::default())
}

fn board_with(black: &str, white: &str) -> Board {
    let cell = |word: &str| {
        let (x, y) = word.split_once(',').unwrap();
        Cell::new(x.parse().unwrap(), y.parse().unwrap())
    };
    let mut board = Board::new(gomoku());
    place_all(&mut board, BLACK, black.split_whitespace().map(cell));
    place_all(&mut board, player(2), white.split_whitespace().map(cell));
    board
}

fn is_foul(board: &Board, row_rule: RowRule, mover: Player, cell: Cell) -> bool {
    row_rule.has_fouls_for(mover) && foul_at(board, mover, cell).is_some()
}

/// How many cells would then make a winning row that holds this stone.
fn wins_after(board: &mut Board, row_rule: RowRule, mover: Player, stone: Cell) -> usize {
    place_all(board, mover, [stone]);
    let mut threats = row_rule.threats_in(board, board.rules().area());
    threats.retain(|&(cell, winner)| {
        let mut rows = board.rows_through(mover, cell).into_iter();
        winner == mover
            && rows.any(|row| {
                lies_on(stone, row) && row_rule.is_winning(board.rules(), mover, row.length())
            })
    });
    board.erase(stone);
    threats.len()
}

fn lies_on(cell: Cell, row: crate::Row) -> bool {
    let towards = |from: u64, to: u64| (to as i64 - from as i64).signum();
    let direction = (
        towards(row.first.x, row.last.x),
        towards(row.first.y, row.last.y),
    );
    (0..row.length()).any(|steps| row.first.step(direction, steps) == cell)
}

/// Returns how many fouls, and how many rows that are too long, it has met.
fn assert_threats_are_the_rules(shape: Rules, row_rule: RowRule, seed: u64) -> (usize, usize) {
    let mut rng = Rng::with_seed(seed);
    let mut board = Board::new(shape);
    let mut position = Position::<3>::new(&excerpt(&board, row_rule, BLACK));
    let (mut fouls, mut overlines) = (0, 0);
    let seats = shape.players() as usize;
    for stones in 1..shape.size().pow(2) * 2 / 3 {
        let free = Vec::from_iter(position.squares_of(0, Threat::Idle));
        let square = free[rng.usize(..free.len())];
        // Most stones are one seat's, so that long rows arise.
        let seat = if rng.u8(..5) < 3 {
            seed as usize % seats
        } else {
            rng.usize(..seats)
        };
        position.play(square, seat);
        place_all(
            &mut board,
            player(1 + seat as u64),
            [position.layout.cell(square)],
        );
        if stones % 8 == 0 {
            position = Position::new(&excerpt(&board, row_rule, BLACK));
        }
        let others = free
            .into_iter()
            .filter(|&other| other != square && stones % 4 == 3);
        for (square, seat) in others.flat_map(|square| (0..seats).map(move |seat| (square, seat))) {
            let (cell, mover) = (position.layout.cell(square), player(1 + seat as u64));
            let place = format!("{row_rule:?} {shape:?} {seed}: {mover} on {cell}");
            let threat = position.threat(square, seat);
            let wins = row_rule.wins_at(&board, mover, cell);
            let is_foul = is_foul(&board, row_rule, mover, cell);
            assert_eq!(threat == Threat::Five, wins, "{place}");
            assert_eq!(position.is_foul(square, seat), is_foul, "{place}");
            fouls += usize::from(is_foul);
            overlines += usize::from(!wins && RowRule::Freestyle.wins_at(&board, mover, cell));
            if !wins && !is_foul {
                let wins_next = wins_after(&mut board, row_rule, mover, cell);
                assert_eq!(threat >= Threat::Four, wins_next > 0, "{place}");
                assert!(threat != Threat::OpenFour || wins_next > 1, "{place}");
            }
        }
    }
    (fouls, overlines)
}

#[test]
fn wins_fours_and_fouls_in_the_search_are_those_of_the_rules() {
    for seed in 0..6 {
        for (k, h) in [(2, 3), (3, 4), (2, 5), (2, 6), (2, 8)] {
            let shape = rules(h + 4, k, h);
            assert_eq!(
                assert_threats_are_the_rules(shape, RowRule::Freestyle, seed),
                (0, 0)
            );
            let (_, overlines) = assert_threats_are_the_rules(shape, RowRule::Exact, seed);
            assert!(overlines > 0 || h > 4);
        }
    }
    let fouls =
        (0..16).map(|seed| assert_threats_are_the_rules(rules(10, 2, 5), RowRule::Renju, seed).0);
    assert!(fouls.sum::<usize>() > 300);
}

#[test]
fn the_search_finds_the_fouls_of_the_generated_positions() {
    for line in include_str!("../../../../../tests/cases/renju-fouls.tsv")
        .lines()
        .skip(1)
    {
        let fields = Vec::from_iter(line.split('\t'));
        let mut position = Position::<2>::new(&excerpt(
            &board_with(fields[0], fields[1]),
            RowRule::Renju,
            BLACK,
        ));
        let mut fouls = Vec::from_iter(position.squares_of(0, Threat::Idle));
        fouls.retain(|&square| position.is_foul(square, 0));
        let found = position
            .layout
            .cells(&fouls)
            .into_iter()
            .map(|cell| format!("{},{}", cell.x, cell.y));
        assert_eq!(
            BTreeSet::from_iter(found),
            fields[2].split_whitespace().map(String::from).collect(),
            "{line}"
        );
    }
}

/// White's 9,9 or 8,8 makes a four on the diagonal. After the first, the block is a double three.
fn trap() -> Board {
    board_with("4,4 8,9 8,10 9,8 10,8 0,14", "5,5 6,6 7,7 14,0 14,3 12,14")
}

#[test]
fn a_four_that_only_a_foul_can_block_is_a_proven_win() {
    let hint =
        |row_rule| bot(Level::Master, 1, 20_000).advise(&excerpt(&trap(), row_rule, player(2)));
    assert_eq!(hint(RowRule::Renju).win, [Cell::new(9, 9), Cell::new(8, 8)]);
    assert_eq!(hint(RowRule::Exact).win, []);
}

#[test]
fn black_loses_without_fouling_and_is_known_to_be_lost() {
    let mut board = trap();
    place_all(&mut board, player(2), [Cell::new(9, 9)]);
    let excerpt = excerpt(&board, RowRule::Renju, BLACK);
    for level in Level::ALL {
        let cell = bot(level, 1, 500).choose(&excerpt).unwrap();
        assert!(!excerpt.forbidden.contains(&cell), "{level:?}");
    }
    let analysis = bot(Level::Master, 1, 5000).analyse(
        &excerpt,
        Question {
            played: None,
            count: 1,
        },
    );
    assert!(analysis.others_lose);
}

#[test]
fn a_cell_that_makes_six_is_neither_taken_nor_blocked_under_exact() {
    let board = board_with("2,7 3,7 4,7 6,7 7,7", "1,7 8,7 0,0 14,14 0,14");
    for mover in [BLACK, player(2)] {
        let choice =
            |row_rule| bot(Level::Master, 1, 2000).choose(&excerpt(&board, row_rule, mover));
        assert_eq!(choice(RowRule::Freestyle), Some(Cell::new(5, 7)));
        assert_ne!(choice(RowRule::Exact), Some(Cell::new(5, 7)));
    }
}

fn excerpt_of(game: &mut Game) -> Excerpt {
    let situation = game.situation();
    game.rules()
        .excerpt(game.position_mut(), &situation)
        .unwrap()
}

#[test]
fn every_level_plays_legal_games_and_a_hinted_win_comes_true() {
    let exact = |n, k, h| Variant::new(rules(n, k, h), RowRule::Exact, false).unwrap();
    let variants = [
        Preset::Renju.rules(),
        Preset::Standard.rules(),
        exact(7, 3, 3),
        exact(12, 2, 9),
    ];
    let mut proofs = 0;
    for (variant, seed) in variants
        .into_iter()
        .flat_map(|variant| (0..8).map(move |seed| (variant, seed)))
    {
        let mut game = Game::new(variant, Terms::default());
        let mut promised = None;
        while !game.is_over() && game.board().stone_count() < 60 {
            let excerpt = excerpt_of(&mut game);
            let level = if promised.is_some() {
                Level::Master
            } else {
                Level::ALL[seed as usize % 4]
            };
            let hint = bot(
                Level::Master,
                seed,
                if promised.is_some() { 20_000 } else { 1000 },
            )
            .advise(&excerpt);
            let stone = match hint.win.first() {
                Some(&win) if variant.shape.players() == 2 => {
                    promised.get_or_insert(game.turn());
                    Some(win)
                }
                _ => bot(level, seed, 500).choose(&excerpt),
            };
            let chosen = bot(level, seed, 500)
                .play_swap2(&excerpt)
                .or(stone.map(Move::from));
            game.play(chosen.unwrap()).unwrap();
        }
        if let Some(outcome) = game.outcome().filter(|_| promised.is_some()) {
            assert_eq!(outcome.winner(), promised, "{variant:?} {seed}");
            proofs += 1;
        }
    }
    assert!(proofs >= 8, "{proofs}");
}

#[test]
fn in_swap2_it_takes_the_colour_that_is_ahead_and_opens_evenly() {
    let choice = |board: &Board| {
        let excerpt = Excerpt {
            swap2: Some(Swap2::FirstChoice),
            ..excerpt(board, RowRule::Exact, player(2))
        };
        bot(Level::Master, 1, 10_000).play_swap2(&excerpt).unwrap()
    };
    assert_eq!(choice(&board_with("7,7 8,7", "0,0")), Move::Swap);
    assert!(choice(&board_with("0,0 14,14", "7,7")).cell().is_some());

    for seed in 0..3 {
        let mut game = Game::new(Preset::Standard.rules(), Terms::default());
        for _ in 0..3 {
            let chosen = bot(Level::Master, seed, 60_000).play_swap2(&excerpt_of(&mut game));
            game.play(chosen.unwrap()).unwrap();
        }
        let analysis = bot(Level::Master, 1, 20_000).analyse(
            &excerpt_of(&mut game),
            Question {
                played: None,
                count: 1,
            },
        );
        let chance = analysis.candidates[0].evaluation.chance_of(BLACK).unwrap();
        assert!((0.3..0.7).contains(&chance), "{seed}: {chance}");
    }
}

#[test]
fn black_makes_no_foul_for_points() {
    let board = board_with("5,7 6,7 7,5 7,6", "0,0 0,14 14,0 14,14");
    let excerpt = Excerpt {
        stones_left: Some(4),
        ..excerpt(&board, RowRule::Renju, BLACK)
    };
    assert_ne!(
        bot(Level::Master, 1, 1000).choose(&excerpt),
        Some(Cell::new(7, 7))
    );
}
