//! A room, as anyone's own program would use it.

use serde_json::{Value, json};

use super::client::{Answer, text};
use super::{Deployment, Game, Socket, request};

pub struct Room<'a> {
    pub site: &'a Deployment,
    pub id: String,
    pub host: String,
    /// From member 1 on.
    pub tokens: Vec<String>,
}

impl<'a> Room<'a> {
    /// Makes it, and has so many people join.
    pub fn new(site: &'a Deployment, setup: Value, people: usize) -> Self {
        let body = json!({"name": "4B", "setup": setup}).to_string();
        let created = request(site, "POST /api/rooms", &[], &body).expect(201);
        let mut room = Self {
            site,
            id: text(&created["id"]),
            host: text(&created["host_token"]),
            tokens: Vec::new(),
        };
        (1..=people).for_each(|member| room.add(&format!("Pupil {member}")));
        room
    }

    /// Its game is three in a row, for places if it has more than two seats.
    pub fn with_seats(site: &'a Deployment, seats: u64, people: usize) -> Self {
        let setup =
            json!({"game": "filotto", "n": 15, "k": seats, "h": 3, "for_places": seats > 2});
        Self::new(site, setup, people)
    }

    pub fn add(&mut self, name: &str) {
        let joined = self
            .send("", "POST /members", json!({ "name": name }))
            .expect(201);
        self.tokens.push(text(&joined["token"]));
        assert_eq!(joined["member"], self.tokens.len());
    }

    /// `line` is a method and what follows the room's path, such as `POST /rounds`.
    pub fn send(&self, token: &str, line: &str, body: Value) -> Answer {
        let line = line.replace(' ', &format!(" /api/rooms/{}", self.id));
        let bearer = format!("Bearer {token}");
        let headers = Vec::from_iter((!token.is_empty()).then_some(("authorization", &*bearer)));
        request(self.site, &line, &headers, &body.to_string())
    }

    pub fn get(&self, route: &str) -> Answer {
        request(
            self.site,
            &format!("GET /api/rooms/{}{route}", self.id),
            &[],
            "",
        )
    }

    pub fn state(&self) -> Value {
        self.get("").expect(200)
    }

    /// Returns its tables.
    pub fn start_round(&self, number: u32) -> Vec<Value> {
        let started = self.send(&self.host, "POST /rounds", json!({ "number": number }));
        started.expect(201)["tables"].as_array().unwrap().clone()
    }

    /// A bot's seat has an empty token.
    pub fn game_at(&self, table: &Value) -> Game<'a> {
        let token = |member: &Value| Some(self.tokens[member.as_u64()? as usize - 1].clone());
        let members = table["members"].as_array().unwrap();
        Game {
            site: self.site,
            id: text(&table["game"]),
            host: self.host.clone(),
            tokens: members
                .iter()
                .map(|member| token(member).unwrap_or_default())
                .collect(),
        }
    }

    /// Each fills a row of their own, so that the places go by seat.
    pub fn play_out(&self, table: &Value) {
        let game = self.game_at(table);
        let seats = game.tokens.len();
        for index in 0..3 * seats - 1 {
            game.play(index + 1, (index / seats) as u64, (index % seats) as u64)
                .expect(200);
        }
    }

    pub fn connect(&self, query: &str, greeting: Value) -> Socket {
        let path = format!("/api/rooms/{}/events{query}", self.id);
        let mut socket = Socket::open(self.site, &path).unwrap();
        socket.send(&greeting.to_string());
        socket
    }
}
