//! Gomocup's `.psq` records: two players, five in a row.

use super::transcript::{DRAW, Event, RESULT};
use super::{Error, Kind, Place, Remark, Transcript};
use crate::hex::Side;
use crate::play::Exit;
use crate::play::MAX_STONES;
use crate::play::Point;

const MAGIC: &str = "piskvorky";

/// A line that is not blank, trimmed, with its number from 1.
#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

impl<'a> Line<'a> {
    /// Its first comma-separated fields, as numbers where they are.
    fn numbers(self) -> Vec<Option<u64>> {
        let fields = self.text.split(',').take(4);
        fields.map(|field| field.trim().parse().ok()).collect()
    }

    /// The point of a move. The file counts from 1 and from the top.
    fn point(self, size: u64) -> Option<Point> {
        let [Some(x), Some(y), ..] = self.numbers()[..] else {
            return None;
        };
        // What is off the file's board stays off ours.
        Some(Point {
            letter: x.checked_sub(1).unwrap_or(size),
            number: size.checked_sub(y).unwrap_or(size),
        })
    }

    /// From a line such as `2,Renju`: the winner's seat, or 0 for a draw, and the league.
    fn result(self) -> Option<(u8, &'a str)> {
        let (seat, league) = self.text.split_once(',')?;
        let league = league.trim();
        let seat = seat.trim().parse().ok().filter(|&seat| seat <= 2)?;
        let is_name = league.is_empty() || league.starts_with(char::is_alphabetic);
        (is_name && !league.contains(',')).then_some((seat, league))
    }

    /// Whether it is a move or what is left of one, since it is neither a name nor a result.
    fn is_meant_as_move(self) -> bool {
        let is_number = |field: &str| field.trim().parse::<i64>().is_ok();
        let numbers = self
            .text
            .split([',', ';', '\t'])
            .filter(|field| is_number(field))
            .count();
        let has_letters = self.text.contains(char::is_alphabetic);
        self.result().is_none() && self.number_alone().is_none() && (numbers > 1 || !has_letters)
    }

    fn number_alone(self) -> Option<i64> {
        self.text.parse().ok()
    }

    fn as_bad_move(self) -> Error {
        Error::NotAMove(Place::Line(self.number), self.text.into())
    }
}

pub fn is_psq(text: &str) -> bool {
    let start = text.trim_start().get(..MAGIC.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(MAGIC))
}

pub fn read(text: &str) -> Result<Transcript, Error> {
    let mut lines = (1..)
        .zip(
            text.lines()
                .flat_map(|line| line.split('\r'))
                .map(str::trim),
        )
        .map(|(number, text)| Line { number, text })
        .filter(|line| !line.text.is_empty())
        .peekable();
    let header = lines.next().ok_or(Error::PsqHeader)?.text;
    let size = board_size(header)?;
    let mut transcript = Transcript::new(Kind::Gomoku, size);
    while let Some(&line) = lines.peek()
        && let Some(point) = line.point(size)
    {
        if transcript.entries.len() as u64 == MAX_STONES {
            return Err(Error::TooLong(MAX_STONES as usize));
        }
        transcript.append(Event::Move(None, point), Place::Line(line.number));
        lines.next();
    }
    forfeit_last_move_onto_stone(&mut transcript);

    // The names and the result go by seat, and the header's last field says which seat started.
    let has_second_started = header
        .split(',')
        .nth(2)
        .is_some_and(|field| field.trim() == "1");
    let sides = if has_second_started {
        [Side::Second, Side::First]
    } else {
        Side::BOTH
    };
    read_trailer(lines, sides, &mut transcript)?;
    Ok(transcript)
}

/// Gomocup's judge records such a move, and it loses.
fn forfeit_last_move_onto_stone(transcript: &mut Transcript) {
    if let Some((last, earlier)) = transcript.entries.split_last_mut()
        && earlier.iter().any(|entry| entry.event == last.event)
    {
        last.event = Event::Out(None, Exit::Forfeited);
        transcript.remarks.push(Remark::LastMoveOnStone);
    }
}

/// `sides` are those of the first seat and the second.
fn read_trailer<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
    sides: [Side; 2],
    transcript: &mut Transcript,
) -> Result<(), Error> {
    // A move after other lines means that the first of those was a damaged move.
    if let Some(first) = lines.clone().next()
        && lines.clone().any(Line::is_meant_as_move)
    {
        return Err(first.as_bad_move());
    }
    let mut lines = lines.peekable();
    let mut names = 0;
    for side in sides {
        let is_name = |line: &Line| line.number_alone().is_none() && line.result().is_none();
        if let Some(line) = lines.next_if(is_name) {
            transcript.names[side as usize] = line.text.into();
            names += 1;
        }
    }
    if names == 1 {
        transcript.remarks.push(Remark::AssumedSeat);
    }
    // The manager's own number follows the names. Without them, it may be a move that was cut off.
    lines.next_if(|line| {
        line.number_alone()
            .is_some_and(|number| names > 0 || number <= 0)
    });
    let mut has_result = false;
    let mut first_stray = None;
    for line in lines {
        match line.result().filter(|_| !has_result) {
            Some((winning_seat, league)) => {
                read_result(winning_seat, league, sides, transcript);
                has_result = true;
            }
            None => first_stray = first_stray.or(Some(line.number)),
        }
    }
    transcript
        .remarks
        .extend(first_stray.map(Remark::StrayText));
    Ok(())
}

fn read_result(winning_seat: u8, league: &str, sides: [Side; 2], transcript: &mut Transcript) {
    match winning_seat {
        1 => transcript.loser = Some((sides[1], Exit::Forfeited)),
        2 => transcript.loser = Some((sides[0], Exit::Forfeited)),
        _ => transcript.add_fact(RESULT, DRAW),
    }
    if !league.is_empty() {
        transcript.take_rules_named(league);
    }
}

/// From a header such as `Piskvorky 20x20, 11:11, 0`.
fn board_size(header: &str) -> Result<u64, Error> {
    match width_and_height(header) {
        None | Some((0, _)) => Err(Error::PsqHeader),
        Some((width, height)) if width == height => Ok(width),
        Some((width, height)) => Err(Error::NotSquare { width, height }),
    }
}

fn width_and_height(header: &str) -> Option<(u64, u64)> {
    let sides = header.get(MAGIC.len()..)?.split(',').next()?;
    let (width, height) = sides.split_once(['x', 'X'])?;
    Some((width.trim().parse().ok()?, height.trim().parse().ok()?))
}
