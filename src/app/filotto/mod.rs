//! The model of the Filotto page.

mod action;
mod bots;
mod clusters;
mod compare;
mod console;
mod debugger;
mod describe;
mod document;
mod export;
mod facts;
mod forms;
mod inspector;
mod kept_lines;
mod last_run;
mod look;
mod marks;
mod new_game;
mod play;
mod run;
mod scene;
mod script;
mod settings;
mod work;

pub use action::{ConsoleAction, FilottoAction, GameAction, LookAction};
pub use clusters::cluster_scale;
pub use compare::{CELLS_EXPLAINED, Suspect, TheirOutput, Verdict};
pub use console::Console;
pub use debugger::{DebugRequest, Debugger};
pub use forms::{NewGameForm, typed_cell, typed_player};
pub use inspector::Findings;
pub use marks::CellMark;
pub use new_game::NewGame;
pub use script::Script;
pub use settings::{Highlight, Layout, Mode, Settings};

use super::bots::{BotAction, Bots};
use super::library::Arrival;
use super::live::{ListedStatus, Live, LiveAction};
use super::review::Reviewer;
use super::storage::DocumentId;
use super::viewport::{Point, Tiling};
use super::{BoardInput, Dialog, Page, Panel, TextFile, Travel};
use crate::app::work::Work;
use crate::filotto::Game;
use crate::judge::FailureFile;
use crate::notation::cell_name;
use crate::play::history::record::has_format;
use crate::worker::protocol::SearchResult;
use crate::{Cell, Player};
use inspector::Inspector;
use look::ViewTarget;
use run::ScriptRun;

pub type Model = super::Model<Filotto>;
pub type Action = super::Action<Filotto>;

#[derive(Default)]
pub struct Filotto {
    pub console: Console,
    pub debugger: Option<Debugger>,
    pub settings: Settings,
    pub bots: Bots,
    reviewer: Reviewer<Game>,
    live: Live<Game>,
    /// A stone whose block is highlighted.
    pub selected: Option<Cell>,
    /// Whether the blocks are listed in place of the moves.
    pub lists_blocks: bool,
    /// When the last move was made, for its animation.
    pub moved_at: f64,
    run: Option<Box<ScriptRun>>,
    /// Where the view goes once the engine is ready to say.
    view_target: Option<ViewTarget>,
    inspector: Inspector,
}

impl Page for Filotto {
    const FORMAT: &str = crate::filotto::record::FORMAT;
    const TILING: Tiling = Tiling::Squares;
    const MAX_FILE_BYTES: usize = 200_000_000;

    type Document = Game;
    type Action = FilottoAction;

    fn update(model: &mut Model, action: FilottoAction) {
        if !model.admit(action.intent()) {
            return;
        }
        match action {
            FilottoAction::Game(action) => model.unless_busy(|model| model.update_game(action)),
            FilottoAction::Console(action) => model.update_console(action),
            FilottoAction::Look(action) => model.update_look(action),
            FilottoAction::Review(action) => model.update_review(action),
            FilottoAction::ExportSgf => model.download_sgf(),
            FilottoAction::Bots(action) => model.update_bots(action),
            FilottoAction::ExportScript => {
                model.download_as("txt", "text/plain", &model.document().position_script());
            }
            FilottoAction::ExportFigure => model.unless_busy(Model::export_figure),
        }
    }

    fn on_board(model: &mut Model, input: BoardInput) {
        if model.is_live() {
            model.on_board_at_table(input);
        } else {
            model.on_board(input);
        }
    }

    fn claims_json(json: &str) -> bool {
        FailureFile::is_meant_by(json) || has_format(json, crate::hex::game::FORMAT)
    }

    fn on_file(model: &mut Model, file: TextFile) {
        model.on_file(file);
    }

    fn on_size_corrected(model: &mut Model, size: u64) {
        model.correct_size(size);
    }

    fn on_search_result(model: &mut Model, result: SearchResult) {
        model.take_search_result(result);
    }

    fn on_live(model: &mut Model, action: LiveAction) {
        model.update_live(action);
    }

    fn has_invitation(model: &Model) -> bool {
        model.is_at_unfinished_table()
    }

    fn listed_status(&self, id: &DocumentId) -> Option<ListedStatus> {
        self.live.listed_status(id)
    }

    fn on_first_visit(model: &mut Model) {
        model.set_layout(Layout::Play);
        model.dialog = Some(Dialog::Welcome);
    }

    fn on_arrival(model: &mut Model, arrival: Arrival) {
        let saved_view = arrival.bookmark().view;
        model.close_review();
        model.page.bots.on_arrival(arrival);
        if arrival == Arrival::Chosen && model.page.settings.mode == Mode::Edit {
            model.page.settings.mode = Mode::Play;
        }
        if model.is_live() {
            model.set_layout(Layout::Play);
        }
        model.page.selected = None;
        model.page.view_target = Some(saved_view.map_or(ViewTarget::Stones, ViewTarget::Saved));
        model.on_board_changed();
    }

    fn on_step_shown(model: &mut Model) {
        model.page.view_target = Some(ViewTarget::ShownStep);
        model.page.bots.is_paused = true;
    }

