//! One tree of steps for every page, and the versioned records that hold it. It knows no game.

mod fingerprint;
pub mod link;
mod notes;
pub mod record;
mod selection;
mod stored;
mod tree;

pub use fingerprint::Fingerprint;
pub use notes::{Label, Note, Notes};
pub use selection::{Scope, Selection};
pub use stored::{LinearHistory, StoredTree};
pub use tree::{ListRow, PositionId, Step, StepId, Tree, Variations};

/// The most steps, over all branches, in a game of Hex or a map.
pub const MAX_STEPS: usize = 10_000;
