//! What a table's players are told besides whose turn it is.
//!
//! It all follows from the events, so someone who was away when it happened is told too.

use super::Session;
use crate::app::game::{PageRules, name_in};
use crate::live::{Denial, DeniedTakeback, Pace, Phase, SeatNumber, Table};
use crate::text;

impl<R: PageRules> Session<R> {
    /// Only the most pressing is said, since more would cover the board on a phone.
    pub(super) fn note(
        &self,
        has_unseen_move: bool,
        are_clocks_unconfirmed: bool,
        now: f64,
    ) -> Option<String> {
        let note_if = |holds: bool, note: &str| holds.then(|| note.to_owned());
        let table = self.table();
        let is_move_held_up = self.problem.is_some() && self.credentials.moving.is_some();
        let is_being_played = table.is_some_and(|table| table.phase() == Phase::Playing);
        let is_watching = is_being_played && self.credentials.token.is_none();
        let is_overdue = self.is_own_turn() && self.may_be_claimed(now);
        note_if(is_move_held_up, text::will_be_sent())
            .or_else(|| note_if(are_clocks_unconfirmed, text::clocks_unconfirmed()))
            .or_else(|| note_if(has_unseen_move, text::new_move()))
            .or_else(|| note_if(is_overdue, text::may_be_claimed()))
            .or_else(|| self.note_on_exit(table?))
            .or_else(|| self.note_on_takeback(table?))
            .or_else(|| self.note_on_stand_in(table?))
            .or_else(|| note_if(self.is_seat_unsaved, text::seat_unsaved()))
            .or_else(|| self.note_on_absence(now))
            .or_else(|| R::countdown(&table?.game))
            .or_else(|| self.note_on_leavers(table?))
            .or_else(|| self.note_on_pointing())
            .or_else(|| note_if(is_watching, text::you_are_watching()))
    }

    /// Why the game has ended, if not by a move, or why this browser's player is out of it.
    fn note_on_exit(&self, table: &Table<R>) -> Option<String> {
        let game = &table.game;
        let own = self
            .seat()
            .and_then(|own| game.player_at(own).zip(table.exit_of(own)));
        let last = table.last_exit().filter(|_| table.phase() == Phase::Over);
        let Some((player, why)) = own.or(last) else {
            let own = self.seat().filter(|&own| table.has_left_for_good(own))?;
            return (table.phase() == Phase::Playing).then(|| self.tell_of_leavers(&[own]));
        };
        let mut note = text::exit_from_table(&name_in(game, player), why);
        let mut occupants = game
            .seats_of(player)
            .into_iter()
            .filter_map(|seat| table.occupant(seat));
        if occupants.any(|occupant| occupant.is_reissued) {
            note = text::with_new_link(note);
        }
        if let Some(stand_in) = self.note_on_stand_in(table) {
            note = format!("{note}. {stand_in}");
        }
        Some(note)
    }

    /// It stays until the player moves again.
    fn note_on_stand_in(&self, table: &Table<R>) -> Option<String> {
        let own = self.seat()?;
        let own_moves = table.moves.iter().rev().filter(|made| made.player == own);
        match own_moves.take_while(|made| made.is_stand_in()).count() {
            0 => None,
            moves => Some(text::stood_in(moves as u64)),
        }
    }

    fn note_on_leavers(&self, table: &Table<R>) -> Option<String> {
        let own = self.seat().filter(|&own| table.is_playing(own))?;
        let leavers = table.leavers_new_to(own);
        let is_news = table.phase() == Phase::Playing && !leavers.is_empty();
        is_news.then(|| self.tell_of_leavers(&leavers))
    }

    pub(super) fn tell_of_leavers(&self, leavers: &[SeatNumber]) -> String {
        if self.seat().is_some_and(|own| leavers == [own]) {
            return text::you_have_left_team().into();
        }
        let names = text::listed(leavers.iter().map(|&seat| self.name_at(seat)));
        text::have_left_team(names, leavers.len() as u64)
    }

    /// It does not count down, since a screen reader would read out each change.
    fn note_on_absence(&self, now: f64) -> Option<String> {
        let is_too_early = self.wait_for_stand_in(now)? > 0;
        is_too_early.then(|| text::lend_later(text::wait(self.overview.patience)))
    }

    fn note_on_takeback(&self, table: &Table<R>) -> Option<String> {
        let DeniedTakeback { asker, denial } = table.denied_takeback?;
        let is_of_interest = self.seat() == Some(asker) && table.phase() == Phase::Playing;
        is_of_interest.then(|| match denial {
            Denial::Refused { by } => text::keeps_move(self.name_at(by)),
            Denial::Lapsed => text::takeback_lapsed().into(),
        })
    }

    /// What is said under the name in a seat.
    pub fn describe_seat(&self, seat: SeatNumber) -> Option<&'static str> {
        let occupant = self.table()?.occupant(seat)?;
        let is_connected = self.connected.contains(&seat);
        Some(match occupant.seat.bot {
            Some(level) => R::level_name(level)?,
            None if occupant.departure.is_some() => text::seat_is_left(),
            None if self.seat() == Some(seat) => text::you(),
            None if occupant.is_lent => text::seat_is_lent(),
            None if is_connected => text::connected(),
            None => text::away(),
        })
    }

    /// The other person whose move this browser's player waits for.
    pub(super) fn awaited_person(&self) -> Option<SeatNumber> {
        let table = self.table()?;
        let own = self.seat().filter(|&own| table.is_playing(own))?;
        let turn = table.turn()?;
        (turn != own && table.is_in_person(turn)).then_some(turn)
    }

    /// The milliseconds until a bot can play for that person. `None` unless one ever can.
    pub(super) fn wait_for_stand_in(&self, now: f64) -> Option<u64> {
        let is_away = !self.connected.contains(&self.awaited_person()?);
        let is_played_now = self.table()?.setup.pace() == Pace::Now;
        let wait = self
            .overview
            .patience
            .saturating_sub(self.turn_has_lasted(now));
        (is_away && is_played_now).then_some(wait)
    }

    /// Whether this turn has no clock, and has lasted so long that the others can claim the game.
    pub(super) fn may_be_claimed(&self, now: f64) -> bool {
        let has_no_clock = self.table().is_some_and(|table| !table.is_clock_running());
        has_no_clock && self.turn_has_lasted(now) >= self.overview.claim_after
    }

    /// Who else may have moved for a seat: a bot, or the holder of a new link.
    pub fn describe_past_of(&self, seat: SeatNumber) -> Vec<String> {
        let Some(table) = self.table() else {
            return Vec::new();
        };
        let own_moves = table.moves.iter().filter(|made| made.player == seat);
        let stand_in_moves = own_moves.filter(|made| made.is_stand_in()).count();
        let mut past = Vec::new();
        if stand_in_moves > 0 {
            past.push(text::moves_by_a_bot(stand_in_moves));
        }
        if table
            .occupant(seat)
            .is_some_and(|person| person.is_reissued)
        {
            past.push(text::has_new_link().into());
        }
        past
    }

    /// How the table is played, and what becomes of someone who stays away.
    pub fn describe_pace(&self) -> Option<String> {
        let setup = &self.table()?.setup;
        Some(match (setup.pace(), setup.clock) {
            (Pace::Now, _) => text::played_now(text::wait(self.overview.patience)),
            (Pace::Days, Some(_)) => text::played_by_the_clock().into(),
            (Pace::Days, None) => text::played_over_days(text::wait(self.overview.claim_after)),
        })
    }
}
