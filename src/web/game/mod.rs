//! The components that the pages with a game share.

mod line_up;
mod moves;
mod seats;
mod standings;
mod status;
mod teams;

pub use line_up::{line_up_fields, people_field};
pub use moves::move_list;
pub use seats::{
    chosen_player, eraser_button, hint_button, level_names, name_field, pick_button, seat_select,
    use_chosen_in_view,
};
pub use standings::{clock_field, match_caption, resign_button, standing, winner_star};
pub use status::{editing_status, playing_status, sentence};
pub use teams::{member_controls, team_rows, team_select};
