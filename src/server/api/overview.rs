//! The routes that only describe a game.

use std::sync::atomic::Ordering;

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use axum::{Extension, Json};
use qrcode::QrCode;
use qrcode::render::svg;
use serde::{Deserialize, Serialize};

use super::extract::{NamedGame, Query};
use super::{ApiError, Shared};
use crate::live::referee::Referee;
use crate::live::request::Overview;
use crate::live::{MadeMove, MoveFields, SeatNumber, Setup};
use crate::server::address::ClientAddress;
use crate::server::any_rules::AnyRules;

/// In bytes. A longer address would make a code too fine for a phone's camera.
const LONGEST_PAGE_ADDRESS: usize = 300;
/// Making a code is as much work as so many requests.
const REQUESTS_PER_QR_CODE: usize = 8;

#[derive(Serialize)]
pub struct Description {
    id: String,
    #[serde(flatten)]
    setup: Setup,
    #[serde(flatten)]
    overview: Overview,
    events: u64,
    seats: Vec<Option<SeatDescription>>,
    moves: Vec<MoveDescription>,
    takebacks: u32,
    winners: Vec<SeatNumber>,
}

#[derive(Serialize)]
struct SeatDescription {
    name: String,
    bot: Option<u8>,
    lent: bool,
    connected: bool,
    place: Option<u64>,
    points: u32,
    time_left: Option<u64>,
}

#[derive(Serialize)]
struct MoveDescription {
    player: SeatNumber,
    #[serde(flatten)]
    made: MoveFields,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    stand_in: bool,
}

pub async fn describe(
    State(server): Shared,
    NamedGame(game): NamedGame,
) -> Result<Json<Description>, ApiError> {
    // Another server may have just acknowledged a move.
    if server.store.is_shared() || game.is_stale() {
        server.refresh(&game).await?;
    }
    // A program that follows a game of bots this way sees it go on, a move for each look.
    game.was_looked_at.store(true, Ordering::SeqCst);
    server.start_automatic_actions(&game);
    let referee = server.referee(&game).await?;
    let table = &referee.table;
    let connected = game.feed.borrow().connected();
    let thinking = server.uptime.since(referee.turn_began_at);
    let describe_seat = |seat| describe_seat(&referee, seat, connected.contains(&seat), thinking);
    Ok(Json(Description {
        id: game.id.to_string(),
        setup: Setup {
            pace: Some(table.setup.pace()),
            ..table.setup.clone()
        },
        overview: Overview {
            phase: table.phase(),
            turn: table.turn(),
            rematch: table.rematch.clone(),
            is_full_of_watchers: game.watchers() >= server.options.watchers,
            public_url: server.options.public_url.clone(),
            patience: server.options.patience_ms(),
            claim_after: server.options.claim_after_ms(),
            awaited_voters: table.awaited_voters(),
            is_in_room: referee.is_in_room(),
        },
        events: table.events,
        seats: table.seat_numbers().map(describe_seat).collect(),
        moves: table.moves.iter().map(describe_move).collect(),
        takebacks: table.takebacks(),
        winners: table.winners(),
    }))
}

fn describe_move(made: &MadeMove) -> MoveDescription {
    MoveDescription {
        player: made.player,
        made: made.made,
        stand_in: made.is_stand_in(),
    }
}

fn describe_seat(
    referee: &Referee<AnyRules>,
    seat: SeatNumber,
    connected: bool,
    thinking: u64,
) -> Option<SeatDescription> {
    let table = &referee.table;
    let occupant = table.occupant(seat)?;
    let player = table.game.player_at(seat)?;
    let place = table
        .game
        .place_of(player)
        .filter(|_| table.game.standings().is_ranked());
    let is_on_the_clock = table.is_clock_running() && table.game.turn() == player;
    let used = if is_on_the_clock { thinking } else { 0 };
    Some(SeatDescription {
        name: occupant.seat.name.clone(),
        bot: occupant.seat.bot,
        lent: occupant.is_lent,
        connected,
        place,
        points: table.game.score().points_of(seat),
        time_left: table.time_left(seat).map(|left| left.saturating_sub(used)),
    })
}

#[derive(Deserialize)]
pub struct QrQuery {
    /// The address of the page that the invitation is for.
    page: String,
}

/// The invitation as a picture. It is made here so that the pages need not carry an encoder.
pub async fn qr_code(
    State(server): Shared,
    Extension(client): Extension<ClientAddress>,
    NamedGame(game): NamedGame,
    Query(QrQuery { page }): Query<QrQuery>,
) -> Result<impl IntoResponse, ApiError> {
    if page.len() > LONGEST_PAGE_ADDRESS {
        return Err(ApiError::invalid(format!(
            "page has at most {LONGEST_PAGE_ADDRESS} bytes"
        )));
    }
    server.limits.admit_requests(client, REQUESTS_PER_QR_CODE)?;
    let code = QrCode::new(format!("{page}#table={}", game.id));
    let code = code.map_err(|error| ApiError::invalid(error.to_string()))?;
    let picture = code.render::<svg::Color>().build();
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], picture))
}
