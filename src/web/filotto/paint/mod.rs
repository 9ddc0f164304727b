//! Draws what the board says is in view, in as much detail as there is room for.

mod far;
mod marks;
mod reasons;
mod stones;

pub use marks::MARK_RADIUS;
pub use stones::short_number;

use crate::app::filotto::{Debugger, Highlight, Model};
use crate::play::Contest;
use crate::script::Command;
use crate::web::viewport::Frame;
use crate::{Cell, Player, Rect};

/// Below this many pixels a cell, or above this many stones, stones are pixels instead of discs.
const DISC_ZOOM: f64 = 7.0;
const MAX_DISCS: usize = 4_000;
/// Above this many cells in view, density is drawn instead of stones.
const MAX_PIXEL_CELLS: f64 = 250_000.0;
const RIPPLE_MS: f64 = 300.0;
const PREVIEW_OPACITY: f64 = 0.35;

pub fn paint(frame: &Frame, model: &Model) {
    let game = model.document();
    frame.paint_board();
    if is_too_far_for_pixels(frame) {
        far::density(frame, game.board());
    } else if let Some(stones) = stones_for_discs(frame, model) {
        under_stones(frame, model);
        stones::discs(frame, &stones, &game.seats);
        over_stones(frame, model);
    } else {
        far::pixels(frame, game);
    }
    let fault = model
        .page
        .debugger
        .as_ref()
        .and_then(Debugger::fault_on_show);
    if let Some(fault) = fault.filter(|_| frame.camera.zoom >= DISC_ZOOM) {
        reasons::fault(frame, fault);
    }
    frame.paint_overlay(&model.overlay(), |cell, player| {
        let colours = (
            model.colour_of(player).to_string(),
            model.ink_of(player).to_string(),
        );
        (game.board().owner(cell) == Some(player)).then_some(colours)
    });
    frame.paint_labels(model.labels_on_board());
    if let Some(hint) = &model.page.bots.hint {
        frame.paint_hint(hint, game.standings().players_left());
    }
    if let Some(cell) = model.cursor {
        marks::cursor(frame, cell);
    }
    if !frame.camera.is_bare {
        frame.paint_rulers(model.names_cells());
    }
}

/// With a cell to spare, since what is drawn for one reaches toward its neighbours.
fn painted_area(frame: &Frame) -> Rect {
    frame.camera.visible().widened(1)
}

fn is_too_far_for_pixels(frame: &Frame) -> bool {
    let area = painted_area(frame);
    let columns = (area.max().x - area.min().x) as f64 + 1.0;
    let lines = (area.max().y - area.min().y) as f64 + 1.0;
    frame.camera.zoom < 1.0 || columns * lines > MAX_PIXEL_CELLS
}

/// The stones in view, unless they are too small or too many.
fn stones_for_discs(frame: &Frame, model: &Model) -> Option<Vec<(Cell, Player)>> {
    if frame.camera.zoom < DISC_ZOOM {
        return None;
    }
    let in_view = model.document().board().stones_in(painted_area(frame));
    let stones: Vec<_> = in_view.take(MAX_DISCS + 1).collect();
    (stones.len() <= MAX_DISCS).then_some(stones)
}

fn under_stones(frame: &Frame, model: &Model) {
    let area = painted_area(frame);
    let shows_reasons = model.page.settings.shows(Highlight::Reasons) && !model.is_won_by_a_move();
    stones::outline(
        frame,
        &model.outlined_stones_in(area),
        "--block-edge",
        "--block",
    );
    if shows_reasons {
        reasons::inspected_blocks(frame, model);
    }
    if let Some(stone) = model.highlighted_selection() {
        reasons::block_with_good_cells(frame, model, stone);
    }
    if let Some(command) = model.debugged_command() {
        reasons::answer(frame, model, command);
    }
    if shows_reasons {
        reasons::inspected_rows(frame, model);
    }
    marks::good_and_bad(frame, &model.marks_in(area), &model.document().seats);
    marks::threats(frame, &model.threats_in(area), &model.document().seats);
}

fn over_stones(frame: &Frame, model: &Model) {
    let game = model.document();
    let board = game.board();
    let winning_rows = board.winning_rows_in(painted_area(frame));
    stones::lines(frame, &winning_rows, &frame.property("--board"), 0.2);
    stones::lines(frame, &winning_rows, &frame.property("--text"), 0.11);
    if model.page.debugger.is_none()
        && let Some(cell) = game.last_move()
        && let Some(owner) = board.owner(cell)
    {
        stones::ring(frame, cell, 0.32, &model.ink_of(owner).to_string());
        if let Some(progress) = frame.animation(model.page.moved_at, RIPPLE_MS) {
            stones::ripple(frame, cell, &model.colour_of(owner).to_string(), progress);
        }
    }
    let debugged = model.debugged_command().and_then(Command::cell);
    for cell in [model.highlighted_selection(), debugged]
        .into_iter()
        .flatten()
    {
        if painted_area(frame).contains(cell) {
            stones::ring(frame, cell, 0.45, &frame.property("--text"));
        }
    }
    if let Some(player) = model.next_stone()
        && let Some(cell) = model.hover.or(model.cursor)
        && board.owner(cell).is_none()
        && model.mistake_bettered_at(cell).is_none()
    {
        frame.pen.set_global_alpha(PREVIEW_OPACITY);
        stones::discs(frame, &[(cell, player)], &game.seats);
        frame.pen.set_global_alpha(1.0);
    }
}
