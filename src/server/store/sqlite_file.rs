//! An SQLite database as files: the lock that keeps it to one server, and its backups.
//!
//! Beside the database lies its log, `FILE-wal`, with the latest commits. SQLite applies a log to
//! whatever file has that name, so a backup that is copied into place must not meet the old one.

use std::fs::{self, File, TryLockError};
use std::io::{ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor};
use tempfile::TempPath;

use super::location::sqlite_url;

const LOG: &str = "-wal";

fn beside(database: &Path, suffix: &str) -> PathBuf {
    let mut name = database.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Keeps other servers away from a database until it is dropped.
///
/// Its file holds a random number, which each server also writes into the database as it starts.
pub struct Lock(File);

impl Lock {
    pub fn take(database: &Path) -> anyhow::Result<Self> {
        Self::try_take(database)?.context("another filotto-server is using it")
    }

    /// `None` if a server has it.
    pub fn try_take(database: &Path) -> anyhow::Result<Option<Self>> {
        // It is a file of its own, since closing the database's would drop SQLite's locks on it.
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        let file = options.open(beside(database, "-lock"))?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Self(file))),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }

    /// If a backup has been copied over the database, this moves the old log out of its way.
    pub fn set_foreign_log_aside(&mut self, database: &Path) -> std::io::Result<()> {
        let mut last_run = String::new();
        self.0.read_to_string(&mut last_run)?;
        let is_copy = |header: Header| {
            let is_of_another_run = last_run.parse().is_ok_and(|run: u32| run != header.run());
            is_of_another_run || header.is_made_by_backup()
        };
        let log = beside(database, LOG);
        let has_commits = log.metadata().is_ok_and(|log| log.len() > 0);
        if has_commits && Header::read(database).is_some_and(is_copy) {
            let aside = beside(database, ".replaced-wal");
            fs::rename(log, &aside)?;
            tracing::warn!(
                "the database is a restored copy, so the earlier one's log is now {}",
                aside.display()
            );
        }
        Ok(())
    }

    /// Until the new stamp is in both files, a crash must leave no number to go by.
    pub fn clear_stamp(&mut self) -> std::io::Result<()> {
        self.0.set_len(0)?;
        self.0.sync_all()
    }

    /// Marks the database as this run's, so that the next server can tell it from a copy.
    pub async fn stamp(&mut self, connection: &mut AnyConnection) -> anyhow::Result<()> {
        let run = getrandom::u32().unwrap_or_default() >> 1;
        let query = sqlx::query_scalar::<_, i64>("PRAGMA schema_version");
        let version = query.fetch_one(&mut *connection).await?;
        let sql = format!("PRAGMA user_version = {version}; PRAGMA application_id = {run}");
        connection.execute(AssertSqlSafe(sql)).await?;
        let checkpoint = sqlx::query_scalar::<_, i64>("PRAGMA wal_checkpoint(TRUNCATE)");
        let was_blocked = checkpoint.fetch_one(connection).await? != 0;
        if !was_blocked {
            self.0.rewind()?;
            write!(self.0, "{run}")?;
        }
        Ok(())
    }
}

/// The fields of <https://sqlite.org/fileformat.html#the_database_header> that tell a copy.
struct Header([u8; 72]);

impl Header {
    /// `None` unless the file is an SQLite database.
    fn read(path: &Path) -> Option<Self> {
        let mut bytes = [0; 72];
        File::open(path).ok()?.read_exact(&mut bytes).ok()?;
        bytes
            .starts_with(b"SQLite format 3\0")
            .then_some(Self(bytes))
    }

    fn number_at(&self, offset: usize) -> u32 {
        u32::from_be_bytes(std::array::from_fn(|index| self.0[offset + index]))
    }

    fn run(&self) -> u32 {
        self.number_at(68)
    }

    /// It may have been made during the last run. `VACUUM INTO` turns a copy's log off, and
    /// `.backup` starts its schema's version again, below the one that was stamped.
    fn is_made_by_backup(&self) -> bool {
        let has_log = self.0[18] == 2;
        let schema_version = self.number_at(40);
        let stamped_version = self.number_at(60);
        !has_log || schema_version < stamped_version
    }
}

/// Writes the database as it is at one moment. A server may go on using it meanwhile.
pub async fn back_up(database: &Path, backup: &Path) -> anyhow::Result<()> {
    expect_two_files(database, backup)?;
    ensure!(
        backup.metadata().map_or(0, |old| old.len()) == 0 || Header::read(backup).is_some(),
        "{} exists, and is not a backup",
        backup.display()
    );
    copy_next_to(backup, database).await?.persist(backup)?;
    Ok(())
}

/// Puts a backup in the database's place. Returns where the earlier database now is, if any.
pub async fn restore(database: &Path, backup: &Path) -> anyhow::Result<Option<PathBuf>> {
    expect_two_files(database, backup)?;
    let _lock = Lock::take(database)?;
    let copy = copy_next_to(database, backup).await?;
    let earlier = (1..)
        .map(|number| beside(database, &format!(".replaced-{number}")))
        .find(|name| !name.exists())
        .expect("some number is free");
    for suffix in ["", LOG, "-shm"] {
        match fs::rename(beside(database, suffix), beside(&earlier, suffix)) {
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error.into()),
            _ => {}
        }
    }
    copy.persist(database)?;
    Ok(earlier.exists().then_some(earlier))
}

fn expect_two_files(database: &Path, backup: &Path) -> anyhow::Result<()> {
    let is_same = fs::canonicalize(backup).is_ok_and(|backup| backup == database);
    ensure!(!is_same, "that is the database itself");
    Ok(())
}

/// Copies `source` to a temporary file in the folder of `target`, so that it can be renamed to that.
async fn copy_next_to(target: &Path, source: &Path) -> anyhow::Result<TempPath> {
    let name = source.display();
    ensure!(source.exists(), "there is no {name}");
    sqlx::any::install_default_drivers();
    let not_games = || format!("{name} is not a database of games");
    let opened = AnyConnection::connect(&sqlite_url(source, "ro")?).await;
    let mut connection = opened.with_context(not_games)?;
    let probed = connection.execute("SELECT seen_at FROM uptime").await;
    probed.with_context(not_games)?;

    let target = std::path::absolute(target)?;
    let copy = tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
    let path = copy.path().to_str().context("the path is not UTF-8")?;
    let vacuum = sqlx::query("VACUUM INTO $1").bind(path);
    vacuum.execute(&mut connection).await?;
    connection.close().await?;
    copy.as_file().sync_all()?;
    Ok(copy.into_temp_path())
}
