//! A room as files: its standings and results as CSV, and its games as records in a ZIP archive.

use crate::room::Round;
use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use jiff::Timestamp;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::escape::spreadsheet::as_text;
use crate::room::{MemberNumber, Room, Seating};
use crate::server::hosted_game::record_of;
use crate::server::store::{Store, Unavailable, entries_of};

/// Without it, Excel does not take a file for UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// With its name.
pub type File = (String, Vec<u8>);

/// Of one tournament, or else of all time.
pub fn standings_csv(room: &Room, tournament: Option<u32>) -> Vec<u8> {
    let mut header = vec!["place", "member", "name", "games", "points"];
    header.extend(tournament.and(Some("opposition")));
    let rows = room.standings(tournament).into_iter().map(|standing| {
        let mut row = vec![
            standing.place.to_string(),
            standing.member.to_string(),
            name_of(room, standing.member),
            standing.games.to_string(),
            standing.points.to_string(),
        ];
        row.extend(tournament.map(|_| standing.opposition.to_string()));
        row
    });
    csv_of(&header, rows)
}

/// It has a row for each seat of each game that has a result.
pub fn results_csv(room: &Room) -> Vec<u8> {
    let header = [
        "started",
        "tournament",
        "round",
        "table",
        "game",
        "seat",
        "member",
        "name",
        "bot",
        "place",
        "points",
    ];
    let optional =
        |number: Option<u32>| number.map(|number| number.to_string()).unwrap_or_default();
    let mut first_rounds = BTreeMap::new();
    for round in room
        .results
        .iter()
        .filter_map(|result| result.seating.round)
    {
        let first = first_rounds.entry(round.tournament).or_insert(round.number);
        *first = round.number.min(*first);
    }
    let number_in_tournament = |round: Round| round.number - first_rounds[&round.tournament] + 1;
    let mut rows = Vec::new();
    for result in &room.results {
        let seating = &result.seating;
        let started =
            Timestamp::from_second((seating.started_at / 1000) as i64).unwrap_or_default();
        for (index, (&member, seat)) in seating.members.iter().zip(&result.seats).enumerate() {
            rows.push(vec![
                started.to_string(),
                optional(seating.round.map(|round| round.tournament)),
                optional(seating.round.map(number_in_tournament)),
                seating.table.to_string(),
                seating.game.clone(),
                (index + 1).to_string(),
                optional(member),
                member
                    .map(|member| name_of(room, member))
                    .unwrap_or_default(),
                member.is_none().to_string(),
                seat.place.to_string(),
                seat.points.to_string(),
            ]);
        }
    }
    csv_of(&header, rows)
}

/// It is empty for someone who has left.
fn name_of(room: &Room, member: MemberNumber) -> String {
    let name = room.state.member(member).map(|member| member.name.clone());
    as_text(name.unwrap_or_default())
}

fn csv_of(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    let write = || -> csv::Result<Vec<u8>> {
        let mut writer = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
        writer.write_record(header)?;
        for row in rows {
            writer.write_record(row)?;
        }
        Ok(writer
            .into_inner()
            .map_err(csv::IntoInnerError::into_error)?)
    };
    write().expect("each row is as long as the header, and memory takes any write")
}

/// A game that has expired, or is damaged, is left out.
pub async fn records(store: &Store, games: &[Seating]) -> Result<Vec<File>, Unavailable> {
    let mut files = Vec::new();
    for Seating {
        table, game, round, ..
    } in games
    {
        let entries = store.read_rows(game, 0).await?.and_then(entries_of);
        let Some(record) = entries.and_then(|entries| record_of(&entries).ok()) else {
            continue;
        };
        let name = match round {
            Some(round) => format!("games/round-{}-table-{table}.json", round.number),
            None => format!("games/table-{table}.json"),
        };
        files.push((name, record.into()));
    }
    Ok(files)
}

pub fn archive(files: Vec<File>) -> Vec<u8> {
    let write = || -> zip::result::ZipResult<Vec<u8>> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, contents) in files {
            writer.start_file(name, SimpleFileOptions::default())?;
            writer.write_all(&contents)?;
        }
        Ok(writer.finish()?.into_inner())
    };
    write().expect("no two files have one name, and memory takes any write")
}
