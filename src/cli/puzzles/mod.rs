//! `filotto puzzles`: the set that the page has, and the making of one.

mod difficulty;
mod games;
mod list;
mod make;
mod mining;

use clap::{Subcommand, ValueEnum};

use crate::puzzle::set::Collection;

#[derive(Subcommand)]
pub(super) enum Tool {
    /// Print the puzzles that the page has, with their first moves
    List(list::List),
    /// Find puzzles in the bots' own games, prove them, and write a file for each collection
    Make(make::Make),
}

/// By their files' names.
impl ValueEnum for Collection {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
        Some(self.name().into())
    }
}

/// Those that are named, or else all.
fn chosen(named: &[Collection]) -> impl Iterator<Item = Collection> {
    let is_chosen = |collection: &Collection| named.is_empty() || named.contains(collection);
    Collection::ALL.into_iter().filter(is_chosen)
}
