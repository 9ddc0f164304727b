//! What the pages with a game show of seats, turns and hints.

use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::Player;
use crate::app::bots::{BotAction, Task};
use crate::app::{Action, GamePage};
use crate::text;
use crate::web::runtime::use_app;
use crate::web::widgets::{Choice, Icon, Select, SmallButton, ToolButton};
use crate::web::{PageView, browser};

#[derive(Properties, PartialEq)]
pub struct TurnStatusProps {
    /// Of the seat to move.
    pub name: AttrValue,
}

/// Says whose turn it is, or what a bot or a hint has to say instead.
#[component]
pub fn TurnStatus<P: PageView + GamePage>(props: &TurnStatusProps) -> Html {
    let app = use_app::<P>();
    let model = app.model();
    let bots = model.page.bots();
    let sentence = match (bots.task, &bots.hint) {
        (Some(Task::Move), _) => text::thinking(&props.name),
        (Some(Task::Hint), _) => text::seeking_hint().into(),
        (None, Some(advice)) => model.describe_hint(advice),
        (None, None) => text::to_move(&props.name),
    };
    let is_waiting = model.is_bots_turn() || (model.has_clock_started() && bots.is_paused);
    let resume = app.callback(|()| Action::Page(P::bot_action(BotAction::Resume)));
    html! {
        <>
            <span class="sentence">{ sentence }</span>
            if bots.task.is_some() {
                <SmallButton label={text::stop()} onclick={app.callback(|()| Action::Stop)} />
            } else if model.reviewer().is_open {
                // In a review no bot moves and no clock runs.
                <></>
            } else if bots.hint.is_none() && is_waiting {
                <SmallButton label={text::resume()} onclick={resume} />
            } else if bots.hint.is_none() && model.has_clock_started() {
                <SmallButton label={text::pause()} onclick={app.callback(|()| Action::Stop)} />
            }
        </>
    }
}

#[component]
pub fn HintButton<P: PageView + GamePage>() -> Html {
    let app = use_app::<P>();
    let model = app.model();
    let bots = model.page.bots();
    html! {
        <ToolButton
            icon={Icon::Bulb}
            label={text::hint()}
            enabled={P::mover(&model).is_some() && !model.is_bot_thinking()}
            pressed={bots.hint.is_some() || bots.task == Some(Task::Hint)}
            onclick={app.callback(|()| Action::Page(P::bot_action(BotAction::ToggleHint)))}
        />
    }
}

#[derive(Properties, PartialEq)]
pub struct LevelSelectProps<Level: Copy + PartialEq + 'static> {
    /// Each level with its name, the weakest first.
    pub levels: Vec<(Level, &'static str)>,
    /// `None` for a person.
    pub chosen: Option<Level>,
    pub onchoose: Callback<Option<Level>>,
    #[prop_or_default]
    pub label: Option<AttrValue>,
}

/// Chooses a person or a bot for a seat.
#[component]
pub fn LevelSelect<Level: Copy + PartialEq + 'static>(props: &LevelSelectProps<Level>) -> Html {
    let mut seats = vec![(None, text::person())];
    seats.extend(
        props
            .levels
            .iter()
            .map(|&(level, name)| (Some(level), name)),
    );
    let value = seats
        .iter()
        .position(|&(level, _)| level == props.chosen)
        .unwrap_or(0) as u64;
    let numbered = (0_u64..).zip(&seats);
    let choices: Vec<Choice> = numbered
        .map(|(number, &(_, name))| Choice::new(number, name))
        .collect();
    let onchoose = props
        .onchoose
        .reform(move |number: u64| seats.get(number as usize)?.0);
    html! { <Select {choices} {value} {onchoose} label={props.label.clone()} /> }
}

#[derive(Properties, PartialEq)]
pub struct PickButtonProps {
    pub name: AttrValue,
    pub is_editing: bool,
    pub is_chosen: bool,
    pub onclick: Callback<()>,
    /// The seat's stone.
    pub children: Html,
}

/// Gives a seat the turn, or in Edit mode chooses its stones to place.
#[component]
pub fn PickButton(props: &PickButtonProps) -> Html {
    let name = &props.name;
    html! {
        <button
            type="button"
            class="pick"
            title={if props.is_editing { text::place_for(name) } else { text::give_turn(name) }}
            aria-pressed={props.is_chosen.to_string()}
            onclick={props.onclick.reform(|_| ())}
        >
            { props.children.clone() }
        </button>
    }
}

#[derive(Properties, PartialEq)]
pub struct EraserButtonProps {
    pub pressed: bool,
    pub onclick: Callback<()>,
}

#[component]
pub fn EraserButton(props: &EraserButtonProps) -> Html {
    let onclick = props.onclick.reform(|_| ());
    html! {
        <button type="button" class="eraser" aria-pressed={props.pressed.to_string()} {onclick}>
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
