//! The form for a new game, and the help.

use yew::prelude::*;

use super::{App, levels};
use crate::app::hex::{Action, GameAction, Hex};
use crate::app::live::LiveAction;
use crate::hex::game::Seats;
use crate::hex::{Board, Level, MAX_SIZE, swap};
use crate::live::{GameKind, Setup};
use crate::text;
use crate::web::live::{OnlineFooter, OnlineOptions};
use crate::web::review::ThinkingTimeField;
use crate::web::runtime::use_app;
use crate::web::shell::{ClockField, KeyHelp, KeyRow, LevelSelect};
use crate::web::widgets::{Choice, Field, Select};

#[component]
pub fn NewGame() -> Html {
    let app: App = use_app();
    let size = use_state(|| app.model().board().size() as u64);
    // The rule follows the size, until someone chooses.
    let chosen_swap_rule = use_state(|| None);
    let has_swap_rule = chosen_swap_rule.unwrap_or(swap::is_usual(*size as usize));
    let first = use_state(|| app.model().document().seats.first);
    let second = use_state(|| app.model().document().seats.second);
    let time_control = use_state(|| app.model().document().terms.time_control());
    let onsubmit = app.filter_callback({
        let size = *size as usize;
        let time_control = *time_control;
        let seats = Seats {
            first: *first,
            second: *second,
        };
        move |event: SubmitEvent| {
            event.prevent_default();
            let board = Box::new(Board::new(size)?);
            Some(
                GameAction::New {
                    board,
                    has_swap_rule,
                    seats,
                    time_control,
                }
                .into(),
            )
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
                    <LevelSelect<Level>
                        levels={levels()}
                        chosen={*first}
                        onchoose={first.setter()}
                    />
                </Field>
                <Field label={text::orange()}>
                    <LevelSelect<Level>
                        levels={levels()}
                        chosen={*second}
                        onchoose={second.setter()}
                    />
                </Field>
                <ClockField chosen={*time_control} onchoose={time_control.setter()} />
                <ThinkingTimeField<Hex> />
            </div>
            <OnlineFooter<Hex> fault="" clock={*time_control} {ononline} />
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
