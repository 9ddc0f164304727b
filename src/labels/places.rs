//! The legal places of a map's labels, which of them conflict, and the greedy of 1997. A place is
//! legal if it is on the map and covers no city.

use static_aabb2d_index::{StaticAABB2DIndex, StaticAABB2DIndexBuilder};

use super::{Area, City, Corner, Map, Placing};

/// It holds only areas that are on a map, whose coordinates fit an `i32`.
struct SpatialIndex(StaticAABB2DIndex<i32>);

impl SpatialIndex {
    fn of(areas: impl ExactSizeIterator<Item = Area>) -> Self {
        let mut builder = StaticAABB2DIndexBuilder::new(areas.len());
        for area in areas {
            builder.add(
                area.left as i32,
                area.bottom as i32,
                area.right as i32,
                area.top as i32,
            );
        }
        let index = builder.build();
        Self(index.expect("it has as many boxes as it was promised"))
    }

    /// The numbers of the areas, in an order that keeps near ones together.
    fn in_spatial_order(&self) -> &[usize] {
        self.0.item_indices()
    }

    /// The numbers of the areas that share a cell with this one.
    fn meeting(&self, area: Area) -> impl Iterator<Item = usize> {
        self.0.query_iter(
            area.left as i32,
            area.bottom as i32,
            area.right as i32,
            area.top as i32,
        )
    }
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub city: usize,
    pub corner: Corner,
    area: Area,
}

/// The legal places, each known by its index in `all`. Those of one city are side by side, and so
/// are cities that are near.
pub(super) struct Places {
    pub all: Vec<Place>,
    index: SpatialIndex,
}

impl Places {
    pub fn of(map: &Map) -> Self {
        let cities = SpatialIndex::of(map.cities.iter().map(City::cell));
        let mut all = Vec::new();
        for &city in cities.in_spatial_order() {
            for corner in Corner::ALL {
                let area = map.cities[city].label_at(corner);
                if area.is_on(map) && cities.meeting(area).next().is_none() {
                    all.push(Place { city, corner, area });
                }
            }
        }
        let index = SpatialIndex::of(all.iter().map(|place| place.area));
        Self { all, index }
    }

    /// The places that cannot be used together with one: its city's others, and those it overlaps.
    pub fn conflicts(&self, place: usize) -> impl Iterator<Item = usize> {
        let Place { city, area, .. } = self.all[place];
        let start = place.saturating_sub(Corner::ALL.len() - 1);
        let end = self.all.len().min(place + Corner::ALL.len());
        let siblings = (start..end).filter(move |&other| self.all[other].city == city);
        let overlapping = self.index.meeting(area);
        siblings
            .chain(overlapping)
            .filter(move |&other| other != place)
    }

    /// Takes each of `wanted` that is still open, and closes it and what it conflicts with.
    pub fn take(&self, wanted: impl IntoIterator<Item = usize>, open: &mut [bool]) -> Vec<usize> {
        let mut taken = Vec::new();
        for place in wanted {
            if open[place] {
                taken.push(place);
                open[place] = false;
                self.conflicts(place).for_each(|other| open[other] = false);
            }
        }
        taken
    }

    /// The places that some pins ask for.
    pub fn pinned_by(&self, pins: &[Option<Corner>]) -> impl Iterator<Item = usize> {
        (0..self.all.len()).filter(move |&place| {
            let Place { city, corner, .. } = self.all[place];
            pins.get(city) == Some(&Some(corner))
        })
    }

    /// The places where some labels lie.
    pub fn matching(&self, labels: &[(Area, Corner)]) -> impl Iterator<Item = usize> {
        let labels: foldhash::HashSet<_> = labels.iter().collect();
        (0..self.all.len()).filter(move |&place| {
            let Place { area, corner, .. } = self.all[place];
            labels.contains(&(area, corner))
        })
    }

    /// The smallest labels first, in the order of the map.
    pub fn in_greedy_order(&self) -> Vec<usize> {
        #[derive(PartialEq, Eq, PartialOrd, Ord)]
        struct SortKey {
            cells: i64,
            city: usize,
            corner: u8,
            place: usize,
        }

        let mut keys = Vec::with_capacity(self.all.len());
        for (place, &Place { city, corner, area }) in self.all.iter().enumerate() {
            keys.push(SortKey {
                cells: area.width() * area.height(),
                city,
                corner: corner as u8,
                place,
            });
        }
        keys.sort_unstable();
        keys.into_iter().map(|key| key.place).collect()
    }

    /// How many cities some places belong to. The places are in order.
    pub fn count_cities(&self, places: impl Iterator<Item = usize>) -> usize {
        let mut count = 0;
        let mut previous = None;
        for place in places {
            let city = Some(self.all[place].city);
            if city != previous {
                count += 1;
                previous = city;
            }
        }
        count
    }

    pub fn placing(&self, city_count: usize, taken: impl Iterator<Item = usize>) -> Placing {
        let mut placing = vec![None; city_count];
        for place in taken {
            let Place { city, corner, .. } = self.all[place];
            placing[city] = Some(corner);
        }
        placing
    }
}

/// The published entry of 1997.
pub fn greedy(map: &Map) -> Placing {
    let places = Places::of(map);
    let mut open = vec![true; places.all.len()];
    let taken = places.take(places.in_greedy_order(), &mut open);
    places.placing(map.cities.len(), taken.into_iter())
}
