//! What each release has stored in a browser. The samples are in `tests/formats`.

use serde_json::Value;

use super::{Browser, FakeTab};
use crate::app::filotto::{FilottoPage, Highlight};
use crate::app::hex::HexPage;
use crate::app::labels::{Labels, ShownAnswer};
use crate::app::storage::{Key, Store, Tab};
use crate::app::viewport::Point;
use crate::app::{LibraryAction, Page, Travel};
use crate::filotto::Preset;
use crate::play::history::{ListRow, StepId};
use crate::{Cell, Player};

const FILOTTO_1: &str = include_str!("../../../tests/formats/storage-1.json");
const FILOTTO_2: &str = include_str!("../../../tests/formats/storage-2.json");

fn store_sample(browser: &Browser, sample: &str) {
    let sample: Value = serde_json::from_str(sample).unwrap();
    for store in Store::ALL {
        for entry in sample[store.name()].as_array().into_iter().flatten() {
            let key = match &entry[0] {
                Value::String(name) => Key::whole(name),
                pair => Key::part(
                    pair[0].as_str().unwrap(),
                    pair[1].as_u64().unwrap() as usize,
                ),
            };
            browser.database.set(store, key, entry[1].as_str().unwrap());
        }
    }
}

/// The tab that has stored a sample, after an update.
fn restored<P: Page>(sample: &str) -> FakeTab<P> {
    let browser = Browser::default();
    store_sample(&browser, sample);
    browser.open_as(Tab {
        id: "desk".into(),
        ..Tab::default()
    })
}

