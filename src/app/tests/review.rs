//! The review, the variations, and other programs' records, on both pages.

use super::{Browser, FakeTab, file, filotto, tap};
use crate::Player;
use crate::app::filotto::{ConsoleAction, FilottoPage};
use crate::app::game::{GameAction, GamePage, Names, PlayAction, Specifics};
use crate::app::hex::HexPage;
use crate::app::review::{Attempt, Choice, PracticeAction, ReviewAction};
use crate::app::{Action, Document, FileAction, Form, Travel};
use crate::filotto;
use crate::filotto::bot::Level;
use crate::filotto::bot::search::network::Network;
use crate::play::history::StepId;
use crate::review::Review;

/// The second player leaves an open three alone at move 6.
const GAME: &str = "h8 h9 i8 i9 j8 a1 g8 f8 k8";
const REVIEWED: &str = include_str!("../../../tests/formats/record-2-review.json");
const REVIEWED_BY_NETWORK: &str = include_str!("../../../tests/formats/record-2-network.json");

impl<S: Specifics> FakeTab<GamePage<S>> {
    fn review(&mut self, action: ReviewAction) {
        self.act(action);
    }

    fn shown(&self) -> usize {
        self.model.document().history().shown().0
    }

    fn answer_until_losing_move_is_named(&mut self) {
        while self
            .model
            .page
            .reviewer
            .review()
            .losing_moves_so_far()
            .is_empty()
        {
            self.answer_search();
        }
    }

    fn losing_move(&self) -> usize {
        self.model.page.reviewer.review().losing_moves()[0]
            .played
            .number
    }
}

fn reviewed() -> FakeTab<FilottoPage> {
    let mut tab = filotto();
    tab.act(file("game.txt", GAME));
    tab.review(ReviewAction::Start);
    tab.answer_all();
    tab
}

#[test]
fn a_review_says_which_player_is_its_reader() {
    let tab = reviewed();
    let names = Names {
        own_seat: Some(2),
        ..tab.model.names()
    };
    let reviewer = &tab.model.page.reviewer;
    let findings = reviewer.describe_findings(names);
    assert!(findings.starts_with("You lost the game at move 6"));
    let mistake = reviewer.mistake_at(StepId(6)).unwrap();
    let task = names.attempt(mistake, Attempt::Awaited);
    assert!(task.starts_with("Player 2 (you) played"), "{task}");
}

#[test]
fn a_review_can_be_stopped_and_what_it_has_found_outlasts_a_reload() {
    let mut tab = filotto();
    tab.act(file("game.txt", GAME));
    tab.review(ReviewAction::Start);
    let at_first = tab.model.page.reviewer.review().searches_left();
    tab.answer_search();
    tab.act(Travel::ToStart);
    tab.answer_until_losing_move_is_named();
    tab.act(Action::Stop);
    tab.answer_all();
    let left = tab.model.page.reviewer.review().searches_left();
    assert!((1..at_first - 1).contains(&left));

    tab.reload();
    tab.review(ReviewAction::Start);
    assert_eq!(tab.model.page.reviewer.review().searches_left(), left);
    tab.answer_all();
    assert_eq!((tab.losing_move(), tab.shown()), (6, 0));
    assert!(
        tab.model
            .shell
            .screen
            .announcement()
            .starts_with("Player 2 lost the game at move 6")
    );
    tab.act(FileAction::Share);
    assert!(!tab.link.as_ref().unwrap().contains("review"));
}

#[test]
fn the_losing_move_is_named_after_two_full_searches() {
    let mut tab = filotto();
    tab.act(file("game.txt", GAME));
    tab.review(ReviewAction::Start);
    tab.answer_until_losing_move_is_named();
    assert_eq!(tab.losing_move(), 6);
    assert!(tab.model.document().analyses.count() <= 2);
    assert!(tab.model.page.reviewer.review().searches_left() > 4);
}

#[test]
fn a_stored_review_names_its_network() {
    let mut tab = reviewed();
    tab.reload();
    let name = Network::built_in(2, 5, crate::filotto::RowRule::Freestyle)
        .name
        .as_str();
    assert_eq!(tab.model.document().analyses.networks(), [name].into());
}

#[test]
fn the_samples_of_a_reviewed_game_open_whole() {
    assert_opens_whole(REVIEWED);
    assert_opens_whole(REVIEWED_BY_NETWORK);
}

