//! The handle on top of a panel that sets its height.

use web_sys::HtmlElement;
use yew::prelude::*;

use crate::web::browser;

const LEAST_HEIGHT: i32 = 110;
/// What it leaves of the window for all the rest.
const LEAST_REST: i32 = 160;
const KEY_STEP: i32 = 24;

pub fn splitter(label: &'static str, height: u32, onresize: Callback<u32>) -> Html {
    let window_height = browser::window()
        .inner_height()
        .ok()
        .and_then(|height| height.as_f64());
    let most = (window_height.unwrap_or(0.0) as i32 - LEAST_REST).max(LEAST_HEIGHT);
    let resize = onresize.reform(move |height: i32| height.clamp(LEAST_HEIGHT, most) as u32);

    let onpointerdown = |event: PointerEvent| {
        let handle: HtmlElement = event.target_unchecked_into();
        let _ = handle.set_pointer_capture(event.pointer_id());
    };
    let onpointermove = {
        let resize = resize.clone();
        move |event: PointerEvent| {
            let handle: HtmlElement = event.target_unchecked_into();
            if handle.has_pointer_capture(event.pointer_id())
                && let Some(panel) = handle.parent_element()
            {
                resize.emit(panel.get_bounding_client_rect().bottom() as i32 - event.client_y());
            }
        }
    };
    let height = height as i32;
    let onkeydown = move |event: KeyboardEvent| match event.key().as_str() {
        "ArrowUp" => resize.emit(height + KEY_STEP),
        "ArrowDown" => resize.emit(height - KEY_STEP),
        _ => {}
    };
    html! {
        <div
            class="splitter"
            role="separator"
            tabindex="0"
            aria-label={label}
            aria-orientation="horizontal"
            aria-valuenow={height.to_string()}
            aria-valuemin={LEAST_HEIGHT.to_string()}
            aria-valuemax={most.to_string()}
            {onpointerdown}
            {onpointermove}
            {onkeydown}
        />
    }
}
