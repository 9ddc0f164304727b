//! The viewport, and what floats over it.

use yew::prelude::*;

use super::fields::{chip, number, submit};
use crate::game::Outcome;
use crate::web::browser;
use crate::web::filotto::action::{Action, GameAction, LookAction};
use crate::web::filotto::state::{Mode, Notice, Popup, State};
use crate::web::filotto::store::Store;
use crate::web::filotto::{keys, text, transfer};
use crate::web::viewport::Viewport;
use crate::web::widgets::{Icon, On, Tag, button, icon_button, tag, tagged};
use crate::{Cell, Rules};

pub fn stage(store: &Store, state: &State) -> Tag {
    let reader = store.clone();
    let onkeydown = store.with(move |event: KeyboardEvent| keys::on_board(&reader.state(), &event));
    let onfocus = store.with(|event: Event| {
        let by_keyboard = event.target_unchecked_into::<web_sys::Element>().matches(":focus-visible").ok()?;
        by_keyboard.then(|| LookAction::Cursor(0, 0).into())
    });
    let readout = state.hover.or(state.cursor).map(|cell| {
        let place = tagged("b", format!("{}, {}", cell.x, cell.y));
        tag("p.readout").with(place).with(" ").with(tagged("span", state.describe_cell(cell)))
    });
    let tools = tag("div.view-tools")
        .attr("role", "group")
        .label(text::view())
        .with(icon_button(Icon::Plus, text::zoom_in(), true, store.run(|store| store.view().zoom(None, 1.5))))
        .with(icon_button(Icon::Minus, text::zoom_out(), true, store.run(|store| store.view().zoom(None, 1.0 / 1.5))))
        .with(icon_button(Icon::Fit, text::fit(), true, store.on(LookAction::FitStones)))
        .with(icon_button(Icon::Board, text::whole_board(), true, store.on(LookAction::FitBoard)))
        .with(icon_button(Icon::Pin, text::go_to(), true, store.on(LookAction::Popup(Some(Popup::GoTo)))));
    tag("main.stage")
        .with(html! { <Viewport view={store.view().clone()} label={text::board()} {onkeydown} {onfocus} /> })
        .with(tag("div.messages").with(status(store, state)).with(notices(store, state)))
        .with(readout)
        .with(tools)
}

fn status(store: &Store, state: &State) -> Tag {
    let (game, status) = (state.game(), tag("div.status"));
    if let Some(progress) = state.progress() {
        let label = if state.is_running_script() { text::running() } else { text::opening() };
        return status
            .with(tagged("span", label))
            .with(tag("progress").label(label).attr("value", progress.to_string()));
    }
    let (player, sentence) = match (state.mode(), game.outcome()) {
        _ if let Some(debugger) = &state.debugger => (None, text::debugger_status(debugger.line, &debugger.text)),
        (Mode::Inspect, None) => (None, text::inspecting().into()),
        (Mode::Edit, None) => {
            (state.brush(), state.brush().map_or(text::erasing().into(), |player| text::placing(state.name_of(player))))
        }
        (Mode::Play, None) => (Some(game.turn()), state.status()),
        (_, Some(Outcome::Won(winners))) => (winners.first().copied().filter(|_| winners.len() == 1), state.status()),
        (_, Some(Outcome::Drawn)) => (None, state.status()),
    };
    let status = status.with(player.map(|player| chip(state, player))).with(tagged("span.sentence", sentence));
    if state.mode() != Mode::Play || game.outcome().is_none() {
        return status;
    }
    let offer = |selector, label: &'static str, action: GameAction| button(selector, store.on(action)).with(label);
    status
        .with(offer("button.small.primary", text::rematch(), GameAction::Rematch))
        .with(offer("button.small", text::take_back(), GameAction::Undo))
        .with((!game.position().is_full()).then(|| offer("button.small", text::play_on(), GameAction::PlayOn)))
}

fn notices(store: &Store, state: &State) -> Tag {
    let problem = |text: String, remedy: Tag| tag("div.notice.problem").with(tagged("span", text)).with(remedy);
    let unsaved = state.library.failing.then(|| {
        problem(
            text::not_saved().into(),
            button("button.small", store.run(transfer::save_record)).with(text::save_file()),
        )
    });
    let dismiss = store.on(Action::Notify(None));
    let notice = state.notice.clone().map(|notice| match notice {
        Notice::Problem(text) => problem(text, icon_button(Icon::Close, text::dismiss(), true, dismiss)),
        // The key makes each remark a new element, whose animation starts afresh.
        Notice::Remark(text) => tagged("div.notice.remark", text.clone()).key(text).on(On::onanimationend, dismiss),
    });
    tag("div").attr("role", "alert").with(unsaved).with(notice)
}

fn typed_cell(typed: &str, rules: Rules) -> Result<Cell, String> {
    let words: Vec<&str> = typed
        .split(|letter: char| letter.is_whitespace() || "(),;".contains(letter))
        .filter(|word| !word.is_empty())
        .collect();
    let [x, y] = words[..] else { return Err(text::two_numbers().into()) };
    rules.cell(number("x", x)?, number("y", y)?).map_err(|error| text::rule_error(&error))
}

pub fn go_to(store: &Store, rules: Rules) -> Tag {
    let onsubmit = store.with(move |event: SubmitEvent| {
        let cell = typed_cell(&browser::submitted(&event)("cell"), rules);
        browser::find::<web_sys::Element>(".fault")?.set_text_content(cell.as_ref().err().map(String::as_str));
        let cell = cell.ok()?;
        browser::focus_soon(".viewport");
        Some(LookAction::GoTo(cell).into())
    });
    let field =
        tag("input").attr("name", "cell").attr("autocomplete", "off").attr("autofocus", "").attr("placeholder", "0 0");
    tag("form")
        .on(On::onsubmit, onsubmit)
        .with(tag("label.field").with(tagged("span", "x y")).with(field))
        .with(tag("p.fault").attr("role", "alert"))
        .with(tag("footer").with(submit(text::go())))
}
