//! The subcommands that list, export and delete games and rooms. Servers may be at work meanwhile.

mod games;
mod rooms;

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::{Context, ensure};
use clap::Subcommand;
use jiff::Timestamp;
use serde::Serialize;

use super::store::{Access, Location, Store};
use crate::play::history::record::to_json;

#[derive(Clone, Copy)]
pub enum Subject {
    Games,
    Rooms,
}

/// What to do with the stored games, or with the rooms.
#[derive(Subcommand)]
pub enum AdminTask {
    /// Prints a line for each, in the order of their last events
    List {
        /// One object a line
        #[arg(long)]
        json: bool,
    },
    /// Prints a game's record, or a ZIP archive of a room's standings, results and records
    Export { id: String },
    /// Deletes them, which cannot be undone. A room's games go with it
    Delete {
        #[arg(required = true, value_name = "ID")]
        ids: Vec<String>,
    },
}

pub async fn run(subject: Subject, task: &AdminTask, location: &Location) -> anyhow::Result<()> {
    let access = match task {
        AdminTask::List { .. } | AdminTask::Export { .. } => Access::Read,
        AdminTask::Delete { .. } => Access::Write,
    };
    let least_version = match subject {
        Subject::Games => 1,
        Subject::Rooms => 3,
    };
    let store = Store::open_beside_servers(location, access, least_version).await;
    let store = store.with_context(|| format!("cannot open {location}"))?;
    let done = match (subject, task) {
        (Subject::Games, AdminTask::List { json }) => games::list(&store, *json).await,
        (Subject::Rooms, AdminTask::List { json }) => rooms::list(&store, *json).await,
        (Subject::Games, AdminTask::Export { id }) => games::export(&store, id).await,
        (Subject::Rooms, AdminTask::Export { id }) => rooms::export(&store, id).await,
        (_, AdminTask::Delete { ids }) => delete(&store, subject, ids).await,
    };
    store.close().await;
    done.or_else(|error| match error.downcast_ref().map(io::Error::kind) {
        // A reader such as `head` has had enough.
        Some(io::ErrorKind::BrokenPipe) => Ok(()),
        _ => Err(error),
    })
}

/// Prints one line of a list. There is no summary of what is damaged. A summary's text must quote
/// and escape names, so that none can command a terminal.
fn print_listing(
    id: &str,
    touched_at: i64,
    summary: Option<impl Serialize + Display>,
    as_json: bool,
) -> anyhow::Result<()> {
    #[derive(Serialize)]
    struct Listing<'a, S> {
        id: &'a str,
        last_event: String,
        #[serde(flatten)]
        summary: Option<S>,
    }
    let last_event = Timestamp::from_second(touched_at / 1000)?.to_string();
    let line = match summary {
        _ if as_json => to_json(&Listing {
            id,
            last_event,
            summary,
        }),
        Some(summary) => format!("{id}  {last_event}  {summary}"),
        None => format!("{id}  {last_event}  damaged"),
    };
    Ok(writeln!(io::stdout(), "{line}")?)
}

async fn delete(store: &Store, subject: Subject, ids: &[String]) -> anyhow::Result<()> {
    let mut unknown = Vec::new();
    for id in ids {
        let has_existed = match subject {
            Subject::Games => store.delete(id).await?,
            Subject::Rooms => store.delete_room(id, |_| {}).await?,
        };
        if has_existed {
            eprintln!("Deleted {id}");
        } else {
            unknown.push(id.as_str());
        }
    }
    let noun = match subject {
        Subject::Games => "game",
        Subject::Rooms => "room",
    };
    ensure!(
        unknown.is_empty(),
        "there is no {noun} {}",
        unknown.join(", ")
    );
    Ok(())
}
