//! The threads in which bots think, and who gets them.
//!
//! Moves that a person waits for go first, and addresses take turns. When many wait, each thinks
//! for its share of the time, so a crowd makes the bots a little weaker and not slower.

mod rota;

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use tokio::sync::{Notify, oneshot};

use super::address::ClientAddress;
use crate::search::budget::Budget;
use crate::worker::Searcher;
use crate::worker::protocol::{Advice, Snapshot};
use rota::Rota;

/// However many wait, a bot may think for this long.
const SHORTEST_THOUGHT: Duration = Duration::from_millis(25);
/// Even the quickest bot holds its thread for this long, or a crowd of them would swamp the database.
const SHORTEST_TURN: Duration = Duration::from_millis(10);
/// An address with this many moves waiting gets no more for tables that nobody has open.
const CROWD: usize = 500;

/// `None` for the games that nobody has asked for since the server started.
type Visitor = Option<ClientAddress>;

/// Whose move it is, and how urgent.
#[derive(Clone, Copy)]
pub struct Ticket {
    pub visitor: Visitor,
    /// Whether a person waits for it.
    pub is_awaited: bool,
    /// It is wanted this long after it was asked for.
    pub time: Duration,
}

struct Job {
    ticket: Ticket,
    asked_at: Instant,
    reply: oneshot::Sender<Thread>,
}

/// The use of one of the threads, for one move. The next move gets it when this is dropped.
pub struct Thread {
    pool: Arc<BotPool>,
    ticket: Ticket,
    asked_at: Instant,
    _in_use: oneshot::Sender<()>,
}

impl Thread {
    /// `None` if the search finds no move, or panics.
    pub async fn think(self, snapshot: Snapshot, level: u8) -> Option<Advice> {
        let thinking = tokio::task::spawn_blocking(move || self.advise(&snapshot, level));
        thinking.await.ok()?
    }

    fn advise(&self, snapshot: &Snapshot, level: u8) -> Option<Advice> {
        let started = Instant::now();
        let waited = started - self.asked_at;
        // It shrinks as others arrive, and never grows, since a search's clock cannot go back.
        let allowed = Cell::new(self.ticket.time);
        let clock = || {
            allowed.update(|time| time.min(self.pool.time_for(self.ticket, waited)));
            started.elapsed().div_duration_f64(allowed.get())
        };
        let seed = getrandom::u64().unwrap_or_default();
        Searcher::default().advise(snapshot, Some(level), seed, Budget::timed(&clock))
    }
}

#[derive(Default)]
struct Queue {
    awaited: Rota<Visitor, Job>,
    others: Rota<Visitor, Job>,
}

impl Queue {
    /// It passes over the moves that are no longer wanted.
    fn pop(&mut self) -> Option<Job> {
        let mut jobs = std::iter::from_fn(|| self.awaited.pop().or_else(|| self.others.pop()));
        jobs.find(|job| !job.reply.is_closed())
    }

    /// The share of all the threads' time that is due to a move which is being thought about.
    fn share_of(&self, ticket: Ticket) -> f64 {
        if ticket.is_awaited {
            self.awaited.share_of(ticket.visitor)
        } else if self.awaited.is_empty() {
            self.others.share_of(ticket.visitor)
        } else {
            0.0
        }
    }
}

pub struct BotPool {
    threads: usize,
    queue: Mutex<Queue>,
    has_job: Notify,
}

impl BotPool {
    /// By default one core is left for the people.
    pub fn start(threads: Option<NonZeroUsize>) -> Arc<Self> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let pool = Self::idle(threads.map_or((cores - 1).max(1), usize::from));
        for _ in 0..pool.threads {
            tokio::spawn(pool.clone().lend_thread());
        }
        pool
    }

    fn idle(threads: usize) -> Arc<Self> {
        Arc::new(Self {
            threads,
            queue: Mutex::default(),
            has_job: Notify::new(),
        })
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().expect("nothing panics with it locked")
    }

    pub fn is_crowded_by(&self, visitor: Visitor) -> bool {
        let queue = self.queue();
        queue.awaited.count_of(visitor) + queue.others.count_of(visitor) >= CROWD
    }

    /// Dropping the receiver withdraws the request.
    pub fn ask_for_thread(&self, ticket: Ticket) -> oneshot::Receiver<Thread> {
        let (reply, thread) = oneshot::channel();
        let job = Job {
            ticket,
            asked_at: Instant::now(),
            reply,
        };
        if ticket.is_awaited {
            self.queue().awaited.push(ticket.visitor, job);
        } else {
            self.queue().others.push(ticket.visitor, job);
        }
        self.has_job.notify_one();
        thread
    }

    async fn lend_thread(self: Arc<Self>) {
        loop {
            let Some(job) = self.queue().pop() else {
                self.has_job.notified().await;
                continue;
            };
            let (in_use, freed) = oneshot::channel();
            let thread = Thread {
                pool: self.clone(),
                ticket: job.ticket,
                asked_at: job.asked_at,
                _in_use: in_use,
            };
            if job.reply.send(thread).is_ok() {
                let _ = tokio::join!(freed, tokio::time::sleep(SHORTEST_TURN));
            }
        }
    }

    /// How long a move may be thought about, given what waits now and how long it has waited itself.
    fn time_for(&self, ticket: Ticket, waited: Duration) -> Duration {
        let share = self.queue().share_of(ticket) * self.threads as f64;
        let left = ticket.time.saturating_sub(waited);
        let shortest = SHORTEST_THOUGHT.min(ticket.time);
        ticket.time.mul_f64(share).min(left).max(shortest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TIME: Duration = Duration::from_millis(500);

    fn ticket(address: u8, is_awaited: bool) -> Ticket {
        Ticket {
            visitor: Some(ClientAddress::new([192, 0, 2, address].into())),
            is_awaited,
            time: TIME,
        }
    }

    #[test]
    fn a_move_that_a_person_waits_for_goes_first_and_has_all_its_time() {
        let pool = BotPool::idle(1);
        let _bots: Vec<_> = (0..300)
            .map(|_| pool.ask_for_thread(ticket(1, false)))
            .collect();
        let _person = pool.ask_for_thread(ticket(1, true));
        let running = pool.time_for(ticket(2, false), Duration::ZERO);
        assert_eq!(running, SHORTEST_THOUGHT);

        assert!(pool.queue().pop().unwrap().ticket.is_awaited);
        assert_eq!(pool.time_for(ticket(1, true), running), TIME - running);
    }

    #[test]
    fn a_crowd_from_one_address_takes_half_of_the_time_at_most() {
        let pool = BotPool::idle(1);
        let _crowd: Vec<_> = (0..CROWD)
            .map(|_| pool.ask_for_thread(ticket(1, true)))
            .collect();
        assert_eq!(pool.time_for(ticket(2, true), Duration::ZERO), TIME / 2);
        assert!(pool.is_crowded_by(ticket(1, true).visitor));
        assert!(!pool.is_crowded_by(ticket(2, true).visitor));
    }

    #[test]
    fn a_move_that_is_no_longer_wanted_is_not_thought_about() {
        let pool = BotPool::idle(1);
        drop(pool.ask_for_thread(ticket(1, true)));
        assert!(pool.queue().pop().is_none());
    }
}
