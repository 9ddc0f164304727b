//! Maps, and the `MAPS.DAT` format.

use std::fmt;

use unicode_segmentation::UnicodeSegmentation;

pub const DEFAULT_SIZE: u32 = 1000;
pub const MAX_SIZE: u32 = 1_000_000;
pub const MAX_CITIES: usize = 200_000;
pub const MAX_LETTERS: usize = 1000;
/// One letter can carry any number of accents.
const MAX_NAME_BYTES: usize = 64_000;
pub const MAX_FILE_BYTES: usize = 50_000_000;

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

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("expected the number of cities, but found {0:?}")]
    NoCount(String),
    #[error("{0} cities are too many; the limit is {MAX_CITIES}")]
    TooManyCities(u64),
    #[error("the count of cities is {said}, but the file has {found}")]
    WrongCount { said: usize, found: usize },
    #[error("expected \"X Y W H Name\", but found {0:?}")]
    NotACity(String),
    #[error("{0} is {1:?}; expected a whole number")]
    NotANumber(char, String),
    #[error(
        "the city at ({x}, {y}) is off the map; expected X and Y from 0 to {last}, or a larger size for the map"
    )]
    OffMap { x: i64, y: i64, last: u32 },
    #[error("the letter size {0} is {1}; expected 1 to {MAX_SIZE}")]
    LetterSize(char, i64),
    #[error("the name is over {MAX_LETTERS} letters or 64 kB")]
    LongName,
    #[error("expected \"x y\" or \"-1 -1\", but found {0:?}")]
    NotALabel(String),
    #[error("expected a line for each city, {cities} in all, but found {found}")]
    WrongLength { cities: usize, found: usize },
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct Misread {
    pub line: usize,
    pub problem: Problem,
}

/// The lines that hold something, with their numbers, up to a DOS end-of-file mark.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let text = text
        .trim_start_matches('\u{feff}')
        .split('\u{1a}')
        .next()
        .unwrap_or_default();
    (1..)
        .zip(
            text.lines()
                .flat_map(|line| line.split('\r'))
                .map(str::trim),
        )
        .filter(|(_, line)| !line.is_empty())
}

pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}

impl City {
    /// From a line such as `119 61 3 6 Cape Town`.
    pub fn read(line: &str, map_size: u32) -> Result<Self, Problem> {
        let mut rest = line.trim();
        let mut number = |field: char| {
            let (word, after) = rest
                .split_once(char::is_whitespace)
                .ok_or_else(|| Problem::NotACity(excerpt(line)))?;
            rest = after.trim_start();
            word.parse::<i64>()
                .map_err(|_| Problem::NotANumber(field, excerpt(word)))
        };
        let (x, y, width, height) = (number('X')?, number('Y')?, number('W')?, number('H')?);
        let on_map = |at: i64| {
            u32::try_from(at)
                .ok()
                .filter(|&at| at < map_size)
                .ok_or(Problem::OffMap {
                    x,
                    y,
                    last: map_size - 1,
                })
        };
        let size = |field, size: i64| {
            u32::try_from(size)
                .ok()
                .filter(|size| (1..=MAX_SIZE).contains(size))
                .ok_or(Problem::LetterSize(field, size))
        };
        if rest.len() > MAX_NAME_BYTES {
            return Err(Problem::LongName);
        }
        let name: String = rest
            .chars()
            .map(|letter| if letter.is_control() { ' ' } else { letter })
            .collect();
        let letters = match name.trim().graphemes(true).take(MAX_LETTERS + 1).count() {
            0 => return Err(Problem::NotACity(excerpt(line))),
            letters @ ..=MAX_LETTERS => letters as u32,
            _ => return Err(Problem::LongName),
        };
        Ok(Self {
            x: on_map(x)?,
            y: on_map(y)?,
            letter_width: size('W', width)?,
            letter_height: size('H', height)?,
            name: name.trim().into(),
            letters,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn letters(&self) -> u32 {
        self.letters
    }
}

impl fmt::Display for City {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} {} {} {} {}",
            self.x, self.y, self.letter_width, self.letter_height, self.name
        )
    }
}

impl Map {
    /// `size` is from 1 to [`MAX_SIZE`].
    pub fn read(text: &str, size: u32) -> Result<Self, Misread> {
        let mut lines = lines(text);
        let (line, count) = lines.next().unwrap_or((1, ""));
        let said = match count.parse::<u64>() {
            Ok(said) if said <= MAX_CITIES as u64 => said as usize,
            Ok(said) => {
                return Err(Misread {
                    line,
                    problem: Problem::TooManyCities(said),
                });
            }
            Err(_) => {
                return Err(Misread {
                    line,
                    problem: Problem::NoCount(excerpt(count)),
                });
            }
        };
        let read =
            |(line, text)| City::read(text, size).map_err(|problem| Misread { line, problem });
        let cities: Vec<City> = lines
            .by_ref()
            .take(said)
            .map(read)
            .collect::<Result<_, _>>()?;
        match cities.len() + lines.count() {
            found if found == said => Ok(Self { size, cities }),
            found => Err(Misread {
                line,
                problem: Problem::WrongCount { said, found },
            }),
        }
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.cities.len())?;
        self.cities
            .iter()
            .try_for_each(|city| writeln!(f, "{city}"))
    }
}
