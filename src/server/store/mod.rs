//! The database, which is SQLite or PostgreSQL. The same SQL serves both.

mod dialect;
mod location;
mod notification;
mod removal;
mod rooms;
mod sightings;
pub mod sqlite_file;
mod writer;

pub use location::Location;
pub use notification::{MAX_NOTIFICATIONS_AT_ONCE, Notification};
pub use rooms::{Renaming, RoomWrite, StoredRoom};
pub use sightings::Absences;
pub use writer::Append;

use std::future::Future;
use std::time::Duration;

use anyhow::{Context, ensure};
use sqlx::any::AnyPoolOptions;
use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::postgres::{PgListener, PgPoolOptions};
use sqlx::{AnyConnection, AnyPool, AssertSqlSafe, Connection, Executor, SqlSafeStr};
use tokio::time::timeout;

use super::activity::timed;
use crate::live::referee::{Entry, TokenHash};
use crate::play::history::record::to_json;
use dialect::Dialect;
use location::sqlite_url;
use sqlite_file::Lock;
use writer::Writer;

/// A released migration must never change. A change to the schema is one more.
const MIGRATIONS: [(i64, &str, &str); 3] = [
    (1, "games", include_str!("migrations/0001_games.sql")),
    (
        2,
        "deadlines",
        include_str!("migrations/0002_deadlines.sql"),
    ),
    (3, "rooms", include_str!("migrations/0003_rooms.sql")),
];

const CONNECTIONS: u32 = 6;
const CONNECTING_TIME: Duration = Duration::from_secs(2);
/// After this long, the database counts as down.
const QUERY_TIME: Duration = Duration::from_secs(4);
/// The most games that one query for due ones finds.
pub const DUE_AT_ONCE: usize = 500;
/// The most items that one query lists.
const LONGEST_LIST: usize = 500;
/// PostgreSQL's channel for what servers tell each other.
const CHANNEL: &str = "filotto";

/// The database has failed, or has not answered. A write may still have been committed.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the database has failed")]
pub struct Unavailable;

