//! What the worker is asked next: a bot's move or a hint, or else a position of the review.

use super::bots::Turn;
use super::{GamePage, GameShell, Job, Specifics, Task};
use crate::app::work::{Unfinished, Work};
use crate::app::{Notice, Page, ScreenAction};
use crate::play::Move;
use crate::play::pace::{HURRIED_MOVE_MS, LEAST_MOVE_MS, time_for_move};
use crate::text;
use crate::worker::protocol::{Advice, Search, SearchResult, Snapshot};

impl<S: Specifics> GamePage<S> {
    fn wanted_task(&self) -> Option<(Turn, Task)> {
        self.bots.turn().zip(self.bots.task())
    }

    pub(super) fn drop_unwanted_job(&mut self, shell: &mut GameShell<S>) {
        let is_wanted = match &self.job {
            None => return,
            // Something else has ended its search.
            Some(_) if !shell.searches.is_searching() => false,
            Some(Job::Turn(turn, task)) => self.wanted_task() == Some((*turn, *task)),
            Some(Job::Review(job)) => {
                self.wanted_task().is_none() && self.reviewer.wants(job, shell.document())
            }
        };
        if !is_wanted {
            self.job = None;
            shell.searches.cancel(&mut shell.out);
        }
    }

    /// Does a little toward starting the next search.
    pub(super) fn start_next_job(&mut self, shell: &mut GameShell<S>) -> Work {
        if self.job.is_some() || self.is_busy(shell) {
            return Ok(());
        }
        if let Some((turn, task)) = self.wanted_task() {
            return self.start_task(shell, turn, task);
        }
        let is_being_played = self.control(shell).mover().is_some();
        if let Some(job) = self.reviewer.next_job(shell.document(), is_being_played) {
            let search = self.reviewer.search_for(&job, shell.library.document_mut());
            shell
                .searches
                .start(search.ok_or(Unfinished)?, job.milliseconds, &mut shell.out);
            self.job = Some(Job::Review(job));
        }
        Ok(())
    }

    fn start_task(&mut self, shell: &mut GameShell<S>, turn: Turn, task: Task) -> Work {
        let snapshot =
            Snapshot::take(shell.library.document_mut(), turn.mover).ok_or(Unfinished)?;
        let thinking_ms = self.reviewer.options().thinking_ms();
        if let Task::Move(level) = task {
            let usual = if self.control(shell).are_only_bots_left() {
                HURRIED_MOVE_MS
            } else {
                thinking_ms
            };
            let left = self
                .stopwatch
                .time_left(shell.document(), turn.mover, shell.now());
            let milliseconds = time_for_move(usual, left);
            shell.searches.start(
                Search::Move(snapshot, Some(level)),
                milliseconds,
                &mut shell.out,
            );
            shell
                .searches
                .hold_result_for(LEAST_MOVE_MS.min(milliseconds), &mut shell.out);
        } else {
            // It has three moves to find, so it takes longer than a bot.
            shell.searches.start(
                Search::Move(snapshot, None),
                thinking_ms * 3 / 2,
                &mut shell.out,
            );
        }
        self.job = Some(Job::Turn(turn, task));
        Ok(())
    }

    pub(super) fn take_result(&mut self, shell: &mut GameShell<S>, result: SearchResult) {
        match (self.job.take(), result) {
            (Some(Job::Turn(_, task)), SearchResult::Advice(advice)) => {
                self.take_advice(shell, task, advice)
            }
            (Some(Job::Review(job)), SearchResult::Analysis(analysis)) => {
                self.take_analysis(shell, job, analysis)
            }
            (Some(Job::Review(_)), SearchResult::Puzzle(code)) => {
                self.reviewer.take_puzzle(shell.document(), code)
            }
            _ => {}
        }
    }

    fn take_advice(&mut self, shell: &mut GameShell<S>, task: Task, advice: Advice) {
        shell.out.show(ScreenAction::Withdraw(Notice::Remark(
            text::bots_turn().into(),
        )));
        shell.out.show(ScreenAction::Withdraw(Notice::Problem(
            text::worker_failed().into(),
        )));
        let best = advice.moves.first().copied();
        if let Some(cell) = best.and_then(Move::cell) {
            shell.view.reveal(cell);
        }
        if task == Task::Hint {
            let description = self.names(shell).hint(&advice);
            shell.out.announce(description);
            return self.bots.take_hint(advice);
        }
        // A move that is made resumes them. One that cannot be would be asked for again and again.
        self.bots.pause();
        if let Some(best) = best {
            self.play(shell, best);
        }
    }
}
