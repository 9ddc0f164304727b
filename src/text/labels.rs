//! What is said of the contest's maps, their answers, and a map's history.

use crate::escape::message::quoted;
use crate::labels::contest::check::{Fault, MAX_FAULTS};
use crate::labels::contest::{MAX_LETTERS, ParseError, Problem};
use crate::labels::project::{Change, OpenError, Source, Step};
use crate::labels::{Answer, MAX_FEATURES, MAX_SIZE, Obstacle, Position, Solution};
use crate::text::{self, grouped};

pub fn count(count: usize) -> String {
    text::counted_labels(count as u64)
}

pub fn faults(count: usize) -> String {
    let faults = text::counted_faults(count as u64);
    if count == MAX_FAULTS {
        text::or_more(faults)
    } else {
        faults
    }
}

pub fn about_map(size: u32, cities: usize) -> String {
    let cities = text::counted_cities(cities as u64);
    format!("{cities} · {size} × {size}")
}

pub fn contest_verdict(solution: &Solution, has_pins: bool) -> String {
    let count = count(solution.count());
    let verdict = if solution.is_optimal() {
        text::optimal(count)
    } else {
        text::at_most(count, grouped(solution.bound))
    };
    if has_pins {
        text::with_pins(verdict)
    } else {
        verdict
    }
}

pub fn position(position: Position) -> &'static str {
    match position {
        Position::TopLeft => text::top_left(),
        Position::BottomLeft => text::bottom_left(),
        Position::TopRight => text::top_right(),
        Position::BottomRight => text::bottom_right(),
        Position::Right => text::on_the_right(),
        Position::Left => text::on_the_left(),
        Position::Top => text::above(),
        Position::Bottom => text::below(),
        Position::Led(_) | Position::Dragged(_) => text::where_dragged(),
    }
}

pub fn step(step: &Step) -> String {
    let name = &step.subject;
    match step.change {
        Change::Open => text::opened_answer(count(step.answer().map_or(0, Answer::count))),
        Change::Add(_) | Change::AddPoint(_) => text::added_feature(name),
        Change::Replace { .. } | Change::ReplacePoint { .. } => text::changed_feature(name),
        Change::Remove(_) => text::removed_feature(name),
        Change::Pin {
            position: Some(place),
            ..
        } => text::pinned_city(name, position(place).to_lowercase()),
        Change::Pin { position: None, .. } => text::unpinned_city(name),
        Change::Reread { .. } => text::chose_columns().into(),
        Change::Restyle(style) => text::chart::describe_style(style),
    }
}

pub fn obstacle(source: &Source, obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::Edge => text::off_the_map().into(),
        Obstacle::Dot(index) => text::covers_feature(source.name_of(index)),
        Obstacle::Label(index) => text::meets_label(source.name_of(index)),
    }
}

pub fn fault(source: &Source, fault: Fault) -> String {
    fault_naming(fault, |index| source.name_of(index).to_string())
}

pub fn fault_naming(fault: Fault, name: impl Fn(usize) -> String) -> String {
    match fault {
        Fault::NotAtCorner(index) => text::not_at_corner(name(index)),
        Fault::OffMap(index) => text::label_outside(name(index)),
        Fault::Overlap(first, second) => text::labels_overlap(name(first), name(second)),
        Fault::Covers(label, index) => text::label_covers(name(label), name(index)),
    }
}

pub fn open_error(error: &OpenError) -> String {
    match error {
        OpenError::Unreadable(error) => text::unreadable_record(error),
        OpenError::Size(size) => text::bad_size(size, MAX_SIZE),
        OpenError::ParseError(error) => parse_error(error),
        OpenError::Step(number) => text::bad_step(number),
        OpenError::Inconsistent => text::parts_disagree().into(),
    }
}

pub fn parse_error(error: &ParseError) -> String {
    text::at_line(error.line, problem(&error.problem))
}

pub fn problem(problem: &Problem) -> String {
    match problem {
        Problem::NoCount(found) => text::map_no_count(quoted(found)),
        Problem::TooManyCities(count) => text::map_too_many_cities(count, MAX_FEATURES),
        Problem::WrongCount { declared, found } => text::map_wrong_count(declared, found),
        Problem::NotACity(found) => text::map_not_a_city(quoted(found)),
        Problem::NotANumber(field, found) => text::map_not_a_number(field, quoted(found)),
        Problem::OffMap { x, y, last } => text::map_city_outside(x, y, last),
        Problem::LetterSize(field, size) => text::map_letter_size(field, size, MAX_SIZE),
        Problem::LongName => text::map_long_name(MAX_LETTERS),
        Problem::NotALabel(found) => text::answer_not_a_label(quoted(found)),
        Problem::WrongLength { cities, found } => text::answer_wrong_length(cities, found),
    }
}
