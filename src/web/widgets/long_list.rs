//! A scrolling list of any length, of which only the rows in view are in the document.

use std::ops::Range;

use web_sys::HtmlElement;
use yew::prelude::*;

/// Browsers cap an element's height. A longer list scrolls faster instead.
const MAX_HEIGHT: f64 = 8_000_000.0;
/// Enough for a tall window.
const ROWS_RENDERED: usize = 100;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub class: &'static str,
    pub label: &'static str,
    pub count: usize,
    pub row_height: f64,
    pub rows: Callback<Range<usize>, Html>,
    /// Rows to scroll into view whenever this changes. The number tells two requests for the same rows apart.
    pub reveal: Option<(Range<usize>, u32)>,
}

/// How many pixels of rows pass for each pixel that is scrolled.
fn speed(full_height: f64, window: f64) -> f64 {
    if full_height <= MAX_HEIGHT { 1.0 } else { (full_height - window) / (MAX_HEIGHT - window) }
}

#[component]
pub fn LongList(props: &Props) -> Html {
    let (node, scrolled) = (use_node_ref(), use_state_eq(|| (0.0, 0.0)));
    let (row_height, full_height) = (props.row_height, props.count as f64 * props.row_height);
    use_effect_with((node.clone(), props.reveal.clone()), move |(node, reveal)| {
        let (Some(list), Some((rows, _))) = (node.cast::<HtmlElement>(), reveal) else { return };
        let window = f64::from(list.client_height());
        let (top, speed) = (rows.start as f64 * row_height, speed(full_height, window));
        let shown_from =
            (f64::from(list.scroll_top()) * speed).max((rows.end + 1) as f64 * row_height - window).min(top);
        list.set_scroll_top((shown_from / speed).round() as i32);
    });
    let onscroll = scrolled.setter();
    let onscroll = move |event: Event| {
        let list: HtmlElement = event.target_unchecked_into();
        onscroll.set((f64::from(list.scroll_top()), f64::from(list.client_height())));
    };

    let (height, (scroll_top, window)) = (full_height.min(MAX_HEIGHT), *scrolled);
    let scroll_top = scroll_top.min(height - window).max(0.0);
    let shown_from = scroll_top * speed(full_height, window);
    let first = ((shown_from / row_height) as usize).saturating_sub(10).min(props.count);
    let offset = scroll_top - (shown_from - first as f64 * row_height);
    html! {
        <div ref={node} class={classes!("long-list", props.class)} role="region" aria-label={props.label} tabindex="0" {onscroll}>
            <div style={format!("height:{height}px;--row:{row_height}px")}>
                <div style={format!("transform:translateY({offset}px)")}>
                    {props.rows.emit(first..props.count.min(first + ROWS_RENDERED))}
                </div>
            </div>
        </div>
    }
}
