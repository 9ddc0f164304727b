//! The bar above every page.

use crate::web::language::Language;
use crate::web::shell::{Action, Page, Popup, Site, State, Store, text, transfer};
use crate::web::widgets::{Icon, Tag, button, labelled_button, tag, tagged};

pub fn top_bar<P: Page>(store: &Store<P>, state: &State<P>, subtitle: String) -> Tag {
    let link = |&site: &Site| {
        tagged("a", site.name()).attr("href", site.url()).attr_if(
            site == P::SITE,
            "aria-current",
            "page",
        )
    };
    let (links, logo) = (
        |selector| {
            tag(selector)
                .label(text::pages())
                .with_all(Site::ALL.iter().map(link))
        },
        || tag("img").attr("src", "icon.svg").attr("alt", ""),
    );
    // A small screen has the menu, and a large one the row of links.
    let menu = tag("details.page-menu")
        .with(
            tag("summary.tool")
                .label(text::pages())
                .with(logo())
                .with(Icon::Down.tag()),
        )
        .with(links("nav"));
    let (words, other) = (P::words(), Language::current().other());
    let language =
        button("button.tool.language", store.on(Action::SwitchLanguage)).attr("lang", other.tag());
    tag("header.top-bar")
        .with(tagged("h1.unseen", P::SITE.name()))
        .with(logo())
        .with(links("nav.pages"))
        .with(menu)
        .with(tagged("p.rules", subtitle))
        .with(labelled_button(
            Icon::New,
            words.new,
            true,
            store.on(Popup::New),
        ))
        .with(labelled_button(
            Icon::List,
            words.library,
            true,
            store.on(Popup::Library),
        ))
        .with(labelled_button(
            Icon::Share,
            text::share(),
            !state.is_busy(),
            store.run(transfer::share),
        ))
        .with(labelled_button(
            Icon::Help,
            text::help(),
            true,
            store.on(Popup::Help),
        ))
        .with(
            language
                .attr("title", other.own_name())
                .label(other.own_name())
                .with(other.tag()),
        )
}
