//! What the pages' worker does: it runs the search that a request asks for.

use std::cell::RefCell;

use crate::filotto::bot::excerpt::Excerpt;
use crate::filotto::bot::search::alpha_beta::TranspositionTable;
use crate::filotto::bot::{self, Bot};
use crate::hex;
use crate::play::Move;
use crate::play::analysis::{Analysis, Question};
use crate::search::budget::Budget;
use crate::worker::protocol::{Advice, HexSnapshot, Snapshot};

const TABLE_BYTES: usize = 16 << 20;
const HEX_MOVES_HINTED: usize = 3;

/// What a worker keeps from one search to the next.
#[derive(Default)]
pub struct Searcher {
    /// It remembers the wins that it has proven.
    hex_player: Option<hex::Player>,
    table: RefCell<TranspositionTable>,
}

impl Searcher {
    /// For a bot of some level, or else for a hint. `None` if the snapshot is of no position.
    pub fn advise(
        &mut self,
        snapshot: &Snapshot,
        level: Option<u8>,
        seed: u64,
        budget: Budget,
    ) -> Option<Advice> {
        match snapshot {
            Snapshot::Filotto(message) => {
                let excerpt = Excerpt::try_from(&**message).ok()?;
                let level = level.and_then(bot::Level::of_seat);
                let bot = Bot {
                    // A search that is limited by its nodes alone is meant to be repeatable.
                    table: budget.clock.map(|_| &self.table),
                    ..Bot::new(
                        level.unwrap_or(bot::Level::Master),
                        seed,
                        budget,
                        TABLE_BYTES,
                    )
                };
                Some(advise_in_filotto(bot, &excerpt, level.is_none()))
            }
            Snapshot::Hex(snapshot) => {
                let level = level.and_then(hex::Level::numbered);
                self.advise_in_hex(snapshot, level.unwrap_or(hex::Level::Master), seed, budget)
            }
        }
    }

    fn advise_in_hex(
        &mut self,
        snapshot: &HexSnapshot,
        level: hex::Level,
        seed: u64,
        budget: Budget,
    ) -> Option<Advice> {
        let board: hex::Board = snapshot.board.parse().ok()?;
        let player = self
            .hex_player
            .get_or_insert_with(|| hex::Player::new(level, seed));
        player.reconfigure(level, seed);
        let choice = player.choose_under(snapshot.swap_rule, &board, snapshot.side, budget);
        let best_spots = choice.moves.iter().take(HEX_MOVES_HINTED);
        let stones = best_spots.map(|&spot| board.cell_of(spot).into());
        Some(Advice {
            moves: if choice.swaps {
                vec![Move::Swap]
            } else {
                stones.collect()
            },
            winning_line: Vec::new(),
            is_win: choice.wins == Some(true),
            nodes: choice.evaluations,
        })
    }
}

fn advise_in_filotto(bot: Bot, excerpt: &Excerpt, is_hint: bool) -> Advice {
    if let Some(chosen) = bot.play_swap2(excerpt) {
        return Advice {
            moves: vec![chosen],
            ..Advice::default()
        };
    }
    let advice = if is_hint {
        bot.advise(excerpt)
    } else {
        bot.think(excerpt, 1)
    };
    // A bot keeps to itself that it has won.
    let win = if is_hint { advice.win } else { Vec::new() };
    let mut moves = Vec::from_iter(advice.moves.into_iter().map(Move::from));
    if moves.is_empty() && !excerpt.forbidden.is_empty() {
        moves.push(Move::Pass);
    }
    Advice {
        moves,
        is_win: !win.is_empty(),
        winning_line: win.into_iter().map(Move::from).collect(),
        nodes: advice.nodes,
    }
}

/// `None` if the snapshot is of no position.
pub fn analyse(
    snapshot: &Snapshot,
    question: Question,
    seed: u64,
    budget: Budget,
) -> Option<Analysis> {
    match snapshot {
        Snapshot::Filotto(message) => {
            let bot = Bot::new(bot::Level::Master, seed, budget, TABLE_BYTES);
            let excerpt = Excerpt::try_from(&**message).ok()?;
            Some(bot.analyse(&excerpt, question))
        }
        Snapshot::Hex(HexSnapshot {
            board,
            side,
            swap_rule,
        }) => {
            let board = board.parse().ok()?;
            let network = hex::bot::network::Network::built_in();
            let analysis = hex::bot::analyse(&board, *side, *swap_rule, question, seed, budget);
            Some(analysis.made_by(&network.name))
        }
    }
}
