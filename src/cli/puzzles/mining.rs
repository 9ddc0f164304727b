//! Finds the positions of a game that make good puzzles.

use crate::hex::{self, Side};
use crate::puzzle::proof::Judge;
use crate::puzzle::{Goal, MOVES_IN_FULL, Puzzle, Setting, Theme, Verdict};
use crate::search::budget::Budget;
use crate::{Cell, Player};

/// For all that is asked of one position. This keeps the page's answers quick too.
const NODES: u64 = 400_000;
const HEX_SOLVER_NODES: u64 = 20_000;
/// Going back from a game's end, only short wins are sought after so many positions were too hard to prove.
const MOST_FAILURES: usize = 1;
/// A defence must also hold against every series of threats that is this long.
const MOVES_THAT_A_DEFENCE_HOLDS: u8 = 6;

pub struct Find {
    pub puzzle: Puzzle,
    pub first_move: Cell,
}

/// The puzzles in a game whose goals are wanted, the latest first.
pub fn mine(
    setting: Setting,
    stones: &[(Player, Cell)],
    is_wanted: impl Fn(Goal) -> bool,
) -> Vec<Find> {
    let is_win_wanted =
        |&moves: &u8| is_wanted(Goal::Win(moves)) || is_wanted(Goal::ForceFoul(moves));
    let longest = (1..=setting.longest_win())
        .rfind(is_win_wanted)
        .unwrap_or(0);
    let mut finds = Vec::new();
    let mut failures = 0;
    for (count, &(solver, _)) in stones.iter().enumerate().rev() {
        let position = Puzzle::new(setting, stones[..count].to_vec(), solver, Goal::Win(1));
        let mut judge = Judge::new(position, NODES);
        let is_threatened =
            setting.players() == 2 && judge.shortest_loss(None, MOVES_IN_FULL).is_some();
        // Only the player who went on to win is likely to have a long win, which costs much to rule out.
        let has_last_move = stones.last().is_some_and(|&(last, _)| last == solver);
        let most_moves = if has_last_move && failures < MOST_FAILURES {
            longest
        } else {
            longest.min(MOVES_IN_FULL + 1)
        };
        let found = match judge.shortest_win(most_moves) {
            Some(moves) => as_win(&mut judge, moves, &is_wanted),
            None if is_threatened => as_defence(&mut judge, &is_wanted),
            None => None,
        };
        if judge.is_spent() {
            failures += 1;
        } else if let Some(first_move) = found.filter(|&cell| is_decisive(&judge.puzzle, cell)) {
            finds.push(Find {
                puzzle: judge.puzzle,
                first_move,
            });
        }
    }
    finds
}

/// Gives the judge's puzzle its goal, and returns its first move if it has only one.
fn as_win(judge: &mut Judge, moves: u8, is_wanted: impl Fn(Goal) -> bool) -> Option<Cell> {
    judge.puzzle.goal = Goal::Win(moves);
    let solution = judge.judge(&[]);
    if solution.theme == Some(Theme::Foul) {
        judge.puzzle.goal = Goal::ForceFoul(moves);
    }
    // A first move that is a forced block asks nothing.
    let is_forced = moves > 1 && judge.shortest_loss(None, 1).is_some();
    if solution.verdict != Verdict::Open
        || is_forced
        || !is_wanted(judge.puzzle.goal)
        || is_padded(&judge.puzzle, &solution.line)
    {
        return None;
    }
    only(&judge.first_moves())
}

/// Whether it is long mostly because the defender delays the end, with threats that must be blocked.
fn is_padded(puzzle: &Puzzle, solution: &[Cell]) -> bool {
    let players = puzzle.setting.players() as usize;
    let is_block = |&index: &usize| {
        let mut stones = puzzle.stones_after(&solution[..index]);
        stones.push((puzzle.mover_of(index + 1), solution[index]));
        puzzle.setting.has_winner(&stones)
    };
    let blocks = (0..solution.len() - 1)
        .step_by(players)
        .filter(is_block)
        .count();
    3 * blocks > usize::from(puzzle.goal.moves())
}

fn as_defence(judge: &mut Judge, is_wanted: impl Fn(Goal) -> bool) -> Option<Cell> {
    if !(1..=MOVES_IN_FULL).any(|threat| is_wanted(Goal::OnlyDefence(threat))) {
        return None;
    }
    let mut only_defence_against = |threat: u8| {
        judge.puzzle.goal = Goal::OnlyDefence(threat);
        only(&judge.first_moves())
    };
    let defence = only_defence_against(MOVES_IN_FULL)?;
    let shortest = (1..=MOVES_IN_FULL).find(|&threat| only_defence_against(threat).is_some())?;
    judge.puzzle.goal = Goal::OnlyDefence(shortest);
    let holds = judge
        .shortest_loss(Some(defence), MOVES_THAT_A_DEFENCE_HOLDS)
        .is_none();
    (holds && is_wanted(judge.puzzle.goal)).then_some(defence)
}

fn only(moves: &[Cell]) -> Option<Cell> {
    moves.first().copied().filter(|_| moves.len() == 1)
}

/// In Hex, where every game has a winner, a defence must win, and an attack must not be so far ahead
/// that a pass would win too.
fn is_decisive(puzzle: &Puzzle, first_move: Cell) -> bool {
    let Setting::Hex(rules) = puzzle.setting else {
        return true;
    };
    let opponent = Side::of(puzzle.solver).other();
    let winner_after = |moves: &[Cell]| {
        hex::solve(
            &puzzle.hex_board_after(rules, moves),
            opponent,
            Budget::of_nodes(HEX_SOLVER_NODES),
        )
    };
    match puzzle.goal.moves_to_win() {
        Some(1) => true,
        Some(_) => winner_after(&[]) == Some(opponent),
        None => winner_after(&[first_move]) == Some(opponent.other()),
    }
}
