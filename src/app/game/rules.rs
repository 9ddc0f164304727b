//! A game as a page's document.

use super::Character;
use crate::app::document::Loader;
use crate::app::{Document, Facts, Form};
use crate::live::Setup;
use crate::notation::{self, Heading, Kind};
use crate::play::history::{StepId, Tree};
use crate::play::{Chunk, Deed, Game, Seats, Step, Terms};
use crate::worker::protocol::Searchable;
use crate::{Cell, Player};

/// Rules that a page can offer: they have a bot, tables, notations, a record and words. The
/// default ones are what a new visitor finds.
pub trait PageRules:
    Searchable
    + Default
    + TryFrom<Setup, Error = String>
    + TryFrom<Heading, Error = notation::Error>
    + TryInto<Heading>
{
    const FORMAT: &str;
    /// What other programs' records call it.
    const KIND: Kind;
    /// Its bots with their levels, the weakest first.
    const CHARACTERS: &[(u8, Character)];
    /// The levels that someone who plays alone climbs through.
    const LADDER: &[u8] = &[];

    type Facts: Facts;

    fn first_game() -> Game<Self> {
        Game::new(Self::default(), Terms::default())
    }
    fn facts(game: &Game<Self>) -> Self::Facts;
    fn write(game: &Game<Self>, form: Form) -> String;
    fn read(json: &str, chunks: Vec<String>) -> Result<Box<dyn Loader<Game<Self>>>, String>;

    /// What [`Form::Outline`] leaves out.
    fn chunks(_: &Game<Self>) -> Vec<Chunk> {
        Vec::new()
    }

    /// Of a player's stones, as CSS has it.
    fn colour_of(game: &Game<Self>, player: Player) -> String;

    /// For a player who has none of their own.
    fn default_name(player: Player) -> String;
    fn character(level: u8) -> Option<Character> {
        let found = Self::CHARACTERS.iter().find(|&&(own, _)| own == level);
        found.map(|&(_, character)| character)
    }

    /// Whether a win under these rules climbs the ladder.
    fn has_ladder(self) -> bool {
        false
    }

    fn level_name(level: u8) -> Option<&'static str> {
        Self::character(level).map(Character::level_name)
    }

    /// The board, the players and the like, in a few words.
    fn describe(game: &Game<Self>) -> String;

    /// How a game is won, in a sentence.
    fn how_to_win(self) -> String;

    /// What a winner's stones have made.
    fn what_has_won(game: &Game<Self>, name_cell: &dyn Fn(Cell) -> String) -> String;

    /// What makes a player's stone on a cell a foul, if it is one.
    fn foul_at(_: &Game<Self>, _: Player, _: Cell) -> Option<&'static str> {
        None
    }

    /// What the players should know as a game nears its last stone.
    fn countdown(_: &Game<Self>) -> Option<String> {
        None
    }

    /// For a step that is no move, and changes the board.
    fn describe_edit(game: &Game<Self>, step: StepId) -> String;
}

impl<R: PageRules> Document for Game<R> {
    const FORMAT: &str = R::FORMAT;

    type Step = Step<R>;
    type Facts = R::Facts;

    fn first() -> Self {
        R::first_game()
    }

    /// Its bots keep their seats.
    fn blank(&self) -> Self {
        let mut blank = Self::new(self.rules(), Terms::default());
        for seat in self.seats.numbers() {
            blank.seats.seat_mut(seat).bot = self.seats.bot(seat);
        }
        blank
    }

    /// Names that were typed are worth keeping.
    fn is_blank(&self) -> bool {
        let is_unnamed = |seat| self.seats.name(seat).is_empty();
        Self::is_blank(self) && self.seats.numbers().all(is_unnamed)
    }

    fn title(&self) -> &str {
        &self.title
    }

    fn set_title(&mut self, title: String) {
        self.title = title;
    }

    fn seats(&self) -> Seats {
        self.seats.clone()
    }

    fn set_seats(&mut self, seats: Seats) {
        self.seats = seats;
    }

    fn mark_as_played(&mut self, end: StepId) {
        self.history_mut().mark_as_played(end);
    }

    fn absorb(&mut self, other: &Self) {
        Self::absorb(self, other);
    }

    fn facts(&self) -> R::Facts {
        R::facts(self)
    }

    fn history(&self) -> &Tree<Step<R>> {
        Self::history(self)
    }

    fn show(&mut self, step: StepId) {
        Self::show(self, step);
    }

    fn is_settled(&self) -> bool {
        Self::is_settled(self)
    }

    fn is_script(&self, step: StepId) -> bool {
        self.history().step(step).deed == Deed::Script
    }

    fn last_move(&self) -> Option<Cell> {
        Self::last_move(self)
    }

    fn record_size(&self) -> usize {
        self.log().edit_count().max(self.history().step_count())
    }

    fn to_json(&self, form: Form) -> String {
        R::write(self, form)
    }

    fn chunks(&self) -> Vec<Chunk> {
        R::chunks(self)
    }

    fn load(json: &str, chunks: Vec<String>) -> Result<Box<dyn Loader<Self>>, String> {
        R::read(json, chunks)
    }
}
