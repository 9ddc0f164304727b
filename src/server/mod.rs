//! `filotto-server`: the pages, with live games and rooms. `docs/reference/server.md` is its manual.
//!
//! The database has the truth, and a [`hosted_game::HostedGame`] is only a server's copy of one game. Every
//! change is decided on that copy, and stored only if the database still has the same events.

mod activity;
mod address;
mod admin;
mod any_rules;
mod api;
mod automatic;
mod bots;
mod capacity;
mod cluster;
mod commands;
mod connections;
mod failure;
mod hosted_game;
mod hosted_games;
mod log;
mod options;
mod prometheus;
mod reading;
mod rooms;
mod secret;
mod site;
mod store;
mod upkeep;
mod uptime;

use std::net::SocketAddr;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

use anyhow::{Context, bail};
use clap::Parser;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use admin::Subject;
use capacity::Capacity;
use options::{Options, Task};
use store::{Location, Store, sqlite_file};

/// How long requests and sockets get to end, once the server is told to stop.
const STOPPING_TIME: Duration = Duration::from_secs(5);

/// What all of a server's tasks share.
struct Server {
    options: Options,
    store: Store,
    games: hosted_games::HostedGames,
    rooms: rooms::HostedRooms,
    sightings: rooms::Sightings,
    uptime: uptime::Uptime,
    cluster: cluster::Cluster,
    bots: Arc<bots::BotPool>,
    limits: api::Limits,
    /// Those that are not over, on all servers. It is counted again every so often.
    open_games: AtomicU64,
    /// The tasks that should end before the process does.
    tasks: TaskTracker,
    stopping: CancellationToken,
}

impl Server {
    fn spawn_until_stopped(&self, task: impl Future<Output = ()> + Send + 'static) {
        tokio::spawn(self.stopping.clone().run_until_cancelled_owned(task));
    }
}

/// Runs the server with the process's arguments, until it is told to stop.
pub fn main() -> ExitCode {
    let options = Options::parse();
    log::start(options.log, options.log_format);

    let log_format = options.log_format;
    let runtime = tokio::runtime::Runtime::new().context("cannot start");
    match runtime.and_then(|runtime| runtime.block_on(run(options))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            log::fatal(log_format, &error);
            ExitCode::FAILURE
        }
    }
}

async fn run(options: Options) -> anyhow::Result<()> {
    let location = Location::parse(&options.database)?;
    match (&options.task, &location) {
        (None, _) => serve(options, &location).await,
        (Some(Task::Games(task)), _) => admin::run(Subject::Games, task, &location).await,
        (Some(Task::Rooms(task)), _) => admin::run(Subject::Rooms, task, &location).await,
        (Some(_), Location::Postgres { .. }) => {
            bail!("this is for SQLite; PostgreSQL has pg_dump and pg_restore")
        }
        (Some(Task::Backup { file }), Location::Sqlite(database)) => {
            let backed_up = sqlite_file::back_up(database, file).await;
            backed_up.with_context(|| format!("cannot back up to {}", file.display()))?;
            eprintln!("The backup is in {}", file.display());
            Ok(())
        }
        (Some(Task::Restore { file }), Location::Sqlite(database)) => {
            let restored = sqlite_file::restore(database, file).await;
            if let Some(earlier) = restored.with_context(|| format!("cannot restore {location}"))? {
                eprintln!("The earlier database is now {}", earlier.display());
            }
            Ok(())
        }
    }
}

async fn serve(options: Options, location: &Location) -> anyhow::Result<()> {
    // Each player holds a socket open.
    let open_files = rlimit::increase_nofile_limit(u64::MAX);
    let open_files = open_files.context("cannot raise the limit on open files")?;
    let capacity = Capacity::new(open_files, options.sockets_per_address);
    let address = SocketAddr::new(options.address, options.port);
    let listener = connections::listen(address);
    let listener = listener.with_context(|| format!("cannot listen on {address}"))?;
    let store = Store::open(location).await;
    let store = store.with_context(|| format!("cannot open {location}"))?;
    let uptime = uptime::Uptime::start(&store).await.ok();
    let server = Arc::new(Server {
        games: hosted_games::HostedGames::default(),
        rooms: rooms::HostedRooms::default(),
        sightings: rooms::Sightings::new(options.presence()),
        uptime: uptime.with_context(|| format!("cannot write to {location}"))?,
        cluster: cluster::Cluster::new(store.is_shared()),
        bots: bots::BotPool::start(options.bot_threads),
        limits: api::Limits::new(&options, capacity),
        open_games: AtomicU64::new(0),
        tasks: TaskTracker::new(),
        stopping: CancellationToken::new(),
        options,
        store,
    });
    let told_to_stop = stop_signal().context("cannot listen for signals")?;
    if let Some(address) = server.options.metrics {
        prometheus::start(&server, address).await?;
    }
    upkeep::start(&server);

    let pages = site::routes(&server, server.options.site.as_deref());
    tracing::info!("games are kept in {location}");
    tracing::info!("open files allow {} sockets", capacity.sockets);
    log_addresses(listener.local_addr()?);
    let routes = api::routes(&server).fallback_service(pages);
    let accepting = connections::accept(server.clone(), listener, routes, capacity);
    server.spawn_until_stopped(accepting);

    told_to_stop.await;
    stop(&server).await;
    Ok(())
}

/// Nobody can type 0.0.0.0 into a phone, so that is given with the addresses that it stands for.
fn log_addresses(bound: std::net::SocketAddr) {
    tracing::info!("listening on http://{bound}");
    if !bound.ip().is_unspecified() {
        return;
    }
    for interface in if_addrs::get_if_addrs().unwrap_or_default() {
        if interface.ip().is_ipv4() && !interface.is_loopback() {
            let (address, port) = (interface.ip(), bound.port());
            tracing::info!(
                "on the network of {}, open http://{address}:{port}",
                interface.name
            );
        }
    }
}

/// SIGHUP is left as it is, so that `nohup` works.
#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}

async fn stop(server: &Server) {
    server.stopping.cancel();
    server.games.close_all();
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
}
