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
mod paint;
mod players;
mod prompt;
mod status;
mod welcome;

use yew::prelude::*;

use super::game::HintButton;
use super::live::{self, LivePlayersPanel, use_turn_in_title};
use super::review::{NotationRows, ReviewPanel};
use super::runtime::use_app;
use super::shell::{ExportRow, Shell};
use super::viewport::Frame;
use super::widgets::{DialogContent, Icon, ToolButton};
use super::{GameApp, GameView};
use crate::app::filotto::{
    FilottoAction, FilottoPage, Layout, LookAction, Model, SettingsAction, Study,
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

    fn view() -> Html {
        html! { <WholePage /> }
    }

    fn paint(frame: &Frame, model: &Model) {
        paint::paint(frame, model);
    }

    fn chip(model: &Model, player: Player) -> Html {
        players::chip(model, player)
    }

    fn colour_of(model: &Model, player: Player) -> String {
        model.document().seats.colour(player).to_string()
    }

    fn describe_step(model: &Model, step: StepId) -> Html {
        moves::describe_step(model, step)
    }

    fn may_name_cells(model: &Model) -> bool {
        model
            .document()
            .rules()
            .cell_name(Cell::default())
            .is_some()
    }
}

#[component]
fn WholePage() -> Html {
    let app: App = use_app();
    use_turn_in_title(&app);
    let model = app.model();
    let is_studying = model.page.own.settings.layout == Layout::Study;
    let fit_board = app.callback(|()| LookAction::FitBoard);
    let tools = html! {
        <>
            <ToolButton icon={Icon::Board} label={text::whole_board()} onclick={fit_board} />
            <ToolButton
                icon={Icon::Pin}
                label={text::go_to()}
                onclick={app.callback(|()| Dialog::GoTo)}
            />
            if is_studying {
                <HintButton<Study> />
            }
        </>
    };
    let export_script = app.callback(|()| FilottoAction::ExportScript);
    let export_figure = app.callback(|()| FilottoAction::ExportFigure);
    let exports = html! {
        <>
            <NotationRows<Study> />
            <ExportRow
                label={text::export_figure()}
                about={text::about_figure()}
                onclick={export_figure}
            />
            <ExportRow
                label={text::export_script()}
                about={text::about_script()}
                onclick={export_script}
            />
        </>
    };
    let is_reviewing = model.page.reviewer.is_open();
    let panels = match (is_studying, is_reviewing) {
        (false, false) => PLAY_PANELS,
        (false, true) => REVIEW_PANELS,
        (true, false) => STUDY_PANELS,
        (true, true) => STUDY_REVIEW_PANELS,
    };
    let mut subtitle = text::filotto::rules(model.document().shape());
    if let Some(rules) = &model.document().terms.other_rules {
        subtitle += &format!(" · {}", text::played_as(rules));
    }
    let class = classes!(
        (!is_studying).then_some("play with-game-bar"),
        model.scene().has_small_board().then_some("small-board")
    );
    html! {
        <Shell<FilottoPage>
            {subtitle}
            new_label={text::new_game()}
            board_label={text::about_board()}
            file_kinds={text::filotto_file_kinds()}
            status={html! { <><status::Status /><live::ReturnButton<Study> /></> }}
            {tools}
            {panels}
            layout_buttons={layout_buttons(&app, is_studying)}
            {class}
            dock={html! { if is_studying { <console::ConsolePanel /> } }}
            {exports}
            dialog={model.shell.screen.dialog().and_then(own_dialog)}
        >
            if model.control().is_live() {
                <LivePlayersPanel<Study>>
                    if model.control().may_assist() {
                        { players::assist_switch(&app) }
                    }
                </LivePlayersPanel<Study>>
            } else {
                <players::PlayersPanel />
            }
            if is_reviewing {
                <ReviewPanel<Study> />
            } else if is_studying {
                <highlights::HighlightsPanel />
                <inspector::InspectorPanel />
            }
            <moves::MovesPanel />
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

fn own_dialog(dialog: &Dialog) -> Option<DialogContent> {
    let (title, body) = match dialog {
        Dialog::Welcome => (text::welcome(), html! { <welcome::Welcome /> }),
        Dialog::New => (text::new_game(), html! { <new_game::NewGame /> }),
        Dialog::Help => (text::help(), html! { <help::Help /> }),
        Dialog::GoTo => (text::go_to(), html! { <go_to::GoToForm /> }),
        Dialog::Compare => (text::compare(), html! { <compare::CompareForm /> }),
        Dialog::EarlierScripts => (
            text::earlier_scripts(),
            html! { <earlier_scripts::EarlierScripts /> },
        ),
        Dialog::Table => return Some(live::lobby::<Study>()),
        Dialog::Columns | Dialog::Library | Dialog::Share(_) => return None,
    };
    Some(DialogContent::new(title, body))
}
