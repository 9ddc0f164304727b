//! The Labels page, with someone's own points.

use crate::Cell;
use crate::labels::project::Change;
use std::rc::Rc;

use super::{Browser, FakeTab, file};
use crate::app::labels::{BuiltIn, Choice, Edit, ExportKind, Labels, LabelsAction, cell_of};
use crate::app::viewport::Point;
use crate::app::{
    Action, BoardInput, CameraMove, Dialog, Document, FileAction, Page, Panel, ScreenAction,
    TextFile, Travel,
};
use crate::labels::Position;
use crate::labels::chart::{CELLS_PER_PIXEL, Chart, Style};
use crate::labels::table::{DecimalMark, Role};
use crate::text;

const TOWNS: &str = "name,lat,lon,pop\nRoma,41.9,12.5,9\nBari,41.1,16.9,5\nOstia,41.9,12.49,1\n";

impl FakeTab<Labels> {
    /// Lets the worker and the network finish all that they have been asked.
    fn finish(&mut self) {
        self.answer_fetches();
        while !self.searches.is_empty() {
            self.answer_search();
        }
    }

    fn chart(&self) -> &Chart {
        self.model.open_map().source.chart().unwrap()
    }

    fn question(&self) -> String {
        assert_eq!(self.model.shell.screen.dialog(), Some(&Dialog::Columns));
        self.model
            .page
            .preview
            .as_ref()
            .unwrap()
            .outcome()
            .message()
    }

    fn pin(&mut self, city: usize, position: Position) {
        self.act(Edit::TogglePin(city, position));
        self.finish();
    }
}

fn with_file(name: &str, text: &str) -> FakeTab<Labels> {
    let mut tab: FakeTab<Labels> = Browser::default().open();
    tab.act(file(name, text));
    tab.finish();
    tab
}

#[test]
fn a_first_visit_shows_europe_which_is_not_stored_until_it_is_changed() {
    let mut tab: FakeTab<Labels> = Browser::default().open();
    assert_eq!(tab.fetches, ["maps/outlines-50m.txt"]);
    tab.finish();
    assert!(
        tab.model
            .open_map()
            .subtitle()
            .starts_with("Cities of Europe (GeoNames")
    );
    assert_eq!(tab.model.page.scene.backdrop().unwrap().layers.len(), 3);
    assert!(tab.model.page.picture.answer().count() > 80);
    tab.act(LabelsAction::OpenBuiltIn(BuiltIn::Italy));
    tab.finish();
    assert_eq!(
        tab.listed_titles(),
        ["Towns of Italy (GeoNames, CC BY 4.0)"]
    );
}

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
        include_str!("../../../tests/tables/points.geojson"),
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
fn a_pin_displaces_another_and_undo_brings_that_back() {
    let mut tab = with_file("towns.csv", TOWNS);
    tab.pin(2, Position::Right);
    assert!(tab.notice().ends_with("it covers Roma"));
    tab.pin(2, Position::Top);
    tab.pin(2, Position::Left);
    tab.pin(0, Position::Left);
    assert!(tab.notice().contains("no longer pinned"));
    assert_eq!(
        tab.model.open_map().describe_answer(),
        "2 of 3 named: at least 99.98% of the best with your pins"
    );
    assert_eq!(tab.model.page.picture.unnamed(), [2]);
    tab.act(Travel::Undo);
    assert_eq!(tab.model.page.picture.placing()[2], Some(Position::Left));
}

