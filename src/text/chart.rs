//! What is said of spreadsheets and their charts.

use crate::escape::message::quoted;
use crate::labels::chart::{MAX_NAME_LENGTH, Scale, Style};
use crate::labels::table::{
    Assumption, Fault, MAX_CELLS, MAX_COLUMNS, Origin, Role, RowFault, Suspicion, TableError,
};
use crate::labels::{Instance, MAX_FEATURES, Placing, Solution};
use crate::text::{self, grouped};

pub fn points(count: usize) -> String {
    text::counted_points(count as u64)
}

pub fn chart_verdict(solution: &Solution, pins: &Placing, instance: &Instance) -> String {
    let total = instance.count_wanted();
    let named = text::named_of_total(grouped(solution.count() as u64), grouped(total as u64));
    let verdict = if solution.is_optimal() {
        text::optimal(named)
    } else {
        // It is rounded down, so that only a proof shows as 100.
        let hundredths = 10_000 * solution.weight / solution.bound;
        text::near_best(named, text::decimal(hundredths as f64 / 100.0))
    };
    let pinned = pins
        .iter()
        .zip(&solution.placing)
        .zip(&instance.features)
        .filter(|((pin, _), feature)| pin.is_some() && feature.weight > 0);
    let (kept, without_room): (Vec<_>, Vec<_>) =
        pinned.partition(|((pin, position), _)| pin == position);
    let verdict = if kept.is_empty() {
        verdict
    } else {
        text::with_pins(verdict)
    };
    match without_room.len() {
        0 => verdict,
        count => text::pins_without_room(verdict, count),
    }
}

/// The name of one of the encodings on offer, after the languages that it is for.
pub fn describe_encoding(name: &str) -> String {
    let languages = match name {
        "Windows-1252" => text::encoding_western_excel(),
        "Macintosh" => text::encoding_western_mac(),
        "Windows-1250" => text::encoding_central_european(),
        "Windows-1251" => text::encoding_cyrillic(),
        "Windows-1253" => text::encoding_greek(),
        "Windows-1254" => text::encoding_turkish(),
        "Windows-1257" => text::encoding_baltic(),
        "Shift_JIS" => text::encoding_japanese(),
        "GBK" => text::encoding_simplified_chinese(),
        "Big5" => text::encoding_traditional_chinese(),
        "EUC-KR" => text::encoding_korean(),
        _ => return name.into(),
    };
    format!("{languages} ({name})")
}

pub fn pixels(count: f64) -> String {
    format!("{} px", text::decimal(count))
}

pub fn describe_style(style: Style) -> String {
    let mut description = text::width_and_type_size(style.width, text::decimal(style.type_size));
    if !style.outlines {
        description = text::without_outlines(description);
    }
    if style.over_dots {
        description = text::with_names_over_dots(description);
    }
    if !style.leaders {
        description = text::without_leaders(description);
    }
    if let Some(top) = style.top {
        description = text::with_top(description, top);
    }
    if !Scale::are_linear(&style.scales) {
        let [x, y] = style.scales.map(scale);
        description = format!("{description}, X: {x}, Y: {y}");
    }
    if style.one_scale {
        description = text::with_one_scale(description);
    }
    description
}

pub fn scale(scale: Scale) -> &'static str {
    match scale {
        Scale::Linear => text::linear(),
        Scale::Log => text::logarithmic(),
        Scale::MinusLog => "−log₁₀",
    }
}

pub fn suspicion(suspicion: &Suspicion) -> String {
    match suspicion {
        Suspicion::Swapped => text::look_swapped().into(),
        Suspicion::Strays {
            origin,
            name,
            others,
        } => with_others(
            at_origin(*origin, about(name, text::row_is_stray().into())),
            *others,
        ),
    }
}

fn about(name: &str, problem: String) -> String {
    if name.is_empty() {
        problem
    } else {
        format!("{problem} ({name})")
    }
}

