//! The subcommands that list, export and delete games. Servers may be at work meanwhile.

use std::io::{self, Write};

use anyhow::{Context, anyhow, ensure};
use clap::Subcommand;
use jiff::Timestamp;
use serde::Serialize;

use super::any_rules::AnyRules;
use super::hosted_game::replay;
use super::store::{Access, Location, Store, entries_of};
use crate::live::referee::Entry;
use crate::live::{GameKind, Phase};
use crate::play::history::record::to_json;
use crate::{filotto, hex};

/// What to do with the stored games.
#[derive(Subcommand)]
pub enum GamesTask {
    /// Prints a line for each game, in the order of their last events
    List {
        /// One object a line
        #[arg(long)]
        json: bool,
    },
    /// Prints a game's record, which the pages open
    Export { id: String },
    /// Deletes games, which cannot be undone
    Delete {
        #[arg(required = true, value_name = "ID")]
        ids: Vec<String>,
    },
}

pub async fn run(task: &GamesTask, location: &Location) -> anyhow::Result<()> {
    let access = match task {
        GamesTask::List { .. } | GamesTask::Export { .. } => Access::Read,
        GamesTask::Delete { .. } => Access::Write,
    };
    let store = Store::open_beside_servers(location, access).await;
    let store = store.with_context(|| format!("cannot open {location}"))?;
    let done = match task {
        GamesTask::List { json } => list(&store, *json).await,
        GamesTask::Export { id } => export(&store, id).await,
        GamesTask::Delete { ids } => delete(&store, ids).await,
    };
    store.close().await;
    done.or_else(|error| match error.downcast_ref().map(io::Error::kind) {
        // A reader such as `head` has had enough.
        Some(io::ErrorKind::BrokenPipe) => Ok(()),
        _ => Err(error),
    })
}

#[derive(Serialize)]
struct Listing {
    id: String,
    last_event: String,
    /// `None` if the game is damaged.
    #[serde(flatten)]
    summary: Option<Summary>,
}

#[derive(Serialize)]
struct Summary {
    phase: Phase,
    game: GameKind,
    n: u64,
    moves: usize,
    names: Vec<String>,
}

impl Summary {
    fn of(entries: &[Entry]) -> Option<Self> {
        let table = replay::<AnyRules>(entries).ok()?.table;
        let occupants = table.seat_numbers().filter_map(|seat| table.occupant(seat));
        Some(Self {
            phase: table.phase(),
            game: table.setup.game,
            n: table.setup.n,
            moves: table.moves.len(),
            names: occupants.map(|one| one.seat.name.clone()).collect(),
        })
    }
}

impl Listing {
    fn line(&self) -> String {
        let Self { id, last_event, .. } = self;
        let Some(summary) = &self.summary else {
            return format!("{id}  {last_event}  damaged");
        };
        let Summary { n, moves, .. } = summary;
        let phase = summary.phase.name();
        let game = summary.game.name();
        // The names are quoted and escaped, so that none can command a terminal.
        let names = &summary.names;
        format!("{id}  {last_event}  {phase:7}  {game:7}  n={n}  moves={moves}  {names:?}")
    }
}

async fn list(store: &Store, as_json: bool) -> anyhow::Result<()> {
    for (id, touched_at) in store.list().await? {
        // It may have expired meanwhile.
        let Some(rows) = store.read_rows(&id, 0).await? else {
            continue;
        };
        let summary = entries_of(rows).as_deref().and_then(Summary::of);
        let listing = Listing {
            id,
            last_event: Timestamp::from_second(touched_at / 1000)?.to_string(),
            summary,
        };
        let line = if as_json {
            to_json(&listing)
        } else {
            listing.line()
        };
        writeln!(io::stdout(), "{line}")?;
    }
    Ok(())
}

async fn export(store: &Store, id: &str) -> anyhow::Result<()> {
    let entries = store.read(id, 0).await?;
    let entries = entries.with_context(|| format!("there is no game {id}"))?;
    let record = record_of(&entries).map_err(|why| anyhow!("game {id} is damaged: {why}"))?;
    Ok(writeln!(io::stdout(), "{record}")?)
}

/// Only a game's own rules can write its record, so it is replayed under those.
fn record_of(entries: &[Entry]) -> Result<String, String> {
    let creation = entries.get(..1).unwrap_or_default();
    Ok(match replay::<AnyRules>(creation)?.table.setup.game {
        GameKind::Filotto => filotto::record::Record::of(&replay(entries)?.table.game).to_json(),
        GameKind::Hex => hex::record::Record::of(&replay(entries)?.table.game).to_json(),
    })
}

async fn delete(store: &Store, ids: &[String]) -> anyhow::Result<()> {
    let mut unknown = Vec::new();
    for id in ids {
        if store.delete(id).await? {
            eprintln!("Deleted {id}");
        } else {
            unknown.push(id.as_str());
        }
    }
    ensure!(
        unknown.is_empty(),
        "there is no game {}",
        unknown.join(", ")
    );
    Ok(())
}
