//! What lies in a rectangle, for a viewport. These read the stones alone, so they never wait for upkeep.

use super::bits::{CENTRE, Mask, TileKey, Window, ones, opposite};
use super::good::Surroundings;
use super::rows::{AXES, Probe};
use super::{Board, Cell, Cells, Player, Rect, Row, sorted};

impl Board {
    /// The stones in `area` with their owners, in no particular order.
    pub fn stones_in(&self, area: Rect) -> impl Iterator<Item = (Cell, Player)> {
        self.tiles
            .overlapping(area)
            .into_iter()
            .flat_map(move |id| {
                let tile = &self.tiles.all[id];
                let inside = tile.key.clip(area);
                let layers = self.tiles.stones.in_tile(tile.stones);
                layers.flat_map(move |(_, layer)| {
                    ones(layer.value & inside).map(|bit| (tile.key.cell(bit), layer.player))
                })
            })
    }

    /// One stone of each tile, the newest tiles first as a rule.
    pub(crate) fn some_stones(&self) -> impl Iterator<Item = Cell> {
        let tiles = self
            .tiles
            .all
            .slots()
            .iter()
            .rev()
            .filter(|tile| tile.occupied != 0);
        tiles.map(|tile| tile.key.cell(tile.occupied.trailing_zeros()))
    }

    /// A free cell, unless the board is full. It passes only over tiles that are full.
    pub(crate) fn some_free_cell(&self) -> Option<Cell> {
        let (area, last) = (self.rules.area(), TileKey::of(self.rules.area().max()).x);
        (0..=last)
            .flat_map(|x| (0..=last).map(move |y| TileKey { x, y }))
            .find_map(|key| {
                let free = key.clip(area)
                    & !self
                        .tiles
                        .find(key)
                        .map_or(0, |id| self.tiles.all[id].occupied);
                (free != 0).then(|| key.cell(free.trailing_zeros()))
            })
    }

    /// The cells in `area` that hold a stone.
    pub(crate) fn occupied_in(&self, area: Rect) -> Cells {
        let tiles = self
            .tiles
            .overlapping(area)
            .into_iter()
            .map(|id| &self.tiles.all[id]);
        Cells::clipped(tiles.map(|tile| (tile.key, tile.occupied)).collect(), area)
    }

    /// The part of [`good_cells`](Self::good_cells) that lies in `area`.
    pub fn good_cells_in(&self, player: Player, area: Rect) -> Cells {
        self.supported_in(area, |supporter| supporter == player)
    }

    /// The part of [`bad_cells`](Self::bad_cells) that lies in `area`.
    pub fn bad_cells_in(&self, player: Player, area: Rect) -> Cells {
        self.supported_in(area, |supporter| supporter != player)
    }

    fn supported_in(&self, area: Rect, counts: impl Fn(Player) -> bool) -> Cells {
        let mut parts = Vec::new();
        for id in self.tiles.overlapping(area.widened(1)) {
            let (tile, near) = (&self.tiles.all[id], Surroundings::of(&self.tiles, id, 0));
            for (_, layer) in self
                .tiles
                .stones
                .in_tile(tile.stones)
                .filter(|(_, layer)| counts(layer.player))
            {
                if let Some(support) =
                    near.support(&self.tiles, self.rules.area(), layer.player, Mask::MAX)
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
            for (_, layer) in self
                .tiles
                .stones
                .in_tile(tile.stones)
                .filter(|(_, layer)| self.has_won(layer.player))
            {
                let own = Surroundings::of(&self.tiles, id, 0).stones_of(&self.tiles, layer.player);
                self.append_wins(&mut rows, tile.key, layer.player, own, area);
            }
        }
        sorted(rows)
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
        let inside = Window(std::array::from_fn(|side| {
            own.0[side] & key.beside(side).clip(area)
        }));
        for axis in AXES {
            let in_a_row = own.seen(opposite(axis), 1) | own.seen(axis, 1) & own.seen(axis, 2);
            for bit in ones(inside.0[CENTRE] & !inside.seen(opposite(axis), 1) & in_a_row) {
                let row = self.rows.through(
                    &mut Probe::new(&self.tiles, player, key.cell(bit), own.0[CENTRE]),
                    axis,
                );
                rows.extend(row.filter(|row| row.length() >= self.rules.win_length()));
            }
        }
    }
}
