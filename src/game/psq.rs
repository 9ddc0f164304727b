//! Gomocup's `.psq` records: two players, five in a row.

use super::record::{OpenError, PlayerEntry, Record, StepEntry};
use super::{Edit, MAX_STONES, StepKind};
use crate::{Board, Cell, Player, Rules};

const MAGIC: &str = "piskvorky";

/// A line that is not blank, trimmed, with its number from 1.
#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

impl Line<'_> {
    /// Its first comma-separated fields, as numbers where they are.
    fn numbers(self) -> Vec<Option<u64>> {
        let fields = self.text.split(',').take(4);
        fields.map(|field| field.trim().parse().ok()).collect()
    }

    /// The cell of a move. The file counts from 1 and from the top.
    fn cell(self, size: u64) -> Option<Cell> {
        let [Some(x), Some(y), ..] = self.numbers()[..] else {
            return None;
        };
        // What is off the file's board stays off ours.
        let y = size.checked_sub(y).unwrap_or(size);
        Some(Cell::new(x.wrapping_sub(1), y))
    }

    fn is_timed_move(self) -> bool {
        matches!(self.numbers()[..], [Some(_), Some(_), Some(_)])
    }
}

pub fn is_psq(text: &str) -> bool {
    let start = text.trim_start().get(..MAGIC.len());
    start.is_some_and(|start| start.eq_ignore_ascii_case(MAGIC))
}

pub fn read(text: &str, title: String) -> Result<Record, OpenError> {
    let mut lines = (1..)
        .zip(text.lines().map(str::trim))
        .map(|(number, text)| Line { number, text })
        .filter(|line| !line.text.is_empty())
        .peekable();
    let header = lines.next().ok_or(OpenError::PsqHeader)?;
    let size = board_size(header.text)?;
    let rules = Rules::new(size, 2, 5).or(Err(OpenError::PsqHeader))?;

    let mut board = Board::new(rules);
    let mut player = Player::FIRST;
    let mut script = vec![Edit::Create(rules).to_string()];
    let mut steps = vec![step_of(StepKind::New)];
    while let Some(&line) = lines.peek()
        && let Some(cell) = line.cell(size)
    {
        if board.place(player, cell) != Ok(true) {
            return Err(OpenError::PsqMove(line.number));
        }
        if board.stone_count() > MAX_STONES {
            return Err(OpenError::TooLarge);
        }
        script.push(Edit::Place(player, cell).to_string());
        steps.push(step_of(StepKind::Move));
        player = rules.after(player);
        lines.next();
    }

    let mut record = Record::new(steps, script);
    record.title = title;
    record.players = read_trailer(lines)?;
    Ok(record)
}

fn step_of(kind: StepKind) -> StepEntry {
    StepEntry {
        parent: None,
        kind,
        edits: 1,
        turn: None,
        played_on: false,
        out: None,
    }
}

/// Only the players' names are read from what follows the moves.
fn read_trailer<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
) -> Result<Vec<PlayerEntry>, OpenError> {
    // A move after other lines means that the first of those was a damaged move.
    if let Some(first) = lines.clone().next()
        && lines.clone().any(Line::is_timed_move)
    {
        return Err(OpenError::PsqMove(first.number));
    }
    let names = lines.take_while(|line| line.text.starts_with(char::is_alphabetic));
    let entry = |(number, line): (u64, Line)| PlayerEntry {
        number,
        name: line.text.into(),
        colour: None,
        bot: None,
    };
    Ok((1..=2).zip(names).map(entry).collect())
}

/// From a header such as `Piskvorky 20x20, 11:11, 0`.
fn board_size(header: &str) -> Result<u64, OpenError> {
    match width_and_height(header) {
        None | Some((0, _)) => Err(OpenError::PsqHeader),
        Some((width, height)) if width == height => Ok(width),
        Some((width, height)) => Err(OpenError::PsqNotSquare { width, height }),
    }
}

fn width_and_height(header: &str) -> Option<(u64, u64)> {
    if !is_psq(header) {
        return None;
    }
    let sides = header[MAGIC.len()..].split(',').next()?;
    let (width, height) = sides.split_once(['x', 'X'])?;
    Some((width.trim().parse().ok()?, height.trim().parse().ok()?))
}
