//! The routes that change a game. Each hands its referee one command.

use std::sync::atomic::Ordering;
use std::time::Duration;

use axum::extract::State;
use axum::http::StatusCode;
use axum::{Extension, Json};
use serde::Deserialize;
use serde_json::{Value, json};

use super::extract::{Bearer, Body, Maker, NamedGame, Number, Query};
use super::{ApiError, Shared};
use crate::live::referee::{Command, PlayerAction, Referee, Refusal, TokenHash};
use crate::live::request::{
    Created, EndVote, Join, Joined, MakeMove, React, Reissue, SeatBot, SetTeams, TakebackVote,
};
use crate::live::{MoveFields, SeatNumber, Setup, Signal};
use crate::server::address::ClientAddress;
use crate::server::any_rules::AnyRules;
use crate::server::failure::Failure;
use crate::server::{Server, cluster, secret};

/// A key stands for a token, so it must be as hard to guess.
const KEY_LENGTHS: std::ops::RangeInclusive<usize> = 16..=128;
pub const WAIT_WHEN_FULL: Duration = Duration::from_secs(60);

pub type Answer = Result<Json<Value>, ApiError>;

pub async fn health(State(server): Shared) -> Answer {
    server.store.check().await?;
    // This writes, which a full disk refuses.
    server.uptime.now(&server.store).await?;
    Ok(Json(json!({})))
}

pub async fn create(
    _: Maker,
    State(server): Shared,
    Extension(client): Extension<ClientAddress>,
    Body(setup): Body<Setup>,
) -> Result<(StatusCode, Json<Created>), ApiError> {
    admit_new_game(&server, client).await?;
    let host_token = secret::new_token();
    let id = server.create_game(setup, secret::hash(&host_token)).await?;
    Ok((StatusCode::CREATED, Json(Created { id, host_token })))
}

pub async fn admit_new_game(server: &Server, client: ClientAddress) -> Result<(), ApiError> {
    let most = server.options.open_games;
    let open = server.open_games.load(Ordering::Relaxed);
    server.limits.admit_game(client, open >= most - most / 4)?;
    if open >= most {
        // Some may have ended since they were counted.
        let count = server.store.count_open_games().await?;
        server.open_games.store(count, Ordering::Relaxed);
        if count >= most {
            let cause = format!("the server has its limit of {most} open games");
            return Err(ApiError::too_many(cause, WAIT_WHEN_FULL));
        }
    }
    Ok(())
}

/// For a game or a room of this id.
pub fn token_for(id: &str, key: Option<&str>) -> Result<String, ApiError> {
    match key {
        None => Ok(secret::new_token()),
        Some(key) if KEY_LENGTHS.contains(&key.len()) => Ok(secret::token_for_key(id, key)),
        Some(_) => {
            let (least, most) = KEY_LENGTHS.into_inner();
            let cause = format!("a key has {least} to {most} bytes");
            Err(ApiError::invalid(cause))
        }
    }
}

pub async fn join(
    State(server): Shared,
    NamedGame(game): NamedGame,
    Body(Join { name, key }): Body<Join>,
) -> Result<(StatusCode, Json<Joined>), ApiError> {
    let token = token_for(&game.id, key.as_deref())?;
    let hash = secret::hash(&token);
    let sit = Command::Sit {
        name,
        token: hash.clone(),
    };
    server.submit(&game, sit).await?;
    let seat = game.feed.borrow().seat_of(&hash);
    let seat = seat
        .ok_or_else(|| ApiError::new(StatusCode::CONFLICT, "the host has taken the seat away"))?;
    Ok((StatusCode::CREATED, Json(Joined { seat, token })))
}

pub async fn reissue(
    host: Bearer,
    Number(seat): Number<SeatNumber>,
    Body(Reissue { key }): Body<Reissue>,
) -> Result<(StatusCode, Json<Joined>), ApiError> {
    let token = token_for(&host.game.id, key.as_deref())?;
    let action = PlayerAction::Reissue(seat, secret::hash(&token));
    let command = Command::By(host.token, action);
    host.server.submit(&host.game, command).await?;
    Ok((StatusCode::CREATED, Json(Joined { seat, token })))
}

async fn submit(bearer: Bearer, action: PlayerAction) -> Answer {
    let command = Command::By(bearer.token, action);
    bearer.server.submit(&bearer.game, command).await?;
    Ok(Json(json!({})))
}