#[test]
fn an_unpinned_name_goes_back_to_its_best_position() {
    let mut tab = with_file("towns.csv", TOWNS);
    let best = tab.model.page.picture.placing()[1];
    tab.pin(1, Position::Bottom);
    tab.pin(1, Position::Bottom);
    assert_eq!(tab.model.page.picture.placing()[1], best);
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

fn middle_of_name(tab: &FakeTab<Labels>, city: usize) -> Cell {
    let label = tab.model.open_map().label_of(city).unwrap();
    Cell::new(
        label.left.midpoint(label.right) as u64,
        label.bottom.midpoint(label.top) as u64,
    )
}

#[test]
fn a_dragged_name_stays_where_it_is_dropped_and_the_one_that_was_there_makes_room() {
    let mut tab = with_file("towns.csv", TOWNS);
    let chart = tab.chart().clone();
    let [from, to] = [1, 0].map(|city| middle_of_name(&tab, city));
    let takes_strokes = |by_finger| {
        tab.model
            .page
            .takes_strokes(&tab.model.shell, Some(from), by_finger)
    };
    assert!(takes_strokes(false) && !takes_strokes(true));
    tab.act(BoardInput::Stroke {
        cells: vec![from, to],
        is_first: true,
    });
    tab.act(BoardInput::EndStroke);
    tab.finish();
    tab.reload();
    tab.finish();
    assert_eq!((middle_of_name(&tab, 1), tab.chart()), (to, &chart));
    assert_ne!(middle_of_name(&tab, 0), to);
}

#[test]
fn a_tap_on_a_neighbours_name_selects_it() {
    let mut tab = with_file("towns.csv", TOWNS);
    tab.act(LabelsAction::Select(0));
    let cell = middle_of_name(&tab, 2);
    tab.act(BoardInput::Activate {
        cell,
        is_imprecise: false,
    });
    assert_eq!(tab.model.page.selection.city(), Some(2));
    assert_eq!(tab.model.document().draft().pins, [None; 3]);
}

#[test]
fn a_pin_that_has_lost_its_room_is_counted_and_comes_back() {
    let mut tab = with_file("towns.csv", TOWNS);
    tab.pin(1, Position::Right);
    let mut verdict_at = |type_size| {
        tab.act(LabelsAction::Restyle(Style {
            width: 200,
            type_size,
            ..Style::DEFAULT
        }));
        tab.finish();
        tab.model.open_map().describe_answer()
    };
    assert!(verdict_at(24.0).ends_with("(pins with no room: 1)"));
    assert!(verdict_at(6.0).ends_with("optimal with your pins"));
}

#[test]
fn a_drag_changes_no_point_until_someone_has_chosen_to_move_that_one() {
    let mut tab = with_file("towns.csv", TOWNS);
    let chart = tab.chart().clone();
    let dot = cell_of(&tab.model.page.scene.instance().features[1]);
    let is_dragged = |tab: &FakeTab<Labels>| {
        tab.model
            .page
            .takes_strokes(&tab.model.shell, Some(dot), true)
    };
    tab.act(LabelsAction::Select(1));
    assert!(!is_dragged(&tab));
    tab.act(BoardInput::Stroke {
        cells: vec![dot.step((0, 1), 90)],
        is_first: true,
    });
    tab.act(BoardInput::EndStroke);
    assert_eq!(tab.chart(), &chart);

    tab.act(LabelsAction::ToggleMoving);
    assert!(is_dragged(&tab));
    tab.act(LabelsAction::Select(0));
    tab.act(LabelsAction::Select(1));
    assert!(!is_dragged(&tab));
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
fn a_dragged_point_lands_where_it_is_dropped() {
    let mut tab = with_file(
        "towns.csv",
        &format!("{TOWNS}Milano,45.5,9.2,1\nPalermo,38.1,13.4,1\n"),
    );
    tab.act(LabelsAction::Select(0));
    tab.act(LabelsAction::ToggleMoving);
    let to = cell_of(&tab.model.page.scene.instance().features[0]).step((1, 0), 900);
    tab.act(BoardInput::Stroke {
        cells: vec![to],
        is_first: true,
    });
    tab.act(BoardInput::EndStroke);
    let landed = cell_of(&tab.model.page.scene.instance().features[0]);
    assert!(landed.x.abs_diff(to.x) <= 1 && landed.y.abs_diff(to.y) <= 1);
    assert_eq!(tab.model.shell.screen.announcement(), "Changed Roma");
}

#[test]
fn a_download_has_the_new_style_and_waits_for_its_outlines() {
    let mut tab = with_file(
        "towns.csv",
        "name,lat,lon\nOslo,59.9,10.7\nCairo,30,31.2\nLisboa,38.7,-9.1",
    );
    for width in [2000, 3000] {
        tab.act(LabelsAction::Restyle(Style {
            width,
            ..Style::DEFAULT
        }));
    }
    tab.act(LabelsAction::Export(ExportKind::Svg));
    while !tab.searches.is_empty() {
        tab.answer_search();
    }
    assert!(tab.downloads.is_empty());
    tab.answer_fetches();
    let picture = tab.last_download();
    assert!(picture.contains("width=\"3000\"") && picture.contains("id=\"land\""));
    assert_eq!(picture.matches("<text ").count(), 3);
    tab.act(Travel::Undo);
    assert_eq!(tab.chart().style, Style::DEFAULT);
    assert!(tab.model.shell.view.camera().zoom > 0.05);
}

#[test]
fn with_no_connection_a_map_says_that_it_has_no_coasts_and_is_still_downloaded() {
    let mut tab: FakeTab<Labels> = Browser::default().open();
    let path = tab.fetches.pop_front().unwrap();
    tab.act(Action::Fetched {
        path,
        text: Some("<!doctype html>".into()),
    });
    assert!(tab.notice().starts_with("The coasts could not be fetched"));
    tab.act(LabelsAction::Export(ExportKind::Csv));
    tab.finish();
    assert!(tab.last_download().contains("\nLondon,-0.13,51.51,"));
}

#[test]
fn a_scatter_plot_has_points_where_a_map_has_cities() {
    let mut tab = with_file("towns.csv", TOWNS);
    tab.act(ScreenAction::TogglePanel(Panel::City));
    assert_eq!(tab.model.open_map().words().next, "Next city");
    tab.act(file("plot.csv", "name,x,y\na,1,2\nb,3,5\n"));
    assert_eq!(tab.model.open_map().words().next, "Next point");
    assert_eq!(tab.model.shell.screen.panel(), Some(Panel::Point));
}

#[test]
fn a_point_is_read_out_with_its_own_coordinates() {
    let tab = with_file("towns.csv", TOWNS);
    let bari = cell_of(&tab.model.page.scene.instance().features[1]);
    assert_eq!(
        tab.model.page.describe_cell(&tab.model.shell, bari).0,
        "16.9, 41.1"
    );
}

#[test]
fn a_first_visit_shows_all_of_europe() {
    let scale_in = |width: f64| {
        let browser = Browser::default();
        let mut tab: FakeTab<Labels> = browser.load(browser.new_tab());
        tab.act(CameraMove::Resize(Point::new(width, 900.0)));
        assert_eq!(tab.model.document().name(), "Cities of Europe");
        tab.model.shell.view.camera().zoom * CELLS_PER_PIXEL
    };
    assert!(scale_in(390.0) <= 0.39);
    assert!((scale_in(1060.0) - 1.0).abs() < 0.01);
}

#[test]
fn a_selected_point_is_read_out_even_under_the_name_of_another() {
    let mut tab: FakeTab<Labels> = Browser::default().open();
    tab.finish();
    let unnamed = tab.model.page.picture.unnamed().to_vec();
    for index in unnamed {
        tab.act(LabelsAction::Select(index));
        let dot = cell_of(&tab.model.page.scene.instance().features[index]);
        assert_eq!(
            tab.model.page.describe_cell(&tab.model.shell, dot).1,
            tab.chart().points[index].name
        );
    }
}

#[test]
fn another_programs_json_is_called_no_record_whatever_its_version() {
    let tab = with_file("overpass.json", r#"{"version":0.6,"elements":[]}"#);
    assert_eq!(tab.notice(), text::cannot_open(text::not_a_record()));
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
