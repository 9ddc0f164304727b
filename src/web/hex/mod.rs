//! How the Hex page looks.

mod dialogs;
mod paint;
mod panels;

use yew::prelude::*;

use super::live::{self, LivePlayersPanel, use_turn_in_title};
use super::review::{NotationRows, ReviewButton, ReviewPanel};
use super::runtime::{self, use_app};
use super::shell::{ExportRow, Shell, TurnStatus};
use super::viewport::Frame;
use super::widgets::{DialogContent, SmallButton};
use super::{GameView, PageView};
use crate::Player;
use crate::app::hex::{GameAction, Hex, HexAction, Model};
use crate::app::{Dialog, Panel, Travel};
use crate::hex::{Level, Side};
use crate::text;

type App = runtime::App<Hex>;

const PANELS: &[Panel] = &[Panel::Players, Panel::Highlights, Panel::Moves];
const REVIEW_PANELS: &[Panel] = &[Panel::Players, Panel::Review, Panel::Moves];

impl PageView for Hex {
    fn view() -> Html {
        html! { <HexPage /> }
    }

    fn paint(frame: &Frame, model: &Model) {
        paint::paint(frame, model);
    }
}

impl GameView for Hex {
    fn chip(model: &Model, player: Player) -> Html {
        chip(model, Side::of_player(player).unwrap_or(Side::First))
    }

    fn colour_of(_: &Model, player: Player) -> String {
        format!(
            "var(--{})",
            class_of(Side::of_player(player).unwrap_or(Side::First))
        )
    }

    fn goal_of(model: &Model, player: Player) -> Option<&'static str> {
        Some(model.describe_goal(Side::of_player(player)?))
    }
}

#[component]
fn HexPage() -> Html {
    let app: App = use_app();
    use_turn_in_title(&app);
    let model = app.model();
    let mut subtitle = format!("{0} × {0}", model.board().size());
    if model.document().has_swap_rule() {
        subtitle += &format!(" · {}", text::with_swap());
    }
    let export = app.callback(|()| HexAction::ExportPosition);
    let exports = html! {
        <>
            <NotationRows<Hex> />
            <ExportRow
                label={text::export_position()}
                about={text::about_hex_position()}
                onclick={export}
            />
        </>
    };
    let dialog = match model.dialog {
        Some(Dialog::New) => Some(DialogContent::new(
            text::new_game(),
            html! { <dialogs::NewGame /> },
        )),
        Some(Dialog::Help) => Some(DialogContent::new(
            text::help(),
            html! { <dialogs::Help /> },
        )),
        Some(Dialog::Table) => Some(live::lobby::<Hex>()),
        _ => None,
    };
    let study = app.callback(|()| HexAction::SetEditing(true));
    html! {
        <Shell<Hex>
            {subtitle}
            new_label={text::new_game()}
            board_label={text::about_board()}
            file_kinds={text::hex_file_kinds()}
            status={html! { <><Status /><live::ReturnButton<Hex> /></> }}
            tools={Html::default()}
            class="with-game-bar"
            panels={if model.reviewer().is_open { REVIEW_PANELS } else { PANELS }}
            {exports}
            {dialog}
        >
            if model.is_live() {
                <LivePlayersPanel<Hex>>
                    <SmallButton label={text::edit()} onclick={study} />
                </LivePlayersPanel<Hex>>
            } else {
                <panels::PlayersPanel />
            }
            if model.reviewer().is_open {
                <ReviewPanel<Hex> />
            } else {
                <panels::HighlightsPanel />
            }
            <panels::MovesPanel />
        </Shell<Hex>>
    }
}

#[component]
fn Status() -> Html {
    let app: App = use_app();
    let model = app.model();
    if let Some(status) = model.table_status() {
        return live::status(&app, status);
    }
    let game = model.document();
    let settings = model.page.settings;
    if settings.editing {
        let placing = settings
            .brush
            .map(|side| text::placing(text::hex::side(side)));
        return html! {
            <>
                { settings.brush.map(|side| chip(&model, side)) }
                <span class="sentence">{ placing.unwrap_or(text::erasing().into()) }</span>
            </>
        };
    }
    if let Some(winner) = game.position().winner {
        return html! {
            <>
                if let Some(reason) = model.describe_forfeit() {
                    <span class="reason">{ format!("{reason}. ") }</span>
                }
                { chip(&model, winner) }
                <span class="sentence">{ text::wins(model.name_of_side(winner)) }</span>
                <span class="offers">
                    <ReviewButton<Hex> />
                    if model.offers_local_rematch() {
                        <SmallButton
                            label={text::rematch()}
                            primary=true
                            onclick={app.callback(|()| GameAction::Rematch)}
                        />
                        <SmallButton label={text::take_back()} onclick={app.callback(|()| Travel::Undo)} />
                    }
                </span>
            </>
        };
    }
    let turn = game.position().turn;
    html! {
        <>
            { chip(&model, turn) }
            <TurnStatus<Hex> name={model.name_of_side(turn)} />
            if game.may_swap() && !model.is_bots_turn() {
                <SmallButton label={text::swap()} onclick={app.callback(|()| GameAction::Swap)} />
            }
        </>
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
    let direction = (!model.goes_across(side)).then_some("down");
    html! { <span class={classes!("chip", class_of(side), direction)} aria-hidden="true" /> }
}

fn levels() -> Vec<(Level, &'static str)> {
    Level::ALL
        .map(|level| (level, text::hex::level(level)))
        .into()
}
