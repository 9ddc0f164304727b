//! A room as files: its standings and results as CSV, and its games as records in a ZIP archive.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use jiff::Timestamp;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::escape::spreadsheet::as_text;
use crate::room::{MemberNumber, Room, Round, Seating, TableNumber};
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
    let numbering = TableNumbers::of(room);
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
                numbering.shown_for(seating).to_string(),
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

/// The screens count each round's tables from 1, and so do the files.
pub struct TableNumbers {
    /// By the round's number.
    first_tables: BTreeMap<u32, TableNumber>,
}

impl TableNumbers {
    pub fn of(room: &Room) -> Self {
        let mut first_tables = BTreeMap::new();
        for seating in room.seatings() {
            if let Some(round) = seating.round {
                let first = first_tables.entry(round.number).or_insert(seating.table);
                *first = seating.table.min(*first);
            }
        }
        Self { first_tables }
    }

    fn shown_for(&self, seating: &Seating) -> TableNumber {
        let first = seating
            .round
            .map_or(1, |round| self.first_tables[&round.number]);
        seating.table - first + 1
    }
}

/// A game that has expired, or is damaged, is left out.
pub async fn records(
    store: &Store,
    games: &[Seating],
    numbering: &TableNumbers,
) -> Result<Vec<File>, Unavailable> {
    let mut files = Vec::new();
    for seating in games {
        let entries = store
            .read_rows(&seating.game, 0)
            .await?
            .and_then(entries_of);
        let Some(record) = entries.and_then(|entries| record_of(&entries).ok()) else {
            continue;
        };
        let table = numbering.shown_for(seating);
        let name = match seating.round {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::live::referee::TokenHash;
    use crate::room::{GameResult, State};

    #[test]
    fn each_rounds_tables_count_from_1_and_a_members_own_keeps_its_number() {
        let result = |(table, round): (TableNumber, Option<u32>)| GameResult {
            seating: Seating {
                table,
                game: String::new(),
                kind: Default::default(),
                members: Vec::new(),
                round: round.map(|number| Round {
                    number,
                    tournament: 1,
                }),
                started_at: 0,
            },
            seats: Vec::new(),
        };
        let tables = [
            (1, Some(1)),
            (2, Some(1)),
            (3, None),
            (5, Some(2)),
            (4, Some(2)),
        ];
        let room = Room {
            state: State::new("4B", Default::default(), TokenHash("0".into())).unwrap(),
            results: tables.map(result).into(),
        };
        let numbering = TableNumbers::of(&room);
        let shown = room.seatings().map(|seating| numbering.shown_for(seating));
        assert_eq!(Vec::from_iter(shown), [1, 2, 3, 2, 1]);
    }
}
