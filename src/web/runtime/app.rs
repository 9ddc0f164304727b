//! The handle through which components read the model and send it actions.

use super::sound::Speaker;
use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlCanvasElement;
use yew::prelude::*;

use super::services::Services;
use crate::app::viewport::Point;
use crate::app::{Action, ActionOf, CameraMove, Model};
use crate::web::viewport::Frame;
use crate::web::{PageView, browser};

/// How long one task works on a long job.
const SLICE_MS: f64 = 12.0;
/// How often the page shows a long job's progress.
const PROGRESS_MS: f64 = 150.0;

/// Two handles are equal if the model has not changed between them, which is how Yew knows what
/// to render again.
pub struct App<P: PageView> {
    shared: Rc<Shared<P>>,
    changes_seen: u64,
}

struct Shared<P: PageView> {
    model: RefCell<Model<P>>,
    services: Services,
    canvas: NodeRef,
    changes: Cell<u64>,
    on_change: RefCell<Callback<App<P>>>,
    is_working: Cell<bool>,
    is_paint_requested: Cell<bool>,
}

/// The page's model. The component is rendered again whenever that changes.
#[hook]
pub fn use_app<P>() -> App<P>
where
    P: PageView,
{
    use_context().expect("every component is inside the root")
}

impl<P: PageView> Clone for App<P> {
    fn clone(&self) -> Self {
        Self {
            shared: self.shared.clone(),
            changes_seen: self.changes_seen,
        }
    }
}

impl<P: PageView> PartialEq for App<P> {
    fn eq(&self, other: &Self) -> bool {
        self.changes_seen == other.changes_seen
    }
}

impl<P: PageView> App<P> {
    pub(super) fn new(services: Services) -> Self {
        let shared = Shared {
            model: RefCell::new(Model::new(browser::random_seed())),
            services,
            canvas: NodeRef::default(),
            changes: Cell::new(0),
            on_change: RefCell::default(),
            is_working: Cell::new(false),
            is_paint_requested: Cell::new(false),
        };
        Self {
            shared: Rc::new(shared),
            changes_seen: 0,
        }
    }

    pub(super) fn latest(&self) -> Self {
        Self {
            shared: self.shared.clone(),
            changes_seen: self.shared.changes.get(),
        }
    }

    pub(super) fn services(&self) -> &Services {
        &self.shared.services
    }

    pub(super) fn on_change(&self, callback: Callback<Self>) {
        self.shared.on_change.replace(callback);
    }

    /// It must be dropped before the next action.
    pub fn model(&self) -> Ref<'_, Model<P>> {
        self.shared.model.borrow()
    }

    pub fn speaker(&self) -> &Speaker {
        &self.shared.services.speaker
    }

    pub fn canvas(&self) -> &NodeRef {
        &self.shared.canvas
    }

    /// A callback that sends the action which it makes of its input.
    pub fn callback<In: 'static, Out: Into<ActionOf<P>>>(
        &self,
        action: impl Fn(In) -> Out + 'static,
    ) -> Callback<In> {
        let app = self.clone();
        Callback::from(move |input| app.dispatch(action(input).into()))
    }

    /// Like [`Self::callback`], for an input that may mean nothing.
    pub fn filter_callback<In: 'static>(
        &self,
        action: impl Fn(In) -> Option<ActionOf<P>> + 'static,
    ) -> Callback<In> {
        let app = self.clone();
        Callback::from(move |input| {
            if let Some(action) = action(input) {
                app.dispatch(action);
            }
        })
    }

    /// The same for a form, which the browser then does not submit itself.
    pub fn submit_callback(
        &self,
        action: impl Fn(SubmitEvent) -> Option<ActionOf<P>> + 'static,
    ) -> Callback<SubmitEvent> {
        self.filter_callback(move |event: SubmitEvent| {
            event.prevent_default();
            action(event)
        })
    }

    pub fn dispatch(&self, action: ActionOf<P>) {
        let may_change_views = action.may_change_views();
        let may_change_canvas = action.may_change_canvas();
        self.update(action);
        // A short job ends here, before anything is shown of it.
        if !self.shared.is_working.get() {
            self.work_a_slice();
            if self.model().has_work() {
                self.shared.is_working.set(true);
                spawn_local(self.clone().work_until_idle());
            }
        }
        if may_change_views {
            self.render();
        }
        if may_change_canvas {
            self.request_paint();
        }
        self.mark_whether_saved();
    }

    fn update(&self, action: ActionOf<P>) {
        let effects = self
            .shared
            .model
            .borrow_mut()
            .update(js_sys::Date::now(), action);
        for effect in effects {
            self.carry_out(effect);
        }
    }

    fn work_a_slice(&self) {
        let deadline = browser::now() + SLICE_MS;
        while self.model().has_work() && browser::now() < deadline {
            self.update(Action::Work);
        }
    }

    async fn work_until_idle(self) {
        let mut shown_at = browser::now();
        while self.model().has_work() {
            browser::next_task().await;
            let was_busy = self.model().is_busy();
            self.work_a_slice();
            // A job's result is shown at once, though upkeep goes on after it.
            let has_changed = was_busy != self.model().is_busy() || !self.model().has_work();
            if has_changed || browser::now() - shown_at > PROGRESS_MS {
                self.render();
                self.request_paint();
                shown_at = browser::now();
            }
        }
        self.shared.is_working.set(false);
        self.mark_whether_saved();
    }

    fn render(&self) {
        self.shared.changes.update(|count| count + 1);
        let on_change = self.shared.on_change.borrow().clone();
        on_change.emit(self.clone());
    }

    /// The root element has `data-saved` while storage holds all that the page shows.
    fn mark_whether_saved(&self) {
        let is_saved = self.model().is_saved() && !self.model().has_work();
        browser::flag_root("data-saved", is_saved);
    }

    /// Paints once in the next frame, however often it is asked.
    pub fn request_paint(&self) {
        if self.shared.is_paint_requested.replace(true) {
            return;
        }
        let app = self.clone();
        let paint = Closure::once_into_js(move || {
            app.shared.is_paint_requested.set(false);
            app.paint();
        });
        let _ = browser::window().request_animation_frame(paint.unchecked_ref());
    }

    pub fn paint(&self) {
        let Some(canvas) = self.canvas().cast::<HtmlCanvasElement>() else {
            return;
        };
        let bounds = canvas.get_bounding_client_rect();
        let size = Point::new(bounds.width(), bounds.height());
        if size != self.model().shell.view.camera().size {
            self.dispatch(CameraMove::Resize(size).into());
        }
        let model = self.model();
        if let Some(frame) = Frame::begin(&canvas, model.shell.view.camera()) {
            P::paint(&frame, &model);
            let pointer = &model.shell.pointer;
            let is_held = pointer.is_held(js_sys::Date::now());
            let aim = pointer.aim().zip(pointer.cursor());
            if let Some((finger, cell)) = aim.filter(|_| is_held) {
                frame.paint_magnifier(finger, cell);
            }
            let awaits_magnifier = aim.is_some() && !is_held;
            if frame.is_animating() || awaits_magnifier {
                self.request_paint();
            }
        }
    }
}
