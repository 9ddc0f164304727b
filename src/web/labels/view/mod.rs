//! This page's own HTML.

mod answer;
mod city;
mod new_map;

use yew::Html;

use super::state::{OwnAction, Shown};
use super::{Action, State, Store, text};
use crate::web::shell::view::{Layout, Panel, keyboard, step_list};
use crate::web::shell::{Popup, Saved};
use crate::web::widgets::{Content, Icon, Tag, button, icon_button, tag, tagged, truth};

pub fn layout(store: &Store, state: &State) -> Layout {
    let (map, title) = (state.map(), state.game().title().trim());
    let facts = text::about_map(map.size.into(), map.cities.len() as u64);
    let add = icon_button(
        Icon::Pin,
        text::add_city(),
        true,
        store.on(OwnAction::ToggleAdding),
    );
    Layout {
        subtitle: if title.is_empty() {
            facts
        } else {
            format!("{title} · {facts}")
        },
        status: status(store, state),
        tools: vec![add.attr("aria-pressed", truth(state.page.adding))],
        side: vec![
            Panel {
                name: "answer",
                label: text::answer(),
                section: answer::answer(store, state),
            },
            Panel {
                name: "city",
                label: text::city(),
                section: city::city(store, state),
            },
            Panel {
                name: "moves",
                label: text::move_list(),
                section: step_list(store, state, tagged("h2", text::move_list()), describe_step),
            },
        ],
        dock: None,
    }
}

fn status(store: &Store, state: &State) -> Tag {
    let picture = &state.page.picture;
    let sentence = match (state.shown(), state.game().solution()) {
        _ if state.page.adding => text::adding().into(),
        (Shown::Greedy, _) => text::by_greedy(text::labels(picture.answer.count())),
        (Shown::Theirs, _) if picture.faults.is_empty() => {
            text::legal(text::labels(picture.answer.count()))
        }
        (Shown::Theirs, _) => text::illegal(text::faults(picture.faults.len())),
        (Shown::Ours, Some(solution)) => text::verdict(solution),
        (Shown::Ours, None) => text::solving().into(),
    };
    let solving = |part: Tag| state.is_solving().then_some(part);
    tag("div.status")
        .with(tagged("span.sentence", sentence))
        .with(solving(tag("progress").label(text::solving())))
        .with(solving(
            button("button.small", store.on(Action::Stop)).with(text::stop()),
        ))
}

fn describe_step(row: Tag, state: &State, step: usize) -> Tag {
    row.with(tagged(
        "span.name",
        (step > 0)
            .then(|| state.game().history().at_depth(step))
            .map_or(text::opened_map().into(), |index| {
                text::step(state.game().history().step(index))
            }),
    ))
}

pub fn dialog(store: &Store, state: &State, popup: &Popup) -> (&'static str, Html) {
    if *popup == Popup::New {
        return (text::new_map(), new_map::new_map(store, state).html());
    }
    let paragraphs = [
        text::about_rules(),
        text::about_solver(),
        text::about_editing(),
    ];
    let keys = [
        ("Enter", text::key_select()),
        ("Delete", text::key_remove()),
        (", .", text::key_cities()),
        ("a s", text::key_own()),
    ];
    (
        text::help(),
        keyboard(
            tag("div.help").with_all(paragraphs.map(|paragraph| tagged("p", paragraph))),
            &keys,
        )
        .html(),
    )
}
