//! The players, the highlights and the moves.

use yew::prelude::*;

use super::{App, chip, levels};
use crate::app::Panel;
use crate::app::hex::{GameAction, Hex, HexAction};
use crate::hex::{Level, Side};
use crate::text;
use crate::web::live::ProxyMark;
use crate::web::review::{MoveMark, VariationTools};
use crate::web::runtime::use_app;
use crate::web::shell::{
    EraserButton, HintButton, LevelSelect, MatchCaption, PickButton, RecordNotes, ResignButton,
    Section, Standing, StepArrows, StepList, UndoButtons, comment_sign,
};
use crate::web::widgets::{Choice, Segment, Select, labelled_switch};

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
                <HintButton<Hex> />
                <ResignButton<Hex> />
                <UndoButtons<Hex> />
            </div>
            <ul>
                <SideRow side={Side::First} />
                <SideRow side={Side::Second} />
            </ul>
            <MatchCaption<Hex> />
            if settings.editing {
                <EraserButton
                    pressed={settings.brush.is_none()}
                    onclick={app.callback(|()| HexAction::SetBrush(None))}
                />
                <TurnChoice />
            }
        </Section<Hex>>
    }
}

/// Who moves next is a part of setting a position up.
#[component]
fn TurnChoice() -> Html {
    let app: App = use_app();
    let choices = Side::BOTH.map(|side| Choice::new(side as u64, text::hex::side(side)));
    let value = app.model().document().position().turn as u64;
    let onchoose = app.filter_callback(|index: u64| {
        Some(GameAction::GiveTurn(*Side::BOTH.get(index as usize)?).into())
    });
    html! {
        <label class="choice">
            <span>{ text::next_to_move() }</span>
            <Select choices={Vec::from(choices)} {value} {onchoose} />
        </label>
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
    let pick = app.callback(move |()| HexAction::SetBrush(Some(side)));
    let name = model.name_of_side(side);
    html! {
        <li class={is_chosen.then_some("chosen")}>
            if is_editing {
                <PickButton name={name.clone()} {is_editing} {is_chosen} onclick={pick}>
                    { chip(&model, side) }
                </PickButton>
            } else {
                <span class="pick">{ chip(&model, side) }</span>
            }
            <span class="seat">{ name.clone() }<small>{ model.describe_goal(side) }</small></span>
            <LevelSelect<Level>
                levels={levels()}
                chosen={game.seats.bot(side)}
                label={text::played_by(name)}
                onchoose={app.callback(move |level| GameAction::Seat(side, level))}
            />
            <Standing<Hex> player={side.player()} />
        </li>
    }
}

#[component]
pub fn HighlightsPanel() -> Html {
    let app: App = use_app();
    let settings = app.model().page.settings;
    let row = |label: &'static str, is_on: bool, toggle: fn(()) -> HexAction| {
        labelled_switch(label, is_on, app.callback(toggle))
    };
    let toggle_coordinates = |()| HexAction::ToggleContestCoordinates;
    html! {
        <Section<Hex> panel={Panel::Highlights}>
            <div class="panel-head"><h2>{ text::highlights() }</h2></div>
            { row(text::groups(), settings.groups, |()| HexAction::ToggleGroups) }
            { row(text::bridges(), settings.bridges && app.model().may_assist(), |()| HexAction::ToggleBridges) }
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
                { step.change.is_move().then(|| chip(&model, step.mover)) }
                <span class="name">{ model.describe_step(id) }</span>
                <ProxyMark<Hex> step={id} />
                <MoveMark<Hex> step={id} />
                { comment_sign(model.document(), id) }
            </>
        }
    };
    html! {
        <Section<Hex> panel={Panel::Moves}>
            <div class="panel-head"><h2>{ text::moves() }</h2><StepArrows<Hex> /></div>
            <StepList<Hex> {describe} />
            <RecordNotes<Hex> />
            <VariationTools<Hex> />
        </Section<Hex>>
    }
}
