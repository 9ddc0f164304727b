//! Places, matches, resigning, the clock, and what the list of games says of them.

use super::{FakeTab, filotto, hex_game, tap};
use crate::app::filotto::{Choice, FilottoPage, Layout, NewGame, SettingsAction};
use crate::app::game::Form;
use crate::app::game::PlayAction;
use crate::app::{Action, Dialog, Document, Facts, FactsOf, Page, ScreenAction, Travel};
use crate::filotto::bot::Level;
use crate::play::{Terms, TimeControl};

use crate::worker::protocol::Search;
use crate::{Player, Rules};

pub const ONE_MINUTE: TimeControl = TimeControl {
    seconds: 60,
    increment: 2,
};

fn player(number: u64) -> Player {
    Player::new(number).unwrap()
}

/// Three in a row on 9 × 9, between people.
pub fn contest(players: u64, for_places: bool, clock: Option<TimeControl>) -> FakeTab<FilottoPage> {
    let mut tab = filotto();
    tab.act(NewGame {
        rules: Rules::new(9, players, 3).unwrap().into(),
        starter: Player::FIRST,
        line_up: Default::default(),
        terms: Terms::new(for_places, clock),
    });
    tab
}

impl FakeTab<FilottoPage> {
    /// Whoever is to move adds a stone to a row of their own, so many times.
    pub fn build_rows(&mut self, moves: usize) {
        for _ in 0..moves {
            let game = self.model.document();
            let length = game.board().stones(game.turn()).count() as u64;
            self.act(tap(length, 2 * (game.turn().number() - 1)));
        }
    }

    pub fn places<const PLAYERS: usize>(&self) -> [Option<u64>; PLAYERS] {
        std::array::from_fn(|index| self.model.place_to_show(player(index as u64 + 1)))
    }

    pub fn seconds_left(&self, number: u64) -> u64 {
        self.model.time_left(player(number)).unwrap().div_ceil(1000)
    }
}

/// The players and the result of the newest game in the list.
pub fn listed<P: Page>(tab: &mut FakeTab<P>) -> (String, Option<String>) {
    tab.act(Dialog::Library);
    let newest = &tab.model.shell.library.listing().unwrap()[0];
    let facts = &newest.summary.as_ref().unwrap().facts;
    facts.preview().unwrap().describe(FactsOf::<P>::name_of)
}

#[test]
fn for_places_a_winner_retires_and_the_others_go_on() {
    let mut tab = contest(3, true, None);
    tab.build_rows(7);
    assert_eq!(tab.notice(), "Player 1 is 1st. The others play on.");
    tab.act(tap(8, 8));
    tab.act(tap(8, 7));
    tab.reload();
    assert_eq!(tab.model.document().turn(), player(2));
    assert_eq!(tab.places(), [Some(1), None, None]);
    tab.act(tap(6, 8));
    tab.act(tap(2, 4));
    assert_eq!(tab.places(), [Some(1), Some(3), Some(2)]);
    assert_eq!(tab.banner().sentence, "Player 1 wins");
    assert!(!tab.model.document().shown().may_play_on());

    tab.run("v 1\nv 2\nv 3");
    assert_eq!(tab.output(), "1\n0\n1\n");
    tab.act(Travel::Undo);
    assert_eq!(tab.places(), [Some(1), None, None]);
}

#[test]
fn a_winner_whose_row_is_erased_plays_again() {
    let mut tab = contest(3, true, None);
    tab.build_rows(7);
    tab.run("e 0 0");
    assert_eq!(tab.places(), [None; 3]);
}

#[test]
fn assist_marks_no_cell_for_a_player_who_has_retired() {
    let mut tab = contest(3, true, None);
    tab.build_rows(7);
    tab.act(SettingsAction::SetLayout(Layout::Play));
    tab.act(SettingsAction::ToggleAssist);
    let area = tab.model.document().shape().area();
    let marked: Vec<Player> = tab
        .model
        .scene()
        .marks_in(area)
        .iter()
        .map(|mark| mark.player)
        .collect();
    assert_eq!(marked, [player(2), player(3)]);
    assert_eq!(tab.model.scene().threats_in(area).len(), 2);
}

#[test]
fn a_match_keeps_its_score_and_terms_and_the_start_rotates() {
    let mut tab = contest(3, true, Some(ONE_MINUTE));
    tab.build_rows(8);
    tab.act(PlayAction::Rematch);
    tab.reload();
    assert_eq!(tab.model.document().turn(), player(2));
    assert_eq!(tab.seconds_left(1), 60);
    tab.build_rows(8);
    let score = tab.model.document().score();
    let points = [1, 2, 3].map(|number| score.points_of(number));
    assert_eq!((score.games, points), (2, [2, 3, 1]));

    tab.act(
        Form::<Choice>::like(tab.model.shell.library.open(), None, Default::default())
            .read()
            .unwrap(),
    );
    assert!(tab.model.document().score().is_empty());
    assert_eq!(tab.model.document().turn(), player(1));
}

