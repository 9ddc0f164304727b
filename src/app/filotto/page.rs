//! Where each of this page's own actions and events goes.

use crate::app::game::Ladder;
use serde::{Deserialize, Serialize};

use super::console::{MAX_SCRIPT_BYTES, StoredConsole};
use super::{
    Action, Choice, ConsoleAction, DebugRequest, FilottoAction, Layout, LookAction, Scene,
    Settings, SettingsAction, Shell, Study, ViewTarget, clusters,
};
use crate::app::game::{
    CellNames, Control, GameAction, GameActionOf, Intent, Mode, Names, PlayEvent, Specifics,
};
use crate::app::library::{Arrival, LibraryEvent};
use crate::app::review::Options;
use crate::app::storage::NamedText;
use crate::app::viewport::{Camera, Point, Tiling};
use crate::app::work::Work;
use crate::app::{Dialog, Event, Panel, ScreenAction, TextFile, Travel};
use crate::filotto::{Game, Variant};
use crate::judge::FailureFile;
use crate::play::history::record::has_format;
use crate::play::{MAX_EDITS, MAX_STONES, Rules};
use crate::script::{ScriptTarget, is_meant_as_script};
use crate::text::{self, grouped};
use crate::{Cell, Player, hex, notation};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StoredSettings {
    settings: Settings,
    #[serde(flatten)]
    console: StoredConsole,
}

impl Specifics for Study {
    const TILING: Tiling = Tiling::Squares;
    const MAX_FILE_BYTES: usize = MAX_SCRIPT_BYTES;
    const PAINTS_OVER_STONES: bool = false;

    type Rules = Variant;
    type Choice = Choice;
    type Action = FilottoAction;
    type Settings = StoredSettings;

    fn intent(action: &FilottoAction) -> Intent {
        action.intent()
    }

    fn update(
        &mut self,
        shell: &mut Shell,
        action: FilottoAction,
        may_assist: bool,
    ) -> Option<GameActionOf<Self>> {
        match action {
            FilottoAction::Console(action) => return self.update_console(shell, action),
            FilottoAction::Look(action) => self.update_look(shell, action),
            FilottoAction::Set(action) => self.set(shell, action),
            FilottoAction::ClimbFrom(rung) => {
                self.set(shell, SettingsAction::SetLayout(Layout::Play));
                let game = super::NewGame::against_the_computer(Ladder::climbed_to(rung));
                return Some(GameAction::New(Box::new(game)));
            }
            FilottoAction::ExportScript => {
                shell.download_as("txt", "text/plain", &shell.document().position_script())
            }
            FilottoAction::ExportFigure => self.export_figure(shell, may_assist),
        }
        None
    }

    fn on(&mut self, shell: &mut Shell, event: Event, _: CellNames) {
        match event {
            Event::Library(event) => self.on_library(shell, event),
            Event::FirstVisit => {
                self.set(shell, SettingsAction::SetLayout(Layout::Play));
                shell.out.show(ScreenAction::OpenDialog(Dialog::Welcome));
            }
            Event::Study => self.set(shell, SettingsAction::SetLayout(Layout::Study)),
            Event::OtherTexts(texts) => self.console.take_other_texts(&texts),
            Event::Fit => self.view_target = Some(ViewTarget::Stones),
            Event::Deselect => self.inspector.select(None),
            Event::Stop => _ = self.update_console(shell, ConsoleAction::Stop),
            _ => {}
        }
    }

    fn on_play(&mut self, shell: &mut Shell, event: PlayEvent) {
        match event {
            PlayEvent::Playing => self.set(shell, SettingsAction::SetMode(Mode::Play)),
            PlayEvent::ReviewOpened => {
                self.inspector.list_blocks(false);
                super::look::close_in_if_narrow(shell);
            }
            PlayEvent::Leaving => self.console.leave_debugger(shell.library.document_mut()),
            PlayEvent::BoardChanged => self.on_board_changed(shell),
            PlayEvent::Moved => super::look::reveal_winning_row(shell, !self.is_studying()),
            PlayEvent::StoneTapped(stone) => self.toggle_selection(shell, stone),
            PlayEvent::Inspected(cell) => {
                let stone = shell.document().board().owner(cell).map(|_| cell);
                self.inspector.select(stone);
                shell.pointer.read_out(cell);
            }
        }
    }

