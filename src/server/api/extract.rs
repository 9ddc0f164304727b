//! The parts of a request. Unlike axum's own extractors, these refuse in JSON.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Path, Request};
use axum::http::request::Parts;
use axum::http::{HeaderMap, Method, StatusCode, header};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::ApiError;
use crate::live::referee::TokenHash;
use crate::server::address::ClientAddress;
use crate::server::failure::Failure;
use crate::server::hosted_game::HostedGame;
use crate::server::rooms::HostedRoom;
use crate::server::{Server, secret};

/// Reading or sending so many of a game's events counts as one more request.
const EVENTS_PER_REQUEST: usize = 1000;

async fn id_in(parts: &mut Parts) -> Option<String> {
    #[derive(Deserialize)]
    struct Named {
        id: String,
    }
    let path = Path::<Named>::from_request_parts(parts, &()).await;
    Some(path.ok()?.0.id)
}

/// The game that the path names.
pub struct NamedGame(pub Arc<HostedGame>);

impl FromRequestParts<Arc<Server>> for NamedGame {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Result<Self, ApiError> {
        let id = id_in(parts).await.ok_or(Failure::NoSuchGame)?;
        let was_in_memory = server.games.get(&id).is_some();
        let game = server.game(&id).await?;
        if let Some(&client) = parts.extensions.get::<ClientAddress>() {
            game.visitor.get_or_init(|| client);
            if parts.method == Method::GET || !was_in_memory {
                let extra = game.event_count() / EVENTS_PER_REQUEST;
                server.limits.admit_requests(client, extra)?;
            }
        }
        Ok(Self(game))
    }
}

/// The room that the path names. Whoever bears a member's token there counts as seen.
pub struct NamedRoom(pub Arc<HostedRoom>);

impl FromRequestParts<Arc<Server>> for NamedRoom {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Result<Self, ApiError> {
        let id = id_in(parts).await.filter(|id| secret::could_be_id(id));
        let room = server.rooms.get_or_add(&id.ok_or(Failure::NoSuchRoom)?);
        if !room.has_been_read() {
            drop(server.refresh_room(&room).await?);
        }
        if let Some(token) = bearers_token(&parts.headers)
            && room.feed.borrow().holder_of(&token).is_some()
        {
            server.sightings.note(&token);
        }
        Ok(Self(room))
    }
}

/// The seat, member, table, round or tournament that the path names.
pub struct Number<T>(pub T);

impl<T: DeserializeOwned + Send, S: Send + Sync> FromRequestParts<S> for Number<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, ApiError> {
        match Path::<(String, T)>::from_request_parts(parts, state).await {
            Ok(Path((_id, number))) => Ok(Self(number)),
            Err(_) => Err(ApiError::invalid("the path needs a number, from 1")),
        }
    }
}

fn bearers_token(headers: &HeaderMap) -> Option<TokenHash> {
    let text = headers.get(header::AUTHORIZATION)?.to_str().ok()?;
    let (scheme, token) = text.split_once(' ')?;
    scheme
        .eq_ignore_ascii_case("bearer")
        .then(|| secret::hash(token.trim()))
}

fn required_token(headers: &HeaderMap) -> Result<TokenHash, ApiError> {
    let cause = "this needs the header Authorization: Bearer TOKEN";
    bearers_token(headers).ok_or_else(|| ApiError::new(StatusCode::UNAUTHORIZED, cause))
}

/// Whoever acts on the game that the path names, by the token that they bear.
pub struct Bearer {
    pub server: Arc<Server>,
    pub game: Arc<HostedGame>,
    pub token: TokenHash,
}

impl FromRequestParts<Arc<Server>> for Bearer {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Result<Self, ApiError> {
        let NamedGame(game) = NamedGame::from_request_parts(parts, server).await?;
        let token = required_token(&parts.headers)?;
        server.note_sighting_at(&game, &token);
        Ok(Self {
            server: server.clone(),
            game,
            token,
        })
    }
}

/// The same for a room.
pub struct RoomBearer {
    pub server: Arc<Server>,
    pub room: Arc<HostedRoom>,
    pub token: TokenHash,
}

impl FromRequestParts<Arc<Server>> for RoomBearer {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Result<Self, ApiError> {
        let NamedRoom(room) = NamedRoom::from_request_parts(parts, server).await?;
        let token = required_token(&parts.headers)?;
        Ok(Self {
            server: server.clone(),
            room,
            token,
        })
    }
}

/// Someone who may make games and rooms. They bear the server's key, if it has one.
pub struct Maker;

impl FromRequestParts<Arc<Server>> for Maker {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Result<Self, ApiError> {
        let key = &server.options.key;
        if key.is_some() && *key != bearers_token(&parts.headers) {
            let cause =
                "this server makes games and rooms only with its key: Authorization: Bearer KEY";
            return Err(ApiError::new(StatusCode::UNAUTHORIZED, cause));
        }
        Ok(Self)
    }
}

pub struct Query<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequestParts<S> for Query<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, ApiError> {
        match axum::extract::Query::try_from_uri(&parts.uri) {
            Ok(query) => Ok(Self(query.0)),
            Err(rejection) => Err(ApiError::invalid(rejection.body_text())),
        }
    }
}

/// JSON, whatever its `Content-Type` says, unless another site's page has sent it.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Body<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, state: &S) -> Result<Self, ApiError> {
        if could_be_forged(request.headers()) {
            let cause = "another site's page may not send this";
            return Err(ApiError::new(StatusCode::FORBIDDEN, cause));
        }
        let bytes = Bytes::from_request(request, state).await;
        let bytes =
            bytes.map_err(|rejection| ApiError::new(rejection.status(), rejection.body_text()))?;
        match axum::Json::from_bytes(&bytes) {
            Ok(json) => Ok(Self(json.0)),
            Err(rejection) => Err(ApiError::new(rejection.status(), rejection.body_text())),
        }
    }
}

/// A page can have its visitors' browsers post a form or plain text anywhere, and so use up their
/// limits. For JSON a browser asks first, and is never given leave. The pages send JSON, so they
/// work behind a proxy that changes `Host`.
fn could_be_forged(headers: &HeaderMap) -> bool {
    let text = |name| headers.get(name).and_then(|value| value.to_str().ok());
    let Some(origin) = text(header::ORIGIN) else {
        return false;
    };
    let origin_host = origin.split_once("://").map(|(_, host)| host);
    let media_type = text(header::CONTENT_TYPE).and_then(|value| value.split(';').next());
    origin_host != text(header::HOST) && media_type != Some("application/json")
}
