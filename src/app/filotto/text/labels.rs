//! Controls, and what the page says about the game.

use crate::app::filotto::Script;
use crate::app::language::{grouped, messages};
use crate::app::text::{beginner, casual, counted, master, strong};
use crate::app::viewport::ticks;
use crate::filotto::Preset;
use crate::filotto::bot::Level;
use crate::{Cell, Rules};

messages! {
    welcome: "Welcome to Filotto", "Benvenuto in Filotto";
    about_game: "Take turns to place stones, and be the first to get enough of them in a row.",
        "A turno si mette una pedina, e vince chi per primo ne allinea abbastanza.";
    about_welcome_figure: "Stones that touch are a block. Player 1 makes three in a row on a mark.",
        "Le pedine che si toccano sono un blocco. Su un segno, il giocatore 1 fa una fila di tre.";
    play_computer: "Play the computer", "Gioca contro il computer";
    play_together: "Play together", "Gioca in compagnia";
    run_a_script: "Run a script", "Esegui uno script";
    study: "Study", "Studio";
    assist: "Assist", "Aiuti";

    whole_board: "Whole board", "Tutta la scacchiera";
    go_to: "Go to x y", "Vai a x y";
    go: "Go", "Vai";

    player(number): "Player {number}", "Giocatore {number}";
    win(names): "Winners: {names}", "Vincono: {names}";
    win_with_others(names, others): "Winners: {names} and {others} more",
        "Vincono: {names} e altri {others}";
    drawn: "Draw: the board is full", "Patta: la scacchiera è piena";
    for_places: "Play for places: a winner retires, and the others go on",
        "Si gioca per i piazzamenti: chi vince esce, e gli altri continuano";
    takes_place(name, place): "{name} is {place}. The others play on.",
        "{name} si piazza {place}. Gli altri continuano.";
    play_on: "Play on", "Continua";
    running: "Running the script", "Script in corso";
    opening: "Opening the game", "Apro la partita";
    good_for(name): "good for {name}", "buona per {name}";
    bad_for(name): "bad for {name}", "cattiva per {name}";
    good_and_bad_for(name): "good and bad for {name}", "buona e cattiva per {name}";

    player_number: "Player’s number", "Numero del giocatore";
    name_of(number): "Name of player {number}", "Nome del giocatore {number}";
    colour_of(number): "Colour of player {number}", "Colore del giocatore {number}";

    threats: "Threats: someone wins there", "Minacce: lì qualcuno vince";
    opponents: "The other players", "Gli altri giocatori";
    seen_by: "Cells for", "Caselle per";
    whoever_moves: "The player to move", "Chi deve muovere";
    good_cells: "Good cells", "Caselle buone";
    bad_cells: "Bad cells: others want them", "Cattive: le vogliono altri";
    everyones_cells: "Every player’s good cells", "Le buone di ogni giocatore";
    selection: "Selected block’s good cells", "Buone per il blocco scelto";
    blocks: "Blocks", "Blocchi";
    previous_block: "Previous block", "Blocco precedente";
    next_block: "Next block", "Blocco successivo";
    block_of(index, count, stones): "Block {index} of {count} · {stones}",
        "Blocco {index} di {count} · {stones}";
    no_blocks: "The board is empty", "La scacchiera è vuota";

    erased(cell): "Erased {cell}", "Tolta {cell}";
    script_step(count): "Script, {count} edits", "Script, {count} modifiche";
    stroke_step(count): "Stroke, {count} edits", "Tratto, {count} modifiche";

    resize_console: "Console’s height", "Altezza della console";
    script: "Script", "Script";
    script_hint: "Type, paste or drop a script. Ctrl+Enter runs it.",
        "Scrivi, incolla o trascina uno script. Ctrl+Invio lo esegue.";
    replace_script: "Type or paste here to replace it.", "Scrivi o incolla qui per sostituirlo.";
    pasted_text: "Pasted text", "Testo incollato";
    earlier_scripts: "Earlier scripts", "Script precedenti";
    bring_back: "Bring back", "Riprendi";
    about_earlier_scripts: "A script that you replace is kept here, with those of other tabs.",
        "Uno script che sostituisci resta qui, con quelli delle altre schede.";
    run: "Run", "Esegui";
    example: "Example", "Esempio";
    figure: "Figure", "Figura";
    commands: "Commands", "Comandi";
    output: "Output", "Output";
    copy_output: "Copy output", "Copia output";
    download_output: "Download output", "Scarica output";
    clear: "Clear", "Pulisci";
    prompt: "One command", "Un comando";
    diagnostics: "Rejected lines", "Righe rifiutate";
    line(number): "Line {number}", "Riga {number}";
    lines(count): "Lines: {count}", "Righe: {count}";
    more_rejected(count): "And {count} more", "E altre {count}";
    ran(lines, rejected): "Done. Lines of output: {lines}. Lines rejected: {rejected}.",
        "Fatto. Righe di output: {lines}. Righe rifiutate: {rejected}.";
    stopped(line): "Stopped after line {line}", "Fermato dopo la riga {line}";

    size: "Board size n", "Lato n";
    player_count: "Players k", "Giocatori k";
    win_length: "In a row h", "In fila h";
    starter: "Who starts", "Chi comincia";
    any_numbers: "Any board, players and row", "Scacchiera, giocatori e fila a piacere";
    nobody_can_win: "h is more than n, so nobody can win.", "h supera n: nessuno può vincere.";

    file_kinds: "A saved game, SGF, a Gomocup .psq record, a move list or a script",
        "Una partita salvata, SGF, un file .psq di Gomocup, una lista di mosse o uno script";
    one_player: "player", "giocatore";
    many_players: "players", "giocatori";
    cells_a_side(count): "{count} a side", "lato {count}";
    in_a_row(count): "{count} in a row", "{count} in fila";
    tic_tac_toe: "Tic-tac-toe", "Tris";
    gomoku: "Gomoku", "Gomoku";
    endless_gomoku: "Endless gomoku", "Gomoku infinito";
    three_players: "Three players", "Tre giocatori";
    four_players: "Four players", "Quattro giocatori";
    five_players: "Five players", "Cinque giocatori";
    six_players: "Six players", "Sei giocatori";
    custom: "Custom", "Personalizzata";

    export_script: "Export script", "Esporta script";
    about_script: "The position, as a plain script", "La posizione, come semplice script";
    export_figure: "Export figure", "Esporta figura";
    about_figure: "An SVG for a slide, with the highlights that are on", "Un SVG per una slide, con le evidenziazioni attive";
    too_far_apart(columns, rows, most):
        "The stones take {columns} × {rows} cells, and a figure holds at most {most} a side. Zoom in on the part that you want, and export again.",
        "Le pedine occupano {columns} × {rows} caselle, e una figura ne contiene al massimo {most} per lato. Ingrandisci la parte che vuoi, ed esporta di nuovo.";
    figure_title(first, last): "A Filotto position, from {first} to {last}", "Una posizione di Filotto, da {first} a {last}";
    more_players_in_figure(count): "and {count} more, by their numbers", "e altri {count}, con il loro numero";
    legend_good(name): "Good for {name}", "Buona per {name}";
    legend_good_for_someone: "Good for some player", "Buona per qualche giocatore";
    legend_bad(name): "Bad for {name}", "Cattiva per {name}";
    legend_threat: "Someone would win here", "Qui qualcuno vincerebbe";
    legend_winning_row: "Winning row", "Fila vincente";
    legend_block(stone): "The block of {stone}", "Il blocco di {stone}";
    legend_block_good(x, y): "Listed by t {x} {y}", "Elencata da t {x} {y}";
}

