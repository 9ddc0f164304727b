//! The single steps of a random script. The writer carries each out on a board of its own, and so
//! writes only lines that are valid.

use super::random::PortableRng;
use super::recipe::Recipe;
use crate::judge::trial::{Line, Spelling};
use crate::script::{Command, Verb};
use crate::{Board, Cell, Player, Rect, Rules};

/// Around these coordinates, numbers gain a digit or outgrow a type.
const LANDMARKS: [u64; 10] = [
    10,
    100,
    1 << 8,
    1 << 15,
    1 << 16,
    1_000_000_000,
    1 << 31,
    1 << 32,
    1 << 53,
    1 << 63,
];
/// A careless hash or a narrow type confuses two numbers that differ only in one of these bits.
const TWIN_BITS: [u64; 4] = [1 << 8, 1 << 16, 1 << 24, 1 << 32];
/// How far from its site a stone may be put.
const SITE_RADIUS: u64 = 3;
const QUERIES: [Verb; 6] = [
    Verb::List,
    Verb::Good,
    Verb::BlockGood,
    Verb::BlockGood,
    Verb::Bad,
    Verb::Won,
];

pub(super) struct ScriptWriter {
    recipe: Recipe,
    pub rng: PortableRng,
    pub board: Board,
    /// The places around which stones gather.
    sites: Vec<Cell>,
    /// The players who take part. The first appears twice, so that rows form.
    players: Vec<Player>,
    /// Where stones have been put on this board. Some may be gone.
    stones: Vec<Cell>,
    /// The lines that have not been taken yet.
    lines: Vec<Line>,
}

impl ScriptWriter {
    /// Starts a script with the line that creates its first board.
    pub fn new(recipe: Recipe, rules: Rules, rng: PortableRng) -> Self {
        let mut writer = Self {
            recipe,
            rng,
            board: Board::new(rules),
            sites: Vec::new(),
            players: Vec::new(),
            stones: Vec::new(),
            lines: Vec::new(),
        };
        writer.start_game(rules);
        writer
    }

    pub fn take_lines(&mut self) -> Vec<Line> {
        std::mem::take(&mut self.lines)
    }

    fn write(&mut self, verb: Verb, numbers: [u64; 3]) {
        let spelling = match self.rng.below(40) {
            0 => Spelling::Spaced,
            1..4 if self.recipe.strict => self.rng.pick(&Spelling::UNUSUAL),
            _ => Spelling::Plain,
        };
        let command = Command { verb, numbers };
        self.lines.push(Line { command, spelling });
    }

    fn create(&mut self, rules: Rules) {
        self.board = Board::new(rules);
        self.stones.clear();
        let numbers = [rules.size(), rules.players(), rules.win_length()];
        self.write(Verb::Create, numbers);
    }

    fn start_game(&mut self, rules: Rules) {
        self.create(rules);
        self.choose_sites();
        self.choose_players();
    }

    /// Boards stay small enough for a slow solution, and most faults show best on a sparse one. If
    /// the new board is like the old, the script asks about a `player` and a `cell` of the old.
    pub fn replace_board_if_crowded(&mut self, player: Player, cell: Cell) {
        if self.stones.len() as u64 <= self.rng.between(10, 309) {
            return;
        }
        let keeps_rules = self.rng.one_in(4);
        match self.recipe.random_rules(&mut self.rng) {
            Ok(rules) if !keeps_rules => self.start_game(rules),
            _ => {
                self.create(self.board.rules());
                self.query_around(player, cell);
            }
        }
    }

    fn site_coordinate(&mut self) -> u64 {
        let size = self.board.rules().size();
        let kind = self.rng.below(5);
        let landmark = self.rng.pick(&LANDMARKS);
        match kind {
            0 => 0,
            1 => size - 1,
            2 if landmark < size => landmark,
            _ => self.rng.below(size),
        }
    }

