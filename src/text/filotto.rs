//! Filotto's rules, bots and records.

use crate::Player;
use crate::filotto::record::OpenError;
use crate::filotto::renju::Foul;
use crate::filotto::{Preset, RowRule, Variant, points};
use crate::play::Teams;
use crate::text::{self, grouped};

/// The sizes of any teams stand in place of k.
pub fn rules_with(rules: Variant, teams: Option<&Teams>) -> String {
    let Some(teams) = teams else {
        return with_players(rules, text::counted_players(rules.shape.players()));
    };
    let size_of = |team| teams.members(team).len().to_string();
    let sizes = Vec::from_iter((1..=teams.count()).filter_map(Player::new).map(size_of));
    with_players(rules, sizes.join(&format!(" {} ", text::against())))
}

pub fn row_rule(row_rule: RowRule) -> &'static str {
    match row_rule {
        RowRule::Freestyle => text::freestyle(),
        RowRule::Exact => text::standard(),
        RowRule::Renju => text::renju(),
    }
}

/// What a player must know besides the length of a row.
pub fn special_rules(rules: Variant) -> Option<String> {
    match rules.row_rule {
        RowRule::Freestyle => stone_limit(rules),
        RowRule::Exact if rules.has_swap2 => Some(text::about_standard().into()),
        RowRule::Exact => Some(text::longer_rows_lose().into()),
        RowRule::Renju => Some(text::about_renju().into()),
    }
}

pub fn foul(foul: Foul) -> &'static str {
    match foul {
        Foul::Overline => text::overline(),
        Foul::DoubleFour => text::double_four(),
        Foul::DoubleThree => text::double_three(),
    }
}

/// How a game ends that nobody wins, if it has a last stone.
fn stone_limit(rules: Variant) -> Option<String> {
    Some(text::about_stone_limit(
        rules.stone_limit?,
        points::row_length(rules.shape),
    ))
}

fn with_players(rules: Variant, players: String) -> String {
    let size = grouped(rules.shape.size());
    let board = if rules.shape.size() < 10_000 {
        format!("{size} × {size}")
    } else {
        text::cells_a_side(size)
    };
    let length = grouped(rules.shape.win_length());
    let row = match rules.row_rule {
        RowRule::Freestyle => text::in_a_row(length),
        RowRule::Exact => text::exactly_in_a_row(length),
        RowRule::Renju => text::renju().into(),
    };
    let opening = rules.has_swap2.then(|| "swap2".into());
    let parts = [board, players, row].into_iter().chain(opening);
    // It wraps only between its parts.
    Vec::from_iter(parts.map(|part| part.replace(' ', "\u{a0}"))).join("\u{a0}· ")
}

/// `None` is a game with numbers of its own.
pub fn preset(preset: Option<Preset>) -> &'static str {
    match preset {
        Some(Preset::TicTacToe) => text::tic_tac_toe(),
        Some(Preset::Gomoku) => text::gomoku(),
        Some(Preset::Standard) => text::standard_with_swap2(),
        Some(Preset::Renju) => text::renju(),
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
