//! The player to beat in games of three or more. It shares nothing with the bots but the board.

use fastrand::Rng;
use filotto::arena::{Contender, Fault};
use filotto::filotto::Game;
use filotto::{Board, Cell, Player};

const DIRECTIONS: [(i64, i64); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// How good a move is. The fields are compared in their order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rating {
    wins: bool,
    blocks_next_player: bool,
    /// An open window counts four times as much for each stone in it.
    window_score: u64,
    tie_break: u32,
}

pub struct OnePly(pub Rng);

impl Contender for OnePly {
    fn choose(&mut self, game: &mut Game) -> Result<Cell, Fault> {
        Ok(choose(game.board(), game.turn(), &mut self.0).expect("the board is not full"))
    }
}

/// Wins if it can, else blocks the next player's win, else takes the cell with the best open
/// windows. Ties go by chance.
fn choose(board: &Board, player: Player, rng: &mut Rng) -> Option<Cell> {
    let rules = board.rules();
    let cells = (0..rules.size()).flat_map(|x| (0..rules.size()).map(move |y| Cell::new(x, y)));
    let free_cells = cells.filter(|&cell| board.owner(cell).is_none());
    free_cells.max_by_key(|&cell| Rating {
        wins: wins_at(board, player, cell),
        blocks_next_player: wins_at(board, rules.after(player), cell),
        window_score: open_windows(board, player, cell)
            .map(|stones| 1 << (2 * stones))
            .sum(),
        tie_break: rng.u32(..),
    })
}

fn wins_at(board: &Board, player: Player, cell: Cell) -> bool {
    open_windows(board, player, cell).any(|stones| stones == board.rules().win_length() - 1)
}

/// How many stones `player` has in each open window of h cells through `cell`.
fn open_windows(board: &Board, player: Player, cell: Cell) -> impl Iterator<Item = u64> {
    let h = board.rules().win_length() as i64;
    DIRECTIONS.into_iter().flat_map(move |direction| {
        (1 - h..=0)
            .filter_map(move |start| stones_in(board, player, cell, direction, start..start + h))
    })
}

/// How many stones `player` has in the window at these steps from `origin`. It is `None` unless
/// the window is open: on the board, and without a stone of another player.
fn stones_in(
    board: &Board,
    player: Player,
    origin: Cell,
    (dx, dy): (i64, i64),
    window: std::ops::Range<i64>,
) -> Option<u64> {
    let mut stones = 0;
    for steps in window {
        let x = origin.x.checked_add_signed(dx * steps)?;
        let y = origin.y.checked_add_signed(dy * steps)?;
        let cell = board.rules().cell(x, y).ok()?;
        match board.owner(cell) {
            Some(owner) if owner == player => stones += 1,
            Some(_) => return None,
            None => {}
        }
    }
    Some(stones)
}
