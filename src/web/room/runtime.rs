//! Runs the Rooms page's model in the browser.

use gloo_events::EventListener;
use gloo_timers::callback::Interval;
use wasm_bindgen::prelude::*;
use web_sys::Event;
use yew::html::Scope;
use yew::prelude::*;

use super::{Page, view};
use crate::app::room::{Action, Effect, FORMAT, Keys, RoomPage, Visit, site_of};
use crate::play::history::record::{from_json, to_json};
use crate::text::{Language, Site, Texts};
use crate::web::browser;
use crate::web::runtime::network::{self, Socket};
use crate::web::runtime::{files, keep_awake, language, prepare};

const TICK_MS: u32 = 1000;
/// In `localStorage`, before a room's id.
const KEYS_PREFIX: &str = "filotto-room ";

#[wasm_bindgen]
extern "C" {
    /// Defined in `static/boot.js`.
    #[wasm_bindgen(js_name = prefetchProgram)]
    fn prefetch_program(name: &str);
}

pub fn start() {
    if prepare()
        && let Some(root) = browser::find("#app")
    {
        yew::Renderer::<Root>::with_root(root).render();
    }
}

struct Root {
    model: RoomPage,
    send: Callback<Action>,
    socket: Option<Socket>,
    /// The page whose program has been fetched ahead, so that a round need not wait for it.
    prefetched: Option<Site>,
    is_kept_awake: bool,
    _listeners: [EventListener; 4],
    _ticks: Interval,
}

enum Message {
    Action(Box<Action>),
    /// `None` if they could not be fetched.
    Texts(Option<Texts>),
}

impl Component for Root {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let send = context
            .link()
            .callback(|action| Message::Action(Box::new(action)));
        let on_window = |kind, action: fn() -> Action| {
            let send = send.clone();
            browser::listen(&browser::window(), kind, move |_: &Event| {
                send.emit(action())
            })
        };
        let tick = send.reform(|()| Action::Tick);
        let mut root = Self {
            model: RoomPage::new(browser::random_seed(), browser::random_key),
            socket: None,
            prefetched: None,
            is_kept_awake: false,
            _listeners: [
                on_window("storage", stored),
                on_window("hashchange", arrival),
                on_window("popstate", || Action::BackToRoom),
                on_window("visibilitychange", || Action::Tick),
            ],
            _ticks: Interval::new(TICK_MS, move || tick.emit(())),
            send,
        };
        root.dispatch(stored(), context.link());
        root.dispatch(arrival(), context.link());
        root
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Action(action) => self.dispatch(*action, context.link()),
            Message::Texts(Some(texts)) => {
                texts.make_current();
                language::remember(Language::current());
            }
            Message::Texts(None) => {}
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let link = context.link().clone();
        let choose_language = Callback::from(move |chosen| {
            link.send_future(async move { Message::Texts(language::fetch(chosen).await) });
        });
        view(
            Page {
                model: &self.model,
                send: &self.send,
            },
            choose_language,
        )
    }
}

impl Root {
    fn dispatch(&mut self, action: Action, link: &Scope<Self>) {
        for effect in self.model.update(js_sys::Date::now(), action) {
            self.carry_out(effect, link);
        }
        self.follow_visit();
    }

    fn carry_out(&mut self, effect: Effect, link: &Scope<Self>) {
        match effect {
            Effect::Request(request) => link.send_future(async move {
                let reply = network::send(&request).await;
                Message::Action(Action::Answered(request.call, reply).into())
            }),
            Effect::Connect {
                attempt,
                path,
                greeting,
            } => {
                let hear = self
                    .send
                    .reform(move |text| Action::Heard { attempt, text });
                self.socket = Socket::open(&path, Some(greeting), hear);
            }
            Effect::Disconnect => self.socket = None,
            Effect::Store(room, keys) => {
                let was_stored =
                    browser::remember(&format!("{KEYS_PREFIX}{room}"), &to_json(&keys));
                self.send.emit(if was_stored {
                    stored()
                } else {
                    Action::NotStored
                });
            }
            Effect::Forget(room) => {
                browser::forget(&format!("{KEYS_PREFIX}{room}"));
                self.send.emit(stored());
            }
            Effect::Go(fragment) => drop(browser::window().location().set_hash(&fragment)),
            Effect::ReplaceAddress(fragment) => browser::replace_fragment(&fragment),
            Effect::Copy(text) => {
                let was_allowed = files::copy(&text);
                link.send_future(async {
                    Message::Action(Action::Copied(was_allowed.await).into())
                });
            }
        }
    }

    /// Keeps the title, the history, the wake lock and the browser's cache in step with the open room.
    fn follow_visit(&mut self) {
        let visit = self.model.visit();
        let room = visit.and_then(Visit::room);
        let own_title = Site::with_format(FORMAT).map_or("", |site| site.title);
        browser::document().set_title(room.map_or(own_title, |room| &room.name));

        if visit.and_then(Visit::shown_game).is_some() {
            give_game_a_history_entry();
        }

        // A phone that sleeps between two rounds would miss the next.
        let is_member = visit.is_some_and(|visit| visit.you().is_some());
        let is_awaiting_rounds =
            is_member && room.is_some_and(|room| room.tournament_in_progress().is_some());
        let is_wanted = is_awaiting_rounds || visit.is_some_and(Visit::is_projector);
        let keeps_awake = is_wanted && !browser::document().hidden();
        if std::mem::replace(&mut self.is_kept_awake, keeps_awake) != keeps_awake {
            keep_awake(keeps_awake);
        }

        let site = room
            .filter(|_| is_member)
            .and_then(|room| site_of(room.setup.game));
        if let Some(site) = site.filter(|&site| self.prefetched != Some(site)) {
            prefetch_program(site.program);
            self.prefetched = Some(site);
        }
    }
}

/// The browser's Back button then leads from a game to its room.
fn give_game_a_history_entry() {
    if let Ok(history) = browser::window().history()
        && history.state().is_ok_and(|state| state.is_null())
    {
        let _ = history.push_state(&JsValue::TRUE, "");
    }
}

fn arrival() -> Action {
    Action::Arrive(browser::window().location().hash().unwrap_or_default())
}

fn stored() -> Action {
    let room = |key: String| -> Option<(String, Keys)> {
        let id = key.strip_prefix(KEYS_PREFIX)?;
        Some((id.into(), from_json(&browser::recall(&key)?).ok()?))
    };
    Action::Stored(
        browser::remembered_keys()
            .into_iter()
            .filter_map(room)
            .collect(),
    )
}
