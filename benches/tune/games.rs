//! Games from random openings, and the positions that they leave to learn from.

use filotto::lab::alpha_beta::{AlphaBeta, DECIDED};
use filotto::lab::network::{Network, SCORE_PER_LOGIT};
use filotto::lab::position::Position;
use filotto::lab::shape::{Pattern, Threat};
use filotto::lab::survey::Scout;
use filotto::lab::{Budget, Meter};
use filotto::{Board, Cell, Player, Rules};

/// A game that lasts longer is a draw.
const MOST_STONES: u64 = 140;
/// An opening is fair if its score is within this.
const FAIR: i32 = 180;

#[derive(Clone, Copy)]
pub struct Contestant<'a> {
    pub network: &'a Network,
    pub nodes: u64,
}

pub struct Sample {
    /// For each cell that matters, its crosses for the mover and for the other player.
    pub cells: Vec<[Pattern; 2]>,
    /// The index of the cell that the search chose, unless it had to answer a threat.
    pub chosen: Option<usize>,
    /// The mover's chance of winning, unless the search saw the end.
    pub chance: Option<f32>,
}

fn mover(board: &Board) -> Player {
    Player::new(1 + board.stone_count() % 2).expect("1 or 2")
}

/// The move, its score, and the position if it is one to learn from.
fn think(
    board: &Board,
    Contestant { network, nodes }: Contestant,
) -> Option<(Cell, i32, Option<Sample>)> {
    let mut field = Position::<2>::new(&Scout::default().survey(board, mover(board)), network);
    let mut meter = Meter::new(Budget { nodes, clock: None });
    let (best, score) =
        AlphaBeta::new(&mut field, &mut meter, nodes as usize * 32).best_move(&[], 1.0, &|_| 0)?;
    let spots: Vec<_> = field.spots(0..2, Threat::Quiet).collect();
    let sample = (!field.has(1, Threat::Five)
        && !field.has(0, Threat::OpenFour)
        && score > -DECIDED)
        .then(|| Sample {
            cells: spots
                .iter()
                .map(|&spot| [field.cross(spot, 0), field.cross(spot, 1)])
                .collect(),
            chosen: spots.iter().position(|&spot| spot == best),
            chance: Some(1.0 / (1.0 + (-score as f32 / SCORE_PER_LOGIT).exp())),
        });
    Some((field.layout.cell(best), score, sample))
}

fn opening(seed: u64) -> Board {
    let mut rng = fastrand::Rng::with_seed(seed);
    loop {
        let size = if rng.bool() { 15 } else { 20 };
        let mut board = Board::new(Rules::new(size, 2, 5).expect("gomoku"));
        let (spread, stones) = (rng.u64(4..10), rng.u64(3..9));
        let (left, bottom) = (rng.u64(..=size - spread), rng.u64(..=size - spread));
        while board.stone_count() < stones {
            let _ = board.place(
                mover(&board),
                Cell::new(left + rng.u64(..spread), bottom + rng.u64(..spread)),
            );
        }
        let referee = Contestant {
            network: Network::learnt(),
            nodes: 1000,
        };
        if think(&board, referee).is_some_and(|(_, score, _)| score.abs() < FAIR) {
            return board;
        }
    }
}

/// The first contestant's points, and the game's positions.
pub fn play(contestants: [Contestant; 2], seed: u64) -> (f32, Vec<Sample>) {
    let (mut board, mut samples, mut points) = (opening(seed), Vec::new(), 0.5);
    while board.stone_count() < MOST_STONES {
        let (player, turn) = (mover(&board), board.stone_count() as usize % 2);
        let Some((cell, score, sample)) = think(&board, contestants[turn]) else {
            break;
        };
        samples.extend(sample.map(|sample| (turn, sample)));
        board.place(player, cell).expect("a cell of the board");
        if board.has_won(player) || score > DECIDED {
            points = if turn == 0 { 1.0 } else { 0.0 };
            break;
        }
    }
    // A position is worth a blend of what the search thought of it and of those that followed.
    let mut later = points;
    for (turn, sample) in samples.iter_mut().rev() {
        let for_first = |chance: f32| if *turn == 0 { chance } else { 1.0 - chance };
        later = 0.8 * later + 0.2 * for_first(sample.chance.unwrap_or(0.5));
        sample.chance = Some(for_first(later));
    }
    (
        points,
        samples.into_iter().map(|(_, sample)| sample).collect(),
    )
}
