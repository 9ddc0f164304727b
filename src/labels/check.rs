//! The checker. It works from the rules alone and shares no geometry with the solver, so that it can vouch for it.

use std::ops::Range;

use static_aabb2d_index::StaticAABB2DIndexBuilder;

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
        things.push(Thing {
            columns: x..x + 1,
            rows: y..y + 1,
            city: index,
            is_label: false,
        });
        let Some((left, top)) = label.map(|(left, top)| (i64::from(left), i64::from(top))) else {
            continue;
        };
        let columns = left..left + i64::from(city.letter_width) * (i64::from(city.letters()) + 1);
        let rows = top + 1 - i64::from(city.letter_height)..top + 1;
        let adjoins = |span: &Range<i64>, at: i64| span.end == at || span.start == at + 1;
        faults
            .extend((!adjoins(&columns, x) || !adjoins(&rows, y)).then_some(Fault::Adrift(index)));
        faults.extend(
            (columns.start.min(rows.start) < 0 || columns.end.max(rows.end) > size)
                .then_some(Fault::OffMap(index)),
        );
        things.push(Thing {
            columns,
            rows,
            city: index,
            is_label: true,
        });
    }
    let mut builder = StaticAABB2DIndexBuilder::new(things.len());
    for Thing { columns, rows, .. } in &things {
        builder.add(columns.start, rows.start, columns.end - 1, rows.end - 1);
    }
    let index = builder
        .build()
        .expect("it has as many things as it was promised");
    for label in things.iter().filter(|thing| thing.is_label) {
        let met = index.query_iter(
            label.columns.start,
            label.rows.start,
            label.columns.end - 1,
            label.rows.end - 1,
        );
        faults.extend(
            met.map(|other| &things[other])
                .filter_map(|other| match other.is_label {
                    true => {
                        (label.city < other.city).then_some(Fault::Overlap(label.city, other.city))
                    }
                    false => Some(Fault::Covers(label.city, other.city)),
                }),
        );
        if faults.len() >= MAX_FAULTS {
            break;
        }
    }
    faults.sort_unstable_by_key(|&fault| (fault.labels(), fault));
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
