//! Rows and wins, kept up to date at each edit.
//!
//! A short run is measured on the bitboards when it is needed. A run of `LONG` stones or more is
//! also an interval in an ordered map, so joining or splitting one never walks along it.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::bits::{Mask, RIM, Side, TileKey, around, bit_of, offset, opposite};
use super::tiles::Tiles;
use super::{Cell, Player, Row};

const LONG: u64 = 16;

/// The four directions of a row, each pointing to the end that sorts last.
pub(super) const AXES: [Side; 4] = [5, 6, 7, 8];

/// For each side and cell, the rest of the tile's cells in that direction, and how many they are.
struct Rays {
    cells: [[Mask; 64]; 9],
    lengths: [[u8; 64]; 9],
}

static RAYS: Rays = {
    let mut rays = Rays {
        cells: [[0; 64]; 9],
        lengths: [[0; 64]; 9],
    };
    let mut index = 0;
    while index < 9 * 64 {
        let (side, bit) = (index / 64, index % 64);
        let mut cell = Cell::new(bit as u64 / 8, bit as u64 % 8).step(offset(side), 1);
        while side != opposite(side) && cell.x < 8 && cell.y < 8 {
            rays.cells[side][bit] |= 1 << bit_of(cell);
            rays.lengths[side][bit] += 1;
            cell = cell.step(offset(side), 1);
        }
        index += 1;
    }
    rays
};

/// Measures one player's runs outward from a cell, whatever stands on that cell.
pub(super) struct Probe<'a> {
    tiles: &'a Tiles,
    player: Player,
    cell: Cell,
    /// The player's stones in the cell's tile.
    own: Mask,
    /// The other tile that was looked up last: three directions often leave through the same side.
    recent: (TileKey, Mask),
}

impl<'a> Probe<'a> {
    #[inline(always)]
    pub fn new(tiles: &'a Tiles, player: Player, cell: Cell, own: Mask) -> Self {
        Self {
            tiles,
            player,
            cell,
            own,
            recent: (TileKey::of(cell), own),
        }
    }

    /// How many stones follow the cell toward `side`: exact below `LONG`, and otherwise `LONG` or more.
    #[inline(always)]
    fn reach(&mut self, side: Side) -> u64 {
        let (mut own, mut bit, mut count) = (self.own, bit_of(self.cell), 0);
        loop {
            let gaps = RAYS.cells[side][bit as usize] & !own;
            if gaps != 0 {
                let (dx, dy) = offset(side);
                let stride = 8 * dx + dy;
                let bits_away = if stride > 0 {
                    gaps.trailing_zeros() - bit
                } else {
                    bit - gaps.ilog2()
                };
                return count + u64::from(bits_away / stride.unsigned_abs() as u32) - 1;
            }
            count += u64::from(RAYS.lengths[side][bit as usize]);
            let next = self.cell.step(offset(side), count + 1);
            (own, bit) = (self.stones_at(TileKey::of(next)), bit_of(next));
            if own >> bit & 1 == 0 || count >= LONG {
                return count;
            }
            count += 1;
        }
    }

    #[inline(always)]
    fn stones_at(&mut self, key: TileKey) -> Mask {
        if self.recent.0 != key {
            self.recent = (key, self.tiles.mask_at(key, self.player));
        }
        self.recent.1
    }
}

/// A cell's place along one axis. The diagonals' numbers wrap around `u64`; two that come to share
/// a number cover different columns, so their intervals cannot be confused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Position {
    axis: u8,
    line: u64,
    along: u64,
}

