//! Choosing moves for an h that is too long to search. A cell is rated by the best row that it could
//! be a part of, for the mover and for the next player. A row counts only if it has room for h
//! stones, and counts for more if both its ends are open.

use crate::filotto::RowRule;
use foldhash::{HashMap, HashMapExt};

use crate::{Board, Cell, Player, Rect, Rules};

const AXES: [(i64, i64); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];
const MOVES_LISTED: usize = 3;
/// A row that cannot grow at both ends is stopped by one stone. So it is rated as an open row that
/// lacks this many stones more.
const CLOSED_PENALTY: i128 = 2;

/// The best moves in the patches, best first. Each is next to one of `stones`.
pub fn best_moves(
    board: &Board,
    row_rule: RowRule,
    patches: &[Rect],
    stones: &[(Cell, Player)],
    [mover, next_player]: [Player; 2],
) -> Vec<Cell> {
    let mut rated = Vec::new();
    for &patch in patches {
        let lines = Lines::through(board, row_rule, patch);
        for cell in free_neighbours(board, patch, stones) {
            let attack = lines.stones_needed(cell, mover);
            let defence = lines.stones_needed(cell, next_player);
            // Of two rows that need as many stones, the mover's is finished first.
            let own_moves = 2 * attack;
            let other_moves = 2 * defence + 1;
            let soonest = own_moves.min(other_moves);
            rated.push(((soonest, own_moves + other_moves), cell));
        }
    }
    rated.sort_unstable();
    let best = rated.into_iter().take(MOVES_LISTED);
    best.map(|(_, cell)| cell).collect()
}

fn free_neighbours(board: &Board, patch: Rect, stones: &[(Cell, Player)]) -> Vec<Cell> {
    let mut cells = Vec::new();
    for &(stone, _) in stones {
        for (dx, dy) in AXES {
            cells.extend([stone.step((dx, dy), 1), stone.step((-dx, -dy), 1)]);
        }
    }
    cells.retain(|&cell| patch.contains(cell) && board.owner(cell).is_none());
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// Where a cell is on one axis: which of the parallel lines it is on, and how far along that.
struct Place {
    line: i128,
    along: i128,
}

impl Place {
    fn of(cell: Cell, axis: usize) -> Self {
        let (x, y) = (i128::from(cell.x), i128::from(cell.y));
        let (dx, dy) = AXES[axis];
        Self {
            line: y * i128::from(dx) - x * i128::from(dy),
            along: if dx == 0 { y } else { x },
        }
    }
}

/// The stones that could share a row with a cell of some patch.
struct Lines {
    rules: Rules,
    row_rule: RowRule,
    /// For each axis and line, its stones in order, each with how far along it is.
    stones: HashMap<(usize, i128), Vec<(i128, Player)>>,
}

impl Lines {
    fn through(board: &Board, row_rule: RowRule, patch: Rect) -> Self {
        let rules = board.rules();
        let (min, max) = (patch.min(), patch.max());
        let corners = [min, max, Cell::new(min.x, max.y), Cell::new(max.x, min.y)];
        let crossing: [_; AXES.len()] = std::array::from_fn(|axis| {
            let lines = corners.map(|corner| Place::of(corner, axis).line);
            lines.into_iter().fold(i128::MAX, i128::min)
                ..=lines.into_iter().fold(i128::MIN, i128::max)
        });
        let mut stones: HashMap<_, Vec<_>> = HashMap::new();
        for (cell, owner) in board.stones_in(patch.widened(rules.win_length())) {
            for (axis, crossing) in crossing.iter().enumerate() {
                let Place { line, along } = Place::of(cell, axis);
                if crossing.contains(&line) {
                    stones.entry((axis, line)).or_default().push((along, owner));
                }
            }
        }
        stones.values_mut().for_each(|line| line.sort_unstable());
        Self {
            rules,
            row_rule,
            stones,
        }
    }

    /// After a stone on this cell, about how many more `player` needs for a row that cannot be
    /// stopped. It is more than for any row if none through the cell has room.
    fn stones_needed(&self, cell: Cell, player: Player) -> i128 {
        let h = i128::from(self.rules.win_length());
        let mut fours = 0;
        let mut fewest = h + CLOSED_PENALTY;
        for axis in 0..AXES.len() {
            let room = self.room(cell, axis, player);
            let Some(missing) = room.fewest_missing(h, 0) else {
                continue;
            };
            fours += u32::from(missing == 1);
            fewest = fewest.min(missing - 1 + CLOSED_PENALTY);
            // An open row is h − 1 cells, with room for one more at each end.
            if let Some(missing) = room.fewest_missing(h - 1, 1) {
                fewest = fewest.min(missing);
            }
        }
        // Two rows that each lack one stone cannot both be stopped.
        if fours > 1 { 0 } else { fewest }
    }

    fn room(&self, cell: Cell, axis: usize, player: Player) -> Room {
        let Place { line, along } = Place::of(cell, axis);
        let (dx, dy) = AXES[axis];
        let mut room = Room {
            first: -self.steps_to_edge(cell, (-dx, -dy)),
            last: self.steps_to_edge(cell, (dx, dy)),
            own: Vec::new(),
            is_exact: self.row_rule.is_exact_for(player),
        };
        for &(place, owner) in self.stones.get(&(axis, line)).into_iter().flatten() {
            let offset = place - along;
            if owner == player {
                room.own.push(offset);
            } else if offset < 0 {
                room.first = offset + 1;
            } else {
                room.last = offset - 1;
                break;
            }
        }
        room.own.retain(|&offset| offset >= room.first);
        let before_the_cell = room.own.partition_point(|&offset| offset < 0);
        room.own.insert(before_the_cell, 0);
        room
    }

    fn steps_to_edge(&self, cell: Cell, (dx, dy): (i64, i64)) -> i128 {
        let steps = |coordinate: u64, step: i64| match step {
            0 => u64::MAX,
            1 => self.rules.size() - 1 - coordinate,
            _ => coordinate,
        };
        steps(cell.x, dx).min(steps(cell.y, dy)).into()
    }
}

/// The stretch of a line round a cell that holds nobody else's stone. Its cells are counted from
/// that one.
struct Room {
    first: i128,
    last: i128,
    /// The player's stones in order, with one on the cell itself.
    own: Vec<i128>,
    is_exact: bool,
}

impl Room {
    /// The fewest free cells in any `length` in a row that hold the cell itself, and that leave
    /// `margin` cells of the room beyond each end.
    fn fewest_missing(&self, length: i128, margin: i128) -> Option<i128> {
        let earliest = (self.first + margin).max(1 - length);
        let latest = (self.last - margin + 1 - length).min(0);
        if earliest > latest {
            return None;
        }
        // The fullest can be slid on until it starts at a stone, or can go no further.
        let starts = self.own.iter().map(|&stone| stone.clamp(earliest, latest));
        let stones_before = |end: i128| self.own.partition_point(|&stone| stone < end) as i128;
        let missing = |start| length - (stones_before(start + length) - stones_before(start));
        let is_own = |offset| self.own.binary_search(&offset).is_ok();
        let is_overlong = |start| is_own(start - margin - 1) || is_own(start + length + margin);
        let wins = |&start: &i128| !(self.is_exact && is_overlong(start));
        starts.filter(wins).map(missing).min()
    }
}
