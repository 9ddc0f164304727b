//! What an SGF tree means. The `sgf-parse` crate reads its syntax.

use sgf_parse::unknown_game::Prop;
use sgf_parse::{Color, GameTree, LexerError, SgfParseError};

use super::{GO, GOMOKU, HEX, LETTERS, SWAP_RULE};
use crate::contest::Exit;
use crate::hex::Side;
use crate::notation::transcript::{Event, Point};
use crate::notation::{Error, Kind, Place, Remark, Transcript};

type Node = sgf_parse::SgfNode<Prop>;

/// The parser's tree is dropped by recursion, so its depth must be bounded.
const MAX_NODES: usize = 5_000;
/// No game has this number. With it the parser leaves points as they are written.
const NO_GAME: i64 = 0;
/// Over all nodes. A few letters can stand for a whole board of them.
const MAX_SETUP_POINTS: usize = 20_000;
/// Names of gomoku's rules under which any five or more in a row win.
const OWN_RULES: [&str; 4] = ["freestyle", "free-style", "free", "gomoku"];

pub fn read(text: &str) -> Result<Transcript, Error> {
    if text.matches(';').count() > MAX_NODES {
        return Err(Error::TooManyNodes(MAX_NODES));
    }
    let mut trees = parse(text)?;
    // Without a `GM` the parser takes it for Go, and Little Golem writes none.
    if matches!(trees.first(), Some(GameTree::GoGame(root)) if root.get_property("GM").is_none()) {
        trees = parse(&text.replacen(';', &format!(";GM[{NO_GAME}]"), 1))?;
    }
    let Some(GameTree::Unknown(root)) = trees.first() else {
        return Err(Error::OtherGame(GO));
    };
    let mut reader = Reader::new(root)?;
    reader.read_game_information(root);
    reader.read_tree(root)?;
    if trees.len() > 1 {
        reader
            .transcript
            .remarks
            .push(Remark::OtherGames(trees.len() - 1));
    }
    Ok(reader.transcript)
}

fn parse(text: &str) -> Result<Vec<GameTree>, Error> {
    sgf_parse::parse(text).map_err(|error| match error {
        SgfParseError::UnexpectedEndOfData
        | SgfParseError::LexerError(
            LexerError::UnexpectedEndOfPropertyValue | LexerError::MissingPropertyIdentifier,
        ) => Error::CutOff,
        _ => Error::SgfSyntax,
    })
}

/// SGF allows a node only one.
fn second_move_of(node: &Node) -> Option<&Prop> {
    node.properties()
        .filter(|property| matches!(property, Prop::B(_) | Prop::W(_)))
        .nth(1)
}

fn move_of(node: &Node) -> Option<(Color, &str)> {
    node.properties().find_map(|property| match property {
        Prop::B(value) => Some((Color::Black, value.trim())),
        Prop::W(value) => Some((Color::White, value.trim())),
        _ => None,
    })
}

/// The colours of the moves from a node on, along its first variations.
fn movers_from(node: &Node) -> impl Iterator<Item = Color> {
    node.main_variation()
        .filter_map(|node| Some(move_of(node)?.0))
}

struct Reader {
    transcript: Transcript,
    /// The colour of the first side.
    first: Color,
}

impl Reader {
    fn new(root: &Node) -> Result<Self, Error> {
        let is_little_golem = movers_from(root).next() == Some(Color::White)
            || matches!(root.get_property("EV"), Some(Prop::EV(event)) if event.text.starts_with("hex"));
        let (kind, first) = match root.get_property("GM") {
            Some(Prop::GM(GOMOKU)) => (Kind::Gomoku, Color::Black),
            Some(Prop::GM(HEX)) => (Kind::Hex, Color::Black),
            Some(Prop::GM(NO_GAME)) if is_little_golem => (Kind::Hex, Color::White),
            Some(Prop::GM(NO_GAME)) | None => return Err(Error::OtherGame(GO)),
            Some(Prop::GM(other)) => return Err(Error::OtherGame(*other)),
            Some(_) => return Err(Error::SgfSyntax),
        };
        let size = match root.get_property("SZ") {
            None => kind.usual_size(),
            Some(&Prop::SZ((width, height))) if width == height => width.into(),
            Some(&Prop::SZ((width, height))) => {
                return Err(Error::NotSquare {
                    width: width.into(),
                    height: height.into(),
                });
            }
            Some(_) => return Err(Error::SgfSyntax),
        };
        Ok(Self {
            transcript: Transcript::new(kind, size),
            first,
        })
    }

    fn side(&self, colour: Color) -> Side {
        if colour == self.first {
            Side::First
        } else {
            Side::Second
        }
    }

    fn read_game_information(&mut self, root: &Node) {
        for property in root.properties() {
            match property {
                Prop::PB(name) => {
                    self.transcript.names[self.side(Color::Black) as usize] =
                        name.text.trim().into()
                }
                Prop::PW(name) => {
                    self.transcript.names[self.side(Color::White) as usize] =
                        name.text.trim().into()
                }
                Prop::RE(result) => self.transcript.loser = self.loser_in(result.text.trim()),
                Prop::RU(rules) => self.read_rules(rules.text.trim()),
                _ => {}
            }
        }
    }

    /// From a result such as `B+R`.
    fn loser_in(&self, result: &str) -> Option<(Side, Exit)> {
        let (winner, how) = result.split_once('+')?;
        let loser = match winner {
            "B" | "b" => Color::White,
            "W" | "w" => Color::Black,
            _ => return None,
        };
        let exit = match how.chars().next() {
            Some('R' | 'r') => Exit::Resigned,
            Some('T' | 't') => Exit::OutOfTime,
            _ => Exit::Forfeited,
        };
        Some((self.side(loser), exit))
    }

