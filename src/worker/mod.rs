//! Searches that run apart from whoever asks for them: in a page's worker, or on a server's thread.

pub mod protocol;
mod searcher;

pub use searcher::{Searcher, analyse};
