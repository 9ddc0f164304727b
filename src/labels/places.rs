//! The four places of each label, which of them are in each other's way, and the greedy of 1997.

use static_aabb2d_index::{StaticAABB2DIndex, StaticAABB2DIndexBuilder};

use super::{Answer, City, Map};

/// In the order in which the greedy tries them.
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

    fn is_on(self, map: &Map) -> bool {
        self.left.min(self.bottom) >= 0 && self.right.max(self.top) < map.size.into()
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

    fn label_size(&self) -> (i64, i64) {
        (
            i64::from(self.letter_width) * i64::from(self.letters() + 1),
            self.letter_height.into(),
        )
    }

    pub fn label_from(&self, (left, top): (i32, i32)) -> Area {
        let ((width, height), left, top) = (self.label_size(), i64::from(left), i64::from(top));
        Area {
            left,
            bottom: top - height + 1,
            right: left + width - 1,
            top,
        }
    }

    pub fn label_at(&self, corner: Corner) -> Area {
        let ((width, height), cell) = (self.label_size(), self.cell());
        let left = if matches!(corner, Corner::TopLeft | Corner::BottomLeft) {
            cell.left - width
        } else {
            cell.left + 1
        };
        let top = if matches!(corner, Corner::TopLeft | Corner::TopRight) {
            cell.top + height
        } else {
            cell.top - 1
        };
        Area {
            left,
            bottom: top - height + 1,
            right: left + width - 1,
            top,
        }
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
        let top_left = |area: Area| (area.left as i32, area.top as i32);
        Answer(
            self.cities
                .iter()
                .zip(placing)
                .map(|(city, corner)| Some(top_left(city.label_at((*corner)?))))
                .collect(),
        )
    }

    /// The cells that the labels of some cities could cover, or else the whole map.
    pub fn reach_of(&self, cities: &[City]) -> Area {
        let (last, places) = (
            i64::from(self.size) - 1,
            cities
                .iter()
                .flat_map(|city| Corner::ALL.map(|corner| city.label_at(corner))),
        );
        let edges =
            |edge: fn(Area) -> i64| places.clone().map(move |place| edge(place).clamp(0, last));
        Area {
            left: edges(|place| place.left).min().unwrap_or(0),
            bottom: edges(|place| place.bottom).min().unwrap_or(0),
            right: edges(|place| place.right).max().unwrap_or(last),
            top: edges(|place| place.top).max().unwrap_or(last),
        }
    }

    /// An answer's labels, in a form that stays true when cities come and go.
    pub fn labels(&self, placing: &[Option<Corner>]) -> Vec<(Area, Corner)> {
        self.cities
            .iter()
            .zip(placing)
            .filter_map(|(city, &corner)| Some((city.label_at(corner?), corner?)))
            .collect()
    }

    /// The edge and the cities come first, since no other answer would move them.
    pub fn obstacles(&self, city: usize, corner: Corner, answer: &Answer) -> Vec<Obstacle> {
        let (area, all) = (self.cities[city].label_at(corner), || {
            self.cities.iter().zip(&answer.0).enumerate()
        });
        let cities = all().filter(|(_, (other, _))| other.cell().meets(area));
        let labels = all().filter(|&(index, (other, label))| {
            index != city && label.is_some_and(|at| other.label_from(at).meets(area))
        });
        let others = cities
            .map(|(index, _)| Obstacle::City(index))
            .chain(labels.map(|(index, _)| Obstacle::Label(index)));
        (!area.is_on(self))
            .then_some(Obstacle::Edge)
            .into_iter()
            .chain(others)
            .collect()
    }
}

struct Index(Option<StaticAABB2DIndex<i32>>);

impl Index {
    /// The areas are on a map.
    fn of(areas: impl ExactSizeIterator<Item = Area>) -> Self {
        let mut builder = StaticAABB2DIndexBuilder::new(areas.len());
        areas.for_each(|area| {
            _ = builder.add(
                area.left as i32,
                area.bottom as i32,
                area.right as i32,
                area.top as i32,
            )
        });
        Self(builder.build().ok())
    }

    fn meeting(&self, area: Area) -> impl Iterator<Item = usize> {
        self.0.iter().flat_map(move |index| {
            index.query_iter(
                area.left as i32,
                area.bottom as i32,
                area.right as i32,
                area.top as i32,
            )
        })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub city: usize,
    pub corner: Corner,
    area: Area,
}

/// The places that are on the map and cover no city. Those of one city are side by side, and so are cities that are near.
pub(super) struct Places {
    pub all: Vec<Place>,
    index: Index,
}

impl Places {
    pub fn of(map: &Map) -> Self {
        let (cities, mut all) = (Index::of(map.cities.iter().map(City::cell)), Vec::new());
        for &city in cities.0.iter().flat_map(StaticAABB2DIndex::item_indices) {
            let places = Corner::ALL.map(|corner| Place {
                city,
                corner,
                area: map.cities[city].label_at(corner),
            });
            all.extend(places.into_iter().filter(|place| {
                place.area.is_on(map) && cities.meeting(place.area).next().is_none()
            }));
        }
        Self {
            index: Index::of(all.iter().map(|place| place.area)),
            all,
        }
    }

    /// The places that cannot be used together with one.
    pub fn conflicts(&self, place: usize) -> impl Iterator<Item = usize> {
        let siblings = (place.saturating_sub(3)..self.all.len().min(place + 4))
            .filter(move |&other| self.all[other].city == self.all[place].city);
        siblings
            .chain(self.index.meeting(self.all[place].area))
            .filter(move |&other| other != place)
    }

    /// Takes each of `wanted` that is still open, and closes it and what it conflicts with.
    pub fn take(&self, wanted: impl IntoIterator<Item = usize>, open: &mut [bool]) -> Vec<usize> {
        let take = |&place: &usize| {
            let was_open = std::mem::take(&mut open[place]);
            was_open
                .then(|| self.conflicts(place).for_each(|other| open[other] = false))
                .is_some()
        };
        wanted.into_iter().filter(take).collect()
    }

    pub fn among(&self, labels: &[(Area, Corner)]) -> impl Iterator<Item = usize> {
        let labels: foldhash::HashSet<_> = labels.iter().collect();
        (0..self.all.len())
            .filter(move |&place| labels.contains(&(self.all[place].area, self.all[place].corner)))
    }

    /// The smallest labels first, in the order of the map.
    pub fn in_greedy_order(&self) -> Vec<usize> {
        let key = |(place, &Place { city, corner, area }): (usize, &Place)| {
            (
                (area.right - area.left + 1) * (area.top - area.bottom + 1),
                city,
                corner as u8,
                place,
            )
        };
        let mut keys: Vec<_> = self.all.iter().enumerate().map(key).collect();
        keys.sort_unstable();
        keys.into_iter().map(|(.., place)| place).collect()
    }

    pub fn placing(&self, cities: usize, taken: impl Iterator<Item = usize>) -> Placing {
        let mut placing = vec![None; cities];
        taken.for_each(|place| placing[self.all[place].city] = Some(self.all[place].corner));
        placing
    }
}

/// The published entry of 1997.
pub fn greedy(map: &Map) -> Placing {
    let places = Places::of(map);
    let taken = places.take(places.in_greedy_order(), &mut vec![true; places.all.len()]);
    places.placing(map.cities.len(), taken.into_iter())
}
