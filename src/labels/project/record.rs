//! A map's project as JSON. See `docs/reference/formats.md`.

use serde::{Deserialize, Serialize};

use super::{Change, Project, Source};
use crate::labels::chart::Chart;
use crate::labels::contest::{ParseError, check};
use crate::labels::{Answer, MAX_SIZE, Map, Placing, Solution, Weight, legal_part};
use crate::play::history::record::{Unreadable, VERSION, from_json, to_json, version_up_to};
use crate::play::history::{Fingerprint, LinearHistory, StepId, StoredTree};

pub const FORMAT: &str = "filotto-labels";
/// Only a chart is written in this version, so that earlier programs still open the other maps.
const VERSION_WITH_CHARTS: u32 = 4;

/// The map before any change, as a record has it.
#[derive(Clone, Debug)]
pub(super) enum Start {
    Contest { size: u32, file: String },
    Chart(Chart),
}

impl Start {
    pub fn of(source: &Source) -> Self {
        match source {
            Source::Contest(map) => Self::Contest {
                size: map.size,
                file: map.to_string(),
            },
            Source::Chart(chart) => Self::Chart(chart.clone()),
        }
    }

    pub fn fingerprint(&self) -> Fingerprint {
        let empty = Fingerprint::default();
        match self {
            Self::Contest { size, file } => empty.with((*size).into()).with_text(file),
            Self::Chart(chart) => empty.with_text(&to_json(chart)),
        }
    }
}

/// It has a size and a map, or else a chart. They are as they were before the first step.
#[derive(Serialize, Deserialize)]
struct Record {
    format: String,
    version: u32,
    #[serde(default)]
    title: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chart: Option<Chart>,
    #[serde(skip_serializing_if = "Option::is_none")]
    table: Option<String>,
    history: StoredTree<Change>,
    /// In the order of their steps.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    answers: Vec<AnswerEntry>,
    /// Of the map as it is shown.
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<SolutionEntry>,
}

#[derive(Serialize, Deserialize)]
struct SolutionEntry {
    placing: Placing,
    /// Nothing can check it but solving again, so it is written and never believed.
    bound: Weight,
}

#[derive(Serialize, Deserialize)]
struct AnswerEntry {
    step: StepId,
    file: String,
}

#[derive(Deserialize)]
struct RecordVersion1 {
    #[serde(default)]
    title: String,
    size: u32,
    map: String,
    #[serde(default)]
    history: LinearHistory<Change>,
    solution: Option<SolutionEntry>,
    /// An answer to the cities as they are shown.
    theirs: Option<String>,
}

impl From<RecordVersion1> for Record {
    fn from(old: RecordVersion1) -> Self {
        let history = StoredTree::from(old.history);
        // The answer belongs to the last step that altered the cities, so it outlasts any pins.
        let done = (1..).zip(history.steps()).take(history.shown.0);
        let altering = done.filter(|(_, (_, change))| change.alters_cities());
        let step = altering.last().map_or(StepId::ROOT, |(id, _)| StepId(id));
        Self {
            format: FORMAT.into(),
            version: VERSION,
            title: old.title,
            size: Some(old.size),
            map: Some(old.map),
            chart: None,
            table: None,
            history,
            answers: Vec::from_iter(old.theirs.map(|file| AnswerEntry { step, file })),
            solution: old.solution,
        }
    }
}

impl Record {
    fn read(json: &str) -> Result<Self, Unreadable> {
        match version_up_to(json, FORMAT, VERSION_WITH_CHARTS)? {
            1 => from_json::<RecordVersion1>(json).map(Self::from),
            _ => from_json(json),
        }
    }

