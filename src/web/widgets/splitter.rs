//! The handle on top of a docked panel, which a pointer or the arrow keys move.

use web_sys::HtmlElement;
use yew::prelude::*;

use crate::web::browser;

const LEAST: u32 = 140;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub label: &'static str,
    pub height: u32,
    pub onresize: Callback<u32>,
}

#[component]
pub fn Splitter(&Props { label, height, ref onresize }: &Props) -> Html {
    let window_height =
        browser::window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or_default() as u32;
    let most = window_height.saturating_sub(160).max(LEAST);
    let onresize = onresize.reform(move |height: i32| (height.max(0) as u32).clamp(LEAST, most));
    let onpointerdown =
        |event: PointerEvent| _ = event.target_unchecked_into::<HtmlElement>().set_pointer_capture(event.pointer_id());
    let onpointermove = onresize.filter_reform(|event: PointerEvent| {
        let handle: HtmlElement = event.target_unchecked_into();
        let panel = handle.parent_element().filter(|_| handle.has_pointer_capture(event.pointer_id()))?;
        Some(panel.get_bounding_client_rect().bottom() as i32 - event.client_y())
    });
    let onkeydown = onresize.filter_reform(move |event: KeyboardEvent| match event.key().as_str() {
        "ArrowUp" => Some(height as i32 + 24),
        "ArrowDown" => Some(height as i32 - 24),
        _ => None,
    });
    html! {
        <div
            class="splitter" role="separator" tabindex="0" aria-label={label} aria-orientation="horizontal"
            aria-valuenow={height.to_string()} aria-valuemin={LEAST.to_string()} aria-valuemax={most.to_string()}
            {onpointerdown} onpointermove={move |event| _ = onpointermove.emit(event)} onkeydown={move |event| _ = onkeydown.emit(event)}
        />
    }
}
