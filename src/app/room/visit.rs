//! All that the page knows of the room that it has open, and who it is there.

use super::boards::Boards;
use super::connection::{Connection, Problem};
use super::seat::Seat;
use super::{Action, Address, Board, Call, Dialog, Effect, Keys, Out, ShownGame, Tab};
use crate::app::live::Answer;
use crate::play::history::record::from_json;
use crate::room::MemberNumber;
use crate::room::description::{
    Description, MemberDescription, Message, Status, TournamentDescription,
};
use crate::room::request::Greeting;
use crate::text;

pub struct Visit {
    id: String,
    is_projector: bool,
    keys: Keys,
    /// The tokens of a link. Each takes the place of the stored one only once the server knows it.
    on_trial: Greeting,
    /// A member's token from a link, while this browser has another.
    offered: Option<String>,
    is_unsaved: bool,
    connection: Connection,
    room: Option<Description>,
    /// `None` until the server has said who this is.
    status: Option<Status>,
    seat: Seat,
    boards: Boards,
    tab: Tab,
    earlier_tournament: Option<TournamentDescription>,
}

impl Visit {
    pub(super) fn new(address: Address, keys: Keys, out: &mut Out) -> Self {
        out.emit(Effect::ReplaceAddress(address.without_tokens().to_string()));
        let mut offered = address
            .token
            .filter(|token| Some(token) != keys.token.as_ref());
        Self {
            connection: Connection::open(&address.room, address.is_projector, out),
            id: address.room,
            is_projector: address.is_projector,
            on_trial: Greeting {
                token: offered.take_if(|_| keys.token.is_none()),
                host_token: address.host_token,
            },
            offered,
            keys,
            is_unsaved: false,
            room: None,
            status: None,
            seat: Seat::default(),
            boards: Boards::default(),
            tab: Tab::default(),
            earlier_tournament: None,
        }
    }

    pub(super) fn update(&mut self, action: Action, out: &mut Out) {
        match action {
            Action::Tick => self.connection.on_tick(out),
            Action::Heard { attempt, text } if self.connection.is_current(attempt) => {
                self.on_heard(text, out)
            }
            Action::Answered(Call::Describe { attempt }, reply)
                if self.connection.is_current(attempt) =>
            {
                self.on_described(Answer::of(reply), out);
            }
            Action::Answered(Call::Tournament, reply) => match Answer::of(reply) {
                Answer::Done(body) => self.earlier_tournament = from_json(&body).ok(),
                failed => out.fail(failed.failure()),
            },
            // A server on the wrong database has no such room either, so only a person decides this.
            Action::ForgetRoom => self.forget(out),
            Action::NotStored => self.is_unsaved = true,
            Action::ShowStandings(tab) => self.show_standings(tab, out),
            Action::ShowGame(seating) => self.seat.show(seating),
            Action::Stay => self.seat.stay(),
            Action::BackToRoom => self.seat.leave(),
            Action::SwitchSeat => {
                out.show(None);
                self.try_offered_token(out);
            }
            _ => {}
        }
        if let Some(room) = &self.room {
            self.seat.follow(room, out.now);
        }
    }

    fn greeting(&self) -> Greeting {
        let Self { on_trial, keys, .. } = self;
        // A projector is nobody's seat, so it must not keep a member present.
        let token = on_trial
            .token
            .clone()
            .or(keys.token.clone())
            .filter(|_| !self.is_projector);
        Greeting {
            token,
            host_token: on_trial.host_token.clone().or(keys.host_token.clone()),
        }
    }

    fn on_described(&mut self, answer: Answer, out: &mut Out) {
        if let Some(room) = self.connection.on_described(answer, &self.greeting(), out) {
            self.on_room(room, out);
        } else if self.connection.problem() == Some(Problem::NoSuchRoom) {
            self.room = None;
            self.seat.leave();
            out.show(None);
        }
    }

    fn on_heard(&mut self, text: Option<String>, out: &mut Out) {
        let Some(Ok(message)) = text.as_deref().map(Message::read) else {
            return self.connection.break_off(Problem::Lost, out);
        };
        self.connection.on_heard(out);
        match message {
            Message::Room(room) => self.on_room(*room, out),
            Message::Status(status) if status.greeted => self.on_status(status, out),
            Message::Status(_) => {}
            Message::Board(news) => _ = self.boards.add(news),
        }
    }

    fn on_room(&mut self, room: Description, out: &mut Out) {
        self.boards.keep_those_of(&room);
        let is_another_round = self
            .room
            .as_ref()
            .is_some_and(|old| old.round != room.round);
        if is_another_round {
            self.tab = Tab::default();
        }
        if self.keys.opens_anything() && self.keys.name != room.name {
            self.keys.name.clone_from(&room.name);
            self.store_keys(out);
        }
        self.room = Some(room);
    }

