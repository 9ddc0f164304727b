//! The library's rows of the table of waits, as a line of JSON each. Its argument is a seed.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Write;
use std::hint::black_box;
use std::time::Instant;

use fastrand::Rng;
use filotto::{Board, Cell, Player, Rules};
use serde_json::json;

const USUAL_STONES: u64 = 10_000;
const RUNS: usize = 5;

type Stones = [(Player, Cell)];
/// Returns Filotto's milliseconds, and the floor's.
type Comparison = fn(&Stones) -> (f64, f64);

const ROWS: [(&str, &str, Comparison); 4] = [
    ("Placing stones", "a `HashMap` of them", placing),
    (
        "Good cells, after all edits",
        "sorting as many cells",
        listing,
    ),
    ("A block, after all edits", "a flood fill", finding_a_block),
    ("`script::run`", "the same calls", running_a_script),
];

/// Three players' stones, which fill about half of a square.
fn random_stones(count: u64, rng: &mut Rng) -> Vec<(Player, Cell)> {
    let side = (count * 3 / 2).isqrt();
    let stone = |_| {
        let player = Player::new(rng.u64(1..=3)).expect("it is not 0");
        (player, Cell::new(rng.u64(..side), rng.u64(..side)))
    };
    (0..count).map(stone).collect()
}

fn board_with(stones: &Stones) -> Board {
    let mut board = Board::new(Rules::new(u64::MAX, 3, 5).expect("the rules are valid"));
    for &(player, cell) in stones {
        board.place(player, cell).expect("it is on the board");
    }
    board
}

/// The least milliseconds that `work` takes on a fresh copy of `input`.
fn time<I: Clone, O>(input: &I, work: impl Fn(&mut I) -> O) -> f64 {
    let run = |_| {
        let mut input = input.clone();
        let start = Instant::now();
        black_box(work(&mut input));
        start.elapsed().as_secs_f64() * 1e3
    };
    (0..RUNS).map(run).fold(f64::INFINITY, f64::min)
}

fn owners_of(stones: &Stones) -> HashMap<Cell, Player> {
    stones
        .iter()
        .map(|&(player, cell)| (cell, player))
        .collect()
}

fn placing(stones: &Stones) -> (f64, f64) {
    (
        time(&stones, |stones| board_with(stones)),
        time(&stones, |stones| owners_of(stones)),
    )
}

fn listing(stones: &Stones) -> (f64, f64) {
    let list = |board: &mut Board| board.good_cells(Player::FIRST).count();
    let mut board = board_with(stones);
    let ours = time(&board, list);
    let unsorted = &stones[..list(&mut board)];
    (
        ours,
        time(&unsorted, |stones| {
            BTreeSet::from_iter(stones.iter().map(|&(_, cell)| cell))
        }),
    )
}

fn finding_a_block(stones: &Stones) -> (f64, f64) {
    let mut board = board_with(stones);
    let cells = stones.iter().take(10).map(|&(_, cell)| cell);
    let in_largest = cells.max_by_key(|&cell| board.block(cell).map(|block| block.size));
    let start = in_largest.expect("there are stones");
    let flood = |unvisited: &mut HashMap<Cell, Player>| {
        let mut stack = vec![start];
        while let Some(Cell { x, y }) = stack.pop() {
            for x in x.saturating_sub(1)..x + 2 {
                let column = (y.saturating_sub(1)..y + 2).map(|y| Cell::new(x, y));
                stack.extend(column.filter(|cell| unvisited.remove(cell).is_some()));
            }
        }
    };
    (
        time(&board_with(stones), |board| board.block(start)),
        time(&owners_of(stones), flood),
    )
}

fn running_a_script(stones: &Stones) -> (f64, f64) {
    let mut script = format!("c {} 3 5\n", u64::MAX);
    for (player, Cell { x, y }) in stones {
        writeln!(script, "i {} {x} {y}", player.number()).expect("a string has room");
    }
    script += "s 1\n";
    let run = |script: &mut &str| filotto::script::run(script.as_bytes(), Vec::new(), drop);
    let call = |stones: &mut &Stones| board_with(stones).good_cells(Player::FIRST).count();
    (time(&script.as_str(), run), time(&stones, call))
}

fn main() {
    let seed = std::env::args().find_map(|argument| argument.parse().ok());
    let mut rng = Rng::with_seed(seed.unwrap_or(1));
    let inputs = [USUAL_STONES, 10 * USUAL_STONES].map(|count| random_stones(count, &mut rng));
    for (feature, floor, compare) in ROWS {
        let timings = inputs.each_ref().map(|stones| {
            let (ours, floor) = compare(stones);
            json!({ "ours": ours, "floor": floor })
        });
        let size = json!([USUAL_STONES, "stones"]);
        println!(
            "{}",
            json!({ "feature": feature, "size": size, "floor": floor, "timings": timings })
        );
    }
}
