//! PostgreSQL in a temporary folder. Its programs must be on the `PATH`.

use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use tempfile::TempDir;

use super::Database;

/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65534;

/// For every test that does not crash it.
pub static SHARED: LazyLock<Postgres> = LazyLock::new(Postgres::new);

pub struct Postgres {
    account: Account,
    databases: AtomicUsize,
    /// Stops the server and removes its folder once its input closes. That also happens at the end
    /// of a process, which never drops a static.
    cleaner: Child,
}

impl Postgres {
    pub fn new() -> Self {
        let account = Account::new();
        let clean_up = r#"read -r _; pg_ctl stop --mode=immediate; rm -rf "$0""#;
        let mut cleaner = account.command("sh");
        cleaner.args(["-c", clean_up]).arg(&account.folder);
        cleaner.stdin(Stdio::piped());
        cleaner.stdout(Stdio::null()).stderr(Stdio::null());
        // In a group of its own it outlasts Ctrl-C.
        cleaner.process_group(0);
        let postgres = Self {
            account,
            databases: AtomicUsize::new(0),
            cleaner: cleaner.spawn().unwrap(),
        };
        let arguments = [
            "--username=filotto",
            "--auth=trust",
            "--encoding=UTF8",
            "--no-locale",
            "--no-sync",
        ];
        succeed(postgres.account.command("initdb").args(arguments));
        postgres.start();
        postgres
    }

    /// It listens only on a socket in its folder, so that tests never compete for a port.
    pub fn start(&self) {
        let folder = self.account.folder.display();
        let options = format!("-h '' -k {folder} --fsync=off --max_connections=500");
        let arguments = ["start", "--log=log", "--options", &options];
        succeed(self.account.command("pg_ctl").args(arguments));
    }

    /// Stops it with no chance to write anything.
    pub fn crash(&self) {
        let arguments = ["stop", "--mode=immediate"];
        succeed(self.account.command("pg_ctl").args(arguments));
    }

    /// Makes an empty database, and returns its URL.
    pub fn create_database(&self) -> String {
        let name = format!("test_{}", self.databases.fetch_add(1, Ordering::Relaxed));
        Database::connect(&self.url("postgres")).run(&format!("CREATE DATABASE {name}"));
        self.url(&name)
    }

    fn url(&self, database: &str) -> String {
        let folder = self.account.folder.display();
        format!("postgres://filotto@localhost/{database}?host={folder}")
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        // Waiting closes its input.
        self.cleaner.wait().unwrap();
    }
}

/// Where and as whom PostgreSQL's programs run.
struct Account {
    folder: PathBuf,
    user: Option<u32>,
}

impl Account {
    fn new() -> Self {
        let folder = TempDir::new().unwrap().keep();
        let is_root = folder.metadata().unwrap().uid() == 0;
        let user = is_root.then_some(NOBODY);
        chown(&folder, user, user).unwrap();
        Self { folder, user }
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.folder).env("PGDATA", "data");
        if let Some(user) = self.user {
            command.uid(user).gid(user);
        }
        command
    }
}

fn succeed(command: &mut Command) {
    let output = command.output();
    let output = output.expect("PostgreSQL's programs are on the PATH, as scripts/test has them");
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {errors}");
}
