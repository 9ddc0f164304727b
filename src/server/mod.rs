//! `filotto-server`: the pages, and live games on them. `docs/online.md` is its manual.
//!
//! The database has the truth, and a [`room::Room`] is only a server's copy of one game. Every
//! change is decided on that copy, and stored only if the database still has the same events.

mod any_game;
mod api;
mod automatic;
mod bots;
mod cluster;
mod options;
mod room;
mod rooms;
mod secret;
mod site;
mod store;
mod upkeep;
mod uptime;

use std::io::IsTerminal;
use std::net::SocketAddr;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::time::{Duration, SystemTime};

use anyhow::Context;
use axum::serve::ListenerExt;
use clap::Parser;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use options::Options;

/// How long requests and sockets get to end, once the server is told to stop.
const STOPPING_TIME: Duration = Duration::from_secs(5);

/// What all of a server's tasks share.
struct Server {
    options: Options,
    store: store::Store,
    rooms: rooms::Rooms,
    uptime: uptime::Uptime,
    cluster: cluster::Cluster,
    bots: bots::BotPool,
    limits: api::Limits,
    /// Those that are not over, on all servers. It is counted again every so often.
    open_games: AtomicU64,
    /// The tasks that should end before the process does.
    tasks: TaskTracker,
    stopping: CancellationToken,
}

/// Runs the server with the process's arguments, until it is told to stop.
pub fn main() -> ExitCode {
    let options = Options::parse();
    let log = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .with_ansi(std::io::stderr().is_terminal());
    // Other crates' details would repeat queries and messages, and so tokens.
    let filter = Targets::new()
        .with_default(tracing::Level::ERROR)
        .with_target("filotto", options.log);
    tracing_subscriber::registry().with(log).with(filter).init();

    let runtime = tokio::runtime::Runtime::new().context("cannot start");
    match runtime.and_then(|runtime| runtime.block_on(serve(options))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("filotto-server: {error:#}");
            ExitCode::FAILURE
        }
    }
}

async fn serve(options: Options) -> anyhow::Result<()> {
    // Each player holds a socket open.
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!("cannot raise the limit on open files: {error}");
    }
    let address = SocketAddr::new(options.address, options.port);
    let listener = TcpListener::bind(address).await;
    let listener = listener.with_context(|| format!("cannot listen on {address}"))?;
    let store = store::Store::open(&options.database).await?;
    let server = Arc::new(Server {
        rooms: rooms::Rooms::default(),
        uptime: uptime::Uptime::default(),
        cluster: cluster::Cluster::new(store.is_shared()),
        bots: bots::BotPool::new(options.bot_threads),
        limits: api::Limits::new(&options),
        open_games: AtomicU64::new(0),
        tasks: TaskTracker::new(),
        stopping: CancellationToken::new(),
        options,
        store,
    });
    let stopping = server.stopping.clone();
    ctrlc::set_handler(move || stopping.cancel()).context("cannot listen for signals")?;
    upkeep::start(&server);

    if !server.options.site.join("index.html").exists() {
        tracing::warn!(
            "{} has no pages; scripts/build makes them",
            server.options.site.display()
        );
    }
    tracing::info!("games are kept in {}", server.store.description());
    tracing::info!("listening on http://{}", listener.local_addr()?);
    let routes = api::routes(&server).fallback_service(site::routes(&server.options.site));
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    let service = routes.into_make_service_with_connect_info::<SocketAddr>();
    let stopped = server.stopping.clone().cancelled_owned();
    let serving = axum::serve(listener, service).with_graceful_shutdown(stopped);
    server.tasks.spawn(serving.into_future());

    server.stopping.cancelled().await;
    server.rooms.close_all();
    server.tasks.close();
    let wind_down = async {
        server.tasks.wait().await;
        server.store.close().await;
    };
    if tokio::time::timeout(STOPPING_TIME, wind_down)
        .await
        .is_err()
    {
        tracing::warn!("some connections did not end in time");
    }
    tracing::info!("stopped");
    Ok(())
}

/// Milliseconds since 1970.
fn wall_time() -> u64 {
    let since = SystemTime::UNIX_EPOCH.elapsed();
    since.map_or(0, |since| since.as_millis() as u64)
}