pub async fn seat_bot(bearer: Bearer, Body(request): Body<SeatBot>) -> Answer {
    submit(bearer, PlayerAction::SeatBot(request)).await
}

pub async fn unseat(bearer: Bearer, Number(seat): Number<SeatNumber>) -> Answer {
    submit(bearer, PlayerAction::Unseat(seat)).await
}

pub async fn unseat_all(bearer: Bearer) -> Answer {
    submit(bearer, PlayerAction::UnseatAll).await
}

pub async fn set_teams(bearer: Bearer, Body(SetTeams { teams }): Body<SetTeams>) -> Answer {
    submit(bearer, PlayerAction::SetTeams(teams)).await
}

/// Nothing is stored, so the referee only checks it.
pub async fn point(bearer: Bearer, Body(at): Body<MoveFields>) -> Answer {
    pass_on(bearer, |referee, token| referee.point(token, at)).await
}

pub async fn react(bearer: Bearer, Body(React { phrase }): Body<React>) -> Answer {
    pass_on(bearer, |referee, token| referee.react(token, phrase)).await
}

/// A signal is not written, so nothing else would find out that this server's copy is behind.
async fn pass_on(
    Bearer {
        server,
        game,
        token,
    }: Bearer,
    decide: impl FnOnce(&Referee<AnyRules>, &TokenHash) -> Result<Signal, Refusal>,
) -> Answer {
    if server.store.is_shared() || game.is_stale() {
        server.refresh(&game).await?;
    }
    let signal = decide(&*server.referee(&game).await?, &token);
    cluster::pass_on(&server, &game, signal.map_err(Failure::Refused)?).await;
    Ok(Json(json!({})))
}

pub async fn vote_on_end(bearer: Bearer, Body(vote): Body<EndVote>) -> Answer {
    submit(bearer, PlayerAction::End(vote)).await
}

pub async fn start(bearer: Bearer) -> Answer {
    submit(bearer, PlayerAction::Start).await
}

pub async fn make_move(bearer: Bearer, Body(request): Body<MakeMove>) -> Answer {
    submit(bearer, PlayerAction::Move(request)).await
}

pub async fn vote(bearer: Bearer, Body(vote): Body<TakebackVote>) -> Answer {
    submit(bearer, PlayerAction::Takeback(vote)).await
}

pub async fn resign(bearer: Bearer) -> Answer {
    submit(bearer, PlayerAction::Resign).await
}

pub async fn lend(bearer: Bearer, Number(seat): Number<SeatNumber>) -> Answer {
    submit(bearer, PlayerAction::Lend(seat)).await
}

pub async fn claim(bearer: Bearer, Number(seat): Number<SeatNumber>) -> Answer {
    submit(bearer, PlayerAction::Claim(seat)).await
}

#[derive(Deserialize)]
pub struct RematchQuery {
    #[serde(default)]
    shuffle: bool,
}

pub async fn rematch(
    Extension(client): Extension<ClientAddress>,
    Query(RematchQuery { shuffle }): Query<RematchQuery>,
    bearer: Bearer,
) -> Answer {
    start_rematch(client, bearer, shuffle, None).await
}

pub async fn change_game(
    Extension(client): Extension<ClientAddress>,
    bearer: Bearer,
    Body(setup): Body<Setup>,
) -> Answer {
    start_rematch(client, bearer, false, Some(Box::new(setup))).await
}

async fn start_rematch(
    client: ClientAddress,
    bearer: Bearer,
    shuffle: bool,
    setup: Option<Box<Setup>>,
) -> Answer {
    let Bearer {
        server,
        game,
        token,
    } = bearer;
    let is_new = server.referee(&game).await?.table.rematch.is_none();
    if is_new {
        admit_new_game(&server, client).await?;
    }
    let action = PlayerAction::Rematch {
        id: secret::new_id(),
        shuffle,
        setup,
    };
    server.submit(&game, Command::By(token, action)).await?;
    server
        .open_games
        .fetch_add(is_new.into(), Ordering::Relaxed);
    let id = server.referee(&game).await?.table.rematch.clone();
    let id = id.ok_or(Failure::Damaged)?;
    // A bot may be the first to move there.
    server.game(&id).await.map_err(|failure| match failure {
        Failure::NoSuchGame => ApiError::new(
            StatusCode::CONFLICT,
            "its rematch has been deleted, or has expired",
        ),
        other => other.into(),
    })?;
    Ok(Json(json!({ "id": id })))
}
