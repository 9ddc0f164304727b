//! The review, and the game's variations.

use super::{GamePage, GameShell, PlayEvent, Specifics};
use crate::app::review::{ReviewAction, ReviewEvent, ReviewJob};
use crate::app::{Page, Panel, ScreenAction};
use crate::play::Move;
use crate::play::analysis::Analysis;
use crate::play::history::StepId;
use crate::review::{MAX_MOVES, TooLong};
use crate::text::{self, grouped};

impl<S: Specifics> GamePage<S> {
    pub(super) fn update_review(&mut self, shell: &mut GameShell<S>, action: ReviewAction) {
        let history = shell.document().history();
        let shown = history.shown();
        match action {
            ReviewAction::Set(choice) => self.reviewer.set(choice),
            ReviewAction::Close => self.close_review(shell),
            _ if self.has_long_job(shell) => shell.out.remark(text::board_is_busy()),
            ReviewAction::Start => self.start_review(shell),
            ReviewAction::Redo => {
                shell.library.edit(&shell.out).analyses = Default::default();
                self.start_review(shell);
            }
            ReviewAction::Play(wanted) => self.try_instead(shell, shown, wanted),
            ReviewAction::Practise(action) => {
                let event = self.reviewer.practise(action, &mut shell.out);
                self.on_review(shell, event);
            }
            ReviewAction::AddPuzzle => self
                .reviewer
                .add_puzzle(shell.library.document(), &mut shell.out),
            ReviewAction::NextVariation => {
                let next = history.next_variation(shown).unwrap_or(shown);
                self.show(shell, next);
            }
            ReviewAction::ToMainLine => self.return_to_main_line(shell),
            ReviewAction::Promote => shell.library.edit(&shell.out).history_mut().promote(),
            ReviewAction::DeleteVariation => self.delete_variation(shell),
        }
    }

    fn on_review(&mut self, shell: &mut GameShell<S>, event: Option<ReviewEvent>) {
        match event {
            Some(ReviewEvent::Retrying(step)) => {
                self.own.on_play(shell, PlayEvent::Playing);
                self.show(shell, step);
            }
            // The tries stay as variations.
            Some(ReviewEvent::PracticeEnded) => self.return_to_main_line(shell),
            None => {}
        }
    }

    fn start_review(&mut self, shell: &mut GameShell<S>) {
        let game = shell.document();
        let tip = game.history().tip();
        if game.history().played_end().is_none() && tip != StepId::ROOT {
            // A record of an earlier release may have an ending that was taken back, and no mark.
            let end = if game.history().step(tip).outcome.is_some() {
                game.history().shown()
            } else {
                tip
            };
            shell
                .library
                .edit(&shell.out)
                .history_mut()
                .mark_as_played(end);
        }
        self.own.on_play(shell, PlayEvent::Playing);
        if !self.reviewer.is_open() {
            self.own.on_play(shell, PlayEvent::ReviewOpened);
        }
        self.bots.stop();
        self.bots.pause();
        self.reviewer.start();
        shell.out.show(ScreenAction::SetPanel(Some(Panel::Review)));
        shell.out.clear_remark();
    }

    pub(super) fn close_review(&mut self, shell: &mut GameShell<S>) {
        self.reviewer.close();
        shell.out.show(ScreenAction::ClosePanel(Panel::Review));
    }

    pub(super) fn follow_with_review(&mut self, shell: &mut GameShell<S>) {
        if let Err(TooLong) = self.reviewer.follow(shell.document()) {
            self.close_review(shell);
            shell
                .out
                .report(text::too_long_to_review(grouped(MAX_MOVES as u64)));
        }
    }

    pub(super) fn take_analysis(
        &mut self,
        shell: &mut GameShell<S>,
        job: ReviewJob,
        analysis: Analysis,
    ) {
        let Some(subject) = job.subject_to_save() else {
            return self.reviewer.take_unsaved(&job, analysis, shell.document());
        };
        shell.library.annotate().analyses.save(subject, analysis);
        self.reviewer.take_saved(subject, shell.document());
        if self.reviewer.review().searches_left() == 0 {
            let findings = self.reviewer.describe_findings(self.names(shell));
            shell.out.announce(findings);
        }
    }

    /// Makes a move after a step. A review's steps are never far apart, so the board goes there at once.
    pub(super) fn try_instead(&mut self, shell: &mut GameShell<S>, step: StepId, wanted: Move) {
        self.show(shell, step);
        shell.library.document_mut().go_to(step);
        self.catch_up(shell);
        if let Some(cell) = wanted.cell() {
            shell.view.reveal(cell);
        }
        shell.out.clear_remark();
        self.play(shell, wanted);
    }

    fn show(&mut self, shell: &mut GameShell<S>, step: StepId) {
        self.own.on_play(shell, PlayEvent::Leaving);
        shell.library.show_step(step, &shell.out);
    }

    fn return_to_main_line(&mut self, shell: &mut GameShell<S>) {
        let history = shell.document().history();
        let (end, fork) = (
            history.main_end(),
            history.last_on_main_line(history.shown()),
        );
        // Showing its end leads the line that Redo follows through it.
        self.show(shell, end);
        self.show(shell, fork);
    }

    fn delete_variation(&mut self, shell: &mut GameShell<S>) {
        let history = shell.document().history();
        if let Some(first) = history.start_of_variation(history.shown())
            && let Some(fork) = history.parent(first)
        {
            self.show(shell, fork);
            shell.library.edit(&shell.out).history_mut().delete(first);
        }
    }
}
