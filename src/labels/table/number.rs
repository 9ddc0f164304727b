//! Numbers and angles as people and spreadsheets write them.

/// What may stand between the thousands, besides the mark that is not the decimal one.
const GROUP_SEPARATORS: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];
/// What a spreadsheet's format puts before or after a number.
const UNITS: [char; 5] = ['%', '€', '$', '£', '¥'];
/// What follows the degrees, the minutes and the seconds of an angle.
const ANGLE_MARKS: [char; 10] = ['°', 'º', '\'', '′', '’', '"', '″', '”', ':', ' '];
/// No latitude or longitude is further from zero.
pub const FULL_TURN: f64 = 360.0;
/// The letters of the positive hemisphere and of the negative one.
pub const NORTH_SOUTH: [char; 2] = ['N', 'S'];
pub const EAST_WEST: [char; 2] = ['E', 'W'];
/// What people and programs write for a value that they lack, in lower case.
const BLANKS: [&str; 10] = [
    "", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum DecimalMark {
    Point,
    Comma,
}

impl DecimalMark {
    pub const BOTH: [Self; 2] = [Self::Point, Self::Comma];

    pub(super) fn character(self) -> char {
        match self {
            Self::Point => '.',
            Self::Comma => ',',
        }
    }
}

pub fn is_blank(text: &str) -> bool {
    BLANKS.iter().any(|blank| text.eq_ignore_ascii_case(blank))
}

/// Whether a text is a number or an angle, in any way of writing them.
pub fn is_number(text: &str) -> bool {
    let is_plain = |mark| read_number(text, mark).is_some();
    let is_angle = |hemispheres| read_degrees(text, hemispheres).is_some();
    DecimalMark::BOTH.into_iter().any(is_plain)
        || [NORTH_SOUTH, EAST_WEST].into_iter().any(is_angle)
}

/// The sign of `Inf` or `-Infinity`.
pub fn sign_of_infinity(text: &str) -> Option<f64> {
    let (sign, word) = split_sign(text);
    ["inf", "infinity", "∞"]
        .iter()
        .any(|own| word.eq_ignore_ascii_case(own))
        .then_some(sign)
}

/// The sign, as 1 or −1, and what follows it.
fn split_sign(text: &str) -> (f64, &str) {
    match text.strip_prefix(['-', '−', '–']) {
        Some(rest) => (-1.0, rest),
        None => (1.0, text.strip_prefix('+').unwrap_or(text)),
    }
}

pub fn read_number(text: &str, mark: DecimalMark) -> Option<f64> {
    let is_padding = |letter: char| letter.is_whitespace() || UNITS.contains(&letter);
    let (sign, digits) = split_sign(text.trim_matches(is_padding));
    let digits = digits.trim_start_matches(is_padding);
    if !digits.starts_with(|letter: char| letter.is_ascii_digit() || letter == mark.character()) {
        return None;
    }
    let plain = match digits.split_once(mark.character()) {
        Some((whole, fraction)) => format!("{}.{fraction}", ungrouped(whole)?),
        None => ungrouped(digits)?,
    };
    plain.parse::<f64>().ok().map(|magnitude| sign * magnitude)
}

/// The digits before the decimal mark. `None` if separators divide them into anything but thousands.
fn ungrouped(whole: &str) -> Option<String> {
    let is_separator = |letter| matches!(letter, '.' | ',') || GROUP_SEPARATORS.contains(&letter);
    let groups: Vec<&str> = whole.split(is_separator).collect();
    if let [first, middle @ .., last] = &groups[..] {
        let has_sound_start = (1..=3).contains(&first.len()) && !first.starts_with('0');
        // In India the groups before the last have two digits.
        let has_sound_middle = middle.iter().all(|group| (2..=3).contains(&group.len()));
        let has_only_digits = whole
            .chars()
            .all(|letter| letter.is_ascii_digit() || is_separator(letter));
        if !(has_only_digits && has_sound_start && has_sound_middle && last.len() == 3) {
            return None;
        }
    }
    Some(groups.concat())
}

/// Reads `-33.92`, `33,92 S`, `33°55′12″S` or `3355S`. An angle has no thousands, so either mark is
/// decimal.
pub fn read_degrees(text: &str, hemispheres: [char; 2]) -> Option<f64> {
    let text = text.to_ascii_uppercase();
    let without = |letter: char| text.strip_prefix(letter).or(text.strip_suffix(letter));
    let (sign, angle) = match hemispheres.map(without) {
        [Some(angle), _] => (1.0, angle),
        [_, Some(angle)] => (-1.0, angle),
        [None, None] => split_sign(&text),
    };
    let has_letter = hemispheres
        .into_iter()
        .any(|letter| without(letter).is_some());
    let spaced = has_letter
        .then(|| spaced_out(angle.trim(), hemispheres))
        .flatten();
    let angle = spaced.as_deref().unwrap_or(angle);
    let read_part = |part: &str| {
        let is_unsigned = part.starts_with(|letter: char| !matches!(letter, '+' | '-'));
        let number: f64 = part.replace(',', ".").parse().ok()?;
        (is_unsigned && number.is_finite()).then_some(number)
    };
    let parts = angle
        .split(ANGLE_MARKS)
        .map(str::trim)
        .filter(|part| !part.is_empty());
    let parts: Vec<f64> = parts.map(read_part).collect::<Option<_>>()?;
    let (last, earlier) = parts.split_last()?;
    let is_sound = parts.len() <= 3
        && earlier.iter().all(|part| part.fract() == 0.0)
        && parts[1..].iter().all(|&part| part < 60.0);
    let degrees = earlier.iter().rfold(*last, |rest, part| part + rest / 60.0);
    is_sound.then_some(sign * degrees)
}

/// Parts the degrees, minutes and seconds of `4528` or `0091130`, as the UN's list of places has them.
fn spaced_out(digits: &str, hemispheres: [char; 2]) -> Option<String> {
    let degree_digits = if hemispheres == NORTH_SOUTH { 2 } else { 3 };
    let (degrees, rest) = digits.split_at_checked(degree_digits)?;
    let (minutes, seconds) = rest.split_at_checked(2)?;
    let is_compact =
        digits.bytes().all(|byte| byte.is_ascii_digit()) && [0, 2].contains(&seconds.len());
    is_compact.then(|| format!("{degrees} {minutes} {seconds}"))
}

/// The x and the y of `POINT (9.19 45.46)`, `[9.19, 45.46]`, `45.46, 9.19` or `45°28′N 9°11′E`.
pub fn split_pair(cell: &str) -> Option<[&str; 2]> {
    let inside = cell
        .rsplit(['(', '['])
        .next()?
        .trim_end_matches([')', ']'])
        .trim();
    let is_wkt = cell
        .split_once('(')
        .is_some_and(|(kind, _)| kind.trim().to_uppercase().ends_with("POINT"));
    let has_decimals = |(first, second): &(&str, &str)| first.contains('.') && second.contains('.');
    let (first, second) = if is_wkt {
        inside.split_once(' ')?
    } else if cell.contains(['(', '[']) && !cell.starts_with(['(', '[']) {
        // Words come before the bracket.
        return None;
    } else {
        let after_hemisphere =
            || Some(inside.split_at(inside.find(NORTH_SOUTH).filter(|&index| index > 0)? + 1));
        let plain = inside
            .split_once(", ")
            .or(inside.split_once([',', ' ']).filter(has_decimals));
        plain.or_else(after_hemisphere)?
    };
    let [first, second] = [first, second].map(|part| part.trim_matches([' ', ',']));
    let is_projected = first
        .parse()
        .is_ok_and(|number: f64| number.abs() > FULL_TURN);
    let has_x_first = is_wkt || is_projected || cell.starts_with('[');
    let pair = if has_x_first {
        [first, second]
    } else {
        [second, first]
    };
    pair.into_iter().all(is_number).then_some(pair)
}
