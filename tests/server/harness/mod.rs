//! Starts servers and their database, and talks to them.

mod client;
mod database;
mod deployment;
mod postgres;
mod process;
mod room;

pub use client::{Game, Socket, request, text};
pub use database::Database;
pub use deployment::{Deployment, Kind};
pub use postgres::Postgres;
pub use process::{Process, command, command_after};
pub use room::Room;

use std::time::{Duration, Instant};

/// No test waits longer for anything, even on a busy machine.
pub const PATIENCE: Duration = Duration::from_secs(30);

#[track_caller]
pub fn wait_until(mut is_so: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed() < PATIENCE, "it never came about");
        std::thread::sleep(Duration::from_millis(25));
    }
}
