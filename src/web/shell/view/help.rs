//! The part of the help that lists the keys.

use crate::web::shell::text;
use crate::web::widgets::{Tag, tag, tagged};

/// Adds the keys of every page, and then a page's `own`.
pub fn keyboard(help: Tag, own: &[(&'static str, &'static str)]) -> Tag {
    let shared = [
        ("b", text::key_board()),
        ("← ↑ → ↓", text::key_cursor()),
        ("← → Home End", text::key_moves()),
        ("u r", text::key_undo()),
        ("+ - f", text::key_zoom()),
        ("n ?", text::key_dialogs()),
        ("Esc", text::key_deselect()),
    ];
    let row = |&(keys, meaning): &(&'static str, &'static str)| {
        let keys = tag("th")
            .attr("scope", "row")
            .with_all(keys.split(' ').map(|key| tagged("kbd", key)));
        tag("tr").with(keys).with(tagged("td", meaning))
    };
    help.with(tagged("h3", text::keyboard()))
        .with(tag("table").with_all(shared.iter().chain(own).map(row)))
}
