//! Two tabs over one storage.

use super::contest::{ONE_MINUTE, contest};
use super::play::new_game;
use super::{FakeTab, filotto};
use crate::Player;
use crate::app::filotto::{ConsoleAction, FilottoPage};
use crate::app::game::PlayAction;
use crate::app::{Action, CameraMove, LibraryAction, Travel};
use crate::filotto::Preset;
use crate::play::Colour;

/// Both have the same game open, with stones in columns 0 and 1.
fn two_tabs() -> [FakeTab<FilottoPage>; 2] {
    let mut first = filotto();
    first.play(&[0, 1]);
    let second = first.browser.open();
    [first, second]
}

#[test]
fn stepping_back_in_one_tab_and_moving_in_the_other_makes_no_copy() {
    let [mut reader, mut player] = two_tabs();
    reader.act(Travel::Back);
    player.play(&[2]);
    reader.act(Travel::Back);
    assert!(reader.columns().is_empty());
    assert_eq!(player.columns(), [0, 1, 2]);
    assert_eq!(player.listed_titles(), [""]);

    reader.reload();
    player.reload();
    assert!(reader.columns().is_empty());
    assert_eq!(player.columns(), [0, 1, 2]);
    reader.act(Travel::ToEnd);
    assert_eq!(reader.columns(), [0, 1, 2]);
}

#[test]
fn a_rename_in_one_tab_and_a_move_in_the_other_make_one_game_in_either_order() {
    for renames_first in [true, false] {
        let [mut namer, mut player] = two_tabs();
        if renames_first {
            namer.rename("Sunday");
        }
        player.play(&[2]);
        namer.rename("Sunday");
        assert_eq!(namer.listed_titles(), ["Sunday"]);
        player.play(&[3]);
        assert_eq!(player.title(), "Sunday");
        namer.reload();
        assert_eq!(namer.columns(), [0, 1, 2, 3]);
    }
}

#[test]
fn a_name_given_in_one_tab_outlasts_a_colour_and_a_move_in_the_other() {
    let [mut namer, mut player] = two_tabs();
    namer.act(PlayAction::Rename(1, "Ada".into()));
    player.act(PlayAction::Recolour(
        Player::FIRST,
        Colour::from_hex(0x123456),
    ));
    player.play(&[2]);
    assert_eq!(
        player
            .model
            .document()
            .seats
            .colour(Player::FIRST)
            .to_string(),
        "#123456"
    );
    assert_eq!(player.model.names().player(Player::FIRST), "Ada");
}

#[test]
fn the_same_move_in_both_tabs_makes_no_copy() {
    let [mut first, mut second] = two_tabs();
    first.play(&[2]);
    second.play(&[2]);
    assert_eq!(second.listed_titles(), [""]);
}

#[test]
fn different_moves_make_a_copy_and_each_tab_keeps_its_own() {
    let [mut first, mut second] = two_tabs();
    first.play(&[5]);
    second.play(&[9]);
    assert!(second.notice().contains("Both versions are kept"));
    assert_eq!(second.listed_titles(), ["Gomoku (copy)", ""]);
    first.reload();
    second.reload();
    assert_eq!(first.columns(), [0, 1, 5]);
    assert_eq!(second.columns(), [0, 1, 9]);
}

#[test]
fn a_game_deleted_in_one_tab_is_stored_whole_by_a_move_in_the_other() {
    let [mut deleter, mut player] = two_tabs();
    deleter.act(LibraryAction::Delete(
        deleter.model.shell.library.open().id.clone(),
    ));
    player.play(&[2]);
    player.reload();
    assert_eq!(player.columns(), [0, 1, 2]);
}

#[test]
fn a_new_tab_opens_the_game_that_was_played_last() {
    let [mut first, mut second] = two_tabs();
    second.act(new_game(Preset::TicTacToe));
    second.play(&[2]);
    first.play(&[9]);
    // Looking around is not playing.
    second.act(CameraMove::zoom_in(None));
    second.reload();
    assert_eq!(first.browser.open::<FilottoPage>().columns(), [0, 1, 9]);
}

