//! Lists and exports rooms.

use std::fmt;
use std::io::{self, IsTerminal, Write};

use anyhow::{Context, ensure};
use serde::Serialize;

use super::print_listing;
use crate::room::Room;
use crate::server::rooms::{downloads, ended_games};
use crate::server::store::Store;

#[derive(Serialize)]
struct Summary {
    name: String,
    members: usize,
    rounds: u32,
    games: usize,
}

impl Summary {
    fn of(room: Room) -> Self {
        Self {
            members: room.state.members.len(),
            rounds: room.state.last_round,
            games: room.seatings().count(),
            name: room.state.name,
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            name,
            members,
            rounds,
            games,
        } = self;
        write!(
            f,
            "members={members}  rounds={rounds}  games={games}  {name:?}"
        )
    }
}

pub async fn list(store: &Store, as_json: bool) -> anyhow::Result<()> {
    for (id, touched_at) in store.list_rooms().await? {
        let summary = match store.read_room(&id, None).await {
            Ok(Some(stored)) => Some(Summary::of(stored.room)),
            // It has been deleted meanwhile.
            Ok(None) => continue,
            Err(_) => None,
        };
        print_listing(&id, touched_at, summary, as_json)?;
    }
    Ok(())
}

pub async fn export(store: &Store, id: &str) -> anyhow::Result<()> {
    ensure!(
        !io::stdout().is_terminal(),
        "this prints a ZIP archive; add > room.zip"
    );
    let stored = store.read_room(id, None).await?;
    let mut room = stored
        .with_context(|| format!("there is no room {id}"))?
        .room;
    let ended = ended_games(store, id, &room).await?;
    room.apply(room.count(ended));

    let mut files = vec![
        (
            "standings.csv".into(),
            downloads::standings_csv(&room, None),
        ),
        ("results.csv".into(), downloads::results_csv(&room)),
    ];
    let tournaments = room
        .state
        .tournament
        .as_ref()
        .map_or(0, |latest| latest.number);
    for number in 1..=tournaments {
        files.push((
            format!("tournament-{number}.csv"),
            downloads::standings_csv(&room, Some(number)),
        ));
    }
    let games = Vec::from_iter(room.seatings().cloned());
    let numbering = downloads::TableNumbers::of(&room);
    files.extend(downloads::records(store, &games, &numbering).await?);
    Ok(io::stdout().write_all(&downloads::archive(files))?)
}
