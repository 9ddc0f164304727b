//! What a step does to a map.

use serde::{Deserialize, Serialize};

use crate::labels::chart::{Chart, Point, Style};
use crate::labels::{Placing, Position};

/// A city is given by its index. On a map of the contest, it is described by its line in the file.
///
/// Version 1 lists a variant's fields by position, so their order must stay.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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
        #[serde(rename = "corner")]
        position: Option<Position>,
        /// On a chart, the cities whose pins were in its way. They are listed so that replaying a
        /// record never depends on how its names are measured.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        releases: Vec<usize>,
    },
    AddPoint(Point),
    ReplacePoint {
        city: usize,
        point: Point,
    },
    Restyle(Style),
    /// The table is read in another way. All of the result is listed, so a record needs no table.
    Reread {
        chart: Box<Chart>,
        pins: Placing,
    },
}

impl Change {
    /// Whether an answer to the map before it is no answer to the map after it.
    pub fn alters_cities(&self) -> bool {
        !matches!(self, Self::Open | Self::Pin { .. })
    }

    /// Whether it adds or removes a city, which may change the indices of the others.
    pub fn alters_count(&self) -> bool {
        matches!(
            self,
            Self::Add(_) | Self::AddPoint(_) | Self::Remove(_) | Self::Reread { .. }
        )
    }
}