    fn take_source(&mut self) -> Result<Source, OpenError> {
        match (self.size, &self.map, self.chart.take()) {
            (Some(size @ 1..=MAX_SIZE), Some(file), None) => {
                Ok(Map::read(file, size).map_err(OpenError::ParseError)?.into())
            }
            (Some(size), Some(_), None) => Err(OpenError::Size(size)),
            (None, None, Some(chart)) if chart.is_within_limits() => Ok(chart.into()),
            _ => Err(OpenError::Inconsistent),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OpenError {
    Unreadable(Unreadable),
    Size(u32),
    ParseError(ParseError),
    /// The number of a step that cannot be made, from 1.
    Step(usize),
    /// The history, an answer or the solution does not fit the map.
    Inconsistent,
}

impl Project {
    pub fn to_json(&self) -> String {
        self.to_json_with(self.table.as_deref().cloned())
    }

    pub fn to_json_without_table(&self) -> String {
        self.to_json_with(None)
    }

    fn to_json_with(&self, table: Option<String>) -> String {
        let answer_entry = |step| {
            let file = self.history.step(step).answer.as_ref()?.to_string();
            Some(AnswerEntry { step, file })
        };
        let solution_entry = |solution: &Solution| SolutionEntry {
            placing: solution.placing.clone(),
            bound: solution.bound,
        };
        let (version, size, map, chart) = match self.start.clone() {
            Start::Contest { size, file } => (VERSION, Some(size), Some(file), None),
            Start::Chart(chart) => (VERSION_WITH_CHARTS, None, None, Some(chart)),
        };
        to_json(&Record {
            format: FORMAT.into(),
            version,
            title: self.title.clone(),
            size,
            map,
            chart,
            table,
            history: StoredTree::of(&self.history, |step| step.change.clone()),
            answers: self.history.ids().filter_map(answer_entry).collect(),
            solution: self.solution().map(solution_entry),
        })
    }

    /// Replays every step, which is also how a record is checked.
    pub fn from_json(json: &str) -> Result<Self, OpenError> {
        let mut record = Record::read(json).map_err(OpenError::Unreadable)?;
        let source = record.take_source()?;
        if !record.history.is_sound() {
            return Err(OpenError::Inconsistent);
        }

        let mut project = Self::new(source, record.title);
        project.table = record.table.map(Into::into);
        let mut answers = &record.answers[..];
        project.take_answer(&mut answers)?;
        for (number, (parent, change)) in (1..).zip(record.history.steps()) {
            project.show(parent);
            let step = project.apply(change.clone());
            project.history.push(step.or(Err(OpenError::Step(number)))?);
            project.take_answer(&mut answers)?;
        }
        if !answers.is_empty() {
            return Err(OpenError::Inconsistent);
        }
        project.show(record.history.tip);
        project.show(record.history.shown);
        for id in project.history.ids() {
            project.hide_if_passed_over(id);
        }

        if let Some(entry) = record.solution {
            let solution = project.draft.source.solution_with(entry.placing)?;
            project.improve_solution(&solution);
        }
        Ok(project)
    }

    /// Moves the first of `answers` to the shown step, if that is where it belongs.
    fn take_answer(&mut self, answers: &mut &[AnswerEntry]) -> Result<(), OpenError> {
        if let [first, rest @ ..] = answers
            && first.step == self.history.shown()
        {
            let map = self.draft.source.map().ok_or(OpenError::Inconsistent)?;
            let answer = Answer::read(&first.file, map).map_err(OpenError::ParseError)?;
            self.history.shown_step_mut().set_answer(answer);
            *answers = rest;
        }
        Ok(())
    }
}

impl Source {
    /// A chart's labels may be measured otherwise by the program that opens its record, so those
    /// that no longer fit are only dropped.
    fn solution_with(&self, placing: Placing) -> Result<Solution, OpenError> {
        if placing.len() != self.city_count() {
            return Err(OpenError::Inconsistent);
        }
        let instance = self.instance();
        let placing = match self {
            Self::Chart(_) => legal_part(&instance, &placing),
            Self::Contest(map) => {
                let is_at_corners = placing
                    .iter()
                    .flatten()
                    .all(|position| position.is_corner());
                if !is_at_corners || !check::faults(map, &instance.answer(&placing)).is_empty() {
                    return Err(OpenError::Inconsistent);
                }
                placing
            }
        };
        Ok(Solution::unproven(&instance, placing))
    }
}
