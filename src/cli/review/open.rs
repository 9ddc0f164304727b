//! Opening any record that the pages open.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use encoding_rs::{Encoding, UTF_8};

use crate::filotto;
use crate::filotto::load::Loader;
use crate::filotto::record::{OpenError, Record};
use crate::hex;
use crate::notation::{self, Kind, Reading};
use crate::play::history::link::{MAX_UNPACKED_BYTES, packed_in_link};
use crate::play::history::record::has_format;
use crate::play::{EDITS_AT_ONCE, Rules};
use crate::text::{self, damaged_link};

pub enum Opened {
    Filotto(Box<filotto::Game>),
    Hex(Box<hex::Game>),
}

/// The game, and what someone should know of its record.
pub fn open(text: &str, reading: Reading) -> Result<(Opened, Vec<String>), String> {
    if text.trim().is_empty() {
        return Err("it is empty".into());
    }
    let text = &packed_in_link(text).map_or(Ok(text.into()), unpack)?;
    let mut remarks = Vec::new();
    let opened = if has_format(text, hex::record::FORMAT) {
        let game = hex::record::load(text).map_err(|error| text::hex::open_error(&error))?;
        Opened::Hex(Box::new(game))
    } else if text.trim_start().starts_with('{') {
        let game = load_filotto(text).map_err(|error| text::filotto::open_error(&error))?;
        Opened::Filotto(Box::new(game))
    } else {
        open_notation(text, reading, &mut remarks).map_err(|error| why_not(text, &error))?
    };
    let terms = match &opened {
        Opened::Filotto(game) => &game.terms,
        Opened::Hex(game) => &game.terms,
    };
    remarks.extend(terms.other_rules.as_ref().map(text::other_rules));
    for (steps, proxy) in [
        (&terms.stand_in_moves, "by a bot, for a player who was away"),
        (&terms.new_link_moves, "with a new link from the host"),
    ] {
        if !steps.is_empty() {
            let numbers = Vec::from_iter(steps.iter().map(|step| step.0.to_string()));
            remarks.push(format!("Steps made {proxy}: {}.", numbers.join(", ")));
        }
    }
    let (kind, size) = match &opened {
        Opened::Filotto(game) => (Kind::Gomoku, game.rules().size()),
        Opened::Hex(game) => (Kind::Hex, game.rules().size()),
    };
    if reading.kind.is_some_and(|given| given != kind) {
        remarks
            .push("The record is of another game than --game says, and was read as that.".into());
    }
    if reading.size.is_some_and(|given| given != size) {
        remarks.push(format!(
            "The record's own size, {size}, counts in place of --size."
        ));
    }
    Ok((opened, remarks))
}

/// A file's text. One in SGF names its own encoding.
pub fn decode(bytes: &[u8]) -> String {
    let (as_utf8, ..) = UTF_8.decode(bytes);
    let own = notation::encoding_of(&as_utf8)
        .and_then(|name| Encoding::for_label_no_replacement(name.as_bytes()));
    own.map_or(as_utf8, |own| own.decode(bytes).0).into()
}

const UNKNOWN: &str = "it is no record that Filotto knows; expected its own JSON or link, SGF, \
                       .psq, RIF, a move list such as h8i9, or a link to Gomocalc or HexWorld";

fn why_not(text: &str, error: &notation::Error) -> String {
    let why = text::records::why_not(error).unwrap_or(UNKNOWN.into());
    match notation::games_in(text, Kind::Gomoku).count {
        ..=1 => why,
        count => format!("{why}; --number chooses among its {count} games"),
    }
}

fn open_notation(
    text: &str,
    reading: Reading,
    remarks: &mut Vec<String>,
) -> Result<Opened, notation::Error> {
    let mut transcript = notation::read(text, reading)?;
    let opened = match transcript.kind {
        Kind::Gomoku => Opened::Filotto(Box::new(notation::replay(&mut transcript)?)),
        Kind::Hex => Opened::Hex(Box::new(notation::replay(&mut transcript)?)),
    };
    remarks.extend(transcript.remarks.iter().map(text::records::remark));
    if transcript.has_assumed_size() {
        remarks.push("--size gives the size, and --game the game of a move list.".into());
    }
    if transcript.games.count > 1 {
        remarks.push("--number chooses another.".into());
    }
    if transcript.names_rule
        && reading
            .row_rule
            .is_some_and(|given| given != transcript.row_rule)
    {
        remarks.push("The record's own rule counts in place of --rule.".into());
    }
    Ok(opened)
}

fn load_filotto(json: &str) -> Result<filotto::Game, OpenError> {
    let mut loader = Loader::new(Record::from_json(json)?)?;
    while !loader.advance(EDITS_AT_ONCE)? {}
    Ok(loader.finish())
}

/// In a page, the browser does this.
fn unpack(packed: &str) -> Result<String, String> {
    let compressed = URL_SAFE_NO_PAD.decode(packed).or(Err(damaged_link()))?;
    let bytes =
        miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&compressed, MAX_UNPACKED_BYTES);
    Ok(String::from_utf8_lossy(&bytes.or(Err(damaged_link()))?).into())
}
