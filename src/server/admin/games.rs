//! Lists and exports games.

use std::fmt;
use std::io::{self, Write};

use anyhow::{Context, anyhow};
use serde::Serialize;

use super::print_listing;
use crate::live::referee::Entry;
use crate::live::{GameKind, Phase};
use crate::server::any_rules::AnyRules;
use crate::server::hosted_game::{record_of, replay};
use crate::server::store::{Store, entries_of};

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

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            n, moves, names, ..
        } = self;
        let phase = self.phase.name();
        let game = self.game.name();
        write!(f, "{phase:7}  {game:7}  n={n}  moves={moves}  {names:?}")
    }
}

pub async fn list(store: &Store, as_json: bool) -> anyhow::Result<()> {
    for (id, touched_at) in store.list().await? {
        // It may have expired meanwhile.
        if let Some(rows) = store.read_rows(&id, 0).await? {
            let summary = entries_of(rows).as_deref().and_then(Summary::of);
            print_listing(&id, touched_at, summary, as_json)?;
        }
    }
    Ok(())
}

pub async fn export(store: &Store, id: &str) -> anyhow::Result<()> {
    let entries = store.read(id, 0).await?;
    let entries = entries.with_context(|| format!("there is no game {id}"))?;
    let record = record_of(&entries).map_err(|why| anyhow!("game {id} is damaged: {why}"))?;
    Ok(writeln!(io::stdout(), "{record}")?)
}
