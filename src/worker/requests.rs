//! A page's requests, as they reach its worker.

use super::protocol::{LabelsSearch, Search, SearchReply, SearchRequest, SearchResult};
use super::{Searcher, analyse};
use crate::labels::{self, Solution};
use crate::play::history::record::{from_json, to_json};
use crate::search::budget::Budget;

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
