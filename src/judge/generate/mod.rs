//! Random scripts that aim at what solutions get wrong.
//!
//! The same recipe and seed always give the same script, so the order of the draws must not change.

mod random;
mod recipe;
mod scenarios;
#[cfg(test)]
mod tests;
mod writer;

pub(super) use random::PortableRng;
pub use recipe::Recipe;

use super::trial::Line;
use crate::RuleError;
use crate::script::Command;
use writer::ScriptWriter;

/// A valid script of `length` lines that hold a command, of which there are at least two.
///
/// # Errors
/// If the recipe's numbers make no game.
pub fn generate(
    recipe: Recipe,
    seed: u64,
    length: u64,
) -> Result<impl Iterator<Item = Line>, RuleError> {
    let mut rng = PortableRng::with_seed(seed);
    let rules = recipe.random_rules(&mut rng)?;
    let omits_finish = recipe.strict && rng.one_in(4);
    let finish = if omits_finish {
        None
    } else {
        Some(Command::FINISH.into())
    };
    let body_length = length.saturating_sub(u64::from(finish.is_some()));

    let mut writer = ScriptWriter::new(recipe, rules, rng);
    let scenarios = std::iter::repeat_with(move || {
        writer.write_scenario();
        writer.take_lines()
    });
    // `take` counts in a `usize`, which may be too narrow.
    let numbered = (0..body_length).zip(scenarios.flatten());
    Ok(numbered.map(|(_, line)| line).chain(finish))
}
