//! RenjuNet's RIF files, which are XML. A file lists its rules, players and tournaments, and then
//! games that name those by their ids.

use xmlparser::{Token, Tokenizer};

use super::move_list::read_bare;
use super::transcript::{DRAW, GameList, RESULT};
use super::{Error, Kind, Reading, Transcript};
use crate::filotto::RowRule;
use crate::hex::Side;
use crate::play::Exit;

const SIZE: u64 = 15;
/// A rule's `category`.
const RENJU: &str = "1";
const GOMOKU: &str = "2";
const ENTITIES: [(&str, char); 5] = [
    ("amp", '&'),
    ("lt", '<'),
    ("gt", '>'),
    ("quot", '"'),
    ("apos", '\''),
];

pub fn is_rif(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.contains("<game ")
}

/// Its attributes, and the texts of the elements in it, as they are written.
#[derive(Default)]
struct Element<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Element<'a> {
    /// It is empty if the element has no such field.
    fn field(&self, name: &str) -> &'a str {
        let found = self.0.iter().find(|&&(own, _)| own == name);
        found.map_or("", |(_, value)| value.trim())
    }

    fn text(&self, name: &str) -> String {
        unescaped(self.field(name))
    }
}

#[derive(Default)]
struct Database<'a> {
    /// Each rule, player and tournament, with that word.
    listed: Vec<(&'a str, Element<'a>)>,
    games: Vec<Element<'a>>,
}

impl<'a> Database<'a> {
    fn read(text: &'a str) -> Result<Self, Error> {
        let mut database = Self::default();
        let mut open = ("", Element::default());
        let mut innermost = "";
        let mut is_in_moves = false;
        for token in Tokenizer::from(text.trim_start()) {
            match token.map_err(|error| Error::XmlSyntax(error.pos().row as usize))? {
                Token::ElementStart { local, .. } => {
                    innermost = local.as_str();
                    if !matches!(innermost, "move" | "info") {
                        is_in_moves = false;
                        database.add(std::mem::replace(
                            &mut open,
                            (innermost, Element::default()),
                        ));
                    }
                    is_in_moves |= innermost == "move";
                }
                Token::Attribute { local, value, .. } => {
                    open.1.0.push((local.as_str(), value.as_str()))
                }
                Token::Text { text } | Token::Cdata { text, .. } if !text.trim().is_empty() => {
                    open.1.0.push((innermost, text.as_str()))
                }
                Token::ElementEnd {
                    end: xmlparser::ElementEnd::Close(..),
                    ..
                } => is_in_moves = false,
                _ => {}
            }
        }
        if is_in_moves {
            return Err(Error::CutOff);
        }
        database.add(open);
        Ok(database)
    }

    fn add(&mut self, (name, element): (&'a str, Element<'a>)) {
        match name {
            "game" => self.games.push(element),
            "rule" | "player" | "tournament" => self.listed.push((name, element)),
            _ => {}
        }
    }

    fn list(&self) -> GameList {
        GameList::new(self.games.iter().map(|game| self.players_of(game)))
    }

    fn players_of(&self, game: &Element<'a>) -> [String; 2] {
        ["black", "white"].map(|colour| {
            let player = self.find("player", game.field(colour));
            let name = player.map(|player| [player.text("name"), player.text("surname")].join(" "));
            name.unwrap_or_default().trim().into()
        })
    }

    /// The listed element that a game's attribute of the same name points at.
    fn named_by(&self, game: &Element<'a>, name: &'a str) -> Option<&Element<'a>> {
        self.find(name, game.field(name))
    }

    fn find(&self, name: &str, id: &str) -> Option<&Element<'a>> {
        let found = self
            .listed
            .iter()
            .find(|(own, element)| *own == name && element.field("id") == id);
        found.map(|(_, element)| element)
    }
}

pub fn games_in(text: &str) -> GameList {
    Database::read(text)
        .map(|database| database.list())
        .unwrap_or_default()
}

/// `number` counts the games from 0.
pub fn read(text: &str, number: usize) -> Result<Transcript, Error> {
    let database = Database::read(text)?;
    let game = database
        .games
        .get(number)
        .ok_or(Error::NoSuchGame(database.games.len()))?;
    let reading = Reading {
        kind: Some(Kind::Gomoku),
        size: Some(SIZE),
        ..Reading::default()
    };
    let mut transcript = read_bare(game.field("move"), reading)?;
    transcript.games = database.list();
    transcript.names = database.players_of(game);
    read_rule(database.named_by(game, "rule"), &mut transcript);
    match game.field("bresult") {
        "1" => transcript.loser = Some((Side::Second, Exit::Forfeited)),
        "0" => transcript.loser = Some((Side::First, Exit::Forfeited)),
        "0.5" => transcript.add_fact(RESULT, DRAW),
        "" => {}
        other => return Err(Error::Value(format!("bresult=\"{other}\""))),
    }
    let tournament = database.named_by(game, "tournament");
    let of_tournament = |name| {
        tournament
            .map(|tournament| tournament.text(name))
            .unwrap_or_default()
    };
    let facts = [
        ("EV", of_tournament("name")),
        ("DT", of_tournament("start")),
        ("RO", game.text("round")),
        ("GC", game.text("info")),
    ];
    for (identifier, fact) in facts.into_iter().filter(|(_, fact)| !fact.is_empty()) {
        transcript.add_fact(identifier, &fact);
    }
    Ok(transcript)
}

/// A game whose rule is not listed is Renju, which is what the format is for.
fn read_rule(rule: Option<&Element>, transcript: &mut Transcript) {
    transcript.names_rule = true;
    let name = rule.map(|rule| rule.text("name")).unwrap_or_default();
    let lowercase = name.to_ascii_lowercase();
    transcript.row_rule = match rule.map_or(RENJU, |rule| rule.field("category")) {
        _ if lowercase.contains("freestyle") => RowRule::Freestyle,
        _ if lowercase.contains("gomoku") => RowRule::Exact,
        RENJU => RowRule::Renju,
        GOMOKU => RowRule::Exact,
        _ => return transcript.take_rules_named(&name),
    };
}

/// An ampersand that starts no reference stays.
fn unescaped(written: &str) -> String {
    let mut parts = written.split('&');
    let mut text = String::from(parts.next().unwrap_or_default());
    for part in parts {
        let reference = part
            .split_once(';')
            .and_then(|(name, rest)| Some((character_named(name)?, rest)));
        let (character, rest) = reference.unwrap_or(('&', part));
        text.push(character);
        text += rest;
    }
    text
}

fn character_named(name: &str) -> Option<char> {
    let number = match name.strip_prefix('#') {
        Some(digits) if let Some(hex) = digits.strip_prefix('x') => u32::from_str_radix(hex, 16),
        Some(digits) => digits.parse(),
        None => {
            return ENTITIES
                .into_iter()
                .find(|&(own, _)| own == name)
                .map(|(_, character)| character);
        }
    };
    char::from_u32(number.ok()?)
}
