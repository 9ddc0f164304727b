//! Where each action and each event goes.

use crate::app::review::Choice;
use crate::notation::Reading;
use serde::{Deserialize, Serialize};

use super::{GameAction, GameActionOf, GamePage, GameShell, Intent, Mode, PlayEvent, Specifics};
use crate::Cell;
use crate::app::library::{Arrival, LibraryEvent};
use crate::app::live::{ListedStatus, LiveAction};
use crate::app::review::Options;
use crate::app::review::ReviewAction;
use crate::app::storage::{DocumentId, NamedText};
use crate::app::viewport::{Camera, Point, Tiling};
use crate::app::work::{Unfinished, Work};
use crate::app::{Action, ActionOf, BoardInput, Dialog, Event, Page, Travel};
use crate::live::Phase;
use crate::play::{EDITS_AT_ONCE, Game, Position};

/// What a tab stores.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameSettings<Own: Default> {
    #[serde(flatten)]
    own: Own,
    paused: bool,
    #[serde(skip_serializing_if = "Options::is_default")]
    review: Options,
}

impl<S: Specifics> Page for GamePage<S> {
    const TILING: Tiling = S::TILING;
    const MAX_FILE_BYTES: usize = S::MAX_FILE_BYTES;

    type Document = Game<S::Rules>;
    type Action = GameActionOf<S>;
    type Settings = GameSettings<S::Settings>;

    fn update(&mut self, shell: &mut GameShell<S>, action: Self::Action) {
        if !self.admit(shell, intent_of::<S>(&action)) {
            return;
        }
        let must_wait = matches!(
            action,
            GameAction::New(_) | GameAction::StartFrom(_) | GameAction::Play(_)
        );
        if must_wait && !self.may_change(shell) {
            return;
        }
        match action {
            GameAction::New(new) => {
                let open = shell.library.open();
                let players_before = (!open.has_guests).then_some(&open.document.seats);
                let game = new.game(players_before, shell.out.random.u64(..));
                self.start(shell, game);
            }
            GameAction::StartFrom(game) => {
                shell.library.open_brought(*game, &mut shell.out);
                self.begin(shell);
            }
            GameAction::Play(action) => self.update_play(shell, action),
            GameAction::Review(action) => self.update_review(shell, action),
            GameAction::ToggleHint => {
                shell.out.clear_remark();
                self.bots.toggle_hint();
            }
            GameAction::OpenRecord(file) => self.open_record(shell, &file, Reading::default()),
            GameAction::ExportSgf => super::records::download_sgf(shell),
            GameAction::Own(action) => {
                let may_assist = self.control(shell).may_assist();
                if let Some(action) = self.own.update(shell, action, may_assist) {
                    self.update(shell, action);
                }
            }
        }
    }

    fn on(&mut self, shell: &mut GameShell<S>, event: Event) {
        match event {
            Event::Board(input) => self.on_board(shell, input),
            Event::Travel(travel) => self.travel(shell, travel),
            Event::File(file) => self.update(shell, self.own.action_for_file(shell, file)),
            Event::Reread(reading) => self.reread(shell, reading),
            Event::Found(result) => self.take_result(shell, result),
            Event::Live(action) => self.update_live(shell, action),
            Event::Memos(memos) => self.ladder.take_memos(&memos),
            // A puzzle names its cells as h8.
            Event::Study => {
                self.reviewer.set(Choice::CellNames(true));
                self.own.on(shell, event, self.cell_names());
            }
            Event::ClockTick(tick) => self.stopwatch.on_tick(tick),
            Event::OtherTab(message) => self.hear_other_tab(shell, &message),
            Event::Library(LibraryEvent::Deleted { id, was_finished }) => {
                if let Some(table) = id.table().map(String::from) {
                    self.update_live(
                        shell,
                        LiveAction::Leave {
                            table,
                            was_finished,
                        },
                    );
                }
            }
            Event::Library(LibraryEvent::Arrived(arrival)) => {
                self.on_arrival(shell, arrival);
                self.own.on(shell, event, self.cell_names());
            }
            Event::Library(LibraryEvent::Updated) => {
                self.stopwatch.end_turn_if_past(shell.document());
                self.own.on(shell, event, self.cell_names());
            }
            Event::Stop => {
                self.bots.stop();
                self.reviewer.stop(shell.document());
                self.own.on(shell, event, self.cell_names());
            }
            _ => self.own.on(shell, event, self.cell_names()),
        }
    }

    fn refresh(&mut self, shell: &mut GameShell<S>) {
        self.own.refresh(shell, self.cell_names());
        self.live
            .follow(&shell.library, &shell.screen, &mut shell.out);
        self.follow_with_review(shell);
        self.follow_turn(shell);
        self.drop_unwanted_job(shell);
        self.follow_with_cues(shell);
    }