pub fn rules(rules: Rules) -> String {
    let size = grouped(rules.size());
    let board = if rules.size() < 10_000 {
        format!("{size} × {size}")
    } else {
        cells_a_side(size)
    };
    let players = counted(rules.players(), one_player(), many_players());
    let parts = [board, players, in_a_row(grouped(rules.win_length()))];
    // It wraps only between its parts.
    parts
        .map(|part| part.replace(' ', "\u{a0}"))
        .join("\u{a0}· ")
}

/// A cell with only the last digits of long coordinates, for a narrow list.
pub fn short_cell(cell: Cell) -> String {
    format!("({}, {})", ticks::label(cell.x, 1), ticks::label(cell.y, 1))
}

pub fn kilobytes(bytes: usize) -> String {
    format!("{} kB", grouped(bytes as u64 / 1000))
}

/// Its file's name, if it has one, and its size.
pub fn about_earlier_script(script: &Script) -> String {
    let size = if script.is_editable {
        lines(grouped(script.text.lines().count() as u64))
    } else {
        kilobytes(script.text.len())
    };
    match &script.file_name {
        Some(name) => format!("{name} · {size}"),
        None => size,
    }
}

pub fn level(level: Level) -> &'static str {
    match level {
        Level::Beginner => beginner(),
        Level::Casual => casual(),
        Level::Strong => strong(),
        Level::Master => master(),
    }
}

/// `None` is a game with numbers of its own.
pub fn preset(preset: Option<Preset>) -> &'static str {
    match preset {
        Some(Preset::TicTacToe) => tic_tac_toe(),
        Some(Preset::Gomoku) => gomoku(),
        Some(Preset::Endless) => endless_gomoku(),
        Some(Preset::ThreePlayers) => three_players(),
        Some(Preset::FourPlayers) => four_players(),
        Some(Preset::FivePlayers) => five_players(),
        Some(Preset::SixPlayers) => six_players(),
        None => custom(),
    }
}
