//! A page that has a game: its seats, bots, clock, review and table. [`GamePage`] holds those parts,
//! and its methods in this folder route between them.

mod action;
mod bots;
mod character;
mod control;
mod cues;
mod editing;
mod form;
mod glance;
mod ladder;
mod line_up;
mod names;
mod new_game;
mod page;
mod playing;
mod records;
mod reviewing;
mod rules;
mod shell;
mod specifics;
mod stopwatch;
mod table;
mod thinking;

pub use action::{GameAction, PlayAction};
pub use bots::Task;
pub use character::Character;
pub use control::{Control, Intent, Mode, Sitter};
pub use form::{Form, GameChoice, Question, USUAL_BOT_LEVEL, Venue};
pub use ladder::Ladder;
pub use line_up::{LineUp, SEATS_LISTED};
pub use names::{Axes, Banner, CellNames, Names, name_in, name_of_seat_in, offer_of};
pub use new_game::NewGame;
pub use records::notations;
pub use rules::PageRules;
pub use specifics::{GameActionOf, GameShell, PlayEvent, Specifics};
pub use stopwatch::{LITTLE_TIME_MS, TIME_CONTROLS};

use super::live::{Live, Session, TableStatus};
use super::review::{ReviewAction, ReviewJob, Reviewer};
use super::{Action, Model};
use crate::play::Rules;
use crate::{Player, text};
use bots::{Bots, Turn};
use cues::CueState;
use stopwatch::Stopwatch;

#[derive(Default)]
pub struct GamePage<S: Specifics> {
    pub bots: Bots,
    pub reviewer: Reviewer<S::Rules>,
    pub live: Live<S::Rules>,
    pub own: S,
    pub ladder: Ladder,
    /// When the last move was made, for its animation.
    pub moved_at: f64,
    cues: CueState,
    stopwatch: Stopwatch,
    /// What the wanted search is for.
    job: Option<Job>,
    /// How many steps the open game had when it was opened.
    steps_at_arrival: usize,
    /// Whether the session is another tab's, which may be running the clock of its game.
    is_session_borrowed: bool,
}

enum Job {
    Turn(Turn, Task),
    Review(ReviewJob),
}

impl<R: Rules, Own> From<PlayAction> for Action<GameAction<R, Own>> {
    fn from(action: PlayAction) -> Self {
        Self::Page(GameAction::Play(action))
    }
}

impl<R: Rules, Own> From<NewGame<R>> for Action<GameAction<R, Own>> {
    fn from(new: NewGame<R>) -> Self {
        Self::Page(GameAction::New(Box::new(new)))
    }
}

impl<R: Rules, Own> From<ReviewAction> for Action<GameAction<R, Own>> {
    fn from(action: ReviewAction) -> Self {
        Self::Page(GameAction::Review(action))
    }
}

impl<R: Rules, Own> From<GameAction<R, Own>> for Action<GameAction<R, Own>> {
    fn from(action: GameAction<R, Own>) -> Self {
        Self::Page(action)
    }
}

impl<S: Specifics> GamePage<S> {
    fn cell_names(&self) -> CellNames {
        self.own.cell_names(self.reviewer.options())
    }

    fn names<'a>(&self, shell: &'a GameShell<S>) -> Names<'a, S::Rules> {
        let names = shell.names(self.cell_names());
        let own_seat = self.live.session().map_or(names.own_seat, Session::seat);
        Names { own_seat, ..names }
    }

    fn time_left(&self, shell: &GameShell<S>, player: Player) -> Option<u64> {
        match self
            .live
            .session()
            .filter(|session| session.table().is_some())
        {
            Some(session) => session.time_left(player, shell.now()),
            None => self
                .stopwatch
                .time_left(shell.document(), player, shell.now()),
        }
    }

    fn control<'a>(&'a self, shell: &'a GameShell<S>) -> Control<'a, S::Rules> {
        Control {
            open: shell.library.open(),
            session: self.live.session(),
            mode: self.own.mode(shell),
            is_reviewing: self.reviewer.is_open(),
            steps_at_arrival: self.steps_at_arrival,
        }
    }
}

impl<S: Specifics> Model<GamePage<S>> {
    pub fn names(&self) -> Names<'_, S::Rules> {
        self.page.names(&self.shell)
    }

    pub fn control(&self) -> Control<'_, S::Rules> {
        self.page.control(&self.shell)
    }

    /// Whose stone a tap would place.
    pub fn next_stone(&self) -> Option<Player> {
        match self.control().mode {
            Mode::Edit => self.page.own.brush(self.document().rules()),
            _ => self.control().next_stone(),
        }
    }

    /// `None` unless the open game is a live one.
    pub fn table_status(&self) -> Option<TableStatus> {
        let session = self.page.live.session()?;
        let hint = self.page.bots.hint();
        let is_unconfirmed = self.control().are_clocks_unconfirmed();
        Some(session.status(self.names(), hint, is_unconfirmed, self.shell.now()))
    }

    /// In milliseconds. `None` in a game without a clock.
    pub fn time_left(&self, player: Player) -> Option<u64> {
        self.page.time_left(&self.shell, player)
    }

    /// Those who have merely not won have no place worth showing, unless they played for one.
    pub fn place_to_show(&self, player: Player) -> Option<u64> {
        let game = self.document();
        let standings = game.played_standings();
        let has_won = game
            .outcome()
            .is_some_and(|outcome| outcome.winner() == Some(player));
        let is_shown = has_won || standings.winners_retire() || !standings.is_playing(player);
        game.place_of(player)
            .filter(|_| is_shown && standings.is_ranked())
    }

    /// `None` if nobody here can resign.
    pub fn question_before_resigning(&self) -> Option<String> {
        let player = self.control().player_to_resign()?;
        let leaves_team = self
            .page
            .live
            .session()
            .is_some_and(Session::has_team_mates);
        Some(if leaves_team {
            text::really_leave_team().into()
        } else {
            text::really_resign(self.names().player(player))
        })
    }

    /// The next bot of the ladder, once the one before it has been beaten in the open game.
    pub fn challenge(&self) -> Option<(Character, NewGame<S::Rules>)> {
        Ladder::challenge_after(self.document(), self.shell.seat_against_bots()?)
            .filter(|_| !self.control().is_live())
    }

    /// In a copy of a live game, it would be taken for a rematch with the others.
    pub fn offers_rematch(&self) -> bool {
        let is_copy = self
            .page
            .live
            .offer_to_return(&self.shell.library.open().id)
            .is_some();
        self.document().outcome().is_some() && !self.page.reviewer.is_open() && !is_copy
    }
}
