//! What the others can do about someone who is away: lend their seat to a bot, claim the game, or
//! give them a new token.

use super::{Context, Decision, Referee, Refusal, TableRules, TokenHash, conflict};
use crate::live::{Event, Pace, SeatNumber};
use crate::play::Exit;

impl<R: TableRules> Referee<R> {
    pub(super) fn lend(
        &self,
        asker: SeatNumber,
        player: SeatNumber,
        context: &Context,
    ) -> Decision {
        if self.table.is_lent(player) {
            return Ok(Vec::new());
        }
        if self.table.setup.pace() == Pace::Days {
            return conflict("no bot stands in at a table that is played over days");
        }
        self.expect_waiting_for(asker, player)?;
        expect_away(player, context)?;
        self.expect_turn_to_have_lasted(context.patience, context)?;
        self.expect_room_for_events()?;
        Ok(vec![Event::Lent { player }])
    }

    pub(super) fn returning(&self, player: SeatNumber) -> Option<Event> {
        let is_awaited = self.table.awaits_return_of(player);
        is_awaited.then_some(Event::Returned { player })
    }

    pub(super) fn claim(
        &self,
        asker: SeatNumber,
        player: SeatNumber,
        context: &Context,
    ) -> Decision {
        if self.table.is_out(player) {
            return Ok(Vec::new());
        }
        self.expect_waiting_for(asker, player)?;
        if self.table.is_clock_running() {
            return conflict("the clock decides how long a turn may last");
        }
        self.expect_turn_to_have_lasted(context.claim_after, context)?;
        Ok(vec![self.exit(player, Exit::Forfeited)])
    }

    pub(super) fn reissue(
        &self,
        player: SeatNumber,
        token: &TokenHash,
        context: &Context,
    ) -> Decision {
        let holder = self.seat_of(token);
        if holder == Some(player) {
            return Ok(Vec::new());
        }
        if holder.is_some() || self.revoked.contains(token) {
            return conflict("this key has been used before");
        }
        if !self.table.is_person(player) {
            return conflict(format!("no person has seat {player}"));
        }
        expect_away(player, context)?;
        self.expect_room_for_events()?;
        Ok(vec![Event::Reissued { player }])
    }

    fn expect_waiting_for(&self, asker: SeatNumber, player: SeatNumber) -> Result<(), Refusal> {
        if self.expect_playing()? != player || !self.table.is_in_person(player) || asker == player {
            return conflict(format!(
                "seat {player} is not that of another person who is to move"
            ));
        }
        if !self.table.is_playing(asker) {
            return conflict("only those who are in the game have a say");
        }
        Ok(())
    }

    fn expect_turn_to_have_lasted(&self, wait: u64, context: &Context) -> Result<(), Refusal> {
        let waited = context.now.saturating_sub(self.turn_began_at);
        if waited < wait {
            let seconds = (wait - waited).div_ceil(1000);
            return conflict(format!("the player has {seconds} more seconds to move"));
        }
        Ok(())
    }
}

fn expect_away(player: SeatNumber, context: &Context) -> Result<(), Refusal> {
    if context.connected.contains(&player) {
        return conflict(format!("seat {player} is connected"));
    }
    Ok(())
}
