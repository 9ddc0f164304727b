//! Reading what is typed into the page's forms. An error is a sentence to show.

use super::NewGame;
use super::new_game::{SEATS_LISTED, Seating};
use crate::app::storage::OpenDocument;
use crate::filotto::{Game, Preset};
use crate::live::{MAX_SEATS, Setup};
use crate::play::{Standings, Terms, TimeControl};
use crate::text;
use crate::{Cell, Player, RuleError, Rules};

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
    /// The form starts as the open game is.
    pub fn like(open: &OpenDocument<Game>) -> Self {
        let game = &open.document;
        let seating = if open.has_guests {
            Seating::default()
        } else {
            Seating::of(game)
        };
        Self::new(game.shape(), starter_of_match(game), seating, &game.terms)
    }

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
        let was_a_group = self.may_play_for_places();
        let is_a_group = Standings::has_places_to_play_for(preset.rules().players());
        let for_places = is_a_group && (self.for_places || !was_a_group);
        *self = Self::new(
            preset.rules(),
            starter.unwrap_or(Player::FIRST),
            self.seating,
            &Terms::new(for_places, self.time_control),
        );
    }

    pub fn may_play_for_places(&self) -> bool {
        self.player_count()
            .is_some_and(Standings::has_places_to_play_for)
    }

    pub fn may_have_clock(&self) -> bool {
        self.player_count().is_some_and(Standings::is_ranked_for)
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

    /// The seats are left free, for people to take or the host to fill.
    pub fn read_for_online(&self) -> Result<Setup, String> {
        let NewGame {
            rules,
            starter,
            terms,
            ..
        } = self.read()?;
        if rules.players() > MAX_SEATS {
            return Err(text::too_many_seats(MAX_SEATS));
        }
        Ok(Setup {
            n: rules.size(),
            k: Some(rules.players()),
            h: Some(rules.win_length()),
            for_places: terms.for_places,
            clock: terms.time_control(),
            starter: Some(starter.number()),
            ..Setup::default()
        })
    }

    pub fn read(&self) -> Result<NewGame, String> {
        let rules = self.rules()?;
        let for_places = self.for_places && self.may_play_for_places();
        let time_control = self.time_control.filter(|_| self.may_have_clock());
        Ok(NewGame {
            rules,
            starter: typed_player(text::starter(), &self.starter, rules)?,
            seating: self.seating,
            terms: Terms::new(for_places, time_control),
        })
    }
}

/// Who started the match's first game. Each rematch has passed the start on.
fn starter_of_match(game: &Game) -> Player {
    let players = u128::from(game.shape().players());
    let rematches = u128::from(game.terms.score.games) % players;
    let index = (u128::from(game.starter().number() - 1) + players - rematches) % players;
    Player::new(index as u64 + 1).unwrap_or(Player::FIRST)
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
    parsed.map_err(|_| text::field_not_a_number(field_name, u64::MAX))
}

fn explained(error: RuleError) -> String {
    text::script::rule_error(&error)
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
