//! Playing, and moving through the history.

use super::{Browser, FakeTab, filotto, tap};
use crate::app::filotto::{FilottoPage, LookAction, NewGame, SettingsAction};
use crate::app::game::Mode;
use crate::app::keys::{Focus, KeyPress};
use crate::app::viewport::{Gesture, Point};
use crate::app::{BoardInput, PointerAction, Travel};
use crate::filotto::Preset;
use crate::play::history::{ListRow, StepId};
use crate::{Cell, Player};

pub fn new_game(preset: Preset) -> NewGame {
    NewGame {
        rules: preset.rules(),
        starter: Player::FIRST,
        line_up: Default::default(),
        terms: Default::default(),
    }
}

pub fn press(tab: &mut FakeTab<FilottoPage>, key: &str, with_command: bool, with_shift: bool) {
    let press = KeyPress {
        key: key.into(),
        with_command,
        with_shift,
        focus: Focus::Board,
    };
    tab.act(tab.model.action_for_key(&press).expect("a meaning"));
}

#[test]
fn a_move_from_an_earlier_step_keeps_both_lines() {
    let mut tab = filotto();
    tab.play(&[0, 1, 2, 3, 4]);
    tab.act(Travel::To(StepId(2)));
    tab.play(&[9]);
    tab.reload();
    assert_eq!(tab.columns(), [0, 1, 9]);
    let rows = tab.model.document().history().list_rows();
    assert_eq!(
        rows[3..],
        [ListRow::Step(StepId(6)), ListRow::Branch(StepId(3))]
    );

    tab.act(Travel::To(StepId(3)));
    tab.act(Travel::ToEnd);
    assert_eq!(tab.columns(), [0, 1, 2, 3, 4]);
}

#[test]
fn undo_past_the_first_move_says_where_it_went() {
    let mut tab = filotto();
    tab.play(&[7]);
    tab.rename("Sunday");
    tab.act(new_game(Preset::TicTacToe));
    tab.act(Travel::Undo);
    assert_eq!(tab.columns(), [7]);
    assert!(
        tab.notice()
            .starts_with("Undo has gone back to what was open before: Sunday (15")
    );

    tab.act(Travel::Redo);
    assert!(tab.notice().contains("Tic-tac-toe"));
    assert!(!tab.model.shell.library.can_redo());
}

#[test]
fn a_stroke_is_one_step_and_drawing_it_again_adds_none() {
    let mut tab = filotto();
    tab.act(SettingsAction::SetMode(Mode::Edit));
    for _ in 0..2 {
        tab.act(Travel::ToStart);
        for x in 1..=3 {
            let cells = vec![Cell::new(x, 0)];
            tab.act(BoardInput::Stroke {
                cells,
                is_first: x == 1,
            });
        }
        tab.act(BoardInput::EndStroke);
    }
    tab.reload();
    assert_eq!(tab.columns(), [1, 2, 3]);
    assert_eq!(tab.model.document().history().step_count(), 2);
}

#[test]
fn a_finger_on_small_cells_previews_before_it_plays() {
    let mut tab = filotto();
    let middle = Gesture::Tap(Point::new(400.0, 300.0));
    tab.act(tab.model.action_for_gesture(middle, true).unwrap());
    assert_eq!(tab.notice(), "Tap (7, 7) again to confirm");
    assert!(tab.columns().is_empty());
    tab.act(tab.model.action_for_gesture(middle, true).unwrap());
    assert_eq!(tab.columns(), [7]);
}

#[test]
fn the_keyboard_plays_and_caps_lock_changes_no_key() {
    let mut tab = filotto();
    for key in ["ArrowRight", "ArrowRight", "Enter"] {
        press(&mut tab, key, false, false);
    }
    assert_eq!(tab.columns(), [8]);
    press(&mut tab, "Z", true, false);
    assert!(tab.columns().is_empty());
    press(&mut tab, "z", true, true);
    assert_eq!(tab.columns(), [8]);
    press(&mut tab, "U", false, false);
    assert!(tab.columns().is_empty());
}

#[test]
fn a_tap_before_the_stored_game_is_back_places_nothing() {
    let mut tab: FakeTab<FilottoPage> = Browser::default().open();
    tab.play(&[3]);
    tab.start_reloading();
    tab.send(tap(5, 0));
    tab.settle();
    assert_eq!(tab.columns(), [3]);
}

#[test]
fn the_painter_finds_the_engine_prepared_for_what_is_inspected() {
    let mut tab = filotto();
    tab.run("i 1 1 1\ni 1 2 2\ni 2 9 9");
    tab.act(tap(9, 9));
    for hovered in [Cell::new(1, 1), Cell::new(3, 3)] {
        tab.act(PointerAction::Hover(Some(hovered)));
        let board = tab.model.document().board();
        let area = board.rules().area();
        assert_eq!(
            tab.model.scene().findings.unwrap().blocks(),
            [Cell::new(1, 1)]
        );
        assert!(board.prepared_block_in(Cell::new(1, 1), area).is_some());
        assert!(board.prepared_block_in(Cell::new(9, 9), area).is_some());
        assert!(board.prepared_clusters(area, 3).is_some());
    }
}

#[test]
fn only_the_blocks_in_view_are_measured() {
    let mut tab = filotto();
    tab.run("i 1 1 1\ni 1 4 4\ni 2 4 5\ni 2 9 9");
    tab.act(LookAction::ListBlocks(true));
    tab.act(LookAction::ScrollBlocks(1..9));
    let sizes = [0, 1, 2, 3].map(|row| {
        tab.model
            .page
            .own
            .inspector
            .listed_block(row)
            .map(|block| block.size)
    });
    assert_eq!(sizes, [None, Some(2), Some(1), None]);
}

#[test]
fn enter_never_plays_on_a_cursor_that_the_view_has_left_behind() {
    let mut tab = filotto();
    tab.act(new_game(Preset::Endless));
    for _ in 0..40 {
        press(&mut tab, "ArrowRight", false, true);
    }
    for key in ["f", "Enter"] {
        press(&mut tab, key, false, false);
    }
    assert!(tab.columns().is_empty());
    press(&mut tab, "Enter", false, false);
    assert_eq!(tab.columns(), [1_000_000_000]);
}

#[test]
fn lifting_plays_where_the_aim_has_slid_to_unless_that_is_off_the_board_or_cancelled() {
    let mut tab = filotto();
    let centre_of =
        |tab: &FakeTab<FilottoPage>, x| tab.model.shell.view.camera().centre_of(Cell::new(x, 0));
    let aim = Some(centre_of(&tab, 3));
    for last in [
        PointerAction::Aim(Point::new(1.0, 1.0)),
        PointerAction::Cancel,
        PointerAction::Aim(centre_of(&tab, 4)),
    ] {
        assert!(tab.columns().is_empty());
        tab.act(PointerAction::Press { aim });
        assert_eq!(tab.model.shell.pointer.cursor(), Some(Cell::new(3, 0)));
        tab.act(last);
        tab.act(PointerAction::EndAim);
    }
    assert_eq!(tab.columns(), [4]);
    assert_eq!(tab.model.shell.pointer.cursor(), None);
}
