//! Hex's sides, bots and records.

use crate::hex::record::OpenError;
use crate::hex::{BadPosition, MAX_SIZE, Side};
use crate::text;

pub fn side(side: Side) -> &'static str {
    match side {
        Side::First => text::blue(),
        Side::Second => text::orange(),
    }
}

pub fn player(player: crate::Player) -> String {
    side(Side::of(player)).into()
}

pub fn open_error(error: &OpenError) -> String {
    match error {
        OpenError::Unreadable(error) => text::unreadable_record(error),
        OpenError::Size(size) => text::bad_size(size, MAX_SIZE),
        OpenError::Step(number) => text::bad_step(number),
        OpenError::History => text::parts_disagree().into(),
    }
}

pub fn bad_position(error: BadPosition) -> String {
    match error {
        BadPosition::Size(size) => text::bad_size(size, MAX_SIZE),
        BadPosition::Symbol { line, symbol } => text::position_bad_symbol(line, symbol),
        BadPosition::Length { line, length, size } => text::position_bad_length(line, length, size),
    }
}
