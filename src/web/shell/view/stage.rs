//! The viewport, and what floats over it.

use yew::prelude::*;

use crate::web::shell::{Action, Notice, Page, State, Store, keys, text, transfer};
use crate::web::viewport::Viewport;
use crate::web::widgets::{Icon, On, Tag, button, icon_button, tag, tagged};

pub fn stage<P: Page>(store: &Store<P>, state: &State<P>, status: Tag, tools: Vec<Tag>) -> Tag {
    let reader = store.clone();
    let onkeydown = store.with(move |event: KeyboardEvent| keys::on_board(&reader.state(), &event));
    let onfocus = store.with(|event: Event| {
        let by_keyboard = event
            .target_unchecked_into::<web_sys::Element>()
            .matches(":focus-visible")
            .ok()?;
        by_keyboard.then_some(Action::Cursor(0, 0))
    });
    let readout = state.hover.or(state.cursor).map(|cell| {
        let (name, contents) = P::describe(state, cell);
        tag("p.readout")
            .with(tagged("b", name.trim_matches(['(', ')']).to_owned()))
            .with(" ")
            .with(tagged("span", contents))
    });
    let tools = tag("div.view-tools")
        .attr("role", "group")
        .label(text::view())
        .with(icon_button(
            Icon::Plus,
            text::zoom_in(),
            true,
            store.run(|store| store.view().zoom(None, 1.5)),
        ))
        .with(icon_button(
            Icon::Minus,
            text::zoom_out(),
            true,
            store.run(|store| store.view().zoom(None, 1.0 / 1.5)),
        ))
        .with(icon_button(
            Icon::Fit,
            text::fit(),
            true,
            store.on(Action::Fit),
        ))
        .with_all(tools);
    tag("main.stage")
        .with(html! { <Viewport view={store.view().clone()} label={P::words().board} {onkeydown} {onfocus} /> })
        .with(tag("div.messages").with(status).with(notices(store, state)))
        .with(readout)
        .with(tools)
}

fn notices<P: Page>(store: &Store<P>, state: &State<P>) -> Tag {
    let problem = |text: String, remedy: Tag| {
        tag("div.notice.problem")
            .with(tagged("span", text))
            .with(remedy)
    };
    let unsaved = state.library.failing.then(|| {
        problem(
            text::not_saved().into(),
            button("button.small", store.run(transfer::save_record)).with(text::save_file()),
        )
    });
    let dismiss = store.on(Action::Notify(None));
    let notice = state.notice.clone().map(|notice| match notice {
        Notice::Problem(text) => problem(
            text,
            icon_button(Icon::Close, text::dismiss(), true, dismiss),
        ),
        // The key makes each remark a new element, whose animation starts afresh.
        Notice::Remark(text) => tagged("div.notice.remark", text.clone())
            .key(text)
            .on(On::onanimationend, dismiss),
    });
    tag("div").attr("role", "alert").with(unsaved).with(notice)
}
