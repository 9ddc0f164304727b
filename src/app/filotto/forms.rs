//! Reading what is typed into the page's forms. An error is a sentence to show.

use super::{GameAction, Model, text};
use crate::bot::Level;
use crate::contest::{Contest, Standings, Terms, TimeControl};
use crate::game::{Game, Preset, Seats};
use crate::{Cell, Player, RuleError, Rules};

/// The form lists this many seats. Those after them are all alike.
const SEATS_LISTED: usize = 8;
/// A new game seats bots up to this number. Others can be seated one by one.
const LAST_SEAT_FILLED: u64 = 1000;

/// Who takes each seat: a bot of some level, or `None` for a person.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seating {
    pub listed: [Option<Level>; SEATS_LISTED],
    pub others: Option<Level>,
}

impl Seating {
    /// A person in the first seat, and bots of one level in all the others.
    pub fn against(level: Level) -> Self {
        let mut listed = [Some(level); SEATS_LISTED];
        listed[0] = None;
        Self {
            listed,
            others: Some(level),
        }
    }

    /// As in a game. Seats that it does not have are like its last.
    fn of(game: &Game) -> Self {
        let bot = |index: usize| {
            let number = game.rules().players().min(index as u64 + 1);
            game.seats.bot(Player::new(number)?)
        };
        Self {
            listed: std::array::from_fn(bot),
            others: bot(SEATS_LISTED),
        }
    }

    fn bot(&self, player: Player) -> Option<Level> {
        let index = usize::try_from(player.number() - 1).unwrap_or(usize::MAX);
        self.listed.get(index).copied().unwrap_or(self.others)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewGame {
    pub rules: Rules,
    pub starter: Player,
    pub seating: Seating,
    pub terms: Terms,
}

impl NewGame {
    /// What a first visitor plays.
    pub fn against_the_computer() -> Self {
        Self {
            rules: Preset::Gomoku.rules(),
            starter: Player::FIRST,
            seating: Seating::against(Level::Casual),
            terms: Terms::default(),
        }
    }

    /// Names and colours stay from the game before, but no name passes between a person and a bot.
    pub(super) fn seats(&self, before: Option<&Seats>) -> Seats {
        let mut seats = before.cloned().unwrap_or_default();
        let last = self.rules.players().min(LAST_SEAT_FILLED);
        for player in (1..=last).filter_map(Player::new) {
            let seat = seats.seat_mut(player);
            let bot = self.seating.bot(player);
            if seat.bot.is_some() != bot.is_some() {
                seat.name.clear();
            }
            seat.bot = bot;
        }
        seats
    }
}

/// The form for a new game, as typed.
#[derive(Clone, PartialEq, Eq)]
pub struct NewGameForm {
    /// `None` while the numbers are someone's own.
    pub preset: Option<Preset>,
    pub size: String,
    pub players: String,
    pub win_length: String,
    pub starter: String,
    pub seating: Seating,
    pub for_places: bool,
    pub time_control: Option<TimeControl>,
}

impl NewGameForm {
    fn new(rules: Rules, starter: Player, seating: Seating, terms: &Terms) -> Self {
        Self {
            preset: Preset::of(rules),
            size: rules.size().to_string(),
            players: rules.players().to_string(),
            win_length: rules.win_length().to_string(),
            starter: starter.to_string(),
            seating,
            for_places: terms.for_places,
            time_control: terms.time_control(),
        }
    }

    /// Whoever was to start still does, if the preset has that player. A group plays for places
    /// until it says otherwise.
    pub fn choose(&mut self, preset: Preset) {
        let starter = typed_player("", &self.starter, preset.rules());
        let for_places = self.for_places || !self.may_play_for_places();
        *self = Self::new(
            preset.rules(),
            starter.unwrap_or(Player::FIRST),
            self.seating,
            &Terms::new(for_places, self.time_control),
        );
        self.for_places &= self.may_play_for_places();
    }

    pub fn may_play_for_places(&self) -> bool {
        self.player_count()
            .is_some_and(Standings::has_places_to_play_for)
    }

    pub fn may_have_clock(&self) -> bool {
        self.player_count().is_some_and(Standings::is_contest_for)
    }

    fn player_count(&self) -> Option<u64> {
        self.players.trim().parse().ok()
    }

    /// The players who have a row of their own.
    pub fn listed_players(&self) -> impl Iterator<Item = Player> + use<> {
        let count = self.player_count().unwrap_or(0);
        (1..=count).take(SEATS_LISTED).filter_map(Player::new)
    }

    pub fn has_other_players(&self) -> bool {
        self.rules()
            .is_ok_and(|rules| rules.players() > SEATS_LISTED as u64)
    }

    pub fn rules(&self) -> Result<Rules, String> {
        let size = number("n", &self.size)?;
        let players = number("k", &self.players)?;
        let win_length = number("h", &self.win_length)?;
        Rules::new(size, players, win_length).map_err(explained)
    }

    pub fn read(&self) -> Result<GameAction, String> {
        let rules = self.rules()?;
        let for_places = self.for_places && self.may_play_for_places();
        let time_control = self.time_control.filter(|_| self.may_have_clock());
        Ok(GameAction::New(NewGame {
            rules,
            starter: typed_player(text::starter(), &self.starter, rules)?,
            seating: self.seating,
            terms: Terms::new(for_places, time_control),
        }))
    }
}

impl Model {
    /// The form starts as the open game is.
    pub fn new_game_form(&self) -> NewGameForm {
        let game = self.document();
        let seating = if self.open.has_guests {
            Seating::default()
        } else {
            Seating::of(game)
        };
        NewGameForm::new(game.rules(), game.starter(), seating, game.terms())
    }
}

pub fn typed_player(field_name: &str, typed: &str, rules: Rules) -> Result<Player, String> {
    rules.player(number(field_name, typed)?).map_err(explained)
}

/// Takes `3 4` and `(3, 4)` alike.
pub fn typed_cell(typed: &str, rules: Rules) -> Result<Cell, String> {
    let is_separator = |letter: char| letter.is_whitespace() || "(),;".contains(letter);
    let words: Vec<&str> = typed
        .split(is_separator)
        .filter(|word| !word.is_empty())
        .collect();
    let [x, y] = words[..] else {
        return Err(text::two_numbers().into());
    };
    rules
        .cell(number("x", x)?, number("y", y)?)
        .map_err(explained)
}

fn number(field_name: &str, typed: &str) -> Result<u64, String> {
    let parsed = typed.trim().parse();
    parsed.map_err(|_| text::not_a_number(field_name, u64::MAX))
}

fn explained(error: RuleError) -> String {
    text::rule_error(&error)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_is_read_however_it_is_punctuated() {
        let rules = Rules::new(9, 2, 4).unwrap();
        for typed in ["3 4", " (3, 4) ", "3;4"] {
            assert_eq!(typed_cell(typed, rules), Ok(Cell::new(3, 4)));
        }
        assert!(typed_cell("3", rules).unwrap_err().contains("two numbers"));
        assert!(typed_cell("3 -4", rules).unwrap_err().starts_with("y:"));
        assert!(
            typed_cell("3 9", rules)
                .unwrap_err()
                .contains("off the board")
        );
    }
}
