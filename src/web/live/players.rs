//! The players at a table, in place of the panel that can change them.

use yew::prelude::*;

use super::send;
use crate::Player;
use crate::app::live::LiveAction;
use crate::app::{Model, Panel};
use crate::live::{LiveGame, SeatNumber};
use crate::play::history::StepId;
use crate::play::{Contest, Proxy};
use crate::text;
use crate::web::GameView;
use crate::web::runtime::use_app;
use crate::web::shell::{
    HintButton, MatchCaption, ResignButton, Section, Standing, use_chosen_in_view,
};
use crate::web::widgets::{Icon, ToolButton};

#[derive(Properties, PartialEq)]
pub struct LivePlayersPanelProps {
    /// What the page has in its corner.
    pub children: Html,
}

#[component]
pub fn LivePlayersPanel<P: GameView>(props: &LivePlayersPanelProps) -> Html {
    let app = use_app::<P>();
    let model = app.model();
    let players = (1..=model.document().seat_count()).filter_map(Player::new);
    let turn = model.table().and_then(|table| Player::new(table.turn()?));
    let list = use_chosen_in_view(turn);
    html! {
        <Section<P> panel={Panel::Players}>
            <div class="panel-head">
                <div>{ props.children.clone() }</div>
                if model.may_assist() {
                    <HintButton<P> />
                }
                <ToolButton
                    icon={Icon::People}
                    label={text::table()}
                    enabled={model.table().is_some()}
                    onclick={send(&app, LiveAction::ShowTable)}
                />
                <ResignButton<P> />
                <ToolButton
                    icon={Icon::Undo}
                    label={text::ask_takeback()}
                    enabled={model.own_move_to_take_back().is_some()}
                    onclick={send(&app, LiveAction::AskTakeback)}
                />
            </div>
            // It scrolls, and has no control that could take the focus there.
            <ul ref={list} tabindex="0" aria-label={text::players()}>
                for player in players {
                    <li class={(turn == Some(player)).then_some("chosen")}>
                        { occupant(&model, player.number(), &[]) }
                        <Standing<P> {player} />
                    </li>
                }
            </ul>
            <MatchCaption<P> />
        </Section<P>>
    }
}

#[derive(Properties, PartialEq)]
pub struct ProxyMarkProps {
    pub step: StepId,
}

/// In the move list, it marks a move that was not surely its player's own.
#[component]
pub fn ProxyMark<P: GameView>(&ProxyMarkProps { step }: &ProxyMarkProps) -> Html {
    let app = use_app::<P>();
    let mark = match app.model().document().terms().proxy_of(step) {
        Some(Proxy::StandIn) => text::by_a_stand_in(),
        Some(Proxy::NewLink) => text::by_new_link(),
        None => return Html::default(),
    };
    html! { <small class="soft">{ mark }</small> }
}

/// A seat's stone, who has it, and whether they are there.
pub fn occupant<P: GameView>(model: &Model<P>, seat: SeatNumber, past: &[String]) -> Html {
    let is_free = model
        .table()
        .is_some_and(|table| table.occupant(seat).is_none());
    let name = if is_free {
        text::free_seat().into()
    } else {
        model.name_at(seat)
    };
    let player = Player::new(seat);
    let goal = player.and_then(|player| P::goal_of(model, player));
    let past = past.iter().map(String::as_str);
    let details: Vec<&str> = model
        .describe_seat(seat)
        .into_iter()
        .chain(goal)
        .chain(past)
        .collect();
    html! {
        <>
            <span class="pick">{ player.map(|player| P::chip(model, player)) }</span>
            <span class={classes!("seat", is_free.then_some("soft"))}>
                <bdi>{ name }</bdi><small>{ details.join(" · ") }</small>
            </span>
        </>
    }
}
