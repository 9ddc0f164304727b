//! The form for a new game, and the help.

use yew::prelude::*;

use super::App;
use crate::app::game::GameAction;
use crate::app::hex::{Action, Editor, new_game};
use crate::app::live::LiveAction;
use crate::hex::{Hex, MAX_SIZE, Side, swap};
use crate::live::{GameKind, Setup};
use crate::play::{Rules, Terms};
use crate::text;
use crate::web::game::{clock_field, level_names, level_select};
use crate::web::live::{OnlineFooter, OnlineOptions};
use crate::web::review::thinking_time_field;
use crate::web::runtime::use_app;
use crate::web::shell::key_help;
use crate::web::widgets::{Choice, Field, Select};

#[component]
pub fn NewGame() -> Html {
    let app: App = use_app();
    let rules = app.model().document().rules();
    let size = use_state(|| rules.size());
    // The rule follows the size, until someone chooses.
    let chosen_swap_rule = use_state(|| None);
    let has_swap_rule = chosen_swap_rule.unwrap_or(swap::is_usual(*size as usize));
    let first = use_state(|| app.model().document().seats.bot(Side::First.player()));
    let second = use_state(|| app.model().document().seats.bot(Side::Second.player()));
    let time_control = use_state(|| app.model().document().terms.time_control());
    let onsubmit = app.submit_callback({
        let size = *size;
        let time_control = *time_control;
        let bots = [*first, *second];
        move |_| {
            let rules = Hex::new(size, has_swap_rule)?;
            let game = new_game(rules, bots, Terms::new(false, time_control));
            Some(Action::Page(GameAction::Start(Box::new(game))))
        }
    });
    let setup = Setup {
        game: GameKind::Hex,
        n: *size,
        swap: has_swap_rule,
        clock: *time_control,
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
                <Field label={text::blue()}>
                    { level_select(&level_names(rules), *first, first.setter().into(), None) }
                </Field>
                <Field label={text::orange()}>
                    { level_select(&level_names(rules), *second, second.setter().into(), None) }
                </Field>
                { clock_field(*time_control, time_control.setter().into()) }
                { thinking_time_field(&app) }
            </div>
            <OnlineFooter<Editor> fault="" clock={*time_control} {ononline} />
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
