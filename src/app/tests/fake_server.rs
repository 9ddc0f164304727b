//! A server with the real referee, and tabs whose messages travel only when a test lets them.

use std::collections::BTreeMap;

use serde_json::json;

use super::{Browser, FakeTab};
use crate::app::game::{GamePage, PageRules, Specifics};
use crate::app::live::{ApiReply, ApiRequest, Credentials, LiveAction, LiveEffect, Session};
use crate::app::{Action, ActionOf, Dialog};
use crate::live::referee::{Command, Context, Entry, PlayerAction, Referee, Refusal, TokenHash};
use crate::live::request::{Greeting, Join, Overview, React, SetTeams};
use crate::live::{Setup, Signal, Status};
use crate::play::history::record::{from_json, to_json};

/// The first table's id. Each rematch adds a letter to it.
pub const TABLE: &str = "t";
const HOST_TOKEN: &str = "host";
/// Only the pages are held to these two.
pub const PATIENCE_MS: u64 = 60_000;
pub const CLAIM_AFTER_MS: u64 = 3 * 24 * 3600 * 1000;

pub struct FakeGame<R: PageRules> {
    pub referee: Referee<R>,
    pub entries: Vec<Entry>,
    /// A test hands them to whom it likes.
    pub signals: Vec<Signal>,
}

impl<R: PageRules> FakeGame<R> {
    pub fn new(entries: Vec<Entry>) -> Self {
        let mut referee = Referee::new(&entries[0]).unwrap();
        for entry in &entries[1..] {
            referee.apply(entry).unwrap();
        }
        Self {
            referee,
            entries,
            signals: Vec::new(),
        }
    }

    pub fn carry_out(&mut self, command: &Command) -> Result<(), Refusal> {
        self.carry_out_at(0, command)
    }

    pub fn carry_out_at(&mut self, now: u64, command: &Command) -> Result<(), Refusal> {
        let context = Context {
            now,
            ..Context::default()
        };
        for entry in self.referee.decide(command, &context)? {
            self.referee.apply(&entry).unwrap();
            self.entries.push(entry);
        }
        Ok(())
    }
}

/// Here a token is its own hash, and a key is its own token.
pub struct FakeServer<R: PageRules> {
    pub games: BTreeMap<String, FakeGame<R>>,
}

impl<R: PageRules> FakeServer<R> {
    pub fn answer(&mut self, request: &ApiRequest) -> ApiReply {
        let (status, body) = match self.route(request) {
            Ok(body) => (200, body),
            Err(status) => (status, json!({"error": "refused"}).to_string()),
        };
        ApiReply { status, body }
    }

