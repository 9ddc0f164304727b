//! What the pages with a game show of seats, turns and hints.

use super::faces::face_of;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::Player;
use crate::app::Action;
use crate::app::game::{GameAction, Mode, PageRules, PlayAction, Task};
use crate::play::SeatNumber;
use crate::text;
use crate::web::widgets::{Choice, Icon, KeptInput, Select, ToolButton};
use crate::web::{GameApp, GameModel, GameView, browser};

/// The brush in Edit mode, and otherwise the winner or the player to move.
pub fn chosen_player<S: GameView>(model: &GameModel<S>) -> Option<Player> {
    if model.control().mode == Mode::Edit {
        return model.next_stone();
    }
    let winner = model.names().banner().and_then(|banner| banner.player);
    winner.or(Some(model.document().turn()))
}

pub fn hint_button<S: GameView>(app: &GameApp<S>) -> Html {
    let model = app.model();
    let bots = &model.page.bots;
    html! {
        <ToolButton
            icon={Icon::Bulb}
            label={text::hint()}
            enabled={model.control().mover().is_some() && !bots.is_thinking()}
            pressed={bots.hint().is_some() || bots.task() == Some(Task::Hint)}
            onclick={app.callback(|()| Action::Page(GameAction::ToggleHint))}
        />
    }
}

/// Who has a seat at this screen, with the controls that change that.
pub fn seat_controls<S: GameView>(app: &GameApp<S>, seat: SeatNumber) -> Html {
    let model = app.model();
    html! {
        <>
            { face_of(model.document(), seat) }
            <span class="who">
                <bdi aria-hidden="true">{ model.names().listed_seat(seat) }</bdi>
                { name_field(app, seat) }
                { seat_select(app, seat) }
            </span>
        </>
    }
}

fn name_field<S: GameView>(app: &GameApp<S>, seat: SeatNumber) -> Html {
    let rename =
        app.callback(move |event: InputEvent| PlayAction::Rename(seat, browser::value_of(&event)));
    html! {
        <KeptInput
            value={app.model().document().seats.name(seat).to_owned()}
            placeholder={app.model().names().listed_seat(seat)}
            label={text::name_of(seat)}
            oninput={rename}
        />
    }
}

/// Gives a seat of the open game to a person or a bot.
fn seat_select<S: GameView>(app: &GameApp<S>, seat: SeatNumber) -> Html {
    let model = app.model();

    let chosen = model.document().seats.bot(seat);
    let onchoose = app.callback(move |level| PlayAction::Seat(seat, level));
    let label = text::played_by(model.names().seat(seat));
    level_select::<S::Rules>(chosen, onchoose, Some(label))
}

/// The bots up to a level, the weakest first.
pub fn level_choices<R: PageRules>(top_level: u8) -> Vec<Choice> {
    let offered = R::CHARACTERS
        .iter()
        .filter(|&&(level, _)| level <= top_level);
    offered
        .map(|&(level, character)| Choice::new(level, character.level_name()))
        .collect()
}

/// Chooses a person or a bot for a seat.
pub fn level_select<R: PageRules>(
    chosen: Option<u8>,
    onchoose: Callback<Option<u8>>,
    label: Option<String>,
) -> Html {
    let mut choices = vec![Choice::new(0_u8, text::person())];
    choices.extend(level_choices::<R>(u8::MAX));
    let value = u64::from(chosen.unwrap_or(0));
    let onchoose = onchoose.reform(|level: u64| (level > 0).then_some(level as u8));
    html! { <Select {choices} {value} {onchoose} {label} /> }
}

/// In Study it gives a player the turn, and in Edit mode it chooses their stones to place. In a game
/// it is only their stone, since a tap must not give anyone a second move.
pub fn pick_button<S: GameView>(
    model: &GameModel<S>,
    player: Player,
    onclick: Callback<()>,
) -> Html {
    let name = model.names().player(player);
    let is_editing = model.control().mode == Mode::Edit;
    if model.is_for_playing() && !is_editing {
        return html! { <span class="pick">{ S::chip(model, player) }</span> };
    }
    html! {
        <button
            type="button"
            class="pick"
            title={if is_editing { text::place_for(name) } else { text::give_turn(name) }}
            aria-pressed={(chosen_player(model) == Some(player)).to_string()}
            onclick={onclick.reform(|_| ())}
        >
            { S::chip(model, player) }
        </button>
    }
}

pub fn eraser_button(pressed: bool, onclick: Callback<()>) -> Html {
    let onclick = onclick.reform(|_| ());
    html! {
        <button type="button" class="eraser" aria-pressed={pressed.to_string()} {onclick}>
            { Icon::Eraser.svg() }
            { text::eraser() }
        </button>
    }
}

/// The list of players that gets this reference scrolls to its chosen row whenever that changes.
#[hook]
pub fn use_chosen_in_view(chosen: Option<Player>) -> NodeRef {
    let list = use_node_ref();
    use_effect_with((list.clone(), chosen), |(list, _)| {
        if let Some(list) = list.cast() {
            scroll_to_chosen(&list);
        }
    });
    list
}

fn scroll_to_chosen(list: &Element) {
    if let Some(row) = browser::find::<HtmlElement>(".players .chosen") {
        let least = row.offset_top() + row.offset_height() - list.client_height();
        list.set_scroll_top(list.scroll_top().max(least).min(row.offset_top()));
    }
}
