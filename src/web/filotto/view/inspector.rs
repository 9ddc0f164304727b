//! The inspector's sentences, and the list of blocks.

use std::ops::Range;

use yew::prelude::*;

use super::fields::switch;
use crate::web::filotto::Store;
use crate::web::filotto::action::LookAction;
use crate::web::filotto::state::{Findings, Highlight, State};
use crate::web::filotto::text;
use crate::web::language::grouped;
use crate::web::widgets::{Content, Tag, button, long_list, tag, tagged};
use crate::{Block, Cell};

const PLAYERS_NAMED: usize = 5;

fn listed<T: ToString>(items: &[T]) -> String {
    items
        .iter()
        .map(T::to_string)
        .collect::<Vec<_>>()
        .join(", ")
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
    let (named, others) = block
        .players
        .split_at(block.players.len().min(PLAYERS_NAMED));
    let more = if others.is_empty() {
        String::new()
    } else {
        format!(" +{}", grouped(others.len() as u64))
    };
    let (stones, players) = (text::stones(block.size), listed(named) + &more);
    if named.len() == 1 {
        text::of_player(stones, players)
    } else {
        text::of_players(stones, players)
    }
}

fn sentences(state: &State) -> Vec<String> {
    let with_win = |sentence: String, wins: bool, note: &str| {
        if wins {
            format!("{sentence} {note}")
        } else {
            sentence
        }
    };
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
        Some((
            cell,
            Findings::Stone {
                owner,
                rows,
                block,
                parts,
            },
        )) => {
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
            sentences.push(if *parts > 1 {
                text::would_split(parts)
            } else {
                text::would_not_split().into()
            });
        }
    }
    sentences
}

pub fn inspector(store: &Store, state: &State) -> Tag {
    let head = tag("div.panel-head")
        .with(tagged("h2", text::inspector()))
        .with(
            switch(store, state, Highlight::Reasons)
                .label(text::draw_reasons())
                .attr("title", text::draw_reasons()),
        );
    let findings = tag(if state.findings().is_some() {
        "div.findings"
    } else {
        "div.findings.soft"
    })
    .attr("tabindex", "0")
    // Only the keyboard's and a finger's cell are read out. A mouse passes over too many.
    .attr_if(
        state.hover.is_none() && state.cursor.is_some(),
        "aria-live",
        "polite",
    )
    .with_all(
        sentences(state)
            .into_iter()
            .map(|sentence| tagged("p", sentence)),
    );
    tag("section.inspector").with(head).with(findings)
}

pub fn block_list(store: &Store, state: &State) -> Html {
    let firsts = match state.block_list() {
        None => return tagged("p.soft", text::counting()).html(),
        Some([]) => return tagged("p.soft", text::no_blocks()).html(),
        Some(firsts) => firsts,
    };
    let store = store.clone();
    let row = move |index: usize| {
        let mut state = store.state_mut();
        let first = *state.block_list()?.get(index)?;
        let block = state.block_at(first)?;
        let bounds = text::span(block.bounds.min(), block.bounds.max());
        let row = button("button", store.on(LookAction::Block(first)))
            .attr_if(state.page.selected == Some(first), "aria-current", "true")
            .attr("title", bounds.clone())
            .with(tagged("span.ordinal", (index + 1).to_string()))
            .with(tagged("span", size_and_players(&block)));
        Some(row.with(tagged("small", bounds)))
    };
    let rows = move |indices: Range<usize>| indices.filter_map(&row).collect();
    let reveal = state
        .page
        .selected
        .and_then(|cell| firsts.binary_search(&cell).ok())
        .map(|index| (index..index + 1, 0));
    long_list(
        "div.long-list.block-list",
        text::block_list(),
        firsts.len(),
        42.0,
        rows.into(),
        reveal,
    )
}
