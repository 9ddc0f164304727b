//! The tables that members open, and the start and the end of any game.

use super::command::{Decided, Decision, NewGame};
use super::pairing::Past;
use super::request::NewTable;
use super::{
    MAX_GAMES, MemberNumber, Round, RunningGame, Seating, State, TableNumber, WaitingTable,
};
use crate::live::Setup;
use crate::live::referee::{Entrant, RoomOrder, conflict, invalid};

impl State {
    /// The table, outside the rounds, at which a member waits or plays. They have one at most.
    pub fn own_table_of(&self, member: MemberNumber) -> Option<TableNumber> {
        let waiting = self
            .waiting
            .iter()
            .find(|table| table.members.contains(&member));
        let mut seatings = self.running.iter().map(|game| &game.seating);
        let playing =
            seatings.find(|seating| seating.round.is_none() && seating.seat_of(member).is_some());
        waiting
            .map(|table| table.table)
            .or(playing.map(|seating| seating.table))
    }
}

impl Decision<'_> {
    /// A member who is at a table already gets no other, so that a retry opens none.
    pub(super) fn open_table(&mut self, member: MemberNumber, table: &NewTable) -> Decided {
        if self.state.own_table_of(member).is_some() {
            return Ok(());
        }
        self.expect_games_within_limit(1)?;
        let table = WaitingTable {
            table: self.next_table_number(),
            setup: table.setup.as_ref().unwrap_or(&self.state.setup).clone(),
            members: vec![member],
        };
        self.state.waiting.push(table);
        Ok(())
    }

    /// A member who waits at another table leaves that.
    pub(super) fn sit(&mut self, member: MemberNumber, number: TableNumber) -> Decided {
        if self.state.own_table_of(member) == Some(number) {
            return Ok(());
        }
        self.expect_table(number)?;
        self.leave_waiting_table(member);
        if let Some(other) = self.state.own_table_of(member) {
            return conflict(format!("your game at table {other} is still on"));
        }
        let Some(table) = self
            .state
            .waiting
            .iter_mut()
            .find(|table| table.table == number)
        else {
            return conflict(format!("table {number} has started, or has closed"));
        };
        table.members.push(member);
        if table.members.len() as u64 == table.setup.seat_count() {
            self.start_table(member, number)?;
        }
        Ok(())
    }

    pub(super) fn stand_up(&mut self, member: MemberNumber, number: TableNumber) -> Decided {
        self.expect_table(number)?;
        if self.state.own_table_of(member) != Some(number) {
            return Ok(());
        }
        self.leave_waiting_table(member);
        if self.state.own_table_of(member).is_some() {
            return conflict("the game has started");
        }
        Ok(())
    }

    pub(super) fn start_table(&mut self, member: MemberNumber, number: TableNumber) -> Decided {
        self.expect_table(number)?;
        if self.state.own_table_of(member) != Some(number) {
            return conflict(format!("you have no seat at table {number}"));
        }
        let Some(table) = self
            .state
            .waiting
            .extract_if(.., |table| table.table == number)
            .next()
        else {
            return Ok(());
        };
        self.expect_games_within_limit(1)?;
        let earlier = self
            .room
            .seatings()
            .filter(|seating| seating.round.is_none());
        let seats = table.setup.seat_count() as usize;
        let members =
            Past::of(&table.members, earlier).seat(&table.members, seats, &mut self.random);
        self.start_game(number, table.setup, members, None);
        Ok(())
    }

    pub(super) fn end_table(&mut self, number: TableNumber) -> Decided {
        self.expect_table(number)?;
        self.state.waiting.retain(|table| table.table != number);
        self.stop_games(|seating| seating.table == number);
        Ok(())
    }

    pub(super) fn leave_waiting_table(&mut self, member: MemberNumber) {
        for table in &mut self.state.waiting {
            table.members.retain(|&other| other != member);
        }
        self.state.waiting.retain(|table| !table.members.is_empty());
    }

    pub(super) fn next_table_number(&mut self) -> TableNumber {
        self.state.last_table += 1;
        self.state.last_table
    }

    pub(super) fn start_game(
        &mut self,
        table: TableNumber,
        setup: Setup,
        members: Vec<Option<MemberNumber>>,
        round: Option<Round>,
    ) {
        let entrant = |number: &Option<MemberNumber>| {
            let member = self.state.member((*number)?)?;
            Some(Entrant {
                name: member.name.clone(),
                token: member.token.clone(),
            })
        };
        let entrants = members.iter().map(entrant).collect();
        let id = (self.context.new_id)();
        let seating = Seating {
            table,
            game: id.clone(),
            kind: setup.game,
            members,
            round,
            started_at: self.context.now,
        };
        self.state.running.push(RunningGame {
            seating,
            orders: Vec::new(),
        });
        self.new_games.push(NewGame {
            id,
            setup,
            entrants,
        });
    }

    pub(super) fn stop_games(&mut self, is_chosen: impl Fn(&Seating) -> bool) {
        for game in &mut self.state.running {
            if is_chosen(&game.seating) {
                game.orders.push(RoomOrder::Stop);
            }
        }
    }

    pub(super) fn expect_games_within_limit(&self, count: usize) -> Decided {
        if self.room.results.len() + self.state.running.len() + count > MAX_GAMES {
            return invalid(format!("a room has at most {MAX_GAMES} games"));
        }
        Ok(())
    }

    fn expect_table(&self, number: TableNumber) -> Decided {
        if !(1..=self.state.last_table).contains(&number) {
            return invalid(format!("there is no table {number}"));
        }
        Ok(())
    }
}
