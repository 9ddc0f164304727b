//! A map with its pinned labels, and how changes are made to it and taken back.
//!
//! On a map of the contest every pin is legal, and a change releases those that it would break. A
//! chart keeps a pin that has lost its room, since smaller type may give that back.

use std::mem::replace;

use super::Change;
use crate::labels::chart::{Chart, Layout, Point, Style};
use crate::labels::{Area, City, Instance, MAX_FEATURES, MAX_SIZE, Map, Placing, Position};

/// What is being labelled. Here a chart's points are called cities too.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Contest(Map),
    Chart(Chart),
}

impl From<Map> for Source {
    fn from(map: Map) -> Self {
        Self::Contest(map)
    }
}

impl From<Chart> for Source {
    fn from(chart: Chart) -> Self {
        Self::Chart(chart)
    }
}

impl Source {
    pub fn map(&self) -> Option<&Map> {
        match self {
            Self::Contest(map) => Some(map),
            Self::Chart(_) => None,
        }
    }

    pub fn chart(&self) -> Option<&Chart> {
        match self {
            Self::Contest(_) => None,
            Self::Chart(chart) => Some(chart),
        }
    }

    pub fn is_scatter_plot(&self) -> bool {
        self.chart().is_some_and(|chart| !chart.is_map())
    }

    pub fn city_count(&self) -> usize {
        match self {
            Self::Contest(map) => map.cities.len(),
            Self::Chart(chart) => chart.points.len(),
        }
    }

    pub fn name_of(&self, city: usize) -> &str {
        match self {
            Self::Contest(map) => map.cities[city].name(),
            Self::Chart(chart) => &chart.points[city].name,
        }
    }

    pub fn instance(&self) -> Instance {
        match self {
            Self::Contest(map) => map.instance(),
            Self::Chart(chart) => Layout::of(chart).instance,
        }
    }
}

/// What a change has replaced or removed.
#[derive(Clone, Debug, Default)]
enum Old {
    #[default]
    Nothing,
    City(City),
    Point(Point),
    Style(Style),
    Draft(Box<Draft>),
}

/// What a change overwrote, which is all that is needed to take it back.
#[derive(Clone, Debug, Default)]
pub struct Overwritten {
    old: Old,
    /// The pin of the city that the change is about.
    pin: Option<Position>,
    /// The pins that it had to release, by their cities.
    pub released_pins: Vec<(usize, Position)>,
}

