//! The Hex page.

use super::{Browser, FakeTab, file, hex_game, tap};
use crate::Cell;
use crate::app::game::PlayAction;
use crate::app::hex::{self, HexAction, HexPage};
use crate::app::{BoardInput, Travel};
use crate::hex::Side;
use crate::play::Move;
use crate::play::history::StepId;

fn between_people(has_swap_rule: bool) -> FakeTab<HexPage> {
    hex_game(3, has_swap_rule, None)
}

fn last_step(tab: &FakeTab<HexPage>) -> String {
    tab.model
        .names()
        .step(tab.model.document().history().shown())
}

#[test]
fn the_first_visitor_plays_a_bot_which_takes_a_strong_opening_over() {
    let mut tab: FakeTab<HexPage> = Browser::default().open();
    tab.act(tap(5, 5));
    tab.act(tap(3, 3));
    assert_eq!(tab.notice(), "It is a bot’s turn");
    tab.answer_search();
    assert_eq!(last_step(&tab), "Remo swaps");
    let news = tab.model.news().unwrap();
    assert!(news.starts_with("Remo swapped: the first stone"), "{news}");
}

#[test]
fn a_swap_and_the_move_made_instead_are_both_kept() {
    let mut tab = between_people(true);
    tab.act(tap(0, 1));
    tab.act(PlayAction::Move(Move::Swap));
    tab.act(Travel::Undo);
    tab.act(tap(1, 1));
    tab.reload();
    assert_eq!(last_step(&tab), "Orange b2");
    tab.act(Travel::To(StepId(2)));
    assert_eq!(last_step(&tab), "Orange swaps");
}

#[test]
fn each_stroke_is_one_step() {
    let mut tab = between_people(false);
    tab.act(hex::SettingsAction::SetEditing(true));
    for y in 0..2 {
        for x in 0..3 {
            let cells = vec![Cell::new(x, y)];
            tab.act(BoardInput::Stroke {
                cells,
                is_first: x == 0,
            });
        }
    }
    assert_eq!(last_step(&tab), "Placed 3 stones of Blue");
    tab.act(Travel::Undo);
    assert_eq!(
        tab.model
            .document()
            .position()
            .stones_of(Side::First)
            .count(),
        3
    );
}

#[test]
fn an_exported_position_opens_again() {
    let mut tab = between_people(false);
    tab.act(tap(0, 1));
    tab.act(tap(2, 2));
    tab.act(HexAction::ExportPosition);
    let mut elsewhere: FakeTab<HexPage> = Browser::default().open();
    elsewhere.act(file("position.txt", &tab.last_download()));
    assert_eq!(
        elsewhere.model.document().position(),
        tab.model.document().position()
    );
}

#[test]
fn a_reload_stays_on_an_edit_that_was_made_twice() {
    let mut tab = between_people(false);
    tab.act(hex::SettingsAction::SetEditing(true));
    tab.act(tap(0, 0));
    tab.act(tap(1, 1));
    tab.act(Travel::ToStart);
    tab.act(tap(0, 0));
    tab.reload();
    assert_eq!(
        tab.model
            .document()
            .position()
            .stones_of(Side::First)
            .count(),
        1
    );
}

#[test]
fn a_position_that_is_opened_twice_is_stored_once() {
    let mut tab = between_people(false);
    for position in ["x.\n..", "..\n.x", "x.\n.."] {
        tab.act(file("position.txt", position));
    }
    assert_eq!(tab.listed_titles().len(), 2);
}

#[test]
fn a_bot_waits_after_a_position_is_set_up_and_undo_takes_back_only_its_move() {
    let mut tab: FakeTab<HexPage> = Browser::default().open();
    tab.act(hex::SettingsAction::SetEditing(true));
    tab.act(tap(2, 2));
    tab.act(hex::SettingsAction::SetEditing(false));
    assert!(tab.searches.is_empty());
    tab.act(PlayAction::Resume);
    tab.answer_search();
    tab.act(Travel::Undo);
    assert_eq!(last_step(&tab), "Placed 1 stone of Blue");
}

#[test]
fn a1_is_at_the_top_left_unless_the_view_is_the_contests() {
    let mut tab = between_people(false);
    let name_at = |tab: &FakeTab<HexPage>, right: f64, down: f64| {
        let camera = tab.model.shell.view.camera();
        let at = camera
            .middle()
            .moved(right * camera.zoom, down * camera.zoom);
        tab.model.names().cell(camera.cell_at(at).unwrap())
    };
    assert_eq!(
        [name_at(&tab, -1.5, -0.87), name_at(&tab, 0.5, -0.87)],
        ["a1", "c1"]
    );
    assert!(!hex::goes_across(
        Side::First,
        &tab.model.shell.view.camera()
    ));
    tab.act(hex::SettingsAction::ToggleContestCoordinates);
    assert_eq!(name_at(&tab, -0.5, 0.87), "(1, 1)");
    assert!(hex::goes_across(
        Side::First,
        &tab.model.shell.view.camera()
    ));
}
