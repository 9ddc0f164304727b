//! A live game's state, as its events have made it.

mod clock;
mod early_end;
mod takebacks;
mod teams;

pub use takebacks::{Denial, DeniedTakeback};

use super::{EarlyEnd, Event, MAX_MOVES, MoveFields, Phase, SeatNumber, Setup};
use crate::Player;
use crate::play::{Deed, Exit, Game, Outcome, Proxy, Rules, Seat};
use clock::Tally;
use early_end::EndOffer;
use takebacks::TakebackRequest;
use teams::Departure;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Occupant {
    /// Its name is as it was typed.
    pub seat: Seat,
    /// Whether a bot plays for this person, until they return.
    pub is_lent: bool,
    /// `None` unless this person has left their team.
    pub departure: Option<Departure>,
    /// Whether the host has given the seat a new token, which anyone may hold.
    pub is_reissued: bool,
}

impl Occupant {
    fn proxy(&self) -> Option<Proxy> {
        if self.is_lent {
            return Some(Proxy::StandIn);
        }
        self.is_reissued.then_some(Proxy::NewLink)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MadeMove {
    pub player: SeatNumber,
    pub made: MoveFields,
    proxy: Option<Proxy>,
    spent: u64,
}

impl MadeMove {
    pub fn is_stand_in(&self) -> bool {
        self.proxy == Some(Proxy::StandIn)
    }
}

/// Two of these are equal for as long as one turn lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurnId {
    moves: usize,
    takebacks: u32,
    mover: Option<SeatNumber>,
}

#[derive(Clone, Debug)]
pub struct Table<R: Rules> {
    pub setup: Setup,
    pub game: Game<R>,
    /// How many events it has had.
    pub events: u64,
    /// Without those that were withdrawn.
    pub moves: Vec<MadeMove>,
    pub takeback_request: Option<TakebackRequest>,
    /// The last request, if it came to nothing. It is kept until its asker's next move.
    pub denied_takeback: Option<DeniedTakeback>,
    pub end_offer: Option<EndOffer>,
    /// How the game has been ended early, by its players or by its room.
    pub early_end: Option<EarlyEnd>,
    /// Whether that was the room's doing.
    pub was_stopped: bool,
    /// The id of the match's next game.
    pub rematch: Option<String>,
    seats: Vec<Option<Occupant>>,
    /// One for each side, since a team shares its clock.
    tallies: Vec<Tally>,
    granted_takebacks: Vec<TakebackRequest>,
    /// Since the last move.
    have_offered_to_end: Vec<SeatNumber>,
    has_started: bool,
    /// How many moves had been made when someone last went out. That is final, and so are they.
    final_moves: usize,
}

/// An error says why an event does not fit. A server makes no such event.
impl<R: Rules> Table<R> {
    pub fn new(first: &Event) -> Result<Self, String>
    where
        R: TryFrom<Setup, Error = String>,
    {
        let Event::Created { setup, score } = first else {
            return Err("its first event does not create it".into());
        };
        let game = setup.new_game(R::try_from(setup.clone())?, score);
        if game.is_over() || !game.standings().winners().is_empty() {
            return Err("the opening leaves nothing to play for".into());
        }
        Ok(Self {
            setup: setup.clone(),
            seats: vec![None; game.seat_count() as usize],
            tallies: vec![Tally::default(); game.rules().players() as usize],
            game,
            events: 1,
            moves: Vec::new(),
            takeback_request: None,
            denied_takeback: None,
            granted_takebacks: Vec::new(),
            end_offer: None,
            early_end: None,
            was_stopped: false,
            have_offered_to_end: Vec::new(),
            rematch: None,
            has_started: false,
            final_moves: 0,
        })
    }

