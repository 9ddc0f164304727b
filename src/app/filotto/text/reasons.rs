//! What the inspector, the debugger and a comparison say.

use crate::app::language::{grouped, messages};
use crate::app::text::{cannot_open, stones, unreadable_record};
use crate::judge::{Fault, visible};
use crate::play::history::record::Unreadable;
use crate::{Block, Cell, Row};

const PLAYERS_NAMED: usize = 5;

messages! {
    inspect: "Inspect", "Esamina";
    draw_reasons: "Draw the reasons on the board", "Disegna i motivi sulla scacchiera";
    inspector_hint:
        "Point at a cell to see why it is good, or at a stone to see what it holds together.",
        "Indica una casella per sapere perché è buona, o una pedina per sapere che cosa tiene \
            unito.";
    inspecting: "Inspecting: no stone is placed", "Analisi: non si mettono pedine";
    row_of(length, first, last): "a row of {length} from {first} to {last}",
        "una fila di {length} da {first} a {last}";
    good_for_nobody(cell): "{cell} is good for nobody: no stone there would make three in a row.",
        "{cell} non è buona per nessuno: nessuna pedina lì farebbe una fila di tre.";
    good_because(cell, name, row, blocks):
        "{cell} is good for {name}: it would make {row}, drawing on {blocks}.",
        "{cell} è buona per {name}: farebbe {row}, usando {blocks}.";
    wins_at_once: "It wins at once.", "Vince subito.";
    block_at(cell): "the block at {cell}", "il blocco in {cell}";
    blocks_at(cells, last): "the blocks at {cells} and {last}", "i blocchi in {cells} e {last}";
    touches_nothing: "It touches no block.", "Non tocca alcun blocco.";
    would_extend(block): "It would extend {block}.", "Allargherebbe {block}.";
    would_join(blocks): "It would join {blocks}.", "Unirebbe {blocks}.";
    stone_in_no_row(cell, name): "{cell} is a stone of {name}, in no row.",
        "{cell} è una pedina di {name}, in nessuna fila.";
    stone_in_row(cell, name, row): "{cell} is a stone of {name}, in {row}.",
        "{cell} è una pedina di {name}, in {row}.";
    row_wins: "That row wins.", "Quella fila vince.";
    its_block(cell, stones): "It is in the block at {cell}, with {stones}.",
        "Sta nel blocco in {cell}, con {stones}.";
    would_split(parts): "Erasing it would split the block into {parts}.",
        "Toglierla dividerebbe il blocco in {parts}.";
    would_not_split: "Erasing it would not split the block.",
        "Toglierla non dividerebbe il blocco.";
    block_list: "Block list", "Elenco dei blocchi";
    counting: "Counting…", "Conteggio…";
    span(min, max): "{min} to {max}", "da {min} a {max}";
    of_player(stones, number): "{stones} of player {number}", "{stones} del giocatore {number}";
    of_players(stones, numbers): "{stones} of players {numbers}",
        "{stones} dei giocatori {numbers}";

    debug: "Debug", "Debug";
    debugger: "Debugger", "Debugger";
    close_debugger: "Close the debugger", "Chiudi il debugger";
    first_line: "Before the first line", "Prima della prima riga";
    step_back: "Step back", "Passo indietro";
    step_forward: "Step forward", "Passo avanti";
    last_line: "Last line", "Ultima riga";
    script_position: "Position in the script", "Posizione nello script";
    run_to_line: "Run to line", "Esegui fino alla riga";
    after_line(line, text): "After line {line}: {text}", "Dopo la riga {line}: {text}";
    too_long_to_debug(lines):
        "The debugger takes scripts of up to {lines} lines. This one has been run without it.",
        "Il debugger accetta script fino a {lines} righe. Questo è stato eseguito senza.";

    final_board: "This is the board after the whole script. Debug shows it line by line.",
        "Questa è la scacchiera dopo tutto lo script. Debug la mostra riga per riga.";
    left_debugger: "An edit goes at the end of the script, so the debugger has closed",
        "Una modifica va in fondo allo script, perciò il debugger si è chiuso";
    nothing_to_compare:
        "The console has no script yet. Put the one that the other program ran there first.",
        "La console non ha ancora uno script. Mettici prima quello eseguito dall’altro programma.";
    line_player: "The line’s player", "Il giocatore della riga";
    same_block(row): "{row}, with a stone of this block", "{row}, con una pedina di questo blocco";
    stray_line(line): "The line {line} does not belong here.", "La riga {line} non c’entra.";
    blank_line: "A blank line does not belong here.", "Qui non ci va una riga vuota.";
    echo_of_free_cell: "The cell is free, so t prints nothing, not even its own line.",
        "La casella è libera, perciò t non stampa nulla, nemmeno la propria riga.";
    other_position: "This output is from another position. Run the script again to see that one.",
        "Questo output viene da un’altra posizione. Riesegui lo script per vederla.";
    output_not_kept: "The last output was too long to keep. Run the script again to see it.",
        "L’ultimo output era troppo lungo per essere conservato. Riesegui lo script per vederlo.";
    line_to_mend: "Line to mend", "Riga da correggere";
    text_of_line: "Its text", "Il suo testo";
    judges_verdict(verdict): "The judge’s verdict: {verdict}", "Il verdetto del giudice: {verdict}";
    newer_failure: "it comes from a newer version of the judge", "viene da una versione più recente del giudice";
    long_output_kept(size): "The last output is still here ({size}). Compare it again, or paste another.",
        "L’ultimo output è ancora qui ({size}). Confrontalo di nuovo, o incollane un altro.";
    right_output: "Right output", "Output giusto";
    their_output_heading: "Their output", "Il loro output";
    compare: "Compare", "Confronta";
    their_output: "The other program’s output", "L’output dell’altro programma";
    about_compare:
        "Paste what another program prints for the script in the console. Line endings and \
            trailing space do not count. The console goes on showing the right output.",
        "Incolla ciò che un altro programma stampa per lo script nella console. Fine riga e spazi \
            finali non contano. La console continua a mostrare l’output giusto.";
    comparison: "Comparison", "Confronto";
    comparing: "Comparing…", "Confronto in corso…";
    outputs_agree: "The two outputs agree.", "I due output concordano.";
    first_difference(line): "The first difference is at line {line}.",
        "La prima differenza è alla riga {line}.";
    wrong_cells(missing, extra): "Missing (?): {missing}. Extra (!): {extra}.",
        "Mancanti (?): {missing}. In più (!): {extra}.";
    repeated(cell): "The cells are right, but {cell} is listed more than once.",
        "Le caselle sono giuste, ma {cell} compare più volte.";
    wrong_order(first, second):
        "The cells are right, but {first} comes before {second}. Lists go by x, then y, as \
            numbers.",
        "Le caselle sono giuste, ma {first} viene prima di {second}. L’ordine è per x, poi per y, \
            come numeri.";
    wrong_line(expected, found): "Expected {expected}, but found {found}.",
        "Atteso: {expected}. Trovato: {found}.";
    end_of_output: "the end of the output", "la fine dell’output";
    has_won(name, row): "{name} has {row}.", "{name} ha {row}.";
    has_not_won(name, length): "{name} has no row of {length} or more.",
        "{name} non ha file di almeno {length}.";
    missing(cell, why): "{cell} is missing: {why}.", "Manca {cell}: {why}.";
    extra(cell, why): "{cell} is extra: {why}.", "{cell} è in più: {why}.";
    is_off_board: "it is off the board", "è fuori dalla scacchiera";
    is_free: "it is free", "è libera";
    holds_stone(name): "it holds a stone of {name}", "contiene una pedina di {name}";
    would_make(name, row): "{name} would make {row}", "{name} farebbe {row}";
    makes_no_row(name): "{name} would make no row of three there",
        "{name} lì non farebbe una fila di tre";
    others_make_no_row(name): "no player other than {name} would make a row of three there",
        "nessun giocatore diverso da {name} lì farebbe una fila di tre";
    other_block(row): "{row}, but with no stone of this block",
        "{row}, ma senza pedine di questo blocco";
}

