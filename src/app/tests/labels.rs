//! The Labels page.

use super::{Browser, FakeTab, file};
use crate::Cell;
use crate::app::labels::{BuiltIn, Edit, ExportKind, Labels, LabelsAction};
use crate::app::{BoardInput, Dialog, Travel};
use crate::labels::contest::check;
use crate::labels::project::Change;
use crate::labels::{Answer, Position};

const LEGAL_ANSWER: &str = "1 4\n-1 -1\n-1 -1\n";
const OPEN_SAMPLE: LabelsAction = LabelsAction::OpenBuiltIn(BuiltIn::Sample);

/// It shows the contest's sample, solved.
fn labels() -> FakeTab<Labels> {
    let mut tab: FakeTab<Labels> = Browser::default().open();
    tab.act(OPEN_SAMPLE);
    tab.answer_search();
    assert_eq!(tab.model.open_map().describe_answer(), "3 labels: optimal");
    tab
}

fn rename_first_city(name: &str) -> Edit {
    let line = format!("0 3 1 1 {name}");
    Edit::City(0, line)
}

#[test]
fn an_opened_answer_comes_back_with_undo() {
    let mut tab = labels();
    tab.act(file("MAPS.OUT", LEGAL_ANSWER));
    tab.act(rename_first_city("Other"));
    assert!(tab.model.document().opened_answer().is_none());
    tab.act(Travel::Undo);
    let heard = "Opened an answer with 1 label. 1 label, and no rule is broken";
    assert_eq!(tab.model.shell.screen.announcement(), heard);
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
    assert!(tab.model.page.typed_map.fault().is_some());
    tab.act(OPEN_SAMPLE);
    tab.reload();
    assert_eq!(**tab.model.page.typed_map.text(), "2\n5 5 1 1 Lone");
}

#[test]
fn a_renamed_city_keeps_its_pin() {
    let mut tab = labels();
    tab.act(Edit::TogglePin(0, Position::TopRight));
    tab.act(rename_first_city("Lang"));
    assert!(
        tab.model
            .open_map()
            .report_on_place(0, Position::TopRight)
            .is_pinned
    );
}

#[test]
fn a_map_that_is_opened_twice_is_stored_once_with_its_edits() {
    let mut tab = labels();
    tab.act(OPEN_SAMPLE);
    tab.act(rename_first_city("Other"));
    tab.act(file("lone.dat", "1\n5 5 1 1 Lone"));
    tab.act(OPEN_SAMPLE);
    assert_eq!(tab.listed_titles(), ["The contest’s sample", "lone"]);
    assert_eq!(tab.model.open_map().source.name_of(0), "Langa");
    assert!(tab.model.shell.library.can_redo());
}

#[test]
fn the_solution_of_an_earlier_map_is_never_shown() {
    let mut tab = labels();
    tab.act(LabelsAction::Solve);
    tab.send(file("lone.dat", "1\n5 5 1 1 Lone"));
    tab.answer_search();
    assert_eq!(tab.model.open_map().describe_answer(), "Solving");
    tab.answer_search();
    assert_eq!(tab.model.open_map().describe_answer(), "1 label: optimal");
}

#[test]
fn a_map_that_is_opened_again_has_its_solution() {
    let mut tab = labels();
    tab.act(file("lone.dat", "1\n5 5 1 1 Lone"));
    tab.answer_search();
    tab.act(OPEN_SAMPLE);
    tab.act(file("lone.dat", "1\n5 5 1 1 Lone"));
    assert_eq!(tab.model.open_map().describe_answer(), "1 label: optimal");
    assert_eq!(tab.model.page.picture.answer().count(), 1);
}

#[test]
fn the_selection_never_passes_to_another_city() {
    let mut tab = labels();
    tab.act(Edit::Make(Change::Remove(0)));
    tab.act(Edit::Make(Change::Add("9 9 1 1 New".into())));
    tab.act(LabelsAction::Select(0));
    tab.act(rename_first_city("Other"));
    tab.act(Travel::Undo);
    assert_eq!(tab.model.page.selection.city(), Some(0));
    tab.act(Travel::ToStart);
    assert_eq!(tab.model.page.selection.city(), None);
}

