//! A bot's [`Excerpt`] of a board, as a message.

use serde::{Deserialize, Serialize};

use super::cell::Coordinates;
use crate::filotto::bot::excerpt::{Excerpt, ImmediateWins, Participants};
use crate::{Cell, Player, Rect, RuleError, Rules};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ExcerptMessage {
    size: u64,
    players: u64,
    win_length: u64,
    mover: u64,
    retired: Vec<u64>,
    is_for_places: bool,
    patches: Vec<Patch>,
    stones: Vec<Stone>,
    complete: bool,
    wins_of_mover: Vec<Coordinates>,
    wins_of_next_player: Vec<Coordinates>,
    wins_of_others: Vec<Coordinates>,
    long_row_moves: Vec<Coordinates>,
    free_cell: Option<Coordinates>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Patch {
    min: Coordinates,
    max: Coordinates,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Stone {
    cell: Coordinates,
    owner: u64,
}

impl From<&Excerpt> for ExcerptMessage {
    fn from(excerpt: &Excerpt) -> Self {
        let patch = |area: &Rect| Patch {
            min: area.min().into(),
            max: area.max().into(),
        };
        let stone = |&(cell, owner): &(Cell, Player)| Stone {
            cell: cell.into(),
            owner: owner.number(),
        };
        let retired = excerpt.participants.retired.iter();
        Self {
            size: excerpt.rules.size(),
            players: excerpt.rules.players(),
            win_length: excerpt.rules.win_length(),
            mover: excerpt.mover.number(),
            retired: retired.map(|player| player.number()).collect(),
            is_for_places: excerpt.participants.is_for_places,
            patches: excerpt.patches.iter().map(patch).collect(),
            stones: excerpt.stones.iter().map(stone).collect(),
            complete: excerpt.complete,
            wins_of_mover: Coordinates::of_all(&excerpt.wins.mover),
            wins_of_next_player: Coordinates::of_all(&excerpt.wins.next_player),
            wins_of_others: Coordinates::of_all(&excerpt.wins.others),
            long_row_moves: Coordinates::of_all(&excerpt.long_row_moves),
            free_cell: excerpt.free_cell.map(Coordinates::from),
        }
    }
}

impl TryFrom<&ExcerptMessage> for Excerpt {
    type Error = RuleError;

    fn try_from(message: &ExcerptMessage) -> Result<Self, RuleError> {
        let rules = Rules::new(message.size, message.players, message.win_length)?;
        let patch = |patch: &Patch| Rect::spanning(patch.min.into(), patch.max.into());
        let stone = |stone: &Stone| Ok((stone.cell.into(), rules.player(stone.owner)?));
        let retired = message.retired.iter().map(|&number| rules.player(number));
        Ok(Self {
            rules,
            mover: rules.player(message.mover)?,
            participants: Participants {
                retired: retired.collect::<Result<_, _>>()?,
                is_for_places: message.is_for_places,
            },
            patches: message.patches.iter().map(patch).collect(),
            stones: message.stones.iter().map(stone).collect::<Result<_, _>>()?,
            complete: message.complete,
            wins: ImmediateWins {
                mover: Coordinates::to_cells(&message.wins_of_mover),
                next_player: Coordinates::to_cells(&message.wins_of_next_player),
                others: Coordinates::to_cells(&message.wins_of_others),
            },
            long_row_moves: Coordinates::to_cells(&message.long_row_moves),
            free_cell: message.free_cell.map(Cell::from),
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
            free_cell: Some(far(8)),
        };
        let json = to_json(&ExcerptMessage::from(&excerpt));
        let message: ExcerptMessage = from_json(&json).unwrap();
        assert_eq!(Excerpt::try_from(&message), Ok(excerpt));
    }
}
