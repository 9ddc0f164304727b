//! Maps, and the `MAPS.DAT` format. A map that has been read is within the limits below, and its
//! cities are on it.

use std::fmt;

use unicode_segmentation::UnicodeSegmentation;

use crate::escape::message::shortened;
use crate::labels::{Area, Convention, Feature, Instance, MAX_FEATURES, MAX_SIZE};

pub const DEFAULT_SIZE: u32 = 1000;
pub const MAX_LETTERS: usize = 1000;
/// One letter can carry any number of accents.
const MAX_NAME_BYTES: usize = 64_000;
const BYTE_ORDER_MARK: char = '\u{feff}';
const DOS_END_OF_FILE: char = '\u{1a}';

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct City {
    pub x: u32,
    pub y: u32,
    pub letter_width: u32,
    pub letter_height: u32,
    name: String,
    letters: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    /// Cells along each side.
    pub size: u32,
    pub cities: Vec<City>,
}

/// What is wrong with a line of a map or of an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    NoCount(String),
    TooManyCities(u64),
    WrongCount { declared: usize, found: usize },
    NotACity(String),
    NotANumber(char, String),
    OffMap { x: i64, y: i64, last: u32 },
    LetterSize(char, i64),
    LongName,
    NotALabel(String),
    WrongLength { cities: usize, found: usize },
}

/// Why a file cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub line: usize,
    pub problem: Problem,
}

/// A line of a file, trimmed.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// The first is 1.
    number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    /// What an error in a file with no lines points at.
    pub const NONE: Self = Self {
        number: 1,
        text: "",
    };

    pub fn parse_error(self, problem: Problem) -> ParseError {
        ParseError {
            line: self.number,
            problem,
        }
    }
}

/// The lines that hold something, up to a DOS end-of-file mark.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let text = text.trim_start_matches(BYTE_ORDER_MARK);
    let text = text.split(DOS_END_OF_FILE).next().unwrap_or_default();
    // A carriage return ends a line even on its own.
    let all = text.lines().flat_map(|line| line.split('\r'));
    let numbered = all.enumerate().map(|(index, line)| Line {
        number: index + 1,
        text: line.trim(),
    });
    numbered.filter(|line| !line.text.is_empty())
}

/// A map starts with one number.
pub fn looks_like_a_map(text: &str) -> bool {
    let first = lines(text).next();
    first.is_some_and(|line| line.text.parse::<i64>().is_ok())
}

fn letter_size(field: char, size: i64) -> Result<u32, Problem> {
    match u32::try_from(size) {
        Ok(size @ 1..=MAX_SIZE) => Ok(size),
        _ => Err(Problem::LetterSize(field, size)),
    }
}

impl City {
    /// Reads a line such as `119 61 3 6 Cape Town`.
    pub fn read(line: &str, map_size: u32) -> Result<Self, Problem> {
        let mut rest = line.trim();
        let mut next_number = |field: char| {
            let Some((word, after)) = rest.split_once(char::is_whitespace) else {
                return Err(Problem::NotACity(shortened(line)));
            };
            rest = after.trim_start();
            word.parse::<i64>()
                .map_err(|_| Problem::NotANumber(field, shortened(word)))
        };
        let x = next_number('X')?;
        let y = next_number('Y')?;
        let width = next_number('W')?;
        let height = next_number('H')?;

        if rest.len() > MAX_NAME_BYTES {
            return Err(Problem::LongName);
        }
        let name = rest.replace(char::is_control, " ");
        let name = name.trim();
        let letters = name.graphemes(true).take(MAX_LETTERS + 1).count();
        if letters == 0 {
            return Err(Problem::NotACity(shortened(line)));
        }
        if letters > MAX_LETTERS {
            return Err(Problem::LongName);
        }

        let on_map = 0..i64::from(map_size);
        if !on_map.contains(&x) || !on_map.contains(&y) {
            let last = map_size - 1;
            return Err(Problem::OffMap { x, y, last });
        }
        Ok(Self {
            x: x as u32,
            y: y as u32,
            letter_width: letter_size('W', width)?,
            letter_height: letter_size('H', height)?,
            name: name.into(),
            letters: letters as u32,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many graphemes the name has.
    pub fn letters(&self) -> u32 {
        self.letters
    }

    /// A city takes one cell, and its label is one letter wider than its name.
    pub fn feature(&self) -> Feature {
        Feature {
            x: self.x,
            y: self.y,
            radius: 0,
            width: self.letter_width * (self.letters + 1),
            height: self.letter_height,
            weight: 1,
            reach: 0,
        }
    }
}

impl fmt::Display for City {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{} {} {} {} {}",
            self.x, self.y, self.letter_width, self.letter_height, self.name
        )
    }
}

fn read_count(text: &str) -> Result<usize, Problem> {
    match text.parse::<u64>() {
        Ok(count) if count <= MAX_FEATURES as u64 => Ok(count as usize),
        Ok(count) => Err(Problem::TooManyCities(count)),
        Err(_) => Err(Problem::NoCount(shortened(text))),
    }
}

impl Map {
    /// `size` is from 1 to [`MAX_SIZE`].
    pub fn read(text: &str, size: u32) -> Result<Self, ParseError> {
        let mut lines = lines(text);
        let header = lines.next().unwrap_or(Line::NONE);
        let declared = read_count(header.text).map_err(|problem| header.parse_error(problem))?;
        let mut cities = Vec::new();
        for line in lines.by_ref().take(declared) {
            let city = City::read(line.text, size).map_err(|problem| line.parse_error(problem))?;
            cities.push(city);
        }
        let found = cities.len() + lines.count();
        if found != declared {
            return Err(header.parse_error(Problem::WrongCount { declared, found }));
        }
        Ok(Self { size, cities })
    }

    pub fn instance(&self) -> Instance {
        Instance {
            width: self.size,
            height: self.size,
            room: Area::new(0, 0, self.size.into(), self.size.into()),
            convention: Convention::Contest,
            covers_equals: false,
            unit_of_cost: 0,
            line_height: 0,
            spares_dots: false,
            features: self.cities.iter().map(City::feature).collect(),
        }
    }
}

impl fmt::Display for Map {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "{}", self.cities.len())?;
        for city in &self.cities {
            writeln!(formatter, "{city}")?;
        }
        Ok(())
    }
}
