//! Moving through the history: Undo, Redo, and the list of steps.

use super::live::LiveAction;
use super::{Document, Model, Page};
use crate::play::history::{ListRow, StepId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Travel {
    /// These two pass over the bots' replies, and at the ends of a history go on to other
    /// documents.
    Undo,
    Redo,
    Back,
    Forward,
    ToStart,
    ToEnd,
    To(StepId),
}

impl<P: Page> Model<P> {
    pub fn can_undo(&self) -> bool {
        self.document().history().shown() != StepId::ROOT || self.library.has_earlier()
    }

    pub fn can_redo(&self) -> bool {
        let history = self.document().history();
        history.shown() != history.tip() || self.library.has_later_from(history.shown())
    }

    /// The steps of the line, each followed by those that were made instead of it.
    pub fn move_list(&self) -> Vec<ListRow> {
        self.document().history().list_rows()
    }

    pub(super) fn travel(&mut self, travel: Travel) {
        if self.is_live() && matches!(travel, Travel::Undo | Travel::Redo) {
            if travel == Travel::Undo {
                P::on_live(self, LiveAction::AskTakeback);
            }
            return;
        }
        // A board that is on its way to one step can turn toward another.
        let stays_in_document = !matches!(travel, Travel::Undo | Travel::Redo);
        if stays_in_document && !self.has_long_job() {
            self.clear_remark();
            self.go(travel);
        } else {
            self.unless_busy(|model| model.go(travel));
        }
    }

    fn go(&mut self, travel: Travel) {
        if travel == Travel::Undo {
            P::before_undo(self);
        }
        let history = self.document().history();
        let shown = history.shown();
        let target = match travel {
            Travel::Undo if shown == StepId::ROOT => return self.open_earlier_document(),
            Travel::Redo if self.library.has_later_from(shown) => {
                return self.open_later_document();
            }
            Travel::Undo => self.step_before_last_move_by_hand(),
            Travel::Redo => self.next_step_with_replies(),
            Travel::Back => history.parent(shown),
            Travel::Forward => history.next(shown),
            Travel::ToStart => Some(StepId::ROOT),
            Travel::ToEnd => Some(history.tip()),
            Travel::To(step) => history.contains(step).then_some(step),
        };
        self.show_step(target.unwrap_or(shown));
    }

    pub(super) fn show_step(&mut self, step: StepId) {
        P::before_leaving_step(self);
        if step != self.document().history().shown() {
            self.open.document.show(step);
            self.note_change();
            P::on_step_shown(self);
        }
    }

    /// Where the bots' moves do not answer a person's, that is one step back.
    fn step_before_last_move_by_hand(&self) -> Option<StepId> {
        let document = self.document();
        let history = document.history();
        let mut steps_back = history.back_from(history.shown());
        let by_hand = steps_back.find(|&step| !document.is_bots_move(step));
        let answered = by_hand.filter(|&step| document.is_move(step));
        history.parent(answered.unwrap_or(history.shown()))
    }

    /// The next step, or if it is a person's move, the last of the bots' replies to it.
    fn next_step_with_replies(&self) -> Option<StepId> {
        let document = self.document();
        let history = document.history();
        let next = history.next(history.shown())?;
        if document.is_bots_move(next) || !document.is_move(next) {
            return Some(next);
        }
        let later_steps = history.on_from(next).skip(1);
        let replies = later_steps.take_while(|&step| document.is_bots_move(step));
        Some(replies.last().unwrap_or(next))
    }
}
