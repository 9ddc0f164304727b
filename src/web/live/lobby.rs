//! The dialog of a table: its invitation, its seats, and the way to take one.

use crate::play::Rules;
use web_sys::{HtmlInputElement, Url};
use yew::prelude::*;

use super::players::{occupant, stone};
use super::{notification_switch, send};
use crate::app::game::{GamePage, PageRules, USUAL_BOT_LEVEL};
use crate::app::live::{Credentials, LiveAction, Session, TableRequest};
use crate::app::{Action, FileAction};
use crate::live::request::{Join, Joined};
use crate::live::{LONGEST_NAME, Phase, SeatNumber, Table};
use crate::text::{self, Site};
use crate::web::game::{level_choices, team_select};
use crate::web::runtime::{invitation, seat_link, use_app};
use crate::web::widgets::{DialogContent, Select, labelled_switch, small_button};
use crate::web::{GameApp, GameView, browser};

/// In `localStorage`: the name that was last typed.
pub const NAME_KEY: &str = "filotto-name";

pub fn lobby<S: GameView>() -> DialogContent {
    DialogContent::new(text::table(), html! { <Lobby<S> /> })
}

#[component]
fn Lobby<S: GameView>() -> Html {
    let app = use_app::<GamePage<S>>();
    let name_field = use_node_ref();
    let only_watches = use_state(|| false);
    use_effect_with(name_field.clone(), |field| {
        if let Some(field) = field.cast::<HtmlInputElement>() {
            field.set_value(&browser::recall(NAME_KEY).unwrap_or_default());
            // The form that led here may still be open, and then `autofocus` does nothing.
            let _ = field.focus();
        }
    });
    let model = app.model();
    let (Some(session), Some(table)) = (model.page.live.session(), model.page.live.table()) else {
        return html! { <p>{ text::connecting() }</p> };
    };
    let credentials = session.credentials();
    let is_host = credentials.host_token.is_some();
    let has_seat = credentials.token.is_some();
    let is_waiting = table.phase() == Phase::Waiting;
    let has_free_seat = table.free_seats().next().is_some();
    let page = public_page(session);
    // A phone has no room for both, so the invitation comes before the seats while it is needed.
    let is_inviting = is_host && has_free_seat;
    let problem = model.table_status().filter(|status| status.is_problem);
    let of_request = model.shell.screen.fault().map(String::from);
    let fault = of_request.or(problem.map(|status| status.sentence));
    let own_link = seat_link(&page, session.id(), credentials);
    // The host's name is read only if a seat is still wanted for them.
    let name_of_host = (!has_seat && !*only_watches).then(|| name_field.clone());
    let toggle_watching = {
        let only_watches = only_watches.clone();
        Callback::from(move |()| only_watches.set(!*only_watches))
    };
    html! {
        <div class="stack lobby">
            if let Some(link) = own_link.clone().filter(|_| session.is_seat_unsaved()) {
                <div class="stack">
                    <p class="fault" role="alert">{ text::save_seat_link() }</p>
                    { link_field(&app, text::seat_link().into(), link) }
                </div>
            }
            <p>
                <b>{ S::Rules::describe(&table.game) }</b>
                <br />
                { table.game.rules().how_to_win() }
            </p>
            <div>
                if !has_seat && has_free_seat {
                    { name_form(&app, &name_field, credentials.joining.is_some()) }
                }
                <p
                    class="fault"
                    role="alert"
                >
                    { fault }
                </p>
            </div>
            if is_inviting {
                { invitation_card(&app, session) }
            }
            <ul
                class="seats"
                aria-label={text::players()}
            >
                { for table.seat_numbers().map(|seat| seat_row(&app, session, table, seat)) }
            </ul>
            if let Some(reissued) = session.reissued() {
                { reissued_link(&app, &page, session, reissued) }
            }
            if !has_seat && !has_free_seat && !is_host {
                <p class="soft">{ text::lost_seat() }</p>
            }
            if has_free_seat && is_host {
                <BotChoice<S> {name_of_host} />
                if !has_seat {
                    { labelled_switch(text::only_watch(), *only_watches, toggle_watching) }
                }
            }
            if is_waiting && is_host && table.game.teams().is_some() {
                { small_button(text::shuffle_teams(), false, send(&app, TableRequest::ShuffleTeams)) }
            }
            if is_waiting && !has_free_seat && is_host {
                { small_button(text::start(), true, send(&app, TableRequest::Start)) }
            }
            <p
                class="soft"
            >
                { session.describe_pace() }
            </p>
            if has_seat {
                { notification_switch(&app) }
            }
            if !is_inviting {
                { invitation_card(&app, session) }
            }
            if let Some(link) = own_link.filter(|_| !session.is_seat_unsaved()) {
                <details>
                    <summary>{ text::other_device() }</summary>
                    { link_field(&app, text::seat_link().into(), link) }
                    <p class="soft">{ text::about_seat_link() }</p>
                </details>
            }
        </div>
    }
}

fn invitation_card<S: GameView>(app: &GameApp<S>, session: &Session<S::Rules>) -> Html {
    let page = public_page(session);
    let qr_code = format!(
        "api/games/{}/qr?page={}",
        session.id(),
        js_sys::encode_uri_component(&page)
    );
    let copy_outcome = app.model().shell.screen.copy_outcome();
    let is_host = session.credentials().host_token.is_some();
    html! {
        <div class="invitation">
            <img src={qr_code} alt={text::qr_code()} />
            <div class="stack">
                { link_field(app, text::invitation().into(), invitation(&page, session.id())) }
                <p class="soft" role="status">
                    { copy_outcome.unwrap_or(text::about_invitation()) }
                </p>
                if is_loopback(&page) && is_host {
                    <p>{ text::only_this_computer() }</p>
                }
            </div>
        </div>
    }
}

