//! The form for a new game.

use yew::prelude::*;

use super::fields::{level_choice, number};
use crate::bot::Level;
use crate::game::Preset;
use crate::web::browser;
use crate::web::filotto::Store;
use crate::web::filotto::action::GameAction;
use crate::web::filotto::text;
use crate::web::shell::view::submit;
use crate::web::widgets::{Content, Handler, On, button, handler, tag, tagged, truth};
use crate::{RuleError, Rules};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub store: Store,
    pub rules: Rules,
    pub opponents: Option<Level>,
}

/// n, k, h, the starter and the opponents' level, as typed.
type Fields = [String; 5];

fn fields_of(rules: Rules, opponents: Option<Level>) -> Fields {
    [
        rules.size(),
        rules.players(),
        rules.win_length(),
        1,
        opponents.map_or(0, |level| level.number().into()),
    ]
    .map(|number| number.to_string())
}

fn level(number: &str) -> Option<Level> {
    Level::numbered(number.parse().ok()?)
}

fn read([n, k, h, starter, opponents]: &Fields) -> Result<GameAction, String> {
    let explained = |error: RuleError| text::rule_error(&error);
    let rules = Rules::new(number("n", n)?, number("k", k)?, number("h", h)?).map_err(explained)?;
    let starter = rules
        .player(number(text::starter(), starter)?)
        .map_err(explained)?;
    Ok(GameAction::New {
        rules,
        starter,
        opponents: level(opponents),
    })
}

#[component]
pub fn NewGame(
    Props {
        store,
        rules,
        opponents,
    }: &Props,
) -> Html {
    let (fields, submitted) = (
        use_state(|| fields_of(*rules, *opponents)),
        use_state_eq(|| false),
    );
    let (game, opponents) = (read(&fields), level(&fields[4]));
    let chosen = if let Ok(GameAction::New { rules, .. }) = game {
        Some(rules)
    } else {
        None
    };
    let choice = |preset: Option<Preset>, about: String, onclick: Handler| {
        let button = button("button", onclick)
            .attr("aria-pressed", truth(chosen.and_then(Preset::of) == preset));
        button
            .with(tagged("b", text::preset(preset)))
            .with(tagged("span", about))
    };
    let preset = |&preset: &Preset| {
        let set = fields.setter();
        choice(
            Some(preset),
            text::rules(preset.rules()),
            handler(move |_: Event| set.set(fields_of(preset.rules(), opponents))),
        )
    };
    let custom = choice(
        None,
        text::any_numbers().into(),
        handler(|_: Event| browser::focus_soon(".numbers input")),
    );
    let set = |index: usize| {
        let typed = fields.clone();
        handler(move |event: Event| {
            let mut changed = (*typed).clone();
            changed[index] = browser::value_of(&event);
            typed.set(changed);
        })
    };
    let field = |(index, label): (usize, &'static str)| {
        let field = tag("input")
            .attr("inputmode", "numeric")
            .attr("autocomplete", "off")
            .value(fields[index].clone());
        tag("label.field")
            .with(tagged("span", label))
            .with(field.on(On::oninput, set(index)))
    };
    let remark = match (&game, chosen) {
        (Err(fault), _) if *submitted => fault,
        (_, Some(rules)) if rules.win_length() > rules.size() => text::nobody_can_win(),
        _ => "",
    };
    let (action, submitted) = (game.clone().ok(), submitted.setter());
    let onsubmit = store.with(move |event: SubmitEvent| {
        event.prevent_default();
        submitted.set(true);
        action.clone().map(Into::into)
    });
    let labels = [
        text::size(),
        text::player_count(),
        text::win_length(),
        text::starter(),
    ];
    tag("form")
        .on(On::onsubmit, onsubmit)
        .with(
            tag("div.presets")
                .with_all(Preset::ALL.iter().map(preset))
                .with(custom),
        )
        .with(tag("div.numbers").with_all(labels.into_iter().enumerate().map(field)))
        .with(
            tag("label.field")
                .with(tagged("span", text::opponents()))
                .with(level_choice(opponents, set(4))),
        )
        .with(tagged("p.fault", remark.to_owned()).attr("role", "alert"))
        .with(tag("footer").with(submit(text::start())))
        .html()
}
