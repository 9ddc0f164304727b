//! Scripts that each punish one shortcut. `size` is about the number of stones, or in melee
//! of lines, and the questions grow with it.

use std::io::{Result, Write};

use fastrand::Rng;

use crate::shapes::grid;

const HUGE: u64 = 1_000_000_000_000_000_000;
const MIDDLE: u64 = 1 << 31;

pub struct Workload {
    pub name: &'static str,
    pub size: u64,
    pub write: fn(&mut dyn Write, u64, &mut Rng) -> Result<()>,
}

pub const WORKLOADS: [Workload; 16] = [
    Workload {
        name: "scatter",
        size: 1_000_000,
        write: scatter,
    },
    Workload {
        name: "churn",
        size: 1_000_000,
        write: churn,
    },
    Workload {
        name: "needle",
        size: 1_000_000,
        write: needle,
    },
    Workload {
        name: "long-row",
        size: 1_000_000,
        write: long_row,
    },
    Workload {
        name: "big-block",
        size: 200_000,
        write: big_block,
    },
    Workload {
        name: "lopsided",
        size: 200_000,
        write: lopsided,
    },
    Workload {
        name: "crowd",
        size: 1_000_000,
        write: crowd,
    },
    Workload {
        name: "spiral",
        size: 200_000,
        write: spiral,
    },
    Workload {
        name: "corners",
        size: 1_000_000,
        write: corners,
    },
    Workload {
        name: "melee",
        size: 1_000_000,
        write: melee,
    },
    Workload {
        name: "festival",
        size: 200_000,
        write: festival,
    },
    Workload {
        name: "seam",
        size: 50_000,
        write: seam,
    },
    Workload {
        name: "off-seam",
        size: 50_000,
        write: off_seam,
    },
    Workload {
        name: "dominoes",
        size: 50_000,
        write: dominoes,
    },
    Workload {
        name: "roll-call",
        size: 200_000,
        write: roll_call,
    },
    Workload {
        name: "border",
        size: 50_000,
        write: border,
    },
];

/// Small clusters strewn over a huge plane, then everything is listed once.
fn scatter(out: &mut dyn Write, size: u64, rng: &mut Rng) -> Result<()> {
    writeln!(out, "c {HUGE} 3 5")?;
    for _ in 0..size / 8 {
        let left = rng.u64(..HUGE - 4);
        let bottom = rng.u64(..HUGE - 4);
        for _ in 0..8 {
            let player = rng.u8(1..=3);
            let x = left + rng.u64(..4);
            let y = bottom + rng.u64(..4);
            writeln!(out, "i {player} {x} {y}")?;
        }
    }
    writeln!(out, "s 1\nb 1\nl 2\nv 3")
}

/// A dense board: insert, erase and ask for a winner at random.
fn churn(out: &mut dyn Write, size: u64, rng: &mut Rng) -> Result<()> {
    let n = size.isqrt();
    writeln!(out, "c {n} 3 9")?;
    for step in 0..2 * size {
        let player = rng.u8(1..=3);
        let x = rng.u64(..n);
        let y = rng.u64(..n);
        match rng.u8(..10) {
            0..6 => writeln!(out, "i {player} {x} {y}")?,
            6..9 => writeln!(out, "e {x} {y}")?,
            _ => writeln!(out, "v {player}")?,
        }
        if step % (size / 2) == 0 {
            writeln!(out, "s {}", rng.u8(1..=3))?;
        }
    }
    Ok(())
}

/// Many lone stones, a handful of good cells, many questions about them.
fn needle(out: &mut dyn Write, size: u64, rng: &mut Rng) -> Result<()> {
    let side = size.isqrt();
    writeln!(out, "c {HUGE} 2 5")?;
    for (x, y) in grid(side, 3) {
        let player = rng.u8(1..=2);
        writeln!(out, "i {player} {x} {y}")?;
    }
    for _ in 0..size / 20 {
        let x = 3 * rng.u64(..side) + 1;
        let y = 3 * rng.u64(..side);
        writeln!(out, "i 1 {x} {y}\ns 1\nb 2\nt {x} {y}\ne {x} {y}")?;
    }
    Ok(())
}

/// One winning row as long as the board, broken and mended.
fn long_row(out: &mut dyn Write, size: u64, rng: &mut Rng) -> Result<()> {
    writeln!(out, "c {} 2 {size}", size + 2)?;
    let mut order: Vec<u32> = (1..=size as u32).collect();
    rng.shuffle(&mut order);
    for x in order {
        writeln!(out, "i 1 {x} {x}")?;
    }
    for _ in 0..size / 20 {
        let x = rng.u64(1..=size);
        writeln!(out, "e {x} {x}\nv 1\ni 1 {x} {x}\nv 1")?;
    }
    Ok(())
}