pub fn row(row: Row) -> String {
    row_of(grouped(row.length()), row.first, row.last)
}

pub fn debugger_status(line: usize, text: &str) -> String {
    if line == 0 {
        first_line().into()
    } else {
        after_line(line, text)
    }
}

pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let words: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    words.join(", ")
}

/// Names blocks by their first stones.
pub fn named_blocks(firsts: &[Cell]) -> String {
    match firsts {
        [] => String::new(),
        [only] => block_at(only),
        [others @ .., last] => blocks_at(listed(others), last),
    }
}

pub fn size_and_players(block: &Block) -> String {
    let mut players = listed(block.players.iter().take(PLAYERS_NAMED));
    if block.players.len() > PLAYERS_NAMED {
        let unnamed = block.players.len() - PLAYERS_NAMED;
        players += &format!(" +{}", grouped(unnamed as u64));
    }
    if block.players.len() == 1 {
        of_player(stones(block.size), players)
    } else {
        of_players(stones(block.size), players)
    }
}

pub fn unreadable_failure(error: &Unreadable) -> String {
    cannot_open(match error {
        Unreadable::Newer(_) => newer_failure().into(),
        _ => unreadable_record(error),
    })
}

/// What is wrong with another program's answer.
pub fn fault(fault: &Fault) -> String {
    match fault {
        Fault::Cells {
            missing,
            extra,
            off_board,
        } => {
            let extra = extra.len() + off_board.len();
            wrong_cells(grouped(missing.len() as u64), grouped(extra as u64))
        }
        Fault::Repeated(cell) => repeated(cell),
        Fault::Order(first, second) => wrong_order(first, second),
        Fault::Stray(line) if line.trim().is_empty() => blank_line().into(),
        Fault::Stray(line) => stray_line(quoted(line)),
        Fault::EchoOfFreeCell => echo_of_free_cell().into(),
        Fault::Line { expected, found } => wrong_line(
            quoted(expected),
            found.as_deref().map_or(end_of_output().into(), quoted),
        ),
    }
}

fn quoted(line: &str) -> String {
    format!("“{}”", visible(line))
}
