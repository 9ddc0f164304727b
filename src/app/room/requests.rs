//! What people ask of a room. One request is on its way at a time, and each can be sent again.

use crate::live::referee::checked_name;
use serde::Serialize;

use super::{Address, Ask, Call, Dialog, Effect, Keys, Out, RoomPage, Visit};
use crate::app::live::{Answer, ApiRequest, RETRY_MS};
use crate::live::LONGEST_NAME;
use crate::live::request::{Created, Join, Reissue};
use crate::play::history::record::{from_json, to_json};
use crate::room::request::{MemberToken, NewRoom, NewTable};
use crate::room::{MAX_GAMES, MAX_MEMBERS};
use crate::text;

/// After so many, whoever has asked may no longer want it.
const MOST_TRIES: u32 = 3;

#[derive(Default)]
pub(super) struct Requests {
    pending: Option<ApiRequest<Call>>,
    tries: u32,
    again_at: Option<f64>,
}

impl Requests {
    pub fn is_busy(&self) -> bool {
        self.pending.is_some()
    }

    fn send(&mut self, request: ApiRequest<Call>, out: &mut Out) {
        out.emit(Effect::Request(request.clone()));
        self.pending = Some(request);
        self.tries += 1;
    }

    pub fn retry_if_due(&mut self, out: &mut Out) {
        if self.again_at.take_if(|at| *at <= out.now).is_some()
            && let Some(request) = self.pending.take()
        {
            self.send(request, out);
        }
    }

    /// Returns whether the answer is the last word on the pending request.
    fn settle(&mut self, number: u64, answer: &Answer, out: &Out) -> bool {
        let call = self.pending.as_ref().map(|request| &request.call);
        if !matches!(call, Some(&Call::Asked(own, _)) if own == number) {
            return false;
        }
        if matches!(answer, Answer::Unanswered) && self.tries < MOST_TRIES {
            self.again_at = Some(out.now + RETRY_MS);
            return false;
        }
        *self = Self::default();
        true
    }
}

impl RoomPage {
    pub(super) fn ask(&mut self, ask: Ask) {
        if self.requests.is_busy() {
            return;
        }
        self.out.fault = self.objection_to(&ask);
        if self.out.fault.is_none()
            && let Some(request) = self.request_for(ask)
        {
            self.requests.send(request, &mut self.out);
        }
    }

    fn objection_to(&self, ask: &Ask) -> Option<String> {
        let name = ask.name()?.trim();
        if checked_name(name).is_err() {
            return Some(text::bad_player_name(LONGEST_NAME));
        }
        // Someone whose first try may have worked is not warned of their own name.
        let visit = self
            .visit()
            .filter(|visit| visit.keys().join_key.is_none())?;
        let mut names = visit
            .room()?
            .members
            .iter()
            .map(|member| member.name.to_lowercase());
        let is_taken =
            matches!(ask, Ask::Join(_)) && names.any(|other| other == name.to_lowercase());
        is_taken.then(|| text::name_is_taken(name))
    }

    fn request_for(&mut self, ask: Ask) -> Option<ApiRequest<Call>> {
        let fresh_key = (self.out.new_key)();
        let call = Call::Asked(self.out.random.u64(..), Box::new(ask.clone()));
        if let Ask::Create(name, setup) = ask {
            self.key_for_new_room = self.key_for_new_room.take().or(fresh_key);
            let body = json(NewRoom {
                name,
                setup,
                key: self.key_for_new_room.clone(),
            });
            return Some(ApiRequest {
                call,
                method: "POST",
                path: "api/rooms".into(),
                token: None,
                body,
            });
        }
        let visit = self.visit.as_mut()?;
        keep_key_for(&ask, visit, fresh_key.clone(), &mut self.out);
        let Keys {
            token,
            host_token,
            join_key,
            host_key,
            ..
        } = visit.keys().clone();
        let host = host_token.filter(|_| visit.is_host());
        let either = host.clone().or(token.clone());
        let (method, route, token, body) = match ask {
            Ask::Create(..) => return None,
            Ask::Edit(edit) => ("PATCH", String::new(), host, json(edit)),
            Ask::Delete => ("DELETE", String::new(), host, None),
            Ask::TakeOver(old) => (
                "POST",
                "/host".into(),
                Some(old),
                json(Reissue { key: host_key }),
            ),
            Ask::Join(name) => (
                "POST",
                "/members".into(),
                None,
                json(Join {
                    name,
                    key: join_key,
                }),
            ),
            Ask::EditMember(member, edit) => {
                ("PATCH", format!("/members/{member}"), either, json(edit))
            }
            Ask::Reissue(member) => (
                "POST",
                format!("/members/{member}/token"),
                host,
                json(Reissue { key: fresh_key }),
            ),
            Ask::Remove(member) => ("DELETE", format!("/members/{member}"), host, None),
            Ask::Leave(member) => ("DELETE", format!("/members/{member}"), token, None),
            Ask::StartRound(round) => ("POST", "/rounds".into(), host, json(round)),
            Ask::EndRound(round) => ("POST", format!("/rounds/{round}/end"), host, None),
            Ask::EndTournament(number) => {
                ("POST", format!("/tournaments/{number}/end"), host, None)
            }
            Ask::OpenTable(setup) => (
                "POST",
                "/tables".into(),
                token,
                json(NewTable { setup: Some(setup) }),
            ),
            Ask::Sit(table) => ("POST", format!("/tables/{table}/seats"), token, None),
            Ask::StandUp(table) => ("DELETE", format!("/tables/{table}/seats"), token, None),
            Ask::StartTable(table) => ("POST", format!("/tables/{table}/start"), token, None),
            Ask::EndTable(table) => ("POST", format!("/tables/{table}/end"), host, None),
        };
        let path = format!("api/rooms/{}{route}", visit.id());
        Some(ApiRequest {
            call,
            method,
            path,
            token,
            body,
        })
    }

