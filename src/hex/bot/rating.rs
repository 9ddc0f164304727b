//! Rating the best moves of a position, for a review or a running analysis.

use fastrand::Rng;

use super::analysis::Verdict;
use super::graph_search::{GraphSearch, RankedMove};
use super::network::Network;
use super::set::with_set_size;
use super::solver::{ROOT, Solver};
use super::strategy::{Proof, Strategy};
use crate::hex::swap::{LARGEST_SOLVED, Openings, SwapRule};
use crate::hex::{Board, Side, Spot};
use crate::network::{logit, sigmoid};
use crate::play::Move;
use crate::play::analysis::{Analysis, Candidate, Evaluation, LONGEST_LINE, Question};
use crate::search::budget::{Budget, Meter};

/// A board up to this size is always solved, however long that takes.
const ALWAYS_SOLVED: usize = 6;
/// The solver's share of the budget on a larger one.
const SOLVERS_SHARE: f64 = 0.3;
/// In a won position, the share that the proof of one more winning move may take.
const SHARE_FOR_ONE_MOVE: f64 = 0.1;
/// The network has learnt from short searches, which often throw a lead away. Between longer ones
/// its log odds come true when they are multiplied by this.
const CALIBRATION: f32 = 1.8;

pub fn analyse(
    board: &Board,
    side: Side,
    swap: SwapRule,
    question: Question,
    seed: u64,
    budget: Budget,
) -> Analysis {
    let is_wanted = |candidate: &Candidate| {
        candidate.evaluation.is_proven() || candidate.first_move() != question.played
    };
    if swap.may_be_swapped {
        let mut analysis = analyse_opening(board, side);
        analysis.candidates.retain(is_wanted);
        return analysis;
    }
    // What a swap is worth follows from the best of all the moves, so then none is left out.
    let played = question.played.filter(|_| !swap.may_swap);
    let asked = Question { played, ..question };
    let mut analysis = with_set_size!(board, rate_moves(board, side, asked, seed, budget));
    let is_won = analysis
        .candidates
        .first()
        .is_some_and(|best| best.evaluation.is_proven_win_for(side.player()));
    if is_won && question.count > 1 {
        with_set_size!(
            board,
            add_other_wins(board, side, question.count, &mut analysis, budget)
        );
    }
    if swap.may_swap
        && let Some(best) = analysis.candidates.first()
    {
        let evaluation = best
            .evaluation
            .exchanged(side.player(), side.other().player());
        analysis.candidates.push(Candidate {
            line: vec![Move::Swap],
            evaluation,
        });
        analysis.candidates.retain(is_wanted);
        analysis.others_lose = false;
    }
    analysis.sort_for(side.player());
    analysis
}

/// The second player takes a good first move over, so the best is a fair one.
fn analyse_opening(board: &Board, side: Side) -> Analysis {
    let openings = Openings::new(board.size(), side);
    let fairest = openings.fair_moves()[0];
    let is_solved = (2..=LARGEST_SOLVED).contains(&board.size());
    let evaluation = if is_solved {
        Evaluation::proven_win(side.other().player())
    } else {
        // The other side chooses whichever part has the better chance.
        let chance = openings.chance(fairest);
        estimate(side, chance.min(1.0 - chance))
    };
    Analysis {
        others_lose: is_solved,
        ..Analysis::of(vec![Candidate::new([board.cell_of(fairest)], evaluation)])
    }
}

