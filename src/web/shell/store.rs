//! The shared handle to the state: it applies actions, then renders, paints, works and saves as needed.

use std::cell::{Cell, Ref, RefCell, RefMut};
use std::rc::Rc;

use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use yew::{Callback, Event};

use super::keeper::Keeper;
use super::searcher::Searcher;
use super::{Action, Page, State};
use crate::web::browser;
use crate::web::viewport::View;
use crate::web::widgets::Handler;

/// How long one task works on a long job.
const SLICE_MS: f64 = 12.0;
/// How often the page shows a long job's progress.
const PROGRESS_MS: f64 = 150.0;

pub struct Store<P: Page>(Rc<Inner<P>>);

struct Inner<P: Page> {
    state: RefCell<State<P>>,
    view: View,
    keeper: Keeper<P>,
    searcher: Searcher,
    render: RefCell<Callback<()>>,
    working: Cell<bool>,
}

impl<P: Page> Clone for Store<P> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<P: Page> PartialEq for Store<P> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<P: Page> Store<P> {
    pub(super) fn new() -> Self {
        let state = State::new();
        let (view, keeper) = (state.view.clone(), Keeper::new());
        let store = Self(Rc::new(Inner {
            state: state.into(),
            view,
            keeper,
            searcher: Searcher::default(),
            render: RefCell::default(),
            working: Cell::new(false),
        }));
        store.view().set_scene(Rc::new(store.clone()));
        store
    }

    pub fn state(&self) -> Ref<'_, State<P>> {
        self.0.state.borrow()
    }

    /// For bookkeeping that is no one's action: the engine's caches, and what has been saved.
    pub fn state_mut(&self) -> RefMut<'_, State<P>> {
        self.0.state.borrow_mut()
    }

    pub fn view(&self) -> &View {
        &self.0.view
    }

    pub(super) fn searcher(&self) -> &Searcher {
        &self.0.searcher
    }

    pub(super) fn keeper(&self) -> &Keeper<P> {
        &self.0.keeper
    }

    pub fn on_change(&self, render: Callback<()>) {
        self.0.render.replace(render);
    }

    pub fn dispatch(&self, action: impl Into<Action<P::Action>>) {
        self.apply(action.into());
    }

    fn apply(&self, action: Action<P::Action>) {
        self.state_mut().apply(action);
        self.refresh();
    }

    /// Follows a change to the state.
    pub(super) fn refresh(&self) {
        P::reconsider(&mut self.state_mut());
        // A short job ends here, before anything is shown of it.
        if !self.0.working.get() && !self.work_a_slice() {
            self.0.working.set(true);
            spawn_local(self.clone().work_until_idle());
        }
        self.changed();
    }

    pub(super) fn changed(&self) {
        self.0.render.borrow().emit(());
        self.view().repaint();
        Keeper::wake(self);
        Searcher::follow(self);
    }

    fn work_a_slice(&self) -> bool {
        let deadline = browser::now() + SLICE_MS;
        while !P::work(&mut self.state_mut()) {
            if browser::now() > deadline {
                return false;
            }
        }
        true
    }

    async fn work_until_idle(self) {
        let (mut shown, mut busy) = (browser::now(), self.state().is_busy());
        while {
            browser::next_task().await;
            !self.work_a_slice()
        } {
            // A job's result is shown at once, though upkeep goes on after it.
            let was_busy = std::mem::replace(&mut busy, self.state().is_busy());
            if busy != was_busy || browser::now() - shown > PROGRESS_MS {
                self.changed();
                shown = browser::now();
            }
        }
        self.0.working.set(false);
        self.changed();
    }

    /// A handler that dispatches the same action each time.
    pub fn on(&self, action: impl Into<Action<P::Action>>) -> Handler {
        self.always(action.into())
    }

    #[inline(never)]
    fn always(&self, action: Action<P::Action>) -> Handler {
        self.with(move |_: Event| Some(action.clone()))
    }

    /// A handler that dispatches what it makes of its event.
    pub fn with<E: JsCast>(
        &self,
        action: impl Fn(E) -> Option<Action<P::Action>> + 'static,
    ) -> Handler {
        self.boxed(Box::new(move |event| action(event.unchecked_into())))
    }

    /// Keeps the page small: one copy of this serves every handler.
    #[inline(never)]
    fn boxed(&self, action: Box<dyn Fn(Event) -> Option<Action<P::Action>>>) -> Handler {
        let store = self.clone();
        Callback::from(move |event| {
            action(event)
                .into_iter()
                .for_each(|action| store.apply(action))
        })
    }

    /// A handler for something that acts on the world outside the state.
    pub fn run(&self, effect: fn(&Self)) -> Handler {
        let store = self.clone();
        Callback::from(move |_| effect(&store))
    }
}
