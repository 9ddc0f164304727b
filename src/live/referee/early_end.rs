//! Agreeing to a draw, or to abandon the game.

use super::{Decision, Referee, TableRules, conflict};
use crate::live::request::EndVote;
use crate::live::{EarlyEnd, Event, SeatNumber};

impl<R: TableRules> Referee<R> {
    pub(super) fn vote_on_end(
        &self,
        player: SeatNumber,
        EndVote {
            end,
            agree,
            is_answer,
        }: EndVote,
    ) -> Decision {
        let table = &self.table;
        if agree && table.early_end == Some(end) {
            return Ok(Vec::new());
        }
        self.expect_playing()?;
        if !table.end_voters().any(|voter| voter == player) {
            return conflict("only those who are in the game have a say");
        }
        let agreed = match &table.end_offer {
            Some(open) if open.end != end => return conflict("another offer is open"),
            Some(_) if !agree => return Ok(vec![Event::EndRefused { player }]),
            Some(open) if open.agreed.contains(&player) => return Ok(Vec::new()),
            Some(open) => &open.agreed[..],
            None if !agree || is_answer => return Ok(Vec::new()),
            None if !table.may_offer(player, EarlyEnd::Abandon) => {
                return conflict("you can offer once between two moves");
            }
            None if !table.may_offer(player, end) => return conflict("a bot is offered no draw"),
            None => {
                self.expect_room_for_events()?;
                &[]
            }
        };
        let mut events = vec![Event::EndAgreed { player, end }];
        if table
            .end_voters()
            .all(|voter| voter == player || agreed.contains(&voter))
        {
            events.push(Event::Ended { end });
        }
        Ok(events)
    }
}
