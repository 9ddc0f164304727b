//! The search for a win by unbroken threats, against all the other seats together.
//!
//! A *threat* is a move after which the attacker would win within two more, if the others passed.
//! Every move of a win in three is one, so up to three moves this search misses nothing,
//! but for a stone in Renju whose only effect is on a foul elsewhere.

use foldhash::HashMap;

use super::{Field, Square};
use crate::puzzle::MOVES_IN_FULL;

/// How many moves a threat promises to win in.
const THREAT: u8 = 2;

/// What is known of a position in which the attacker is to move.
#[derive(Clone, Copy)]
struct Bounds {
    too_few: u8,
    enough: u8,
}

impl Default for Bounds {
    fn default() -> Self {
        Self {
            too_few: 0,
            enough: u8::MAX,
        }
    }
}

pub struct Prover {
    pub field: Box<dyn Field>,
    pub seats: usize,
    /// It may be changed between searches.
    pub attacker: usize,
    nodes_left: u64,
    /// By the stones and the attacker.
    known: HashMap<(u64, usize), Bounds>,
}

impl Prover {
    pub fn new(field: Box<dyn Field>, seats: usize, nodes: u64) -> Self {
        Self {
            field,
            seats,
            attacker: 0,
            nodes_left: nodes,
            known: HashMap::default(),
        }
    }

    /// From then on, none of its answers counts.
    pub fn is_spent(&self) -> bool {
        self.nodes_left == 0
    }

    pub fn after<T>(
        &mut self,
        square: Square,
        seat: usize,
        look: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.nodes_left = self.nodes_left.saturating_sub(1);
        self.field.play(square, seat);
        let found = look(self);
        self.field.undo();
        found
    }

    pub fn wins_of(&mut self, seat: usize) -> Vec<Square> {
        self.field.on_ways_lacking(seat, 1)
    }

    /// The squares on which any seat but the attacker would win at once.
    pub fn wins_of_defenders(&mut self) -> Vec<Square> {
        let (attacker, seats) = (self.attacker, self.seats);
        let defenders = (1..seats).map(|turns| (attacker + turns) % seats);
        defenders.flat_map(|seat| self.wins_of(seat)).collect()
    }

    /// The fewest moves, up to a limit, in which the attacker wins when it is to move.
    pub fn shortest_win(&mut self, most_moves: u8) -> Option<u8> {
        (1..=most_moves).find(|&moves| self.wins_within(moves))
    }

    pub fn wins_within(&mut self, moves: u8) -> bool {
        if moves == 0 || self.is_spent() {
            return false;
        }
        if !self.wins_of(self.attacker).is_empty() {
            return true;
        }
        if moves == 1 {
            return false;
        }
        let key = (self.field.hash(), self.attacker);
        let bounds = self.known.get(&key).copied().unwrap_or_default();
        if moves <= bounds.too_few || moves >= bounds.enough {
            return moves >= bounds.enough;
        }
        let wins =
            (moves > THREAT && self.wins_within(THREAT)) || self.winning_attack(moves).is_some();
        let bounds = self.known.entry(key).or_default();
        if wins {
            bounds.enough = bounds.enough.min(moves);
        } else {
            bounds.too_few = bounds.too_few.max(moves);
        }
        wins
    }

    fn winning_attack(&mut self, moves: u8) -> Option<Square> {
        let mut attacks = self.wins_of_defenders();
        if attacks.is_empty() {
            attacks = self
                .field
                .on_ways_lacking(self.attacker, moves.min(MOVES_IN_FULL));
        }
        attacks
            .into_iter()
            .find(|&square| self.wins_by(square, moves))
    }

    /// Whether the attacker wins in so many moves, of which this is the first.
    pub fn wins_by(&mut self, square: Square, moves: u8) -> bool {
        if self.field.is_foul(square, self.attacker) {
            return false;
        }
        self.wins_of(self.attacker).contains(&square)
            || self.after(square, self.attacker, |prover| {
                prover.wins_whatever_comes(moves - 1)
            })
    }

    /// The attacker has just moved, and has so many moves left.
    pub fn wins_whatever_comes(&mut self, moves: u8) -> bool {
        self.wins_of_defenders().is_empty() && self.threatens(moves) && self.escape(moves).is_none()
    }

    pub fn threatens(&mut self, moves_left: u8) -> bool {
        self.wins_within(moves_left.min(THREAT))
    }