    fn on_status(&mut self, status: Status, out: &mut Out) {
        if self.on_trial.token.is_some() || self.on_trial.host_token.is_some() {
            let were_known = self.end_trial(&status, out);
            if !were_known {
                out.fail(text::stale_room_link());
                return self.connection.connect(out);
            }
        }
        if self.offered.is_some() && self.status.is_none() {
            match status.you {
                Some(_) => out.show(Some(Dialog::SwitchSeat)),
                None => return self.try_offered_token(out),
            }
        }
        if self.you().is_some() && status.you.is_none() {
            self.seat.leave();
            out.show(None);
        }
        if let Some(seating) = status.table.clone() {
            self.seat.call_to(seating);
        }
        self.status = Some(status);
    }

    /// Keeps the tokens on trial that the server knows, and returns whether it knows them all.
    fn end_trial(&mut self, status: &Status, out: &mut Out) -> bool {
        let mut tried = std::mem::take(&mut self.on_trial);
        if let Some(token) = tried.token.take_if(|_| status.you.is_some()) {
            self.keys.token = Some(token);
            self.seat = Seat::default();
        }
        if let Some(token) = tried.host_token.take_if(|_| status.host) {
            self.keys.host_token = Some(token);
        }
        self.store_keys(out);
        tried.token.is_none() && tried.host_token.is_none()
    }

    fn try_offered_token(&mut self, out: &mut Out) {
        self.on_trial.token = self.offered.take();
        self.connection.connect(out);
    }

    fn show_standings(&mut self, tab: Tab, out: &mut Out) {
        self.tab = tab;
        if let Tab::Tournament(number) = tab {
            self.connection
                .get(&format!("/tournaments/{number}"), Call::Tournament, out);
        }
    }

    /// They may be from another tab. A socket shows its tokens only once, so new ones need another.
    pub(super) fn take_keys(&mut self, keys: Keys, out: &mut Out) {
        let old = std::mem::replace(&mut self.keys, keys);
        if old.token != self.keys.token || old.host_token != self.keys.host_token {
            self.status = None;
            self.connection.connect(out);
        }
    }

    pub(super) fn change_keys(&mut self, change: impl FnOnce(&mut Keys), out: &mut Out) {
        let mut keys = self.keys.clone();
        change(&mut keys);
        self.take_keys(keys, out);
        self.store_keys(out);
    }

    pub(super) fn forget(&self, out: &mut Out) {
        out.emit(Effect::Forget(self.id.clone()));
        out.emit(Effect::Go(String::new()));
    }

    fn store_keys(&self, out: &mut Out) {
        out.emit(Effect::Store(self.id.clone(), self.keys.clone()));
    }

    pub(super) fn into_keys(self) -> Keys {
        self.keys
    }

    pub(super) fn keys(&self) -> &Keys {
        &self.keys
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn is_projector(&self) -> bool {
        self.is_projector
    }

    /// `None` until it is known, and once it is gone.
    pub fn room(&self) -> Option<&Description> {
        self.room.as_ref()
    }

    pub fn problem(&self) -> Option<&'static str> {
        self.connection.problem().map(Problem::sentence)
    }

    /// Whether the server has no such room, while this browser has keys to it.
    pub fn may_be_forgotten(&self) -> bool {
        self.connection.problem() == Some(Problem::NoSuchRoom) && self.keys.opens_anything()
    }

    pub fn you(&self) -> Option<MemberNumber> {
        self.status.as_ref()?.you
    }

    pub fn own_member(&self) -> Option<&MemberDescription> {
        self.room()?.member(self.you()?)
    }

    /// Whether the server has said that this is no member.
    pub fn is_stranger(&self) -> bool {
        self.status
            .as_ref()
            .is_some_and(|status| status.you.is_none())
    }

    /// Whether this browser has been a member, and the server no longer knows its token.
    pub fn has_lost_seat(&self) -> bool {
        self.is_stranger() && self.keys.token.is_some()
    }

    pub fn is_host(&self) -> bool {
        self.status.as_ref().is_some_and(|status| status.host)
    }

    /// Whether the browser has refused to keep the keys.
    pub fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    /// With the tokens that hold, for another device.
    pub fn private_address(&self) -> Address {
        Address {
            token: self.keys.token.clone().filter(|_| self.you().is_some()),
            host_token: self.keys.host_token.clone().filter(|_| self.is_host()),
            ..Address::of(&self.id)
        }
    }

    /// With the address of its own page.
    pub fn shown_game(&self) -> Option<(&ShownGame, String)> {
        let shown = self.seat.shown()?;
        let has_seat = self
            .you()
            .and_then(|you| shown.seating.seat_of(you))
            .is_some();
        let token = self.keys.token.as_deref().filter(|_| has_seat);
        Some((shown, shown.address(token)))
    }

    pub fn board(&self, game: &str) -> Option<&Board> {
        self.boards.get(game)
    }

    /// The one whose standings are shown. `None` for those of all time.
    pub fn shown_tournament(&self) -> Option<&TournamentDescription> {
        let latest = self.room()?.tournament.as_ref();
        match self.tab {
            Tab::AllTime => None,
            Tab::LatestTournament => latest,
            Tab::Tournament(number) => {
                let fetched = self.earlier_tournament.as_ref();
                fetched
                    .filter(|fetched| fetched.number == number)
                    .or(latest)
            }
        }
    }
}
