//! Where the viewport looks.
//!
//! An `f64` cannot tell cell 10¹⁸ from its neighbour. So the centre is a whole cell plus a
//! fraction, and places are subtracted from it as integers before they become pixels.

use serde::{Deserialize, Serialize};

use super::geometry::{Orientation, Place};
use super::{Point, Tiling};
use crate::{Cell, Rect};

const MAX_ZOOM: f64 = 200.0;
/// The space that fitting leaves around its subject, for the rulers and the status line.
const FIT_MARGIN: Point = Point::new(30.0, 44.0);
/// How many pixels of the edge the rulers cover.
const RULER_MARGIN: f64 = 20.0;
/// What a game's board leaves, for thin rulers on two sides or for a rhombus's coordinates.
const TIGHT_MARGIN: Point = Point::new(8.5, 11.0);
const TIGHT_MARGIN_OF_HEXAGONS: Point = Point::new(24.0, 24.0);
/// A phone's viewport over the console is smaller than this, and shows no status.
const CRAMPED: Point = Point::new(500.0, 270.0);
const CRAMPED_MARGIN: Point = Point::new(30.0, 13.0);
const CRAMPED_SHIFT: Point = Point::new(0.0, -10.0);
/// How far a tight square board is moved away from its rulers.
const TIGHT_SHIFT: Point = Point::new(7.0, -6.0);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Camera {
    x: Place,
    y: Place,
    /// Pixels for each cell.
    pub zoom: f64,
    /// The board's cells along each side.
    pub side: u64,
    /// The viewport's width and height.
    #[serde(skip)]
    pub size: Point,
    #[serde(skip)]
    pub tiling: Tiling,
    /// Whether the board has the viewport to itself, with thin rulers and no status over it.
    #[serde(skip)]
    pub is_tight: bool,
    #[serde(skip)]
    pub is_mirrored: bool,
    #[serde(skip)]
    pub(super) is_turned: bool,
}

impl Camera {
    pub fn new(side: u64) -> Self {
        Self {
            x: Place::default(),
            y: Place::default(),
            zoom: 32.0,
            side,
            size: Point::default(),
            tiling: Tiling::Squares,
            is_tight: false,
            is_mirrored: false,
            is_turned: false,
        }
    }

    /// The same camera over a board of another size.
    pub fn resized(self, side: u64) -> Self {
        Self {
            x: self.x.within(side),
            y: self.y.within(side),
            side,
            ..self
        }
    }

    /// Hexagons turn to fill a viewport that is taller than it is wide. They stay as they are when
    /// only its height changes, as it does for a phone's sheet.
    pub fn resize(&mut self, size: Point) {
        if size.x != self.size.x {
            self.is_turned = self.tiling == Tiling::Hexagons && size.y > size.x;
        }
        self.size = size;
    }

    pub fn orientation(&self) -> Orientation {
        Orientation {
            is_mirrored: self.is_mirrored,
            is_turned: self.is_turned,
        }
    }

    /// The step along x or y that points most nearly in a direction on the screen.
    pub fn step_toward(&self, direction: Point) -> (i64, i64) {
        let plain = self.orientation().undo(direction);
        let along_x = plain.x;
        let along_y = -self.tiling.lean() * plain.x - self.tiling.rise() * plain.y;
        if along_x.abs() > along_y.abs() {
            (along_x.signum() as i64, 0)
        } else {
            (0, along_y.signum() as i64)
        }
    }

    /// It has none until the viewport has been laid out.
    pub fn has_size(&self) -> bool {
        self.size.x > 1.0
    }

    pub fn middle(&self) -> Point {
        self.size.scaled(0.5)
    }

    /// The pixel of a column's left edge.
    pub fn left_of(&self, column: i128) -> f64 {
        self.middle().x + self.x.cells_to(column) * self.zoom
    }

    /// The pixel of a line's bottom edge.
    pub fn bottom_of(&self, line: i128) -> f64 {
        self.middle().y - self.y.cells_to(line) * self.zoom
    }

