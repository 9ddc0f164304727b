//! The list of steps, to go back and forth in the game. The list of blocks shares its place.

use std::ops::Range;

use yew::prelude::*;

use super::fields::{chip, tagged, truth};
use super::inspector::block_list;
use crate::game::Edit;
use crate::web::filotto::action::{GameAction, LookAction};
use crate::web::filotto::state::State;
use crate::web::filotto::store::Store;
use crate::web::filotto::text;
use crate::web::widgets::{Icon, LongList, icon_button};

fn row(store: &Store, state: &State, step: usize) -> Html {
    let (game, edits) = (state.game(), state.game().edits_of(step));
    let contents = match game.log.get(edits.start) {
        Edit::Place(player, cell) if edits.len() == 1 => {
            vec![
                chip(state, player),
                tagged("span", "name", state.name_of(player)),
                tagged("span", "", format!(" {cell}")),
            ]
        }
        _ => vec![tagged("span", "", state.describe_step(step))],
    };
    html! {
        <button
            class={(step > game.shown()).then_some("undone")} aria-current={(step == game.shown()).then_some("step")} tabindex="-1"
            onclick={store.on::<MouseEvent>(GameAction::Show(step))}
        >
            {tagged("span", "ordinal", step)}{for contents}
        </button>
    }
}

pub fn moves(store: &Store, state: &State) -> Html {
    let (shown, count) = (state.game().shown(), state.game().steps().len());
    let go = |icon, label, step: usize| {
        icon_button(icon, label, step != shown && step < count, store.on(GameAction::Show(step)))
    };
    let reader = store.clone();
    let rows = move |steps: Range<usize>| {
        let state = reader.state();
        steps
            .take_while(|&step| step < state.game().steps().len())
            .map(|step| row(&reader, &state, step))
            .collect::<Html>()
    };
    let tab = |blocks: bool, label: &'static str| {
        html! { <button aria-pressed={truth(state.listing_blocks == blocks)} onclick={store.on::<MouseEvent>(LookAction::ListBlocks(blocks))}>{label}</button> }
    };
    html! {
        <section class="moves" aria-label={text::moves()}>
            <div class="panel-head">
                <div class="tabs">{tab(false, text::moves())}{tab(true, text::blocks())}</div>
                if !state.listing_blocks {
                    {go(Icon::First, text::first_move(), 0)}
                    {go(Icon::Back, text::previous_move(), shown.saturating_sub(1))}
                    {go(Icon::Forward, text::next_move(), shown + 1)}
                    {go(Icon::Last, text::last_move(), count - 1)}
                }
            </div>
            if state.listing_blocks {
                {block_list(store, state)}
            } else {
                <LongList key="steps" class="steps" label={text::move_list()} {count} row_height=28.0 {rows} reveal={(shown..shown + 1, u32::from(state.panel.is_some()))} />
            }
        </section>
    }
}
