//! A PostgreSQL of one's own, in a temporary folder. Its programs must be on the `PATH`.

use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::process::Command;

use tempfile::TempDir;

/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65534;

pub struct Postgres {
    folder: TempDir,
    user: Option<u32>,
}

impl Postgres {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let is_root = folder.path().metadata().unwrap().uid() == 0;
        let user = is_root.then_some(NOBODY);
        chown(&folder, user, user).unwrap();
        let postgres = Self { folder, user };
        let arguments = [
            "--username=filotto",
            "--auth=trust",
            "--encoding=UTF8",
            "--no-locale",
            "--no-sync",
        ];
        succeed(postgres.command("initdb").args(arguments));
        postgres.start();
        postgres
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.folder).env("PGDATA", "data");
        if let Some(user) = self.user {
            command.uid(user).gid(user);
        }
        command
    }

    /// It listens only on a socket in its folder, so that tests never compete for a port.
    pub fn start(&self) {
        let options = format!("-h '' -k {}", self.folder.path().display());
        let arguments = ["start", "--log=log", "--options", &options];
        succeed(self.command("pg_ctl").args(arguments));
    }

    /// Stops it with no chance to write anything. It may be stopped already.
    pub fn crash(&self) {
        let mut stop = self.command("pg_ctl");
        stop.args(["stop", "--mode=immediate"]).output().unwrap();
    }

    pub fn url(&self) -> String {
        let folder = self.folder.path().display();
        format!("postgres://filotto@localhost/postgres?host={folder}")
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.crash();
    }
}

fn succeed(command: &mut Command) {
    let output = command.output();
    let output = output.expect("PostgreSQL's programs are on the PATH, as scripts/test has them");
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?}: {errors}");
}
