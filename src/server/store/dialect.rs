//! The few things that SQLite and PostgreSQL say differently.

pub struct Dialect {
    /// Whether other servers may use the database too.
    pub is_shared: bool,
    /// It is run on each connection.
    pub settings: &'static str,
    /// The database's own time, in milliseconds since 1970. Servers need not agree on theirs.
    pub now: &'static str,
    /// It ends a query for rows to change, and passes over those that someone else has locked.
    pub skip_locked: &'static str,
    /// It clears what has been deleted from the database's files, where that can be done.
    pub purge: Option<&'static str>,
}

pub const SQLITE: Dialect = Dialect {
    is_shared: false,
    // With the log, readers do not wait for the writer. A commit is on the disk before it returns.
    settings: "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON",
    now: "CAST(unixepoch('subsec') * 1000 AS INTEGER)",
    skip_locked: "",
    purge: Some("PRAGMA wal_checkpoint(TRUNCATE)"),
};

/// For a file that may be a backup. Turning its log on would hide that it is one.
pub const SQLITE_AS_IT_IS: Dialect = Dialect {
    settings: "PRAGMA synchronous = FULL; PRAGMA secure_delete = ON",
    ..SQLITE
};

pub const POSTGRES: Dialect = Dialect {
    is_shared: true,
    // A query that a server gives up on runs on, and holds its connection, until these end it.
    settings: "SET statement_timeout = '3s'; SET idle_in_transaction_session_timeout = '10s'",
    now: "CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)",
    skip_locked: "FOR UPDATE SKIP LOCKED",
    purge: None,
};
