//! The state of a page, and the one function that changes it.

use super::clock::Stopwatch;
use super::library::{Arrival, Library};
use super::live::LiveAction;
use super::pointer::TapGuard;
use super::search::Searches;
use super::storage::{Autosave, DocumentId, OpenDocument};
use super::viewport::{Point, View};
use super::{Action, Dialog, Document, Effect, FocusTarget, Notice, Page, Panel, Timer};
use crate::Cell;
use crate::app::work::Work;
use crate::text::{self, Texts};

pub type FactsOf<P> = <<P as Page>::Document as Document>::Facts;

pub struct Model<P: Page> {
    pub page: P,
    pub open: OpenDocument<P::Document>,
    pub library: Library<P::Document>,
    pub view: View,
    pub hover: Option<Cell>,
    /// The keyboard's cell, or the one that a finger has previewed.
    pub cursor: Option<Cell>,
    /// Where a finger is, while it chooses the cursor's cell under a magnifier.
    pub aim: Option<Point>,
    /// The panel that a phone shows in its bottom sheet.
    pub panel: Option<Panel>,
    pub dialog: Option<Dialog>,
    pub notice: Option<Notice>,
    /// What came of copying a link in the open dialog.
    pub copy_outcome: Option<&'static str>,
    /// What was typed for a dialog's field before the dialog had the focus.
    pub typed_ahead: String,
    /// What a screen reader last heard.
    pub announcement: String,
    pub(super) autosave: Autosave<P>,
    pub(super) searches: Searches,
    pub(super) tap_guard: TapGuard,
    pub(super) stopwatch: Stopwatch,
    pub(super) is_hidden: bool,
    /// The time of the action at hand, in milliseconds since 1970.
    pub(super) now: f64,
    pub(super) random: fastrand::Rng,
    effects: Vec<Effect<FactsOf<P>>>,
    has_work: bool,
}

impl<P: Page> Model<P> {
    /// The seed must differ from tab to tab, since documents' ids come from it.
    pub fn new(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut model = Self {
            page: P::default(),
            open: OpenDocument::new(DocumentId::random(&mut random), P::Document::first()),
            library: Library::default(),
            view: View::new(P::TILING),
            hover: None,
            cursor: None,
            aim: None,
            panel: None,
            dialog: None,
            notice: None,
            copy_outcome: None,
            typed_ahead: String::new(),
            announcement: String::new(),
            autosave: Autosave::default(),
            searches: Searches::default(),
            tap_guard: TapGuard::default(),
            stopwatch: Stopwatch::default(),
            is_hidden: false,
            now: 0.0,
            random,
            effects: Vec::new(),
            has_work: true,
        };
        P::on_arrival(&mut model, Arrival::REPLACEMENT);
        model
    }

    /// Applies an action, and returns what must be done about it.
    pub fn update(&mut self, now: f64, action: Action<P>) -> Vec<Effect<FactsOf<P>>> {
        self.now = now;
        self.has_work = true;
        self.apply(action);
        P::after_update(self);
        self.send_waiting_search();
        self.save_changes();
        std::mem::take(&mut self.effects)
    }

