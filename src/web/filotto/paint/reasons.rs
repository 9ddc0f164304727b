//! What the inspector and the debugger draw.

use super::{marks, painted_area, stones};
use crate::Cell;
use crate::app::filotto::{Findings, Model};
use crate::judge::Fault;
use crate::script::{Command, Verb};
use crate::web::viewport::Frame;

/// Half the side of the square around a listed free cell, and around a listed stone.
const AROUND_CELL: f64 = 0.36;
const AROUND_STONE: f64 = 0.47;

/// Outlines a stone's block, and returns its good cells in view. Nothing is drawn until the model
/// has prepared the block.
fn outline_block(frame: &Frame, model: &Model, stone: Cell, inside: &str) -> Vec<Cell> {
    let Some(block) = model.scene().block_in(stone, painted_area(frame)) else {
        return Vec::new();
    };
    stones::outline(frame, &Vec::from_iter(block.stones), "--accent", inside);
    block.good_cells.collect()
}

pub fn inspected_blocks(frame: &Frame, model: &Model) {
    let blocks = model.scene().findings.map(Findings::blocks);
    for stone in blocks.unwrap_or_default() {
        outline_block(frame, model, stone, "--block");
    }
}

pub fn inspected_rows(frame: &Frame, model: &Model) {
    let rows = model.scene().findings.map(Findings::rows);
    for row in rows.unwrap_or_default() {
        let translucent = format!("{}99", model.document().seats.colour(row.player));
        stones::lines(frame, &[row], &translucent, 0.22);
    }
}

pub fn block_with_good_cells(frame: &Frame, model: &Model, stone: Cell) {
    let good = outline_block(frame, model, stone, "--selected-block");
    marks::listed(frame, good, AROUND_CELL);
}

/// Marks the cells in view that a command prints.
pub fn answer(frame: &Frame, model: &Model, command: Command) {
    let area = frame.camera.visible();
    let board = model.document().board();
    let Some(player) = command.player(board) else {
        return;
    };
    match (command.verb, command.cell()) {
        (Verb::List, _) => {
            let own = board.stones_in(area).filter(|&(_, owner)| owner == player);
            marks::listed(frame, own.map(|(cell, _)| cell), AROUND_STONE);
        }
        (Verb::Good, _) => marks::listed(frame, board.good_cells_in(player, area), AROUND_CELL),
        (Verb::Bad, _) => marks::listed(frame, board.bad_cells_in(player, area), AROUND_CELL),
        (Verb::BlockGood, Some(stone)) => block_with_good_cells(frame, model, stone),
        _ => {}
    }
}

/// Marks the cells that another program has got wrong.
pub fn fault(frame: &Frame, fault: &Fault) {
    match fault {
        Fault::Cells { missing, extra, .. } => {
            badges(frame, missing, "?");
            badges(frame, extra, "!");
        }
        Fault::Repeated(cell) => badges(frame, &[*cell], "!"),
        Fault::Order(first, second) => badges(frame, &[*second, *first], "!"),
        Fault::Stray(_) | Fault::EchoOfFreeCell | Fault::Line { .. } => {}
    }
}

/// The cells are in order, so those in view are among one stretch of them.
fn badges(frame: &Frame, cells: &[Cell], sign: &str) {
    let area = frame.camera.visible();
    let start = cells.partition_point(|cell| cell.x < area.min().x);
    let end = cells.partition_point(|cell| cell.x <= area.max().x);
    for &cell in cells[start..end]
        .iter()
        .filter(|&&cell| area.contains(cell))
    {
        marks::badge(frame, cell, sign);
    }
}
