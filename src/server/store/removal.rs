//! Deletes games: those that have expired, and those that an operator names.

use std::time::Duration;

use sqlx::AssertSqlSafe;

use super::{Notification, Store, Unavailable, attempt, notify_query};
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
    pub async fn expire_finished(&self, age: Duration) -> Result<Vec<String>, Unavailable> {
        let condition = format!("phase = 'over' AND touched_at < {} - $1", self.dialect.now);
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
            if has_existed && self.is_shared() {
                // To a server, a deleted game is the same as an expired one.
                let text = to_json(&[Notification::Expired { id: id.into() }]);
                notify_query(&text).execute(&mut *transaction).await?;
            }
            transaction.commit().await?;
            Ok(has_existed)
        })
        .await
    }

    /// Those of these games that it does not have. This is only for SQLite.
    pub async fn missing_among(&self, ids: &[&str]) -> Result<Vec<String>, Unavailable> {
        let sql = "SELECT CAST(value AS TEXT) FROM json_each($1) \
            WHERE NOT EXISTS (SELECT 1 FROM games WHERE games.id = value)";
        let query = sqlx::query_scalar(sql).bind(to_json(&ids));
        attempt("missing_among", query.fetch_all(&self.pool)).await
    }
}
