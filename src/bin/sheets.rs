//! The worker that reads a workbook or WKT for the Labels page. `sheets_start.js` hands it a file.

use filotto::sheets::{WorkbookError, is_workbook, shapes_as_points, sheet_as_csv};
use wasm_bindgen::prelude::*;

/// A file that a table can be read from.
#[wasm_bindgen(getter_with_clone)]
pub struct Converted {
    /// As plain text.
    pub table: Vec<u8>,
    /// The sheet that was read, if there are others.
    pub sheet: Option<String>,
}

/// It throws `"table"` or `"shape"` if that is too large, or else `"damaged"`.
#[wasm_bindgen]
pub fn convert(file: Vec<u8>, max_bytes: usize) -> Result<Converted, JsValue> {
    let (text, sheet) = if is_workbook(&file) {
        sheet_as_csv(&file, None, max_bytes).map_err(|error| match error {
            WorkbookError::TooLarge => "table",
            WorkbookError::Damaged(_) | WorkbookError::NoSuchSheet(_) => "damaged",
        })?
    } else {
        (file, None)
    };
    Ok(Converted {
        table: shapes_as_points(&text).or(Err("shape"))?,
        sheet,
    })
}

fn main() {}
