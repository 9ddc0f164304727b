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
use crate::web::game::{ClockField, LevelSelect, level_names};
use crate::web::live::{OnlineFooter, OnlineOptions};
use crate::web::review::ThinkingTimeField;
use crate::web::runtime::use_app;
use crate::web::shell::{KeyHelp, KeyRow};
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
    let onsubmit = app.filter_callback({
        let size = *size;
        let time_control = *time_control;
        let bots = [*first, *second];
        move |event: SubmitEvent| {
            event.prevent_default();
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
                    <LevelSelect
                        levels={level_names(rules)}
                        chosen={*first}
                        onchoose={first.setter()}
                    />
                </Field>
                <Field label={text::orange()}>
                    <LevelSelect
                        levels={level_names(rules)}
                        chosen={*second}
                        onchoose={second.setter()}
                    />
                </Field>
                <ClockField chosen={*time_control} onchoose={time_control.setter()} />
                <ThinkingTimeField<Editor> />
            </div>
            <OnlineFooter<Editor> fault="" clock={*time_control} {ononline} />
        </form>
    }
}

#[component]
pub fn Help() -> Html {
    html! {
        <div class="help">
            <p>{ text::about_hex_rules() }</p>
            <p>{ text::about_bridges() }</p>
            <p>{ text::about_swap() }</p>
            <p>{ text::about_coordinates() }</p>
            <KeyHelp>
                <KeyRow keys="Enter" meaning={text::key_place()} />
                <KeyRow keys="Delete" meaning={text::key_erase()} />
                <KeyRow keys="h e s" meaning={text::key_hex_tools()} />
                <KeyRow keys="a v m" meaning={text::key_review()} />
            </KeyHelp>
        </div>
    }
}
