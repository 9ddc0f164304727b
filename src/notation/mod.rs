//! Other programs' records of gomoku and Hex. `docs/formats.md` lists them.
//!
//! Each notation is read into a [`Transcript`], and written from one. Only `replay` and `transcribe`
//! know the games themselves.

mod links;
mod move_list;
mod psq;
mod replay;
mod sgf;
#[cfg(test)]
mod tests;
mod transcribe;
mod transcript;

pub use transcribe::Transcribable;
pub use transcript::{Kind, Place, Transcript};

/// The most that a letter can count.
const LETTERS: u64 = 26;

/// What a bare move list is taken for, since it does not say.
#[derive(Clone, Copy, Debug)]
pub struct BareList {
    /// `None` for gomoku, unless the list has a swap.
    pub kind: Option<Kind>,
    /// `None` for the game's usual size, unless a move needs more.
    pub size: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// It is in none of the notations.
    Unknown,
    /// With its number in SGF, in which Go is 1.
    OtherGame(i64),
    CutOff,
    SgfSyntax,
    PsqHeader,
    NotSquare {
        width: u64,
        height: u64,
    },
    Size {
        size: u64,
        most: u64,
    },
    /// It has more moves or stones than this.
    TooLong(usize),
    /// An SGF file has more nodes than this, in all its games.
    TooManyNodes(usize),
    /// Each of these has what is written there.
    NotAMove(Place, String),
    OffBoard(Place, String),
    Occupied(Place, String),
    MisplacedSwap(Place),
}

/// What someone should know of a record that has opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remark {
    LastMoveOnStone,
    /// Its moves go on after five in a row.
    PlayedOn,
    /// Its result is not the chain on the board, which stands.
    ResultIgnored,
    /// How many were left out.
    MovesAfterEnd(usize),
    /// How many the file has besides the first.
    OtherGames(usize),
}

/// Such as `h8`, on a board that has a letter for every column.
pub fn cell_name(cell: crate::Cell, size: u64) -> Option<String> {
    let point = transcript::Point {
        letter: cell.x,
        number: cell.y,
    };
    (size <= LETTERS && cell.y < size).then(|| point.name())?
}

/// Whether a text says which notation it is in, as all but a move list do.
pub fn has_signature(text: &str) -> bool {
    sgf::is_sgf(text) || psq::is_psq(text) || links::is_link(text)
}

/// The notation is told from the contents.
pub fn read(text: &str, bare: BareList) -> Result<Transcript, Error> {
    if sgf::is_sgf(text) {
        sgf::read(text)
    } else if psq::is_psq(text) {
        psq::read(text)
    } else if links::is_link(text) {
        links::read(text)
    } else {
        move_list::read(text, bare)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Sgf,
    MoveList,
    HexWorld,
}

impl Notation {
    pub const ALL: [Self; 3] = [Self::Sgf, Self::MoveList, Self::HexWorld];

    /// `None` unless the text reads back as the same game. Only SGF holds variations and results.
    pub fn write<G: Transcribable>(self, game: &G) -> Option<String> {
        let transcript = game.to_transcript()?;
        let text = match self {
            Self::Sgf => sgf::write(&transcript)?,
            Self::MoveList => move_list::write(&transcript)?,
            Self::HexWorld => links::write_hexworld(&transcript)?,
        };
        let bare = BareList {
            kind: Some(transcript.kind),
            size: None,
        };
        let read_back = G::replay(&mut read(&text, bare).ok()?)
            .ok()?
            .to_transcript()?;
        let keeps_all_moves =
            self != Self::Sgf || read_back.move_count() == transcript.move_count();
        (keeps_all_moves && read_back.is_same_game_as(&transcript)).then_some(text)
    }
}
