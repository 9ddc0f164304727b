use super::*;
use crate::labels::chart::{Chart, Coordinates, Point};
use crate::labels::contest::check;
use crate::labels::table::Table;
use crate::labels::{Map, Position};

const VERSION_1: &str = include_str!("../../../tests/formats/labels-1.json");
const VERSION_2: &str = include_str!("../../../tests/formats/labels-2.json");
const VERSION_3: &str = include_str!("../../../tests/formats/labels-3.json");

fn pin(city: usize, position: Position) -> Change {
    Change::Pin {
        city,
        position: Some(position),
        releases: Vec::new(),
    }
}

fn replace(city: usize, line: &str) -> Change {
    Change::Replace {
        city,
        line: line.into(),
        keeps_pin: true,
    }
}

#[test]
fn the_sample_of_version_1_opens_whole() {
    let mut project = Project::from_json(VERSION_1).unwrap();
    assert_eq!(project.title, "Sample <b>");
    assert_eq!(project.history().step_count(), 6);
    assert_eq!(project.draft().pins, [Some(Position::TopRight), None, None]);
    assert_eq!(project.solution().map(Solution::count), Some(3));
    assert_eq!(project.opened_answer().map(Answer::count), Some(1));
    assert_eq!(
        project.make(pin(0, Position::TopLeft)),
        Err(Refusal::Illegal)
    );

    let under_the_pin = Change::Add("2 4 1 1 Under the pin".into());
    project.make(under_the_pin).unwrap();
    assert_eq!(project.draft().pins, [None; 4]);
    assert_eq!(project.solution(), None);
}

#[test]
fn the_sample_of_version_2_is_that_of_version_1_with_a_branch() {
    let mut project = Project::from_json(VERSION_1).unwrap();
    project.make(replace(0, "0 3 1 1 Lang")).unwrap();
    let answer = Answer::read(
        "-1 -1\n-1 -1\n10 13\n",
        project.draft().source.map().unwrap(),
    );
    project.open_answer(answer.unwrap()).unwrap();
    project.show(StepId(4));
    assert_eq!(project.to_json(), VERSION_2.trim_end());
    let reopened = Project::from_json(VERSION_2).unwrap();
    assert_eq!(reopened.to_json(), VERSION_2.trim_end());
}

