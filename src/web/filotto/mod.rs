//! How the Filotto page looks.

mod card;
mod compare;
mod console;
mod earlier_scripts;
mod editor;
mod go_to;
mod help;
mod highlights;
mod inspector;
mod moves;
mod new_game;
mod output;
pub mod paint;
mod players;
mod prompt;
mod status;
mod welcome;

pub use players::stone_chip;
pub use status::row_goal;

use crate::app::game::{Form, PageRules};
use yew::prelude::*;

use super::game::{NewGameForm, hint_button, status_bar};
use super::live::{self, LivePlayersPanel};
use super::review::{notation_rows, review_panel};
use super::shell::{Shell, export_row};
use super::viewport::Frame;
use super::widgets::{DialogContent, Icon, ToolButton};
use super::{GameApp, GameView};
use crate::app::filotto::{
    Choice, FilottoAction, FilottoPage, Layout, LookAction, Model, SettingsAction, Study,
};
use crate::app::{Dialog, Panel};
use crate::play::Rules;
use crate::play::history::StepId;
use crate::{Cell, Player, text};

type App = GameApp<Study>;

const PLAY_PANELS: &[Panel] = &[Panel::Players, Panel::Moves];
const REVIEW_PANELS: &[Panel] = &[Panel::Players, Panel::Review, Panel::Moves];
const STUDY_REVIEW_PANELS: &[Panel] =
    &[Panel::Players, Panel::Review, Panel::Moves, Panel::Console];
const STUDY_PANELS: &[Panel] = &[
    Panel::Players,
    Panel::Highlights,
    Panel::Inspector,
    Panel::Moves,
    Panel::Console,
];

impl GameView for Study {
    const OFFERS_PLAY_ON: bool = true;

    fn view(app: &App) -> Html {
        whole_page(app)
    }

    fn paint(frame: &Frame, model: &Model) {
        paint::paint(frame, model);
    }

    fn chip(model: &Model, player: Player) -> Html {
        players::chip(model, player)
    }

    fn colour_of(model: &Model, player: Player) -> String {
        // One theme or the other would hide a line in black or in white.
        match model.scene().is_black_and_white() {
            false => model.document().seats.colour(player).to_string(),
            true if player == model.document().starter() => "var(--text)".into(),
            true => "var(--board-edge)".into(),
        }
    }

    fn goal(model: &Model) -> Html {
        status::goal(model)
    }

    fn prompt(model: &Model) -> Option<String> {
        let is_to_move = model.control().next_stone().is_some() && !model.control().is_bots_turn();
        let scene = model.scene();
        scene
            .describe_swap2(is_to_move)
            .or_else(|| scene.describe_threat())
    }

    fn game_fields(form: &UseStateHandle<Form<Choice>>) -> (Html, Html) {
        new_game::game_fields(form)
    }

    fn describe_step(model: &Model, step: StepId) -> Html {
        moves::describe_step(model, step)
    }

    fn may_name_cells(model: &Model) -> bool {
        !model.is_for_playing()
            && model
                .document()
                .rules()
                .cell_name(Cell::default())
                .is_some()
    }
}

fn whole_page(app: &App) -> Html {
    let model = app.model();
    let is_studying = model.page.own.settings.layout == Layout::Study;
    let fit_board = app.callback(|()| LookAction::FitBoard);
    let tools = html! {
        <>
            if is_studying {
                <ToolButton icon={Icon::Board} label={text::whole_board()} onclick={fit_board} />
                <ToolButton
                    icon={Icon::Pin}
                    label={text::go_to()}
                    onclick={app.callback(|()| Dialog::GoTo)}
                />
                { hint_button(app) }
            }
        </>
    };
    let export_script = app.callback(|()| FilottoAction::ExportScript);
    let export_figure = app.callback(|()| FilottoAction::ExportFigure);
    let exports = html! {
        <>
            { notation_rows(app) }
            { export_row(text::export_figure(), text::about_figure(), export_figure) }
            { export_row(text::export_script(), text::about_script(), export_script) }
        </>
    };
    let is_reviewing = model.page.reviewer.is_open();
    let panels = match (is_studying, is_reviewing) {
        (false, false) => PLAY_PANELS,
        (false, true) => REVIEW_PANELS,
        (true, false) => STUDY_PANELS,
        (true, true) => STUDY_REVIEW_PANELS,
    };
    let subtitle = PageRules::describe(model.document());
    let class = classes!(
        (!is_studying).then_some("play with-game-bar"),
        model.scene().has_small_board().then_some("small-board"),
        model
            .scene()
            .is_black_and_white()
            .then_some("black-and-white"),
        model.is_own_turn().then_some("own-turn")
    );
    html! {
        <Shell<FilottoPage>
            {subtitle}
            new_label={text::new_game()}
            board_label={text::about_board()}
            file_kinds={text::filotto_file_kinds()}
            status={status_bar(app, status::status(app))}
            {tools}
            {panels}
            layout_buttons={layout_buttons(app, is_studying)}
            {class}
            dock={html! { if is_studying { { console::console_panel(app) } } }}
            {exports}
            dialog={model.shell.screen.dialog().and_then(|dialog| own_dialog(app, dialog))}
        >
            if model.control().is_live() {
                <LivePlayersPanel<Study> preferences={players::stones_switch(app)}>
                    if model.control().may_assist() {
                        { players::assist_switch(app) }
                    }
                </LivePlayersPanel<Study>>
            } else {
                <players::PlayersPanel />
            }
            if is_reviewing {
                { review_panel(app) }
            } else if is_studying {
                { highlights::highlights_panel(app) }
                { inspector::inspector_panel(app) }
            }
            { moves::moves_panel(app) }
        </Shell<FilottoPage>>
    }
}

/// In Study the console has a button of its own.
fn layout_buttons(app: &App, is_studying: bool) -> Html {
    let other = if is_studying {
        Layout::Play
    } else {
        Layout::Study
    };
    let switch = app.callback(move |_| SettingsAction::SetLayout(other));
    let open_console = app.callback(|_| LookAction::FocusEditor);
    html! {
        <>
            if !is_studying {
                <button type="button" class="tool" onclick={open_console}>
                    { text::console() }
                </button>
            }
            <button
                type="button"
                class="tool"
                aria-pressed={is_studying.to_string()}
                onclick={switch}
            >
                { text::study() }
            </button>
        </>
    }
}

fn own_dialog(app: &App, dialog: &Dialog) -> Option<DialogContent> {
    let (title, body) = match dialog {
        Dialog::Welcome => (text::welcome(), welcome::welcome(app)),
        Dialog::New => (text::new_game(), html! { <NewGameForm<Study> /> }),
        Dialog::ChangeGame => (text::change_game(), html! { <NewGameForm<Study> /> }),
        Dialog::Talk => return Some(live::talk(app)),
        Dialog::Help => (text::help(), help::help(app)),
        Dialog::GoTo => (text::go_to(), html! { <go_to::GoToForm /> }),
        Dialog::Compare => (text::compare(), compare::compare_form(app)),
        Dialog::EarlierScripts => (
            text::earlier_scripts(),
            earlier_scripts::earlier_scripts(app),
        ),
        Dialog::Table => return Some(live::lobby::<Study>()),
        Dialog::Columns | Dialog::Library | Dialog::Share(_) => return None,
    };
    Some(DialogContent::new(title, body))
}
