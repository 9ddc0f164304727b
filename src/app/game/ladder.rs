//! How far someone has climbed through the bots.

use super::{Character, LineUp, NewGame, PageRules};
use crate::Player;
use crate::app::{Effect, Memo, Outbox};
use crate::play::{Game, SeatNumber};
use crate::text;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Ladder {
    /// The highest rung whose bot has been beaten. Those below it count as beaten too.
    climbed: u8,
}

/// The lowest is 1.
fn rung_of<R: PageRules>(level: u8) -> Option<u8> {
    let index = R::LADDER.iter().position(|&own| own == level)?;
    Some(index as u8 + 1)
}

/// That of the bot whom the person in this seat has beaten.
fn rung_beaten<R: PageRules>(game: &Game<R>, own_seat: SeatNumber) -> Option<u8> {
    let winner = game.outcome()?.winner()?;
    let has_won = game.player_at(own_seat) == Some(winner);
    let is_duel = game.rules().has_ladder() && game.seat_count() == 2;
    let level = game.seats.bot(1).or(game.seats.bot(2))?;
    rung_of::<R>(level).filter(|_| has_won && is_duel)
}

impl Ladder {
    /// With the highest rung that is beaten, it makes a link that starts the next game.
    pub const LINK_PREFIX: &str = "#ladder=";

    pub fn climbed_to(rung: u8) -> Self {
        Self { climbed: rung }
    }

    pub(super) fn take_memos(&mut self, memos: &[Memo]) {
        self.climbed = self.climbed.max(Memo::highest_rung(memos));
    }

    /// For a game in which a move has just been made here.
    pub(super) fn note_result<R: PageRules>(
        &mut self,
        game: &Game<R>,
        own_seat: SeatNumber,
        out: &mut Outbox,
    ) {
        if let Some(rung) = rung_beaten(game, own_seat).filter(|&rung| rung > self.climbed) {
            self.climbed = rung;
            out.emit(Effect::LeaveMemo(Memo::Climbed(rung)));
            out.remark(text::rung_climbed(rung, R::LADDER.len()));
        }
    }

    pub fn has_beaten<R: PageRules>(self, level: u8) -> bool {
        rung_of::<R>(level).is_some_and(|rung| rung <= self.climbed)
    }

    /// The lowest level that is still to be beaten, or else the top one. `None` with no ladder.
    pub fn next_level<R: PageRules>(self) -> Option<u8> {
        R::LADDER
            .get(usize::from(self.climbed))
            .or(R::LADDER.last())
            .copied()
    }

    /// After a win, the bot on the next rung, and a game like this one against it.
    pub fn challenge_after<R: PageRules>(
        game: &Game<R>,
        own_seat: SeatNumber,
    ) -> Option<(Character, NewGame<R>)> {
        let level = *R::LADDER.get(usize::from(rung_beaten(game, own_seat)?))?;
        let next = NewGame {
            rules: game.rules(),
            starter: Player::FIRST,
            line_up: LineUp::against(level),
            terms: crate::play::Terms::new(false, game.terms.time_control()),
        };
        Some((R::character(level)?, next))
    }
}