    fn apply(&mut self, action: Action<P>) {
        match action {
            Action::Start(tab) => self.start(tab),
            Action::Hide => {
                self.is_hidden = true;
                self.end_session_pause();
            }
            Action::ShowAgain => {
                self.is_hidden = false;
                self.write_session_again();
            }
            Action::Timer(Timer::SessionPauseOver) => self.end_session_pause(),
            Action::Timer(Timer::ClockTick(tick)) => self.stopwatch.on_tick(tick),
            Action::Work => self.has_work = self.work().is_err(),
            Action::Timer(Timer::RetrySaving) => self.retry_saving(),
            Action::Timer(Timer::SearchMayEnd(id)) => self.let_search_end(id),
            Action::Timer(Timer::SearchOverdue(id)) => self.end_overdue_search(id),
            Action::Storage(reply) => self.on_storage_reply(reply),
            Action::Search(reply) => self.on_search_reply(reply),
            Action::Live(action) => P::on_live(self, action),
            Action::Fetched { path, text } => P::on_fetched(self, path, text),
            Action::Timer(Timer::LiveTick) => P::on_live(self, LiveAction::Tick),

            Action::Page(action) => P::update(self, action),
            Action::Board(input) => self.unless_busy(|model| P::on_board(model, input)),
            Action::Camera(camera_move) => self.move_camera(camera_move),
            Action::Travel(travel) => self.travel(travel),
            Action::Library(action) => self.update_library(action),
            Action::File(action) => self.update_files(action),
            Action::Stop => self.stop(),
            Action::Hover(cell) => self.hover = cell,
            Action::PressBoard { aim } => self.note_press(aim),
            Action::Aim(at) => self.aim_at(at),
            Action::EndAim => self.end_aim(),
            Action::CancelGesture => self.cancel_gesture(),
            Action::FocusBoard => {
                self.emit(Effect::Focus(FocusTarget::Board));
                self.show_cursor();
            }
            Action::ShowCursor => self.show_cursor(),
            Action::MoveCursor { direction, cells } => self.move_cursor(direction, cells),
            Action::Deselect => {
                self.cursor = None;
                self.clear_remark();
                self.page.deselect();
            }
            Action::Fit => P::fit(self),
            Action::TogglePanel(panel) if self.panel == Some(panel) => self.panel = None,
            Action::TogglePanel(panel) => self.panel = Some(panel),
            Action::OpenDialog(dialog) => self.open_dialog(dialog),
            Action::TypeAhead(letter) => self.typed_ahead.push(letter),
            Action::CloseDialog => {
                self.dialog = None;
                self.copy_outcome = None;
            }
            Action::Notify(Notice::Problem(problem)) => self.report(problem),
            Action::Notify(notice) => self.notice = Some(notice),
            Action::DismissNotice => self.notice = None,
            Action::ChooseLanguage(language) => self.emit(Effect::FetchTexts(language)),
            Action::TextsFetched(Some(texts)) => self.switch_language(texts),
            Action::TextsFetched(None) => self.report(text::cannot_fetch_language()),
        }
    }

    /// Whether [`Action::Work`] may have something to do.
    pub fn has_work(&self) -> bool {
        self.has_work
    }

    fn work(&mut self) -> Work {
        self.advance_opening()?;
        P::work(self)?;
        self.advance_conflicts()
    }

    pub fn document(&self) -> &P::Document {
        &self.open.document
    }

    /// Whether the open document is a game on a server.
    pub fn is_live(&self) -> bool {
        self.open.id.table().is_some()
    }

    /// Whether the open document is on its way somewhere, and cannot be edited yet.
    pub fn is_busy(&self) -> bool {
        self.has_long_job() || !self.document().is_settled()
    }

    pub(super) fn has_long_job(&self) -> bool {
        !self.autosave.has_read_session()
            || self.page.is_changing_document()
            || self.library.is_opening()
    }

    /// Makes a change to the open document, or says that it must wait.
    pub(super) fn unless_busy(&mut self, change: impl FnOnce(&mut Self)) {
        if self.is_busy() {
            return self.remark(text::board_is_busy());
        }
        self.clear_remark();
        change(self);
    }

    pub(super) fn stop(&mut self) {
        self.cancel_search();
        self.cancel_opening();
        P::stop(self);
    }

    fn open_dialog(&mut self, dialog: Dialog) {
        match dialog {
            Dialog::Library => self.request_listing(),
            Dialog::EarlierScripts => self.request_other_texts(),
            _ => {}
        }
        self.typed_ahead.clear();
        self.dialog = Some(dialog);
    }

    fn switch_language(&mut self, texts: Texts) {
        self.emit(Effect::RememberLanguage(texts.language()));
        texts.make_current();
        // These were worded in the other language.
        self.notice = None;
        self.announcement.clear();
    }

    pub(super) fn emit(&mut self, effect: Effect<FactsOf<P>>) {
        self.effects.push(effect);
    }

    pub(super) fn set_timer(&mut self, milliseconds: u32, timer: Timer) {
        self.emit(Effect::SetTimer {
            milliseconds,
            timer,
        });
    }

    pub(super) fn remark(&mut self, remark: impl Into<String>) {
        self.notice = Some(Notice::Remark(remark.into()));
    }

    pub(super) fn report(&mut self, problem: impl Into<String>) {
        // A dialog would hide the problem.
        self.dialog = None;
        self.notice = Some(Notice::Problem(problem.into()));
    }

    pub(super) fn clear_remark(&mut self) {
        self.notice
            .take_if(|notice| matches!(notice, Notice::Remark(_)));
    }
}
