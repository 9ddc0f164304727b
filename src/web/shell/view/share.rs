//! The ways to take a game elsewhere.

use yew::prelude::*;

use super::fields::submit;
use crate::web::language::grouped;
use crate::web::link::MAX_LINK_LENGTH;
use crate::web::shell::{Notice, Page, State, Store, text, transfer};
use crate::web::widgets::{On, Tag, button, handler, tag, tagged};

/// A button's label, what it gives, and how.
pub type Export<P> = (&'static str, &'static str, fn(&Store<P>));

pub fn share<P: Page>(store: &Store<P>, state: &State<P>, link: Option<&str>) -> Tag {
    let export = |(label, about, effect): Export<P>| {
        tag("li")
            .with(tagged("div", about))
            .with(button("button.small", store.run(effect)).with(label))
    };
    let link_row = link.map(|link| {
        let (store, copied) = (store.clone(), link.to_owned());
        let select = handler(|event: Event| {
            event
                .target_unchecked_into::<web_sys::HtmlInputElement>()
                .select()
        });
        tag("div.link")
            .with(
                tag("input")
                    .attr("readonly", "")
                    .label(text::link())
                    .value(link.to_owned())
                    .on(On::onfocus, select),
            )
            .with(
                submit(text::copy_link())
                    .click(handler(move |_: Event| transfer::copy(&store, &copied))),
            )
    });
    let about = match (&state.notice, link) {
        (_, None) => text::too_long_for_link(grouped(MAX_LINK_LENGTH as u64)),
        (Some(Notice::Remark(said) | Notice::Problem(said)), _)
            if [text::copied(), text::cannot_copy()].contains(&said.as_str()) =>
        {
            said.clone()
        }
        _ => text::about_link().into(),
    };
    let exports = tag("ul.games")
        .with(export((
            text::save_file(),
            text::about_file(),
            transfer::save_record,
        )))
        .with_all(P::exports().into_iter().map(export))
        .with(export((
            text::export_picture(),
            text::about_picture(),
            transfer::save_picture,
        )));
    tag("div.stack")
        .with(link_row)
        .with(tagged("p.soft", about).attr("role", "status"))
        .with(exports)
}
