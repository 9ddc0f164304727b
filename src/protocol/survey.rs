//! A bot's [`Survey`] of a board, as a message.

use serde::{Deserialize, Serialize};

use super::Coordinates;
use crate::bot::survey::{ImmediateWins, Rivalry, Survey};
use crate::{Cell, Player, Rect, RuleError, Rules};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SurveyMessage {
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

impl From<&Survey> for SurveyMessage {
    fn from(survey: &Survey) -> Self {
        let patch = |area: &Rect| Patch {
            min: area.min().into(),
            max: area.max().into(),
        };
        let stone = |&(cell, owner): &(Cell, Player)| Stone {
            cell: cell.into(),
            owner: owner.number(),
        };
        let retired = survey.rivalry.retired.iter();
        Self {
            size: survey.rules.size(),
            players: survey.rules.players(),
            win_length: survey.rules.win_length(),
            mover: survey.mover.number(),
            retired: retired.map(|player| player.number()).collect(),
            is_for_places: survey.rivalry.is_for_places,
            patches: survey.patches.iter().map(patch).collect(),
            stones: survey.stones.iter().map(stone).collect(),
            complete: survey.complete,
            wins_of_mover: Coordinates::of_all(&survey.wins.mover),
            wins_of_next_player: Coordinates::of_all(&survey.wins.next_player),
            wins_of_others: Coordinates::of_all(&survey.wins.others),
            long_row_moves: Coordinates::of_all(&survey.long_row_moves),
            free_cell: survey.free_cell.map(Coordinates::from),
        }
    }
}

impl TryFrom<&SurveyMessage> for Survey {
    type Error = RuleError;

    fn try_from(message: &SurveyMessage) -> Result<Self, RuleError> {
        let rules = Rules::new(message.size, message.players, message.win_length)?;
        let patch = |patch: &Patch| Rect::spanning(patch.min.into(), patch.max.into());
        let stone = |stone: &Stone| Ok((stone.cell.into(), rules.player(stone.owner)?));
        let retired = message.retired.iter().map(|&number| rules.player(number));
        Ok(Self {
            rules,
            mover: rules.player(message.mover)?,
            rivalry: Rivalry {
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
    use crate::history::record::{from_json, to_json};

    #[test]
    fn a_survey_arrives_whole_from_the_far_corner() {
        let far = |offset: u64| Cell::new(u64::MAX - offset, offset);
        let last_player = Player::new(u64::MAX).unwrap();
        let survey = Survey {
            rules: Rules::new(u64::MAX, u64::MAX, 40).unwrap(),
            mover: last_player,
            rivalry: Rivalry {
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
        let json = to_json(&SurveyMessage::from(&survey));
        let message: SurveyMessage = from_json(&json).unwrap();
        assert_eq!(Survey::try_from(&message), Ok(survey));
    }
}
