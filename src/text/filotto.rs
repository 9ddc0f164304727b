//! Filotto's rules, bots and records.

use crate::Rules;
use crate::filotto::Preset;
use crate::filotto::bot::Level;
use crate::filotto::record::OpenError;
use crate::text::{self, grouped};

pub fn rules(rules: Rules) -> String {
    let size = grouped(rules.size());
    let board = if rules.size() < 10_000 {
        format!("{size} × {size}")
    } else {
        text::cells_a_side(size)
    };
    let players = text::counted_players(rules.players());
    let parts = [board, players, text::in_a_row(grouped(rules.win_length()))];
    // It wraps only between its parts.
    parts
        .map(|part| part.replace(' ', "\u{a0}"))
        .join("\u{a0}· ")
}

pub fn level(level: Level) -> &'static str {
    match level {
        Level::Beginner => text::beginner_bot(),
        Level::Casual => text::casual_bot(),
        Level::Strong => text::strong_bot(),
        Level::Master => text::master_bot(),
    }
}

/// `None` is a game with numbers of its own.
pub fn preset(preset: Option<Preset>) -> &'static str {
    match preset {
        Some(Preset::TicTacToe) => text::tic_tac_toe(),
        Some(Preset::Gomoku) => text::gomoku(),
        Some(Preset::Endless) => text::endless_gomoku(),
        Some(Preset::ThreePlayers) => text::three_players(),
        Some(Preset::FourPlayers) => text::four_players(),
        Some(Preset::FivePlayers) => text::five_players(),
        Some(Preset::SixPlayers) => text::six_players(),
        None => text::custom_game(),
    }
}

pub fn open_error(error: &OpenError) -> String {
    match error {
        OpenError::Unreadable(error) => text::unreadable_record(error),
        OpenError::Line(line, fault) => text::record_bad_line(line, text::script::problem(fault)),
        OpenError::NotAnEdit(line) => text::record_bad_line(line, text::record_not_an_edit()),
        OpenError::Inconsistent => text::record_inconsistent().into(),
        OpenError::Colour(colour) => {
            text::record_bad_colour(colour.chars().take(20).collect::<String>())
        }
        OpenError::TooLarge => text::past_limits().into(),
    }
}
