//! Where a city's label can go, and what is in its way. The y axis points up, and an area includes
//! its edges.

use super::{Answer, City, Map};

/// Where a label lies, seen from its city. They are in the order in which the greedy tries them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Corner {
    TopLeft,
    BottomLeft,
    TopRight,
    BottomRight,
}

impl Corner {
    pub const ALL: [Self; 4] = [
        Self::TopLeft,
        Self::BottomLeft,
        Self::TopRight,
        Self::BottomRight,
    ];
}

/// For each city, the place of its label.
pub type Placing = Vec<Option<Corner>>;

/// The cells from `left` to `right` and from `bottom` to `top`, ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Area {
    pub left: i64,
    pub bottom: i64,
    pub right: i64,
    pub top: i64,
}

impl Area {
    pub fn meets(self, other: Self) -> bool {
        self.left <= other.right
            && other.left <= self.right
            && self.bottom <= other.top
            && other.bottom <= self.top
    }

    pub(super) fn width(self) -> i64 {
        self.right - self.left + 1
    }

    pub(super) fn height(self) -> i64 {
        self.top - self.bottom + 1
    }

    pub(super) fn is_on(self, map: &Map) -> bool {
        self.left.min(self.bottom) >= 0 && self.right.max(self.top) < map.size.into()
    }

    fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            bottom: self.bottom.min(other.bottom),
            right: self.right.max(other.right),
            top: self.top.max(other.top),
        }
    }
}

impl City {
    pub fn cell(&self) -> Area {
        Area {
            left: self.x.into(),
            bottom: self.y.into(),
            right: self.x.into(),
            top: self.y.into(),
        }
    }

    /// A label is one letter wider than the name.
    fn label_width(&self) -> i64 {
        i64::from(self.letter_width) * i64::from(self.letters() + 1)
    }

    fn label_height(&self) -> i64 {
        self.letter_height.into()
    }

    fn label_area(&self, left: i64, top: i64) -> Area {
        Area {
            left,
            bottom: top - self.label_height() + 1,
            right: left + self.label_width() - 1,
            top,
        }
    }

    /// The label that has this top-left cell.
    pub fn label_from(&self, (left, top): (i32, i32)) -> Area {
        self.label_area(left.into(), top.into())
    }

    pub fn label_at(&self, corner: Corner) -> Area {
        let x = i64::from(self.x);
        let y = i64::from(self.y);
        let left = match corner {
            Corner::TopLeft | Corner::BottomLeft => x - self.label_width(),
            Corner::TopRight | Corner::BottomRight => x + 1,
        };
        let top = match corner {
            Corner::TopLeft | Corner::TopRight => y + self.label_height(),
            Corner::BottomLeft | Corner::BottomRight => y - 1,
        };
        self.label_area(left, top)
    }
}

/// What keeps a label from a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Edge,
    City(usize),
    Label(usize),
}

impl Map {
    pub fn answer(&self, placing: &[Option<Corner>]) -> Answer {
        let mut top_lefts = Vec::with_capacity(self.cities.len());
        for (city, corner) in self.cities.iter().zip(placing) {
            let label = corner.map(|corner| city.label_at(corner));
            top_lefts.push(label.map(|area| (area.left as i32, area.top as i32)));
        }
        Answer(top_lefts)
    }

    /// The cells that the labels of some cities could cover, or else the whole map.
    pub fn reach_of(&self, cities: &[City]) -> Area {
        let last = i64::from(self.size) - 1;
        let whole_map = Area {
            left: 0,
            bottom: 0,
            right: last,
            top: last,
        };
        let places = cities
            .iter()
            .flat_map(|city| Corner::ALL.map(|corner| city.label_at(corner)));
        let reach = places.reduce(Area::union).unwrap_or(whole_map);
        Area {
            left: reach.left.clamp(0, last),
            bottom: reach.bottom.clamp(0, last),
            right: reach.right.clamp(0, last),
            top: reach.top.clamp(0, last),
        }
    }

    /// An answer's labels, in a form that stays true when cities come and go.
    pub fn labels(&self, placing: &[Option<Corner>]) -> Vec<(Area, Corner)> {
        let mut labels = Vec::new();
        for (city, &corner) in self.cities.iter().zip(placing) {
            if let Some(corner) = corner {
                labels.push((city.label_at(corner), corner));
            }
        }
        labels
    }

    /// What keeps a city's label from one of its places. The edge and the cities come first, since
    /// no other answer would move them.
    pub fn obstacles(&self, city: usize, corner: Corner, answer: &Answer) -> Vec<Obstacle> {
        let area = self.cities[city].label_at(corner);
        let mut obstacles = Vec::new();
        if !area.is_on(self) {
            obstacles.push(Obstacle::Edge);
        }
        let mut labels = Vec::new();
        for (index, (other, &top_left)) in self.cities.iter().zip(&answer.0).enumerate() {
            if other.cell().meets(area) {
                obstacles.push(Obstacle::City(index));
            }
            if let Some(top_left) = top_left
                && index != city
                && other.label_from(top_left).meets(area)
            {
                labels.push(Obstacle::Label(index));
            }
        }
        obstacles.append(&mut labels);
        obstacles
    }
}
