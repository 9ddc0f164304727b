//! Reads an event. Serde's own reader of a tagged enum would add several kilobytes to each page's download.

use serde::{Deserialize, Deserializer, de};

use super::{EarlyEnd, Event, MoveFields, SeatNumber, Setup};
use crate::play::{Exit, Score, Teams};

/// The fields of every type of event.
#[derive(Deserialize)]
struct EventFields {
    r#type: String,
    player: Option<SeatNumber>,
    setup: Option<Setup>,
    score: Option<Score>,
    name: Option<String>,
    bot: Option<u8>,
    teams: Option<Teams>,
    x: Option<u64>,
    y: Option<u64>,
    #[serde(default)]
    swap: bool,
    #[serde(default)]
    add_two: bool,
    #[serde(default)]
    pass: bool,
    spent: Option<u64>,
    #[serde(default)]
    stand_in: bool,
    why: Option<Exit>,
    number: Option<usize>,
    end: Option<EarlyEnd>,
    id: Option<String>,
    #[serde(default)]
    shuffle: bool,
}

impl<'de> Deserialize<'de> for Event {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let event = EventFields::deserialize(deserializer)?.into_event();
        event.ok_or_else(|| de::Error::custom("an event has an unknown type, or lacks a field"))
    }
}

impl EventFields {
    fn into_event(self) -> Option<Event> {
        let Self {
            player,
            x,
            y,
            swap,
            add_two,
            pass,
            spent,
            stand_in,
            ..
        } = self;
        Some(match self.r#type.as_str() {
            "created" => Event::Created {
                setup: self.setup?,
                score: self.score?,
            },
            "seated" => Event::Seated {
                player: player?,
                name: self.name?,
                bot: self.bot,
            },
            "unseated" => Event::Unseated { player: player? },
            "reissued" => Event::Reissued { player: player? },
            "teams" => Event::Teams { teams: self.teams? },
            "started" => Event::Started,
            "move" => Event::Move {
                player: player?,
                made: MoveFields {
                    x,
                    y,
                    swap,
                    add_two,
                    pass,
                },
                spent,
                stand_in,
            },
            "out" => Event::Out {
                player: player?,
                why: self.why?,
            },
            "left" => Event::Left {
                player: player?,
                why: self.why?,
            },
            "takeback_agreed" => Event::TakebackAgreed {
                player: player?,
                number: self.number?,
            },
            "takeback_refused" => Event::TakebackRefused { player: player? },
            "takeback" => Event::Takeback {
                number: self.number?,
            },
            "end_agreed" => Event::EndAgreed {
                player: player?,
                end: self.end?,
            },
            "end_refused" => Event::EndRefused { player: player? },
            "ended" => Event::Ended { end: self.end? },
            "stopped" => Event::Stopped,
            "lent" => Event::Lent { player: player? },
            "returned" => Event::Returned { player: player? },
            "rematch" => Event::Rematch {
                id: self.id?,
                shuffle: self.shuffle,
            },
            _ => return None,
        })
    }
}