#[test]
fn a_change_that_version_1_made_still_unpins_its_city() {
    let json = VERSION_1.replace(r#"{"pin":[0,null]}"#, r#"{"change":[0,"0 3 1 1 L"]}"#);
    let mut project = Project::from_json(&json).unwrap();
    project.show(StepId(5));
    assert_eq!(project.draft().pins, [None; 3]);
}

#[test]
fn a_project_whose_parts_disagree_is_refused() {
    for (right, wrong) in [
        (r#"["top-right","top"#, r#"["top-left","top"#),
        (r#"["top-right","top"#, r#"["right","top"#),
        (r#"{"step":7,"#, r#"{"step":8,"#),
    ] {
        let opened = Project::from_json(&VERSION_2.replace(right, wrong));
        assert_eq!(opened.err(), Some(OpenError::Inconsistent), "{wrong}");
    }
}

#[test]
fn every_step_comes_back_as_it_was_also_through_a_record() {
    for seed in 0..40 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut project = Project::new(Map::read("0", 12).unwrap(), String::new());
        let mut drafts = vec![project.draft().clone()];
        for _ in 0..150 {
            if rng.u8(..6) == 0 {
                project.show(StepId(rng.usize(..drafts.len())));
            }
            let line = format!("{} {} 1 1 {}", rng.u8(..12), rng.u8(..12), rng.u8(..20));
            let city = rng.usize(..6);
            let change = match rng.u8(..8) {
                0 | 1 => Change::Add(line),
                2 => replace(city, &line),
                3 => Change::Remove(city),
                _ => pin(city, Position::CORNERS[rng.usize(..4)]),
            };
            if project.make(change).is_ok() && project.history().shown().0 == drafts.len() {
                drafts.push(project.draft().clone());
            }
            let Draft { source, pins } = project.draft();
            let map = source.map().unwrap();
            assert_eq!(project.draft(), &drafts[project.history().shown().0]);
            assert_eq!(check::faults(map, &map.instance().answer(pins)), []);
        }
        let mut copy = Project::from_json(&project.to_json()).unwrap();
        for (step, draft) in drafts.iter().enumerate().rev() {
            copy.show(StepId(step));
            assert_eq!(copy.draft(), draft);
        }
    }
}

#[test]
fn a_stored_bound_is_never_believed() {
    let json = r#"{"format":"filotto-labels","version":1,"size":9,"map":"1\n4 4 1 1 A",
        "solution":{"placing":[null],"bound":0}}"#;
    let project = Project::from_json(json).unwrap();
    assert_eq!(project.solution().unwrap().bound, 1);
}

fn point(name: &str, x: f64, y: f64, priority: Option<f64>) -> Point {
    Point {
        name: name.into(),
        x,
        y,
        priority,
        ..Point::default()
    }
}

fn style(width: u32) -> Style {
    Style {
        width,
        leaders: false,
        ..Style::DEFAULT
    }
}

/// It has a step of every kind.
fn edited_chart() -> Project {
    let chart = Chart {
        coordinates: Coordinates::Geographic,
        lowest_first: false,
        provenance: None,
        style: style(1000),
        points: vec![
            point("Roma", 12.511_330_000_000_001, 41.89193, Some(2_318_895.0)),
            point("Forlì <b>", 12.04, 44.22, None),
            point("Bari", 16.87, 41.12, Some(316_491.0)),
        ],
    };
    let mut project = Project::new(chart, "Towns".into());
    let over_rome = Change::Pin {
        city: 1,
        position: Some(Position::Left),
        releases: vec![0],
    };
    for change in [
        pin(0, Position::Top),
        over_rome,
        Change::AddPoint(point("Pisa", 10.4, 43.7, None)),
        Change::ReplacePoint {
            city: 3,
            point: point("Pisa", 10.5, 43.7, Some(9e4)),
        },
        Change::Remove(2),
        Change::Restyle(style(800)),
    ] {
        project.make(change).unwrap();
    }
    let instance = project.draft().source.instance();
    project.improve_solution(&Solution::unproven(&instance, project.draft().pins.clone()));
    project
}

#[test]
fn the_sample_of_version_3_is_a_chart_that_comes_back_step_by_step() {
    let mut made = edited_chart();
    let mut opened = Project::from_json(VERSION_3).unwrap();
    assert_eq!(
        opened.solution().unwrap().placing,
        [None, Some(Position::Left), None]
    );
    assert_eq!(
        opened.history().shown_position(),
        made.history().shown_position()
    );
    let mut states = Vec::new();
    for step in (0..7).rev().map(StepId) {
        made.show(step);
        opened.show(step);
        assert_eq!(opened.draft(), made.draft());
        let Draft { source, pins } = opened.draft();
        let width = source.chart().unwrap().style.width;
        states.push((width, pins.len(), pins.iter().position(Option::is_some)));
    }
    let expected = [
        (800, 3, Some(1)),
        (1000, 3, Some(1)),
        (1000, 4, Some(1)),
        (1000, 4, Some(1)),
        (1000, 3, Some(1)),
        (1000, 3, Some(0)),
        (1000, 3, None),
    ];
    assert_eq!(states, expected);
}

#[test]
fn a_run_of_styles_is_one_step_to_undo() {
    let mut project = edited_chart();
    let before = project.steps_back().nth(1);
    project.restyle(style(900)).unwrap();
    assert_eq!(project.restyle(style(1)), Err(Refusal::Illegal));
    assert_eq!(project.draft().source.chart().unwrap().style.width, 900);
    assert_eq!(project.steps_back().nth(1), before);
    let reopened = Project::from_json(&project.to_json()).unwrap();
    for project in [project, reopened] {
        assert_eq!(
            project.history().children(StepId(5)).collect::<Vec<_>>(),
            [StepId(7)]
        );
    }
}

#[test]
fn a_chart_past_its_limits_is_refused_and_a_stored_overlap_is_dropped() {
    for (right, wrong) in [
        ("41.89193", "91"),
        (r#""width":1000"#, r#""width":0"#),
        ("Roma", "Ro\\nma"),
    ] {
        let opened = Project::from_json(&VERSION_3.replace(right, wrong));
        assert_eq!(opened.err(), Some(OpenError::Inconsistent), "{wrong}");
    }
    let on_one_spot = VERSION_3
        .replace(r#""x":12.04,"y":44.22"#, r#""x":12.51133,"y":41.89193"#)
        .replace(r#"[null,"left",null]"#, r#"["left","left",null]"#);
    let project = Project::from_json(&on_one_spot).unwrap();
    assert_eq!(
        project.solution().unwrap().placing,
        [Some(Position::Left), None, None]
    );
}

#[test]
fn the_sample_of_version_4_has_its_table_its_leader_and_its_dragged_name() {
    let mut project =
        Project::from_json(include_str!("../../../tests/formats/labels-4.json")).unwrap();
    assert_eq!(
        project.solution().unwrap().placing,
        [Some(Position::Led([300, 300]))]
    );
    project.show(StepId(1));
    assert_eq!(
        project.draft().pins,
        [Some(Position::Dragged([400, -300])), None]
    );

    let chart = project.draft().source.chart().unwrap();
    let table = Table::read(project.table.as_ref().unwrap(), &[]).unwrap();
    assert_eq!(
        table
            .import(chart.provenance.unwrap().reading)
            .unwrap()
            .chart,
        *chart
    );
}
