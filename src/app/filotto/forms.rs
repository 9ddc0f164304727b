//! Reading what is typed into the page's forms. An error is a sentence to show.

use super::NewGame;
use crate::app::game::LineUp;
use crate::app::storage::OpenDocument;
use crate::filotto::{Game, Preset, is_mostly_drawn};
use crate::live::{MAX_SEATS, Setup};
use crate::play::{MAX_MEMBERS, Standings, Teams, Terms, TimeControl};
use crate::text;
use crate::{Cell, Player, RuleError, Rules};

/// The form for a new game, as typed.
#[derive(Clone, PartialEq, Eq)]
pub struct NewGameForm {
    /// The presets on offer are for so many.
    pub people: u64,
    /// `None` while the numbers are someone's own.
    pub preset: Option<Preset>,
    pub size: String,
    pub players: String,
    pub win_length: String,
    pub starter: String,
    pub line_up: LineUp,
    pub for_places: bool,
    pub time_control: Option<TimeControl>,
}

impl NewGameForm {
    /// The form starts as the open game is.
    pub fn like(open: &OpenDocument<Game>) -> Self {
        let game = &open.document;
        let people = game.seat_count().clamp(2, MAX_MEMBERS);
        let preset = Preset::of(game.rules(), game.teams().is_some());
        let preset = preset.filter(|preset| Preset::for_people(people).contains(preset));
        let mut line_up = LineUp::of(game);
        line_up.teams.take_if(|_| preset.is_none());
        let shape = game.shape();
        Self {
            people,
            preset,
            size: shape.size().to_string(),
            players: shape.players().to_string(),
            win_length: shape.win_length().to_string(),
            starter: starter_of_match(game).to_string(),
            line_up: if open.has_guests {
                line_up.without_bots()
            } else {
                line_up
            },
            for_places: game.terms.for_places,
            time_control: game.terms.time_control(),
        }
    }

    /// It takes the preset that suits them best.
    pub fn set_people(&mut self, people: u64) {
        if let Some(&preset) = Preset::for_people(people).first() {
            self.people = people;
            self.choose(Some(preset));
        }
    }

    /// Whoever was to start still does, if the preset has that player. `None` keeps the numbers,
    /// for someone to change.
    pub fn choose(&mut self, preset: Option<Preset>) {
        self.preset = preset;
        self.line_up.teams = preset.and_then(|preset| preset.teams_of(self.people));
        let Some(shape) = preset.map(Preset::shape) else {
            self.players = self.people.to_string();
            return;
        };
        let starter = typed_player("", &self.starter, shape);
        self.starter = starter.unwrap_or(Player::FIRST).to_string();
        self.size = shape.size().to_string();
        self.players = shape.players().to_string();
        self.win_length = shape.win_length().to_string();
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

    pub fn seat_count(&self) -> u64 {
        let in_teams = self.line_up.teams.as_ref().map(Teams::seat_count);
        in_teams.or(self.player_count()).unwrap_or(0)
    }

    fn shape(&self) -> Result<Rules, String> {
        let size = number("n", &self.size)?;
        let players = number("k", &self.players)?;
        let win_length = number("h", &self.win_length)?;
        Rules::new(size, players, win_length).map_err(explained)
    }

    /// What is likely to disappoint in a game with numbers of its own.
    pub fn warning(&self) -> Option<&'static str> {
        let shape = self.shape().ok().filter(|_| self.preset.is_none())?;
        if shape.win_length() > shape.size() {
            return Some(text::nobody_can_win());
        }
        is_mostly_drawn(shape).then(text::mostly_drawn)
    }

    /// The seats are left free, for people to take or the host to fill.
    pub fn read_for_online(&self) -> Result<Setup, String> {
        let NewGame {
            rules,
            starter,
            line_up,
            terms,
        } = self.read()?;
        if rules.shape.players() > MAX_SEATS {
            return Err(text::too_many_seats(MAX_SEATS));
        }
        Ok(Setup {
            n: rules.shape.size(),
            k: Some(rules.shape.players()),
            h: Some(rules.shape.win_length()),
            stone_limit: rules.stone_limit,
            teams: line_up.teams,
            for_places: terms.for_places,
            clock: terms.time_control(),
            starter: Some(starter.number()),
            ..Setup::default()
        })
    }

    pub fn read(&self) -> Result<NewGame, String> {
        let shape = self.shape()?;
        let for_places = self.for_places && self.may_play_for_places();
        let time_control = self.time_control.filter(|_| self.may_have_clock());
        Ok(NewGame {
            rules: self.preset.map_or(shape.into(), Preset::rules),
            starter: typed_player(text::starter(), &self.starter, shape)?,
            line_up: self.line_up.clone(),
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
