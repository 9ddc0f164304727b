//! Pinning and dragging names and points.

use super::*;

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
