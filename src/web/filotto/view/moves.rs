//! The list of steps, to go back and forth in the game.

use std::ops::Range;

use yew::prelude::*;

use super::fields::chip;
use crate::game::Edit;
use crate::web::filotto::action::GameAction;
use crate::web::filotto::state::State;
use crate::web::filotto::store::Store;
use crate::web::filotto::text;
use crate::web::widgets::{Icon, LongList, icon_button};

fn row(store: &Store, state: &State, step: usize) -> Html {
    let (game, edits) = (state.game(), state.game().edits_of(step));
    let mover = match game.log.get(edits.start) {
        Edit::Place(player, _) if edits.len() == 1 => Some(player),
        _ => None,
    };
    html! {
        <button
            class={(step > game.shown()).then_some("undone")} aria-current={(step == game.shown()).then_some("step")} tabindex="-1"
            onclick={store.on::<MouseEvent>(GameAction::Show(step))}
        >
            <span class="ordinal">{step}</span>
            {for mover.map(|player| chip(state, player))}
            <span>{state.describe_step(step)}</span>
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
    html! {
        <section class="moves" aria-labelledby="moves-title">
            <div class="panel-head">
                <h2 id="moves-title">{text::moves()}</h2>
                {go(Icon::First, text::first_move(), 0)}
                {go(Icon::Back, text::previous_move(), shown.saturating_sub(1))}
                {go(Icon::Forward, text::next_move(), shown + 1)}
                {go(Icon::Last, text::last_move(), count - 1)}
            </div>
            <LongList class="steps" label={text::move_list()} {count} row_height=28.0 {rows} reveal={(shown, u32::from(state.panel.is_some()))} />
        </section>
    }
}
