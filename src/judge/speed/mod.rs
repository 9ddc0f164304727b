//! The test of efficiency: scripts that each aim at one cost, and how a time grows with their size.

mod scripts;
mod series;

pub use scripts::{Operation, empty_script};
pub use series::{Cost, LARGEST_SIZE, SMALLEST_SIZE, Sample, Series, growth_in_words};
