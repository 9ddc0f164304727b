//! Either game. A page knows which one it has, but a server holds both.

use crate::filotto;
use crate::live::{GameKind, LiveGame, Move, Setup};
use crate::play::history::StepId;
use crate::play::{Contest, Exit, Standings, Terms};
use crate::worker::protocol::Search;
use crate::{Cell, Player, hex};

#[derive(Clone, Debug)]
pub enum AnyGame {
    Filotto(Box<filotto::Game>),
    Hex(Box<hex::game::Game>),
}

/// Evaluates an expression for the game inside.
macro_rules! with_game {
    ($any:expr, $game:ident => $body:expr) => {
        match $any {
            AnyGame::Filotto($game) => $body,
            AnyGame::Hex($game) => $body,
        }
    };
}

impl Contest for AnyGame {
    fn terms(&self) -> &Terms {
        with_game!(self, game => game.terms())
    }

    fn terms_mut(&mut self) -> &mut Terms {
        with_game!(self, game => game.terms_mut())
    }

    fn standings(&self) -> Standings {
        with_game!(self, game => game.standings())
    }

    fn is_over(&self) -> bool {
        with_game!(self, game => game.is_over())
    }

    fn moves_back(&self) -> impl Iterator<Item = (StepId, Player)> {
        let moves: Box<dyn Iterator<Item = _>> =
            with_game!(self, game => Box::new(game.moves_back()));
        moves
    }

    fn put_out(&mut self, player: Player, exit: Exit) -> bool {
        with_game!(self, game => game.put_out(player, exit))
    }
}

impl LiveGame for AnyGame {
    fn set_up(setup: &Setup, terms: Terms) -> Result<Self, String> {
        Ok(match setup.game {
            GameKind::Filotto => Self::Filotto(Box::new(LiveGame::set_up(setup, terms)?)),
            GameKind::Hex => Self::Hex(Box::new(LiveGame::set_up(setup, terms)?)),
        })
    }

    fn seat_count(&self) -> u64 {
        with_game!(self, game => game.seat_count())
    }

    fn to_move(&self) -> Player {
        with_game!(self, game => game.to_move())
    }

    fn winners(&self) -> Vec<Player> {
        with_game!(self, game => game.winners())
    }

    fn check(&self, wanted: Move) -> Result<(), String> {
        with_game!(self, game => game.check(wanted))
    }

    fn make_checked(&mut self, checked: Move) {
        with_game!(self, game => game.make_checked(checked));
    }

    fn top_level(&self) -> u8 {
        with_game!(self, game => game.top_level())
    }

    fn name_seat(&mut self, player: Player, name: &str, level: Option<u8>) {
        with_game!(self, game => game.name_seat(player, name, level));
    }

    fn search(&mut self, level: u8) -> Option<Search> {
        with_game!(self, game => game.search(level))
    }

    fn move_onto(&self, cell: Cell) -> Option<Move> {
        with_game!(self, game => game.move_onto(cell))
    }
}