fn assert_opens_whole(sample: &str) {
    let mut tab = filotto();
    tab.act(file("game.json", sample));
    let game: &filotto::Game = tab.model.document();
    assert_eq!(game.to_json(Form::Whole), sample.trim_end());
    let review = Review::of(game).unwrap();
    assert_eq!(
        (
            review.searches_left(),
            review.losing_moves()[0].played.number
        ),
        (0, 6)
    );
    assert_eq!(tab.model.document().history().list_rows().len(), 11);
}

#[test]
fn trying_again_judges_each_new_move_and_no_bot_answers_it() {
    let mut tab = reviewed();
    tab.act(PlayAction::Seat(1, Some(Level::Master.number())));
    tab.review(ReviewAction::Practise(PracticeAction::Begin(
        Player::new(2).unwrap(),
    )));
    while tab
        .model
        .page
        .reviewer
        .practised_mistake()
        .unwrap()
        .played
        .number
        < 6
    {
        tab.review(ReviewAction::Practise(PracticeAction::NextMistake));
    }
    assert_eq!(
        (
            tab.shown(),
            tab.model.page.reviewer.attempt(tab.model.document())
        ),
        (5, Some(Attempt::Awaited))
    );
    assert!(
        tab.model
            .page
            .reviewer
            .overlay(tab.model.document())
            .advice
            .moves
            .is_empty()
    );
    let best = tab.model.page.reviewer.practised_mistake().unwrap().better[0]
        .cell()
        .unwrap();
    for (x, y, attempt) in [
        (0, 0, Attempt::Same),
        (14, 14, Attempt::Bad(0.01)),
        (best.x, best.y, Attempt::Best),
    ] {
        tab.review(ReviewAction::Practise(PracticeAction::Retry));
        tab.act(tap(x, y));
        tab.answer_all();
        assert_eq!(
            (
                tab.model.page.reviewer.attempt(tab.model.document()),
                tab.columns().len()
            ),
            (Some(attempt), 6)
        );
    }
    tab.review(ReviewAction::Practise(PracticeAction::NextMistake));
    assert_eq!(
        (
            tab.model.page.reviewer.attempt(tab.model.document()),
            tab.notice()
        ),
        (None, "That was the last mistake.")
    );
    assert_eq!(tab.losing_move(), 6);
}

impl<S: Specifics> FakeTab<GamePage<S>> {
    fn assert_tap_on_better_move_replaces_mistake(&mut self) {
        let losing = self.model.page.reviewer.review().losing_moves()[0];
        let (before, mistake, mover) = (losing.entry.step, losing.played.step, losing.entry.mover);
        self.act(Travel::To(mistake));
        let cell = self
            .model
            .page
            .reviewer
            .overlay(self.model.document())
            .advice
            .moves[0]
            .cell()
            .unwrap();
        self.act(tap(cell.x, cell.y));
        let game = self.model.document();
        let shown = game.history().shown();
        assert_eq!(game.history().parent(shown), Some(before));
        assert_eq!(game.shown().stone(), Some((mover, cell)));
    }
}

#[test]
fn a_tap_on_the_better_move_tries_it_in_place_of_the_mistake() {
    reviewed().assert_tap_on_better_move_replaces_mistake();

    let mut tab: FakeTab<HexPage> = Browser::default().open();
    tab.act(file(
        "game.sgf",
        "(;FF[4]GM[11]SZ[3];B[a1];W[b2];B[b1];W[c1];B[a2];W[a3])",
    ));
    tab.review(ReviewAction::Start);
    tab.answer_all();
    tab.assert_tap_on_better_move_replaces_mistake();
}

#[test]
fn the_running_analysis_follows_the_board_and_gives_way_to_a_hint() {
    let mut tab = reviewed();
    tab.review(ReviewAction::Set(Choice::Analysis(true)));
    tab.act(Travel::To(StepId(2)));
    tab.act(Travel::To(StepId(7)));
    tab.answer_all();
    assert!(
        tab.model
            .page
            .reviewer
            .describe_lost_position(tab.model.names())
            .unwrap()
            .ends_with("That is proven.")
    );
    tab.act(Travel::To(StepId(2)));
    assert!(
        tab.model
            .page
            .reviewer
            .running_analysis(tab.model.document())
            .is_none()
    );
    tab.act(GameAction::ToggleHint);
    tab.answer_all();
    assert!(tab.model.page.bots.hint().is_some());
    assert_eq!(
        tab.model
            .page
            .reviewer
            .running_analysis(tab.model.document())
            .unwrap()
            .0
            .candidates
            .len(),
        3
    );
}

