//! The channel between the tabs that have one page open.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_events::EventListener;
use web_sys::{BroadcastChannel, Event, MessageEvent};
use yew::Callback;

use crate::web::browser;

pub struct OtherTabs {
    name: &'static str,
    /// There is none while the page is left, or in a browser that has no such channels.
    channel: RefCell<Option<(BroadcastChannel, EventListener)>>,
}

impl OtherTabs {
    pub fn named(name: &'static str) -> Rc<Self> {
        Rc::new(Self {
            name,
            channel: RefCell::default(),
        })
    }

    /// An open channel would keep a page that is left out of the back/forward cache, or have it
    /// thrown out by the first message. So it is closed for that time.
    pub fn listen(self: &Rc<Self>, on_message: Callback<String>) {
        self.open(&on_message);
        let window = browser::window();
        let (shown, left) = (self.clone(), self.clone());
        browser::listen(&window, "pageshow", move |_: &Event| {
            shown.open(&on_message)
        })
        .forget();
        browser::listen(&window, "pagehide", move |_: &Event| left.close()).forget();
    }

    fn open(&self, on_message: &Callback<String>) {
        if self.channel.borrow().is_none()
            && let Ok(channel) = BroadcastChannel::new(self.name)
        {
            let on_message = on_message.clone();
            let listener = browser::listen(&channel, "message", move |event: &MessageEvent| {
                if let Some(text) = event.data().as_string() {
                    on_message.emit(text);
                }
            });
            self.channel.replace(Some((channel, listener)));
        }
    }

    fn close(&self) {
        if let Some((channel, _)) = self.channel.take() {
            channel.close();
        }
    }

    pub fn tell(&self, text: &str) {
        if let Some((channel, _)) = &*self.channel.borrow() {
            let _ = channel.post_message(&text.into());
        } else if let Ok(channel) = BroadcastChannel::new(self.name) {
            // A page that is being left may still have something to tell.
            let _ = channel.post_message(&text.into());
            channel.close();
        }
    }
}
