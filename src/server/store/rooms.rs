//! Reads and writes rooms. A change and the games that it starts or renames share one transaction.

use serde::de::DeserializeOwned;
use sqlx::{AnyConnection, AssertSqlSafe};

use super::{
    Append, LONGEST_LIST, Notification, Store, Unavailable, attempt, notify_all, placeholders,
    sightings, writer,
};
use crate::live::referee::seq_of_seating;
use crate::live::{Event, MAX_SEATS, SeatNumber};
use crate::play::history::record::to_json;
use crate::room::{GameResult, Room, State};

/// A room as the database had it at one revision.
pub struct StoredRoom {
    pub room: Room,
    pub revision: i64,
}

pub struct RoomWrite<'a> {
    pub id: &'a str,
    /// The database must still have this.
    pub before: &'a StoredRoom,
    pub state: &'a State,
    pub results: &'a [GameResult],
    pub new_games: &'a [Append],
    pub renaming: &'a Renaming,
}

/// The name that some games' events are to have in place of another.
#[derive(Default)]
pub struct Renaming {
    pub name: String,
    /// Each with its game's id.
    pub seats: Vec<(String, SeatNumber)>,
}

/// The parser's message is dropped, since it may quote a name.
fn parsed<T: DeserializeOwned>(id: &str, json: &str) -> Result<T, Unavailable> {
    serde_json::from_str(json).map_err(|_| {
        tracing::error!(id, "the room cannot be read");
        Unavailable
    })
}

impl Store {
    /// Returns whether it is new. If not, nothing changes.
    pub async fn create_room(&self, id: &str, state: &State) -> Result<bool, Unavailable> {
        let sql = format!(
            "INSERT INTO rooms (id, revision, state, touched_at) VALUES ($1, 1, $2, {}) \
                ON CONFLICT (id) DO NOTHING",
            self.dialect.now
        );
        let query = sqlx::query(AssertSqlSafe(sql))
            .bind(id)
            .bind(to_json(state));
        let inserted = attempt("create_room", query.execute(&self.pool)).await?;
        Ok(inserted.rows_affected() == 1)
    }

    /// `None` if there is no such room. Only what a copy lacks is read.
    pub async fn read_room(
        &self,
        id: &str,
        copy: Option<StoredRoom>,
    ) -> Result<Option<StoredRoom>, Unavailable> {
        let sql = "SELECT revision, CASE revision WHEN $2 THEN '' ELSE state END FROM rooms WHERE id = $1";
        let known_revision = copy.as_ref().map_or(0, |copy| copy.revision);
        let query = sqlx::query_as::<_, (i64, String)>(sql)
            .bind(id)
            .bind(known_revision);
        let Some((revision, state)) =
            attempt("read_room", query.fetch_optional(&self.pool)).await?
        else {
            return Ok(None);
        };
        let mut results = match copy {
            Some(copy) if copy.revision == revision => return Ok(Some(copy)),
            Some(copy) if copy.revision < revision => copy.room.results,
            // A copy that is ahead is from before a backup was put back.
            _ => Vec::new(),
        };
        let sql =
            "SELECT body FROM results WHERE room = $1 AND seq > $2 AND revision <= $3 ORDER BY seq";
        let query = sqlx::query_scalar::<_, String>(sql)
            .bind(id)
            .bind(results.len() as i64)
            .bind(revision);
        for body in attempt("read_room", query.fetch_all(&self.pool)).await? {
            results.push(parsed(id, &body)?);
        }
        let room = Room {
            state: parsed(id, &state)?,
            results,
        };
        Ok(Some(StoredRoom { room, revision }))
    }

    /// Returns whether it was stored, which it is not if the room has changed meanwhile.
    pub async fn write_room(&self, write: &RoomWrite<'_>) -> Result<bool, Unavailable> {
        attempt("write_room", async {
            let mut transaction = self.pool.begin().await?;
            if !self.claim_room(&mut transaction, write).await? {
                return Ok(false);
            }
            let before = &write.before.room.state;
            sightings::follow_members(
                &mut transaction,
                self.dialect,
                write.id,
                before,
                write.state,
            )
            .await?;
            insert_results(&mut transaction, write).await?;
            self.insert_games(&mut transaction, write).await?;
            rename(&mut transaction, write.renaming).await?;

            let mut news = vec![Notification::Room {
                id: write.id.into(),
            }];
            let renamed = write.renaming.seats.iter();
            news.extend(renamed.map(|(id, _)| Notification::Renamed { id: id.clone() }));
            notify_all(&mut transaction, self.dialect, &news).await?;
            transaction.commit().await?;
            Ok(true)
        })
        .await
    }

