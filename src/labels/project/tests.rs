use super::*;
use crate::labels::{Corner, check};

const VERSION_1: &str = include_str!("../../../tests/formats/labels-1.json");
const VERSION_2: &str = include_str!("../../../tests/formats/labels-2.json");

fn pin(city: usize, corner: Corner) -> Change {
    let corner = Some(corner);
    Change::Pin { city, corner }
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
    assert_eq!(project.draft().pins, [Some(Corner::TopRight), None, None]);
    assert_eq!(project.solution().map(Solution::count), Some(3));
    assert_eq!(project.opened_answer().map(Answer::count), Some(1));
    assert_eq!(project.make(pin(0, Corner::TopLeft)), Err(Refusal::Illegal));

    let under_the_pin = Change::Add("2 4 1 1 Under the pin".into());
    project.make(under_the_pin).unwrap();
    assert_eq!(project.draft().pins, [None; 4]);
    assert_eq!(project.solution(), None);
}

#[test]
fn the_sample_of_version_2_is_that_of_version_1_with_a_branch() {
    let mut project = Project::from_json(VERSION_1).unwrap();
    project.make(replace(0, "0 3 1 1 Lang")).unwrap();
    let answer = Answer::read("-1 -1\n-1 -1\n10 13\n", &project.draft().map);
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
        (r#""bound":3"#, r#""bound":2"#),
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
                _ => pin(city, Corner::ALL[rng.usize(..4)]),
            };
            if project.make(change).is_ok() && project.history().shown().0 == drafts.len() {
                drafts.push(project.draft().clone());
            }
            let Draft { map, pins } = project.draft();
            assert_eq!(project.draft(), &drafts[project.history().shown().0]);
            assert_eq!(check::faults(map, &map.answer(pins)), []);
        }
        let mut copy = Project::from_json(&project.to_json()).unwrap();
        for (step, draft) in drafts.iter().enumerate().rev() {
            copy.show(StepId(step));
            assert_eq!(copy.draft(), draft);
        }
    }
}
