//! Moves such as `h8i9g7` or `1. a3 2. swap`.

use super::transcript::{Event, Point};
use super::{BareList, Error, Kind, LETTERS, Place, Transcript};
use crate::contest::Exit;
use crate::hex::Side;

/// After this many moves a text is taken for a list, and what follows for a fault in it.
const MOVES_THAT_TELL: usize = 2;
const MAX_MOVES: usize = 10_000;
const CHARACTERS_QUOTED: usize = 12;

/// A longer word comes before one that it starts with. Those with a colon are HexWorld's, and only
/// there does the case matter.
const WORDS: [(&str, Event); 12] = [
    ("swap-pieces", Event::SwapPieces),
    ("swap-sides", Event::SwapSides),
    ("swap", Event::SwapPieces),
    ("pass", Event::Pass),
    ("resign", Event::Out(None, Exit::Resigned)),
    (":s", Event::SwapPieces),
    (":S", Event::SwapSides),
    (":p", Event::Pass),
    (":rb", Event::Out(Some(Side::First), Exit::Resigned)),
    (":rw", Event::Out(Some(Side::Second), Exit::Resigned)),
    (":fb", Event::Out(Some(Side::First), Exit::Forfeited)),
    (":fw", Event::Out(Some(Side::Second), Exit::Forfeited)),
];

/// What may end a list, and who has lost then.
const RESULTS: [(&str, Option<Side>); 3] = [
    (" 1-0", Some(Side::Second)),
    (" 0-1", Some(Side::First)),
    (" 1/2-1/2", None),
];

fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;.)-–".contains(character)
}

/// The event that a text starts with, and its length.
fn first_event(text: &str) -> Option<(Event, usize)> {
    let starts_with = |word: &str| match text.get(..word.len()) {
        Some(start) if word.starts_with(':') => start == word,
        start => start.is_some_and(|start| start.eq_ignore_ascii_case(word)),
    };
    if let Some((word, event)) = WORDS.iter().find(|(word, _)| starts_with(word)) {
        return Some((event.clone(), word.len()));
    }
    let length = 1 + text.bytes().skip(1).take_while(u8::is_ascii_digit).count();
    Some((
        Event::Move(None, Point::named(text.get(..length)?)?),
        length,
    ))
}

/// An error comes with how many events were read before it.
pub fn events(text: &str) -> Result<Vec<Event>, (usize, Error)> {
    let mut events = Vec::new();
    let mut rest = text.trim_start_matches(is_separator);
    while !rest.is_empty() {
        let after_number = rest.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let written = after_number.trim_start_matches(is_separator);
        let Some((event, length)) = first_event(written) else {
            let word = if written.is_empty() { rest } else { written };
            let word = word
                .chars()
                .take_while(|character| !character.is_whitespace());
            let place = Place::Move(events.len() + 1);
            return Err((
                events.len(),
                Error::NotAMove(place, word.take(CHARACTERS_QUOTED).collect()),
            ));
        };
        if events.len() == MAX_MOVES {
            return Err((events.len(), Error::TooLong(MAX_MOVES)));
        }
        events.push(event);
        rest = written[length..].trim_start_matches(is_separator);
    }
    Ok(events)
}

pub fn read(text: &str, bare: BareList) -> Result<Transcript, Error> {
    let text = text.trim_end();
    let without_result =
        |&(result, loser): &(&str, Option<Side>)| Some((text.strip_suffix(result)?, loser));
    let (moves, loser) = RESULTS
        .iter()
        .find_map(without_result)
        .unwrap_or((text, None));
    match events(moves) {
        Ok(events) if events.iter().any(Event::is_move) => Ok(Transcript {
            loser: loser.map(|loser| (loser, Exit::Forfeited)),
            ..transcript_of(events, bare)
        }),
        Err((moves_read, error)) if moves_read >= MOVES_THAT_TELL => Err(error),
        _ => Err(Error::Unknown),
    }
}

pub fn transcript_of(events: Vec<Event>, bare: BareList) -> Transcript {
    let has_swap = events
        .iter()
        .any(|event| matches!(event, Event::SwapPieces | Event::SwapSides));
    let kind = bare
        .kind
        .unwrap_or(if has_swap { Kind::Hex } else { Kind::Gomoku });
    let most = if kind == Kind::Hex {
        crate::hex::MAX_SIZE as u64
    } else {
        LETTERS
    };
    let side_needed = |event: &Event| match event {
        Event::Move(_, point) => point.letter.max(point.number).saturating_add(1),
        _ => 0,
    };
    let needed = events
        .iter()
        .map(side_needed)
        .fold(kind.usual_size(), u64::max);
    let mut transcript = Transcript::new(kind, bare.size.unwrap_or(needed.min(most)));
    for (number, event) in (1..).zip(events) {
        transcript.append(event, Place::Move(number));
    }
    transcript
}

/// Each game's is written as its players write it.
pub fn write(transcript: &Transcript) -> Option<String> {
    let mut moves = Vec::new();
    for event in transcript.main_line().filter(|event| event.is_move()) {
        moves.push(match event {
            Event::Move(_, point) => point.name()?,
            Event::SwapSides => "swap-sides".into(),
            _ => "swap".into(),
        });
    }
    Some(match transcript.kind {
        Kind::Gomoku => moves.concat(),
        Kind::Hex => Vec::from_iter(
            (1..)
                .zip(moves)
                .map(|(number, name)| format!("{number}.{name}")),
        )
        .join(" "),
    })
}
