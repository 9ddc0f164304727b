use web_sys::HtmlElement;
use yew::prelude::*;

use super::{On, Tag, handler, tag};
use crate::web::browser;

const LEAST: u32 = 110;

pub fn splitter(label: &'static str, height: u32, onresize: Callback<u32>) -> Tag {
    let window_height = browser::window()
        .inner_height()
        .ok()
        .and_then(|height| height.as_f64())
        .unwrap_or(0.0) as u32;
    let most = window_height.saturating_sub(160).max(LEAST);
    let resize = move |height: i32| onresize.emit((height.max(0) as u32).clamp(LEAST, most));
    let grab = |event: PointerEvent| {
        _ = event
            .target_unchecked_into::<HtmlElement>()
            .set_pointer_capture(event.pointer_id())
    };
    let drag = {
        let resize = resize.clone();
        move |event: PointerEvent| {
            let handle: HtmlElement = event.target_unchecked_into();
            if let Some(panel) = handle
                .parent_element()
                .filter(|_| handle.has_pointer_capture(event.pointer_id()))
            {
                resize(panel.get_bounding_client_rect().bottom() as i32 - event.client_y());
            }
        }
    };
    let nudge = move |event: KeyboardEvent| match event.key().as_str() {
        "ArrowUp" => resize(height as i32 + 24),
        "ArrowDown" => resize(height as i32 - 24),
        _ => {}
    };
    tag("div.splitter")
        .attr("role", "separator")
        .attr("tabindex", "0")
        .label(label)
        .attr("aria-orientation", "horizontal")
        .attr("aria-valuenow", height.to_string())
        .attr("aria-valuemin", LEAST.to_string())
        .attr("aria-valuemax", most.to_string())
        .on(On::onpointerdown, handler(grab))
        .on(On::onpointermove, handler(drag))
        .on(On::onkeydown, handler(nudge))
}
