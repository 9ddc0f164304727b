//! Boxes in the plane, and cutting shapes down to one.

use super::Xy;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Xy,
    pub max: Xy,
}

impl Bounds {
    /// With no points, it is the origin.
    pub fn around(points: &[Xy]) -> Self {
        let extreme = |pick: fn(f64, f64) -> f64| {
            let along = |axis: usize| points.iter().map(|point| point[axis]).reduce(pick);
            [0, 1].map(|axis| along(axis).unwrap_or(0.0))
        };
        Self {
            min: extreme(f64::min),
            max: extreme(f64::max),
        }
    }

    pub fn size(self) -> Xy {
        [0, 1].map(|axis| self.max[axis] - self.min[axis])
    }

    pub fn middle(self) -> Xy {
        [0, 1].map(|axis| self.min[axis].midpoint(self.max[axis]))
    }

    pub fn corners(self) -> Vec<Xy> {
        let Self { min, max } = self;
        vec![min, [max[0], min[1]], max, [min[0], max[1]]]
    }

    pub fn meets(self, other: Self) -> bool {
        (0..2).all(|axis| self.min[axis] <= other.max[axis] && other.min[axis] <= self.max[axis])
    }

    /// The part of a polygon that is inside, by the method of Sutherland and Hodgman.
    pub fn clip_polygon(self, mut polygon: Vec<Xy>) -> Vec<Xy> {
        for axis in 0..2 {
            polygon = clip_at(&polygon, axis, self.min[axis], f64::ge);
            polygon = clip_at(&polygon, axis, self.max[axis], f64::le);
        }
        polygon
    }

    /// The stretches of a line that are inside or near. Each may stick out by a segment.
    pub fn clip_line(self, line: &[Xy]) -> Vec<Vec<Xy>> {
        let mut stretches = Vec::new();
        let mut stretch = Vec::new();
        for segment in line.windows(2) {
            if self.meets(Self::around(segment)) {
                stretch.pop();
                stretch.extend(segment);
            } else if !stretch.is_empty() {
                stretches.push(std::mem::take(&mut stretch));
            }
        }
        if !stretch.is_empty() {
            stretches.push(stretch);
        }
        stretches
    }
}

/// Keeps the part of a polygon whose coordinate on an axis is on the right side of a limit.
fn clip_at(polygon: &[Xy], axis: usize, limit: f64, is_inside: fn(&f64, &f64) -> bool) -> Vec<Xy> {
    let mut clipped = Vec::new();
    let Some(&(mut from)) = polygon.last() else {
        return clipped;
    };
    for &to in polygon {
        if is_inside(&from[axis], &limit) != is_inside(&to[axis], &limit) {
            let share = (limit - from[axis]) / (to[axis] - from[axis]);
            clipped.push(between(from, to, share));
        }
        if is_inside(&to[axis], &limit) {
            clipped.push(to);
        }
        from = to;
    }
    clipped
}

/// The point that is a share of the way from one to another.
pub fn between(from: Xy, to: Xy, share: f64) -> Xy {
    [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]))
}