    fn on_steps_gained(model: &mut Model) {
        if !model.resume_debugger() {
            Self::on_step_shown(model);
        }
        model.on_board_changed();
    }

    fn before_leaving_step(model: &mut Model) {
        model.leave_debugger();
    }

    fn before_undo(model: &mut Model) {
        model.unmark_game_taken_back();
    }

    fn after_update(model: &mut Model) {
        let has_rulers = model.page.settings.layout == Layout::Study || model.names_cells();
        model.view.set_bare(!has_rulers);
        model.refresh_game_page();
    }

    fn fit(model: &mut Model) {
        model.page.view_target = Some(ViewTarget::Stones);
    }

    fn stop(model: &mut Model) {
        model.page.bots.stop();
        model.stop_review();
        model.stop_script();
    }

    fn deselect(&mut self) {
        self.selected = None;
    }

    fn work(model: &mut Model) -> Work {
        model.work_on_page()
    }

    fn is_changing_document(&self) -> bool {
        self.run.is_some()
    }

    fn action_for_key(model: &Model, key: &str) -> Option<Action> {
        let toggle = |mode| {
            let is_on = model.mode() == mode;
            LookAction::SetMode(if is_on { Mode::Play } else { mode })
        };
        Some(match key {
            "w" => LookAction::FitBoard.into(),
            "g" => Dialog::GoTo.into(),
            "," => LookAction::PreviousBlock.into(),
            "." => LookAction::NextBlock.into(),
            "h" => Action::Page(FilottoAction::Bots(BotAction::ToggleHint)),
            "e" => toggle(Mode::Edit).into(),
            "i" => toggle(Mode::Inspect).into(),
            "c" => LookAction::FocusPrompt.into(),
            key => Action::Page(FilottoAction::Review(model.review_action_for_key(key)?)),
        })
    }

    /// In the debugger, the keys step through the script instead.
    fn action_for_stepping(&self, travel: Travel) -> Action {
        match self
            .debugger
            .as_ref()
            .and_then(|debugger| debugger.line_after(travel))
        {
            Some(line) => ConsoleAction::Debug(DebugRequest::Line(line)).into(),
            None => travel.into(),
        }
    }

    fn prefers_stepping(&self) -> bool {
        self.reviewer.is_open
    }

    fn name_of_cell(model: &Model, cell: Cell) -> String {
        model
            .short_name_of(cell)
            .unwrap_or_else(|| cell.to_string())
    }

    fn contents_of_cell(model: &Model, cell: Cell) -> String {
        model.describe_cell(cell)
    }

    fn takes_strokes(model: &Model, _: Option<Cell>) -> bool {
        model.mode() == Mode::Edit
    }

    fn zoom_target(model: &Model, point: Point) -> Option<Cell> {
        clusters::stone_near(model.document().board(), &model.view.camera(), point)
    }
}

impl Model {
    /// What a tap on the board does. The debugger's board cannot be changed, and neither can one
    /// under a phone's inspector.
    pub fn mode(&self) -> Mode {
        if self.page.debugger.is_some() || self.panel == Some(Panel::Inspector) {
            Mode::Inspect
        } else {
            self.page.settings.mode
        }
    }

    /// Such as h8, if cells are named so.
    pub fn short_name_of(&self, cell: Cell) -> Option<String> {
        let is_wanted = self.page.reviewer.options.names_cells;
        cell_name(cell, self.document().rules().size()).filter(|_| is_wanted)
    }

    pub fn names_cells(&self) -> bool {
        self.short_name_of(Cell::default()).is_some()
    }

    /// Whose stones Edit mode places, or `None` if it erases.
    pub fn brush(&self) -> Option<Player> {
        let number = self.page.settings.brush?;
        Some(
            self.document()
                .rules()
                .player(number)
                .unwrap_or(Player::FIRST),
        )
    }

    /// The player whom someone has chosen to watch.
    pub fn chosen_to_watch(&self) -> Option<Player> {
        let settings = &self.page.settings;
        let number = settings
            .watched
            .filter(|_| settings.layout == Layout::Study)?;
        self.document().rules().player(number).ok()
    }

    /// The player whose good and bad cells are highlighted.
    pub fn watched(&self) -> Player {
        let game = self.document();
        let of_debugged_line = || self.debugged_command()?.player(game.board());
        self.chosen_to_watch()
            .or_else(of_debugged_line)
            .unwrap_or(game.turn())
    }

    /// Whose stone a tap would place.
    pub fn next_stone(&self) -> Option<Player> {
        let game = self.document();
        match self.mode() {
            Mode::Play if self.is_live() => self.is_own_turn().then(|| game.turn()),
            Mode::Play => game.outcome().is_none().then(|| game.turn()),
            Mode::Edit => self.brush(),
            Mode::Inspect => None,
        }
    }

    /// Drops what no longer fits the board.
    fn on_board_changed(&mut self) {
        let board = self.open.document.board();
        let is_off_board = |cell: &mut Cell| !board.rules().area().contains(*cell);
        self.page.inspector.forget_board();
        self.page
            .selected
            .take_if(|cell| board.owner(*cell).is_none());
        self.hover.take_if(is_off_board);
        self.cursor.take_if(is_off_board);
        self.view.set_side(board.rules().size());
    }
}