/// Two big slabs with few good cells; one stone joins them and parts them again.
fn big_block(out: &mut dyn Write, size: u64, rng: &mut Rng) -> Result<()> {
    let n = size.isqrt();
    let wall = n / 2;
    writeln!(out, "c {n} 2 {}", n + 1)?;
    for (x, y) in grid(n, 1).filter(|&(x, _)| x != wall) {
        let player = if x.abs_diff(wall) > 1 {
            1 + (x / 2 + y) % 2
        } else if x < wall {
            1
        } else {
            2
        };
        writeln!(out, "i {player} {x} {y}")?;
    }
    for _ in 0..size / 5000 {
        let y = rng.u64(..n);
        let question = format!("t {} {}", rng.u64(..wall), rng.u64(..n));
        writeln!(out, "i 1 {wall} {y}\n{question}\ne {wall} {y}\n{question}")?;
    }
    Ok(())
}

/// Nearly every good cell is player 1's, who keeps asking for the few that are not.
fn lopsided(out: &mut dyn Write, size: u64, rng: &mut Rng) -> Result<()> {
    let side = (size / 2).isqrt();
    writeln!(out, "c {HUGE} 3 5")?;
    for (x, y) in grid(side, 5) {
        writeln!(out, "i 1 {x} {y}\ni 1 {} {y}", x + 1)?;
    }
    for _ in 0..size / 100 {
        let player = rng.u8(2..=3);
        let x = 5 * rng.u64(..side) + 2;
        let y = 5 * rng.u64(..side) + 2;
        let above = y + 1;
        writeln!(out, "i {player} {x} {y}\ni {player} {x} {above}")?;
        writeln!(out, "b 1\ne {x} {y}\ne {x} {above}")?;
    }
    Ok(())
}

/// As many players as stones.
fn crowd(out: &mut dyn Write, size: u64, rng: &mut Rng) -> Result<()> {
    writeln!(out, "c {HUGE} {size} 3")?;
    for player in 1..=size {
        writeln!(out, "i {player} {} {}", 3 * player, 3 * rng.u64(..size))?;
    }
    writeln!(out, "i 1 7 1\ni 1 8 1")?;
    for _ in 0..size / 20 {
        let player = rng.u64(1..=size);
        writeln!(out, "b {player}\nl {player}\ns {player}\nv {player}")?;
    }
    Ok(())
}

/// One thin block, wound tight, cut and mended. Its arms meet only far outside any square, so the
/// block forest has many exits at every level.
fn spiral(out: &mut dyn Write, size: u64, rng: &mut Rng) -> Result<()> {
    let path = spiral_path(size as usize);
    // Owners differ within two steps, so that the answers are short and finding the block is all
    // the work.
    let owner = |x: i32, y: i32| 1 + (x + 2 * y) % 5;
    writeln!(out, "c {HUGE} 5 5")?;
    for &(x, y) in &path {
        writeln!(out, "i {} {x} {y}", owner(x, y))?;
    }
    for _ in 0..size / 5000 {
        let (x, y) = path[rng.usize(..path.len())];
        let (asked_x, asked_y) = path[rng.usize(..path.len())];
        writeln!(out, "e {x} {y}\nt {asked_x} {asked_y}")?;
        writeln!(out, "i {} {x} {y}\nt {asked_x} {asked_y}", owner(x, y))?;
    }
    Ok(())
}

/// The first cells of a square spiral that leaves one free cell between its arms.
fn spiral_path(length: usize) -> Vec<(i32, i32)> {
    const CENTRE: i32 = 1_000_003;
    const HEADINGS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
    let mut path = Vec::new();
    let mut x = CENTRE;
    let mut y = CENTRE;
    let mut arm = 0;
    while path.len() < length {
        let (dx, dy) = HEADINGS[arm % 4];
        let arm_length = arm / 2 * 2 + 2;
        for _ in 0..arm_length {
            x += dx;
            y += dy;
            path.push((x, y));
        }
        arm += 1;
    }
    path.truncate(length);
    path
}

/// Far-apart squares of four stones where four tiles meet, so every stone has a tile to itself and
/// depends on three others. A question follows each square, so no upkeep is shared.
fn corners(out: &mut dyn Write, size: u64, rng: &mut Rng) -> Result<()> {
    writeln!(out, "c {HUGE} 2 3")?;
    for _ in 0..size / 4 {
        let x = 8 * rng.u64(1..1 << 20);
        let y = 8 * rng.u64(1..1 << 20);
        for (x, y) in [(x - 1, y - 1), (x - 1, y), (x, y - 1), (x, y)] {
            writeln!(out, "i {} {x} {y}", rng.u8(1..=2))?;
        }
        writeln!(out, "t {x} {y}")?;
    }
    Ok(())
}

/// A small full board of many players, who lift a stone, put it back and ask for a suggestion.
fn melee(out: &mut dyn Write, size: u64, rng: &mut Rng) -> Result<()> {
    const PLAYER_COUNTS: [u64; 3] = [60, 64, 70];
    let k = PLAYER_COUNTS[rng.usize(..PLAYER_COUNTS.len())];
    melee_of(k, out, size, rng)
}

