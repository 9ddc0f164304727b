//! What the inspector and the debugger draw.

use super::{TILES_PER_FRAME, marks, stones};
use crate::judge::Fault;
use crate::script::{Command, ScriptTarget, Verb};
use crate::web::filotto::state::{Findings, State};
use crate::web::viewport::Frame;
use crate::{Board, Cell, Row};

/// The rows that the inspected cell is in or would make, and a stone of each block that they draw on.
pub fn inspected(state: &State) -> (Vec<Row>, Vec<Cell>) {
    match state.findings() {
        Some((_, Findings::Free { reasons, .. })) => (
            reasons.iter().map(|reason| reason.row).collect(),
            reasons
                .iter()
                .flat_map(|reason| reason.blocks.clone())
                .collect(),
        ),
        Some((cell, Findings::Stone { rows, .. })) => (rows.clone(), vec![*cell]),
        None => Default::default(),
    }
}

/// Outlines a stone's block, and returns its good cells in view.
pub fn block(frame: &Frame, board: &mut Board, stone: Cell, inside: &str) -> Option<Vec<Cell>> {
    board.prepare_block(stone, TILES_PER_FRAME).then_some(())?;
    let (block, good) = board.block_in(stone, frame.camera.visible().widened(1))?;
    stones::outline(frame, &block.collect::<Vec<_>>(), "--accent", inside);
    Some(good.collect())
}

/// Marks the cells in view that a command prints.
pub fn answer(frame: &Frame, state: &mut State, command: Command) -> Option<()> {
    let (area, board) = (frame.camera.visible(), state.document.game.board());
    let player = command.player(board)?;
    let cells = match command.verb {
        Verb::List => board
            .stones_in(area)
            .filter(|&(_, owner)| owner == player)
            .map(|(cell, _)| cell)
            .collect(),
        Verb::Good => board.good_cells_in(player, area).collect(),
        Verb::Bad => board.bad_cells_in(player, area).collect(),
        Verb::BlockGood => block(frame, board, command.cell()?, "--selected-block")?,
        _ => return None,
    };
    marks::listed(
        frame,
        cells,
        if command.verb == Verb::List {
            0.47
        } else {
            0.36
        },
    );
    Some(())
}

/// Marks the cells that another program has got wrong.
pub fn fault(frame: &Frame, fault: &Fault) {
    let area = frame.camera.visible();
    let badge = |cells: &[Cell], sign| {
        // The cells are in order, so those in view are among one stretch of them.
        let from_left = &cells[cells.partition_point(|cell| cell.x < area.min().x)..];
        for &cell in from_left
            .iter()
            .take_while(|cell| cell.x <= area.max().x)
            .filter(|&&cell| area.contains(cell))
        {
            marks::badge(frame, cell, sign);
        }
    };
    match *fault {
        Fault::Cells {
            ref missing,
            ref extra,
        } => {
            badge(missing, "?");
            badge(extra, "!");
        }
        Fault::Repeated(cell) => badge(&[cell], "!"),
        Fault::Order(first, second) => badge(&[second, first], "!"),
        Fault::Line { .. } => {}
    }
}
