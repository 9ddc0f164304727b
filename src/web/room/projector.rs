//! A room on a wall: its QR code, every board, and the standings.

use yew::prelude::*;

use super::links::Code;
use super::{Scene, hall, standings};
use crate::app::room::{Action, Address, describe_setup};
use crate::room::Seating;
use crate::room::description::Presence;
use crate::text;
use crate::web::shell::thumbnail_with_grid;

/// So many fit beside the code.
const ROWS_SHOWN: usize = 12;

pub fn view(scene: Scene) -> Html {
    let Scene { page, visit, room } = scene;
    let (title, detail) = room.headline();
    let has_ended = room.is_celebrating(page.model.now());
    let mut boards = match room.tournament_in_progress() {
        Some(_) => Vec::from_iter(room.boards()),
        None => Vec::from_iter(&room.playing),
    };
    boards.sort_unstable_by_key(|seating| seating.table);
    let mut rows = visit.standings();
    rows.truncate(ROWS_SHOWN);
    let is_gathering = boards.is_empty() && !has_ended;
    html! {
        <main class={classes!("projector", is_gathering.then_some("gathering"))}>
            <header>
                <h1>
                    <a href={Address::of(visit.id()).to_string()}>
                        <bdi>{ &room.name }</bdi>
                    </a>
                </h1>
                <p role="status">
                    <b class="sentence">{ title }</b>
                    { detail }
                </p>
                { hall::trouble(scene) }
                if visit.is_host() {
                    <div class="buttons">{ hall::host_buttons(scene) }</div>
                }
            </header>
            if has_ended && !rows.is_empty() {
                { standings::podium(scene) }
            } else if is_gathering {
                { arrivals(scene) }
            } else {
                <ul class="boards" style={format!("--count:{}", boards.len())}>
                    { for boards.into_iter().map(|seating| board(scene, seating)) }
                </ul>
            }
            <aside>
                if !room.closed {
                    <figure>
                        <Code link={scene.invitation()} />
                        <figcaption>{ text::scan_to_join() }</figcaption>
                    </figure>
                }
                if !rows.is_empty() {
                    { standings::table(&rows) }
                }
            </aside>
        </main>
    }
}

fn arrivals(scene: Scene) -> Html {
    let room = scene.room;
    // The newest come first, since they are the ones who look for their names.
    let present = room
        .members
        .iter()
        .rev()
        .filter(|member| member.presence != Presence::Away);
    html! {
        <div class="arrivals">
            <p class="soft">{ describe_setup(&room.setup) }</p>
            <ul class="members">
                for member in present {
                    <li key={member.member}><span><bdi>{ room.name_of(Some(member.member)) }</bdi></span></li>
                }
            </ul>
        </div>
    }
}

fn board(Scene { page, visit, room }: Scene, seating: &Seating) -> Html {
    let board = visit.board(&seating.game);
    let result = room
        .finished
        .iter()
        .find(|result| result.seating.table == seating.table);
    let player = |(index, &member): (usize, _)| {
        let colour = board.and_then(|board| board.colours.get(index));
        let is_to_move = board.is_some_and(|board| board.turn == Some(index as u64 + 1));
        html! {
            <span class={is_to_move.then_some("to-move")}>
                <i style={colour.map(|colour| format!("background:{colour}"))} />
                <bdi>{ room.name_of(member) }</bdi>
                if let Some(own) = result.and_then(|result| result.seats.get(index)) {
                    <b>{ format!("+{}", own.points) }</b>
                }
            </span>
        }
    };

    html! {
        <li key={seating.table} class={result.map(|_| "ended")}>
            <button
                type="button"
                title={room.title_of(seating)}
                onclick={page.does(Action::ShowGame(seating.clone()))}
            >
                { board.map(|board| thumbnail_with_grid(&board.picture)) }
                <span class="names">{ for seating.members.iter().enumerate().map(player) }</span>
            </button>
        </li>
    }
}
