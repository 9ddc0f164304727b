//! The sparse board: stones, rows, blocks and good cells. `docs/internals/engine.md` has the design and its
//! costs.
//!
//! The tiles and the rows are right after every edit. The good cells and the blocks are right
//! whenever no tile is stale.

mod arena;
mod bits;
#[cfg(any(feature = "app", all(test, feature = "cli")))]
mod block_list;
mod blocks;
mod cell;
mod cells;
mod clusters;
mod eager;
mod forest;
mod good;
mod grower;
mod kept_lists;
mod layers;
#[cfg(feature = "rules")]
mod near_wins;
mod player;
mod prefetch;
#[cfg(any(feature = "app", all(test, feature = "cli")))]
mod prepared;
mod probe;
mod reasons;
mod roster;
mod rows;
mod rules;
#[cfg(feature = "rules")]
mod sampling;
mod small_block;
mod star;
mod table;
#[cfg(all(test, any(feature = "app", feature = "cli")))]
mod tests;
#[cfg(feature = "rules")]
mod threats;
mod tiles;
mod upkeep;
mod view;
mod window;

pub use blocks::Block;
pub use cell::{Cell, Rect, Row};
pub use cells::Cells;
pub use player::Player;
pub use reasons::Reason;
pub use rules::{RuleError, Rules};

#[cfg(all(feature = "rules", feature = "bots"))]
pub(crate) use bits::ones;
#[cfg(feature = "rules")]
pub(crate) use near_wins::NearWin;
pub(crate) use prefetch::Prefetch;
#[cfg(any(feature = "app", all(test, feature = "cli")))]
pub(crate) use {block_list::BlockList, prepared::BlockInArea};

use crate::sorting::distinct;
use arena::{Id, NONE};
use bits::{Part, TileKey, bit_of, has_bit};
use clusters::ClusterTree;
use eager::Eagerness;
use forest::Forest;
use good::Support;
use kept_lists::{KeptLists, List};
use layers::{Layer, Layers};
use probe::Probe;
use rows::{AXES, Edit, Rows};
use tiles::Tiles;
use window::Halo;

/// Passing over this many tiles costs about as much as following a list to one more layer.
const TILES_PER_LAYER: usize = 8;

/// A game's position, of any size. Its memory follows the number of stones, never n, k or h.
///
/// Most edits are cheap because they put work off. The questions that take `&mut self` first
/// catch up on it.
///
/// ```
/// use filotto::{Board, Cell, Player, Rules};
///
/// let mut board = Board::new(Rules::new(u64::MAX, 2, 3)?);
/// board.place(Player::FIRST, Cell::new(0, 0))?;
/// board.place(Player::FIRST, Cell::new(1, 1))?;
/// assert!(board.good_cells(Player::FIRST).eq([Cell::new(2, 2)]));
///
/// board.place(Player::FIRST, Cell::new(2, 2))?;
/// assert!(board.has_won(Player::FIRST));
/// # Ok::<(), filotto::RuleError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    rules: Rules,
    stone_count: u64,
    tiles: Tiles,
    rows: Rows,
    /// The tiles that `good` and `forest` have yet to catch up with.
    stale: Vec<Id>,
    eagerness: Eagerness,
    good: Layers<Support>,
    forest: Forest,
    kept_lists: KeptLists,
    /// Only a board that has been asked for its clusters pays for one.
    cluster_tree: Option<ClusterTree>,
}

