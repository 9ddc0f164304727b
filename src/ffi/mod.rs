//! HexLib: the seven C functions of `hexc.h`, the environment that sets them up, and `HEX.OUT`.
//!
//! No panic crosses into C, and the record is written before each function returns.

// `no_mangle` is what needs this. No function takes a pointer.
#![allow(unsafe_code)]

use std::env;
use std::ffi::{OsString, c_int};
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::str::FromStr;
use std::sync::{LazyLock, Mutex, PoisonError};

use crate::hex::contest::Library;
use crate::hex::{Board, Level, Side};

/// What a function returns off the board, before the library's first move, or after a panic.
const NO_ANSWER: c_int = -1;

// The answers of `LookAtBoard`.
const FREE: c_int = 0;
const PROGRAMS_STONE: c_int = 1;
const LIBRARYS_STONE: c_int = 2;

// The answers of `GameIsOver`.
const NOT_OVER: c_int = 0;
const PROGRAM_HAS_WON: c_int = 2;
const LIBRARY_HAS_WON: c_int = 3;

/// The exit status when a setting is wrong, or the record cannot be created.
const CANNOT_START: i32 = 2;

struct Game {
    library: Library,
    record_file: File,
}

static GAME: LazyLock<Mutex<Game>> = LazyLock::new(|| match Game::start() {
    Ok(game) => Mutex::new(game),
    Err(why) => {
        // None of the functions can return an error, and there is no game to play.
        let _ = writeln!(io::stderr(), "HexLib: {why}");
        std::process::exit(CANNOT_START)
    }
});

impl Game {
    fn start() -> Result<Self, String> {
        let board = setting("HEX_POSITION", Board::default())?;
        let level = setting("HEX_LEVEL", Level::Middle)?;
        let seed = setting("HEX_SEED", 1)?;
        let path = variable("HEX_OUT").unwrap_or("HEX.OUT".into());
        let record_file =
            File::create(&path).map_err(|why| format!("cannot write {}: {why}", path.display()))?;
        Ok(Self {
            library: Library::new(board, level, seed),
            record_file,
        })
    }

    fn flush_record(&mut self) {
        let lines = std::mem::take(&mut self.library.record);
        if let Err(why) = self.record_file.write_all(lines.as_bytes()) {
            let _ = writeln!(io::stderr(), "HexLib: cannot write the record: {why}");
        }
    }
}

/// An empty variable counts as one that is not set.
fn variable(name: &str) -> Option<OsString> {
    env::var_os(name).filter(|text| !text.is_empty())
}

fn setting<T: FromStr<Err: Display>>(name: &str, default: T) -> Result<T, String> {
    let Some(text) = variable(name) else {
        return Ok(default);
    };
    let parsed = text.to_string_lossy().parse();
    parsed.map_err(|why| format!("{name}: {why}"))
}

/// Acts on the library, and writes what that adds to the record. A panic stops here, as `None`.
fn with_library<T>(act: impl FnOnce(&mut Library) -> T) -> Option<T> {
    let guarded = AssertUnwindSafe(|| {
        let mut game = GAME.lock().unwrap_or_else(PoisonError::into_inner);
        let result = act(&mut game.library);
        game.flush_record();
        result
    });
    catch_unwind(guarded).ok()
}

fn ask(question: impl FnOnce(&Library) -> c_int) -> c_int {
    with_library(|library| question(library)).unwrap_or(NO_ANSWER)
}

/// The row and the column of the library's latest move.
fn last_move(library: &Library) -> Option<(usize, usize)> {
    Some(library.board.row_and_column(library.last_move?))
}

#[unsafe(no_mangle)]
extern "C" fn GetMax() -> c_int {
    ask(|library| library.board.size() as c_int)
}

#[unsafe(no_mangle)]
extern "C" fn LookAtBoard(row: c_int, column: c_int) -> c_int {
    ask(|library| {
        let Some(spot) = library.board.at(row.into(), column.into()) else {
            return NO_ANSWER;
        };
        match library.board.owner(spot) {
            None => FREE,
            Some(Side::First) => PROGRAMS_STONE,
            Some(Side::Second) => LIBRARYS_STONE,
        }
    })
}

#[unsafe(no_mangle)]
extern "C" fn PutHex(row: c_int, column: c_int) {
    with_library(|library| library.put(row.into(), column.into()));
}

#[unsafe(no_mangle)]
extern "C" fn MakeLibMove() {
    with_library(Library::make_move);
}

#[unsafe(no_mangle)]
extern "C" fn GetRow() -> c_int {
    ask(|library| last_move(library).map_or(NO_ANSWER, |(row, _)| row as c_int))
}

#[unsafe(no_mangle)]
extern "C" fn GetColumn() -> c_int {
    ask(|library| last_move(library).map_or(NO_ANSWER, |(_, column)| column as c_int))
}

#[unsafe(no_mangle)]
extern "C" fn GameIsOver() -> c_int {
    ask(|library| match library.winner {
        None => NOT_OVER,
        Some(Side::First) => PROGRAM_HAS_WON,
        Some(Side::Second) => LIBRARY_HAS_WON,
    })
}
