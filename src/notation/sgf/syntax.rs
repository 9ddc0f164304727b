//! SGF's brackets, nodes and properties, in one pass that stops at the limits.

use crate::notation::GameList;
use crate::notation::{Error, Remark};

pub const MAX_NODES: usize = 50_000;
pub const MAX_VALUES: usize = 200_000;
pub const MAX_BYTES: usize = 5_000_000;

/// A game is looked for after this much other text at most, such as the start of a letter.
const LONGEST_PREFACE: usize = 4096;

pub struct Property {
    pub identifier: String,
    /// There is one at least.
    pub values: Vec<String>,
}

impl Property {
    /// Its first value.
    pub fn text(&self) -> &str {
        self.values[0].trim()
    }

    pub fn as_written(&self) -> String {
        format!("{}[{}]", self.identifier, self.values.join("]["))
    }
}

pub struct Node {
    pub parent: Option<usize>,
    pub properties: Vec<Property>,
}

impl Node {
    pub fn property(&self, identifier: &str) -> Option<&Property> {
        self.properties
            .iter()
            .find(|property| property.identifier == identifier)
    }

    /// It is empty if the node does not have the property.
    pub fn text(&self, identifier: &str) -> &str {
        self.property(identifier).map_or("", Property::text)
    }
}

/// The nodes from one on, along its first variations.
pub fn line_from(nodes: &[Node], first: usize) -> impl Iterator<Item = &Node> {
    let follows = move |&index: &usize| index == first || nodes[index].parent == Some(index - 1);
    (first..nodes.len())
        .take_while(follows)
        .map(|index| &nodes[index])
}

/// Where the first game's bracket is.
pub fn start_of_game(text: &str) -> Option<usize> {
    let blank = text.len() - text.trim_start().len();
    let searched = &text.as_bytes()[..text.len().min(blank + LONGEST_PREFACE)];
    memchr::memchr_iter(b'(', searched).find(|&index| {
        let Some(node) = text[index + 1..].trim_start().strip_prefix(';') else {
            return false;
        };
        let after_identifier = node.trim_start().trim_start_matches(is_letter);
        let has_property = after_identifier.trim_start().starts_with('[');
        let line = text[..index].rsplit('\n').next().unwrap_or_default();
        let is_in_scripts_comment = line.trim_start().starts_with('#');
        index == blank || (has_property && !is_in_scripts_comment)
    })
}

fn is_letter(character: char) -> bool {
    character.is_ascii_alphabetic()
}

/// One game of a file, and what is said of the rest.
pub struct Parsed {
    /// The root is first, and each node is before its children.
    pub nodes: Vec<Node>,
    pub stray_text: Option<Remark>,
    pub games: GameList,
}

/// `game` counts from 0.
pub fn parse(text: &str, has_escapes: bool, game: usize) -> Result<Parsed, Error> {
    let parser_at = |start: usize| Parser {
        text,
        rest: &text[start..],
        has_escapes,
        values_left: MAX_VALUES,
    };
    let start = start_of_game(text).ok_or(Error::Unknown)?;
    let mut parser = parser_at(start);
    let mut nodes = parser.game()?;
    let end = parser.offset();
    let (later_starts, stray_after) = survey(parser.rest);
    let mut starts = vec![start];
    starts.extend(later_starts.iter().map(|offset| end + offset));
    if game > 0 {
        nodes = parser_at(*starts.get(game).ok_or(Error::NoSuchGame(starts.len()))?).game()?;
    }
    let players_at = |&start: &usize| {
        let nodes = (starts.len() > 1)
            .then(|| parser_at(start).game().ok())
            .flatten()
            .unwrap_or_default();
        ["PB", "PW"].map(|identifier| {
            nodes
                .first()
                .map_or("", |root| root.text(identifier))
                .into()
        })
    };
    let stray_before = text[..start].find(|character: char| !character.is_whitespace());
    let stray = stray_before.or(stray_after.map(|offset| end + offset));
    Ok(Parsed {
        nodes,
        stray_text: stray.map(|offset| Remark::StrayText(line_at(text, offset))),
        games: GameList::new(starts.iter().map(players_at)),
    })
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text[..offset].matches('\n').count()
}

