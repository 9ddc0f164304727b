//! The bots, the tracker and the position, each checked against the board.

mod club_rules;
mod incremental;

use std::collections::BTreeSet;
use std::ops::Range;

use fastrand::Rng;

use super::{Bot, Level};
use crate::filotto::bot::excerpt::{Excerpt, NearWinTracker, Participants, WINS_LISTED};
use crate::search::budget::Budget;
use crate::{Board, Cell, Player, Rules};

const DIRECTIONS: [(i64, i64); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

fn bot(level: Level, seed: u64, nodes: u64) -> Bot<'static> {
    Bot::new(level, seed, Budget { nodes, clock: None }, 1 << 16)
}

fn rules(n: u64, k: u64, h: u64) -> Rules {
    Rules::new(n, k, h).unwrap()
}

fn gomoku() -> Rules {
    rules(15, 2, 5)
}

fn player(number: u64) -> Player {
    Player::new(number).unwrap()
}

fn excerpt(board: &Board, mover: Player) -> Excerpt {
    NearWinTracker::default().excerpt(board, mover, Participants::default())
}

/// Places stones on cells that must be free.
fn place_all(board: &mut Board, owner: Player, cells: impl IntoIterator<Item = Cell>) {
    for cell in cells {
        assert_eq!(board.place(owner, cell), Ok(true), "{cell}");
    }
}

/// Plays some moves in turn, and returns who is to move after them.
fn play_in_turn(board: &mut Board, mut mover: Player, moves: &[Cell]) -> Player {
    for &cell in moves {
        place_all(board, mover, [cell]);
        mover = board.rules().after(mover);
    }
    mover
}

fn wins_at(board: &Board, player: Player, cell: Cell) -> bool {
    let rows = board.rows_through(player, cell);
    rows.iter()
        .any(|row| row.length() >= board.rules().win_length())
}

struct Game {
    board: Board,
    moves: Vec<Cell>,
}

fn self_play(rules: Rules, level: Level, seed: u64, most_moves: usize) -> Game {
    let mut board = Board::new(rules);
    let mut tracker = NearWinTracker::default();
    let mut mover = Player::FIRST;
    let mut moves = Vec::new();
    while board.winners().is_empty() && moves.len() < most_moves {
        let Some(cell) =
            bot(level, seed, 600).choose(&tracker.excerpt(&board, mover, Participants::default()))
        else {
            break;
        };
        assert_eq!(
            board.place(mover, cell),
            Ok(true),
            "{rules:?} {level:?} {moves:?}"
        );
        tracker.note(&board, cell);
        moves.push(cell);
        mover = rules.after(mover);
    }
    Game { board, moves }
}

/// A row from an edge of the board, with a gap in its middle.
#[derive(Clone, Copy, Debug)]
struct BrokenRow {
    rules: Rules,
    direction: (i64, i64),
    /// Once the gap is filled, the row is this much longer than h.
    extra: u64,
    at_far_edge: bool,
}

impl BrokenRow {
    fn length(self) -> u64 {
        self.rules.win_length() + self.extra
    }

    fn cell(self, index: u64) -> Cell {
        let low = if self.at_far_edge {
            self.rules.size() - self.length()
        } else {
            0
        };
        let (_, dy) = self.direction;
        let y = if dy < 0 { low + self.length() - 1 } else { low };
        Cell::new(low, y).step(self.direction, index)
    }

    fn gap(self) -> Cell {
        self.cell(self.length() / 2)
    }

    fn board(self, owner: Player) -> Board {
        let mut board = Board::new(self.rules);
        let cells = (0..self.length()).map(|index| self.cell(index));
        place_all(&mut board, owner, cells.filter(|&cell| cell != self.gap()));
        board
    }

    /// A row of h − 1 cells from the opposite corner.
    fn four_elsewhere(self) -> impl Iterator<Item = Cell> {
        let last = self.rules.size() - 1;
        (0..self.rules.win_length() - 1).map(move |index| {
            if self.at_far_edge {
                Cell::new(0, index)
            } else {
                Cell::new(last, last - index)
            }
        })
    }

