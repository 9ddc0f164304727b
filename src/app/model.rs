//! The state of a page, and the one function that changes it.

use super::live::LiveAction;
use super::search::SearchEvent;
use super::storage::{Autosave, StorageReply, StorageRequest, StoredSession, Unavailable};
use super::work::Work;
use super::{
    Action, ActionOf, BoardInput, Dialog, Document, Effect, Event, FileAction, FocusTarget,
    LibraryAction, LinkFault, Page, ScreenAction, Sharing, Shell, TextFile, Timer, Travel,
};
use crate::play::history::Scope;
use crate::play::history::link::packed_in_link;
use crate::text::{self, Texts};

pub struct Model<P: Page> {
    pub shell: Shell<P::Document>,
    pub page: P,
    autosave: Autosave<P::Settings>,
    has_work: bool,
}

impl<P: Page> Model<P> {
    /// The seed must differ from tab to tab, since documents' ids come from it.
    pub fn new(seed: u64) -> Self {
        let mut shell = Shell::new(P::TILING, seed);
        let mut page = P::default();
        page.catch_up(&mut shell);
        Self {
            shell,
            page,
            autosave: Autosave::default(),
            has_work: true,
        }
    }

    /// Applies an action, and returns what must be done about it.
    pub fn update(&mut self, now: f64, action: ActionOf<P>) -> Vec<Effect> {
        self.shell.out.now = now;
        self.has_work = true;
        let camera = self.shell.view.camera();
        let is_unasked = matches!(
            action,
            Action::Search(_) | Action::Timer(_) | Action::Live(LiveAction::SocketMessage { .. })
        );
        self.route(action);
        if is_unasked && self.shell.view.camera() != camera {
            self.shell.pointer.void_press(now);
        }
        self.page.catch_up(&mut self.shell);
        self.page.refresh(&mut self.shell);
        self.announce_cursor();
        // Those two may have had something to say.
        self.page.catch_up(&mut self.shell);
        self.shell.searches.send_waiting(&mut self.shell.out);
        self.save_changes();
        self.shell.out.take_effects()
    }

    fn route(&mut self, action: ActionOf<P>) {
        let shell = &mut self.shell;
        match action {
            Action::Start(tab) => {
                shell.utc_offset_ms = tab.utc_offset_ms;
                self.autosave.start(tab, &mut shell.out);
            }
            Action::Hide | Action::ShowAgain => {
                shell.is_hidden = matches!(action, Action::Hide);
                self.autosave.on_visibility(shell.is_hidden);
                if !shell.is_hidden {
                    shell.library.look_for_news(&mut shell.out);
                }
            }
            Action::Work => self.has_work = self.work().is_err(),
            Action::Render => {}
            Action::Timer(timer) => self.on_timer(timer),
            Action::Storage(reply) => self.on_storage_reply(reply),
            Action::Search(reply) => {
                let event = shell.searches.on_reply(reply, &mut shell.out);
                self.on_search(event);
            }
            Action::Live(action) => self.tell(Event::Live(action)),
            Action::Fetched { path, text } => self.tell(Event::Fetched { path, text }),
            Action::OtherTab(message) => self.tell(Event::OtherTab(message)),
            Action::Memos(memos) => self.tell(Event::Memos(memos)),
            Action::Study => self.tell(Event::Study),

            Action::Page(action) => self.page.update(shell, action),
            Action::Board(input) => self.on_board(input),
            Action::Pointer(action) => {
                if let Some(input) =
                    shell
                        .pointer
                        .update(action, &shell.view.camera(), shell.out.now)
                {
                    self.on_board(input);
                }
            }
            Action::Camera(camera_move) => {
                shell.pointer.drop_aim();
                let document = shell.library.document();
                shell.view.update(camera_move, |camera, at| {
                    P::zoom_target(document, camera, at)
                });
            }
            Action::Screen(action) => self.update_screen(action),
            Action::Travel(travel) => self.travel(travel),
            Action::Library(action) => self.update_library(action),
            Action::File(action) => self.update_files(action),
            Action::Stop => self.page.stop(shell),

            Action::FocusBoard => {
                shell.out.emit(Effect::Focus(FocusTarget::Board));
                self.route(Action::ShowCursor);
            }
            Action::ShowCursor => shell.pointer.read_out(shell.cell_for_cursor()),
            Action::MoveCursor { direction, cells } => {
                let cell = shell.cell_toward(direction, cells);
                if shell.cursor_in_view().is_some() {
                    shell.view.reveal(cell);
                }
                shell.pointer.read_out(cell);
            }
            Action::Deselect => {
                shell.pointer.hide_cursor();
                shell.out.clear_remark();
                self.tell(Event::Deselect);
            }
            Action::Fit => self.tell(Event::Fit),

            Action::ChooseLanguage(language) => shell.out.emit(Effect::FetchTexts(language)),
            Action::TextsFetched(Some(texts)) => self.switch_language(texts),
            Action::TextsFetched(None) => shell.out.report(text::cannot_fetch_language()),
        }
    }

