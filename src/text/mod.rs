//! Sentences for people. They are in `languages/`, by key, in one file for each language.
//!
//! `build.rs` makes a function of each key, so a wrong key or argument does not compile. The
//! modules here choose the words for a value. A script's output is never translated.

pub mod chart;
#[cfg(test)]
mod check;
mod files;
pub mod filotto;
mod game;
pub mod hex;
pub mod labels;
mod language;
mod message;
mod numbers;
#[cfg(any(feature = "app", all(test, feature = "cli")))]
pub mod puzzles;
pub mod reasons;
pub mod records;
pub mod review;
pub mod script;
mod site;
#[cfg(test)]
mod tests;

pub use files::{too_large, unreadable_record};
pub use game::{
    exit, exit_from_table, name_of_player, name_of_seat, place, time_control, time_left, wait,
};
pub use language::{Language, Texts};
pub use numbers::{decimal, grouped, kilobytes, listed, offset};
pub use site::Site;

include!(concat!(env!("OUT_DIR"), "/keys.rs"));
