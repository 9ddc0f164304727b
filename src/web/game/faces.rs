//! The bots' faces, on a 20 × 20 grid.

use yew::prelude::*;

use crate::app::game::{Character, PageRules};
use crate::play::{Game, SeatNumber};

const HEAD: &str = "M6 6h8a3 3 0 013 3v6a3 3 0 01-3 3H6a3 3 0 01-3-3V9a3 3 0 013-3z";

/// The head's colour, and the lines of its features.
fn looks(character: Character) -> (&'static str, &'static str) {
    match character {
        Character::Greedy => ("#d9d4c7", "M6 10h2M12 10h2M7 14h6v2H7zM7 6L5 2M13 6l2-4"),
        Character::Beginner => (
            "#bfe6a8",
            "M7 10.5v.6M13 10.5v.6M9 14.5a1 1 0 102 0 1 1 0 10-2 0M10 6c0-3 1-4 3-4",
        ),
        Character::Casual => ("#ffd9a0", "M7 10v1M13 10v1M7 14q3 3 6 0M10 6V3M10 2.5v.1"),
        Character::Middle => (
            "#a8dde6",
            "M7 10v1M12 10.5h2M8 15q3 1 5-1M3 6h16M6 6q4-6 8 0",
        ),
        Character::Strong => (
            "#f7b2a8",
            "M5.5 9l3 1.5M14.5 9l-3 1.5M7 12v.1M13 12v.1M7.5 15.3h5M1 11v3M19 11v3",
        ),
        Character::Master => (
            "#d3c9fb",
            "M6 11q1.2-1.5 2.4 0M11.6 11q1.2-1.5 2.4 0M8 14.7q2 1.2 4 0M6 6L5 2l3 2 2-3 2 3 3-2-1 4",
        ),
        Character::Novice => (
            "#fff3a8",
            "M7 10v1M13 11v1M8 15q2 1.5 4 0M8 6L7 3M10 6V3M12 6l1-3",
        ),
        Character::Learner => (
            "#f9cfe6",
            "M7 10v1M13 10v1M8 14.5q2 2 4 0M10 5L6 2v4zM10 5l4-3v4z",
        ),
        Character::Keen => (
            "#a8e6c9",
            "M7 10.5v1M13 10.5v1M7 14h6q-3 4-6 0M6 6l1.5-3L9 6l1.5-3L12 6",
        ),
        Character::Sharp => (
            "#a8cdf7",
            "M5.5 10.5h3M11.5 10.5h3M7.5 11v.5M13.5 11v.5M8 15.3l4-.8M11 1L8 4h3l-1 2",
        ),
        Character::Expert => (
            "#e3c9a8",
            "M5 9h4v3H5zM11 9h4v3h-4zM9 10h2M8 15.3h4M4 4l6-2 6 2-6 2z",
        ),
        Character::Veteran => (
            "#d5dae3",
            "M6 10.5l2.4.5M14 10.5l-2.4.5M8 15q2 .8 4 0M7.5 6a2.6 2.6 0 115 0M5 2l10 2",
        ),
    }
}

pub fn face(character: Character) -> Html {
    let (fill, features) = looks(character);
    html! {
        <svg class="face" viewBox="0 0 20 20" aria-hidden="true">
            <path d={HEAD} {fill} />
            <path d={features} />
        </svg>
    }
}

/// A person has none.
pub fn face_of<R: PageRules>(game: &Game<R>, seat: SeatNumber) -> Html {
    game.seats
        .bot(seat)
        .and_then(R::character)
        .map(face)
        .unwrap_or_default()
}
