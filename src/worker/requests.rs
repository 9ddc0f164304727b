//! A page's requests, as they reach its worker.

use super::protocol::{LabelsSearch, Search, SearchReply, SearchRequest, SearchResult, Snapshot};
use super::{Searcher, analyse, puzzles};
use crate::filotto::bot::excerpt::Excerpt;
use crate::filotto::bot::search::network::Shelf;
use crate::labels::{self, Solution};
use crate::play::history::record::{from_json, to_json};
use crate::search::budget::Budget;

/// The place of the network that a request's search uses, if it is one of Filotto's.
pub fn shelf_for(request: &str) -> Option<&'static Shelf> {
    match from_json::<SearchRequest>(request).ok()?.search {
        Search::Move(Snapshot::Filotto(message), _)
        | Search::Analysis(Snapshot::Filotto(message), _) => {
            Some(Shelf::for_excerpt(&Excerpt::try_from(&*message).ok()?))
        }
        _ => None,
    }
}

impl Searcher {
    /// Answers a request's JSON. `now` gives milliseconds, and `post` sends a reply to the page.
    pub fn answer(&mut self, request: &str, now: &dyn Fn() -> f64, post: &dyn Fn(&str)) {
        let send = |reply: SearchReply| post(&to_json(&reply));
        let Ok(request) = from_json::<SearchRequest>(request) else {
            return send(SearchReply::Failed);
        };
        let id = request.id;
        let start = now();
        let clock = || (now() - start) / f64::from(request.milliseconds);
        let budget = Budget::timed(&clock);
        let mut report_progress = |solution: &Solution| {
            let result = SearchResult::Labels(solution.clone());
            send(SearchReply::Progress { id, result });
        };
        let seed = request.seed;
        let result = match &request.search {
            Search::Labels(LabelsSearch { instance, options }) => {
                let solve = || labels::solve(instance, options, seed, budget, &mut report_progress);
                instance
                    .is_within_limits()
                    .then(solve)
                    .map(SearchResult::Labels)
            }
            Search::Analysis(snapshot, question) => {
                analyse(snapshot, *question, seed, budget).map(SearchResult::Analysis)
            }
            Search::Pose(snapshot, played) => {
                let code = puzzles::pose(snapshot, *played).map(|puzzle| puzzle.to_string());
                Some(SearchResult::Puzzle(code.unwrap_or_default()))
            }
            Search::Judge(code, moves) => puzzles::judge(code, moves)
                .map(|judgement| SearchResult::Puzzle(judgement.to_string())),
            Search::Move(snapshot, level) => self
                .advise(snapshot, *level, seed, budget)
                .map(SearchResult::Advice),
        };
        send(match result {
            Some(result) => SearchReply::Done { id, result },
            None => SearchReply::Failed,
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::filotto::{Game, Preset};
    use crate::play::Terms;
    use crate::worker::protocol::SearchId;
    use crate::worker::shelf_for;

    #[test]
    fn a_request_tells_which_network_it_needs() {
        let shelf_of = |preset: Preset| {
            let mut game = Game::new(preset.rules(), Terms::default());
            let search = Search::Move(
                Snapshot::take_at_once(&mut game, crate::Player::FIRST),
                None,
            );
            shelf_for(&to_json(&SearchRequest {
                id: SearchId(0),
                seed: 0,
                milliseconds: 1,
                search,
            }))
            .unwrap()
        };
        for (preset, name) in [
            (Preset::Gomoku, "gomoku-"),
            (Preset::Standard, "exact-"),
            (Preset::Renju, "renju-"),
        ] {
            assert!(shelf_of(preset).network().name.starts_with(name));
            assert_eq!(shelf_of(preset).missing_file(), None);
        }
        assert!(shelf_of(Preset::Renju).fill(b"<!doctype html>").is_err());
    }
}
