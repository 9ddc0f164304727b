//! Links to Gomocalc and to HexWorld, which hold a move list after their `#`.

use super::move_list::{events, transcript_of};
use super::transcript::Event;
use super::{BareList, Error, Kind, Transcript};
use crate::contest::Exit;
use crate::hex::Side;

const HEXWORLD: &str = "https://hexworld.org/board/#";

/// What follows the `#`, if the text is one word and is not a script's comment.
fn fragment(text: &str) -> Option<&str> {
    let text = text.trim();
    let (address, fragment) = text.split_once('#')?;
    let is_gomocalc = fragment.starts_with('/');
    let is_hexworld = fragment.starts_with(|first: char| first.is_ascii_digit())
        && (address.contains("hexworld") || fragment.contains(','));
    (!text.contains(char::is_whitespace) && (is_gomocalc || is_hexworld)).then_some(fragment)
}

pub fn is_link(text: &str) -> bool {
    fragment(text).is_some()
}

pub fn read(text: &str) -> Result<Transcript, Error> {
    let fragment = fragment(text).ok_or(Error::Unknown)?;
    // Chat programs escape these.
    let fragment = fragment.replace("%2C", ",").replace("%3A", ":");
    let moves_in = |list: &str| events(list).map_err(|(_, error)| error);
    if let Some(list) = fragment.strip_prefix('/') {
        let bare = BareList {
            kind: Some(Kind::Gomoku),
            size: None,
        };
        return Ok(transcript_of(moves_in(list)?, bare));
    }
    // A second comma stands where the board was, and the moves go on after it.
    let (options, list) = fragment.split_once(',').unwrap_or((&fragment, ""));
    let bare = BareList {
        kind: Some(Kind::Hex),
        size: Some(size_in(options)?),
    };
    Ok(transcript_of(moves_in(list)?, bare))
}

/// From options such as `11c1` or `11x11r9`.
fn size_in(options: &str) -> Result<u64, Error> {
    let leading_number = |text: &str| {
        let length = text.bytes().take_while(u8::is_ascii_digit).count();
        text[..length].parse().map_err(|_| Error::Unknown)
    };
    let width = leading_number(options)?;
    match options
        .split_once('x')
        .map(|(_, rest)| leading_number(rest))
        .transpose()?
    {
        Some(height) if height != width => Err(Error::NotSquare { width, height }),
        _ => Ok(width),
    }
}

pub fn write_hexworld(transcript: &Transcript) -> Option<String> {
    let mut link = format!("{HEXWORLD}{}c1,", transcript.size);
    for event in transcript.main_line() {
        link += &match event {
            Event::Move(_, point) => point.name()?,
            Event::SwapPieces => ":s".into(),
            Event::SwapSides => ":S".into(),
            Event::Pass | Event::Turn(_) => ":p".into(),
            Event::Out(side, exit) => {
                let how = if *exit == Exit::Resigned { 'r' } else { 'f' };
                let who = if *side == Some(Side::First) { 'b' } else { 'w' };
                format!(":{how}{who}")
            }
            Event::Setup(..) => return None,
        };
    }
    (transcript.kind == Kind::Hex).then_some(link)
}
