//! Each player's chances, or their expected place, move by move. A proven stretch is drawn heavy.

use web_sys::Element;
use yew::prelude::*;

use super::MAX_PLAYERS_SHOWN;
use super::controls::class_of;
use crate::Player;
use crate::app::Travel;
use crate::review::Entry;
use crate::text;
use crate::web::{GameApp, GameView};

/// The drawing's x counts positions, and its y goes from 0 at a sure win down to this.
const HEIGHT: f32 = 100.0;

fn y_of(height: f32) -> u32 {
    (HEIGHT * (1.0 - height)).round() as u32
}

/// A path through the entries that have a height and are wanted, with gaps for the others.
fn curve(entries: &[Entry], player: Player, is_wanted: fn(&Entry, Player) -> bool) -> String {
    let mut path = String::new();
    let mut is_drawing = false;
    for (x, entry) in entries.iter().enumerate() {
        let height = entry.height_of(player).filter(|_| is_wanted(entry, player));
        if let Some(y) = height.map(y_of) {
            path += &if is_drawing {
                format!("L{x} {y}")
            } else {
                format!("M{x} {y}h0")
            };
        }
        is_drawing = height.is_some();
    }
    path
}

pub fn graph<S: GameView>(app: &GameApp<S>) -> Html {
    let model = app.model();
    let review = model.page.reviewer.review();
    let entries = &review.entries;
    let last = entries.len().saturating_sub(1).max(1);
    let shown = model.page.reviewer.shown_entry(model.document());
    let shown_x = entries
        .iter()
        .position(|entry| shown.is_some_and(|shown| shown.step == entry.step));
    let onclick = app.filter_callback({
        let app = app.clone();
        move |event: MouseEvent| {
            let width = event
                .target_unchecked_into::<Element>()
                .client_width()
                .max(1);
            let x = (f64::from(event.offset_x()) / f64::from(width) * last as f64).round() as usize;
            let model = app.model();
            let entry = model.page.reviewer.review().entries.get(x.min(last))?;
            Some(Travel::To(entry.step).into())
        }
    });
    let line = |player: Player| {
        html! {
            <g style={format!("stroke:{}", S::colour_of(&model, player))}>
                <path d={curve(entries, player, |_, _| true)} />
                <path class="proven" d={curve(entries, player, Entry::is_height_proven)} />
            </g>
        }
    };
    // A mistake's dot is where it has taken its player.
    let dot = |(x, entry): (usize, &Entry)| {
        let mark = entry.mistake()?.mark;
        let after = entries.get(x + 1)?.height_of(entry.mover)?;
        Some(
            html! { <path class={classes!("dot", class_of(mark))} d={format!("M{} {}h0", x + 1, y_of(after))} /> },
        )
    };
    let certainty = shown_x
        .map(|x| &entries[x])
        .filter(|entry| entry.evaluation.is_some());
    let caption = |entry: &Entry| {
        if entry.is_proven() {
            text::proven_here()
        } else {
            text::estimate_here()
        }
    };
    let title = review.is_for_places().then(text::graph_of_places);
    html! {
        <figure class="chart">
            if let Some(title) = title {
                <p class="title">{ title }</p>
            }
            <div class="graph" role="img" aria-label={title.unwrap_or(text::graph_of_chances())} {onclick}>
                <svg viewBox={format!("0 0 {last} {HEIGHT}")} preserveAspectRatio="none">
                    <path class="half" d={format!("M0 {}H{last}", y_of(0.5))} />
                    if let Some(x) = shown_x {
                        <path class="shown" d={format!("M{x} 0V{HEIGHT}")} />
                    }
                    <g>{ for review.players().into_iter().take(MAX_PLAYERS_SHOWN).map(line) }</g>
                    <g>{ for entries.iter().enumerate().filter_map(dot) }</g>
                </svg>
            </div>
            <figcaption>{ certainty.map(caption) }</figcaption>
        </figure>
    }
}
