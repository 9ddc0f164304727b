//! Reports games, rounds, requests and queries, to the log and to the metrics.

use std::num::NonZeroU32;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use axum::extract::{MatchedPath, Request};
use axum::middleware::Next;
use axum::response::Response;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use metrics::{counter, histogram};

use super::any_rules::AnyRules;
use crate::live::Phase;
use crate::live::Table;
use crate::play::Rules;

const SLOW_QUERY: Duration = Duration::from_millis(250);
/// A flood of refused requests must not fill the disk. The metrics still count them all.
const LOGGED_REFUSALS: Quota =
    Quota::per_second(NonZeroU32::new(1).unwrap()).allow_burst(NonZeroU32::new(100).unwrap());

/// For a game that has just been made, or has just come to another phase.
pub fn report_phase(id: &str, table: &Table<AnyRules>) {
    let phase = table.phase();
    counter!("filotto_games_total", "phase" => phase.name()).increment(1);
    let change = match phase {
        Phase::Waiting => "a table is open",
        Phase::Playing => "a game has started",
        Phase::Over => "a game is over",
    };
    tracing::info!(
        id,
        game = table.setup.game.name(),
        n = table.setup.n,
        players = table.game.rules().players(),
        moves = table.moves.len(),
        "{change}"
    );
}

pub fn report_round(id: &str, round: u32, tables: usize) {
    counter!("filotto_rounds_total").increment(1);
    tracing::info!(id, round, tables, "a round has started");
}

/// A refusal's cause and a request's own path are left out, since they may quote what was sent.
pub async fn report_request(route: Option<MatchedPath>, request: Request, next: Next) -> Response {
    static REFUSALS: LazyLock<DefaultDirectRateLimiter> =
        LazyLock::new(|| RateLimiter::direct(LOGGED_REFUSALS));
    let route = route.as_ref().map_or("", MatchedPath::as_str);
    let began = Instant::now();
    let response = next.run(request).await;
    let status = response.status();
    let labels = [
        ("route", route.to_owned()),
        ("status", status.as_str().to_owned()),
    ];
    histogram!("filotto_request_seconds", &labels).record(began.elapsed());
    let is_refused = status.is_client_error() || status.is_server_error();
    if is_refused && REFUSALS.check().is_ok() {
        tracing::info!(route, status = status.as_u16(), "a request is refused");
    }
    response
}

/// Does work on the database, and reports how long it took.
pub async fn timed<T>(query: &'static str, work: impl Future<Output = T>) -> T {
    let began = Instant::now();
    let result = work.await;
    let took = began.elapsed();
    histogram!("filotto_query_seconds", "query" => query).record(took);
    if took >= SLOW_QUERY {
        tracing::warn!(query, ms = took.as_millis() as u64, "a query is slow");
    }
    result
}
