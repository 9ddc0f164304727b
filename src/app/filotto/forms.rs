//! Reading what is typed into the page's forms. An error is a sentence to show.

use crate::{Cell, Player, RuleError, Rules, text};

pub fn typed_player(field_name: &str, typed: &str, rules: Rules) -> Result<Player, String> {
    rules.player(number(field_name, typed)?).map_err(explained)
}

/// Takes `3 4` and `(3, 4)` alike.
pub fn typed_cell(typed: &str, rules: Rules) -> Result<Cell, String> {
    let is_separator = |letter: char| letter.is_whitespace() || "(),;".contains(letter);
    let words: Vec<&str> = typed
        .split(is_separator)
        .filter(|word| !word.is_empty())
        .collect();
    let [x, y] = words[..] else {
        return Err(text::two_numbers().into());
    };
    rules
        .cell(number("x", x)?, number("y", y)?)
        .map_err(explained)
}

pub(super) fn number(field_name: &str, typed: &str) -> Result<u64, String> {
    let parsed = typed.trim().parse();
    parsed.map_err(|_| text::field_not_a_number(field_name, u64::MAX))
}

pub(super) fn explained(error: RuleError) -> String {
    text::script::rule_error(&error)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cell_is_read_however_it_is_punctuated() {
        let rules = Rules::new(9, 2, 4).unwrap();
        for typed in ["3 4", " (3, 4) ", "3;4"] {
            assert_eq!(typed_cell(typed, rules), Ok(Cell::new(3, 4)));
        }
        assert!(typed_cell("3", rules).unwrap_err().contains("two numbers"));
        assert!(typed_cell("3 -4", rules).unwrap_err().starts_with("y:"));
        assert!(
            typed_cell("3 9", rules)
                .unwrap_err()
                .contains("off the board")
        );
    }
}
