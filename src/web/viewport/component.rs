//! The canvas element, and the browser's events on it.

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{HtmlCanvasElement, HtmlElement, ResizeObserver};
use yew::prelude::*;

use super::gestures::{Gesture, Gestures, Press};
use super::{Intent, Point, View};
use crate::web::browser;
use crate::web::widgets::{Content, Handler, On, handler, tag};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub view: View,
    pub label: &'static str,
    pub onkeydown: Handler,
    pub onfocus: Handler,
}

fn point_of(event: &MouseEvent, canvas: &HtmlCanvasElement) -> Point {
    let bounds = canvas.get_bounding_client_rect();
    Point {
        x: f64::from(event.client_x()) - bounds.left(),
        y: f64::from(event.client_y()) - bounds.top(),
    }
}

fn on_pointer(view: &View, gestures: &mut Gestures, event: &PointerEvent) -> Option<()> {
    let canvas = view.canvas()?;
    let (id, at, by_finger) = (
        event.pointer_id(),
        point_of(event, &canvas),
        event.pointer_type() == "touch",
    );
    match event.type_().as_str() {
        "pointerdown" => {
            let can_tap = event.button() == 0;
            let draws = can_tap && !event.shift_key() && view.takes_strokes(at);
            gestures.down(
                id,
                at,
                Press {
                    slop: if by_finger { 10.0 } else { 4.0 },
                    can_tap,
                    draws,
                },
            );
            let _ = canvas.set_pointer_capture(id);
        }
        "pointermove" => view.perform(gestures.moved(id, at)?, by_finger),
        "pointerup" => view.perform(gestures.up(id)?, by_finger),
        "pointerleave" => view.scene()?.hear(Intent::Hover(None)),
        _ => gestures.cancel(id),
    }
    Some(())
}

fn on_wheel(view: &View, canvas: &HtmlCanvasElement, event: &WheelEvent) {
    event.prevent_default();
    let (at, unit) = (
        point_of(event, canvas),
        if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL {
            1.0
        } else {
            16.0
        },
    );
    let (across, down) = (event.delta_x() * unit, event.delta_y() * unit);
    if event.ctrl_key() || event.meta_key() {
        // A trackpad's pinch sends a few pixels at a time and a wheel's notch a hundred.
        view.zoom(
            Some(at),
            js_sys::Math::exp(-down.clamp(-30.0, 30.0) / 100.0),
        );
    } else if event.shift_key() && across == 0.0 {
        view.pan(Point { x: -down, y: 0.0 });
    } else {
        view.pan(Point {
            x: -across,
            y: -down,
        });
    }
    view.perform(Gesture::Hover(at), false);
}

/// Listens for what Yew cannot: a wheel that must not scroll, and changes of size, pixel ratio and theme.
fn watch(view: &View) -> Option<impl FnOnce() + use<>> {
    let (canvas, window) = (view.canvas()?, browser::window());
    let wheel = EventListener::new_with_options(
        &canvas,
        "wheel",
        EventListenerOptions::enable_prevent_default(),
        {
            let (view, canvas) = (view.clone(), canvas.clone());
            move |event| on_wheel(&view, &canvas, event.unchecked_ref())
        },
    );
    // A tap is followed by a click, which would press whatever button the tap has made appear.
    let tap = EventListener::new_with_options(
        &canvas,
        "touchend",
        EventListenerOptions::enable_prevent_default(),
        |event| {
            if event.cancelable() {
                event.prevent_default();
            }
            browser::find::<HtmlElement>(":focus").map(|field| field.blur());
        },
    );
    let repaint_on = |query: &str| {
        let view = view.clone();
        Some(EventListener::new(
            &window.match_media(query).ok()??.into(),
            "change",
            move |_| view.repaint(),
        ))
    };
    let queries = [
        "(prefers-color-scheme: dark)",
        "(min-resolution: 1.1x)",
        "(min-resolution: 1.4x)",
        "(min-resolution: 1.9x)",
    ];
    let media = queries.map(repaint_on);
    let resized = Closure::<dyn Fn()>::new({
        let view = view.clone();
        move || _ = view.paint_now()
    });
    let observer = ResizeObserver::new(resized.as_ref().unchecked_ref()).ok()?;
    observer.observe(&canvas);
    Some(move || {
        observer.disconnect();
        drop((wheel, tap, media, resized));
    })
}

#[component]
pub fn Viewport(props: &Props) -> Html {
    let gestures = use_mut_ref(Gestures::default);
    use_effect_with(props.view.clone(), |view| {
        let stop = watch(view);
        move || stop.into_iter().for_each(|stop| stop())
    });
    let view = props.view.clone();
    let pointer = handler(move |event: PointerEvent| {
        _ = on_pointer(&view, &mut gestures.borrow_mut(), &event)
    });
    let canvas = tag("canvas.viewport")
        .node(&props.view.node())
        .attr("tabindex", "0")
        .attr("role", "application");
    [
        On::onpointerdown,
        On::onpointermove,
        On::onpointerup,
        On::onpointercancel,
        On::onpointerleave,
    ]
    .into_iter()
    .fold(canvas.label(props.label), |canvas, event| {
        canvas.on(event, pointer.clone())
    })
    .on(On::onkeydown, props.onkeydown.clone())
    .on(On::onfocus, props.onfocus.clone())
    .on(
        On::oncontextmenu,
        handler(|event: Event| event.prevent_default()),
    )
    .html()
}
