//! What the nodes of an SGF game mean. Each property is read, or else named in a remark.

use super::information::{read_information, size_in};
use super::syntax::{Node, Property, line_from};
use super::{LETTERS, MARKS};
use crate::hex::Side;
use crate::notation::transcript::Event;
use crate::notation::{Error, Kind, Place, Remark, Transcript, UnreadNames};
use crate::play::Exit;
use crate::play::Point;
use crate::play::history::Label;
use crate::sorting;

/// Over all nodes. A few letters can stand for a whole board of them.
const MAX_SETUP_POINTS: usize = 20_000;
const MAX_MARKS: usize = 200_000;
/// They describe the file, and say nothing that is not read elsewhere.
const ABOUT_THE_FILE: [&str; 6] = ["FF", "CA", "AP", "ST", "GM", "SZ"];
/// In the order in which they take effect.
const SETUP: [&str; 4] = ["AE", "AB", "AW", "PL"];
/// Gomoku Quest's opening moves, whose colours alternate.
const OPENING: [&str; 2] = ["QPR", "QSLW"];

/// `size` is for a file that has none.
pub fn read_nodes(
    nodes: &[Node],
    kind: Kind,
    first_colour: Side,
    size: Option<u64>,
) -> Result<Transcript, Error> {
    let known_size = size_in(&nodes[0])?.or(size);
    let size = known_size.unwrap_or(kind.usual_size());
    let mut reader = Reader {
        nodes,
        first_colour,
        transcript: Transcript::new(kind, size),
        at: Progress::default(),
        setup_points_left: MAX_SETUP_POINTS,
        marks_left: MAX_MARKS,
        unread: UnreadNames::default(),
        unread_with_cells: UnreadNames::default(),
        unread_cells: 0,
    };
    if known_size.is_none() {
        reader.transcript.remarks.push(Remark::AssumedSize(size));
    }
    let main_nodes = line_from(nodes, 0).count();
    let mut after_node: Vec<Progress> = Vec::new();
    for (index, node) in nodes.iter().enumerate() {
        reader.at = node
            .parent
            .map(|parent| after_node[parent])
            .unwrap_or_default();
        reader.read_node(index)?;
        after_node.push(reader.at);
        if index + 1 == main_nodes {
            reader.transcript.main_length = Some(reader.transcript.entries.len());
        }
    }
    Ok(reader.finish())
}

fn colour_of_move(property: &Property) -> Option<Side> {
    match property.identifier.as_str() {
        "B" => Some(Side::First),
        "W" => Some(Side::Second),
        _ => None,
    }
}

/// The colour, with `First` for `B`, and the value.
pub fn move_of(node: &Node) -> Option<(Side, &str)> {
    let mut properties = node.properties.iter();
    properties.find_map(|property| Some((colour_of_move(property)?, property.text())))
}

/// Gomoku Quest lists several cells in one value.
fn listed_cells(property: &Property) -> impl Iterator<Item = &str> {
    let cells = property.values.iter().flat_map(|value| value.split(','));
    cells.map(str::trim).filter(|cell| !cell.is_empty())
}

/// How far a line of play has come.
#[derive(Clone, Copy, Default)]
struct Progress {
    last_entry: Option<usize>,
    moves: usize,
}

struct Reader<'a> {
    nodes: &'a [Node],
    /// The colour in which the first side's moves are written, with `First` for `B`. Little Golem
    /// writes `W`, and yet names that player in `PB` and `RE` as Black.
    first_colour: Side,
    transcript: Transcript,
    at: Progress,
    setup_points_left: usize,
    marks_left: usize,
    unread: UnreadNames,
    unread_with_cells: UnreadNames,
    unread_cells: usize,
}

