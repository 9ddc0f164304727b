//! What one Undo takes back.

use std::ops::Range;
use std::sync::Arc;

use super::history::{self, Fingerprint};
use super::teams::MAX_TEAMS;
use super::{Deed, Edit, Exit, Move, Outcome, Rules, Standings, Swap2};
use crate::{Cell, Player};

/// Some edits of the log, and what is known of the position after them without a board.
#[derive(Clone, Debug)]
pub struct Step<R> {
    pub deed: Deed,
    /// The log's indices of its edits.
    pub edits: Range<usize>,
    pub rules: R,
    pub stone_count: u64,
    /// Who is to move.
    pub turn: Player,
    /// Who would be, had nobody given the turn away.
    pub usual_turn: Player,
    /// Whether the players chose to go on after the wins that stand here.
    pub played_on: bool,
    /// The last stone placed on the current board, by this step or an earlier one.
    pub last_placed: Option<(Player, Cell)>,
    /// Most steps share their parent's.
    pub standings: Arc<Standings>,
    /// How the game would have ended, if it were the line through this step that was played.
    pub outcome: Option<Arc<Outcome>>,
    /// `None` once the colours are settled, and in a game without that opening.
    pub swap2: Option<Swap2>,
    /// Whether swap2 has given each seat the other's colour.
    is_exchanged: bool,
    /// Its choices that placed no stone.
    choices_made: u8,
    /// Two in a row draw the game.
    passes_in_a_row: u8,
    is_for_places: bool,
    /// On the current board, by each player who can be a team.
    moves_made: [u32; MAX_TEAMS],
    edits_fingerprint: Fingerprint,
    /// It takes the place of the usual one.
    fingerprint_by_rules: Option<Fingerprint>,
}

impl<R: Rules> Step<R> {
    /// A game's first step, before its `Create`.
    pub(super) fn first(deed: Deed, rules: R, is_for_places: bool) -> Self {
        Self {
            deed,
            edits: 0..0,
            rules,
            stone_count: 0,
            turn: Player::FIRST,
            usual_turn: Player::FIRST,
            played_on: false,
            last_placed: None,
            standings: Arc::new(Standings::new(rules.players(), is_for_places)),
            outcome: None,
            swap2: None,
            is_exchanged: false,
            choices_made: 0,
            passes_in_a_row: 0,
            is_for_places,
            moves_made: [0; MAX_TEAMS],
            edits_fingerprint: Fingerprint::default(),
            fingerprint_by_rules: None,
        }
    }

    /// A step after this one, whose edits will start at this index of the log.
    pub(super) fn child(&self, deed: Deed, first_edit: usize) -> Self {
        Self {
            deed,
            edits: first_edit..first_edit,
            played_on: self.played_on && deed.is_play(),
            standings: self.standings.clone(),
            outcome: self.outcome.clone().filter(|_| deed.is_play()),
            edits_fingerprint: Fingerprint::default(),
            fingerprint_by_rules: None,
            ..*self
        }
    }

    #[inline]
    pub(super) fn add(&mut self, edit: Edit<R>) {
        self.edits.end += 1;
        self.edits_fingerprint = edit.mixed_into(self.edits_fingerprint);
        match edit {
            Edit::Create(rules) => {
                self.rules = rules;
                self.stone_count = 0;
                self.moves_made = [0; MAX_TEAMS];
                self.last_placed = None;
                self.swap2 = rules.has_swap2().then_some(Swap2::START);
                self.is_exchanged = false;
                self.standings = Arc::new(Standings::new(rules.players(), self.is_for_places));
            }
            Edit::Place(player, cell) => {
                self.stone_count += 1;
                self.last_placed = Some((player, cell));
                if self.deed.is_move() && player.number() <= MAX_TEAMS as u64 {
                    self.moves_made[player.number() as usize - 1] += 1;
                }
            }
            Edit::Erase(..) => self.stone_count -= 1,
        }
        self.turn = match self.last_placed {
            Some((player, _)) => self.rules.after(player),
            None => Player::FIRST,
        };
    }

    /// Works out all that follows from its edits, which have led to this position.
    pub(super) fn close(&mut self, position: &R::Position, edits: impl Iterator<Item = Edit<R>>) {
        self.fingerprint_by_rules = self.rules.fingerprint(self.deed, edits);
        self.update_standings(position);
        self.advance_swap2();
        self.passes_in_a_row = match self.deed {
            Deed::Pass => self.passes_in_a_row.saturating_add(1),
            _ => 0,
        };
        let next = match self.deed {
            Deed::Turn(player) => player,
            Deed::Pass => self.rules.after(self.turn),
            Deed::Edit | Deed::Script => self.rules.turn_in(position).unwrap_or(self.turn),
            _ => self.turn,
        };
        // A turn that was given away outlasts an exit, and is still not the usual one.
        let has_edits = !self.edits.is_empty();
        let usual = if self.deed.is_play() && !has_edits && self.deed != Deed::Pass {
            self.usual_turn
        } else {
            next
        };
        self.usual_turn = self.standings.first_playing_from(usual);
        self.turn = self.standings.first_playing_from(next);
        self.update_outcome();
    }

    fn advance_swap2(&mut self) {
        let is_empty_board = self.deed == Deed::New && self.stone_count == 0;
        if let Some(stage) = self.swap2.filter(|_| !is_empty_board) {
            let (next, exchanges) = stage.after(self.deed);
            self.swap2 = next;
            self.is_exchanged ^= exchanges;
            self.choices_made = self
                .choices_made
                .saturating_add(matches!(self.deed, Deed::SwapSides | Deed::AddTwo).into());
        }
    }

