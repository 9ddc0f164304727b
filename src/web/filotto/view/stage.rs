//! The viewport, and what floats over it.

use yew::prelude::*;

use super::fields::{self, button, chip};
use crate::game::Outcome;
use crate::web::browser;
use crate::web::filotto::action::{Action, GameAction, LookAction};
use crate::web::filotto::state::{Mode, Notice, Popup, State};
use crate::web::filotto::store::Store;
use crate::web::filotto::{keys, text, transfer};
use crate::web::viewport::Viewport;
use crate::web::widgets::{Icon, icon_button};
use crate::{Cell, Rules};

pub fn stage(store: &Store, state: &State) -> Html {
    let reader = store.clone();
    let onkeydown = store.with(move |event: KeyboardEvent| keys::on_board(&reader.state(), &event));
    let onfocus = store.with(|event: FocusEvent| {
        let by_keyboard = event.target_unchecked_into::<web_sys::Element>().matches(":focus-visible").ok()?;
        by_keyboard.then(|| LookAction::Cursor(0, 0).into())
    });
    html! {
        <main class="stage">
            <Viewport view={store.view().clone()} label={text::board()} {onkeydown} {onfocus} />
            <div class="messages">
                {status(store, state)}
                <div role="alert">{notices(store, state)}</div>
            </div>
            if let Some(cell) = state.hover.or(state.cursor) {
                <p class="readout"><b>{format!("{}, {}", cell.x, cell.y)}</b>{" "}<span>{state.describe_cell(cell)}</span></p>
            }
            <div class="view-tools" role="group" aria-label={text::view()}>
                {icon_button(Icon::Plus, text::zoom_in(), true, store.run(|store| store.view().zoom(None, 1.5)))}
                {icon_button(Icon::Minus, text::zoom_out(), true, store.run(|store| store.view().zoom(None, 1.0 / 1.5)))}
                {icon_button(Icon::Fit, text::fit(), true, store.on(LookAction::FitStones))}
                {icon_button(Icon::Board, text::whole_board(), true, store.on(LookAction::FitBoard))}
                {icon_button(Icon::Pin, text::go_to(), true, store.on(LookAction::Popup(Some(Popup::GoTo))))}
            </div>
        </main>
    }
}

fn status(store: &Store, state: &State) -> Html {
    let game = state.game();
    if let Some(progress) = state.progress() {
        let label = if state.is_running_script() { text::running() } else { text::opening() };
        return html! { <div class="status"><span>{label}</span><progress aria-label={label} value={progress.to_string()} /></div> };
    }
    let (player, sentence, ended) = match (state.mode(), game.outcome()) {
        _ if let Some(debugger) = &state.debugger => {
            (None, text::debugger_status(debugger.line, &debugger.text), false)
        }
        (Mode::Inspect, None) => (None, text::inspecting().into(), false),
        (Mode::Edit, None) => (
            state.brush(),
            state.brush().map_or(text::erasing().into(), |player| text::placing(state.name_of(player))),
            false,
        ),
        (_, None) => (Some(game.turn()), state.status(), false),
        (mode, Some(Outcome::Won(winners))) => {
            (winners.first().copied().filter(|_| winners.len() == 1), state.status(), mode == Mode::Play)
        }
        (mode, Some(Outcome::Drawn)) => (None, state.status(), mode == Mode::Play),
    };
    html! {
        <div class="status">
            {for player.map(|player| chip(state, player))}
            <span class="sentence">{sentence}</span>
            if ended {
                {button("small primary", text::rematch(), store.on(GameAction::Rematch))}
                {button("small", text::take_back(), store.on(GameAction::Undo))}
                if !game.position().is_full() {
                    {button("small", text::play_on(), store.on(GameAction::PlayOn))}
                }
            }
        </div>
    }
}

fn notices(store: &Store, state: &State) -> Html {
    html! {
        <>
            if state.library.failing {
                <div class="notice problem">
                    <span>{text::not_saved()}</span>
                    {button("small", text::save_file(), store.run(transfer::save_record))}
                </div>
            }
            if let Some(Notice::Problem(problem)) = &state.notice {
                <div class="notice problem">
                    <span>{problem}</span>
                    {icon_button(Icon::Close, text::dismiss(), true, store.on(Action::Notify(None)))}
                </div>
            }
            {for state.notice.iter().filter_map(|notice| match notice {
                Notice::Remark(remark) => Some(html! {
                    <div key={remark.as_str()} class="notice remark" onanimationend={store.on::<AnimationEvent>(Action::Notify(None))}>{remark}</div>
                }),
                Notice::Problem(_) => None,
            })}
        </>
    }
}

#[derive(Properties, PartialEq)]
pub struct GoToProps {
    pub store: Store,
    pub rules: Rules,
}

fn typed_cell(typed: &str, rules: Rules) -> Result<Cell, String> {
    let words: Vec<&str> = typed
        .split(|letter: char| letter.is_whitespace() || "(),;".contains(letter))
        .filter(|word| !word.is_empty())
        .collect();
    let [x, y] = words[..] else { return Err(text::two_numbers().into()) };
    rules.cell(fields::number("x", x)?, fields::number("y", y)?).map_err(|error| text::rule_error(&error))
}

#[component]
pub fn GoTo(&GoToProps { ref store, rules }: &GoToProps) -> Html {
    let fault = use_state(String::new);
    let set_fault = fault.setter();
    let onsubmit = store.with(move |event: SubmitEvent| {
        let cell = typed_cell(&browser::submitted(&event)("cell"), rules).map_err(|fault| set_fault.set(fault)).ok()?;
        browser::focus_soon(".viewport");
        Some(LookAction::GoTo(cell).into())
    });
    html! {
        <form {onsubmit}>
            <label class="field"><span>{"x y"}</span><input name="cell" autocomplete="off" autofocus=true placeholder="0 0" /></label>
            <p class="fault" role="alert">{&*fault}</p>
            <footer><button class="primary">{text::go()}</button></footer>
        </form>
    }
}