    fn work(&mut self, shell: &mut GameShell<S>) -> Work {
        if !shell.document().is_settled() {
            shell.library.document_mut().settle(EDITS_AT_ONCE);
            self.own.on_play(shell, PlayEvent::BoardChanged);
            return Err(Unfinished);
        }
        self.own.urgent_work(shell, self.cell_names())?;
        self.start_next_job(shell)?;
        self.own.other_work(shell)
    }

    fn is_changing_document(&self) -> bool {
        self.own.is_changing_game()
    }

    fn settings(&self) -> Self::Settings {
        GameSettings {
            own: self.own.settings(),
            paused: self.bots.is_paused(),
            review: self.reviewer.options(),
        }
    }

    fn texts(&self) -> Vec<NamedText> {
        self.own.texts()
    }

    fn restore(&mut self, settings: Self::Settings, texts: &[NamedText], is_own: bool) {
        self.own.restore(settings.own, texts);
        self.reviewer.restore(settings.review);
        self.is_session_borrowed = !is_own;
        if settings.paused {
            self.bots.pause();
        }
    }

    fn claims_json(json: &str) -> bool {
        S::claims_json(json)
    }

    /// A link with the moves so far is not what a live game's players mean to send.
    fn sharing_dialog(&self) -> Option<Dialog> {
        let table = self.live.table()?;
        (table.phase() != Phase::Over).then_some(Dialog::Table)
    }

    fn action_for_fragment(fragment: &str) -> Option<Self::Action> {
        S::action_for_fragment(fragment).map(GameAction::Own)
    }

    fn listed_status(&self, id: &DocumentId) -> Option<ListedStatus> {
        self.live.listed_status(id)
    }

    fn action_for_key(&self, shell: &GameShell<S>, key: &str) -> Option<ActionOf<Self>> {
        Some(match key {
            "h" => Action::Page(GameAction::ToggleHint),
            "a" if self.reviewer.is_open() => ReviewAction::Close.into(),
            "a" => ReviewAction::Start.into(),
            "v" => ReviewAction::NextVariation.into(),
            "m" => ReviewAction::ToMainLine.into(),
            _ => self.own.action_for_key(shell, key)?,
        })
    }

    fn prefers_stepping(&self) -> bool {
        self.reviewer.is_open()
    }

    fn action_for_stepping(&self, travel: Travel) -> ActionOf<Self> {
        self.own.action_for_stepping(travel)
    }

    fn describe_cell(&self, shell: &GameShell<S>, cell: Cell) -> (String, String) {
        let names = self.names(shell);
        let contents = match names.game.position().owner(cell) {
            Some(owner) => names.player(owner),
            None => self
                .own
                .describe_free_cell(names, self.control(shell), cell),
        };
        (names.cell(cell), contents)
    }

    fn takes_strokes(&self, shell: &GameShell<S>, from: Option<Cell>, _: bool) -> bool {
        self.own.mode(shell) == Mode::Edit && (from.is_some() || S::takes_strokes_off_the_board())
    }

    fn zoom_target(game: &Game<S::Rules>, camera: &Camera, point: Point) -> Option<Cell> {
        S::zoom_target(game, camera, point)
    }
}

fn intent_of<S: Specifics>(action: &GameActionOf<S>) -> Intent {
    match action {
        GameAction::Play(action) => action.intent(),
        GameAction::Review(action) => action.intent(),
        GameAction::ToggleHint => Intent::Assist,
        GameAction::Own(action) => S::intent(action),
        GameAction::New(_)
        | GameAction::StartFrom(_)
        | GameAction::OpenRecord(_)
        | GameAction::ExportSgf => Intent::Harmless,
    }
}

impl<S: Specifics> GamePage<S> {
    fn on_board(&mut self, shell: &mut GameShell<S>, input: BoardInput) {
        if !input.continues_stroke() {
            shell.end_stroke();
        }
        match (self.own.mode(shell), input) {
            (Mode::Play, BoardInput::Activate { cell, is_imprecise }) => {
                self.tap(shell, cell, is_imprecise)
            }
            _ if self.control(shell).is_live() => {}
            (Mode::Edit, input) => self.edit(shell, input),
            (Mode::Inspect, BoardInput::Activate { cell, .. }) => {
                self.own.on_play(shell, PlayEvent::Inspected(cell))
            }
            _ => {}
        }
    }

    /// A game that is opened waits, unless it is only being restored.
    fn on_arrival(&mut self, shell: &mut GameShell<S>, arrival: Arrival) {
        self.close_review(shell);
        let history = shell.document().history();
        self.steps_at_arrival = history.step_count();
        self.bots.carry_over_to(history.shown_position());
        let may_run_elsewhere = std::mem::take(&mut self.is_session_borrowed)
            && self.control(shell).has_clock_started();
        if may_run_elsewhere || !matches!(arrival, Arrival::Replacement(_)) {
            self.bots.pause();
        }
        shell.fit_parts_to_board();
        if !matches!(arrival, Arrival::Replacement(_)) {
            shell.announce_step(self.cell_names());
        }
    }
}
