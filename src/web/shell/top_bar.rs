//! The bar above every page.

use yew::prelude::*;

use crate::app::{Action, Dialog, Document, Facts, FactsOf, FileAction};
use crate::text::{self, Language, Site};
use crate::web::runtime::App;
use crate::web::widgets::{Icon, ToolButton};
use crate::web::{PageView, browser};

pub fn top_bar<P: PageView>(
    app: &App<P>,
    subtitle: &str,
    new_label: &'static str,
    own_buttons: Html,
) -> Html {
    let tool = |icon: Icon, label: &'static str, dialog: Dialog| {
        let onclick = app.callback(move |()| dialog.clone());
        html! { <ToolButton {icon} {label} labelled=true {onclick} /> }
    };
    let tools = html! {
        <>
            { tool(Icon::New, new_label, Dialog::New) }
            { tool(Icon::List, FactsOf::<P>::list_name(), Dialog::Library) }
            <ToolButton
                icon={Icon::Share}
                label={text::share()}
                labelled=true
                enabled={!app.model().is_busy()}
                onclick={app.callback(|()| FileAction::Share)}
            />
            { tool(Icon::Help, text::help(), Dialog::Help) }
        </>
    };
    let choose_language = app.callback(Action::ChooseLanguage);
    bar_of_page(
        P::Document::FORMAT,
        subtitle,
        own_buttons,
        tools,
        choose_language,
    )
}

/// For the page of this format. On a small screen `own_buttons` go into the menu, and `tools` stay.
pub fn bar_of_page(
    format: &str,
    subtitle: &str,
    own_buttons: Html,
    tools: Html,
    choose_language: Callback<Language>,
) -> Html {
    let here = Site::with_format(format);
    let links = html! {
        for site in Site::all() {
            <a href={site.address} aria-current={(Some(site) == here).then_some("page")}>
                { site.title }
            </a>
        }
    };
    let logo = html! { <img src="icon.svg" alt="" /> };
    let next_language = Language::current().next();
    html! {
        <header class="top-bar">
            <h1 class="unseen">{ here.map(|site| site.title) }</h1>
            { logo.clone() }
            // A large screen has the row of links, and a small one the menu.
            <nav class="pages" aria-label={text::pages()}>{ links.clone() }</nav>
            <details class="page-menu">
                <summary class="tool" aria-label={text::pages()}>
                    { logo }
                    <b>{ here.map(|site| site.title) }</b>
                    { Icon::Down.svg() }
                </summary>
                <nav aria-label={text::pages()} onclick={|_| _ = browser::close_open_menu()}>
                    <p>{ subtitle }</p>
                    { own_buttons.clone() }
                    { links }
                </nav>
            </details>
            <p class="rules">{ subtitle }</p>
            <div class="layout-buttons">{ own_buttons }</div>
            { tools }
            <button
                type="button"
                class="tool language"
                lang={next_language.tag}
                title={next_language.own_name}
                aria-label={next_language.own_name}
                onclick={choose_language.reform(move |_| next_language)}
            >
                { next_language.tag }
            </button>
        </header>
    }
}
