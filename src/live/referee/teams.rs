//! Choosing teams, leaving one, and pointing at a cell for one.

use super::{Decision, Referee, Refusal, TableRules, TokenHash, conflict, invalid};
use crate::live::{Event, MoveFields, Phase, Pointing, SeatNumber, Signal};
use crate::play::{Exit, Teams};

impl<R: TableRules> Referee<R> {
    pub(super) fn set_teams(&self, teams: &Teams) -> Decision {
        if self.table.game.teams() == Some(teams) {
            return Ok(Vec::new());
        }
        if !self.table.fits(teams) {
            return invalid("the table has another number of teams or of seats");
        }
        if self.table.phase() != Phase::Waiting {
            return conflict("the game has started");
        }
        self.expect_room_for_events()?;
        let teams = teams.clone();
        Ok(vec![Event::Teams { teams }])
    }

    /// One member cannot lose the game for the others, so only a team's last person takes it out.
    pub(super) fn exit(&self, player: SeatNumber, why: Exit) -> Event {
        if self.table.team_mates_of(player).is_empty() {
            Event::Out { player, why }
        } else {
            Event::Left { player, why }
        }
    }

    /// What the holder of a token shows their team by pointing at a cell. It changes nothing.
    pub fn point(&self, token: &TokenHash, at: MoveFields) -> Result<Signal, Refusal> {
        let player = self.expect_seat(token)?;
        let (Some(x), Some(y), false) = (at.x, at.y, at.swap) else {
            return invalid("pointing needs x and y");
        };
        self.expect_playing()?;
        if self.table.game.teams().is_none() || !self.table.is_playing(player) {
            return conflict("only the members of a team that is in the game can point");
        }
        at.checked_in(&self.table.game).map_err(Refusal::Invalid)?;
        Ok(Signal::Pointing(Pointing { player, x, y }))
    }
}
