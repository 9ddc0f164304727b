//! Reading a table, and reading it again in another way.

use super::*;

#[test]
fn a_clear_table_opens_at_once_whatever_it_is_called_and_outlasts_a_reload() {
    for name in ["towns.csv", "towns.txt", ""] {
        let mut tab = with_file(name, TOWNS);
        assert_eq!(
            (tab.model.shell.screen.dialog(), tab.notice()),
            (None, "The priority is “pop”")
        );
        assert_eq!(
            tab.model.open_map().describe_answer(),
            "3 of 3 named: optimal"
        );
        let chart = tab.chart().clone();
        tab.reload();
        assert_eq!(
            (tab.chart(), tab.model.page.picture.answer().count()),
            (&chart, 3)
        );
    }
    let tab = with_file(
        "points.json",
        include_str!("../../../../tests/tables/points.geojson"),
    );
    assert_eq!(
        tab.model.open_map().describe_answer(),
        "2 of 2 named: optimal"
    );
}

#[test]
fn the_preview_asks_one_question_after_another() {
    let table = "Auto;Marke;Preis;PS\nK\u{fffd}fer;VW;1.234;34\nEnte;Citroen;2.100;viele\n";
    let mut tab = with_file("autos.csv", table);
    assert!(tab.question().starts_with("Line 2 is not UTF-8"));
    tab.act(LabelsAction::OpenPreviewed);
    tab.act(LabelsAction::Choose(Choice::Encoding(0)));
    let text = Rc::new(table.replace('\u{fffd}', "ä"));
    tab.act(LabelsAction::Reread(TextFile {
        name: "autos.csv".into(),
        text,
        is_damaged: false,
    }));
    for (question, answer) in [
        (
            "Which column is the name?",
            Choice::Column(Role::Name, Some(0)),
        ),
        ("Which column is the x?", Choice::Column(Role::X, Some(2))),
        ("Which column is the y?", Choice::IsMap(true)),
        (
            "Which column is the latitude?",
            Choice::Column(Role::Latitude, Some(2)),
        ),
        ("One column cannot be both", Choice::IsMap(false)),
        (
            "One column cannot be both",
            Choice::Column(Role::Y, Some(3)),
        ),
        (
            "line 2: Preis is “1.234”",
            Choice::DecimalMark(DecimalMark::Comma),
        ),
    ] {
        assert!(tab.question().starts_with(question), "{}", tab.question());
        tab.act(LabelsAction::Choose(answer));
    }
    assert_eq!(tab.question(), "1 point, leaving out 1 row:");
    tab.act(LabelsAction::OpenPreviewed);
    let point = &tab.chart().points[0];
    assert_eq!(
        (tab.title(), &*point.name, point.x),
        ("autos", "Käfer", 1234.0)
    );
}

#[test]
fn a_sound_file_with_a_replacement_character_opens_at_once() {
    let mut tab: FakeTab<Labels> = Browser::default().open();
    tab.act(FileAction::Open(TextFile {
        name: "towns.csv".into(),
        text: Rc::new(TOWNS.replace("Bari", "B\u{fffd}ri")),
        is_damaged: false,
    }));
    assert_eq!(
        (tab.model.shell.screen.dialog(), tab.chart().points.len()),
        (None, 3)
    );
}

#[test]
fn other_columns_are_a_step_that_keeps_what_was_done_by_hand_even_after_a_reload() {
    let mut tab = with_file("towns.csv", TOWNS);
    let style = Style {
        width: 1500,
        ..Style::DEFAULT
    };
    tab.act(LabelsAction::Restyle(style));
    tab.pin(1, Position::Bottom);
    let renamed = crate::labels::chart::Point {
        name: "Lido".into(),
        ..tab.chart().points[2].clone()
    };
    tab.act(Edit::Point(2, renamed));
    tab.act(Edit::Make(Change::Remove(0)));
    tab.reload();

    tab.act(LabelsAction::ChooseColumns);
    tab.act(LabelsAction::Choose(Choice::Column(Role::Priority, None)));
    tab.act(LabelsAction::OpenPreviewed);
    tab.reload();
    let points = Vec::from_iter(
        tab.chart()
            .points
            .iter()
            .map(|point| (&*point.name, point.priority)),
    );
    assert_eq!(
        (tab.chart().style, points),
        (style, vec![("Bari", None), ("Lido", None)])
    );
    assert_eq!(
        tab.model.document().draft().pins,
        [Some(Position::Bottom), None]
    );
    assert_eq!(tab.listed_titles(), ["towns"]);
    tab.act(Travel::Undo);
    assert_eq!(tab.chart().points[0].priority, Some(5.0));
}

#[test]
fn swapped_coordinates_wait_in_the_preview_with_their_cure() {
    let mut tab = with_file(
        "poland.csv",
        "name,lon,lat\nWarszawa,52.23,21.01\nKraków,50.06,19.94\n",
    );
    assert_eq!(tab.question(), "2 points");
    tab.act(LabelsAction::Choose(Choice::SwapCoordinates));
    tab.act(LabelsAction::OpenPreviewed);
    assert_eq!(tab.chart().points[0].y, 52.23);

    tab.act(LabelsAction::Search(" KRAKO".into()));
    assert_eq!(tab.model.page.search.found(), [1]);
}

#[test]
fn a_table_that_opens_at_once_says_what_was_left_out_and_assumed() {
    let tab = with_file(
        "towns.csv",
        "My towns\nwhere,lat,lon\n\"Roma,41.9,12.5\nBari,41.1,16.9",
    );
    assert_eq!(
        (tab.model.shell.screen.dialog(), tab.chart().points.len()),
        (None, 2)
    );
    assert_eq!(
        tab.notice(),
        "Left out line 1: it is above the headings. Line 3: a quotation mark is not closed where \
         its cell ends, and is read as a part of the text. The names are from “where”."
    );
}

#[test]
fn another_decimal_mark_moves_the_points_and_a_column_of_flags_replaces_the_top() {
    let mut tab = with_file(
        "g.csv",
        "gene;logFC;pvalue;hit\nA;1.234;0,01;yes\nB;2.500;0,5;no\n",
    );
    assert_eq!(
        (tab.chart().points[0].x, tab.chart().style.top),
        (1234.0, Some(30))
    );
    tab.act(LabelsAction::ChooseColumns);
    tab.act(LabelsAction::Choose(Choice::DecimalMark(
        DecimalMark::Point,
    )));
    tab.act(LabelsAction::Choose(Choice::Column(Role::NamedIf, Some(3))));
    tab.act(LabelsAction::OpenPreviewed);
    assert_eq!(
        (tab.chart().points[0].x, tab.chart().style.top),
        (1.234, None)
    );
}

#[test]
fn a_row_that_other_columns_leave_out_comes_back_as_it_was() {
    let mut tab = with_file(
        "g.csv",
        "gene,logFC,pvalue,padj\nA,1,0.01,NA\nB,2,0.5,0.6\n",
    );
    let hidden = crate::labels::chart::Point {
        is_named: Some(false),
        ..tab.chart().points[0].clone()
    };
    tab.act(Edit::Point(0, hidden.clone()));
    for (column, count) in [(3, 1), (2, 2)] {
        tab.act(LabelsAction::ChooseColumns);
        tab.act(LabelsAction::Choose(Choice::Column(Role::Y, Some(column))));
        tab.act(LabelsAction::OpenPreviewed);
        assert_eq!(tab.chart().points.len(), count);
    }
    assert_eq!(tab.chart().points[0], hidden);
}