    fn assert_mover_fills_gap(self, board: &Board, mover: Player, owner: Player) {
        // The longer half of a short row may have a win of its own.
        let has_other_wins = self.extra + 2 >= self.rules.win_length();
        for level in [Level::Casual, Level::Strong, Level::Master] {
            let cell = bot(level, 1, 300).choose(&excerpt(board, mover)).unwrap();
            assert!(
                cell == self.gap() || (has_other_wins && wins_at(board, owner, cell)),
                "{self:?} {level:?}: {cell}"
            );
        }
    }
}

#[test]
fn above_the_lowest_level_it_takes_a_win_and_otherwise_blocks_the_next_players() {
    for rules in [
        gomoku(),
        rules(9, 4, 3),
        rules(15, 3, 4),
        rules(40, 2, 7),
        rules(60, 2, 12),
        rules(u64::MAX, 2, 5),
        rules(u64::MAX, 1000, 4),
    ] {
        let mover = player(rules.players());
        let next_player = Player::FIRST;
        for direction in DIRECTIONS {
            for (extra, at_far_edge) in [(0, false), (0, true), (2, false), (1, true)] {
                let row = BrokenRow {
                    rules,
                    direction,
                    extra,
                    at_far_edge,
                };
                let mut both_can_win = row.board(mover);
                place_all(&mut both_can_win, next_player, row.four_elsewhere());
                row.assert_mover_fills_gap(&both_can_win, mover, mover);
                row.assert_mover_fills_gap(&row.board(next_player), mover, next_player);
            }
        }
    }
}

#[test]
fn among_four_players_it_blocks_an_end_that_the_others_leave_to_it() {
    let mut board = Board::new(rules(9, 4, 3));
    for (owner, x, y) in [(1, 3, 4), (1, 4, 4), (2, 6, 5), (3, 0, 0), (4, 8, 0)] {
        place_all(&mut board, player(owner), [Cell::new(x, y)]);
    }
    // Player 4 blocks one end of player 1's pair. Only the right end blocks the other and also
    // makes a pair for player 2.
    let left_end = Cell::new(2, 4);
    let right_end = Cell::new(5, 4);
    let excerpt = excerpt(&board, player(2));
    for seed in 0..5 {
        assert_eq!(
            bot(Level::Master, seed, 30_000).choose(&excerpt),
            Some(right_end)
        );
        let hasty = bot(Level::Strong, seed, 10).choose(&excerpt).unwrap();
        assert!([left_end, right_end].contains(&hasty), "{hasty}");
    }
}

#[test]
fn every_level_plays_any_rules_to_their_end() {
    const MAX_MOVES: usize = 64;
    for rules in [
        rules(1, 1, 3),
        rules(3, 2, 3),
        rules(4, 3, 9),
        rules(6, 1, 4),
        rules(7, 9, 3),
        rules(8, 5, 4),
        rules(50, 2, 20),
        rules(u64::MAX, 2, 4),
        rules(u64::MAX, u64::MAX, u64::MAX),
    ] {
        for level in Level::ALL {
            let Game { board, moves } = self_play(rules, level, 1, MAX_MOVES);
            assert!(
                board.is_full() || !board.winners().is_empty() || moves.len() == MAX_MOVES,
                "{rules:?} {level:?}"
            );
        }
    }
    let tic_tac_toe = self_play(rules(3, 2, 3), Level::Master, 1, 9);
    assert_eq!(tic_tac_toe.board.winners(), []);
}

#[test]
fn a_seed_repeats_a_game_and_another_seed_changes_it() {
    for (rules, level) in [
        (gomoku(), Level::Casual),
        (gomoku(), Level::Master),
        (rules(15, 3, 4), Level::Master),
    ] {
        let moves_with = |seed| self_play(rules, level, seed, 8).moves;
        assert_eq!(moves_with(1), moves_with(1));
        let distinct_games: BTreeSet<Vec<Cell>> = (1..=5).map(moves_with).collect();
        assert!(distinct_games.len() >= 4, "{distinct_games:?}");
    }
}

