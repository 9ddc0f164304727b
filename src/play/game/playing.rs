//! Turns, moves, and the other ways in which a game goes on or ends.

use super::Game;
use crate::play::history::StepId;
use crate::play::{Deed, Exit, Illegal, Move, Placement, Rules, Situation, Standings, Swap2};
use crate::{Cell, Player};

impl<R: Rules> Game<R> {
    pub fn turn(&self) -> Player {
        // While the position is on its way to another step, it may still have other rules.
        let turn = self.shown().turn;
        self.rules.player(turn.number()).unwrap_or(Player::FIRST)
    }

    /// Who made, or is to make, the first move on the current board.
    pub fn starter(&self) -> Player {
        let steps_back = self.history.back_from(self.history.shown());
        steps_back
            .map(|id| self.history.step(id))
            .filter(|step| {
                step.deed == Deed::New || (step.last_placed.is_none() && !step.deed.is_play())
            })
            .find_map(|step| self.rules.player(step.turn.number()))
            .unwrap_or(Player::FIRST)
    }

    pub fn standings(&self) -> &Standings {
        &self.shown().standings
    }

    /// Whether no move can follow the shown step. That may be in a variation: see [`Self::outcome`].
    pub fn is_over(&self) -> bool {
        self.shown().is_over()
    }

    pub fn situation(&self) -> Situation {
        Situation {
            mover: self.turn(),
            steps_made: self.history.depth(self.history.shown()),
            last_move: self.shown().stone().map(|(_, cell)| cell),
            standings: self.shown().standings.clone(),
            swap2: self.shown().swap2,
        }
    }

    /// Whether the player to move may make a move.
    pub fn check(&self, wanted: Move) -> Result<(), Illegal> {
        self.deed_of(wanted).map(drop)
    }

    /// What a move would do. Some place no stone.
    pub fn deed_of(&self, wanted: Move) -> Result<(Deed, Option<Placement>), Illegal> {
        let step = self.shown();
        let deed = match wanted {
            _ if self.is_over() => return Err(Illegal::Over),
            Move::Swap if step.swap2.is_some_and(Swap2::is_choice) => {
                return Ok((Deed::SwapSides, None));
            }
            Move::AddTwo if step.swap2 == Some(Swap2::FirstChoice) => {
                return Ok((Deed::AddTwo, None));
            }
            Move::Pass if self.rules.allows_pass(step.stone_count) => {
                return Ok((Deed::Pass, None));
            }
            Move::AddTwo | Move::Pass => return Err(Illegal::NotOnOffer),
            Move::Swap => Deed::Swap,
            Move::Stone(..) => Deed::Move,
        };
        let placement = self
            .rules
            .placement(&self.position, &self.situation(), wanted)?;
        if self
            .rules
            .is_foul(&self.position, self.turn(), placement.cell)
        {
            return Err(Illegal::Foul);
        }
        Ok((deed, Some(placement)))
    }

    /// The moves without a cell that the player to move may make.
    pub fn moves_on_offer(&self) -> impl Iterator<Item = Move> {
        Move::WITHOUT_A_CELL
            .into_iter()
            .filter(|&wanted| self.check(wanted).is_ok())
    }

    /// Makes a move in earnest. It is a part of the game as played, unless that has ended elsewhere.
    pub fn play(&mut self, wanted: Move) -> Result<(), Illegal> {
        self.make(wanted)?;
        self.note_played();
        Ok(())
    }

    /// Makes a move only to see what comes of it. It never changes the game's outcome.
    pub fn try_out(&mut self, wanted: Move) -> Result<(), Illegal> {
        self.check(wanted)?;
        // Without a mark, whichever line is shown would count as played.
        if self.history.played_end().is_none() {
            self.history.mark_as_played(self.history.shown());
        }
        self.make(wanted)
    }

    /// Places a stone that [`Self::check`] calls a foul, as a record or an engine may. It loses.
    pub fn commit_foul(&mut self, cell: Cell) {
        self.carry_out(Deed::Move, Some(Placement { cell, lifted: None }));
    }

    fn make(&mut self, wanted: Move) -> Result<(), Illegal> {
        let (deed, placement) = self.deed_of(wanted)?;
        self.carry_out(deed, placement);
        Ok(())
    }

    fn carry_out(&mut self, deed: Deed, placement: Option<Placement>) {
        let mover = self.turn();
        self.open_step(deed);
        if let Some(placement) = placement {
            self.put(mover, placement);
        }
        self.end_step();
        self.history.extend_main_line();
    }

    /// Returns whether the player could go out.
    pub fn put_out(&mut self, player: Player, exit: Exit) -> bool {
        let may_go_out = !self.is_over() && self.standings().may_go_out(player);
        if may_go_out {
            self.declare(Deed::Exit(player, exit));
        }
        may_go_out
    }

    /// Adds a step that leaves the board as it is. An exit or a draw overrules what that shows.
    pub fn declare(&mut self, deed: Deed) {
        self.open_step(deed);
        self.end_step();
        self.history.extend_main_line();
        if deed.is_play() {
            self.note_played();
        }
    }

    /// A player who has retired, or whom the shown step does not have, is ignored.
    pub fn give_turn(&mut self, player: Player) {
        let step = self.shown();
        let may_move =
            step.rules.player(player.number()).is_some() && step.standings.is_playing(player);
        if !may_move || player == step.turn {
            return;
        }
        if self.rules.records_turns() {
            self.declare(Deed::Turn(player));
        } else {
            self.history.shown_step_mut().turn = player;
        }
    }

    /// Lets the players go on after a win. The outcome stands.
    pub fn play_on(&mut self) {
        self.history.shown_step_mut().played_on = true;
    }

    /// Each move that has led here, with who made it, the last first.
    pub fn moves_back(&self) -> impl Iterator<Item = (StepId, Player)> {
        let steps_back = self.history.back_from(self.history.shown());
        steps_back.filter_map(|id| Some((id, self.history.step(id).made()?.0)))
    }

    /// The milliseconds that a player has, before whatever they are thinking about now.
    pub fn time_left(&self, player: Player) -> Option<u64> {
        let standings = self.standings();
        let clock = self.terms.clock.as_ref();
        let clock = clock.filter(|_| standings.is_ranked())?;
        if standings.exit_of(player) == Some(Exit::OutOfTime) {
            return Some(0);
        }
        let side = self.side_of(player);
        let own_moves = self
            .moves_back()
            .filter(|&(step, _)| self.side_that_made(step) == Some(side));
        Some(clock.left_after(own_moves.map(|(step, _)| step)))
    }

    /// Charges the move that has just been made.
    pub fn charge_move(&mut self, milliseconds: u64) {
        if let Some(clock) = &mut self.terms.clock {
            clock.charge(self.history.shown(), milliseconds);
        }
    }
}
