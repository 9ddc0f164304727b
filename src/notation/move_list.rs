//! Moves such as `h8i9g7` or `1. a3 2. swap`, perhaps with tags and comments as chess has them.

use super::transcript::{DRAW, Event, RESULT};
use super::{Error, Kind, Place, Reading, Remark, Transcript, UnreadNames, sgf};
use crate::hex::Side;
use crate::play::Exit;
use crate::play::Point;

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
    ("pass", Event::Pass(None)),
    ("resign", Event::Out(None, Exit::Resigned)),
    (":s", Event::SwapPieces),
    (":S", Event::SwapSides),
    (":p", Event::Pass(None)),
    (":rb", Event::Out(Some(Side::First), Exit::Resigned)),
    (":rw", Event::Out(Some(Side::Second), Exit::Resigned)),
    (":fb", Event::Out(Some(Side::First), Exit::Forfeited)),
    (":fw", Event::Out(Some(Side::Second), Exit::Forfeited)),
];

/// The tags that are kept as facts, each with its identifier in SGF.
const FACT_TAGS: [(&str, &str); 4] = [
    ("event", "EV"),
    ("site", "PC"),
    ("date", "DT"),
    ("round", "RO"),
];

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    LostBy(Side),
    Drawn,
    Open,
}

/// From a result such as `1-0`.
fn ending_named(word: &str) -> Option<Ending> {
    match word.trim_end_matches('.').replace(['–', ':'], "-").as_str() {
        "1-0" => Some(Ending::LostBy(Side::Second)),
        "0-1" => Some(Ending::LostBy(Side::First)),
        "1/2-1/2" | "½-½" | "0.5-0.5" => Some(Ending::Drawn),
        "*" => Some(Ending::Open),
        _ => None,
    }
}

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

/// Adds the events to a transcript. After an error it has those that came before.
fn read_events(text: &str, transcript: &mut Transcript) -> Result<(), Error> {
    let mut misnumbered = None;
    let mut rest = text.trim_start_matches(is_separator);
    while !rest.is_empty() {
        let count = transcript.entries.len();
        if let Some((comment, after)) = rest.strip_prefix('{').and_then(|rest| rest.split_once('}'))
        {
            transcript
                .note_after(count.checked_sub(1))
                .add_comment(comment.trim());
            rest = after.trim_start_matches(is_separator);
            continue;
        }
        let after_number = rest.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let number = &rest[..rest.len() - after_number.len()];
        let written = after_number.trim_start_matches(is_separator);
        let place = Place::Move(count + 1);
        let Some((event, length)) = first_event(written) else {
            let word = if written.is_empty() { rest } else { written };
            let word = word
                .chars()
                .take_while(|character| !character.is_whitespace());
            return Err(Error::NotAMove(
                place,
                word.take(CHARACTERS_QUOTED).collect(),
            ));
        };
        if count == MAX_MOVES {
            return Err(Error::TooLong(MAX_MOVES));
        }
        // Another number is a move that was mistyped, or tells of one that is missing.
        let fits = number
            .parse()
            .is_ok_and(|number| [count + 1, count / 2 + 1].contains(&number));
        if !number.is_empty() && !fits && misnumbered.is_none() {
            let written = number.chars().take(CHARACTERS_QUOTED).collect();
            misnumbered = Some(Remark::Misnumbered {
                written,
                at: count + 1,
            });
        }
        transcript.append(event, place);
        rest = written[length..].trim_start_matches(is_separator);
    }
    transcript.remarks.extend(misnumbered);
    Ok(())
}

/// The name and the value of a tag such as `[Black "ann"]` that a text starts with, and the rest.
fn first_tag(text: &str) -> Option<(&str, &str, &str)> {
    let (name, rest) = text.trim_start().strip_prefix('[')?.split_once('"')?;
    let (value, rest) = rest.split_once("\"]")?;
    let is_one_tag = !name.contains(['\n', ']']) && !value.contains('\n');
    is_one_tag.then_some((name.trim(), value.trim(), rest))
}