#[test]
fn the_threat_that_matters_is_found_among_many_stones() {
    let mut board = Board::new(rules(u64::MAX, 2, 5));
    place_all(
        &mut board,
        player(2),
        (1000..1003).map(|x| Cell::new(x, 7000)),
    );
    let mut rng = Rng::with_seed(1);
    let scattered: Vec<Cell> = (0..20_000)
        .map(|_| Cell::new(rng.u64(1 << 40..1 << 60), rng.u64(..1 << 60)))
        .collect();
    play_in_turn(&mut board, Player::FIRST, &scattered);

    let excerpt = excerpt(&board, Player::FIRST);
    assert!(excerpt.stones.len() < 100);
    let cell = bot(Level::Master, 1, 5_000).choose(&excerpt).unwrap();
    assert!(
        [Cell::new(999, 7000), Cell::new(1003, 7000)].contains(&cell),
        "{cell}"
    );
}

/// The wins of players 1 and 2, found by trying every free cell.
fn naive_wins(board: &Board) -> Vec<(Cell, Player)> {
    let n = board.rules().size();
    let cells = (0..n).flat_map(|x| (0..n).map(move |y| Cell::new(x, y)));
    let mut wins = Vec::new();
    for cell in cells.filter(|&cell| board.owner(cell).is_none()) {
        for winner in [player(1), player(2)] {
            if wins_at(board, winner, cell) {
                wins.push((cell, winner));
            }
        }
    }
    wins
}

#[test]
fn the_wins_in_view_are_those_that_a_stone_would_make() {
    let n = 19;
    let mut rng = Rng::with_seed(2);
    for round in 0..200 {
        let mut board = Board::new(rules(n, 2 + round % 2, 3 + round % 8));
        let mut tracker = NearWinTracker::default();
        tracker.advance(&board, usize::MAX);
        for _ in 0..rng.u32(20..500) {
            let cell = Cell::new(rng.u64(..n), rng.u64(..n));
            if rng.u8(..8) == 0 {
                let _ = board.erase(cell);
            } else {
                // Most stones are one player's, so that long rows arise.
                let owner = if rng.u64(..9) < 7 { 1 } else { 2 };
                let _ = board.place(player(owner), cell);
            }
            tracker.note(&board, cell);
        }
        let expected = naive_wins(&board);
        assert_eq!(board.wins_in(board.rules().area()), expected);
        let own = expected
            .iter()
            .filter(|&&(_, winner)| winner == Player::FIRST);
        let listed = tracker
            .excerpt(&board, Player::FIRST, Participants::default())
            .wins
            .mover;
        assert_eq!(listed.len(), own.count().min(WINS_LISTED));
    }
}

#[test]
fn with_a_long_h_it_stops_an_open_row_and_leaves_its_own_that_has_no_room() {
    for (h, direction) in [10, 11, 17, 60, 300]
        .into_iter()
        .zip(DIRECTIONS.iter().cycle())
    {
        let row =
            |start: Cell, steps: Range<u64>| steps.map(move |step| start.step(*direction, step));
        let open_start = Cell::new(5000, 5000);
        let dead_start = Cell::new(2000, 3000);
        let mut board = Board::new(rules(10_000, 2, h));
        place_all(&mut board, player(1), row(open_start, 1..h - 1));
        place_all(&mut board, player(2), row(dead_start, 1..h - 1));
        place_all(&mut board, player(1), row(dead_start, 0..1));
        place_all(&mut board, player(1), row(dead_start, h..h + 1));
        let choice = |board: &Board| bot(Level::Master, 1, 1000).choose(&excerpt(board, player(2)));
        let ends = [0, h - 1].map(|steps| Some(open_start.step(*direction, steps)));
        assert!(ends.contains(&choice(&board)), "{h}: {:?}", choice(&board));

        // With room at both ends, its own row comes first.
        board.erase(dead_start);
        board.erase(dead_start.step(*direction, h));
        let ends = [0, h - 1].map(|steps| Some(dead_start.step(*direction, steps)));
        assert!(ends.contains(&choice(&board)), "{h}: {:?}", choice(&board));
    }
}

