//! The Labels page.

use super::{Browser, FakeTab, file};
use crate::Cell;
use crate::app::labels::{Labels, LabelsAction};
use crate::app::{BoardInput, Travel};
use crate::labels::Corner;
use crate::labels::project::Change;

const LEGAL_ANSWER: &str = "1 4\n-1 -1\n-1 -1\n";

/// It shows the contest's sample, solved.
fn labels() -> FakeTab<Labels> {
    let mut tab: FakeTab<Labels> = Browser::default().open();
    tab.answer_search();
    assert_eq!(tab.model.describe_answer(), "3 labels: optimal");
    tab
}

fn rename_first_city(name: &str) -> LabelsAction {
    let line = format!("0 3 1 1 {name}");
    LabelsAction::EditCity { city: 0, line }
}

#[test]
fn an_opened_answer_comes_back_with_undo() {
    let mut tab = labels();
    tab.act(file("MAPS.OUT", LEGAL_ANSWER));
    tab.act(rename_first_city("Other"));
    assert!(tab.model.document().opened_answer().is_none());
    tab.act(Travel::Undo);
    let heard = "Opened an answer with 1 label. 1 label, and no rule is broken";
    assert_eq!(tab.model.announcement, heard);
    tab.reload();
    assert_eq!(
        tab.model.document().opened_answer().unwrap().to_string(),
        LEGAL_ANSWER
    );
}

#[test]
fn undo_after_opening_an_answer_stays_on_its_map() {
    let mut tab = labels();
    tab.act(file("lone.dat", "1\n5 5 1 1 Lone"));
    tab.act(file("MAPS.OUT", "-1 -1\n"));
    tab.act(Travel::Undo);
    assert_eq!(tab.title(), "lone");
    assert!(tab.model.document().opened_answer().is_none());
}

#[test]
fn a_half_typed_map_outlasts_a_built_in_one_and_a_reload() {
    let mut tab = labels();
    tab.act(LabelsAction::TypeMap("2\n5 5 1 1 Lone".into()));
    tab.act(LabelsAction::OpenTypedMap);
    assert!(tab.model.page.typed_map_fault.is_some());
    tab.act(LabelsAction::OpenSample);
    tab.reload();
    assert_eq!(*tab.model.page.typed_map, "2\n5 5 1 1 Lone");
}

#[test]
fn a_renamed_city_keeps_its_pin() {
    let mut tab = labels();
    tab.act(LabelsAction::Make(
        tab.model.toggled_pin(0, Corner::TopRight),
    ));
    tab.act(rename_first_city("Lang"));
    assert!(tab.model.report_on_place(0, Corner::TopRight).is_pinned);
}

#[test]
fn a_map_that_is_opened_twice_is_stored_once_with_its_edits() {
    let mut tab = labels();
    tab.act(LabelsAction::OpenSample);
    tab.act(rename_first_city("Other"));
    tab.act(file("lone.dat", "1\n5 5 1 1 Lone"));
    tab.act(LabelsAction::OpenSample);
    assert_eq!(tab.listed_titles(), ["The contest’s sample", "lone"]);
    assert_eq!(tab.model.map().cities[0].name(), "Langa");
    assert!(tab.model.can_redo());
}

#[test]
fn the_solution_of_an_earlier_map_is_never_shown() {
    let mut tab = labels();
    tab.act(LabelsAction::Solve);
    tab.send(file("lone.dat", "1\n5 5 1 1 Lone"));
    tab.answer_search();
    assert_eq!(tab.model.describe_answer(), "Solving");
    tab.answer_search();
    assert_eq!(tab.model.describe_answer(), "1 label: optimal");
}

#[test]
fn a_map_that_is_opened_again_has_its_solution() {
    let mut tab = labels();
    tab.act(file("lone.dat", "1\n5 5 1 1 Lone"));
    tab.answer_search();
    tab.act(LabelsAction::OpenSample);
    tab.act(file("lone.dat", "1\n5 5 1 1 Lone"));
    assert_eq!(tab.model.describe_answer(), "1 label: optimal");
    assert_eq!(tab.model.page.picture.answer.count(), 1);
}

#[test]
fn the_selection_never_passes_to_another_city() {
    let mut tab = labels();
    tab.act(LabelsAction::Make(Change::Remove(0)));
    tab.act(LabelsAction::Make(Change::Add("9 9 1 1 New".into())));
    tab.act(LabelsAction::Select(0));
    tab.act(rename_first_city("Other"));
    tab.act(Travel::Undo);
    assert_eq!(tab.model.page.selected, Some(0));
    tab.act(Travel::ToStart);
    assert_eq!(tab.model.page.selected, None);
}

#[test]
fn delete_after_a_drag_removes_the_dragged_city_and_not_its_old_neighbour() {
    let mut tab = labels();
    tab.act(file("two.dat", "2\n5 5 1 1 Dragged\n5 5 1 1 Neighbour"));
    tab.act(LabelsAction::Select(0));
    let cells = vec![Cell::new(9, 9)];
    tab.act(BoardInput::Stroke {
        cells,
        is_first: true,
    });
    tab.act(BoardInput::EndStroke);
    tab.act(BoardInput::Erase(tab.model.cursor.unwrap()));
    assert_eq!(tab.model.map().cities[0].name(), "Neighbour");
    assert_eq!(tab.model.cursor, None);
}
