//! The boards on a projector. Each game's events are folded into a table, as on its own page.

use std::collections::HashMap;

use crate::app::Facts;
use crate::app::game::PageRules;
use crate::app::preview::Thumbnail;
use crate::filotto::Variant;
use crate::hex::Hex;
use crate::live::{Event, SeatNumber, Table};
use crate::room::description::{BoardEvents, Description};

/// By their games' ids.
#[derive(Default)]
pub struct Boards(HashMap<String, (AnyTable, Board)>);

enum AnyTable {
    Filotto(Box<Table<Variant>>),
    Hex(Box<Table<Hex>>),
}

pub struct Board {
    pub picture: Thumbnail,
    /// By seat, as CSS has them.
    pub colours: Vec<String>,
    pub turn: Option<SeatNumber>,
}

impl Boards {
    pub fn get(&self, game: &str) -> Option<&Board> {
        self.0.get(game).map(|(_, board)| board)
    }

    /// A game whose events do not fit has no board.
    pub fn add(&mut self, news: BoardEvents) -> Option<()> {
        let known = self.0.remove(&news.game);
        let (mut table, events) = match news.events.split_first() {
            Some((first, others)) if news.after == 0 => (AnyTable::new(first)?, others),
            _ => (known?.0, &news.events[..]),
        };
        let board = match &mut table {
            AnyTable::Filotto(table) => board_after(events, table),
            AnyTable::Hex(table) => board_after(events, table),
        };
        self.0.insert(news.game, (table, board?));
        Some(())
    }

    pub fn keep_those_of(&mut self, room: &Description) {
        self.0
            .retain(|game, _| room.boards().any(|seating| seating.game == *game));
    }
}

impl AnyTable {
    fn new(first: &Event) -> Option<Self> {
        let filotto = Table::new(first).map(|table| Self::Filotto(table.into()));
        filotto
            .or_else(|_| Table::new(first).map(|table| Self::Hex(table.into())))
            .ok()
    }
}

fn board_after<R: PageRules>(events: &[Event], table: &mut Table<R>) -> Option<Board> {
    for event in events {
        table.apply(event).ok()?;
    }
    let game = &table.game;
    let players = table.seat_numbers().filter_map(|seat| game.player_at(seat));
    Some(Board {
        picture: R::facts(game).preview()?.thumbnail.clone(),
        colours: players.map(|player| R::colour_of(game, player)).collect(),
        turn: table.turn(),
    })
}
