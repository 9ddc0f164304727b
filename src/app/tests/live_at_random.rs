//! Three players and a watcher on a network that drops, delays and repeats their messages.

use std::collections::BTreeSet;

use super::fake_server::{Party, TABLE};
use super::live::setup;
use super::tap;
use crate::app::Travel;
use crate::app::filotto::Study;
use crate::app::live::{ApiRequest, LiveAction, TableRequest};
use crate::live::Event;
use crate::live::request::MakeMove;
use crate::play::history::record::from_json;

const RUNS: u64 = 60;
const EVENTS_PER_RUN: usize = 6000;

struct Run {
    random: fastrand::Rng,
    party: Party<Study>,
    /// Every tap is in a column of its own, so a column tells which tap a move came from.
    taps: u64,
    acknowledged: BTreeSet<u64>,
    /// Copies of requests, which reach the server late, when nobody waits for an answer.
    strays: Vec<ApiRequest>,
}

impl Run {
    fn new(seed: u64) -> Self {
        let endless = setup(2000, 3, 2001);
        let mut party = Party::seated(endless, &["Ada", "Bea", "Cleo"]);
        party.invite();
        Self {
            random: fastrand::Rng::with_seed(seed),
            party,
            taps: 0,
            acknowledged: BTreeSet::new(),
            strays: Vec::new(),
        }
    }

    fn event(&mut self) {
        let index = self.random.usize(..self.party.clients.len());
        let client = &mut self.party.clients[index];
        match self.random.u8(..100) {
            0..15 => {
                self.taps += 1;
                client.send(tap(self.taps, 0));
            }
            15..17 => client.send(Travel::Undo),
            17..25 if client.status().contains("asks to undo") => {
                let agree = self.random.u8(..5) > 0;
                client.send_live(TableRequest::Takeback { agree });
            }
            25..45 => self.deliver_request(index),
            45..48 if !self.strays.is_empty() => {
                let stray = self.random.choice(&self.strays).unwrap();
                self.party.server.answer(stray);
            }
            48..56 => client.wait(self.random.f64() * 1000.0),
            56 => client.reload(),
            57..59 => self.disturb_socket(index),
            _ => drop(client.hear(&self.party.server)),
        }
    }

    fn deliver_request(&mut self, index: usize) {
        let client = &mut self.party.clients[index];
        let Some(chosen) = self.random.choice(0..client.requests.len()) else {
            return;
        };
        let request = client.requests.remove(chosen);
        self.strays.push(request.clone());
        let arrives = self.random.u8(..5) > 0;
        let reply = arrives.then(|| self.party.server.answer(&request));
        if reply.as_ref().is_some_and(|reply| reply.status == 200) {
            self.acknowledged.extend(column_of(&request));
        }
        let returns = self.random.u8(..5) > 0;
        client.reply(request, reply.filter(|_| returns));
    }

    fn disturb_socket(&mut self, index: usize) {
        let client = &mut self.party.clients[index];
        let Some(socket) = &mut client.socket else {
            return;
        };
        let attempt = socket.attempt;
        match self.random.u8(..4) {
            0 => socket.events_sent = socket.events_sent.saturating_sub(2),
            1 => socket.events_sent += 1,
            2 => client.socket = None,
            _ => client.send_live(LiveAction::SocketMessage {
                attempt,
                text: None,
            }),
        }
    }

    fn mend_network(&mut self) {
        for _ in 0..15 {
            self.party.exchange();
            for client in &mut self.party.clients {
                client.wait(500.0);
            }
        }
        self.party.exchange();
    }
}

fn column_of(request: &ApiRequest) -> Option<u64> {
    from_json::<MakeMove>(request.body.as_ref()?)
        .ok()?
        .wanted()
        .x
}

#[test]
fn no_acknowledged_move_is_lost_or_doubled_and_everyone_ends_with_the_servers_game() {
    let mut moves = 0;
    let mut takebacks = 0;
    for seed in 0..RUNS {
        let mut run = Run::new(seed);
        (0..EVENTS_PER_RUN).for_each(|_| run.event());
        run.mend_network();

        let game = &run.party.server.games[TABLE];
        let mut ever_made = BTreeSet::new();
        for entry in &game.entries {
            if let Event::Move { made, .. } = entry.event
                && let Some(x) = made.x
            {
                assert!(ever_made.insert(x), "seed {seed}: {x} is doubled");
            }
        }
        assert!(run.acknowledged.is_subset(&ever_made), "seed {seed}");

        let table = &game.referee.table;
        let columns = table.moves.iter().filter_map(|made| made.made.x);
        let columns: Vec<u64> = columns.collect();
        for client in &mut run.party.clients {
            assert_eq!(client.tab.columns(), columns, "seed {seed}");
            client.reload();
            assert_eq!(client.tab.columns(), columns, "seed {seed}: as stored");
            assert_eq!(client.tab.listed_titles().len(), 1, "seed {seed}");
        }
        moves += columns.len() as u64;
        takebacks += u64::from(table.takebacks());
    }
    assert!(
        moves > 5 * RUNS && takebacks > RUNS / 2,
        "{moves}, {takebacks}"
    );
}
