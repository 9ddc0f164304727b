//! Games from random openings, and the positions that they leave to learn from. A seed decides a
//! whole game.

use fastrand::Rng;
use filotto::lab::alpha_beta::{AlphaBeta, BestMove, DECIDED};
use filotto::lab::network::{Network, SCORE_PER_LOGIT};
use filotto::lab::position::Position;
use filotto::lab::shape::{Pattern, Threat};
use filotto::lab::survey::{Rivalry, Scout};
use filotto::lab::{Budget, Meter, TABLE_BYTES_PER_NODE};
use filotto::{Board, Cell, Player, Rules};

/// A game that lasts longer is a draw.
const MOST_STONES: u64 = 140;
/// An opening is fair if a search of `REFEREE_NODES` scores it within this.
const FAIR_SCORE: i32 = 180;
const REFEREE_NODES: u64 = 1000;
/// The shares of the later positions, and of its own search, in a position's target.
const LATER_SHARE: f32 = 0.8;
const OWN_SHARE: f32 = 0.2;

/// The seats of a position.
const MOVER: usize = 0;
const OPPONENT: usize = 1;

#[derive(Clone, Copy)]
pub struct Contestant<'a> {
    pub network: &'a Network,
    pub nodes: u64,
}

pub struct Game {
    pub first_players_points: f32,
    pub samples: Vec<Sample>,
}

/// A position to learn from.
pub struct Sample {
    mover: Player,
    /// The cells that matter.
    pub cells: Vec<CellPatterns>,
    /// The index of the cell that the search chose, if it is one of those.
    pub chosen: Option<usize>,
    /// The mover's chance of winning.
    pub win_chance: f32,
}

#[derive(Clone, Copy)]
pub struct CellPatterns {
    pub mover: Pattern,
    pub opponent: Pattern,
}

struct SearchResult {
    cell: Cell,
    score: i32,
    /// The position, if it is one to learn from.
    sample: Option<Sample>,
}

pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

pub fn play(first: Contestant, second: Contestant, seed: u64) -> Game {
    let mut board = fair_opening(seed);
    let mut game = Game {
        first_players_points: 0.5,
        samples: Vec::new(),
    };
    while board.stone_count() < MOST_STONES {
        let player = mover(&board);
        let is_first = player == Player::FIRST;
        let Some(result) = search(&board, if is_first { first } else { second }) else {
            break;
        };
        if let Some(sample) = result.sample {
            game.samples.push(sample);
        }
        board
            .place(player, result.cell)
            .expect("a cell of the board");
        if board.has_won(player) || result.score > DECIDED {
            game.first_players_points = if is_first { 1.0 } else { 0.0 };
            break;
        }
    }
    blend_with_outcome(&mut game);
    game
}

/// As in TD(λ), a position is worth a blend of what the search thought of it and of those that
/// followed.
fn blend_with_outcome(game: &mut Game) {
    let mut first_players_chance = game.first_players_points;
    for sample in game.samples.iter_mut().rev() {
        // This turns the mover's chance into the first player's, and back.
        let is_first = sample.mover == Player::FIRST;
        let convert = |chance: f32| if is_first { chance } else { 1.0 - chance };
        first_players_chance =
            LATER_SHARE * first_players_chance + OWN_SHARE * convert(sample.win_chance);
        sample.win_chance = convert(first_players_chance);
    }
}

fn mover(board: &Board) -> Player {
    Player::new(1 + board.stone_count() % 2).expect("1 or 2")
}

fn search(board: &Board, contestant: Contestant) -> Option<SearchResult> {
    let Contestant { network, nodes } = contestant;
    let survey = Scout::default().survey(board, mover(board), Rivalry::default());
    let mut position = Position::<2>::new(&survey, network);
    let mut meter = Meter::new(Budget { nodes, clock: None });
    let table_bytes = (nodes * TABLE_BYTES_PER_NODE) as usize;
    let no_tie_break = |_| 0;
    let best = AlphaBeta::new(&mut position, &mut meter, table_bytes).best_move(
        &[],
        1.0,
        &no_tie_break,
    )?;
    Some(SearchResult {
        cell: position.layout.cell(best.square),
        score: best.score,
        sample: sample(&position, survey.mover, &best),
    })
}

/// `None` if the move was forced or obvious, or if every move loses.
fn sample(position: &Position<2>, mover: Player, best: &BestMove) -> Option<Sample> {
    if position.has(OPPONENT, Threat::Five)
        || position.has(MOVER, Threat::OpenFour)
        || best.score <= -DECIDED
    {
        return None;
    }
    let squares: Vec<_> = position.squares(0..2, Threat::Quiet).collect();
    let patterns = |&square| CellPatterns {
        mover: position.pattern(square, MOVER),
        opponent: position.pattern(square, OPPONENT),
    };
    Some(Sample {
        mover,
        cells: squares.iter().map(patterns).collect(),
        chosen: squares.iter().position(|&square| square == best.square),
        win_chance: sigmoid(best.score as f32 / SCORE_PER_LOGIT),
    })
}

fn fair_opening(seed: u64) -> Board {
    let mut rng = Rng::with_seed(seed);
    let referee = Contestant {
        network: Network::learnt(),
        nodes: REFEREE_NODES,
    };
    loop {
        let board = random_opening(&mut rng);
        if search(&board, referee).is_some_and(|result| result.score.abs() < FAIR_SCORE) {
            return board;
        }
    }
}

/// A few stones in a small square, anywhere on a board of one of the two usual sizes.
fn random_opening(rng: &mut Rng) -> Board {
    let size = if rng.bool() { 15 } else { 20 };
    let mut board = Board::new(Rules::new(size, 2, 5).expect("gomoku"));
    let spread = rng.u64(4..10);
    let stones = rng.u64(3..9);
    let left = rng.u64(..=size - spread);
    let bottom = rng.u64(..=size - spread);
    while board.stone_count() < stones {
        let cell = Cell::new(left + rng.u64(..spread), bottom + rng.u64(..spread));
        board
            .place(mover(&board), cell)
            .expect("a cell of the board");
    }
    board
}
