//! The players at a table, in place of the panel that can change them.

use yew::prelude::*;

use super::send;
use crate::Player;
use crate::app::game::GamePage;
use crate::app::live::{LiveAction, Session};
use crate::app::{Dialog, Panel};
use crate::live::SeatNumber;
use crate::play::Rules;
use crate::text;
use crate::web::GameApp;
use crate::web::game::{
    face_of, hint_button, podium_or, resign_button, sound_switch, standing, team_rows,
    use_chosen_in_view,
};
use crate::web::runtime::use_app;
use crate::web::shell::Section;
use crate::web::widgets::{Icon, ToolButton};
use crate::web::{GameModel, GameView};

#[derive(Properties, PartialEq)]
pub struct LivePlayersPanelProps {
    /// What the page has in its corner.
    pub children: Html,
    /// The page's own switches, beside the one for sound.
    #[prop_or_default]
    pub preferences: Html,
}

#[component]
pub fn LivePlayersPanel<S: GameView>(props: &LivePlayersPanelProps) -> Html {
    let app = use_app::<GamePage<S>>();
    let model = app.model();
    let players = (1..=model.document().rules().players()).filter_map(Player::new);
    let turn = model
        .page
        .live
        .table()
        .and_then(|table| table.game.player_at(table.turn()?));
    let list_ref = use_chosen_in_view(turn);
    let has_seat = model.names().own_seat.is_some();
    // It scrolls, and has no control that could take the focus there.
    let list = html! {
                <ul ref={list_ref} tabindex="0" aria-label={text::players()}>
                    for player in players {
                        if model.document().teams().is_some() {
                            { team_rows(&app, player, stone(&model, Some(player)), member) }
                        } else {
                            <li class={(turn == Some(player)).then_some("chosen")}>
                                { stone(&model, Some(player)) }
                                { occupant(&model, model.document().side_of(player).number(), &[]) }
                                { standing(&app, player) }
                            </li>
                        }
                    }
                </ul>
    };
    html! {
        <Section<GamePage<S>> panel={Panel::Players}>
            <div class="panel-head">
                <div>{ props.children.clone() }</div>
                if model.control().may_assist() {
                    { hint_button(&app) }
                }
                <ToolButton
                    icon={Icon::People}
                    label={text::table()}
                    enabled={model.page.live.table().is_some()}
                    onclick={send(&app, LiveAction::ShowTable)}
                />
                if has_seat {
                    <ToolButton
                        icon={Icon::Talk}
                        label={text::talk_briefly()}
                        onclick={app.callback(|()| Dialog::Talk)}
                    />
                }
                { resign_button(&app) }
                <ToolButton
                    icon={Icon::Undo}
                    label={text::ask_takeback()}
                    enabled={model.page.live.session().and_then(Session::move_to_take_back).is_some()}
                    onclick={send(&app, LiveAction::AskTakeback)}
                />
            </div>
            { podium_or(&app, list) }
            <div class="preferences">{ sound_switch(&app) }{ props.preferences.clone() }</div>
        </Section<GamePage<S>>>
    }
}

pub fn stone<S: GameView>(model: &GameModel<S>, player: Option<Player>) -> Html {
    html! { <span class="pick">{ player.map(|player| S::chip(model, player)) }</span> }
}

fn member<S: GameView>(app: &GameApp<S>, seat: SeatNumber) -> Html {
    occupant(&app.model(), seat, &[])
}

/// Who has a seat, and whether they are there.
pub fn occupant<S: GameView>(model: &GameModel<S>, seat: SeatNumber, past: &[String]) -> Html {
    let session = model.page.live.session();
    let table = model.page.live.table();
    let is_free = table.is_some_and(|table| table.occupant(seat).is_none());
    // A team's goal is said once, in its own row.
    let player = Player::new(seat).filter(|_| model.document().teams().is_none());
    let name = match session {
        _ if is_free => text::free_seat().into(),
        Some(session) if table.is_some() => session.name_at(seat),
        _ => model.names().seat(seat),
    };
    let goal = player.and_then(|player| S::goal_of(model, player));
    let past = past.iter().map(String::as_str);
    let details: Vec<&str> = session
        .and_then(|session| session.describe_seat(seat))
        .into_iter()
        .chain(goal)
        .chain(past)
        .collect();
    html! {
        <>
            { face_of(model.document(), seat) }
            <span class={classes!("seat", is_free.then_some("soft"))}>
                <bdi>{ name }</bdi>
                <small>{ details.join(" · ") }</small>
            </span>
        </>
    }
}
