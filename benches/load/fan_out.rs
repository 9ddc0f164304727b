//! The baseline: the same routes on the same libraries, with no rules, database or heartbeat.

use std::sync::{Arc, Mutex};

use axum::extract::ws::{Message, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::response::Response;
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use axum::{Json, Router};
use serde_json::{Value, json};
use tokio::sync::broadcast;

type Games = State<Arc<Mutex<Vec<broadcast::Sender<Message>>>>>;

pub fn serve() -> anyhow::Result<()> {
    let routes = Router::new()
        .route("/api/games", post(create))
        .route("/api/games/{id}/seats", post(join))
        .route("/api/games/{id}/moves", post(pass_on))
        .route("/api/games/{id}/events", get(open_socket))
        .with_state(Arc::default());
    tokio::runtime::Runtime::new()?.block_on(async {
        let socket = tokio::net::TcpSocket::new_v4()?;
        socket.bind("127.0.0.1:0".parse()?)?;
        let listener = socket.listen(4096)?;
        eprintln!("listening on http://{}", listener.local_addr()?);
        let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        Ok(axum::serve(listener, routes).await?)
    })
}

async fn join(_body: String) -> Json<Value> {
    Json(json!({"token": ""}))
}

async fn create(State(games): Games, _body: String) -> Json<Value> {
    let mut games = games.lock().unwrap();
    let id = games.len().to_string();
    games.push(broadcast::Sender::new(16));
    Json(json!({"id": id, "host_token": ""}))
}

async fn pass_on(State(games): Games, Path(id): Path<usize>, body: String) -> Json<Value> {
    let _ = games.lock().unwrap()[id].send(Message::text(body));
    Json(json!({}))
}

async fn open_socket(
    State(games): Games,
    Path(id): Path<usize>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let mut moves = games.lock().unwrap()[id].subscribe();
    upgrade
        .read_buffer_size(512)
        .on_upgrade(async move |mut socket| {
            while let Ok(message) = moves.recv().await {
                if socket.send(message).await.is_err() {
                    break;
                }
            }
        })
}
