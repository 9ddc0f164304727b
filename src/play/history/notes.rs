//! What another program's record says besides its moves: comments, labels, and facts such as its date.

use serde::{Deserialize, Serialize};

use super::{Selection, StepId};

/// A text on a cell. The cell's letter and number count from 0, so `a1` has 0 for both.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    pub letter: u64,
    pub number: u64,
    pub text: String,
}

/// What is said of one position.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Note {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub comment: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub labels: Vec<Label>,
}

impl Note {
    pub fn is_empty(&self) -> bool {
        self.comment.is_empty() && self.labels.is_empty()
    }

    /// As a paragraph after any that it has.
    pub fn add_comment(&mut self, comment: &str) {
        if !self.comment.is_empty() && !comment.is_empty() {
            self.comment += "\n\n";
        }
        self.comment += comment;
    }

    pub fn extend(&mut self, more: &Self) {
        self.add_comment(&more.comment);
        self.labels.extend_from_slice(&more.labels);
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct StepNote {
    step: StepId,
    note: Note,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    /// How many steps, from step 0 on, came with the record. Later ones were made here.
    pub steps_brought: usize,
    /// Each under its identifier in SGF, such as `DT` for the date.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub facts: Vec<(String, String)>,
    /// In the order of their steps.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    steps: Vec<StepNote>,
}

impl Notes {
    pub fn is_empty(&self) -> bool {
        self.steps_brought == 0 && self.facts.is_empty() && self.steps.is_empty()
    }

    /// Whether they are in order, and fit a history with so many steps.
    pub fn is_sound(&self, step_count: usize) -> bool {
        self.steps.is_sorted_by(|one, next| one.step < next.step)
            && self
                .steps
                .last()
                .is_none_or(|last| last.step.0 < step_count)
            && self.steps_brought <= step_count
    }

    fn index_of(&self, step: StepId) -> Result<usize, usize> {
        self.steps.binary_search_by_key(&step, |entry| entry.step)
    }

    pub fn at(&self, step: StepId) -> Option<&Note> {
        Some(&self.steps[self.index_of(step).ok()?].note)
    }

    /// Those of a copy. One that does not begin where the record did has none.
    pub fn selected(&self, selection: &Selection) -> Self {
        if selection.id_in_copy(StepId::ROOT).is_none() {
            return Self::default();
        }
        let in_copy = |entry: &StepNote| {
            Some(StepNote {
                step: selection.id_in_copy(entry.step)?,
                note: entry.note.clone(),
            })
        };
        Self {
            steps_brought: selection
                .steps()
                .filter(|id| id.0 < self.steps_brought)
                .count(),
            facts: self.facts.clone(),
            steps: self.steps.iter().filter_map(in_copy).collect(),
        }
    }

    /// Adds to what the step has.
    pub fn add(&mut self, step: StepId, more: &Note) {
        if more.is_empty() {
            return;
        }
        let index = self.index_of(step).unwrap_or_else(|index| {
            let note = Note::default();
            self.steps.insert(index, StepNote { step, note });
            index
        });
        self.steps[index].note.extend(more);
    }
}
