//! The options of a random script, and the rules of its boards. Unless an option asks for more,
//! the rules keep to what the exam states and to a C `int`.

use super::random::PortableRng;
use crate::{RuleError, Rules};

/// This leaves room above it for a solution that looks a few cells past the edge with a C `int`.
const LARGEST_INT_BOARD: u64 = 2_000_000_000;
const HUGE_SIZES: [u64; 3] = [LARGEST_INT_BOARD, 1_000_000_007, 100_000];
const BEYOND_INT: [u64; 4] = [u64::MAX, u64::MAX, 1 << 63, (1 << 32) + 40];
const MIN_WIN_LENGTH: u64 = 3;

/// What kind of script to write. The numbers that are left out change with each board.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct Recipe {
    /// The board's size [default: another for each board]
    #[arg(short = 'n', long, value_name = "N")]
    pub size: Option<u64>,
    /// The number of players [default: another for each board]
    #[arg(short = 'k', long, value_name = "K")]
    pub players: Option<u64>,
    /// The winning length [default: another for each board]
    #[arg(short = 'H', long, value_name = "H")]
    pub win_length: Option<u64>,
    /// Take in what the exam leaves open: t on a free cell, k = 1, h > n, unusual spellings, no f
    #[arg(long)]
    pub strict: bool,
    /// Take in numbers beyond a C int, up to 2^64 - 1
    #[arg(long)]
    pub large: bool,
}

impl Recipe {
    /// The rules of one board. All three numbers are drawn, even those that the recipe fixes.
    pub(super) fn random_rules(&self, rng: &mut PortableRng) -> Result<Rules, RuleError> {
        let mut size = self.random_size(rng);
        let players = self.random_players(rng);
        let mut win_length = self.random_win_length(rng);
        if !self.strict {
            // The exam has h ≤ n, so whichever of the two is not fixed gives way.
            size = self.size.unwrap_or(size.max(self.win_length.unwrap_or(0)));
            win_length = win_length.min(size).max(MIN_WIN_LENGTH);
        }
        Rules::new(
            self.size.unwrap_or(size),
            self.players.unwrap_or(players),
            self.win_length.unwrap_or(win_length),
        )
    }

    fn random_size(&self, rng: &mut PortableRng) -> u64 {
        match rng.below(10) {
            0 if self.strict => rng.between(1, 3),
            0..3 => rng.between(4, 8),
            3..6 => rng.between(11, 30),
            6 => rng.between(101, 300),
            _ if self.large => rng.pick(&BEYOND_INT),
            _ => rng.pick(&HUGE_SIZES),
        }
    }

    fn random_players(&self, rng: &mut PortableRng) -> u64 {
        match rng.below(10) {
            0 if self.strict => 1,
            1 if self.large => rng.pick(&BEYOND_INT),
            2 => rng.between(257, 300),
            _ => rng.between(2, 4),
        }
    }

    fn random_win_length(&self, rng: &mut PortableRng) -> u64 {
        match rng.below(20) {
            0 if self.large => rng.pick(&BEYOND_INT),
            1 => rng.between(7, 18),
            _ => rng.between(3, 5),
        }
    }
}
