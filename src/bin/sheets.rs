//! The worker that reads a workbook or WKT for the Labels page. `sheets_start.js` hands it a file.

use filotto::sheets::{WorkbookError, is_workbook, shapes_as_points, sheet_as_csv};
use wasm_bindgen::prelude::*;

/// The file as a table of plain text. It throws `true` if that would be too large, or else `false`.
#[wasm_bindgen]
pub fn convert(file: &[u8], max_bytes: usize) -> Result<Vec<u8>, JsValue> {
    if !is_workbook(file) {
        return Ok(shapes_as_points(file));
    }
    match sheet_as_csv(file, None, max_bytes) {
        Ok((csv, _)) => Ok(shapes_as_points(&csv)),
        Err(error) => Err((error == WorkbookError::TooLarge).into()),
    }
}

fn main() {}
