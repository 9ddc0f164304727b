//! What more than one page says, in English and Italian.

use super::language::{grouped, messages};
use super::{Panel, Site};
use crate::play::history::record::{MAX_NAME_LENGTH, Unreadable, VERSION};
use crate::play::{Exit, TimeControl};

messages! {
    new_game: "New game", "Nuova partita";
    games: "Games", "Partite";
    share: "Share", "Condividi";
    help: "Help", "Aiuto";
    panels: "Panels", "Pannelli";
    dismiss: "Dismiss", "Chiudi l’avviso";
    view: "View", "Vista";
    zoom_in: "Zoom in", "Ingrandisci";
    zoom_out: "Zoom out", "Riduci";
    fit: "Fit", "Adatta";
    board: "Board. Arrow keys move the cursor, and Enter places a stone.",
        "Scacchiera. Le frecce muovono il cursore e Invio mette una pedina.";

    to_move(name): "{name} to move", "Tocca a {name}";
    wins(name): "{name} wins", "Vince {name}";
    rematch: "Rematch", "Rivincita";
    take_back: "Take back", "Ritira";
    placing(name): "Placing stones of {name}", "Metti pedine di {name}";
    erasing: "Erasing stones", "Togli pedine";
    tap_again(cell): "Tap {cell} again to confirm", "Tocca ancora {cell} per confermare";
    game_is_over: "The game is over", "La partita è finita";
    free: "free", "libera";
    occupied(cell, name): "{cell} is occupied by {name}", "{cell} è occupata da {name}";
    players: "Players", "Giocatori";
    mode: "Mode", "Modalità";
    play: "Play", "Gioca";
    edit: "Edit", "Modifica";
    undo: "Undo", "Annulla";
    redo: "Redo", "Ripeti";
    eraser: "Eraser", "Gomma";
    winner: "won", "ha vinto";
    give_turn(name): "Give the turn to {name}", "Passa il turno a {name}";
    place_for(name): "Place stones of {name}", "Metti pedine di {name}";
    highlights: "Highlights", "Evidenzia";
    inspector: "Inspector", "Analisi";
    console: "Console", "Console";
    answer: "Answer", "Soluzione";
    map: "Map", "Mappa";
    city: "City", "Città";
    point: "Point", "Punto";

    moves: "Moves", "Mosse";
    remove: "Remove", "Rimuovi";
    stop: "Stop", "Ferma";
    open_file: "Open file", "Apri file";
    copied: "Copied", "Copiato";
    start: "Start", "Comincia";
    copy_of(title): "{title} (copy)", "{title} (copia)";
    open: "Open", "Apri";
    paste_here: "Paste here, or type", "Incolla qui, o scrivi";
    open_text: "Read it", "Leggi";
    open_now: "current", "aperta";
    delete: "Delete", "Elimina";
    unreadable: "A save that cannot be read", "Un salvataggio illeggibile";
    rescue: "Download it as it is", "Scaricalo così com’è";

    link: "Link", "Link";
    copy_link: "Copy link", "Copia link";
    save_file: "Save file", "Salva file";
    export_picture: "Export picture", "Esporta immagine";
    about_picture: "The view, as a PNG", "La vista, in PNG";

    over_limit(megabytes): "That is over the page’s limit of {megabytes} MB.",
        "Supera il limite di {megabytes} MB della pagina.";
    cannot_read(name): "The browser could not read “{name}”.",
        "Il browser non è riuscito a leggere “{name}”.";
    workbook(name): "“{name}” is a spreadsheet’s own file. Labels opens it once it is saved as CSV.",
        "“{name}” è il file di un foglio di calcolo. Labels lo apre se lo salvi come CSV.";
    not_text(name): "“{name}” is not text in UTF-8, or in UTF-16 with a byte-order mark.",
        "“{name}” non è un testo in UTF-8, né in UTF-16 con BOM.";
    cannot_copy: "The browser did not allow copying. Select it and copy it, or download it.",
        "Il browser non ha permesso di copiare. Selezionalo e copialo, o scaricalo.";
    not_saved: "The browser’s storage is full or denied, so changes are not being saved.",
        "La memoria del browser è piena o negata: le modifiche non vengono salvate.";
    session_unread:
        "The browser’s storage could not be read when this page opened. Reload to get back what \
            this tab had open.",
        "All’apertura non è stato possibile leggere la memoria del browser. Ricarica per riavere \
            ciò che era aperto in questa scheda.";
    list_incomplete: "The browser’s storage cannot be read, so what it holds is not listed.",
        "La memoria del browser non si può leggere, perciò il suo contenuto non è elencato.";
    storage_refused: "The browser’s storage refused that. Nothing in it has changed.",
        "La memoria del browser ha rifiutato l’operazione. Non vi è cambiato nulla.";
    cut_off: "it ends too early, so a part of it is missing",
        "finisce troppo presto, perciò ne manca una parte";
    bad_syntax(line, column): "it is damaged at line {line}, column {column}",
        "è danneggiato alla riga {line}, colonna {column}";
    bad_json(detail): "it is not a well-formed record ({detail})",
        "non è un documento ben formato ({detail})";
    newer(version, known):
        "it has format version {version}, and this page reads up to version {known}; reload to \
            update it",
        "ha la versione {version} del formato, e questa pagina legge fino alla {known}; ricaricala \
            per aggiornarla";
    long_name(most): "a title or a name in it has over {most} characters",
        "un titolo o un nome supera i {most} caratteri";
    bad_size(size, most): "its size is {size}; expected 1 to {most}",
        "il lato è {size}; serve un numero da 1 a {most}";
    damaged_link: "the link is cut off or damaged; ask for all of it, or for the file",
        "il link è troncato o danneggiato; chiedilo per intero, o chiedi il file";

    keyboard: "Keyboard", "Tastiera";
    key_undo: "Undo, redo; also Ctrl+Z and Ctrl+Y", "Annulla, ripeti; anche Ctrl+Z e Ctrl+Y";
    key_deselect: "Clear the selection", "Togli la selezione";
    key_erase: "Erase a stone, in Edit mode", "Togli una pedina, in Modifica";

    pages: "Pages", "Pagine";
    close: "Close", "Chiudi";
    offline: "That page has not been opened here before, and there is no connection",
        "Quella pagina non è mai stata aperta qui, e non c’è connessione";
    undone_to(title): "Undo has gone back to what was open before: {title}. Redo returns.",
        "Annulla è tornato a ciò che era aperto prima: {title}. Ripeti torna avanti.";
    redone_to(title): "Redo has gone on to what was opened next: {title}. Undo returns.",
        "Ripeti è passato a ciò che è stato aperto dopo: {title}. Annulla torna indietro.";
    another_line: "Another line that was played from here", "Un’altra variante giocata da qui";
    or: "or", "oppure";
    one_step: "step", "passo";
    many_steps: "steps", "passi";
    stone: "stone", "pedina";
    many_stones: "stones", "pedine";
    busy: "The board is busy. Wait, or stop the script.",
        "La scacchiera è occupata. Aspetta, o ferma lo script.";
    cannot_open(why): "That cannot be opened: {why}.", "Impossibile aprirlo: {why}.";
    unreadable_save(why, list): "A save cannot be read: {why}. It is kept, under {list}.",
        "Un salvataggio è illeggibile: {why}. È conservato in {list}.";
    save_is_gone: "That save has been deleted.", "Quel salvataggio è stato eliminato.";
    saved_as_copy(list): "Another tab changed this too. Both versions are kept, under {list}.",
        "Anche un’altra scheda ha fatto modifiche. Le due versioni sono in {list}.";
    past_limits: "it is larger than the page’s limits", "supera i limiti della pagina";
    not_a_record: "it is not a record of Filotto", "non è un salvataggio di Filotto";
    other_page(page): "it belongs on the {page} page", "va aperto nella pagina {page}";
    bad_step(number): "step {number} of its history cannot be made",
        "il passo {number} della sua storia è impossibile";
    parts_disagree: "its parts do not fit together", "le sue parti non concordano";
    history_is_full: "The history is full, at 10,000 steps. Start again from an export.",
        "La storia è piena, con 10.000 passi. Ricomincia da un’esportazione.";
    worker_failed: "The search could not run. Start it again, after reloading the page if need be.",
        "La ricerca non è partita. Avviala di nuovo, se serve dopo aver ricaricato la pagina.";
    no_games: "What you do is kept here, in this browser.",
        "Ciò che fai resta qui, in questo browser.";
    game_name: "Title", "Titolo";
    really_delete: "Delete this for good?", "Eliminare per sempre?";
    about_link: "All of it is in the link. No server sees it.",
        "Sta tutto nel link. Nessun server lo vede.";
    too_long_for_link(limit):
        "This needs a link of over {limit} characters. Send the file instead.",
        "Servirebbe un link di oltre {limit} caratteri. Manda invece il file.";
    about_file: "To open here again, as JSON", "Da riaprire qui, in JSON";
    with_history: "Include the history", "Includi la cronologia";
    about_shown: "What you undid, removed or only tried is left out of links and files. A game \
            that is over, reviewed or imported keeps all its own moves.",
        "Ciò che hai annullato, tolto o solo provato resta fuori da link e file. Una partita finita, \
            rivista o importata conserva tutte le sue mosse.";
    about_history: "Whoever gets this can see what you undid, removed or tried.",
        "Chi lo riceve può vedere ciò che hai annullato, tolto o provato.";
    move_list: "History", "Cronologia";
    first_move: "To the start", "All’inizio";
    previous_move: "One step back", "Un passo indietro";
    next_move: "One step on", "Un passo avanti";
    last_move: "To the end", "Alla fine";

    key_board: "Go to the board", "Vai al piano di gioco";
    key_cursor: "There: move the cursor, ten cells with Shift",
        "Lì: muovi il cursore, di dieci con Maiusc";
    key_moves: "Elsewhere: go back and forth by steps", "Altrove: vai avanti e indietro per passi";
    key_zoom: "Zoom in, zoom out, fit", "Ingrandisci, riduci, adatta";
    key_dialogs: "New, help", "Nuovo, aiuto";

    person: "Person", "Persona";
    played_by(name): "Who plays for {name}", "Chi gioca per {name}";
    thinking(name): "{name} is thinking", "{name} sta pensando";
    bots_turn: "It is a bot’s turn", "Tocca a un bot";
    resume: "Resume", "Riprendi";
    hint: "Hint", "Suggerimento";
    seeking_hint: "Looking for a hint", "Cerco un suggerimento";
    hint_best(cells): "Best: {cells}", "Migliori: {cells}";
    hint_wins(cell): "{cell} wins by force", "{cell} vince per forza";
    hint_swap: "Best: swap", "Meglio scambiare";
    beginner: "Beginner bot", "Bot principiante";
    casual: "Casual bot", "Bot dilettante";
    strong: "Strong bot", "Bot forte";
    master: "Master bot", "Bot maestro";

    swap: "Swap", "Scambia";
    resign: "Resign", "Abbandona";
    draw: "Draw", "Patta";
    really_resign(name): "Does {name} resign?", "{name} abbandona?";
    resigns(name): "{name} resigns", "{name} abbandona";
    out_of_time(name): "{name} is out of time", "{name} ha finito il tempo";
    forfeits(name): "{name} forfeits the game", "{name} perde a tavolino";
    clock: "Clock", "Orologio";
    no_clock: "None", "Nessuno";
    minutes_and_increment(minutes, seconds): "{minutes} min, +{seconds} s a move",
        "{minutes} min, +{seconds} s a mossa";
    clock_of(name): "Time left for {name}", "Tempo rimasto a {name}";
    pause: "Pause", "Pausa";
    first_place: "1st", "1º";
    second_place: "2nd", "2º";
    third_place: "3rd", "3º";
    later_place(number): "{number}th", "{number}º";
    place_after_twenty(number): "no. {number}", "{number}º";
    match_after(games): "Match score after {games}", "Punteggio dopo {games}";
    one_game: "game", "partita";
    many_games: "games", "partite";
    one_point: "point", "punto";
    many_points: "points", "punti";
    about_points: "A point for each player who is placed below",
        "Un punto per ogni giocatore che si piazza dopo";
    and_more(count): "and {count} more", "e altri {count}";
}

