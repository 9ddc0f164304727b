//! Moving through the history: Undo, Redo, and the list of steps.

use crate::play::history::{Step, StepId, Tree};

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

impl Travel {
    pub fn may_leave_document(self) -> bool {
        matches!(self, Self::Undo | Self::Redo)
    }

    /// `None` if the history has no such step.
    pub fn target_in(self, history: &Tree<impl Step>) -> Option<StepId> {
        match self {
            Self::Undo | Self::Back => history.parent(history.shown()),
            Self::Redo | Self::Forward => history.next(history.shown()),
            Self::ToStart => Some(StepId::ROOT),
            Self::ToEnd => Some(history.tip()),
            Self::To(step) => history.contains(step).then_some(step),
        }
    }
}
