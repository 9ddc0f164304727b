//! Who may do what. All of it follows from the game, the table and the page's mode.

use serde::{Deserialize, Serialize};

use super::PageRules;
use crate::Player;
use crate::app::live::Session;
use crate::app::storage::OpenDocument;
use crate::live::{Phase, Table};
use crate::play::history::StepId;
use crate::play::{Game, SeatNumber};

/// What a tap on the board does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Play,
    Edit,
    Inspect,
}

/// Who moves for a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sitter {
    /// A person at this screen.
    Here,
    /// With its level.
    Bot(u8),
    /// Someone else at a table, or the server's bot.
    Elsewhere,
}

/// What an action would mean for a live game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Harmless,
    /// It shows marks or a hint.
    Assist,
    /// It leads to editing, scripts, the inspector or a review.
    Study,
    /// It would change what only the server may.
    Alter,
}

#[derive(Clone, Copy)]
pub struct Control<'a, R: PageRules> {
    pub(super) open: &'a OpenDocument<Game<R>>,
    pub(super) session: Option<&'a Session<R>>,
    pub mode: Mode,
    pub(super) is_reviewing: bool,
    /// How many steps the game had when it was opened.
    pub(super) steps_at_arrival: usize,
}

impl<'a, R: PageRules> Control<'a, R> {
    fn game(&self) -> &'a Game<R> {
        &self.open.document
    }

    fn table(&self) -> Option<&'a Table<R>> {
        self.session?.table()
    }

    /// Whether the open game is one on a server.
    pub fn is_live(&self) -> bool {
        self.open.id.table().is_some()
    }

    fn sitter(&self, seat: SeatNumber) -> Sitter {
        let is_own_seat = self.session.and_then(Session::seat) == Some(seat);
        match self.game().seats.bot(seat) {
            _ if self.is_live() && !is_own_seat => Sitter::Elsewhere,
            Some(level) => Sitter::Bot(level),
            None => Sitter::Here,
        }
    }

    pub fn sitter_to_move(&self) -> Sitter {
        self.sitter(self.game().seat_to_move())
    }

    /// Whether a person at this screen makes any of a player's moves.
    fn is_played_here(&self, player: Player) -> bool {
        let mut seats = self.game().seats_of(player).into_iter();
        seats.any(|seat| self.sitter(seat) == Sitter::Here)
    }

    /// `None` unless the shown position is being played, and is not over.
    pub fn mover(&self) -> Option<Player> {
        (self.mode == Mode::Play && !self.game().is_over()).then(|| self.game().turn())
    }

    /// Whether the game is neither being edited, inspected nor reviewed.
    pub fn is_in_play(&self) -> bool {
        self.mode == Mode::Play && !self.is_reviewing
    }

    pub fn is_bots_turn(&self) -> bool {
        self.mover().is_some() && matches!(self.sitter_to_move(), Sitter::Bot(_))
    }

    /// Whose stone a tap would play.
    pub fn next_stone(&self) -> Option<Player> {
        self.mover()
            .filter(|_| !self.is_live() || self.session.is_some_and(Session::is_own_turn))
    }

    /// Without a connection, the stored game has to say.
    pub fn has_table_ended(&self) -> bool {
        match (self.session, self.table()) {
            (None, _) => false,
            (Some(session), _) if session.is_table_gone() => !self.open.is_unused(),
            (_, Some(table)) => table.phase() == Phase::Over,
            (_, None) => self.game().outcome().is_some(),
        }
    }

    /// Whether marks and hints may be shown.
    pub fn may_assist(&self) -> bool {
        let is_allowed = self.table().is_some_and(|table| table.setup.assist);
        !self.is_live() || is_allowed || self.has_table_ended()
    }

    /// Without a connection the clocks are only a guess: someone may have moved, or the server may
    /// be down, which costs no time. They run all the same, since usually the server's do.
    pub fn are_clocks_unconfirmed(&self) -> bool {
        let is_out_of_step = self.session.is_some_and(Session::is_out_of_step);
        is_out_of_step && self.game().terms.clock.is_some() && !self.has_table_ended()
    }

    /// Whether this page keeps a clock for the game. At a table the server does.
    pub fn has_clock_started(&self) -> bool {
        let game = self.game();
        let is_timed = !self.is_live() && game.terms.clock.is_some() && game.outcome().is_none();
        is_timed && game.moves_back().next().is_some()
    }

    /// The people at this screen who still take turns. There are none unless the game is ranked.
    fn people_playing(&self) -> Vec<Player> {
        let standings = self.game().standings();
        let everyone = standings.places().into_iter().map(|placing| placing.player);
        everyone
            .filter(|&player| standings.is_playing(player) && self.is_played_here(player))
            .collect()
    }

    /// Whether the people have all retired, and must wait for bots to settle the other places.
    pub(super) fn are_only_bots_left(&self) -> bool {
        let mut retired = self.game().standings().retired();
        retired.any(|player| self.is_played_here(player)) && self.people_playing().is_empty()
    }

    /// Whom Resign is for: the only person who still plays, or else a person who is to move.
    pub fn player_to_resign(&self) -> Option<Player> {
        if self.is_live() {
            let table = self
                .table()
                .filter(|table| table.phase() == Phase::Playing)?;
            let seat = self.session?.seat().filter(|&seat| !table.has_left(seat))?;
            return table
                .game
                .player_at(seat)
                .filter(|&own| table.game.standings().may_go_out(own));
        }
        let is_undecided =
            self.game().outcome().is_none() && !self.game().standings().has_unearned_win();
        let mover = self
            .mover()
            .filter(|_| is_undecided && self.is_in_earnest())?;
        match self.people_playing()[..] {
            [only] => Some(only),
            ref people => people.contains(&mover).then_some(mover),
        }
    }

    /// Whether a step was played by those at this screen, and not by whoever's game was brought here.
    fn is_own(&self, step: StepId) -> bool {
        !self.open.has_guests || step.0 >= self.steps_at_arrival
    }

    /// Whether a move from the shown step is played, and not only tried. Someone else's game can be
    /// played on from its end, and not from before that.
    pub(super) fn is_in_earnest(&self) -> bool {
        let history = self.game().history();
        let end = self.game().played_end();
        let goes_on_from_end = history.route(end, history.shown()).to_undo.is_empty();
        !self.is_reviewing && (self.is_own(end) || goes_on_from_end)
    }

    /// Whether Undo takes the game's last move back, and does not only step back from it.
    pub fn may_take_back(&self) -> bool {
        let shown = self.game().history().shown();
        !self.is_reviewing && shown == self.game().played_end() && self.is_own(shown)
    }

    fn is_bots_move(&self, step: StepId) -> bool {
        let seat = self.game().seat_that_made(step);
        seat.is_some_and(|seat| matches!(self.sitter(seat), Sitter::Bot(_)))
    }

    /// Undo passes over the bots' replies to a person's move. Otherwise it goes one step back.
    pub(super) fn step_for_undo(&self) -> Option<StepId> {
        let history = self.game().history();
        let by_hand = history
            .back_from(history.shown())
            .find(|&step| !self.is_bots_move(step));
        let answered = by_hand.filter(|&step| history.step(step).deed.is_play());
        history.parent(answered.unwrap_or(history.shown()))
    }

    /// The next step, or if it is a person's move, the last of the bots' replies to it.
    pub(super) fn step_for_redo(&self) -> Option<StepId> {
        let history = self.game().history();
        let next = history.next(history.shown())?;
        if self.is_bots_move(next) || !history.step(next).deed.is_play() {
            return Some(next);
        }
        let replies = history
            .on_from(next)
            .skip(1)
            .take_while(|&step| self.is_bots_move(step));
        Some(replies.last().unwrap_or(next))
    }
}