    fn route(&mut self, request: &ApiRequest) -> Result<String, u16> {
        let body = request.body.as_deref().unwrap_or_default();
        let path: Vec<&str> = request.path.split('/').skip(2).collect();
        let [id, route @ ..] = &path[..] else {
            let host = TokenHash(HOST_TOKEN.into());
            let first = Referee::<R>::create(from_json(body).unwrap(), Some(host), 0).unwrap();
            self.games.insert(TABLE.into(), FakeGame::new(vec![first]));
            return Ok(json!({"id": TABLE, "host_token": HOST_TOKEN}).to_string());
        };
        let game = self.games.get_mut(*id).ok_or(404_u16)?;
        let next_id = format!("{id}r");
        let shuffle = request.path.ends_with("shuffle=true");
        let action = match route {
            [] => {
                let table = &game.referee.table;
                return Ok(to_json(&Overview {
                    phase: table.phase(),
                    turn: table.turn(),
                    rematch: table.rematch.clone(),
                    awaited_voters: table.awaited_voters(),
                    patience: PATIENCE_MS,
                    claim_after: CLAIM_AFTER_MS,
                    ..Overview::default()
                }));
            }
            ["seats"] if request.method == "DELETE" => PlayerAction::UnseatAll,
            ["seats"] => {
                let Join { name, key } = from_json(body).unwrap();
                let token = TokenHash(key.clone().unwrap());
                let sit = Command::Sit {
                    name,
                    token: token.clone(),
                };
                game.carry_out(&sit).or(Err(409_u16))?;
                return Ok(json!({"seat": game.referee.seat_of(&token), "token": key}).to_string());
            }
            ["seats", seat] => PlayerAction::Unseat(seat.parse().unwrap()),
            ["seats", seat, "lend"] => PlayerAction::Lend(seat.parse().unwrap()),
            ["seats", seat, "claim"] => PlayerAction::Claim(seat.parse().unwrap()),
            ["seats", seat, "token"] => {
                let seat: u64 = seat.parse().unwrap();
                let host = TokenHash(request.token.clone().unwrap_or_default());
                let reissue = PlayerAction::Reissue(seat, TokenHash("new".into()));
                game.carry_out(&Command::By(host, reissue))
                    .or(Err(409_u16))?;
                return Ok(json!({"seat": seat, "token": "new"}).to_string());
            }
            ["bots"] => PlayerAction::SeatBot(from_json(body).unwrap()),
            ["moves"] => PlayerAction::Move(from_json(body).unwrap()),
            ["takebacks"] => PlayerAction::Takeback(from_json(body).unwrap()),
            ["resign"] => PlayerAction::Resign,
            ["start"] => PlayerAction::Start,
            ["teams"] => PlayerAction::SetTeams(from_json::<SetTeams>(body).unwrap().teams),
            ["point"] => {
                let token = TokenHash(request.token.clone().unwrap_or_default());
                let pointing = game.referee.point(&token, from_json(body).unwrap());
                game.signals.push(pointing.or(Err(409_u16))?);
                return Ok("{}".into());
            }
            ["rematch" | "rematch?shuffle=true"] => PlayerAction::Rematch {
                id: next_id.clone(),
                shuffle,
                setup: None,
            },
            ["change"] => PlayerAction::Rematch {
                id: next_id.clone(),
                shuffle,
                setup: from_json(body).unwrap(),
            },
            ["end"] => PlayerAction::End(from_json(body).unwrap()),
            ["react"] => {
                let token = TokenHash(request.token.clone().unwrap_or_default());
                let reaction = game
                    .referee
                    .react(&token, from_json::<React>(body).unwrap().phrase);
                game.signals.push(reaction.or(Err(409_u16))?);
                return Ok("{}".into());
            }
            other => unreachable!("no test asks for {other:?}"),
        };
        let token = TokenHash(request.token.clone().unwrap_or_default());
        let command = Command::By(token, action);
        game.carry_out(&command).or(Err(409_u16))?;
        if game.referee.table.rematch.is_some() {
            let next = FakeGame::new(game.referee.entries_of_rematch(
                shuffle,
                command.setup_of_rematch(),
                &Vec::from_iter(game.referee.table.seat_numbers()),
                0,
            ));
            self.games.entry(next_id).or_insert(next);
        }
        Ok("{}".into())
    }
}

pub fn join(name: &str) -> Join {
    Join {
        name: name.into(),
        key: Some(format!("key of {name}")),
    }
}

pub struct FakeSocket {
    pub attempt: u64,
    table: String,
    token: Option<TokenHash>,
    /// A test can change it, to repeat an event or to skip one.
    pub events_sent: usize,
}

/// A tab in a browser of its own.
pub struct Client<S: Specifics> {
    pub tab: FakeTab<GamePage<S>>,
    pub credentials: BTreeMap<String, Credentials>,
    pub is_storage_full: bool,
    pub socket: Option<FakeSocket>,
    /// On their way to the server.
    pub requests: Vec<ApiRequest>,
}

impl<S: Specifics> Client<S> {
    pub fn new() -> Self {
        Self {
            tab: Browser::default().open(),
            credentials: BTreeMap::new(),
            is_storage_full: false,
            socket: None,
            requests: Vec::new(),
        }
    }

    pub fn send(&mut self, action: impl Into<ActionOf<GamePage<S>>>) {
        self.tab.send(action);
        self.carry_out_effects();
    }

    pub fn send_live(&mut self, action: impl Into<LiveAction>) {
        self.send(Action::Live(action.into()));
    }

    pub fn wait(&mut self, milliseconds: f64) {
        self.tab.wait(milliseconds);
        self.carry_out_effects();
    }

    /// What it has sent may still arrive.
    pub fn reload(&mut self) {
        self.tab.settle();
        self.socket = None;
        self.tab.reload();
        self.carry_out_effects();
    }

    fn carry_out_effects(&mut self) {
        while self.tab.run_request() || self.tab.deliver_reply() {}
        while let Some(effect) = self.tab.live_effects.pop_front() {
            match effect {
                LiveEffect::LoadCredentials(table, purpose) => {
                    let stored = self.credentials.get(&table).cloned().unwrap_or_default();
                    self.send_live(LiveAction::CredentialsLoaded {
                        table,
                        stored,
                        purpose,
                    });
                }
                LiveEffect::Remember { table, .. } if self.is_storage_full => {
                    let stored = self.credentials.get(&table).cloned().unwrap_or_default();
                    self.send_live(LiveAction::NotRemembered { table, stored });
                }
                LiveEffect::Forget(table) => drop(self.credentials.remove(&table)),
                LiveEffect::Remember { table, credentials } => {
                    self.credentials.insert(table, credentials);
                }
                LiveEffect::Connect {
                    attempt,
                    path,
                    greeting,
                } => {
                    let greeting = greeting.map(|text| from_json::<Greeting>(&text).unwrap());
                    self.socket = Some(FakeSocket {
                        attempt,
                        table: path.split('/').nth(2).unwrap().into(),
                        token: greeting.map(|greeting| TokenHash(greeting.token)),
                        events_sent: 0,
                    });
                }
                LiveEffect::Disconnect => self.socket = None,
                LiveEffect::Request(request) => self.requests.push(request),
            }
        }
    }

