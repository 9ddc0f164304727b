//! Keeps storage in step with the state, in the background: one task for the games and one for the desk.

mod desk;
mod games;

use std::cell::{Cell, OnceCell};

use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::future::TimeoutFuture;
use wasm_bindgen_futures::spawn_local;

use super::{Page, Store};
use crate::web::browser;
use crate::web::storage::{Result, Storage, Transaction, Unavailable};
use desk::DeskKeeper;

/// The pause after storing the view and the settings, which change with every pixel of a drag.
const DESK_PAUSE_MS: u32 = 100;

pub struct Keeper<P: Page> {
    storage: OnceCell<Storage>,
    desk: DeskKeeper<P::Desk>,
    /// Each is false until the stored state has been read, and while its task runs.
    games_idle: Cell<bool>,
    desk_idle: Cell<bool>,
}

impl<P: Page> Keeper<P> {
    pub fn new() -> Self {
        Self {
            storage: OnceCell::new(),
            desk: DeskKeeper::default(),
            games_idle: Cell::new(false),
            desk_idle: Cell::new(false),
        }
    }

    fn begin(&self) -> Result<Transaction> {
        self.storage.get().ok_or(Unavailable)?.begin()
    }

    /// Starts storing whatever has changed.
    pub fn wake(store: &Store<P>) {
        if store.keeper().games_idle.replace(false) {
            let store = store.clone();
            spawn_local(async move {
                while games::do_next(&store).await {
                    store.refresh();
                }
                store.keeper().games_idle.set(true);
            });
        }
        if store.keeper().desk_idle.replace(false) {
            let store = store.clone();
            spawn_local(async move {
                while desk::store_if_changed(&store).await {
                    TimeoutFuture::new(DESK_PAUSE_MS).await;
                }
                store.keeper().desk_idle.set(true);
            });
        }
    }
}

/// Brings back what this tab, or else the last one, had open, and starts keeping it.
pub async fn restore<P: Page>(store: &Store<P>) {
    let keeper = store.keeper();
    match Storage::open(P::SITE.format()).await {
        Ok(storage) => _ = keeper.storage.set(storage),
        Err(Unavailable) => store.state_mut().library.failing = true,
    }
    let _ = desk::restore(store).await;
    while games::do_next(store).await {}
    keeper.games_idle.set(true);
    keeper.desk_idle.set(true);

    let store = store.clone();
    let leaving = move |event: &web_sys::Event| {
        // The browser then asks before it closes the page.
        if store
            .state_mut()
            .documents()
            .any(|document| document.saved != document.changes)
        {
            event.prevent_default();
        }
        let store = store.clone();
        spawn_local(async move { _ = desk::store_if_changed(&store).await });
    };
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&browser::window(), "beforeunload", options, leaving.clone())
        .forget();
    EventListener::new_with_options(&browser::document(), "visibilitychange", options, leaving)
        .forget();
}
