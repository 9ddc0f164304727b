//! Writes events. All that wait are committed together, so one flush of the disk serves many moves.

use sqlx::{AnyConnection, AnyPool};
use tokio::sync::{mpsc, oneshot};

use super::{Unavailable, attempt, logged, notify_query};
use crate::history::record::to_json;
use crate::live::Phase;
use crate::live::referee::Entry;
use crate::server::cluster::{MAX_NOTIFICATIONS_AT_ONCE, Notification};
use crate::server::wall_time;

/// Past this many, a write is refused at once.
const MAX_WAITING: usize = 4096;

/// What is stored of a game's state, so that games can be found without replaying them.
#[derive(Clone, Copy)]
pub struct Summary {
    pub phase: Phase,
    /// Whether a bot is to move or a clock runs.
    pub is_due: bool,
}

/// A game's next entries.
pub struct Append {
    pub id: String,
    /// How many the game must have so far. With 0, it is made.
    pub after: u64,
    pub entries: Vec<Entry>,
    pub summary: Summary,
    /// A rematch, which must exist exactly if the event that announces it does.
    pub new_game: Option<NewGame>,
}

pub struct NewGame {
    pub id: String,
    pub entries: Vec<Entry>,
    pub summary: Summary,
}

struct Job {
    append: Append,
    was_stored: oneshot::Sender<bool>,
}

pub struct Writer(mpsc::Sender<Job>);

impl Writer {
    pub fn start(pool: AnyPool, is_shared: bool) -> Self {
        let (sender, mut receiver) = mpsc::channel::<Job>(MAX_WAITING);
        tokio::spawn(async move {
            let mut jobs = Vec::new();
            while receiver
                .recv_many(&mut jobs, MAX_NOTIFICATIONS_AT_ONCE)
                .await
                > 0
            {
                // Servers that lock games in the same order cannot deadlock.
                jobs.sort_by(|one, other| one.append.id.cmp(&other.append.id));
                let committing = commit(&pool, &jobs, is_shared);
                // A commit that is given up may still land, and only PostgreSQL would say so.
                let outcomes = if is_shared {
                    attempt(committing).await
                } else {
                    logged(committing.await)
                };
                // Those who wait would only fail in the same way, and much later.
                while outcomes.is_err() && receiver.try_recv().is_ok() {}
                // A job that gets no outcome is dropped, which tells its sender of the failure.
                for (job, was_stored) in jobs.drain(..).zip(outcomes.unwrap_or_default()) {
                    let _ = job.was_stored.send(was_stored);
                }
            }
        });
        Self(sender)
    }

    pub async fn write(&self, append: Append) -> Result<bool, Unavailable> {
        let (was_stored, outcome) = oneshot::channel();
        let job = Job { append, was_stored };
        self.0.try_send(job).or(Err(Unavailable))?;
        outcome.await.or(Err(Unavailable))
    }
}

async fn commit(pool: &AnyPool, jobs: &[Job], is_shared: bool) -> sqlx::Result<Vec<bool>> {
    let mut transaction = pool.begin().await?;
    let mut outcomes = Vec::new();
    let mut notifications = Vec::new();
    for Job { append, .. } in jobs {
        let was_stored = store(&mut transaction, append).await?;
        outcomes.push(was_stored);
        if was_stored {
            let id = append.id.clone();
            let events = append.after + append.entries.len() as u64;
            notifications.push(Notification::Events { id, events });
        }
    }
    if is_shared {
        let text = to_json(&notifications);
        notify_query(&text).execute(&mut *transaction).await?;
    }
    transaction.commit().await?;
    Ok(outcomes)
}

async fn store(connection: &mut AnyConnection, append: &Append) -> sqlx::Result<bool> {
    let Append {
        id,
        after,
        entries,
        summary,
        new_game,
    } = append;
    if !claim(connection, id, *after, entries.len(), *summary).await? {
        return Ok(false);
    }
    insert_entries(connection, id, *after, entries).await?;
    if let Some(NewGame {
        id,
        entries,
        summary,
    }) = new_game
    {
        claim(connection, id, 0, entries.len(), *summary).await?;
        insert_entries(connection, id, 0, entries).await?;
    }
    Ok(true)
}

/// Raises a game's count of events, if it is still `after`. Of two servers, only one can.
async fn claim(
    connection: &mut AnyConnection,
    id: &str,
    after: u64,
    added: usize,
    summary: Summary,
) -> sqlx::Result<bool> {
    let sql = if after == 0 {
        "INSERT INTO games (id, events, phase, is_due, touched_at) VALUES ($1, $2 + $3, $4, $5, $6)"
    } else {
        "UPDATE games SET events = $2 + $3, phase = $4, is_due = $5, touched_at = $6 \
            WHERE id = $1 AND events = $2"
    };
    let phase = match summary.phase {
        Phase::Waiting => "waiting",
        Phase::Playing => "playing",
        Phase::Over => "over",
    };
    let query = sqlx::query(sql)
        .bind(id)
        .bind(after as i64)
        .bind(added as i64)
        .bind(phase)
        .bind(i64::from(summary.is_due))
        .bind(wall_time() as i64);
    Ok(query.execute(connection).await?.rows_affected() == 1)
}

async fn insert_entries(
    connection: &mut AnyConnection,
    id: &str,
    after: u64,
    entries: &[Entry],
) -> sqlx::Result<()> {
    for (seq, entry) in (after + 1..).zip(entries) {
        let sql =
            "INSERT INTO events (game, seq, at, body, token_hash) VALUES ($1, $2, $3, $4, $5)";
        let query = sqlx::query(sql)
            .bind(id)
            .bind(seq as i64)
            .bind(entry.at as i64)
            .bind(to_json(&entry.event))
            .bind(entry.token.as_ref().map(|token| token.0.as_str()));
        query.execute(&mut *connection).await?;
    }
    Ok(())
}
