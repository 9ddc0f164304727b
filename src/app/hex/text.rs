//! What this page says, in English and Italian.

use crate::app::language::messages;
pub use crate::app::text::*;
use crate::hex::game::OpenError;
use crate::hex::{BadPosition, Level, MAX_SIZE, Side};

messages! {
    blue: "Blue", "Blu";
    orange: "Orange", "Arancio";
    left_to_right: "left to right", "sinistra e destra";
    top_to_bottom: "top to bottom", "alto e basso";
    greedy: "Greedy bot of 1997", "Bot greedy del 1997";
    middle: "Middle bot", "Bot intermedio";
    next_to_move: "To move", "Tocca a";
    size: "Board size", "Lato";
    swap_rule: "Swap rule", "Regola dello scambio";
    with_swap: "with the swap rule", "con lo scambio";
    yes: "Yes", "Sì";
    no: "No", "No";
    sides_exchanged: "You have changed colours, with your points",
        "Vi siete scambiati i colori, e i punti vi seguono";
    swaps(name): "{name} swaps", "{name} scambia";
    sides_swapped: "The players swap colours", "I giocatori si scambiano i colori";
    placed(stones, name): "Placed {stones} of {name}", "Aggiunta: {stones} di {name}";
    erased(stones): "Erased {stones}", "Rimozione: {stones}";
    groups: "Groups", "Gruppi";
    bridges: "Bridges", "Ponti";
    contest_coordinates: "The contest’s view", "Vista della gara";
    file_kinds: "A saved game, SGF, a move list, a HexWorld link, or a position as rows of x, o and dots",
        "Una partita salvata, SGF, una lista di mosse, un link a HexWorld, o una posizione in righe di x, o e punti";
    export_position: "Export position", "Esporta posizione";
    about_position: "The position, as HexLib takes it", "La posizione, come la vuole HexLib";
    bad_symbol(line, symbol):
        "line {line} has “{symbol}”; expected a saved game, or lines of x, o and dots",
        "la riga {line} ha “{symbol}”; serve una partita salvata, o righe di x, o e punti";
    bad_length(line, length, size):
        "line {line} has a length of {length}; expected {size}, the number of lines",
        "la riga {line} è lunga {length}; deve essere lunga {size}, come il numero di righe";

    about_rules:
        "Each side tries to join the two edges in its colour. They take turns to put a stone on \
            any free cell, and Blue starts. There is never a draw. The bar on a stone points at \
            its side’s edges.",
        "Ognuno cerca di unire i due bordi del suo colore. A turno mettono una pedina su una \
            casella libera, e comincia Blu. Non c’è mai patta. Il tratto su una pedina indica i \
            suoi bordi.";
    about_bridges:
        "A dotted line is a bridge: two free cells, either of which makes the link. If the other \
            side takes one, take the other.",
        "Una linea di punti è un ponte: due caselle libere, e ne basta una per collegare. Se \
            l’avversario ne prende una, prendi l’altra.";
    about_swap:
        "Moving first is a great advantage. Under the swap rule, Orange may take the first stone \
            over instead of moving: it becomes orange, and is mirrored.",
        "Cominciare è un grande vantaggio. Con la regola dello scambio, Arancio può prendersi la \
            prima pedina invece di muovere: diventa arancione, e viene specchiata.";
    about_coordinates:
        "Cells are named as in today’s programs, such as a1, or by row and column, as at IOI 1997.",
        "Le caselle si chiamano come nei programmi di oggi, per esempio a1, o per riga e colonna, \
            come alle IOI del 1997.";
    key_place: "Place a stone", "Metti una pedina";
    key_own: "Hint, Edit mode, swap", "Suggerimento, Modifica, scambia";
}

pub fn side(side: Side) -> &'static str {
    match side {
        Side::First => blue(),
        Side::Second => orange(),
    }
}

pub fn level(level: Level) -> &'static str {
    match level {
        Level::Greedy => greedy(),
        Level::Casual => casual(),
        Level::Middle => middle(),
        Level::Strong => strong(),
        Level::Master => master(),
    }
}

pub fn open_error(error: &OpenError) -> String {
    match error {
        OpenError::Unreadable(error) => unreadable_record(error),
        OpenError::Size(size) => bad_size(size, MAX_SIZE),
        OpenError::Step(number) => bad_step(number),
        OpenError::History => parts_disagree().into(),
    }
}

pub fn bad_position(error: BadPosition) -> String {
    match error {
        BadPosition::Size(size) => bad_size(size, MAX_SIZE),
        BadPosition::Symbol { line, symbol } => bad_symbol(line, symbol),
        BadPosition::Length { line, length, size } => bad_length(line, length, size),
    }
}
