//! Other programs' records on the pages.

use super::{Browser, FakeTab, file, filotto};
use crate::Cell;
use crate::app::game::{GameAction, PlayAction, notations};
use crate::app::hex::HexPage;
use crate::app::{FileAction, Travel};
use crate::filotto::bot::Level;
use crate::hex::Side;
use crate::notation::Reading;
use crate::play::history::StepId;
use crate::text;

const COMMENTS: &str = include_str!("../../../tests/records/comments.sgf");
const SEVEN_BY_SEVEN: &str = "d1 a1 d2 a2 d3 a3 d4 a4 d5 a5 d6 a6 d7";

#[test]
fn a_records_notes_outlast_a_reload_and_are_exported_under_its_name() {
    let mut tab = filotto();
    tab.act(file("game.sgf", COMMENTS));
    tab.reload();
    let facts = text::records::facts(&tab.model.document().notes);
    assert_eq!(facts, [("Event", "Club night"), ("Date", "2020-01-02")]);
    assert_eq!(tab.model.document().labels().count(), 0);
    tab.act(Travel::To(StepId(2)));
    assert_eq!(
        Vec::from_iter(tab.model.document().labels()),
        [(Cell::new(8, 7), "A")]
    );

    tab.act(GameAction::ExportSgf);
    assert_eq!(tab.downloads[0].name, "game.sgf");
    for part in [
        "EV[Club night]",
        "C[A comment worth keeping]",
        "LB[ih:A]",
        "C[The other way]",
    ] {
        assert!(tab.last_download().contains(part), "{part}");
    }
}

#[test]
fn the_sample_of_a_game_with_notes_opens_whole() {
    let json = include_str!("../../../tests/formats/record-2-notes.json");
    let mut tab = filotto();
    tab.act(file("", json));
    let mut from_sgf = filotto();
    from_sgf.act(file("", COMMENTS));
    assert_eq!(tab.model.document().notes, from_sgf.model.document().notes);

    tab.act(file("", &json.replace(r#""step":4"#, r#""step":9"#)));
    assert!(tab.notice().contains("do not fit"), "{}", tab.notice());
}

#[test]
fn a_bot_has_a_name_in_sgf() {
    let mut tab = filotto();
    tab.play(&[1]);
    tab.act(PlayAction::Seat(2, Some(Level::Strong.number())));
    tab.act(GameAction::ExportSgf);
    assert!(tab.last_download().contains("SZ[15]PW[Strong bot 2]"));

    let mut hex: FakeTab<HexPage> = Browser::default().open();
    hex.act(super::tap(1, 1));
    assert!(notations(&hex.model.shell)[0].1.contains("PW[Middle bot]"));
}

#[test]
fn a_guessed_size_is_said_and_can_be_changed() {
    let mut tab: FakeTab<HexPage> = Browser::default().open();
    tab.act(file("list.txt", SEVEN_BY_SEVEN));
    assert!(tab.notice().contains("11 × 11 is a guess"));
    let listed = tab.listed_titles();
    for size in [9, 7] {
        tab.act(FileAction::Reread(Reading {
            size: Some(size),
            ..Reading::default()
        }));
        assert_eq!(tab.model.document().position().size() as u64, size);
    }
    assert_eq!(tab.banner().player, Some(Side::First.player()));
    assert_eq!(tab.listed_titles(), listed);
}

#[test]
fn a_guess_that_was_played_on_is_kept() {
    let mut tab = filotto();
    tab.act(file("list.txt", "h8 i9"));
    tab.play(&[1]);
    tab.act(FileAction::Reread(Reading {
        size: Some(19),
        ..Reading::default()
    }));
    assert_eq!(tab.model.document().shape().size(), 19);
    let titles = tab.listed_titles();
    assert_eq!(
        titles.iter().filter(|title| *title == "list.txt").count(),
        2
    );
}

#[test]
fn a_paste_may_have_a_byte_order_mark_or_words_before_it() {
    let mut tab: FakeTab<HexPage> = Browser::default().open();
    tab.act(file("", "\u{feff}(;GM[11]SZ[5];B[a1])"));
    assert_eq!(
        (tab.model.document().position().size(), tab.notice()),
        (5, "")
    );
    tab.act(file("", "1\nMy game\n(;GM[11]SZ[6];B[a1])"));
    assert_eq!(tab.model.document().position().size(), 6);
    assert!(tab.notice().ends_with("first on line 1."));
}
