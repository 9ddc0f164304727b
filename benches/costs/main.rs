//! Times each operation on boards of two sizes, to hold against the costs in `docs/internals/engine.md`.

mod boards;
mod operations;

use std::time::{Duration, Instant};

use boards::{Position, comb, dominoes, pairs, runs, slab, thin, two_rows};
use fastrand::Rng;
use filotto::{Board, Cell};
use operations::{
    ask_t, ask_v, create, describe_block, explain, lift, lift_and_bounds, lift_and_short_b,
    lift_and_short_s, lift_and_t, long_b, long_l, long_s, short_l, view,
};

const SMALL: u64 = 10_000;
const LARGE: u64 = 1_000_000;
const SEAM_SIZE: u64 = 50_000;
/// Each time is the least of so many rounds.
const ROUNDS: usize = 5;
const ROUND_TIME: Duration = Duration::from_millis(20);
/// The clock is read after so many operations.
const BATCH: usize = 32;

type Build = fn(u64) -> Position;
/// It is given one of the board's stones, at random.
type Operation = fn(&mut Board, Cell);

/// Those that need a new board each time.
const ONCE: [(&str, &str, Build, Operation); 2] = [
    ("`c`", "comb", comb_with_forest, create),
    ("`t`, the first", "slab", slab, ask_t),
];

/// Those that can be repeated on one board.
const REPEATED: [(&str, &str, Build, Operation); 18] = [
    ("`e` and `i`", "pairs", pairs, lift),
    ("`e` and `i`", "runs", runs, lift),
    ("`v`", "runs", runs, ask_v),
    ("`l`, short", "pairs", pairs, short_l),
    ("`l`, long", "pairs", pairs, long_l),
    ("`s` after an edit, short", "pairs", pairs, lift_and_short_s),
    ("`b` after an edit, short", "pairs", pairs, lift_and_short_b),
    ("`s`, long", "pairs", pairs, long_s),
    ("`b`, long", "pairs", pairs, long_b),
    ("`t`", "slab", slab, ask_t),
    ("`t`", "dominoes", dominoes, ask_t),
    ("`t` after an edit", "thin", thin, lift_and_t),
    ("`t` after an edit", "slab", slab, lift_and_t),
    ("`t` after an edit", "comb", comb, lift_and_t),
    ("a rectangle", "runs", runs, view),
    ("a stone's block", "slab", slab, describe_block),
    ("a cell's reasons", "dominoes", dominoes, explain),
    ("the bounds after an edit", "pairs", pairs, lift_and_bounds),
];

fn comb_with_forest(size: u64) -> Position {
    let mut position = comb(size);
    ask_t(&mut position.board, position.stones[0]);
    position
}

fn least_of_rounds(round: impl FnMut() -> f64) -> f64 {
    let rounds = std::iter::repeat_with(round).take(ROUNDS);
    rounds.fold(f64::INFINITY, f64::min)
}

/// The seconds that an operation takes, once it has been done before.
fn time_repeated(position: Position, operation: Operation) -> f64 {
    let Position {
        mut board,
        mut stones,
    } = position;
    operation(&mut board, stones[0]);
    // Reading them in order adds no cache miss of the benchmark's own.
    Rng::with_seed(1).shuffle(&mut stones);
    let mut stones = stones.into_iter().cycle();
    least_of_rounds(|| {
        let mut count = 0;
        let start = Instant::now();
        while start.elapsed() < ROUND_TIME {
            for stone in stones.by_ref().take(BATCH) {
                operation(&mut board, stone);
            }
            count += BATCH;
        }
        start.elapsed().as_secs_f64() / count as f64
    })
}

fn time_once(build: Build, size: u64, operation: Operation) -> f64 {
    least_of_rounds(|| {
        let Position { mut board, stones } = build(size);
        let start = Instant::now();
        operation(&mut board, stones[0]);
        start.elapsed().as_secs_f64()
    })
}

fn print_row(operation: &str, board: &str, [small, large]: [f64; 2]) {
    let growth = large / small;
    println!(
        "| {operation} | {board} | {:.2} | {:.2} | {growth:.1} |",
        small * 1e6,
        large * 1e6
    );
}

/// Compares a block astride each power of two with the same block three cells aside.
fn print_seams(axis: &str, cell: fn(u64, u64) -> Cell) {
    let time = |line| time_repeated(two_rows(SEAM_SIZE, line, cell), lift_and_t);
    let ratio = |power: u32| time(1 << power) / time((1 << power) + 3);
    // Below 8, a power of two is not a border between tiles.
    let mut ratios: Vec<f64> = (3..u64::BITS).map(ratio).collect();
    ratios.sort_by(f64::total_cmp);
    let median = ratios[ratios.len() / 2];
    let worst = ratios[ratios.len() - 1];
    println!("Along {axis}, a seam takes {median:.2} times as long, and at worst {worst:.2}.");
}

fn main() {
    println!("| Operation | Board | µs at {SMALL} | µs at {LARGE} | Growth |");
    println!("|---|---|--:|--:|--:|");
    for (name, board, build, operation) in ONCE {
        let times = [SMALL, LARGE].map(|size| time_once(build, size, operation));
        print_row(name, board, times);
    }
    for (name, board, build, operation) in REPEATED {
        let times = [SMALL, LARGE].map(|size| time_repeated(build(size), operation));
        print_row(name, board, times);
    }
    println!();
    print_seams("x", Cell::new);
    print_seams("y", |along, line| Cell::new(line, along));
}
