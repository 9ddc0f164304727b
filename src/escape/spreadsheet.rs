//! Keeping someone's text as text in a CSV file.
//!
//! Quotes protect a field only from the separator that the file was written with. A spreadsheet
//! that splits on another one, as Excel does on `;` in much of Europe, starts cells in the middle
//! of the field.

/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
const SEPARATORS: [char; 6] = [',', ';', '\t', '|', '\r', '\n'];

/// Puts an apostrophe before each sign that could start a formula.
pub fn as_text(field: String) -> String {
    let mut text = String::with_capacity(field.len());
    let mut starts_cell = true;
    let mut starts_word = true;
    for (offset, character) in field.char_indices() {
        if FORMULA_SIGNS.contains(&character) {
            let rest = &field[offset + character.len_utf8()..];
            if starts_cell || (starts_word && is_formula_as_a_word(character, rest)) {
                text.push('\'');
            }
        }
        text.push(character);
        // A spreadsheet may drop the spaces and the quotes at the start of a cell.
        let is_dropped = character.is_whitespace() || character == '"';
        starts_cell = SEPARATORS.contains(&character) || (starts_cell && is_dropped);
        starts_word = character.is_whitespace() || (starts_word && is_dropped);
    }
    text
}

/// For a spreadsheet that splits on spaces. The signs in `Aix - Marseille` and `UTC +1` start none.
fn is_formula_as_a_word(sign: char, rest: &str) -> bool {
    let word = rest.split(' ').next().unwrap_or_default();
    let is_signed_number = matches!(sign, '+' | '-') && word.parse::<f64>().is_ok();
    !word.is_empty() && !is_signed_number
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_sign_that_could_start_a_formula_gets_an_apostrophe() {
        for (field, expected) in [
            ("=1+1", "'=1+1"),
            ("Rome;=1+1", "Rome;'=1+1"),
            ("a\t \"@b|-c", "a\t \"'@b|'-c"),
            ("x =SUM(A1)", "x '=SUM(A1)"),
        ] {
            assert_eq!(as_text(field.into()), expected);
        }
        for field in ["Aix - Marseille", "Baden-Baden", "UTC +1", "a = b; c"] {
            assert_eq!(as_text(field.into()), field);
        }
    }

    #[test]
    fn no_separator_finds_a_formula_in_a_written_row() {
        let mut random = fastrand::Rng::with_seed(1);
        let pieces = [
            "=", "+", "-", "@", "a", ",", ";", "\t", "|", "\n", "\r", " ", "\"",
        ];
        for _ in 0..2000 {
            let mut field = || String::from_iter((0..6).filter_map(|_| random.choice(pieces)));
            let mut writer = csv::Writer::from_writer(Vec::new());
            writer
                .write_record([field(), field()].map(as_text))
                .unwrap();
            let file = writer.into_inner().unwrap();
            for separator in *b",;\t|" {
                let mut reader = csv::ReaderBuilder::new()
                    .delimiter(separator)
                    .has_headers(false)
                    .flexible(true)
                    .from_reader(&file[..]);
                for row in reader.records().map(Result::unwrap) {
                    let is_formula = |cell: &str| cell.trim_start().starts_with(FORMULA_SIGNS);
                    assert!(!row.iter().any(is_formula), "{row:?}");
                }
            }
        }
    }
}
