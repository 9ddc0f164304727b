//! What is said at a table, in English and Italian.

use crate::app::language::messages;
pub use crate::app::text::*;

messages! {
    online: "Online", "Online";
    online_options: "Options for Online", "Opzioni per Online";
    allow_assist: "Allow Assist and hints", "Permetti aiuti e suggerimenti";
    host_starts: "Wait for me to start the game", "Aspetta che sia io a dare il via";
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
    back_to_table: "Back to the table", "Torna al tavolo";
    next_game: "Next game", "Partita successiva";
    ask_takeback: "Ask to take back", "Chiedi di ritirare";
    asks_to_take_back(name): "{name} asks to undo a move", "{name} chiede di annullare una mossa";
    asks_to_take_back_several(name, count): "{name} asks to undo {count} moves",
        "{name} chiede di annullare {count} mosse";
    awaiting_consent: "Take-back: the others decide", "Ritiro: decidono gli altri";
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
