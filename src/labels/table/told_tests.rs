//! Whatever a reader leaves out or assumes is told.

use super::tests::{faults, import};
use super::*;
use crate::text;

fn names(text: &str) -> Vec<String> {
    let points = import(text).unwrap().chart.points;
    points.into_iter().map(|point| point.name).collect()
}

fn assumptions(import: &Import) -> Vec<String> {
    import
        .assumptions
        .iter()
        .map(text::chart::assumption)
        .collect()
}

fn import_towns(text: &str) -> Result<Import, AmbiguousNumber> {
    let table = Table::read(text, &[]).unwrap();
    table.import(Reading::of(Columns {
        priority: (table.headings.len() > 3).then_some(3),
        ..Columns::OF_TOWNS
    }))
}

#[test]
fn a_stray_quotation_mark_swallows_no_row() {
    let stray = include_str!("../../../tests/tables/stray-quote.tsv");
    assert_eq!(
        names(stray),
        ["Alpha", "Beta", "Gamma", "Delta", "Epsilon", "Zeta"]
    );
    assert_eq!(
        assumptions(&import(stray).unwrap()),
        [
            "line 3: a quotation mark is not closed where its cell ends, and is read as a part of the text"
        ]
    );
    assert_eq!(names("name,x,y\n\"A,1,2\nB,3,4"), ["\"A", "B"]);
    assert_eq!(names("name,x,y\n\"A,1,2\n\"B\",3,4"), ["\"A", "B"]);
    assert_eq!(names("name;note;x;y\nA;\";1;2\nB;\";3;4"), ["A", "B"]);
    assert_eq!(names("name\tx\ty\n\"Big\" Apple\t1\t2"), ["\"Big\" Apple"]);
}

#[test]
fn a_quoted_cell_may_have_spaces_around_it_and_several_lines() {
    let text = "x,y,name,a,b\n1,2, \"Rome,\nItaly\" ,3,4\n5,6,B,7,8";
    assert_eq!(names(text), ["Rome, Italy", "B"]);
    assert_eq!(
        assumptions(&import(text).unwrap()),
        ["line 2: a quoted cell has several lines, which are read as one row"]
    );
}

#[test]
fn a_first_row_that_lacks_something_is_reported() {
    for first in ["Rome,,12.51", "Rome,NA,12.51"] {
        let import =
            import_towns(&format!("{first}\nMilan,45.46,9.19\nNaples,40.85,14.27")).unwrap();
        assert_eq!(import.chart.points.len(), 2);
        assert_eq!(
            text::chart::row_fault(&import.faults[0]),
            "line 1: column 2 is empty (Rome)"
        );
        assert_eq!(
            import.assumptions,
            [Assumption::NoHeadings(Origin::Line(1))]
        );
    }
    let unsure = import_towns("Rome,?,12.51\nMilan,45.46,9.19").unwrap();
    assert_eq!(
        assumptions(&unsure),
        ["line 1: it is taken for the headings"]
    );
}

#[test]
fn rows_above_the_headings_and_headings_that_come_again_are_reported() {
    let text = "Towns\nA,1,2\nname,x,y\nB,3,4\nname,x,y\nC,5,6";
    let expected = [
        "line 1: it is above the headings",
        "line 2: it is above the headings",
        "line 5: it repeats the headings",
    ];
    assert_eq!(faults(text), expected);
    let is_gap = import(text)
        .unwrap()
        .faults
        .into_iter()
        .map(|row| row.fault.is_a_gap());
    assert_eq!(Vec::from_iter(is_gap), [true, false, true]);
}

#[test]
fn the_coordinates_do_not_show_that_a_population_has_decimals() {
    for text in [
        "Naples;40.85;14.27;909.048\nTiny;43;12;950",
        "Naples\t40,85\t14,27\t909,048\nTiny\t43\t12\t950",
    ] {
        assert_eq!(import_towns(text).unwrap_err().origin, Origin::Line(1));
    }
    let told = |text| assumptions(&import_towns(text).unwrap()).pop().unwrap();
    assert_eq!(
        told("Naples;40,85;14,27;909.048"),
        "line 1: “909.048” is read as 909048"
    );
    assert_eq!(
        told("Naples,40.85,14.27,909.048"),
        "line 1: “909.048” is read as 909.048, with decimals"
    );
}