    fn refresh(&mut self, shell: &mut Shell, _: CellNames) {
        shell.view.set_tight(!self.is_studying());
    }

    fn is_studying(&self) -> bool {
        self.settings.layout == Layout::Study
    }

    fn urgent_work(&mut self, shell: &mut Shell, cells: CellNames) -> Work {
        self.advance_run(shell)?;
        self.advance_view(shell, cells)?;
        self.advance_debugger(shell)
    }

    fn other_work(&mut self, shell: &mut Shell) -> Work {
        let debugged = self
            .console
            .debugged_command()
            .and_then(|command| command.cell());
        let board = shell.library.document_mut().board_mut();
        self.inspector
            .work(board, shell.pointer.pointed_at(), debugged)
    }

    fn is_changing_game(&self) -> bool {
        self.console.is_running()
    }

    fn why_full(game: &Game, edits: usize, stones: usize) -> Option<String> {
        let has_room = game.has_room_for(edits, stones as u64);
        (!has_room).then(|| text::game_is_full(grouped(MAX_STONES), grouped(MAX_EDITS as u64)))
    }

    fn brush(&self, rules: Variant) -> Option<Player> {
        self.settings.brush_under(rules.shape)
    }

    /// The debugger's board cannot be changed, and neither can one under a phone's inspector.
    fn mode(&self, shell: &Shell) -> Mode {
        if self.console.debugger().is_some() || shell.screen.panel() == Some(Panel::Inspector) {
            Mode::Inspect
        } else {
            self.settings.mode
        }
    }

    fn cell_names(&self, options: Options) -> CellNames {
        if options.names_cells || !self.is_studying() {
            CellNames::Letters
        } else {
            CellNames::Numbers
        }
    }

    fn describe_free_cell(
        &self,
        names: Names<Variant>,
        control: Control<Variant>,
        cell: Cell,
    ) -> String {
        Scene::new(self, names, control.mode, control.may_assist(), None).describe_free_cell(cell)
    }

    fn settings(&self) -> StoredSettings {
        StoredSettings {
            settings: self.settings.clone(),
            console: self.console.stored(),
        }
    }

    fn restore(&mut self, stored: StoredSettings, texts: &[NamedText]) {
        self.settings = stored.settings;
        self.console.restore(stored.console, texts);
    }

    fn texts(&self) -> Vec<NamedText> {
        self.console.texts()
    }

    fn claims_json(json: &str) -> bool {
        FailureFile::is_meant_by(json) || has_format(json, hex::record::FORMAT)
    }

    fn action_for_fragment(fragment: &str) -> Option<FilottoAction> {
        let rung = fragment.strip_prefix(Ladder::LINK_PREFIX)?.parse().ok()?;
        Some(FilottoAction::ClimbFrom(rung))
    }

    /// While Compare is open, a file is taken for another program's output.
    fn action_for_file(&self, shell: &Shell, file: TextFile) -> GameActionOf<Self> {
        let text = &file.text;
        let action = if FailureFile::is_meant_by(text) || shell.screen.shows(&Dialog::Compare) {
            ConsoleAction::Compare(file)
        } else if has_format(text, hex::record::FORMAT)
            || notation::has_signature(text)
            || !is_meant_as_script(text)
        {
            return GameAction::OpenRecord(file);
        } else {
            ConsoleAction::Open(file)
        };
        GameAction::Own(FilottoAction::Console(action))
    }

