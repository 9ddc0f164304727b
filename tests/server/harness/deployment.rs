//! A database with its servers, behind a balancer that takes them in turn.

use std::path::{Path, PathBuf};
use std::process::Output;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard};

use tempfile::TempDir;

use super::postgres::{Postgres, SHARED};
use super::{Database, Process, command, command_after};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Sqlite,
    Postgres,
    TwoServers,
}

pub struct Deployment {
    servers: Vec<Mutex<Process>>,
    requests: AtomicUsize,
    arguments: Vec<String>,
    postgres_url: Option<String>,
    /// The servers run in it, so SQLite's file is there.
    folder: TempDir,
}

impl Deployment {
    pub fn start(kind: Kind, arguments: &[&str]) -> Self {
        Self::start_in(TempDir::new().unwrap(), kind, arguments)
    }

    pub fn start_in(folder: TempDir, kind: Kind, arguments: &[&str]) -> Self {
        let postgres_url = (kind != Kind::Sqlite).then(|| SHARED.create_database());
        Self::start_with(folder, kind, postgres_url, arguments)
    }

    /// For a test that crashes PostgreSQL, and so cannot share it.
    pub fn start_on(postgres: &Postgres, kind: Kind) -> Self {
        let url = postgres.create_database();
        Self::start_with(TempDir::new().unwrap(), kind, Some(url), &[])
    }

    fn start_with(
        folder: TempDir,
        kind: Kind,
        postgres_url: Option<String>,
        arguments: &[&str],
    ) -> Self {
        let mut arguments: Vec<String> = arguments.iter().map(|&text| text.into()).collect();
        if let Some(url) = &postgres_url {
            arguments.push(format!("--database={url}"));
        }
        let count = if kind == Kind::TwoServers { 2 } else { 1 };
        let start = |_| Mutex::new(start_server(folder.path(), &arguments));
        Self {
            servers: (0..count).map(start).collect(),
            requests: AtomicUsize::new(0),
            arguments,
            postgres_url,
            folder,
        }
    }

    /// The index wraps around.
    pub fn server(&self, index: usize) -> MutexGuard<'_, Process> {
        self.servers[index % self.servers.len()].lock().unwrap()
    }

    pub fn next_address(&self) -> String {
        let index = self.requests.fetch_add(1, Ordering::Relaxed);
        self.server(index).address.clone()
    }

    pub fn kill_all(&self) {
        (0..self.servers.len()).for_each(|index| self.server(index).kill());
    }

    /// Kills it first, if it still runs.
    pub fn restart(&self, index: usize) {
        self.server(index).kill();
        let server = start_server(self.folder.path(), &self.arguments);
        *self.server(index) = server;
    }

    pub fn restart_all(&self) {
        self.kill_all();
        (0..self.servers.len()).for_each(|index| self.restart(index));
    }

    /// Starts the first server again, from a shell that has run this.
    pub fn restart_after(&self, script: &str) {
        self.server(0).kill();
        let mut command = command_after(script);
        command.current_dir(&self.folder).args(&self.arguments);
        *self.server(0) = Process::start(command);
    }

    /// Runs another `filotto-server` in the same folder, to its end.
    pub fn run(&self, arguments: &[&str]) -> Output {
        let mut command = command();
        command.current_dir(&self.folder).args(arguments);
        command.output().unwrap()
    }

    /// Runs a subcommand on its database.
    pub fn administer(&self, subcommand: &[&str]) -> Output {
        let mut arguments = subcommand.to_vec();
        if let Some(url) = &self.postgres_url {
            arguments.extend(["--database", url]);
        }
        self.run(&arguments)
    }

    pub fn database(&self) -> Database {
        match &self.postgres_url {
            Some(url) => Database::connect(url),
            None => Database::connect(&format!("sqlite://{}", self.file("games.db").display())),
        }
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}

fn start_server(folder: &Path, arguments: &[String]) -> Process {
    let mut command = command();
    command.current_dir(folder).args(arguments);
    Process::start(command)
}
