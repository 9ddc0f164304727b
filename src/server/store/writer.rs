//! Writes events. All that wait are committed together, so one flush of the disk serves many moves.

use std::time::{Duration, Instant};

use sqlx::{AnyConnection, AnyPool, AssertSqlSafe};
use tokio::sync::{mpsc, oneshot, watch};

use super::dialect::Dialect;
use super::notification::{MAX_NOTIFICATIONS_AT_ONCE, Notification};
use super::{Unavailable, attempt, logged, notify_all};
use crate::live::Phase;
use crate::live::referee::Entry;
use crate::play::history::record::to_json;
use crate::server::activity::timed;

/// Past this many, a write is refused at once.
const MAX_WAITING: usize = 4096;
/// The pauses before a game that someone else has locked is tried again, in milliseconds.
const PAUSES_FOR_A_LOCK: [u64; 7] = [5, 15, 50, 150, 300, 500, 1000];
/// After a failure, the database is taken to be unfit for this long, or until a write works.
const FAILURE_LIFE: Duration = Duration::from_secs(5);

/// A game's next entries, and its state after them, by which games can be found without replaying
/// them. With no entries, only that state is written again.
#[derive(Clone)]
pub struct Append {
    pub id: String,
    /// How many the game must have so far. With 0, it is made.
    pub after: u64,
    pub entries: Vec<Entry>,
    pub phase: Phase,
    /// Whether a person waits for a bot's move.
    pub awaits_bot: bool,
    /// The uptime at which the player to move runs out of time.
    pub deadline: Option<u64>,
    /// A rematch, which must exist exactly if the event that announces it does.
    pub new_game: Option<Box<Append>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Stored,
    /// The game has other events by now, or is gone.
    Outdated,
    /// Someone else holds the game's row. Waiting for it would hold up every other game.
    Locked,
}

struct Job {
    append: Append,
    outcome: oneshot::Sender<Outcome>,
}

pub struct Writer {
    jobs: mpsc::Sender<Job>,
    /// When the last commit ended, if it failed.
    failed_at: watch::Receiver<Option<Instant>>,
}

impl Writer {
    pub fn start(pool: AnyPool, dialect: &'static Dialect) -> Self {
        let (jobs, receiver) = mpsc::channel(MAX_WAITING);
        let (failure, failed_at) = watch::channel(None);
        tokio::spawn(commit_in_batches(pool, dialect, receiver, failure));
        Self { jobs, failed_at }
    }

    pub fn has_just_failed(&self) -> bool {
        let failed_at = *self.failed_at.borrow();
        failed_at.is_some_and(|at| at.elapsed() < FAILURE_LIFE)
    }

    /// Returns whether it was stored.
    pub async fn write(&self, append: Append) -> Result<bool, Unavailable> {
        for pause in PAUSES_FOR_A_LOCK {
            match self.write_once(append.clone()).await? {
                Outcome::Stored => return Ok(true),
                Outcome::Outdated => return Ok(false),
                Outcome::Locked => tokio::time::sleep(Duration::from_millis(pause)).await,
            }
        }
        tracing::warn!("something keeps a game's row locked in the database");
        Err(Unavailable)
    }

    async fn write_once(&self, append: Append) -> Result<Outcome, Unavailable> {
        let (outcome, receiver) = oneshot::channel();
        let job = Job { append, outcome };
        self.jobs.try_send(job).or(Err(Unavailable))?;
        receiver.await.or(Err(Unavailable))
    }
}

