//! Keeping someone's text as text in a CSV file.

/// A spreadsheet takes a field that starts with one of these for a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

pub fn as_text(field: String) -> String {
    if field.starts_with(FORMULA_STARTS) || field.trim_start().starts_with(FORMULA_STARTS) {
        format!("'{field}")
    } else {
        field
    }
}
