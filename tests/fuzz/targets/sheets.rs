//! The fuzzer's targets for workbooks and for shapes in WKT.

use std::io::{Cursor, Write};

use filotto::sheets::{shapes_as_points, sheet_as_csv};
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

const XLSX: &[u8] = include_bytes!("../../workbooks/towns.xlsx");
const ODS: &[u8] = include_bytes!("../../workbooks/towns.ods");
const MAX_BYTES: usize = 1_000_000;

/// An archive's checksums stop nearly every mutation, so the input is also tried as a part of one.
pub fn open_workbook(bytes: &[u8]) {
    let part_of = |sample, name| with_part(sample, name, bytes).expect("the sample is an archive");
    let files = [
        bytes.to_vec(),
        part_of(XLSX, "xl/worksheets/sheet2.xml"),
        part_of(ODS, "content.xml"),
    ];
    for file in files {
        if let Ok((csv, _)) = sheet_as_csv(&file, None, MAX_BYTES) {
            assert!(csv.len() <= MAX_BYTES);
        }
    }
}

fn with_part(sample: &[u8], name: &str, content: &[u8]) -> ZipResult<Vec<u8>> {
    let mut original = ZipArchive::new(Cursor::new(sample))?;
    let mut changed = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..original.len() {
        if original.index_for_name(name) != Some(index) {
            changed.raw_copy_file(original.by_index_raw(index)?)?;
        }
    }
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    changed.start_file(name, stored)?;
    changed.write_all(content)?;
    Ok(changed.finish()?.into_inner())
}

/// A table's rows must stay as many, and a point's middle is itself.
pub fn replace_shapes(bytes: &[u8]) {
    let line_count = |text: &[u8]| text.split(|&byte| byte == b'\n').count();
    let replace = |text: &[u8]| shapes_as_points(text).expect("the input is short");
    let replaced = replace(bytes);
    assert_eq!(line_count(&replaced), line_count(bytes));
    assert_eq!(replace(&replaced), replaced);
}
