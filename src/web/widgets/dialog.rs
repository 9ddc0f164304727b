//! A modal dialog. The browser's own element traps the focus, closes on Escape and gives the focus back.

use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::{Content, Handler, Icon, On, handler, icon_button, tag, tagged};
use crate::web::language::messages;

messages! { close: "Close", "Chiudi"; }

#[derive(Properties, PartialEq)]
pub struct Props {
    /// The title and the contents, or `None` while it is closed.
    pub shows: Option<(&'static str, Html)>,
    pub onclose: Handler,
}

#[component]
pub fn Dialog(props: &Props) -> Html {
    let node = use_node_ref();
    let (element, is_open) = (node.clone(), props.shows.is_some());
    // After every render: between two, Escape can close the element and another key ask for it again.
    use_effect(move || {
        match element
            .cast::<HtmlDialogElement>()
            .filter(|dialog| dialog.open() != is_open)
        {
            Some(dialog) if is_open => _ = dialog.show_modal(),
            Some(dialog) => dialog.close(),
            None => {}
        }
    });
    // The contents fill the element, so a press on the element itself is one on its backdrop.
    let onclose = props.onclose.clone();
    let on_backdrop = handler(move |event: Event| {
        if event.target_dyn_into::<HtmlDialogElement>().is_some() {
            onclose.emit(event);
        }
    });
    let contents = props.shows.clone().map(|(title, contents)| {
        let header = tag("header")
            .with(tagged("h2", title).attr("id", "dialog-title"))
            .with(icon_button(
                Icon::Close,
                close(),
                true,
                props.onclose.clone(),
            ));
        tag("div.dialog").with(header).with(contents)
    });
    let dialog = tag("dialog")
        .node(&node)
        .attr("aria-labelledby", "dialog-title");
    dialog
        .on(On::oncancel, props.onclose.clone())
        .on(On::onpointerdown, on_backdrop)
        .with(contents)
        .html()
}
