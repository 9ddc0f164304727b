//! A game, as it is stored, listed and opened.

use super::facts::GameFacts;
use crate::Cell;
use crate::app::Document;
use crate::app::document::{Loader, merged};
use crate::filotto::record::{OpenError, Record};
use crate::filotto::{self, Chunk, EDITS_AT_ONCE, Edit, Game, Preset, Seats, Step, StepKind};
use crate::play::history::{Scope, StepId, Tree};
use crate::review::Reviewable;
use crate::text;

impl Document for Game {
    type Step = Step;
    type Seats = Seats;
    type Facts = GameFacts;

    fn first() -> Self {
        Self::new(Preset::Gomoku.rules())
    }

    fn blank(&self) -> Self {
        Self::new(self.rules())
    }

    fn is_blank(&self) -> bool {
        self.log().len() == 1 && self.history().step_count() == 1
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

    fn merged_seats(mut ours: Seats, theirs: Seats, base: &Seats) -> Seats {
        for player in theirs.players().chain(base.players()) {
            let their_seat = theirs.seat(player);
            let base_seat = base.seat(player);
            let seat = ours.seat_mut(player);
            seat.name = merged(seat.name.clone(), their_seat.name, &base_seat.name);
            seat.colour = merged(seat.colour, their_seat.colour, &base_seat.colour);
            seat.bot = merged(seat.bot, their_seat.bot, &base_seat.bot);
        }
        ours
    }

    fn absorb(&mut self, other: &Self) {
        self.take_choices_from(other);
        self.take_review_from(other);
    }

    fn facts(&self) -> GameFacts {
        GameFacts::of(self)
    }

    fn history(&self) -> &Tree<Step> {
        Game::history(self)
    }

    fn show(&mut self, step: StepId) {
        Game::show(self, step);
    }

    fn is_settled(&self) -> bool {
        Game::is_settled(self)
    }

    fn is_move(&self, step: StepId) -> bool {
        matches!(
            self.history().step(step).kind,
            StepKind::Move | StepKind::Exit
        )
    }

    fn is_script(&self, step: StepId) -> bool {
        self.history().step(step).kind == StepKind::Script
    }

    fn is_bots_move(&self, step: StepId) -> bool {
        let Some(Edit::Place(player, _)) = self.only_edit_of(step) else {
            return false;
        };
        self.is_move(step) && self.seats.bot(player).is_some()
    }

    fn last_move(&self) -> Option<Cell> {
        Game::last_move(self)
    }

    fn record_size(&self) -> usize {
        self.log().len()
    }

    fn to_json(&self) -> String {
        Record::of(self).to_json()
    }

    fn to_shared_json(&self, scope: Scope, with_review: bool) -> String {
        let mut record = Record::shared(self, scope);
        if !with_review {
            record.review = Default::default();
        }
        record.to_json()
    }

    fn outline(&self) -> String {
        Record::outline(self).to_json()
    }

    fn chunks(&self) -> Vec<Chunk> {
        self.log().chunks()
    }

    fn load(json: &str, chunks: Vec<String>) -> Result<Box<dyn Loader<Self>>, String> {
        let with_chunks = |mut record: Record| {
            record.script.extend(chunks);
            record
        };
        load_record(Record::from_json(json).map(with_chunks))
    }
}

fn load_record(record: Result<Record, OpenError>) -> Result<Box<dyn Loader<Game>>, String> {
    match record.and_then(filotto::load::Loader::new) {
        Ok(loader) => Ok(Box::new(GameLoader(Some(loader)))),
        Err(error) => Err(text::filotto::open_error(&error)),
    }
}

/// It is empty once it has given its game away.
struct GameLoader(Option<filotto::load::Loader>);

impl Loader<Game> for GameLoader {
    fn advance(&mut self) -> Result<Option<Game>, String> {
        let Some(loader) = &mut self.0 else {
            return Ok(None);
        };
        match loader.advance(EDITS_AT_ONCE) {
            Ok(false) => Ok(None),
            Ok(true) => Ok(self.0.take().map(filotto::load::Loader::finish)),
            Err(error) => Err(text::filotto::open_error(&error)),
        }
    }

    fn progress(&self) -> f64 {
        self.0.as_ref().map_or(1.0, filotto::load::Loader::progress)
    }
}
