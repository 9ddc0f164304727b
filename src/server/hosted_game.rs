//! A server's copy of one game: its referee, and the feed that its sockets read.
//!
//! Each socket reads the feed at its own pace, so a slow one holds nobody up.

use std::collections::{BTreeMap, HashMap};
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use axum::extract::ws::Utf8Bytes;
use tokio::sync::{Mutex, watch};

use super::address::ClientAddress;
use super::any_rules::AnyRules;
use super::store::Append;
use crate::live::referee::{AutomaticAction, Entry, Referee, TableRules, TokenHash};
use crate::live::{GameKind, Phase, SeatNumber, Signal};
use crate::play::Teams;
use crate::{filotto, hex};

/// What another server has said of its sockets holds for this long.
const PRESENCE_LIFE: Duration = Duration::from_secs(25);

pub struct HostedGame {
    pub id: Arc<str>,
    /// It stays locked from a decision until that is stored. `None` if the game has to be read from
    /// the database: at first, and after a write that has failed.
    pub referee: Mutex<Option<Referee<AnyRules>>>,
    pub feed: watch::Sender<Feed>,
    /// The first address to ask for it, whose turn its bots take. It is never stored.
    pub visitor: OnceLock<ClientAddress>,
    pub sockets: AtomicUsize,
    /// Whether its state has been asked for since its bots last moved.
    pub was_looked_at: AtomicBool,
    /// Counts the reasons to think that the database has events which nobody will announce.
    stale_marks: AtomicU32,
    /// Whether a task sees to its bots and its clock.
    pub has_automatic_task: AtomicBool,
}

pub struct Feed {
    /// As JSON.
    pub events: Vec<Utf8Bytes>,
    /// How often they have been read anew. A socket that has had an earlier edition starts again.
    pub edition: u32,
    pub phase: Phase,
    pub is_in_room: bool,
    pub turn_began_at: u64,
    pub due_action: Option<AutomaticAction>,
    /// The seats for which a bot plays until their people are back.
    pub lent: Vec<SeatNumber>,
    /// Whether another server has made the last event, and so will move for a bot.
    pub was_last_written_elsewhere: bool,
    pub used_at: Instant,
    /// The game is gone, or the server is stopping.
    pub is_closed: bool,
    tokens: HashMap<TokenHash, SeatNumber>,
    /// One for each socket here that has shown a seat's token.
    pub present: Vec<TokenHash>,
    /// Each seat's latest, with its number among all of them.
    signals: BTreeMap<SeatNumber, (u64, Signal)>,
    teams: Option<Teams>,
    /// By the other servers' numbers.
    pub elsewhere: BTreeMap<u32, RemotePresence>,
}

/// The seats that have a socket on another server.
pub struct RemotePresence {
    pub seats: Vec<SeatNumber>,
    pub heard_at: Instant,
}

impl RemotePresence {
    pub fn is_fresh(&self) -> bool {
        self.heard_at.elapsed() < PRESENCE_LIFE
    }
}

impl Feed {
    pub fn seat_of(&self, token: &TokenHash) -> Option<SeatNumber> {
        self.tokens.get(token).copied()
    }

    pub fn connected_here(&self) -> Vec<SeatNumber> {
        in_order(self.present.iter().filter_map(|token| self.seat_of(token)))
    }

    pub fn connected(&self) -> Vec<SeatNumber> {
        let remotes = self.elsewhere.values().filter(|remote| remote.is_fresh());
        let elsewhere = remotes.flat_map(|remote| remote.seats.iter().copied());
        in_order(elsewhere.chain(self.connected_here()))
    }

    /// How often anyone has pointed at a cell or reacted.
    pub fn signal_count(&self) -> u64 {
        self.signals
            .values()
            .map(|&(number, _)| number)
            .max()
            .unwrap_or(0)
    }

    /// Those that a seat or a watcher may see, but for the first so many of all.
    pub fn signals_for(
        &self,
        seat: Option<SeatNumber>,
        after: u64,
    ) -> impl Iterator<Item = Signal> {
        let team_of = |seat| self.teams.as_ref()?.of(seat);
        let may_see = move |signal: &Signal| {
            !signal.is_for_team_alone()
                || seat.is_some_and(|seat| team_of(seat) == team_of(signal.sender()))
        };
        let later = self
            .signals
            .values()
            .filter(move |&&(number, _)| number > after);
        later.map(|&(_, signal)| signal).filter(may_see)
    }

    fn add(&mut self, entries: &[Entry], after: &Referee<AnyRules>) {
        for entry in entries {
            let seq = self.events.len() as u64 + 1;
            // The copy has no spare capacity.
            self.events.push(entry.to_json(seq).as_str().into());
        }
        self.phase = after.table.phase();
        self.is_in_room = after.is_in_room();
        self.turn_began_at = after.turn_began_at;
        self.due_action = after.due_action();
        let is_lent = |&seat: &SeatNumber| after.table.awaits_return_of(seat);
        self.lent = after.table.seat_numbers().filter(is_lent).collect();
        self.tokens = after.tokens().clone();
        self.teams = after.table.game.teams().cloned();
        self.used_at = Instant::now();
    }
}

