//! The list of steps, to go back and forth in the game. The list of blocks shares its place.

use std::ops::Range;

use super::fields::{chip, with_arrows};
use super::inspector::block_list;
use crate::game::Edit;
use crate::web::filotto::action::{GameAction, LookAction};
use crate::web::filotto::state::State;
use crate::web::filotto::store::Store;
use crate::web::filotto::text;
use crate::web::widgets::{Tag, button, long_list, tag, tagged, truth};

fn row(store: &Store, state: &State, step: usize) -> Tag {
    let (game, edits) = (state.game(), state.game().edits_of(step));
    let row = button(if step > game.shown() { "button.undone" } else { "button" }, store.on(GameAction::Show(step)))
        .attr_if(step == game.shown(), "aria-current", "step")
        .attr("tabindex", "-1")
        .with(tagged("span.ordinal", step.to_string()));
    match game.log.get(edits.start) {
        Edit::Place(player, cell) if edits.len() == 1 => {
            row.with(chip(state, player)).with(tagged("span.name", state.name_of(player))).with(format!(" {cell}"))
        }
        _ => row.with(tagged("span.name", state.describe_step(step))),
    }
}

pub fn moves(store: &Store, state: &State) -> Tag {
    let tab = |blocks: bool, label: &'static str| {
        button("button", store.on(LookAction::ListBlocks(blocks)))
            .attr("aria-pressed", truth(state.listing_blocks == blocks))
            .with(label)
    };
    let tabs = tag("div.tabs").with(tab(false, text::moves())).with(tab(true, text::blocks()));
    let (section, head) = (tag("section.moves").label(text::moves()), tag("div.panel-head").with(tabs));
    if state.listing_blocks {
        return section.with(head).with(block_list(store, state));
    }
    let (shown, count, reader) = (state.game().shown(), state.game().steps().len(), store.clone());
    let labels = [text::first_move(), text::previous_move(), text::next_move(), text::last_move()];
    let head = with_arrows(head, labels, shown, count - 1, &|step| store.on(GameAction::Show(step)));
    let rows = move |steps: Range<usize>| {
        let state = reader.state();
        (steps.start..steps.end.min(state.game().steps().len())).map(|step| row(&reader, &state, step)).collect()
    };
    let reveal = Some((shown..shown + 1, u32::from(state.panel.is_some())));
    section.with(head).with(long_list("div.long-list.steps", text::move_list(), count, 28.0, rows.into(), reveal))
}
