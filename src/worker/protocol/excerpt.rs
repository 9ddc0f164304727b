//! A bot's [`Excerpt`] of a board, as a message. The library's own types stay free of serde, which
//! would be promised for good.

use crate::filotto::RowRule;
use crate::play::Swap2;
use serde::{Deserialize, Serialize};

use crate::filotto::bot::excerpt::{Excerpt, ImmediateWins, Participants};
use crate::{Cell, Player, Rect, RuleError, Rules};

/// A cell's x and y.
type Coordinates = (u64, u64);

fn coordinates_of(cell: &Cell) -> Coordinates {
    (cell.x, cell.y)
}

fn cell_at(&(x, y): &Coordinates) -> Cell {
    Cell::new(x, y)
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExcerptMessage {
    size: u64,
    players: u64,
    win_length: u64,
    row_rule: RowRule,
    mover: u64,
    retired: Vec<u64>,
    is_for_places: bool,
    /// Each by two opposite corners.
    patches: Vec<(Coordinates, Coordinates)>,
    /// Each with its owner's number.
    stones: Vec<(Coordinates, u64)>,
    complete: bool,
    wins_of_mover: Vec<Coordinates>,
    wins_of_next_player: Vec<Coordinates>,
    wins_of_others: Vec<Coordinates>,
    long_row_moves: Vec<Coordinates>,
    forbidden: Vec<Coordinates>,
    free_cell: Option<Coordinates>,
    stones_left: Option<u64>,
    swap2: Option<Swap2>,
}

impl From<&Excerpt> for ExcerptMessage {
    fn from(excerpt: &Excerpt) -> Self {
        let list = |cells: &[Cell]| cells.iter().map(coordinates_of).collect();
        let patch = |area: &Rect| (coordinates_of(&area.min()), coordinates_of(&area.max()));
        let stone = |(cell, owner): &(Cell, Player)| (coordinates_of(cell), owner.number());
        let retired = excerpt.participants.retired.iter();
        Self {
            size: excerpt.rules.size(),
            players: excerpt.rules.players(),
            win_length: excerpt.rules.win_length(),
            row_rule: excerpt.row_rule,
            mover: excerpt.mover.number(),
            retired: retired.map(|player| player.number()).collect(),
            is_for_places: excerpt.participants.is_for_places,
            patches: excerpt.patches.iter().map(patch).collect(),
            stones: excerpt.stones.iter().map(stone).collect(),
            complete: excerpt.complete,
            wins_of_mover: list(&excerpt.wins.mover),
            wins_of_next_player: list(&excerpt.wins.next_player),
            wins_of_others: list(&excerpt.wins.others),
            long_row_moves: list(&excerpt.long_row_moves),
            forbidden: list(&excerpt.forbidden),
            free_cell: excerpt.free_cell.as_ref().map(coordinates_of),
            stones_left: excerpt.stones_left,
            swap2: excerpt.swap2,
        }
    }
}

impl TryFrom<&ExcerptMessage> for Excerpt {
    type Error = RuleError;

    fn try_from(message: &ExcerptMessage) -> Result<Self, RuleError> {
        let rules = Rules::new(message.size, message.players, message.win_length)?;
        let cells = |list: &[Coordinates]| list.iter().map(cell_at).collect();
        let patch = |(min, max): &(_, _)| Rect::spanning(cell_at(min), cell_at(max));
        let stone = |(at, owner): &(_, u64)| Ok((cell_at(at), rules.player(*owner)?));
        let retired = message.retired.iter().map(|&number| rules.player(number));
        Ok(Self {
            rules,
            row_rule: message.row_rule,
            mover: rules.player(message.mover)?,
            participants: Participants {
                retired: retired.collect::<Result<_, _>>()?,
                is_for_places: message.is_for_places,
            },
            patches: message.patches.iter().map(patch).collect(),
            stones: message.stones.iter().map(stone).collect::<Result<_, _>>()?,
            complete: message.complete,
            wins: ImmediateWins {
                mover: cells(&message.wins_of_mover),
                next_player: cells(&message.wins_of_next_player),
                others: cells(&message.wins_of_others),
            },
            long_row_moves: cells(&message.long_row_moves),
            forbidden: cells(&message.forbidden),
            free_cell: message.free_cell.as_ref().map(cell_at),
            stones_left: message.stones_left,
            swap2: message.swap2,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::history::record::{from_json, to_json};

    #[test]
    fn an_excerpt_arrives_whole_from_the_far_corner() {
        let far = |offset: u64| Cell::new(u64::MAX - offset, offset);
        let last_player = Player::new(u64::MAX).unwrap();
        let excerpt = Excerpt {
            rules: Rules::new(u64::MAX, u64::MAX, 40).unwrap(),
            row_rule: RowRule::Exact,
            mover: last_player,
            participants: Participants {
                retired: vec![Player::FIRST],
                is_for_places: true,
            },
            patches: vec![Rect::spanning(far(1), far(9))],
            stones: vec![(far(2), Player::FIRST), (far(3), last_player)],
            complete: true,
            wins: ImmediateWins {
                mover: vec![far(4)],
                next_player: vec![far(5)],
                others: vec![far(6)],
            },
            long_row_moves: vec![far(7)],
            forbidden: vec![far(9)],
            free_cell: Some(far(8)),
            stones_left: Some(7),
            swap2: Some(Swap2::Adding(2)),
        };
        let json = to_json(&ExcerptMessage::from(&excerpt));
        let message: ExcerptMessage = from_json(&json).unwrap();
        assert_eq!(Excerpt::try_from(&message), Ok(excerpt));
    }
}
