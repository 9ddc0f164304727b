//! What `--database` names. No message here repeats it, since it may have a password.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use sqlx::postgres::PgConnectOptions;

#[derive(Clone)]
pub enum Location {
    /// The path is absolute.
    Sqlite(PathBuf),
    Postgres {
        url: String,
    },
}

impl Location {
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        match text.split_once(':') {
            Some(("sqlite", path)) => Self::of_sqlite(path.strip_prefix("//").unwrap_or(path)),
            Some(("postgres" | "postgresql", _)) => Self::of_postgres(text),
            _ => bail!("--database is neither sqlite://FILE nor postgres://…"),
        }
    }

    /// The path is taken as typed.
    fn of_sqlite(path: &str) -> anyhow::Result<Self> {
        ensure!(
            !matches!(path, "" | ":memory:") && !path.contains('?'),
            "--database needs a file's path, with no options, as in sqlite://games.db"
        );
        let decoded = percent_decode_str(path).decode_utf8_lossy();
        ensure!(
            Path::new(path).exists() || !Path::new(&*decoded).exists(),
            "there is no {path}, but there is {decoded}; give the path without % escapes"
        );
        // Two names for one file must lead to one lock.
        let absolute = std::fs::canonicalize(path).or_else(|_| std::path::absolute(path));
        Ok(Self::Sqlite(absolute?))
    }

    fn of_postgres(url: &str) -> anyhow::Result<Self> {
        // These characters end the host, so a password that has one would be taken for a host.
        let after_scheme = url.split_once("//").map_or(url, |(_, rest)| rest);
        let after_host = after_scheme.split_once(['/', '?', '#']).unwrap_or_default();
        let is_plain = |part: &str| {
            !part.contains('@') || part.starts_with("user=") || part.starts_with("password=")
        };
        ensure!(
            after_host.1.split(['?', '&']).all(is_plain) && url.parse::<PgConnectOptions>().is_ok(),
            "--database is not a valid URL; in a password, write ? as %3F, / as %2F, # as %23 \
                and @ as %40"
        );
        Ok(Self::Postgres { url: url.into() })
    }

    /// As sqlx takes it.
    pub fn url(&self) -> anyhow::Result<String> {
        match self {
            Self::Sqlite(path) => sqlite_url(path, "rwc"),
            Self::Postgres { url } => Ok(url.clone()),
        }
    }
}

/// The mode is `ro`, `rw`, or `rwc`, which makes the file if there is none.
pub fn sqlite_url(path: &Path, mode: &str) -> anyhow::Result<String> {
    let path = std::path::absolute(path)?;
    let path = path.to_str().context("the path is not UTF-8")?;
    let escaped = utf8_percent_encode(path, NON_ALPHANUMERIC);
    Ok(format!("sqlite:{escaped}?mode={mode}"))
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Sqlite(path) => path.display().fmt(formatter),
            Self::Postgres { url } => {
                let place = url.split(['?', '#']).next().unwrap_or_default();
                let host_and_name = place.rsplit('@').next().unwrap_or_default();
                write!(formatter, "PostgreSQL at {host_and_name}")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_part_of_a_password_is_shown_whatever_it_holds() {
        for mark in ["?", "/", "#", "@", "%", " ", "&", "@x?", "?a=b", "/a=b"] {
            for url in [
                format!("postgres://ada:4711{mark}zebra@db.example/games"),
                format!("postgres://ada:zebra{mark}4711@db.example/games"),
                format!("postgres://db.example/games?password=zebra{mark}4711"),
            ] {
                let shown = match Location::parse(&url) {
                    Ok(location) => location.to_string(),
                    Err(error) => format!("{error:#}"),
                };
                assert!(!shown.contains("zebra"), "{url}: {shown}");
                assert!(!shown.contains("4711"), "{url}: {shown}");
            }
        }
    }

    #[test]
    fn a_user_may_have_an_at_sign() {
        let location = Location::parse("postgres://db.example/games?user=ada@club").unwrap();
        assert!(location.to_string().ends_with("db.example/games"));
    }
}
