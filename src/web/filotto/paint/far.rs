//! Stones seen from afar: a pixel each, or their density. Either is one small picture, enlarged.

use crate::app::filotto::cluster_scale;
use crate::app::viewport::{Camera, Point};
use crate::filotto::Game;
use crate::play::Colour;
use crate::web::viewport::Frame;
use crate::{Board, Cell, Player};

/// Up to this many squares with stones are drawn as dots.
const MAX_DOTS: usize = 1_500;
/// For an accent that is not given as `#rrggbb`.
const GREY: Colour = Colour::from_hex(0x808080);

/// The cells in view, in squares of 2 to the power `scale` a side.
struct Picture {
    scale: u32,
    /// In squares.
    left: u64,
    top: u64,
    width: usize,
    pixels: Vec<[u8; 4]>,
}

impl Picture {
    fn new(camera: &Camera, scale: u32) -> Self {
        let area = camera.visible();
        let left = area.min().x >> scale;
        let top = area.max().y >> scale;
        let width = ((area.max().x >> scale) - left + 1) as usize;
        let height = (top - (area.min().y >> scale) + 1) as usize;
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
        let column = ((cell.x >> self.scale) - self.left) as usize;
        let line = (self.top - (cell.y >> self.scale)) as usize;
        self.pixels[line * self.width + column] = [red, green, blue, alpha];
    }

    fn draw(&self, frame: &Frame) {
        let left = frame.camera.left_of(i128::from(self.left) << self.scale);
        let top = frame
            .camera
            .bottom_of((i128::from(self.top) + 1) << self.scale);
        let square_pixels = frame.camera.zoom * (1_u64 << self.scale) as f64;
        frame.picture(
            &self.pixels,
            self.width,
            Point::new(left, top),
            square_pixels,
        );
    }
}

pub fn pixels(frame: &Frame, game: &Game) {
    let mut picture = Picture::new(&frame.camera, 0);
    // Stones come in runs of one player, so the colour is looked up once a run.
    let mut last_player = Player::FIRST;
    let mut colour = game.seats.colour(last_player);
    let stones = game.board().stones_in(frame.camera.visible());
    stones.for_each(|(cell, player)| {
        if player != last_player {
            last_player = player;
            colour = game.seats.colour(player);
        }
        picture.set(cell, colour, u8::MAX);
    });
    picture.draw(frame);
}

/// Nothing is drawn until the model has prepared the clusters.
pub fn density(frame: &Frame, board: &Board) {
    let camera = &frame.camera;
    let scale = cluster_scale(camera);
    let clusters = board
        .prepared_clusters(camera.visible(), scale)
        .unwrap_or_default();
    let largest = clusters
        .iter()
        .map(|cluster| cluster.size)
        .max()
        .unwrap_or(0);
    let weight = |size: u64| (size as f64 / largest as f64).sqrt();
    let accent = frame.property("--accent");
    if clusters.len() <= MAX_DOTS {
        frame.pen.begin_path();
        for cluster in clusters {
            let middle_of_tile = camera.centre_of(cluster.near.step((1, 1), 3));
            frame.circle(middle_of_tile, 2.5 + 2.0 * weight(cluster.size));
        }
        return frame.fill(&accent);
    }
    let colour = accent.trim().parse().unwrap_or(GREY);
    let mut picture = Picture::new(camera, scale);
    for cluster in clusters {
        picture.set(
            cluster.near,
            colour,
            (40.0 + 215.0 * weight(cluster.size)) as u8,
        );
    }
    picture.draw(frame);
}