pub fn role(role: Role) -> &'static str {
    match role {
        Role::Name => text::name(),
        Role::Longitude => text::longitude(),
        Role::Latitude => text::latitude(),
        Role::X => "X",
        Role::Y => "Y",
        Role::Priority => text::priority(),
        Role::NamedIf => text::named_if(),
    }
}

pub fn at_origin(origin: Origin, problem: String) -> String {
    match origin {
        Origin::Line(line) => text::at_line(line, problem),
        Origin::Feature(number) => text::at_feature(number, problem),
    }
}

/// How a message names a column. A bare number needs the word for a column before it.
fn column(heading: &str) -> String {
    match heading.parse::<usize>() {
        Ok(_) => format!("{} {heading}", text::word_before_column_number()),
        Err(_) => heading.into(),
    }
}

pub fn row_fault(
    RowFault {
        origin,
        name,
        fault,
    }: &RowFault,
) -> String {
    let problem = match fault {
        Fault::Title | Fault::AboveHeadings => text::row_above_headings().into(),
        Fault::RepeatedHeadings => text::row_repeats_headings().into(),
        Fault::Empty { heading } => text::row_empty_cell(column(heading)),
        Fault::Total => text::row_is_total().into(),
        Fault::NotAPoint => text::row_not_a_point().into(),
        Fault::NotANumber { heading, found } => {
            text::row_not_a_number(column(heading), quoted(found))
        }
        Fault::NotALongitude { heading, found } => {
            text::row_not_a_longitude(column(heading), quoted(found))
        }
        Fault::NotALatitude { heading, found } => {
            text::row_not_a_latitude(column(heading), quoted(found))
        }
        Fault::LongName => text::row_long_name(MAX_NAME_LENGTH),
        Fault::ExtraCells => text::row_extra_cells().into(),
        Fault::Stray => text::row_is_stray().into(),
    };
    at_origin(*origin, about(name, problem))
}

/// Remarks one after another, each with a capital and a full stop.
pub fn sentences(remarks: &[String]) -> String {
    let sentence = |remark: &String| {
        let mut sentence = format!("{remark}.");
        if let Some(initial) = sentence.get_mut(..1) {
            initial.make_ascii_uppercase();
        }
        sentence
    };
    Vec::from_iter(remarks.iter().map(sentence)).join(" ")
}

/// A remark on the first of some rows, with how many others there are.
pub fn with_others(remark: String, others: usize) -> String {
    match others {
        0 => remark,
        _ => text::and_more_rows(remark, others as u64),
    }
}

pub fn assumption(assumption: &Assumption) -> String {
    let remark = match assumption {
        Assumption::Headings(_) => text::taken_for_headings().into(),
        Assumption::NoHeadings(_) => text::no_headings().into(),
        Assumption::RowNames(_) => text::row_names().into(),
        Assumption::StrayQuotes(_) => text::stray_quote().into(),
        Assumption::LongCells(_) => text::long_cell().into(),
        Assumption::Number { found, value, .. } if value.fract() == 0.0 => {
            text::read_as(found, value)
        }
        Assumption::Number { found, value, .. } => {
            text::read_as(found, text::with_decimals(text::decimal(*value)))
        }
        Assumption::NoPriority(_) => text::no_priority().into(),
        Assumption::UnreadablePriority(_) => text::unreadable_priority().into(),
        Assumption::NoName(_) => text::no_name().into(),
        Assumption::Degrees { system } => text::as_degrees(system),
    };
    match assumption.rows() {
        Some(rows) => with_others(at_origin(rows.first, remark), rows.others),
        None => remark,
    }
}

pub fn table_error(error: &TableError) -> String {
    match error {
        TableError::NoTable => text::table_not_found().into(),
        TableError::NoRows => text::table_no_rows().into(),
        TableError::TooManyRows => text::table_too_many_rows(MAX_FEATURES),
        TableError::TooManyCells => text::table_too_many_cells(MAX_COLUMNS, MAX_CELLS),
        TableError::NotGeoJson(reason) => text::table_not_geojson(reason),
    }
}
