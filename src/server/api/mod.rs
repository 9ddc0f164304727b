//! The interface over HTTP. `docs/reference/server-interface.md` lists its routes.

mod body;
mod error;
mod extract;
mod games;
mod limits;
mod overview;
mod room_overview;
mod room_socket;
mod rooms;
mod socket;
mod websocket;

pub use limits::{Limits, limit_requests};

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::middleware::{from_fn, from_fn_with_state, map_response};
use axum::response::{IntoResponse, Response};
use axum::routing::{any, delete, get, patch, post};

use super::Server;
use super::activity::report_request;
use error::ApiError;

type Shared = State<Arc<Server>>;

pub fn routes(server: &Arc<Server>) -> Router {
    let no_route = || async { ApiError::new(StatusCode::NOT_FOUND, "there is no such route") };
    let wrong_method = || async {
        ApiError::new(
            StatusCode::METHOD_NOT_ALLOWED,
            "this route takes another method",
        )
    };
    Router::new()
        .route("/api/health", get(games::health))
        .route("/api/games", post(games::create))
        .route("/api/games/{id}", get(overview::describe))
        .route("/api/games/{id}/qr", get(overview::qr_code))
        .route("/api/games/{id}/events", get(socket::open))
        .route(
            "/api/games/{id}/seats",
            post(games::join).delete(games::unseat_all),
        )
        .route("/api/games/{id}/seats/{seat}", delete(games::unseat))
        .route("/api/games/{id}/seats/{seat}/lend", post(games::lend))
        .route("/api/games/{id}/seats/{seat}/claim", post(games::claim))
        .route("/api/games/{id}/seats/{seat}/token", post(games::reissue))
        .route("/api/games/{id}/bots", post(games::seat_bot))
        .route("/api/games/{id}/teams", post(games::set_teams))
        .route("/api/games/{id}/point", post(games::point))
        .route("/api/games/{id}/start", post(games::start))
        .route("/api/games/{id}/moves", post(games::make_move))
        .route("/api/games/{id}/takebacks", post(games::vote))
        .route("/api/games/{id}/resign", post(games::resign))
        .route("/api/games/{id}/end", post(games::vote_on_end))
        .route("/api/games/{id}/react", post(games::react))
        .route("/api/games/{id}/change", post(games::change_game))
        .route("/api/games/{id}/rematch", post(games::rematch))
        .merge(room_routes())
        .route("/api/{*other}", any(no_route))
        .method_not_allowed_fallback(wrong_method)
        .layer(from_fn_with_state(server.clone(), limit_requests))
        .layer(from_fn(body::read_body))
        .layer(map_response(forbid_caching))
        .layer(from_fn(report_request))
        .with_state(server.clone())
}

fn room_routes() -> Router<Arc<Server>> {
    Router::new()
        .route("/api/rooms", post(rooms::create))
        .route(
            "/api/rooms/{id}",
            get(room_overview::describe)
                .patch(rooms::edit)
                .delete(rooms::delete),
        )
        .route("/api/rooms/{id}/events", get(room_socket::open))
        .route(
            "/api/rooms/{id}/standings.csv",
            get(room_overview::standings),
        )
        .route("/api/rooms/{id}/results.csv", get(room_overview::results))
        .route("/api/rooms/{id}/games.zip", get(room_overview::games))
        .route("/api/rooms/{id}/host", post(rooms::hand_over))
        .route("/api/rooms/{id}/members", post(rooms::join))
        .route(
            "/api/rooms/{id}/members/{member}",
            patch(rooms::edit_member).delete(rooms::remove),
        )
        .route(
            "/api/rooms/{id}/members/{member}/token",
            post(rooms::reissue),
        )
        .route("/api/rooms/{id}/rounds", post(rooms::start_round))
        .route("/api/rooms/{id}/rounds/{round}/end", post(rooms::end_round))
        .route(
            "/api/rooms/{id}/tournaments/{tournament}",
            get(room_overview::tournament),
        )
        .route(
            "/api/rooms/{id}/tournaments/{tournament}/end",
            post(rooms::end_tournament),
        )
        .route("/api/rooms/{id}/tables", post(rooms::open_table))
        .route(
            "/api/rooms/{id}/tables/{table}/seats",
            post(rooms::sit).delete(rooms::stand_up),
        )
        .route(
            "/api/rooms/{id}/tables/{table}/start",
            post(rooms::start_table),
        )
        .route("/api/rooms/{id}/tables/{table}/end", post(rooms::end_table))
}

async fn forbid_caching(response: Response) -> impl IntoResponse {
    let headers = [
        (header::CACHE_CONTROL, "no-store"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    (headers, response)
}