pub fn read(text: &str, mut reading: Reading) -> Result<Transcript, Error> {
    let mut tags = Vec::new();
    let mut moves = text;
    while let Some((name, value, rest)) = first_tag(moves)
        && tags.len() < MAX_MOVES
    {
        if matches!(name.to_ascii_lowercase().as_str(), "size" | "boardsize") {
            let size = value
                .parse()
                .map_err(|_| Error::Value(format!("{name} {value}")))?;
            reading.size = Some(size);
        } else if !matches!(value, "" | "?") {
            tags.push((name, value));
        }
        moves = rest;
    }
    let before_last_word = moves.trim_end_matches(|character: char| !character.is_whitespace());
    let ending = ending_named(&moves[before_last_word.len()..]);
    if ending.is_some() {
        moves = before_last_word;
    }

    let mut transcript = Transcript::new(Kind::Gomoku, 0);
    match read_events(moves, &mut transcript) {
        Ok(()) if transcript.move_count() > 0 => {}
        Err(error) if transcript.entries.len() >= MOVES_THAT_TELL => return Err(error),
        _ => return Err(Error::Unknown),
    }
    choose_board(&mut transcript, reading);
    read_tags(&tags, ending, &mut transcript);
    Ok(transcript)
}

/// `ending` is the one after the moves, which outranks a tag's.
fn read_tags(tags: &[(&str, &str)], mut ending: Option<Ending>, transcript: &mut Transcript) {
    let mut unread = UnreadNames::default();
    for &(name, value) in tags {
        let tag = name.to_ascii_lowercase();
        let fact = FACT_TAGS.iter().find(|(own, _)| *own == tag);
        match (tag.as_str(), fact, ending_named(value)) {
            ("black", ..) if transcript.names[0].is_empty() => transcript.names[0] = value.into(),
            ("white", ..) if transcript.names[1].is_empty() => transcript.names[1] = value.into(),
            ("result", _, Some(named))
                if ending.is_none_or(|ending| [named, Ending::Open].contains(&ending)) =>
            {
                ending = Some(named);
            }
            ("rule" | "rules", ..) if sgf::read_rules(value, transcript) => {}
            (_, Some((_, identifier)), _) if transcript.fact(identifier).is_none() => {
                transcript.add_fact(identifier, value);
            }
            _ => unread.add(name),
        }
    }
    transcript
        .remarks
        .extend(unread.listed().map(Remark::Unread));
    match ending {
        Some(Ending::LostBy(loser)) => transcript.loser = Some((loser, Exit::Forfeited)),
        Some(Ending::Drawn) => transcript.add_fact(RESULT, DRAW),
        Some(Ending::Open) | None => {}
    }
    transcript.follow_swap_of_sides();
}

/// For a link, which has nothing but events.
pub fn read_bare(text: &str, reading: Reading) -> Result<Transcript, Error> {
    let mut transcript = Transcript::new(Kind::Gomoku, 0);
    read_events(text, &mut transcript)?;
    choose_board(&mut transcript, reading);
    Ok(transcript)
}

fn choose_board(transcript: &mut Transcript, reading: Reading) {
    let has_swap = transcript.has_swap_rule || transcript.swaps_sides();
    let known_kind = reading.kind.or(has_swap.then_some(Kind::Hex));
    let kind = known_kind.unwrap_or(Kind::Gomoku);
    let fitting = transcript
        .smallest_size()
        .clamp(kind.usual_size(), kind.largest_size());
    transcript.kind = kind;
    transcript.size = reading.size.unwrap_or(fitting);
    if known_kind.is_none() {
        transcript.remarks.push(Remark::AssumedGomoku);
    }
    if reading.size.is_none() {
        transcript.remarks.push(Remark::AssumedSize(fitting));
    }
}

/// Each game's is written as its players write it.
pub fn write(transcript: &Transcript) -> Option<String> {
    let mut moves = Vec::new();
    for event in transcript
        .main_line()
        .filter(|event| event.is_move() || matches!(event, Event::Pass(_)))
    {
        moves.push(match event {
            Event::Pass(_) => " pass ".into(),
            Event::Move(_, point) => point.name()?,
            Event::SwapSides => "swap-sides".into(),
            _ => "swap".into(),
        });
    }
    Some(match transcript.kind {
        Kind::Gomoku if let Some(name) = transcript.name_of_row_rule() => {
            format!("[Rules \"{name}\"] {}", moves.concat())
        }
        Kind::Gomoku => moves.concat(),
        Kind::Hex => Vec::from_iter(
            (1..)
                .zip(moves)
                .map(|(number, name)| format!("{number}.{name}")),
        )
        .join(" "),
    })
}
