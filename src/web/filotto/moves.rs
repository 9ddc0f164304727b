//! The list of steps, and the list of blocks that shares its place.

use crate::app::game::Axes;
use std::ops::Range;

use yew::prelude::*;

use super::App;
use super::players::chip;
use crate::Block;
use crate::Cell;
use crate::app::filotto::{FilottoPage, Layout, LookAction, Model};
use crate::app::viewport::ticks;
use crate::app::{Panel, ScrollRequest};
use crate::play::Edit;
use crate::play::history::StepId;
use crate::text;
use crate::web::game::move_list;
use crate::web::shell::{Section, step_arrows};
use crate::web::widgets::{LongList, segment};

const BLOCK_ROW_HEIGHT: f64 = 42.0;

pub fn moves_panel(app: &App) -> Html {
    let lists_blocks = app.model().page.own.inspector.lists_blocks();
    let is_studying = app.model().page.own.settings.layout == Layout::Study;
    let tab = |is_for_blocks: bool, label: &'static str| {
        let onclick = app.callback(move |()| LookAction::ListBlocks(is_for_blocks));
        segment(label, lists_blocks == is_for_blocks, onclick)
    };
    let tabs = html! {
        <div class="tabs">{ tab(false, text::moves()) }{ tab(true, text::blocks()) }</div>
    };
    html! {
        <Section<FilottoPage> panel={Panel::Moves}>
            <div class="panel-head">
                if is_studying {
                    { tabs }
                } else {
                    <h2>{ text::moves() }</h2>
                }
                if !lists_blocks {
                    { step_arrows(app) }
                } else if let Some(firsts) = app.model().page.own.inspector.block_list() {
                    <span class="soft">{ text::block_count(firsts.len() as u64) }</span>
                }
            </div>
            if lists_blocks {
                { block_list(app) }
            } else {
                { move_list(app) }
            }
        </Section<FilottoPage>>
    }
}

pub fn describe_step(model: &Model, step: StepId) -> Html {
    let mut edits = model.document().edits_of(step);
    match (edits.next(), edits.next()) {
        (Some(Edit::Place(player, cell)), None) => html! {
            <>
                { chip(model, player) }
                <span class="name">{ model.names().listed_maker_of(step, player) }</span>
                <span title={cell.to_string()}>
                    { " " }
                    { if model.names().axes() == Axes::Numbers { short_cell(cell) } else { model.names().cell(cell) } }
                </span>
            </>
        },
        _ => html! { <span class="name">{ model.names().step(step) }</span> },
    }
}

fn block_list(app: &App) -> Html {
    let model = app.model();
    let firsts = match model.page.own.inspector.block_list() {
        None => return html! { <p class="soft">{ text::counting() }</p> },
        Some([]) => return html! { <p class="soft">{ text::no_blocks() }</p> },
        Some(firsts) => firsts,
    };
    let selected = model.page.own.inspector.selected();
    let selected_row = selected.and_then(|cell| firsts.binary_search(&cell).ok());
    let reveal = selected_row.map(|row| ScrollRequest {
        place: row..row + 1,
        count: 0,
    });
    let rows = {
        let app = app.clone();
        move |rows: Range<usize>| -> Html { rows.map(|row| block_row(&app, row)).collect() }
    };
    html! {
        <LongList
            class="block-list"
            label={text::block_list()}
            count={firsts.len()}
            row_height={BLOCK_ROW_HEIGHT}
            {rows}
            {reveal}
            onrows={app.callback(LookAction::ScrollBlocks)}
        />
    }
}

fn short_bounds(block: &Block) -> String {
    text::block_span(
        short_cell(block.bounds.min()),
        short_cell(block.bounds.max()),
    )
}

/// It has only its number until the model has measured its block.
fn block_row(app: &App, row: usize) -> Html {
    let model = app.model();
    let block = model.page.own.inspector.listed_block(row);
    let first_stone = block.map(|block| block.first);
    let bounds = block.map(|block| text::block_span(block.bounds.min(), block.bounds.max()));
    let is_selected = first_stone.is_some() && first_stone == model.page.own.inspector.selected();
    let onclick = app.filter_callback(move |_| Some(LookAction::SelectBlock(first_stone?).into()));
    html! {
        <button
            type="button"
            title={bounds.clone()}
            aria-current={is_selected.then_some("true")}
            {onclick}
        >
            <span class="ordinal">{ row + 1 }</span>
            <span>{ block.map(text::reasons::size_and_players) }</span>
            <small>{ block.map(short_bounds) }</small>
        </button>
    }
}

/// A cell with long coordinates abridged, for a narrow list.
fn short_cell(cell: Cell) -> String {
    format!("({}, {})", ticks::abridged(cell.x), ticks::abridged(cell.y))
}
