//! The highlights' switches, which are also their legend.

use yew::prelude::*;

use super::App;
use super::paint::MARK_RADIUS;
use super::players::PlayerChoice;
use crate::Player;
use crate::app::Panel;
use crate::app::filotto::{FilottoPage, Highlight, LookAction, SettingsAction};
use crate::play::Seats;
use crate::text;
use crate::web::shell::Section;
use crate::web::widgets::{Icon, ToolButton, switch};

/// One of the painter's marks, in an SVG whose unit is a cell.
pub fn mark_shape(seats: &Seats, player: Player, is_filled: bool) -> Html {
    let colour = seats.colour(player);
    let reach = MARK_RADIUS;
    let points = format!("0,-{reach} {reach},0 0,{reach} -{reach},0");
    let fill = if is_filled {
        colour.to_string()
    } else {
        "none".into()
    };
    let ink = if is_filled {
        colour.ink().to_string()
    } else {
        "currentColor".into()
    };
    html! {
        <g class="mark">
            <polygon {points} {fill} stroke={colour.to_string()} />
            <text y="0.1" fill={ink}>{ (player.number() < 10).then(|| player.number()) }</text>
        </g>
    }
}

fn legend(drawing: Html, meaning: &'static str) -> Html {
    html! {
        <>
            <svg class="key" viewBox="-0.3 -0.3 0.6 0.6" aria-hidden="true">{ drawing }</svg>
            <span>{ meaning }</span>
        </>
    }
}

pub fn highlights_panel(app: &App) -> Html {
    let model = app.model();
    let row = |highlight: Highlight, drawing: Html, meaning: &'static str| {
        let ontoggle = app.callback(move |()| SettingsAction::Toggle(highlight));
        html! {
            <label class="switch">
                { legend(drawing, meaning) }
                { switch(model.page.own.settings.shows(highlight), ontoggle, None) }
            </label>
        }
    };
    let game = model.document();
    let watched = model.scene().watched();
    let other = game.shape().after(watched);
    let threat = html! { <circle class="threat" r="0.2" /> };
    let selected = html! { <path class="selected" d="M-.24-.24h.48v.48h-.48z" /> };
    let block = html! { <circle class="block" r="0.24" /> };
    let previous_block = app.callback(|()| LookAction::PreviousBlock);
    let next_block = app.callback(|()| LookAction::NextBlock);
    let watch_everyone = app.callback(|()| SettingsAction::ToggleWatchingEveryone);
    let is_debugging = model.page.own.console.debugger().is_some();
    html! {
        <Section<FilottoPage> panel={Panel::Highlights}>
            <div class="panel-head"><h2>{ text::highlights() }</h2></div>
            <PlayerChoice
                label={text::seen_by()}
                nobody={if is_debugging { text::line_player() } else { text::whoever_moves() }}
                chosen={model.page.own.settings.watched_under(game.shape())}
                onchoose={app.callback(SettingsAction::Watch)}
            />
            { row(Highlight::Good, mark_shape(&game.seats, watched, true), text::good_cells()) }
            { row(Highlight::Bad, mark_shape(&game.seats, other, false), text::bad_cells()) }
            <label class="switch">
                { legend(mark_shape(&game.seats, other, true), text::everyones_cells()) }
                { switch(model.page.own.settings.watches_everyone, watch_everyone, None) }
            </label>
            { row(Highlight::Threats, threat, text::threats()) }
            { row(Highlight::Selection, selected, text::selected_block_cells()) }
            <div class="with-tools">
                { row(Highlight::Blocks, block, text::blocks()) }
                <ToolButton
                    icon={Icon::Back}
                    label={text::previous_block()}
                    onclick={previous_block}
                />
                <ToolButton icon={Icon::Forward} label={text::next_block()} onclick={next_block} />
            </div>
        </Section<FilottoPage>>
    }
}
