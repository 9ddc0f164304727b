//! Moves, exits and take-backs.

use super::{AutomaticAction, Decision, Referee, Refusal, TableRules, conflict, invalid};
use crate::live::request::{MakeMove, TakebackVote};
use crate::live::table::TurnId;
use crate::live::{Event, MoveFields, Phase, SeatNumber};
use crate::play::{Exit, Move};

/// Each one plays the whole game again.
const MAX_TAKEBACKS: u32 = 100;

impl<R: TableRules> Referee<R> {
    pub(super) fn make_move(&self, player: SeatNumber, request: MakeMove, now: u64) -> Decision {
        let wanted = request.wanted();
        if !wanted.is_one_move() {
            return invalid("a move has either x and y, or one of swap, add_two and pass");
        }
        self.expect_takebacks(request.takebacks)?;
        let moves = &self.table.moves;
        let earlier = moves.get(request.number.wrapping_sub(1));
        if earlier.is_some_and(|earlier| earlier.player == player && earlier.made == wanted) {
            return Ok(Vec::new());
        }
        let turn = self.expect_playing()?;
        if request.number != moves.len() + 1 {
            return conflict(format!("the next move is number {}", moves.len() + 1));
        }
        if turn != player {
            return conflict(format!("it is the turn of seat {turn}"));
        }
        if self.table.has_left_for_good(player) {
            return conflict("you have left your team");
        }
        if self.is_out_of_time(now) {
            return conflict("your time has run out");
        }
        wanted
            .checked_in(&self.table.game)
            .map_err(Refusal::Invalid)?;

        let is_charged = self.table.is_clock_running();
        let spent = is_charged.then(|| now.saturating_sub(self.turn_began_at));
        let mut events = Vec::from_iter(self.returning(player));
        events.push(Event::Move {
            player,
            made: wanted,
            spent,
            stand_in: false,
        });
        Ok(events)
    }

    /// A move for a turn that has passed is dropped, as when another server has been quicker.
    pub(super) fn move_for_bot(&self, turn: TurnId, chosen: Move, spent: u64) -> Decision {
        let is_due = matches!(self.due_action(), Some(AutomaticAction::MoveForBot { .. }));
        if !is_due || turn != self.table.turn_id() {
            return Ok(Vec::new());
        }
        let chosen = MoveFields::of(chosen, self.table.game.rules());
        chosen
            .checked_in(&self.table.game)
            .map_err(Refusal::Invalid)?;
        let player = self.expect_playing()?;
        Ok(vec![Event::Move {
            player,
            made: chosen,
            spent: self.table.setup.clock.map(|_| spent),
            stand_in: self.table.is_lent(player),
        }])
    }

    fn is_out_of_time(&self, now: u64) -> bool {
        matches!(self.due_action(), Some(AutomaticAction::WatchClock { until }) if until <= now)
    }

    pub(super) fn check_clock(&self, now: u64) -> Vec<Event> {
        let late = self.table.turn().filter(|_| self.is_out_of_time(now));
        let why = Exit::OutOfTime;
        Vec::from_iter(late.map(|player| Event::Out { player, why }))
    }

    pub(super) fn resign(&self, player: SeatNumber) -> Decision {
        if self.table.is_out(player) {
            return Ok(Vec::new());
        }
        self.expect_playing()?;
        let standings = self.table.game.standings();
        if !self
            .table
            .game
            .player_at(player)
            .is_some_and(|player| standings.may_go_out(player))
        {
            return conflict("you have no opponent to resign to");
        }
        Ok(vec![self.exit(player, Exit::Resigned)])
    }

    pub(super) fn vote(&self, player: SeatNumber, vote: TakebackVote) -> Decision {
        let number = vote.number;
        let was_granted = self
            .table
            .granted_takeback(vote.takebacks)
            .is_some_and(|granted| granted.number == number && granted.agreed.contains(&player));
        if was_granted && vote.agree {
            return Ok(Vec::new());
        }
        self.expect_takebacks(vote.takebacks)?;
        self.expect_playing()?;
        if !self.table.voters(number).any(|voter| voter == player) {
            return conflict("only those who are in the game have a say");
        }
        let mut agreed = match &self.table.takeback_request {
            Some(open) if open.number != number => {
                return conflict(format!("the open request is for move {}", open.number));
            }
            Some(_) if !vote.agree => return Ok(vec![Event::TakebackRefused { player }]),
            Some(open) if open.agreed.contains(&player) => return Ok(Vec::new()),
            Some(open) => open.agreed.clone(),
            None if !vote.agree => return Ok(Vec::new()),
            None => {
                self.expect_right_to_ask(player, number)?;
                Vec::new()
            }
        };
        agreed.push(player);
        let mut events = vec![Event::TakebackAgreed { player, number }];
        if self
            .table
            .voters(number)
            .all(|voter| agreed.contains(&voter))
        {
            events.push(Event::Takeback { number });
        }
        Ok(events)
    }

    fn expect_right_to_ask(&self, player: SeatNumber, number: usize) -> Result<(), Refusal> {
        if self.table.move_to_take_back(player) != Some(number) {
            return conflict("you can ask only for your last move, if nobody has gone out since");
        }
        if self.table.takebacks() >= MAX_TAKEBACKS {
            return invalid(format!("a game has at most {MAX_TAKEBACKS} take-backs"));
        }
        self.expect_room_for_events()
    }

    /// Returns whose turn it is.
    pub(super) fn expect_playing(&self) -> Result<SeatNumber, Refusal> {
        match (self.table.turn(), self.table.phase()) {
            (Some(turn), _) => Ok(turn),
            (None, Phase::Waiting) => conflict("the game has not started"),
            (None, _) => conflict("the game is over"),
        }
    }

    fn expect_takebacks(&self, count: u32) -> Result<(), Refusal> {
        let actual = self.table.takebacks();
        if count != actual {
            return conflict(format!(
                "takebacks is {count}, but there have been {actual}"
            ));
        }
        Ok(())
    }
}
