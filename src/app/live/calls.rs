//! Requests to the server, and what their answers come to.

use serde::Serialize;

use super::messages::{Call, Purpose};
use super::{ApiReply, ApiRequest, LiveEffect};
use crate::app::{Effect, Outbox};
use crate::live::request::Refused;
use crate::play::history::record::{from_json, to_json};
use crate::text;

pub const RETRY_MS: f64 = 1000.0;

pub enum Answer {
    /// With its body.
    Done(String),
    /// With its status.
    Refused(u16),
    TooMany,
    /// It may or may not have been carried out.
    Unanswered,
    /// A plain host of files has answered.
    NoServer,
}

impl Answer {
    pub fn of(reply: Option<ApiReply>) -> Self {
        let Some(ApiReply { status, body }) = reply else {
            return Self::Unanswered;
        };
        let is_servers_refusal = from_json::<Refused>(&body).is_ok();
        match status {
            200..300 => Self::Done(body),
            429 => Self::TooMany,
            // 501 is how some hosts of files refuse a POST.
            408 | 500 | 502.. => Self::Unanswered,
            _ if is_servers_refusal => Self::Refused(status),
            _ => Self::NoServer,
        }
    }

    /// Of a request to make a game or a room.
    pub fn failure_to_make(&self) -> &'static str {
        match self {
            Self::Refused(401) => text::needs_key(),
            _ => self.failure(),
        }
    }

    pub fn failure(&self) -> &'static str {
        match self {
            Self::Done(_) | Self::NoServer => text::needs_server(),
            Self::Refused(_) => text::request_too_late(),
            Self::TooMany => text::server_is_busy(),
            Self::Unanswered => text::server_unreachable(),
        }
    }
}

impl ApiRequest {
    /// The route follows the table's own path.
    pub(super) fn new(method: &'static str, table: &str, route: &str, purpose: Purpose) -> Self {
        let path = match purpose {
            Purpose::Create => "api/games".into(),
            _ => format!("api/games/{table}{route}"),
        };
        let call = Call {
            table: table.into(),
            purpose,
        };
        Self {
            call,
            method,
            path,
            token: None,
            body: None,
        }
    }

    pub(super) fn with_token(self, token: Option<&String>) -> Self {
        Self {
            token: token.cloned(),
            ..self
        }
    }

    pub(super) fn with_body(self, body: &impl Serialize) -> Self {
        Self {
            body: Some(to_json(body)),
            ..self
        }
    }

    pub(super) fn send(self, out: &mut Outbox) {
        out.emit(Effect::Live(LiveEffect::Request(self)));
    }
}