#[test]
fn a_duplicate_starts_as_its_original_and_then_goes_its_own_way() {
    let [mut original, mut other] = two_tabs();
    other.act(new_game(Preset::Gomoku));
    let mut duplicate = original.duplicate();
    assert_eq!(duplicate.columns(), [0, 1]);
    duplicate.act(new_game(Preset::TicTacToe));
    duplicate.play(&[2]);
    original.reload();
    duplicate.reload();
    assert_eq!(original.columns(), [0, 1]);
    assert_eq!(duplicate.columns(), [2]);
}

#[test]
fn a_turn_given_in_one_tab_outlasts_a_step_back_in_the_other() {
    let [mut giver, mut reader] = two_tabs();
    let second = Player::new(2).unwrap();
    giver.act(PlayAction::GiveTurn(second));
    reader.act(Travel::Back);
    giver.reload();
    assert_eq!(giver.model.document().turn(), second);
}

#[test]
fn an_idle_tab_keeps_its_script_however_many_others_come_and_go() {
    for do_others_type in [false, true] {
        let [mut idle, mut other] = two_tabs();
        idle.act(ConsoleAction::Type("v 1".into()));
        other.act(ConsoleAction::Type("v 2".into()));
        for _ in 0..30 {
            let mut passing: FakeTab<FilottoPage> = idle.browser.open();
            if do_others_type {
                passing.act(ConsoleAction::Type("v 3".into()));
            }
        }
        if do_others_type {
            idle.act(Action::ShowAgain);
        }
        idle.reload();
        assert_eq!(*idle.model.page.own.console.script().text, "v 1");
    }
}

#[test]
fn a_tab_that_is_shown_again_catches_up_with_a_result_and_with_its_take_back() {
    let [mut player, mut other] = two_tabs();
    player.play(&[2, 9, 4, 10, 5, 11, 6, 12, 3]);
    other.act(Action::ShowAgain);
    assert_eq!(other.banner().sentence, "Player 1 wins");

    player.act(Travel::Undo);
    other.send(Action::ShowAgain);
    other.run_request();
    other.deliver_reply();
    assert_eq!(other.model.document().outcome(), None);
    assert!(
        other.model.shell.library.open().is_saved(),
        "it writes nothing"
    );
}

#[test]
fn catching_up_moves_neither_a_reader_nor_someone_whom_a_reader_has_left_behind() {
    let [mut reader, mut player] = two_tabs();
    reader.act(Travel::Back);
    player.act(Action::ShowAgain);
    assert_eq!(player.columns(), [0, 1]);
    player.play(&[2]);
    reader.act(Action::ShowAgain);
    assert_eq!(reader.columns(), [0]);
    reader.act(Travel::ToEnd);
    assert_eq!(reader.columns(), [0, 1, 2]);
}

#[test]
fn a_result_outlasts_a_write_by_a_tab_that_has_seen_it_taken_back() {
    let [mut player, mut stale] = two_tabs();
    player.play(&[2, 9, 4, 10, 5, 11, 6, 12, 3]);
    player.act(Travel::Undo);
    stale.act(Action::ShowAgain);
    player.act(Travel::Redo);
    stale.act(PlayAction::Rename(2, "Bea".into()));
    player.reload();
    assert_eq!(player.banner().sentence, "Player 1 wins");
}

#[test]
fn a_tab_that_has_taken_a_win_back_follows_when_the_other_wins_again() {
    let [mut player, mut other] = two_tabs();
    player.play(&[2, 9, 4, 10, 5, 11, 6, 12, 3]);
    other.act(Action::ShowAgain);
    other.act(Travel::Undo);
    player.act(Action::ShowAgain);
    player.play(&[3]);
    other.act(Action::ShowAgain);
    assert_eq!(other.banner().sentence, "Player 1 wins");
}

#[test]
fn catching_up_with_a_new_title_gives_no_time_back() {
    let mut player = contest(2, false, Some(ONE_MINUTE));
    player.build_rows(1);
    let mut namer: FakeTab<FilottoPage> = player.browser.open();
    player.wait(20_000.0);
    namer.rename("Sunday");
    player.act(Action::ShowAgain);
    assert_eq!(player.title(), "Sunday");
    assert!(player.seconds_left(2) <= 40);
}
