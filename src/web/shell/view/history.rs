//! Undo, Redo, and the list of steps.

use std::ops::Range;

use super::with_arrows;
use crate::web::shell::{Page, Saved, State, Store, Travel, text};
use crate::web::widgets::{Icon, Tag, button, icon_button, long_list, tag, tagged};

pub fn with_undo<P: Page>(head: Tag, store: &Store<P>, state: &State<P>) -> Tag {
    head.with(icon_button(
        Icon::Undo,
        text::undo(),
        state.can_undo(),
        store.on(Travel::Undo),
    ))
    .with(icon_button(
        Icon::Redo,
        text::redo(),
        state.can_redo(),
        store.on(Travel::Redo),
    ))
}

/// `describe` adds what a step did to its row. Step 0 is the start.
pub fn step_list<P: Page>(
    store: &Store<P>,
    state: &State<P>,
    title: Tag,
    describe: fn(Tag, &State<P>, usize) -> Tag,
) -> Tag {
    let (shown, last, reader) = (
        state.game().shown(),
        state.game().last_step(),
        store.clone(),
    );
    let labels = [
        text::first_move(),
        text::previous_move(),
        text::next_move(),
        text::last_move(),
    ];
    let head = with_arrows(
        tag("div.panel-head").with(title),
        labels,
        shown,
        last,
        &|step| store.on(Travel::To(step)),
    );
    let rows = move |steps: Range<usize>| {
        let state = reader.state();
        let row = |step: usize| {
            let row = button(
                if step > state.game().shown() {
                    "button.undone"
                } else {
                    "button"
                },
                reader.on(Travel::To(step)),
            );
            let row = row
                .attr_if(step == state.game().shown(), "aria-current", "step")
                .attr("tabindex", "-1");
            describe(
                row.with(tagged("span.ordinal", step.to_string())),
                &state,
                step,
            )
        };
        (steps.start..steps.end.min(state.game().last_step() + 1))
            .map(row)
            .collect()
    };
    let reveal = Some((shown..shown + 1, u32::from(state.panel.is_some())));
    tag("section.moves").with(head).with(long_list(
        "div.long-list.steps",
        text::move_list(),
        last + 1,
        28.0,
        rows.into(),
        reveal,
    ))
}
