//! Filotto's rules, bots and records.

use crate::filotto::record::OpenError;
use crate::filotto::{Preset, Variant, points};
use crate::play::Teams;
use crate::text::{self, grouped};
use crate::{Player, Rules};

pub fn rules(rules: Rules) -> String {
    with_players(rules, text::counted_players(rules.players()))
}

/// The same, with the sizes of any teams in place of k.
pub fn rules_with(shape: Rules, teams: Option<&Teams>) -> String {
    let Some(teams) = teams else {
        return rules(shape);
    };
    let size_of = |team| teams.members(team).len().to_string();
    let sizes = Vec::from_iter((1..=teams.count()).filter_map(Player::new).map(size_of));
    with_players(shape, sizes.join(&format!(" {} ", text::against())))
}

/// How a game ends that nobody wins, if it has a last stone.
pub fn stone_limit(rules: Variant) -> Option<String> {
    Some(text::about_stone_limit(
        rules.stone_limit?,
        points::row_length(rules.shape),
    ))
}

fn with_players(rules: Rules, players: String) -> String {
    let size = grouped(rules.size());
    let board = if rules.size() < 10_000 {
        format!("{size} × {size}")
    } else {
        text::cells_a_side(size)
    };
    let parts = [board, players, text::in_a_row(grouped(rules.win_length()))];
    // It wraps only between its parts.
    parts
        .map(|part| part.replace(' ', "\u{a0}"))
        .join("\u{a0}· ")
}

/// `None` is a game with numbers of its own.
pub fn preset(preset: Option<Preset>) -> &'static str {
    match preset {
        Some(Preset::TicTacToe) => text::tic_tac_toe(),
        Some(Preset::Gomoku) => text::gomoku(),
        Some(Preset::Endless) => text::endless_gomoku(),
        Some(Preset::ThreePlayers) => text::three_players(),
        Some(Preset::FourPlayers) => text::four_players(),
        Some(Preset::TwoTeams) => text::two_teams(),
        Some(Preset::ThreeTeams) => text::three_teams(),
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
