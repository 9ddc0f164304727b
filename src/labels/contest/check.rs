//! The checker. It works from the rules alone and shares no geometry with the solver, so that it
//! can vouch for it.

use std::ops::Range;

use static_aabb2d_index::StaticAABB2DIndexBuilder;

use super::{City, Map};
use crate::labels::Answer;

/// An answer can break the rules once for each pair of cities, so no more than this are sought.
pub const MAX_FAULTS: usize = 1000;

/// A broken rule. Cities are given by their indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    /// The label is in none of its four places.
    NotAtCorner(usize),
    OffMap(usize),
    Overlap(usize, usize),
    /// The first city's label is over the second city.
    Covers(usize, usize),
}

impl Fault {
    /// The cities whose labels are at fault.
    pub fn labels(self) -> [usize; 2] {
        match self {
            Self::NotAtCorner(city) | Self::OffMap(city) | Self::Covers(city, _) => [city; 2],
            Self::Overlap(first, second) => [first, second],
        }
    }
}

/// The cells that a city or its label takes.
struct Footprint {
    columns: Range<i64>,
    rows: Range<i64>,
    city: usize,
    is_label: bool,
}

impl Footprint {
    fn of_city(index: usize, city: &City) -> Self {
        let x = i64::from(city.x);
        let y = i64::from(city.y);
        Self {
            columns: x..x + 1,
            rows: y..y + 1,
            city: index,
            is_label: false,
        }
    }

    fn of_label(index: usize, city: &City, left: i64, top: i64) -> Self {
        let width = i64::from(city.letter_width) * (i64::from(city.letters()) + 1);
        let height = i64::from(city.letter_height);
        Self {
            columns: left..left + width,
            rows: top + 1 - height..top + 1,
            city: index,
            is_label: true,
        }
    }

    fn touches_at_a_corner(&self, city: &City) -> bool {
        let adjoins = |span: &Range<i64>, at: i64| span.end == at || span.start == at + 1;
        adjoins(&self.columns, city.x.into()) && adjoins(&self.rows, city.y.into())
    }

    fn is_inside(&self, map: &Map) -> bool {
        let fits = |span: &Range<i64>| span.start >= 0 && span.end <= i64::from(map.size);
        fits(&self.columns) && fits(&self.rows)
    }
}

/// The rules that an answer breaks, in the order of the cities.
pub fn faults(map: &Map, answer: &Answer) -> Vec<Fault> {
    let mut faults = Vec::new();
    let mut footprints = Vec::new();
    for (index, (city, &top_left)) in map.cities.iter().zip(&answer.0).enumerate() {
        footprints.push(Footprint::of_city(index, city));
        let Some((left, top)) = top_left else {
            continue;
        };
        let label = Footprint::of_label(index, city, left.into(), top.into());
        if !label.touches_at_a_corner(city) {
            faults.push(Fault::NotAtCorner(index));
        }
        if !label.is_inside(map) {
            faults.push(Fault::OffMap(index));
        }
        footprints.push(label);
    }
    add_collisions(&footprints, &mut faults);
    faults.sort_unstable_by_key(|&fault| (fault.labels(), fault));
    faults.truncate(MAX_FAULTS);
    faults
}

/// Adds a fault for each label over a city or another label, until there are enough.
fn add_collisions(footprints: &[Footprint], faults: &mut Vec<Fault>) {
    let mut builder = StaticAABB2DIndexBuilder::new(footprints.len());
    for Footprint { columns, rows, .. } in footprints {
        builder.add(columns.start, rows.start, columns.end - 1, rows.end - 1);
    }
    let index = builder
        .build()
        .expect("it has as many boxes as it was promised");
    for label in footprints.iter().filter(|footprint| footprint.is_label) {
        let Footprint { columns, rows, .. } = label;
        for met in index.query_iter(columns.start, rows.start, columns.end - 1, rows.end - 1) {
            let other = &footprints[met];
            if !other.is_label {
                faults.push(Fault::Covers(label.city, other.city));
            } else if label.city < other.city {
                faults.push(Fault::Overlap(label.city, other.city));
            }
        }
        if faults.len() >= MAX_FAULTS {
            break;
        }
    }
}

/// The contest's score, in percent.
pub fn score(count: usize, best_known: usize, is_legal: bool) -> f64 {
    if !is_legal {
        0.0
    } else if count >= best_known {
        100.0
    } else {
        100.0 * count as f64 / best_known as f64
    }
}
