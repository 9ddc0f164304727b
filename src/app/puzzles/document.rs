//! Progress as the page's document. It has no steps, so two tabs' versions never diverge: each
//! absorbs the other. Only a save that cannot be read is left as it is, and the progress goes on under another id.

use serde::{Deserialize, Serialize};

use crate::app::document::Loader;
use crate::app::{Document, Facts, Form};
use crate::play::history::{Fingerprint, Step, StepId, Tree};
use crate::puzzle::progress::{self, Progress};
use crate::text;

pub struct Logbook {
    pub progress: Progress,
    history: Tree<NoStep>,
}

pub struct NoStep;

impl Step for NoStep {
    fn fingerprint(&self) -> Fingerprint {
        Fingerprint::default()
    }
}

impl From<Progress> for Logbook {
    fn from(progress: Progress) -> Self {
        Self {
            progress,
            history: Tree::new(NoStep),
        }
    }
}

impl Document for Logbook {
    const FORMAT: &str = progress::FORMAT;
    const SOLE_ID: Option<&str> = Some("progress");

    type Step = NoStep;
    type Facts = NoFacts;

    fn first() -> Self {
        Progress::default().into()
    }

    fn blank(&self) -> Self {
        Self::first()
    }

    fn is_blank(&self) -> bool {
        self.progress == Progress::default()
    }

    fn title(&self) -> &str {
        ""
    }

    fn set_title(&mut self, _: String) {}

    fn absorb(&mut self, other: &Self) {
        self.progress.merge(&other.progress);
    }

    fn facts(&self) -> NoFacts {
        NoFacts
    }

    fn history(&self) -> &Tree<NoStep> {
        &self.history
    }

    fn show(&mut self, _: StepId) {}

    fn record_size(&self) -> usize {
        self.history.step_count()
    }

    fn to_json(&self, _: Form) -> String {
        self.progress.to_json()
    }

    fn load(json: &str, _: Vec<String>) -> Result<Box<dyn Loader<Self>>, String> {
        let progress =
            Progress::from_json(json).map_err(|error| text::puzzles::open_error(&error))?;
        Ok(Box::new(Some(progress.into())))
    }
}

/// There is only one, so it is never listed.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct NoFacts;

impl Facts for NoFacts {
    fn list_name() -> &'static str {
        text::your_progress()
    }

    fn default_title(&self) -> &'static str {
        text::your_progress()
    }

    fn description(&self) -> String {
        String::new()
    }
}