impl Reader<'_> {
    fn finish(mut self) -> Transcript {
        self.transcript.follow_swap_of_sides();
        let with_cells = self.unread_with_cells.listed();
        let remarks = &mut self.transcript.remarks;
        remarks.extend(with_cells.map(|names| Remark::UnreadCells(names, self.unread_cells)));
        remarks.extend(self.unread.listed().map(Remark::Unread));
        self.transcript
    }

    fn side(&self, colour: Side) -> Side {
        if colour == self.first_colour {
            Side::First
        } else {
            Side::Second
        }
    }

    fn add(&mut self, event: Event, place: Place) {
        self.at.last_entry = Some(self.transcript.add(self.at.last_entry, event, place));
    }

    fn add_move(&mut self, event: Option<Event>, written: &str) -> Result<(), Error> {
        self.at.moves += 1;
        let place = Place::Move(self.at.moves);
        self.add(
            event.ok_or_else(|| Error::NotAMove(place, written.into()))?,
            place,
        );
        Ok(())
    }

    /// Whatever their order in the node, stones are set up first, and notes are on the result.
    fn read_node(&mut self, index: usize) -> Result<(), Error> {
        let properties = &self.nodes[index].properties;
        let named = |identifier| {
            properties
                .iter()
                .filter(move |property| property.identifier == identifier)
        };
        for property in SETUP.into_iter().flat_map(named) {
            self.read_setup(property)?;
        }
        for cell in OPENING.into_iter().flat_map(named).flat_map(listed_cells) {
            self.add_move(self.point(cell).map(|point| Event::Move(None, point)), cell)?;
        }
        self.read_move(index)?;
        for property in properties {
            let identifier = property.identifier.as_str();
            let is_read = colour_of_move(property).is_some()
                || SETUP.contains(&identifier)
                || OPENING.contains(&identifier)
                || (index == 0 && ABOUT_THE_FILE.contains(&identifier));
            if !is_read {
                self.read_other(property)?;
            }
        }
        Ok(())
    }

    fn read_move(&mut self, index: usize) -> Result<(), Error> {
        let properties = self.nodes[index].properties.iter();
        let moves = properties.filter_map(|property| Some((colour_of_move(property)?, property)));
        for (earlier_in_node, (colour, property)) in moves.enumerate() {
            // SGF allows a node only one move.
            if earlier_in_node > 0 || property.values.len() > 1 {
                return self.add_move(None, &property.as_written());
            }
            self.add_move(
                self.move_in(index, colour, property.text()),
                property.text(),
            )?;
        }
        Ok(())
    }

    fn move_in(&self, index: usize, colour: Side, value: &str) -> Option<Event> {
        let side = Some(self.side(colour));
        let is_pass_of_old = value == "tt" && self.transcript.size < 20;
        let next_mover = || {
            line_from(self.nodes, index)
                .skip(1)
                .find_map(|node| Some(move_of(node)?.0))
        };
        Some(match value.to_ascii_lowercase().as_str() {
            _ if is_pass_of_old => Event::Pass(None),
            "" | "pass" => Event::Pass(None),
            "resign" => Event::Out(side, Exit::Resigned),
            "forfeit" => Event::Out(side, Exit::Forfeited),
            "swap-sides" => Event::SwapSides,
            // Older programs leave the stone in place, and the colour that has swapped moves again.
            "swap" | "swap-pieces" if next_mover() == Some(colour) => Event::SwapSides,
            "swap" | "swap-pieces" => Event::SwapPieces,
            _ => Event::Move(side, self.point(value)?),
        })
    }

    fn read_setup(&mut self, property: &Property) -> Result<(), Error> {
        let side = match (property.identifier.as_str(), property.text()) {
            ("AB", _) | ("PL", "B" | "b" | "1") => Some(self.side(Side::First)),
            ("AW", _) | ("PL", "W" | "w" | "2") => Some(self.side(Side::Second)),
            _ => None,
        };
        if property.identifier == "PL" {
            let side = side.ok_or_else(|| Error::Value(property.as_written()))?;
            self.add(Event::Turn(side), Place::Setup);
            return Ok(());
        }
        let mut points = Vec::new();
        for value in property.values.iter().filter(|value| !value.is_empty()) {
            let area = self.area(value)?;
            let left = self.setup_points_left.checked_sub(area.len());
            self.setup_points_left = left.ok_or(Error::TooLong(MAX_SETUP_POINTS))?;
            points.extend(area);
        }
        sorting::sort(&mut points);
        if !points.is_empty() {
            self.add(Event::Setup(side, points), Place::Setup);
        }
        Ok(())
    }

    /// A property that does not change the board.
    fn read_other(&mut self, property: &Property) -> Result<(), Error> {
        let identifier = property.identifier.as_str();
        let says_nothing = property.values == [""]
            || (matches!(identifier, "KM" | "HA")
                && property.text().trim_matches(['0', '.']).is_empty());
        let mark = MARKS.iter().find(|(own, _)| *own == identifier);
        if says_nothing {
            return Ok(());
        } else if identifier == "LB" || mark.is_some() {
            return self.read_labels(property, mark.map(|&(_, label)| label));
        } else if matches!(identifier, "C" | "N") {
            let note = self.transcript.note_after(self.at.last_entry);
            property
                .values
                .iter()
                .for_each(|comment| note.add_comment(comment.trim()));
        } else if !read_information(property, &mut self.transcript) {
            self.leave_out(property);
        }
        Ok(())
    }

    fn leave_out(&mut self, property: &Property) {
        let is_cell = |cell: &&str| {
            self.point(cell)
                .is_some_and(|point| self.is_on_board(point))
        };
        let cells = listed_cells(property)
            .flat_map(|cell| cell.split(':'))
            .filter(is_cell)
            .count();
        self.unread_cells += cells;
        match cells {
            0 => self.unread.add(&property.identifier),
            _ => self.unread_with_cells.add(&property.identifier),
        }
    }

    /// Without a mark, each value is a cell, a colon and a text.
    fn read_labels(&mut self, property: &Property, mark: Option<&str>) -> Result<(), Error> {
        for value in &property.values {
            let cells_and_text = mark
                .map(|mark| (value.as_str(), mark))
                .or(value.split_once(':'));
            let label =
                cells_and_text.and_then(|(cells, text)| Some((self.area(cells).ok()?, text)));
            let Some((points, text)) = label else {
                self.unread
                    .add(&format!("{}[{value}]", property.identifier));
                continue;
            };
            self.marks_left = self
                .marks_left
                .checked_sub(points.len())
                .ok_or(Error::TooLong(MAX_MARKS))?;
            let label_at = |Point { letter, number }| Label {
                letter,
                number,
                text: text.into(),
            };
            let note = self.transcript.note_after(self.at.last_entry);
            note.labels.extend(points.into_iter().map(label_at));
        }
        Ok(())
    }

    fn is_on_board(&self, point: Point) -> bool {
        point.letter.max(point.number) < self.transcript.size
    }

    /// From a point, or from two corners with a colon between them.
    fn area(&self, value: &str) -> Result<Vec<Point>, Error> {
        let (one, other) = value.split_once(':').unwrap_or((value, value));
        let corners = self.point(one.trim()).zip(self.point(other.trim()));
        let (one, other) = corners.ok_or_else(|| Error::NotAMove(Place::Setup, value.into()))?;
        if !self.is_on_board(one) || !self.is_on_board(other) {
            return Err(Error::OffBoard(Place::Setup, value.into()));
        }
        let mut points = Vec::new();
        for letter in one.letter.min(other.letter)..=one.letter.max(other.letter) {
            let numbers = one.number.min(other.number)..=one.number.max(other.number);
            points.extend(numbers.map(|number| Point { letter, number }));
        }
        Ok(points)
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
