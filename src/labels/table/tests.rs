use super::number::{read_degrees, read_number};
use super::*;
use crate::labels::chart::Point;
use crate::text::chart::{row_fault, table_error};

const CLEAN: &str = "\
Name,Latitude,Longitude,Population
Roma,41.9,12.5,2318895
\"Cape Town, \"\"Kaapstad\"\"\",-33.92,18.42,4500
Forlì,44.22,12.04,
";

/// With the first column that each role could have.
pub(super) fn reading_of(table: &Table) -> Reading {
    let first = |role| table.candidates(role).first().copied();
    let is_map = table.looks_like_a_map();
    let [x, y] = Role::of_coordinates(is_map).map(|role| first(role).unwrap());
    Reading::of(Columns {
        name: first(Role::Name).unwrap(),
        is_map,
        x,
        y,
        priority: table.priorities_beside([x, y]).first().copied(),
        named_if: None,
    })
}

pub(super) fn import(text: &str) -> Result<Import, AmbiguousNumber> {
    let table = Table::read(text, &[]).unwrap();
    let mut import = table.import(reading_of(&table))?;
    import.chart.forget_table();
    Ok(import)
}

pub(super) fn faults(text: &str) -> Vec<String> {
    import(text).unwrap().faults.iter().map(row_fault).collect()
}

#[test]
fn a_clean_table_gives_its_points() {
    let point = |name: &str, x, y, priority| Point {
        name: name.into(),
        x,
        y,
        priority,
        ..Point::default()
    };
    let expected = [
        point("Roma", 12.5, 41.9, Some(2_318_895.0)),
        point("Cape Town, \"Kaapstad\"", 18.42, -33.92, Some(4500.0)),
        point("Forlì", 12.04, 44.22, None),
    ];
    assert_eq!(import(CLEAN).unwrap().chart.points, expected);
}

#[test]
fn a_table_is_read_as_spreadsheets_save_it() {
    let italian = "\u{feff}sep=;\r\nComuni: nome, lat, lon;;;\r\n;;;\r\n\
        NOME;Latitudine (°);LON;Popolazione 2021;\r\n\
        Roma;41,9;12,5;2.318.895;\r\n;;;\r\n\
        \"Cape Town,\n\"\"Kaapstad\"\"\";−33,92;18,42;4.500;\r\n\
        NOME;Latitudine (°);LON;Popolazione 2021;\r\n\
        Forlì ; 44,22 ;12,04;n/a\r\n";
    let pasted = "\tTown\tlng\tlat\tpop\n\
        1\tRoma\t12°30′E\t41°54'N\t2,318,895\n\
        2\tCape Town, \"Kaapstad\"\t18.42\t33.92 S\t4,500\n\
        3\tForlì\t12.04\t44.22\n";
    for text in [
        italian,
        pasted,
        &CLEAN.replace('\n', "\r"),
        &CLEAN.replace('\n', "\r\n\r\n"),
    ] {
        let [chart, clean] = [text, CLEAN].map(|text| import(text).unwrap().chart);
        assert_eq!(chart, clean, "{text}");
    }
}

#[test]
fn the_samples_of_csv_and_geojson_agree() {
    let csv = import(include_str!("../../../tests/tables/points.csv")).unwrap();
    let geojson = import(include_str!("../../../tests/tables/points.geojson")).unwrap();
    assert_eq!(csv.chart.points[2].name, "Gamma, Upper");
    assert_eq!(csv.chart.points[..2], geojson.chart.points);
}

#[test]
fn each_bad_row_is_reported_by_its_line() {
    let text = "A title\r\n\r\nname,lat,lon,pop\r\n\"Two\r\nlines\",1,2,3\r\n\r\n\r\n\
        North,91,2,3\r\nEast,1,2.2.2,3\r\nMany,1,2,lots\r\nGap,,2,3\r\n,1,2,3\r\nUn, quoted,1,2,3\r\n";
    let expected = [
        "line 1: it is above the headings",
        "line 8: lat is \"91\"; expected a latitude from -90 to 90 (North)",
        "line 9: lon is \"2.2.2\"; expected a longitude from -180 to 180 (East)",
        "line 11: lat is empty (Gap)",
        "line 13: it has more cells than there are headings; a cell with a delimiter in it needs quotes (Un)",
    ];
    assert_eq!(faults(text), expected);
}

