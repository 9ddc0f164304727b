//! What the page is to show of the board, given the settings and the debugger.

use super::inspector::Findings;
use super::marks::CellMark;
use super::{Highlight, Layout, Model, Study};
use crate::app::game::{Mode, Names};
use crate::board::BlockInArea;
use crate::filotto::row_rule;
use crate::filotto::{Game, Preset, RowRule, Variant};
use crate::play::{Colour, Rules as _};
use crate::{Cell, Player, Rect, Rules};

/// A board up to this size is shown whole.
const SMALL_BOARD: u64 = 32;

const BLACK: Colour = Colour::from_hex(0x1c1d21);
const WHITE: Colour = Colour::from_hex(0xf7f5ef);

pub fn black_or_white(is_black: bool) -> Colour {
    if is_black { BLACK } else { WHITE }
}

pub(super) fn is_small(shape: Rules) -> bool {
    shape.size() <= SMALL_BOARD
}

pub struct Scene<'a> {
    pub(super) study: &'a Study,
    pub(super) game: &'a Game,
    pub(super) names: Names<'a, Variant>,
    pub mode: Mode,
    pub(super) may_assist: bool,
    pub findings: Option<&'a Findings>,
}

impl Model {
    pub fn scene(&self) -> Scene<'_> {
        let control = self.control();
        Scene::new(
            &self.page.own,
            self.names(),
            control.mode,
            control.may_assist(),
            self.shell.pointer.pointed_at(),
        )
    }
}

impl<'a> Scene<'a> {
    pub(super) fn new(
        study: &'a Study,
        names: Names<'a, Variant>,
        mode: Mode,
        may_assist: bool,
        pointed_at: Option<Cell>,
    ) -> Self {
        let findings = study.inspector.findings(pointed_at);
        Self {
            study,
            game: names.game,
            names,
            mode,
            may_assist,
            findings,
        }
    }

    /// Whether all of the board is worth showing at once.
    pub fn has_small_board(&self) -> bool {
        is_small(self.game.shape())
    }

    /// Whether it is a club's game, whose players speak of Black and White.
    pub fn has_named_colours(&self) -> bool {
        let rules = self.game.rules();
        let is_standard =
            rules.row_rule == RowRule::Exact && rules.shape == Preset::Standard.shape();
        is_standard || rules.has_fixed_starter()
    }

    pub fn is_black_and_white(&self) -> bool {
        let settings = &self.study.settings;
        let is_chosen = settings.black_and_white
            && settings.layout == Layout::Play
            && self.game.shape().players() == 2;
        is_chosen || self.has_named_colours()
    }

    /// As in gomoku, black is whoever has started.
    pub fn colour(&self, player: Player) -> Colour {
        match self.is_black_and_white() {
            false => self.game.seats.colour(player),
            true => black_or_white(player == self.game.starter()),
        }
    }

    /// The player whose good and bad cells are highlighted.
    pub fn watched(&self) -> Player {
        let chosen = self.study.settings.watched_under(self.game.shape());
        let of_debugged_line = || {
            self.study
                .console
                .debugged_command()?
                .player(self.game.board())
        };
        chosen.or_else(of_debugged_line).unwrap_or(self.game.turn())
    }

    /// The stones whose blocks are outlined, in order.
    pub fn outlined_stones_in(&self, area: Rect) -> Vec<Cell> {
        let board = self.game.board();
        self.if_shown(Highlight::Blocks, || board.occupied_in(area).collect())
    }

    /// The marks of good and bad cells, in the order of their cells.
    pub fn marks_in(&self, area: Rect) -> Vec<CellMark> {
        let watches_everyone = self.watches_everyone();
        let board = self.game.board();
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
        let forbidden = self.forbidden_cells();
        marks.retain(|mark| !forbidden.contains(&mark.cell));
        for mark in &mut marks {
            mark.is_filled |= watches_everyone;
        }
        marks
    }

    /// These two are the watched player's, in order.
    pub fn good_cells_in(&self, area: Rect) -> Vec<Cell> {
        let board = self.game.board();
        self.if_shown(Highlight::Good, || {
            board.good_cells_in(self.watched(), area).collect()
        })
    }

    fn bad_cells_in(&self, area: Rect) -> Vec<Cell> {
        let board = self.game.board();
        self.if_shown(Highlight::Bad, || {
            board.bad_cells_in(self.watched(), area).collect()
        })
    }

    /// Each cell where someone would win at once, with who would, in order.
    pub fn threats_in(&self, area: Rect) -> Vec<(Cell, Player)> {
        if self.study.console.debugger().is_some() {
            return Vec::new();
        }
        let mut threats = self.if_shown(Highlight::Threats, || {
            self.game.rules().threats_in(self.game.board(), area)
        });
        threats.retain(|&(_, player)| self.may_still_move(player));
        threats
    }

    /// They are a part of the rules, so they need no Assist. White has no use for them but to set
    /// a trap, and that does.
    pub fn forbidden_cells(&self) -> Vec<Cell> {
        let is_of_use = self.game.turn() == row_rule::BLACK
            || self.mode != Mode::Play
            || self.shows(Highlight::Threats);
        if !is_of_use || self.is_won_by_a_move() {
            return Vec::new();
        }
        let forbidden = self.game.rules().forbidden_cells(self.game.board());
        forbidden.into_iter().map(|(cell, _)| cell).collect()
    }

    /// In a game, what a retired player could do is of no interest. Study's marks are the rules' own.
    fn may_still_move(&self, player: Player) -> bool {
        let standings = self.game.standings();
        self.study.settings.layout == Layout::Study || standings.is_playing(player)
    }

    pub fn highlighted_selection(&self) -> Option<Cell> {
        self.if_shown(Highlight::Selection, || self.study.inspector.selected())
    }

    /// The block of a stone that is selected, inspected or debugged, once the model has prepared
    /// it.
    pub fn block_in(&self, stone: Cell, area: Rect) -> Option<BlockInArea> {
        self.game.board().prepared_block_in(stone, area)
    }

    /// The winning row then has the board to itself. Inspect and Edit bring the marks back.
    pub fn is_won_by_a_move(&self) -> bool {
        let step = self.game.shown();
        let is_won = step.is_over()
            && step
                .outcome
                .as_ref()
                .is_some_and(|outcome| outcome.winner().is_some());
        is_won && self.mode == Mode::Play
    }

    pub(super) fn watches_everyone(&self) -> bool {
        let settings = &self.study.settings;
        settings.watches_everyone && settings.layout == Layout::Study
    }

    pub(super) fn shows(&self, highlight: Highlight) -> bool {
        self.study.settings.shows(highlight) && self.may_assist && !self.is_won_by_a_move()
    }

    fn if_shown<T: Default>(&self, highlight: Highlight, find: impl FnOnce() -> T) -> T {
        if self.shows(highlight) {
            find()
        } else {
            T::default()
        }
    }
}
