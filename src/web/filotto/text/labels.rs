//! Controls, and what the page says about the game.

use crate::Rules;
use crate::bot::Level;
use crate::game::Preset;
use crate::web::language::{Language, grouped, messages};
use crate::web::shell::text::{beginner, casual, master, strong};

messages! {

    whole_board: "Whole board", "Tutta la scacchiera";
    go_to: "Go to x y", "Vai a x y";
    go: "Go", "Vai";

    player(number): "Player {number}", "Giocatore {number}";
    win(names): "Winners: {names}", "Vincono: {names}";
    win_with_others(names, others): "Winners: {names} and {others} more", "Vincono: {names} e altri {others}";
    drawn: "Draw: the board is full", "Patta: la scacchiera è piena";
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
    bad_cells: "Bad cells", "Caselle cattive";
    good_and_bad: "Both good and bad", "Sia buone sia cattive";
    selection: "Selected block’s good cells", "Buone per il blocco scelto";
    blocks: "Blocks", "Blocchi";
    previous_block: "Previous block", "Blocco precedente";
    next_block: "Next block", "Blocco successivo";
    block_of(index, count, stones): "Block {index} of {count} · {stones}", "Blocco {index} di {count} · {stones}";
    no_blocks: "The board is empty", "La scacchiera è vuota";

    erased(cell): "Erased {cell}", "Tolta {cell}";
    script_step(count): "Script, {count} edits", "Script, {count} modifiche";
    stroke_step(count): "Stroke, {count} edits", "Tratto, {count} modifiche";

    console: "Console", "Console";
    resize_console: "Console’s height", "Altezza della console";
    script: "Script", "Script";
    script_hint: "Type, paste or drop a script. Ctrl+Enter runs it.", "Scrivi, incolla o trascina uno script. Ctrl+Invio lo esegue.";
    replace_script: "Type or paste here to replace it.", "Scrivi o incolla qui per sostituirlo.";
    pasted_text: "Pasted text", "Testo incollato";
    earlier_script: "Bring back the earlier script", "Riprendi lo script di prima";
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
    win_length: "Winning length h", "Fila vincente h";
    starter: "Who starts", "Chi comincia";
    any_numbers: "Any n, k and h", "n, k e h a piacere";
    nobody_can_win: "h is more than n, so nobody can win.", "h supera n: nessuno può vincere.";

    file_kinds: "A saved game, a Gomocup .psq record or a script", "Una partita salvata, un file .psq di Gomocup o uno script";


    export_script: "Export script", "Esporta script";
    about_script: "The position, as a plain script", "La posizione, come semplice script";
}

pub fn rules(rules: Rules) -> String {
    let (language, [n, k, h]) = (
        Language::current(),
        [rules.size(), rules.players(), rules.win_length()].map(grouped),
    );
    let board = if rules.size() < 10_000 {
        format!("{n} × {n}")
    } else {
        format!("n = {n}")
    };
    let players = if rules.players() == 1 {
        language.pick("player", "giocatore")
    } else {
        language.pick("players", "giocatori")
    };
    // It wraps only between its parts.
    let parts = format!(
        "{board} ·\n{k} {players} ·\n{h} {}",
        language.pick("in a row", "in fila")
    );
    parts.replace(' ', "\u{a0}").replace('\n', " ")
}

pub fn levels() -> [&'static str; Level::ALL.len()] {
    [beginner(), casual(), strong(), master()]
}

/// `None` is a game with numbers of its own.
pub fn preset(preset: Option<Preset>) -> &'static str {
    let (english, italian) = match preset {
        Some(Preset::TicTacToe) => ("Tic-tac-toe", "Tris"),
        Some(Preset::Gomoku) => ("Gomoku", "Gomoku"),
        Some(Preset::Endless) => ("Endless gomoku", "Gomoku infinito"),
        Some(Preset::ThreePlayers) => ("Three players", "Tre giocatori"),
        Some(Preset::FourPlayers) => ("Four players", "Quattro giocatori"),
        None => ("Custom", "Personalizzata"),
    };
    Language::current().pick(english, italian)
}
