//! Writing SGF: gomoku as its editors do, and Hex as HexGui does.

use super::{GOMOKU, HEX, LETTERS, SWAP_RULE};
use crate::contest::Exit;
use crate::hex::Side;
use crate::notation::transcript::{Event, Point};
use crate::notation::{Kind, Transcript};

/// What is left to write.
enum Piece {
    Entry(usize),
    Bracket(char),
}

pub fn write(transcript: &Transcript) -> Option<String> {
    let mut text = format!("(;FF[4]CA[UTF-8]{}\n", game_information(transcript));
    let mut to_write = continuations(transcript, None);
    while let Some(piece) = to_write.pop() {
        match piece {
            Piece::Bracket(bracket) => text.push(bracket),
            Piece::Entry(index) => {
                text += &node(transcript, &transcript.entries[index].event)?;
                to_write.extend(continuations(transcript, Some(index)));
            }
        }
    }
    Some(text + ")\n")
}

/// What follows an entry, the last first. Several continuations are each in brackets.
fn continuations(transcript: &Transcript, parent: Option<usize>) -> Vec<Piece> {
    let numbered = transcript.entries.iter().enumerate();
    let children = numbered.filter(|(_, entry)| entry.parent == parent);
    match Vec::from_iter(children.map(|(index, _)| index))[..] {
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
    let mut names = transcript.names.clone();
    // The names are those with which the game began.
    if transcript.swaps_sides() {
        names.reverse();
    }
    let swap_rule = transcript.has_swap_rule.then(|| SWAP_RULE.into());
    let result = transcript.loser.map(|(loser, exit)| {
        let how = match exit {
            Exit::Resigned => "R",
            Exit::OutOfTime => "T",
            Exit::Forfeited => "",
        };
        format!("{}+{how}", colour(loser.other()))
    });
    let [first, second] = names;
    let texts = [
        ("RU", transcript.other_rules.clone().or(swap_rule)),
        ("PB", Some(first)),
        ("PW", Some(second)),
        ("RE", result),
    ];
    let mut information = format!("GM[{number}]SZ[{}]", transcript.size);
    for (identifier, text) in texts {
        if let Some(text) = text.filter(|text| !text.is_empty()) {
            information += &format!(
                "{identifier}[{}]",
                text.replace('\\', "\\\\").replace(']', "\\]")
            );
        }
    }
    information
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
        // The result tells of these.
        Event::Out(..) | Event::Pass => ";".into(),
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
    [point.letter, transcript.size - 1 - point.number]
        .into_iter()
        .map(letter)
        .collect()
}
