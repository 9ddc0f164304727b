use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

/// Both have a sheet of notes, and then one of towns under a title.
const XLSX: &[u8] = include_bytes!("../../tests/workbooks/towns.xlsx");
const ODS: &[u8] = include_bytes!("../../tests/workbooks/towns.ods");
const LIMIT: usize = 1_000_000;

#[test]
fn the_fullest_sheet_comes_out_with_a_line_for_each_row() {
    let expected = "Towns,,,\n\nName,X,Y,Population\n\"Forlì, FC\",742800.5,4901200,116000\nBari,1160900,4582100.25,\n";
    for file in [XLSX, ODS] {
        assert!(is_workbook(file));
        assert_eq!(
            sheet_as_csv(file, None, LIMIT),
            Ok((expected.into(), Some("Data".into())))
        );
        assert_eq!(
            sheet_as_csv(file, Some("notes"), LIMIT).unwrap().0,
            b"Made up\n"
        );
        let names = vec!["Notes".into(), "Data".into()];
        assert_eq!(
            sheet_as_csv(file, Some("Other"), LIMIT),
            Err(WorkbookError::NoSuchSheet(names))
        );
        let cut = sheet_as_csv(&file[..file.len() / 2], None, LIMIT);
        assert!(matches!(cut, Err(WorkbookError::Damaged(_))));
    }
}

#[test]
fn a_small_file_that_unpacks_past_the_limit_is_refused() {
    let sheet = |rows: u32, columns: u32, text: &str| {
        format!(
            r#"<table:table><table:table-row note=">" table:number-rows-repeated="{rows}">
            <table:table-cell table:number-columns-repeated="{columns}" office:value-type="string">
            <text:p>{text}</text:p></table:table-cell></table:table-row></table:table>"#
        )
    };
    let long_text = "x".repeat(LIMIT / 50);
    for content in [
        " ".repeat(LIMIT + 1),
        sheet(90_000, 900, "1"),
        sheet(1, 100, &long_text),
        sheet(1, 100, &" ".repeat(LIMIT / 50)),
        sheet(1, 1000, &"<text:tab/>".repeat(1000)),
        sheet(100, 1, &long_text),
        sheet(100, 1, r#"<text:s text:c="20000"/>"#),
    ] {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        archive
            .start_file("content.xml", SimpleFileOptions::default())
            .unwrap();
        archive.write_all(content.as_bytes()).unwrap();
        let file = archive.finish().unwrap().into_inner();
        assert!(file.len() < LIMIT / 100);
        assert_eq!(
            sheet_as_csv(&file, None, LIMIT),
            Err(WorkbookError::TooLarge)
        );
    }
}

#[test]
fn a_shape_becomes_the_point_at_its_middle_and_other_text_stays() {
    for (text, expected) in [
        ("a,POINT Z (1 2 3),b", "a,POINT (1.0 2.0),b"),
        ("POINT(1e300 1)", "POINT (1e300 1.0)"),
        ("CHECKPOINT(1.0 2)", "CHECKPOINT(1.0 2)"),
        ("\"POLYGON ((0 0,4 0,4 2,0 2,0 0))\"", "\"POINT (2.0 1.0)\""),
        (
            "MULTIPOLYGON(((0 0,1 0,1 1,0 0)),((10 10,10 16,16 10,10 10)))",
            "POINT (12.0 12.0)",
        ),
        (
            "LINESTRING (0 0,1 5,2 0);MULTIPOINT ((7 8))",
            "POINT (1.0 5.0);POINT (7.0 8.0)",
        ),
        (
            "WEST POINT (NY),POINT (1),POINT ((((1",
            "WEST POINT (NY),POINT (1),POINT ((((1",
        ),
    ] {
        assert_eq!(
            shapes_as_points(text.as_bytes()).unwrap(),
            expected.as_bytes()
        );
    }
}

#[test]
fn a_shape_past_the_limit_is_refused_by_its_line() {
    let text = format!(
        "wkt\nPOINT (1 2)\nPOLYGON (({}1 1))",
        "1 1,".repeat(2_500_000)
    );
    assert_eq!(
        shapes_as_points(text.as_bytes()),
        Err(ShapeTooLarge { line: 3 })
    );
}