#[test]
fn the_chosen_time_is_the_bots_too() {
    let mut tab = filotto();
    tab.review(ReviewAction::Set(Choice::ThinkingTime(3000)));
    tab.reload();
    tab.act(PlayAction::Seat(1, Some(Level::Master.number())));
    assert_eq!(tab.searches[0].milliseconds, 3000);
}

#[test]
fn variations_are_promoted_and_deleted_and_the_game_as_played_stays() {
    let mut tab = reviewed();
    tab.act(Travel::To(StepId(5)));
    tab.act(tap(6, 7));
    assert!(!tab.model.document().history().is_on_main_line());
    tab.review(ReviewAction::NextVariation);
    assert!(tab.shown() == 6 && !tab.model.document().history().shows_variation());
    tab.review(ReviewAction::NextVariation);
    tab.review(ReviewAction::Promote);
    assert_eq!(tab.model.page.reviewer.review().moves().count(), 6);

    tab.reload();
    assert!(
        tab.model.document().history().is_on_main_line()
            && tab.model.document().history().is_played(StepId(9))
    );
    tab.review(ReviewAction::DeleteVariation);
    tab.reload();
    assert_eq!(
        (
            tab.shown(),
            tab.model.document().history().list_rows().len()
        ),
        (5, 10)
    );
    assert_eq!(tab.model.document().history().main_end(), StepId(9));
}

#[test]
fn a_game_is_played_once_it_ends_unless_a_move_is_taken_back() {
    let mut tab = filotto();
    let played_end = |tab: &FakeTab<FilottoPage>| tab.model.document().history().played_end();
    tab.play(&[0, 9, 1, 10, 2, 11, 3, 12, 4]);
    tab.act(Travel::Back);
    tab.play(&[6]);
    assert_eq!(played_end(&tab), Some(StepId(9)));
    tab.review(ReviewAction::ToMainLine);
    tab.act(Travel::ToEnd);
    tab.act(Travel::Undo);
    tab.play(&[7, 13]);
    assert_eq!(played_end(&tab), Some(StepId(12)));
}

#[test]
fn a_record_is_told_by_its_contents_and_leads_to_its_own_page() {
    let mut tab = filotto();
    tab.act(file(
        "game.txt",
        include_str!("../../../tests/records/gomoku.sgf"),
    ));
    assert_eq!(tab.model.names().player(Player::FIRST), "Alpha");
    tab.run("h8i9");
    assert_eq!(tab.columns(), [7, 8]);
    tab.act(ConsoleAction::Prompt("s1".into()));
    assert_eq!(tab.model.page.own.console.transcript().rejected(), 1);
    tab.act(file("letter.sgf", "Dear Ada,\nit is your move."));
    assert!(
        tab.notice()
            .starts_with("“letter.sgf” is no record or script")
    );
    assert_eq!(*tab.model.page.own.console.script().text, "h8i9");
    tab.act(file(
        "renju.psq",
        include_str!("../../../tests/records/psq-renju-overline.psq"),
    ));
    assert_eq!(
        tab.model.document().rules(),
        crate::filotto::Preset::Renju.rules()
    );
    assert_eq!(tab.banner().sentence, "beta.zip wins");

    for hex in [
        "(;GM[11];B[a1])",
        "1.a3 2.swap",
        include_str!("../../../tests/formats/hex-2.json"),
    ] {
        tab.act(file("game", hex));
        assert_eq!(tab.next_page.take(), Some("Hex"));
    }
}

#[test]
fn hex_is_reviewed_by_the_same_code() {
    let mut tab: FakeTab<HexPage> = Browser::default().open();
    tab.act(file("", "h8 i9"));
    assert_eq!(tab.model.document().position().free_spots().count(), 119);
    tab.act(file(
        "",
        "(;GM[11]SZ[3];B[a1];W[b2];B[b1];W[c1];B[a2];W[a3])",
    ));
    tab.review(ReviewAction::Start);
    tab.answer_all();
    assert_eq!(
        tab.model.shell.screen.announcement(),
        "Blue lost the game at move 1, a1. That is proven."
    );
    tab.act(file("", "(;GM[4];B[hh])"));
    assert_eq!(tab.next_page, Some("Filotto"));
}
