//! The parts of a request. Unlike axum's own extractors, these refuse in JSON.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Path, Request};
use axum::http::request::Parts;
use axum::http::{HeaderMap, Method, StatusCode, header};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::ApiError;
use crate::live::SeatNumber;
use crate::live::referee::TokenHash;
use crate::server::address::ClientAddress;
use crate::server::failure::Failure;
use crate::server::hosted_game::HostedGame;
use crate::server::{Server, secret};

/// Reading or sending so many of a game's events counts as one more request.
const EVENTS_PER_REQUEST: usize = 1000;

/// The game that the path names.
pub struct NamedGame(pub Arc<HostedGame>);

impl FromRequestParts<Arc<Server>> for NamedGame {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Result<Self, ApiError> {
        #[derive(Deserialize)]
        struct Named {
            id: String,
        }
        let path = Path::<Named>::from_request_parts(parts, server).await;
        let id = path.or(Err(Failure::NoSuchGame))?.0.id;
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

/// The seat that the path names.
pub struct Seat(pub SeatNumber);

impl<S: Send + Sync> FromRequestParts<S> for Seat {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, ApiError> {
        #[derive(Deserialize)]
        struct Named {
            seat: SeatNumber,
        }
        match Path::<Named>::from_request_parts(parts, state).await {
            Ok(path) => Ok(Self(path.0.seat)),
            Err(_) => Err(ApiError::invalid("a seat is a number, from 1")),
        }
    }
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
        let value = parts.headers.get(header::AUTHORIZATION);
        let text = value.and_then(|value| value.to_str().ok());
        match text.and_then(|text| text.split_once(' ')) {
            Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => Ok(Self {
                server: server.clone(),
                game,
                token: secret::hash(token.trim()),
            }),
            _ => Err(ApiError::new(
                StatusCode::UNAUTHORIZED,
                "this needs the header Authorization: Bearer TOKEN",
            )),
        }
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
