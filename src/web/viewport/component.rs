//! The canvas element, and the browser's events on it.

use std::cell::Cell;
use std::rc::Rc;

use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Element, HtmlElement, ResizeObserver};
use yew::prelude::*;

use crate::app::viewport::{Click, Drag, Gesture, Gestures, Point, Press};
use crate::app::{Action, ActionOf, CameraMove, PointerAction};
use crate::web::runtime::{App, use_app};
use crate::web::{PageView, browser};

/// How many pixels a press may wander and still be a tap.
const FINGER_SLOP: f64 = 10.0;
const MOUSE_SLOP: f64 = 4.0;
const PIXELS_PER_WHEEL_LINE: f64 = 16.0;
/// A trackpad's pinch sends a few pixels at a time, and a wheel's notch a hundred.
const MAX_ZOOM_PIXELS: f64 = 30.0;
/// The canvas must be painted again when the answer to one of these changes.
const MEDIA_QUERIES: [&str; 4] = [
    "(prefers-color-scheme: dark)",
    "(min-resolution: 1.1x)",
    "(min-resolution: 1.4x)",
    "(min-resolution: 1.9x)",
];

#[derive(Properties, PartialEq)]
pub struct ViewportProps {
    pub label: &'static str,
}

#[component]
pub fn Viewport<P: PageView>(props: &ViewportProps) -> Html {
    let app = use_app::<P>();
    let gestures = use_mut_ref(Gestures::default);
    let click_elsewhere = use_click_elsewhere();
    use_effect_with((), {
        let app = app.clone();
        move |()| {
            let watcher = Watcher::start(&app);
            move || drop(watcher)
        }
    });
    let on_pointer = app.filter_callback({
        let app = app.clone();
        move |event: PointerEvent| {
            action_for_pointer(
                &app,
                &mut gestures.borrow_mut(),
                click_elsewhere.get(),
                &event,
            )
        }
    });
    let onfocus = app.filter_callback(|event: FocusEvent| {
        let canvas: Element = event.target_unchecked_into();
        // Where the page has moved the focus, the next Enter may be meant for the button before.
        let was_tabbed_to = canvas.matches("[data-tabbed]:not([data-pointer]) *").ok()?;
        was_tabbed_to.then_some(Action::ShowCursor)
    });
    html! {
        <canvas
            ref={app.canvas()}
            class="viewport"
            tabindex="0"
            role="application"
            aria-label={props.label}
            onpointerdown={on_pointer.clone()}
            onpointermove={on_pointer.clone()}
            onpointerup={on_pointer.clone()}
            onpointercancel={on_pointer}
            onpointerleave={app.callback(|_| PointerAction::Hover(None))}
            {onfocus}
            oncontextmenu={|event: MouseEvent| event.prevent_default()}
        />
    }
}

/// The last press anywhere but on the board.
#[hook]
fn use_click_elsewhere() -> Rc<Cell<Option<Click>>> {
    let last = use_memo((), |()| Cell::new(None));
    use_effect_with((), {
        let last = last.clone();
        move |()| {
            let note = move |event: &PointerEvent| {
                if !browser::is_within(event, ".viewport") {
                    last.set(Some(click_of(event)));
                }
            };
            let listener = browser::listen(&browser::window(), "pointerdown", note);
            move || drop(listener)
        }
    });
    last
}

fn click_of(event: &MouseEvent) -> Click {
    Click {
        at: Point::new(event.client_x().into(), event.client_y().into()),
        time: event.time_stamp(),
    }
}

fn point_of(event: &MouseEvent) -> Point {
    let bounds = event
        .target_unchecked_into::<Element>()
        .get_bounding_client_rect();
    click_of(event).at.moved(-bounds.left(), -bounds.top())
}