#[test]
fn delete_after_a_drag_removes_the_dragged_city_and_not_its_old_neighbour() {
    let mut tab = labels();
    tab.act(file("two.dat", "2\n5 5 1 1 Dragged\n5 5 1 1 Neighbour"));
    tab.act(LabelsAction::Select(0));
    tab.act(LabelsAction::ToggleMoving);
    let cells = vec![Cell::new(9, 9)];
    tab.act(BoardInput::Stroke {
        cells,
        is_first: true,
    });
    tab.act(BoardInput::EndStroke);
    tab.act(BoardInput::Erase(tab.model.shell.pointer.cursor().unwrap()));
    assert_eq!(tab.model.open_map().source.name_of(0), "Neighbour");
    assert_eq!(tab.model.shell.pointer.cursor(), None);
}

fn type_map(tab: &mut FakeTab<Labels>, size: u32, map: &str) {
    tab.act(LabelsAction::SetMapSize(Some(size)));
    tab.act(LabelsAction::TypeMap(map.into()));
    tab.act(LabelsAction::OpenTypedMap);
    tab.answer_search();
}

#[test]
fn our_pins_qualify_our_verdict_and_not_an_opened_answers_score() {
    let mut tab = labels();
    type_map(&mut tab, 9, "2\n0 0 1 1 Aaaa\n6 2 1 1 Bbbb");
    tab.act(Edit::TogglePin(1, Position::BottomLeft));
    tab.answer_search();
    assert_eq!(
        tab.model.open_map().describe_answer(),
        "1 label: optimal with your pins"
    );
    tab.act(file("MAPS.OUT", "1 1\n-1 -1"));
    assert_eq!(tab.model.open_map().their_score(), None);
    tab.answer_search();
    assert_eq!(tab.model.open_map().their_score(), Some(50.0));
    assert_eq!(tab.model.document().solution().unwrap().count(), 1);
}

#[test]
fn a_typed_size_counts_only_for_a_map_from_the_dialog() {
    let size_of = |tab: &FakeTab<Labels>| tab.model.open_map().source.map().unwrap().size;
    let mut tab = labels();
    type_map(&mut tab, 9, "1\n0 0 1 1 A");
    tab.reload();
    assert_eq!(tab.model.page.typed_map.size(), 1000);
    tab.act(LabelsAction::SetMapSize(Some(30)));
    tab.act(file("dropped.dat", "1\n5 5 1 1 Lone"));
    assert_eq!(size_of(&tab), 1000);
    tab.act(Dialog::New);
    tab.act(file("chosen.dat", "1\n5 5 1 1 Lone"));
    assert_eq!(size_of(&tab), 30);
}

#[test]
fn a_download_just_after_an_edit_waits_for_a_legal_answer() {
    let mut tab = labels();
    tab.act(rename_first_city("A far longer name"));
    tab.act(LabelsAction::Export(ExportKind::Answer));
    assert!(tab.downloads.is_empty());
    tab.answer_search();
    let map = tab.model.open_map().source.map().unwrap();
    let answer = Answer::read(&tab.last_download(), map).unwrap();
    assert_eq!((answer.count(), check::faults(map, &answer)), (2, vec![]));
}

#[test]
fn a_fault_brings_its_label_into_view_however_far_that_is() {
    let mut tab = labels();
    tab.act(file("MAPS.OUT", "900 900\n-1 -1\n-1 -1"));
    tab.act(LabelsAction::ShowFault(tab.model.page.picture.faults()[0]));
    let camera = tab.model.shell.view.camera();
    assert!(camera.shows_middle_of(Cell::new(900, 900)) && camera.shows_middle_of(Cell::new(0, 3)));
}

#[test]
fn faults_that_are_not_all_counted_and_letters_that_are_not_read_say_so() {
    let mut tab = labels();
    tab.act(file(
        "heap.dat",
        &format!("50\n{}", "5 5 1 1 M\u{fffd}nchen\n".repeat(50)),
    ));
    assert!(tab.notice().starts_with("Line 2 is not UTF-8"));
    tab.act(file("MAPS.OUT", &"6 6\n".repeat(50)));
    assert_eq!(
        tab.model.open_map().describe_answer(),
        "Score 0: 1,000 faults or more"
    );
}
