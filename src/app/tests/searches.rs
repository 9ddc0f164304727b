//! Bots, hints and the worker.

use super::play::new_game;
use super::{FakeTab, filotto, tap};
use crate::Cell;
use crate::app::filotto::{FilottoPage, SettingsAction};
use crate::app::game::{GameAction, Mode, PlayAction};
use crate::app::viewport::{Gesture, Point};
use crate::app::{Action, ActionOf, CameraMove, PointerAction, Travel};
use crate::filotto::Preset;
use crate::filotto::bot::Level;
use crate::worker::protocol::{Advice, SearchReply, SearchRequest, SearchResult};

pub fn advice_to_play(request: &SearchRequest, cell: Cell) -> ActionOf<FilottoPage> {
    let advice = Advice {
        moves: vec![cell.into()],
        ..Advice::default()
    };
    Action::Search(SearchReply::Done {
        id: request.id,
        result: SearchResult::Advice(advice),
    })
}

/// Player 2 is a bot, and is thinking of its answer to a stone in column 7.
fn with_a_bot_thinking() -> FakeTab<FilottoPage> {
    let mut tab = filotto();
    tab.act(PlayAction::Seat(2, Some(Level::Casual.number())));
    tab.play(&[7]);
    assert!(tab.model.page.bots.is_thinking());
    tab
}

#[test]
fn a_bot_answers_and_undo_and_redo_pass_over_its_move() {
    let mut tab = with_a_bot_thinking();
    tab.answer_search();
    assert_eq!(tab.columns().len(), 2);
    tab.act(Travel::Undo);
    assert!(tab.columns().is_empty());
    tab.act(Travel::Redo);
    assert_eq!(tab.columns().len(), 2);
}

#[test]
fn a_quick_answer_waits_until_it_can_be_followed() {
    let mut tab = filotto();
    tab.act(PlayAction::Seat(2, Some(Level::Casual.number())));
    tab.send(tap(7, 0));
    let request = tab.searches.pop_front().unwrap();
    tab.send(advice_to_play(&request, Cell::new(8, 0)));
    assert_eq!(tab.columns(), [7]);
    tab.settle();
    assert_eq!(tab.columns(), [7, 8]);
}

#[test]
fn a_rename_cancels_no_search() {
    let mut tab = with_a_bot_thinking();
    tab.rename("Sunday");
    tab.act(PlayAction::Rename(2, "Deep Thought".into()));
    tab.answer_search();
    assert_eq!(tab.columns().len(), 2);
    assert!(tab.searches.is_empty());
}

#[test]
fn the_answer_to_a_cancelled_search_is_never_played() {
    let cancellations: [fn() -> ActionOf<FilottoPage>; 5] = [
        || Action::Stop,
        || Travel::Undo.into(),
        || SettingsAction::SetMode(Mode::Edit).into(),
        || new_game(Preset::Gomoku).into(),
        || PlayAction::Seat(2, None).into(),
    ];
    for cancel in cancellations {
        let mut tab = with_a_bot_thinking();
        let request = tab.searches.pop_front().unwrap();
        tab.act(cancel());
        tab.act(advice_to_play(&request, Cell::new(8, 0)));
        assert!(!tab.columns().contains(&8));
    }
}

#[test]
fn the_next_search_waits_for_a_cancelled_one_and_keeps_its_worker() {
    let mut tab = with_a_bot_thinking();
    let stale = tab.searches.pop_front().unwrap();
    tab.act(Travel::Undo);
    tab.play(&[3]);
    assert!(tab.searches.is_empty());

    tab.act(advice_to_play(&stale, Cell::new(8, 0)));
    assert_eq!(tab.columns(), [3]);
    let fresh = tab.searches.pop_front().unwrap();
    tab.act(advice_to_play(&fresh, Cell::new(4, 0)));
    tab.wait(10_000.0);
    assert_eq!(tab.columns(), [3, 4]);
    assert_eq!(tab.workers_ended, 0);
}

#[test]
fn a_cancelled_search_that_never_ends_costs_its_worker() {
    let mut tab = with_a_bot_thinking();
    tab.act(Travel::Undo);
    tab.play(&[3]);
    tab.wait(3000.0);
    assert_eq!(tab.workers_ended, 1);
    tab.answer_search();
    assert_eq!(tab.columns().len(), 2);
}

#[test]
fn a_worker_that_fails_pauses_the_bot_until_it_is_resumed() {
    let mut tab = with_a_bot_thinking();
    tab.act(Action::Search(SearchReply::Failed));
    assert!(tab.notice().starts_with("The search could not run"));
    assert!(tab.searches.is_empty());
    tab.act(PlayAction::Resume);
    tab.answer_search();
    assert_eq!(tab.columns().len(), 2);
}

#[test]
fn a_hint_lasts_until_the_position_changes() {
    let mut tab = filotto();
    tab.run("i 1 1 0\ni 1 2 0\ni 1 3 0\ni 1 4 0\ni 2 0 0");
    tab.act(GameAction::ToggleHint);
    tab.answer_search();
    assert_eq!(
        tab.model.shell.screen.announcement(),
        "(5, 0) wins by force"
    );
    tab.rename("Sunday");
    assert!(tab.model.page.bots.hint().is_some());
    tab.play(&[9]);
    assert!(tab.model.page.bots.hint().is_none());
}

#[test]
fn a_tap_that_was_aimed_before_a_bot_moved_the_view_places_nothing() {
    let tap_middle = Gesture::Tap(Point::new(300.0, 300.0));
    let mut tab = with_a_bot_thinking();
    tab.act(CameraMove::Zoom {
        at: None,
        factor: 4.0,
    });
    let request = tab.searches.pop_front().unwrap();
    tab.send(PointerAction::Press { aim: None });
    tab.send(advice_to_play(&request, Cell::new(14, 14)));
    assert!(tab.model.action_for_gesture(tap_middle, true).is_none());
    tab.send(PointerAction::Press { aim: None });
    assert!(tab.model.action_for_gesture(tap_middle, true).is_none());

    tab.wait(500.0);
    tab.send(PointerAction::Press { aim: None });
    tab.act(tab.model.action_for_gesture(tap_middle, true).unwrap());
    assert_eq!(tab.columns(), [7, 13, 14]);
}
