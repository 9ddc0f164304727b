//! The form for a new game.

use yew::prelude::*;

use super::fields::{number, truth};
use crate::game::Preset;
use crate::web::browser;
use crate::web::filotto::action::GameAction;
use crate::web::filotto::store::Store;
use crate::web::filotto::text;
use crate::{RuleError, Rules};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub store: Store,
    pub rules: Rules,
}

/// n, k, h and the starter, as typed.
type Fields = [String; 4];

fn fields_of(rules: Rules) -> Fields {
    [rules.size(), rules.players(), rules.win_length(), 1].map(|number| number.to_string())
}

fn read([n, k, h, starter]: &Fields) -> Result<GameAction, String> {
    let explained = |error: RuleError| text::rule_error(&error);
    let rules = Rules::new(number("n", n)?, number("k", k)?, number("h", h)?).map_err(explained)?;
    Ok(GameAction::New { rules, starter: rules.player(number(text::starter(), starter)?).map_err(explained)? })
}

#[component]
pub fn NewGame(Props { store, rules }: &Props) -> Html {
    let (fields, submitted) = (use_state(|| fields_of(*rules)), use_state_eq(|| false));
    let game = read(&fields);
    let chosen = if let Ok(GameAction::New { rules, .. }) = game { Some(rules) } else { None };
    let preset = |preset: Preset| {
        let set = fields.setter();
        html! {
            <button type="button" aria-pressed={truth(chosen == Some(preset.rules()))} onclick={move |_| set.set(fields_of(preset.rules()))}>
                <b>{text::preset(Some(preset))}</b><span>{text::rules(preset.rules())}</span>
            </button>
        }
    };
    let field = |(index, label): (usize, &'static str)| {
        let typed = fields.clone();
        let oninput = move |event: InputEvent| {
            let mut changed = (*typed).clone();
            changed[index] = browser::value_of(&event);
            typed.set(changed);
        };
        html! { <label class="field"><span>{label}</span><input inputmode="numeric" autocomplete="off" value={fields[index].clone()} {oninput} /></label> }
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
    html! {
        <form {onsubmit}>
            <div class="presets">
                {for Preset::ALL.into_iter().map(preset)}
                <button type="button" aria-pressed={truth(chosen.and_then(Preset::of).is_none())} onclick={|_| browser::focus_soon(".numbers input")}>
                    <b>{text::preset(None)}</b><span>{text::any_numbers()}</span>
                </button>
            </div>
            <div class="numbers">{for [text::size(), text::player_count(), text::win_length(), text::starter()].into_iter().enumerate().map(field)}</div>
            <p class="fault" role="alert">{remark.to_owned()}</p>
            <footer><button class="primary" autofocus=true>{text::start()}</button></footer>
        </form>
    }
}
