//! Writing SGF: gomoku as its editors do, and Hex as HexGui does.

use super::{FACTS, GOMOKU, HEX, LETTERS, MARKS, SWAP_RULE};
use crate::hex::Side;
use crate::notation::transcript::{Event, RESULT};
use crate::notation::{Kind, Transcript};
use crate::play::Exit;
use crate::play::Point;
use crate::play::history::Note;

/// What is left to write.
enum Piece {
    Entry(usize),
    Bracket(char),
}

pub fn write(transcript: &Transcript) -> Option<String> {
    let information = game_information(transcript);
    let first_note = note(transcript, &transcript.first_note)?;
    let mut text = format!("(;FF[4]CA[UTF-8]{information}{first_note}\n");
    let mut first_entries = Vec::new();
    let mut children = vec![Vec::new(); transcript.entries.len()];
    for (index, entry) in transcript.entries.iter().enumerate() {
        entry
            .parent
            .map_or(&mut first_entries, |parent| &mut children[parent])
            .push(index);
    }
    let mut to_write = continuations(&first_entries);
    while let Some(piece) = to_write.pop() {
        match piece {
            Piece::Bracket(bracket) => text.push(bracket),
            Piece::Entry(index) => {
                let entry = &transcript.entries[index];
                text += &node(transcript, &entry.event)?;
                text += &note(transcript, &entry.note)?;
                to_write.extend(continuations(&children[index]));
            }
        }
    }
    Some(text + ")\n")
}

/// The last first. Several continuations are each in brackets.
fn continuations(entries: &[usize]) -> Vec<Piece> {
    match *entries {
        [only] => vec![Piece::Entry(only)],
        ref several => {
            let bracketed = |&index| {
                [
                    Piece::Bracket(')'),
                    Piece::Entry(index),
                    Piece::Bracket('('),
                ]
            };
            several.iter().rev().flat_map(bracketed).collect()
        }
    }
}

fn colour(side: Side) -> char {
    match side {
        Side::First => 'B',
        Side::Second => 'W',
    }
}

fn game_information(transcript: &Transcript) -> String {
    let number = if transcript.kind == Kind::Hex {
        HEX
    } else {
        GOMOKU
    };
    let mut transcript = transcript.clone();
    transcript.follow_swap_of_sides();
    let own_rules = transcript
        .name_of_row_rule()
        .or(transcript.has_swap_rule.then_some(SWAP_RULE));
    let result = transcript.loser.map(|(loser, exit)| {
        let how = match exit {
            Exit::Resigned => "R",
            Exit::OutOfTime => "T",
            Exit::Forfeited => "",
            Exit::Fouled => "F",
        };
        format!("{}+{how}", colour(loser.other()))
    });
    let [first, second] = transcript.names.clone();
    let texts = [
        (
            "RU",
            transcript
                .other_rules
                .clone()
                .or(own_rules.map(String::from)),
        ),
        ("PB", Some(first)),
        ("PW", Some(second)),
        (RESULT, result.or(transcript.fact(RESULT).map(String::from))),
    ];
    let mut information = format!("GM[{number}]SZ[{}]", transcript.size);
    for (identifier, text) in texts {
        information += &property(identifier, &text.unwrap_or_default());
    }
    for identifier in FACTS.into_iter().filter(|&identifier| identifier != RESULT) {
        information += &property(identifier, transcript.fact(identifier).unwrap_or_default());
    }
    information
}

fn bracketed(text: &str) -> String {
    format!("[{}]", text.replace('\\', "\\\\").replace(']', "\\]"))
}

/// It is left out if its text is empty.
fn property(identifier: &str, text: &str) -> String {
    match text {
        "" => String::new(),
        _ => format!("{identifier}{}", bracketed(text)),
    }
}

fn note(transcript: &Transcript, note: &Note) -> Option<String> {
    let mut text = property("C", &note.comment);
    let mark_of = |label: &str| {
        MARKS
            .iter()
            .find(|(_, own)| *own == label)
            .map(|&(mark, _)| mark)
    };
    for mark in MARKS.map(|(mark, _)| Some(mark)).into_iter().chain([None]) {
        let mut values = String::new();
        for label in note
            .labels
            .iter()
            .filter(|label| mark_of(&label.text) == mark)
        {
            let cell = point_value(
                transcript,
                Point {
                    letter: label.letter,
                    number: label.number,
                },
            )?;
            values += &match mark {
                Some(_) => bracketed(&cell),
                None => bracketed(&format!("{cell}:{}", label.text)),
            };
        }
        if !values.is_empty() {
            text += mark.unwrap_or("LB");
            text += &values;
        }
    }
    Some(text)
}

fn node(transcript: &Transcript, event: &Event) -> Option<String> {
    let value = |&point: &Point| Some(format!("[{}]", point_value(transcript, point)?));
    Some(match event {
        Event::Move(side, point) => format!(";{}{}", colour((*side)?), value(point)?),
        Event::SwapPieces => ";W[swap-pieces]".into(),
        Event::SwapSides => ";W[swap-sides]".into(),
        Event::Out(side, Exit::Resigned) if transcript.kind == Kind::Hex => {
            format!(";{}[resign]", colour((*side)?))
        }
        Event::Setup(side, points) => {
            let values: Option<String> = points.iter().map(value).collect();
            format!(";A{}{}", side.map_or('E', colour), values?)
        }
        Event::Turn(side) => format!(";PL[{}]", colour(*side)),
        Event::Pass(side) => format!(";{}[]", colour((*side)?)),
        // The result tells of these.
        Event::Out(..) | Event::Draw => ";".into(),
    })
}

fn point_value(transcript: &Transcript, point: Point) -> Option<String> {
    if transcript.kind == Kind::Hex {
        return point.name();
    }
    let letter = |index: u64| {
        LETTERS
            .get(usize::try_from(index).ok()?)
            .copied()
            .map(char::from)
    };
    [
        point.letter,
        (transcript.size - 1).checked_sub(point.number)?,
    ]
    .into_iter()
    .map(letter)
    .collect()
}