    pub fn apply(&mut self, event: &Event) -> Result<(), String> {
        match *event {
            Event::Created { .. } => return Err("it is created twice".into()),
            Event::Seated {
                player,
                ref name,
                bot,
            } => {
                let occupant = Occupant {
                    seat: Seat {
                        name: name.clone(),
                        colour: None,
                        bot,
                    },
                    is_lent: false,
                    departure: None,
                    is_reissued: false,
                };
                *self.seat_mut(player)? = Some(occupant);
                self.name_seats();
            }
            Event::Unseated { player } => {
                *self.seat_mut(player)? = None;
                self.name_seats();
            }
            Event::Reissued { player } => self.occupant_mut(player)?.is_reissued = true,
            Event::Teams { ref teams } => self.set_teams(teams)?,
            Event::Started => self.has_started = true,
            Event::Move {
                player,
                made,
                spent,
                // An older event lacks it, and the seat tells as much.
                stand_in: _,
            } => self.make(player, made, spent.unwrap_or(0))?,
            Event::Out { player, why } => self.put_out(player, why)?,
            Event::Left { player, .. } => self.leave_team(player)?,
            Event::TakebackAgreed { player, number } => self.note_agreement(player, number),
            Event::TakebackRefused { player } => {
                self.drop_takeback_request(player, Denial::Refused { by: player });
            }
            Event::Takeback { number } => self.take_back(number)?,
            Event::EndAgreed { player, end } => self.note_agreement_to_end(player, end),
            Event::EndRefused { .. } => self.end_offer = None,
            Event::Ended { end } => self.end_as_agreed(end)?,
            Event::Stopped => {
                self.was_stopped = true;
                self.end_early(EarlyEnd::Draw);
            }
            Event::Lent { player } => self.occupant_mut(player)?.is_lent = true,
            Event::Returned { player } => {
                let occupant = self.occupant_mut(player)?;
                occupant.is_lent = false;
                occupant.departure = None;
            }
            Event::Rematch { ref id, .. } => self.rematch = Some(id.clone()),
        }
        self.events += 1;
        Ok(())
    }

    fn make(&mut self, player: SeatNumber, made: MoveFields, spent: u64) -> Result<(), String> {
        if self.turn() != Some(player) || !made.is_one_move() {
            return Err("a move is out of turn, or has no cell".into());
        }
        self.add_move(MadeMove {
            player,
            made,
            proxy: self.occupant(player).and_then(Occupant::proxy),
            spent,
        })?;
        if self.moves.len() >= MAX_MOVES && !self.game.is_over() {
            self.game.declare(Deed::Draw);
        }
        self.denied_takeback
            .take_if(|denied| denied.asker == player);
        self.weigh_end_offer_after_move_of(player);
        // A person who moves on has answered a request. A bot is not asked.
        if self.is_in_person(player) || self.phase() == Phase::Over {
            self.drop_takeback_request(player, Denial::Lapsed);
        }
        Ok(())
    }

    fn add_move(&mut self, new: MadeMove) -> Result<(), String> {
        let checked = new.made.checked_in(&self.game)?;
        let side = self.game.side_of(self.game.turn());
        let played = self.game.play(checked);
        debug_assert_eq!(played, Ok(()));
        self.game.charge_move(new.spent);
        if let Some(proxy) = new.proxy {
            self.game
                .terms
                .note_proxy(self.game.history().shown(), proxy);
        }
        self.tallies[index_of(side.number())].add(new.spent);
        self.moves.push(new);
        Ok(())
    }

    fn put_out(&mut self, number: SeatNumber, why: Exit) -> Result<(), String> {
        let player = self.game.player_at(number);
        if !player.is_some_and(|player| self.game.put_out(player, why)) {
            return Err("a player cannot go out".into());
        }
        self.final_moves = self.moves.len();
        self.end_offer = None;
        self.drop_takeback_request(number, Denial::Lapsed);
        Ok(())
    }

    /// A name that several people have gets their seat's number after it.
    fn name_seats(&mut self) {
        let count_called = |name: &str| {
            let occupants = self.seats.iter().flatten();
            occupants
                .filter(|occupant| occupant.seat.name == name)
                .count()
        };
        for (number, occupant) in (1..).zip(&self.seats) {
            let mut seat = occupant
                .as_ref()
                .map(|occupant| occupant.seat.clone())
                .unwrap_or_default();
            if !seat.name.is_empty() && count_called(&seat.name) > 1 {
                seat.name += &format!(" #{number}");
            }
            *self.game.seats.seat_mut(number) = seat;
        }
    }

    fn seat_mut(&mut self, seat: SeatNumber) -> Result<&mut Option<Occupant>, String> {
        let index = index_of(seat);
        self.seats
            .get_mut(index)
            .ok_or("a seat does not exist".into())
    }

