//! The networks that bots use.
//!
//! A page's worker lacks those of the club rules, which most visitors never need, until it is
//! given them. Meanwhile it plays those rules with the network for freestyle.

use std::sync::OnceLock;

use super::{Design, Network};
use crate::filotto::RowRule;
use crate::filotto::bot::excerpt::Excerpt;
use crate::filotto::bot::search::FEW_SEATS;
use crate::network::{BadWeights, Weights};

/// The place of one network.
pub struct Shelf {
    design: Design,
    compiled_in: Option<&'static [u8]>,
    network: OnceLock<Network>,
}

macro_rules! weights {
    ($name:literal) => {
        Some(include_bytes!(concat!(
            "../../../../network/",
            $name,
            ".weights"
        )))
    };
    ($name:literal outside_pages) => {
        if cfg!(target_family = "wasm") {
            None
        } else {
            weights!($name)
        }
    };
}

static GOMOKU: Shelf = Shelf::new(Design::GOMOKU, weights!("gomoku"));
static EXACT: Shelf = Shelf::new(Design::EXACT, weights!("exact" outside_pages));
static RENJU: Shelf = Shelf::new(Design::RENJU, weights!("renju" outside_pages));
static GROUP: Shelf = Shelf::new(Design::GROUP, weights!("group"));
static CROWD: Shelf = Shelf::new(Design::CROWD, weights!("crowd"));

impl Shelf {
    const fn new(design: Design, compiled_in: Option<&'static [u8]>) -> Self {
        Self {
            design,
            compiled_in,
            network: OnceLock::new(),
        }
    }

    fn of(players: u64, h: u64, row_rule: RowRule) -> &'static Self {
        match (players, row_rule) {
            (2, RowRule::Renju) => &RENJU,
            (2, RowRule::Exact) if h == Design::EXACT.h as u64 => &EXACT,
            (2, _) => &GOMOKU,
            _ if players <= FEW_SEATS as u64 => &GROUP,
            _ => &CROWD,
        }
    }

    pub fn for_excerpt(excerpt: &Excerpt) -> &'static Self {
        Self::of(
            excerpt.players_left(),
            excerpt.rules.win_length(),
            excerpt.row_rule,
        )
    }

    /// The name of its file of weights, if it has still to be given that.
    pub fn missing_file(&self) -> Option<String> {
        let is_missing = self.compiled_in.is_none() && self.network.get().is_none();
        is_missing.then(|| format!("{}.weights", self.design.architecture.name))
    }

    pub fn fill(&self, file: &[u8]) -> Result<(), BadWeights> {
        let weights = Weights::read(self.design.architecture, file)?;
        self.network
            .get_or_init(|| Network::new(self.design, &weights));
        Ok(())
    }

    pub fn network(&'static self) -> &'static Network {
        if let (None, Some(file)) = (self.network.get(), self.compiled_in) {
            self.fill(file).expect("tested weights");
        }
        self.network.get().unwrap_or_else(|| GOMOKU.network())
    }
}

impl Network {
    /// The one that bots use when so many play.
    pub fn built_in(players: u64, h: u64, row_rule: RowRule) -> &'static Self {
        Shelf::of(players, h, row_rule).network()
    }
}