    pub fn centre_of(&self, cell: Cell) -> Point {
        let across = self.x.cells_to(cell.x.into()) + 0.5;
        let up = self.y.cells_to(cell.y.into()) + 0.5;
        let right = (across - self.tiling.lean() * up) * self.zoom;
        let down = -up * self.tiling.rise() * self.zoom;
        let shift = self.orientation().apply(Point::new(right, down));
        self.middle().moved(shift.x, shift.y)
    }

    /// The place that is some pixels from the centre.
    fn place_beside_centre(&self, shift: Point) -> (Place, Place) {
        let shift = self.orientation().undo(shift);
        let up = -shift.y / self.tiling.rise() / self.zoom;
        let across = shift.x / self.zoom + self.tiling.lean() * up;
        (self.x.plus(across), self.y.plus(up))
    }

    fn place_at(&self, point: Point) -> (Place, Place) {
        self.place_beside_centre(point.minus(self.middle()))
    }

    /// The column and the line under a point, on the board or not.
    fn whole_at(&self, point: Point) -> (i128, i128) {
        let (x, y) = self.place_at(point);
        let across = x.fraction - 0.5;
        let up = y.fraction - 0.5;
        // Two corners of the rhombus round a hexagon belong to its neighbours.
        match self.tiling {
            Tiling::Hexagons if across.abs() >= up.abs() && (2.0 * across - up).abs() > 1.0 => {
                (x.whole + across.signum() as i128, y.whole)
            }
            Tiling::Hexagons if (2.0 * up - across).abs() > 1.0 => {
                (x.whole, y.whole + up.signum() as i128)
            }
            _ => (x.whole, y.whole),
        }
    }

    pub fn cell_at(&self, point: Point) -> Option<Cell> {
        let (x, y) = self.whole_at(point);
        self.cell_on_board(x, y)
    }

    fn cell_on_board(&self, x: i128, y: i128) -> Option<Cell> {
        let on_board = |whole| u64::try_from(whole).ok().filter(|&whole| whole < self.side);
        Some(Cell::new(on_board(x)?, on_board(y)?))
    }

    pub fn nearest_cell(&self, point: Point) -> Cell {
        let (x, y) = self.place_at(point);
        let on_board = |place: Place| place.whole.clamp(0, i128::from(self.side) - 1) as u64;
        Cell::new(on_board(x), on_board(y))
    }

    /// The cells of a line between two points, one for each column or row that it crosses.
    pub fn cells_along(&self, from: Point, to: Point) -> Vec<Cell> {
        let (first_x, first_y) = self.whole_at(from);
        let (last_x, last_y) = self.whole_at(to);
        let across = last_x - first_x;
        let up = last_y - first_y;
        let steps = across.abs().max(up.abs()).max(1);
        let cell_after = |step: i128| {
            let rounded_share =
                |distance: i128| (2 * distance * step + steps).div_euclid(2 * steps);
            self.cell_on_board(first_x + rounded_share(across), first_y + rounded_share(up))
        };
        (0..=steps).filter_map(cell_after).collect()
    }

    /// The cells that are at least partly in view. The centre never leaves the board, so there are
    /// some.
    pub fn visible(&self) -> Rect {
        Rect::spanning(
            self.nearest_cell(Point::default()),
            self.nearest_cell(self.size),
        )
    }

    /// Whether the middle of a cell is in view.
    pub fn shows_middle_of(&self, cell: Cell) -> bool {
        let at = self.centre_of(cell);
        (0.0..=self.size.x).contains(&at.x) && (0.0..=self.size.y).contains(&at.y)
    }

    /// Whether all of `area` is in view and clear of the edges.
    pub fn shows(&self, area: Rect) -> bool {
        let inset = self.zoom / 2.0
            + if self.is_tight || self.is_cramped() {
                0.0
            } else {
                RULER_MARGIN
            };
        let inside = |at: f64, size: f64| (inset..=size - inset).contains(&at);
        [area.min(), area.max()]
            .into_iter()
            .map(|cell| self.centre_of(cell))
            .all(|at| inside(at.x, self.size.x) && inside(at.y, self.size.y))
    }

