//! Whether a column's numbers have decimal points or decimal commas.

use super::number::read_number;
use super::{Assumption, Columns, DecimalMark, Format, Origin, Reading, Row, Table};

/// A number such as `1.234`, in a table that does not show its decimal mark.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AmbiguousNumber {
    pub origin: Origin,
    pub heading: String,
    pub found: String,
}

impl Table {
    /// A column's own numbers decide, and then what someone has said. Anything else is an assumption.
    pub(super) fn decimal_mark(
        &self,
        column: usize,
        reading: Reading,
        assumptions: &mut Vec<Assumption>,
    ) -> Result<DecimalMark, AmbiguousNumber> {
        if let Some(mark) = self.mark_shown_by(column).or(reading.decimal_mark) {
            return Ok(mark);
        }
        let is_ambiguous = |row: &&Row| {
            let [with_point, with_comma] =
                DecimalMark::BOTH.map(|mark| read_number(row.cell(column), mark));
            with_point != with_comma
        };
        let Some(row) = self.rows.iter().find(is_ambiguous) else {
            return Ok(DecimalMark::Point);
        };
        let text = row.cell(column);
        let Some(mark) = self.likely_mark(column, text, reading.columns) else {
            return Err(AmbiguousNumber {
                origin: row.origin,
                heading: self.short_heading(column),
                found: row.short_cell(column),
            });
        };
        assumptions.extend(read_number(text, mark).map(|value| Assumption::Number {
            origin: row.origin,
            found: row.short_cell(column),
            value,
        }));
        Ok(mark)
    }

    /// For the ambiguous number `text`, by the rest of the table.
    fn likely_mark(&self, column: usize, text: &str, columns: Columns) -> Option<DecimalMark> {
        // Coordinates are pasted from elsewhere, with their own mark, next to populations whose
        // thousands have that same mark. So they cannot show that a priority has decimals.
        let is_coordinate = [columns.x, columns.y].contains(&column);
        let is_credible = |mark: &DecimalMark| is_coordinate || !text.contains(mark.character());
        // Where commas divide the cells, a point is a decimal one, as it is in JSON.
        let has_decimal_points = matches!(
            self.format,
            Format::Delimited(b',') | Format::GeoJson | Format::Json
        );
        let by_format = (has_decimal_points && text.contains('.')).then_some(DecimalMark::Point);
        let shown = self.mark_shown_elsewhere(columns);
        shown.filter(is_credible).or(by_format)
    }

    /// The mark of the first number that can be read with only one.
    fn mark_shown_by(&self, column: usize) -> Option<DecimalMark> {
        self.rows.iter().find_map(|row| {
            match DecimalMark::BOTH.map(|mark| read_number(row.cell(column), mark)) {
                [Some(_), None] => Some(DecimalMark::Point),
                [None, Some(_)] => Some(DecimalMark::Comma),
                _ => None,
            }
        })
    }

    fn mark_shown_elsewhere(&self, columns: Columns) -> Option<DecimalMark> {
        if !columns.is_map {
            let mut others = [columns.x, columns.y].into_iter().chain(columns.priority);
            return others.find_map(|column| self.mark_shown_by(column));
        }
        let mark_in = |text: &str| {
            DecimalMark::BOTH
                .into_iter()
                .find(|mark| text.contains(mark.character()))
        };
        self.rows
            .iter()
            .find_map(|row| mark_in(row.cell(columns.y)))
    }
}