    /// Raises a room's revision. Of two servers, only one can.
    async fn claim_room(
        &self,
        connection: &mut AnyConnection,
        write: &RoomWrite<'_>,
    ) -> sqlx::Result<bool> {
        let sql = format!(
            "UPDATE rooms SET revision = $2 + 1, state = $3, touched_at = {} WHERE id = $1 AND revision = $2",
            self.dialect.now
        );
        let query = sqlx::query(AssertSqlSafe(sql))
            .bind(write.id)
            .bind(write.before.revision)
            .bind(to_json(write.state));
        Ok(query.execute(connection).await?.rows_affected() == 1)
    }

    async fn insert_games(
        &self,
        connection: &mut AnyConnection,
        write: &RoomWrite<'_>,
    ) -> sqlx::Result<()> {
        for game in write.new_games {
            writer::store(connection, self.dialect, game).await?;
            let query = sqlx::query("UPDATE games SET room = $1 WHERE id = $2");
            query
                .bind(write.id)
                .bind(&game.id)
                .execute(&mut *connection)
                .await?;
        }
        Ok(())
    }

    /// The ids of a room's games that are not over.
    pub async fn games_on_in(&self, room: &str) -> Result<Vec<String>, Unavailable> {
        let sql = "SELECT id FROM games WHERE room = $1 AND phase = 'playing'";
        let query = sqlx::query_scalar(sql).bind(room);
        attempt("games_on_in", query.fetch_all(&self.pool)).await
    }

    pub async fn count_rooms(&self) -> Result<u64, Unavailable> {
        let query = sqlx::query_scalar::<_, i64>("SELECT count(*) FROM rooms");
        Ok(attempt("count_rooms", query.fetch_one(&self.pool)).await? as u64)
    }

    /// Each room's id, with the date of its last change in milliseconds. The oldest comes first.
    pub async fn list_rooms(&self) -> Result<Vec<(String, i64)>, Unavailable> {
        let query = sqlx::query_as("SELECT id, touched_at FROM rooms ORDER BY touched_at, id");
        attempt("list_rooms", query.fetch_all(&self.pool)).await
    }
}

async fn insert_results(connection: &mut AnyConnection, write: &RoomWrite<'_>) -> sqlx::Result<()> {
    let first_seq = write.before.room.results.len() as i64 + 1;
    for (seq, result) in (first_seq..).zip(write.results) {
        let sql =
            "INSERT INTO results (game, room, seq, revision, body) VALUES ($1, $2, $3, $4, $5)";
        let query = sqlx::query(sql)
            .bind(&result.seating.game)
            .bind(write.id)
            .bind(seq)
            .bind(write.before.revision + 1)
            .bind(to_json(result));
        query.execute(&mut *connection).await?;
    }
    Ok(())
}

/// This is the only change that a stored event ever has.
async fn rename(connection: &mut AnyConnection, renaming: &Renaming) -> sqlx::Result<()> {
    for player in 1..=MAX_SEATS {
        let event = Event::Seated {
            player,
            name: renaming.name.clone(),
            bot: None,
        };
        let own = renaming.seats.iter().filter(|&&(_, seat)| seat == player);
        let games = Vec::from_iter(own.map(|(game, _)| game));
        for some in games.chunks(LONGEST_LIST) {
            let list = placeholders(3, some.len());
            let sql = format!("UPDATE events SET body = $1 WHERE seq = $2 AND game IN ({list})");
            let query = sqlx::query(AssertSqlSafe(sql))
                .bind(to_json(&event))
                .bind(seq_of_seating(player) as i64);
            let query = some.iter().fold(query, |query, &game| query.bind(game));
            query.execute(&mut *connection).await?;
        }
    }
    Ok(())
}