fn in_order(seats: impl Iterator<Item = SeatNumber>) -> Vec<SeatNumber> {
    let mut seats: Vec<SeatNumber> = seats.collect();
    seats.sort_unstable();
    seats.dedup();
    seats
}

/// The referee after these entries, which start a game.
pub fn replay<R: TableRules>(entries: &[Entry]) -> Result<Referee<R>, String> {
    let (first, others) = entries.split_first().ok_or("it has no events")?;
    let mut referee = Referee::new(first)?;
    apply_all(&mut referee, others)?;
    Ok(referee)
}

/// Only a game's own rules can write its record, so it is replayed under those.
pub fn record_of(entries: &[Entry]) -> Result<String, String> {
    let creation = entries.get(..1).unwrap_or_default();
    Ok(match replay::<AnyRules>(creation)?.table.setup.game {
        GameKind::Filotto => filotto::record::Record::of(&replay(entries)?.table.game).to_json(),
        GameKind::Hex => hex::record::Record::of(&replay(entries)?.table.game).to_json(),
    })
}

pub fn apply_all<R: TableRules>(referee: &mut Referee<R>, entries: &[Entry]) -> Result<(), String> {
    entries.iter().try_for_each(|entry| referee.apply(entry))
}

/// What stores the entries that a game's referee has had last.
pub fn append_of(id: &str, entries: &[Entry], referee: &Referee<AnyRules>) -> Append {
    let (awaits_bot, deadline) = match referee.due_action() {
        Some(AutomaticAction::MoveForBot { is_awaited, .. }) => (is_awaited, None),
        Some(AutomaticAction::WatchClock { until }) => (false, Some(until)),
        None => (false, None),
    };
    Append {
        id: id.into(),
        after: referee.table.events - entries.len() as u64,
        entries: entries.into(),
        phase: referee.table.phase(),
        awaits_bot,
        deadline,
        new_game: None,
    }
}

impl HostedGame {
    /// One whose game has yet to be read.
    pub fn new(id: &str) -> Self {
        let feed = Feed {
            events: Vec::new(),
            edition: 0,
            phase: Phase::Waiting,
            is_in_room: false,
            turn_began_at: 0,
            due_action: None,
            lent: Vec::new(),
            was_last_written_elsewhere: false,
            used_at: Instant::now(),
            is_closed: false,
            tokens: HashMap::new(),
            present: Vec::new(),
            signals: BTreeMap::new(),
            teams: None,
            elsewhere: BTreeMap::new(),
        };
        Self {
            id: id.into(),
            referee: Mutex::new(None),
            feed: watch::Sender::new(feed),
            visitor: OnceLock::new(),
            sockets: AtomicUsize::new(0),
            was_looked_at: AtomicBool::new(false),
            stale_marks: AtomicU32::new(0),
            has_automatic_task: AtomicBool::new(false),
        }
    }

    /// How many its sockets can read. It is 0 only until the game has been read.
    pub fn event_count(&self) -> usize {
        self.feed.borrow().events.len()
    }

    /// Whether its events are the same as these, as far as both go.
    pub fn agrees_with(&self, entries: &[Entry]) -> bool {
        let stored = (1..).zip(entries).map(|(seq, entry)| entry.to_json(seq));
        stored
            .zip(&self.feed.borrow().events)
            .all(|(stored, own)| stored == own.as_str())
    }

    pub fn is_stale(&self) -> bool {
        self.stale_marks.load(Ordering::SeqCst) > 0
    }

    /// Returns what [`Self::mark_current`] needs.
    pub fn mark_stale(&self) -> u32 {
        self.stale_marks.fetch_add(1, Ordering::SeqCst) + 1
    }

    /// It stays stale if it has been marked so again, since the call that returned `stale_marks`.
    pub fn mark_current(&self, stale_marks: u32) {
        let _ =
            self.stale_marks
                .compare_exchange(stale_marks, 0, Ordering::SeqCst, Ordering::SeqCst);
    }

    /// The sockets that have shown no seat's token.
    pub fn watchers(&self) -> usize {
        let players = self.feed.borrow().present.len();
        self.sockets.load(Ordering::SeqCst).saturating_sub(players)
    }

    /// Hands stored entries to the sockets. `after` has had them.
    pub fn publish(&self, entries: &[Entry], after: &Referee<AnyRules>, are_from_elsewhere: bool) {
        self.feed.send_modify(|feed| {
            feed.add(entries, after);
            feed.was_last_written_elsewhere = are_from_elsewhere;
        });
    }

    pub fn pass_on(&self, signal: Signal) {
        self.feed.send_modify(|feed| {
            let number = feed.signal_count() + 1;
            feed.signals.insert(signal.sender(), (number, signal));
        });
    }

    pub fn close(&self) {
        self.feed.send_modify(|feed| feed.is_closed = true);
    }
}
