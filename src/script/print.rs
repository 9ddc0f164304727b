//! Printing a list's cells.

use crate::Cells;

/// Appends one `x y` line for each cell until `out` holds `limit` bytes, and returns whether the
/// list has ended.
pub(crate) fn print_cells(cells: &mut Cells, out: &mut Vec<u8>, limit: usize) -> bool {
    let mut digits = itoa::Buffer::new();
    while out.len() < limit {
        let Some(cell) = cells.next() else {
            return true;
        };
        out.extend(digits.format(cell.x).as_bytes());
        out.push(b' ');
        out.extend(digits.format(cell.y).as_bytes());
        out.push(b'\n');
    }
    false
}
