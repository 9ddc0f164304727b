//! Draws what the board says is in view, in as much detail as there is room for. It holds no rule of the game.

mod far;
mod marks;
mod reasons;
mod stones;

pub use far::stone_near;
pub use marks::{BAD, BOTH, GOOD};
pub use stones::short_number;

use super::state::{Debugger, Highlight, Mode, State};
use crate::script::{Command, ScriptTarget};
use crate::web::viewport::Frame;
use crate::{Cell, Player};

/// The engine's upkeep that a frame may do. A layer that needs more waits for the background work.
const TILES_PER_FRAME: usize = 256;

/// Below this many pixels a cell, or above this many stones, stones are pixels instead of discs.
const DISC_ZOOM: f64 = 7.0;
const MAX_DISCS: usize = 4_000;
/// Above this many cells in view, density is drawn instead of stones.
const MAX_PIXEL_CELLS: f64 = 250_000.0;

pub fn paint(frame: &Frame, state: &mut State) {
    let camera = frame.camera;
    frame.paint_board();
    let (area, board) = (camera.visible().widened(1), state.game().position());
    let cells_in_view =
        ((area.max().x - area.min().x) as f64 + 1.0) * ((area.max().y - area.min().y) as f64 + 1.0);
    if cells_in_view > MAX_PIXEL_CELLS || camera.zoom < 1.0 {
        far::density(frame, state.document.game.board());
    } else {
        let stones: Vec<(Cell, Player)> = board
            .stones_in(area)
            .take(if camera.zoom < DISC_ZOOM {
                0
            } else {
                MAX_DISCS + 1
            })
            .collect();
        if camera.zoom < DISC_ZOOM || stones.len() > MAX_DISCS {
            far::pixels(frame, state.game());
        } else {
            close_up(frame, state, &stones);
        }
    }
    if let Some(fault) = state
        .page
        .debugger
        .as_ref()
        .and_then(Debugger::fault_on_show)
        .filter(|_| camera.zoom >= DISC_ZOOM)
    {
        reasons::fault(frame, fault);
    }
    state.paint_hint(frame, state.game().rules().players());
    if let Some(cell) = state.cursor {
        marks::cursor(frame, cell);
    }
    frame.paint_rulers();
}

fn close_up(frame: &Frame, state: &mut State, stones: &[(Cell, Player)]) {
    let (area, watched) = (frame.camera.visible().widened(1), state.watched());
    let shows = |highlight| state.page.settings.shows(highlight);
    let (good_shown, bad_shown) = (shows(Highlight::Good), shows(Highlight::Bad));
    if shows(Highlight::Blocks) {
        stones::outline(
            frame,
            &state
                .game()
                .position()
                .occupied_in(area)
                .collect::<Vec<_>>(),
            "--block-edge",
            "--block",
        );
    }
    let selected = state.page.selected.filter(|_| shows(Highlight::Selection));
    let (rows, drawn_on) = if shows(Highlight::Reasons) {
        reasons::inspected(state)
    } else {
        Default::default()
    };
    for stone in drawn_on {
        reasons::block(frame, state.document.game.board(), stone, "--block");
    }
    if let Some(good) = selected.and_then(|stone| {
        reasons::block(
            frame,
            state.document.game.board(),
            stone,
            "--selected-block",
        )
    }) {
        marks::listed(frame, good, 0.36);
    }
    let command = state
        .page
        .debugger
        .as_ref()
        .and_then(|debugger| debugger.command);
    command.and_then(|command| reasons::answer(frame, state, command));

    let (game, board) = (state.game(), state.game().position());
    for row in rows {
        stones::lines(
            frame,
            &[row],
            &format!("{}99", game.seats.colour(row.player)),
            0.22,
        );
    }
    let good = if good_shown {
        board.good_cells_in(watched, area).collect()
    } else {
        Vec::new()
    };
    let bad = if bad_shown {
        board.bad_cells_in(watched, area).collect()
    } else {
        Vec::new()
    };
    marks::good_and_bad(frame, &good, &bad);
    if state.page.settings.shows(Highlight::Threats) && state.page.debugger.is_none() {
        marks::threats(frame, &board.wins_in(area), &game.seats);
    }
    stones::lines(
        frame,
        &board.winning_rows_in(area),
        &frame.property("--text"),
        0.17,
    );
    stones::discs(frame, stones, &game.seats);
    if let Some(cell) = game.last_move().filter(|_| state.page.debugger.is_none()) {
        stones::ring(
            frame,
            cell,
            0.32,
            &game
                .seats
                .colour(board.owner(cell).unwrap_or(watched))
                .ink()
                .to_string(),
        );
    }
    for cell in selected
        .into_iter()
        .chain(command.and_then(Command::cell))
        .filter(|&cell| area.contains(cell))
    {
        stones::ring(frame, cell, 0.45, &frame.property("--text"));
    }

    let next = match state.mode() {
        Mode::Play => game.outcome().is_none().then(|| game.turn()),
        Mode::Edit => state.brush(),
        Mode::Inspect => None,
    };
    if let (Some(player), Some(cell)) = (
        next,
        state
            .hover
            .or(state.cursor)
            .filter(|&cell| board.owner(cell).is_none()),
    ) {
        frame.pen.set_global_alpha(0.35);
        stones::discs(frame, &[(cell, player)], &game.seats);
        frame.pen.set_global_alpha(1.0);
    }
}