fn rate_moves<const W: usize>(
    board: &Board,
    side: Side,
    question: Question,
    seed: u64,
    budget: Budget,
) -> Analysis {
    let is_small = board.size() <= ALWAYS_SOLVED;
    let unlimited = Budget::of_nodes(u64::MAX);
    let meter = &mut Meter::new(if is_small { unlimited } else { budget });
    let played = question
        .played
        .and_then(|played| board.spot_of(played.cell()?));

    let cells_to_win = board.cells_to_win(side).unwrap_or_default();
    if let [last] = cells_to_win[..] {
        return Analysis::of(vec![proven(board, &[last], side)]);
    }

    let mut solver = Solver::<W>::new(board, side);
    meter.allow_until(SOLVERS_SHARE);
    let moves = match solver.solve(meter) {
        Verdict::Won { .. } => {
            let line = winning_line(Proof::new(solver), board, side);
            return Analysis::of(vec![proven(board, &line, side)]);
        }
        Verdict::Lost { .. } => {
            let losing = played.or(board.middle_cell_to_win(side.other()));
            let candidates =
                Vec::from_iter(losing.map(|spot| proven(board, &[spot], side.other())));
            return Analysis {
                others_lose: true,
                ..Analysis::of(candidates)
            };
        }
        Verdict::Open { moves, .. } => moves - played.into_iter().collect(),
    };
    if moves.is_empty() {
        return Analysis {
            others_lose: true,
            ..Analysis::default()
        };
    }
    solver.load(ROOT);
    let rng = Rng::with_seed(seed).fork();
    let mut graph = GraphSearch::new(&solver.grid, side, moves, Network::built_in(), rng);
    meter.allow_until(1.0);
    graph.grow(meter);
    let ranked = graph.ranking(LONGEST_LINE);
    let candidate = |ranked: &RankedMove| {
        let cells = ranked.line.iter().map(|&spot| board.cell_of(spot));
        Candidate::new(cells, evaluation_of(ranked, side))
    };
    Analysis {
        others_lose: graph.proven_to_win() == Some(false),
        ..Analysis::of(ranked.iter().take(question.count).map(candidate).collect())
    }
}

/// A proof played out against a defender who stands in the winner's shortest way.
fn winning_line(mut proof: impl Strategy, board: &Board, side: Side) -> Vec<Spot> {
    let mut board = board.clone();
    let mut line = Vec::new();
    let mut asked = proof.first_move();
    let on_shortest_way = |board: &Board| board.cells_to_win(side)?.first().copied();
    // When the proof asks for no move, any will do.
    while let Some(own) = asked
        .filter(|&spot| board.owner(spot).is_none())
        .or(on_shortest_way(&board))
    {
        board.set(own, Some(side));
        line.push(own);
        let Some(reply) = on_shortest_way(&board).filter(|_| line.len() < LONGEST_LINE) else {
            break;
        };
        board.set(reply, Some(side.other()));
        line.push(reply);
        asked = proof.reply(reply);
    }
    line
}

/// Solves the moves nearest to the middle, until there are so many wins or the time is up.
fn add_other_wins<const W: usize>(
    board: &Board,
    side: Side,
    count: usize,
    analysis: &mut Analysis,
    budget: Budget,
) {
    let meter = &mut Meter::new(budget);
    let from_middle = |&spot: &Spot| {
        let (row, column) = board.row_and_column(spot);
        (2 * row).abs_diff(board.size() + 1) + (2 * column).abs_diff(board.size() + 1)
    };
    let known = analysis.candidates[0].first_move();
    let mut spots: Vec<Spot> = board
        .free_spots()
        .filter(|&spot| Some(board.cell_of(spot).into()) != known)
        .collect();
    spots.sort_by_key(from_middle);
    for spot in spots {
        if analysis.candidates.len() == count || meter.used() >= 1.0 {
            break;
        }
        let mut after = board.clone();
        after.set(spot, Some(side));
        meter.allow_until(1.0_f64.min(meter.used() + SHARE_FOR_ONE_MOVE));
        if after.winner().is_some()
            || matches!(
                Solver::<W>::new(&after, side.other()).solve(meter),
                Verdict::Lost { .. }
            )
        {
            analysis.candidates.push(proven(board, &[spot], side));
        }
    }
}

fn proven(board: &Board, line: &[Spot], winner: Side) -> Candidate {
    let cells = line.iter().map(|&spot| board.cell_of(spot));
    Candidate::new(cells, Evaluation::proven_win(winner.player()))
}

fn evaluation_of(ranked: &RankedMove, side: Side) -> Evaluation {
    let (own, other) = (side.player(), side.other().player());
    match ranked.proven_to_win {
        Some(true) => Evaluation::proven_win(own),
        Some(false) => Evaluation::proven_win(other),
        None => estimate(side, ranked.value),
    }
}

fn estimate(side: Side, chance: f32) -> Evaluation {
    let log_odds = CALIBRATION * logit(chance);
    Evaluation::of_duel(side.player(), side.other().player(), sigmoid(log_odds))
}