    fn read_rules(&mut self, rules: &str) {
        let is_own =
            rules.is_empty() || OWN_RULES.iter().any(|own| rules.eq_ignore_ascii_case(own));
        match self.transcript.kind {
            Kind::Hex => self.transcript.has_swap_rule = rules.eq_ignore_ascii_case(SWAP_RULE),
            Kind::Gomoku => self.transcript.other_rules = (!is_own).then(|| rules.into()),
        }
    }

    fn read_tree(&mut self, root: &Node) -> Result<(), Error> {
        let mut points_left = MAX_SETUP_POINTS;
        // Each node to come, with the entry before it and the moves so far.
        let mut to_read = vec![(root, None, 0)];
        while let Some((node, mut parent, mut moves)) = to_read.pop() {
            if let Some(second) = second_move_of(node) {
                return Err(Error::NotAMove(Place::Move(moves + 2), second.to_string()));
            }
            for event in self.setup_in(node)? {
                if let Event::Setup(_, points) = &event {
                    points_left = points_left
                        .checked_sub(points.len())
                        .ok_or(Error::TooLong(MAX_SETUP_POINTS))?;
                }
                parent = Some(self.transcript.add(parent, event, Place::Setup));
            }
            if let Some((colour, value)) = move_of(node) {
                moves += 1;
                let event = self
                    .move_in(node, colour, value)
                    .ok_or(Error::NotAMove(Place::Move(moves), value.into()))?;
                parent = Some(self.transcript.add(parent, event, Place::Move(moves)));
            }
            if node.children.is_empty() {
                self.transcript
                    .main_length
                    .get_or_insert(self.transcript.entries.len());
            }
            to_read.extend(
                node.children
                    .iter()
                    .rev()
                    .map(|child| (child, parent, moves)),
            );
        }
        if self.transcript.swaps_sides() {
            self.transcript.names.reverse();
        }
        Ok(())
    }

    fn setup_in(&self, node: &Node) -> Result<Vec<Event>, Error> {
        let mut events = Vec::new();
        for identifier in ["AE", "AB", "AW", "PL"] {
            for property in node
                .properties()
                .filter(|property| sgf_parse::SgfProp::identifier(*property) == identifier)
            {
                events.push(match property {
                    Prop::AE(values) => Event::Setup(None, self.points(values)?),
                    Prop::AB(values) => {
                        Event::Setup(Some(self.side(Color::Black)), self.points(values)?)
                    }
                    Prop::AW(values) => {
                        Event::Setup(Some(self.side(Color::White)), self.points(values)?)
                    }
                    Prop::PL(colour) => Event::Turn(self.side(*colour)),
                    _ => return Err(Error::NotAMove(Place::Setup, property.to_string())),
                });
            }
        }
        Ok(events)
    }

    /// A value is a point, or two corners with a colon between them.
    fn points<'a>(
        &self,
        values: impl IntoIterator<Item = &'a String>,
    ) -> Result<Vec<Point>, Error> {
        let mut points = Vec::new();
        for value in values {
            let (one, other) = value.split_once(':').unwrap_or((value, value));
            let corners = self.point(one).zip(self.point(other));
            let (one, other) = corners.ok_or(Error::NotAMove(Place::Setup, value.clone()))?;
            if one.number.max(other.number) >= self.transcript.size {
                return Err(Error::OffBoard(Place::Setup, value.clone()));
            }
            for letter in one.letter.min(other.letter)..=one.letter.max(other.letter) {
                let numbers = one.number.min(other.number)..=one.number.max(other.number);
                points.extend(numbers.map(|number| Point { letter, number }));
            }
            if points.len() > MAX_SETUP_POINTS {
                return Err(Error::TooLong(MAX_SETUP_POINTS));
            }
        }
        points.sort_unstable();
        Ok(points)
    }

    fn move_in(&self, node: &Node, colour: Color, value: &str) -> Option<Event> {
        let side = Some(self.side(colour));
        let is_pass_of_old = value == "tt" && self.transcript.size < 20;
        Some(match value.to_ascii_lowercase().as_str() {
            _ if is_pass_of_old => Event::Pass,
            "" | "pass" => Event::Pass,
            "resign" => Event::Out(side, Exit::Resigned),
            "forfeit" => Event::Out(side, Exit::Forfeited),
            "swap-sides" => Event::SwapSides,
            // Older programs leave the stone in place, and the colour that has swapped moves again.
            "swap" | "swap-pieces" if movers_from(node).nth(1) == Some(colour) => Event::SwapSides,
            "swap" | "swap-pieces" => Event::SwapPieces,
            _ => Event::Move(side, self.point(value)?),
        })
    }

    /// From a name such as `a3`, or from two letters: the column, and the row from the top.
    fn point(&self, value: &str) -> Option<Point> {
        let index = |letter: u8| {
            LETTERS
                .iter()
                .position(|&known| known == letter)
                .map(|index| index as u64)
        };
        let (letter, row) = match *value.as_bytes() {
            [column, row] if row.is_ascii_alphabetic() => (index(column)?, index(row)?),
            _ => return Point::named(value),
        };
        let size = self.transcript.size;
        let number = match self.transcript.kind {
            Kind::Hex => row,
            // What is off the file's board stays off ours.
            Kind::Gomoku => size.checked_sub(row + 1).unwrap_or(row),
        };
        Some(Point { letter, number })
    }
}
