//! The benchmark's floor: the least that any solution must do with a script's edits.
//!
//! It parses each line with Filotto's own parser, and flips a bit for each edit in a hash map of
//! 8 × 8 tiles. It knows no players, and answers no question.

use std::io::{self, Read};

use filotto::script::{Verb, lines};
use foldhash::HashMap;

const CHUNK_BYTES: u64 = 1 << 17;

pub fn main() -> io::Result<()> {
    let mut tiles: HashMap<(u64, u64), u64> = HashMap::default();
    let mut input = io::stdin().lock();
    let mut text = Vec::new();
    while input.by_ref().take(CHUNK_BYTES).read_to_end(&mut text)? > 0 {
        let whole_lines = memchr::memrchr(b'\n', &text).map_or(0, |ending| ending + 1);
        for line in lines(&text[..whole_lines]) {
            if let Ok(Some(command)) = line.command
                && matches!(command.verb, Verb::Insert | Verb::Erase)
                && let Some(cell) = command.cell()
            {
                let tile = tiles.entry((cell.x / 8, cell.y / 8)).or_default();
                *tile ^= 1 << (8 * (cell.x % 8) + cell.y % 8);
            }
        }
        text.drain(..whole_lines);
    }
    let set_bits: u32 = tiles.values().map(|tile| tile.count_ones()).sum();
    println!("{set_bits}");
    Ok(())
}
