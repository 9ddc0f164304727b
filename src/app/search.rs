//! Sends searches to the worker, one at a time, and lets through only the results that are wanted.
//!
//! A busy worker hears nothing, so a search cannot be told to stop. A short one is left to end,
//! which keeps the worker's tables. Otherwise the worker itself is ended, and another is started.

use super::{Effect, Outbox, Timer};
use crate::worker::protocol::{Search, SearchId, SearchReply, SearchRequest, SearchResult};

/// How long past its own time a cancelled search for a move or a verdict may run.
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

pub enum SearchEvent {
    /// Of the search that is wanted now. Another may follow, if that is still running.
    Found(SearchResult),
    Failed,
}

impl Searches {
    pub fn is_searching(&self) -> bool {
        self.wanted.is_some()
    }

    /// Starts a search in place of any other.
    pub fn start(&mut self, search: Search, milliseconds: u32, out: &mut Outbox) {
        self.cancel(out);
        self.last_id.0 += 1;
        let id = self.last_id;
        let seed = out.random.u64(..);
        self.wanted = Some(Wanted {
            id,
            unsent: Some(SearchRequest {
                id,
                seed,
                milliseconds,
                search,
            }),
            may_end: true,
            early_result: None,
        });
    }

    /// Holds back the last result of the search that was just started.
    pub fn hold_result_for(&mut self, milliseconds: u32, out: &mut Outbox) {
        if let Some(wanted) = &mut self.wanted {
            wanted.may_end = false;
            out.set_timer(milliseconds, Timer::SearchMayEnd(wanted.id));
        }
    }

    pub fn cancel(&mut self, out: &mut Outbox) {
        if let Some(cancelled) = self.wanted.take()
            && let Some(running) = &self.running
            && running.id == cancelled.id
        {
            out.set_timer(running.grace_ms, Timer::SearchOverdue(cancelled.id));
        }
    }

    /// Sends the wanted search, once the worker is free.
    pub fn send_waiting(&mut self, out: &mut Outbox) {
        if self.running.is_none()
            && let Some(wanted) = &mut self.wanted
            && let Some(request) = wanted.unsent.take()
        {
            let grace_ms = match request.search {
                Search::Move(..) => request.milliseconds + OVERRUN_MS,
                Search::Judge(..) => OVERRUN_MS,
                Search::Analysis(..) | Search::Pose(..) | Search::Labels(_) => SHORT_GRACE_MS,
            };
            self.running = Some(Running {
                id: request.id,
                grace_ms,
            });
            out.emit(Effect::Search(request));
        }
    }

    pub fn end_overdue(&mut self, id: SearchId, out: &mut Outbox) {
        if self.running.take_if(|running| running.id == id).is_some() {
            out.emit(Effect::EndWorker);
        }
    }

    pub fn on_reply(&mut self, reply: SearchReply, out: &mut Outbox) -> Option<SearchEvent> {
        match reply {
            SearchReply::Progress { id, result } => {
                self.wanted_as(id).and(Some(SearchEvent::Found(result)))
            }
            SearchReply::Done { id, result } => {
                self.running.take_if(|running| running.id == id);
                self.wanted_as(id)?.early_result = Some(result);
                self.end_if_due()
            }
            SearchReply::Failed => {
                out.emit(Effect::EndWorker);
                let failed = self.running.take()?;
                self.wanted_as(failed.id).and(Some(SearchEvent::Failed))
            }
        }
    }

    pub fn let_end(&mut self, id: SearchId) -> Option<SearchEvent> {
        self.wanted_as(id)?.may_end = true;
        self.end_if_due()
    }

    fn end_if_due(&mut self) -> Option<SearchEvent> {
        let is_due = |wanted: &mut Wanted| wanted.may_end && wanted.early_result.is_some();
        self.wanted
            .take_if(is_due)?
            .early_result
            .map(SearchEvent::Found)
    }

    /// The wanted search, if it has this id. This is what keeps a stale result from being used.
    fn wanted_as(&mut self, id: SearchId) -> Option<&mut Wanted> {
        self.wanted.as_mut().filter(|wanted| wanted.id == id)
    }
}
