//! The inspector's sentences, and the list of blocks.

use std::ops::Range;

use yew::prelude::*;

use super::fields::tagged;
use crate::web::filotto::action::LookAction;
use crate::web::filotto::state::{Findings, Highlight, State};
use crate::web::filotto::store::Store;
use crate::web::filotto::text;
use crate::web::language::grouped;
use crate::web::widgets::LongList;
use crate::{Block, Cell};

const PLAYERS_NAMED: usize = 5;

fn listed<T: ToString>(items: &[T]) -> String {
    items.iter().map(T::to_string).collect::<Vec<_>>().join(", ")
}

/// Names blocks by their first stones.
fn blocks(firsts: &[Cell]) -> String {
    match firsts {
        [] => String::new(),
        [only] => text::block_at(only),
        [others @ .., last] => text::blocks_at(listed(others), last),
    }
}

fn size_and_players(block: &Block) -> String {
    let (named, others) = block.players.split_at(block.players.len().min(PLAYERS_NAMED));
    let more = if others.is_empty() { String::new() } else { format!(" +{}", grouped(others.len() as u64)) };
    format!("{} · {}{more}", text::stones(grouped(block.size)), text::players_numbered(listed(named)))
}

fn sentences(state: &State) -> Vec<String> {
    let with_win =
        |sentence: String, wins: bool, note: &str| if wins { format!("{sentence} {note}") } else { sentence };
    let mut sentences = Vec::new();
    match state.findings() {
        None => sentences.push(text::inspector_hint().into()),
        Some((cell, Findings::Free { reasons, beside })) => {
            for reason in reasons {
                let why = text::good_because(
                    cell,
                    state.name_of(reason.row.player),
                    text::row(reason.row),
                    blocks(&reason.blocks),
                );
                sentences.push(with_win(why, reason.wins, text::wins_at_once()));
            }
            if reasons.is_empty() {
                sentences.push(text::good_for_nobody(cell));
            }
            sentences.push(match beside.len() {
                0 => text::touches_nothing().into(),
                1 => text::would_extend(blocks(beside)),
                _ => text::would_join(blocks(beside)),
            });
        }
        Some((cell, Findings::Stone { owner, rows, block, parts })) => {
            let (name, h) = (state.name_of(*owner), state.game().rules().win_length());
            for &row in rows {
                sentences.push(with_win(
                    text::stone_in_row(cell, &name, text::row(row)),
                    row.length() >= h,
                    text::row_wins(),
                ));
            }
            if rows.is_empty() {
                sentences.push(text::stone_in_no_row(cell, name));
            }
            sentences.push(text::its_block(block.first, size_and_players(block)));
            sentences.push(if *parts > 1 { text::would_split(parts) } else { text::would_not_split().into() });
        }
    }
    sentences
}

pub fn inspector(store: &Store, state: &State) -> Html {
    // Only the keyboard's and a finger's cell are read out. A mouse passes over too many.
    let live = if state.hover.is_none() && state.cursor.is_some() { "polite" } else { "off" };
    html! {
        <section class="inspector" aria-labelledby="inspector-title">
            <div class="panel-head">
                <h2 id="inspector-title">{text::inspector()}</h2>
                <input
                    type="checkbox" role="switch" title={text::draw_reasons()} checked={state.settings.shows(Highlight::Reasons)}
                    onchange={store.on::<Event>(LookAction::Toggle(Highlight::Reasons))}
                />
            </div>
            <div class={if state.findings().is_some() { "findings" } else { "findings soft" }} tabindex="0" aria-live={live}>
                {for sentences(state).into_iter().map(|sentence| tagged("p", "", sentence))}
            </div>
        </section>
    }
}

pub fn block_list(store: &Store, state: &State) -> Html {
    let count = match state.block_list() {
        None => return tagged("p", "soft", text::counting()),
        Some([]) => return tagged("p", "soft", text::no_blocks()),
        Some(firsts) => firsts.len(),
    };
    let store = store.clone();
    let row = move |index: usize| {
        let mut state = store.state_mut();
        let first = *state.block_list()?.get(index)?;
        let block = state.block_at(first)?;
        let (current, bounds) = (state.selected == Some(first), text::span(block.bounds.min(), block.bounds.max()));
        Some(html! {
            <button aria-current={current.then_some("true")} title={bounds.clone()} onclick={store.on::<MouseEvent>(LookAction::Block(first))}>
                {tagged("span", "ordinal", index + 1)}{tagged("span", "", size_and_players(&block))}{tagged("small", "", bounds)}
            </button>
        })
    };
    let rows = move |indices: Range<usize>| indices.filter_map(&row).collect::<Html>();
    let selected = state.selected.and_then(|cell| state.block_list()?.binary_search(&cell).ok());
    html! { <LongList class="block-list" label={text::block_list()} {count} row_height=42.0 {rows} reveal={selected.map(|index| (index..index + 1, 0))} /> }
}
