//! This page's own HTML.

use yew::prelude::*;

use super::state::{OwnAction, Settings};
use super::{State, Store, text};
use crate::hex::game::{Game, Seats};
use crate::hex::{Board, Level, MAX_SIZE, Side};
use crate::web::browser;
use crate::web::shell::view::{
    self, Layout, Panel, eraser, keyboard, option, segment, step_list, submit, switch, with_undo,
};
use crate::web::shell::{Popup, Travel};
use crate::web::widgets::{Content, On, Tag, button, tag, tagged, truth};

pub fn layout(store: &Store, state: &State) -> Layout {
    let (size, swap) = (
        state.board().size(),
        state
            .game()
            .has_swap_rule()
            .then(|| format!(" · {}", text::with_swap())),
    );
    Layout {
        subtitle: format!("{size} × {size}{}", swap.unwrap_or_default()),
        status: status(store, state),
        tools: vec![state.hint_button(store)],
        side: vec![
            Panel {
                name: "players",
                label: text::players(),
                section: players(store, state),
            },
            Panel {
                name: "highlights",
                label: text::highlights(),
                section: highlights(store, state),
            },
            Panel {
                name: "moves",
                label: text::moves(),
                section: step_list(store, state, tagged("h2", text::moves()), describe_step),
            },
        ],
        dock: None,
    }
}

fn chip(side: Side) -> Tag {
    tag(["span.chip.first", "span.chip.second"][side as usize]).attr("aria-hidden", "true")
}

fn status(store: &Store, state: &State) -> Tag {
    let (status, settings, turn) = (
        tag("div.status"),
        state.page.settings,
        state.game().position().turn,
    );
    if settings.editing {
        let sentence = settings.brush.map_or(text::erasing().into(), |side| {
            text::placing(text::side(side))
        });
        return status
            .with(settings.brush.map(chip))
            .with(tagged("span.sentence", sentence));
    }
    let Some(winner) = state.game().position().winner else {
        let may_swap = state.game().may_swap() && state.game().seats.bot(turn).is_none();
        let swap =
            may_swap.then(|| button("button.small", store.on(OwnAction::Swap)).with(text::swap()));
        return state
            .with_turn(store, status.with(chip(turn)), text::side(turn))
            .with(swap);
    };
    status
        .with(chip(winner))
        .with(tagged("span.sentence", text::wins(text::side(winner))))
        .with(button("button.small.primary", store.on(OwnAction::Rematch)).with(text::rematch()))
        .with(button("button.small", store.on(Travel::Undo)).with(text::take_back()))
}

fn level_choice(chosen: Option<Level>) -> Tag {
    view::level_choice(&text::levels(), chosen.map(Level::number))
}

fn players(store: &Store, state: &State) -> Tag {
    let settings = state.page.settings;
    let (editing, set) = (settings.editing, |settings| {
        store.on(OwnAction::Set(settings))
    });
    let chosen = if editing {
        settings.brush
    } else {
        state
            .game()
            .position()
            .winner
            .or(Some(state.game().position().turn))
    };
    let row = |side: Side| {
        let name = text::side(side);
        let pick = button(
            "button.pick",
            if editing {
                set(Settings {
                    brush: Some(side),
                    ..settings
                })
            } else {
                store.on(OwnAction::Turn(side))
            },
        )
        .attr("aria-pressed", truth(chosen == Some(side)))
        .attr(
            "title",
            if editing {
                text::place_for(name)
            } else {
                text::give_turn(name)
            },
        );
        let seat = store.with(move |event: Event| {
            Some(OwnAction::Seat(side, browser::value_of(&event).parse().ok()).into())
        });
        let aim = tagged(
            "small",
            [text::left_to_right(), text::bottom_to_top()][side as usize],
        );
        tag(if chosen == Some(side) {
            "li.chosen"
        } else {
            "li"
        })
        .with(pick.with(chip(side)))
        .with(tagged("span.seat", name).with(aim))
        .with(
            level_choice(state.game().seats.bot(side))
                .attr("aria-label", text::played_by(name))
                .on(On::onchange, seat),
        )
    };
    let mode = |label, wanted| {
        segment(
            label,
            editing == wanted,
            set(Settings {
                editing: wanted,
                ..settings
            }),
        )
    };
    let modes = tag("div.segments")
        .attr("role", "group")
        .label(text::mode())
        .with(mode(text::play(), false))
        .with(mode(text::edit(), true));
    tag("section.players")
        .with(with_undo(tag("div.panel-head").with(modes), store, state))
        .with(tag("ul").with_all(Side::BOTH.map(row)))
        .with(editing.then(|| {
            eraser(
                chosen.is_none(),
                set(Settings {
                    brush: None,
                    ..settings
                }),
            )
        }))
}

