//! Gomocup's `.psq` records: two players, five in a row.

use super::record::{OpenError, PlayerEntry, Record, StepEntry};
use super::{Edit, MAX_STONES, StepKind};
use crate::{Board, Cell, Player, Rules};

const MAGIC: &str = "piskvorky";

pub fn is_psq(text: &str) -> bool {
    text.trim_start()
        .get(..MAGIC.len())
        .is_some_and(|start| start.eq_ignore_ascii_case(MAGIC))
}

pub fn read(text: &str, title: String) -> Result<Record, OpenError> {
    let mut lines = (1..)
        .zip(text.lines())
        .map(|(number, line)| (number, line.trim()))
        .filter(|(_, line)| !line.is_empty());
    let size = board_size(lines.next().map_or("", |(_, header)| header))?;
    let rules = Rules::new(size, 2, 5).map_err(|_| OpenError::PsqHeader)?;
    let mut player = Player::FIRST;
    let (mut script, mut board, mut trailer) = (
        vec![Edit::Create(rules).to_string()],
        Board::new(rules),
        Vec::new(),
    );
    for (number, line) in lines {
        let fields: Vec<Option<u64>> = line
            .split(',')
            .take(4)
            .map(|field| field.trim().parse().ok())
            .collect();
        match fields[..] {
            // A move after other lines means that one of those was a damaged move.
            [Some(_), Some(_), Some(_)] if !trailer.is_empty() => {
                let (first_other, _) = trailer[0];
                return Err(OpenError::PsqMove(first_other));
            }
            [Some(x), Some(y), ..] if trailer.is_empty() => {
                // The file counts from 1 and from the top.
                let cell = Cell::new(x.wrapping_sub(1), size.checked_sub(y).unwrap_or(size));
                if board.place(player, cell) != Ok(true) {
                    return Err(OpenError::PsqMove(number));
                }
                script.push(Edit::Place(player, cell).to_string());
                player = rules.after(player);
            }
            // Only the players' names are read from what follows the moves.
            _ => trailer.extend((trailer.len() < 2).then_some((number, line))),
        }
        if board.stone_count() > MAX_STONES {
            return Err(OpenError::TooLarge);
        }
    }
    let kinds =
        std::iter::once(StepKind::New).chain(std::iter::repeat_n(StepKind::Move, script.len() - 1));
    let mut record = Record::new(
        kinds
            .map(|kind| StepEntry {
                kind,
                edits: 1,
                turn: None,
                played_on: false,
            })
            .collect(),
        script,
    );
    let names = trailer
        .iter()
        .map(|&(_, line)| line)
        .take_while(|line| line.starts_with(char::is_alphabetic));
    record.players = (1..=2)
        .zip(names)
        .map(|(number, name)| PlayerEntry {
            number,
            name: name.into(),
            colour: None,
            bot: None,
        })
        .collect();
    record.title = title;
    Ok(record)
}

/// From a header such as `Piskvorky 20x20, 11:11, 0`.
fn board_size(header: &str) -> Result<u64, OpenError> {
    let sides = header
        .get(MAGIC.len()..)
        .filter(|_| is_psq(header))
        .and_then(|rest| rest.split(',').next()?.split_once(['x', 'X']));
    match sides.map(|(width, height)| (width.trim().parse(), height.trim().parse())) {
        Some((Ok(width @ 1..), Ok(height))) if width == height => Ok(width),
        Some((Ok(width @ 1..), Ok(height))) => Err(OpenError::PsqNotSquare(width, height)),
        _ => Err(OpenError::PsqHeader),
    }
}
