//! What a review, a record, a hint and a team-mate draw on a game's board.

use super::controls::class_of;
use crate::app::live::Session;
use crate::app::review::Overlay;
use crate::play::{Position, Rules};
use crate::text;
use crate::web::viewport::Frame;
use crate::web::{GameModel, GameView};
use crate::{Cell, Player};

/// In cells. It covers whatever else is in the middle of a stone.
const NUMBER_RADIUS: f64 = 0.29;
const BADGE_RADIUS: f64 = 0.24;
/// Numbers are drawn from this many pixels a cell.
const NUMBER_ZOOM: f64 = 13.0;

/// The free cell that someone points at, unless the review marks a better move there.
pub fn cell_to_preview<S: GameView>(model: &GameModel<S>) -> Option<Cell> {
    let game = model.document();
    let cell = model.shell.pointer.pointed_at()?;
    let is_free = game.rules().placement_on(game.position(), cell).is_ok();
    let is_marked = model
        .page
        .reviewer
        .mistake_bettered_at(game, cell)
        .is_some();
    (is_free && !is_marked).then_some(cell)
}

impl Frame {
    /// `colours` gives those of a player's stone and of its ink.
    pub fn paint_annotations<S: GameView>(
        &self,
        model: &GameModel<S>,
        colours: impl Fn(Player) -> (String, String),
    ) {
        let game = model.document();
        let mut overlay = model.page.reviewer.overlay(game);
        overlay.move_numbers.retain(|&(cell, player, _)| {
            game.rules().has_cell(cell) && game.position().owner(cell) == Some(player)
        });
        self.paint_overlay(&overlay, colours);
        self.paint_labels(game.labels());
        for &(seat, cell) in model.page.live.session().map_or(&[][..], Session::pointed) {
            self.paint_hint_mark(cell, &model.names().initial(seat), false);
        }
        if let Some(hint) = model.page.bots.hint() {
            self.paint_hint(hint, game.standings().players_left());
        }
    }

    fn paint_overlay(&self, overlay: &Overlay, colours: impl Fn(Player) -> (String, String)) {
        let zoom = self.camera.zoom;
        self.set_font(600, 0.36 * zoom);
        // Where a cell was played twice, the later number covers the earlier.
        for &(cell, player, number) in overlay
            .move_numbers
            .iter()
            .rev()
            .filter(|_| zoom >= NUMBER_ZOOM)
        {
            let (colour, ink) = colours(player);
            let at = self.camera.centre_of(cell);
            self.pen.begin_path();
            self.circle(at, NUMBER_RADIUS * zoom);
            self.fill(&colour);
            self.pen.set_fill_style_str(&ink);
            self.text(&number.to_string(), at.moved(0.0, 0.02 * zoom));
        }
        self.paint_hint(&overlay.advice, 1);
        if let Some((cell, mark)) = overlay.mark {
            let radius = (BADGE_RADIUS * zoom).max(8.0);
            let at = self.camera.centre_of(cell).moved(0.38 * zoom, -0.38 * zoom);
            let colour = format!("--{}", class_of(mark));
            self.badge(text::review::symbol(mark), at, radius, &colour);
        }
    }
}
