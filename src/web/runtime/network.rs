//! Carries out a model's effects on a server of live games: requests, the socket, and credentials.

use std::cell::RefCell;

use gloo_events::EventListener;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{AbortSignal, Event, Headers, MessageEvent, RequestInit, Response, Url, WebSocket};
use yew::Callback;

use crate::app::live::{ApiReply, ApiRequest, Credentials, LiveAction, LiveEffect};
use crate::play::history::record::{from_json, to_json};
use crate::text;
use crate::web::browser;

/// After this long a request counts as lost.
const REQUEST_MS: u32 = 6000;
/// In `localStorage`: the key that was last typed for the server.
const SERVER_KEY: &str = "filotto-server-key";

/// It is closed when it is dropped, and says nothing more.
pub struct Socket {
    socket: WebSocket,
    _listeners: [EventListener; 3],
}

impl Drop for Socket {
    fn drop(&mut self) {
        let _ = self.socket.close();
    }
}

#[derive(Default)]
pub struct Network {
    socket: RefCell<Option<Socket>>,
}

impl Network {
    /// `reply` is never called at once, since the model is still being updated.
    pub fn carry_out(&self, effect: LiveEffect, reply: Callback<LiveAction>) {
        match effect {
            LiveEffect::LoadCredentials(table, purpose) => {
                let stored = stored_credentials(&table);
                reply_later(
                    reply,
                    LiveAction::CredentialsLoaded {
                        table,
                        stored,
                        purpose,
                    },
                );
            }
            LiveEffect::Remember { table, credentials } => {
                if !browser::remember(&credentials_key(&table), &to_json(&credentials)) {
                    let stored = stored_credentials(&table);
                    reply_later(reply, LiveAction::NotRemembered { table, stored });
                }
            }
            LiveEffect::Forget(table) => browser::forget(&credentials_key(&table)),
            LiveEffect::Connect {
                attempt,
                path,
                greeting,
            } => {
                // If none can be made, the model hears nothing, and tries again.
                let hear = reply.reform(move |text| LiveAction::SocketMessage { attempt, text });
                self.socket.replace(Socket::open(&path, greeting, hear));
            }
            LiveEffect::Disconnect => drop(self.socket.take()),
            LiveEffect::Request(request) => spawn_local(async move {
                let answer = send(&request).await;
                reply.emit(LiveAction::Answered {
                    call: request.call,
                    reply: answer,
                });
            }),
        }
    }
}

fn reply_later<T: 'static>(reply: Callback<T>, action: T) {
    spawn_local(async move { reply.emit(action) });
}

impl Socket {
    /// `hear` gets each text, and `None` once it has closed.
    pub fn open(
        path: &str,
        greeting: Option<String>,
        hear: Callback<Option<String>>,
    ) -> Option<Self> {
        let url = Url::new_with_base(path, &browser::page_url()).ok()?;
        url.set_protocol(if url.protocol() == "https:" {
            "wss:"
        } else {
            "ws:"
        });
        let socket = WebSocket::new(&url.href()).ok()?;
        let greet = {
            let socket = socket.clone();
            move |_: &Event| {
                if let Some(greeting) = &greeting {
                    let _ = socket.send_with_str(greeting);
                }
            }
        };
        let hear = move |event: &Event| {
            let message = event.dyn_ref::<MessageEvent>();
            let text = message.and_then(|message| message.data().as_string());
            // The model may drop this socket, which must not happen inside its own listener.
            reply_later(hear.clone(), text);
        };
        Some(Self {
            _listeners: [
                browser::listen(&socket, "open", greet),
                browser::listen(&socket, "message", hear.clone()),
                browser::listen(&socket, "close", hear),
            ],
            socket,
        })
    }
}

/// In `localStorage`.
fn credentials_key(table: &str) -> String {
    format!("filotto-table {table}")
}

fn stored_credentials(table: &str) -> Credentials {
    let json = browser::recall(&credentials_key(table));
    json.and_then(|json| from_json(&json).ok())
        .unwrap_or_default()
}

/// `None` if the server could not be reached in time. A key that it wants is asked for, and kept.
pub async fn send<C>(request: &ApiRequest<C>) -> Option<ApiReply> {
    if !request.may_need_key() {
        return fetch(request, request.token.clone()).await.ok();
    }
    let reply = fetch(request, browser::recall(SERVER_KEY)).await.ok()?;
    let question = (reply.status == 401).then(text::ask_for_key);
    let Some(typed) = question.and_then(browser::prompt) else {
        return Some(reply);
    };
    // A header cannot hold every character. This changes none that a key may have.
    let key = String::from(js_sys::encode_uri_component(typed.trim()));
    browser::remember(SERVER_KEY, &key);
    fetch(request, Some(key)).await.ok()
}

async fn fetch<C>(request: &ApiRequest<C>, token: Option<String>) -> Result<ApiReply, JsValue> {
    let headers = Headers::new()?;
    let options = RequestInit::new();
    if let Some(token) = token {
        headers.set("Authorization", &format!("Bearer {token}"))?;
    }
    if let Some(body) = &request.body {
        headers.set("Content-Type", "application/json")?;
        options.set_body(&body.into());
    }
    options.set_method(request.method);
    options.set_headers(&headers);
    options.set_signal(Some(&AbortSignal::timeout_with_u32(REQUEST_MS)));
    let sent = browser::window().fetch_with_str_and_init(&request.path, &options);
    let response: Response = JsFuture::from(sent).await?.unchecked_into();
    let body = JsFuture::from(response.text()?).await?;
    Ok(ApiReply {
        status: response.status(),
        body: body.as_string().unwrap_or_default(),
    })
}
