//! Controls, and what the page says about the game.

use crate::Rules;
use crate::game::Preset;
use crate::web::language::{Language, grouped, messages};

messages! {
    new_game: "New game", "Nuova partita";
    games: "Games", "Partite";
    game: "Game", "Partita";
    share: "Share", "Condividi";
    help: "Help", "Aiuto";
    panels: "Panels", "Pannelli";
    dismiss: "Dismiss", "Chiudi l’avviso";

    board: "Board. Arrow keys move the cursor, and Enter places a stone.",
        "Scacchiera. Le frecce muovono il cursore e Invio mette una pedina.";
    view: "View", "Vista";
    zoom_in: "Zoom in", "Ingrandisci";
    zoom_out: "Zoom out", "Riduci";
    fit: "Fit", "Adatta";
    whole_board: "Whole board", "Tutta la scacchiera";
    go_to: "Go to x y", "Vai a x y";
    go: "Go", "Vai";

    player(number): "Player {number}", "Giocatore {number}";
    to_move(name): "{name} to move", "Tocca a {name}";
    wins(name): "{name} wins", "Vince {name}";
    win(names): "Winners: {names}", "Vincono: {names}";
    win_with_others(names, others): "Winners: {names} and {others} more", "Vincono: {names} e altri {others}";
    drawn: "Draw: the board is full", "Patta: la scacchiera è piena";
    rematch: "Rematch", "Rivincita";
    take_back: "Take back", "Ritira";
    play_on: "Play on", "Continua";
    placing(name): "Placing stones of {name}", "Metti pedine di {name}";
    erasing: "Erasing stones", "Togli pedine";
    running: "Running the script", "Script in corso";
    opening: "Opening the game", "Apro la partita";
    occupied(cell, name): "{cell} is occupied by {name}", "{cell} è occupata da {name}";
    tap_again(cell): "Tap {cell} again to confirm", "Tocca ancora {cell} per confermare";
    future_kept: "The moves that came next are kept, under Games", "Le mosse che seguivano sono conservate in Partite";
    game_is_over: "The game is over", "La partita è finita";
    free: "free", "libera";
    good_for(name): "good for {name}", "buona per {name}";
    bad_for(name): "bad for {name}", "cattiva per {name}";
    good_and_bad_for(name): "good and bad for {name}", "buona e cattiva per {name}";

    players: "Players", "Giocatori";
    mode: "Mode", "Modalità";
    play: "Play", "Gioca";
    edit: "Edit", "Modifica";
    undo: "Undo", "Annulla";
    redo: "Redo", "Ripeti";
    eraser: "Eraser", "Gomma";
    winner: "won", "ha vinto";
    player_number: "Player’s number", "Numero del giocatore";
    give_turn(name): "Give the turn to {name}", "Passa il turno a {name}";
    place_for(name): "Place stones of {name}", "Metti pedine di {name}";
    name_of(number): "Name of player {number}", "Nome del giocatore {number}";
    colour_of(number): "Colour of player {number}", "Colore del giocatore {number}";

    highlights: "Highlights", "Evidenzia";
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

    moves: "Moves", "Mosse";
    move_list: "Move list", "Elenco delle mosse";
    first_move: "Start of the game", "Inizio della partita";
    previous_move: "Previous move", "Mossa precedente";
    next_move: "Next move", "Mossa successiva";
    last_move: "Last move", "Ultima mossa";
    erased(cell): "Erased {cell}", "Tolta {cell}";
    script_step(count): "Script, {count} edits", "Script, {count} modifiche";
    stroke_step(count): "Stroke, {count} edits", "Tratto, {count} modifiche";

    console: "Console", "Console";
    resize_console: "Console’s height", "Altezza della console";
    script: "Script", "Script";
    script_hint: "Type, paste or drop a script. Ctrl+Enter runs it.", "Scrivi, incolla o trascina uno script. Ctrl+Invio lo esegue.";
    replace_script: "Type or paste here to replace it.", "Scrivi o incolla qui per sostituirlo.";
    pasted_text: "Pasted text", "Testo incollato";
    remove: "Remove", "Rimuovi";
    earlier_script: "Bring back the earlier script", "Riprendi lo script di prima";
    run: "Run", "Esegui";
    stop: "Stop", "Ferma";
    open_file: "Open file", "Apri file";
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
    copied: "Copied", "Copiato";

    size: "Board size n", "Lato n";
    player_count: "Players k", "Giocatori k";
    win_length: "Winning length h", "Fila vincente h";
    starter: "Who starts", "Chi comincia";
    any_numbers: "Any n, k and h", "n, k e h a piacere";
    nobody_can_win: "h is more than n, so nobody can win.", "h supera n: nessuno può vincere.";
    start: "Start", "Comincia";

    no_games: "Games that you play are kept here, in this browser.", "Le partite che giochi restano qui, in questo browser.";
    file_kinds: "A saved game, a Gomocup .psq record or a script", "Una partita salvata, un file .psq di Gomocup o uno script";
    game_name: "Name of the game", "Nome della partita";

    copy_of(title): "{title} (copy)", "{title} (copia)";
    open: "Open", "Apri";
    open_now: "current", "in corso";
    delete: "Delete", "Elimina";
    really_delete: "Delete this game for good?", "Eliminare per sempre questa partita?";
    unreadable: "A save that cannot be read", "Un salvataggio illeggibile";
    rescue: "Download it as it is", "Scaricalo così com’è";

    link: "Link", "Link";
    copy_link: "Copy link", "Copia link";
    about_link: "The whole game is in the link. No server sees it.", "Tutta la partita sta nel link. Nessun server la vede.";
    too_long_for_link(limit): "This game needs a link of over {limit} characters. Send the file instead.",
        "Questa partita richiede un link di oltre {limit} caratteri. Manda invece il file.";
    save_file: "Save file", "Salva file";
    about_file: "The game and its history, as JSON", "La partita e la sua storia, in JSON";
    export_script: "Export script", "Esporta script";
    about_script: "The position, as a plain script", "La posizione, come semplice script";
    export_picture: "Export picture", "Esporta immagine";
    about_picture: "The view, as a PNG", "La vista, in PNG";
}

pub fn stones(count: u64) -> String {
    let language = Language::current();
    format!(
        "{} {}",
        grouped(count),
        if count == 1 { language.pick("stone", "pedina") } else { language.pick("stones", "pedine") }
    )
}

pub fn rules(rules: Rules) -> String {
    let (language, [n, k, h]) = (Language::current(), [rules.size(), rules.players(), rules.win_length()].map(grouped));
    let board = if rules.size() < 10_000 { format!("{n} × {n}") } else { format!("n = {n}") };
    let players =
        if rules.players() == 1 { language.pick("player", "giocatore") } else { language.pick("players", "giocatori") };
    // It wraps only between its parts.
    let parts = format!("{board} ·\n{k} {players} ·\n{h} {}", language.pick("in a row", "in fila"));
    parts.replace(' ', "\u{a0}").replace('\n', " ")
}

/// A game's own title, or else its preset's name.
pub fn title(own: &str, rules: Rules) -> &str {
    if own.trim().is_empty() { preset(Preset::of(rules)) } else { own }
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
