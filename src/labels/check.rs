//! The checker. It works from the rules alone and shares no geometry with the solver, so that it can vouch for it.

use std::ops::Range;

use super::{Answer, Map};

/// An answer can break the rules once for each pair of cities, so no more than this many are sought.
pub const MAX_FAULTS: usize = 1000;

/// Cities are given by their indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    /// The label is in none of its four places.
    Adrift(usize),
    OffMap(usize),
    Overlap(usize, usize),
    /// The first city's label is over the second city.
    Covers(usize, usize),
}

impl Fault {
    /// The cities whose labels are at fault.
    pub fn labels(self) -> [usize; 2] {
        match self {
            Self::Adrift(city) | Self::OffMap(city) | Self::Covers(city, _) => [city; 2],
            Self::Overlap(first, second) => [first, second],
        }
    }
}

struct Thing {
    columns: Range<i64>,
    rows: Range<i64>,
    city: usize,
    is_label: bool,
}

pub fn faults(map: &Map, answer: &Answer) -> Vec<Fault> {
    let (mut faults, mut things, size) = (Vec::new(), Vec::new(), i64::from(map.size));
    for (index, (city, label)) in map.cities.iter().zip(&answer.0).enumerate() {
        let (x, y) = (i64::from(city.x), i64::from(city.y));
        things.push(Thing { columns: x..x + 1, rows: y..y + 1, city: index, is_label: false });
        let Some((left, top)) = label.map(|(left, top)| (i64::from(left), i64::from(top))) else { continue };
        let columns = left..left + i64::from(city.letter_width) * (i64::from(city.letters()) + 1);
        let rows = top + 1 - i64::from(city.letter_height)..top + 1;
        let adjoins = |span: &Range<i64>, at: i64| span.end == at || span.start == at + 1;
        faults.extend((!adjoins(&columns, x) || !adjoins(&rows, y)).then_some(Fault::Adrift(index)));
        faults.extend(
            (columns.start.min(rows.start) < 0 || columns.end.max(rows.end) > size).then_some(Fault::OffMap(index)),
        );
        things.push(Thing { columns, rows, city: index, is_label: true });
    }
    // From the left, each label is tried against what starts within its columns.
    things.sort_by_key(|thing| (thing.columns.start, !thing.is_label));
    for (index, label) in things.iter().enumerate().filter(|(_, thing)| thing.is_label) {
        let beside = things[index + 1..].iter().take_while(|other| other.columns.start < label.columns.end);
        let met = beside.filter(|other| other.rows.start < label.rows.end && label.rows.start < other.rows.end);
        faults.extend(met.map(|other| match other.is_label {
            true => Fault::Overlap(label.city.min(other.city), label.city.max(other.city)),
            false => Fault::Covers(label.city, other.city),
        }));
        if faults.len() >= MAX_FAULTS {
            break;
        }
    }
    faults.sort_by_key(|fault| fault.labels());
    faults.truncate(MAX_FAULTS);
    faults
}

/// The contest's score, in percent.
pub fn score(count: usize, best_known: usize, is_legal: bool) -> f64 {
    match is_legal {
        true if count >= best_known => 100.0,
        true => 100.0 * count as f64 / best_known as f64,
        false => 0.0,
    }
}
