//! The memory that reading an ODS file would take. The library makes a copy of each repeated cell,
//! and room for every empty one before it. A few bytes can ask for millions of either.

use xmlparser::{ElementEnd, Token, Tokenizer};

/// What the library keeps of each cell, besides its text.
const CELL_OVERHEAD: usize = 32;

/// `content` is the file's `content.xml`.
pub fn expanded_bytes(content: &str) -> Result<usize, xmlparser::Error> {
    let mut tally = Tally::default();
    for token in Tokenizer::from(content) {
        match token? {
            Token::ElementStart { local, .. } => tally.open(&local),
            Token::Attribute { local, value, .. } => tally.note_attribute(&local, &value),
            // Until a cell has a value, space only lays the file out.
            Token::Text { text } if tally.text_bytes == 0 => tally.add_text(text.trim().len()),
            Token::Text { text } | Token::Cdata { text, .. } => tally.add_text(text.len()),
            Token::ElementEnd {
                end: ElementEnd::Close(_, local),
                ..
            } => tally.close(&local),
            _ => {}
        }
    }
    tally.close_sheet();
    Ok(tally.bytes)
}

#[derive(Default)]
struct Tally {
    bytes: usize,
    /// Of the sheet, before the cell that is being read.
    rows: usize,
    columns: usize,
    /// Of the sheet, up to its last value.
    height: usize,
    width: usize,
    row_copies: usize,
    cell_copies: usize,
    /// Of one copy of the cell that is being read.
    text_bytes: usize,
}

impl Tally {
    fn open(&mut self, element: &str) {
        match element {
            "table-row" => {
                self.rows = self.rows.saturating_add(self.row_copies);
                self.row_copies = 1;
                self.columns = 0;
            }
            "table-cell" | "covered-table-cell" => {
                self.close_cell();
                self.cell_copies = 1;
            }
            // A space, a tab or a new line.
            _ if self.text_bytes > 0 => self.add_text(1),
            _ => {}
        }
    }

    fn close(&mut self, element: &str) {
        match element {
            "table-cell" | "table-row" => self.close_cell(),
            "table" => self.close_sheet(),
            _ => {}
        }
    }

    fn note_attribute(&mut self, name: &str, value: &str) {
        let count = value.trim().parse().unwrap_or(usize::MAX);
        match name {
            "number-rows-repeated" => self.row_copies = count,
            "number-columns-repeated" if self.cell_copies > 0 => self.cell_copies = count,
            // A run of spaces.
            "c" => self.add_text(count),
            _ if name.contains("value") || name == "formula" => self.add_text(value.len()),
            _ => {}
        }
    }

    fn add_text(&mut self, bytes: usize) {
        self.text_bytes = self.text_bytes.saturating_add(bytes);
    }

    fn close_cell(&mut self) {
        let copies = std::mem::take(&mut self.cell_copies);
        let text_bytes = std::mem::take(&mut self.text_bytes);
        self.columns = self.columns.saturating_add(copies);
        if copies > 0 && text_bytes > 0 {
            self.height = self.rows.saturating_add(self.row_copies);
            self.width = self.width.max(self.columns);
            self.charge([text_bytes, copies, self.row_copies]);
        }
    }

    fn close_sheet(&mut self) {
        self.close_cell();
        self.charge([CELL_OVERHEAD, self.width, self.height]);
        *self = Self {
            bytes: self.bytes,
            ..Self::default()
        };
    }

    fn charge(&mut self, factors: [usize; 3]) {
        let product = factors.into_iter().fold(1, usize::saturating_mul);
        self.bytes = self.bytes.saturating_add(product);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_empty_cells_that_fill_a_sheet_up_cost_nothing() {
        let content = r#"<table:table>
            <table:table-row><table:table-cell/><table:table-cell><text:p>Bari</text:p></table:table-cell>
            <table:table-cell table:number-columns-repeated="16382"/></table:table-row>
            <table:table-row table:number-rows-repeated="1048575">
            <table:table-cell table:number-columns-repeated="16384"/></table:table-row>
            <calcext:conditional-formats><calcext:condition calcext:value="1"/></calcext:conditional-formats>
        </table:table>"#;
        assert_eq!(
            expanded_bytes(content),
            Ok(2 * CELL_OVERHEAD + "Bari".len())
        );
    }
}
