//! The time that clocks go by. It passes only while some server can reach the database, so an
//! outage costs nobody any.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::store::{Store, Unavailable};

/// While a clock runs, a server says this often that it is up.
pub const PULSE: Duration = Duration::from_millis(500);
/// A longer gap between any servers' pulses is an outage.
const OUTAGE: Duration = Duration::from_millis(1500);

#[derive(Clone, Copy)]
struct Reading {
    uptime: u64,
    taken_at: Instant,
}

impl Reading {
    fn carried_forward(self) -> u64 {
        self.uptime + self.taken_at.elapsed().min(OUTAGE).as_millis() as u64
    }
}

#[derive(Default)]
pub struct Uptime {
    last: Mutex<Option<Reading>>,
    /// Whether the last pulse has worked. It is locked during one, so that many callers share it.
    was_up: tokio::sync::Mutex<bool>,
}

impl Uptime {
    fn last(&self) -> Option<Reading> {
        *self.last.lock().expect("nothing panics with it locked")
    }

    /// In milliseconds, without asking the database. It is good enough to show.
    pub fn estimate(&self) -> u64 {
        self.last().map_or(0, Reading::carried_forward)
    }

    /// In milliseconds.
    pub async fn now(&self, store: &Store) -> Result<u64, Unavailable> {
        let asked_at = Instant::now();
        let mut was_up = self.was_up.lock().await;
        if let Some(reading) = self.last()
            && reading.taken_at.elapsed() < PULSE
        {
            return Ok(reading.carried_forward());
        }
        // Whoever has waited behind a pulse that failed does not make the others wait again.
        if !*was_up && asked_at.elapsed() > PULSE {
            return Err(Unavailable);
        }
        // A server that has been away knows it, however short that was.
        let outage = if *was_up { OUTAGE } else { Duration::ZERO };
        let noted = store.note_uptime(outage).await;
        *was_up = noted.is_ok();
        let uptime = noted?;
        let taken_at = Instant::now();
        *self.last.lock().expect("nothing panics with it locked") =
            Some(Reading { uptime, taken_at });
        Ok(uptime)
    }
}
