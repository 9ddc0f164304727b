//! What the pages' worker does: it runs the search that a request asks for.

use crate::filotto::bot::excerpt::Excerpt;
use crate::filotto::bot::{self, Bot};
use crate::hex;
use crate::play::analysis::Analysis;
use crate::search::budget::Budget;
use crate::worker::protocol::{Advice, Coordinates, FilottoSearch, HexSearch, Search};

const TABLE_BYTES: usize = 16 << 20;
const HEX_MOVES_HINTED: usize = 3;

/// What a worker keeps from one search to the next.
#[derive(Default)]
pub struct Searcher {
    /// It remembers the wins that it has proven.
    hex_player: Option<hex::Player>,
}

impl Searcher {
    /// `None` if the search is not for a move, or describes no position.
    pub fn advise(&mut self, search: &Search, seed: u64, budget: Budget) -> Option<Advice> {
        match search {
            Search::Filotto(search) => filotto(search, seed, budget),
            Search::Hex(search) => self.hex(search, seed, budget),
            _ => None,
        }
    }

    fn hex(&mut self, search: &HexSearch, seed: u64, budget: Budget) -> Option<Advice> {
        let board: hex::Board = search.board.parse().ok()?;
        let level = search.level.unwrap_or(hex::Level::Master);
        let coordinates = |&spot: &hex::Spot| Coordinates::from(board.cell_of(spot));
        let player = self
            .hex_player
            .get_or_insert_with(|| hex::Player::new(level, seed));
        player.reconfigure(level, seed);
        let choice = player.choose_under(search.swap_rule(), &board, search.side, budget);
        let best_moves = choice.moves.iter().take(HEX_MOVES_HINTED);
        Some(Advice {
            moves: best_moves.map(coordinates).collect(),
            winning_line: Vec::new(),
            is_win: choice.wins == Some(true),
            swaps: choice.swaps,
            nodes: choice.evaluations,
        })
    }
}

fn filotto(search: &FilottoSearch, seed: u64, budget: Budget) -> Option<Advice> {
    let excerpt = Excerpt::try_from(&search.excerpt).ok()?;
    let bot = Bot::new(
        search.level.unwrap_or(bot::Level::Master),
        seed,
        budget,
        TABLE_BYTES,
    );
    let advice = match search.level {
        Some(_) => bot.think(&excerpt, 1),
        None => bot.advise(&excerpt),
    };
    // A bot keeps to itself that it has won.
    let win: &[_] = if search.level.is_none() {
        &advice.win
    } else {
        &[]
    };
    Some(Advice {
        moves: Coordinates::of_all(&advice.moves),
        winning_line: Coordinates::of_all(win),
        is_win: !win.is_empty(),
        swaps: false,
        nodes: advice.nodes,
    })
}

/// `None` if the search is not for an analysis, or describes no position.
pub fn analyse(search: &Search, seed: u64, budget: Budget) -> Option<Analysis> {
    match search {
        Search::FilottoAnalysis(search, question) => {
            let bot = Bot::new(bot::Level::Master, seed, budget, TABLE_BYTES);
            let excerpt = Excerpt::try_from(&search.excerpt).ok()?;
            Some(bot.analyse(&excerpt, *question))
        }
        Search::HexAnalysis(search, question) => {
            let board = search.board.parse().ok()?;
            let network = hex::bot::network::Network::built_in();
            let swap = search.swap_rule();
            let analysis =
                hex::bot::analyse(&board, search.side, swap, *question, network, seed, budget);
            Some(analysis.made_by(&network.name))
        }
        _ => None,
    }
}
