//! The commands, and why a line is rejected. In English the reasons are the library's own words.

use crate::script::{Problem, Verb};
use crate::{RuleError, text};

/// Each command's form, with what it does.
pub fn command_summaries() -> impl Iterator<Item = (&'static str, &'static str)> {
    Verb::ALL
        .into_iter()
        .map(|verb| (verb.form(), summary(verb)))
}

fn summary(verb: Verb) -> &'static str {
    match verb {
        Verb::Create => text::command_create(),
        Verb::Insert => text::command_insert(),
        Verb::Erase => text::command_erase(),
        Verb::List => text::command_list(),
        Verb::Good => text::command_good(),
        Verb::BlockGood => text::command_block_good(),
        Verb::Bad => text::command_bad(),
        Verb::Won => text::command_won(),
        Verb::Finish => text::command_finish(),
    }
}

pub fn rule_error(error: &RuleError) -> String {
    match error {
        RuleError::NoCells => text::rule_no_cells().into(),
        RuleError::NoPlayers => text::rule_no_players().into(),
        RuleError::ShortWin(length) => text::rule_short_win(length),
        RuleError::NoSuchPlayer { number, players } => text::rule_no_such_player(number, players),
        RuleError::OffBoard { cell, size } => text::rule_off_board(cell, size.saturating_sub(1)),
    }
}

pub fn problem(problem: &Problem) -> String {
    match problem {
        Problem::UnknownCommand(word) => text::script_unknown_command(word),
        Problem::ArgumentCount { found, form } => text::script_argument_count(found, form),
        Problem::NotANumber(word) => text::script_not_a_number(word),
        Problem::TooLarge(word) => text::script_number_too_large(word, u64::MAX),
        Problem::NoBoard => text::script_no_board().into(),
        Problem::Rule(error) => rule_error(error),
        Problem::LineTooLong => text::script_line_too_long().into(),
        Problem::CarriageReturn => text::script_carriage_return().into(),
        Problem::ZeroByte => text::script_zero_byte().into(),
    }
}
