//! Each page's model. It imports no browser crate.

pub mod viewport;
