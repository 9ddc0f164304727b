//! Whether the review names a slip that was planted in a group's game. What counts as one is decided
//! here by plain searches, which share nothing with the bots but the board.

use clap::Args;
use fastrand::Rng;
use filotto::arena::Contender;
use filotto::filotto::bot::Level;
use filotto::filotto::{Game, Preset, Variant};
use filotto::play::analysis::Slip;
use filotto::play::{Rules, Terms};
use filotto::search::parallel::{every_core, in_parallel};
use filotto::worker::{LevelBot, Thinking};
use filotto::{Board, Cell, Player};

use crate::play;

const KINDS: [Kind; 3] = [Kind::MissedWin, Kind::MissedBlock, Kind::Gift];
const MOVES_TRIED: usize = 4;

#[derive(Args)]
pub struct Arguments {
    #[arg(long, default_value_t = 40)]
    games: u64,
    /// The review's milliseconds for each position
    #[arg(long, default_value_t = 250)]
    time: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    /// The mover could win within two moves, and then cannot.
    MissedWin,
    /// A rival wins within this round, and need not have.
    MissedBlock,
    /// The next player wins within two moves, and need not have.
    Gift,
}

pub fn run(arguments: &Arguments) {
    let games = in_parallel(arguments.games, every_core(), |number| {
        let mut rng = Rng::with_seed(arguments.seed << 32 | number);
        let kind = KINDS[number as usize % KINDS.len()];
        let preset = [Preset::ThreePlayers, Preset::FourPlayers][number as usize % 2];
        let mut attempts = std::iter::repeat_with(|| plant(preset, kind, &mut rng));
        let mut game = attempts.find_map(|game| game).expect("it is endless");
        let planted = game.history().shown();
        while !game.is_over() {
            move_as(Level::Strong, &mut game, &mut rng);
        }
        let review = play::review(&mut game, arguments.time);
        let named = review
            .mistakes()
            .find(|mistake| mistake.played.step == planted);
        (
            kind,
            named.and_then(|mistake| mistake.slip),
            review.mistakes().count(),
        )
    });
    for kind in KINDS {
        let of_kind = Vec::from_iter(
            games
                .iter()
                .filter(|game| game.0 == kind)
                .map(|game| game.1),
        );
        let named = of_kind.iter().flatten();
        let as_such = named.clone().filter(|&&slip| kind_of(slip) == kind).count();
        println!(
            "{kind:?}: {} of {} named, {as_such} as that kind",
            named.count(),
            of_kind.len()
        );
    }
    let marks: usize = games.iter().map(|game| game.2).sum();
    println!(
        "A game has {:.1} marked moves",
        marks as f64 / games.len() as f64
    );
}

fn kind_of(slip: Slip) -> Kind {
    match slip {
        Slip::MissedWin => Kind::MissedWin,
        Slip::MissedBlock { .. } => Kind::MissedBlock,
        Slip::Gift { .. } => Kind::Gift,
    }
}

fn move_as(level: Level, game: &mut Game, rng: &mut Rng) {
    let mut bot = LevelBot::new(level, Thinking::Nodes(u64::MAX), rng.u64(..));
    let cell = bot.choose(game).expect("the game is not over");
    game.play(cell.into()).expect("the cell is free");
}

/// A game of Casual bots, up to the first position in which a random move is such a slip.
fn plant(preset: Preset, kind: Kind, rng: &mut Rng) -> Option<Game> {
    let opening = preset.rules().opening(rng.u64(..)).unwrap_or_default();
    let mut game = Game::set_out(
        preset.shape().into(),
        Terms::default(),
        Player::FIRST,
        &opening,
    );
    while !game.is_over() && game.board().stone_count() < 80 {
        let mut board = game.board().clone();
        let mover = game.turn();
        let cells = near_stones(&board);
        let tried = Vec::from_iter((0..MOVES_TRIED).filter_map(|_| rng.choice(&cells).copied()));
        if let Some(&cell) = tried
            .iter()
            .find(|&&cell| is_slip(&mut board, mover, cell, kind))
        {
            game.play(cell.into()).expect("the cell is free");
            return Some(game);
        }
        move_as(Level::Casual, &mut game, rng);
    }
    None
}

