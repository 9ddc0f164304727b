//! What is said of other programs' records.

use crate::escape::message::shortened;
use crate::notation::{
    DRAW, Error, FACTS, MAX_BYTES, MAX_NODES, MAX_VALUES, Place, RESULT, Remark,
};
use crate::play::history::Notes;
use crate::play::history::record::MAX_NAME_LENGTH;
use crate::text::{self, grouped};

/// `name` is the file's, and is empty for a pasted text.
pub fn refusal(name: &str, error: &Error) -> String {
    match (why_not(error), name) {
        (Some(why), _) => text::cannot_open(why),
        (None, "") => text::unknown_pasted_text().into(),
        (None, name) => text::unknown_file(name),
    }
}

/// `None` if the text is in no notation at all.
pub fn why_not(error: &Error) -> Option<String> {
    Some(match error {
        Error::Unknown => return None,
        Error::OtherGame(1) => text::game_of_go().into(),
        Error::OtherGame(number) => text::sgf_other_game(number),
        Error::CutOff => text::cut_off().into(),
        Error::NoGame => text::sgf_no_game().into(),
        Error::SgfSyntax(line) => text::sgf_syntax(line),
        Error::Value(written) => text::sgf_bad_value(shortened(written)),
        Error::XmlSyntax(line) => text::xml_syntax(line),
        Error::NoSuchGame(count) => text::no_such_game(count),
        Error::PsqHeader => text::psq_header().into(),
        Error::NotSquare { width, height } => text::not_square(width, height),
        Error::Size { size: 0, .. } => text::board_without_cells().into(),
        Error::Size { size, most } => text::board_too_large(size, most),
        Error::SgfTooLarge => text::sgf_too_large(
            grouped(MAX_NODES as u64),
            grouped(MAX_VALUES as u64),
            MAX_BYTES / 1_000_000,
        ),
        Error::TooLong(most) => text::record_too_long(grouped(*most as u64)),
        Error::NotAMove(at, written) => text::not_a_move(place(*at, written)),
        Error::OffBoard(at, written) => text::move_off_board(place(*at, written)),
        Error::Occupied(at, written) => text::move_on_stone(place(*at, written)),
        Error::MisplacedSwap(at) => text::misplaced_swap(place(*at, "")),
    })
}

fn place(place: Place, written: &str) -> String {
    let place = match place {
        Place::Move(number) => text::move_number(number),
        Place::Line(number) => text::line_number(number),
        Place::Setup => text::setup_stone().into(),
    };
    match shortened(written) {
        written if written.is_empty() => place,
        written => format!("{place} (“{written}”)"),
    }
}

pub fn remark(remark: &Remark) -> String {
    match remark {
        Remark::AssumedGomoku => text::assumed_gomoku().into(),
        Remark::AssumedSize(size) => text::assumed_size(size),
        Remark::AssumedEncoding => text::assumed_encoding().into(),
        Remark::AssumedSeat => text::assumed_seat().into(),
        Remark::UnreadableLetters => text::record_unreadable_letters().into(),
        Remark::NameCut => text::name_cut(grouped(MAX_NAME_LENGTH as u64)),
        Remark::LastMoveOnStone => text::last_move_on_stone().into(),
        Remark::PlayedOn => text::played_on().into(),
        Remark::ResultIgnored => [text::result_ignored(), text::board_stands()].join(" "),
        Remark::BoardOverruled => [text::result_ignored(), text::record_stands()].join(" "),
        Remark::NoWinner(result) => text::result_not_on_board(shortened(result_in_words(result))),
        Remark::MovesAfterEnd(count) => text::moves_after_end(count),
        Remark::Passes(count) => text::passes(count),
        Remark::Misnumbered { written, at } => text::misnumbered(written, at),
        Remark::Unread(names) => text::unread_properties(names.join(", ")),
        Remark::UnreadCells(names, count) => text::unread_cells(names.join(", "), count),
        Remark::StrayText(line) => text::stray_text(line),
        Remark::OneOfMany(number, count) => {
            text::one_of_many(grouped(*number as u64), grouped(*count as u64))
        }
    }
}

fn result_in_words(result: &str) -> &str {
    if result == DRAW { text::draw() } else { result }
}

/// A record's facts, each with its name.
pub fn facts(notes: &Notes) -> Vec<(&'static str, &str)> {
    let fact = |(identifier, name)| {
        let (_, text) = notes.facts.iter().find(|(own, _)| own == identifier)?;
        Some((
            name,
            if identifier == RESULT {
                result_in_words(text)
            } else {
                text
            },
        ))
    };
    FACTS
        .into_iter()
        .zip(fact_names())
        .filter_map(fact)
        .collect()
}

/// In the order of [`FACTS`].
fn fact_names() -> [&'static str; FACTS.len()] {
    [
        text::fact_name(),
        text::fact_event(),
        text::fact_round(),
        text::fact_date(),
        text::fact_place(),
        text::fact_result(),
        text::fact_black_rank(),
        text::fact_white_rank(),
        text::fact_time(),
        text::fact_overtime(),
        text::fact_opening(),
        text::fact_comment(),
        text::fact_source(),
        text::fact_annotator(),
        text::fact_entered_by(),
        text::fact_copyright(),
    ]
}
