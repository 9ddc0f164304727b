//! What the random tests check after each action: that everything which shows a result shows the same.

use super::FakeTab;
use super::live::setup;
use crate::app::document::load_at_once;
use crate::app::game::{GamePage, PageRules, Specifics, notations};
use crate::app::preview::Progress;
use crate::app::{BoardInput, Dialog, Document, Facts, Form, ScreenAction};
use crate::filotto::RowRule;
use crate::live::{GameKind, Setup};
use crate::notation::{self, Notation, Reading};
use crate::play::history::Scope;
use crate::play::{Game, Outcome, Rules, Teams, TimeControl};
use crate::{Player, text};

/// Some rules, teams and clock, on a board so small that games end.
pub fn random_setup(game: GameKind, random: &mut fastrand::Rng) -> Setup {
    let mut chosen = match (game, random.u8(..6)) {
        (GameKind::Hex, _) => Setup {
            game,
            n: 3,
            swap: random.bool(),
            ..Setup::default()
        },
        (_, 0) => setup(3, 2, 3),
        (_, 1) => Setup {
            rule: RowRule::Renju,
            ..setup(6, 2, 5)
        },
        (_, 2) => Setup {
            rule: RowRule::Exact,
            swap2: true,
            ..setup(5, 2, 4)
        },
        (_, 3) => Setup {
            stone_limit: Some(9),
            for_places: random.bool(),
            ..setup(5, 3, 3)
        },
        (_, 4) => Setup {
            for_places: random.bool(),
            ..setup(5, 4, 3)
        },
        _ => setup(5, 2, 3),
    };
    let players = chosen.seat_count();
    if players < 4 && !chosen.swap2 && random.u8(..3) == 0 {
        chosen.teams = Teams::dealt(players + random.u64(1..=2), players);
    }
    chosen.clock = random.bool().then_some(TimeControl {
        seconds: 60,
        increment: 2,
    });
    chosen
}

/// Mostly on a free cell of the mover's own row, which soon wins.
pub fn random_tap(game: &Game<impl Rules>, random: &mut fastrand::Rng) -> BoardInput {
    use crate::play::Position;

    let size = game.rules().size();
    let own_row = (0..size).map(|x| crate::Cell::new(x, game.turn().number() % size));
    let mut free = own_row.filter(|&cell| game.position().owner(cell).is_none());
    match free.next().filter(|_| random.u8(..4) > 0) {
        Some(cell) => super::tap(cell.x, cell.y),
        None => super::tap(random.u64(..size), random.u64(..size)),
    }
}

/// `None` for a game that is on, and `Some(None)` for a draw.
fn winner_of(game: &Game<impl Rules>) -> Option<Option<Player>> {
    game.outcome().map(Outcome::winner)
}

impl<S: Specifics> FakeTab<GamePage<S>> {
    #[track_caller]
    pub fn assert_one_result(&mut self) {
        self.assert_banner_agrees();
        assert_score_agrees(self.model.document());
        assert_records_agree(self.model.document());
        self.assert_notations_agree();
        self.assert_list_agrees();
    }

    fn assert_banner_agrees(&self) {
        let game = self.model.document();
        let names = self.model.names();
        let Some(banner) = names.banner() else {
            let is_at_end = game.history().shown() == game.played_end();
            let has_just_ended = is_at_end && game.outcome().is_some() && !game.shown().played_on;
            return assert!(!has_just_ended, "an ending has no banner");
        };
        let winner = winner_of(game);
        assert_eq!(banner.player, winner.flatten(), "{}", banner.sentence);
        let says_draw = [text::draw(), text::board_is_full()].contains(&&*banner.sentence);
        assert_eq!(says_draw, winner == Some(None), "{}", banner.sentence);
    }

    fn assert_notations_agree(&self) {
        let game = self.model.document();
        let reading = Reading {
            kind: Some(S::Rules::KIND),
            ..Reading::default()
        };
        for (notation, written) in notations(&self.model.shell) {
            let mut transcript = notation::read(&written, reading).unwrap();
            let read_back: Game<S::Rules> = notation::replay(&mut transcript).unwrap();
            // The others have only the moves, so they cannot tell a resignation.
            if notation == Notation::Sgf || read_back.outcome().is_some() {
                assert_eq!(winner_of(&read_back), winner_of(game), "{written}");
            }
        }
    }

    fn assert_list_agrees(&mut self) {
        if self.model.shell.screen.dialog().is_some() {
            self.act(ScreenAction::CloseDialog);
        }
        self.act(Dialog::Library);
        let library = &self.model.shell.library;
        let game = library.document();
        let listed = library.listed(&library.open().id);
        let summary = listed.map(|listed| listed.summary.as_ref().unwrap());
        let progress = summary.and_then(|summary| summary.facts.preview()?.progress.as_ref());
        let winner = match progress {
            Some(Progress::Won(seat)) => Some(game.player_at(seat.number)),
            Some(Progress::TeamWon(team)) => Some(Player::new(*team)),
            Some(Progress::Drawn) => Some(None),
            Some(Progress::ToMove(_)) | None => None,
        };
        assert_eq!(winner, winner_of(game), "the list has {progress:?}");
        self.act(ScreenAction::CloseDialog);
    }
}

/// A seat gains a point for each player who is placed below its own.
fn assert_score_agrees(game: &Game<impl Rules>) {
    let score = game.score();
    let before = &game.terms.score;
    let places = game.outcome().map_or(&[][..], |outcome| &outcome.places);
    assert_eq!(score.games - before.games, u32::from(!places.is_empty()));
    for seat in 1..=game.seat_count() {
        let own_place = game.place_of(game.player_at(seat).unwrap());
        let below = places.iter().filter(|other| Some(other.place) > own_place);
        let gained = score.points_of(seat) - before.points_of(seat);
        assert_eq!(gained as usize, below.count(), "seat {seat}");
    }
}

fn assert_records_agree<R: PageRules>(game: &Game<R>) {
    let scopes = [Scope::Shown, Scope::History];
    let shared = scopes
        .map(Form::File)
        .into_iter()
        .chain(scopes.map(Form::Link));
    for form in shared.chain([Form::Whole]) {
        let record = game.to_json(form);
        let read_back = load_at_once(&mut *R::read(&record, Vec::new()).unwrap()).unwrap();
        assert_eq!(read_back.outcome(), game.outcome(), "{record}");
        assert_eq!(read_back.score(), game.score(), "{record}");
    }
}