    fn occupant_mut(&mut self, seat: SeatNumber) -> Result<&mut Occupant, String> {
        self.seat_mut(seat)?.as_mut().ok_or("a seat is free".into())
    }

    pub fn seat_numbers(&self) -> impl Iterator<Item = SeatNumber> + use<R> {
        1..=self.seats.len() as u64
    }

    pub fn occupant(&self, seat: SeatNumber) -> Option<&Occupant> {
        self.seats.get(index_of(seat))?.as_ref()
    }

    pub fn free_seats(&self) -> impl Iterator<Item = SeatNumber> {
        self.seat_numbers()
            .filter(|&seat| self.occupant(seat).is_none())
    }

    /// Whether a person has the seat, and has not lent it.
    pub fn is_in_person(&self, seat: SeatNumber) -> bool {
        self.is_person(seat) && !self.is_lent(seat)
    }

    pub fn is_lent(&self, seat: SeatNumber) -> bool {
        self.occupant(seat).is_some_and(|occupant| occupant.is_lent)
    }

    pub fn is_person(&self, seat: SeatNumber) -> bool {
        self.occupant(seat)
            .is_some_and(|occupant| occupant.seat.bot.is_none())
    }

    pub fn is_playing(&self, seat: SeatNumber) -> bool {
        self.is_player_in_game(seat) && !self.has_left(seat)
    }

    /// The seat's player may be a team, which plays on without a member who has left.
    fn is_player_in_game(&self, seat: SeatNumber) -> bool {
        let player = self.game.player_at(seat);
        player.is_some_and(|player| self.game.standings().is_playing(player))
    }

    pub fn has_person_playing(&self) -> bool {
        self.seat_numbers()
            .any(|seat| self.is_in_person(seat) && self.is_playing(seat))
    }

    /// Of the seat's player, who may be a team.
    pub fn exit_of(&self, seat: SeatNumber) -> Option<Exit> {
        self.game.standings().exit_of(self.game.player_at(seat)?)
    }

    pub fn is_out(&self, seat: SeatNumber) -> bool {
        self.exit_of(seat).is_some() || self.has_left(seat)
    }

    /// Who has gone out since the last move, and why.
    pub fn last_exit(&self) -> Option<(Player, Exit)> {
        match self.game.shown().deed {
            Deed::Exit(player, why) => Some((player, why)),
            _ => None,
        }
    }

    pub fn phase(&self) -> Phase {
        if !self.has_started {
            Phase::Waiting
        } else if self.game.is_over() || self.early_end.is_some() {
            Phase::Over
        } else {
            Phase::Playing
        }
    }

    /// `None` unless the game is being played.
    pub fn turn(&self) -> Option<SeatNumber> {
        (self.phase() == Phase::Playing).then(|| self.game.seat_to_move())
    }

    /// Those who have yet to answer the open request, or else the open offer to end the game.
    pub fn awaited_voters(&self) -> Vec<SeatNumber> {
        let (mut voters, agreed): (Vec<_>, _) = match (&self.takeback_request, &self.end_offer) {
            (Some(request), _) => (self.voters(request.number).collect(), &request.agreed),
            (None, Some(offer)) => (self.end_voters().collect(), &offer.agreed),
            (None, None) => return Vec::new(),
        };
        voters.retain(|voter| !agreed.contains(voter));
        voters
    }

    pub fn turn_id(&self) -> TurnId {
        TurnId {
            moves: self.moves.len(),
            takebacks: self.takebacks(),
            mover: self.turn(),
        }
    }

    /// The seats of those whose stones have won, in that order, or else of whoever has first place.
    pub fn winners(&self) -> Vec<SeatNumber> {
        let mut winners = self.game.standings().winners().to_vec();
        if winners.is_empty() {
            winners.extend(self.game.outcome().and_then(Outcome::winner));
        }
        winners
            .into_iter()
            .flat_map(|winner| self.game.seats_of(winner))
            .collect()
    }
}

/// Seat 0 gets an index that no table has.
fn index_of(seat: SeatNumber) -> usize {
    usize::try_from(seat.wrapping_sub(1)).unwrap_or(usize::MAX)
}
