//! The list of stored documents.

use wasm_bindgen::JsValue;
use yew::prelude::*;

use super::thumbnail::thumbnail;
use crate::app::storage::{DocumentId, Listed, Summary};
use crate::app::{Facts, FactsOf, FileAction, LibraryAction};
use crate::text::{self, Language};
use crate::web::runtime::{App, use_app};
use crate::web::widgets::{FileButton, Icon, KeptInput, SmallButton, ToolButton};
use crate::web::{PageView, browser};

#[derive(Properties, PartialEq)]
pub struct LibraryListProps {
    pub file_kinds: &'static str,
}

#[component]
pub fn LibraryList<P: PageView>(props: &LibraryListProps) -> Html {
    let app = use_app::<P>();
    let model = app.model();
    let list = match model.shell.library.listing() {
        None | Some([]) => html! { <p class="soft">{ text::no_games() }</p> },
        Some(listing) => html! {
            <ul class="games">{ for listing.iter().map(|listed| entry(&app, listed)) }</ul>
        },
    };
    html! {
        <div class="stack">
            if model.shell.library.is_listing_incomplete() {
                <p class="fault" role="alert">{ text::list_incomplete() }</p>
            }
            { list }
            <RecordField<P> />
            <footer>
                <p class="soft">{ props.file_kinds }</p>
                <OpenFileButton<P> look="button" />
            </footer>
        </div>
    }
}

/// A phone can paste only into a field. What is pasted opens at once, since a field would join its
/// lines.
#[component]
fn RecordField<P: PageView>() -> Html {
    let app = use_app::<P>();
    let field = use_node_ref();
    let open =
        Callback::from(move |text| app.read_pasted(text, |file| FileAction::Open(file).into()));
    let onpaste = {
        let open = open.clone();
        move |event: Event| {
            let is_empty = browser::value_of(&event).is_empty();
            if let Some(text) = browser::pasted_text(&event).filter(|_| is_empty) {
                event.prevent_default();
                open.emit(text);
            }
        }
    };
    let onsubmit = {
        let field = field.clone();
        move |event: SubmitEvent| {
            event.prevent_default();
            if let Some(text) = field
                .get()
                .and_then(|field| browser::string_property(&field, "value"))
            {
                open.emit(text);
            }
        }
    };
    html! {
        <form class="link" {onsubmit}>
            <input
                ref={field}
                required=true
                placeholder={text::paste_here()}
                aria-label={text::paste_here()}
                {onpaste}
            />
            <button>{ text::open_text() }</button>
        </form>
    }
}

fn entry<P: PageView>(app: &App<P>, Listed { id, summary }: &Listed<FactsOf<P>>) -> Html {
    let is_unreadable = summary.is_none() || app.model().shell.library.was_found_unreadable(id);
    let rescue = on_document(app, id, LibraryAction::Rescue);
    let delete = on_document(app, id, LibraryAction::Delete);
    let question = match id.table() {
        Some(_) => text::really_leave(),
        None => text::really_delete(),
    };
    let delete_if_sure = move |()| {
        if browser::confirm(question) {
            delete.emit(());
        }
    };
    html! {
        <li key={id.0.clone()}>
            if let Some(summary) = summary {
                { readable_entry(app, id, summary) }
            } else {
                <div>{ text::unreadable_entry() }</div>
            }
            if is_unreadable {
                <ToolButton icon={Icon::Download} label={text::rescue()} onclick={rescue} />
            }
            <ToolButton icon={Icon::Trash} label={text::delete()} onclick={delete_if_sure} />
        </li>
    }
}

fn readable_entry<P: PageView>(
    app: &App<P>,
    id: &DocumentId,
    summary: &Summary<FactsOf<P>>,
) -> Html {
    let rename = app.callback({
        let id = id.clone();
        move |event: InputEvent| LibraryAction::Rename(id.clone(), browser::value_of(&event))
    });
    let status = app.model().page.listed_status(id);
    let preview = summary.facts.preview();
    let in_words = preview.map(|preview| preview.describe(FactsOf::<P>::name_of));
    html! {
        <>
            { preview.map(|preview| thumbnail(&preview.thumbnail)) }
            <div>
                <KeptInput
                    value={summary.title.clone()}
                    placeholder={summary.facts.default_title()}
                    label={text::game_name()}
                    oninput={rename}
                />
                if let Some((players, result)) = in_words {
                    <p class="result">
                        if let Some(status) = status {
                            <span class={classes!("badge", status.is_urgent().then_some("turn"))}>
                                { status.sentence() }
                            </span>
                        } else if id.table().is_some() {
                            <span class="badge">{ text::online() }</span>
                        }
                        <b>{ result.filter(|_| status.is_none()) }</b><span>{ players }</span>
                    </p>
                }
                <p>{ format!("{} · {}", summary.facts.description(), date(summary.saved_at)) }</p>
            </div>
            if *id == app.model().shell.library.open().id {
                <span class="badge">{ text::open_now() }</span>
            } else {
                <SmallButton
                    label={text::open()}
                    onclick={on_document(app, id, LibraryAction::Open)}
                />
            }
        </>
    }
}

fn on_document<P: PageView>(
    app: &App<P>,
    id: &DocumentId,
    action: fn(DocumentId) -> LibraryAction,
) -> Callback<()> {
    let id = id.clone();
    app.callback(move |()| action(id.clone()))
}

fn date(milliseconds: f64) -> String {
    let style = js_sys::JSON::parse(r#"{"dateStyle":"medium","timeStyle":"short"}"#);
    let date = js_sys::Date::new(&milliseconds.into());
    let tag = Language::current().tag;
    date.to_locale_string(tag, &style.unwrap_or(JsValue::UNDEFINED))
        .into()
}

#[derive(Properties, PartialEq)]
pub struct OpenFileButtonProps {
    pub look: &'static str,
    #[prop_or(text::open_file())]
    pub label: &'static str,
}

/// Opens a file of any kind that the page takes.
#[component]
pub fn OpenFileButton<P: PageView>(props: &OpenFileButtonProps) -> Html {
    let app = use_app::<P>();
    let onfile = move |file| app.read_file(file, |file| FileAction::Open(file).into());
    html! { <FileButton label={props.label} look={props.look} {onfile} /> }
}
