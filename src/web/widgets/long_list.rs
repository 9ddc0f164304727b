//! A scrolling list of any length, of which only the rows in view are in the document.

use std::ops::Range;

use web_sys::HtmlElement;
use yew::prelude::*;

use crate::app::ScrollRequest;

/// Browsers cap an element's height. A longer list scrolls faster instead.
const MAX_HEIGHT: f64 = 8_000_000.0;
/// Enough for a tall window.
const ROWS_RENDERED: usize = 100;
const ROWS_ABOVE_VIEW: usize = 10;

#[derive(Properties, PartialEq)]
pub struct LongListProps {
    pub class: &'static str,
    pub label: &'static str,
    pub count: usize,
    pub row_height: f64,
    /// Renders some of the rows.
    pub rows: Callback<Range<usize>, Html>,
    /// Rows to scroll into view whenever this changes.
    pub reveal: Option<ScrollRequest<Range<usize>>>,
    /// Hears which rows are rendered, whenever that changes.
    #[prop_or_default]
    pub onrows: Callback<Range<usize>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Scroll {
    top: f64,
    window_height: f64,
}

impl Scroll {
    fn of(list: &HtmlElement) -> Self {
        Self {
            top: list.scroll_top().into(),
            window_height: list.client_height().into(),
        }
    }

    /// How many pixels of rows pass for each pixel that is scrolled.
    fn speed(self, full_height: f64) -> f64 {
        if full_height <= MAX_HEIGHT {
            1.0
        } else {
            (full_height - self.window_height) / (MAX_HEIGHT - self.window_height)
        }
    }
}

/// Scrolls as little as shows the rows and the one after them, or else the first of them.
fn reveal(list: &HtmlElement, rows: &Range<usize>, row_height: f64, full_height: f64) {
    let scroll = Scroll::of(list);
    let speed = scroll.speed(full_height);
    let least = (rows.end + 1) as f64 * row_height - scroll.window_height;
    let most = rows.start as f64 * row_height;
    let shown_from = (scroll.top * speed).max(least).min(most);
    list.set_scroll_top((shown_from / speed).round() as i32);
}

#[component]
pub fn LongList(props: &LongListProps) -> Html {
    let node = use_node_ref();
    let scroll = use_state_eq(Scroll::default);
    let row_height = props.row_height;
    let full_height = props.count as f64 * row_height;
    use_effect_with(
        (node.clone(), props.reveal.clone()),
        move |(node, request)| {
            if let (Some(list), Some(request)) = (node.cast(), request) {
                reveal(&list, &request.place, row_height, full_height);
            }
        },
    );
    let set_scroll = scroll.setter();
    let onscroll = move |event: Event| set_scroll.set(Scroll::of(&event.target_unchecked_into()));

    let height = full_height.min(MAX_HEIGHT);
    let scroll_top = scroll.top.min(height - scroll.window_height).max(0.0);
    let shown_from = scroll_top * scroll.speed(full_height);
    let first_in_view = (shown_from / row_height) as usize;
    let first = first_in_view
        .saturating_sub(ROWS_ABOVE_VIEW)
        .min(props.count);
    let rows = first..props.count.min(first + ROWS_RENDERED);
    let offset = scroll_top - (shown_from - first as f64 * row_height);
    let onrows = props.onrows.clone();
    use_effect_with(rows.clone(), move |rows| onrows.emit(rows.clone()));
    html! {
        <div
            ref={node}
            class={format!("long-list {}", props.class)}
            role="region"
            aria-label={props.label}
            tabindex="0"
            {onscroll}
        >
            <div style={format!("height:{height}px;--row:{row_height}px")}>
                <div style={format!("transform:translateY({offset}px)")}>
                    { props.rows.emit(rows) }
                </div>
            </div>
        </div>
    }
}
