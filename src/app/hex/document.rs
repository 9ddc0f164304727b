//! A game of Hex, as it is stored, listed and opened.

use serde::{Deserialize, Serialize};

use crate::app::document::Loader;
use crate::app::game::{Character, LineUp, PageRules};
use crate::app::preview::{NamedPlayer, Preview, Thumbnail, stones_for_thumbnail};
use crate::app::{Facts, Form};
use crate::hex::record::{self, Record};
use crate::hex::{Board, Game, Hex, Level, Side, swap};
use crate::notation::Kind;
use crate::play::history::StepId;
use crate::play::{Edit, Rules};
use crate::{Cell, Player, text};

impl Default for Hex {
    fn default() -> Self {
        let board = Board::default();
        Self::on(&board, swap::is_usual(board.size()))
    }
}

impl PageRules for Hex {
    const FORMAT: &str = record::FORMAT;
    const KIND: Kind = Kind::Hex;
    const CHARACTERS: &[(u8, Character)] = &[
        (Level::Greedy.number(), Character::Greedy),
        (Level::Casual.number(), Character::Casual),
        (Level::Middle.number(), Character::Middle),
        (Level::Strong.number(), Character::Strong),
        (Level::Master.number(), Character::Master),
    ];

    type Facts = HexFacts;

    fn first_game() -> Game {
        let line_up = LineUp::against(Level::Middle.number());
        super::new_game(Self::default(), &line_up)
    }

    fn facts(game: &Game) -> HexFacts {
        let rules = game.rules();
        let spot_of = |cell| {
            let point = rules.point_of(cell);
            Some((point.letter as u8, point.number as u8))
        };
        let colour_of = |player| Self::colour_of(game, player);
        let thumbnail = Thumbnail {
            side: rules.size() as u8,
            is_hex: true,
            stones: stones_for_thumbnail(game, spot_of, colour_of),
        };
        HexFacts {
            size: rules.size(),
            stones: game.history().step(game.played_end()).stone_count,
            preview: Some(Preview::of(game, thumbnail)),
        }
    }

    fn colour_of(_: &Game, player: Player) -> String {
        match Side::of(player) {
            Side::First => "var(--first)".into(),
            Side::Second => "var(--second)".into(),
        }
    }

    fn write(game: &Game, form: Form) -> String {
        let mut record = match form {
            Form::Whole | Form::Outline => Record::of(game),
            Form::File(scope) | Form::Link(scope) => Record::shared(game, scope),
        };
        if let Form::Link(_) = form {
            record.review = Default::default();
        }
        record.to_json()
    }

    fn read(json: &str, _: Vec<String>) -> Result<Box<dyn Loader<Game>>, String> {
        let game = record::load(json).map_err(|error| text::hex::open_error(&error))?;
        Ok(Box::new(Some(game)))
    }

    fn default_name(player: Player) -> String {
        text::hex::player(player)
    }

    fn describe(game: &Game) -> String {
        let board = format!("{0} × {0}", game.rules().size());
        if game.rules().has_swap_rule {
            return format!("{board} · {}", text::with_swap());
        }
        board
    }

    fn how_to_win(self) -> String {
        text::first_to_join().into()
    }

    fn what_has_won(_: &Game, _: &dyn Fn(Cell) -> String) -> String {
        text::edges_joined().into()
    }

    fn describe_edit(game: &Game, step: StepId) -> String {
        let count = |is_counted: fn(&Edit<Self>) -> bool| {
            text::stones(game.edits_of(step).filter(is_counted).count() as u64)
        };
        match game.edits_of(step).next_back() {
            Some(Edit::Place(player, _)) => text::placed_stones(
                count(|edit| matches!(edit, Edit::Place(..))),
                Self::default_name(player),
            ),
            _ => text::erased_stones(count(|edit| matches!(edit, Edit::Erase(..)))),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HexFacts {
    size: u64,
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
        match player.bot.and_then(Hex::level_name) {
            _ if !player.name.is_empty() => player.name.clone(),
            Some(level) => level.into(),
            None if player.is_in_team => text::player(player.number),
            None => Hex::default_name(Player::new(player.number).unwrap_or(Player::FIRST)),
        }
    }
}
