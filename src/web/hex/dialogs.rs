//! The form for a new game, and the help.

use yew::prelude::*;

use super::App;
use crate::app::game::{GameAction, LineUp};
use crate::app::hex::{Action, Editor, new_game};
use crate::app::live::LiveAction;
use crate::hex::{Hex, MAX_SIZE, swap};
use crate::live::{GameKind, Setup};
use crate::play::{Rules, Teams, Terms};
use crate::web::game::{clock_field, line_up_fields, people_field};
use crate::web::live::{OnlineFooter, OnlineOptions};
use crate::web::review::thinking_time_field;
use crate::web::runtime::use_app;
use crate::web::shell::key_help;
use crate::web::widgets::{Choice, Field, Select};
use crate::{Player, text};

#[component]
pub fn NewGame() -> Html {
    let app: App = use_app();
    let rules = app.model().document().rules();
    let size = use_state(|| rules.size());
    // The rule follows the size, until someone chooses.
    let chosen_swap_rule = use_state(|| None);
    let has_swap_rule = chosen_swap_rule.unwrap_or(swap::is_usual(*size as usize));
    let line_up = use_state(|| LineUp::of(app.model().document()));
    let people = line_up.teams.as_ref().map_or(2, Teams::seat_count);
    let time_control = use_state(|| app.model().document().terms.time_control());
    let onsubmit = app.submit_callback({
        let size = *size;
        let time_control = *time_control;
        let line_up = (*line_up).clone();
        let app = app.clone();
        move |_| {
            let rules = Hex::new(size, has_swap_rule)?;
            let model = app.model();
            let open = model.shell.library.open();
            // Only the members of teams have names to type.
            let has_names = line_up.teams.is_some() && !open.has_guests;
            let before = has_names.then_some(&open.document.seats);
            let game = new_game(rules, &line_up, Terms::new(false, time_control), before);
            Some(Action::Page(GameAction::Start(Box::new(game))))
        }
    });
    let setup = Setup {
        game: GameKind::Hex,
        n: *size,
        swap: has_swap_rule,
        clock: *time_control,
        teams: line_up.teams.clone(),
        ..Setup::default()
    };
    let ononline = app.callback(move |options: OnlineOptions| {
        Action::Live(LiveAction::Create(options.added_to(setup.clone())))
    });
    let sizes = (1..=MAX_SIZE as u64).map(|size| Choice::new(size, format!("{size} × {size}")));
    let no_or_yes = vec![
        Choice::new(false, text::no()),
        Choice::new(true, text::yes()),
    ];
    let set_line_up = Callback::from(line_up.setter());
    let set_people = set_line_up.reform({
        let line_up = (*line_up).clone();
        move |people| line_up.clone().with_teams(Teams::dealt(people, 2))
    });
    let default_name = |seat| match Player::new(seat) {
        Some(side) if line_up.teams.is_none() => text::hex::player(side),
        _ => text::player(seat),
    };
    let set_swap_rule =
        Callback::from(chosen_swap_rule.setter()).reform(|value: u64| Some(value != 0));
    html! {
        <form {onsubmit}>
            <div class="numbers">
                <Field label={text::hex_board_size()}>
                    <Select
                        choices={Vec::from_iter(sizes)}
                        value={*size}
                        onchoose={size.setter()}
                    />
                </Field>
                <Field label={text::swap_rule()}>
                    <Select
                        choices={no_or_yes}
                        value={u64::from(has_swap_rule)}
                        onchoose={set_swap_rule}
                    />
                </Field>
                { people_field(people, set_people) }
                { clock_field(*time_control, time_control.setter().into()) }
                { thinking_time_field(&app) }
            </div>
            { line_up_fields(&app.model(), &line_up, people, &default_name, &set_line_up) }
            <OnlineFooter<Editor> fault="" clock={*time_control} has_teams={line_up.teams.is_some()} {ononline} />
        </form>
    }
}

pub fn help() -> Html {
    html! {
        <div class="help">
            <p>{ text::about_hex_rules() }</p>
            <p>{ text::about_bridges() }</p>
            <p>{ text::about_swap() }</p>
            <p>{ text::about_coordinates() }</p>
            { key_help(&[
                ("Enter", text::key_place()),
                ("Delete", text::key_erase()),
                ("h e s", text::key_hex_tools()),
                ("a v m", text::key_review()),
            ]) }
        </div>
    }
}
