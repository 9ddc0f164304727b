//! The page's end of its worker.

use gloo_events::EventListener;
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent, Worker};
use yew::Callback;

use crate::play::history::record::{from_json, to_json};
use crate::web::browser;
use crate::worker::protocol::{SearchReply, SearchRequest};

#[wasm_bindgen]
extern "C" {
    /// Defined in `static/boot.js`, which knows where this build's files are.
    #[wasm_bindgen(js_name = startWorker, catch)]
    fn start_worker() -> Result<Worker, JsValue>;
}

/// Dropping it ends the worker, even in the middle of a search.
pub struct SearchWorker {
    worker: Worker,
    _listeners: [EventListener; 2],
}

impl SearchWorker {
    pub fn start(on_reply: Callback<SearchReply>) -> Option<Self> {
        let worker = start_worker().ok()?;
        let on_failure = on_reply.clone();
        let errors = browser::listen(&worker, "error", move |event: &Event| {
            event.prevent_default();
            on_failure.emit(SearchReply::Failed);
        });
        let messages = browser::listen(&worker, "message", move |event: &MessageEvent| {
            let json = event.data().as_string().unwrap_or_default();
            on_reply.emit(from_json(&json).unwrap_or(SearchReply::Failed));
        });
        Some(Self {
            worker,
            _listeners: [errors, messages],
        })
    }

    pub fn send(&self, request: &SearchRequest) -> Result<(), JsValue> {
        self.worker.post_message(&to_json(request).into())
    }
}

impl Drop for SearchWorker {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
