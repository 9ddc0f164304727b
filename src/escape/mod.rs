//! Keeps people's text as text, in messages and in the files that other programs read.

pub mod message;
pub mod spreadsheet;
pub mod xml;
