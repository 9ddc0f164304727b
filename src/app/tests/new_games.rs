//! The welcome, the two layouts, starting a game and winning it.

use super::play::{new_game, press};
use super::{Browser, FakeTab, file, filotto, tap};
use crate::app::filotto::{Choice, FilottoPage, Layout, SettingsAction};
use crate::app::game::Form;
use crate::app::game::{Mode, PlayAction};
use crate::app::viewport::Point;
use crate::app::{Action, CameraMove, Dialog, FileAction, PointerAction};
use crate::filotto::Preset;
use crate::filotto::bot::Level;
use crate::live::Pace;
use crate::text::{Language, Texts};
use crate::{Cell, Player, Rect};

fn player(number: u64) -> Player {
    Player::new(number).unwrap()
}

fn start_from_form(tab: &mut FakeTab<FilottoPage>) {
    tab.act(
        Form::<Choice>::like(tab.model.shell.library.open(), None, Default::default())
            .read()
            .unwrap(),
    );
}

#[test]
fn only_a_first_visit_is_welcomed_and_a_bot_answers_its_first_move() {
    let mut tab: FakeTab<FilottoPage> = Browser::default().open();
    assert_eq!(
        tab.model.shell.screen.dialog().cloned(),
        Some(Dialog::Welcome)
    );
    tab.act(super::against_nina());
    assert_eq!(tab.model.shell.screen.dialog().cloned(), None);
    assert!(!tab.model.shell.library.can_undo());
    tab.play(&[7]);
    tab.answer_search();
    let later: FakeTab<FilottoPage> = tab.browser.open();
    assert_eq!(later.model.shell.screen.dialog().cloned(), None);
    assert_eq!(later.model.page.own.settings.layout, Layout::Play);
    assert_eq!(later.columns().len(), 2);
}

#[test]
fn play_shows_marks_only_with_assist_and_a_script_opens_study() {
    let mut tab = filotto();
    tab.act(SettingsAction::SetLayout(Layout::Play));
    tab.play(&[1, 9, 2, 14]);
    let area = tab.model.document().shape().area();
    assert!(tab.model.scene().good_cells_in(area).is_empty());
    tab.act(SettingsAction::ToggleAssist);
    assert_eq!(
        tab.model.scene().good_cells_in(area),
        [Cell::new(0, 0), Cell::new(3, 0)]
    );
    tab.act(file("", "v 1"));
    assert_eq!(tab.model.page.own.settings.layout, Layout::Study);
}

#[test]
fn a_fitted_board_in_play_stays_still_for_a_move_on_its_edge() {
    let mut tab = filotto();
    tab.act(SettingsAction::SetLayout(Layout::Play));
    let fitted = tab.model.shell.view;
    for cell in [Cell::new(0, 0), Cell::new(14, 14)] {
        tab.model.shell.view.reveal(cell);
    }
    assert_eq!(tab.model.shell.view, fitted);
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
            .shell
            .view
            .camera()
            .shows(Rect::spanning(Cell::new(0, 0), Cell::new(4, 0)))
    );
    assert!(tab.model.scene().threats_in(area).is_empty());
    tab.act(PlayAction::PlayOn);
    assert!(!tab.model.scene().threats_in(area).is_empty());
}

#[test]
fn the_form_keeps_each_seat_and_who_starts() {
    let mut tab = filotto();
    let mut form = Form::<Choice>::like(tab.model.shell.library.open(), None, Default::default());
    form.change_game(|choice| choice.starter = "2".into());
    form.choose_people(3);
    form.line_up.set_bot(3, Some(Level::Strong.number()));
    tab.act(form.read().unwrap());
    start_from_form(&mut tab);
    let game = tab.model.document();
    assert_eq!(
        [1, 2, 3].map(|number| game.seats.bot(number)),
        [None, None, Some(Level::Strong.number())]
    );
    assert_eq!(game.turn(), player(2));
}

#[test]
fn a_friends_name_does_not_pass_to_a_bot() {
    let mut tab = filotto();
    tab.act(PlayAction::Rename(1, "Ada".into()));
    tab.act(PlayAction::Rename(2, "Bob".into()));
    tab.act(super::against_nina());
    assert_eq!(
        [1, 2].map(|number| tab.model.names().player(player(number))),
        ["Ada", "Nina"]
    );
}

#[test]
fn names_from_a_link_stay_out_of_a_new_game_even_after_a_reload() {
    let mut sender = filotto();
    sender.act(PlayAction::Rename(1, "Stranger".into()));
    sender.act(FileAction::Share);
    let mut tab = filotto();
    tab.act(SettingsAction::SetMode(Mode::Edit));
    tab.act(FileAction::OpenLink(Ok(sender.link.unwrap())));
    assert_eq!(tab.model.control().mode, Mode::Play);
    tab.reload();
    assert_eq!(tab.model.names().player(player(1)), "Stranger");
    start_from_form(&mut tab);
    assert_eq!(tab.model.names().player(player(1)), "Player 1");
}

#[test]
fn keys_typed_before_a_dialog_has_the_focus_are_kept_for_it() {
    let mut tab = filotto();
    for key in ["g", "3", " ", "4"] {
        press(&mut tab, key, false, false);
    }
    assert_eq!(tab.model.shell.screen.typed_ahead(), "3 4");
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
    tab.act(PointerAction::Press { aim });
    tab.act(PointerAction::Aim(Point::new(400.0, 650.0)));
    tab.act(PointerAction::EndAim);
    assert_eq!(tab.model.document().board().stone_count(), 0);
}

#[test]
fn a_table_of_teams_with_no_clock_is_played_now_and_one_of_two_people_over_days() {
    let pace_for = |people| {
        let mut form = crate::app::game::Form::<Choice>::for_room(&super::live::setup(15, 2, 5));
        form.pace = None;
        form.choose_people(people);
        form.read_for_online().unwrap().pace()
    };
    assert_eq!([6, 2].map(pace_for), [Pace::Now, Pace::Days]);
}
