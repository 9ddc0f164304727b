//! Which game of Hex the form for a new one has chosen.

use crate::app::game::{GameChoice, LineUp};
use crate::app::preview::{StonesOfOneColour, Thumbnail};
use crate::hex::{Game, Hex, MAX_SIZE, swap};
use crate::live::{GameKind, Setup};
use crate::play::{Rules, Teams, Terms};
use crate::{Player, text};

pub fn new_game(rules: Hex, line_up: &LineUp) -> Game {
    let mut game = Game::new(rules, Terms::default());
    line_up.seat_at(&mut game, None);
    game
}

#[derive(Clone, PartialEq, Eq)]
pub struct Choice {
    pub size: u64,
    /// `None` leaves it to the size.
    pub swap_rule: Option<bool>,
}

impl Choice {
    pub fn has_swap_rule(&self) -> bool {
        self.swap_rule.unwrap_or(swap::is_usual(self.size as usize))
    }

    /// A chain from top to bottom, with a few of the other side's stones beside it.
    pub fn picture(size: u8) -> Thumbnail {
        let chain = (0..size).map(|row| (size / 2 + size / 4 - row / 2, row));
        let beside = chain
            .clone()
            .step_by(2)
            .map(|(column, row)| (column + 1, row));
        let stones = |colour: &str, cells| StonesOfOneColour {
            colour: colour.into(),
            cells,
        };
        let stones = vec![
            stones("var(--first)", chain.collect()),
            stones("var(--second)", beside.collect()),
        ];
        Thumbnail {
            side: size,
            is_hex: true,
            stones,
        }
    }
}

impl GameChoice for Choice {
    type Rules = Hex;

    fn like(game: &Game, _: u64) -> Self {
        let rules = game.rules();
        let is_unusual = rules.has_swap_rule != swap::is_usual(rules.size() as usize);
        Self {
            size: rules.size(),
            swap_rule: is_unusual.then_some(rules.has_swap_rule),
        }
    }

    fn suit(&mut self, _: u64) {}

    fn teams(&self, people: u64) -> Option<Teams> {
        Teams::dealt(people, 2)
    }

    fn rules(&self) -> Result<Hex, String> {
        Hex::new(self.size, self.has_swap_rule()).ok_or_else(|| text::bad_size(self.size, MAX_SIZE))
    }

    fn setup(rules: Hex, _: Player) -> Setup {
        Setup {
            game: GameKind::Hex,
            n: rules.size(),
            swap: rules.has_swap_rule,
            ..Setup::default()
        }
    }
}