pub fn exit(name: &str, exit: Exit) -> String {
    match exit {
        Exit::Resigned => resigns(name),
        Exit::OutOfTime => out_of_time(name),
        Exit::Forfeited => forfeits(name),
    }
}

pub fn place(place: u64) -> String {
    match place {
        1 => first_place().into(),
        2 => second_place().into(),
        3 => third_place().into(),
        ..=20 => later_place(place),
        _ => place_after_twenty(place),
    }
}

pub fn match_score(games: u32) -> String {
    match_after(counted(games.into(), one_game(), many_games()))
}

pub fn word_for_points(count: u32) -> &'static str {
    if count == 1 {
        one_point()
    } else {
        many_points()
    }
}

pub fn time_control(control: TimeControl) -> String {
    minutes_and_increment(f64::from(control.seconds) / 60.0, control.increment)
}

/// As a clock shows it. It reaches 0:00 only when the time is gone.
pub fn time_left(milliseconds: u64) -> String {
    let seconds = milliseconds.div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A count with its noun.
pub fn counted(count: u64, one: &str, many: &str) -> String {
    let noun = if count == 1 { one } else { many };
    format!("{} {noun}", grouped(count))
}

pub fn stones(count: u64) -> String {
    counted(count, stone(), many_stones())
}

pub fn branch_length(steps: usize) -> String {
    counted(steps as u64, one_step(), many_steps())
}

pub fn panel(panel: Panel) -> &'static str {
    match panel {
        Panel::Players => players(),
        Panel::Highlights => highlights(),
        Panel::Inspector => inspector(),
        Panel::Moves => moves(),
        Panel::Review => super::review::text::review(),
        Panel::Console => console(),
        Panel::Answer => answer(),
        Panel::Map => map(),
        Panel::City => city(),
        Panel::Point => point(),
        Panel::History => move_list(),
    }
}

pub fn too_large(max_bytes: usize) -> String {
    over_limit(max_bytes / 1_000_000)
}

pub fn unreadable_record(error: &Unreadable) -> String {
    match error {
        Unreadable::CutOff => cut_off().into(),
        Unreadable::Syntax { line, column } => bad_syntax(line, column),
        Unreadable::Json(detail) => bad_json(detail),
        Unreadable::OtherFormat(format) => match format.as_deref().and_then(Site::with_format) {
            Some(site) => other_page(site.title),
            None => not_a_record().into(),
        },
        Unreadable::Newer(found) => newer(found, VERSION),
        Unreadable::LongName => long_name(MAX_NAME_LENGTH),
    }
}
