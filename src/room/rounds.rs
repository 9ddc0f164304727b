//! Tournaments and their rounds.

use super::command::{Decided, Decision};
use super::pairing::Past;
use super::request::{NewRound, NewTournament};
use super::state::{Groups, Tournament};
use super::{Format, MAX_IN_ALL_PLAY_ALL, MAX_ROUNDS, MemberNumber, Round};
use crate::live::referee::{Refusal, conflict, invalid};

impl Decision<'_> {
    pub(super) fn start_round(&mut self, request: NewRound) -> Decided {
        let last = self.state.last_round;
        if (1..=last).contains(&request.number) {
            return Ok(());
        }
        if request.number != last + 1 {
            return conflict(format!("the next round is number {}", last + 1));
        }
        if self.state.is_round_on() {
            return conflict(format!("a game of round {last} is still on"));
        }
        let mut tournament = self.tournament_for(request.tournament)?;
        let people = self.people_to_seat();
        if people.is_empty() {
            return conflict("nobody is present");
        }
        let seatings = self.room.seatings();
        let earlier = seatings.filter(|seating| seating.is_of_tournament(tournament.number));
        let past = Past::of(&people, earlier);
        let groups = match tournament.format {
            Format::Swiss => self.pair_by_points(&tournament, &past),
            Format::AllPlayAll => self.take_scheduled_round(&mut tournament, &past, &people)?,
        };
        self.expect_games_within_limit(groups.len())?;

        let round = Round {
            number: request.number,
            tournament: tournament.number,
        };
        for group in groups {
            let members = past.seat(&group, self.seats(), &mut self.random);
            let table = self.next_table_number();
            self.start_game(table, self.state.setup.clone(), members, Some(round));
        }
        for member in people {
            self.leave_waiting_table(member);
        }
        tournament.rounds_started += 1;
        self.state.tournament = Some(tournament);
        self.state.last_round = round.number;
        Ok(())
    }

    pub(super) fn end_round(&mut self, number: u32) -> Decided {
        if !(1..=self.state.last_round).contains(&number) {
            return invalid(format!("there is no round {number}"));
        }
        self.stop_games(|seating| seating.is_of_round(number));
        Ok(())
    }

    pub(super) fn end_tournament(&mut self, number: u32) -> Decided {
        match &mut self.state.tournament {
            Some(latest) if number == latest.number => {
                latest.rounds = Some(latest.rounds_started);
                latest.schedule.clear();
                self.stop_games(|seating| seating.is_of_tournament(number));
                Ok(())
            }
            Some(latest) if (1..latest.number).contains(&number) => Ok(()),
            _ => invalid(format!("there is no tournament {number}")),
        }
    }

    /// The one that is asked for, or the one that is on, or else a Swiss one with no set length.
    fn tournament_for(&self, asked: Option<NewTournament>) -> Result<Tournament, Refusal> {
        let latest = self.state.tournament.as_ref();
        if let Some(latest) = latest.filter(|latest| asked.is_none() && latest.has_rounds_left()) {
            return Ok(latest.clone());
        }
        let NewTournament { format, rounds } = asked.unwrap_or_default();
        if rounds.is_some() && format == Format::AllPlayAll {
            return invalid("all play all has as many rounds as it needs");
        }
        if rounds.is_some_and(|rounds| !(1..=MAX_ROUNDS).contains(&rounds)) {
            return invalid(format!("a tournament has 1 to {MAX_ROUNDS} rounds"));
        }
        Ok(Tournament {
            number: latest.map_or(1, |latest| latest.number + 1),
            format,
            rounds_started: 0,
            rounds,
            schedule: Vec::new(),
        })
    }

    /// In the order of their numbers.
    fn people_to_seat(&self) -> Vec<MemberNumber> {
        let willing = self.state.members.iter().filter(|member| !member.sits_out);
        let numbers = willing.map(|member| member.number);
        numbers
            .filter(|number| self.context.present.contains(number))
            .collect()
    }

    fn seats(&self) -> usize {
        self.state.setup.seat_count() as usize
    }

    fn pair_by_points(&mut self, tournament: &Tournament, past: &Past) -> Groups {
        let standings = self.room.standings(Some(tournament.number));
        let points_of = |member| {
            let own = standings.iter().find(|standing| standing.member == member);
            own.map_or(0, |standing| standing.points)
        };
        past.swiss_round(points_of, self.seats(), &mut self.random)
    }

    /// When someone has come or gone, the pairs that have yet to meet get a new schedule.
    fn take_scheduled_round(
        &mut self,
        tournament: &mut Tournament,
        past: &Past,
        people: &[MemberNumber],
    ) -> Result<Groups, Refusal> {
        if people.len() > MAX_IN_ALL_PLAY_ALL && tournament.rounds_started == 0 {
            return invalid(format!(
                "all play all is for {MAX_IN_ALL_PLAY_ALL} people at most"
            ));
        }
        // A crowd of late-comers must not hold the round up. They get the rounds that were left.
        if people.len() > MAX_IN_ALL_PLAY_ALL {
            tournament.schedule.clear();
            return Ok(past.swiss_round(|_| 0, self.seats(), &mut self.random));
        }
        let next = tournament.schedule.first();
        if !next.is_some_and(|groups| fits(groups, people, self.seats())) {
            tournament.schedule = past.all_play_all(self.seats(), &mut self.random);
        }
        tournament.rounds = Some(tournament.rounds_started + tournament.schedule.len() as u32);
        Ok(tournament.schedule.remove(0))
    }
}

/// Whether a round seats just these people, at as few tables as can be.
fn fits(groups: &Groups, people: &[MemberNumber], seats: usize) -> bool {
    let mut seated = groups.concat();
    seated.sort_unstable();
    seated == people
        && groups.len() == people.len().div_ceil(seats)
        && groups.iter().all(|group| group.len() <= seats)
}