/// Gives work on the database its time limit.
async fn attempt<T>(
    name: &'static str,
    work: impl Future<Output = sqlx::Result<T>>,
) -> Result<T, Unavailable> {
    let Ok(result) = timed(name, timeout(QUERY_TIME, work)).await else {
        tracing::warn!(query = name, "the database does not answer");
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

/// What a subcommand does with the database.
#[derive(Clone, Copy)]
pub enum Access {
    Read,
    Write,
}

/// An event's time, its JSON, and the hash of its token.
pub type EventRow = (i64, String, Option<String>);

/// `None` if one is damaged. The parser's message is dropped, since it may quote a name.
pub fn entries_of(rows: Vec<EventRow>) -> Option<Vec<Entry>> {
    let entry = |(at, body, token): EventRow| {
        Some(Entry {
            event: serde_json::from_str(&body).ok()?,
            at: at as u64,
            token: token.map(TokenHash),
        })
    };
    rows.into_iter().map(entry).collect()
}

pub struct Store {
    pool: AnyPool,
    url: String,
    dialect: &'static Dialect,
    writer: Writer,
    /// It keeps other servers away from an SQLite file.
    _lock: Option<Lock>,
}

impl Store {
    /// Connects, and brings the schema up to date.
    pub async fn open(location: &Location) -> anyhow::Result<Self> {
        sqlx::any::install_default_drivers();
        let (dialect, mut lock) = match location {
            Location::Sqlite(path) => {
                let mut lock = Lock::take(path)?;
                lock.set_foreign_log_aside(path)?;
                lock.clear_stamp()?;
                (&dialect::SQLITE, Some(lock))
            }
            Location::Postgres { .. } => (&dialect::POSTGRES, None),
        };
        let url = location.url()?;
        migrate(&url, lock.as_mut()).await?;
        Self::connect(url, dialect, lock).await
    }

    /// For a subcommand. It leaves the schema as it is, and shares SQLite's file with a server.
    pub async fn open_beside_servers(
        location: &Location,
        access: Access,
        least_version: i64,
    ) -> anyhow::Result<Self> {
        sqlx::any::install_default_drivers();
        let store = match location {
            Location::Postgres { url } => {
                Self::connect(url.clone(), &dialect::POSTGRES, None).await?
            }
            Location::Sqlite(path) => {
                ensure!(path.exists(), "there is no such file; --database names it");
                let (mode, mut lock) = match access {
                    Access::Read => ("ro", None),
                    Access::Write => ("rw", Lock::try_take(path)?),
                };
                if let Some(lock) = &mut lock {
                    lock.set_foreign_log_aside(path)?;
                }
                Self::connect(sqlite_url(path, mode)?, &dialect::SQLITE_AS_IT_IS, lock).await?
            }
        };
        let query = sqlx::query_scalar::<_, i64>("SELECT max(version) FROM _sqlx_migrations");
        let version = query.fetch_one(&store.pool).await;
        let version = version.context("it is not a database of games")?;
        ensure!(
            version <= MIGRATIONS.len() as i64,
            "a newer filotto-server has used it"
        );
        ensure!(
            version >= least_version,
            "its schema is too old for this; a server brings it up to date"
        );
        Ok(store)
    }

    async fn connect(
        url: String,
        dialect: &'static Dialect,
        lock: Option<Lock>,
    ) -> anyhow::Result<Self> {
        let pool = pool_options(dialect).connect(&url).await?;
        Ok(Self {
            writer: Writer::start(pool.clone(), dialect),
            pool,
            url,
            dialect,
            _lock: lock,
        })
    }

    pub async fn close(&self) {
        self.pool.close().await;
    }

    /// Whether other servers may use it too.
    pub fn is_shared(&self) -> bool {
        self.dialect.is_shared
    }

    /// Fails if it cannot be read, or if the last events could not be written.
    pub async fn check(&self) -> Result<(), Unavailable> {
        if self.writer.has_just_failed() {
            return Err(Unavailable);
        }
        let query = sqlx::query("SELECT seen_at FROM uptime");
        attempt("check", query.execute(&self.pool)).await.map(drop)
    }

    /// Returns whether it was stored, which it is not if the game has other events by now.
    pub async fn append(&self, append: Append) -> Result<bool, Unavailable> {
        self.writer.write(append).await
    }

    /// A game's entries after so many. `None` if there is no such game.
    pub async fn read(&self, id: &str, after: u64) -> Result<Option<Vec<Entry>>, Unavailable> {
        let Some(rows) = self.read_rows(id, after).await? else {
            return Ok(None);
        };
        let Some(entries) = entries_of(rows) else {
            tracing::error!(id, "an event of the game cannot be read");
            return Err(Unavailable);
        };
        Ok(Some(entries))
    }

    /// The same, as they are stored.
    pub async fn read_rows(
        &self,
        id: &str,
        after: u64,
    ) -> Result<Option<Vec<EventRow>>, Unavailable> {
        attempt("read", async {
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
            let query = sqlx::query_as(sql).bind(id).bind(after as i64);
            query.fetch_all(&self.pool).await.map(Some)
        })
        .await
    }

    /// The games in which a person has waited for a bot's move since this uptime, the longest first.
    pub async fn awaiting_bots(&self, since: i64) -> Result<Vec<String>, Unavailable> {
        let sql = "SELECT id FROM games WHERE is_due = 1 AND idle_since <= $1 \
            ORDER BY idle_since LIMIT $2";
        let query = sqlx::query_scalar(sql).bind(since).bind(DUE_AT_ONCE as i64);
        attempt("awaiting_bots", query.fetch_all(&self.pool)).await
    }

    /// The games whose player to move is out of time by this uptime, the soonest first.
    pub async fn running_out_by(&self, time: i64) -> Result<Vec<String>, Unavailable> {
        let sql = "SELECT id FROM games WHERE deadline <= $1 ORDER BY deadline LIMIT $2";
        let query = sqlx::query_scalar(sql).bind(time).bind(DUE_AT_ONCE as i64);
        attempt("running_out_by", query.fetch_all(&self.pool)).await
    }

    pub async fn has_running_clock(&self) -> Result<bool, Unavailable> {
        let query = sqlx::query("SELECT deadline FROM games WHERE deadline IS NOT NULL LIMIT 1");
        let row = attempt("has_running_clock", query.fetch_optional(&self.pool)).await?;
        Ok(row.is_some())
    }

    pub async fn count_open_games(&self) -> Result<u64, Unavailable> {
        let query =
            sqlx::query_scalar::<_, i64>("SELECT count(*) FROM games WHERE phase <> 'over'");
        Ok(attempt("count_open_games", query.fetch_one(&self.pool)).await? as u64)
    }

    /// Each game's id, with the date of its last event in milliseconds. The oldest comes first.
    pub async fn list(&self) -> Result<Vec<(String, i64)>, Unavailable> {
        let query = sqlx::query_as("SELECT id, touched_at FROM games ORDER BY touched_at, id");
        attempt("list", query.fetch_all(&self.pool)).await
    }

    /// Notes that a server is up, and returns for how many milliseconds one has been in all. If
    /// none has said so for longer than `outage`, or the date has gone back, no time has passed.
    pub async fn note_uptime(&self, outage: Duration) -> Result<u64, Unavailable> {
        let now = self.dialect.now;
        // The innermost query reads the clock once, for it could tick between two readings.
        let sql = format!(
            "UPDATE uptime SET (seen_at, downtime) = (SELECT now, downtime + \
                CASE WHEN now - seen_at BETWEEN 0 AND $1 THEN 0 ELSE now - seen_at END \
                FROM (SELECT {now} AS now) AS clock) RETURNING seen_at - downtime"
        );
        let query = sqlx::query_scalar::<_, i64>(AssertSqlSafe(sql));
        let query = query.bind(outage.as_millis() as i64);
        // Only reading every row makes SQLite report a commit that fails.
        let rows = attempt("note_uptime", query.fetch_all(&self.pool)).await?;
        rows.first().map(|&uptime| uptime as u64).ok_or(Unavailable)
    }

    /// Tells every server that shares the database, and that is listening just now.
    pub async fn notify(&self, text: &str) -> Result<(), Unavailable> {
        attempt("notify", notify_query(text).execute(&self.pool))
            .await
            .map(drop)
    }

    pub async fn listen(&self) -> Result<PgListener, Unavailable> {
        attempt("listen", async {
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

/// So many parameters of a query, for a list. The first is `$first`.
fn placeholders(first: usize, count: usize) -> String {
    let each = (first..first + count).map(|number| format!("${number}"));
    Vec::from_iter(each).join(", ")
}

/// In a transaction, the other servers hear only once that is committed.
async fn notify_all(
    connection: &mut AnyConnection,
    dialect: &Dialect,
    notifications: &[Notification],
) -> sqlx::Result<()> {
    if dialect.is_shared {
        for batch in notifications.chunks(MAX_NOTIFICATIONS_AT_ONCE) {
            let text = to_json(&batch);
            notify_query(&text).execute(&mut *connection).await?;
        }
    }
    Ok(())
}

fn notify_query(text: &str) -> sqlx::query::Query<'_, sqlx::Any, sqlx::any::AnyArguments> {
    // The function's own result has a type that the driver for both databases does not know.
    sqlx::query("SELECT 1 FROM pg_notify($1, $2)")
        .bind(CHANNEL)
        .bind(text)
}

fn pool_options(dialect: &'static Dialect) -> AnyPoolOptions {
    AnyPoolOptions::new()
        .max_connections(CONNECTIONS)
        .acquire_timeout(CONNECTING_TIME)
        .after_connect(|connection, _| {
            Box::pin(async { connection.execute(dialect.settings).await.map(drop) })
        })
        // A connection that the network has swallowed would keep its place in the pool for ever.
        .after_release(|connection, _| {
            Box::pin(async {
                let pinged = timeout(QUERY_TIME, connection.ping()).await;
                pinged.or(Err(sqlx::Error::PoolTimedOut))??;
                Ok(true)
            })
        })
}

/// It has a connection of its own, on which a query may take as long as it needs.
async fn migrate(url: &str, sqlite_lock: Option<&mut Lock>) -> anyhow::Result<()> {
    let connected = timeout(QUERY_TIME, AnyConnection::connect(url)).await;
    let mut connection = connected.context("it does not answer")??;
    if sqlite_lock.is_some() {
        connection.execute(dialect::SQLITE.settings).await?;
    }
    let migrated = migrator().run(&mut connection).await;
    migrated.context("its schema cannot be brought to this version")?;
    if let Some(lock) = sqlite_lock {
        lock.stamp(&mut connection).await?;
    }
    Ok(connection.close().await?)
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
