//! The player to beat in games of three or more. It shares nothing with the bots but the board.

use fastrand::Rng;
use filotto::{Board, Cell, Player};

/// For each window of h cells through `cell` that holds no stone of another player, how many of `player`'s it holds.
fn open_windows(board: &Board, player: Player, cell: Cell) -> impl Iterator<Item = u64> {
    let h = board.rules().win_length() as i64;
    let windows = [(1, 0), (0, 1), (1, 1), (1, -1)]
        .into_iter()
        .flat_map(move |way| (1 - h..=0).map(move |start| (way, start)));
    windows.filter_map(move |((dx, dy), start)| {
        let own = |steps: i64| {
            let cell = board
                .rules()
                .cell(
                    cell.x.checked_add_signed(dx * steps)?,
                    cell.y.checked_add_signed(dy * steps)?,
                )
                .ok()?;
            board
                .owner(cell)
                .map_or(Some(0), |owner| (owner == player).then_some(1))
        };
        (start..start + h).map(own).sum()
    })
}

/// Wins if it can, else blocks the next player's win, else takes the cell with the best open windows.
/// A window counts four times as much for each stone in it. Ties go by chance.
pub fn choose(board: &Board, player: Player, rng: &mut Rng) -> Option<Cell> {
    let rules = board.rules();
    let wins = |player, cell| {
        open_windows(board, player, cell).any(|stones| stones == rules.win_length() - 1)
    };
    let cells = (0..rules.size()).flat_map(|x| (0..rules.size()).map(move |y| Cell::new(x, y)));
    cells
        .filter(|&cell| board.owner(cell).is_none())
        .max_by_key(|&cell| {
            let windows: u64 = open_windows(board, player, cell)
                .map(|stones| 1 << (2 * stones))
                .sum();
            (
                wins(player, cell),
                wins(rules.after(player), cell),
                windows,
                rng.u32(..),
            )
        })
}