fn is_slip(board: &mut Board, mover: Player, cell: Cell, kind: Kind) -> bool {
    let next = board.rules().after(mover);
    let can_win = wins_within_two(board, mover);
    let loses_round = |board: &mut Board, cell| {
        after(board, mover, cell, |board| {
            round_is_lost(board, next, mover)
        })
    };
    let loses_soon = |board: &mut Board, cell| {
        loses_round(board, cell) || after(board, mover, cell, |board| wins_within_two(board, next))
    };
    match kind {
        Kind::MissedWin => {
            can_win
                && !wins_of(board, mover).contains(&cell)
                && !after(board, mover, cell, |board| {
                    wins_on_return(board, next, mover)
                })
        }
        _ if can_win => false,
        Kind::MissedBlock => {
            loses_round(board, cell)
                && threats(board)
                    .into_iter()
                    .any(|other| !loses_round(board, other))
        }
        Kind::Gift => {
            !loses_round(board, cell)
                && loses_soon(board, cell)
                && near_stones(board)
                    .into_iter()
                    .any(|other| !loses_soon(board, other))
        }
    }
}

fn after<T>(board: &mut Board, mover: Player, cell: Cell, look: impl FnOnce(&mut Board) -> T) -> T {
    board.place(mover, cell).expect("a cell of the board");
    let found = look(board);
    board.erase(cell);
    found
}

fn all_wins(board: &Board) -> Vec<(Cell, Player)> {
    Variant::from(board.rules()).threats_in(board, board.rules().area())
}

fn wins_of(board: &Board, player: Player) -> Vec<Cell> {
    let wins = all_wins(board).into_iter();
    wins.filter(|&(_, winner)| winner == player)
        .map(|(cell, _)| cell)
        .collect()
}

/// Where anyone would win. Within one round, no other cell makes a difference.
fn threats(board: &Board) -> Vec<Cell> {
    all_wins(board).into_iter().map(|(cell, _)| cell).collect()
}

fn near_stones(board: &Board) -> Vec<Cell> {
    let lines = 0..board.rules().size();
    let cells = lines
        .clone()
        .flat_map(|x| lines.clone().map(move |y| Cell::new(x, y)));
    let stones = Vec::from_iter(board.stones_in(board.rules().area()).map(|(cell, _)| cell));
    let is_near = |cell: Cell| {
        stones
            .iter()
            .any(|stone| stone.x.abs_diff(cell.x).max(stone.y.abs_diff(cell.y)) <= 2)
    };
    cells
        .filter(|&cell| board.owner(cell).is_none() && is_near(cell))
        .collect()
}

/// Whether someone wins before it is `last`'s turn again, whatever is blocked.
fn round_is_lost(board: &mut Board, mover: Player, last: Player) -> bool {
    let blocks = threats(board);
    if mover == last || blocks.is_empty() {
        return false;
    }
    let next = board.rules().after(mover);
    !wins_of(board, mover).is_empty()
        || blocks
            .into_iter()
            .all(|cell| after(board, mover, cell, |board| round_is_lost(board, next, last)))
}

/// Whether `attacker` wins at their next turn, whatever those before them block.
fn wins_on_return(board: &mut Board, mover: Player, attacker: Player) -> bool {
    let blocks = wins_of(board, attacker);
    if mover == attacker || blocks.is_empty() {
        return !blocks.is_empty();
    }
    let next = board.rules().after(mover);
    wins_of(board, mover).is_empty()
        && blocks.into_iter().all(|cell| {
            after(board, mover, cell, |board| {
                wins_on_return(board, next, attacker)
            })
        })
}

fn wins_within_two(board: &mut Board, mover: Player) -> bool {
    let next = board.rules().after(mover);
    let moves = near_stones(board);
    !wins_of(board, mover).is_empty()
        || moves.into_iter().any(|cell| {
            after(board, mover, cell, |board| {
                wins_on_return(board, next, mover)
            })
        })
}