impl Board {
    /// An empty board.
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            stone_count: 0,
            tiles: Tiles::default(),
            rows: Rows::new(rules.win_length()),
            stale: Vec::new(),
            eagerness: Eagerness::default(),
            good: Layers::default(),
            forest: Forest::default(),
            kept_lists: KeptLists::default(),
            cluster_tree: None,
        }
    }

    /// Its n, k and h.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// How many stones it holds.
    pub fn stone_count(&self) -> u64 {
        self.stone_count
    }

    /// Whether no cell is free.
    pub fn is_full(&self) -> bool {
        self.rules.size().checked_pow(2) == Some(self.stone_count)
    }

    /// Whose stone is on `cell`.
    pub fn owner(&self, cell: Cell) -> Option<Player> {
        let tile = self.tiles.holding(cell)?;
        let (_, player) = self.tiles.owner(tile, bit_of(cell))?;
        Some(player)
    }

    /// Puts `player`'s stone on `cell` if it is free, and returns whether it was.
    ///
    /// # Errors
    /// If the player or the cell is not part of this game.
    #[inline]
    pub fn place(&mut self, player: Player, cell: Cell) -> Result<bool, RuleError> {
        self.rules.player(player.number())?;
        self.rules.cell(cell.x, cell.y)?;
        let tile = self.tiles.find_or_add(TileKey::of(cell));
        let bit = bit_of(cell);
        if has_bit(self.tiles.all[tile].occupied, bit) {
            return Ok(false);
        }
        let (layer, own) = self.tiles.set(tile, player, bit);
        self.stone_count += 1;
        self.kept_lists.note_edit(cell);
        // A player's first stone is in no row, and looking for one would read other tiles.
        let is_first_stone = self.tiles.stones.is_only(layer) && own.is_power_of_two();
        let may_be_in_row = self.note_edit(tile, bit, player);
        if may_be_in_row && !is_first_stone {
            let probe = Probe::new(&self.tiles, player, cell, own);
            self.rows.edit(probe, Edit::Placed);
        }
        Ok(true)
    }

    /// Frees `cell`, and returns whose stone was on it.
    #[inline]
    pub fn erase(&mut self, cell: Cell) -> Option<Player> {
        let tile = self.tiles.holding(cell)?;
        let bit = bit_of(cell);
        let (layer, player) = self.tiles.owner(tile, bit)?;
        let own = self.tiles.clear(tile, layer, bit);
        self.stone_count -= 1;
        self.kept_lists.note_edit(cell);
        let may_be_in_row = self.note_edit(tile, bit, player);
        if may_be_in_row {
            let probe = Probe::new(&self.tiles, player, cell, own);
            self.rows.edit(probe, Edit::Erased);
        }
        if self.tiles.all[tile].occupied == 0 {
            self.release(tile);
        }
        Some(player)
    }

    /// Whether `player` has a row of h stones or more.
    #[inline]
    pub fn has_won(&self, player: Player) -> bool {
        self.rows.has_won(player)
    }

    /// Everyone who has won, in order.
    pub fn winners(&self) -> Vec<Player> {
        distinct(self.rows.winners())
    }

    /// The rows of `player` that hold `cell`, taking the cell to be theirs whatever is on it.
    ///
    /// For their stone these are its rows. For a free cell they are the reasons why it is good for
    /// them.
    pub fn rows_through(&self, player: Player, cell: Cell) -> Vec<Row> {
        if !self.rules.area().contains(cell) {
            return Vec::new();
        }
        let own = self.tiles.mask_at(TileKey::of(cell), player);
        let mut probe = Probe::new(&self.tiles, player, cell, own);
        AXES.into_iter()
            .filter_map(|axis| self.rows.through(&mut probe, axis))
            .collect()
    }

    /// `player`'s stones.
    pub fn stones(&self, player: Player) -> Cells {
        let layers = self.tiles.stones.of_player(player);
        let parts = layers.map(|layer| self.tiles.all[layer.tile].key.part(layer.value));
        Cells::new(parts.collect())
    }

    /// The free cells where `player` would make a row.
    pub fn good_cells(&mut self, player: Player) -> Cells {
        self.list(List::Good(player), |board| {
            board.supported_by(board.good.of_player(player))
        })
    }

    /// The cells that are good for someone other than `player`.
    pub fn bad_cells(&mut self, player: Player) -> Cells {
        self.list(List::Bad(player), |board| board.supported_by_others(player))
    }

    fn supported_by_others(&self, player: Player) -> Vec<Part> {
        let few_layers = self.tiles.all.slots().len() / TILES_PER_LAYER;
        if self.good.of_others(player).nth(few_layers).is_none() {
            self.supported_by(self.good.of_others(player))
        } else {
            self.bad_cells_by_tile(player)
        }
    }

    /// Passes over every tile and unites its players' cells, which leaves fewer parts to sort.
    fn bad_cells_by_tile(&self, player: Player) -> Vec<Part> {
        let mut parts = Vec::new();
        for tile in self.tiles.all.slots() {
            if tile.good != NONE {
                let layers = self.good.in_tile(tile.good);
                let others = layers.filter(|layer| layer.player != player);
                let cells = others.fold(Halo::default(), |all, layer| all | layer.value.cells);
                cells.append_to(&mut parts, tile.key);
            }
        }
        parts
    }

    fn supported_by<'a>(&self, layers: impl Iterator<Item = &'a Layer<Support>>) -> Vec<Part> {
        let mut parts = Vec::new();
        // Over a flattened iterator, `for_each` is faster than a `for` loop.
        layers.for_each(|layer| {
            let key = self.tiles.all[layer.tile].key;
            layer.value.cells.append_to(&mut parts, key);
        });
        parts
    }
}
