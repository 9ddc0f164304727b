//! The components that the pages with a game share.

mod contest;
mod moves;
mod seats;
mod status;

pub use contest::{ClockField, MatchCaption, ResignButton, Standing, winner_star};
pub use moves::MoveList;
pub use seats::{
    EraserButton, HintButton, LevelSelect, PickButton, chosen_player, level_names, seat_select,
    use_chosen_in_view,
};
pub use status::{editing_status, playing_status, sentence};
