//! What the painter is to show in an area, given the settings and the debugger.

use super::{CellMark, Highlight, Layout, Mode, Model};
use crate::app::Document;
use crate::board::BlockInArea;
use crate::filotto::{Colour, Outcome};
use crate::{Cell, Player, Rect};

impl Model {
    pub fn colour_of(&self, player: Player) -> Colour {
        self.document().seats.colour(player)
    }

    /// The colour of what is drawn on a player's stone.
    pub fn ink_of(&self, player: Player) -> Colour {
        self.colour_of(player).ink()
    }

    /// The stones whose blocks are outlined, in order.
    pub fn outlined_stones_in(&self, area: Rect) -> Vec<Cell> {
        let board = self.document().board();
        self.if_shown(Highlight::Blocks, || board.occupied_in(area).collect())
    }

    /// The marks of good and bad cells, in the order of their cells.
    pub fn marks_in(&self, area: Rect) -> Vec<CellMark> {
        let watches_everyone = self.watches_everyone();
        let board = self.document().board();
        let mut marks = if watches_everyone && !self.is_won_by_a_move() {
            CellMark::all_in(board, self.watched(), area)
        } else {
            CellMark::of(
                board,
                self.watched(),
                &self.good_cells_in(area),
                &self.bad_cells_in(area),
            )
        };
        marks.retain(|mark| self.may_still_move(mark.player));
        for mark in &mut marks {
            mark.is_filled |= watches_everyone;
        }
        marks
    }

    /// These two are the watched player's, in order.
    pub fn good_cells_in(&self, area: Rect) -> Vec<Cell> {
        let board = self.document().board();
        self.if_shown(Highlight::Good, || {
            board.good_cells_in(self.watched(), area).collect()
        })
    }

    fn bad_cells_in(&self, area: Rect) -> Vec<Cell> {
        let board = self.document().board();
        self.if_shown(Highlight::Bad, || {
            board.bad_cells_in(self.watched(), area).collect()
        })
    }

    /// Each cell where someone would win at once, with who would, in order.
    pub fn threats_in(&self, area: Rect) -> Vec<(Cell, Player)> {
        if self.page.debugger.is_some() {
            return Vec::new();
        }
        let mut threats =
            self.if_shown(Highlight::Threats, || self.document().board().wins_in(area));
        threats.retain(|&(_, player)| self.may_still_move(player));
        threats
    }

    /// In a game, what a retired player could do is of no interest. Study's marks are the rules' own.
    fn may_still_move(&self, player: Player) -> bool {
        let standings = &self.document().history().shown_step().standings;
        self.page.settings.layout == Layout::Study || standings.is_playing(player)
    }

    pub fn highlighted_selection(&self) -> Option<Cell> {
        self.if_shown(Highlight::Selection, || self.page.selected)
    }

    /// The block of a stone that is selected, inspected or debugged, once the model has prepared
    /// it.
    pub fn block_in(&self, stone: Cell, area: Rect) -> Option<BlockInArea> {
        self.document().board().prepared_block_in(stone, area)
    }

    /// The winning row then has the board to itself. Inspect and Edit bring the marks back.
    pub fn is_won_by_a_move(&self) -> bool {
        let game = self.document();
        let is_won = matches!(game.outcome(), Some(Outcome::Won(_)));
        is_won && self.mode() == Mode::Play && game.is_move(game.history().shown())
    }

    pub(super) fn watches_everyone(&self) -> bool {
        let settings = &self.page.settings;
        settings.watches_everyone && settings.layout == Layout::Study
    }

    pub(super) fn shows(&self, highlight: Highlight) -> bool {
        self.page.settings.shows(highlight) && self.may_assist() && !self.is_won_by_a_move()
    }

    fn if_shown<T: Default>(&self, highlight: Highlight, find: impl FnOnce() -> T) -> T {
        if self.shows(highlight) {
            find()
        } else {
            T::default()
        }
    }
}
