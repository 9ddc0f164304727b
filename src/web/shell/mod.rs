//! What the three pages share: the state's frame and its reducer, history, storage, files, keys and the worker.
//!
//! A page is a type that implements [`Page`]. Input becomes an [`Action`], the [`State`] applies it,
//! and the view and the painter read the result.

mod action;
pub mod bots;
mod document;
mod keeper;
mod keys;
mod library;
mod page;
mod scene;
mod searcher;
mod site;
mod state;
mod store;
pub mod text;
pub mod transfer;
pub mod view;

pub use action::{Action, Popup, Touch, Travel};
pub use document::{Document, Saved};
pub use library::{Arrival, Errand, Origin};
pub use page::{Page, Timeline};
pub use site::Site;
pub use state::{Notice, State};
pub use store::Store;

use super::browser;

pub async fn start<P: Page>() {
    super::language::Language::preferred().speak();
    let store = Store::<P>::new();
    keeper::restore(&store).await;
    transfer::open_link(store.clone()).await;
    keys::listen(&store);
    transfer::listen(&store);
    store.refresh();
    if let Some(root) = browser::find("#app") {
        yew::Renderer::<view::Root<P>>::with_root_and_props(root, view::Props { store }).render();
    }
}
