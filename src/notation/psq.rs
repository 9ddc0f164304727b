//! Gomocup's `.psq` records: two players, five in a row.

use super::transcript::{Event, Point};
use super::{Error, Kind, Place, Remark, Transcript};
use crate::contest::Exit;
use crate::game::MAX_STONES;
use crate::hex::Side;

const MAGIC: &str = "piskvorky";
/// A league whose name starts so is played under Filotto's rules.
const OWN_LEAGUES: [&str; 2] = ["freestyle", "fastgame"];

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

    fn is_timed_move(self) -> bool {
        matches!(self.numbers()[..], [Some(_), Some(_), Some(_)])
    }

    /// From a line such as `2,Renju`: the winner's seat, or 0 for a draw, and the league.
    fn result(self) -> Option<(i64, &'a str)> {
        let (seat, league) = self.text.split_once(',')?;
        Some((seat.trim().parse().ok()?, league.trim()))
    }

    fn is_name(self) -> bool {
        self.text.parse::<i64>().is_err() && self.result().is_none()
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
        && lines.clone().any(Line::is_timed_move)
    {
        return Err(first.as_bad_move());
    }
    for (side, name) in sides
        .into_iter()
        .zip(lines.clone().take_while(|line| line.is_name()))
    {
        transcript.names[side as usize] = name.text.into();
    }
    if let Some((winning_seat, league)) = lines.filter_map(Line::result).last() {
        transcript.loser = match winning_seat {
            1 => Some((sides[1], Exit::Forfeited)),
            2 => Some((sides[0], Exit::Forfeited)),
            _ => None,
        };
        let is_own = OWN_LEAGUES
            .iter()
            .any(|own| league.to_lowercase().starts_with(own));
        transcript.other_rules = (!is_own && !league.is_empty()).then(|| league.into());
    }
    Ok(())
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