    pub fn reply(&mut self, request: ApiRequest, reply: Option<ApiReply>) {
        let call = request.call;
        self.send_live(LiveAction::Answered { call, reply });
    }

    /// Delivers its socket's next event, or else a status. Returns whether it was an event.
    pub fn hear(&mut self, server: &FakeServer<S::Rules>) -> bool {
        let Some(socket) = &mut self.socket else {
            return false;
        };
        let Some(FakeGame {
            referee, entries, ..
        }) = server.games.get(&socket.table)
        else {
            return false;
        };
        let entry = entries.get(socket.events_sent);
        let text = if let Some(entry) = entry {
            socket.events_sent += 1;
            entry.to_json(socket.events_sent as u64)
        } else {
            let you = socket.token.as_ref().and_then(|own| referee.seat_of(own));
            to_json(&Status {
                events: referee.table.events,
                phase: referee.table.phase(),
                connected: referee.table.seat_numbers().collect(),
                you,
                token_refused: socket.token.is_some() && you.is_none(),
                thinking: 0,
            })
        };
        let attempt = socket.attempt;
        let text = Some(text);
        self.send_live(LiveAction::SocketMessage { attempt, text });
        entry.is_some()
    }

    /// Lets all its messages through.
    pub fn exchange(&mut self, server: &mut FakeServer<S::Rules>) {
        while self.hear(server) || !self.requests.is_empty() {
            for request in std::mem::take(&mut self.requests) {
                let reply = server.answer(&request);
                self.reply(request, Some(reply));
            }
        }
    }

    pub fn open_invitation(&mut self, token: Option<&str>) {
        let table = TABLE.into();
        let offered = Credentials {
            token: token.map(String::from),
            ..Credentials::default()
        };
        self.send_live(LiveAction::Open { table, offered });
    }

    pub fn sit(&mut self, name: &str) {
        self.send_live(LiveAction::Sit(join(name)));
    }

    pub fn session(&self) -> &Session<S::Rules> {
        self.tab.model.page.live.session().unwrap()
    }

    /// Delivers a text of the test's own on its socket.
    pub fn hear_text(&mut self, text: String) {
        let attempt = self.socket.as_ref().unwrap().attempt;
        let text = Some(text);
        self.send_live(LiveAction::SocketMessage { attempt, text });
    }

    pub fn note(&self) -> String {
        let status = self.tab.model.table_status().unwrap();
        status.note.unwrap_or_default()
    }

    pub fn offers(&self) -> Vec<&'static str> {
        let offers = self.tab.model.table_status().unwrap().offers;
        offers.iter().map(|offer| offer.label).collect()
    }

    pub fn status(&self) -> String {
        self.tab.model.table_status().unwrap().sentence
    }
}

/// A server, and people at its table. The first has made it.
pub struct Party<S: Specifics> {
    pub server: FakeServer<S::Rules>,
    pub clients: Vec<Client<S>>,
}

impl<S: Specifics> Party<S> {
    pub fn hosted(setup: Setup) -> Self {
        let mut server = FakeServer {
            games: BTreeMap::new(),
        };
        let mut host = Client::new();
        host.send(Dialog::New);
        host.send_live(LiveAction::Create(setup));
        host.exchange(&mut server);
        let clients = vec![host];
        Self { server, clients }
    }

    pub fn seated(setup: Setup, names: &[&str]) -> Self {
        let mut party = Self::hosted(setup);
        party.clients[0].sit(names[0]);
        for name in &names[1..] {
            party.invite().sit(name);
        }
        party.exchange();
        party
    }

    pub fn invite(&mut self) -> &mut Client<S> {
        let mut guest = Client::new();
        guest.open_invitation(None);
        self.clients.push(guest);
        self.exchange();
        self.clients.last_mut().unwrap()
    }

    /// In the second round, each hears what the others have done in the first.
    pub fn exchange(&mut self) {
        for _ in 0..2 {
            for client in &mut self.clients {
                client.exchange(&mut self.server);
            }
        }
    }

    pub fn act(&mut self, index: usize, action: impl Into<ActionOf<GamePage<S>>>) {
        self.clients[index].send(action);
        self.exchange();
    }
}
