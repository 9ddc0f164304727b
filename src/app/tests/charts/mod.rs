//! The Labels page, with someone's own points.

mod dragging;
mod reading;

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
