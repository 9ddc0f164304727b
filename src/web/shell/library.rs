//! The list of stored documents.

use yew::prelude::*;

use super::thumbnail::thumbnail;
use crate::app::storage::{DocumentId, Listed, Summary};
use crate::app::{Facts, FactsOf, FileAction, LibraryAction};
use crate::text;
use crate::web::runtime::App;
use crate::web::widgets::{Icon, KeptInput, ToolButton, file_button, small_button};
use crate::web::{PageView, browser};

pub fn library_list<P: PageView>(app: &App<P>, file_kinds: &'static str) -> Html {
    let model = app.model();
    let library = &model.shell.library;
    let has_pages = library.page() > 0 || library.has_older_page();
    let list = match library.listing() {
        None => Html::default(),
        Some([]) if has_pages => Html::default(),
        Some([]) => html! { <p class="soft">{ text::no_games() }</p> },
        Some(listing) => html! {
            <ul key={library.page()} class={classes!("games", has_pages.then_some("paged"))}>
                { for listing.iter().map(|listed| entry(app, listed)) }
            </ul>
        },
    };
    html! {
        <div class="stack">
            if model.shell.library.is_listing_incomplete() {
                <p class="fault" role="alert">{ text::list_incomplete() }</p>
            }
            { list }
            if has_pages {
                <div class="pager">
                    <ToolButton
                        icon={Icon::Back}
                        label={text::list_newer()}
                        enabled={library.page() > 0}
                        onclick={app.callback(|()| LibraryAction::ListNewer)}
                    />
                    <span role="status">{ text::list_page(library.page() + 1) }</span>
                    <ToolButton
                        icon={Icon::Forward}
                        label={text::list_older()}
                        enabled={library.has_older_page()}
                        onclick={app.callback(|()| LibraryAction::ListOlder)}
                    />
                </div>
            }
            { record_field(app) }
            <footer>
                <p class="soft">{ file_kinds }</p>
                { open_file_button(app, text::open_file(), "button") }
            </footer>
        </div>
    }
}

/// A phone can paste only into a field. What is pasted opens at once, since a field would join its
/// lines.
fn record_field<P: PageView>(app: &App<P>) -> Html {
    let app = app.clone();
    let field = NodeRef::default();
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
            <ToolButton
                icon={Icon::Trash}
                label={text::delete()}
                onclick={delete_if_sure}
            />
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
                        <b>{ result.filter(|_| status.is_none()) }</b>
                        <span>{ players }</span>
                    </p>
                }
                <p>
                    { format!("{} · {}", summary.facts.description(), browser::date_and_time(summary.saved_at)) }
                </p>
            </div>
            if *id == app.model().shell.library.open().id {
                <span class="badge">{ text::open_now() }</span>
            } else {
                { small_button(text::open(), false, on_document(app, id, LibraryAction::Open)) }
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

/// Opens a file of any kind that the page takes.
pub fn open_file_button<P: PageView>(
    app: &App<P>,
    label: &'static str,
    look: &'static str,
) -> Html {
    let onfile = app.file_callback(|file| FileAction::Open(file).into());
    file_button(label, look, onfile)
}
