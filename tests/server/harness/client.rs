//! The interface, as anyone's own program would use it.

use std::net::TcpStream;
use std::time::Instant;

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};
use ureq::http::{HeaderMap, Request};

use super::{Deployment, PATIENCE};

#[derive(Debug, Default)]
pub struct Answer {
    /// 0 if there was no answer.
    pub status: u16,
    pub headers: HeaderMap,
    pub bytes: Vec<u8>,
}

impl Answer {
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.bytes).unwrap()
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into()
    }

    #[track_caller]
    pub fn expect(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text());
        self.json()
    }

    #[track_caller]
    pub fn expect_refusal(&self, status: u16, cause: &str) {
        let error = self.expect(status)["error"].to_string();
        assert!(error.contains(cause), "{error}");
    }
}

/// `line` is a method and a path, such as `GET /api/health`.
pub fn request(site: &Deployment, line: &str, headers: &[(&str, &str)], body: &str) -> Answer {
    let (method, path) = line.split_once(' ').unwrap();
    let url = format!("http://{}{path}", site.next_address());
    let mut request = Request::builder().method(method).uri(url);
    for &(name, value) in headers {
        request = request.header(name, value);
    }
    let agent = ureq::Agent::config_builder()
        .http_status_as_error(false)
        .timeout_global(Some(PATIENCE))
        .proxy(None)
        .build()
        .new_agent();
    let answer = agent.run(request.body(body).unwrap()).and_then(|response| {
        let (head, mut body) = response.into_parts();
        Ok(Answer {
            status: head.status.as_u16(),
            headers: head.headers,
            bytes: body.read_to_vec()?,
        })
    });
    answer.unwrap_or_default()
}

#[derive(Clone)]
pub struct Game<'a> {
    pub site: &'a Deployment,
    pub id: String,
    pub host: String,
    /// In the order in which their people sat down.
    pub tokens: Vec<String>,
}

pub fn text(value: &Value) -> String {
    value.as_str().unwrap().into()
}

impl<'a> Game<'a> {
    /// Makes it, and seats so many people.
    pub fn new(site: &'a Deployment, setup: Value, people: usize) -> Self {
        let created = request(site, "POST /api/games", &[], &setup.to_string()).expect(201);
        let mut game = Self {
            site,
            id: text(&created["id"]),
            host: text(&created["host_token"]),
            tokens: Vec::new(),
        };
        for seat in 1..=people {
            let joined = game.join(json!({ "name": format!("Person {seat}") }));
            assert_eq!(joined.expect(201)["seat"], seat);
            game.tokens.push(text(&joined.json()["token"]));
        }
        game
    }

    pub fn tic_tac_toe(site: &'a Deployment) -> Self {
        Self::new(site, json!({"game": "filotto", "n": 3, "k": 2, "h": 3}), 2)
    }

    pub fn join(&self, body: Value) -> Answer {
        let line = format!("POST /api/games/{}/seats", self.id);
        request(self.site, &line, &[], &body.to_string())
    }

    /// `line` is a method and the end of a path, such as `POST moves`.
    pub fn send(&self, token: &str, line: &str, body: Value) -> Answer {
        let line = line.replace(' ', &format!(" /api/games/{}/", self.id));
        let headers = [("authorization", &*format!("Bearer {token}"))];
        request(self.site, &line, &headers, &body.to_string())
    }

    pub fn send_as(&self, seat: usize, line: &str, body: Value) -> Answer {
        self.send(&self.tokens[seat - 1], line, body)
    }

    /// Sends it with the token of whoever's turn it would be, if nobody were out.
    pub fn play(&self, number: usize, x: u64, y: u64) -> Answer {
        let seat = (number - 1) % self.tokens.len() + 1;
        self.send_as(
            seat,
            "POST moves",
            json!({"number": number, "x": x, "y": y}),
        )
    }

    /// The first seat wins in five moves.
    pub fn win_tic_tac_toe(&self) {
        for (number, (x, y)) in (1..).zip([(0, 0), (0, 1), (1, 0), (1, 1), (2, 0)]) {
            self.play(number, x, y).expect(200);
        }
    }

    pub fn get(&self) -> Answer {
        request(self.site, &format!("GET /api/games/{}", self.id), &[], "")
    }

    pub fn state(&self) -> Value {
        self.get().expect(200)
    }

    pub fn moves(&self) -> Vec<Value> {
        self.state()["moves"].as_array().unwrap().clone()
    }

    /// An error is the status of the refusal, or 0.
    pub fn try_to_watch(&self, after: usize) -> Result<Socket, u16> {
        let path = format!("/api/games/{}/events?after={after}", self.id);
        Socket::open(self.site, &path)
    }

    pub fn watch(&self, after: usize) -> Socket {
        self.try_to_watch(after).unwrap()
    }

    pub fn connect_as(&self, seat: usize) -> Socket {
        let mut socket = self.watch(0);
        socket.send(&json!({"token": self.tokens[seat - 1]}).to_string());
        socket.find(|message| message["you"] == seat);
        socket
    }

    /// All that it has had so far.
    pub fn events(&self) -> Vec<Value> {
        let count = self.state()["events"].as_u64().unwrap();
        let mut socket = self.watch(0);
        (0..count).map(|_| socket.event()).collect()
    }
}

#[derive(Debug)]
pub struct Socket(WebSocket<TcpStream>);

impl Socket {
    /// An error is the status of the refusal, or 0.
    pub fn open(site: &Deployment, path: &str) -> Result<Self, u16> {
        let address = site.next_address();
        let stream = TcpStream::connect(&address).or(Err(0_u16))?;
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        match tungstenite::client(format!("ws://{address}{path}"), stream) {
            Ok((socket, _)) => Ok(Self(socket)),
            Err(tungstenite::HandshakeError::Failure(tungstenite::Error::Http(refusal))) => {
                Err(refusal.status().as_u16())
            }
            Err(_) => Err(0),
        }
    }

    pub fn send(&mut self, text: &str) {
        self.0.send(Message::text(text)).unwrap();
    }

    /// Once it is closed, the error is the reason that the server gave, if it gave one.
    pub fn read(&mut self) -> Result<Value, String> {
        loop {
            match self.0.read() {
                Ok(Message::Text(text)) => return Ok(serde_json::from_str(&text).unwrap()),
                Ok(Message::Close(Some(frame))) => return Err(frame.reason.to_string()),
                Ok(_) => {}
                Err(_) => return Err(String::new()),
            }
        }
    }

    #[track_caller]
    fn read_until(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Result<Value, String> {
        let started = Instant::now();
        loop {
            assert!(started.elapsed() < PATIENCE, "it never came");
            let message = self.read()?;
            if is_wanted(&message) {
                return Ok(message);
            }
        }
    }

    #[track_caller]
    pub fn find(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        self.read_until(is_wanted).unwrap()
    }

    #[track_caller]
    pub fn event(&mut self) -> Value {
        self.find(|message| message["seq"].is_u64())
    }

    #[track_caller]
    pub fn event_of_type(&mut self, kind: &str) -> Value {
        self.find(|message| message["type"] == kind)
    }

    #[track_caller]
    pub fn reason_for_closing(&mut self) -> String {
        self.read_until(|_| false).unwrap_err()
    }
}
