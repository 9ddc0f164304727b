//! The status over the board, and the form that goes to a cell.

use yew::prelude::*;

use super::fields::{chip, number};
use crate::game::Outcome;
use crate::web::browser;
use crate::web::filotto::action::{Action, GameAction, LookAction};
use crate::web::filotto::state::{Mode, State};
use crate::web::filotto::{Store, text};
use crate::web::shell::Travel;
use crate::web::shell::view::submit;
use crate::web::widgets::{On, Tag, button, tag, tagged};
use crate::{Cell, Rules};

pub fn status(store: &Store, state: &State) -> Tag {
    let (game, status) = (state.game(), tag("div.status"));
    if let Some(progress) = state.page.progress() {
        let label = if state.page.is_running_script() {
            text::running()
        } else {
            text::opening()
        };
        return status.with(tagged("span", label)).with(
            tag("progress")
                .label(label)
                .attr("value", progress.to_string()),
        );
    }
    let (player, sentence) = match (state.mode(), game.outcome()) {
        _ if let Some(debugger) = &state.page.debugger => {
            (None, text::debugger_status(debugger.line, &debugger.text))
        }
        (Mode::Inspect, None) => (None, text::inspecting().into()),
        (Mode::Edit, None) => (
            state.brush(),
            state.brush().map_or(text::erasing().into(), |player| {
                text::placing(state.name_of(player))
            }),
        ),
        (Mode::Play, None) => {
            return state.with_turn(
                store,
                status.with(chip(state, game.turn())),
                &state.name_of(game.turn()),
            );
        }
        (_, Some(Outcome::Won(winners))) => (
            winners.first().copied().filter(|_| winners.len() == 1),
            state.status(),
        ),
        (_, Some(Outcome::Drawn)) => (None, state.status()),
    };
    let status = status
        .with(player.map(|player| chip(state, player)))
        .with(tagged("span.sentence", sentence));
    if state.mode() != Mode::Play || game.outcome().is_none() {
        return status;
    }
    let offer = |selector, label: &'static str, action: Action| {
        button(selector, store.on(action)).with(label)
    };
    status
        .with(offer(
            "button.small.primary",
            text::rematch(),
            GameAction::Rematch.into(),
        ))
        .with(offer(
            "button.small",
            text::take_back(),
            Travel::Undo.into(),
        ))
        .with(
            (!game.position().is_full())
                .then(|| offer("button.small", text::play_on(), GameAction::PlayOn.into())),
        )
}

fn typed_cell(typed: &str, rules: Rules) -> Result<Cell, String> {
    let words: Vec<&str> = typed
        .split(|letter: char| letter.is_whitespace() || "(),;".contains(letter))
        .filter(|word| !word.is_empty())
        .collect();
    let [x, y] = words[..] else {
        return Err(text::two_numbers().into());
    };
    rules
        .cell(number("x", x)?, number("y", y)?)
        .map_err(|error| text::rule_error(&error))
}

pub fn go_to(store: &Store, rules: Rules) -> Tag {
    let onsubmit = store.with(move |event: SubmitEvent| {
        let cell = typed_cell(&browser::submitted(&event)("cell"), rules);
        browser::find::<web_sys::Element>(".fault")?
            .set_text_content(cell.as_ref().err().map(String::as_str));
        let cell = cell.ok()?;
        browser::focus_soon(".viewport");
        Some(LookAction::GoTo(cell).into())
    });
    let field = tag("input")
        .attr("name", "cell")
        .attr("autocomplete", "off")
        .attr("autofocus", "")
        .attr("placeholder", "0 0");
    tag("form")
        .on(On::onsubmit, onsubmit)
        .with(tag("label.field").with(tagged("span", "x y")).with(field))
        .with(tag("p.fault").attr("role", "alert"))
        .with(tag("footer").with(submit(text::go())))
}
