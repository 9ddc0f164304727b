//! The ways to take a document elsewhere.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::app::{Export, FileAction, Sharing};
use crate::play::history::Scope;
use crate::play::history::link::MAX_LINK_LENGTH;
use crate::text::{self, grouped};
use crate::web::PageView;
use crate::web::runtime::App;
use crate::web::widgets::{labelled_switch, small_button};

pub fn share_form<P: PageView>(app: &App<P>, sharing: Sharing, exports: Html) -> Html {
    let Sharing { scope, link } = sharing;
    let about = match link {
        Some(_) => app
            .model()
            .shell
            .screen
            .copy_outcome()
            .unwrap_or(text::about_link())
            .into(),
        None => text::too_long_for_link(grouped(MAX_LINK_LENGTH as u64)),
    };

    let (other_scope, about_scope) = match scope {
        Scope::Shown => (Scope::History, text::about_shown()),
        Scope::History => (Scope::Shown, text::about_history()),
    };
    let toggle = app.callback(move |()| FileAction::SetScope(other_scope));
    let save = app.callback(|()| FileAction::Export(Export::SharedRecord));
    let export_picture = app.callback(|()| FileAction::Export(Export::Picture));
    html! {
        <div class="stack">
            if let Some(link) = link {
                { link_row(app, link) }
            }
            <p
                class="soft"
                role="status"
            >
                { about }
            </p>
            <div>
                { labelled_switch(text::with_history(), scope == Scope::History, toggle) }
                <p class="soft">{ about_scope }</p>
            </div>
            <ul class="games">
                { export_row(text::save_file(), text::about_file(), save) }
                { exports }
                { export_row(text::export_picture(), text::about_picture(), export_picture) }
            </ul>
        </div>
    }
}

/// The link, and a button that copies it. It is empty while it is being made.
pub fn link_row<P: PageView>(app: &App<P>, link: String) -> Html {
    let select_all = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    html! {
        <div class="link">
            <input
                readonly=true
                aria-label={text::link()}
                value={link.clone()}
                onfocus={select_all}
            />
            <button
                class="primary"
                autofocus=true
                disabled={link.is_empty()}
                onclick={app.callback(move |_| FileAction::Copy(link.clone()))}
            >
                { text::copy_link() }
            </button>
        </div>
    }
}

pub fn export_row(label: &'static str, about: &'static str, onclick: Callback<()>) -> Html {
    html! {
        <li>
            <div>{ about }</div>
            { small_button(label, false, onclick) }
        </li>
    }
}