/// The link that the host has just made for someone who has lost their seat.
fn reissued_link<S: GameView>(
    app: &GameApp<S>,
    page: &str,
    session: &Session<S::Rules>,
    reissued: &Joined,
) -> Html {
    let credentials = Credentials {
        token: Some(reissued.token.clone()),
        ..Credentials::default()
    };
    let label = text::link_for(session.name_at(reissued.seat));
    html! {
        if let Some(link) = seat_link(page, session.id(), &credentials) {
            <div class="stack">
                <p role="status">{ label.clone() }</p>
                { link_field(app, label, link) }
            </div>
        }
    }
}

/// The address at which other people find this page.
fn public_page<R: PageRules>(session: &Session<R>) -> String {
    match (session.public_url(), Site::with_format(R::FORMAT)) {
        (Some(folder), Some(site)) => format!("{folder}{}", site.address.trim_start_matches("./")),
        _ => browser::page_url(),
    }
}

pub fn is_loopback(page: &str) -> bool {
    let host = Url::new(page).map(|url| url.hostname()).unwrap_or_default();
    matches!(host.as_str(), "localhost" | "[::1]" | "0.0.0.0") || host.starts_with("127.")
}

fn typed_join(field: &NodeRef) -> Option<Join> {
    let name = field.cast::<HtmlInputElement>()?.value();
    browser::remember(NAME_KEY, &name);
    let key = Some(browser::random_key()?);
    Some(Join { name, key })
}

fn name_form<S: GameView>(app: &GameApp<S>, field: &NodeRef, is_joining: bool) -> Html {
    let onsubmit = app.submit_callback({
        let field = field.clone();
        move |_| Some(Action::Live(LiveAction::Sit(typed_join(&field)?)))
    });
    html! {
        <form class="link" {onsubmit}>
            <input
                ref={field}
                autofocus=true
                autocomplete="nickname"
                maxlength={LONGEST_NAME.to_string()}
                placeholder={text::your_name()}
                aria-label={text::your_name()}
            />
            <button class="primary" aria-busy={is_joining.to_string()}>{ text::sit_down() }</button>
        </form>
    }
}

fn seat_row<S: GameView>(
    app: &GameApp<S>,
    session: &Session<S::Rules>,
    table: &Table<S::Rules>,
    seat: SeatNumber,
) -> Html {
    let is_host = session.credentials().host_token.is_some();
    let is_own = session.credentials().seat == Some(seat);
    let may_empty =
        table.phase() == Phase::Waiting && table.occupant(seat).is_some() && (is_host || is_own);
    let label = if is_own {
        text::leave_seat()
    } else {
        text::remove()
    };
    let name = session.name_at(seat);
    let open_teams = table
        .game
        .teams()
        .filter(|_| is_host && table.phase() == Phase::Waiting);
    let set_team =
        app.callback(move |team| Action::Live(TableRequest::MoveToTeam(seat, team).into()));
    let team_choice = open_teams.map(|teams| team_select(teams, seat, &name, set_team));
    let give_back = app.filter_callback(move |()| {
        let is_sure = browser::confirm(&text::really_give_back(&name));
        is_sure.then(|| Action::Live(TableRequest::Reissue(seat).into()))
    });
    html! {
        <li>
            { stone(&app.model(), table.game.player_at(seat)) }
            { occupant(&app.model(), seat, &session.describe_past_of(seat)) }
            { team_choice }
            if may_empty {
                { small_button(label, false, send(app, TableRequest::Unseat(seat))) }
            } else if session.may_reissue(seat) {
                { small_button(text::give_back(), false, give_back) }
            }
        </li>
    }
}

#[derive(Properties, PartialEq)]
struct BotChoiceProps {
    /// Its field, if the host means to play and has no seat yet.
    name_of_host: Option<NodeRef>,
}

/// The level is confirmed with a button, since an arrow key in a list already chooses.
#[component]
fn BotChoice<S: GameView>(props: &BotChoiceProps) -> Html {
    let app = use_app::<GamePage<S>>();
    let level = use_state(|| USUAL_BOT_LEVEL);
    let choices = level_choices::<S::Rules>(app.model().document().rules().top_level());
    let onclick = app.callback({
        let level = *level;
        let field = props.name_of_host.clone();
        move |()| {
            let host = field.as_ref().and_then(typed_join);
            Action::Live(LiveAction::AddBot { level, host })
        }
    });
    let value = u64::from(*level);
    let onchoose = Callback::from(move |chosen: u64| level.set(chosen as u8));
    html! {
        <div class="link">
            <Select {choices} {value} {onchoose} label={Some(AttrValue::from(text::bot_level()))} />
            { small_button(text::add_bot(), false, onclick) }
        </div>
    }
}

fn link_field<S: GameView>(app: &GameApp<S>, label: String, link: String) -> Html {
    let select_all = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    html! {
        <div class="link">
            <input readonly=true aria-label={label} value={link.clone()} onfocus={select_all} />
            { small_button(text::copy_link(), false, app.callback(move |()| FileAction::Copy(link.clone()))) }
        </div>
    }
}
