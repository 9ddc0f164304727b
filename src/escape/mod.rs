//! Keeps people's text as text, in the files that other programs read.

pub mod spreadsheet;
pub mod xml;
