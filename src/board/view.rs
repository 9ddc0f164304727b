//! What lies in a rectangle, for a viewport. These read the stones alone, so they never wait for
//! upkeep.

use super::bits::{CENTRE, Mask, TileKey, ones, opposite};
use super::good::Surroundings;
use super::probe::Probe;
use super::rows::AXES;
use super::tiles::Tile;
use super::window::Window;
use super::{Board, Cell, Cells, Player, Rect, Row};
use crate::sorting::sort;

impl Board {
    /// The stones in `area` with their owners, in no particular order.
    pub fn stones_in(&self, area: Rect) -> impl Iterator<Item = (Cell, Player)> {
        let ids = self.tiles.overlapping(area).into_iter();
        ids.flat_map(move |id| self.stones_of_tile(&self.tiles.all[id], area))
    }

    fn stones_of_tile(&self, tile: &Tile, area: Rect) -> impl Iterator<Item = (Cell, Player)> {
        let inside = tile.key.clip(area);
        let layers = self.tiles.stones.in_tile(tile.stones);
        layers.flat_map(move |layer| {
            ones(layer.value & inside).map(|bit| (tile.key.cell(bit), layer.player))
        })
    }

    /// The cells in `area` that hold a stone.
    #[cfg(feature = "study")]
    pub(crate) fn occupied_in(&self, area: Rect) -> Cells {
        let mut parts = Vec::new();
        for id in self.tiles.overlapping(area) {
            let tile = &self.tiles.all[id];
            parts.push(tile.key.part(tile.occupied));
        }
        Cells::clipped(parts, area)
    }

    /// The part of [`good_cells`](Self::good_cells) that lies in `area`.
    pub fn good_cells_in(&self, player: Player, area: Rect) -> Cells {
        self.supported_in(area, |supporter| supporter == player)
    }

    /// The part of [`bad_cells`](Self::bad_cells) that lies in `area`.
    pub fn bad_cells_in(&self, player: Player, area: Rect) -> Cells {
        self.supported_in(area, |supporter| supporter != player)
    }

    fn supported_in(&self, area: Rect, is_wanted: impl Fn(Player) -> bool) -> Cells {
        let board = self.rules.area();
        let mut parts = Vec::new();
        // A stone just outside the area may support a cell in it.
        for id in self.tiles.overlapping(area.widened(1)) {
            let tile = &self.tiles.all[id];
            let near = Surroundings::of(&self.tiles, id, 0);
            for layer in self.tiles.stones.in_tile(tile.stones) {
                if is_wanted(layer.player)
                    && let Some(support) = near.support(&self.tiles, board, layer.player, Mask::MAX)
                {
                    support.cells.append_to(&mut parts, tile.key);
                }
            }
        }
        Cells::clipped(parts, area)
    }

    /// Every winning row, in order.
    pub fn winning_rows(&self) -> Vec<Row> {
        self.winning_rows_in(self.rules.area())
    }

    /// The winning rows that have a stone in `area`, whole and in order.
    pub fn winning_rows_in(&self, area: Rect) -> Vec<Row> {
        let mut rows = Vec::new();
        if self.rows.winners().len() == 0 {
            return rows;
        }
        for id in self.tiles.overlapping(area) {
            let tile = &self.tiles.all[id];
            for layer in self.tiles.stones.in_tile(tile.stones) {
                if self.has_won(layer.player) {
                    let near = Surroundings::of(&self.tiles, id, 0);
                    let own = near.stones_of(&self.tiles, layer.player);
                    self.append_wins(&mut rows, tile.key, layer.player, own, area);
                }
            }
        }
        sort(&mut rows);
        rows
    }

    /// Adds the winning rows whose first stone inside `area` is in the tile at `key`.
    fn append_wins(
        &self,
        rows: &mut Vec<Row>,
        key: TileKey,
        player: Player,
        own: Window,
        area: Rect,
    ) {
        let inside = Window::from_fn(|side| own[side] & key.beside(side).clip(area));
        for axis in AXES {
            let first_inside = inside[CENTRE] & !inside.seen(opposite(axis), 1);
            let follows_a_stone = own.seen(opposite(axis), 1);
            let leads_two_stones = own.seen(axis, 1) & own.seen(axis, 2);
            for bit in ones(first_inside & (follows_a_stone | leads_two_stones)) {
                let mut probe = Probe::new(&self.tiles, player, key.cell(bit), own[CENTRE]);
                if let Some(row) = self.rows.through(&mut probe, axis)
                    && self.rules.is_long_enough(row.length())
                {
                    rows.push(row);
                }
            }
        }
    }
}
