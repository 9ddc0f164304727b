//! Making a position from an excerpt.

use super::bitboards::ThreatBitboards;
use super::{Outlook, Position, Prospect, SQUARES_PER_WORD, stone_hash};
use crate::filotto::bot::excerpt::Excerpt;
use crate::filotto::bot::search::hash::mix;
use crate::filotto::bot::search::layout::{AXES, DIRECTIONS, Layout, STEPS_PER_DIRECTION, Square};
use crate::filotto::bot::search::line_table::LineTable;
use crate::filotto::bot::search::shape::Goal;

/// The owner of the walls, whose stones block every seat.
const NO_SEAT: usize = usize::MAX;

/// For each square, the seat whose stone is there, or `None` if it is free.
type Owners = [Option<usize>];

impl<const SEATS: usize> Position<SEATS> {
    /// The stones of players beyond the first `SEATS` in turn only stand in the way.
    pub fn new(excerpt: &Excerpt) -> Self {
        let layout = Layout::new(excerpt);
        let squares = Vec::from_iter(layout.squares());
        let mut owners = vec![Some(NO_SEAT); layout.size];
        squares.iter().for_each(|&square| owners[square] = None);
        let mut hash = hash_of_empty_board(excerpt);
        for &(cell, player) in &excerpt.stones {
            if let Some(square) = layout.square(cell) {
                owners[square] = Some(excerpt.seat_of(player));
                hash ^= stone_hash(square, excerpt.seat_of(player));
            }
        }
        let mut free = vec![0; layout.size.div_ceil(SQUARES_PER_WORD)];
        for &square in &squares {
            free[square / SQUARES_PER_WORD] |=
                u64::from(owners[square].is_none()) << (square % SQUARES_PER_WORD);
        }
        let mut players = excerpt.players_in_turn();
        let outlook = |seat| {
            let goal = Goal::of(players.next().unwrap_or(excerpt.mover), excerpt.row_rule);
            let table = LineTable::new(excerpt.rules.win_length() as usize, goal);
            Outlook::new(table, &layout, &squares, &owners, seat)
        };
        Self {
            outlooks: std::array::from_fn(outlook),
            layout,
            free,
            hash,
            moves: Vec::new(),
        }
    }
}

/// It has all else that a score depends on, so one transposition table can serve any positions.
fn hash_of_empty_board(excerpt: &Excerpt) -> u64 {
    let corners = excerpt
        .patches
        .iter()
        .flat_map(|patch| [patch.min(), patch.max()]);
    let goals = [excerpt.mover, excerpt.next_player()]
        .map(|player| Goal::of(player, excerpt.row_rule) as u64);
    let numbers = corners.flat_map(|cell| [cell.x, cell.y]).chain(goals);
    numbers.fold(mix(excerpt.rules.win_length()), |hash, number| {
        mix(hash ^ number)
    })
}

impl Outlook {
    fn new(
        table: LineTable,
        layout: &Layout,
        squares: &[Square],
        owners: &Owners,
        seat: usize,
    ) -> Self {
        let mut prospects = vec![Prospect::DEAD; layout.size];
        let range = table.goal.range(table.h);
        // A square sees what the next one does, a step further off. So that one must look first.
        let mut look = |square: Square, direction: usize| {
            let next = layout.square_from(square, (direction * STEPS_PER_DIRECTION) as u32);
            if owners[next].is_none_or(|owner| owner == seat) {
                let half = prospects[next]
                    .sight
                    .half(direction)
                    .behind(owners[next].is_none());
                prospects[square]
                    .sight
                    .add_half(direction, half.cut_to(range));
            }
        };
        for forwards in (0..DIRECTIONS).step_by(2) {
            squares
                .iter()
                .rev()
                .for_each(|&square| look(square, forwards));
            squares
                .iter()
                .for_each(|&square| look(square, forwards + 1));
        }
        let mut bitboards = ThreatBitboards::new(layout.size);
        for &square in squares.iter().filter(|&&square| owners[square].is_none()) {
            let prospect = &mut prospects[square];
            prospect.square = square as u32;
            (0..AXES).for_each(|axis| prospect.see(prospect.sight, axis, &table));
            bitboards.add(square, prospect.threat);
        }
        Self {
            table,
            prospects,
            bitboards,
            journals: Vec::new(),
        }
    }
}
