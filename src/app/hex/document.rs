//! A game of Hex, as it is stored, listed and opened.

use serde::{Deserialize, Serialize};

use crate::Cell;
use crate::app::document::{Loader, merged};
use crate::app::preview::{NamedPlayer, Preview, Progress, StonesOfOneColour, Thumbnail};
use crate::app::{Document, Facts};
use crate::hex::game::{Change, Game, Seats, Step};
use crate::hex::{Board, Level, Side, swap};
use crate::play::history::{Scope, StepId, Tree};
use crate::review::Reviewable;
use crate::text;

impl Document for Game {
    type Step = Step;
    type Seats = Seats;
    type Facts = HexFacts;

    fn first() -> Self {
        let seats = Seats {
            first: None,
            second: Some(Level::Middle),
        };
        let board = Board::default();
        Self::new(&board, swap::is_usual(board.size()), seats)
    }

    fn blank(&self) -> Self {
        let board = Board::new(self.position().board.size()).unwrap_or_default();
        Self::new(&board, self.has_swap_rule(), self.seats)
    }

    fn is_blank(&self) -> bool {
        self.history().step_count() == 1
    }

    fn title(&self) -> &str {
        &self.title
    }

    fn set_title(&mut self, title: String) {
        self.title = title;
    }

    fn seats(&self) -> Seats {
        self.seats
    }

    fn set_seats(&mut self, seats: Seats) {
        self.seats = seats;
    }

    fn merged_seats(ours: Seats, theirs: Seats, base: &Seats) -> Seats {
        Seats {
            first: merged(ours.first, theirs.first, &base.first),
            second: merged(ours.second, theirs.second, &base.second),
        }
    }

    fn absorb(&mut self, other: &Self) {
        self.take_review_from(other);
    }

    fn facts(&self) -> HexFacts {
        let board = &self.history().step(self.history().tip()).position.board;
        HexFacts {
            size: board.size(),
            stones: (board.spots().len() - board.free_spots().count()) as u64,
            preview: Some(preview(self)),
        }
    }

    fn history(&self) -> &Tree<Step> {
        Game::history(self)
    }

    fn show(&mut self, step: StepId) {
        Game::show(self, step);
    }

    fn is_move(&self, step: StepId) -> bool {
        let change = &self.history().step(step).change;
        change.is_move() || matches!(change, Change::Out { .. })
    }

    fn is_bots_move(&self, step: StepId) -> bool {
        let step = self.history().step(step);
        step.change.is_move() && self.seats.bot(step.mover).is_some()
    }

    fn last_move(&self) -> Option<Cell> {
        let position = self.position();
        Some(position.board.cell_of(position.last_move?))
    }

    fn record_size(&self) -> usize {
        self.history().step_count()
    }

    fn to_json(&self) -> String {
        Game::to_json(self)
    }

    fn to_shared_json(&self, scope: Scope, with_review: bool) -> String {
        let mut game = self.shared(scope);
        if !with_review {
            game.analyses = Default::default();
        }
        game.to_json()
    }

    fn load(json: &str, _: Vec<String>) -> Result<Box<dyn Loader<Self>>, String> {
        let game = Game::from_json(json).map_err(|error| text::hex::open_error(&error))?;
        Ok(Box::new(Some(game)))
    }
}

/// Of the end of the game's line.
fn preview(game: &Game) -> Preview {
    let position = &game.history().step(game.history().tip()).position;
    let board = &position.board;
    let named = |side: Side| NamedPlayer {
        number: side.player().number(),
        name: game.name_of(side).into(),
        bot: game.seats.bot(side).map(Level::number),
    };
    let column_and_row = |spot| {
        let (letter, number) = board.letter_and_number(spot);
        (letter as u8, number as u8)
    };
    let stones = |side| StonesOfOneColour {
        colour: match side {
            Side::First => "var(--first)".into(),
            Side::Second => "var(--second)".into(),
        },
        cells: board.stones_of(side).map(column_and_row).collect(),
    };
    Preview {
        players: Side::BOTH.map(named).into(),
        other_players: 0,
        progress: Some(match position.winner {
            Some(winner) => Progress::Won(named(winner)),
            None => Progress::ToMove(named(position.turn)),
        }),
        thumbnail: Thumbnail {
            side: board.size() as u8,
            is_hex: true,
            stones: Side::BOTH.map(stones).into(),
        },
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HexFacts {
    size: usize,
    stones: u64,
    /// Version 1 had none.
    #[serde(default)]
    preview: Option<Preview>,
}

impl Facts for HexFacts {
    fn list_name() -> &'static str {
        text::games()
    }

    fn default_title(&self) -> &'static str {
        "Hex"
    }

    fn description(&self) -> String {
        format!("{0} × {0} · {1}", self.size, text::stones(self.stones))
    }

    fn preview(&self) -> Option<&Preview> {
        self.preview.as_ref()
    }

    fn name_of(player: &NamedPlayer) -> String {
        if !player.name.is_empty() {
            return player.name.clone();
        }
        let level = player.bot.and_then(Level::numbered);
        let side = if player.number == 1 {
            Side::First
        } else {
            Side::Second
        };
        level.map_or(text::hex::side(side), text::hex::level).into()
    }
}
