//! Random scripts that aim at what solutions get wrong.
//!
//! Only `u64`s are drawn, never a `usize`, so a seed gives the same script on every platform.

use fastrand::Rng;

use super::trial::{Line, Spelling};
use crate::script::{Command, Verb};
use crate::{Board, Cell, Player, Rect, RuleError, Rules};

/// Leaves room above it for a solution that looks a few cells past the edge with a C `int`.
const LARGEST_INT_BOARD: u64 = 2_000_000_000;
/// Rows are built up to about this length, whatever h is.
const LONGEST_ROW: u64 = 40;
const WAYS: [(i64, i64); 8] = [
    (1, 0),
    (0, 1),
    (1, 1),
    (1, -1),
    (-1, 0),
    (0, -1),
    (-1, -1),
    (-1, 1),
];

#[derive(Clone, Copy, Debug, Default)]
pub struct Recipe {
    /// Those that are left out change with each board.
    pub size: Option<u64>,
    pub players: Option<u64>,
    pub win_length: Option<u64>,
    /// Takes in the cases that the exam leaves open.
    pub strict: bool,
    /// Takes in numbers beyond a C `int`.
    pub large: bool,
}

impl Recipe {
    fn rules(&self, dice: &mut Dice) -> Result<Rules, RuleError> {
        let huge = [LARGEST_INT_BOARD, 1_000_000_007, 100_000];
        let beyond_int = [u64::MAX, u64::MAX, 1 << 63, (1 << 32) + 40];
        let mut size = match dice.below(10) {
            0 if self.strict => 1 + dice.below(3),
            0..3 => 4 + dice.below(5),
            3..6 => 11 + dice.below(20),
            6 => 101 + dice.below(200),
            _ if self.large => dice.pick(&beyond_int),
            _ => dice.pick(&huge),
        };
        let players = match dice.below(10) {
            0 if self.strict => 1,
            1 if self.large => dice.pick(&beyond_int),
            2 => 257 + dice.below(44),
            _ => 2 + dice.below(3),
        };
        let mut win_length = match dice.below(20) {
            0 if self.large => dice.pick(&beyond_int),
            1 => 7 + dice.below(12),
            _ => 3 + dice.below(3),
        };
        if !self.strict {
            size = self.size.unwrap_or(size.max(self.win_length.unwrap_or(0)));
            win_length = win_length.min(size).max(3);
        }
        Rules::new(
            self.size.unwrap_or(size),
            self.players.unwrap_or(players),
            self.win_length.unwrap_or(win_length),
        )
    }
}

struct Dice(Rng);

impl Dice {
    fn below(&mut self, bound: u64) -> u64 {
        self.0.u64(..bound)
    }

    fn one_in(&mut self, count: u64) -> bool {
        self.below(count) == 0
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len() as u64) as usize]
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }
}

/// A valid script of `length` lines that hold a command, of which there are at least two.
///
/// # Errors
/// If the recipe's numbers make no game.
pub fn generate(
    recipe: Recipe,
    seed: u64,
    length: u64,
) -> Result<impl Iterator<Item = Line>, RuleError> {
    let mut dice = Dice(Rng::with_seed(seed));
    let board = Board::new(recipe.rules(&mut dice)?);
    let finishes = !(recipe.strict && dice.one_in(4));
    let mut author = Author {
        recipe,
        dice,
        board,
        sites: Vec::new(),
        cast: Vec::new(),
        stones: Vec::new(),
        lines: Vec::new(),
    };
    author.create(author.board.rules()).choose_sites_and_cast();
    let scenes = std::iter::repeat_with(move || {
        author.write_scene();
        std::mem::take(&mut author.lines)
    });
    let finish = Line {
        command: Command {
            verb: Verb::Finish,
            numbers: [0; 3],
        },
        spelling: Spelling::Plain,
    };
    let body = (u64::from(finishes)..length)
        .zip(scenes.flatten())
        .map(|(_, line)| line);
    Ok(body.chain(finishes.then_some(finish)))
}

