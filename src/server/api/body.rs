//! Reads a request's body before anything else looks at the request.
//!
//! An answer that left a body unread would break its connection, and with it the client's next
//! request, or its reading of that very answer.

use std::time::Duration;

use axum::body::{BodyDataStream, HttpBody};
use axum::extract::Request;
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use futures_util::StreamExt;
use tokio::time::timeout;

use super::ApiError;

/// In bytes.
const LARGEST_BODY: usize = 4096;
const TIME_FOR_BODY: Duration = Duration::from_secs(10);
/// The rest of a refused body is read and dropped for this long, so that its sender can finish.
const TIME_FOR_REST: Duration = Duration::from_secs(1);

pub async fn read_body(request: Request, next: Next) -> Response {
    let (head, body) = request.into_parts();
    let mut chunks = body.into_data_stream();
    let refusal = match timeout(TIME_FOR_BODY, collect(&mut chunks)).await {
        Ok(Ok(bytes)) => return next.run(Request::from_parts(head, bytes.into())).await,
        Ok(Err(refusal)) => refusal,
        Err(_) => ApiError::new(StatusCode::REQUEST_TIMEOUT, "the body came too slowly"),
    };
    let drop_rest = async { while let Some(Ok(_)) = chunks.next().await {} };
    let _ = timeout(TIME_FOR_REST, drop_rest).await;
    ([(header::CONNECTION, "close")], refusal).into_response()
}

async fn collect(chunks: &mut BodyDataStream) -> Result<Vec<u8>, ApiError> {
    let announced = HttpBody::size_hint(chunks).lower();
    let mut bytes = Vec::new();
    while announced <= LARGEST_BODY as u64 && bytes.len() <= LARGEST_BODY {
        match chunks.next().await {
            Some(Ok(chunk)) => bytes.extend(chunk),
            Some(Err(error)) => {
                return Err(ApiError::new(StatusCode::BAD_REQUEST, error.to_string()));
            }
            None => return Ok(bytes),
        }
    }
    let cause = format!("a body has at most {LARGEST_BODY} bytes");
    Err(ApiError::new(StatusCode::PAYLOAD_TOO_LARGE, cause))
}
