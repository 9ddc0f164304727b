//! The figure that Share gives.

use super::{Highlight, Model};
use crate::Rect;
use crate::figure::{Figure, Highlights, MAX_SIDE, TooLarge, Whose, area_around, sides};
use crate::script::ScriptTarget;
use crate::text::{self, grouped};

impl Model {
    /// If the stones lie too far apart, the figure is of those in view.
    pub(super) fn export_figure(&mut self) {
        let highlights = self.chosen_highlights();
        let visible = self.view.camera().visible();
        let board = self.open.document.board_mut();
        let figure = Figure::of_stones(board, highlights.clone()).or_else(|too_large| {
            let in_view = board
                .occupied_in(visible)
                .map(Rect::from)
                .reduce(Rect::union);
            let area = area_around(Some(in_view.ok_or(too_large)?), board);
            Figure::of_area(board, area, highlights)
        });
        match figure {
            Ok(figure) => {
                let svg = figure.to_svg(&self.document().seats);
                self.download_as("svg", "image/svg+xml", &svg);
            }
            Err(TooLarge(area)) => {
                let (columns, rows) = sides(area);
                self.report(text::too_far_apart(
                    grouped(columns),
                    grouped(rows),
                    MAX_SIDE,
                ));
            }
        }
    }

    fn chosen_highlights(&self) -> Highlights {
        let shows = |highlight| self.shows(highlight);
        let watched = self.watched();
        let (good, bad) = if self.watches_everyone() && !self.is_won_by_a_move() {
            (Some(Whose::Everyone), None)
        } else {
            (
                shows(Highlight::Good).then_some(Whose::Of(watched)),
                shows(Highlight::Bad).then_some(watched),
            )
        };
        Highlights {
            blocks: shows(Highlight::Blocks),
            good,
            bad,
            block: self.highlighted_selection(),
            threats: shows(Highlight::Threats) && self.page.debugger.is_none(),
        }
    }
}
