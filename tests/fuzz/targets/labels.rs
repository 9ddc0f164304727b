//! The fuzzers' targets for maps, answers, tables and the records of Labels.

use filotto::labels::chart::{self, Backdrop, Chart, Layout, Outlines, export};
use filotto::labels::contest::{check, looks_like_an_answer, svg};
use filotto::labels::project::{Draft, Project, Source};
use filotto::labels::table::{Columns, DecimalMark, Reading, Role, RowFault, Table};
use filotto::labels::{Answer, Instance, MAX_SIZE, Map, Solution, SolveOptions, legal_part, solve};
use filotto::search::budget::Budget;

use super::{NODES, steps_to_visit};

fn solved(instance: &Instance) -> Solution {
    assert!(instance.is_within_limits());
    let budget = Budget::of_nodes(50 * NODES);
    let solution = solve(instance, &SolveOptions::default(), 1, budget, &mut |_| ());
    assert!(solution.weight <= solution.bound);
    solution
}

pub fn solve_map(text: &str) {
    for size in [30, MAX_SIZE] {
        let Ok(map) = Map::read(text, size) else {
            continue;
        };
        assert_eq!(Map::read(&map.to_string(), size).as_ref(), Ok(&map));
        let instance = map.instance();
        let answer = instance.answer(&solved(&instance).placing);
        assert_eq!(check::faults(&map, &answer), []);
        // The picture has five tags of its own, three for a label and four for a city.
        // None comes from a name.
        let tags = svg::picture(&map, &answer).matches('<').count();
        assert_eq!(tags, 5 + 3 * answer.count() + 4 * map.cities.len());
    }
}

pub fn check_answer(text: &str) {
    let sample = include_str!("../../../src/web/static/maps/sample.dat");
    let map = Map::read(sample, 1000).expect("the sample is a map");
    let Ok(answer) = Answer::read(text, &map) else {
        return;
    };
    assert_eq!(
        Answer::read(&answer.to_string(), &map).as_ref(),
        Ok(&answer)
    );
    assert!(looks_like_an_answer(text));
    for fault in check::faults(&map, &answer) {
        assert!(fault.labels().iter().all(|&city| answer.0[city].is_some()));
    }
    svg::picture(&map, &answer);
}

/// Reads a table as a map and as a plot, with the columns that it suggests or else its first ones.
pub fn chart_table(text: &str) {
    let Ok(table) = Table::read(text, &[]) else {
        return;
    };
    let column = |role, otherwise: usize| {
        let suggested = table.candidates(role).first().copied();
        suggested.unwrap_or(otherwise % table.headings.len())
    };
    for is_map in [true, false] {
        let [x, y] = Role::of_coordinates(is_map);
        let columns = Columns {
            name: column(Role::Name, 0),
            is_map,
            x: column(x, 2),
            y: column(y, 1),
            priority: Some(column(Role::Priority, 3)),
            named_if: None,
        };
        let with_commas = Reading {
            decimal_mark: Some(DecimalMark::Comma),
            ..Reading::of(columns)
        };
        let import = table
            .import(Reading::of(columns))
            .or_else(|_| table.import(with_commas));
        let import = import.expect("with a decimal mark nothing is ambiguous");
        let is_of_table = |fault: &&RowFault| {
            let found = table
                .rows
                .binary_search_by_key(&fault.origin, |row| row.origin);
            found.is_ok()
        };
        assert_eq!(
            import.chart.points.len() + import.faults.iter().filter(is_of_table).count(),
            table.rows.len()
        );
        draw_chart(&import.chart);
    }
}

fn draw_chart(chart: &Chart) {
    assert!(chart.is_within_limits());
    let layout = Layout::of(chart);
    let solution = solved(&layout.instance);
    let placing = &solution.placing;
    assert_eq!(&legal_part(&layout.instance, placing), placing);

    // The finer outlines would take most of the time.
    let outlines = layout
        .detail(chart)
        .and_then(|_| Outlines::read(chart::Detail::Coarse.file()));
    let backdrop = Backdrop::of(chart, &layout, outlines.as_ref());
    assert!(
        backdrop
            .layers
            .iter()
            .all(|layer| !layer.path.contains(['N', 'i'])),
        "NaN or inf"
    );
    let picture = chart::svg::picture(chart, &layout, &backdrop, placing);
    let texts = picture.matches("<text ").count();
    assert_eq!(texts, solution.count() + backdrop.captions.len());
    export::labels_as_csv(chart, &layout, placing);
    export::labels_as_geojson(chart, &layout, placing);
}

pub fn open_project(json: &str) {
    let Ok(mut project) = Project::from_json(json) else {
        return;
    };
    let written = project.to_json();
    let reopened = Project::from_json(&written);
    assert_eq!(reopened.as_ref().map(Project::to_json), Ok(written));
    if let Some(Solution { placing, .. }) = project.solution() {
        let legal = legal_part(&project.draft().source.instance(), placing);
        assert_eq!(&legal, placing, "an illegal answer would be shown as ours");
    }
    for step in steps_to_visit(project.history()) {
        project.show(step);
        let Draft { source, pins } = project.draft();
        assert_eq!(pins.len(), source.city_count());
        match source {
            Source::Contest(map) => {
                assert_eq!(check::faults(map, &map.instance().answer(pins)), [])
            }
            Source::Chart(chart) => draw_chart(chart),
        }
    }
}
