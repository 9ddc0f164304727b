//! The highlights' switches, which are also their legend.

use super::fields::{player_choice, switch};
use crate::web::filotto::Store;
use crate::web::filotto::action::LookAction;
use crate::web::filotto::paint::{BAD, BOTH, GOOD};
use crate::web::filotto::state::{Highlight, State};
use crate::web::filotto::text;
use crate::web::widgets::{Icon, Tag, icon_button, tag, tagged};

/// One of the painter's marks, in an SVG whose unit is a cell.
pub fn mark(selector: &'static str, shape: &[(f64, f64)], (x, y): (f64, f64)) -> Tag {
    tag(selector).attr(
        "points",
        shape
            .iter()
            .map(|(dx, dy)| format!("{},{} ", x + dx, y + dy))
            .collect::<String>(),
    )
}

fn legend(selector: &'static str, drawing: Tag, meaning: &'static str) -> Tag {
    let key = tag("svg.key")
        .attr("viewBox", "-0.3 -0.3 0.6 0.6")
        .attr("aria-hidden", "true")
        .with(drawing);
    tag(selector).with(key).with(tagged("span", meaning))
}

pub fn highlights(store: &Store, state: &State) -> Tag {
    let row = |highlight, drawing, meaning| {
        legend("label.switch", drawing, meaning).with(switch(store, state, highlight))
    };
    let key = |selector, shape| mark(selector, shape, (0.0, 0.0));
    let watched = state
        .page
        .settings
        .watched
        .and_then(|number| state.game().rules().player(number).ok());
    let watch = |player| Some(LookAction::Watch(player).into());
    let blocks = tag("div.with-tools")
        .with(row(
            Highlight::Blocks,
            tag("circle.block").attr("r", "0.24"),
            text::blocks(),
        ))
        .with(icon_button(
            Icon::Back,
            text::previous_block(),
            true,
            store.on(LookAction::Jump { forward: false }),
        ))
        .with(icon_button(
            Icon::Forward,
            text::next_block(),
            true,
            store.on(LookAction::Jump { forward: true }),
        ));
    tag("section.highlights")
        .with(tag("div.panel-head").with(tagged("h2", text::highlights())))
        .with(player_choice(
            store,
            state,
            text::seen_by(),
            if state.page.debugger.is_some() {
                text::line_player()
            } else {
                text::whoever_moves()
            },
            watched,
            watch,
        ))
        .with(row(
            Highlight::Good,
            key("polygon.good", GOOD),
            text::good_cells(),
        ))
        .with(row(
            Highlight::Bad,
            key("polygon.bad", BAD),
            text::bad_cells(),
        ))
        .with(legend(
            "p.switch",
            key("polygon.both", BOTH),
            text::good_and_bad(),
        ))
        .with(row(
            Highlight::Threats,
            tag("circle.threat").attr("r", "0.2"),
            text::threats(),
        ))
        .with(row(
            Highlight::Selection,
            tag("path.selected").attr("d", "M-.24-.24h.48v.48h-.48z"),
            text::selection(),
        ))
        .with(blocks)
}
