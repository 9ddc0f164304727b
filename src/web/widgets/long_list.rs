//! A scrolling list of any length, of which only the rows in view are in the document.

use std::ops::Range;

use web_sys::HtmlElement;
use yew::prelude::*;

use super::{Content, On, Tag, handler, tag};

/// Browsers cap an element's height. A longer list scrolls faster instead.
const MAX_HEIGHT: f64 = 8_000_000.0;
/// Enough for a tall window.
const ROWS_RENDERED: usize = 100;

#[derive(Properties, PartialEq)]
struct Props {
    selector: &'static str,
    label: &'static str,
    count: usize,
    row_height: f64,
    rows: Callback<Range<usize>, Vec<Tag>>,
    reveal: Option<(Range<usize>, u32)>,
}

/// `reveal` has rows to scroll into view whenever it changes, and a number that tells two requests for them apart.
pub fn long_list(
    selector: &'static str,
    label: &'static str,
    count: usize,
    row_height: f64,
    rows: Callback<Range<usize>, Vec<Tag>>,
    reveal: Option<(Range<usize>, u32)>,
) -> Html {
    html! { <LongList key={selector} {selector} {label} {count} {row_height} {rows} {reveal} /> }
}

/// How many pixels of rows pass for each pixel that is scrolled.
fn speed(full_height: f64, window: f64) -> f64 {
    if full_height <= MAX_HEIGHT {
        1.0
    } else {
        (full_height - window) / (MAX_HEIGHT - window)
    }
}

#[component]
fn LongList(props: &Props) -> Html {
    let (node, scrolled) = (use_node_ref(), use_state_eq(|| (0.0, 0.0)));
    let (row_height, full_height) = (props.row_height, props.count as f64 * props.row_height);
    use_effect_with(
        (node.clone(), props.reveal.clone()),
        move |(node, reveal)| {
            let (Some(list), Some((rows, _))) = (node.cast::<HtmlElement>(), reveal) else {
                return;
            };
            let window = f64::from(list.client_height());
            let (top, speed) = (rows.start as f64 * row_height, speed(full_height, window));
            let shown_from = (f64::from(list.scroll_top()) * speed)
                .max((rows.end + 1) as f64 * row_height - window)
                .min(top);
            list.set_scroll_top((shown_from / speed).round() as i32);
        },
    );
    let onscroll = scrolled.setter();
    let onscroll = move |event: Event| {
        let list: HtmlElement = event.target_unchecked_into();
        onscroll.set((
            f64::from(list.scroll_top()),
            f64::from(list.client_height()),
        ));
    };

    let (height, (scroll_top, window)) = (full_height.min(MAX_HEIGHT), *scrolled);
    let scroll_top = scroll_top.min(height - window).max(0.0);
    let shown_from = scroll_top * speed(full_height, window);
    let first = ((shown_from / row_height) as usize)
        .saturating_sub(10)
        .min(props.count);
    let offset = scroll_top - (shown_from - first as f64 * row_height);
    let rows = props
        .rows
        .emit(first..props.count.min(first + ROWS_RENDERED));
    let rows = tag("div")
        .attr("style", format!("transform:translateY({offset}px)"))
        .with_all(rows);
    let list = tag(props.selector)
        .node(&node)
        .attr("role", "region")
        .label(props.label)
        .attr("tabindex", "0");
    let all_rows = tag("div")
        .attr("style", format!("height:{height}px;--row:{row_height}px"))
        .with(rows);
    list.on(On::onscroll, handler(onscroll))
        .with(all_rows)
        .html()
}
