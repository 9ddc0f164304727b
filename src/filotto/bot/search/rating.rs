//! Rating the best moves of a position, for a review or a running analysis.

use super::alpha_beta::{DECIDED, SCORE_PER_LOGIT};
use super::last_turns::{STONES_FOR_AN_OPEN_THREE, TURNS_FOR_POINTS};
use super::layout::Square;
use super::network::MAX_SEARCHED_SEATS;
use super::position::Position;
use super::proof::Prover;
use super::{Bot, FEW_SEATS, network_for};
use crate::Cell;
use crate::filotto::bot::excerpt::Excerpt;
use crate::network::sigmoid;
use crate::play::Move;
use crate::play::analysis::{
    Analysis, Candidate, Evaluation, Finding, LONGEST_LINE, Question, Slip,
};

/// With fewer stones than this before the last turns, a lead has less time to become a row.
const STONES_FOR_A_LEAD: f32 = 20.0;

/// The share of the budget in which two players' moves are rated. The rest is for proofs.
const RATING_DEADLINE: f64 = 0.75;

impl Bot<'_> {
    pub fn analyse(self, excerpt: &Excerpt, question: Question) -> Analysis {
        let analysis = self.rate_moves(excerpt, question);
        if !excerpt.is_searched() {
            return analysis;
        }
        analysis.made_by(&network_for(excerpt).name)
    }

    fn rate_moves(self, excerpt: &Excerpt, question: Question) -> Analysis {
        let played = question.played.and_then(Move::cell);
        let wins = &excerpt.wins.mover;
        if let Some(&any_win) = wins.first() {
            let win = played.filter(|cell| wins.contains(cell)).unwrap_or(any_win);

            let is_missed_in_group =
                excerpt.players_left() > 2 && played.is_some_and(|cell| cell != win);
            let finding = is_missed_in_group.then(|| Finding {
                slip: Slip::MissedWin,
                better: vec![win.into()],
            });
            return Analysis {
                finding,
                ..Analysis::of(vec![winning_line(vec![win], excerpt)])
            };
        }
        if excerpt.rules.players() == 1 {
            return self.analyse_solitaire(excerpt, question);
        }
        if excerpt.stones.is_empty() {
            return self.analyse_opening(excerpt, played);
        }
        match excerpt.players_left() {
            _ if !excerpt.is_searched() => self.advise_without_odds(excerpt, question),
            2 => self.analyse_duel(excerpt, played, question.count),
            players if players <= FEW_SEATS as u64 => {
                self.analyse_group::<FEW_SEATS>(excerpt, played, question.count)
            }
            _ => self.analyse_group::<MAX_SEARCHED_SEATS>(excerpt, played, question.count),
        }
    }

    /// A search needs stones to start from, so this rates the middle by the position after it.
    fn analyse_opening(self, excerpt: &Excerpt, played: Option<Cell>) -> Analysis {
        let middle = excerpt.rules.size() / 2;
        let middle = Cell::new(middle, middle);
        if played == Some(middle) {
            return Analysis::default();
        }
        let replies = self.rate_moves(
            &excerpt.after_first_stone(middle),
            Question {
                played: None,
                count: 1,
            },
        );
        let continued = |reply: &Candidate| {
            let line = reply.line.iter().filter_map(|step| step.cell());
            Candidate::new(
                [middle].into_iter().chain(line),
                reply.evaluation.as_estimate_for(excerpt.mover),
            )
        };
        Analysis::of(replies.candidates.iter().take(1).map(continued).collect())
    }

    /// A player who is alone wins in the end, unless the board is too small for a row.
    fn analyse_solitaire(self, excerpt: &Excerpt, question: Question) -> Analysis {
        let evaluation = if excerpt.rules.win_length() <= excerpt.rules.size() {
            Evaluation::proven_win(excerpt.mover)
        } else {
            Evaluation::estimate([(excerpt.mover, 0.0)])
        };
        Analysis::of(self.advised_moves(excerpt, question, &evaluation))
    }

    /// The moves that the bot advises, but for the one that was played, all with one evaluation.
    fn advised_moves(
        self,
        excerpt: &Excerpt,
        question: Question,
        evaluation: &Evaluation,
    ) -> Vec<Candidate> {
        let moves = self.advise(excerpt).moves.into_iter();
        let others = moves.filter(|&cell| Some(cell.into()) != question.played);
        let candidates = others.map(|cell| Candidate::new([cell], evaluation.clone()));
        candidates.take(question.count).collect()
    }

    /// For an h too long to search. The chances are even, unless the next player's win cannot be
    /// blocked.
    fn advise_without_odds(self, excerpt: &Excerpt, question: Question) -> Analysis {
        let fair_share = 1.0 / excerpt.players_left() as f32;
        let even = Evaluation::estimate(
            excerpt
                .players_in_turn()
                .take(MAX_SEARCHED_SEATS)
                .map(|player| (player, fair_share)),
        );
        let threats = &excerpt.wins.next_player;
        let is_lost = threats.len() > 1;
        let evaluation = if is_lost {
            Evaluation::proven_win(excerpt.next_player())
        } else {
            even
        };
        let played = question.played.and_then(Move::cell);
        let was_forced = played.is_some_and(|cell| threats.contains(&cell));
        let is_block_missed =
            excerpt.players_left() > 2 && threats.len() == 1 && played.is_some() && !was_forced;
        let rival = excerpt.next_player().number();
        Analysis {
            finding: is_block_missed.then(|| Finding {
                slip: Slip::MissedBlock { rival },
                better: vec![threats[0].into()],
            }),
            others_lose: excerpt.players_left() == 2 && (is_lost || was_forced),
            ..Analysis::of(self.advised_moves(excerpt, question, &evaluation))
        }
    }

    fn analyse_duel(self, excerpt: &Excerpt, played: Option<Cell>, count: usize) -> Analysis {
        let opponent = excerpt.next_player();
        let mut position = Position::<2>::new(excerpt);
        let mut meter = self.meter();
        let played_square = played.and_then(|cell| position.layout.square(cell));
        let mut excluded = Vec::from_iter(played_square);
        let mut rated: Vec<(Vec<Square>, i32)> = Vec::new();
        self.with_alpha_beta(&mut position, &mut meter, excerpt, |search| {
            for rank in 1..=count {
                let deadline = RATING_DEADLINE * rank as f64 / count as f64;
                let Some(best) = search.best_move(&excluded, deadline, None) else {
                    break;
                };
                excluded.push(best.square);
                rated.push((
                    search.principal_variation(best.square, LONGEST_LINE),
                    best.score,
                ));
            }
        });
        rated.sort_by_key(|&(_, score)| -score);
        let weight_of_lead = excerpt.stones_left.map_or(1.0, weight_of_lead);
        let candidate = |(line, score): &(Vec<Square>, i32)| {
            let log_odds = *score as f32 / SCORE_PER_LOGIT;
            let lead = weight_of_lead * (sigmoid(log_odds) - 0.5);
            let evaluation = Evaluation::of_duel(excerpt.mover, opponent, 0.5 + lead);
            Candidate::new(position.layout.cells(line), evaluation)
        };
        let mut analysis = Analysis::of(rated.iter().map(candidate).collect());

        // The search prunes, so what it takes for decided still has to be proven.
        match rated.first() {
            Some((line, score)) if *score > DECIDED => {
                let prover = Prover::new(&mut position, &mut meter, excerpt);
                if let Some(win) = prover.and_then(|mut prover| prover.prove(Some(line[0]), 1.0)) {
                    analysis.candidates[0] = winning_line(position.layout.cells(&win), excerpt);
                }
            }
            Some((_, score)) if *score >= -DECIDED => {}
            // The opponent gets no other turn, or too few for an open three to win.
            _ if excerpt
                .stones_left
                .is_some_and(|left| left < STONES_FOR_AN_OPEN_THREE) => {}
            _ => {
                let for_opponent = excerpt.with_turn_passed();
                let mut position = Position::<2>::new(&for_opponent);
                let prover = Prover::new(&mut position, &mut meter, &for_opponent);
                analysis.others_lose =
                    prover.is_some_and(|mut prover| prover.refutes_all_but(played_square, 1.0));
                for candidate in analysis
                    .candidates
                    .iter_mut()
                    .filter(|_| analysis.others_lose)
                {
                    candidate.evaluation = Evaluation::proven_win(opponent);
                }
            }
        }
        analysis
    }
}

/// In a duel. It falls to nothing by the last turns, which are played for points.
fn weight_of_lead(stones_left: u64) -> f32 {
    let stones_for_points = 2 * TURNS_FOR_POINTS;
    let stones_for_a_row = stones_left.saturating_sub(stones_for_points);
    (stones_for_a_row as f32 / STONES_FOR_A_LEAD).min(1.0)
}

fn winning_line(cells: Vec<Cell>, excerpt: &Excerpt) -> Candidate {
    Candidate::new(cells, Evaluation::proven_win(excerpt.mover))
}
