//! Hex as a field. A way is a chain from edge to edge.

use super::{Field, SOLVER, Square};
use crate::Cell;
use crate::hex::{Board, Hex, Side};
use crate::play::history::Fingerprint;
use crate::puzzle::{Puzzle, Theme};

/// No chain that lacks more stones is ever asked for.
const MOST_LACKING: u8 = 3;
const FAR: u8 = MOST_LACKING + 1;

pub struct Chains {
    board: Board,
    /// By seat.
    sides: [Side; 2],
    neighbours: Vec<Vec<Square>>,
    /// Each with the hash before it.
    moves: Vec<(Square, u64)>,
    hash: u64,
    /// For each seat, the last answer of [`Self::lacking`], with the hash that it is for.
    known: [Option<(u64, Vec<u8>)>; 2],
}

impl Chains {
    pub fn new(puzzle: &Puzzle, rules: Hex) -> Self {
        let board = puzzle.hex_board_after(rules, &[]);
        let solver = Side::of(puzzle.solver);
        Self {
            sides: [solver, solver.other()],
            neighbours: board
                .spots()
                .map(|spot| board.neighbours(spot).collect())
                .collect(),
            board,
            moves: Vec::new(),
            hash: 0,
            known: [None, None],
        }
    }

    /// For each square, the fewest stones that would join it to the edge beside this line, with its own.
    fn distances(&self, side: Side, line: usize) -> Vec<u8> {
        let board = &self.board;
        let mut distances = vec![FAR; board.spots().len()];
        let on_edge = board
            .spots()
            .filter(|&spot| board.progress(spot, side) == line);
        let mut waiting = Vec::from_iter(on_edge.map(|spot| (spot, 0)));
        while let Some((spot, before)) = waiting.pop() {
            let distance = match board.owner(spot) {
                None => before + 1,
                Some(owner) if owner == side => before,
                Some(_) => continue,
            };
            if distance < distances[spot] {
                distances[spot] = distance;
                let further = self.neighbours[spot]
                    .iter()
                    .filter(|&&next| distances[next] > distance);
                waiting.extend(further.map(|&next| (next, distance)));
            }
        }
        distances
    }

    /// For each free square, how many stones the best chain through it lacks.
    fn lacking(&mut self, seat: usize) -> &[u8] {
        self.known[seat].take_if(|(hash, _)| *hash != self.hash);
        let known = self.known[seat].take().unwrap_or_else(|| {
            let [near, far] =
                [0, self.board.size() - 1].map(|line| self.distances(self.sides[seat], line));
            let through = near
                .iter()
                .zip(far)
                .map(|(near, far)| (near + far).saturating_sub(1));
            (self.hash, through.collect())
        });
        &self.known[seat].insert(known).1
    }

    fn free_lacking(&mut self, seat: usize, stones: u8) -> Vec<Square> {
        let mut squares = Vec::from_iter(self.board.free_spots());
        let lacking = self.lacking(seat);
        squares.retain(|&square| lacking[square] <= stones);
        squares.sort_by_key(|&square| lacking[square]);
        squares
    }

    fn touch(&self, one: Square, other: Square) -> bool {
        self.neighbours[one].contains(&other)
    }
}

impl Field for Chains {
    fn square(&self, cell: Cell) -> Square {
        self.board
            .spot_of(cell)
            .expect("a puzzle has only its own cells")
    }

    fn cell(&self, square: Square) -> Cell {
        self.board.cell_of(square)
    }

    fn play(&mut self, square: Square, seat: usize) {
        self.board.set(square, Some(self.sides[seat]));
        self.moves.push((square, self.hash));
        self.hash ^= Fingerprint::default()
            .with(seat as u64)
            .with(square as u64)
            .number();
    }

    fn undo(&mut self) {
        if let Some((square, hash)) = self.moves.pop() {
            self.board.set(square, None);
            self.hash = hash;
        }
    }

    fn hash(&self) -> u64 {
        self.hash
    }

    fn on_ways_lacking(&mut self, seat: usize, stones: u8) -> Vec<Square> {
        self.free_lacking(seat, stones)
    }

    fn free(&mut self, seat: usize) -> Vec<Square> {
        self.free_lacking(seat, u8::MAX)
    }

    fn double_threat(&mut self, square: Square) -> Option<Theme> {
        if self.free_lacking(SOLVER, 1).contains(&square) {
            return None;
        }
        self.play(square, SOLVER);
        let wins = self.free_lacking(SOLVER, 1);
        self.undo();
        match wins[..] {
            [] | [_] => None,
            [one, other] if self.touch(one, other) => Some(Theme::Bridge),
            _ => Some(Theme::DoubleThreat),
        }
    }

    fn series(&self, moves: &[Square]) -> Theme {
        let is_ladder = moves
            .array_windows()
            .all(|&[one, next]| self.touch(one, next));
        if is_ladder {
            Theme::Ladder
        } else {
            Theme::SeriesOfThreats
        }
    }
}
