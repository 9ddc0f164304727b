//! The players, the highlights and the moves.

use yew::prelude::*;

use super::{App, chip, levels};
use crate::app::Panel;
use crate::app::hex::{Action, GameAction, Hex, HexAction, text};
use crate::hex::{Level, Side};
use crate::web::runtime::use_app;
use crate::web::shell::{
    EraserButton, LevelSelect, PickButton, Section, StepArrows, StepList, UndoButtons,
};
use crate::web::widgets::{Segment, Switch};

#[component]
pub fn PlayersPanel() -> Html {
    let app: App = use_app();
    let settings = app.model().page.settings;
    let segment = |editing: bool, label: &'static str| {
        let onclick = app.callback(move |()| HexAction::SetEditing(editing));
        html! { <Segment {label} pressed={settings.editing == editing} {onclick} /> }
    };
    html! {
        <Section<Hex> panel={Panel::Players}>
            <div class="panel-head">
                <div class="segments" role="group" aria-label={text::mode()}>
                    { segment(false, text::play()) }
                    { segment(true, text::edit()) }
                </div>
                <UndoButtons<Hex> />
            </div>
            <ul>
                <SideRow side={Side::First} />
                <SideRow side={Side::Second} />
            </ul>
            if settings.editing {
                <EraserButton
                    pressed={settings.brush.is_none()}
                    onclick={app.callback(|()| HexAction::SetBrush(None))}
                />
            }
        </Section<Hex>>
    }
}

#[derive(Properties, PartialEq)]
struct SideRowProps {
    side: Side,
}

#[component]
fn SideRow(&SideRowProps { side }: &SideRowProps) -> Html {
    let app: App = use_app();
    let model = app.model();
    let game = model.document();
    let is_editing = model.page.settings.editing;
    let winner = game.position().winner.filter(|_| !is_editing);
    let is_chosen = winner.or(model.next_stone()) == Some(side);
    let pick = app.callback(move |()| -> Action {
        if is_editing {
            HexAction::SetBrush(Some(side)).into()
        } else {
            GameAction::GiveTurn(side).into()
        }
    });
    let name = text::side(side);
    html! {
        <li class={is_chosen.then_some("chosen")}>
            <PickButton {name} {is_editing} {is_chosen} onclick={pick}>{ chip(side) }</PickButton>
            <span class="seat">{ name }<small>{ text::goal(side) }</small></span>
            <LevelSelect<Level>
                levels={levels()}
                chosen={game.seats.bot(side)}
                label={text::played_by(name)}
                onchoose={app.callback(move |level| GameAction::Seat(side, level))}
            />
        </li>
    }
}

#[component]
pub fn HighlightsPanel() -> Html {
    let app: App = use_app();
    let settings = app.model().page.settings;
    let row = |label: &'static str, is_on: bool, toggle: fn(()) -> HexAction| {
        html! {
            <label class="switch">
                <span>{ label }</span><Switch {is_on} ontoggle={app.callback(toggle)} />
            </label>
        }
    };
    let toggle_coordinates = |()| HexAction::ToggleContestCoordinates;
    html! {
        <Section<Hex> panel={Panel::Highlights}>
            <div class="panel-head"><h2>{ text::highlights() }</h2></div>
            { row(text::groups(), settings.groups, |()| HexAction::ToggleGroups) }
            { row(text::bridges(), settings.bridges, |()| HexAction::ToggleBridges) }
            { row(text::contest_coordinates(), settings.contest_coordinates, toggle_coordinates) }
        </Section<Hex>>
    }
}

#[component]
pub fn MovesPanel() -> Html {
    let app: App = use_app();
    let describe = move |id| {
        let model = app.model();
        let step = model.document().history().step(id);
        html! {
            <>
                { step.change.is_move().then(|| chip(step.mover)) }
                <span class="name">{ model.describe_step(id) }</span>
            </>
        }
    };
    html! {
        <Section<Hex> panel={Panel::Moves}>
            <div class="panel-head"><h2>{ text::moves() }</h2><StepArrows<Hex> /></div>
            <StepList<Hex> {describe} />
        </Section<Hex>>
    }
}
