//! Carries out a model's effects, and sends it what comes of them.

use gloo_timers::callback::Timeout;
use wasm_bindgen_futures::spawn_local;

use super::worker::SearchWorker;
use super::{App, attention, files, focus, language, link, memos};
use crate::app::storage::StorageRequest;
use crate::app::{Action, ActionOf, Document, Effect, FileAction, Notice, ScreenAction, Sharing};
use crate::text::{self, Site};
use crate::web::{PageView, browser};
use crate::worker::protocol::{SearchReply, SearchRequest};

const FIRST_CUE_DELAY_MS: u32 = 30;

impl<P: PageView> App<P> {
    pub(super) fn carry_out(&self, effect: Effect) {
        match effect {
            Effect::Storage(request) => self.queue_for_storage(request),
            Effect::Journal(journal) => self.services().journal.write(journal.as_deref()),
            Effect::Search(request) => self.send_to_worker(&request),
            Effect::Live(effect) if P::HAS_GAMES => {
                self.services()
                    .network
                    .carry_out(effect, self.callback(Action::Live));
            }
            Effect::Cue(cue) if P::HAS_GAMES && self.speaker().is_started() => {
                self.speaker().play(cue)
            }
            Effect::Cue(cue) if P::HAS_GAMES => {
                // Starting the audio device takes several frames, so the first stone is painted before that.
                let app = self.clone();
                Timeout::new(FIRST_CUE_DELAY_MS, move || app.speaker().play(cue)).forget();
            }
            Effect::Live(_) | Effect::Cue(_) => {}
            Effect::Call(call) => {
                let site = Site::with_format(P::Document::FORMAT);
                attention::show_call(site.map_or("", |site| site.title), call);
            }
            Effect::KeepAwake(is_wanted) => attention::keep_awake(is_wanted),
            Effect::TellOtherTabs(text) => self.services().other_tabs.tell(&text),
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
                self.dispatch_later(async { ScreenAction::Copied(was_allowed.await).into() });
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
            Effect::LeaveMemo(memo) if memos::leave(&memo) => {}
            Effect::LeaveMemo(_) => self.dispatch_later(async {
                ScreenAction::Notify(Notice::Problem(text::storage_refused().into())).into()
            }),
            Effect::DropMemo(memo) => memos::remove(&memo),
            Effect::OpenOnPage {
                site,
                text,
                is_for_study,
            } => self.dispatch_later(async move {
                let Some(fragment) = link::pack(&text).await else {
                    let problem = text::cannot_open(text::other_page(site.title));
                    return ScreenAction::Notify(Notice::Problem(problem)).into();
                };
                let suffix = if is_for_study { link::STUDY_SUFFIX } else { "" };
                let _ = browser::window()
                    .location()
                    .set_href(&format!("{}{fragment}{suffix}", site.address));
                ScreenAction::CloseDialog.into()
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

    pub fn dispatch_later(&self, action: impl Future<Output = ActionOf<P>> + 'static) {
        let app = self.clone();
        spawn_local(async move { app.dispatch(action.await) });
    }

    fn queue_for_storage(&self, request: StorageRequest) {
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