    fn tell(&mut self, event: Event) {
        self.page.on(&mut self.shell, event);
    }

    fn work(&mut self) -> Work {
        self.shell.library.advance_opening(&mut self.shell.out)?;
        self.page.work(&mut self.shell)?;
        self.shell.library.advance_conflicts(&mut self.shell.out)
    }

    fn on_timer(&mut self, timer: Timer) {
        match timer {
            Timer::SessionPauseOver => self.autosave.end_pause(),
            Timer::RetrySaving => {
                self.autosave.retry();
                self.shell.library.retry_saving();
            }
            Timer::SearchMayEnd(id) => {
                let event = self.shell.searches.let_end(id);
                self.on_search(event);
            }
            Timer::SearchOverdue(id) => self.shell.searches.end_overdue(id, &mut self.shell.out),
            Timer::ClockTick(tick) => self.tell(Event::ClockTick(tick)),
            Timer::LiveWatch => self.tell(Event::Live(LiveAction::Watch)),
            Timer::LiveTick => self.tell(Event::Live(LiveAction::Tick)),
        }
    }

    fn on_search(&mut self, event: Option<SearchEvent>) {
        match event {
            Some(SearchEvent::Found(result)) => self.tell(Event::Found(result)),
            Some(SearchEvent::Failed) => {
                self.page.stop(&mut self.shell);
                self.shell.out.report(text::worker_failed());
            }
            None => {}
        }
    }

    fn on_storage_reply(&mut self, reply: StorageReply) {
        let out = &mut self.shell.out;
        match reply {
            StorageReply::SessionRead(stored) => self.restore_session(stored),
            StorageReply::SessionWritten(result) => self.autosave.on_written(result, out),
            StorageReply::OtherTextsRead(texts) => {
                self.tell(Event::OtherTexts(texts.unwrap_or_default()))
            }
            StorageReply::Library(reply) => self.shell.library.on_reply(reply, out),
        }
    }

    fn restore_session(&mut self, stored: Result<Option<StoredSession>, Unavailable>) {
        let restored = self.autosave.restore(stored);
        let session = restored.session;
        self.page
            .restore(session.settings.clone(), &restored.texts, restored.is_own);
        self.autosave.take_texts_as_unchanged(self.page.texts());
        self.shell
            .library
            .restore(&session, restored.documents, &mut self.shell.out);
        if restored.is_first_visit {
            self.tell(Event::FirstVisit);
        }
    }

    fn save_changes(&mut self) {
        let Shell {
            library, view, out, ..
        } = &mut self.shell;
        if library.is_restored() {
            let is_step_made = !self.page.is_changing_document();
            library.save_changes(is_step_made, out);
            let session = library.session(*view, is_step_made, self.page.settings());
            self.autosave.save(session, self.page.texts(), out);
            if is_step_made {
                self.autosave
                    .write_journal(library.unsaved_documents(), out);
            }
            self.autosave
                .set_retry_timer(library.is_saving_failing(), out);
        }
    }

    fn on_board(&mut self, input: BoardInput) {
        let is_ignored = matches!(input, BoardInput::CancelStroke) && self.is_busy();
        if !is_ignored && self.page.may_change(&mut self.shell) {
            self.tell(Event::Board(input));
        }
    }

    fn announce_cursor(&mut self) {
        if let Some(cell) = self.shell.pointer.take_cell_to_read_out() {
            let (name, contents) = self.page.describe_cell(&self.shell, cell);
            self.shell.out.announce(format!("{name}: {contents}"));
        }
    }

