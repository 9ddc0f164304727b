//! The form for a new game, which asks one thing at a time. An error is a sentence to show.

use super::{Character, GameAction, Ladder, LineUp, NewGame, PageRules};
use crate::app::Action;
use crate::app::live::LiveAction;
use crate::app::storage::OpenDocument;
use crate::live::{MAX_SEATS, Pace, Setup};
use crate::play::{Game, MAX_MEMBERS, Rules, Standings, Teams, Terms, TimeControl};
use crate::{Player, text};

/// Casual, in both games.
pub const USUAL_BOT_LEVEL: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Venue,
    People,
    Game,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Venue {
    /// At this screen, with bots in the other seats.
    Computer,
    Here,
    Online,
}

/// One page's answer to "Which game?".
pub trait GameChoice: Clone + PartialEq + 'static {
    type Rules: PageRules;

    fn like(game: &Game<Self::Rules>, people: u64) -> Self;

    /// Changes to what is best for so many.
    fn suit(&mut self, people: u64);

    fn teams(&self, people: u64) -> Option<Teams>;

    fn rules(&self) -> Result<Self::Rules, String>;

    fn starter(&self) -> Result<Player, String> {
        Ok(Player::FIRST)
    }

    /// It does nothing where the rules say who starts.
    fn let_start(&mut self, _: Player) {}

    /// What is likely to disappoint in it.
    fn warning(&self) -> Option<&'static str> {
        None
    }

    /// As much of a table's setup as the rules and the starter decide.
    fn setup(rules: Self::Rules, starter: Player) -> Setup;
}

#[derive(Clone, PartialEq)]
pub struct Form<C> {
    pub question: Question,
    pub venue: Venue,
    /// Bots count too.
    pub people: u64,
    pub line_up: LineUp,
    pub for_places: bool,
    pub time_control: Option<TimeControl>,
    pub allows_assist: bool,
    /// `None` waits only where the host has teams to choose.
    pub waits_for_host: Option<bool>,
    /// `None` leaves it to the clock.
    pub pace: Option<Pace>,
    pub ladder: Ladder,
    /// Whether the bots' level comes from the game before, and not from a default.
    is_level_chosen: bool,
    /// How many seats the match has, if the game is to be its next one.
    seats_of_match: Option<u64>,
    pub is_for_room: bool,
    choice: C,
}

impl<C: GameChoice> Form<C> {
    /// It starts as the open game is. `table` is that game's setup, if it is a live one.
    pub fn like(
        open: &OpenDocument<Game<C::Rules>>,
        table: Option<&Setup>,
        ladder: Ladder,
    ) -> Self {
        Self::like_game(&open.document, open.has_guests, table, ladder)
    }

    /// For a room, whose games start by themselves. It starts as a setup is, if that is of its game.
    pub fn for_room(setup: &Setup) -> Self {
        let game = setup.first_game::<C::Rules>();
        let is_own = game.is_some();
        let game = game.unwrap_or_else(C::Rules::first_game);
        let mut form = Self::like_game(&game, true, Some(setup), Ladder::default());
        if !is_own {
            form.choose_people(setup.seat_count().max(2));
        }
        Self {
            time_control: setup.clock,
            pace: setup.pace.or(Some(Pace::Now)),
            waits_for_host: Some(false),
            is_for_room: true,
            ..form
        }
    }

    fn like_game(
        game: &Game<C::Rules>,
        has_guests: bool,
        table: Option<&Setup>,
        ladder: Ladder,
    ) -> Self {
        let people = game.seat_count().clamp(2, MAX_MEMBERS);
        let choice = C::like(game, people);
        let mut line_up = LineUp::of(game);
        line_up.teams.take_if(|_| choice.teams(people).is_none());
        if has_guests {
            line_up = line_up.without_bots();
        }
        Self {
            question: Question::Venue,
            venue: match (table, line_up.first_level()) {
                (Some(_), _) => Venue::Online,
                (None, Some(_)) => Venue::Computer,
                (None, None) => Venue::Here,
            },
            people,
            line_up,
            for_places: game.terms.for_places,
            time_control: game.terms.time_control(),
            allows_assist: table.is_some_and(|setup| setup.assist),
            waits_for_host: None,
            pace: table.and_then(|setup| setup.pace),
            ladder,
            is_level_chosen: false,
            seats_of_match: None,
            is_for_room: false,
            choice,
        }
    }

    /// For Change game, which keeps the venue, the people and the score, and passes the start on.
    pub fn continuing(mut self, game: &Game<C::Rules>) -> Self {
        self.question = Question::Game;
        self.seats_of_match = Some(game.seat_count());
        self.choice.let_start(game.rules().after(game.starter()));
        self
    }

    pub fn continues_match(&self) -> bool {
        self.seats_of_match.is_some()
    }

    /// Whether people will take their seats one by one, and the host could wait for them.
    pub fn makes_table(&self) -> bool {
        self.venue == Venue::Online && !self.continues_match() && !self.is_for_room
    }

    pub fn choose_venue(&mut self, venue: Venue) {
        let level = self.line_up.first_level().unwrap_or(USUAL_BOT_LEVEL);
        self.is_level_chosen = self.line_up.first_level().is_some();
        self.seat_bots((venue == Venue::Computer).then_some(level));
        self.venue = venue;
        self.question = Question::People;
    }

