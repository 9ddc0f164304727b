//! A file of openings, as Gomocup's managers have them.

use crate::filotto::{Game, Variant};
use crate::play::{Rules as _, Terms};
use crate::{Cell, Player, Rules};

pub const MAX_FILE_BYTES: usize = 10_000_000;

/// Each line has the moves of one, as x and y from the centre, such as `0,0, 1,0, -1,3`. The file's
/// name is for messages.
pub fn read(name: &str, text: &str, rules: Variant) -> Result<Vec<Vec<Cell>>, String> {
    let mut openings = Vec::new();
    for (number, line) in (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty())
    {
        let opening = cells_in(line, rules.shape).and_then(|cells| playable(cells, rules));
        openings.push(opening.map_err(|why| format!("{name}, line {number}: {why}"))?);
    }
    if openings.is_empty() {
        return Err(format!("{name} has no opening"));
    }
    Ok(openings)
}

fn cells_in(line: &str, shape: Rules) -> Result<Vec<Cell>, &'static str> {
    const EXPECTED: &str = "expected pairs of numbers, such as 0,0, 1,-1";
    let words = line.split([',', ' ', '\t']).filter(|word| !word.is_empty());
    let offsets: Vec<i64> = words
        .map(str::parse)
        .collect::<Result<_, _>>()
        .or(Err(EXPECTED))?;
    let (pairs, []) = offsets.as_chunks() else {
        return Err(EXPECTED);
    };
    let from_centre = |offset| (shape.size() / 2).checked_add_signed(offset);
    let cell = |&[x, y]: &[i64; 2]| shape.cell(from_centre(x)?, from_centre(y)?).ok();
    pairs
        .iter()
        .map(cell)
        .collect::<Option<_>>()
        .ok_or("a stone is off the board")
}

/// Where the rules say who starts, the first stone is theirs. Otherwise colour 1 moves next.
pub fn set_out(rules: Variant, terms: Terms, opening: &[Cell]) -> Game {
    let is_seconds_turn = rules.has_fixed_starter() && !opening.len().is_multiple_of(2);
    let mover = if is_seconds_turn {
        rules.after(Player::FIRST)
    } else {
        Player::FIRST
    };
    Game::set_out(rules, terms, mover, opening)
}

fn playable(cells: Vec<Cell>, rules: Variant) -> Result<Vec<Cell>, &'static str> {
    let game = set_out(rules, Terms::default(), &cells);
    if game.board().stone_count() < cells.len() as u64 {
        return Err("two stones are on one cell");
    }
    if game.is_over() {
        return Err("it leaves nothing to play for");
    }
    Ok(cells)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::filotto::Preset;

    #[test]
    fn in_renju_the_first_stone_is_blacks() {
        let opening = [0, 1, 2].map(|x| Cell::new(x, 0));
        let first_owner = |preset: Preset| {
            set_out(preset.rules(), Terms::default(), &opening)
                .board()
                .owner(opening[0])
        };
        assert_eq!(first_owner(Preset::Renju), Player::new(1));
        assert_eq!(first_owner(Preset::Gomoku), Player::new(2));
    }
}
