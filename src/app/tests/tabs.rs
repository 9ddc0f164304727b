//! Two tabs over one storage.

use super::play::new_game;
use super::{FakeTab, filotto};
use crate::Player;
use crate::app::filotto::{Filotto, GameAction};
use crate::app::{CameraMove, LibraryAction, Travel};
use crate::game::Preset;

/// Both have the same game open, with stones in columns 0 and 1.
fn two_tabs() -> [FakeTab<Filotto>; 2] {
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
fn a_name_given_in_one_tab_outlasts_a_move_in_the_other() {
    let [mut namer, mut player] = two_tabs();
    namer.act(GameAction::Rename(Player::FIRST, "Ada".into()));
    player.play(&[2]);
    assert_eq!(player.model.name_of(Player::FIRST), "Ada");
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
    deleter.act(LibraryAction::Delete(deleter.model.open.id.clone()));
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
    assert_eq!(first.browser.open::<Filotto>().columns(), [0, 1, 9]);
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
