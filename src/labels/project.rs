//! A map as someone works on it: its edits and pins, with a history, and its answers. See `docs/formats.md`.

use serde::{Deserialize, Serialize};

use super::{Answer, City, Corner, MAX_CITIES, MAX_SIZE, Map, Misread, Placing, Solution, check};
use crate::saved::{self, History, Unreadable};

const FORMAT: &str = "filotto-labels";
const VERSION: u32 = 1;

/// A city is given by its index, and described by its line in a map's file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Step {
    Add(String),
    Change(usize, String),
    Remove(usize),
    Pin(usize, Option<Corner>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    format: String,
    version: u32,
    #[serde(default)]
    pub title: String,
    size: u32,
    /// As it was before the first step.
    map: String,
    #[serde(default)]
    history: History<Step>,
    /// These two are of the map as it is shown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    solution: Option<Solution>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    theirs: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OpenError {
    Unreadable(Unreadable),
    Size(u32),
    Misread(Misread),
    /// The number of a step that cannot be made, from 1.
    Step(usize),
    /// The history or the solution does not fit the map.
    Inconsistent,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    pub map: Map,
    pub pins: Placing,
}

impl Draft {
    /// Returns the name of the city that the step is about.
    fn make(&mut self, step: &Step) -> Option<String> {
        let name = match *step {
            Step::Add(ref line) | Step::Change(_, ref line) => {
                City::read(line, self.map.size).ok()?.name().into()
            }
            Step::Remove(index) | Step::Pin(index, _) => self.map.cities.get(index)?.name().into(),
        };
        self.change(step).map(|()| name)
    }

    /// Pins that the step makes illegal are dropped.
    fn change(&mut self, step: &Step) -> Option<()> {
        let (cities, size) = (&mut self.map.cities, self.map.size);
        let claimed = match *step {
            Step::Add(ref line) => {
                let city = City::read(line, size)
                    .ok()
                    .filter(|_| cities.len() < MAX_CITIES)?;
                self.pins.push(None);
                cities.push_mut(city).cell()
            }
            Step::Change(index, ref line) => {
                *cities.get_mut(index)? = City::read(line, size).ok()?;
                self.pins[index] = None;
                cities[index].cell()
            }
            Step::Remove(index) => {
                self.pins.remove(index);
                cities.remove(index).cell()
            }
            Step::Pin(index, None) => return self.pins.get_mut(index).map(|pin| *pin = None),
            Step::Pin(index, Some(corner)) => cities.get(index)?.label_at(corner),
        };
        for (city, pin) in cities.iter().zip(&mut self.pins) {
            pin.take_if(|corner| city.label_at(*corner).meets(claimed));
        }
        if let Step::Pin(index, Some(corner)) = *step {
            let is_legal = self
                .map
                .obstacles(index, corner, &Answer(vec![None; self.pins.len()]))
                .is_empty();
            self.pins[index] = Some(is_legal.then_some(corner)?);
        }
        Some(())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Project {
    pub record: Record,
    start: Map,
    draft: Draft,
    /// For each step, the name of its city.
    subjects: Vec<String>,
    theirs: Option<Answer>,
}

impl Project {
    pub fn new(map: &Map, title: String) -> Self {
        let (format, size, history) = (FORMAT.into(), map.size, History::default());
        let record = Record {
            format,
            version: VERSION,
            title,
            size,
            map: map.to_string(),
            history,
            solution: None,
            theirs: None,
        };
        let draft = Draft {
            map: map.clone(),
            pins: vec![None; map.cities.len()],
        };
        Self {
            record,
            start: map.clone(),
            draft,
            subjects: Vec::new(),
            theirs: None,
        }
    }

    pub fn from_json(json: &str) -> Result<Self, OpenError> {
        let record: Record = saved::read(json, FORMAT, VERSION).map_err(OpenError::Unreadable)?;
        let size = Some(record.size)
            .filter(|size| (1..=MAX_SIZE).contains(size))
            .ok_or(OpenError::Size(record.size))?;
        let mut project = Self::new(
            &Map::read(&record.map, size).map_err(OpenError::Misread)?,
            record.title,
        );
        project.record.history = Some(record.history)
            .filter(History::is_sound)
            .ok_or(OpenError::Inconsistent)?;
        (_, project.subjects) = project.replay(project.history().steps())?;
        (project.draft, _) = project.replay(project.history().done())?;
        if let Some(solution) = record.solution {
            let map = &project.draft.map;
            let is_legal = check::faults(map, &map.answer(&solution.placing)).is_empty();
            project
                .set_solution(solution)
                .filter(|()| is_legal)
                .ok_or(OpenError::Inconsistent)?;
        }
        record
            .theirs
            .iter()
            .try_for_each(|text| project.set_theirs(text))
            .map_err(OpenError::Misread)?;
        Ok(project)
    }

    fn replay(&self, steps: &[Step]) -> Result<(Draft, Vec<String>), OpenError> {
        let mut draft = Draft {
            map: self.start.clone(),
            pins: vec![None; self.start.cities.len()],
        };
        let subjects = (1..)
            .zip(steps)
            .map(|(number, step)| draft.make(step).ok_or(OpenError::Step(number)));
        let subjects = subjects.collect::<Result<_, _>>()?;
        Ok((draft, subjects))
    }

    /// A step of the history, with the name of its city.
    pub fn step(&self, index: usize) -> (&Step, &str) {
        (&self.history().steps()[index], &self.subjects[index])
    }

    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    pub fn history(&self) -> &History<Step> {
        &self.record.history
    }

    pub fn solution(&self) -> Option<&Solution> {
        self.record.solution.as_ref()
    }

    pub fn theirs(&self) -> Option<&Answer> {
        self.theirs.as_ref()
    }

    /// `None` unless it fits this map.
    pub fn set_solution(&mut self, solution: Solution) -> Option<()> {
        let cities = self.draft.map.cities.len();
        let fits = solution.placing.len() == cities
            && (solution.count()..=cities).contains(&solution.bound);
        fits.then(|| self.record.solution = Some(solution))
    }

    pub fn set_theirs(&mut self, text: &str) -> Result<(), Misread> {
        let answer = Answer::read(text, &self.draft.map)?;
        (self.record.theirs, self.theirs) = (Some(answer.to_string()), Some(answer));
        Ok(())
    }

    fn adopt(&mut self, draft: Draft) {
        if draft.map != self.draft.map {
            (self.theirs, self.record.theirs) = (None, None);
        }
        (self.draft, self.record.solution) = (draft, None);
    }

    pub fn show(&mut self, steps: usize) {
        self.record.history.show(steps);
        self.replay(self.history().done())
            .into_iter()
            .for_each(|(draft, _)| self.adopt(draft));
    }

    /// Returns whether the step could be made.
    pub fn make(&mut self, step: Step) -> bool {
        let mut draft = self.draft.clone();
        let Some(subject) = draft.make(&step).filter(|_| !self.history().is_full()) else {
            return false;
        };
        self.subjects.truncate(self.history().done().len());
        self.subjects.push(subject);
        self.record.history.push(step);
        self.adopt(draft);
        true
    }
}
