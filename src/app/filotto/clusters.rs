//! Stones from so far away that they are counted by squares.

use crate::app::viewport::{Camera, Point};
use crate::{Board, Cell, Rect};

/// The squares have at least this many pixels a side, and less than twice as many.
const SQUARE_PIXELS: f64 = 7.0;
/// How many pixels away a stone still draws a zoom to itself.
const REACH: f64 = 32.0;
/// A cluster names a tile of the board, which has this many cells a side.
const TILE_SIDE: u64 = 8;

/// The squares have 2 to this power cells a side.
pub fn cluster_scale(camera: &Camera) -> u32 {
    (SQUARE_PIXELS / camera.zoom).log2().ceil().clamp(3.0, 63.0) as u32
}

/// The stone that is drawn nearest to a point, if it is near at all.
pub fn stone_near(board: &Board, camera: &Camera, point: Point) -> Option<Cell> {
    let corner = |by: f64| camera.nearest_cell(point.moved(by, by));
    let area = Rect::spanning(corner(-REACH), corner(REACH));
    let distance = |&cell: &Cell| camera.centre_of(cell).distance(point);
    let by_distance = |one: &Cell, other: &Cell| distance(one).total_cmp(&distance(other));

    let clusters = board.prepared_clusters(area, cluster_scale(camera))?;
    let tile_corner = clusters
        .iter()
        .map(|cluster| cluster.near)
        .min_by(by_distance)?;
    let tile = Rect::spanning(tile_corner, tile_corner.step((1, 1), TILE_SIDE - 1));
    let nearest = board
        .stones_in(tile)
        .map(|(cell, _)| cell)
        .min_by(by_distance)?;
    (distance(&nearest) <= REACH).then_some(nearest)
}
