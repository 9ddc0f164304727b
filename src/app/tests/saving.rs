//! One tab and its storage.

use super::play::new_game;
use super::{Browser, FakeTab, file, filotto, tap};
use crate::app::filotto::{ConsoleAction, FilottoPage};
use crate::app::storage::{DocumentId, Key, StorageRequest, Store};
use crate::app::viewport::Point;
use crate::app::{CameraMove, Export, FileAction, LibraryAction, Travel};
use crate::filotto::Preset;

#[test]
fn a_move_is_sent_to_storage_at_once() {
    let mut tab = filotto();
    tab.send_without_work(tap(1, 0));
    assert!(matches!(tab.requests[0], StorageRequest::WriteDocument(_)));
}

#[test]
fn quick_moves_outlast_a_reload_however_far_storage_has_got() {
    for requests_run in 0..3 {
        let mut tab = filotto();
        for x in 0..4 {
            tab.send(tap(x, 0));
        }
        for _ in 0..requests_run {
            tab.run_request();
        }
        tab.reload();
        assert_eq!(tab.columns(), [0, 1, 2, 3]);
        assert_eq!(tab.listed_titles(), [""]);
        assert!(tab.browser.journals.borrow().is_empty());
    }
}

#[test]
fn a_write_that_fails_once_is_made_again_without_a_word() {
    let mut tab = filotto();
    tab.send(tap(1, 0));
    tab.browser.database.is_down.set(true);
    tab.run_request();
    tab.browser.database.is_down.set(false);
    tab.deliver_reply();
    assert!(!tab.model.is_saving_failing());
    tab.settle();
    assert_eq!(tab.browser.open::<FilottoPage>().columns(), [1]);
}

#[test]
fn games_played_while_storage_is_down_are_stored_when_it_is_back() {
    let mut tab = filotto();
    tab.browser.database.is_down.set(true);
    tab.play(&[1, 2]);
    tab.act(new_game(Preset::TicTacToe));
    tab.play(&[0]);
    tab.wait(10_000.0);
    assert!(tab.model.is_saving_failing());
    assert_eq!(tab.listed_titles().len(), 2);

    tab.browser.database.is_down.set(false);
    tab.wait(60_000.0);
    assert!(tab.model.is_saved() && !tab.model.is_saving_failing());
    let mut other: FakeTab<FilottoPage> = tab.browser.open();
    assert_eq!(other.columns(), [0]);
    other.act(Travel::Undo);
    other.act(Travel::Undo);
    assert_eq!(other.columns(), [1, 2]);
}

#[test]
fn a_move_in_a_large_game_writes_one_chunk() {
    let mut tab = filotto();
    let edits = "i 1 9 9\ne 9 9\n".repeat(20_000);
    tab.run(&edits);
    tab.reload();
    let chunks_put = tab.browser.database.chunks_put.get();
    tab.play(&[1]);
    assert_eq!(tab.browser.database.values(Store::Chunks).len(), 3);
    assert_eq!(tab.browser.database.chunks_put.get(), chunks_put + 1);
}

#[test]
fn the_view_the_script_and_the_output_outlast_a_reload() {
    let mut tab = filotto();
    tab.run("i 1 2 3\nl 1");
    tab.act(CameraMove::zoom_in(Some(Point::new(100.0, 100.0))));
    tab.act(ConsoleAction::Type("i 1 2 3\nl 1\n# é".into()));
    let view = tab.model.shell.view;
    tab.reload();
    assert_eq!(tab.model.shell.view, view);
    assert_eq!(tab.output(), "l 1\n2 3\n");
    assert!(tab.model.page.own.console.script().text.ends_with("# é"));
}

#[test]
fn a_link_that_is_opened_twice_is_one_game_and_keeps_what_was_played_on() {
    let mut sender = filotto();
    sender.play(&[1, 2]);
    sender.act(FileAction::Share);
    let link = FileAction::OpenLink(Ok(sender.link.take().unwrap()));
    sender.act(link.clone());
    assert_eq!(sender.listed_titles().len(), 1);

    let mut tab = filotto();
    tab.act(link.clone());
    tab.play(&[3]);
    tab.rename("Mine");
    tab.act(link.clone());
    assert_eq!(tab.columns(), [1, 2]);

    let mut other: FakeTab<FilottoPage> = tab.browser.open();
    other.act(new_game(Preset::Gomoku));
    other.act(link);
    assert_eq!(other.columns(), [1, 2]);
    assert_eq!(other.listed_titles(), ["Mine"]);
    other.act(Travel::ToEnd);
    assert_eq!(other.columns(), [1, 2, 3]);
}

#[test]
fn a_saved_file_opens_elsewhere_with_its_branches() {
    let mut tab = filotto();
    tab.play(&[1, 2]);
    tab.act(Travel::Undo);
    tab.play(&[3]);
    tab.act(FileAction::Export(Export::Record));
    let mut elsewhere = filotto();
    elsewhere.act(file("game.json", &tab.last_download()));
    assert_eq!(elsewhere.columns(), [1, 3]);
    assert_eq!(elsewhere.model.document().history().step_count(), 4);
}

#[test]
fn a_deleted_game_stays_deleted_though_its_write_was_under_way() {
    let mut tab = filotto();
    tab.send(tap(1, 0));
    tab.act(LibraryAction::Delete(
        tab.model.shell.library.open().id.clone(),
    ));
    tab.reload();
    assert!(tab.columns().is_empty());
    assert!(tab.listed_titles().is_empty());
}

