//! A map with its pinned labels, and the changes that are made to it and taken back.
//!
//! Every pin is legal: its label is on the map, and covers no city and no other pinned label.

use serde::{Deserialize, Serialize};

use crate::labels::{Answer, Area, City, Corner, MAX_CITIES, Map, Placing};

/// What a step does. A city is given by its index, and described by its line in a map's file.
///
/// Version 1 lists a variant's fields by position, so their order must stay.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    /// The map stays as it is. This is the first step, and each one that opens an answer.
    Open,
    Add(String),
    #[serde(rename = "change")]
    Replace {
        city: usize,
        line: String,
        /// False only in steps that version 1 made, which always unpinned the city.
        #[serde(default)]
        keeps_pin: bool,
    },
    Remove(usize),
    Pin {
        city: usize,
        corner: Option<Corner>,
    },
}

impl Change {
    /// Whether an answer to the map before it is no answer to the map after it.
    pub fn alters_cities(&self) -> bool {
        !matches!(self, Self::Open | Self::Pin { .. })
    }
}

/// What a change overwrote, which is all that is needed to take it back.
#[derive(Clone, Debug, Default)]
pub struct Overwritten {
    city: Option<City>,
    /// The pin of the city that the change is about.
    pin: Option<Corner>,
    /// The pins that it had to release, by their cities.
    pub released_pins: Vec<(usize, Corner)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    pub map: Map,
    pub pins: Placing,
}

impl Draft {
    pub fn new(map: Map) -> Self {
        let pins = vec![None; map.cities.len()];
        Self { map, pins }
    }

    /// `None` if the change cannot be made, and then nothing has changed.
    pub fn apply(&mut self, change: &Change) -> Option<Overwritten> {
        match *change {
            Change::Open => Some(Overwritten::default()),
            Change::Add(ref line) => self.add(line),
            Change::Replace {
                city,
                ref line,
                keeps_pin,
            } => self.replace(city, line, keeps_pin),
            Change::Remove(city) => self.remove(city),
            Change::Pin { city, corner } => self.pin(city, corner),
        }
    }

    pub fn undo(&mut self, change: &Change, overwritten: &Overwritten) {
        match (change, overwritten.city.clone()) {
            (Change::Add(_), _) => {
                self.map.cities.pop();
                self.pins.pop();
            }
            (&Change::Replace { city, .. }, Some(old)) => {
                self.map.cities[city] = old;
                self.pins[city] = overwritten.pin;
            }
            (&Change::Remove(city), Some(old)) => {
                self.map.cities.insert(city, old);
                self.pins.insert(city, overwritten.pin);
            }
            (&Change::Pin { city, .. }, _) => self.pins[city] = overwritten.pin,
            _ => {}
        }
        for &(city, corner) in &overwritten.released_pins {
            self.pins[city] = Some(corner);
        }
    }

    /// The name of the city that a change is about, just after it was applied.
    pub fn subject_of(&self, change: &Change, overwritten: &Overwritten) -> String {
        let city = match *change {
            Change::Open => None,
            Change::Add(_) => self.map.cities.last(),
            Change::Replace { city, .. } | Change::Pin { city, .. } => self.map.cities.get(city),
            Change::Remove(_) => overwritten.city.as_ref(),
        };
        city.map_or("", City::name).into()
    }

    fn add(&mut self, line: &str) -> Option<Overwritten> {
        if self.map.cities.len() >= MAX_CITIES {
            return None;
        }
        let city = City::read(line, self.map.size).ok()?;
        let released_pins = self.release_pins_over(city.cell());
        self.map.cities.push(city);
        self.pins.push(None);
        Some(Overwritten {
            released_pins,
            ..Overwritten::default()
        })
    }

    fn replace(&mut self, index: usize, line: &str, keeps_pin: bool) -> Option<Overwritten> {
        let city = City::read(line, self.map.size).ok()?;
        let pin = self.pins.get_mut(index)?.take();
        let mut released_pins = self.release_pins_over(city.cell());
        let old_city = std::mem::replace(&mut self.map.cities[index], city);
        if let Some(corner) = pin {
            if keeps_pin && self.is_clear(index, corner, &self.pins) {
                self.pins[index] = pin;
            } else {
                released_pins.push((index, corner));
            }
        }
        Some(Overwritten {
            city: Some(old_city),
            pin,
            released_pins,
        })
    }

    fn remove(&mut self, index: usize) -> Option<Overwritten> {
        if index >= self.map.cities.len() {
            return None;
        }
        Some(Overwritten {
            city: Some(self.map.cities.remove(index)),
            pin: self.pins.remove(index),
            released_pins: Vec::new(),
        })
    }

    fn pin(&mut self, index: usize, corner: Option<Corner>) -> Option<Overwritten> {
        let city = self.map.cities.get(index)?;
        let label = corner.map(|corner| city.label_at(corner));
        let no_labels = vec![None; self.pins.len()];
        if corner.is_some_and(|corner| !self.is_clear(index, corner, &no_labels)) {
            return None;
        }
        let pin = self.pins[index].take();
        let released_pins = match label {
            Some(label) => self.release_pins_over(label),
            None => Vec::new(),
        };
        self.pins[index] = corner;
        Some(Overwritten {
            city: None,
            pin,
            released_pins,
        })
    }

    /// Whether a city's label at `corner` is on the map, and clear of the cities and of `labels`.
    fn is_clear(&self, city: usize, corner: Corner, labels: &Placing) -> bool {
        let labels: Answer = self.map.answer(labels);
        self.map.obstacles(city, corner, &labels).is_empty()
    }

    fn release_pins_over(&mut self, area: Area) -> Vec<(usize, Corner)> {
        let mut released = Vec::new();
        for (index, (city, pin)) in self.map.cities.iter().zip(&mut self.pins).enumerate() {
            if let Some(corner) = pin.take_if(|corner| city.label_at(*corner).meets(area)) {
                released.push((index, corner));
            }
        }
        released
    }
}
