//! Draws what the board says is in view, in as much detail as there is room for.

mod far;
pub mod marks;
mod reasons;
pub mod stones;

pub use marks::MARK_RADIUS;
pub use stones::short_number;

use crate::app::filotto::{Debugger, Highlight, Model, Scene};
use crate::play::Colour;
use crate::script::Command;
use crate::sorting;
use crate::web::review::cell_to_preview;
use crate::web::viewport::Frame;
use crate::{Cell, Player, Rect};

/// Below this many pixels a cell, or above this many stones, stones are pixels instead of discs.
const DISC_ZOOM: f64 = 7.0;
const MAX_DISCS: usize = 4_000;
/// Above this many cells in view, density is drawn instead of stones.
const MAX_PIXEL_CELLS: f64 = 250_000.0;

impl stones::Palette for Scene<'_> {
    fn colour(&self, player: Player) -> Colour {
        Scene::colour(self, player)
    }

    fn is_black_and_white(&self) -> bool {
        Scene::is_black_and_white(self)
    }
}

pub fn paint(frame: &Frame, model: &Model) {
    let game = model.document();
    let scene = model.scene();
    frame.paint_board(scene.is_black_and_white());
    if is_too_far_for_pixels(frame) {
        far::density(frame, game.board());
    } else if let Some(mut stones) = stones_for_discs(frame, model) {
        under_stones(frame, model);
        sorting::sort_by_key(&mut stones, |&(_, player)| player);
        stones::discs(frame, &stones, &scene, 1.0);
        over_stones(frame, model);
    } else {
        far::pixels(frame, game);
    }
    let debugger = model.page.own.console.debugger();
    let fault = debugger.and_then(Debugger::fault_on_show);
    if let Some(fault) = fault.filter(|_| frame.camera.zoom >= DISC_ZOOM) {
        reasons::fault(frame, fault);
    }
    frame.paint_annotations(model, |player| {
        let colour = scene.colour(player);
        (colour.to_string(), colour.ink().to_string())
    });
    if let Some(cell) = model.shell.pointer.cursor() {
        marks::cursor(frame, cell);
    }
    frame.paint_rulers(model.names().axes());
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
    let scene = model.scene();
    let game = model.document();
    let area = painted_area(frame);
    let shows_reasons =
        model.page.own.settings.shows(Highlight::Reasons) && !scene.is_won_by_a_move();
    stones::outline(
        frame,
        &scene.outlined_stones_in(area),
        "--block-edge",
        "--block",
    );
    if shows_reasons {
        reasons::inspected_blocks(frame, model);
    }
    if let Some(stone) = scene.highlighted_selection() {
        reasons::block_with_good_cells(frame, model, stone);
    }
    if let Some(command) = model.page.own.console.debugged_command() {
        reasons::answer(frame, model, command);
    }
    if shows_reasons {
        reasons::inspected_rows(frame, model);
    }
    let winning_rows = game.rules().winning_rows_in(game.board(), area);
    if !winning_rows.is_empty() {
        stones::trace_rows(frame, &winning_rows, 0.0);
        frame.glow(model.page.moved_at);
    }
    marks::good_and_bad(frame, &scene.marks_in(area), &scene);
    marks::threats(frame, &scene.threats_in(area), &scene);
    marks::forbidden(frame, &scene.forbidden_cells());
}

fn over_stones(frame: &Frame, model: &Model) {
    let game = model.document();
    let board = game.board();
    let console = &model.page.own.console;
    let scene = model.scene();
    if console.debugger().is_none() {
        if let Some(cell) = game
            .last_move()
            .filter(|&cell| painted_area(frame).contains(cell))
            && let Some((owner, scale)) = board
                .owner(cell)
                .zip(frame.landing_scale(model.page.moved_at))
        {
            stones::discs(frame, &[(cell, owner)], &scene, scale);
        }
        frame.mark_fresh_stones(&model.fresh_stones(), stones::radius(frame));
    }
    let debugged = console.debugged_command().and_then(Command::cell);
    for cell in [scene.highlighted_selection(), debugged]
        .into_iter()
        .flatten()
    {
        if painted_area(frame).contains(cell) {
            stones::ring(frame, cell, 0.45, &frame.property("--text"));
        }
    }
    if let Some(player) = model.next_stone()
        && let Some(cell) = cell_to_preview(model)
        && game.rules().foul_at(board, player, cell).is_none()
    {
        frame.as_preview(|| stones::discs(frame, &[(cell, player)], &scene, 1.0));
    }
}
