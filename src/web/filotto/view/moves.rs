//! The list of steps, to go back and forth in the game. The list of blocks shares its place.

use super::fields::chip;
use super::inspector::block_list;
use crate::game::Edit;
use crate::web::filotto::action::LookAction;
use crate::web::filotto::state::State;
use crate::web::filotto::{Store, text};
use crate::web::shell::view::{segment, step_list};
use crate::web::widgets::{Tag, tag, tagged};

fn describe(row: Tag, state: &State, step: usize) -> Tag {
    match state
        .game()
        .only_edit_of(state.game().history().at_depth(step))
    {
        Some(Edit::Place(player, cell)) => row
            .with(chip(state, player))
            .with(tagged("span.name", state.name_of(player)))
            .with(format!(" {cell}")),
        _ => row.with(tagged("span.name", state.describe_step(step))),
    }
}

pub fn moves(store: &Store, state: &State) -> Tag {
    let tab = |blocks: bool, label| {
        segment(
            label,
            state.page.listing_blocks == blocks,
            store.on(LookAction::ListBlocks(blocks)),
        )
    };
    let tabs = tag("div.tabs")
        .with(tab(false, text::moves()))
        .with(tab(true, text::blocks()));
    if state.page.listing_blocks {
        return tag("section.moves")
            .with(tag("div.panel-head").with(tabs))
            .with(block_list(store, state));
    }
    step_list(store, state, tabs, describe)
}