    fn choose_sites(&mut self) {
        let first = Cell::new(self.site_coordinate(), self.site_coordinate());
        // The second site is where a careless solution would confuse it with the first.
        let bit = self.rng.pick(&TWIN_BITS);
        let twin = self.rng.pick(&[
            Cell::new(first.y, first.x),
            Cell::new(first.x ^ bit, first.y),
            Cell::new(first.x, first.y ^ bit),
        ]);
        let unrelated = Cell::new(self.site_coordinate(), self.site_coordinate());
        let area = self.board.rules().area();
        self.sites = vec![first, first, twin, unrelated];
        self.sites.retain(|&site| area.contains(site));
    }

    fn choose_players(&mut self) {
        let rules = self.board.rules();
        let k = rules.players();
        let first = self.rng.pick(&[1, 2, k]).min(k);
        let next = first % k + 1;
        let anyone = self.rng.between(1, k);
        let byte_twin = first ^ (1 << 8);
        let int_twin = first ^ (1 << 32);
        self.players = [first, first, next, anyone, byte_twin, int_twin]
            .into_iter()
            .filter_map(|number| rules.player(number).ok())
            .collect();
    }

    pub fn is_on_board(&self, cell: Cell) -> bool {
        self.board.rules().area().contains(cell)
    }

    pub fn random_player(&mut self) -> Player {
        self.rng.pick(&self.players)
    }

    /// A cell of the board at most `reach` steps from `cell`.
    pub fn cell_near(&mut self, cell: Cell, reach: u64) -> Cell {
        let last = self.board.rules().size() - 1;
        let mut shift = |coordinate: u64| {
            let offset = self.rng.between(0, 2 * reach) as i64 - reach as i64;
            coordinate.saturating_add_signed(offset).min(last)
        };
        Cell::new(shift(cell.x), shift(cell.y))
    }

    pub fn cell_near_a_site(&mut self) -> Cell {
        let site = self.rng.pick(&self.sites);
        self.cell_near(site, SITE_RADIUS)
    }

    pub fn earlier_stone(&mut self) -> Cell {
        if self.stones.is_empty() {
            self.cell_near_a_site()
        } else {
            self.rng.pick(&self.stones)
        }
    }

    /// It writes nothing if the stone cannot be placed.
    pub fn place(&mut self, player: Player, cell: Cell) {
        if self.board.place(player, cell).is_ok() {
            self.stones.push(cell);
            self.write(Verb::Insert, [player.number(), cell.x, cell.y]);
        }
    }

    pub fn erase(&mut self, cell: Cell) {
        self.board.erase(cell);
        self.write(Verb::Erase, [cell.x, cell.y, 0]);
    }

    pub fn query(&mut self, verb: Verb, player: Player) {
        self.write(verb, [player.number(), 0, 0]);
    }

    /// Writes a few queries about what has just happened to `player` at `cell`.
    pub fn query_around(&mut self, player: Player, cell: Cell) {
        let mut verbs = QUERIES;
        self.rng.shuffle(&mut verbs);
        let count = self.rng.between(1, 3) as usize;
        for &verb in &verbs[..count] {
            if verb == Verb::BlockGood {
                self.query_block_near(cell);
                continue;
            }
            let odds_of_another = if verb == Verb::Bad { 2 } else { 5 };
            let subject = if self.rng.one_in(odds_of_another) {
                self.random_player()
            } else {
                player
            };
            self.query(verb, subject);
        }
    }

    /// Only a strict script may ask about a free cell.
    fn query_block_near(&mut self, cell: Cell) {
        let surroundings = Rect::from(cell).widened(2);
        let mut cells: Vec<Cell> = self.board.occupied_in(surroundings).collect();
        if self.recipe.strict {
            cells.push(self.cell_near(cell, 1));
        }
        if !cells.is_empty() {
            let Cell { x, y } = self.rng.pick(&cells);
            self.write(Verb::BlockGood, [x, y, 0]);
        }
    }
}
