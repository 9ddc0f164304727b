//! Carries out a model's effects, and sends it what comes of them.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use gloo_timers::callback::Timeout;
use wasm_bindgen_futures::spawn_local;
use web_sys::File;

use super::database::IndexedDb;
use super::network::SocketSlot;
use super::tab::JournalFile;
use super::worker::SearchWorker;
use super::{App, files, focus, language, link};
use crate::app::storage::StorageRequest;
use crate::app::{Action, Effect, FactsOf, FileAction, FocusTarget, Notice, Sharing};
use crate::text;
use crate::web::{PageView, browser};
use crate::worker::protocol::{SearchReply, SearchRequest};

pub struct Services<P: PageView> {
    database: IndexedDb,
    journal: JournalFile,
    /// The requests that wait for the one which is being carried out.
    storage_queue: RefCell<VecDeque<StorageRequest<FactsOf<P>>>>,
    is_storage_busy: Cell<bool>,
    worker: RefCell<Option<SearchWorker>>,
    pub(super) socket: SocketSlot,
    /// It may have to be read again, in another encoding.
    pub(super) last_file: RefCell<Option<File>>,
    /// Its element may be hidden, or behind a dialog, until the page has been rendered.
    pub pending_focus: Cell<Option<FocusTarget>>,
}

impl<P: PageView> Services<P> {
    pub fn new(journal: JournalFile) -> Self {
        Self {
            journal,
            database: IndexedDb::named(P::FORMAT),
            storage_queue: RefCell::default(),
            is_storage_busy: Cell::new(false),
            worker: RefCell::default(),
            socket: RefCell::default(),
            last_file: RefCell::default(),
            pending_focus: Cell::default(),
        }
    }

    fn next_storage_request(&self) -> Option<StorageRequest<FactsOf<P>>> {
        self.storage_queue.borrow_mut().pop_front()
    }
}

impl<P: PageView> App<P> {
    pub(super) fn carry_out(&self, effect: Effect<FactsOf<P>>) {
        match effect {
            Effect::Storage(request) => self.queue_for_storage(request),
            Effect::Journal(journal) => self.services().journal.write(journal.as_deref()),
            Effect::Search(request) => self.send_to_worker(&request),
            Effect::Live(effect) => self.carry_out_live(effect),
            Effect::EndWorker => drop(self.services().worker.take()),
            Effect::SetTimer {
                milliseconds,
                timer,
            } => {
                let app = self.clone();
                Timeout::new(milliseconds, move || app.dispatch(Action::Timer(timer))).forget();
            }
            Effect::Download(download) => files::download(&download),
            Effect::DownloadPicture(name) => {
                if let Some(canvas) = self.canvas().cast() {
                    files::download_picture(name, &canvas);
                }
            }
            Effect::DownloadWholePicture(name) => {
                if let Some(canvas) = P::whole_picture(&self.model()) {
                    files::download_picture(name, &canvas);
                }
            }
            Effect::Fetch(path) => self.dispatch_later(async move {
                let text = files::fetch_text(path).await;
                Action::Fetched { path, text }
            }),
            Effect::Copy(text) => {
                let was_allowed = files::copy(&text);
                self.dispatch_later(async { FileAction::Copied(was_allowed.await).into() });
            }
            Effect::MakeLink(record, scope) => self.dispatch_later(async move {
                let link = link::make(&record).await;
                FileAction::LinkMade(Sharing { scope, link }).into()
            }),
            Effect::UnpackLink(packed) => {
                self.dispatch_later(async move {
                    FileAction::OpenLink(link::unpack(&packed).await).into()
                });
            }
            Effect::OpenOnPage(site, text) => self.dispatch_later(async move {
                let Some(fragment) = link::pack(&text).await else {
                    return Action::Notify(Notice::Problem(text::cannot_open(text::other_page(
                        site.title,
                    ))));
                };
                let _ = browser::window()
                    .location()
                    .set_href(&format!("{}{fragment}", site.address));
                Action::CloseDialog
            }),
            Effect::Focus(target) => {
                // The next key may come before the next render.
                focus::move_to(target);
                self.services().pending_focus.set(Some(target));
            }
            Effect::FetchTexts(language) => {
                self.dispatch_later(
                    async move { Action::TextsFetched(language::fetch(language).await) },
                )
            }
            Effect::RememberLanguage(chosen) => language::remember(chosen),
        }
    }

    pub fn dispatch_later(&self, action: impl Future<Output = Action<P>> + 'static) {
        let app = self.clone();
        spawn_local(async move { app.dispatch(action.await) });
    }

    fn queue_for_storage(&self, request: StorageRequest<FactsOf<P>>) {
        if let StorageRequest::WriteDocument(_) = request {
            self.services().database.ask_to_persist();
        }
        self.services()
            .storage_queue
            .borrow_mut()
            .push_back(request);
        if !self.services().is_storage_busy.replace(true) {
            spawn_local(self.clone().drain_storage_queue());
        }
    }

    async fn drain_storage_queue(self) {
        let services = self.services();
        while let Some(request) = services.next_storage_request() {
            let reply = request.carry_out(&services.database).await;
            self.dispatch(Action::Storage(reply));
        }
        services.is_storage_busy.set(false);
    }

    fn send_to_worker(&self, request: &SearchRequest) {
        let mut worker = self.services().worker.borrow_mut();
        if worker.is_none() {
            *worker = SearchWorker::start(self.callback(Action::Search));
        }
        let was_sent = worker
            .as_ref()
            .is_some_and(|worker| worker.send(request).is_ok());
        if !was_sent {
            self.dispatch_later(async { Action::Search(SearchReply::Failed) });
        }
    }
}