#[test]
fn a_hinted_win_holds_against_the_best_defence() {
    let mut proofs = 0;
    for seed in 0..12 {
        let mut moves = self_play(gomoku(), Level::Casual, seed, 70).moves;
        moves.truncate(moves.len().saturating_sub(7));
        let mut board = Board::new(gomoku());
        let attacker = play_in_turn(&mut board, Player::FIRST, &moves);
        let hint = bot(Level::Master, 1, 30_000).advise(&excerpt(&board, attacker));
        if hint.win.is_empty() {
            continue;
        }
        proofs += 1;

        let mut as_hinted = board.clone();
        play_in_turn(&mut as_hinted, attacker, &hint.win);
        assert_eq!(as_hinted.winners(), [attacker]);

        let mut mover = attacker;
        for _ in 0..hint.win.len() {
            if !board.winners().is_empty() {
                break;
            }
            let advice = bot(Level::Master, 2, 30_000).advise(&excerpt(&board, mover));
            mover = play_in_turn(&mut board, mover, &advice.moves[..1]);
        }
        assert_eq!(board.winners(), [attacker], "seed {seed}");
    }
    assert!(proofs >= 3, "{proofs}");
}

#[test]
fn a_bot_passes_over_a_retired_player_and_blocks_the_one_who_really_moves_next() {
    let mut board = Board::new(rules(11, 4, 4));
    let column = |x| (0..3).map(move |y| Cell::new(x, y));
    place_all(&mut board, player(2), column(0));
    place_all(&mut board, player(3), column(5));
    let participants = Participants {
        retired: vec![player(2)],
        is_for_places: true,
    };
    let excerpt = NearWinTracker::default().excerpt(&board, Player::FIRST, participants);
    assert_eq!(
        [1, 3, 4].map(|number| excerpt.seat_of(player(number))),
        [0, 1, 2]
    );
    for level in [Level::Casual, Level::Master] {
        assert_eq!(bot(level, 1, 2000).choose(&excerpt), Some(Cell::new(5, 3)));
    }
}

#[test]
fn for_places_it_wastes_no_turn_on_a_win_that_it_cannot_stop() {
    let mut board = Board::new(rules(13, 3, 4));
    let row = |y, length: u64| (4..4 + length).map(move |x| Cell::new(x, y));
    place_all(&mut board, player(2), row(2, 3));
    place_all(&mut board, player(1), row(6, 2));
    place_all(&mut board, player(3), row(10, 2));
    let participants = Participants {
        retired: Vec::new(),
        is_for_places: true,
    };
    let excerpt = NearWinTracker::default().excerpt(&board, Player::FIRST, participants);
    assert_eq!(bot(Level::Master, 1, 20_000).choose(&excerpt).unwrap().y, 6);
}

#[test]
fn a_bot_that_cannot_come_first_plays_for_second_place() {
    let mut board = Board::new(rules(13, 3, 4));
    let row = |y, length: u64| (4..4 + length).map(move |x| Cell::new(x, y));
    // Player 3 has too many wins to block. Of the other two, whoever first adds a stone comes next.
    for y in [0, 2] {
        place_all(&mut board, player(3), row(y, 3));
    }
    place_all(&mut board, player(1), row(6, 2));
    place_all(&mut board, player(2), row(10, 2));
    let choice = |is_for_places| {
        let retired = Vec::new();
        let participants = Participants {
            retired,
            is_for_places,
        };
        let excerpt = NearWinTracker::default().excerpt(&board, Player::FIRST, participants);
        bot(Level::Master, 1, 20_000).choose(&excerpt).unwrap()
    };
    assert_ne!(choice(false).y, 6);
    assert_eq!(choice(true).y, 6);
}

#[test]
fn with_a_long_h_a_row_with_two_wins_is_a_proven_loss_for_the_other() {
    use crate::play::analysis::{Evaluation, Question};

    let mut board = Board::new(rules(100, 2, 10));
    place_all(&mut board, player(2), (20..29).map(|x| Cell::new(x, 50)));
    let analysis = |board: &Board| {
        let excerpt =
            NearWinTracker::default().excerpt(board, Player::FIRST, Participants::default());
        let question = Question {
            played: None,
            count: 1,
        };
        bot(Level::Master, 1, 100).analyse(&excerpt, question)
    };
    let open = analysis(&board);
    assert!(open.others_lose);
    assert_eq!(
        open.candidates[0].evaluation,
        Evaluation::proven_win(player(2))
    );
    place_all(&mut board, player(1), [Cell::new(19, 50)]);
    assert!(!analysis(&board).others_lose);
}