    /// Moves the board by some pixels.
    pub fn pan(&mut self, by: Point) {
        let (x, y) = self.place_beside_centre(by.scaled(-1.0));
        self.x = x.within(self.side);
        self.y = y.within(self.side);
    }

    /// Zooms while what is under `point` stays there.
    pub fn zoom_at(&mut self, point: Point, factor: f64) {
        self.zoom_holding(self.place_at(point), point, factor);
    }

    /// Zooms while `cell` stays where it is, exactly, however many cells share its pixel.
    pub fn zoom_on(&mut self, cell: Cell, factor: f64) {
        let middle = |whole| Place::middle_of(whole, whole);
        self.zoom_holding(
            (middle(cell.x), middle(cell.y)),
            self.centre_of(cell),
            factor,
        );
    }

    fn zoom_holding(&mut self, (x, y): (Place, Place), point: Point, factor: f64) {
        let whole_board = self.zoom_to_fit(self.side as f64, self.side as f64);
        let least = (whole_board / 2.0).min(MAX_ZOOM / 4.0);
        self.zoom = (self.zoom * factor).max(least).min(MAX_ZOOM);
        self.x = x;
        self.y = y;
        self.pan(point.minus(self.middle()));
    }

    fn is_cramped(&self) -> bool {
        let is_small = self.has_size() && self.size.x < CRAMPED.x && self.size.y < CRAMPED.y;
        is_small && !self.is_tight && self.tiling == Tiling::Squares
    }

    fn zoom_to_fit(&self, columns: f64, lines: f64) -> f64 {
        let room = |size: f64, margin: f64| (size - 2.0 * margin).max(size / 2.0).max(1.0);
        let margin = match (self.is_tight, self.tiling) {
            _ if self.is_cramped() => CRAMPED_MARGIN,
            (false, _) => FIT_MARGIN,
            (true, Tiling::Hexagons) => TIGHT_MARGIN_OF_HEXAGONS,
            (true, _) => TIGHT_MARGIN,
        };
        let width = columns + self.tiling.lean() * (lines - 1.0);
        // Hexagons have their coordinates above and below them.
        let height = self.tiling.rise() * lines + 3.0 * self.tiling.lean();
        let on_screen = if self.orientation().is_turned {
            Point::new(height, width)
        } else {
            Point::new(width, height)
        };
        let to_fit_width = room(self.size.x, margin.x) / on_screen.x;
        to_fit_width.min(room(self.size.y, margin.y) / on_screen.y)
    }

    pub fn centre_on(&mut self, area: Rect) {
        self.x = Place::middle_of(area.min().x, area.max().x).within(self.side);
        self.y = Place::middle_of(area.min().y, area.max().y).within(self.side);
    }

    /// Shows all of `area`, no closer than `max_zoom`.
    pub fn fit(&mut self, area: Rect, max_zoom: f64) {
        let columns = (area.max().x - area.min().x) as f64 + 1.0;
        let lines = (area.max().y - area.min().y) as f64 + 1.0;
        self.zoom = self.zoom_to_fit(columns, lines).min(max_zoom);
        self.centre_on(area);
        if self.is_tight && self.tiling == Tiling::Squares {
            self.pan(TIGHT_SHIFT);
        } else if self.is_cramped() {
            self.pan(CRAMPED_SHIFT);
        }
    }