#[test]
fn a_missing_priority_and_another_system_of_coordinates_are_told() {
    let import_with = |system: &str| {
        let point = r#"{"type":"Feature","properties":{"name":"A","pop":null},"geometry":{"type":"Point","coordinates":[1,2]}}"#;
        let crs = format!(r#"{{"type":"name","properties":{{"name":"{system}"}}}}"#);
        import(&format!(
            r#"{{"type":"FeatureCollection","crs":{crs},"features":[{point},{point}]}}"#
        ))
        .unwrap()
    };
    let no_priority = "feature 1: the priority is empty, and counts as the lowest (and 1 more row)";
    assert_eq!(
        assumptions(&import_with("urn:ogc:def:crs:OGC:1.3:CRS84")),
        [no_priority]
    );
    assert!(assumptions(&import_with("EPSG:4807"))[0].contains("EPSG:4807"));
}

/// The points and the reported rows, each by its number. A point with a name is named after its own.
fn rows_accounted_for(table: &Table, import: &Import) -> Vec<usize> {
    let number_of = |origin| match origin {
        Origin::Line(number) | Origin::Feature(number) => number,
    };
    let mut numbers = Vec::from_iter(import.faults.iter().map(|row| number_of(row.origin)));
    for point in &import.chart.points {
        let number = number_of(table.rows[point.row.unwrap()].origin);
        let digits = point
            .name
            .trim_matches(|letter: char| !letter.is_ascii_digit());
        assert!(point.name.is_empty() || digits == number.to_string());
        numbers.push(number);
    }
    numbers.sort_unstable();
    numbers
}

#[test]
fn every_row_of_a_table_is_a_point_or_is_reported() {
    const SOUND: &str = "Town #,45.5,9.25,7,note";
    let others = [
        "",
        ",,,,",
        "A title",
        "Town #,,9.25,7,note",
        "Town #,NA,9.25,7,note",
        "Town #,99,9.25,many,note",
        ",45.5,9.25,7,note",
        "Town #,45.5,9.25",
        "Town #,45.5,9.25,7,note,extra",
        "\"Town #,45.5,9.25,7,note",
        "Town #\",45.5,9.25,7,note",
        "\"Town #\",45.5,9.25,7,\"a,\"\"b\"",
        "Town #,45.5,9.25,7,\"",
        "Town #,45.5,9.25,7,5\" nail",
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let mut joined = 0;
    for _ in 0..3000 {
        let mut lines =
            Vec::from_iter((0..random.usize(..10)).filter_map(|_| random.choice(others)));
        lines.extend([SOUND; 3]);
        random.shuffle(&mut lines);
        let headings = "name,lat,lon,pop,note";
        for _ in 0..random.usize(..3) {
            lines.insert(random.usize(..lines.len()), headings);
        }
        let delimiter = random.choice([",", ";", "\t", "|"]).unwrap();
        let line_end = random.choice(["\n", "\r\n", "\r"]).unwrap();
        let numbered = || (1_usize..).zip(&lines);
        let text = String::from_iter(numbered().map(|(number, line)| {
            let line = line.replace('#', &number.to_string());
            line.replace(',', delimiter) + line_end
        }));

        let table = Table::read(&text, &[]).unwrap();
        let columns = Columns {
            priority: None,
            ..Columns::OF_TOWNS
        };
        let import = table.import(Reading::of(columns)).unwrap();
        // Two stray marks can make a cell that is quoted just as the format says. That is told.
        let is_long_cell = |told: &Assumption| matches!(told, Assumption::LongCells(_));
        if import.assumptions.iter().any(is_long_cell) {
            joined += 1;
            continue;
        }
        let first_headings = numbered().find(|(_, line)| **line == headings);
        let rows = numbered()
            .filter(|&row| Some(row) != first_headings && !row.1.trim_matches(',').is_empty());
        let rows = Vec::from_iter(rows.map(|(number, _)| number));
        assert_eq!(rows_accounted_for(&table, &import), rows, "{text:?}");
    }
    assert!(joined < 60, "{joined}");
}

#[test]
fn every_feature_is_a_point_or_is_reported() {
    let geometries = [
        "null",
        r#"{"type":"Point","coordinates":[1,2]}"#,
        r#"{"type":"Point","coordinates":[]}"#,
        r#"{"type":"Point","coordinates":[500000,4000000]}"#,
        r#"{"type":"MultiPoint","coordinates":[[1,2],[3,4]]}"#,
        r#"{"type":"GeometryCollection","geometries":[]}"#,
    ];
    let properties = ["null", r#"{"name":"A#"}"#, r#"{"name":"A#","pop":"many"}"#];
    let mut random = fastrand::Rng::with_seed(1);
    for count in (1..20).cycle().take(200) {
        let features = Vec::from_iter((1..=count).map(|number: usize| {
            let (geometry, properties) = match number {
                1 => (geometries[1], properties[1]),
                _ => random
                    .choice(geometries)
                    .zip(random.choice(properties))
                    .unwrap(),
            };
            let properties = properties.replace('#', &number.to_string());
            format!(r#"{{"type":"Feature","geometry":{geometry},"properties":{properties}}}"#)
        }));
        let json = format!(
            r#"{{"type":"FeatureCollection","features":[{}]}}"#,
            features.join(",")
        );
        let table = Table::read(&json, &[]).unwrap();
        let import = table.import(super::tests::reading_of(&table)).unwrap();
        assert_eq!(
            rows_accounted_for(&table, &import),
            Vec::from_iter(1..=count)
        );
    }
}
