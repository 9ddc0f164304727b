//! The figure that Share gives.

use super::{Highlight, Scene, Shell, Study};
use crate::Player;
use crate::Rect;
use crate::app::game::{CellNames, Specifics};
use crate::figure::{Figure, Highlights, MAX_SIDE, TooLarge, Whose, area_around, sides};
use crate::filotto::Game;
use crate::play::Seats;
use crate::script::ScriptTarget;
use crate::text::{self, grouped};

impl Study {
    /// If the stones lie too far apart, the figure is of those in view.
    pub(super) fn export_figure(&self, shell: &mut Shell, may_assist: bool) {
        let is_busy = self.console.is_running()
            || shell.library.is_opening()
            || !shell.document().is_settled();
        if !shell.out.admit_unless(is_busy) {
            return;
        }

        let scene = Scene::new(
            self,
            shell.names(CellNames::Numbers),
            self.mode(shell),
            may_assist,
            None,
        );
        let highlights = scene.chosen_highlights();
        let visible = shell.view.camera().visible();
        let board = shell.library.document_mut().board_mut();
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
                let svg = figure.to_svg(&seats_by_player(shell.document()));
                shell.download_as("svg", "image/svg+xml", &svg);
            }
            Err(TooLarge(area)) => {
                let (columns, rows) = sides(area);
                shell.out.report(text::too_far_apart(
                    grouped(columns),
                    grouped(rows),
                    MAX_SIDE,
                ));
            }
        }
    }
}

impl Scene<'_> {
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
            threats: shows(Highlight::Threats) && self.study.console.debugger().is_none(),
            row_rule: self.game.rules().row_rule,
        }
    }
}

/// A figure's legend names each colour, so a team stands in the place of a seat.
fn seats_by_player(game: &Game) -> Seats {
    let mut seats = game.seats.clone();
    for team in game.teams().into_iter().flat_map(|teams| 1..=teams.count()) {
        seats.seat_mut(team).name = text::team(team);
    }
    if game.side_of(Player::FIRST) != Player::FIRST {
        for (player, seat) in [(1, 2), (2, 1)] {
            seats.seat_mut(player).name = game.seats.name(seat).into();
        }
    }
    seats
}
