//! Sends searches to the worker, one at a time, and lets through only the results that are wanted.
//!
//! A busy worker hears nothing, so a search cannot be told to stop. A short one is left to end,
//! which keeps the worker's tables. Otherwise the worker itself is ended, and another is started.

use super::{Effect, Model, Page, Timer};
use crate::text;
use crate::worker::protocol::{Search, SearchId, SearchReply, SearchRequest, SearchResult};

/// How long past its own time a cancelled search for a move may run.
const OVERRUN_MS: u32 = 1000;
/// How long any other cancelled search may run. They keep nothing that is worth a wait.
const SHORT_GRACE_MS: u32 = 200;

#[derive(Default)]
pub struct Searches {
    last_id: SearchId,
    wanted: Option<Wanted>,
    /// What the worker is busy with, wanted or not.
    running: Option<Running>,
}

struct Wanted {
    id: SearchId,
    /// Until the worker is free to take it.
    unsent: Option<SearchRequest>,
    may_end: bool,
    /// Its last result, if that came before it may end.
    early_result: Option<SearchResult>,
}

struct Running {
    id: SearchId,
    /// How long it may go on once it is cancelled.
    grace_ms: u32,
}

impl<P: Page> Model<P> {
    pub fn is_searching(&self) -> bool {
        self.searches.wanted.is_some()
    }

    /// Starts a search in place of any other.
    pub(super) fn start_search(&mut self, search: Search, milliseconds: u32) {
        self.cancel_search();
        self.searches.last_id.0 += 1;
        let id = self.searches.last_id;
        let request = SearchRequest {
            id,
            seed: self.random.u64(..),
            milliseconds,
            search,
        };
        self.searches.wanted = Some(Wanted {
            id,
            unsent: Some(request),
            may_end: true,
            early_result: None,
        });
    }

    /// Holds back the last result of the search that was just started.
    pub(super) fn hold_result_for(&mut self, milliseconds: u32) {
        if let Some(wanted) = &mut self.searches.wanted {
            wanted.may_end = false;
            let timer = Timer::SearchMayEnd(wanted.id);
            self.set_timer(milliseconds, timer);
        }
    }

    pub(super) fn cancel_search(&mut self) {
        if let Some(cancelled) = self.searches.wanted.take()
            && let Some(running) = &self.searches.running
            && running.id == cancelled.id
        {
            self.set_timer(running.grace_ms, Timer::SearchOverdue(cancelled.id));
        }
    }

    pub(super) fn send_waiting_search(&mut self) {
        if self.searches.running.is_none()
            && let Some(wanted) = &mut self.searches.wanted
            && let Some(request) = wanted.unsent.take()
        {
            let grace_ms = match request.search {
                Search::Filotto(_) | Search::Hex(_) => request.milliseconds + OVERRUN_MS,
                Search::FilottoAnalysis(..) | Search::HexAnalysis(..) | Search::Labels(_) => {
                    SHORT_GRACE_MS
                }
            };
            let id = request.id;
            self.searches.running = Some(Running { id, grace_ms });
            self.emit(Effect::Search(request));
        }
    }

    pub(super) fn end_overdue_search(&mut self, id: SearchId) {
        let overdue = self.searches.running.take_if(|running| running.id == id);
        if overdue.is_some() {
            self.emit(Effect::EndWorker);
        }
    }

    pub(super) fn on_search_reply(&mut self, reply: SearchReply) {
        match reply {
            SearchReply::Progress { id, result } => {
                if self.searches.wanted_as(id).is_some() {
                    P::on_search_result(self, result);
                }
            }
            SearchReply::Done { id, result } => {
                self.searches.running.take_if(|running| running.id == id);
                if let Some(wanted) = self.searches.wanted_as(id) {
                    wanted.early_result = Some(result);
                    self.end_search_if_due();
                }
            }
            SearchReply::Failed => self.on_worker_failure(),
        }
    }

    pub(super) fn let_search_end(&mut self, id: SearchId) {
        if let Some(wanted) = self.searches.wanted_as(id) {
            wanted.may_end = true;
            self.end_search_if_due();
        }
    }

    fn end_search_if_due(&mut self) {
        let is_due = |wanted: &mut Wanted| wanted.may_end && wanted.early_result.is_some();
        let ended = self.searches.wanted.take_if(is_due);
        if let Some(result) = ended.and_then(|wanted| wanted.early_result) {
            self.guarding_taps(|model| P::on_search_result(model, result));
        }
    }

    fn on_worker_failure(&mut self) {
        self.emit(Effect::EndWorker);
        if let Some(failed) = self.searches.running.take()
            && self.searches.wanted_as(failed.id).is_some()
        {
            self.stop();
            self.report(text::worker_failed());
        }
    }
}

impl Searches {
    /// The wanted search, if it has this id. This is what keeps a stale result from being used.
    fn wanted_as(&mut self, id: SearchId) -> Option<&mut Wanted> {
        self.wanted.as_mut().filter(|wanted| wanted.id == id)
    }
}
