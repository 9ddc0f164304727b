//! Which game of Filotto the form for a new one has chosen.

use super::forms::{explained, number, typed_player};
use super::scene::black_or_white;
use crate::app::game::Ladder;
use crate::app::game::{self, GameChoice, LineUp, USUAL_BOT_LEVEL};
use crate::app::preview::{StonesOfOneColour, Thumbnail};
use crate::filotto::{Game, Preset, RowRule, Variant, is_mostly_drawn};
use crate::live::Setup;
use crate::play::{Rules as _, Seats, Teams, Terms};
use crate::{Player, Rules, text};

pub type NewGame = game::NewGame<Variant>;

impl NewGame {
    /// What a first visitor plays.
    pub fn against_the_computer(ladder: Ladder) -> Self {
        Self {
            rules: Preset::Gomoku.rules(),
            starter: Player::FIRST,
            line_up: LineUp::against(ladder.next_level::<Variant>().unwrap_or(USUAL_BOT_LEVEL)),
            terms: Terms::default(),
        }
    }
}

/// Its numbers are as typed.
#[derive(Clone, PartialEq, Eq)]
pub struct Choice {
    /// `None` while the numbers are someone's own.
    pub preset: Option<Preset>,
    pub size: String,
    pub players: String,
    pub win_length: String,
    pub starter: String,
    /// With numbers of one's own, only a record can have brought Renju.
    pub row_rule: RowRule,
}

impl Choice {
    /// Whoever was to start still does, if the preset has that player.
    pub fn choose(&mut self, preset: Preset) {
        let starter = typed_player("", &self.starter, preset.shape());
        *self = Self::of(
            Some(preset),
            preset.rules(),
            starter.unwrap_or(Player::FIRST),
        );
    }

    /// It keeps the board and the row, for someone to change.
    pub fn customise(&mut self, people: u64) {
        if self.preset.take().is_some() {
            self.players = people.to_string();
            self.set_exact(self.row_rule == RowRule::Exact);
        }
    }

    pub fn set_exact(&mut self, is_exact: bool) {
        self.row_rule = if is_exact {
            RowRule::Exact
        } else {
            RowRule::Freestyle
        };
    }

    fn of(preset: Option<Preset>, rules: Variant, starter: Player) -> Self {
        let shape = rules.shape;
        Self {
            preset,
            size: shape.size().to_string(),
            players: shape.players().to_string(),
            win_length: shape.win_length().to_string(),
            starter: starter.to_string(),
            row_rule: rules.row_rule,
        }
    }

    fn shape(&self) -> Result<Rules, String> {
        let size = number("n", &self.size)?;
        let players = number("k", &self.players)?;
        let win_length = number("h", &self.win_length)?;
        Rules::new(size, players, win_length).map_err(explained)
    }

    /// A winning row along the diagonal, and the other colours' stones under it.
    pub fn picture(preset: Preset) -> Thumbnail {
        let length = preset.shape().win_length() as u8;
        let margin = match preset {
            Preset::TicTacToe => 0,
            Preset::Endless => 4,
            _ => 1,
        };
        let side = length + 2 * margin;
        let colour_of = |player| {
            if preset.rules().has_fixed_starter() {
                black_or_white(player == Player::FIRST)
            } else {
                Seats::default().colour(player)
            }
        };
        let stones_of = |player: Player| {
            let rank = player.number() as u8 - 1;
            let spot = |along: u8| (margin + along + rank, side - 1 - margin - along);
            let spots = (0..length - rank).map(spot);
            StonesOfOneColour {
                colour: colour_of(player).to_string(),
                cells: spots.collect(),
            }
        };
        let players = (1..=preset.shape().players()).filter_map(Player::new);
        Thumbnail {
            side,
            is_hex: false,
            stones: players.map(stones_of).collect(),
        }
    }
}

impl GameChoice for Choice {
    type Rules = Variant;

    fn like(game: &Game, people: u64) -> Self {
        let preset = Preset::of(game.rules(), game.teams().is_some());
        let preset = preset.filter(|preset| Preset::for_people(people).contains(preset));
        Self::of(preset, game.rules(), starter_of_match(game))
    }

    fn suit(&mut self, people: u64) {
        if let Some(&preset) = Preset::for_people(people).first() {
            self.choose(preset);
        }
    }

    fn teams(&self, people: u64) -> Option<Teams> {
        self.preset?.teams_of(people)
    }

    fn rules(&self) -> Result<Variant, String> {
        let shape = self.shape()?;
        let own = Variant::new(shape, self.row_rule, false).unwrap_or(shape.into());
        Ok(self.preset.map_or(own, Preset::rules))
    }

    fn starter(&self) -> Result<Player, String> {
        if self.rules()?.has_fixed_starter() {
            return Ok(Player::FIRST);
        }
        typed_player(text::starter(), &self.starter, self.shape()?)
    }

    fn let_start(&mut self, starter: Player) {
        self.starter = starter.to_string();
    }

    fn warning(&self) -> Option<&'static str> {
        let shape = self.shape().ok().filter(|_| self.preset.is_none())?;
        if shape.win_length() > shape.size() {
            return Some(text::nobody_can_win());
        }
        is_mostly_drawn(shape).then(text::mostly_drawn)
    }

    fn setup(rules: Variant, starter: Player) -> Setup {
        Setup {
            n: rules.shape.size(),
            k: Some(rules.shape.players()),
            h: Some(rules.shape.win_length()),
            stone_limit: rules.stone_limit,
            rule: rules.row_rule,
            swap2: rules.has_swap2,
            starter: Some(starter.number()),
            ..Setup::default()
        }
    }
}

/// Who started the match's first game. Each rematch has passed the start on.
fn starter_of_match(game: &Game) -> Player {
    let players = u128::from(game.shape().players());
    let rematches = u128::from(game.terms.score.games) % players;
    let index = (u128::from(game.starter().number() - 1) + players - rematches) % players;
    Player::new(index as u64 + 1).unwrap_or(Player::FIRST)
}
