//! What a table is made with, and the rules that this stands for. It is stored, so no name may change.

use serde::{Deserialize, Serialize};

use crate::filotto::{RowRule, Variant};
use crate::hex::{self, Hex};
use crate::play::{Game, Rules, Score, Teams, Terms, TimeControl};
use crate::{Cell, Player};

pub const MAX_SEATS: u64 = 16;
const LONGEST_OPENING: usize = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GameKind {
    #[default]
    Filotto,
    Hex,
}

#[cfg(feature = "server")]
impl GameKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Filotto => "filotto",
            Self::Hex => "hex",
        }
    }
}

/// Whether the players sit through the game, or come and go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pace {
    /// A bot may stand in for someone who leaves.
    Now,
    Days,
}

impl Pace {
    /// In seconds. Nobody is expected to sit through more.
    const LONGEST_SITTING: u32 = 3 * 3600;

    /// For a table that does not say. Only a short clock shows that everyone means to stay.
    pub fn implied_by(clock: Option<TimeControl>) -> Self {
        match clock {
            Some(clock) if clock.seconds.max(clock.increment) <= Self::LONGEST_SITTING => Self::Now,
            _ => Self::Days,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub game: GameKind,
    pub n: u64,
    /// Hex has neither `k` nor `h`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub k: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub h: Option<u64>,
    /// In Filotto, the move that brings the board to this many stones ends the game on points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stone_limit: Option<u16>,
    /// The x and y of the stones that are set out. They go to the players in turn, until the starter is next.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub opening: Vec<[u64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub teams: Option<Teams>,
    /// In Filotto, which rows win.
    #[serde(default, skip_serializing_if = "RowRule::is_freestyle")]
    pub rule: RowRule,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub swap2: bool,
    /// Hex's swap rule.
    #[serde(default)]
    pub swap: bool,
    #[serde(default)]
    pub for_places: bool,
    pub clock: Option<TimeControl>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pace: Option<Pace>,
    /// Whether the pages may show marks and hints during the game.
    #[serde(default)]
    pub assist: bool,
    /// Whether a full table waits for its host to start it.
    #[serde(default)]
    pub wait_for_host: bool,
    /// Who moves first, if not player 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub starter: Option<u64>,
}

impl Setup {
    pub fn pace(&self) -> Pace {
        self.pace.unwrap_or(Pace::implied_by(self.clock))
    }

    /// Bots count too.
    pub fn seat_count(&self) -> u64 {
        let players = self.k.unwrap_or(2);
        self.teams.as_ref().map_or(players, Teams::seat_count)
    }

    /// The seed chooses one of its rules' openings, if they have any.
    pub fn with_opening<R: Rules + TryFrom<Self>>(self, seed: u64) -> Self {
        let rules = R::try_from(self.clone()).ok();
        let cells = rules.and_then(|rules| rules.opening(seed));
        let cells = cells.unwrap_or_default();
        let opening = cells.iter().map(|cell| [cell.x, cell.y]).collect();
        Self { opening, ..self }
    }

    /// Takes the terms of a game that has yet to begin, and how it begins.
    pub fn with_start_of(self, game: &Game<impl Rules>) -> Self {
        let coordinates = |(_, cell): (Player, Cell)| [cell.x, cell.y];
        Self {
            opening: game.opening().map(coordinates).collect(),
            teams: game.teams().cloned(),
            for_places: game.terms.for_places,
            clock: game.terms.time_control(),
            starter: Some(game.turn().number()).filter(|_| !game.rules().has_fixed_starter()),
            ..self
        }
    }

    /// `None` unless it stands for such rules.
    pub fn first_game<R: Rules + TryFrom<Self>>(&self) -> Option<Game<R>> {
        let rules = R::try_from(self.clone()).ok()?;
        Some(self.new_game(rules, &Score::default()))
    }

    /// The rules must be the ones that it stands for.
    pub(super) fn new_game<R: Rules>(&self, rules: R, score: &Score) -> Game<R> {
        let terms = Terms {
            score: score.clone(),
            teams: self.teams.clone(),
            ..Terms::new(self.for_places, self.clock)
        };
        let starter = self.starter.and_then(Player::new).unwrap_or(Player::FIRST);
        let opening = Vec::from_iter(self.opening.iter().map(|&[x, y]| Cell::new(x, y)));
        Game::set_out(rules, terms, starter, &opening)
    }

    fn check_teams(&self, players: u64) -> Result<(), String> {
        match self.teams.as_ref().map(Teams::count) {
            Some(count) if count != players => {
                Err(format!("there are {count} teams; expected {players}"))
            }
            _ => Ok(()),
        }
    }

    fn check_opening(&self, shape: crate::Rules) -> Result<(), String> {
        if self.opening.len() > LONGEST_OPENING {
            return Err(format!("an opening has at most {LONGEST_OPENING} stones"));
        }
        for (index, &[x, y]) in self.opening.iter().enumerate() {
            if shape.cell(x, y).is_err() || self.opening[..index].contains(&[x, y]) {
                return Err(format!(
                    "({x}, {y}) of the opening is off the board, or taken"
                ));
            }
        }
        match self.stone_limit {
            Some(limit) if usize::from(limit) <= self.opening.len() => {
                Err(format!("stone_limit is {limit}, which leaves no move"))
            }
            _ => Ok(()),
        }
    }
}

/// An error is its cause, in the server's words.
impl TryFrom<Setup> for Variant {
    type Error = String;

    fn try_from(setup: Setup) -> Result<Self, String> {
        let (GameKind::Filotto, Some(k), Some(h)) = (setup.game, setup.k, setup.h) else {
            return Err("a game of Filotto needs n, k and h".into());
        };
        if setup.swap {
            return Err("only Hex has a swap rule".into());
        }
        if k > MAX_SEATS {
            return Err(format!("k is {k}; a table has at most {MAX_SEATS} seats"));
        }
        let shape = crate::Rules::new(setup.n, k, h).map_err(|error| error.to_string())?;
        let starter = shape.player(setup.starter.unwrap_or(1));
        starter.map_err(|error| error.to_string())?;
        setup.check_teams(k)?;
        setup.check_opening(shape)?;
        let rules =
            Self::new(shape, setup.rule, setup.swap2).map_err(|misfit| misfit.to_string())?;
        if rules.has_fixed_starter() && setup.starter.is_some_and(|starter| starter != 1) {
            return Err("seat 1 starts in Renju and in swap2".into());
        }
        if setup.swap2 && (setup.teams.is_some() || !setup.opening.is_empty()) {
            return Err("swap2 has neither teams nor an opening that is set out".into());
        }
        Ok(Self {
            stone_limit: setup.stone_limit,
            ..rules
        })
    }
}

impl TryFrom<Setup> for Hex {
    type Error = String;

    fn try_from(setup: Setup) -> Result<Self, String> {
        let has_two_sides = setup.k.is_none_or(|k| k == 2);
        let starts_as_usual = setup.starter.is_none_or(|starter| starter == 1);
        if setup.game != GameKind::Hex || setup.h.is_some() || !has_two_sides || !starts_as_usual {
            return Err("Hex has two seats, no h, and seat 1 starts".into());
        }
        if setup.stone_limit.is_some()
            || !setup.opening.is_empty()
            || setup.swap2
            || !setup.rule.is_freestyle()
        {
            return Err("only Filotto has a rule, swap2, a stone_limit or an opening".into());
        }
        setup.check_teams(2)?;
        let too_large = || format!("n is {}; expected 1 to {}", setup.n, hex::MAX_SIZE);
        Self::new(setup.n, setup.swap).ok_or_else(too_large)
    }
}