#[test]
fn a_total_under_the_table_is_no_point() {
    assert_eq!(
        faults("name,x,y\nSum,1,2\nB,3,4\nTOTAL:,4,6\nSource"),
        [
            "line 4: it is a total, not a point (TOTAL:)",
            "line 5: x is empty (Source)"
        ]
    );
}

#[test]
fn a_feature_that_is_no_point_is_reported_by_its_number() {
    let json = r#"{"type":"FeatureCollection","features":[
        {"type":"Feature","properties":{"NAME":"A"},"geometry":{"type":"MultiPoint","coordinates":[[1,2,3]]}},
        {"type":"Feature","properties":{"NAME":"B"},"geometry":null},
        {"type":"Feature","properties":null,"geometry":{"type":"Point","coordinates":[1,2]}}]}"#;
    assert_eq!(faults(json), ["feature 2: it is not a point (B)"]);
    let cut = table_error(&Table::read(&json[..150], &[]).unwrap_err());
    assert!(cut.contains("line 2"), "{cut}");
    let why_not = |json| table_error(&Table::read(json, &[]).unwrap_err());
    assert!(why_not(r#"{"type":"FeatureCollection"}"#).ends_with("missing field `features`"));
    let bare_geometry = r#"{"type":"FeatureCollection","features":[{"type":"Point"}]}"#;
    assert!(why_not(bare_geometry).contains("expected `Feature`"));
    assert!(is_json_table(json) && is_json_table(&json[..150]));
    assert!(!is_json_table(
        r#"{"format":"filotto-labels","title":"Feature"}"#
    ));
}

#[test]
fn a_number_that_could_be_either_is_asked_about_unless_the_table_shows_which() {
    let first_x = |text| {
        import(text)
            .map(|import| import.chart.points[0].x)
            .map_err(|number| number.origin)
    };
    assert_eq!(first_x("name;x;y\nA;1.234;5"), Err(Origin::Line(2)));
    assert_eq!(first_x("name,x,y\nA,\"1,234\",5"), Err(Origin::Line(2)));
    assert_eq!(first_x("name,x,y\nA,1.234,5"), Ok(1.234));
    assert_eq!(first_x("name;x;y\nA;1.234;5,5"), Ok(1234.0));
    assert_eq!(first_x("name;x;y\nA;1.234;5,5\nB;0.5;1"), Ok(1.234));
}

#[test]
fn headings_that_could_be_either_are_all_offered() {
    let table = Table::read(
        "Name,Label,City,lat,lon,pop 2010,pop 2020\nA,B,C,1,2,3,4",
        &[],
    )
    .unwrap();
    assert_eq!(table.candidates(Role::Name), [0, 1]);
    assert_eq!(table.candidates(Role::Priority), [5, 6]);
    assert_eq!(table.columns_called(" POP 2020"), [6]);
    assert_eq!(table.columns_called("3"), [2]);
}

#[test]
fn unusual_headings_and_none_are_told_from_the_rows() {
    let headings = |text, asked| Table::read(text, asked).unwrap().headings;
    assert_eq!(
        headings("Cars\nModel;Mass;Power\nA;1,5;2,5", &[]),
        ["Model", "Mass", "Power"]
    );
    assert_eq!(
        headings("Roma;41,9;12,5\nBari;41,1;16,9", &[]),
        ["1", "2", "3"]
    );
    assert_eq!(
        headings("Land,2010,2020\nA,1,2", &["2010", "2020"]),
        ["Land", "2010", "2020"]
    );
    assert_eq!(headings("Roma,41°54′N,12°30′E", &[]), ["1", "2", "3"]);
    assert_eq!(
        headings("id,a,b\n1,A,5\n2,B,6\n3,C,7", &["2"]),
        ["id", "a", "b"]
    );
    assert_eq!(
        headings("name\tx\ty\nFord\tA\t1\t2", &[]),
        ["1", "name", "x", "y"]
    );
    assert_eq!(headings("name,x,y\nA,1,5,2", &[]), ["name", "x", "y"]);
    let table = Table::read("x,Species,y\n1,Oak,2", &[]).unwrap();
    assert_eq!(table.candidates(Role::Name), [1]);
}

#[test]
fn what_is_no_table_or_too_large_is_refused() {
    let error = |text: &str| Table::read(text, &[]).unwrap_err();
    assert_eq!(error("Dear Sir, hello"), TableError::NoTable);
    assert_eq!(error("name,x,y\n,,\n"), TableError::NoRows);
    assert_eq!(
        error(&format!("name,x,y\n{}", "A,1,2\n".repeat(MAX_FEATURES + 1))),
        TableError::TooManyRows
    );
    assert_eq!(
        error(&format!("name,x,y\nA,1,2{}", ",".repeat(MAX_COLUMNS))),
        TableError::TooManyCells
    );
    let empty_cells = ",".repeat(5 * MAX_COLUMNS);
    assert_eq!(
        error(&format!("name,x,y\n{empty_cells}A")),
        TableError::TooManyCells
    );
    let features = [r#"{"type":"Feature"}"#].repeat(MAX_FEATURES + 1).join(",");
    let collection = format!(r#"{{"type":"FeatureCollection","features":[{features}]}}"#);
    assert_eq!(error(&collection), TableError::TooManyRows);
}

#[test]
fn a_features_properties_become_texts_whatever_they_hold() {
    let json = r#"{"properties":{"a":"\u00e8","b":1e3,"c":null,"d":[1, {"e":2}],"f":1e999},
        "geometry":{"coordinates":[1.5,2],"type":"Point"},"type":"Feature","bbox":[0,0,9,9]}"#;
    let table = Table::read(json, &[]).unwrap();
    let cells = Vec::from_iter(&table.rows[0].cells);
    assert_eq!(
        cells,
        ["1.5", "2", "è", "1e3", "", r#"[1, {"e":2}]"#, "1e999"]
    );
}

#[test]
fn numbers_and_angles_are_read_strictly() {
    let with_comma = |text| read_number(text, DecimalMark::Comma);
    assert_eq!(with_comma("-1 234,5 €"), Some(-1234.5));
    assert_eq!(with_comma("1,5E+06"), Some(1.5e6));
    for text in [
        "1.23", "1.5e3", "0.123", "1,2,3", "inf", "--1", "12 km", ",",
    ] {
        assert_eq!(with_comma(text), None, "{text}");
    }
    let latitude = |text| read_degrees(text, ['N', 'S']);
    assert_eq!(latitude("-0°30'"), Some(-0.5));
    assert_eq!(latitude("s 10 15 36"), Some(-10.26));
    for text in ["10 E", "-10 S", "10°61'", "10.5°30'", "inf", "N"] {
        assert_eq!(latitude(text), None, "{text}");
    }
}

#[test]
fn a_points_nested_properties_are_columns_and_those_of_a_polygon_are_not() {
    let json = r#"{"type":"FeatureCollection","features":[
        {"type":"Feature","properties":{"name":"Park"},"geometry":{"type":"Polygon","coordinates":[]}},
        {"type":"Feature","properties":{"type":"node","tags":{"name":"Milano","population":"9"}},
            "geometry":{"type":"Point","coordinates":[9,45]}}]}"#;
    let point = &import(json).unwrap().chart.points[0];
    assert_eq!((&*point.name, point.priority), ("Milano", Some(9.0)));
}

#[test]
fn a_file_of_shapes_alone_is_told_that_they_are_no_points() {
    let json = r#"{"type":"Feature","properties":{"name":"Park"},"geometry":{"type":"Polygon"}}"#;
    assert_eq!(faults(json), ["feature 1: it is not a point (Park)"]);
}
