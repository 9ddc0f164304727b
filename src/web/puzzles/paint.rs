//! Draws a puzzle with its own game's painter, and the marks of a hint or a wrong move over that.

use crate::app::filotto::black_or_white;
use crate::app::game::Axes;
use crate::app::puzzles::{Hint, Model, Sitting, Source, Stage};
use crate::filotto::Variant;
use crate::filotto::row_rule::BLACK;
use crate::hex::{Hex, Side};
use crate::play::Colour;
use crate::puzzle::lessons::Lesson;
use crate::puzzle::{Goal, Setting};
use crate::web::filotto::paint::marks;
use crate::web::filotto::paint::stones::{self, Palette};
use crate::web::hex::paint::{Painter, RADIUS};
use crate::web::viewport::Frame;
use crate::{Cell, Player};

/// In cells. Each takes in the middle of every cell that touches the one in its own middle.
const HINTED_RADIUS: f64 = 1.75;
const HINTED_RADIUS_IN_HEX: f64 = 1.3;

impl Palette for Sitting {
    fn colour(&self, player: Player) -> Colour {
        match Sitting::is_black_and_white(self) {
            true => black_or_white(player == BLACK),
            false => Colour::of(player),
        }
    }

    fn is_black_and_white(&self) -> bool {
        Sitting::is_black_and_white(self)
    }
}

/// What both painters are to draw besides the stones.
struct Extras {
    /// The stone that is landing, with its scale.
    landing: Option<(Player, Cell, f64)>,
    /// The free cell that someone points at.
    preview: Option<Cell>,
    cursor: Option<Cell>,
    moved_at: f64,
}

pub fn paint(frame: &Frame, model: &Model, sitting: &Sitting) {
    let (puzzle, moves, moved_at) = (&sitting.puzzle, sitting.moves(), model.page.moved_at);
    let is_playable = |&cell: &Cell| {
        sitting.stage() == Stage::Solving && puzzle.allows(&[&moves[..], &[cell]].concat())
    };
    let landing = puzzle
        .in_turn(&moves)
        .last()
        .zip(frame.landing_scale(moved_at));
    let extras = Extras {
        landing: landing.map(|((player, cell), scale)| (player, cell, scale)),
        preview: model.shell.pointer.pointed_at().filter(is_playable),
        cursor: model.shell.pointer.cursor(),
        moved_at,
    };
    let radius = match puzzle.setting {
        Setting::Rows(rules) => paint_rows(frame, sitting, rules, &extras),
        Setting::Hex(rules) => paint_hex(frame, sitting, rules, &extras),
    };
    frame.mark_fresh_stones(&sitting.fresh_stones(), radius);
    if let Some(cell) = sitting.wrong_move() {
        let zoom = frame.camera.zoom;
        let corner = frame.camera.centre_of(cell).moved(0.3 * zoom, -0.3 * zoom);
        frame.badge("✕", corner, (0.24 * zoom).max(7.0), "--problem");
    }
    if let Some(middle) = sitting.hinted_area() {
        let is_hex = matches!(puzzle.setting, Setting::Hex(_));
        stones::ring(
            frame,
            middle,
            if is_hex {
                HINTED_RADIUS_IN_HEX
            } else {
                HINTED_RADIUS
            },
            &frame.property("--accent"),
        );
        frame.stroke(&frame.property("--accent"), 3.0);
    }
    if let Some((Hint::Cell, cell)) = sitting.hint() {
        frame.paint_hint_mark(cell, "!", true);
    }
}

/// These two return the stones' radius, in cells.
fn paint_rows(frame: &Frame, sitting: &Sitting, rules: Variant, extras: &Extras) -> f64 {
    let (puzzle, moves) = (&sitting.puzzle, sitting.shown_moves());
    let board = puzzle.board_after(rules, &moves);
    let mut placed = Vec::from_iter(
        puzzle
            .stones_after(&moves)
            .into_iter()
            .map(|(player, cell)| (cell, player)),
    );
    frame.paint_board(sitting.is_black_and_white());
    if puzzle.goal == Goal::JoinBlocks || sitting.source() == Source::Lesson(Lesson::GoodGap) {
        placed.sort_unstable();
        stones::outline(
            frame,
            &Vec::from_iter(placed.iter().map(|&(cell, _)| cell)),
            "--block-edge",
            "--block",
        );
    }
    stones::trace_rows(
        frame,
        &rules.winning_rows_in(&board, rules.shape.area()),
        0.0,
    );
    frame.glow(extras.moved_at);
    marks::forbidden(
        frame,
        &Vec::from_iter(
            rules
                .forbidden_cells(&board)
                .into_iter()
                .map(|(cell, _)| cell),
        ),
    );
    stones::discs(frame, &placed, sitting, 1.0);
    if let Some((player, cell, scale)) = extras.landing {
        stones::discs(frame, &[(cell, player)], sitting, scale);
    }
    if let Some(cell) = extras.preview {
        frame.as_preview(|| stones::discs(frame, &[(cell, puzzle.solver)], sitting, 1.0));
    }
    if let Some(cell) = extras.cursor {
        marks::cursor(frame, cell);
    }
    frame.paint_rulers(Axes::Letters);
    stones::radius(frame)
}

fn paint_hex(frame: &Frame, sitting: &Sitting, rules: Hex, extras: &Extras) -> f64 {
    let board = sitting
        .puzzle
        .hex_board_after(rules, &sitting.shown_moves());
    let painter = Painter::new(frame, &board);
    let stone = |player: Player, cell: Cell, scale: f64| {
        painter.stones(board.spot_of(cell).as_slice(), Side::of(player), scale);
    };
    painter.empty_board(false);
    if let Some(winner) = board.winner() {
        painter.trace_chain(winner);
        frame.glow(extras.moved_at);
    }
    for side in Side::BOTH {
        painter.stones(&Vec::from_iter(board.stones_of(side)), side, 1.0);
    }
    if let Some((player, cell, scale)) = extras.landing {
        stone(player, cell, scale);
    }
    if let Some(cell) = extras.preview {
        frame.as_preview(|| stone(sitting.puzzle.solver, cell, 1.0));
    }
    if let Some(cell) = extras.cursor {
        painter.cursor(cell);
    }
    RADIUS
}
