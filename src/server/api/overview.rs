//! The routes that only describe a game.

use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use qrcode::QrCode;
use qrcode::render::svg;
use serde::{Deserialize, Serialize};

use super::extract::{GameRoom, Query};
use super::{ApiError, Shared};
use crate::Player;
use crate::contest::Contest;
use crate::live::referee::Referee;
use crate::live::request::Overview;
use crate::live::{Move, SeatNumber, Setup};
use crate::server::any_game::AnyGame;

/// In bytes. A longer address would make a code too fine for a phone's camera.
const LONGEST_PAGE_ADDRESS: usize = 300;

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
#[serde(untagged)]
enum MoveDescription {
    Place { player: SeatNumber, x: u64, y: u64 },
    Swap { player: SeatNumber, swap: bool },
}

pub async fn describe(
    State(server): Shared,
    GameRoom(room): GameRoom,
) -> Result<Json<Description>, ApiError> {
    // Another server may have just acknowledged a move.
    if server.store.is_shared() || room.is_stale() {
        server.refresh(&room).await?;
    }
    let referee = room.referee.lock().await;
    let table = &referee.table;
    let connected = room.feed.borrow().connected();
    let thinking = server.time_since(referee.turn_began_at, table.setup.clock.is_some());
    let describe_seat = |seat| describe_seat(&referee, seat, connected.contains(&seat), thinking);
    let moves = table
        .moves
        .iter()
        .map(|made| describe_move(made.player, made.made));
    Ok(Json(Description {
        id: room.id.to_string(),
        setup: table.setup.clone(),

        overview: Overview {
            phase: table.phase(),
            turn: table.turn(),
            rematch: table.rematch.clone(),
            is_full_of_watchers: room.watchers() >= server.options.watchers,
            public_url: server.options.public_url.clone(),
            patience: server.patience(),
        },
        events: table.events,
        seats: table.seat_numbers().map(describe_seat).collect(),
        moves: moves.collect(),
        takebacks: table.takebacks,
        winners: table.winners(),
    }))
}

fn describe_move(player: SeatNumber, made: Move) -> MoveDescription {
    match made {
        Move::Place { x, y } => MoveDescription::Place { player, x, y },
        Move::Swap => MoveDescription::Swap { player, swap: true },
    }
}

fn describe_seat(
    referee: &Referee<AnyGame>,
    seat: SeatNumber,
    connected: bool,
    thinking: u64,
) -> Option<SeatDescription> {
    let table = &referee.table;
    let occupant = table.occupant(seat)?;
    let player = Player::new(seat)?;
    let place = match table.game.places() {
        Some(places) => places
            .iter()
            .find(|placing| placing.player == player)
            .map(|placing| placing.place),
        None => table.game.standings().settled_place_of(player),
    };
    let is_on_the_clock = table.is_clock_running() && table.turn() == Some(seat);
    let used = if is_on_the_clock { thinking } else { 0 };
    Some(SeatDescription {
        name: occupant.name.clone(),
        bot: occupant.bot,
        lent: occupant.is_lent,
        connected,
        place,
        points: table.game.score().points_of(player),
        time_left: table
            .game
            .time_left(player)
            .map(|left| left.saturating_sub(used)),
    })
}

#[derive(Deserialize)]
pub struct QrQuery {
    /// The address of the page that the invitation is for.
    page: String,
}

/// The invitation as a picture. It is made here so that the pages need not carry an encoder.
pub async fn qr_code(
    GameRoom(room): GameRoom,
    Query(QrQuery { page }): Query<QrQuery>,
) -> Result<impl IntoResponse, ApiError> {
    if page.len() > LONGEST_PAGE_ADDRESS {
        return Err(ApiError::invalid(format!(
            "page has at most {LONGEST_PAGE_ADDRESS} bytes"
        )));
    }
    let code = QrCode::new(format!("{page}#table={}", room.id));
    let code = code.map_err(|error| ApiError::invalid(error.to_string()))?;
    let picture = code.render::<svg::Color>().build();
    Ok(([(header::CONTENT_TYPE, "image/svg+xml")], picture))
}