fn action_for_pointer<P: PageView>(
    app: &App<P>,
    gestures: &mut Gestures,
    click_elsewhere: Option<Click>,
    event: &PointerEvent,
) -> Option<ActionOf<P>> {
    let id = event.pointer_id();
    let at = point_of(event);
    let by_finger = event.pointer_type() == "touch";
    let gesture = match event.type_().as_str() {
        "pointerdown" => {
            let slop = if by_finger { FINGER_SLOP } else { MOUSE_SLOP };
            // A button that a double click makes vanish leaves the second click to the board.
            let is_stray =
                click_elsewhere.is_some_and(|first| click_of(event).doubles(first, slop));
            let has_closed_a_menu = browser::close_open_menu();
            let leaves_a_name = browser::find::<Element>(".who input:focus").is_some();
            let can_tap = event.button() == 0 && !is_stray && !has_closed_a_menu && !leaves_a_name;
            let drag = if can_tap && !event.shift_key() {
                app.model().drag_from(at, by_finger, event.time_stamp())
            } else {
                Drag::Pans
            };
            let press = Press {
                slop,
                can_tap,
                drag,
            };
            let _ = event
                .target_unchecked_into::<Element>()
                .set_pointer_capture(id);
            Some(gestures.down(id, at, press))
        }
        "pointermove" => gestures.moved(id, at, event.time_stamp()),
        "pointerup" => gestures.up(id),
        _ => gestures.cancel(id),
    };
    app.model().action_for_gesture(gesture?, by_finger)
}

fn camera_move_for_wheel(event: &WheelEvent) -> CameraMove {
    let is_in_pixels = event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL;
    let unit = if is_in_pixels {
        1.0
    } else {
        PIXELS_PER_WHEEL_LINE
    };
    let scrolled = Point::new(event.delta_x(), event.delta_y()).scaled(unit);
    if event.ctrl_key() || event.meta_key() {
        let pixels = scrolled.y.clamp(-MAX_ZOOM_PIXELS, MAX_ZOOM_PIXELS);
        CameraMove::Zoom {
            at: Some(point_of(event)),
            factor: (-pixels / 100.0).exp(),
        }
    } else if event.shift_key() && scrolled.x == 0.0 {
        CameraMove::Pan(Point::new(-scrolled.y, 0.0))
    } else {
        CameraMove::Pan(scrolled.scaled(-1.0))
    }
}

fn on_wheel<P: PageView>(app: &App<P>, event: &WheelEvent) {
    event.prevent_default();
    app.dispatch(camera_move_for_wheel(event).into());
    let hover = app
        .model()
        .action_for_gesture(Gesture::Hover(point_of(event)), false);
    if let Some(hover) = hover {
        app.dispatch(hover);
    }
}

/// A tap is followed by a click, which would press whatever button the tap has made appear.
fn suppress_click(event: &Event) {
    if event.cancelable() {
        event.prevent_default();
    }
    // That click would also have taken the focus from a field, and so closed its keyboard.
    if let Some(focused) = browser::find::<HtmlElement>(":focus") {
        let _ = focused.blur();
    }
}

/// Listens for what Yew cannot: events whose default must be prevented, and changes of size,
/// pixel ratio and theme.
struct Watcher {
    observer: ResizeObserver,
    _on_resize: Closure<dyn Fn()>,
    _listeners: Vec<EventListener>,
}

impl Watcher {
    fn start<P: PageView>(app: &App<P>) -> Option<Self> {
        let canvas: Element = app.canvas().cast()?;
        let wheel = browser::listen(&canvas, "wheel", {
            let app = app.clone();
            move |event| on_wheel(&app, event)
        });
        let mut listeners = vec![wheel, browser::listen(&canvas, "touchend", suppress_click)];
        for query in MEDIA_QUERIES {
            let media = browser::window().match_media(query).ok()??;
            let app = app.clone();
            listeners.push(browser::listen(&media, "change", move |_: &Event| {
                app.request_paint()
            }));
        }

        let app = app.clone();
        let on_resize = Closure::<dyn Fn()>::new(move || app.paint());
        let observer = ResizeObserver::new(on_resize.as_ref().unchecked_ref()).ok()?;
        observer.observe(&canvas);
        Some(Self {
            observer,
            _on_resize: on_resize,
            _listeners: listeners,
        })
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}