fn highlights(store: &Store, state: &State) -> Tag {
    let old = state.page.settings;
    let row = |label, is_on, new| {
        tag("label.switch")
            .with(tagged("span", label))
            .with(switch(is_on, store.on(OwnAction::Set(new))))
    };
    tag("section.highlights")
        .with(tag("div.panel-head").with(tagged("h2", text::highlights())))
        .with(row(
            text::groups(),
            old.groups,
            Settings {
                groups: !old.groups,
                ..old
            },
        ))
        .with(row(
            text::bridges(),
            old.bridges,
            Settings {
                bridges: !old.bridges,
                ..old
            },
        ))
        .with(row(
            text::contest_coordinates(),
            old.contest_coordinates,
            Settings {
                contest_coordinates: !old.contest_coordinates,
                ..old
            },
        ))
}

fn describe_step(row: Tag, state: &State, step: usize) -> Tag {
    let made = state
        .game()
        .history()
        .step(state.game().history().at_depth(step));
    row.with(made.change.is_move().then(|| chip(made.mover)))
        .with(tagged("span.name", state.describe_step(step)))
}

pub fn dialog(store: &Store, state: &State, popup: &Popup) -> (&'static str, Html) {
    if *popup == Popup::New {
        return (text::new_game(), new_game(store, state).html());
    }
    let paragraphs = [
        text::about_rules(),
        text::about_bridges(),
        text::about_swap(),
        text::about_coordinates(),
    ];
    let keys = [
        ("Enter", text::key_place()),
        ("Delete", text::key_erase()),
        ("h e s", text::key_own()),
    ];
    (
        text::help(),
        keyboard(
            tag("div.help").with_all(paragraphs.map(|paragraph| tagged("p", paragraph))),
            &keys,
        )
        .html(),
    )
}

/// The browser keeps what is chosen in it, so it must be the same at each render.
fn new_game(store: &Store, state: &State) -> Tag {
    let onsubmit = store.with(|event: SubmitEvent| {
        let field = browser::submitted(&event);
        let bots = Seats {
            first: field("first").parse().ok(),
            second: field("second").parse().ok(),
        };
        Some(
            OwnAction::New(Box::new(Game::new(
                &field("size").parse::<Board>().ok()?,
                field("swap") == "1",
                bots,
            )))
            .into(),
        )
    });
    let (game, now) = (state.game(), state.board().size());
    let field = |label, name, control: Tag| {
        tag("label.field")
            .with(tagged("span", label))
            .with(control.attr("name", name))
    };
    let sizes = tag("select").with_all(
        (1..=MAX_SIZE).map(|size| option(size as u64, size == now, format!("{size} × {size}"))),
    );
    let swap = tag("select")
        .with(option(0, !game.has_swap_rule(), text::no().into()))
        .with(option(1, game.has_swap_rule(), text::yes().into()));
    let fields = tag("div.numbers")
        .with(field(text::size(), "size", sizes))
        .with(field(text::swap_rule(), "swap", swap))
        .with(field(text::blue(), "first", level_choice(game.seats.first)))
        .with(field(
            text::orange(),
            "second",
            level_choice(game.seats.second),
        ));
    tag("form")
        .on(On::onsubmit, onsubmit)
        .with(fields)
        .with(tag("footer").with(submit(text::start())))
}