/// Writes the sample's game as a tab of version 1 would, with these moves after its first.
fn write_as_version_1(browser: &Browser, revision: u64, moves: &[&str]) {
    let mut steps = vec![r#"{"kind":"new","edits":1}"#];
    steps.extend(vec![r#"{"kind":"move","edits":1}"#; 1 + moves.len()]);
    let record = format!(
        r#"{{"format":"filotto","version":1,"steps":[{}],"shown":{},"script":[]}}"#,
        steps.join(","),
        steps.len() - 1
    );
    let summary = serde_json::json!({"title": "Kept", "facts": [15, 2, 5, 2], "blank": false, "saved_at": 1.0});
    let head = serde_json::json!({"revision": revision, "summary": summary, "record": record});
    let chunk = format!("c 15 2 5\ni 1 7 7\n{}\n", moves.join("\n"));
    browser
        .database
        .set(Store::Documents, Key::whole("game"), &head.to_string());
    browser
        .database
        .set(Store::Chunks, Key::part("game", 0), &chunk);
}

#[test]
fn filotto_opens_version_1_whole_before_and_after_writing_it_again() {
    let mut tab: FakeTab<FilottoPage> = restored(FILOTTO_1);
    for _ in 0..2 {
        let model = &tab.model;
        assert_eq!(tab.columns(), [7]);
        assert_eq!(model.names().player(Player::new(2).unwrap()), "Ada");
        assert_eq!(*model.page.own.console.script().text, "s 1\n");
        assert_eq!(model.page.own.console.prompts(), ["v 1"]);
        assert!(!model.page.own.settings.shows(Highlight::Blocks));
        assert_eq!(
            model.shell.view.camera().cell_at(Point::new(400.0, 300.0)),
            Some(Cell::new(3, 4))
        );
        assert_eq!(tab.listed_titles(), ["Kept"]);
        tab.rename("Kept");
        tab.reload();
    }
    assert!(tab.browser.database.values(Store::Documents)[0].starts_with(r#"{"version":2"#));
}

#[test]
fn version_1_keeps_its_fitted_view_and_the_games_that_undo_and_redo_lead_to() {
    let sample = FILOTTO_1
        .replace(r#"\"fitted\":null"#, r#"\"fitted\":[[0,0,14,14],144.0]"#)
        .replace(r#"\"ahead\":[]"#, r#"\"ahead\":[[\"other\",1]]"#)
        .replace(r#"\"trail\":[]"#, r#"\"trail\":[\"older\"]"#);
    let tab: FakeTab<FilottoPage> = restored(&sample);
    assert_eq!(
        tab.model
            .shell
            .view
            .camera()
            .cell_at(Point::new(400.0, 300.0)),
        Some(Cell::new(7, 7))
    );
    assert!(tab.model.shell.library.can_undo() && tab.model.shell.library.can_redo());
}

#[test]
fn an_upgrade_that_is_cut_off_at_any_write_loses_nothing() {
    for puts in 0..4 {
        let mut tab: FakeTab<FilottoPage> = restored(FILOTTO_1);
        tab.browser.database.puts_left.set(Some(puts));
        tab.play(&[8]);
        tab.browser.database.puts_left.set(None);
        let journals = tab.browser.journals.take();
        let stored = tab.browser.open::<FilottoPage>().columns();
        tab.browser.journals.replace(journals);
        assert_eq!(stored, if puts < 2 { vec![7] } else { vec![7, 8] });
        tab.reload();
        assert_eq!(tab.columns(), [7, 8]);
    }
}

#[test]
fn what_a_released_tab_still_writes_is_kept() {
    let mut tab: FakeTab<FilottoPage> = restored(FILOTTO_1);
    write_as_version_1(&tab.browser, 3, &["i 2 8 8"]);
    tab.act(Travel::Back);
    tab.act(Travel::ToEnd);
    assert_eq!(tab.columns(), [7, 8]);
    assert_eq!(tab.listed_titles(), ["Kept"]);

    let mut tab: FakeTab<FilottoPage> = restored(FILOTTO_1);
    write_as_version_1(&tab.browser, 3, &["i 2 8 8"]);
    tab.play(&[9]);
    assert_eq!(tab.listed_titles(), ["Kept (copy)", "Kept"]);
}

#[test]
fn a_game_that_a_later_version_has_stored_is_not_overwritten() {
    let mut tab: FakeTab<FilottoPage> = restored(FILOTTO_1);
    let later =
        tab.browser.database.values(Store::Documents)[0].replacen('{', r#"{"version":99,"#, 1);
    tab.browser
        .database
        .set(Store::Documents, Key::whole("game"), &later);
    tab.play(&[8]);
    assert_eq!(tab.title(), "Kept (copy)");
    assert!(
        tab.browser
            .database
            .values(Store::Documents)
            .contains(&later)
    );
}

#[test]
fn hex_opens_version_1() {
    let tab: FakeTab<HexPage> = restored(include_str!("../../../tests/formats/hex-storage-1.json"));
    let history = tab.model.document().history();
    assert_eq!(history.step_count(), 6);
    assert_eq!(tab.model.names().step(history.shown()), "Remo swaps");
    assert!(!tab.model.page.own.settings.bridges);
}

#[test]
fn labels_opens_version_1() {
    let tab: FakeTab<Labels> =
        restored(include_str!("../../../tests/formats/labels-storage-1.json"));
    assert_eq!(tab.title(), "Sample <b>");
    assert_eq!(tab.model.document().history().step_count(), 6);
    assert_eq!(tab.model.open_map().shown_answer(), ShownAnswer::Theirs);
    assert_eq!(tab.model.page.solver.seconds(), 10);
}

#[test]
fn filotto_opens_version_2() {
    let mut tab: FakeTab<FilottoPage> = restored(FILOTTO_2);
    assert_eq!(tab.columns(), [2, 7]);
    assert_eq!(
        tab.model.document().history().list_rows().last(),
        Some(&ListRow::Branch(StepId(2)))
    );
    assert_eq!(tab.output(), "0\n");
    assert_eq!(
        *tab.model.page.own.console.scripts_on_offer()[0].text,
        "s 1\n"
    );
    tab.act(Travel::Redo);
    assert_eq!(tab.model.document().shape().size(), 3);
}

/// A session names a position by its fingerprint, so that must stay as it is.
#[test]
fn a_session_of_version_2_finds_its_step() {
    let shows_another = FILOTTO_2.replace(r#"\\\"shown\\\":3"#, r#"\\\"shown\\\":1"#);
    assert_ne!(shows_another, FILOTTO_2);
    assert_eq!(restored::<FilottoPage>(&shows_another).columns(), [2, 7]);
}

#[test]
fn a_journal_of_version_2_adds_its_move() {
    let browser = Browser::default();
    store_sample(&browser, FILOTTO_2);
    let journal = include_str!("../../../tests/formats/journal-2.json");
    browser
        .journals
        .borrow_mut()
        .insert("closed".into(), journal.into());
    let mut tab: FakeTab<FilottoPage> = browser.open();
    assert_eq!(tab.columns(), [2, 3, 7]);
    assert_eq!(tab.listed_titles(), ["Kept"]);
}

#[test]
fn filotto_opens_a_storage_with_teams_renju_and_the_order_of_its_games() {
    let mut tab: FakeTab<FilottoPage> =
        restored(include_str!("../../../tests/formats/storage-4.json"));
    assert_eq!(tab.model.document().rules(), Preset::Renju.rules());
    assert_eq!(tab.columns(), [7, 8]);
    assert_eq!(tab.listed_titles().len(), 2);
    let older = tab.model.shell.library.listing().unwrap()[1].id.clone();
    tab.act(LibraryAction::Open(older));
    assert_eq!(
        (tab.model.document().seat_count(), tab.columns().len()),
        (6, 7)
    );
}

#[test]
fn hex_opens_version_2() {
    let tab: FakeTab<HexPage> = restored(include_str!("../../../tests/formats/hex-storage-2.json"));
    assert_eq!(
        tab.model
            .names()
            .step(tab.model.document().history().shown()),
        "Blue (2, 2)"
    );
    assert_eq!(
        tab.model.document().history().list_rows().last(),
        Some(&ListRow::Branch(StepId(1)))
    );
}

#[test]
fn labels_opens_version_2() {
    let tab: FakeTab<Labels> =
        restored(include_str!("../../../tests/formats/labels-storage-2.json"));
    assert_eq!(tab.title(), "Kept");
    assert_eq!(tab.model.open_map().shown_answer(), ShownAnswer::Theirs);
    assert_eq!(**tab.model.page.typed_map.text(), "2\n");
}