#[test]
fn whoever_resigns_is_out_and_the_last_one_left_wins() {
    let mut tab = contest(3, false, None);
    tab.act(PlayAction::Resign);
    assert_eq!(tab.notice(), "Player 1 resigns");
    tab.build_rows(2);
    tab.act(PlayAction::GiveTurn(player(1)));
    assert_eq!(tab.model.document().turn(), player(2));
    tab.act(PlayAction::Resign);
    tab.reload();
    assert_eq!(tab.banner().reason.unwrap(), "Player 2 resigns");
    assert_eq!(tab.banner().sentence, "Player 3 wins");
    assert_eq!(tab.places(), [Some(3), Some(2), Some(1)]);
    assert_eq!(tab.model.document().starter(), player(1));

    tab.act(Travel::Undo);
    tab.act(PlayAction::Resign);
    assert_eq!(tab.model.document().history().step_count(), 5);
}

#[test]
fn the_only_person_may_resign_on_a_bots_turn_and_the_bots_then_hurry() {
    let mut tab = contest(3, true, None);
    for number in [2, 3] {
        tab.act(PlayAction::Seat(number, Some(Level::Master.number())));
    }
    tab.build_rows(1);
    tab.act(PlayAction::Resign);
    assert_eq!(tab.places(), [Some(3), None, None]);
    tab.answer_search();
    let request = &tab.searches[0];
    assert!(matches!(request.search, Search::Move(..)) && request.milliseconds == 100);
    while !tab.model.document().is_over() {
        tab.answer_search();
    }
    assert_eq!(tab.model.document().board().stones(player(1)).count(), 1);

    tab.act(Travel::Undo);
    assert_eq!(tab.places(), [None; 3]);
}

#[test]
fn the_clock_runs_from_the_first_move_and_puts_out_whoever_has_no_time() {
    let mut tab = contest(3, false, Some(ONE_MINUTE));
    tab.wait(100_000.0);
    tab.build_rows(1);
    tab.wait(10_000.0);
    assert_eq!([1, 2].map(|seat| tab.seconds_left(seat)), [62, 50]);
    tab.build_rows(1);
    tab.wait(59_000.0);
    assert_eq!(tab.places(), [None; 3]);
    tab.wait(1_000.0);
    assert_eq!(tab.notice(), "Player 3 is out of time");
    assert_eq!(tab.model.document().turn(), player(1));
    assert_eq!([2, 3].map(|seat| tab.seconds_left(seat)), [52, 0]);
}

#[test]
fn the_clock_waits_while_nobody_can_move_and_a_reload_gives_no_time_back() {
    let mut tab = contest(2, false, Some(ONE_MINUTE));
    tab.build_rows(1);
    tab.wait(20_000.0);
    tab.act(Dialog::Help);
    tab.wait(100_000.0);
    tab.act(ScreenAction::CloseDialog);
    tab.wait(10_000.0);
    tab.send(Action::Hide);
    tab.wait(100_000.0);
    tab.reload();
    assert_eq!(tab.seconds_left(2), 30);
    tab.stop();
    tab.wait(100_000.0);
    tab.build_rows(1);
    assert_eq!(tab.seconds_left(2), 32);
}

#[test]
fn neither_an_edit_nor_giving_the_turn_away_gives_time_back() {
    let mut tab = contest(2, false, Some(ONE_MINUTE));
    tab.build_rows(1);
    tab.wait(20_000.0);
    tab.act(PlayAction::GiveTurn(player(1)));
    tab.wait(5_000.0);
    tab.act(PlayAction::GiveTurn(player(2)));
    tab.run("i 1 8 8");
    assert_eq!([1, 2].map(|seat| tab.seconds_left(seat)), [57, 40]);
}

#[test]
fn a_bot_that_is_short_of_time_thinks_less() {
    let three_seconds = TimeControl {
        seconds: 3,
        increment: 0,
    };
    let mut tab = contest(2, false, Some(three_seconds));
    tab.act(PlayAction::Seat(2, Some(Level::Master.number())));
    tab.build_rows(1);
    assert!(tab.searches[0].milliseconds <= 101);
}

#[test]
fn the_list_has_the_players_result_and_stones_of_a_games_end() {
    let mut tab = contest(3, false, None);
    tab.act(PlayAction::Rename(1, "Ada".into()));
    tab.build_rows(7);
    tab.act(PlayAction::Seat(3, Some(Level::Strong.number())));
    tab.act(Travel::ToStart);
    let (players, result) = listed(&mut tab);
    assert_eq!(players, "Ada, Player 2, Strong bot 3");
    assert_eq!(result.unwrap(), "Ada wins");
    let facts = tab.model.document().facts();
    let first_stones = facts.preview().unwrap().thumbnail.stones.last().unwrap();
    assert_eq!(first_stones.cells, [(0, 8), (1, 8), (2, 8)]);
}

#[test]
fn in_hex_the_score_follows_a_player_to_the_other_side() {
    let mut tab = hex_game(11, false, Some(ONE_MINUTE));
    tab.act(tap(1, 1));
    tab.wait(60_000.0);
    tab.reload();
    assert_eq!(listed(&mut tab).1.unwrap(), "Blue wins");
    tab.act(PlayAction::Rematch);
    tab.act(PlayAction::Resign);
    assert_eq!(tab.banner().reason.unwrap(), "Blue resigns");
    let score = tab.model.document().score();
    assert_eq!([1, 2].map(|seat| score.points_of(seat)), [0, 2]);
}
