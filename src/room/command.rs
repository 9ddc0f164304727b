//! Decides who may do what in a room. It turns a command into a change, or refuses it.

use super::request::{MemberEdit, NewRound, NewTable, RoomEdit};
use super::{GameResult, MemberNumber, Room, SeatResult, Seating, State, TableNumber};
use crate::live::Setup;
use crate::live::referee::{Entrant, Refusal, TokenHash, checked_name};

#[derive(Clone, Debug)]
pub enum Command {
    /// With the hash of the token that the member is to have.
    Join {
        name: String,
        token: TokenHash,
    },
    By(TokenHash, Request),
}

/// What the holder of a token asks for. A setup in it must be one that a room can play.
#[derive(Clone, Debug)]
pub enum Request {
    Edit(RoomEdit),
    /// With the hash of the token that the host is to have from now on.
    HandOver(TokenHash),
    EditMember(MemberNumber, MemberEdit),
    Reissue(MemberNumber, TokenHash),
    Remove(MemberNumber),
    StartRound(NewRound),
    EndRound(u32),
    EndTournament(u32),
    OpenTable(NewTable),
    Sit(TableNumber),
    StandUp(TableNumber),
    /// Bots take the seats that are free.
    StartTable(TableNumber),
    EndTable(TableNumber),
}

/// What a decision depends on, besides the room.
pub struct Context {
    /// In milliseconds since 1970.
    pub now: u64,
    /// The members who have been seen lately.
    pub present: Vec<MemberNumber>,
    pub seed: u64,
    pub new_id: fn() -> String,
}

/// All of it is stored, or none.
pub struct Change {
    pub state: State,
    pub results: Vec<GameResult>,
    pub new_games: Vec<NewGame>,
    /// A member whose games must get their name as it is now, or none if they have left.
    pub renamed: Option<MemberNumber>,
}

pub struct NewGame {
    pub id: String,
    pub setup: Setup,
    pub entrants: Vec<Option<Entrant>>,
}

/// A decision that is being made. The other files of this folder have its methods.
pub(super) struct Decision<'a> {
    pub room: &'a Room,
    pub context: &'a Context,
    pub random: fastrand::Rng,
    /// It starts as the room's.
    pub state: State,
    pub new_games: Vec<NewGame>,
    pub renamed: Option<MemberNumber>,
}

pub(super) type Decided = Result<(), Refusal>;

impl Room {
    /// If what was asked for is so already, the change has the same state.
    pub fn decide(&self, command: &Command, context: &Context) -> Result<Change, Refusal> {
        let mut decision = Decision {
            room: self,
            context,
            random: fastrand::Rng::with_seed(context.seed),
            state: self.state.clone(),
            new_games: Vec::new(),
            renamed: None,
        };
        match command {
            Command::Join { name, token } => decision.join(name, token)?,
            Command::By(token, request) => decision.decide(token, request)?,
        }
        Ok(Change {
            state: decision.state,
            results: Vec::new(),
            new_games: decision.new_games,
            renamed: decision.renamed,
        })
    }

    /// Counts the games that have ended, by their ids, and takes every order as given.
    pub fn count(&self, ended: Vec<(String, Vec<SeatResult>)>) -> Change {
        let mut state = self.state.clone();
        let mut results = Vec::new();
        for (id, seats) in ended {
            let found = state
                .running
                .extract_if(.., |game| game.seating.game == id)
                .next();
            let seating: Option<Seating> = found.map(|game| game.seating);
            results.extend(seating.map(|seating| GameResult { seating, seats }));
        }
        for game in &mut state.running {
            game.orders.clear();
        }
        Change {
            state,
            results,
            new_games: Vec::new(),
            renamed: None,
        }
    }

    pub fn apply(&mut self, change: Change) {
        self.state = change.state;
        self.results.extend(change.results);
    }
}

impl State {
    pub fn expect_host(&self, token: &TokenHash) -> Decided {
        if self.host != *token {
            return Err(Refusal::Unauthorized("this needs the host's token".into()));
        }
        Ok(())
    }

    fn expect_member(&self, token: &TokenHash) -> Result<MemberNumber, Refusal> {
        let unknown = || Refusal::Unauthorized("this needs a member's token".into());
        Ok(self.holder_of(token).ok_or_else(unknown)?.number)
    }

    fn expect_host_or(&self, member: MemberNumber, token: &TokenHash) -> Decided {
        if self.expect_member(token) == Ok(member) {
            return Ok(());
        }
        self.expect_host(token)
    }
}

impl Decision<'_> {
    fn decide(&mut self, token: &TokenHash, request: &Request) -> Decided {
        let before = &self.room.state;
        let asker = || before.expect_member(token);
        match *request {
            Request::Edit(ref edit) => {
                before.expect_host(token)?;
                self.edit(edit)
            }
            // A retry bears the old token, and has the new one's key.
            Request::HandOver(ref new_token) if *new_token == before.host => Ok(()),
            Request::HandOver(ref new_token) => {
                before.expect_host(token)?;
                self.hand_over(new_token)
            }
            Request::EditMember(member, ref edit) => {
                if edit.name.is_some() {
                    before.expect_host(token)?;
                }
                before.expect_host_or(member, token)?;
                self.edit_member(member, edit)
            }
            Request::Reissue(member, ref new_token) => {
                before.expect_host(token)?;
                self.reissue(member, new_token)
            }
            // A member who has left may not have had the answer.
            Request::Remove(member)
                if before.member(member).is_none() && before.revoked.contains(token) =>
            {
                Ok(())
            }
            Request::Remove(member) => {
                before.expect_host_or(member, token)?;
                self.remove(member)
            }
            Request::StartRound(round) => {
                before.expect_host(token)?;
                self.start_round(round)
            }
            Request::EndRound(number) => {
                before.expect_host(token)?;
                self.end_round(number)
            }
            Request::EndTournament(number) => {
                before.expect_host(token)?;
                self.end_tournament(number)
            }
            Request::OpenTable(ref table) => self.open_table(asker()?, table),
            Request::Sit(table) => self.sit(asker()?, table),
            Request::StandUp(table) => self.stand_up(asker()?, table),
            Request::StartTable(table) => self.start_table(asker()?, table),
            Request::EndTable(table) => {
                before.expect_host(token)?;
                self.end_table(table)
            }
        }
    }

    fn edit(&mut self, edit: &RoomEdit) -> Decided {
        if let Some(name) = &edit.name {
            self.state.name = checked_name(name)?;
        }
        if let Some(setup) = &edit.setup {
            self.state.setup = setup.clone();
        }
        if let Some(is_closed) = edit.closed {
            self.state.is_closed = is_closed;
        }
        Ok(())
    }
}
