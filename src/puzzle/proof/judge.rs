//! Judges the moves that someone has made in a puzzle.

use super::prover::Prover;
use super::{SOLVER, Square, field_of, theme};
use crate::Cell;
use crate::hex::{self, Side};
use crate::puzzle::{Goal, Judgement, MOVES_IN_FULL, Puzzle, Setting, Theme, Verdict};
use crate::search::budget::Budget;

const OPPONENT: usize = SOLVER + 1;
/// A node of the Hex solver costs about as much as this many of the prover.
const COST_OF_A_HEX_NODE: u64 = 20;

pub struct Judge {
    /// Its goal may be changed between questions.
    pub puzzle: Puzzle,
    prover: Prover,
    nodes: u64,
}

impl Judge {
    /// The prover searches at most so many nodes for all its answers together.
    pub fn new(puzzle: Puzzle, nodes: u64) -> Self {
        let prover = Prover::new(field_of(&puzzle), puzzle.setting.players() as usize, nodes);
        Self {
            puzzle,
            prover,
            nodes,
        }
    }

    /// From then on, [`Self::judge`] says `Unproven`, and the other answers mean nothing.
    pub fn is_spent(&self) -> bool {
        self.prover.is_spent()
    }

    /// The moves are everyone's in turn, and end with the solver's. All but the last must have been
    /// right. With none, the judgement has the solution.
    pub fn judge(&mut self, moves: &[Cell]) -> Judgement {
        let squares = Vec::from_iter(moves.iter().map(|&cell| self.prover.field.square(cell)));
        let (verdict, line) = match (self.puzzle.goal.moves_to_win(), &squares[..]) {
            (Some(allowed), _) => self.judge_attack(&squares, allowed),
            (None, []) => self.solve_in_one(),
            (None, &[square]) => self.judge_one(square),
            (None, _) => (Verdict::Misses, Vec::new()),
        };
        if self.is_spent() {
            return Judgement {
                verdict: Verdict::Unproven,
                line: Vec::new(),
                theme: None,
            };
        }
        let theme = matches!(verdict, Verdict::Open | Verdict::Solved)
            .then(|| self.theme_of(&[squares, line.clone()].concat()));
        Judgement {
            verdict,
            line: self.cells(&line),
            theme: theme.flatten(),
        }
    }

    /// Every first move that meets the goal, in order.
    pub fn first_moves(&mut self) -> Vec<Cell> {
        let mut squares = self.legal_moves();
        squares.retain(|&square| self.is_right(square));
        let mut cells = self.cells(&squares);
        cells.sort_unstable();
        cells
    }

    /// The fewest moves in which the solver wins, up to a limit.
    pub fn shortest_win(&mut self, most_moves: u8) -> Option<u8> {
        self.prover.attacker = SOLVER;
        self.prover.shortest_win(most_moves)
    }

    /// The same for the next player, after a move of the solver's or else a pass.
    pub fn shortest_loss(&mut self, played: Option<Cell>, most_moves: u8) -> Option<u8> {
        let played = played.map(|cell| self.prover.field.square(cell));
        self.prover.attacker = OPPONENT;
        self.prover.after_all(played.as_slice(), SOLVER, |prover| {
            prover.shortest_win(most_moves)
        })
    }

    fn cells(&self, squares: &[Square]) -> Vec<Cell> {
        squares
            .iter()
            .map(|&square| self.prover.field.cell(square))
            .collect()
    }

    /// What stops the opponent comes first.
    fn legal_moves(&mut self) -> Vec<Square> {
        let field = &mut self.prover.field;
        let mut squares = field.free(OPPONENT);
        squares.retain(|&square| !field.is_foul(square, SOLVER));
        squares
    }

    fn is_right(&mut self, first: Square) -> bool {
        let goal = self.puzzle.goal;
        if let Some(moves) = goal.moves_to_win() {
            self.prover.attacker = SOLVER;
            self.prover.wins_by(first, moves)
        } else if let Some(threat) = goal.threat() {
            self.holds(first, threat)
        } else {
            self.judge_one(first).0 == Verdict::Solved
        }
    }

    fn holds(&mut self, defence: Square, threat: u8) -> bool {
        let prover = &mut self.prover;
        let is_win = prover.wins_of(SOLVER).contains(&defence);
        is_win
            || prover.after(defence, SOLVER, |prover| {
                prover.attacker = SOLVER;
                let is_lost_at_once = !prover.wins_of_defenders().is_empty();
                prover.attacker = OPPONENT;
                !is_lost_at_once && !prover.wins_within(threat)
            })
    }

    fn judge_attack(&mut self, moves: &[Square], allowed: u8) -> (Verdict, Vec<Square>) {
        let prover = &mut self.prover;
        prover.attacker = SOLVER;
        let Some((&last, earlier)) = moves.split_last() else {
            return open_or_unproven(prover.line_within(allowed));
        };
        if prover.after_all(earlier, SOLVER, |prover| {
            prover.wins_of(SOLVER).contains(&last)
        }) {
            return (Verdict::Solved, Vec::new());
        }
        let made = moves.len().div_ceil(prover.seats);
        let left = usize::from(allowed).saturating_sub(made) as u8;
        prover.after_all(moves, SOLVER, |prover| {
            if prover.wins_whatever_comes(left) {
                open_or_unproven(prover.line_after_attack(left))
            } else {
                refute_attack(prover, left)
            }
        })
    }