impl Position {
    fn of(Cell { x, y }: Cell, axis: Side) -> Self {
        let (line, along) = match offset(axis) {
            (0, _) => (x, y),
            (_, 0) => (y, x),
            (_, 1) => (x.wrapping_sub(y), x),
            _ => (x.wrapping_add(y), x),
        };
        Self {
            axis: axis as u8,
            line,
            along,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Rows {
    win_length: u64,
    /// The start of each long run, and its last `along`.
    long_runs: BTreeMap<Position, u64>,
    /// How many winning rows each winner has.
    wins: HashMap<Player, u64>,
}

impl Rows {
    pub fn new(win_length: u64) -> Self {
        Self {
            win_length,
            long_runs: BTreeMap::new(),
            wins: HashMap::default(),
        }
    }

    #[inline]
    pub fn has_won(&self, player: Player) -> bool {
        self.wins.contains_key(&player)
    }

    pub fn winners(&self) -> impl ExactSizeIterator<Item = Player> {
        self.wins.keys().copied()
    }

    /// Accounts for the probe's cell having gained (`placed`) or lost its player's stone.
    #[inline(always)]
    pub fn edit(&mut self, mut probe: Probe, placed: bool) {
        let bit = bit_of(probe.cell);
        // A lone stone inside its tile.
        if (probe.own & around(1 << bit)) | (RIM & 1 << bit) == 0 {
            return;
        }
        let worth_noting = self.win_length.min(LONG);
        // Spelled out so that each direction's stride is a constant.
        let reaches = [
            (probe.reach(opposite(AXES[0])), probe.reach(AXES[0])),
            (probe.reach(opposite(AXES[1])), probe.reach(AXES[1])),
            (probe.reach(opposite(AXES[2])), probe.reach(AXES[2])),
            (probe.reach(opposite(AXES[3])), probe.reach(AXES[3])),
        ];
        for (axis, (before, after)) in AXES.into_iter().zip(reaches) {
            if before + 1 + after >= worth_noting {
                self.join_or_split(
                    probe.player,
                    Position::of(probe.cell, axis),
                    (before, after),
                    placed,
                );
            }
        }
    }

    #[inline(never)]
    fn join_or_split(&mut self, player: Player, at: Position, reaches: (u64, u64), placed: bool) {
        let (before, after) = self.exact(at, reaches);
        let start = Position {
            along: at.along - before,
            ..at
        };
        let whole = [(start, before + 1 + after)];
        let halves = [
            (start, before),
            (
                Position {
                    along: at.along + 1,
                    ..at
                },
                after,
            ),
        ];
        let (old, new) = if placed {
            (&halves[..], &whole[..])
        } else {
            (&whole[..], &halves[..])
        };
        for (start, _) in old.iter().filter(|(_, length)| *length >= LONG) {
            self.long_runs.remove(start);
        }
        for &(start, length) in new.iter().filter(|(_, length)| *length >= LONG) {
            self.long_runs.insert(start, start.along + (length - 1));
        }
        let winning = |runs: &[(Position, u64)]| {
            runs.iter().filter(|run| run.1 >= self.win_length).count() as u64
        };
        let (lost, gained) = (winning(old), winning(new));
        if lost != gained {
            let wins = self.wins.entry(player).or_default();
            *wins = *wins + gained - lost;
            if *wins == 0 {
                self.wins.remove(&player);
            }
        }
    }

    /// Replaces the reaches that a probe gave up on with the true ones.
    fn exact(&self, at: Position, (mut before, mut after): (u64, u64)) -> (u64, u64) {
        let run_over = |along| {
            self.long_runs
                .range(..=Position { along, ..at })
                .next_back()
        };
        if before >= LONG
            && let Some((start, _)) = run_over(at.along - 1)
        {
            before = at.along - start.along;
        }
        if after >= LONG
            && let Some((_, last)) = run_over(at.along + 1)
        {
            after = last - at.along;
        }
        (before, after)
    }

    /// The row along `axis` that holds the probe's cell, or would with its player's stone there.
    pub fn through(&self, probe: &mut Probe, axis: Side) -> Option<Row> {
        let reaches = (probe.reach(opposite(axis)), probe.reach(axis));
        let (before, after) = self.exact(Position::of(probe.cell, axis), reaches);
        (before + after >= 2).then(|| Row {
            player: probe.player,
            first: probe.cell.step(offset(opposite(axis)), before),
            last: probe.cell.step(offset(axis), after),
        })
    }
}
