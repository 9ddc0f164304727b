//! Deletes games and rooms: those that have expired, and those that someone names.

use std::time::Duration;

use sqlx::AssertSqlSafe;

use super::{Notification, Store, Unavailable, attempt, notify_all};
use crate::play::history::record::to_json;

/// The most games that one query deletes. Each may have thousands of events.
const EXPIRED_AT_ONCE: usize = 20;

impl Store {
    /// Deletes some of the unfinished games that have been left alone since before these uptimes,
    /// and returns their ids.
    pub async fn expire(&self, waiting: i64, playing: i64) -> Result<Vec<String>, Unavailable> {
        let condition =
            "phase <> 'over' AND idle_since < CASE phase WHEN 'waiting' THEN $1 ELSE $2 END";
        let query = sqlx::query_scalar(self.deletion_of_some(condition));
        let query = query.bind(waiting).bind(playing);
        attempt("expire", query.fetch_all(&self.pool)).await
    }

    /// The same for finished games. Their age goes by the date, so an outage counts too.
    /// A room's game stays until the room has counted it.
    pub async fn expire_finished(&self, age: Duration) -> Result<Vec<String>, Unavailable> {
        let condition = format!(
            "phase = 'over' AND touched_at < {} - $1 \
                AND (room IS NULL OR EXISTS (SELECT 1 FROM results WHERE game = games.id))",
            self.dialect.now
        );
        let query = sqlx::query_scalar(self.deletion_of_some(&condition));
        let query = query.bind(age.as_millis() as i64);
        attempt("expire_finished", query.fetch_all(&self.pool)).await
    }

    /// It deletes a few of the games that meet a condition in SQL, and returns their ids.
    fn deletion_of_some(&self, condition: &str) -> AssertSqlSafe<String> {
        let skip_locked = self.dialect.skip_locked;
        AssertSqlSafe(format!(
            "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE {condition} \
                LIMIT {EXPIRED_AT_ONCE} {skip_locked}) RETURNING id"
        ))
    }

    /// Returns whether there was such a game. Servers on PostgreSQL are told, and one on SQLite
    /// finds out with [`Self::missing_among`].
    pub async fn delete(&self, id: &str) -> Result<bool, Unavailable> {
        attempt("delete", async {
            let mut transaction = self.pool.begin().await?;
            let query = sqlx::query("DELETE FROM games WHERE id = $1").bind(id);
            let has_existed = query.execute(&mut *transaction).await?.rows_affected() == 1;
            if has_existed {
                notify_all(&mut transaction, self.dialect, &expiries(&[id.into()])).await?;
            }
            transaction.commit().await?;
            Ok(has_existed)
        })
        .await
    }

    /// Returns whether there was such a room. Its games go first, a few at a time, so that no query
    /// takes long. `on_deleted` hears of each.
    pub async fn delete_room(
        &self,
        id: &str,
        on_deleted: impl Fn(&str),
    ) -> Result<bool, Unavailable> {
        loop {
            let games = attempt("delete_room", self.delete_some_games_of(id)).await?;
            games.iter().for_each(|game| on_deleted(game));
            if games.is_empty() {
                break;
            }
        }
        let (has_existed, last_games) =
            attempt("delete_room", self.delete_rest_of_room(id)).await?;
        last_games.iter().for_each(|game| on_deleted(game));
        self.purge().await;
        Ok(has_existed)
    }

    async fn delete_some_games_of(&self, room: &str) -> sqlx::Result<Vec<String>> {
        let mut transaction = self.pool.begin().await?;
        let query = sqlx::query_scalar(self.deletion_of_some("room = $1")).bind(room);
        let ids: Vec<String> = query.fetch_all(&mut *transaction).await?;
        notify_all(&mut transaction, self.dialect, &expiries(&ids)).await?;
        transaction.commit().await?;
        Ok(ids)
    }

    /// Returns whether there was such a room, and the games that were locked or made meanwhile.
    async fn delete_rest_of_room(&self, id: &str) -> sqlx::Result<(bool, Vec<String>)> {
        let mut transaction = self.pool.begin().await?;
        // This keeps any server from starting another game in it.
        let claim = sqlx::query("UPDATE rooms SET revision = revision + 1 WHERE id = $1").bind(id);
        let has_existed = claim.execute(&mut *transaction).await?.rows_affected() == 1;
        let games = sqlx::query_scalar("DELETE FROM games WHERE room = $1 RETURNING id").bind(id);
        let games: Vec<String> = games.fetch_all(&mut *transaction).await?;
        let room = sqlx::query("DELETE FROM rooms WHERE id = $1").bind(id);
        room.execute(&mut *transaction).await?;

        let mut gone = expiries(&games);
        gone.push(Notification::Room { id: id.into() });
        notify_all(&mut transaction, self.dialect, &gone).await?;
        transaction.commit().await?;
        Ok((has_existed, games))
    }

    /// Deletes the rooms that have no game and no result, and have not changed for so long.
    pub async fn expire_unused_rooms(&self, age: Duration) -> Result<u64, Unavailable> {
        let sql = format!(
            "DELETE FROM rooms WHERE touched_at < {} - $1 \
                AND NOT EXISTS (SELECT 1 FROM results WHERE room = rooms.id) \
                AND NOT EXISTS (SELECT 1 FROM games WHERE room = rooms.id)",
            self.dialect.now
        );
        let query = sqlx::query(AssertSqlSafe(sql)).bind(age.as_millis() as i64);
        let deleted = attempt("expire_unused_rooms", query.execute(&self.pool)).await?;
        Ok(deleted.rows_affected())
    }

    /// If it fails, the deleted bytes only stay until they are overwritten.
    pub async fn purge(&self) {
        if let Some(sql) = self.dialect.purge {
            let _ = attempt("purge", sqlx::query(sql).execute(&self.pool)).await;
        }
    }

    /// Those of these games that it does not have. This is only for SQLite.
    pub async fn missing_among(&self, ids: &[&str]) -> Result<Vec<String>, Unavailable> {
        let sql = "SELECT CAST(value AS TEXT) FROM json_each($1) \
            WHERE NOT EXISTS (SELECT 1 FROM games WHERE games.id = value)";
        let query = sqlx::query_scalar(sql).bind(to_json(&ids));
        attempt("missing_among", query.fetch_all(&self.pool)).await
    }
}

/// To a server, a deleted game is the same as an expired one.
fn expiries(games: &[String]) -> Vec<Notification> {
    games
        .iter()
        .cloned()
        .map(|id| Notification::Expired { id })
        .collect()
}
