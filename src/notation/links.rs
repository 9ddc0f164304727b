//! Links to Gomocalc and to HexWorld, which hold a move list after their `#`.

use super::move_list::read_bare;
use super::transcript::Event;
use super::{Error, Kind, Reading, Transcript};
use crate::hex::{MAX_SIZE, Side};
use crate::play::Exit;

const HEXWORLD: &str = "https://hexworld.org/board/#";

/// What follows the `#`, if the text is one word and is not a script's comment.
fn fragment(text: &str) -> Option<&str> {
    let text = text.trim();
    if text.contains(char::is_whitespace) {
        return None;
    }
    let Some((address, fragment)) = text.split_once('#') else {
        return is_hexworlds_alone(text).then_some(text);
    };
    let is_gomocalc = fragment.starts_with('/');
    let is_hexworld = fragment.starts_with(|first: char| first.is_ascii_digit())
        && (address.contains("hexworld") || fragment.contains(','));
    (is_gomocalc || is_hexworld).then_some(fragment)
}

/// Such as `11c1,a3f6`, which would otherwise be a list whose move number 11 is c1.
fn is_hexworlds_alone(text: &str) -> bool {
    text.split_once(',').is_some_and(|(options, moves)| {
        let is_option = |sign: char| sign.is_ascii_digit() || "xrcnm".contains(sign);
        options.chars().all(is_option)
            && size_in(options).is_ok_and(|size| size > 1)
            && !moves.starts_with(|first: char| first.is_ascii_digit())
    })
}

pub fn is_link(text: &str) -> bool {
    fragment(text).is_some()
}

/// `size` is for a link to Gomocalc, which has none.
pub fn read(text: &str, size: Option<u64>) -> Result<Transcript, Error> {
    let mut fragment = String::from(fragment(text).ok_or(Error::Unknown)?);
    // Chat programs escape these.
    for (escape, sign) in [("%2C", ","), ("%2c", ","), ("%3A", ":"), ("%3a", ":")] {
        fragment = fragment.replace(escape, sign);
    }
    if let Some(list) = fragment.strip_prefix('/') {
        let kind = Some(Kind::Gomoku);
        return read_bare(
            list,
            Reading {
                kind,
                size,
                ..Reading::default()
            },
        );
    }
    // A second comma stands where the board was, and the moves go on after it.
    let (options, list) = fragment.split_once(',').unwrap_or((&fragment, ""));
    let size = size_in(options)?;
    // The moves on a larger board may have names such as `aa6`, which are not at fault.
    let most = MAX_SIZE as u64;
    if size > most {
        return Err(Error::Size { size, most });
    }
    let reading = Reading {
        kind: Some(Kind::Hex),
        size: Some(size),
        ..Reading::default()
    };
    read_bare(list, reading)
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
            Event::Pass(_) | Event::Turn(_) => ":p".into(),
            Event::Out(side, exit) => {
                let how = if *exit == Exit::Resigned { 'r' } else { 'f' };
                let who = if *side == Some(Side::First) { 'b' } else { 'w' };
                format!(":{how}{who}")
            }
            Event::Draw => continue,
            Event::Setup(..) => return None,
        };
    }
    (transcript.kind == Kind::Hex).then_some(link)
}