async fn commit_in_batches(
    pool: AnyPool,
    dialect: &Dialect,
    mut receiver: mpsc::Receiver<Job>,
    failure: watch::Sender<Option<Instant>>,
) {
    let mut jobs = Vec::new();
    while receiver
        .recv_many(&mut jobs, MAX_NOTIFICATIONS_AT_ONCE)
        .await
        > 0
    {
        let committing = commit(&pool, dialect, &jobs);
        // A commit that is given up may still land, and only PostgreSQL would say so.
        let outcomes = if dialect.is_shared {
            attempt("commit", committing).await
        } else {
            logged(timed("commit", committing).await)
        };
        failure.send_replace(outcomes.is_err().then(Instant::now));
        // Those who wait would only fail in the same way, and much later.
        while outcomes.is_err() && receiver.try_recv().is_ok() {}
        // A job that gets no outcome is dropped, which tells its sender of the failure.
        for (job, outcome) in jobs.drain(..).zip(outcomes.unwrap_or_default()) {
            let _ = job.outcome.send(outcome);
        }
    }
}

async fn commit(pool: &AnyPool, dialect: &Dialect, jobs: &[Job]) -> sqlx::Result<Vec<Outcome>> {
    let mut transaction = pool.begin().await?;
    let mut outcomes = Vec::new();
    let mut notifications = Vec::new();
    for Job { append, .. } in jobs {
        let outcome = store(&mut transaction, dialect, append).await?;
        outcomes.push(outcome);
        if outcome != Outcome::Stored {
            continue;
        }
        if let Some(rematch) = &append.new_game {
            store(&mut transaction, dialect, rematch).await?;
        }
        let id = append.id.clone();
        let events = append.after + append.entries.len() as u64;
        notifications.push(Notification::Events { id, events });
    }
    notify_all(&mut transaction, dialect, &notifications).await?;
    transaction.commit().await?;
    Ok(outcomes)
}

pub(super) async fn store(
    connection: &mut AnyConnection,
    dialect: &Dialect,
    append: &Append,
) -> sqlx::Result<Outcome> {
    if claim(connection, dialect, append).await? {
        insert_entries(connection, append).await?;
        return Ok(Outcome::Stored);
    }
    let query = sqlx::query("SELECT events FROM games WHERE id = $1 AND events = $2");
    let query = query.bind(&append.id).bind(append.after as i64);
    Ok(match query.fetch_optional(connection).await? {
        Some(_) => Outcome::Locked,
        None => Outcome::Outdated,
    })
}

/// Raises a game's count of events, if it is still `after`. Of two servers, only one can.
async fn claim(
    connection: &mut AnyConnection,
    dialect: &Dialect,
    append: &Append,
) -> sqlx::Result<bool> {
    let Dialect {
        now, skip_locked, ..
    } = dialect;
    let sql = if append.after == 0 {
        format!(
            "INSERT INTO games (id, events, phase, is_due, deadline, idle_since, touched_at) \
                VALUES ($1, $2 + $3, $4, $5, $6, $7, {now})"
        )
    } else {
        format!(
            "UPDATE games SET events = $2 + $3, phase = $4, is_due = $5, deadline = $6, \
                idle_since = coalesce($7, idle_since), \
                touched_at = CASE $3 WHEN 0 THEN touched_at ELSE {now} END \
                WHERE id = (SELECT id FROM games WHERE id = $1 AND events = $2 {skip_locked})"
        )
    };
    let query = sqlx::query(AssertSqlSafe(sql))
        .bind(&append.id)
        .bind(append.after as i64)
        .bind(append.entries.len() as i64)
        .bind(append.phase.name())
        .bind(i64::from(append.awaits_bot))
        .bind(append.deadline.map(|deadline| deadline as i64))
        .bind(append.entries.last().map(|entry| entry.at as i64));
    Ok(query.execute(connection).await?.rows_affected() == 1)
}

async fn insert_entries(connection: &mut AnyConnection, append: &Append) -> sqlx::Result<()> {
    for (seq, entry) in (append.after + 1..).zip(&append.entries) {
        let sql =
            "INSERT INTO events (game, seq, at, body, token_hash) VALUES ($1, $2, $3, $4, $5)";
        let query = sqlx::query(sql)
            .bind(&append.id)
            .bind(seq as i64)
            .bind(entry.at as i64)
            .bind(to_json(&entry.event))
            .bind(entry.token.as_ref().map(|token| token.0.as_str()));
        query.execute(&mut *connection).await?;
    }
    Ok(())
}
