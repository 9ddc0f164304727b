//! What is said at a table, in English and Italian.

use crate::app::language::messages;
pub use crate::app::text::*;
use crate::play::Exit;

messages! {
    online: "Online", "Online";
    online_options: "Options for Online", "Opzioni per Online";
    allow_assist: "Allow Assist and hints", "Permetti aiuti e suggerimenti";
    host_starts: "Wait for me to start the game", "Aspetta che sia io a dare il via";
    in_one_sitting: "Play it now: a bot may stand in for whoever leaves",
        "Si gioca adesso: un bot può sostituire chi se ne va";
    too_many_seats(most): "An online table has at most {most} seats.",
        "Un tavolo online ha al massimo {most} posti.";
    needs_server: "Online play needs filotto-server, and this site has only the pages.",
        "Per giocare online serve filotto-server, e questo sito ha solo le pagine.";
    unreachable: "The server cannot be reached. Online play needs a connection to it.",
        "Il server non è raggiungibile. Per giocare online serve una connessione.";
    server_is_busy: "The server is at its limit. Try again in a minute.",
        "Il server è al limite. Riprova tra un minuto.";
    too_late: "The game has moved on, so that was refused",
        "La partita è andata avanti, e la richiesta è stata rifiutata";
    unknown_event: "The server is newer than this page. Reload it.",
        "Il server è più recente di questa pagina. Ricaricala.";
    other_game: "This table is for another game. Open the link that its host has.",
        "Questo tavolo è per un altro gioco. Apri il link di chi lo ha creato.";

    table: "Table", "Tavolo";
    invitation: "Invitation", "Invito";
    qr_code: "The invitation as a QR code", "L’invito come codice QR";
    about_invitation: "Whoever opens this can take a free seat, or watch.",
        "Chi lo apre può prendere un posto libero, o guardare.";
    only_this_computer:
        "This address works only on this computer. To let others in, start the server with \
            --address 0.0.0.0 and open it by this computer’s network address.",
        "Questo indirizzo funziona solo su questo computer. Per far entrare altri, avvia il \
            server con --address 0.0.0.0 e aprilo con l’indirizzo di rete di questo computer.";
    your_name: "Your name", "Il tuo nome";
    sit_down: "Sit down", "Siediti";
    only_watch: "I only want to watch", "Voglio solo guardare";
    host: "Host", "Organizzatore";
    played_now(wait): "This game is played now. If you are away on your turn for {wait}, the \
            others can have a bot move for you.",
        "Questa partita si gioca adesso. Se al tuo turno manchi per {wait}, gli altri possono far \
            muovere un bot per te.";
    played_over_days(wait): "This game can be played over days, and no bot moves for you. If a \
            turn of yours lasts {wait}, the others can claim the game.",
        "Questa partita può durare giorni, e nessun bot muove per te. Se un tuo turno dura {wait}, \
            gli altri possono reclamare la partita.";
    played_by_the_clock: "No bot moves for you, and your clock runs while you are away.",
        "Nessun bot muove per te, e il tuo orologio corre anche quando non ci sei.";
    days(count): "{count} days", "{count} giorni";
    hours(count): "{count} hours", "{count} ore";
    minutes(count): "{count} minutes", "{count} minuti";
    seconds(count): "{count} s", "{count} s";
    bad_name(most): "A name has 1 to {most} characters.", "Un nome ha da 1 a {most} caratteri.";
    table_is_full: "Every seat is taken. You can watch.", "I posti sono tutti presi. Puoi guardare.";
    free_seat: "Free seat", "Posto libero";
    bot_level: "The bot’s level", "Livello del bot";
    add_bot: "Add a bot", "Aggiungi un bot";
    leave_seat: "Leave", "Alzati";
    other_device: "Play on another device", "Gioca su un altro dispositivo";
    seat_link: "Private link to your seat", "Link privato al tuo posto";
    about_seat_link: "Open this there. Whoever has it can move for you.",
        "Aprilo lì. Chiunque lo abbia può muovere per te.";
    seat_unsaved: "This browser cannot keep your seat. Save its private link, under Table.",
        "Questo browser non può ricordare il tuo posto. Salva il link privato, in Tavolo.";
    save_seat_link: "This browser’s storage is full or switched off, so a reload would lose your \
            seat. Keep this link, which brings it back.",
        "La memoria di questo browser è piena o disattivata, e ricaricando perderesti il posto. \
            Conserva questo link, che te lo restituisce.";
    lost_seat: "If one of these seats is yours, the host can give it back to you.",
        "Se uno di questi posti è tuo, chi ha creato il tavolo può restituirtelo.";
    give_back: "Give back", "Restituisci";
    really_give_back(name): "Make a new link to the seat of {name}? The old one stops working, and \
            everyone is told.",
        "Creare un nuovo link al posto di {name}? Quello vecchio non varrà più, e tutti lo sapranno.";
    link_for(name): "Send this to {name} alone", "Mandalo solo a {name}";
    given_back(name): "The host has made a new link to the seat of {name}",
        "Chi ha creato il tavolo ha fatto un nuovo link al posto di {name}";
    seat_reissued: "The host has made a new link to your seat. Ask them for it, to play on.",
        "Chi ha creato il tavolo ha fatto un nuovo link al tuo posto. Chiediglielo per continuare.";
    could_not_leave: "The server could not be told, so the others may still wait for you. Open the \
            invitation again to resign.",
        "Non è stato possibile avvisare il server, e gli altri forse ti aspettano ancora. Riapri \
            l’invito per abbandonare.";
    really_leave: "Delete this for good? If you are still playing it, you resign.",
        "Eliminare per sempre? Se stai ancora giocando, abbandoni la partita.";
    unknown_link: "This link is not an invitation or a game. It may be mistyped or cut off.",
        "Questo link non è un invito né una partita. Forse è sbagliato o incompleto.";
    server_has_lost_moves(list): "The server no longer has this game’s last moves. A copy with \
            them is under {list}.",
        "Il server non ha più le ultime mosse di questa partita. Una copia che le contiene è in {list}.";

    seated_already: "This browser has a seat here already, and keeps it",
        "Questo browser ha già un posto qui, e lo tiene";
    bad_seat_link: "This link has no seat. It may have been cut off.",
        "Questo link non ha un posto. Forse è incompleto.";
    removed: "The host has freed your seat.", "Chi ha creato il tavolo ha liberato il tuo posto.";

    being_played: "Being played", "In gioco";
    has_ended: "Ended: open it for the result", "Finita: aprila per il risultato";
    rematch_has_begun: "A rematch has begun", "È cominciata la rivincita";
    expired: "Expired", "Scaduta";

    you: "you", "tu";
    connected: "connected", "in linea";
    away: "away", "assente";
    lent: "away: a bot plays", "assente: gioca un bot";
    moves_by_a_bot(count): "moves by a bot: {count}", "mosse di un bot: {count}";
    by_a_stand_in: "by a bot", "di un bot";
    by_new_link: "by new link", "col nuovo link";
    with_new_link(exit): "{exit}, after the host made a new link to that seat",
        "{exit}, dopo un nuovo link a quel posto";
    may_be_claimed: "Move soon: the others can now claim the game",
        "Muovi presto: gli altri possono ormai reclamare la partita";
    has_new_link: "new link from the host", "link rinnovato";

    connecting: "Connecting…", "Connessione…";
    reconnecting: "No connection. Trying again…", "Nessuna connessione. Riprovo…";
    sending: "Sending your move…", "Invio la tua mossa…";
    sending_again: "Your move is not through. Trying again…", "La mossa non è arrivata. Riprovo…";
    no_such_table: "The server has no such table. It may have expired",
        "Il server non ha questo tavolo. Può essere scaduto";
    too_many_watchers: "Too many are watching. Waiting for room…",
        "Troppi spettatori. Aspetto che ci sia posto…";
    seats_free(count): "Seats still free: {count}", "Posti ancora liberi: {count}";
    waiting_for_host: "Waiting for the start", "In attesa del via";
    your_turn: "Your turn", "Tocca a te";
    to_move_but_away(name): "{name} is away", "{name} è assente";
    lend: "Let a bot play", "Fai giocare un bot";
    lend_later(seconds): "A bot can take over in {seconds} s", "Un bot può subentrare tra {seconds} s";
    stood_in_once: "A bot made your last move while you were away",
        "Un bot ha fatto la tua ultima mossa mentre non c’eri";
    stood_in(count): "A bot made your last {count} moves while you were away",
        "Un bot ha fatto le tue ultime {count} mosse mentre non c’eri";
    claim: "Claim the game", "Reclama la partita";
    stayed_away(name): "{name} did not move in time", "{name} non ha mosso in tempo";
    will_be_sent: "Your move is kept, and will be sent", "La tua mossa è al sicuro, e verrà inviata";
    clocks_unconfirmed: "The clocks may still be running", "Gli orologi forse corrono ancora";
    new_move: "There is a new move", "C’è una nuova mossa";
    latest_move: "Latest move", "Ultima mossa";
    back_to_table: "Back to the table", "Torna al tavolo";
    next_game: "Next game", "Partita successiva";
    ask_takeback: "Ask to take back", "Chiedi di ritirare";
    asks_to_take_back(name): "{name} asks to undo a move", "{name} chiede di annullare una mossa";
    asks_to_take_back_several(name, count): "{name} asks to undo {count} moves",
        "{name} chiede di annullare {count} mosse";
    awaiting_consent: "Take-back: the others decide", "Ritiro: decidono gli altri";
    answer_awaited: "Take-back asked", "Ritiro richiesto";
    takeback_lapsed: "No take-back: the game has moved on", "Niente ritiro: la partita è andata avanti";
    withdraws_request(name): "{name} no longer asks for a take-back",
        "{name} non chiede più il ritiro";
    allow: "Allow", "Accetta";
    refuse: "Refuse", "Rifiuta";
    cancel: "Cancel", "Annulla";
    keeps_move(name): "No take-back, says {name}", "Niente ritiro, dice {name}";
    taken_back(number): "The game is back before move {number}",
        "La partita è tornata a prima della mossa {number}";

    not_connected: "There is no connection to the table", "Non c’è connessione con il tavolo";
    not_started: "The game has not started", "La partita non è cominciata";
    you_are_watching: "You are watching", "Stai guardando";
    not_your_turn: "It is not your turn", "Non tocca a te";
    move_refused: "The game had moved on, so your move was not made",
        "La partita era andata avanti, e la tua mossa non è stata fatta";
    back_to_the_game: "This is the game as it is now", "Questa è la partita com’è adesso";
    no_assist: "This table has no Assist or hints", "Questo tavolo non ha aiuti né suggerimenti";
    study_later: "A live game can be studied once it is over",
        "Una partita online si può studiare quando è finita";
    only_the_server: "A live game cannot be changed", "Una partita online non si può modificare";
    studying_a_copy: "This is a copy of the live game", "Questa è una copia della partita online";
}

/// At a table, a forfeit is a game that the others have claimed.
pub fn exit_from_table(name: &str, why: Exit) -> String {
    match why {
        Exit::Forfeited => stayed_away(name),
        Exit::Resigned | Exit::OutOfTime => exit(name, why),
    }
}

/// In the largest unit that gives at least two, rounded down.
pub fn wait(milliseconds: u64) -> String {
    const MINUTE: u64 = 60;
    const HOUR: u64 = 60 * MINUTE;
    const DAY: u64 = 24 * HOUR;
    match milliseconds / 1000 {
        count if count >= 2 * DAY => days(count / DAY),
        count if count >= 2 * HOUR => hours(count / HOUR),
        count if count >= 2 * MINUTE => minutes(count / MINUTE),
        count => seconds(count),
    }
}
