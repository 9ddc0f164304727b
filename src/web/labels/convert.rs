//! Has a worker of its own turn a workbook or shapes in WKT into a plain table.

use js_sys::Promise;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

use crate::labels::MAX_FILE_BYTES;
use crate::text;

/// A table reads a plain point by itself.
const SHAPES: [&str; 5] = ["POLYGON", "LINESTRING", "MULTIPOINT", "POINT Z", "POINT M"];

#[wasm_bindgen]
extern "C" {
    /// Defined in `static/boot.js`. It gives a file, or else the word that `bin/sheets.rs` throws.
    #[wasm_bindgen(js_name = convertTable)]
    fn convert_table(file: &File, max_bytes: usize) -> Promise;
}

pub async fn convert(file: &File, contents: &str) -> Result<Option<File>, String> {
    let is_workbook = contents.starts_with("PK\u{3}\u{4}");
    if !is_workbook && !SHAPES.iter().any(|shape| contents.contains(shape)) {
        return Ok(None);
    }
    let answer = JsFuture::from(convert_table(file, MAX_FILE_BYTES)).await;
    let failure = match answer.unwrap_or_default().dyn_into() {
        Ok(table) => return Ok(Some(table)),
        Err(failure) => failure.as_string(),
    };
    let why = match failure.as_deref() {
        Some("shape") => text::shape_too_large().into(),
        Some("table") => text::too_large_unpacked(MAX_FILE_BYTES / 1_000_000),
        _ if is_workbook => text::cannot_convert().into(),
        _ => return Ok(None),
    };
    Err(text::cannot_open(why))
}
