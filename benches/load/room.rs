//! How soon a round reaches every screen of a large room.
//!
//! A phone has it once it has heard of its table, and has had that game's events on a second socket.
//! The projector has it once it has had every board. The floor is one message that the bare fan-out
//! passes to as many sockets, each of which then opens a second.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::Context;
use futures_util::StreamExt;
use futures_util::future::try_join_all;
use serde_json::{Value, json};
use tokio::runtime::Runtime;
use tokio::time::timeout;

use crate::client::{LONGEST_WAIT, Sender, Socket, connect, connect_to, text};
use crate::process::{Process, Scratch};
use crate::{median, milliseconds};

const MEMBERS: usize = 200;
const SEATS: usize = 3;
const ROUNDS: u64 = 9;
const VISITOR: &str = "192.0.2.1";
/// Between the end of a round and the start of the next.
const PAUSE: Duration = Duration::from_millis(100);

pub fn measure(postgres: Option<&str>) -> anyhow::Result<()> {
    println!("| A round of {MEMBERS} members | Median | Slowest |");
    println!("|---|---|---|");
    let runtime = Runtime::new()?;
    report("Bare fan-out", floor(&runtime, &Process::of_fan_out()?)?);
    let sqlite = Scratch::new()?;
    report(
        "SQLite",
        rounds(&runtime, &[Process::of_server(&sqlite.url())?])?,
    );
    if let Some(url) = postgres {
        report("PostgreSQL", rounds(&runtime, &[Process::of_server(url)?])?);
        let two = [Process::of_server(url)?, Process::of_server(url)?];
        report("Two servers on PostgreSQL", rounds(&runtime, &two)?);
    }
    Ok(())
}

fn report(name: &str, times: Vec<Duration>) {
    let slowest = milliseconds(times.iter().copied().max().unwrap_or_default());
    println!(
        "| {name} | {:.0} ms | {slowest:.0} ms |",
        milliseconds(median(times))
    );
}

/// How long the screens take, from the moment that the host's request is sent.
fn time(
    runtime: &Runtime,
    request: impl FnOnce() -> anyhow::Result<Value> + Send,
    screens: impl Future<Output = anyhow::Result<()>>,
) -> anyhow::Result<Duration> {
    std::thread::sleep(PAUSE);
    std::thread::scope(|scope| {
        let started = Instant::now();
        let host = scope.spawn(request);
        runtime.block_on(async { timeout(LONGEST_WAIT, screens).await })??;
        let took = started.elapsed();
        host.join().unwrap().and(Ok(took))
    })
}

/// A description is long, and only its start is looked at, so that this program is not what is measured.
async fn next_message(
    socket: &mut Socket,
    is_wanted: impl Fn(&Value) -> bool,
) -> anyhow::Result<Value> {
    loop {
        let message = socket.next().await.context("a socket has closed")??;
        let json = message.to_text()?;
        if message.is_text() && !json.starts_with(r#"{"type":"room""#) {
            let value = serde_json::from_str(json)?;
            if is_wanted(&value) {
                return Ok(value);
            }
        }
    }
}

fn floor(runtime: &Runtime, server: &Process) -> anyhow::Result<Vec<Duration>> {
    let address = &server.address;
    let host = Sender::new(address, VISITOR);
    let room = host.make_game(&json!({}), 0)?.id;
    let table = host.make_game(&json!({}), 0)?.id;
    let sockets = (0..=MEMBERS).map(|_| connect(address, &room, ""));
    let mut sockets = runtime.block_on(try_join_all(sockets))?;
    let follow = async |socket: &mut Socket| {
        next_message(socket, |_| true).await?;
        connect(address, &table, "").await
    };
    let round = |_| {
        let request = || host.post_to(&format!("games/{room}/moves"), "", &json!({}));
        time(runtime, request, async {
            try_join_all(sockets.iter_mut().map(follow)).await.map(drop)
        })
    };
    (0..ROUNDS).map(round).collect()
}

struct Phone<'a> {
    address: &'a str,
    token: String,
    socket: Socket,
}

impl Phone<'_> {
    async fn go_to_table(&mut self, round: u64) -> anyhow::Result<Socket> {
        let is_call = |status: &Value| status["table"]["round"]["number"] == round;
        let status = next_message(&mut self.socket, is_call).await?;
        let mut game = connect(self.address, &text(&status["table"]["game"])?, &self.token).await?;
        next_message(&mut game, |status| status["you"].is_u64()).await?;
        Ok(game)
    }
}

async fn show_boards(projector: &mut Socket) -> anyhow::Result<()> {
    let mut boards = HashSet::new();
    while boards.len() < MEMBERS.div_ceil(SEATS) {
        let board = next_message(projector, |board| board["after"] == 0).await?;
        boards.insert(text(&board["game"])?);
    }
    Ok(())
}

/// The phones take the servers in turn. The host uses the first, and the projector the last.
fn rounds(runtime: &Runtime, servers: &[Process]) -> anyhow::Result<Vec<Duration>> {
    let host = Sender::new(&servers[0].address, VISITOR);
    let setup = json!({"game": "filotto", "n": 15, "k": SEATS, "h": 4});
    let created = host.post_to("rooms", "", &json!({"name": "Hall", "setup": setup}))?;
    let host_token = text(&created["host_token"])?;
    let room = format!("rooms/{}", text(&created["id"])?);

    let mut phones = Vec::new();
    for (number, server) in (1..=MEMBERS).zip(servers.iter().cycle()) {
        let name = json!({"name": format!("Member number {number}")});
        let token = text(&host.post_to(&format!("{room}/members"), "", &name)?["token"])?;
        let address = &server.address;
        let socket = runtime.block_on(connect_to(address, &format!("{room}/events"), &token))?;
        phones.push(Phone {
            address,
            token,
            socket,
        });
    }
    let last_address = &servers[servers.len() - 1].address;
    let mut projector = runtime.block_on(connect_to(
        last_address,
        &format!("{room}/events?boards=true"),
        "",
    ))?;

    let round = |number: u64| {
        let request = || {
            host.post_to(
                &format!("{room}/rounds"),
                &host_token,
                &json!({ "number": number }),
            )
        };
        let screens = async {
            let tables = try_join_all(phones.iter_mut().map(|phone| phone.go_to_table(number)));
            tokio::try_join!(tables, show_boards(&mut projector)).map(drop)
        };
        let took = time(runtime, request, screens)?;
        host.post_to(
            &format!("{room}/rounds/{number}/end"),
            &host_token,
            &json!({}),
        )?;
        Ok(took)
    };
    (1..=ROUNDS).map(round).collect()
}
