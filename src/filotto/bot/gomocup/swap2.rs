//! The answers to `SWAP2BOARD`.

use std::time::Instant;

use super::stones::OPPONENT;
use super::{Brain, Reply, written};
use crate::Cell;
use crate::filotto::bot::Bot;
use crate::filotto::bot::excerpt::Excerpt;
use crate::play::{Move, Swap2};

/// One answer may take a choice and two stones.
const MOST_SEARCHES_FOR_SWAP2: u64 = 3;

impl Brain {
    pub(super) fn play_swap2(&mut self, heard_at: Instant) -> Result<Reply, String> {
        self.checked_rule()?;
        let answer = match self.game()?.board.stone_count() {
            0 => self.place_for_swap2(&[3, 2, 1].map(Swap2::Opening), heard_at),
            3 => self.choose_for_swap2(Swap2::FirstChoice, heard_at),
            5 => self.choose_for_swap2(Swap2::LastChoice, heard_at),
            count => Err(format!(
                "SWAP2BOARD expects 0, 3 or 5 stones, but found {count}"
            )),
        }?;
        // If the opponent swaps, the manager sends a new board. So a TURN is their move in this colour.
        self.game()?.give_turn_to(OPPONENT);
        self.limits.spend(heard_at.elapsed());
        Ok(Reply::Line(answer))
    }

    fn choose_for_swap2(&mut self, stage: Swap2, heard_at: Instant) -> Result<String, String> {
        // Half of the time is kept for the two stones.
        let deadline = if stage == Swap2::FirstChoice {
            0.5
        } else {
            1.0
        };
        match self.move_for_swap2(stage, heard_at, deadline)? {
            Move::Stone(x, y) => Ok(written(Cell::new(x, y))),
            Move::AddTwo => self.place_for_swap2(&[2, 1].map(Swap2::Adding), heard_at),
            Move::Swap | Move::Pass => Ok("SWAP".into()),
        }
    }

    fn place_for_swap2(&mut self, stages: &[Swap2], heard_at: Instant) -> Result<String, String> {
        let mut cells = Vec::new();
        for (index, &stage) in stages.iter().enumerate() {
            // The last stone evens the position out, and so gets most of the time.
            let deadline = if index + 1 == stages.len() { 1.0 } else { 0.6 };
            cells.extend(
                self.move_for_swap2(stage, heard_at, deadline)?
                    .cell()
                    .map(written),
            );
        }
        Ok(cells.join(" "))
    }

    /// It places the stone, if the move has one.
    fn move_for_swap2(
        &mut self,
        stage: Swap2,
        heard_at: Instant,
        deadline: f64,
    ) -> Result<Move, String> {
        let game = self.game()?;
        let excerpt = Excerpt {
            swap2: Some(stage),
            ..game.excerpt(game.colour_in_turn())
        };
        let choose = |mut bot: Bot| {
            bot.budget.nodes /= MOST_SEARCHES_FOR_SWAP2;
            bot.play_swap2(&excerpt)
                .or_else(|| bot.choose(&excerpt).map(Move::from))
        };
        let chosen = self
            .think(heard_at, deadline, choose)
            .ok_or("the board is full")?;
        if let Some(cell) = chosen.cell() {
            self.game()?.place_in_turn(cell)?;
        }
        Ok(chosen)
    }
}
