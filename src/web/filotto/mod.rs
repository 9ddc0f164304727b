//! The Filotto page. Input becomes an `Action`, the `State` applies it, and the view and the painter read the result.

mod action;
mod keeper;
mod keys;
mod paint;
mod scene;
mod state;
mod store;
mod text;
mod transfer;
mod view;

use super::browser;
use store::Store;

pub async fn start() {
    let store = Store::new();
    keeper::restore(&store).await;
    transfer::open_link(store.clone()).await;
    keys::listen(&store);
    transfer::listen(&store);
    if let Some(root) = browser::find("#app") {
        yew::Renderer::<view::Page>::with_root_and_props(root, view::Props { store }).render();
    }
}
