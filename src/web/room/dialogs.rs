//! The Rooms page's dialogs.

use yew::prelude::*;

use super::chooser::Chooser;
use super::hall::rounds_switch;
use super::links::{invitation, private_link, projector_button, shared_link};
use super::{Page, Scene, name_field};
use crate::app::room::{Action, Address, Ask, Dialog, describe_setup};
use crate::live::Setup;
use crate::room::request::{MemberEdit, NewRound, NewTournament, RoomEdit};
use crate::room::{Format, GAMES_PER_DOWNLOAD, MAX_IN_ALL_PLAY_ALL, MAX_ROUNDS, MemberNumber};
use crate::text;
use crate::web::widgets::{
    Choice, DialogContent, Field, Select, labelled_switch, segment, small_button,
};

const USUAL_ROUNDS: u64 = 5;

pub fn content(page: Page, scene: Option<Scene>) -> Option<DialogContent> {
    let dialog = page.model.dialog()?;
    if *dialog == Dialog::Help {
        return Some(DialogContent::new(text::help(), help()));
    }
    let scene = scene?;
    let change_game = |setup| {
        Ask::Edit(RoomEdit {
            setup: Some(setup),
            ..RoomEdit::default()
        })
    };
    let (title, body) = match *dialog {
        Dialog::Help => return None,
        Dialog::ChangeGame => return Some(game_form(scene, text::change_game(), change_game)),
        Dialog::NewTable => return Some(game_form(scene, text::open_table(), Ask::OpenTable)),
        Dialog::Invitation => (
            text::invitation(),
            html! { <>{ invitation(scene) }{ projector_button(scene) }</> },
        ),
        Dialog::Downloads => (text::downloads(), downloads(scene)),
        Dialog::Settings => (text::room_settings(), settings(scene)),
        Dialog::NewTournament => (text::start_tournament(), tournament_form(scene)),
        Dialog::Member(number) => (text::member(), member(scene, number)?),
        Dialog::NewLink(number, ref token) => (text::give_back(), new_link(scene, number, token)),
        Dialog::HandOver => (text::hand_over(), hand_over(scene)),
        Dialog::TakeOver(ref token) => {
            let accept = page.asks(Ask::TakeOver(token.clone()));
            (
                text::take_over(),
                question(
                    text::about_taking_over(&scene.room.name),
                    text::take_over(),
                    accept,
                ),
            )
        }
        Dialog::SwitchSeat => {
            let own_name = scene.room.name_of(scene.visit.you());
            let accept = page.does(Action::SwitchSeat);
            (
                text::switch_seat(),
                question(
                    text::about_switching_seat(own_name),
                    text::switch_seat(),
                    accept,
                ),
            )
        }
    };
    Some(DialogContent::new(
        title,
        html! { <div class="stack">{ body }{ page.fault() }</div> },
    ))
}

fn question(sentence: String, answer: &'static str, accept: Callback<()>) -> Html {
    html! {
        <>
            <p>{ sentence }</p>
            { small_button(answer, true, accept) }
        </>
    }
}

fn help() -> Html {
    html! {
        <div class="stack">
            <p>{ text::about_rooms() }</p>
            <p>{ text::about_rounds() }</p>
            <p>{ text::about_room_points() }</p>
            <p>{ text::about_room_keys() }</p>
        </div>
    }
}

fn game_form(
    Scene { page, room, .. }: Scene,
    title: &'static str,
    ask: fn(Setup) -> Ask,
) -> DialogContent {
    let onsubmit = page
        .send
        .reform(move |(_, setup): (_, Result<Setup, String>)| match setup {
            Ok(setup) => Action::Ask(ask(setup)),
            Err(why) => Action::Fail(why),
        });
    let fault = page
        .model
        .fault()
        .map(|fault| AttrValue::from(fault.to_owned()));
    let form =
        html! { <Chooser setup={room.setup.clone()} submit_label={title} {fault} {onsubmit} /> };
    DialogContent::new(title, form)
}

fn downloads(Scene { visit, room, .. }: Scene) -> Html {
    let mut files = vec![(text::all_time_standings().into(), "standings.csv".into())];
    if let Some(number) = visit.shown_tournament().map(|shown| shown.number) {
        files.push((
            text::standings_of(number),
            format!("standings.csv?tournament={number}"),
        ));
    }
    files.push((text::results_file().into(), "results.csv".into()));
    match room.games.div_ceil(GAMES_PER_DOWNLOAD) {
        0 | 1 => files.push((text::records_file().into(), "games.zip".into())),
        parts => {
            let part = |part| {
                (
                    text::part_of(text::records_file(), part),
                    format!("games.zip?part={part}"),
                )
            };
            files.extend((1..=parts).map(part));
        }
    }
    let row = |(about, file): (String, String)| {
        html! {
            <li>
                <div>{ about }</div>
                <a
                    class="button small"
                    href={format!("api/rooms/{}/{file}", visit.id())}
                    download=""
                >
                    { text::save_file() }
                </a>
            </li>
        }
    };
    html! { <ul class="games">{ for files.into_iter().map(row) }</ul> }
}

/// A sentence with a button at its end.
fn setting(about: impl Into<AttrValue>, label: &'static str, onclick: Callback<()>) -> Html {
    html! {
        <li>
            <div>{ about.into() }</div>
            { small_button(label, false, onclick) }
        </li>
    }
}