    fn action_for_key(&self, shell: &Shell, key: &str) -> Option<Action> {
        let toggle = |mode| {
            SettingsAction::SetMode(if self.mode(shell) == mode {
                Mode::Play
            } else {
                mode
            })
        };
        Some(match key {
            "w" => LookAction::FitBoard.into(),
            "g" => Dialog::GoTo.into(),
            "," => LookAction::PreviousBlock.into(),
            "." => LookAction::NextBlock.into(),
            "e" => toggle(Mode::Edit).into(),
            "i" => toggle(Mode::Inspect).into(),
            "c" => LookAction::FocusPrompt.into(),
            _ => return None,
        })
    }

    /// In the debugger, the keys step through the script instead.
    fn action_for_stepping(&self, travel: Travel) -> Action {
        match self
            .console
            .debugger()
            .and_then(|debugger| debugger.line_after(travel))
        {
            Some(line) => ConsoleAction::Debug(DebugRequest::Line(line)).into(),
            None => travel.into(),
        }
    }

    fn takes_strokes_off_the_board() -> bool {
        true
    }

    fn zoom_target(game: &Game, camera: &Camera, point: Point) -> Option<Cell> {
        clusters::stone_near(game.board(), camera, point)
    }
}

impl Study {
    fn on_library(&mut self, shell: &mut Shell, event: LibraryEvent) {
        match event {
            LibraryEvent::Arrived(arrival) => {
                self.console.forget_debugger();
                if shell.library.open().id.table().is_some() {
                    self.set(shell, SettingsAction::SetLayout(Layout::Play));
                } else if arrival == Arrival::Chosen && self.settings.mode == Mode::Edit {
                    self.settings.update(SettingsAction::SetMode(Mode::Play));
                }
                self.inspector.select(None);
                self.view_target = Some(
                    arrival
                        .bookmark()
                        .view
                        .map_or(ViewTarget::Stones, ViewTarget::Saved),
                );
                self.on_board_changed(shell);
            }
            LibraryEvent::StepShown { .. } => {
                self.console.forget_debugger();
                self.view_target = Some(ViewTarget::ShownStep);
            }
            LibraryEvent::Updated => {
                if !self.console.resume_debugger(shell.library.document_mut()) {
                    self.view_target = Some(ViewTarget::ShownStep);
                }
                self.on_board_changed(shell);
            }
            LibraryEvent::Deleted { .. } => {}
        }
    }

    fn toggle_selection(&mut self, shell: &mut Shell, stone: Cell) {
        let was_selected = self.inspector.selected() == Some(stone);
        self.inspector.select((!was_selected).then_some(stone));
        if shell.pointer.cursor() != Some(stone) {
            shell.pointer.hide_cursor();
        }
    }

    /// Drops what no longer fits the board.
    pub(super) fn on_board_changed(&mut self, shell: &mut Shell) {
        let has_new_size = shell.document().rules().size() != shell.view.camera().side;
        self.inspector.follow(shell.document().board());
        shell.fit_parts_to_board();
        if has_new_size {
            shell.view.fit_board();
            if let None | Some(ViewTarget::ShownStep | ViewTarget::DebuggedLine(None)) =
                self.view_target
            {
                self.view_target = Some(ViewTarget::Stones);
            }
        }
    }

    /// Play keeps nothing of Study that it has no control for.
    pub(super) fn set(&mut self, shell: &mut Shell, action: SettingsAction) {
        self.settings.update(action);
        match action {
            SettingsAction::SetLayout(layout) => {
                shell.out.show(ScreenAction::SetPanel(None));
                if layout == Layout::Play {
                    self.inspector.list_blocks(false);
                    self.console.leave_debugger(shell.library.document_mut());
                }
            }
            SettingsAction::SetMode(_) => {
                shell.out.show(ScreenAction::ClosePanel(Panel::Inspector));
                self.console.leave_debugger(shell.library.document_mut());
            }
            SettingsAction::ShowConsole(is_open) => shell
                .out
                .show(ScreenAction::SetPanel(is_open.then_some(Panel::Console))),
            _ => {}
        }
    }
}