    /// The other colour if swap2 has exchanged them by this step, and else the same. So it turns the
    /// colour that a seat has now into the one that it began with, and back.
    pub fn side_of(&self, player: Player) -> Player {
        if self.rules.has_swap2() && self.is_exchanged {
            self.rules.after(player)
        } else {
            player
        }
    }

    fn update_standings(&mut self, position: &R::Position) {
        let mut standings = Standings::clone(&self.standings);
        match self.deed {
            Deed::Exit(player, exit) => standings.put_out(player, exit),
            Deed::Draw => standings.declare_draw(),
            Deed::AddTwo | Deed::Pass => {}
            Deed::Move
                if let Some((player, cell)) = self.last_placed
                    && standings.may_go_out(player)
                    && self.rules.is_foul(position, player, cell) =>
            {
                standings.put_out(player, Exit::Fouled);
            }
            Deed::Move | Deed::Swap | Deed::SwapSides => {
                let has_new_winner = standings.set_winners(&self.rules.winners(position));
                self.played_on &= !has_new_winner;
                standings.note_stone_count(self.stone_count);
                if let Some(points) = self.rules.final_points(position, &standings) {
                    standings.count(points);
                }
            }
            Deed::New | Deed::Edit | Deed::Script | Deed::Turn(_) => {
                standings.set_up(&self.rules.winners(position));
                standings.note_stone_count(self.stone_count);
            }
        }
        if standings != *self.standings {
            self.standings = Arc::new(standings);
        }
    }

    /// A line's first ending stands, however it goes on, unless a record overrules it.
    fn update_outcome(&mut self) {
        if self.outcome.is_none() || self.overrules_outcome() {
            let has_ended = self.is_over() && self.may_earn_outcome();
            self.outcome = has_ended.then(|| Arc::new(Outcome::new(self.deed, &self.standings)));
        }
    }

    /// A draw does, and so does the winner's own exit.
    fn overrules_outcome(&self) -> bool {
        let winner = self.outcome.as_deref().and_then(Outcome::winner);
        match self.deed {
            Deed::Draw => true,
            Deed::Exit(player, _) => winner == Some(player),
            _ => false,
        }
    }

    /// A win that was set up earns none, whatever moves follow it.
    fn may_earn_outcome(&self) -> bool {
        let follows_set_up_win = self.deed.is_move() && self.standings.has_unearned_win();
        self.deed.is_play() && !follows_set_up_win
    }

    /// It is 0 for a player who cannot be a team.
    pub(super) fn moves_made_by(&self, player: Player) -> usize {
        let index = usize::try_from(player.number() - 1).unwrap_or(usize::MAX);
        self.moves_made
            .get(index)
            .map_or(0, |&count| count as usize)
    }

    /// Whether no move can follow.
    pub fn is_over(&self) -> bool {
        self.is_final() || (self.has_standing_win() && !self.played_on)
    }

    /// Whether it is over only until the players choose to go on.
    pub fn may_play_on(&self) -> bool {
        self.is_over() && !self.is_final()
    }

    fn is_final(&self) -> bool {
        let is_full = u128::from(self.stone_count) == u128::from(self.rules.size()).pow(2);
        let standings = &self.standings;
        let is_drawn = self.deed == Deed::Draw || self.passes_in_a_row > 1;
        is_full || is_drawn || standings.is_decided() || standings.is_counted()
    }

    fn has_standing_win(&self) -> bool {
        !self.standings.winners_retire() && !self.standings.winners().is_empty()
    }

    /// The stone that it has placed, if it is a move.
    pub fn stone(&self) -> Option<(Player, Cell)> {
        self.last_placed
            .filter(|_| matches!(self.deed, Deed::Move | Deed::Swap))
    }

    /// The move that it is, with who made it.
    pub fn made(&self) -> Option<(Player, Move)> {
        match self.deed {
            Deed::Move => self.stone().map(|(player, cell)| (player, cell.into())),
            Deed::Swap => self.stone().map(|(player, _)| (player, Move::Swap)),
            Deed::SwapSides => Some((self.usual_turn, Move::Swap)),
            Deed::AddTwo => Some((self.usual_turn, Move::AddTwo)),
            Deed::Pass => Some((self.rules.after(self.usual_turn), Move::Pass)),
            _ => None,
        }
    }
}

impl<R> history::Step for Step<R> {
    /// Clubs number the stones of swap2, and not its choices.
    fn uncounted_steps(&self) -> usize {
        self.choices_made.into()
    }

    /// Stored reviews and sessions name positions by it, so these numbers never change.
    fn fingerprint(&self) -> Fingerprint {
        let edits = self.edits_fingerprint;
        self.fingerprint_by_rules.unwrap_or(match self.deed {
            Deed::New => edits.with(0),
            Deed::Move | Deed::Swap | Deed::SwapSides => edits.with(1),
            Deed::Edit | Deed::Turn(_) => edits.with(2),
            Deed::Script => edits.with(3),
            Deed::Exit(player, exit) => edits.with(player.number()).with(exit as u64).with(4),
            Deed::Draw => edits.with(5),
            Deed::AddTwo => edits.with(6),
            Deed::Pass => edits.with(7),
        })
    }
}
