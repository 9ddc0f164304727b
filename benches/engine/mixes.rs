//! Scripts drawn at random from many shapes, densities, numbers of players, places and commands,
//! to find a case that no workload was written for.

use std::io::{Result, Write};

use fastrand::Rng;
use filotto::{Board, Cell, Player, Rules};

use crate::shapes::Shape;

/// The baseline keeps coordinates and their sums in an `i64`.
const LARGEST_BOARD: u64 = 1 << 62;
const MAX_SITES: u64 = 200_000;
const MAX_PLAYERS: u64 = 10_000;

/// A script ends when it has this much work for the baseline, in printed cells.
const WORK: u64 = 5_000_000;
const WORK_OF_A_LINE: u64 = 8;
/// `t` visits each stone of its block.
const WORK_OF_A_VISIT: u64 = 4;

/// Who owns the stone at each site.
#[derive(Clone, Copy, Debug)]
enum Owners {
    Random,
    /// Each player in turn has this many sites, one after another.
    Runs(u64),
    /// Each square of this side has one owner.
    Patches(u64),
    /// Player 1 has half of the stones.
    Lopsided,
}

#[derive(Clone, Copy, Debug)]
enum Place {
    /// The board is just large enough.
    Fitted,
    /// The shape's middle is at two to this power, along both axes.
    Astride(u32),
    /// The shape begins at this coordinate, along both axes.
    At(u64),
}

#[derive(Clone, Copy, Debug)]
enum Edits {
    /// A site at random gains or loses its stone.
    Toggle,
    /// A site is toggled twice, so a stone is erased and put back.
    Lift,
    /// The board starts empty, and the sites are toggled in order.
    Sweep,
}

/// Whom a question is about.
#[derive(Clone, Copy, Debug)]
enum Asker {
    Mover,
    Anyone,
    /// A player with no stones, so that `s` and `l` print nothing.
    Onlooker,
}

#[derive(Debug)]
pub struct Mix {
    shape: Shape,
    sites: u64,
    /// The share of the sites that start with a stone, unless the edits sweep.
    percent: u8,
    players: u64,
    win_length: u64,
    owners: Owners,
    place: Place,
    edits: Edits,
    edits_per_question: u32,
    /// The commands that questions are drawn from.
    questions: &'static str,
    asker: Asker,
}

fn pick<T: Copy, const N: usize>(rng: &mut Rng, choices: [T; N]) -> T {
    choices[rng.usize(..N)]
}

/// A number in `least..=most`, with each order of magnitude as likely as any other.
fn log_uniform(rng: &mut Rng, least: u64, most: u64) -> u64 {
    let ratio = most as f64 / least as f64;
    (least as f64 * ratio.powf(rng.f64())).round() as u64
}

impl Mix {
    pub fn draw(rng: &mut Rng) -> Self {
        let run = Owners::Runs(rng.u64(1..=4));
        let patch = Owners::Patches(rng.u64(2..=12));
        let astride = Place::Astride(rng.u32(24..62));
        let anywhere = Place::At(rng.u64(..LARGEST_BOARD / 2));
        Self {
            shape: Shape::draw(rng),
            sites: log_uniform(rng, 64, MAX_SITES),
            percent: pick(rng, [10, 30, 50, 70, 90, 100, 100]),
            players: log_uniform(rng, 2, MAX_PLAYERS),
            win_length: pick(rng, [3, 4, 5, 9, 40]),
            owners: pick(rng, [Owners::Random, Owners::Lopsided, run, patch]),
            place: pick(rng, [Place::Fitted, astride, anywhere]),
            edits: pick(rng, [Edits::Toggle, Edits::Lift, Edits::Sweep]),
            edits_per_question: pick(rng, [1, 1, 1, 2, 5, 30, 1000]),
            questions: pick(rng, ["s", "s", "t", "t", "b", "l", "v", "sv", "sbtlv"]),
            asker: pick(rng, [Asker::Mover, Asker::Anyone, Asker::Onlooker]),
        }
    }

