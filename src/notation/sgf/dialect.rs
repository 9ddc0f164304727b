//! Which game an SGF file is of, since many do not say so as the format asks.

use super::read::{Dialect, move_of, read_nodes};
use super::syntax::{Node, line_from, parse};
use super::{GOMOKU, HEX, named_encoding};
use crate::hex::Side;
use crate::notation::{Error, Kind, Remark, Transcript, replay};

const GO: i64 = 1;
/// It is Nine Men's Morris, but some Renju programs count the stones of a row.
const FIVE: i64 = 5;
const LITTLE_GOLEM: &str = "littlegolem";
const GO_SIZE: u64 = 19;

/// `size` is for a file that has none.
pub fn read(text: &str, size: Option<u64>) -> Result<Transcript, Error> {
    // Little Golem writes its players' names as they are, in UTF-8.
    let is_from_little_golem = text.contains(LITTLE_GOLEM) && !text.contains("GM[");
    let (nodes, remarks) = parse(text, !is_from_little_golem)?;
    let mut transcript = read_game(&nodes, size)?;
    transcript.remarks.extend(remarks);
    let has_latin_1 = text.contains(|letter| ('\u{80}'..='\u{ff}').contains(&letter));
    if has_latin_1 && named_encoding(text).is_none() && !is_from_little_golem {
        transcript.remarks.push(Remark::AssumedEncoding);
    }
    Ok(transcript)
}

fn read_game(nodes: &[Node], size: Option<u64>) -> Result<Transcript, Error> {
    let read_as = |kind, first_colour| read_nodes(nodes, Dialect { kind, first_colour }, size);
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
        None | Some(GO | FIVE) => match read_as(Kind::Gomoku, Side::First) {
            Ok(mut transcript) if fits_gomoku(nodes, &transcript, number) => {
                transcript.remarks.insert(0, Remark::AssumedGomoku);
                Ok(transcript)
            }
            _ => Err(number.map_or(Error::NoGame, Error::OtherGame)),
        },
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
            let is_first_cell_hexs = |node| {
                Some(
                    move_of(node)?
                        .1
                        .bytes()
                        .all(|byte| byte.is_ascii_lowercase()),
                )
            };
            root.text("SO").contains(LITTLE_GOLEM)
                && first_mover(nodes) == Some(Side::Second)
                && line_from(nodes, 0).find_map(is_first_cell_hexs) == Some(true)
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

/// On a board on which Go or Hex is played, only five in a row at the end or the game's name is
/// evidence enough.
fn fits_gomoku(nodes: &[Node], transcript: &Transcript, number: Option<i64>) -> bool {
    let mut replayed = transcript.clone();
    let Ok(game) = replay::gomoku(&mut replayed) else {
        return false;
    };
    let root = &nodes[0];
    let is_named = ["RU", "EV", "GN", "AP"].into_iter().any(|identifier| {
        let text = root.text(identifier).to_ascii_lowercase();
        text.contains("gomoku") || text.contains("renju")
    });
    let has_row = !game.board().winners().is_empty();
    let has_played_on = game
        .history()
        .ids()
        .any(|id| game.history().step(id).played_on);
    let size = match number {
        Some(GO) if transcript.has_assumed_size() => GO_SIZE,
        _ => transcript.size,
    };
    let is_gomokus_board = size >= Kind::Gomoku.usual_size() && size != GO_SIZE;
    let white_starts = first_mover(nodes) == Some(Side::Second) && root.property("AB").is_none();
    let is_plausible = has_row || (is_gomokus_board && !white_starts);
    !has_signs_of_go(nodes) && (is_named || (is_plausible && !has_played_on))
}
