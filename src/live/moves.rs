//! A move as the server's interface gives it. In Hex, x is the letter and y the number.

use serde::{Deserialize, Serialize};

use crate::play::{Game, Illegal, Move, Point, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub x: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub y: Option<u64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub swap: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub add_two: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pass: bool,
}

impl MoveFields {
    pub fn of(made: Move, rules: impl Rules) -> Self {
        let point = made.cell().map(|cell| rules.point_of(cell));
        Self {
            x: point.map(|point| point.letter),
            y: point.map(|point| point.number),
            swap: made == Move::Swap,
            add_two: made == Move::AddTwo,
            pass: made == Move::Pass,
        }
    }

    /// Whether they give exactly one move.
    pub fn is_one_move(self) -> bool {
        matches!(
            (self.x, self.y, self.without_a_cell().count()),
            (Some(_), Some(_), 0) | (None, None, 1)
        )
    }

    fn without_a_cell(self) -> impl Iterator<Item = Move> {
        let flags = [self.swap, self.add_two, self.pass].into_iter();
        flags
            .zip(Move::WITHOUT_A_CELL)
            .filter_map(|(is_set, wanted)| is_set.then_some(wanted))
    }

    /// The move, if it can be made next. An error is its cause, in the server's words.
    pub fn checked_in<R: Rules>(self, game: &Game<R>) -> Result<Move, String> {
        let (x, y) = (self.x.unwrap_or(0), self.y.unwrap_or(0));
        let stone = || {
            game.rules()
                .cell_at(Point {
                    letter: x,
                    number: y,
                })
                .map(Move::from)
        };
        let wanted = self.without_a_cell().next().or_else(stone);
        let checked = wanted
            .ok_or(Illegal::OffBoard)
            .and_then(|wanted| game.check(wanted).and(Ok(wanted)));
        checked.map_err(|illegal| match illegal {
            Illegal::Over => "the game is over".into(),
            Illegal::OffBoard => {
                let last = game.rules().size() - 1;
                format!("({x}, {y}) is off the board; expected x and y from 0 to {last}")
            }
            Illegal::Occupied(owner) => format!("({x}, {y}) is taken by player {owner}"),
            Illegal::Foul => format!("({x}, {y}) is a foul"),
            Illegal::NotOnOffer if self.pass => "only Renju has a pass, after move 3".into(),
            Illegal::NotOnOffer if game.rules().has_swap2() || self.add_two => {
                "swap2 does not offer that choice now".into()
            }
            Illegal::NotOnOffer => {
                "a swap must be move 2 of a game of Hex with the swap rule".into()
            }
        })
    }
}
