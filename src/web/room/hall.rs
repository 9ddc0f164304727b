//! A room as its members and its host see it.

use yew::prelude::*;

use super::{Scene, links, name_field, standings, tables};
use crate::app::room::{Action, Ask, Dialog, HostStep, describe_setup};
use crate::room::description::{MemberDescription, Presence};
use crate::room::request::{MemberEdit, NewRound};
use crate::text;
use crate::web::browser;
use crate::web::live::NAME_KEY;
use crate::web::widgets::{labelled_switch, small_button};

pub fn view(scene: Scene) -> Html {
    let Scene { visit, room, .. } = scene;
    let is_gathering = visit.is_host() && room.round == 0 && room.games == 0;
    html! {
        <main class="hall">
            <header>
                <h2>
                    <bdi>{ &room.name }</bdi>
                </h2>
                <p class="soft">{ describe_setup(&room.setup) }</p>
            </header>
            <div>
                if visit.is_stranger() && !visit.is_host() {
                    <section>{ join_form(scene) }{ trouble(scene) }</section>
                }
                { next_step(scene) }
                if visit.is_unsaved() {
                    <section>
                        <p class="fault">{ text::save_room_link() }</p>
                        { links::private_link(scene) }
                    </section>
                }
                if is_gathering {
                    <section>
                        <h3>{ text::invitation() }</h3>
                        { links::invitation(scene) }
                    </section>
                }
                { standings::podium(scene) }
                { tables::view(scene) }
            </div>
            <div>{ standings::view(scene) }{ members(scene) }</div>
        </main>
    }
}

/// What has gone wrong, unless a dialog says it.
pub fn trouble(Scene { page, visit, .. }: Scene) -> Html {
    let fault = page.model.fault().filter(|_| page.model.dialog().is_none());
    html! { <p class="fault" role="alert">{ visit.problem().or(fault) }</p> }
}

fn join_form(Scene { page, visit, room }: Scene) -> Html {
    let onsubmit = page.asks_with_name(|name| {
        browser::remember(NAME_KEY, &name);
        Ask::Join(name)
    });
    let last_name = browser::recall(NAME_KEY).unwrap_or_default();
    let class = (!visit.is_host()).then_some("primary");
    html! {
        <>
            if visit.has_lost_seat() {
                <p>{ text::no_longer_a_member() }</p>
            }
            if room.closed {
                <p class="soft">{ text::room_is_closed() }</p>
            } else {
                <form class="link" {onsubmit}>
                    { name_field(text::your_name(), text::your_name(), &last_name) }
                    <button {class} aria-busy={page.model.is_busy().to_string()}>
                        { if visit.is_host() { text::play_too() } else { text::join_room() } }
                    </button>
                </form>
            }
        </>
    }
}

fn next_step(scene: Scene) -> Html {
    let Scene { page, visit, room } = scene;
    let (title, detail) = room.headline();
    html! {
        <section class="next-step">
            <div role="status">
                <h3 class="sentence">{ title }</h3>
                <p class="soft">{ detail }</p>
            </div>
            <div class="buttons">
                if let Some(seating) = visit.own_game() {
                    { small_button(text::to_your_game(), true, page.does(Action::ShowGame(seating.clone()))) }
                }
                if visit.is_host() {
                    { host_buttons(scene) }
                    { links::projector_button(scene) }
                }
            </div>
            if let Some(member) = visit.own_member() {
                if let Some(standing) = visit.own_standing() {
                    <p>
                        <b>{ standing }</b>
                    </p>
                } else if !member.sits_out && !visit.is_host() && visit.own_game().is_none() {
                    <p>{ text::await_your_table(&member.name) }</p>
                }
                { rounds_switch(scene, member) }
            }
            if !visit.is_stranger() || visit.is_host() {
                { trouble(scene) }
            }
        </section>
    }
}

pub fn host_buttons(Scene { page, room, .. }: Scene) -> Html {
    let next = match room.host_step() {
        HostStep::AwaitPeople => Html::default(),
        HostStep::NewTournament => small_button(
            text::start_tournament(),
            true,
            page.shows(Dialog::NewTournament),
        ),
        HostStep::StartRound {
            number,
            in_tournament,
        } => {
            let round = NewRound {
                number,
                tournament: None,
            };
            small_button(
                text::start_round(in_tournament),
                true,
                page.asks(Ask::StartRound(round)),
            )
        }
        HostStep::EndRound(number) => {
            return small_button(
                text::end_round(),
                false,
                page.asks_if_sure(text::really_end_round(), Ask::EndRound(number)),
            );
        }
    };
    let end = room.tournament_in_progress().map(|tournament| {
        let onclick = page.asks_if_sure(
            text::really_end_tournament(),
            Ask::EndTournament(tournament.number),
        );
        small_button(text::end_tournament(), false, onclick)
    });
    html! { <>{ next }{ end }</> }
}

pub fn rounds_switch(scene: Scene, member: &MemberDescription) -> Html {
    let edit = MemberEdit {
        name: None,
        sits_out: Some(!member.sits_out),
    };
    labelled_switch(
        text::sit_out(),
        member.sits_out,
        scene.page.asks(Ask::EditMember(member.member, edit)),
    )
}

fn members(scene: Scene) -> Html {
    let Scene { page, visit, room } = scene;
    let item = |member: &MemberDescription| {
        let is_own = visit.you() == Some(member.member);
        let (class, note) = match member.presence {
            Presence::Away => ("away", Some(text::away())),
            _ if member.sits_out => ("away", Some(text::sits_out())),
            Presence::Recent => ("recent", Some(text::just_seen())),
            Presence::Here => ("here", is_own.then(text::you)),
        };
        let content = html! {
            <>
                <bdi>{ room.name_of(Some(member.member)) }</bdi>
                if let Some(note) = note {
                    <small>{ note }</small>
                }
            </>
        };
        let onclick = page.shows(Dialog::Member(member.member)).reform(|_| ());
        html! {
            <li key={member.member} class={class}>
                if is_own || visit.is_host() {
                    <button type="button" {onclick}>{ content }</button>
                } else {
                    <span>{ content }</span>
                }
            </li>
        }
    };
    html! {
        <section>
            <h3>{ text::member_count(room.members.len() as u64) }</h3>
            <ul class="members">{ for room.members.iter().map(item) }</ul>
            if visit.is_stranger() && visit.is_host() {
                { join_form(scene) }
            }
        </section>
    }
}
