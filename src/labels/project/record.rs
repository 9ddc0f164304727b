//! A map's project as JSON. See `docs/formats.md`.

use serde::{Deserialize, Serialize};

use super::{Change, Project};
use crate::history::record::{Unreadable, VERSION, from_json, to_json, version_of};
use crate::history::{LinearHistory, StepId, StoredTree};
use crate::labels::{Answer, MAX_SIZE, Map, ParseError, Solution, check};

pub const FORMAT: &str = "filotto-labels";

#[derive(Serialize, Deserialize)]
struct Record {
    format: String,
    version: u32,
    #[serde(default)]
    title: String,
    size: u32,
    /// As it was before the first step.
    map: String,
    history: StoredTree<Change>,
    /// In the order of their steps.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    answers: Vec<AnswerEntry>,
    /// Of the map as it is shown.
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<Solution>,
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
    solution: Option<Solution>,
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
            size: old.size,
            map: old.map,
            history,
            answers: Vec::from_iter(old.theirs.map(|file| AnswerEntry { step, file })),
            solution: old.solution,
        }
    }
}

impl Record {
    fn read(json: &str) -> Result<Self, Unreadable> {
        match version_of(json, FORMAT)? {
            1 => from_json::<RecordVersion1>(json).map(Self::from),
            _ => from_json(json),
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
        let answer_entry = |step| {
            let file = self.history.step(step).answer.as_ref()?.to_string();
            Some(AnswerEntry { step, file })
        };
        to_json(&Record {
            format: FORMAT.into(),
            version: VERSION,
            title: self.title.clone(),
            size: self.draft.map.size,
            map: self.start.clone(),
            history: StoredTree::of(&self.history, |step| step.change.clone()),
            answers: self.history.ids().filter_map(answer_entry).collect(),
            solution: self.solution().cloned(),
        })
    }

    /// Replays every step, which is also how a record is checked.
    pub fn from_json(json: &str) -> Result<Self, OpenError> {
        let record = Record::read(json).map_err(OpenError::Unreadable)?;
        if !(1..=MAX_SIZE).contains(&record.size) {
            return Err(OpenError::Size(record.size));
        }
        let map = Map::read(&record.map, record.size).map_err(OpenError::ParseError)?;
        if !record.history.is_sound() {
            return Err(OpenError::Inconsistent);
        }

        let mut project = Self::new(map, record.title);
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

        if let Some(solution) = record.solution {
            if !is_legal(&project.draft.map, &solution) {
                return Err(OpenError::Inconsistent);
            }
            project.improve_solution(&solution);
        }
        Ok(project)
    }

    /// Moves the first of `answers` to the shown step, if that is where it belongs.
    fn take_answer(&mut self, answers: &mut &[AnswerEntry]) -> Result<(), OpenError> {
        if let [first, rest @ ..] = answers
            && first.step == self.history.shown()
        {
            let answer =
                Answer::read(&first.file, &self.draft.map).map_err(OpenError::ParseError)?;
            self.history.shown_step_mut().set_answer(answer);
            *answers = rest;
        }
        Ok(())
    }
}

fn is_legal(map: &Map, solution: &Solution) -> bool {
    let cities = map.cities.len();
    solution.placing.len() == cities
        && (solution.count()..=cities).contains(&solution.bound)
        && check::faults(map, &map.answer(&solution.placing)).is_empty()
}
