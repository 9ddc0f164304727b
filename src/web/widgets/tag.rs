//! Elements, built by calls.
//!
//! `html!` inlines a few hundred bytes for each element, which the first load has no room for.
//! It is kept for components. These functions exist once, and make the same Yew nodes.

use std::rc::Rc;

use wasm_bindgen::JsCast;
use yew::prelude::*;
pub use yew::virtual_dom::ListenerKind as On;
use yew::virtual_dom::{Listener, VTag};

pub type Handler = Callback<Event>;

/// A handler that takes its event as the type that it is known to have.
pub fn handler<E: JsCast>(handle: impl Fn(E) + 'static) -> Handler {
    Callback::from(move |event: Event| handle(event.unchecked_into()))
}

struct Listening(On, Handler);

impl Listener for Listening {
    fn kind(&self) -> On {
        self.0.clone()
    }

    fn handle(&self, event: Event) {
        self.1.emit(event);
    }

    fn passive(&self) -> bool {
        false
    }
}

#[must_use]
pub struct Tag(Box<VTag>);

/// An element from its name and its classes, such as `div.notice.problem`.
pub fn tag(selector: &'static str) -> Tag {
    match selector.split_once('.') {
        None => Tag(Box::new(VTag::new(selector))),
        Some((name, classes)) => tag(name).attr("class", classes.replace('.', " ")),
    }
}

/// An element that holds only text.
pub fn tagged(selector: &'static str, text: impl Into<AttrValue>) -> Tag {
    tag(selector).with(text.into())
}

/// A boolean as an ARIA attribute spells it.
pub fn truth(value: bool) -> &'static str {
    if value { "true" } else { "false" }
}

impl Tag {
    #[inline(never)]
    pub fn attr(mut self, name: &'static str, value: impl Into<AttrValue>) -> Self {
        self.0.add_attribute(name, value.into());
        self
    }

    #[inline(never)]
    pub fn attr_if(self, wanted: bool, name: &'static str, value: &'static str) -> Self {
        if wanted { self.attr(name, value) } else { self }
    }

    #[inline(never)]
    pub fn label(self, label: &'static str) -> Self {
        self.attr("aria-label", label)
    }

    /// What a field holds. Yew puts it back at each render.
    #[inline(never)]
    pub fn value(mut self, value: impl Into<AttrValue>) -> Self {
        self.0.set_value(value.into());
        self
    }

    /// What a field holds at first. After that it is the user's.
    pub fn default_value(mut self, value: String) -> Self {
        self.0.add_property("defaultValue", value);
        self
    }

    pub fn property(mut self, name: &'static str, value: bool) -> Self {
        self.0.add_property(name, value);
        self
    }

    pub fn checked(mut self, checked: bool) -> Self {
        self.0.set_checked(checked);
        self
    }

    #[inline(never)]
    pub fn key(mut self, key: String) -> Self {
        self.0.key = Some(key.into());
        self
    }

    #[inline(never)]
    pub fn node(mut self, node: &NodeRef) -> Self {
        self.0.node_ref = node.clone();
        self
    }

    #[inline(never)]
    pub fn on(mut self, event: On, handler: Handler) -> Self {
        self.0.add_listener(Rc::new(Listening(event, handler)));
        self
    }

    #[inline(never)]
    pub fn click(self, handler: Handler) -> Self {
        self.on(On::onclick, handler)
    }

    #[inline(never)]
    pub fn with(mut self, child: impl Content) -> Self {
        self.0.add_child(child.html());
        self
    }

    pub fn with_all(self, children: impl IntoIterator<Item = Tag>) -> Self {
        self.with_list(&mut children.into_iter())
    }

    fn with_list(mut self, children: &mut dyn Iterator<Item = Tag>) -> Self {
        for child in children {
            self = self.with(child);
        }
        self
    }
}

/// What an element can hold. Text stays text.
pub trait Content {
    fn html(self) -> Html;
}

impl Content for Tag {
    #[inline(never)]
    fn html(self) -> Html {
        (*self.0).into()
    }
}

impl Content for Html {
    fn html(self) -> Html {
        self
    }
}

impl Content for AttrValue {
    fn html(self) -> Html {
        yew::virtual_dom::VText::new(self).into()
    }
}

impl Content for &'static str {
    fn html(self) -> Html {
        AttrValue::from(self).html()
    }
}

impl Content for String {
    fn html(self) -> Html {
        AttrValue::from(self).html()
    }
}

/// `None` keeps its place, so that the elements after it stay the same ones.
impl<T: Content> Content for Option<T> {
    fn html(self) -> Html {
        self.map_or_else(Html::default, T::html)
    }
}