    fn solve_in_one(&mut self) -> (Verdict, Vec<Square>) {
        let solution = match self.puzzle.setting {
            Setting::Hex(rules) if self.puzzle.goal == Goal::KeepWinning => {
                self.winning_hex_move(rules, &[])
            }
            _ => self
                .legal_moves()
                .into_iter()
                .find(|&square| self.is_right(square)),
        };
        open_or_unproven(solution.map(|square| vec![square]))
    }

    /// For a goal that takes one move.
    fn judge_one(&mut self, square: Square) -> (Verdict, Vec<Square>) {
        let cell = self.prover.field.cell(square);
        let verdict = match (self.puzzle.goal.threat(), self.puzzle.setting) {
            (Some(threat), _) if self.holds(square, threat) => Verdict::Solved,
            (Some(threat), _) => {
                let line = self
                    .prover
                    .after(square, SOLVER, |prover| win_of_others(prover, threat));
                return (Verdict::Loses, line.unwrap_or_default());
            }
            (None, Setting::Hex(rules)) => return self.judge_hex_move(rules, cell),
            (None, Setting::Rows(rules)) if self.puzzle.meets_lesson(rules, cell) => {
                Verdict::Solved
            }
            (None, Setting::Rows(_)) => Verdict::Misses,
        };
        (verdict, Vec::new())
    }

    fn hex_budget(&self) -> Budget<'static> {
        Budget::of_nodes(self.nodes / COST_OF_A_HEX_NODE)
    }

    fn judge_hex_move(&self, rules: hex::Hex, cell: Cell) -> (Verdict, Vec<Square>) {
        let solver = Side::of(self.puzzle.solver);
        let board = self.puzzle.hex_board_after(rules, &[cell]);
        match hex::solve(&board, solver.other(), self.hex_budget()) {
            Some(winner) if winner == solver => (Verdict::Solved, Vec::new()),
            Some(_) => (
                Verdict::Loses,
                Vec::from_iter(self.winning_hex_move(rules, &[cell])),
            ),
            None => (Verdict::Unproven, Vec::new()),
        }
    }

    /// Of whoever is to move after some moves, if the Hex player can prove one.
    fn winning_hex_move(&self, rules: hex::Hex, moves: &[Cell]) -> Option<Square> {
        let board = self.puzzle.hex_board_after(rules, moves);
        let side = Side::of(self.puzzle.mover_of(moves.len()));
        let choice =
            hex::Player::new(hex::Level::Master, 0).choose(&board, side, self.hex_budget());
        let spot = choice.moves.first().filter(|_| choice.wins == Some(true))?;
        Some(self.prover.field.square(board.cell_of(*spot)))
    }

    fn theme_of(&mut self, solution: &[Square]) -> Option<Theme> {
        let goal = self.puzzle.goal;
        if goal.moves_to_win().is_some() {
            return Some(theme::of_win(&mut self.prover, solution));
        }
        let threat = goal.threat()?;
        self.prover.attacker = SOLVER;
        let is_block_due = !self.prover.wins_of_defenders().is_empty();
        let is_double_threat_due = self.shortest_loss(None, 2).is_some();
        Some(match goal {
            _ if is_block_due => Theme::Block,
            // Some other move stops the double threat too, and loses later.
            Goal::OnlyDefence(_) if threat > 2 => Theme::KeyCell,
            _ if is_double_threat_due => Theme::StopDoubleThreat,
            _ => Theme::KeyCell,
        })
    }
}

fn open_or_unproven(line: Option<Vec<Square>>) -> (Verdict, Vec<Square>) {
    let verdict = if line.is_some() {
        Verdict::Open
    } else {
        Verdict::Unproven
    };
    (verdict, line.unwrap_or_default())
}

/// The solver has just moved, and cannot win in the moves that are left.
fn refute_attack(prover: &mut Prover, left: u8) -> (Verdict, Vec<Square>) {
    // A loss that is further off than the puzzle's own end would only distract.
    if let Some(line) = win_of_others(prover, MOVES_IN_FULL.min(left + 1)) {
        return (Verdict::Loses, line);
    }
    prover.attacker = SOLVER;
    let is_series_broken = left >= MOVES_IN_FULL && !prover.threatens(left);
    // A defence that holds for longer than it must is the more convincing.
    let depth = if is_series_broken {
        MOVES_IN_FULL
    } else {
        left.max(MOVES_IN_FULL)
    };
    let replies = prover
        .escape(depth)
        .or_else(|| prover.escape(left.min(depth)));
    let verdict = if is_series_broken {
        Verdict::NoThreat
    } else {
        Verdict::Escapes
    };
    (verdict, replies.unwrap_or_default())
}

/// After the solver's move. In a group, only a win in this round counts.
fn win_of_others(prover: &mut Prover, most_moves: u8) -> Option<Vec<Square>> {
    if prover.seats == 2 {
        prover.attacker = OPPONENT;
        return prover.line_within(most_moves);
    }
    let winner = (OPPONENT..prover.seats).find(|&seat| !prover.wins_of(seat).is_empty())?;
    let win = prover.wins_of(winner)[0];
    let elsewhere = prover
        .field
        .free(SOLVER)
        .into_iter()
        .filter(|&square| square != win);
    let mut line = Vec::from_iter(elsewhere.take(winner - OPPONENT));
    line.push(win);
    Some(line)
}
