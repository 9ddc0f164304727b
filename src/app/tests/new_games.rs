//! The welcome, the two layouts, starting a game and winning it.

use super::play::{new_game, press};
use super::{Browser, FakeTab, file, filotto, tap};
use crate::app::filotto::{Filotto, GameAction, Layout, LookAction, Mode, NewGame};
use crate::app::viewport::Point;
use crate::app::{Action, CameraMove, Dialog, FileAction};
use crate::filotto::Preset;
use crate::filotto::bot::Level;
use crate::text::{Language, Texts};
use crate::{Cell, Player, Rect};

fn player(number: u64) -> Player {
    Player::new(number).unwrap()
}

fn start_from_form(tab: &mut FakeTab<Filotto>) {
    tab.act(tab.model.new_game_form().read().unwrap());
}

#[test]
fn only_a_first_visit_is_welcomed_and_a_bot_answers_its_first_move() {
    let mut tab: FakeTab<Filotto> = Browser::default().open();
    assert_eq!(tab.model.dialog, Some(Dialog::Welcome));
    tab.act(GameAction::New(NewGame::against_the_computer()));
    assert_eq!(tab.model.dialog, None);
    assert!(!tab.model.can_undo());
    tab.play(&[7]);
    tab.answer_search();
    let later: FakeTab<Filotto> = tab.browser.open();
    assert_eq!(later.model.dialog, None);
    assert_eq!(later.model.page.settings.layout, Layout::Play);
    assert_eq!(later.columns().len(), 2);
}

#[test]
fn play_shows_marks_only_with_assist_and_a_script_opens_study() {
    let mut tab = filotto();
    tab.act(LookAction::SetLayout(Layout::Play));
    tab.play(&[1, 9, 2, 14]);
    let area = tab.model.document().rules().area();
    assert!(tab.model.good_cells_in(area).is_empty());
    tab.act(LookAction::ToggleAssist);
    assert_eq!(
        tab.model.good_cells_in(area),
        [Cell::new(0, 0), Cell::new(3, 0)]
    );
    tab.act(file("", "v 1"));
    assert_eq!(tab.model.page.settings.layout, Layout::Study);
}

#[test]
fn a_fitted_board_in_play_stays_still_for_a_move_on_its_edge() {
    let mut tab = filotto();
    tab.act(LookAction::SetLayout(Layout::Play));
    let fitted = tab.model.view;
    for cell in [Cell::new(0, 0), Cell::new(14, 14)] {
        tab.model.view.reveal(cell);
    }
    assert_eq!(tab.model.view, fitted);
}

#[test]
fn a_win_brings_its_row_into_view_and_clears_the_other_marks() {
    let mut tab = filotto();
    tab.act(new_game(Preset::Endless));
    tab.act(CameraMove::Pan(Point::new(9000.0, 0.0)));
    for x in 0..5 {
        tab.act(tap(x, 0));
        tab.act(tap(x, 1));
    }
    let area = Rect::spanning(Cell::new(0, 0), Cell::new(9, 9));
    assert!(
        tab.model
            .view
            .camera()
            .shows(Rect::spanning(Cell::new(0, 0), Cell::new(4, 0)))
    );
    assert!(tab.model.threats_in(area).is_empty());
    tab.act(GameAction::PlayOn);
    assert!(!tab.model.threats_in(area).is_empty());
}

#[test]
fn the_form_keeps_each_seat_and_who_starts() {
    let mut tab = filotto();
    let mut form = tab.model.new_game_form();
    form.starter = "2".into();
    form.choose(Preset::ThreePlayers);
    form.seating.listed[2] = Some(Level::Strong);
    tab.act(form.read().unwrap());
    start_from_form(&mut tab);
    let game = tab.model.document();
    assert_eq!(
        [1, 2, 3].map(|number| game.seats.bot(player(number))),
        [None, None, Some(Level::Strong)]
    );
    assert_eq!(game.turn(), player(2));
}

#[test]
fn a_friends_name_does_not_pass_to_a_bot() {
    let mut tab = filotto();
    tab.act(GameAction::Rename(player(1), "Ada".into()));
    tab.act(GameAction::Rename(player(2), "Bob".into()));
    tab.act(GameAction::New(NewGame::against_the_computer()));
    assert_eq!(
        [1, 2].map(|number| tab.model.name_of(player(number))),
        ["Ada", "Player 2"]
    );
}

#[test]
fn names_from_a_link_stay_out_of_a_new_game_even_after_a_reload() {
    let mut sender = filotto();
    sender.act(GameAction::Rename(player(1), "Stranger".into()));
    sender.act(FileAction::Share);
    let mut tab = filotto();
    tab.act(LookAction::SetMode(Mode::Edit));
    tab.act(FileAction::OpenLink(Ok(sender.link.unwrap())));
    assert_eq!(tab.model.mode(), Mode::Play);
    tab.reload();
    assert_eq!(tab.model.name_of(player(1)), "Stranger");
    start_from_form(&mut tab);
    assert_eq!(tab.model.name_of(player(1)), "Player 1");
}

#[test]
fn keys_typed_before_a_dialog_has_the_focus_are_kept_for_it() {
    let mut tab = filotto();
    for key in ["g", "3", " ", "4"] {
        press(&mut tab, key, false, false);
    }
    assert_eq!(tab.model.typed_ahead, "3 4");
}

#[test]
fn a_message_about_a_file_is_plain_and_goes_with_its_cause_or_its_language() {
    let mut tab = filotto();
    let cut_off = || file("game.json", r#"{"format":"filotto","ver"#);
    tab.act(cut_off());
    assert!(tab.notice().contains("it ends too early"));
    tab.act(file("script.txt", "v 1"));
    assert_eq!(tab.notice(), "");
    tab.act(cut_off());
    let italian = Language::of_tag("it").unwrap();
    tab.act(Action::TextsFetched(Texts::read(italian, italian.file())));
    assert_eq!(tab.notice(), "");
    tab.act(cut_off());
    assert!(tab.notice().contains("finisce troppo presto"));
    tab.act(Action::TextsFetched(None));
    assert!(
        tab.notice()
            .starts_with("Impossibile scaricare quella lingua")
    );
}

#[test]
fn an_aim_that_slides_out_of_the_viewport_plays_nothing() {
    let mut tab = filotto();
    tab.act(new_game(Preset::Endless));
    let aim = Some(Point::new(400.0, 300.0));
    tab.act(Action::PressBoard { aim });
    tab.act(Action::Aim(Point::new(400.0, 650.0)));
    tab.act(Action::EndAim);
    assert_eq!(tab.model.document().board().stone_count(), 0);
}
