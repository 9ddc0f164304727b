//! Keeps the worker on the state's inquiry. A busy worker hears nothing, so to cancel a search it is replaced.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Timeout;
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent, Worker};

use super::{Action, Page, Store};
use crate::web::browser;
use crate::worker::{LAST, PROGRESS};

#[wasm_bindgen]
extern "C" {
    /// Defined in `static/boot.js`, which knows where this build's files are.
    #[wasm_bindgen(js_name = startWorker, catch)]
    fn start_worker() -> Result<Worker, JsValue>;
}

#[derive(Clone)]
pub struct Inquiry {
    pub(super) id: u64,
    pub(super) question: Rc<str>,
    pub(super) least_ms: f64,
}

#[derive(Default)]
pub(super) struct Searcher {
    worker: RefCell<Option<(Worker, [EventListener; 2])>>,
    /// The inquiry that was sent last, and the time before which its last answer is held back.
    sent: Cell<Option<(u64, f64)>>,
    is_idle: Cell<bool>,
}

impl Searcher {
    pub fn follow<P: Page>(store: &Store<P>) {
        let (searcher, wanted) = (store.searcher(), store.state().inquiry.clone());
        if wanted.as_ref().map(|inquiry| inquiry.id) == searcher.sent.get().map(|(id, _)| id) {
            return;
        }
        let mut worker = searcher.worker.borrow_mut();
        worker
            .take_if(|_| !searcher.is_idle.get())
            .inspect(|(worker, _)| worker.terminate());
        searcher.sent.set(
            wanted
                .as_ref()
                .map(|inquiry| (inquiry.id, browser::now() + inquiry.least_ms)),
        );
        let Some(inquiry) = wanted else { return };
        *worker = worker.take().or_else(|| Self::hire(store));
        searcher.is_idle.set(false);
        if worker.as_ref().is_none_or(|(worker, _)| {
            worker
                .post_message(&JsValue::from(&*inquiry.question))
                .is_err()
        }) {
            Self::relay(store, "");
        }
    }

    fn hire<P: Page>(store: &Store<P>) -> Option<(Worker, [EventListener; 2])> {
        let (worker, store) = (start_worker().ok()?, store.clone());
        let hear = move |event: &Event| {
            event.prevent_default();
            Self::relay(
                &store,
                &event
                    .dyn_ref::<MessageEvent>()
                    .and_then(|message| message.data().as_string())
                    .unwrap_or_default(),
            );
        };
        let listen = |kind| {
            EventListener::new_with_options(
                &worker,
                kind,
                EventListenerOptions::enable_prevent_default(),
                hear.clone(),
            )
        };
        let listeners = [listen("message"), listen("error")];
        Some((worker, listeners))
    }

    /// Any message that is not an answer means that the worker has failed.
    fn relay<P: Page>(store: &Store<P>, message: &str) {
        let Some((id, earliest)) = store.searcher().sent.get() else {
            return;
        };
        let (last, store) = (message.strip_prefix(LAST), store.clone());
        let (text, is_last) = (
            last.or(message.strip_prefix(PROGRESS)).map(String::from),
            last.is_some(),
        );
        store.searcher().is_idle.set(is_last);
        let delay = if is_last {
            (earliest - browser::now()) as u32
        } else {
            0
        };
        Timeout::new(delay, move || {
            store.dispatch(Action::Answer { id, text, is_last })
        })
        .forget();
    }
}