    pub(super) fn on_answer(&mut self, number: u64, ask: Ask, answer: Answer) {
        if !self.requests.settle(number, &answer, &self.out) {
            return;
        }
        match (&ask, answer) {
            (_, Answer::Done(body)) => self.on_done(ask, &body),
            // Its first try has worked.
            (Ask::Delete, Answer::Refused(404)) => self.on_done(ask, ""),
            (Ask::Create(..), failed) => self.out.fail(failed.failure_to_make()),
            (_, Answer::Refused(status)) => self.on_refused(ask, status),
            (_, failed) => self.out.fail(failed.failure()),
        }
    }

    fn on_done(&mut self, ask: Ask, body: &str) {
        let out = &mut self.out;
        let Some(visit) = &mut self.visit else {
            return self.on_created(ask, body);
        };
        // The settings stay open, to show what they have become.
        if out.dialog != Some(Dialog::Settings) || !matches!(ask, Ask::Edit(_)) {
            out.show(None);
        }
        match ask {
            Ask::Join(_) if let Ok(MemberToken { token, .. }) = from_json(body) => {
                visit.change_keys(
                    |keys| (keys.token, keys.join_key) = (Some(token), None),
                    out,
                );
            }
            Ask::TakeOver(_) if let Ok(Created { host_token, .. }) = from_json(body) => {
                visit.change_keys(
                    |keys| (keys.host_token, keys.host_key) = (Some(host_token), None),
                    out,
                );
            }
            Ask::Reissue(_) if let Ok(MemberToken { member, token }) = from_json(body) => {
                out.show(Some(Dialog::NewLink(member, token)));
            }
            Ask::Leave(_) => {
                visit.change_keys(|keys| keys.token = None, out);
            }
            Ask::Delete => visit.forget(out),
            _ => {}
        }
    }

    fn on_created(&mut self, ask: Ask, body: &str) {
        let (Ask::Create(name, _), Ok(Created { id, host_token })) = (ask, from_json(body)) else {
            return self.out.fail(text::needs_server());
        };
        self.key_for_new_room = None;
        let keys = Keys {
            name,
            host_token: Some(host_token),
            ..Keys::default()
        };
        self.known.push((id.clone(), keys.clone()));
        self.out.emit(Effect::Go(Address::of(&id).to_string()));
        self.out.emit(Effect::Store(id, keys));
    }

    fn on_refused(&mut self, ask: Ask, status: u16) {
        let out = &mut self.out;
        let Some(visit) = &mut self.visit else {
            return;
        };
        let room = visit.room();
        let is_nearly_spent = room.is_some_and(|room| room.games + MAX_MEMBERS > MAX_GAMES);
        let why = match (&ask, status) {
            (Ask::Join(_), 409) if room.is_some_and(|room| room.closed) => {
                text::room_is_closed().into()
            }
            (Ask::Join(_), 409) if room.is_some_and(|room| room.members.len() >= MAX_MEMBERS) => {
                text::room_is_full(MAX_MEMBERS)
            }
            (Ask::TakeOver(_), _) => text::stale_room_link().into(),
            (Ask::StartRound(_) | Ask::OpenTable(_), 422) if is_nearly_spent => {
                text::room_has_all_its_games(text::grouped(MAX_GAMES as u64))
            }
            _ => text::room_has_moved_on().into(),
        };
        out.fail(why);
        if let Ask::Join(_) = ask {
            visit.change_keys(|keys| keys.join_key = None, out);
        }
    }
}

fn json(body: impl Serialize) -> Option<String> {
    Some(to_json(&body))
}

/// A request whose answer is a token gets a key that is stored first, unless it has one already.
fn keep_key_for(ask: &Ask, visit: &mut Visit, fresh_key: Option<String>, out: &mut Out) {
    match ask {
        Ask::Join(_) if visit.keys().join_key.is_none() => {
            visit.change_keys(|keys| keys.join_key = fresh_key, out)
        }
        Ask::TakeOver(_) if visit.keys().host_key.is_none() => {
            visit.change_keys(|keys| keys.host_key = fresh_key, out)
        }
        _ => {}
    }
}
