//! Which game an SGF file is of, since many do not say so as the format asks.

use super::read::{move_of, read_nodes};
use super::syntax::{Node, line_from, parse};
use super::{GOMOKU, HEX, named_encoding};
use crate::hex::Side;
use crate::notation::transcript::Guess;
use crate::notation::{Error, Kind, Reading, Remark, Transcript};

const GO: i64 = 1;
/// It is Nine Men's Morris, but some Renju programs count the stones of a row.
const FIVE: i64 = 5;
const LITTLE_GOLEM: &str = "littlegolem";
const GO_SIZE: u64 = 19;

pub fn read(text: &str, reading: Reading) -> Result<Transcript, Error> {
    // Little Golem writes its players' names as they are, in UTF-8.
    let is_from_little_golem = text.contains(LITTLE_GOLEM) && !text.contains("GM[");
    let parsed = parse(text, !is_from_little_golem, reading.game)?;
    let mut transcript = read_game(&parsed.nodes, reading.size)?;
    transcript.remarks.extend(parsed.stray_text);
    transcript.games = parsed.games;
    let has_latin_1 = text.contains(|letter| ('\u{80}'..='\u{ff}').contains(&letter));
    if has_latin_1 && named_encoding(text).is_none() && !is_from_little_golem {
        transcript.remarks.push(Remark::AssumedEncoding);
    }
    Ok(transcript)
}

fn read_game(nodes: &[Node], size: Option<u64>) -> Result<Transcript, Error> {
    let read_as = |kind, first_colour| read_nodes(nodes, kind, first_colour, size);
    let number = match nodes[0].text("GM") {
        "" => None,
        written => Some(
            written
                .parse()
                .map_err(|_| Error::Value(format!("GM[{written}]")))?,
        ),
    };
    match number {
        Some(GOMOKU) => read_as(Kind::Gomoku, Side::First),
        Some(HEX) => read_as(Kind::Hex, Side::First),
        None if is_little_golems_hex(nodes) => {
            read_as(Kind::Hex, first_mover(nodes).unwrap_or(Side::Second))
        }
        None | Some(GO | FIVE) => {
            let refusal = number.map_or(Error::NoGame, Error::OtherGame);
            let read = read_as(Kind::Gomoku, Side::First).ok();
            let mut transcript = read
                .filter(|_| !has_signs_of_go(nodes))
                .ok_or(refusal.clone())?;
            let is_named = names_gomoku(&nodes[0]);
            transcript.guess = Some(Guess {
                needs_row: !is_named && !starts_like_gomoku(nodes, &transcript, number),
                may_play_on: is_named,
                refusal,
            });
            transcript.remarks.insert(0, Remark::AssumedGomoku);
            Ok(transcript)
        }
        Some(other) => Err(Error::OtherGame(other)),
    }
}

fn first_mover(nodes: &[Node]) -> Option<Side> {
    line_from(nodes, 0).find_map(|node| Some(move_of(node)?.0))
}

/// Its event is like `hex.ch.23.1.1`, or `null` for a game outside any tournament.
fn is_little_golems_hex(nodes: &[Node]) -> bool {
    let root = &nodes[0];
    match root.text("EV").split('.').next() {
        Some("hex") => true,
        Some("null") => {
            let is_hexs_opening = |(colour, cell): (Side, &str)| {
                colour == Side::Second && cell.bytes().all(|byte| byte.is_ascii_lowercase())
            };
            root.text("SO").contains(LITTLE_GOLEM)
                && line_from(nodes, 0)
                    .find_map(move_of)
                    .is_some_and(is_hexs_opening)
                && !has_signs_of_go(nodes)
                && root.property("KM").is_none()
        }
        _ => false,
    }
}

/// A handicap, a territory, or a win by so many points. Go's editors write a komi for any game.
fn has_signs_of_go(nodes: &[Node]) -> bool {
    let root = &nodes[0];
    let has_handicap = root.text("HA").parse().is_ok_and(|stones: u64| stones > 1);
    let margin = root
        .text("RE")
        .split_once('+')
        .map_or("", |(_, margin)| margin);
    let has_territory = |node: &Node| node.property("TB").or(node.property("TW")).is_some();
    has_handicap || margin.contains(".5") || nodes.iter().any(has_territory)
}

fn names_gomoku(root: &Node) -> bool {
    ["RU", "EV", "GN", "AP"].into_iter().any(|identifier| {
        let text = root.text(identifier).to_ascii_lowercase();
        text.contains("gomoku") || text.contains("renju")
    })
}

/// Black starts, on a board that is too large for Hex's usual games and is not Go's.
fn starts_like_gomoku(nodes: &[Node], transcript: &Transcript, number: Option<i64>) -> bool {
    let size = match number {
        Some(GO) if transcript.has_assumed_size() => GO_SIZE,
        _ => transcript.size,
    };
    let is_gomokus_board = size >= Kind::Gomoku.usual_size() && size != GO_SIZE;
    let white_starts =
        first_mover(nodes) == Some(Side::Second) && nodes[0].property("AB").is_none();
    is_gomokus_board && !white_starts
}