struct Author {
    recipe: Recipe,
    dice: Dice,
    board: Board,
    /// The places around which stones gather.
    sites: Vec<Cell>,
    /// The players who take part. The first appears twice, so that rows form.
    cast: Vec<Player>,
    /// Where stones have been put on this board. Some may be gone.
    stones: Vec<Cell>,
    lines: Vec<Line>,
}

impl Author {
    fn say(&mut self, verb: Verb, numbers: [u64; 3]) {
        let spelling = match self.dice.below(40) {
            0 => Spelling::Spaced,
            1..4 if self.recipe.strict => self.dice.pick(&Spelling::UNUSUAL),
            _ => Spelling::Plain,
        };
        self.lines.push(Line {
            command: Command { verb, numbers },
            spelling,
        });
    }

    fn create(&mut self, rules: Rules) -> &mut Self {
        (self.board, self.stones) = (Board::new(rules), Vec::new());
        self.say(
            Verb::Create,
            [rules.size(), rules.players(), rules.win_length()],
        );
        self
    }

    fn choose_sites_and_cast(&mut self) {
        let (rules, dice) = (self.board.rules(), &mut self.dice);
        let (last, k) = (rules.size() - 1, rules.players());
        let coordinate = |dice: &mut Dice| {
            // Around these, numbers gain a digit or outgrow a type.
            let landmarks = [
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
            match (dice.below(5), dice.pick(&landmarks)) {
                (0, _) => 0,
                (1, _) => last,
                (2, landmark) if landmark <= last => landmark,
                _ => dice.below(rules.size()),
            }
        };
        let first = Cell::new(coordinate(dice), coordinate(dice));
        // A second site where a careless hash or a narrow type would confuse it with the first.
        let stride = dice.pick(&[1 << 8, 1 << 16, 1 << 24, 1 << 32]);
        let twins = [
            Cell::new(first.y, first.x),
            Cell::new(first.x ^ stride, first.y),
            Cell::new(first.x, first.y ^ stride),
        ];
        self.sites = vec![
            first,
            first,
            dice.pick(&twins),
            Cell::new(coordinate(dice), coordinate(dice)),
        ];
        self.sites.retain(|&site| rules.area().contains(site));
        let lead = dice.pick(&[1, 2, k]).min(k);
        let numbers = [
            lead,
            lead,
            lead % k + 1,
            1 + dice.below(k),
            lead ^ 1 << 8,
            lead ^ 1 << 32,
        ];
        self.cast = numbers
            .into_iter()
            .filter_map(|number| rules.player(number).ok())
            .collect();
    }

    /// A cell of the board at most `reach` steps from `cell`.
    fn near(&mut self, cell: Cell, reach: u64) -> Cell {
        let last = self.board.rules().size() - 1;
        let mut shift = |at: u64| {
            at.saturating_add_signed(self.dice.below(2 * reach + 1) as i64 - reach as i64)
                .min(last)
        };
        Cell::new(shift(cell.x), shift(cell.y))
    }

    fn somewhere(&mut self) -> Cell {
        let site = self.dice.pick(&self.sites);
        self.near(site, 3)
    }

    fn earlier_stone(&mut self) -> Cell {
        if self.stones.is_empty() {
            self.somewhere()
        } else {
            self.dice.pick(&self.stones)
        }
    }

    fn place(&mut self, player: Player, cell: Cell) {
        if self.board.place(player, cell).is_ok() {
            self.stones.push(cell);
            self.say(Verb::Insert, [player.number(), cell.x, cell.y]);
        }
    }

    fn erase(&mut self, cell: Cell) {
        self.board.erase(cell);
        self.say(Verb::Erase, [cell.x, cell.y, 0]);
    }

    /// Asks a few questions about what has just happened to `player` at `cell`.
    fn ask(&mut self, player: Player, cell: Cell) {
        let mut verbs = [
            Verb::List,
            Verb::Good,
            Verb::BlockGood,
            Verb::BlockGood,
            Verb::Bad,
            Verb::Won,
        ];
        self.dice.shuffle(&mut verbs);
        for verb in verbs.into_iter().take(1 + self.dice.below(3) as usize) {
            if verb != Verb::BlockGood {
                let someone_else = self.dice.one_in(if verb == Verb::Bad { 2 } else { 5 });
                let player = if someone_else {
                    self.dice.pick(&self.cast)
                } else {
                    player
                };
                self.say(verb, [player.number(), 0, 0]);
                continue;
            }
            let mut stones: Vec<Cell> = self
                .board
                .occupied_in(Rect::from(cell).widened(2))
                .collect();
            if self.recipe.strict {
                stones.push(self.near(cell, 1));
            }
            if !stones.is_empty() {
                let Cell { x, y } = self.dice.pick(&stones);
                self.say(verb, [x, y, 0]);
            }
        }
    }

    fn write_scene(&mut self) {
        let (player, stone) = (self.dice.pick(&self.cast), self.earlier_stone());
        match self.dice.below(18) {
            0..4 => self.build_row(player),
            4..6 => self.bridge(player, stone),
            6..9 => {
                let owner = self.board.owner(stone).unwrap_or(player);
                self.erase(stone);
                self.ask(owner, stone);
            }
            9 => {
                // The cell is taken, or was once.
                self.place(player, stone);
                self.ask(player, stone);
            }
            10 => {
                let cell = self.somewhere();
                self.erase(cell);
            }
            11..13 => self.converge(),
            13 if self.dice.one_in(4) => self.sprawl(player),
            _ => {
                let cell = if self.dice.one_in(2) {
                    self.somewhere()
                } else {
                    self.near(stone, 2)
                };
                self.place(player, cell);
                self.ask(player, cell);
            }
        }
        // Boards stay small enough for a slow solution, and most faults show best on a sparse one.
        if self.stones.len() as u64 > 10 + self.dice.below(300) {
            let same_again = self.dice.one_in(4);
            match self.recipe.rules(&mut self.dice) {
                Ok(rules) if !same_again => self.create(rules).choose_sites_and_cast(),
                _ => self.create(self.board.rules()).ask(player, stone),
            }
        }
    }

    /// A row of about h stones, laid in any order, so that it forms by joining. It is then often cut and mended.
    fn build_row(&mut self, player: Player) {
        let (rules, start, way) = (self.board.rules(), self.somewhere(), self.dice.pick(&WAYS));
        let h = rules.win_length().min(LONGEST_ROW);
        let length = self
            .dice
            .pick(&[2, 3, h - 1, h, h, h + 1, h + 2, 2 * h + 1]);
        let cells = (0..length).map(|steps| start.step(way, steps));
        let mut cells: Vec<Cell> = cells
            .take_while(|&cell| rules.area().contains(cell))
            .collect();
        self.dice.shuffle(&mut cells);
        for (index, &cell) in cells.iter().enumerate() {
            if index + 1 == cells.len() && self.dice.one_in(2) {
                self.ask(player, cell);
            }
            self.place(player, cell);
        }
        self.say(Verb::Won, [player.number(), 0, 0]);
        self.ask(player, start);
        if self.dice.one_in(2) {
            let cut = self.dice.pick(&cells);
            self.erase(cut);
            self.say(Verb::Won, [player.number(), 0, 0]);
            self.ask(player, cut);
            if self.dice.one_in(2) {
                let mender = self.dice.pick(&self.cast);
                self.place(mender, cut);
                self.ask(player, cut);
            }
        }
    }

    /// A block of some hundred stones, or a row of dozens, for solutions that have room for only so many.
    fn sprawl(&mut self, player: Player) {
        let (mut cell, mut way, winds) = (
            self.somewhere(),
            self.dice.pick(&WAYS),
            !self.dice.one_in(3),
        );
        let start = cell;
        for _ in 0..if winds {
            100 + self.dice.below(200)
        } else {
            20 + self.dice.below(60)
        } {
            let owner = if winds && self.dice.one_in(3) {
                self.dice.pick(&self.cast)
            } else {
                player
            };
            self.place(owner, cell);
            way = if winds && self.dice.one_in(3) {
                self.dice.pick(&WAYS)
            } else {
                way
            };
            match cell.step(way, 1) {
                next if self.board.rules().area().contains(next) => cell = next,
                _ => way = self.dice.pick(&WAYS),
            }
        }
        self.say(Verb::Won, [player.number(), 0, 0]);
        self.ask(player, start);
        self.ask(player, cell);
    }

    /// Pairs of stones that all make one cell good, for one player or for several.
    fn converge(&mut self) {
        let (cell, mut player) = (self.somewhere(), Player::FIRST);
        for _ in 0..2 + self.dice.below(2) {
            let (dx, dy) = self.dice.pick(&WAYS);
            let partner = if self.dice.one_in(2) {
                cell.step((dx, dy), 2)
            } else {
                cell.step((-dx, -dy), 1)
            };
            player = self.dice.pick(&self.cast);
            self.place(player, cell.step((dx, dy), 1));
            self.place(player, partner);
        }
        let onlooker = self.dice.pick(&self.cast);
        self.say(Verb::Bad, [onlooker.number(), 0, 0]);
        self.ask(player, cell);
    }

    /// A stone that links an old one to a new pair of its owner's, and that is then often taken away.
    fn bridge(&mut self, player: Player, stone: Cell) {
        let (owner, way, turn) = (
            self.board.owner(stone).unwrap_or(player),
            self.dice.pick(&WAYS),
            self.dice.pick(&WAYS),
        );
        let (link, beyond) = (stone.step(way, 1), stone.step(way, 2));
        if self.board.rules().area().contains(link) && self.board.rules().area().contains(beyond) {
            self.place(owner, beyond);
            self.place(owner, beyond.step(turn, 1));
            self.ask(owner, stone);
            self.place(player, link);
            self.ask(owner, stone);
            if self.dice.one_in(2) {
                self.erase(link);
                self.ask(owner, link);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::Trial;

    fn trial(recipe: Recipe, seed: u64, length: u64) -> Trial {
        generate(recipe, seed, length).unwrap().collect()
    }

    #[test]
    fn by_default_a_script_keeps_to_the_exam_and_to_a_c_int() {
        for seed in 0..200 {
            let trial = trial(Recipe::default(), seed, 2 + seed * 3);
            assert_eq!(
                (trial.liberties(), trial.0.len() as u64),
                (Some(0), 2 + seed * 3)
            );
            assert!(
                trial
                    .0
                    .iter()
                    .flat_map(|line| line.command.numbers)
                    .all(|number| i32::try_from(number).is_ok())
            );
        }
    }

    #[test]
    fn every_recipe_gives_a_valid_script_with_its_numbers() {
        let choices = |values: [u64; 3]| values.map(Some).into_iter().chain([None]);
        for size in choices([1, 3, u64::MAX]) {
            for players in choices([1, 2, u64::MAX]) {
                for (seed, win_length) in (0..).zip(choices([3, 50, u64::MAX])) {
                    for (strict, large) in [(false, false), (true, true)] {
                        let trial = trial(
                            Recipe {
                                size,
                                players,
                                win_length,
                                strict,
                                large,
                            },
                            seed,
                            400,
                        );
                        crate::script::run(trial.to_string().as_bytes(), Vec::new(), |line| {
                            panic!("{line}")
                        })
                        .unwrap();
                        for line in trial
                            .0
                            .iter()
                            .filter(|line| line.command.verb == Verb::Create)
                        {
                            let mut asked = [size, players, win_length]
                                .into_iter()
                                .zip(line.command.numbers);
                            assert!(
                                asked
                                    .all(|(asked, given)| asked.is_none_or(|asked| asked == given))
                            );
                        }
                    }
                }
            }
        }
    }

    #[test]
    fn the_options_bring_in_the_open_cases_and_the_large_numbers() {
        assert!(
            trial(
                Recipe {
                    strict: true,
                    ..Recipe::default()
                },
                1,
                2000
            )
            .liberties()
                > Some(50)
        );
        let large = trial(
            Recipe {
                large: true,
                ..Recipe::default()
            },
            1,
            5000,
        );
        assert_eq!(large.liberties(), Some(0));
        assert!(large.to_string().contains(" 18446744073709551614"));
    }
}
