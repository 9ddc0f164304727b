//! The database, which is SQLite or PostgreSQL. The same SQL serves both.

mod writer;

pub use writer::{Append, NewGame, Summary};

use std::future::Future;
use std::time::Duration;

use anyhow::{Context, bail};
use sqlx::any::AnyPoolOptions;
use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::postgres::{PgListener, PgPoolOptions};
use sqlx::{AnyPool, Executor, SqlSafeStr};

use super::wall_time;
use crate::live::referee::{Entry, TokenHash};
use writer::Writer;

/// A released migration must never change. A change to the schema is one more.
const MIGRATIONS: [(i64, &str, &str); 1] =
    [(1, "games", include_str!("migrations/0001_games.sql"))];

const CONNECTIONS: u32 = 6;
const CONNECTING_TIME: Duration = Duration::from_secs(2);
/// After this long, the database counts as down.
const QUERY_TIME: Duration = Duration::from_secs(4);
/// With the log, readers do not wait for the writer. Each commit is on the disk before it returns.
const SQLITE_SETTINGS: &str = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL";
/// PostgreSQL's channel for what servers tell each other.
const CHANNEL: &str = "filotto";

/// The database has failed, or has not answered. A write may still have been committed.
#[derive(Clone, Copy, Debug)]
pub struct Unavailable;

/// Gives work on the database its time limit.
async fn attempt<T>(work: impl Future<Output = sqlx::Result<T>>) -> Result<T, Unavailable> {
    let Ok(result) = tokio::time::timeout(QUERY_TIME, work).await else {
        tracing::warn!("the database does not answer");
        return Err(Unavailable);
    };
    logged(result)
}

fn logged<T>(result: sqlx::Result<T>) -> Result<T, Unavailable> {
    result.map_err(|error| {
        tracing::warn!("the database has failed: {error}");
        Unavailable
    })
}

pub struct Store {
    pool: AnyPool,
    url: String,
    is_shared: bool,
    writer: Writer,
}

impl Store {
    /// Connects, and brings the schema up to date.
    pub async fn open(url: &str) -> anyhow::Result<Self> {
        sqlx::any::install_default_drivers();
        let (url, is_shared) = match url.split_once(':') {
            Some(("postgres" | "postgresql", _)) => (url.to_owned(), true),
            // This mode makes the file if there is none.
            Some(("sqlite", path)) if !path.contains(['?', ':']) => {
                (format!("{url}?mode=rwc"), false)
            }
            _ => bail!("--database is neither sqlite://FILE nor postgres://…"),
        };
        let options = AnyPoolOptions::new()
            .max_connections(CONNECTIONS)
            .acquire_timeout(CONNECTING_TIME)
            .after_connect(move |connection, _| {
                Box::pin(async move {
                    if !is_shared {
                        connection.execute(SQLITE_SETTINGS).await?;
                    }
                    Ok(())
                })
            });
        let pool = options.connect(&url).await;
        let pool = pool.with_context(|| format!("cannot open {}", describe(&url)))?;
        let migrated = migrator().run(&pool).await;
        migrated.context("cannot bring the database's schema to this version")?;
        Ok(Self {
            writer: Writer::start(pool.clone(), is_shared),
            pool,
            url,
            is_shared,
        })
    }

    pub async fn close(&self) {
        self.pool.close().await;
    }

    /// Whether other servers may use it too.
    pub fn is_shared(&self) -> bool {
        self.is_shared
    }

    pub fn description(&self) -> String {
        describe(&self.url)
    }

    pub async fn check(&self) -> Result<(), Unavailable> {
        let query = sqlx::query("SELECT seen_at FROM uptime");
        attempt(query.execute(&self.pool)).await.map(drop)
    }

    /// Returns whether it was stored, which it is not if the game has other events by now.
    pub async fn append(&self, append: Append) -> Result<bool, Unavailable> {
        self.writer.write(append).await
    }

    /// A game's entries after so many. `None` if there is no such game.
    pub async fn read(&self, id: &str, after: u64) -> Result<Option<Vec<Entry>>, Unavailable> {
        type Row = (i64, String, Option<String>);
        let entry = |(at, body, token): Row| -> sqlx::Result<Entry> {
            Ok(Entry {
                event: serde_json::from_str(&body).map_err(sqlx::Error::decode)?,
                at: at as u64,
                token: token.map(TokenHash),
            })
        };
        attempt(async {
            let count = sqlx::query_scalar::<_, i64>("SELECT events FROM games WHERE id = $1");
            match count.bind(id).fetch_optional(&self.pool).await? {
                None => return Ok(None),
                Some(count) if count as u64 == after => return Ok(Some(Vec::new())),
                // It has been put back from a backup, so the caller's copy is of no use.
                Some(count) if (count as u64) < after => return Ok(None),
                Some(_) => {}
            }
            let sql =
                "SELECT at, body, token_hash FROM events WHERE game = $1 AND seq > $2 ORDER BY seq";
            let query = sqlx::query_as::<_, Row>(sql).bind(id).bind(after as i64);
            let rows = query.fetch_all(&self.pool).await?;
            rows.into_iter()
                .map(entry)
                .collect::<Result<_, _>>()
                .map(Some)
        })
        .await
    }

