//! A live game's state, as its events have made it.

use super::{Event, LiveGame, MAX_MOVES, Move, Phase, SeatNumber, Setup};
use crate::Player;
use crate::contest::{Exit, Score, Terms};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Occupant {
    pub name: String,
    /// A bot's level, or `None` for a person.
    pub bot: Option<u8>,
    /// Whether a bot plays for this person, until they return.
    pub is_lent: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MadeMove {
    pub player: SeatNumber,
    pub made: Move,
    spent: u64,
}

#[derive(Clone, Copy, Debug)]
struct Departure {
    player: Player,
    why: Exit,
    after_moves: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TakebackRequest {
    /// The first move to withdraw.
    pub number: usize,
    /// Whoever asked comes first.
    pub agreed: Vec<SeatNumber>,
}

/// Two of these are equal for as long as one turn lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurnId {
    moves: usize,
    takebacks: u32,
    mover: Option<SeatNumber>,
}

#[derive(Clone, Debug)]
pub struct Table<G> {
    pub setup: Setup,
    pub game: G,
    /// How many events it has had.
    pub events: u64,
    /// Without those that were withdrawn.
    pub moves: Vec<MadeMove>,
    pub takebacks: u32,
    pub takeback_request: Option<TakebackRequest>,
    /// The id of the match's next game.
    pub rematch: Option<String>,
    seats: Vec<Option<Occupant>>,
    has_started: bool,
    departures: Vec<Departure>,
}

/// An error says why an event does not fit. A server makes no such event.
impl<G: LiveGame> Table<G> {
    pub fn new(first: &Event) -> Result<Self, String> {
        let Event::Created { setup, score } = first else {
            return Err("its first event does not create it".into());
        };
        let game = empty_game::<G>(setup, score)?;
        Ok(Self {
            setup: setup.clone(),
            seats: vec![None; game.seat_count() as usize],
            game,
            events: 1,
            moves: Vec::new(),
            takebacks: 0,
            takeback_request: None,
            rematch: None,
            has_started: false,
            departures: Vec::new(),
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
                    name: name.clone(),
                    bot,
                    is_lent: false,
                };
                *self.seat_mut(player)? = Some(occupant);
                self.name_seats();
            }
            Event::Unseated { player } => {
                *self.seat_mut(player)? = None;
                self.name_seats();
            }
            Event::Started => self.has_started = true,
            Event::Move {
                player,
                x,
                y,
                swap,
                spent,
            } => {
                let made = Move::from_fields(x, y, swap).ok_or("a move has no cell")?;
                self.make(player, made, spent.unwrap_or(0))?;
            }
            Event::Out { player, why } => self.put_out(player, why)?,
            Event::TakebackAgreed { player, number } => {
                let agreed = Vec::new();
                let request = self
                    .takeback_request
                    .get_or_insert(TakebackRequest { number, agreed });
                request.agreed.push(player);
            }
            Event::TakebackRefused { .. } => self.takeback_request = None,
            Event::Takeback { number } => self.take_back(number)?,
            Event::Lent { player } => self.occupant_mut(player)?.is_lent = true,
            Event::Returned { player } => self.occupant_mut(player)?.is_lent = false,
            Event::Rematch { ref id } => self.rematch = Some(id.clone()),
        }
        self.events += 1;
        Ok(())
    }

    fn make(&mut self, player: SeatNumber, made: Move, spent: u64) -> Result<(), String> {
        if self.turn() != Some(player) {
            return Err("a move is out of turn".into());
        }
        self.game.check(made)?;
        self.game.make_checked(made);
        self.game.charge_last_move(spent);
        self.moves.push(MadeMove {
            player,
            made,
            spent,
        });
        // A person who moves on has answered a request. A bot is not asked.
        if self.is_in_person(player) || self.phase() == Phase::Over {
            self.takeback_request = None;
        }
        Ok(())
    }

    fn put_out(&mut self, number: SeatNumber, why: Exit) -> Result<(), String> {
        let player = Player::new(number).filter(|&player| self.game.put_out(player, why));
        self.departures.push(Departure {
            player: player.ok_or("a player cannot go out")?,
            why,
            after_moves: self.moves.len(),
        });
        self.takeback_request = None;
        Ok(())
    }

    /// Plays the game again without those moves, so that it keeps no trace of them.
    fn take_back(&mut self, number: usize) -> Result<(), String> {
        if !self.may_withdraw(number) {
            return Err("a move cannot be withdrawn".into());
        }
        self.moves.truncate(number - 1);
        self.game = empty_game(&self.setup, &self.game.terms().score)?;
        self.name_seats();
        let mut departures = self.departures.iter().peekable();
        for index in 0..=self.moves.len() {
            while let Some(departure) = departures.next_if(|next| next.after_moves == index) {
                self.game.put_out(departure.player, departure.why);
            }
            if let Some(kept) = self.moves.get(index) {
                self.game.make_checked(kept.made);
                self.game.charge_last_move(kept.spent);
            }
        }
        self.takebacks += 1;
        self.takeback_request = None;
        Ok(())
    }

    /// A name that several people have gets their seat's number after it.
    fn name_seats(&mut self) {
        let count_called = |name: &str| {
            let occupants = self.seats.iter().flatten();
            occupants.filter(|occupant| occupant.name == name).count()
        };
        for (player, occupant) in (1..).filter_map(Player::new).zip(&self.seats) {
            match occupant {
                Some(Occupant {
                    name, bot: None, ..
                }) if count_called(name) > 1 => {
                    self.game
                        .name_seat(player, &format!("{name} #{player}"), None);
                }
                Some(occupant) => self.game.name_seat(player, &occupant.name, occupant.bot),
                None => self.game.name_seat(player, "", None),
            }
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

    pub fn seat_numbers(&self) -> impl Iterator<Item = SeatNumber> + use<G> {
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
        let occupant = self.occupant(seat);
        occupant.is_some_and(|occupant| occupant.bot.is_none() && !occupant.is_lent)
    }

    fn is_playing(&self, seat: SeatNumber) -> bool {
        Player::new(seat).is_some_and(|player| self.game.standings().is_playing(player))
    }

    pub fn has_person_playing(&self) -> bool {
        self.seat_numbers()
            .any(|seat| self.is_in_person(seat) && self.is_playing(seat))
    }

    pub fn is_out(&self, seat: SeatNumber) -> bool {
        let mut departures = self.departures.iter();
        departures.any(|departure| departure.player.number() == seat)
    }

    pub fn phase(&self) -> Phase {
        if !self.has_started {
            Phase::Waiting
        } else if self.game.is_over() || self.moves.len() >= MAX_MOVES {
            Phase::Over
        } else {
            Phase::Playing
        }
    }

    /// `None` unless the game is being played.
    pub fn turn(&self) -> Option<SeatNumber> {
        (self.phase() == Phase::Playing).then(|| self.game.to_move().number())
    }

    pub fn turn_id(&self) -> TurnId {
        TurnId {
            moves: self.moves.len(),
            takebacks: self.takebacks,
            mover: self.turn(),
        }
    }

    /// Whether the player to move is losing time.
    pub fn is_clock_running(&self) -> bool {
        let Some(mover) = self.turn().filter(|_| self.setup.clock.is_some()) else {
            return false;
        };
        // One player starts a rematch for all, so the others may not be there yet.
        let is_rematch = !self.game.terms().score.is_empty();
        let has_begun = self
            .moves
            .iter()
            .any(|made| !is_rematch || made.player == mover);
        has_begun && self.is_in_person(mover)
    }

    /// Those who have made a winning row, in that order, or else the last one left.
    pub fn winners(&self) -> Vec<SeatNumber> {
        let mut winners = self.game.winners();
        if winners.is_empty() && self.phase() == Phase::Over {
            winners.extend(self.game.standings().leader());
        }
        winners.into_iter().map(Player::number).collect()
    }

    /// Nobody may have gone out since the move, for that is final.
    pub fn may_withdraw(&self, number: usize) -> bool {
        let last_departure = self.departures.last();
        let fixed_moves = last_departure.map_or(0, |departure| departure.after_moves);
        self.phase() == Phase::Playing && (fixed_moves + 1..=self.moves.len()).contains(&number)
    }

    /// The number of the move that a player could ask to take back, which is their last.
    pub fn move_to_take_back(&self, seat: SeatNumber) -> Option<usize> {
        let number = self.moves.iter().rposition(|made| made.player == seat)? + 1;
        self.may_withdraw(number).then_some(number)
    }

    pub fn takeback_asker(&self) -> Option<SeatNumber> {
        self.takeback_request.as_ref()?.agreed.first().copied()
    }

    /// The people who must agree before move `number` is withdrawn: those who still play, even if
    /// they are away, and a winner who has retired since that move.
    pub fn voters(&self, number: usize) -> impl Iterator<Item = SeatNumber> {
        let withdrawn = self.moves.get(number.wrapping_sub(1)..).unwrap_or_default();
        self.seat_numbers().filter(move |&seat| {
            let is_person = self
                .occupant(seat)
                .is_some_and(|occupant| occupant.bot.is_none());
            let is_affected =
                self.is_playing(seat) || withdrawn.iter().any(|made| made.player == seat);
            is_person && is_affected
        })
    }
}

/// Seat 0 gets an index that no table has.
fn index_of(seat: SeatNumber) -> usize {
    usize::try_from(seat.wrapping_sub(1)).unwrap_or(usize::MAX)
}

fn empty_game<G: LiveGame>(setup: &Setup, score: &Score) -> Result<G, String> {
    let mut terms = Terms::new(setup.for_places, setup.clock);
    terms.score = score.clone();
    G::set_up(setup, terms)
}
