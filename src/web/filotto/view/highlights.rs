//! The highlights' switches, which are also their legend.

use yew::prelude::*;

use super::fields::player_choice;
use crate::web::filotto::action::LookAction;
use crate::web::filotto::paint::{BAD, BOTH, GOOD};
use crate::web::filotto::state::{Highlight, State};
use crate::web::filotto::store::Store;
use crate::web::filotto::text;
use crate::web::widgets::{Icon, icon_button};

/// One of the painter's marks, in an SVG whose unit is a cell.
pub fn mark(class: &'static str, shape: &[(f64, f64)], (x, y): (f64, f64)) -> Html {
    let points: Vec<String> = shape.iter().map(|(dx, dy)| format!("{},{}", x + dx, y + dy)).collect();
    html! { <polygon {class} points={points.join(" ")} /> }
}

fn key(drawing: Html) -> Html {
    html! { <svg class="key" viewBox="-0.3 -0.3 0.6 0.6" aria-hidden="true">{drawing}</svg> }
}

pub fn highlights(store: &Store, state: &State) -> Html {
    let switch = |highlight: Highlight, label: &'static str, drawing: Html| {
        html! {
            <label class="switch">
                {key(drawing)}<span>{label}</span>
                <input type="checkbox" role="switch" checked={state.settings.shows(highlight)} onchange={store.on::<Event>(LookAction::Toggle(highlight))} />
            </label>
        }
    };
    let frame = |class: &'static str, radius: &'static str| html! { <rect {class} x="-0.24" y="-0.24" width="0.48" height="0.48" rx={radius} /> };
    let watched = state.settings.watched.and_then(|number| state.game().rules().player(number).ok());
    html! {
        <section class="highlights" aria-labelledby="highlights-title">
            <div class="panel-head"><h2 id="highlights-title">{text::highlights()}</h2></div>
            {player_choice(store, state, text::seen_by(), text::whoever_moves(), watched, |player| Some(LookAction::Watch(player).into()))}
            {switch(Highlight::Good, text::good_cells(), mark("good", GOOD, (0.0, 0.0)))}
            {switch(Highlight::Bad, text::bad_cells(), mark("bad", BAD, (0.0, 0.0)))}
            <p class="switch">{key(mark("both", BOTH, (0.0, 0.0)))}<span>{text::good_and_bad()}</span></p>
            {switch(Highlight::Selection, text::selection(), frame("selected", "0.03"))}
            <div class="with-tools">
                {switch(Highlight::Blocks, text::blocks(), frame("block", "0.24"))}
                {icon_button(Icon::Back, text::previous_block(), true, store.on(LookAction::Jump { forward: false }))}
                {icon_button(Icon::Forward, text::next_block(), true, store.on(LookAction::Jump { forward: true }))}
            </div>
        </section>
    }
}
