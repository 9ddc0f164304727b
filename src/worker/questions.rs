//! The questions, and the advice that answers those about a game.

use serde::{Deserialize, Serialize};

use crate::bot::Level;
use crate::bot::survey::{ImmediateWins, RowEnd, Survey};
use crate::labels::SolveOptions;
use crate::{Cell, Player, Rect, Rules, hex};

pub trait Question: Serialize + Sized {
    const KIND: char;

    fn to_text(&self) -> String {
        format!("{}{}", Self::KIND, crate::history::record::to_json(self))
    }
}

fn flat(cells: impl IntoIterator<Item = Cell>) -> Vec<u64> {
    cells
        .into_iter()
        .flat_map(|cell| [cell.x, cell.y])
        .collect()
}

fn cells(flat: &[u64]) -> impl Iterator<Item = Cell> {
    flat.as_chunks().0.iter().map(|&[x, y]| Cell::new(x, y))
}

/// It is all lists of numbers, which costs the first load least.
#[derive(Serialize, Deserialize)]
pub struct FilottoQuestion(Vec<Vec<u64>>);

impl Question for FilottoQuestion {
    const KIND: char = 'f';
}

impl FilottoQuestion {
    /// Without a level it asks for a hint.
    pub fn new(survey: &Survey, level: Option<Level>, seed: u64, milliseconds: u32) -> Self {
        let (rules, level) = (survey.rules, level.map_or(0, |level| level.number().into()));
        let mut lists = vec![Vec::new(); 8];
        lists[0] = vec![
            level,
            seed,
            milliseconds.into(),
            rules.size(),
            rules.players(),
            rules.win_length(),
        ];
        lists[0].extend([survey.mover.number(), survey.complete.into()]);
        let mut add = |list: usize, cell: Cell, more: &[u64]| {
            lists[list].extend([cell.x, cell.y].iter().chain(more))
        };
        survey
            .patches
            .iter()
            .for_each(|patch| add(1, patch.min(), &[patch.max().x, patch.max().y]));
        survey
            .stones
            .iter()
            .for_each(|&(cell, player)| add(2, cell, &[player.number()]));
        survey
            .row_ends
            .iter()
            .for_each(|&RowEnd { cell, length }| add(3, cell, &[length]));
        survey.spare.iter().for_each(|&cell| add(4, cell, &[]));
        (5..)
            .zip(survey.wins.lists())
            .for_each(|(list, wins)| wins.iter().for_each(|&cell| add(list, cell, &[])));
        Self(lists)
    }

    /// What [`Self::new`] was given.
    pub fn read(&self) -> Option<(Survey, Option<Level>, u64, u32)> {
        let [numbers, patches, stones, row_ends, spare, own, next, others] = &self.0[..] else {
            return None;
        };
        let [level, seed, milliseconds, n, k, h, mover, complete] = numbers[..] else {
            return None;
        };
        let survey = Survey {
            rules: Rules::new(n, k, h).ok()?,
            mover: Player::new(mover)?,
            patches: patches
                .as_chunks()
                .0
                .iter()
                .map(|&[a, b, c, d]| Rect::spanning(Cell::new(a, b), Cell::new(c, d)))
                .collect(),
            stones: stones
                .as_chunks()
                .0
                .iter()
                .map(|&[x, y, owner]| Some((Cell::new(x, y), Player::new(owner)?)))
                .collect::<Option<_>>()?,
            complete: complete == 1,
            wins: ImmediateWins {
                mover: cells(own).collect(),
                next_player: cells(next).collect(),
                others: cells(others).collect(),
            },
            row_ends: row_ends
                .as_chunks()
                .0
                .iter()
                .map(|&[x, y, length]| RowEnd {
                    cell: Cell::new(x, y),
                    length,
                })
                .collect(),
            spare: cells(spare).next(),
        };
        Some((survey, Level::numbered(level), seed, milliseconds as u32))
    }
}

#[derive(Serialize, Deserialize)]
pub struct HexQuestion {
    pub board: String,
    pub side: hex::Side,
    /// Without one it asks for a hint.
    pub level: Option<hex::Level>,
    /// Whether the move may be taken over, and whether it may take over the one before.
    pub may_be_swapped: bool,
    pub may_swap: bool,
    pub seed: u64,
    pub milliseconds: u32,
}

impl Question for HexQuestion {
    const KIND: char = 'h';
}

/// Its answers are solutions, each at least as good as the one before.
#[derive(Serialize, Deserialize)]
pub struct LabelsQuestion {
    pub map: String,
    pub size: u32,
    pub options: SolveOptions,
    pub seed: u64,
    pub milliseconds: u32,
}

impl Question for LabelsQuestion {
    const KIND: char = 'l';
}

#[derive(Serialize, Deserialize)]
pub struct Advice {
    moves: Vec<u64>,
    line: Vec<u64>,
    /// Whether the first move is proven to win.
    pub is_win: bool,
    /// Whether to take the first move of a game of Hex over instead.
    pub swaps: bool,
}

impl Advice {
    pub fn new(moves: Vec<Cell>, line: Vec<Cell>, is_win: bool, swaps: bool) -> Self {
        Self {
            moves: flat(moves),
            line: flat(line),
            is_win,
            swaps,
        }
    }

    /// The best first.
    pub fn moves(&self) -> impl Iterator<Item = Cell> {
        cells(&self.moves)
    }

    /// Everyone's moves in a forced win, if they are known.
    pub fn line(&self) -> impl Iterator<Item = Cell> {
        cells(&self.line)
    }
}

/// Where a cell of Hex is in an [`Advice`], and on the viewport.
pub fn hex_cell(board: &hex::Board, spot: hex::Spot) -> Cell {
    Cell::new((spot % board.size()) as u64, (spot / board.size()) as u64)
}
