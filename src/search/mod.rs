//! What the searches of every game share: their budgets, and running them side by side.

pub mod budget;
#[cfg(feature = "cli")]
pub mod parallel;