    /// Whether a stored camera can be used.
    pub fn is_sound(&self) -> bool {
        let sound = |place: Place| {
            place == place.within(self.side) && (0.0..=1.0).contains(&place.fraction)
        };
        self.side > 0 && (1e-21..=MAX_ZOOM).contains(&self.zoom) && sound(self.x) && sound(self.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LAST: u64 = u64::MAX - 1;

    fn looking_at(cell: Cell) -> Camera {
        let mut camera = Camera {
            size: Point { x: 800.0, y: 600.0 },
            ..Camera::new(u64::MAX)
        };
        camera.centre_on(cell.into());
        camera
    }

    #[test]
    fn the_far_corner_is_drawn_exactly_as_the_near_one() {
        let near = Cell::new(50, 50);
        let far = Cell::new(LAST - 50, LAST - 50);
        let mut here = looking_at(near);
        let mut there = looking_at(far);
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..50 {
            let point = Point::new(rng.f64() * 800.0, rng.f64() * 600.0);
            let factor = 0.9 + rng.f64() * 0.22;
            for camera in [&mut here, &mut there] {
                camera.zoom_at(point, factor);
                camera.pan(Point {
                    x: point.x / 40.0 - 10.0,
                    y: point.y / 30.0 - 10.0,
                });
            }
            assert_eq!(here.centre_of(near), there.centre_of(far));
            assert_eq!(there.cell_at(there.centre_of(far)), Some(far));
        }
    }

    #[test]
    fn y_grows_upward_and_the_board_has_edges() {
        let camera = looking_at(Cell::new(LAST, 0));
        assert_eq!(
            camera.cell_at(Point { x: 400.0, y: 268.0 }),
            Some(Cell::new(LAST, 1))
        );
        assert_eq!(camera.cell_at(Point { x: 432.0, y: 300.0 }), None);
        assert_eq!(camera.cell_at(Point { x: 400.0, y: 332.0 }), None);
        assert_eq!(
            camera.visible(),
            Rect::spanning(Cell::new(LAST - 12, 0), Cell::new(LAST, 9))
        );
    }

    #[test]
    fn a_point_is_in_the_hexagon_with_the_nearest_centre() {
        let mut camera = looking_at(Cell::new(50, 50));
        camera.tiling = Tiling::Hexagons;
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..1000 {
            let point = Point {
                x: rng.f64() * 800.0,
                y: rng.f64() * 600.0,
            };
            let cell = camera.cell_at(point).unwrap();
            let beside = |(dx, dy)| {
                Cell::new(
                    cell.x.wrapping_add_signed(dx),
                    cell.y.wrapping_add_signed(dy),
                )
            };
            let distance = |way| camera.centre_of(beside(way)).distance(point);
            assert!(
                [(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)]
                    .into_iter()
                    .all(|way| distance(way) >= distance((0, 0)))
            );
        }
    }

    #[test]
    fn however_hexagons_lie_cells_are_found_and_arrows_point_their_way() {
        let cell = Cell::new(50, 50);
        for size in [Point::new(800.0, 600.0), Point::new(600.0, 800.0)] {
            for is_mirrored in [false, true] {
                let camera = Camera {
                    tiling: Tiling::Hexagons,
                    size,
                    is_mirrored,
                    ..looking_at(cell)
                };
                let other = Cell::new(53, 46);
                assert_eq!(camera.cell_at(camera.centre_of(other)), Some(other));
                for (right, down) in [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)] {
                    let next = cell.step(camera.step_toward(Point::new(right, down)), 1);
                    let shift = camera.centre_of(next).minus(camera.centre_of(cell));
                    assert!(shift.x * right + shift.y * down > 0.85 * camera.zoom);
                }
            }
        }
    }

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer() {
        let mut camera = looking_at(Cell::new(1 << 60, 1 << 40));
        let pointer = Point::new(130.0, 470.0);
        let cell = camera.cell_at(pointer);
        for factor in [2.0, 100.0, 0.01, 0.5, 3.0] {
            camera.zoom_at(pointer, factor);
            assert_eq!(camera.cell_at(pointer), cell);
        }
    }

    #[test]
    fn zooming_on_a_cell_finds_it_from_the_whole_board() {
        let stone = Cell::new(12_345_678_901_234_567_890, 9_876_543_210_987_654_321);
        let mut camera = looking_at(Cell::default());
        camera.fit(Rect::spanning(Cell::default(), Cell::new(LAST, LAST)), 32.0);
        let mark = camera.centre_of(stone);
        (0..80).for_each(|_| camera.zoom_on(stone, 2.0));
        assert_eq!((camera.zoom, camera.cell_at(mark)), (MAX_ZOOM, Some(stone)));
    }
}
