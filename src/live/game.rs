//! What a table needs of a game, and how Filotto and Hex give it.

use super::{GameKind, MAX_SEATS, Move, Setup};
use crate::filotto;
use crate::filotto::bot;
use crate::hex::game::{Change, Place};
use crate::hex::{self, Side};
use crate::play::{Contest, Terms};
use crate::worker::protocol::{Advice, FilottoSearch, Search};
use crate::{Cell, Player, Rules};

/// An error is its cause, in the server's words.
pub trait LiveGame: Contest + Clone {
    fn set_up(setup: &Setup, terms: Terms) -> Result<Self, String>;
    fn seat_count(&self) -> u64;
    fn to_move(&self) -> Player;
    /// Those who have made a winning row, in that order.
    fn winners(&self) -> Vec<Player>;
    fn check(&self, wanted: Move) -> Result<(), String>;
    /// The move must have passed [`Self::check`].
    fn make_checked(&mut self, checked: Move);
    /// The bots' levels go from 1 to this.
    fn top_level(&self) -> u8;
    fn name_seat(&mut self, player: Player, name: &str, level: Option<u8>);
    /// The search of a bot of this level, for the next move.
    fn search(&mut self, level: u8) -> Option<Search>;
    /// The move that puts a stone on a cell, as the viewport and the searches count it.
    fn move_onto(&self, cell: Cell) -> Option<Move>;

    fn advised_move(&self, advice: &Advice) -> Option<Move> {
        if advice.swaps {
            return Some(Move::Swap);
        }
        self.move_onto(advice.best_move()?)
    }
}

impl LiveGame for filotto::Game {
    fn set_up(setup: &Setup, terms: Terms) -> Result<Self, String> {
        let (GameKind::Filotto, Some(k), Some(h)) = (setup.game, setup.k, setup.h) else {
            return Err("a game of Filotto needs n, k and h".into());
        };
        if setup.swap {
            return Err("only Hex has a swap rule".into());
        }
        if k > MAX_SEATS {
            return Err(format!("k is {k}; a table has at most {MAX_SEATS} seats"));
        }
        let rules = Rules::new(setup.n, k, h).map_err(|error| error.to_string())?;
        let starter = rules.player(setup.starter.unwrap_or(1));
        let mut game = Self::with_terms(rules, terms);
        game.set_turn(starter.map_err(|error| error.to_string())?);
        Ok(game)
    }

    fn seat_count(&self) -> u64 {
        self.rules().players()
    }

    fn to_move(&self) -> Player {
        self.turn()
    }

    fn winners(&self) -> Vec<Player> {
        // One who plays alone has no standings.
        match self.rules().players() {
            1 => self.board().winners(),
            _ => self.standings().winners().into(),
        }
    }

    fn check(&self, wanted: Move) -> Result<(), String> {
        let Move::Place { x, y } = wanted else {
            return Err("only Hex has a swap".into());
        };
        let cell = self.rules().cell(x, y).map_err(|error| error.to_string())?;
        match self.board().owner(cell) {
            Some(owner) => Err(format!("{cell} is taken by player {owner}")),
            None => Ok(()),
        }
    }

    fn make_checked(&mut self, checked: Move) {
        if let Move::Place { x, y } = checked {
            let played = self.play(Cell::new(x, y));
            debug_assert_eq!(played, Ok(()));
        }
    }

    fn top_level(&self) -> u8 {
        bot::Level::Master.number()
    }

    fn name_seat(&mut self, player: Player, name: &str, level: Option<u8>) {
        let seat = self.seats.seat_mut(player);
        seat.name = name.into();
        seat.bot = level.and_then(bot::Level::numbered);
    }

    fn search(&mut self, level: u8) -> Option<Search> {
        Some(Search::Filotto(Box::new(FilottoSearch {
            excerpt: (&self.excerpt(usize::MAX)?).into(),
            level: bot::Level::numbered(level),
        })))
    }

    fn move_onto(&self, Cell { x, y }: Cell) -> Option<Move> {
        Some(Move::Place { x, y })
    }
}

impl LiveGame for hex::game::Game {
    fn set_up(setup: &Setup, terms: Terms) -> Result<Self, String> {
        let has_two_sides = setup.k.is_none_or(|k| k == 2);
        let starts_as_usual = setup.starter.is_none_or(|starter| starter == 1);
        if setup.game != GameKind::Hex || setup.h.is_some() || !has_two_sides || !starts_as_usual {
            return Err("Hex has two seats, no h, and seat 1 starts".into());
        }
        let Some(board) = usize::try_from(setup.n).ok().and_then(hex::Board::new) else {
            return Err(format!("n is {}; expected 1 to {}", setup.n, hex::MAX_SIZE));
        };
        let mut game = Self::new(&board, setup.swap, Default::default());
        game.terms = terms;
        Ok(game)
    }

    fn seat_count(&self) -> u64 {
        Side::BOTH.len() as u64
    }

    fn to_move(&self) -> Player {
        self.position().turn.player()
    }

    fn winners(&self) -> Vec<Player> {
        self.standings().winners().into()
    }

    fn check(&self, wanted: Move) -> Result<(), String> {
        hex_change(self, wanted).map(drop)
    }

    fn make_checked(&mut self, checked: Move) {
        if let Ok(change) = hex_change(self, checked) {
            let made = self.make(change);
            debug_assert_eq!(made, Ok(()));
        }
    }

    fn top_level(&self) -> u8 {
        hex::Level::Master.number()
    }

    fn name_seat(&mut self, player: Player, name: &str, level: Option<u8>) {
        if let Some(side) = Side::of_player(player) {
            self.set_name(side, name.into());
            self.seats
                .set_bot(side, level.and_then(hex::Level::numbered));
        }
    }

    fn search(&mut self, level: u8) -> Option<Search> {
        Some(Search::of_hex(self, hex::Level::numbered(level)))
    }

    fn move_onto(&self, cell: Cell) -> Option<Move> {
        let board = &self.position().board;
        let (letter, number) = board.letter_and_number(board.spot_of(cell)?);
        Some(Move::Place {
            x: letter as u64,
            y: number as u64,
        })
    }
}

fn hex_change(game: &hex::game::Game, wanted: Move) -> Result<Change, String> {
    let board = &game.position().board;
    let Move::Place { x, y } = wanted else {
        if !game.may_swap() {
            return Err("a swap must be move 2 of a game with the swap rule".into());
        }
        return Ok(Change::Swap);
    };
    let Some(spot) = board.spot_at_letter_and_number(x, y) else {
        let last = board.size() - 1;
        return Err(format!(
            "({x}, {y}) is off the board; expected x and y from 0 to {last}"
        ));
    };
    match board.owner(spot) {
        Some(side) => Err(format!("({x}, {y}) is taken by player {}", side.player())),
        None => Ok(Change::Move(Place::of(board, spot))),
    }
}