pub fn melee_of(k: u64, out: &mut dyn Write, size: u64, rng: &mut Rng) -> Result<()> {
    const SIDE: u64 = 32;
    writeln!(out, "c {SIDE} {k} 5")?;
    let stones: Vec<_> = grid(SIDE, 1).map(|(x, y)| (rng.u64(1..=k), x, y)).collect();
    for (player, x, y) in &stones {
        writeln!(out, "i {player} {x} {y}")?;
    }
    for _ in 0..size / 3 {
        let (player, x, y) = stones[rng.usize(..stones.len())];
        writeln!(out, "e {x} {y}\ni {player} {x} {y}")?;
        writeln!(out, "s {}", rng.u64(1..=k))?;
    }
    Ok(())
}

/// One player for each hundred stones. They fill a square, and each asks after moving.
fn festival(out: &mut dyn Write, size: u64, rng: &mut Rng) -> Result<()> {
    let n = size.isqrt();
    let k = size / 100;
    writeln!(out, "c {n} {k} 5")?;
    for (x, y) in grid(n, 1) {
        let player = rng.u64(1..=k);
        writeln!(out, "i {player} {x} {y}\ns {player}")?;
    }
    Ok(())
}

/// Two rows astride the middle of a board whose size is a power of two.
fn seam(out: &mut dyn Write, size: u64, rng: &mut Rng) -> Result<()> {
    two_rows(out, size, rng, 2 * MIDDLE, MIDDLE)
}

/// The same three cells aside, which should cost about the same.
fn off_seam(out: &mut dyn Write, size: u64, rng: &mut Rng) -> Result<()> {
    two_rows(out, size, rng, 2 * MIDDLE, MIDDLE + 3)
}

/// The same a third of the way from one power of two to the last, which is where a grid that is
/// shifted away from the powers of two, by a fixed distance, has its longest border.
fn border(out: &mut dyn Write, size: u64, rng: &mut Rng) -> Result<()> {
    const SQUARE_TILES: u64 = 1 << 56;
    two_rows(out, size, rng, HUGE, 8 * (SQUARE_TILES - SQUARE_TILES / 3))
}

/// Two players' rows on the line `upper_y` and the one below it, edited and asked about.
fn two_rows(out: &mut dyn Write, size: u64, rng: &mut Rng, n: u64, upper_y: u64) -> Result<()> {
    let length = size / 2;
    let lower_y = upper_y - 1;
    let row_of = |player: u64| lower_y + player - 1;
    writeln!(out, "c {n} 2 5")?;
    for x in MIDDLE..MIDDLE + length {
        for player in 1..=2 {
            writeln!(out, "i {player} {x} {}", row_of(player))?;
        }
    }
    for _ in 0..size / 200 {
        let player = rng.u64(1..=2);
        let x = MIDDLE + rng.u64(..length);
        let y = row_of(player);
        writeln!(out, "e {x} {y}\ni {player} {x} {y}\nt {MIDDLE} {lower_y}")?;
    }
    Ok(())
}

/// One block in which every player has two stones, so that `t` has tiny answers.
fn dominoes(out: &mut dyn Write, size: u64, rng: &mut Rng) -> Result<()> {
    let rows = size.isqrt();
    let per_row = rows / 2;
    let left_end = |column: u64, y: u64| 5 + 3 * column + y % 3;
    writeln!(out, "c {HUGE} {size} 5")?;
    for y in 0..rows {
        for column in 0..per_row {
            let player = 1 + y * per_row + column;
            let x = left_end(column, y);
            writeln!(out, "i {player} {x} {y}\ni {player} {} {y}", x + 1)?;
        }
    }
    for _ in 0..size / 200 {
        let y = rng.u64(..rows);
        let x = left_end(rng.u64(..per_row), y);
        writeln!(out, "t {x} {y}")?;
    }
    Ok(())
}

/// Each good cell lies at the corner of a tile, between stones of four tiles. The long lists are
/// asked for again and again, with an edit before each.
fn roll_call(out: &mut dyn Write, size: u64, rng: &mut Rng) -> Result<()> {
    const QUESTIONS: usize = 200;
    writeln!(out, "c {HUGE} 2 9")?;
    let mut corners = Vec::new();
    for _ in 0..size / 8 {
        let x = 8 * rng.u64(1..1 << 12);
        let y = 8 * rng.u64(1..1 << 12);
        corners.push((x, y));
        for (right, up) in grid(3, 1).filter(|&step| step != (1, 1)) {
            // Player 1 has the ring's corners, and player 2 closes its sides.
            let player = 1 + (right + up) % 2;
            writeln!(out, "i {player} {} {}", x + right - 1, y + up - 1)?;
        }
    }
    for question in ["s 1", "b 2"].iter().cycle().take(QUESTIONS) {
        let (x, y) = corners[rng.usize(..corners.len())];
        writeln!(out, "i 2 {x} {y}\n{question}")?;
    }
    Ok(())
}
