//! Carries out a model's effects on a server of live games: requests, the socket, and credentials.

use std::cell::RefCell;

use gloo_events::EventListener;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortSignal, Event, Headers, MessageEvent, RequestInit, Response, Url, WebSocket};

use super::App;
use crate::app::Action;
use crate::app::live::{ApiReply, ApiRequest, Credentials, LiveAction, LiveEffect};
use crate::play::history::record::{from_json, to_json};
use crate::web::{PageView, browser};

/// After this long a request counts as lost.
const REQUEST_MS: u32 = 6000;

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

pub type SocketSlot = RefCell<Option<Socket>>;

impl<P: PageView> App<P> {
    pub(super) fn carry_out_live(&self, effect: LiveEffect) {
        match effect {
            LiveEffect::LoadCredentials(table, purpose) => {
                let stored = stored_credentials(&table);
                self.dispatch_live_later(async move {
                    LiveAction::CredentialsLoaded {
                        table,
                        stored,
                        purpose,
                    }
                });
            }
            LiveEffect::Remember { table, credentials } => {
                if !browser::remember(&credentials_key(&table), &to_json(&credentials)) {
                    let stored = stored_credentials(&table);
                    self.dispatch_live_later(async { LiveAction::NotRemembered { table, stored } });
                }
            }
            LiveEffect::Forget(table) => browser::forget(&credentials_key(&table)),
            LiveEffect::Connect {
                attempt,
                path,
                greeting,
            } => {
                // If none can be made, the model hears nothing, and tries again.
                self.services()
                    .socket
                    .replace(self.open_socket(attempt, &path, greeting));
            }
            LiveEffect::Disconnect => drop(self.services().socket.take()),
            LiveEffect::Request(request) => self.dispatch_live_later(async move {
                let reply = fetch(&request).await.ok();
                LiveAction::Answered {
                    call: request.call,
                    reply,
                }
            }),
        }
    }

    fn dispatch_live_later(&self, action: impl Future<Output = LiveAction> + 'static) {
        self.dispatch_later(async { Action::Live(action.await) });
    }

    fn open_socket(&self, attempt: u64, path: &str, greeting: Option<String>) -> Option<Socket> {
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
        let app = self.clone();
        let hear = move |event: &Event| {
            let message = event.dyn_ref::<MessageEvent>();
            let text = message.and_then(|message| message.data().as_string());
            // The model may drop this socket, which must not happen inside its own listener.
            app.dispatch_live_later(async move { LiveAction::SocketMessage { attempt, text } });
        };
        Some(Socket {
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

async fn fetch(request: &ApiRequest) -> Result<ApiReply, JsValue> {
    let headers = Headers::new()?;
    let options = RequestInit::new();
    if let Some(token) = &request.token {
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
