//! Keeps a socket to a room open, and connects again when it breaks or falls silent.

use super::{Call, Effect, Out};
use crate::app::live::timing::{
    LONG_PAUSE_MS, LONGEST_CONNECTING_MS, LONGEST_SILENCE_MS, PAUSE_MS,
};
use crate::app::live::{Answer, ApiRequest};
use crate::play::history::record::{from_json, to_json};
use crate::room::description::Description;
use crate::room::request::Greeting;
use crate::text;

pub struct Connection {
    /// From the pages' folder.
    path: String,
    wants_boards: bool,
    /// Names the latest attempt, so that a reply to an earlier one is recognised.
    attempt: u64,
    state: State,
    /// It stays until the connection works again.
    problem: Option<Problem>,
    has_worked: bool,
}

#[derive(Clone, Copy)]
enum State {
    /// It is being made, or is open. It counts as broken if nothing is heard by the deadline.
    Listening {
        deadline: f64,
    },
    Pausing {
        until: f64,
    },
    Ended,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Problem {
    Lost,
    /// Something else has answered, such as a plain host of files.
    NoServer,
    NoSuchRoom,
}

impl Problem {
    pub fn sentence(self) -> &'static str {
        match self {
            Self::Lost => text::reconnecting(),
            Self::NoServer => text::needs_server(),
            Self::NoSuchRoom => text::no_such_room(),
        }
    }
}

impl Connection {
    pub fn open(room: &str, wants_boards: bool, out: &mut Out) -> Self {
        let path = format!("api/rooms/{room}");
        let mut connection = Self {
            path,
            wants_boards,
            attempt: 0,
            state: State::Ended,
            problem: None,
            has_worked: false,
        };
        connection.connect(out);
        connection
    }

    pub fn problem(&self) -> Option<Problem> {
        self.problem
    }

    pub fn is_current(&self, attempt: u64) -> bool {
        attempt == self.attempt
    }

    /// It first asks over HTTP, since a browser does not say why a socket was refused.
    pub fn connect(&mut self, out: &mut Out) {
        self.disconnect(out);
        self.state = State::Listening {
            deadline: out.now + LONGEST_CONNECTING_MS,
        };
        self.get(
            "",
            Call::Describe {
                attempt: self.attempt,
            },
            out,
        );
    }

    /// The route follows the room's own path.
    pub fn get(&self, route: &str, call: Call, out: &mut Out) {
        let path = format!("{}{route}", self.path);
        out.emit(Effect::Request(ApiRequest {
            call,
            method: "GET",
            path,
            token: None,
            body: None,
        }));
    }

    /// Returns the room, if the answer has it. The socket then opens.
    pub fn on_described(
        &mut self,
        answer: Answer,
        greeting: &Greeting,
        out: &mut Out,
    ) -> Option<Description> {
        let problem = match answer {
            Answer::Done(body) if let Ok(description) = from_json(&body) => {
                let query = if self.wants_boards {
                    "?boards=true"
                } else {
                    ""
                };
                out.emit(Effect::Connect {
                    attempt: self.attempt,
                    path: format!("{}/events{query}", self.path),
                    greeting: to_json(greeting),
                });
                return Some(description);
            }
            Answer::Refused(404) => Problem::NoSuchRoom,
            // Once a server has answered here, this is only its proxy, or a network's login page.
            Answer::Done(_) | Answer::NoServer if !self.has_worked => Problem::NoServer,
            _ => Problem::Lost,
        };
        self.break_off(problem, out);
        None
    }

    pub fn on_heard(&mut self, out: &Out) {
        self.state = State::Listening {
            deadline: out.now + LONGEST_SILENCE_MS,
        };
        self.problem = None;
        self.has_worked = true;
    }

    pub fn break_off(&mut self, problem: Problem, out: &mut Out) {
        self.disconnect(out);
        let mut pause = |range| State::Pausing {
            until: out.now + f64::from(out.random.u32(range)),
        };
        self.state = match problem {
            Problem::Lost => pause(PAUSE_MS),
            Problem::NoServer => pause(LONG_PAUSE_MS),
            Problem::NoSuchRoom => State::Ended,
        };
        self.problem = Some(problem);
    }

    pub fn on_tick(&mut self, out: &mut Out) {
        match self.state {
            State::Listening { deadline } if deadline <= out.now => {
                self.break_off(Problem::Lost, out)
            }
            State::Pausing { until } if until <= out.now => self.connect(out),
            _ => {}
        }
    }

    fn disconnect(&mut self, out: &mut Out) {
        self.attempt = out.random.u64(1..);
        out.emit(Effect::Disconnect);
    }
}
