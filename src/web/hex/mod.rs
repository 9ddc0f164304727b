//! How the Hex page looks.

mod dialogs;
pub mod paint;
mod panels;

use crate::app::game::{Form, PageRules};
use crate::app::viewport::Camera;
use yew::prelude::*;

use super::game::{NewGameForm, editing_status, playing_status, status_bar};
use super::live::{self, LivePlayersPanel};
use super::review::{notation_rows, review_panel};
use super::shell::{Shell, export_row};
use super::viewport::Frame;
use super::widgets::{DialogContent, small_button};
use super::{GameApp, GameView};
use crate::app::hex::{Choice, Editor, HexAction, HexPage, Model, SettingsAction, goes_across};
use crate::app::{Dialog, Panel};
use crate::hex::Side;
use crate::play::history::StepId;
use crate::{Player, text};

type App = GameApp<Editor>;

const PANELS: &[Panel] = &[Panel::Players, Panel::Highlights, Panel::Moves];
const REVIEW_PANELS: &[Panel] = &[Panel::Players, Panel::Review, Panel::Moves];

impl GameView for Editor {
    fn view(app: &App) -> Html {
        whole_page(app)
    }

    fn paint(frame: &Frame, model: &Model) {
        paint::paint(frame, model);
    }

    fn chip(model: &Model, player: Player) -> Html {
        chip(model, Side::of(player))
    }

    fn colour_of(_: &Model, player: Player) -> String {
        format!("var(--{})", class_of(Side::of(player)))
    }

    fn describe_step(model: &Model, step: StepId) -> Html {
        let made = model.document().history().step(step).made();
        let names = model.names();
        let words = match made.and_then(|(mover, made)| Some((mover, made.cell()?))) {
            Some((mover, cell)) => format!(
                "{} {}",
                names.listed_maker_of(step, mover),
                names.cell(cell)
            ),
            None => names.step(step),
        };
        html! {
            <>
                { made.map(|(mover, _)| chip(model, Side::of(mover))) }
                <span class="name">{ words }</span>
            </>
        }
    }

    fn goal(model: &Model) -> Html {
        let player = model
            .names()
            .own_player()
            .unwrap_or(model.document().turn());
        let words = text::join_edges(Self::goal_of(model, player).unwrap_or_default());
        Html::from_iter([Self::chip(model, player), words.into()])
    }

    fn game_fields(form: &UseStateHandle<Form<Choice>>) -> (Html, Html) {
        dialogs::game_fields(form)
    }

    fn goal_of(model: &Model, player: Player) -> Option<&'static str> {
        Some(direction_of(Side::of(player), &model.shell.view.camera()))
    }
}

fn whole_page(app: &App) -> Html {
    let model = app.model();
    let subtitle = PageRules::describe(model.document());
    let export = app.callback(|()| HexAction::ExportPosition);
    let exports = html! {
        <>
            { notation_rows(app) }
            { export_row(text::export_position(), text::about_hex_position(), export) }
        </>
    };
    let dialog = match model.shell.screen.dialog() {
        Some(Dialog::New) => Some(DialogContent::new(
            text::new_game(),
            html! { <NewGameForm<Editor> /> },
        )),
        Some(Dialog::ChangeGame) => Some(DialogContent::new(
            text::change_game(),
            html! { <NewGameForm<Editor> /> },
        )),
        Some(Dialog::Talk) => Some(live::talk(app)),
        Some(Dialog::Help) => Some(DialogContent::new(text::help(), dialogs::help())),
        Some(Dialog::Table) => Some(live::lobby::<Editor>()),
        _ => None,
    };
    let status = if model.page.own.settings.editing {
        editing_status(&model)
    } else {
        playing_status(app)
    };
    let study = app.callback(|()| SettingsAction::SetEditing(true));
    html! {
        <Shell<HexPage>
            {subtitle}
            new_label={text::new_game()}
            board_label={text::about_board()}
            file_kinds={text::hex_file_kinds()}
            status={status_bar(app, status)}
            tools={Html::default()}
            class={classes!("play", "with-game-bar", "small-board", model.is_own_turn().then_some("own-turn"))}
            panels={if model.page.reviewer.is_open() { REVIEW_PANELS } else { PANELS }}
            {exports}
            {dialog}
        >
            if model.control().is_live() {
                <LivePlayersPanel<Editor>>
                    { small_button(text::edit(), false, study) }
                </LivePlayersPanel<Editor>>
            } else {
                { panels::players_panel(app) }
            }
            if model.page.reviewer.is_open() {
                { review_panel(app) }
            } else {
                { panels::highlights_panel(app) }
            }
            { panels::moves_panel(app) }
        </Shell<HexPage>>
    }
}

/// A side's CSS class, which also names its colours.
fn class_of(side: Side) -> &'static str {
    match side {
        Side::First => "first",
        Side::Second => "second",
    }
}

/// A side's stone, whose bar points at its edges.
fn chip(model: &Model, side: Side) -> Html {
    side_chip(side, &model.shell.view.camera())
}

pub fn side_chip(side: Side, camera: &Camera) -> Html {
    let direction = (!goes_across(side, camera)).then_some("down");
    html! { <span class={classes!("chip", class_of(side), direction)} aria-hidden="true" /> }
}

/// The way in which a side must cross the board, as that lies on the screen.
pub fn direction_of(side: Side, camera: &Camera) -> &'static str {
    if goes_across(side, camera) {
        text::left_to_right()
    } else {
        text::top_to_bottom()
    }
}
