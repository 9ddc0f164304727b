//! The components that the pages with a game share.

mod ending;
mod faces;
mod line_up;
mod moves;
mod new_game;
mod seats;
mod sound;
mod standings;
mod status;
mod teams;

pub use ending::podium_or;
pub use faces::{face, face_of};
pub use moves::move_list;
pub use new_game::{NewGameForm, card, change, terms_fields};
pub use seats::{
    chosen_player, eraser_button, hint_button, level_choices, pick_button, seat_controls,
    use_chosen_in_view,
};
pub use sound::sound_switch;
pub use standings::{resign_button, standing, winner_star};
pub use status::{editing_status, playing_status, sentence, status_bar};
pub use teams::{team_rows, team_select};