    fn update_screen(&mut self, action: ScreenAction) {
        let out = &mut self.shell.out;
        match action {
            ScreenAction::OpenDialog(Dialog::Library) => self.shell.library.request_listing(out),
            ScreenAction::OpenDialog(Dialog::EarlierScripts) => {
                let tab = self.autosave.tab_id().into();
                out.request(StorageRequest::ReadOtherTexts { tab });
            }
            _ => {}
        }
        out.show(action);
    }

    fn travel(&mut self, travel: Travel) {
        // A board that is on its way to one step can turn toward another.
        let must_wait =
            self.page.has_long_job(&self.shell) || (travel.may_leave_document() && self.is_busy());
        if self.shell.out.admit_unless(must_wait) {
            self.tell(Event::Travel(travel));
        }
    }

    fn update_library(&mut self, action: LibraryAction) {
        let may_leave_document =
            matches!(action, LibraryAction::Open(_) | LibraryAction::Delete(_));
        if !may_leave_document || self.page.may_change(&mut self.shell) {
            self.shell.library.update(action, &mut self.shell.out);
        }
    }

    fn update_files(&mut self, action: FileAction) {
        let shell = &mut self.shell;
        match action {
            FileAction::Open(file) => {
                if let Some(file) = shell.accept(file, P::MAX_FILE_BYTES) {
                    self.open_file(file);
                }
            }
            FileAction::OpenLink(Ok(record)) => self.open_file(TextFile::pasted(record)),
            FileAction::OpenLink(Err(LinkFault::Damaged)) => {
                shell.out.report(text::cannot_open(text::damaged_link()))
            }
            FileAction::OpenLink(Err(LinkFault::TooLarge)) => {
                shell.out.report(text::cannot_open(text::past_limits()))
            }
            FileAction::Reread(reading) => self.tell(Event::Reread(reading)),
            FileAction::Share if let Some(dialog) = self.page.sharing_dialog() => {
                self.route(dialog.into())
            }
            FileAction::Share => shell.make_link(Scope::Shown),
            FileAction::SetScope(scope) => {
                shell.show_sharing(Sharing {
                    scope,
                    link: Some(String::new()),
                });
                shell.make_link(scope);
            }
            FileAction::LinkMade(sharing) if sharing.scope == shell.shared_scope() => {
                shell.show_sharing(sharing)
            }
            FileAction::LinkMade(_) => {}
            FileAction::Copy(text) => shell.out.emit(Effect::Copy(text)),
            FileAction::Export(export) => shell.export(export),
        }
    }

    fn open_file(&mut self, file: TextFile) {
        if let Some(packed) = packed_in_link(&file.text).filter(|_| !file.is_record()) {
            return self.shell.out.emit(Effect::UnpackLink(packed.into()));
        }
        if !file.is_record() || P::claims_json(&file.text) {
            return self.tell(Event::File(file));
        }
        match P::Document::load(&file.text, Vec::new()) {
            Ok(loader) => {
                self.page.make_way(&mut self.shell);
                self.shell
                    .library
                    .start_opening(loader, &mut self.shell.out);
            }
            Err(why) => self.shell.out.report(text::cannot_open(why)),
        }
    }

    fn switch_language(&mut self, texts: Texts) {
        let out = &mut self.shell.out;
        out.emit(Effect::RememberLanguage(texts.language()));
        texts.make_current();
        // These were worded in the other language.
        out.show(ScreenAction::DismissNotice);
        out.announce("");
    }

    pub fn document(&self) -> &P::Document {
        self.shell.document()
    }

    /// Whether [`Action::Work`] may have something to do.
    pub fn has_work(&self) -> bool {
        self.has_work
    }

    pub fn is_busy(&self) -> bool {
        self.page.is_busy(&self.shell)
    }

    /// Whether storage holds all that the page shows.
    pub fn is_saved(&self) -> bool {
        let has_unsaved = self.shell.library.unsaved_documents().next().is_some();
        !self.page.has_long_job(&self.shell) && !has_unsaved && self.autosave.is_saved()
    }

    pub fn is_saving_failing(&self) -> bool {
        self.autosave.is_failing() || self.shell.library.is_saving_failing()
    }
}
