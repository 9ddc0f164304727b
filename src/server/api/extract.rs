//! The parts of a request. Unlike axum's own extractors, these refuse in JSON.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Path, Request};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::ApiError;
use crate::live::SeatNumber;
use crate::live::referee::TokenHash;
use crate::server::room::Room;
use crate::server::rooms::Failure;
use crate::server::{Server, secret};

/// The game that the path names.
pub struct GameRoom(pub Arc<Room>);

impl FromRequestParts<Arc<Server>> for GameRoom {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, server: &Arc<Server>) -> Result<Self, ApiError> {
        #[derive(Deserialize)]
        struct Named {
            id: String,
        }
        let path = Path::<Named>::from_request_parts(parts, server).await;
        let id = path.or(Err(Failure::NoSuchGame))?.0.id;
        Ok(Self(server.room(&id).await?))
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

pub struct Bearer(pub TokenHash);

impl<S: Send + Sync> FromRequestParts<S> for Bearer {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, ApiError> {
        let value = parts.headers.get(header::AUTHORIZATION);
        let text = value.and_then(|value| value.to_str().ok());
        match text.and_then(|text| text.split_once(' ')) {
            Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => {
                Ok(Self(secret::hash(token.trim())))
            }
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

/// JSON, whatever its `Content-Type` says. No cookie carries a token, so a forged form gains nothing.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Body<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, state: &S) -> Result<Self, ApiError> {
        let bytes = Bytes::from_request(request, state).await;
        let bytes =
            bytes.map_err(|rejection| ApiError::new(rejection.status(), rejection.body_text()))?;
        match axum::Json::from_bytes(&bytes) {
            Ok(json) => Ok(Self(json.0)),
            Err(rejection) => Err(ApiError::new(rejection.status(), rejection.body_text())),
        }
    }
}
