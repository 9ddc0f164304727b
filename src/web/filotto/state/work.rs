//! Everything that can take long, done about a millisecond at a time.

use super::console::ScriptJob;
use super::{Filotto, State};
use crate::game::load::Loader;
use crate::game::record::{OpenError, Record};
use crate::game::{Edit, StepKind};
use crate::script::ScriptTarget;
use crate::web::filotto::text;
use crate::web::language::grouped;
use crate::web::shell::Origin;
use crate::web::viewport::Outlook;
use crate::{Cell, Rect};

const EDITS_AT_ONCE: usize = 2048;
pub(super) const TILES_AT_ONCE: usize = 1024;

/// A board up to this size is shown whole.
pub(super) const SMALL_BOARD: u64 = 32;

pub(super) enum Job {
    Script(Box<ScriptJob>),
    Load(Box<LoadJob>),
}

pub(super) struct LoadJob {
    loader: Loader,
    origin: Origin,
}

#[derive(Clone, Copy)]
pub(super) enum Aim {
    Stones,
    /// What the shown step did.
    Step,
    Block {
        forward: bool,
    },
    Outlook(Outlook),
    /// The cell that the debugger's line is about, if any.
    Line(Option<Cell>),
    Cell(Cell),
}

impl Filotto {
    pub fn is_running_script(&self) -> bool {
        matches!(self.job, Some(Job::Script(_)))
    }

    pub fn being_loaded(&self) -> Option<&Origin> {
        if let Some(Job::Load(job)) = &self.job {
            Some(&job.origin)
        } else {
            None
        }
    }

    /// How far the running job has got, from 0 to 1.
    pub fn progress(&self) -> Option<f64> {
        self.job.as_ref().map(|job| match job {
            Job::Script(job) => job.progress(),
            Job::Load(job) => job.loader.progress(),
        })
    }
}

impl State {
    pub fn load(&mut self, record: Result<Record, OpenError>, origin: Origin) {
        self.stop_job();
        self.popup = None;
        match record.and_then(Loader::new) {
            Ok(loader) => self.page.job = Some(Job::Load(Box::new(LoadJob { loader, origin }))),
            Err(error) => self.fail_to_open(origin, &text::open_error(&error)),
        }
    }

    pub fn stop(&mut self) {
        self.page.bots.stop();
        self.stop_job();
    }

    fn stop_job(&mut self) {
        // A game whose restoring is cut short is still one Undo away.
        if matches!(self.page.job, Some(Job::Load(_))) {
            self.library
                .trail
                .extend(self.game_being_restored().map(|(id, _)| id));
        }
        if let Some(Job::Script(job)) = self.page.job.take() {
            self.stop_script(&job);
        }
    }

    /// Does a little of what is outstanding, and returns whether nothing is.
    pub fn work(&mut self) -> bool {
        if !self.game().is_settled() {
            self.document.game.settle(EDITS_AT_ONCE);
            if self.board_changed() {
                self.view.fit(self.game().rules().area());
                if matches!(self.page.aim, None | Some(Aim::Step | Aim::Line(None))) {
                    self.page.aim = Some(Aim::Stones);
                }
            }
            return false;
        }
        if let Some(job) = self.page.job.take() {
            self.page.job = match job {
                Job::Script(job) => self.advance_script(job).map(Job::Script),
                Job::Load(job) => self.advance_load(job).map(Job::Load),
            };
            return false;
        }
        if let Some(aim) = self.page.aim {
            if self.take_aim(aim).is_some() {
                // Another cell may be under the pointer now.
                (self.page.aim, self.hover) = (None, None);
            }
            return false;
        }
        if self.advance_debugger().is_some()
            || !self.consult()
            || self.page.listing_blocks && !self.count_blocks()
            || !self.inspect()
        {
            return false;
        }
        let debugged = self
            .page
            .debugger
            .as_ref()
            .and_then(|debugger| debugger.command?.cell());
        let board = self.document.game.board();
        [self.page.selected, debugged]
            .into_iter()
            .flatten()
            .all(|cell| board.prepare_block(cell, TILES_AT_ONCE))
            && board.prepare_clusters(TILES_AT_ONCE)
            && self
                .library
                .parked
                .iter_mut()
                .all(|parked| parked.game.is_settled() || parked.game.settle(EDITS_AT_ONCE))
    }

    fn advance_load(&mut self, mut job: Box<LoadJob>) -> Option<Box<LoadJob>> {
        match job.loader.advance(EDITS_AT_ONCE) {
            Ok(false) => return Some(job),
            Ok(true) => self.opened(job.loader.finish(), job.origin),
            Err(error) => self.fail_to_open(job.origin, &text::open_error(&error)),
        }
        None
    }

    /// Moves the view, or returns `None` if the engine needs more time.
    fn take_aim(&mut self, aim: Aim) -> Option<()> {
        match aim {
            Aim::Outlook(outlook) if self.view.restore(outlook) => {}
            Aim::Stones | Aim::Outlook(_) => {
                let (rules, board) = (self.game().rules(), self.document.game.board());
                board.prepare_clusters(TILES_AT_ONCE).then_some(())?;
                let middle = Rect::from(Cell::new(rules.size() / 2, rules.size() / 2));
                self.view.fit(if rules.size() <= SMALL_BOARD {
                    rules.area()
                } else {
                    board.bounds().unwrap_or(middle)
                });
            }
            Aim::Step => {
                let game = self.game();
                let edits = &game.history().shown_step().edits;
                let in_one_place =
                    edits.len() == 1 || game.history().shown_step().kind != StepKind::Script;
                match game.log().get(edits.end - 1) {
                    Edit::Place(_, cell) | Edit::Erase(_, cell) if in_one_place => {
                        self.view.reveal(cell)
                    }
                    Edit::Create(_) => {}
                    _ => self.take_aim(Aim::Stones)?,
                }
                self.announce_step();
            }
            Aim::Block { forward } => self.jump(forward)?,
            Aim::Line(Some(cell)) if self.game().rules().area().contains(cell) => {
                self.view.reveal(cell)
            }
            Aim::Line(_) => {}
            Aim::Cell(cell) => self.go_to(cell),
        }
        Some(())
    }

    fn jump(&mut self, forward: bool) -> Option<()> {
        self.count_blocks().then_some(())?;
        let current = self.page.selected.and_then(|cell| self.block_at(cell));
        let firsts = self.block_list()?;
        let index = match (
            current.and_then(|block| firsts.binary_search(&block.first).ok()),
            forward,
        ) {
            (Some(index), true) => (index + 1) % firsts.len(),
            (None, true) => 0,
            (Some(index @ 1..), false) => index - 1,
            (_, false) => firsts.len().saturating_sub(1),
        };
        let count = grouped(firsts.len() as u64);
        match firsts
            .get(index)
            .copied()
            .and_then(|first| self.select_block(first))
        {
            Some(block) => self.remark(text::block_of(
                grouped(index as u64 + 1),
                count,
                text::stones(block.size),
            )),
            None => self.remark(text::no_blocks()),
        }
        Some(())
    }
}