    pub fn write(&self, out: &mut dyn Write, rng: &mut Rng) -> Result<()> {
        let (size, cells) = self.place.put(self.shape.sites(self.sites, rng));
        let mut script = Script::start(out, size, self.players + 1, self.win_length)?;
        let mut sites = Vec::new();
        for (index, cell) in (0..).zip(cells) {
            let owner = self.owner(index, cell, rng);
            sites.push((owner, cell));
            if !matches!(self.edits, Edits::Sweep) && rng.u8(..100) < self.percent {
                script.toggle(owner, cell)?;
            }
        }
        let mut step = 0;
        while script.work < WORK {
            let (mover, cell) = match self.edits {
                Edits::Sweep => sites[step % sites.len()],
                Edits::Toggle | Edits::Lift => sites[rng.usize(..sites.len())],
            };
            script.toggle(mover, cell)?;
            if matches!(self.edits, Edits::Lift) {
                script.toggle(mover, cell)?;
            }
            step += 1;
            if step % self.edits_per_question as usize == 0 {
                let (player, cell) = match self.asker {
                    Asker::Mover => (mover, cell),
                    Asker::Anyone => sites[rng.usize(..sites.len())],
                    Asker::Onlooker => (self.onlooker(), sites[0].1),
                };
                let verb = self.questions.as_bytes()[rng.usize(..self.questions.len())];
                script.ask(verb.into(), player, cell)?;
            }
        }
        Ok(())
    }

    fn owner(&self, index: u64, cell: Cell, rng: &mut Rng) -> Player {
        let drawn = match self.owners {
            Owners::Lopsided if rng.bool() => 0,
            Owners::Random | Owners::Lopsided => rng.u64(..),
            Owners::Runs(length) => index / length,
            Owners::Patches(side) => {
                let patch = (cell.x / side).rotate_left(32) ^ (cell.y / side);
                Rng::with_seed(patch).u64(..)
            }
        };
        Player::new(1 + drawn % self.players).expect("it is not 0")
    }

    fn onlooker(&self) -> Player {
        Player::new(self.players + 1).expect("it is not 0")
    }
}

impl Place {
    /// Moves a shape's sites to this place, and returns the board's size with them.
    fn put(self, sites: Vec<Cell>) -> (u64, Vec<Cell>) {
        let width = 1 + sites.iter().map(|cell| cell.x).max().unwrap_or(0);
        let height = 1 + sites.iter().map(|cell| cell.y).max().unwrap_or(0);
        let (left, bottom) = match self {
            Self::Fitted => return (width.max(height), sites),
            Self::Astride(power) => ((1 << power) - width / 2, (1 << power) - height / 2),
            Self::At(start) => (start, start),
        };
        let moved = |cell: Cell| Cell::new(left + cell.x, bottom + cell.y);
        (LARGEST_BOARD, sites.into_iter().map(moved).collect())
    }
}

/// Writes commands, and follows them on a board to reckon how much work they are.
struct Script<'a> {
    out: &'a mut dyn Write,
    board: Board,
    work: u64,
}

impl<'a> Script<'a> {
    fn start(out: &'a mut dyn Write, n: u64, k: u64, h: u64) -> Result<Self> {
        writeln!(out, "c {n} {k} {h}")?;
        let rules = Rules::new(n, k, h).map_err(std::io::Error::other)?;
        Ok(Self {
            out,
            board: Board::new(rules),
            work: 0,
        })
    }

    fn toggle(&mut self, player: Player, cell: Cell) -> Result<()> {
        let Cell { x, y } = cell;
        self.work += WORK_OF_A_LINE;
        if self.board.erase(cell).is_some() {
            return writeln!(self.out, "e {x} {y}");
        }
        self.board
            .place(player, cell)
            .map_err(std::io::Error::other)?;
        writeln!(self.out, "i {} {x} {y}", player.number())
    }

    fn ask(&mut self, verb: char, player: Player, cell: Cell) -> Result<()> {
        let board = &mut self.board;
        self.work += WORK_OF_A_LINE;
        if verb == 't' {
            let stones = board.block(cell).map_or(0, |block| block.size);
            self.work += WORK_OF_A_VISIT * stones;
            return writeln!(self.out, "t {} {}", cell.x, cell.y);
        }
        let cells = match verb {
            'l' => board.stones(player).count(),
            's' => board.good_cells(player).count(),
            // The baseline passes over the asker's own good cells too.
            'b' => board.bad_cells(player).count() + board.good_cells(player).count(),
            _ => 0,
        };
        self.work += cells as u64;
        writeln!(self.out, "{verb} {}", player.number())
    }
}