/// Where the games of a text start, and where it first has something else.
fn survey(text: &str) -> (Vec<usize>, Option<usize>) {
    let mut games = Vec::new();
    let mut stray = None;
    let mut depth = 0;
    let mut characters = text.char_indices();
    while let Some((offset, character)) = characters.next() {
        match character {
            '(' if text[offset + 1..].trim_start().starts_with(';') => {
                games.extend((depth == 0).then_some(offset));
                depth += 1;
            }
            _ if character.is_whitespace() => {}
            _ if depth == 0 => stray = stray.or(Some(offset)),
            ')' => depth -= 1,
            '[' => {
                while let Some((_, inside)) = characters.next()
                    && inside != ']'
                {
                    if inside == '\\' {
                        characters.next();
                    }
                }
            }
            _ => {}
        }
    }
    (games, stray)
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    /// Whether a backslash escapes what follows it.
    has_escapes: bool,
    values_left: usize,
}

impl Parser<'_> {
    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    fn fault(&self) -> Error {
        match self.rest {
            "" => Error::CutOff,
            _ => Error::SgfSyntax(line_at(self.text, self.offset())),
        }
    }

    /// Passes any spaces, and then this sign if it is next.
    fn take(&mut self, sign: char) -> bool {
        self.rest = self.rest.trim_start();
        let after = self.rest.strip_prefix(sign);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn game(&mut self) -> Result<Vec<Node>, Error> {
        let mut nodes = Vec::new();
        let mut last = None;
        // For each open bracket, the node that its variation follows.
        let mut forks = Vec::new();
        loop {
            if self.take('(') {
                forks.push(last);
            } else if self.take(';') {
                let properties = self.properties()?;
                nodes.push(Node {
                    parent: last,
                    properties,
                });
                last = Some(nodes.len() - 1);
            } else if self.take(')') {
                last = forks.pop().flatten();
                if forks.is_empty() {
                    return Ok(nodes);
                }
            } else {
                return Err(self.fault());
            }
            if nodes.len().max(forks.len()) > MAX_NODES || self.offset() > MAX_BYTES {
                return Err(Error::SgfTooLarge);
            }
        }
    }

    fn properties(&mut self) -> Result<Vec<Property>, Error> {
        let mut properties = Vec::new();
        while let Some(identifier) = self.identifier() {
            let mut values = Vec::new();
            while self.take('[') {
                self.values_left = self.values_left.checked_sub(1).ok_or(Error::SgfTooLarge)?;
                values.push(self.value()?);
            }
            if values.is_empty() {
                return Err(self.fault());
            }
            properties.push(Property { identifier, values });
        }
        Ok(properties)
    }

    /// Before version 4 only its capitals counted, as in `GaMe`.
    fn identifier(&mut self) -> Option<String> {
        let start = self.rest.trim_start();
        self.rest = start.trim_start_matches(is_letter);
        let written = &start[..start.len() - self.rest.len()];
        let capitals: String = written.chars().filter(char::is_ascii_uppercase).collect();
        match (written, capitals.is_empty()) {
            ("", _) => None,
            (_, true) => Some(written.to_ascii_uppercase()),
            (_, false) => Some(capitals),
        }
    }

    /// From after its opening bracket.
    fn value(&mut self) -> Result<String, Error> {
        let mut value = String::new();
        loop {
            match self.character()? {
                // Nothing valid follows a value with another `]`, so this one was not escaped.
                ']' if !self.rest.starts_with(']') => return Ok(value),
                '\\' if self.has_escapes => {
                    // An escaped line break only wraps the file's line.
                    value.extend(Some(self.character()?).filter(|&escaped| escaped != '\n'));
                }
                other => value.push(other),
            }
            if value.len() > MAX_BYTES {
                return Err(Error::SgfTooLarge);
            }
        }
    }

    /// Any line break is `\n`.
    fn character(&mut self) -> Result<char, Error> {
        let mut characters = self.rest.chars();
        let character = characters.next().ok_or(Error::CutOff)?;
        self.rest = characters.as_str();
        if character != '\r' {
            return Ok(character);
        }
        self.rest = self.rest.strip_prefix('\n').unwrap_or(self.rest);
        Ok('\n')
    }
}
