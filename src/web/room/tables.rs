//! A room's tables: those that wait for players, those that are on, and the last that have ended.

use yew::prelude::*;

use super::Scene;
use crate::app::room::{Action, Ask, Dialog, describe_setup};
use crate::room::{SeatResult, Seating, WaitingTable};
use crate::text;
use crate::web::widgets::small_button;

pub fn view(scene: Scene) -> Html {
    let Scene { page, visit, room } = scene;
    let may_open = visit.may_sit() && visit.own_waiting_table().is_none();
    let is_empty = room.waiting.is_empty() && room.playing.is_empty() && room.finished.is_empty();
    if is_empty && !may_open {
        return Html::default();
    }
    html! {
        <section>
            <header>
                <h3>{ text::tables() }</h3>
                if may_open {
                    { small_button(text::open_table(), false, page.shows(Dialog::NewTable)) }
                }
            </header>
            if is_empty {
                <p class="soft">{ text::about_open_tables() }</p>
            }
            <ul
                class="tables"
            >
                { for room.waiting.iter().map(|table| waiting(scene, table)) }
                { for room.playing.iter().map(|seating| game(scene, seating, None)) }
                { for room.finished.iter().map(|result| game(scene, &result.seating, Some(&result.seats))) }
            </ul>
        </section>
    }
}

fn waiting(Scene { page, visit, room }: Scene, table: &WaitingTable) -> Html {
    let number = table.table;
    let names = table
        .members
        .iter()
        .map(|&member| room.name_of(Some(member)));
    let free = table.setup.seat_count() - table.members.len() as u64;
    html! {
        <li key={number}>
            <div>
                <p class="names">
                    { for names.map(|name| html! { <span><bdi>{ name }</bdi></span> }) }
                </p>
                <p class="soft">
                    { format!("{} · {}", text::seats_free(free), describe_setup(&table.setup)) }
                </p>
            </div>
            if visit.own_waiting_table() == Some(number) {
                { small_button(text::start_with_bots(), false, page.asks(Ask::StartTable(number))) }
                { small_button(text::leave_seat(), false, page.asks(Ask::StandUp(number))) }
            } else {
                if visit.may_sit() {
                    { small_button(text::sit_down(), true, page.asks(Ask::Sit(number))) }
                }
                if visit.is_host() {
                    { small_button(text::close(), false, page.asks(Ask::EndTable(number))) }
                }
            }
        </li>
    }
}

/// It has a result once it is over. That is empty if it was abandoned.
fn game(
    Scene { page, visit, room }: Scene,
    seating: &Seating,
    result: Option<&[SeatResult]>,
) -> Html {
    let is_own = visit.you().and_then(|you| seating.seat_of(you)).is_some();
    let (state, label) = match result {
        None if is_own => (text::being_played(), text::play()),
        None => (text::being_played(), text::watch()),
        Some([]) => (text::abandoned(), text::open()),
        Some(_) => (text::game_has_ended(), text::open()),
    };
    let player = |(index, &member)| {
        let own: Option<&SeatResult> = result.and_then(|seats| seats.get(index));
        html! {
            <span class={own.filter(|own| own.place == 1 && own.points > 0).map(|_| "winner")}>
                <bdi>{ room.name_of(member) }</bdi>
                if let Some(own) = own {
                    <small>{ format!("+{}", own.points) }</small>
                }
            </span>
        }
    };
    let end = page.asks_if_sure(text::really_end_game(), Ask::EndTable(seating.table));
    html! {
        <li key={seating.table}>
            <div>
                <p class="names">{ for seating.members.iter().enumerate().map(player) }</p>
                <p class="soft">{ format!("{} · {state}", room.title_of(seating)) }</p>
            </div>
            { small_button(label, false, page.does(Action::ShowGame(seating.clone()))) }
            if visit.is_host() && result.is_none() {
                { small_button(text::end_game(), false, end) }
            }
        </li>
    }
}