    /// Bots of one level take every seat but the first, or else people take them all.
    pub fn seat_bots(&mut self, level: Option<u8>) {
        let teams = self.line_up.teams.take();
        self.line_up = level
            .map(LineUp::against)
            .unwrap_or_default()
            .with_teams(teams);
    }

    /// The game stays as it was for as many people as before.
    pub fn choose_people(&mut self, people: u64) {
        self.people = people;
        if people != self.seat_count() {
            self.change_game(|choice| choice.suit(people));
        }
        if self.venue == Venue::Computer {
            self.suit_level();
        }
        self.question = Question::Game;
    }

    /// The level of the game before stays if it is on offer, unless the ladder has got past it.
    fn suit_level(&mut self) {
        let is_on_offer = |level: u8| self.opponents().any(|(own, _)| own == level);
        let is_left_behind =
            |level: u8| self.shows_ladder() && self.ladder.has_beaten::<C::Rules>(level);
        let level = self.line_up.first_level().filter(|_| self.is_level_chosen);
        if !level.is_some_and(|level| is_on_offer(level) && !is_left_behind(level)) {
            let next = self
                .ladder
                .next_level::<C::Rules>()
                .filter(|_| self.shows_ladder());
            self.seat_bots(next.or(Some(USUAL_BOT_LEVEL)));
        }
    }

    pub fn shows_ladder(&self) -> bool {
        self.people == 2 && !C::Rules::LADDER.is_empty()
    }

    /// The bots to choose among, with their levels: the ladder for two, or else those that any table has.
    pub fn opponents(&self) -> impl Iterator<Item = (u8, Character)> {
        let top_level = C::Rules::default().top_level();
        let is_offered = move |level: u8| match self.shows_ladder() {
            true => C::Rules::LADDER.contains(&level),
            false => level <= top_level,
        };
        C::Rules::CHARACTERS
            .iter()
            .copied()
            .filter(move |&(level, _)| is_offered(level))
    }

    /// Teams that still fit stay as they were chosen.
    pub fn change_game(&mut self, change: impl FnOnce(&mut C)) {
        change(&mut self.choice);
        let dealt = self.choice.teams(self.people);

        if dealt.as_ref().map(Teams::size) != self.line_up.teams.as_ref().map(Teams::size) {
            self.line_up.teams = dealt;
        }
    }

    pub fn go_back(&mut self) {
        self.question = match self.question {
            Question::Game => Question::People,
            Question::People | Question::Venue => Question::Venue,
        };
    }

    pub fn choice(&self) -> &C {
        &self.choice
    }

    fn players(&self) -> u64 {
        self.choice.rules().map_or(0, Rules::players)
    }

    pub fn seat_count(&self) -> u64 {
        self.line_up
            .teams
            .as_ref()
            .map_or(self.players(), Teams::seat_count)
    }

    pub fn may_play_for_places(&self) -> bool {
        Standings::has_places_to_play_for(self.players())
    }

    pub fn may_have_clock(&self) -> bool {
        Standings::is_ranked_for(self.players())
    }

    pub fn is_played_now(&self) -> bool {
        self.pace_to_ask_for()
            .unwrap_or(Pace::implied_by(self.time_control))
            == Pace::Now
    }

    /// Teams meet for an evening, so one dead phone must not stop them, even with no clock.
    fn pace_to_ask_for(&self) -> Option<Pace> {
        let is_party = self.line_up.teams.is_some() && self.time_control.is_none();
        self.pace.or(is_party.then_some(Pace::Now))
    }

    pub fn waits_for_host(&self) -> bool {
        self.waits_for_host.unwrap_or(self.line_up.teams.is_some())
    }

    pub fn read(&self) -> Result<NewGame<C::Rules>, String> {
        let for_places = self.for_places && self.may_play_for_places();
        let time_control = self.time_control.filter(|_| self.may_have_clock());
        let rules = self.choice.rules()?;
        if let Some(seats) = self
            .seats_of_match
            .filter(|&seats| seats != self.seat_count())
        {
            return Err(text::same_people(seats));
        }
        Ok(NewGame {
            rules,
            starter: self.choice.starter()?,
            line_up: self.line_up.clone(),
            terms: Terms::new(for_places, time_control),
        })
    }

    /// The seats are left free, for people to take or the host to fill.
    pub fn read_for_online(&self) -> Result<Setup, String> {
        let NewGame {
            rules,
            starter,
            line_up,
            terms,
        } = self.read()?;
        if rules.players() > MAX_SEATS {
            return Err(text::too_many_seats(MAX_SEATS));
        }

        Ok(Setup {
            teams: line_up.teams,
            for_places: terms.for_places,
            clock: terms.time_control(),
            assist: self.allows_assist,
            wait_for_host: self.waits_for_host(),
            pace: self.pace_to_ask_for(),
            ..C::setup(rules, starter)
        })
    }

    pub fn action<Own>(&self) -> Result<Action<GameAction<C::Rules, Own>>, String> {
        Ok(match self.venue {
            Venue::Online if self.continues_match() => {
                LiveAction::ChangeGame(self.read_for_online()?).into()
            }
            Venue::Online => LiveAction::Create(self.read_for_online()?).into(),
            Venue::Computer | Venue::Here => self.read()?.into(),
        })
    }
}
