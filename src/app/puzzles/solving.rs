//! Moves in the open puzzle, the worker's judgements of them, and what those add to the progress.

use super::sitting::Question;
use super::{Puzzles, Shell, Source, Stage};
use crate::Cell;
use crate::app::Effect;
use crate::filotto;
use crate::hex;
use crate::play::history::Scope;
use crate::play::pace::LEAST_MOVE_MS;
use crate::puzzle::Setting;
use crate::puzzle::progress::{Attempt, Mark, Progress, PuzzleId};
use crate::puzzle::set::Collection;
use crate::text::{self, Site};

/// A daily puzzle can be open on two dates, and its solution is not forgotten in that time.
const TWO_DAYS_MS: f64 = 2.0 * super::MS_PER_DAY;

impl Puzzles {
    pub(super) fn tap(&mut self, shell: &mut Shell, cell: Cell, is_imprecise: bool) {
        let Some(sitting) = &mut self.sitting else {
            return;
        };
        match sitting.stage() {
            Stage::Solving => {}
            Stage::Wrong(_) | Stage::Undecided => return sitting.take_back_try(),
            _ => return,
        }
        let name = sitting.puzzle.setting.name_of(cell);
        if let Some(owner) = sitting.owner(cell) {
            shell
                .out
                .remark(text::occupied_by(name, sitting.name_of(owner)));
        } else if let Some(foul) = sitting.foul_at(sitting.puzzle.solver, cell) {
            shell
                .out
                .remark(text::is_forbidden(name, text::filotto::foul(foul)));
        } else if shell.pointer.confirms(cell, is_imprecise) {
            sitting.try_move(cell);
            self.moved_at = shell.now();
        } else {
            shell.out.remark(text::tap_again(name));
        }
    }

    pub(super) fn ask_worker(&mut self, shell: &mut Shell) {
        let Some(sitting) = self
            .sitting()
            .filter(|_| !shell.searches.is_searching() && !self.has_worker_failed)
        else {
            return;
        };
        if let Some(question) = sitting.question() {
            shell
                .searches
                .start(sitting.search_for(question), 0, &mut shell.out);
            if question == Question::Try {
                shell
                    .searches
                    .hold_result_for(LEAST_MOVE_MS, &mut shell.out);
            }
        }
    }

    pub(super) fn take_judgement(&mut self, shell: &mut Shell, judgement: &str) {
        let Some((sitting, judgement)) = self.sitting.as_mut().zip(judgement.parse().ok()) else {
            return self.has_worker_failed = true;
        };
        let Some(question) = sitting.question() else {
            return;
        };
        sitting.take_judgement(question, judgement);
        if question == Question::Try && sitting.stage() == Stage::Solving {
            self.moved_at = shell.now();
        }
    }

    /// Adds to the progress whatever the open puzzle has come to.
    pub(super) fn record(&mut self, shell: &mut Shell) {
        let Some(sitting) = self
            .sitting
            .as_mut()
            .filter(|sitting| sitting.source() != Source::NewLink)
        else {
            return;
        };
        let progress = &shell.document().progress;
        let was_shown = progress.was_shown_since(
            PuzzleId::of(sitting.code()),
            (shell.now() - TWO_DAYS_MS) as u64,
        );
        match (sitting.source(), sitting.stage()) {
            (Source::Lesson(lesson), Stage::Solved) if !progress.lessons().contains(&lesson) => {
                shell.change_progress(|progress| progress.add_lesson(lesson));
            }
            // It counts for the day on which it was opened, unless that is longer ago than yesterday.
            (Source::Daily(_, day), Stage::Solved)
                if !progress.has_day(day) && day.0 + 1 >= shell.today().0 && !was_shown =>
            {
                shell.change_progress(|progress| progress.add_day(day));
            }
            _ => {}
        }
        if let Some(mark) = sitting.mark_to_record() {
            self.add_attempt(shell, mark);
        }
    }

    /// The first steps are not marked.
    pub(super) fn add_attempt(&mut self, shell: &mut Shell, mark: Mark) {
        if let Some(sitting) = self
            .sitting
            .as_mut()
            .filter(|sitting| !matches!(sitting.source(), Source::Lesson(_)))
        {
            let collection = Collection::of(sitting.puzzle.setting);
            let attempt = Attempt {
                at: shell.now() as u64,
                puzzle: PuzzleId::of(sitting.code()),
                collection,
                rating: sitting.source().rating(),
                mark,
            };
            let before = shell.document().progress.rating_or_first(collection);
            shell.change_progress(|progress| progress.add_attempt(attempt));
            sitting.note_recorded(
                mark,
                shell.document().progress.rating_or_first(collection) - before,
            );
        }
    }

    /// Opens what the board shows on its game's own page.
    pub(super) fn study(&self, shell: &mut Shell) {
        let Some(sitting) = self.sitting().filter(|sitting| sitting.is_finished()) else {
            return;
        };
        let (puzzle, moves) = (&sitting.puzzle, sitting.all_moves());
        let (format, text) = match puzzle.setting {
            Setting::Rows(rules) => {
                let record =
                    filotto::record::Record::shared(&puzzle.game(rules, &moves), Scope::History);
                (filotto::record::FORMAT, record.to_json())
            }
            Setting::Hex(rules) => {
                let record =
                    hex::record::Record::shared(&puzzle.game(rules, &moves), Scope::History);
                (hex::record::FORMAT, record.to_json())
            }
        };
        if let Some(site) = Site::with_format(format) {
            shell.out.emit(Effect::OpenOnPage {
                site,
                text,
                is_for_study: true,
            });
        }
    }
}

impl Shell {
    /// The other tabs are told, so that none of them offers a puzzle that has been solved here.
    pub(super) fn change_progress(&mut self, change: impl FnOnce(&mut Progress)) {
        let progress = &mut self.library.edit(&self.out).progress;
        change(progress);
        self.out.emit(Effect::TellOtherTabs(progress.to_json()));
    }
}
