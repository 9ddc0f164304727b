//! A browser may freeze a page that is left, to show it again on Back. In WebKit, a transaction that
//! is frozen with it blocks the database for every other page. So none is open at that time, and the
//! journal keeps what it would have written.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_events::EventListener;
use js_sys::Promise;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::PageTransitionEvent;

use crate::web::browser;

/// The one transaction that a page has open, if any.
#[derive(Default)]
pub struct TransactionSlot {
    pub open: RefCell<Option<idb::Transaction>>,
    /// It is resolved when the page is shown after it was last frozen.
    shown_again: RefCell<Option<Promise>>,
}

impl TransactionSlot {
    pub fn new() -> Rc<Self> {
        let slot = Rc::new(Self::default());
        let watched = slot.clone();
        let on_leaving = move |event: &PageTransitionEvent| {
            if event.persisted() {
                watched.abort();
                watched.shown_again.replace(Some(next_showing()));
            }
        };
        browser::listen(&browser::window(), "pagehide", on_leaving).forget();
        slot
    }

    pub async fn wait_until_shown(&self) {
        if let Some(shown_again) = self.shown_again.take() {
            let _ = JsFuture::from(shown_again).await;
        }
    }

    pub fn abort(&self) {
        if let Some(transaction) = self.open.take() {
            let _ = transaction.abort();
        }
    }
}

fn next_showing() -> Promise {
    Promise::new(&mut |resolve, _| {
        let on_showing = move |_: &_| drop(resolve.call0(&JsValue::NULL));
        EventListener::once(&browser::window(), "pageshow", on_showing).forget();
    })
}
