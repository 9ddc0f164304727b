//! The Rooms page. It has no document and no board, so it has a small model of its own.
//!
//! A game is played on its own page, which this one shows in a frame. So the room's socket stays
//! open all evening, and can take the screen to a table and back.

mod address;
mod boards;
mod connection;
mod keys;
mod messages;
mod requests;
mod seat;
#[cfg(test)]
mod tests;
mod visit;
mod words;

pub use address::Address;
pub use boards::Board;
pub use keys::Keys;
pub use messages::{Action, Ask, Call, Dialog, Effect, Tab};
pub use seat::{ShownGame, site_of};
pub use visit::Visit;
pub use words::{HostStep, Row, describe_setup, usual_setup};

use super::live::Answer;
use crate::text;
use requests::Requests;

/// The format that `src/pages.tsv` lists the page under.
pub const FORMAT: &str = "filotto-room";

pub struct RoomPage {
    /// The room that is open. Without one, the page offers to make one.
    visit: Option<Visit>,
    /// The rooms that this browser has keys to, by their ids.
    known: Vec<(String, Keys)>,
    requests: Requests,
    /// With it, asking twice makes one room.
    key_for_new_room: Option<String>,
    out: Out,
}

/// What the parts want of the world, and what they want shown.
struct Out {
    /// In milliseconds since 1970.
    now: f64,
    random: fastrand::Rng,
    /// It makes a secret that nobody can guess.
    new_key: fn() -> Option<String>,
    effects: Vec<Effect>,
    dialog: Option<Dialog>,
    /// Why the last thing that was asked for has failed.
    fault: Option<String>,
    remark: Option<&'static str>,
}

impl Out {
    fn emit(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    fn fail(&mut self, why: impl Into<String>) {
        self.fault = Some(why.into());
    }

    fn show(&mut self, dialog: Option<Dialog>) {
        self.dialog = dialog;
        self.fault = None;
        self.remark = None;
    }
}

impl RoomPage {
    pub fn new(seed: u64, new_key: fn() -> Option<String>) -> Self {
        let out = Out {
            now: 0.0,
            random: fastrand::Rng::with_seed(seed),
            new_key,
            effects: Vec::new(),
            dialog: None,
            fault: None,
            remark: None,
        };
        Self {
            visit: None,
            known: Vec::new(),
            requests: Requests::default(),
            key_for_new_room: None,
            out,
        }
    }

    pub fn update(&mut self, now: f64, action: Action) -> Vec<Effect> {
        self.out.now = now;
        match action {
            Action::Stored(known) => self.take_stored(known),
            Action::Arrive(fragment) => self.arrive(&fragment),
            Action::Show(dialog) => self.out.show(dialog),
            Action::Fail(why) => self.out.fail(why),
            Action::Ask(ask) => self.ask(ask),
            Action::Answered(Call::Asked(number, ask), reply) => {
                self.on_answer(number, *ask, Answer::of(reply))
            }
            Action::Copy(text) => self.out.emit(Effect::Copy(text)),
            Action::Copied(true) => self.out.remark = Some(text::copied()),
            Action::Copied(false) => self.out.fail(text::cannot_copy()),
            other => {
                self.requests.retry_if_due(&mut self.out);
                if let Some(visit) = &mut self.visit {
                    visit.update(other, &mut self.out);
                }
            }
        }
        std::mem::take(&mut self.out.effects)
    }

    fn take_stored(&mut self, known: Vec<(String, Keys)>) {
        if let Some(visit) = &mut self.visit {
            let own = known.iter().find(|(id, _)| id == visit.id());
            if let Some((_, keys)) = own {
                visit.take_keys(keys.clone(), &mut self.out);
            }
        }
        self.known = known;
    }

    fn arrive(&mut self, fragment: &str) {
        self.out.show(None);
        self.out.emit(Effect::Disconnect);
        self.requests = Requests::default();
        let earlier = self.visit.take();
        let Some(address) = Address::read(fragment) else {
            if fragment.len() > 1 {
                self.out.fail(text::unknown_room_link());
            }
            return;
        };
        // The browser may have refused to store the keys that this tab holds.
        let held = earlier
            .filter(|visit| visit.id() == address.room)
            .map(Visit::into_keys);
        let stored = self.known.iter().find(|(id, _)| *id == address.room);
        let keys = held
            .or(stored.map(|(_, keys)| keys.clone()))
            .unwrap_or_default();
        let offered_room = address.hand_over.clone();
        self.visit = Some(Visit::new(address, keys, &mut self.out));
        if let Some(token) = offered_room {
            self.out.show(Some(Dialog::TakeOver(token)));
        }
    }

    pub fn visit(&self) -> Option<&Visit> {
        self.visit.as_ref()
    }

    /// Each with its id.
    pub fn known_rooms(&self) -> impl Iterator<Item = &(String, Keys)> {
        self.known.iter().filter(|(_, keys)| keys.opens_anything())
    }

    pub fn dialog(&self) -> Option<&Dialog> {
        self.out.dialog.as_ref()
    }

    pub fn fault(&self) -> Option<&str> {
        self.out.fault.as_deref()
    }

    pub fn remark(&self) -> Option<&'static str> {
        self.out.remark
    }

    pub fn is_busy(&self) -> bool {
        self.requests.is_busy()
    }

    pub fn now(&self) -> f64 {
        self.out.now
    }
}
