//! How many nodes each of the Master's searches makes in a second.
//!
//! The searches are asked as a page asks its worker. So `scripts/bench-page` can send the same
//! requests to the real worker, and compare.

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;
use filotto::filotto::bot::Level;
use filotto::filotto::bot::excerpt::{NearWinTracker, Participants};
use filotto::hex;
use filotto::worker::Searcher;
use filotto::worker::protocol::{
    HexSnapshot, Search, SearchId, SearchReply, SearchRequest, SearchResult, Snapshot,
};
use filotto::{Board, Cell, Player, Rules};
use serde_json::json;

const MILLISECONDS: u32 = 1000;
/// A level opening of gomoku. On the preset for four, it is everyone's first stone.
const OPENING: [(u64, u64); 4] = [(10, 10), (11, 11), (13, 8), (9, 12)];

#[derive(Args)]
pub struct Arguments {
    /// Also write each request, with the nodes that it took here, to this file as JSON
    #[arg(long)]
    write: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> std::io::Result<()> {
    let mut measured = Vec::new();
    for (name, search) in [
        ("Gomoku, 20 × 20", filotto_search(20, 2, 5)),
        ("Four players, 17 × 17", filotto_search(17, 4, 4)),
        ("Hex, 11 × 11", hex_search()),
    ] {
        let request = serde_json::to_string(&SearchRequest {
            id: SearchId(0),
            seed: 1,
            milliseconds: MILLISECONDS,
            search,
        })?;
        let speed = nodes_a_second(&request);
        println!("{name}: {speed:.0} nodes a second");
        measured.push(json!({ "name": name, "request": request, "speed": speed }));
    }
    match &arguments.write {
        Some(path) => std::fs::write(path, serde_json::to_string(&measured)?),
        None => Ok(()),
    }
}

fn nodes_a_second(request: &str) -> f64 {
    let start = Instant::now();
    let now = || start.elapsed().as_secs_f64() * 1000.0;
    let nodes = std::cell::Cell::new(0);
    let receive = |reply: &str| match serde_json::from_str(reply) {
        Ok(SearchReply::Done {
            result: SearchResult::Advice(advice),
            ..
        }) => nodes.set(advice.nodes),
        _ => panic!("expected a move, but found {reply}"),
    };
    Searcher::default().answer(request, &now, &receive);
    nodes.get() as f64 / start.elapsed().as_secs_f64()
}

fn filotto_search(n: u64, k: u64, h: u64) -> Search {
    let mut board = Board::new(Rules::new(n, k, h).expect("numbers that make a game"));
    let mut mover = Player::FIRST;
    for (x, y) in OPENING {
        board.place(mover, Cell::new(x, y)).expect("a cell");
        mover = board.rules().after(mover);
    }
    let excerpt = NearWinTracker::default().excerpt(&board, mover, Participants::default());
    let snapshot = Snapshot::Filotto(Box::new((&excerpt).into()));
    Search::Move(snapshot, Some(Level::Master.number()))
}

fn hex_search() -> Search {
    let mut board = hex::Board::default();
    let opening = board.spot_named("a3").expect("a cell");
    board.set(opening, Some(hex::Side::First));
    let snapshot = Snapshot::Hex(HexSnapshot {
        board: board.to_string(),
        side: hex::Side::Second,
        swap_rule: hex::SwapRule::default(),
    });
    Search::Move(snapshot, Some(hex::Level::Master.number()))
}
