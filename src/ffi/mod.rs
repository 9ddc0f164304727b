//! HexLib: the seven C functions of `hexc.h`, the environment that sets them up, and `HEX.OUT`.

// `no_mangle` is what needs this. No function takes a pointer.
#![allow(unsafe_code)]

use std::env;
use std::ffi::c_int;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::str::FromStr;
use std::sync::{LazyLock, Mutex, PoisonError};

use crate::hex::contest::Library;
use crate::hex::{Board, Level};

static GAME: LazyLock<Mutex<(Library, File)>> = LazyLock::new(|| {
    Mutex::new(start().unwrap_or_else(|why| {
        // None of the functions can return an error, and there is no game to play.
        let _ = writeln!(io::stderr(), "HexLib: {why}");
        std::process::exit(2)
    }))
});

fn setting<T: FromStr<Err: Display>>(name: &str, default: T) -> Result<T, String> {
    let text = env::var_os(name).filter(|text| !text.is_empty());
    text.map_or(Ok(default), |text| {
        text.to_string_lossy()
            .parse()
            .map_err(|why| format!("{name}: {why}"))
    })
}

fn start() -> Result<(Library, File), String> {
    let library = Library::new(
        setting("HEX_POSITION", Board::default())?,
        setting("HEX_LEVEL", Level::Middle)?,
        setting("HEX_SEED", 1)?,
    );
    let path = env::var_os("HEX_OUT")
        .filter(|path| !path.is_empty())
        .unwrap_or("HEX.OUT".into());
    Ok((
        library,
        File::create(&path).map_err(|why| format!("cannot write {}: {why}", path.display()))?,
    ))
}

/// Acts on the library, and writes what that adds to the record. A panic stops here, as `None`.
fn with<T>(act: impl FnOnce(&mut Library) -> T) -> Option<T> {
    let guarded = AssertUnwindSafe(|| {
        let (library, file) = &mut *GAME.lock().unwrap_or_else(PoisonError::into_inner);
        let result = act(library);
        if let Err(why) = file.write_all(std::mem::take(&mut library.record).as_bytes()) {
            let _ = writeln!(io::stderr(), "HexLib: cannot write the record: {why}");
        }
        result
    });
    catch_unwind(guarded).ok()
}

fn number(ask: impl FnOnce(&Library) -> Option<usize>) -> c_int {
    with(|library| ask(library))
        .flatten()
        .map_or(-1, |number| number as c_int)
}

#[unsafe(no_mangle)]
extern "C" fn GetMax() -> c_int {
    number(|library| Some(library.board.size()))
}

#[unsafe(no_mangle)]
extern "C" fn LookAtBoard(row: c_int, column: c_int) -> c_int {
    number(|Library { board, .. }| {
        Some(
            board
                .owner(board.at(row.into(), column.into())?)
                .map_or(0, |side| 1 + side as usize),
        )
    })
}

#[unsafe(no_mangle)]
extern "C" fn PutHex(row: c_int, column: c_int) {
    with(|library| library.put(row.into(), column.into()));
}

#[unsafe(no_mangle)]
extern "C" fn MakeLibMove() {
    with(Library::make_move);
}

#[unsafe(no_mangle)]
extern "C" fn GetRow() -> c_int {
    number(|library| Some(library.board.row_and_column(library.last?).0))
}

#[unsafe(no_mangle)]
extern "C" fn GetColumn() -> c_int {
    number(|library| Some(library.board.row_and_column(library.last?).1))
}

#[unsafe(no_mangle)]
extern "C" fn GameIsOver() -> c_int {
    number(|library| Some(library.winner.map_or(0, |side| 2 + side as usize)))
}
