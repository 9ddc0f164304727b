//! Deleting a live game gives its seat up, so that nobody waits for it, and then forgets its tokens.

use super::calls::Answer;
use super::messages::{CredentialsFor, Purpose};
use super::{ApiRequest, Credentials, LiveEffect};
use crate::app::{Effect, Outbox};
use crate::text;

/// `held` are the credentials, if they are in memory.
pub(super) fn leave(
    table: String,
    was_finished: bool,
    held: Option<&Credentials>,
    out: &mut Outbox,
) {
    match held {
        _ if was_finished => forget(table, out),
        Some(held) => give_up_seat(table, held.clone(), out),
        None => out.emit(Effect::Live(LiveEffect::LoadCredentials(
            table,
            CredentialsFor::Leaving,
        ))),
    }
}

pub(super) fn give_up_seat(table: String, held: Credentials, out: &mut Outbox) {
    if held.token.is_none() {
        return leave_before_start(table, held, out);
    }
    let resignation = ApiRequest::new(
        "POST",
        &table,
        "/resign",
        Purpose::ResignToLeave(held.clone()),
    );
    resignation.with_token(held.token.as_ref()).send(out);
}

pub(super) fn on_resigned(table: String, held: Credentials, answer: &Answer, out: &mut Outbox) {
    match answer {
        Answer::Refused(409) => leave_before_start(table, held, out),
        _ => on_left(table, answer, out),
    }
}

/// A host frees every seat, since the others may be waiting for them to start the game.
fn leave_before_start(table: String, held: Credentials, out: &mut Outbox) {
    let (route, token) = match (held.host_token, held.seat) {
        (Some(host_token), _) => ("/seats".into(), Some(host_token)),
        (None, Some(seat)) => (format!("/seats/{seat}"), held.token),
        (None, None) => return forget(table, out),
    };
    ApiRequest::new("DELETE", &table, &route, Purpose::UnseatToLeave)
        .with_token(token.as_ref())
        .send(out);
}

/// If the server has not heard, the token is kept, since nothing else could end the wait.
pub(super) fn on_left(table: String, answer: &Answer, out: &mut Outbox) {
    match answer {
        Answer::Unanswered | Answer::TooMany => out.report(text::could_not_leave()),
        Answer::Done(_) | Answer::Refused(_) | Answer::NoServer => forget(table, out),
    }
}

fn forget(table: String, out: &mut Outbox) {
    out.emit(Effect::Live(LiveEffect::Forget(table)));
}