#[test]
fn a_save_that_cannot_be_read_is_reported_and_left_as_it_is() {
    let mut tab = filotto();
    tab.play(&[4]);
    let id = tab.model.shell.library.open().id.clone();
    let damaged = "c 15 2 5\ni 1 4 four\n";
    tab.browser
        .database
        .set(Store::Chunks, Key::part(&id.0, 0), damaged);
    tab.reload();
    assert!(tab.notice().contains("line 2 of its script"));
    tab.play(&[5]);
    tab.act(LibraryAction::Rescue(id));
    assert!(tab.last_download().ends_with(damaged));
}

#[test]
fn the_sessions_of_old_tabs_are_cleared_away_with_their_texts() {
    let browser = Browser::default();
    for _ in 0..30 {
        browser
            .open::<FilottoPage>()
            .act(ConsoleAction::Type("v 1".into()));
    }
    assert_eq!(browser.database.values(Store::Sessions).len(), 20);
    assert_eq!(browser.database.values(Store::Texts).len(), 20);
}

#[test]
fn a_session_that_cannot_be_read_at_the_start_is_there_after_a_reload() {
    let mut tab = filotto();
    tab.play(&[4]);
    tab.act(ConsoleAction::Type("v 1".into()));
    tab.start_reloading();
    tab.browser.database.is_down.set(true);
    tab.run_request();
    tab.browser.database.is_down.set(false);
    tab.settle();
    assert!(tab.notice().contains("Reload to get back"));
    tab.act(ConsoleAction::Type("v 2".into()));
    tab.reload();
    assert_eq!(tab.columns(), [4]);
    assert_eq!(*tab.model.page.own.console.script().text, "v 1");
}

#[test]
fn quick_moves_outlast_the_closing_of_their_tab() {
    let mut tab = filotto();
    for x in 0..4 {
        tab.send(tap(x, 0));
    }
    let browser = tab.browser.clone();
    drop(tab);
    assert_eq!(browser.open::<FilottoPage>().columns(), [0, 1, 2, 3]);
    assert!(browser.journals.borrow().is_empty());
}

/// It has so many games, titled by their numbers, the oldest 0.
fn tab_with_games(count: usize) -> FakeTab<FilottoPage> {
    let mut tab = filotto();
    for number in 0..count {
        add_game(&mut tab, number);
    }
    tab
}

fn add_game(tab: &mut FakeTab<FilottoPage>, number: usize) {
    tab.wait(1000.0);
    tab.act(new_game(Preset::TicTacToe));
    tab.play(&[0]);
    let id = tab.model.shell.library.open().id.clone();
    tab.act(LibraryAction::Rename(id, number.to_string()));
}

fn titles(numbers: std::ops::Range<usize>) -> Vec<String> {
    numbers.rev().map(|number| number.to_string()).collect()
}

fn shown_titles(tab: &FakeTab<FilottoPage>) -> Vec<String> {
    let listing = tab.model.shell.library.listing().unwrap().iter();
    listing
        .map(|listed| listed.summary.clone().unwrap().title)
        .collect()
}

fn id_of_listed(tab: &FakeTab<FilottoPage>, index: usize) -> DocumentId {
    tab.model.shell.library.listing().unwrap()[index].id.clone()
}

#[test]
fn the_list_reads_one_page_of_games_at_a_time() {
    let mut tab = tab_with_games(33);
    assert_eq!(tab.listed_titles(), titles(18..33));
    add_game(&mut tab, 33);

    tab.browser.database.values_read.set(0);
    assert_eq!(tab.listed_titles(), titles(19..34));
    assert!(tab.browser.database.values_read.get() < 20);
    for (action, numbers) in [
        (LibraryAction::ListOlder, 4..19),
        (LibraryAction::ListOlder, 0..4),
        (LibraryAction::ListNewer, 4..19),
    ] {
        tab.act(action);
        assert_eq!(tab.model.shell.library.has_older_page(), numbers.start > 0);
        assert_eq!(shown_titles(&tab), titles(numbers));
    }
    tab.act(LibraryAction::Delete(id_of_listed(&tab, 0)));
    assert_eq!(shown_titles(&tab), titles(3..18));
}

#[test]
fn a_game_that_an_earlier_version_stores_is_listed_in_its_place() {
    let mut tab = tab_with_games(17);
    tab.listed_titles();
    let place = (Store::Chunks, Key::whole("order"));
    let order = tab.browser.database.entries.borrow()[&place].clone();
    add_game(&mut tab, 17);
    tab.browser.database.set(place.0, place.1, &order);
    assert_eq!(tab.listed_titles(), titles(3..18));
}

#[test]
fn the_first_page_has_the_open_game_and_an_unfinished_live_one_however_old() {
    let mut tab = tab_with_games(1);
    let is_played = |head: &String| head.contains(r#""blank":false"#);
    let heads = tab.browser.database.values(Store::Documents);
    let head = heads.into_iter().find(is_played).unwrap();
    tab.browser
        .database
        .set(Store::Documents, Key::whole("table-old"), &head);
    for number in 1..18 {
        add_game(&mut tab, number);
    }
    tab.listed_titles();
    tab.act(LibraryAction::ListOlder);
    assert!(tab.model.shell.library.has_table("old"));
    tab.act(LibraryAction::Open(id_of_listed(&tab, 1)));
    assert_eq!(tab.listed_titles(), [titles(3..18), titles(0..2)].concat());
}