    /// A move of each defender, after which the attacker has no win in so many. It ends early if a
    /// defender wins. `None` proves that there is none only while the attacker threatens.
    pub fn escape(&mut self, moves: u8) -> Option<Vec<Square>> {
        let mut replies = self.escape_from(self.next(self.attacker), moves)?;
        replies.reverse();
        Some(replies)
    }

    /// The last reply comes first.
    fn escape_from(&mut self, seat: usize, moves: u8) -> Option<Vec<Square>> {
        if seat == self.attacker {
            return (!self.wins_within(moves)).then(Vec::new);
        }
        if let Some(&win) = self.wins_of(seat).first() {
            return Some(vec![win]);
        }
        let try_out = |prover: &mut Self, square: Square| {
            let mut replies = prover.after(square, seat, |prover| {
                prover.escape_from(prover.next(seat), moves)
            })?;
            replies.push(square);
            Some(replies)
        };
        let blocks = self.wins_of(self.attacker);
        let defenders_to_move = (self.attacker + self.seats - seat) % self.seats;
        let must_block = blocks.len() >= defenders_to_move;
        let mut defences = if must_block {
            blocks
        } else {
            self.defences(seat)
        };
        defences.retain(|&square| !self.field.is_foul(square, seat));
        if let Some(replies) = defences.iter().find_map(|&square| try_out(self, square)) {
            return Some(replies);
        }
        if must_block && !defences.is_empty() {
            return None;
        }
        let others = self.other_moves(seat, &defences, must_block);
        if defences.is_empty() && others.is_empty() {
            // With no cell left to play, the game is drawn.
            return Some(Vec::new());
        }
        others.into_iter().find_map(|square| try_out(self, square))
    }

    /// The squares that a win in two may need, and then those on which the defender threatens to win.
    fn defences(&mut self, seat: usize) -> Vec<Square> {
        let mut squares = self.field.on_ways_lacking(self.attacker, THREAT);
        let mut counters = self.field.on_ways_lacking(seat, THREAT);
        counters.retain(|square| !squares.contains(square));
        squares.extend(counters);
        squares
    }

    /// Any other move is as good as a pass, so one stands for them all, unless a stone there could
    /// make or lift a foul. Even that is too late when a block is due.
    fn other_moves(&mut self, seat: usize, tried: &[Square], is_block_due: bool) -> Vec<Square> {
        let wins_of_fellows = self.wins_of_defenders();
        let wanted = if self.field.has_fouls() && !is_block_due {
            usize::MAX
        } else {
            1
        };
        let free = self.field.free(self.attacker).into_iter();
        let others =
            free.filter(|square| !tried.contains(square) && !wins_of_fellows.contains(square));
        others
            .filter(|&square| !self.field.is_foul(square, seat))
            .take(wanted)
            .collect()
    }

    fn next(&self, seat: usize) -> usize {
        (seat + 1) % self.seats
    }

    /// The attacker's shortest win against the longest defence, as everyone's moves in turn.
    pub fn line_within(&mut self, most_moves: u8) -> Option<Vec<Square>> {
        if let Some(&win) = self.wins_of(self.attacker).first() {
            return Some(vec![win]);
        }
        let moves = self.shortest_win(most_moves)?;
        let attack = self.winning_attack(moves)?;
        let rest = self.after(attack, self.attacker, |prover| {
            prover.line_after_attack(moves - 1)
        })?;
        Some([vec![attack], rest].concat())
    }

    /// The same, from the defenders' replies on.
    pub fn line_after_attack(&mut self, moves_left: u8) -> Option<Vec<Square>> {
        let mut line = (0..moves_left).rev().find_map(|moves| self.escape(moves))?;
        let rest = self.after_all(&line, self.next(self.attacker), |prover| {
            prover.line_within(moves_left)
        });
        line.extend(rest?);
        Some(line)
    }

    /// After moves in turn, of which this seat makes the first.
    pub fn after_all<T>(
        &mut self,
        moves: &[Square],
        seat: usize,
        look: impl FnOnce(&mut Self) -> T,
    ) -> T {
        for (turns, &square) in moves.iter().enumerate() {
            self.field.play(square, (seat + turns) % self.seats);
        }
        let found = look(self);
        moves.iter().for_each(|_| self.field.undo());
        found
    }
}
