//! One game between contenders. One that breaks the rules goes out with its team, and the others play on.

use crate::filotto::Game;
use crate::play::{Deed, Edit, Exit, Illegal, Outcome, SeatNumber};
use crate::worker::LevelBot;
use crate::{Cell, Player};

/// A game that gets this long is a draw, unless someone chooses another limit.
pub const MAX_MOVES: usize = 1000;

/// Whoever has a seat for one game. It is dropped at its own fault, or else when the game ends.
pub trait Contender {
    /// A stone has been placed, perhaps its own.
    fn hear(&mut self, _: Player, _: Cell) {}

    /// Its move, as the player whose turn it is. The game must keep its stones.
    fn choose(&mut self, game: &mut Game) -> Result<Cell, Fault>;

    /// The game is over, and it has made no fault.
    fn finish(&mut self) {}
}

impl Contender for LevelBot {
    fn choose(&mut self, game: &mut Game) -> Result<Cell, Fault> {
        let cell = self.best_cell(game);
        cell.ok_or_else(|| Fault::Ended("it found no move".into()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("it was late; it may need a longer --time, or to flush its output")]
    Late,
    #[error("it ended early: {0}")]
    Ended(String),
    /// With the answer, in quotation marks.
    #[error("it answered {0}, which is no move")]
    NotAMove(String),
    #[error("it chose {0}, which is taken")]
    Taken(Cell),
    #[error("it chose {0}, which is off the board")]
    OffBoard(Cell),
    #[error("it chose {0}, which is a foul")]
    Foul(Cell),
}

impl Fault {
    fn exit(&self) -> Exit {
        match self {
            Self::Late => Exit::OutOfTime,
            _ => Exit::Forfeited,
        }
    }
}

/// A game that has been played to its end.
pub struct Bout {
    pub game: Game,
    /// The stones that the contenders have chosen.
    pub moves: Vec<(SeatNumber, Cell)>,
    pub faults: Vec<(SeatNumber, Fault)>,
}

impl Bout {
    /// Plays on from the game's position, of which the contenders hear first. There is one for each
    /// seat, in order, and the game must be ranked.
    pub fn play(game: Game, contenders: Vec<Box<dyn Contender + '_>>, max_moves: usize) -> Self {
        let mut seats = Vec::from_iter(contenders.into_iter().map(Some));
        let mut bout = Self {
            game,
            moves: Vec::new(),
            faults: Vec::new(),
        };
        let history = bout.game.history();
        for step in history.line_to(history.shown()) {
            for edit in bout.game.edits_of(step) {
                if let Edit::Place(player, cell) = edit {
                    tell(&mut seats, player, cell);
                }
            }
        }
        while !bout.game.is_over() && bout.moves.len() < max_moves && bout.has_cell_to_play() {
            let mover = bout.game.turn();
            let number = bout.game.seat_to_move();
            let seat = &mut seats[number as usize - 1];
            let contender = seat.as_mut().expect("a player who is out gets no turn");
            match bout.take_turn(&mut **contender) {
                Ok(cell) => {
                    bout.moves.push((number, cell));
                    tell(&mut seats, mover, cell);
                }
                Err(fault) => {
                    *seat = None;
                    bout.game.put_out(mover, fault.exit());
                    bout.faults.push((number, fault));
                }
            }
        }
        if !bout.game.is_over() {
            bout.game.declare(Deed::Draw);
        }
        for contender in seats.iter_mut().flatten() {
            contender.finish();
        }
        bout
    }

    /// Contenders cannot pass, so a game in which only fouls are left is a draw.
    fn has_cell_to_play(&self) -> bool {
        let (rules, board) = (self.game.rules(), self.game.board());
        let free_cells = u128::from(rules.shape.size()).pow(2) - u128::from(board.stone_count());
        let may_be_stuck = rules.row_rule.has_fouls_for(self.game.turn());
        !may_be_stuck || (rules.forbidden_cells(board).len() as u128) < free_cells
    }

    fn take_turn(&mut self, contender: &mut dyn Contender) -> Result<Cell, Fault> {
        let cell = contender.choose(&mut self.game)?;
        match self.game.play(cell.into()) {
            Ok(()) => Ok(cell),
            Err(Illegal::Occupied(_)) => Err(Fault::Taken(cell)),
            Err(Illegal::Foul) => {
                self.game.commit_foul(cell);
                Err(Fault::Foul(cell))
            }
            Err(Illegal::OffBoard | Illegal::Over | Illegal::NotOnOffer) => {
                Err(Fault::OffBoard(cell))
            }
        }
    }

    pub fn outcome(&self) -> &Outcome {
        self.game.outcome().expect("a bout is played to its end")
    }
}

fn tell(seats: &mut [Option<Box<dyn Contender + '_>>], player: Player, cell: Cell) {
    for contender in seats.iter_mut().flatten() {
        contender.hear(player, cell);
    }
}
