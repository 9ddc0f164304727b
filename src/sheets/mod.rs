//! Turning a workbook into CSV, and shapes in WKT into points, which a table can then be read from.
//!
//! Its libraries are large, so the Labels page fetches it as a program of its own.

mod ods_size;
mod shapes;
#[cfg(test)]
mod tests;
mod workbook;

pub use shapes::{ShapeTooLarge, shapes_as_points};
pub use workbook::{WorkbookError, is_workbook, sheet_as_csv};
