//! What a player takes in at a glance: whose turn it is, what has just happened, and the end.

use super::{CueState, GamePage, GameShell, Sitter, Specifics};
use crate::app::Cue;
use crate::app::Model;
use crate::live::{EarlyEnd, Phase};
use crate::play::{Deed, Outcome, Position};
use crate::{Cell, text};

/// A round of the largest table. More marks than this would say nothing.
const MOST_FRESH_STONES: usize = 15;

impl<S: Specifics> Model<GamePage<S>> {
    /// Whether the page is a game's, and not a study of one.
    pub fn is_for_playing(&self) -> bool {
        !self.page.own.is_studying()
    }

    /// Whether the game waits for the one person who reads.
    pub fn is_own_turn(&self) -> bool {
        let is_own_seat = self.names().own_seat == Some(self.document().seat_to_move());
        is_own_seat && self.control().next_stone().is_some() && !self.page.reviewer.is_open()
    }

    /// The stones since the reader's last move, the oldest first, and at least the last one. At a
    /// shared screen the reader is whoever is to move.
    pub fn fresh_stones(&self) -> Vec<Cell> {
        let game = self.document();
        if game.is_over() && !game.standings().winners().is_empty() {
            // The winner's stones have a mark of their own.
            return Vec::new();
        }
        let history = game.history();
        let is_mid_game = self.is_for_playing() && !self.page.reviewer.is_open() && !game.is_over();
        let reader = self.names().own_seat.unwrap_or(game.seat_to_move());
        let steps_back = history.back_from(history.shown());
        let by_others = steps_back.take_while(|&id| {
            is_mid_game
                && history.step(id).deed.is_play()
                && game.seat_that_made(id) != Some(reader)
        });
        let stones = by_others.filter_map(|id| Some(history.step(id).stone()?.1));
        let mut fresh = Vec::from_iter(stones.take(MOST_FRESH_STONES));
        fresh.reverse();
        // A swap in Hex moves the stone before it.
        fresh.retain(|&cell| game.position().owner(cell).is_some());
        if fresh.is_empty() {
            fresh.extend(game.last_move());
        }
        fresh
    }

    /// What has just happened, or why the game has ended.
    pub fn news(&self) -> Option<String> {
        let (game, names) = (self.document(), self.names());
        match self.page.live.table() {
            Some(table) if table.was_stopped => return Some(text::stopped_by_host().into()),
            Some(table) if table.early_end.is_some() => return Some(text::by_agreement().into()),
            _ => {}
        }
        if game.is_over() {
            return names.why_it_ended();
        }
        let shown = game.history().shown();
        let is_own = names.own_seat.is_some() && names.own_seat == game.seat_that_made(shown);
        let fresh = self.fresh_stones().len() as u64;
        Some(match (game.shown().deed, game.shown().stone()) {
            (Deed::New, _) => {
                return game
                    .opening()
                    .next()
                    .map(|_| text::stones_are_set_out().into());
            }
            (Deed::Swap, Some(_)) if is_own => text::you_swapped().into(),
            (Deed::Swap, Some((player, _))) => text::has_swapped(names.maker_of(shown, player)),
            (_, Some((_, cell))) if is_own => text::you_played(names.cell(cell)),
            (_, Some((player, cell))) => {
                let (name, cell) = (names.maker_of(shown, player), names.cell(cell));
                if fresh > 1 {
                    text::fresh_stones(fresh, name, cell)
                } else {
                    text::has_played(name, cell)
                }
            }
            _ => names.step(shown),
        })
    }

    /// `None` unless a game's end is on show, and nothing else is being done with it.
    pub fn podium(&self) -> Option<&Outcome> {
        let is_in_play = self.control().is_in_play();
        let game = self.document();
        game.outcome()
            .filter(|_| self.is_for_playing() && is_in_play && game.is_over())
    }
}

impl<S: Specifics> GamePage<S> {
    /// Only its table knows that, since the game itself has no result.
    pub(super) fn is_abandoned(&self) -> bool {
        self.live
            .table()
            .is_some_and(|table| table.early_end == Some(EarlyEnd::Abandon))
    }

    pub(super) fn follow_with_cues(&mut self, shell: &mut GameShell<S>) {
        let control = self.control(shell);
        let own_player = self.names(shell).own_player();
        let sound_of = |outcome: &Outcome| match outcome.winner() {
            Some(winner) if own_player.is_none_or(|own| own == winner) => Cue::Win,
            _ => Cue::End,
        };
        let mover_here = control
            .next_stone()
            .filter(|_| control.sitter_to_move() == Sitter::Here);
        let is_at_table = self
            .live
            .table()
            .is_some_and(|table| table.phase() == Phase::Playing);
        let has_arrived = !control.is_live() || self.live.table().is_some();
        let of_abandoning = self.is_abandoned().then_some(Cue::End);
        let next = CueState {
            game_id: has_arrived.then(|| shell.library.open().id.clone()),
            ending: shell.document().outcome().map(sound_of).or(of_abandoning),
            call: self.live.call_to_player(&shell.library.open().id),
            time_left: mover_here.and_then(|mover| self.time_left(shell, mover)),
            keeps_screen_awake: is_at_table && !shell.is_hidden,
        };
        self.cues.follow(next, &mut shell.out);
    }
}
