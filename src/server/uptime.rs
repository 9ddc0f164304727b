//! The time that clocks, waits and expiry go by. It passes only while some server can reach the
//! database, so an outage costs nobody any, and neither does a change of the date.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::store::{Store, Unavailable};

/// While a clock runs, a server says this often that it is up.
const PULSE: Duration = Duration::from_millis(500);
/// While none does, less precision will do, and the disk is spared.
const IDLE_PULSE: Duration = Duration::from_secs(10);
/// A pulse that is later than this means an outage.
const LONGEST_DELAY: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
struct Reading {
    uptime: u64,
    taken_at: Instant,
}

pub struct Uptime {
    last: Mutex<Reading>,
    /// Whether the last pulse has worked. It is locked during one, so that many callers share it.
    was_up: tokio::sync::Mutex<bool>,
    /// Whether no game's clock runs.
    is_idle: AtomicBool,
}

impl Uptime {
    /// The time since the last server's last pulse does not count.
    pub async fn start(store: &Store) -> Result<Self, Unavailable> {
        let reading = Reading {
            uptime: store.note_uptime(Duration::ZERO).await?,
            taken_at: Instant::now(),
        };
        Ok(Self {
            last: Mutex::new(reading),
            was_up: tokio::sync::Mutex::new(true),
            is_idle: AtomicBool::new(false),
        })
    }

    fn last(&self) -> Reading {
        *self.last.lock().expect("nothing panics with it locked")
    }

    /// The longest time between two pulses that is no outage.
    fn longest_gap(&self) -> Duration {
        let is_idle = self.is_idle.load(Ordering::Relaxed);
        LONGEST_DELAY + if is_idle { IDLE_PULSE } else { PULSE }
    }

    /// In milliseconds, without asking the database. It will do for all but a clock's decisions.
    pub fn estimate(&self) -> u64 {
        let Reading { uptime, taken_at } = self.last();
        uptime + taken_at.elapsed().min(self.longest_gap()).as_millis() as u64
    }

    /// The milliseconds since an uptime, by the estimate.
    pub fn since(&self, earlier: u64) -> u64 {
        self.estimate().saturating_sub(earlier)
    }

    /// In milliseconds. It fails unless the database has just been written to.
    pub async fn now(&self, store: &Store) -> Result<u64, Unavailable> {
        let asked_at = Instant::now();
        let mut was_up = self.was_up.lock().await;
        if self.last().taken_at.elapsed() < PULSE {
            return Ok(self.estimate());
        }
        // Whoever has waited behind a pulse that failed does not make the others wait again.
        if !*was_up && asked_at.elapsed() > PULSE {
            return Err(Unavailable);
        }
        // A server that has been away knows it, however short that was.
        let outage = if *was_up {
            self.longest_gap()
        } else {
            Duration::ZERO
        };
        let noted = store.note_uptime(outage).await;
        *was_up = noted.is_ok();
        let uptime = noted?;
        let taken_at = Instant::now();
        *self.last.lock().expect("nothing panics with it locked") = Reading { uptime, taken_at };
        Ok(uptime)
    }

    /// Says that this server is up, for ever.
    pub async fn keep_going(&self, store: &Store) {
        loop {
            let has_running_clock = store.has_running_clock().await.unwrap_or(true);
            if has_running_clock || self.last().taken_at.elapsed() >= IDLE_PULSE {
                let _ = self.now(store).await;
            }
            self.is_idle.store(!has_running_clock, Ordering::Relaxed);
            tokio::time::sleep(PULSE).await;
        }
    }
}
