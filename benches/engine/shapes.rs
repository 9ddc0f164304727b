//! The sets of cells, or *sites*, on which a mix plays.

use fastrand::Rng;
use filotto::Cell;

/// How far apart the corners of two clusters can be.
const FIELD: u64 = 1 << 22;

#[derive(Clone, Copy, Debug)]
pub enum Direction {
    Across,
    Up,
    Rising,
    Falling,
}

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Square,
    /// A square grid with this step between its sites.
    Lattice(u64),
    /// Parallel lines, `step` apart.
    Strands {
        direction: Direction,
        count: u64,
        step: u64,
    },
    /// Squares of this side, far apart.
    Clusters(u64),
    /// A random walk.
    Walk,
}

impl Shape {
    pub fn draw(rng: &mut Rng) -> Self {
        use Direction::{Across, Falling, Rising, Up};
        match rng.u8(..8) {
            0..2 => Self::Square,
            2 => Self::Lattice(rng.u64(2..=8)),
            3..6 => Self::Strands {
                direction: [Across, Up, Rising, Falling][rng.usize(..4)],
                count: 1 << rng.u32(..7),
                step: rng.u64(1..=5),
            },
            6 => Self::Clusters(rng.u64(1..=6)),
            _ => Self::Walk,
        }
    }

    /// About `size` sites. A cell may come more than once.
    pub fn sites(self, size: u64, rng: &mut Rng) -> Vec<Cell> {
        match self {
            Self::Square => square(size.isqrt(), 1).collect(),
            Self::Lattice(step) => square(size.isqrt(), step).collect(),
            Self::Strands {
                direction,
                count,
                step,
            } => strands(direction, count, step, size / count),
            Self::Clusters(side) => clusters(size / (side * side), side, rng),
            Self::Walk => walk(size, rng),
        }
    }
}

/// The points of a square grid that has `side` of them each way, by x and then y.
pub fn grid(side: u64, step: u64) -> impl Iterator<Item = (u64, u64)> {
    (0..side).flat_map(move |x| (0..side).map(move |y| (x * step, y * step)))
}

fn square(side: u64, step: u64) -> impl Iterator<Item = Cell> {
    grid(side, step).map(|(x, y)| Cell::new(x, y))
}

fn strands(direction: Direction, count: u64, step: u64, length: u64) -> Vec<Cell> {
    let site = |aside: u64, along: u64| match direction {
        Direction::Across => Cell::new(along, aside),
        Direction::Up => Cell::new(aside, along),
        Direction::Rising => Cell::new(aside + along, along),
        Direction::Falling => Cell::new(aside + along, length - 1 - along),
    };
    (0..count)
        .flat_map(|strand| (0..length).map(move |along| site(strand * step, along)))
        .collect()
}

fn clusters(count: u64, side: u64, rng: &mut Rng) -> Vec<Cell> {
    let mut sites = Vec::new();
    for _ in 0..count {
        let left = rng.u64(..FIELD);
        let bottom = rng.u64(..FIELD);
        sites.extend(grid(side, 1).map(|(x, y)| Cell::new(left + x, bottom + y)));
    }
    sites
}

fn walk(steps: u64, rng: &mut Rng) -> Vec<Cell> {
    // From here no walk can reach the board's edge.
    let mut at = Cell::new(steps, steps);
    let mut sites = Vec::new();
    for _ in 0..steps {
        at = Cell::new(at.x + rng.u64(..3) - 1, at.y + rng.u64(..3) - 1);
        sites.push(at);
    }
    sites
}
