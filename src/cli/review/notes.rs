//! A record's facts, and its comments and labels on the main line.

use serde_json::{Map, Value, json};

use crate::cli::terminal::printable;
use crate::play::history::{Label, Note};
use crate::play::{Game, Point, Rules};
use crate::text;

/// Each with how many moves lead to it.
fn on_main_line(game: &Game<impl Rules>) -> Vec<(usize, &Note)> {
    let mut moves = 0;
    let mut notes = Vec::new();
    for step in game.history().line_to(game.history().main_end()) {
        moves += usize::from(game.history().step(step).deed.is_move());
        notes.extend(game.notes.at(step).map(|note| (moves, note)));
    }
    notes
}

fn cell_of(&Label { letter, number, .. }: &Label) -> String {
    Point { letter, number }
        .name()
        .unwrap_or_else(|| format!("({letter}, {number})"))
}

/// A paragraph to follow the review, unless there is nothing to say.
pub fn to_text(game: &Game<impl Rules>) -> String {
    let facts = text::records::facts(&game.notes).into_iter();
    let mut entries = Vec::from_iter(facts.map(|(name, fact)| format!("{name}: {fact}")));
    for (moves, note) in on_main_line(game) {
        let place = match moves {
            0 => "At the start".into(),
            _ => format!("After move {moves}"),
        };
        let labels = note
            .labels
            .iter()
            .map(|label| format!("[{} on {}]", label.text, cell_of(label)));
        let parts = Vec::from_iter(std::iter::once(note.comment.clone()).chain(labels));
        entries.push(format!("{place}: {}", parts.join(" ").trim()));
    }
    let indented =
        |entry: &String| Vec::from_iter(entry.lines().map(printable)).join("\n  ") + "\n";
    match String::from_iter(entries.iter().map(indented)) {
        lines if lines.is_empty() => lines,
        lines => format!("\n{lines}"),
    }
}

pub fn add_to_json(game: &Game<impl Rules>, json: &mut Value) {
    let facts = game.notes.facts.iter().cloned();
    json["facts"] =
        Map::from_iter(facts.map(|(identifier, fact)| (identifier, fact.into()))).into();
    let entry = |(moves, note): (usize, &Note)| {
        let label = |label: &Label| json!({ "cell": cell_of(label), "text": label.text });
        let labels = Vec::from_iter(note.labels.iter().map(label));
        json!({ "after_move": moves, "comment": note.comment, "labels": labels })
    };
    json["notes"] = on_main_line(game).into_iter().map(entry).collect();
}