fn rename_form(
    page: Page,
    label: &'static str,
    name: &str,
    ask: impl Fn(String) -> Ask + 'static,
) -> Html {
    html! {
        <form class="link" onsubmit={page.asks_with_name(ask)}>
            { name_field(label, label, name) }
            <button>{ text::rename() }</button>
        </form>
    }
}

fn other_device(scene: Scene) -> Html {
    html! {
        <details>
            <summary>{ text::use_other_device() }</summary>
            { private_link(scene) }
        </details>
    }
}

fn settings(scene: Scene) -> Html {
    let Scene { page, room, .. } = scene;
    let rename = |name| {
        Ask::Edit(RoomEdit {
            name: Some(name),
            ..RoomEdit::default()
        })
    };
    let toggle_door = Ask::Edit(RoomEdit {
        closed: Some(!room.closed),
        ..RoomEdit::default()
    });
    let delete = page.asks_if_sure(text::really_delete_room(&room.name), Ask::Delete);
    html! {
        <>
            { rename_form(page, text::room_name(), &room.name, rename) }
            { labelled_switch(text::closed_to_newcomers(), room.closed, page.asks(toggle_door)) }
            <ul class="games">
                { setting(describe_setup(&room.setup), text::change_game(), page.shows(Dialog::ChangeGame)) }
                { setting(text::about_hand_over(), text::hand_over(), page.shows(Dialog::HandOver)) }
                { setting(text::about_deleting_room(), text::delete(), delete) }
            </ul>
            { other_device(scene) }
        </>
    }
}

/// `None` once they have left.
fn member(scene: Scene, number: MemberNumber) -> Option<Html> {
    let Scene { page, visit, room } = scene;
    let member = room.member(number)?;
    let name = &member.name;
    let is_own = visit.you() == Some(number);
    let rename = move |name| {
        Ask::EditMember(
            number,
            MemberEdit {
                name: Some(name),
                sits_out: None,
            },
        )
    };
    let leave = page.asks_if_sure(text::really_leave_room(), Ask::Leave(number));
    let give_back = page.asks_if_sure(text::really_reissue(name), Ask::Reissue(number));
    let remove = page.asks_if_sure(text::really_remove(name), Ask::Remove(number));
    Some(html! {
        <>
            if visit.is_host() {
                { rename_form(page, text::name_column(), name, rename) }
            } else {
                <b>
                    <bdi>{ name }</bdi>
                </b>
            }
            { rounds_switch(scene, member) }
            if is_own {
                <ul class="games">
                    { setting(text::about_leaving_room(), text::leave_room(), leave) }
                </ul>
                { other_device(scene) }
            } else {
                <ul class="games">
                    { setting(text::about_giving_back(), text::give_back(), give_back) }
                    { setting(text::about_removing(), text::remove(), remove) }
                </ul>
            }
        </>
    })
}

fn new_link(scene: Scene, number: MemberNumber, token: &str) -> Html {
    let address = Address {
        token: Some(token.into()),
        ..Address::of(scene.visit.id())
    };
    shared_link(
        scene,
        scene.link_to(&address),
        text::link_for(scene.room.name_of(Some(number))),
    )
}

fn hand_over(scene: Scene) -> Html {
    let Some(token) = scene.visit.private_address().host_token else {
        return html! { <p>{ text::room_is_handed_over() }</p> };
    };
    let address = Address {
        hand_over: Some(token),
        ..Address::of(scene.visit.id())
    };
    shared_link(
        scene,
        scene.link_to(&address),
        text::about_hand_over_link().into(),
    )
}

fn tournament_form(Scene { page, room, .. }: Scene) -> Html {
    let number = room.round + 1;
    let onstart = page.send.reform(move |tournament| {
        Action::Ask(Ask::StartRound(NewRound {
            number,
            tournament: Some(tournament),
        }))
    });
    html! {
        <>
            <p class="soft">{ describe_setup(&room.setup) }</p>
            <TournamentForm people={room.ready_count()} {onstart} />
        </>
    }
}

#[derive(Properties, PartialEq)]
struct TournamentFormProps {
    /// How many it would seat.
    people: usize,
    onstart: Callback<NewTournament>,
}

#[component]
fn TournamentForm(props: &TournamentFormProps) -> Html {
    let chosen = use_state(Format::default);
    let rounds = use_state(|| USUAL_ROUNDS);
    let is_small = props.people <= MAX_IN_ALL_PLAY_ALL;
    let format = if is_small { *chosen } else { Format::Swiss };
    let tournament = NewTournament {
        format,
        rounds: (format == Format::Swiss).then_some(*rounds as u32),
    };
    let format_button = |label, own: Format| {
        let chosen = chosen.clone();
        segment(
            label,
            format == own,
            Callback::from(move |()| chosen.set(own)),
        )
    };
    let choices =
        Vec::from_iter((1..=MAX_ROUNDS).map(|count| Choice::new(count, count.to_string())));
    let value = *rounds;
    let onchoose = Callback::from(move |count| rounds.set(count));
    html! {
        <>
            if is_small {
                <div class="segments">
                    { format_button(text::swiss(), Format::Swiss) }
                    { format_button(text::all_play_all(), Format::AllPlayAll) }
                </div>
            }
            if format == Format::Swiss {
                <p>{ text::about_swiss() }</p>
                <Field label={text::rounds()}>
                    <Select {choices} {value} {onchoose} />
                </Field>
            } else {
                <p>{ text::about_all_play_all() }</p>
            }
            <footer>
                <p class="soft">{ text::members_ready(props.people as u64) }</p>
                { small_button(text::start_round(1), true, props.onstart.reform(move |()| tournament)) }
            </footer>
        </>
    }
}
