//! The routes that only describe a room, or download a part of it.

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use axum::{Extension, Json};
use serde::Deserialize;
use tokio::task::block_in_place;

use super::extract::{NamedRoom, Number, Query};
use super::{ApiError, Shared};
use crate::room::description::TournamentDescription;
use crate::room::{GAMES_PER_DOWNLOAD, Room};
use crate::server::address::ClientAddress;
use crate::server::rooms::downloads;

const CSV: &str = "text/csv; charset=utf-8";
/// Writing out so many results counts as one more request.
const RESULTS_PER_REQUEST: usize = 100;

pub async fn describe(
    State(server): Shared,
    NamedRoom(room): NamedRoom,
) -> Result<impl IntoResponse, ApiError> {
    drop(server.refresh_room(&room).await?);
    let description = room.feed.borrow().description.to_string();
    Ok(([(header::CONTENT_TYPE, "application/json")], description))
}

fn tournament_in(room: &Room, number: u32) -> Result<TournamentDescription, ApiError> {
    let unknown = || ApiError::invalid(format!("there is no tournament {number}"));
    room.describe_tournament(number).ok_or_else(unknown)
}

pub async fn tournament(
    State(server): Shared,
    NamedRoom(room): NamedRoom,
    Number(number): Number<u32>,
) -> Result<Json<TournamentDescription>, ApiError> {
    tournament_in(&*server.refresh_room(&room).await?, number).map(Json)
}

fn attachment(name: &str, media_type: &str, contents: Vec<u8>) -> impl IntoResponse + use<> {
    let headers = [
        (header::CONTENT_TYPE, media_type.into()),
        (
            header::CONTENT_DISPOSITION,
            format!(r#"attachment; filename="{name}""#),
        ),
    ];
    (headers, contents)
}

#[derive(Deserialize)]
pub struct StandingsQuery {
    tournament: Option<u32>,
}

pub async fn standings(
    State(server): Shared,
    NamedRoom(room): NamedRoom,
    Query(StandingsQuery { tournament }): Query<StandingsQuery>,
) -> Result<impl IntoResponse, ApiError> {
    let room = server.refresh_room(&room).await?;
    let name = match tournament {
        Some(number) => format!("tournament-{}.csv", tournament_in(&room, number)?.number),
        None => "standings.csv".into(),
    };
    Ok(attachment(
        &name,
        CSV,
        downloads::standings_csv(&room, tournament),
    ))
}

pub async fn results(
    State(server): Shared,
    Extension(client): Extension<ClientAddress>,
    NamedRoom(room): NamedRoom,
) -> Result<impl IntoResponse, ApiError> {
    let room = server.refresh_room(&room).await?;
    server
        .limits
        .admit_requests(client, room.results.len() / RESULTS_PER_REQUEST)?;
    Ok(attachment(
        "results.csv",
        CSV,
        downloads::results_csv(&room),
    ))
}

#[derive(Deserialize)]
pub struct GamesQuery {
    part: Option<usize>,
}

pub async fn games(
    State(server): Shared,
    Extension(client): Extension<ClientAddress>,
    NamedRoom(room): NamedRoom,
    Query(GamesQuery { part }): Query<GamesQuery>,
) -> Result<impl IntoResponse, ApiError> {
    let room = server.refresh_room(&room).await?;
    let parts = room.results.len().div_ceil(GAMES_PER_DOWNLOAD).max(1);
    let (index, name) = match part {
        None if parts == 1 => (0, "games.zip".into()),
        Some(part) if (1..=parts).contains(&part) => (part - 1, format!("games-{part}.zip")),
        _ => {
            return Err(ApiError::invalid(format!(
                "expected ?part= with 1 to {parts}"
            )));
        }
    };
    let results = room
        .results
        .iter()
        .skip(index * GAMES_PER_DOWNLOAD)
        .take(GAMES_PER_DOWNLOAD);
    let games = Vec::from_iter(results.map(|result| result.seating.clone()));
    let numbering = downloads::TableNumbers::of(&room);
    drop(room);
    server.limits.admit_requests(client, games.len())?;
    let records = downloads::records(&server.store, &games, &numbering).await?;
    Ok(attachment(
        &name,
        "application/zip",
        block_in_place(|| downloads::archive(records)),
    ))
}
