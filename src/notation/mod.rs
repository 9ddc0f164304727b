//! Other programs' records of gomoku and Hex. `docs/reference/notations.md` lists them.
//!
//! Each notation is read into a [`Transcript`], and written from one. `replay` and `transcribe`
//! go between that and a game. Whatever a reader leaves out or assumes becomes a [`Remark`].

mod links;
mod move_list;
mod psq;
mod replay;
mod rif;
mod sgf;
#[cfg(test)]
mod tests;
mod transcribe;
mod transcript;

pub use replay::replay;
pub use sgf::{FACTS, MAX_BYTES, MAX_NODES, MAX_VALUES, encoding_of};
pub use transcribe::{Heading, MAX_EVENTS};
pub use transcript::{DRAW, GameList, Kind, Place, RESULT, Transcript};

use crate::filotto::RowRule;
use crate::play::{Game, Rules};
use transcribe::transcribe;

const BYTE_ORDER_MARK: char = '\u{feff}';
/// With it DOS ended a text file.
const END_OF_FILE_MARK: char = '\u{1a}';

/// How to read a record: which of its games, and what to take it for where it does not say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    /// `None` for gomoku, unless the list has a swap.
    pub kind: Option<Kind>,
    /// `None` for the game's usual size, unless a move needs more.
    pub size: Option<u64>,
    /// `None` for freestyle.
    pub row_rule: Option<RowRule>,
    /// Among the games of a file, from 0.
    pub game: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// It is in none of the notations.
    Unknown,
    /// With its number in SGF, in which Go is 1.
    OtherGame(i64),
    /// It is SGF that names no game, and does not fit gomoku.
    NoGame,
    CutOff,
    /// With the line.
    SgfSyntax(usize),
    /// With a property or a tag that cannot be read, as it is written.
    Value(String),
    /// With the line.
    XmlSyntax(usize),
    /// The file has only this many games.
    NoSuchGame(usize),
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
    /// A game in SGF is past [`MAX_NODES`], [`MAX_VALUES`] or [`MAX_BYTES`].
    SgfTooLarge,
    /// Each of these has what is written there.
    NotAMove(Place, String),
    OffBoard(Place, String),
    Occupied(Place, String),
    MisplacedSwap(Place),
}

/// What someone should know of a record that has opened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remark {
    /// It does not name its game, or names another.
    AssumedGomoku,
    AssumedSize(u64),
    /// It names no encoding, and has letters that depend on one.
    AssumedEncoding,
    /// A `.psq` file names one engine, but not its seat.
    AssumedSeat,
    UnreadableLetters,
    NameCut,
    LastMoveOnStone,
    /// Its moves go on after five in a row.
    PlayedOn,
    /// Its result is not the chain on the board, which stands.
    ResultIgnored,
    /// Its result is not the row on the board, and stands all the same.
    BoardOverruled,
    /// With a result that names no winner, and that the board does not show.
    NoWinner(String),
    /// How many moves were left out.
    MovesAfterEnd(usize),
    /// How many. They are no moves here, and only hand the turn on.
    Passes(usize),
    /// The first number in a list that is not that of the move or the pair of moves after it.
    Misnumbered {
        written: String,
        at: usize,
    },
    /// The names of properties or tags that were left out.
    Unread(Vec<String>),
    /// The same for unknown properties that hold cells, with how many cells they hold.
    UnreadCells(Vec<String>, usize),
    /// The first line with text that is no part of the record.
    StrayText(usize),
    /// The number of the game that was read, from 1, and how many the file has.
    OneOfMany(usize, usize),
}

fn without_marks(text: &str) -> &str {
    text.trim_start_matches(BYTE_ORDER_MARK)
        .trim_end()
        .trim_end_matches(END_OF_FILE_MARK)
}

/// Whether a text says which notation it is in, as all but a move list do.
pub fn has_signature(text: &str) -> bool {
    let text = without_marks(text);
    is_gomoku_alone(text) || sgf::is_sgf(text) || links::is_link(text)
}

