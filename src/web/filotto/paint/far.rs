//! Stones seen from afar: a pixel each, or their density. Either is one small picture, drawn enlarged.

use super::TILES_PER_FRAME;
use crate::game::{Colour, Game};
use crate::script::ScriptTarget;
use crate::web::viewport::{Camera, Frame, Point};
use crate::{Board, Cell, Player, Rect};

/// Density is counted in squares of at least this many pixels a side, and less than twice as many.
const SQUARE_PIXELS: f64 = 7.0;
/// Up to this many squares with stones are drawn as marks.
const MAX_MARKS: usize = 1_500;
/// How many pixels away a mark still draws a zoom to itself.
const MAGNET_REACH: f64 = 32.0;

/// The cells in view, in squares of 2 to the power `scale` a side.
struct Picture {
    scale: u32,
    left: u64,
    top: u64,
    width: usize,
    pixels: Vec<[u8; 4]>,
}

impl Picture {
    fn new(camera: &Camera, scale: u32) -> Self {
        let (min, max) = (camera.visible().min(), camera.visible().max());
        let (left, top) = (min.x >> scale, max.y >> scale);
        let (width, height) = (
            ((max.x >> scale) - left + 1) as usize,
            (top - (min.y >> scale) + 1) as usize,
        );
        Self {
            scale,
            left,
            top,
            width,
            pixels: vec![[0; 4]; width * height],
        }
    }

    /// The cell's square must be in view.
    #[inline]
    fn set(&mut self, cell: Cell, Colour { red, green, blue }: Colour, alpha: u8) {
        let (column, line) = (
            (cell.x >> self.scale) - self.left,
            self.top - (cell.y >> self.scale),
        );
        self.pixels[line as usize * self.width + column as usize] = [red, green, blue, alpha];
    }

    fn draw(&self, frame: &Frame) {
        let (left, top) = (
            i128::from(self.left) << self.scale,
            (i128::from(self.top) + 1) << self.scale,
        );
        let corner = Point {
            x: frame.camera.left_of(left),
            y: frame.camera.bottom_of(top),
        };
        frame.picture(
            &self.pixels,
            self.width,
            corner,
            frame.camera.zoom * (1_u64 << self.scale) as f64,
        );
    }
}

pub fn pixels(frame: &Frame, game: &Game) {
    let (mut picture, mut recent) = (
        Picture::new(&frame.camera, 0),
        (Player::FIRST, game.seats.colour(Player::FIRST)),
    );
    game.position()
        .stones_in(frame.camera.visible())
        .for_each(|(cell, player)| {
            if recent.0 != player {
                recent = (player, game.seats.colour(player));
            }
            picture.set(cell, recent.1, u8::MAX);
        });
    picture.draw(frame);
}

/// The stone whose mark is nearest to a point, if it is near at all.
pub fn stone_near(game: &mut Game, camera: &Camera, point: Point) -> Option<Cell> {
    let board = game.board();
    board.prepare_clusters(TILES_PER_FRAME).then_some(())?;
    let corner = |by: f64| {
        camera.nearest_cell(Point {
            x: point.x + by,
            y: point.y + by,
        })
    };
    let clusters = board.clusters(
        Rect::spanning(corner(-MAGNET_REACH), corner(MAGNET_REACH)),
        cluster_scale(camera),
    );
    let distance = |&cell: &Cell| camera.centre_of(cell).distance(point);
    let nearest = |a: &Cell, b: &Cell| distance(a).total_cmp(&distance(b));
    let tile = clusters
        .iter()
        .map(|cluster| cluster.near)
        .min_by(nearest)?;
    let stones = board.stones_in(Rect::spanning(tile, tile.step((1, 1), 7)));
    stones
        .map(|(cell, _)| cell)
        .min_by(nearest)
        .filter(|cell| distance(cell) <= MAGNET_REACH)
}

fn cluster_scale(camera: &Camera) -> u32 {
    js_sys::Math::log2(SQUARE_PIXELS / camera.zoom)
        .ceil()
        .clamp(3.0, 63.0) as u32
}

pub fn density(frame: &Frame, board: &mut Board) {
    if !board.prepare_clusters(TILES_PER_FRAME) {
        return;
    }
    let (camera, scale, colour) = (
        &frame.camera,
        cluster_scale(&frame.camera),
        frame.property("--accent"),
    );
    let clusters = board.clusters(camera.visible(), scale);
    let most = clusters
        .iter()
        .map(|cluster| cluster.size)
        .max()
        .unwrap_or(0);
    let weight = |size: u64| (size as f64 / most as f64).sqrt();
    if clusters.len() <= MAX_MARKS {
        frame.pen.begin_path();
        for cluster in clusters {
            frame.circle(
                camera.centre_of(cluster.near.step((1, 1), 3)),
                2.5 + 2.0 * weight(cluster.size),
            );
        }
        return frame.fill(&colour);
    }
    let (mut picture, colour) = (
        Picture::new(camera, scale),
        colour.trim().parse().unwrap_or(Colour::from_hex(0x808080)),
    );
    for cluster in clusters {
        picture.set(
            cluster.near,
            colour,
            (40.0 + 215.0 * weight(cluster.size)) as u8,
        );
    }
    picture.draw(frame);
}
