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
    let repeated = r#"<table:table-row table:number-rows-repeated="90000">
        <table:table-cell table:number-columns-repeated="900" office:value-type="float" office:value="1"/>"#;
    for content in [&" ".repeat(LIMIT + 1), repeated] {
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
        ("a,POINT Z (1 2 3),b", "a,POINT (1 2),b"),
        ("CHECKPOINT(1.0 2)", "CHECKPOINT(1.0 2)"),
        ("\"POLYGON ((0 0,4 0,4 2,0 2,0 0))\"", "\"POINT (2 1)\""),
        (
            "MULTIPOLYGON(((0 0,1 0,1 1,0 0)),((10 10,10 16,16 10,10 10)))",
            "POINT (12 12)",
        ),
        (
            "LINESTRING (0 0,1 5,2 0);MULTIPOINT ((7 8))",
            "POINT (1 5);POINT (7 8)",
        ),
        (
            "WEST POINT (NY),POINT (1),POINT ((((1",
            "WEST POINT (NY),POINT (1),POINT ((((1",
        ),
    ] {
        assert_eq!(shapes_as_points(text.as_bytes()), expected.as_bytes());
    }
}