impl Overwritten {
    /// The draft that other columns have replaced.
    pub fn draft(&self) -> Option<&Draft> {
        match &self.old {
            Old::Draft(draft) => Some(draft),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub source: Source,
    pub pins: Placing,
}

impl Draft {
    pub fn new(source: Source) -> Self {
        let pins = vec![None; source.city_count()];
        Self { source, pins }
    }

    /// `None` if the change cannot be made, and then nothing has changed.
    pub fn apply(&mut self, change: &Change) -> Option<Overwritten> {
        let pins = &mut self.pins;
        let has_room = pins.len() < MAX_FEATURES;
        let mut overwritten = Overwritten::default();
        match (change, &mut self.source) {
            (Change::Open, _) => {}
            (&Change::Remove(city), source) if city < pins.len() => {
                overwritten.pin = pins.remove(city);
                overwritten.old = match source {
                    Source::Contest(map) => Old::City(map.cities.remove(city)),
                    Source::Chart(chart) => Old::Point(chart.points.remove(city)),
                };
            }

            (Change::Add(line), Source::Contest(map)) if has_room => {
                let city = City::read(line, map.size).ok()?;
                overwritten.released_pins = release_pins_over(city.feature().dot(), map, pins);
                map.cities.push(city);
                pins.push(None);
            }
            (
                Change::Replace {
                    city,
                    line,
                    keeps_pin,
                },
                Source::Contest(map),
            ) => {
                return replace_city(map, pins, *city, line, *keeps_pin);
            }
            (&Change::Pin { city, position, .. }, Source::Contest(map)) => {
                return pin_city(map, pins, city, position);
            }

            (Change::AddPoint(point), Source::Chart(chart)) if has_room && chart.admits(point) => {
                chart.points.push(point.clone());
                pins.push(None);
            }
            (Change::ReplacePoint { city, point }, Source::Chart(chart)) if chart.admits(point) => {
                overwritten.old = Old::Point(replace(chart.points.get_mut(*city)?, point.clone()));
            }
            (
                Change::Pin {
                    city,
                    position,
                    releases,
                },
                Source::Chart(_),
            ) if position.is_none_or(is_within_reach) => {
                overwritten.pin = pins.get_mut(*city)?.take();
                let release = |&other: &usize| Some((other, pins.get_mut(other)?.take()?));
                overwritten.released_pins = releases.iter().filter_map(release).collect();
                pins[*city] = *position;
            }
            (&Change::Restyle(style), Source::Chart(chart)) if style.is_within_limits() => {
                overwritten.old = Old::Style(replace(&mut chart.style, style));
            }
            (Change::Reread { chart, pins }, Source::Chart(_))
                if chart.is_within_limits()
                    && pins.len() == chart.points.len()
                    && pins.iter().flatten().copied().all(is_within_reach) =>
            {
                let new = Self {
                    source: Source::Chart(Chart::clone(chart)),
                    pins: pins.clone(),
                };
                overwritten.old = Old::Draft(replace(self, new).into());
            }
            _ => return None,
        }
        Some(overwritten)
    }

    pub fn undo(&mut self, change: &Change, overwritten: &Overwritten) {
        if let Some(old) = overwritten.draft() {
            return self.clone_from(old);
        }
        let pins = &mut self.pins;
        match (change, &mut self.source, overwritten.old.clone()) {
            (Change::Add(_), Source::Contest(map), _) => {
                map.cities.pop();
                pins.pop();
            }
            (Change::AddPoint(_), Source::Chart(chart), _) => {
                chart.points.pop();
                pins.pop();
            }
            (&Change::Replace { city, .. }, Source::Contest(map), Old::City(old)) => {
                map.cities[city] = old;
                pins[city] = overwritten.pin;
            }
            (&Change::ReplacePoint { city, .. }, Source::Chart(chart), Old::Point(old)) => {
                chart.points[city] = old;
            }
            (&Change::Remove(city), Source::Contest(map), Old::City(old)) => {
                map.cities.insert(city, old);
                pins.insert(city, overwritten.pin);
            }
            (&Change::Remove(city), Source::Chart(chart), Old::Point(old)) => {
                chart.points.insert(city, old);
                pins.insert(city, overwritten.pin);
            }
            (Change::Restyle(_), Source::Chart(chart), Old::Style(old)) => chart.style = old,
            (&Change::Pin { city, .. }, ..) => pins[city] = overwritten.pin,
            _ => {}
        }
        for &(city, position) in &overwritten.released_pins {
            pins[city] = Some(position);
        }
    }

    /// The name of the city that a change is about, just after it was applied.
    pub fn subject_of(&self, change: &Change, overwritten: &Overwritten) -> String {
        let name = match (change, &overwritten.old) {
            (Change::Add(_) | Change::AddPoint(_), _) => self.source.name_of(self.pins.len() - 1),
            (
                Change::Replace { city, .. }
                | Change::ReplacePoint { city, .. }
                | Change::Pin { city, .. },
                _,
            ) => self.source.name_of(*city),
            (Change::Remove(_), Old::City(city)) => city.name(),
            (Change::Remove(_), Old::Point(point)) => &point.name,
            _ => "",
        };
        name.into()
    }
}

fn is_within_reach(position: Position) -> bool {
    position
        .offset()
        .into_iter()
        .flatten()
        .all(|cells| cells.unsigned_abs() <= MAX_SIZE)
}

fn replace_city(
    map: &mut Map,
    pins: &mut Placing,
    index: usize,
    line: &str,
    keeps_pin: bool,
) -> Option<Overwritten> {
    let city = City::read(line, map.size).ok()?;
    let pin = pins.get_mut(index)?.take();
    let mut released_pins = release_pins_over(city.feature().dot(), map, pins);
    let old_city = replace(&mut map.cities[index], city);
    if let Some(position) = pin {
        if keeps_pin && is_clear(map, index, position, pins) {
            pins[index] = pin;
        } else {
            released_pins.push((index, position));
        }
    }
    Some(Overwritten {
        old: Old::City(old_city),
        pin,
        released_pins,
    })
}

fn pin_city(
    map: &Map,
    pins: &mut Placing,
    index: usize,
    position: Option<Position>,
) -> Option<Overwritten> {
    let feature = map.cities.get(index)?.feature();
    let no_labels = vec![None; pins.len()];
    let is_legal =
        |position: Position| position.is_corner() && is_clear(map, index, position, &no_labels);
    if !position.is_none_or(is_legal) {
        return None;
    }
    let pin = pins[index].take();
    let released_pins = match position {
        Some(position) => release_pins_over(feature.label_at(position), map, pins),
        None => Vec::new(),
    };
    pins[index] = position;
    Some(Overwritten {
        old: Old::Nothing,
        pin,
        released_pins,
    })
}

/// Whether a city's label at a position is on the map, and clear of the cities and of `labels`.
fn is_clear(map: &Map, city: usize, position: Position, labels: &Placing) -> bool {
    map.instance().obstacles(city, position, labels).is_empty()
}

fn release_pins_over(area: Area, map: &Map, pins: &mut Placing) -> Vec<(usize, Position)> {
    let mut released = Vec::new();
    for (index, (city, pin)) in map.cities.iter().zip(pins).enumerate() {
        let is_in_the_way =
            |position: &mut Position| city.feature().label_at(*position).meets(area);
        if let Some(position) = pin.take_if(is_in_the_way) {
            released.push((index, position));
        }
    }
    released
}
