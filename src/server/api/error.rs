//! A refusal, as an answer: a status, and its cause in JSON.

use std::time::Duration;

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};

use crate::live::referee::Refusal;
use crate::live::request::Refused;
use crate::server::failure::Failure;
use crate::server::store::Unavailable;

pub struct ApiError {
    status: StatusCode,
    cause: String,
    retry_after: Option<Duration>,
}

impl ApiError {
    pub fn new(status: StatusCode, cause: impl Into<String>) -> Self {
        Self {
            status,
            cause: cause.into(),
            retry_after: None,
        }
    }

    pub fn invalid(cause: impl Into<String>) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, cause)
    }

    pub fn too_many(cause: impl Into<String>, retry_after: Duration) -> Self {
        Self {
            retry_after: Some(retry_after),
            ..Self::new(StatusCode::TOO_MANY_REQUESTS, cause)
        }
    }
}

impl From<Unavailable> for ApiError {
    fn from(_: Unavailable) -> Self {
        let cause = "the database is down or cannot be written to; send this again later";
        Self {
            retry_after: Some(Duration::from_secs(1)),
            ..Self::new(StatusCode::SERVICE_UNAVAILABLE, cause)
        }
    }
}

impl From<Failure> for ApiError {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::NoSuchGame => Self::new(
                StatusCode::NOT_FOUND,
                "there is no such game, or it has expired",
            ),
            Failure::NoSuchRoom => Self::new(StatusCode::NOT_FOUND, "there is no such room"),
            Failure::Refused(Refusal::Unauthorized(cause)) => {
                Self::new(StatusCode::UNAUTHORIZED, cause)
            }
            Failure::Refused(Refusal::Conflict(cause)) => Self::new(StatusCode::CONFLICT, cause),
            Failure::Refused(Refusal::Invalid(cause)) => Self::invalid(cause),
            Failure::Unavailable => Unavailable.into(),
            Failure::Damaged => Self::new(
                StatusCode::INTERNAL_SERVER_ERROR,
                "the stored game is damaged",
            ),
        }
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let mut response = (self.status, Json(Refused { error: self.cause })).into_response();
        let headers = response.headers_mut();
        if let Some(wait) = self.retry_after {
            let seconds = wait.as_secs_f64().ceil().max(1.0) as u64;
            headers.insert(header::RETRY_AFTER, seconds.into());
        }
        if self.status == StatusCode::UNAUTHORIZED {
            headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        response
    }
}
