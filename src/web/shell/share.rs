//! The ways to take a document elsewhere.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::app::{Export, FileAction, Sharing};
use crate::play::history::Scope;
use crate::play::history::link::MAX_LINK_LENGTH;
use crate::text::{self, grouped};
use crate::web::PageView;
use crate::web::runtime::use_app;
use crate::web::widgets::{SmallButton, labelled_switch};

#[derive(Properties, PartialEq)]
pub struct ShareFormProps {
    pub sharing: Sharing,
    pub exports: Html,
}

#[component]
pub fn ShareForm<P: PageView>(props: &ShareFormProps) -> Html {
    let app = use_app::<P>();
    let Sharing { scope, link } = props.sharing.clone();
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
    let select_all = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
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
            <p class="soft" role="status">{ about }</p>
            <div>
                { labelled_switch(text::with_history(), scope == Scope::History, toggle) }
                <p class="soft">{ about_scope }</p>
            </div>
            <ul class="games">
                <ExportRow label={text::save_file()} about={text::about_file()} onclick={save} />
                { props.exports.clone() }
                <ExportRow
                    label={text::export_picture()}
                    about={text::about_picture()}
                    onclick={export_picture}
                />
            </ul>
        </div>
    }
}

#[derive(Properties, PartialEq)]
pub struct ExportRowProps {
    pub label: &'static str,
    /// What it gives.
    pub about: &'static str,
    pub onclick: Callback<()>,
}

#[component]
pub fn ExportRow(props: &ExportRowProps) -> Html {
    html! {
        <li>
            <div>{ props.about }</div>
            <SmallButton label={props.label} onclick={&props.onclick} />
        </li>
    }
}