    /// The games that have waited this long for a bot's move, or with a clock running.
    pub async fn due_games(&self, waited: Duration) -> Result<Vec<String>, Unavailable> {
        let query =
            sqlx::query_scalar("SELECT id FROM games WHERE is_due = 1 AND touched_at <= $1");
        attempt(query.bind(time_before(waited)).fetch_all(&self.pool)).await
    }

    pub async fn count_open_games(&self) -> Result<u64, Unavailable> {
        let query =
            sqlx::query_scalar::<_, i64>("SELECT count(*) FROM games WHERE phase <> 'over'");
        Ok(attempt(query.fetch_one(&self.pool)).await? as u64)
    }

    /// Deletes the unfinished games that have been left alone for this long, and returns their ids.
    pub async fn expire(
        &self,
        waiting: Duration,
        playing: Duration,
    ) -> Result<Vec<String>, Unavailable> {
        let sql = "DELETE FROM games WHERE phase <> 'over' \
            AND touched_at < CASE phase WHEN 'waiting' THEN $1 ELSE $2 END RETURNING id";
        let query = sqlx::query_scalar(sql)
            .bind(time_before(waiting))
            .bind(time_before(playing));
        attempt(query.fetch_all(&self.pool)).await
    }

    /// Notes that a server is up, and returns for how many milliseconds one has been in all. If
    /// none has said so for longer than `outage`, all of that time is downtime.
    pub async fn note_uptime(&self, outage: Duration) -> Result<u64, Unavailable> {
        let sql = "UPDATE uptime SET \
            downtime = downtime + CASE WHEN $1 - seen_at > $2 THEN $1 - seen_at ELSE 0 END, \
            seen_at = CASE WHEN $1 > seen_at THEN $1 ELSE seen_at END \
            RETURNING seen_at - downtime";
        let query = sqlx::query_scalar::<_, i64>(sql)
            .bind(wall_time() as i64)
            .bind(outage.as_millis() as i64);
        // Only reading every row makes SQLite report a commit that fails.
        let rows = attempt(query.fetch_all(&self.pool)).await?;
        rows.first().map(|&uptime| uptime as u64).ok_or(Unavailable)
    }

    /// Tells every server that shares the database, and that is listening just now.
    pub async fn notify(&self, text: &str) -> Result<(), Unavailable> {
        attempt(notify_query(text).execute(&self.pool))
            .await
            .map(drop)
    }

    pub async fn listen(&self) -> Result<PgListener, Unavailable> {
        attempt(async {
            let options = PgPoolOptions::new().max_connections(1);
            let pool = options
                .acquire_timeout(CONNECTING_TIME)
                .connect(&self.url)
                .await?;
            let mut listener = PgListener::connect_with(&pool).await?;
            listener.eager_reconnect(false);
            listener.listen(CHANNEL).await?;
            Ok(listener)
        })
        .await
    }
}

fn notify_query(text: &str) -> sqlx::query::Query<'_, sqlx::Any, sqlx::any::AnyArguments> {
    // The function's own result has a type that the driver for both databases does not know.
    sqlx::query("SELECT 1 FROM pg_notify($1, $2)")
        .bind(CHANNEL)
        .bind(text)
}

fn migrator() -> Migrator {
    let migration = |(version, name, sql): (i64, &'static str, &'static str)| {
        Migration::new(
            version,
            name.into(),
            MigrationType::Simple,
            sql.into_sql_str(),
            false,
        )
    };
    Migrator::with_migrations(MIGRATIONS.map(migration).into())
}

fn time_before(duration: Duration) -> i64 {
    wall_time() as i64 - duration.as_millis() as i64
}

/// Where a database is, without the password that its URL may have.
fn describe(url: &str) -> String {
    let place = url.split('?').next().unwrap_or_default();
    match place.strip_prefix("sqlite:") {
        Some(path) => {
            let path = path.strip_prefix("//").unwrap_or(path);
            std::path::absolute(path).map_or(path.into(), |path| path.display().to_string())
        }
        None => {
            let host_and_name = place.rsplit(['@']).next().unwrap_or_default();
            format!("PostgreSQL at {host_and_name}")
        }
    }
}