/// Whether it is in a notation that has no other game.
pub fn is_gomoku_alone(text: &str) -> bool {
    let text = without_marks(text);
    psq::is_psq(text) || rif::is_rif(text)
}

/// The notation is told from the contents.
pub fn read(text: &str, reading: Reading) -> Result<Transcript, Error> {
    let text = without_marks(text);
    let transcript = if rif::is_rif(text) {
        rif::read(text, reading.game)
    } else if psq::is_psq(text) {
        psq::read(text)
    } else {
        return read_either_game(text, reading);
    };
    completed(transcript?, text, reading)
}

/// The same without the notations that are gomoku's alone, which the Hex page need not load.
pub fn read_either_game(text: &str, reading: Reading) -> Result<Transcript, Error> {
    let text = without_marks(text);
    let transcript = if sgf::is_sgf(text) {
        sgf::read(text, reading)
    } else if links::is_link(text) {
        links::read(text, reading.size)
    } else {
        move_list::read(text, reading)
    };
    completed(transcript?, text, reading)
}

/// For a file in which the game that was asked for cannot be read.
#[inline(always)]
pub fn games_in(text: &str, kind: Kind) -> GameList {
    let text = without_marks(text);
    if kind == Kind::Gomoku && rif::is_rif(text) {
        rif::games_in(text)
    } else {
        sgf::games_in(text)
    }
}

fn completed(
    mut transcript: Transcript,
    text: &str,
    reading: Reading,
) -> Result<Transcript, Error> {
    let game_count = transcript.games.count.max(1);
    if reading.game >= game_count {
        return Err(Error::NoSuchGame(game_count));
    }
    if game_count > 1 {
        transcript
            .remarks
            .push(Remark::OneOfMany(reading.game + 1, game_count));
    }
    if !transcript.names_rule {
        transcript.row_rule = reading.row_rule.unwrap_or_default();
    }
    if text.contains(char::REPLACEMENT_CHARACTER) {
        transcript.remarks.push(Remark::UnreadableLetters);
    }
    Ok(transcript)
}

/// Names that were left out, each once. A message has room for only so many.
#[derive(Default)]
struct UnreadNames(Vec<String>);

impl UnreadNames {
    const MOST: usize = 12;
    const LONGEST: usize = 20;

    fn add(&mut self, name: &str) {
        let name = match self.0.len() {
            ..Self::MOST => name.chars().take(Self::LONGEST).collect(),
            _ if self.0.iter().any(|known| known == name) => return,
            _ => "…".into(),
        };
        if !self.0.contains(&name) {
            self.0.push(name);
        }
    }

    fn listed(self) -> Option<Vec<String>> {
        (!self.0.is_empty()).then_some(self.0)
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
    pub fn write<R>(self, game: &Game<R>) -> Option<String>
    where
        R: Rules + TryFrom<Heading, Error = Error> + TryInto<Heading>,
    {
        let history = game.history();
        let follows_main_line = history.last_on_main_line(history.shown()) == history.main_end();
        let is_ended_at = |step| history.step(step).outcome.is_some();
        let end = match game.outcome() {
            // Whoever reads a notation takes the result from its first line.
            Some(_) => game.played_end(),
            None if follows_main_line && !is_ended_at(history.shown()) => history.shown(),
            // An ending that was only tried out would read back as the game's.
            None if is_ended_at(history.main_end()) => game.played_end(),
            None => history.main_end(),
        };
        let transcript = transcribe(game, end)?;
        let text = match self {
            Self::Sgf => sgf::write(&transcript)?,
            Self::MoveList => move_list::write(&transcript)?,
            Self::HexWorld => links::write_hexworld(&transcript)?,
        };
        let reading = Reading {
            kind: Some(transcript.kind),
            ..Reading::default()
        };
        let read_back: Game<R> = replay(&mut read_either_game(&text, reading).ok()?).ok()?;
        let read_back = transcribe(&read_back, read_back.history().main_end())?;
        let keeps_all_moves =
            self != Self::Sgf || read_back.move_count() == transcript.move_count();
        (keeps_all_moves && read_back.is_same_game_as(&transcript)).then_some(text)
    }
}
