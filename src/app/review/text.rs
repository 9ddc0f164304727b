//! What a review says, in English and Italian.

use crate::Player;
use crate::app::language::messages;
use crate::app::text::place;
use crate::review::{Entry, LosingMove, Loss, Mark, Review};

messages! {
    review: "Review", "Revisione";
    close_review: "Close the review", "Chiudi la revisione";
    positions_left(count): "Positions to go: {count}", "Posizioni da esaminare: {count}";
    go_on: "Go on", "Continua";
    no_moves: "There are no moves to review.", "Non ci sono mosse da rivedere.";
    too_long(most): "A review takes games of up to {most} moves.", "La revisione accetta partite fino a {most} mosse.";
    graph: "Each player’s winning chances, move by move", "Le probabilità di vittoria di ogni giocatore, mossa per mossa";
    graph_of_places: "Expected places, with 1st at the top", "Posti attesi, con il 1º in alto";
    chances_of_place(place): "Each player’s chance of taking {place} place:", "Probabilità di ottenere il {place} posto:";
    the_game: "the game", "la partita";
    the_place(place): "{place} place", "il {place} posto";
    lost_at(name, stake, number, action): "{name} lost {stake} at move {number}, {action}.", "{name} ha perso {stake} alla mossa {number}, {action}.";
    losing_since(name, number, action): "{name} has been losing since move {number}, {action}.", "{name} sta perdendo dalla mossa {number}, {action}.";
    lost_through_others(name, stake, number, action): "{name} still had a chance at move {number}, {action}, and lost {stake} through the others’ moves.",
        "{name} era ancora in gioco alla mossa {number}, {action}, e ha perso {stake} per le mosse degli altri.";
    losing_through_others(name, number, action): "{name} still had a chance at move {number}, {action}, and is losing through the others’ moves.",
        "{name} era ancora in gioco alla mossa {number}, {action}, e sta perdendo per le mosse degli altri.";
    lost_before_moving(name, stake): "{name} lost {stake} through the others’ moves, before making one.",
        "{name} ha perso {stake} per le mosse degli altri, prima di muovere.";
    losing_before_moving(name): "{name} was losing through the others’ moves before making one.",
        "{name} stava perdendo per le mosse degli altri già prima di muovere.";
    out_while_ahead(name): "{name} went out while ahead.", "{name} ha lasciato la partita in vantaggio.";
    review_again: "Review again", "Ripeti la revisione";
    proven_here: "This position: proven", "Questa posizione: dimostrata";
    estimate_here: "This position: an estimate", "Questa posizione: una stima";
    no_move_lost: "No move lost the game.", "Nessuna mossa ha perso la partita.";
    none_lost_yet: "The game is not over, and no move has lost it yet.", "La partita non è finita, e nessuna mossa l’ha ancora persa.";
    is_proven: "That is proven.", "È dimostrato.";
    is_estimated: "That is an estimate.", "È una stima.";
    swap: "swap", "scambio";
    inaccuracy: "Inaccuracy", "Imprecisione";
    blunder: "Blunder", "Errore grave";
    missed_win: "Missed win", "Vittoria mancata";
    is_inaccuracy(action, before, after): "{action} is an inaccuracy: from {before} to {after}.", "{action} è un’imprecisione: da {before} a {after}.";
    is_blunder(action, before, after): "{action} is a blunder: from {before} to {after}.", "{action} è un errore grave: da {before} a {after}.";
    misses_win(action, after): "{action} misses a forced win, and leaves {after}.", "{action} manca una vittoria forzata, e lascia {after}.";
    better_was(action): "Better was {action}.", "Meglio {action}.";
    better_was_then(action, line): "Better was {action}, then {line}.", "Meglio {action}, poi {line}.";

    try_again: "Try again", "Riprova";
    try_again_as(name): "Try again as {name}", "Riprova come {name}";
    mistake_of(number, count): "Mistake {number} of {count}", "Errore {number} di {count}";
    find_better(name, action): "{name} played {action}. Find a better move.", "{name} ha giocato {action}. Trova una mossa migliore.";
    judging: "Looking at your move…", "Esamino la tua mossa…";
    same_move: "That is the move of the game.", "Questa è la mossa della partita.";
    best_move: "Yes, that is the best move.", "Sì, questa è la mossa migliore.";
    good_move(chance): "Yes, that is a good move: {chance}.", "Sì, è una buona mossa: {chance}.";
    bad_move(chance): "That leaves only {chance}. There is better.", "Così resta solo {chance}. C’è di meglio.";
    retry: "Retry", "Ritenta";
    show_solution: "Solution", "Soluzione";
    next_mistake: "Next", "Avanti";
    end_practice: "Done", "Fine";
    no_more_mistakes: "That was the last mistake.", "Questo era l’ultimo errore.";

    running_analysis: "Analyse this position", "Analizza questa posizione";
    analysing: "Analysing…", "Analizzo…";
    wins: "wins", "vince";
    loses: "loses", "perde";
    is_lost(name): "{name} has lost, whatever the move. That is proven.", "{name} ha perso, qualunque mossa faccia. È dimostrato.";
    looks_lost(name): "This looks lost for {name}.", "Sembra persa per {name}.";
    options: "Options", "Opzioni";
    thinking_time: "Thinking time", "Tempo per pensare";
    move_numbers: "Move numbers on the stones", "Numeri delle mosse sulle pedine";
    cell_names: "Coordinates such as h8", "Coordinate come h8";

    as_played: "as played", "giocata";
    main_line: "Main line", "Linea principale";
    promote: "Promote", "Promuovi";
    delete_variation: "Delete variation", "Elimina la variante";
    really_delete: "Delete this variation, with all that follows it?", "Eliminare questa variante, con tutto ciò che segue?";
    key_review: "Review, next variation, back to the main line", "Revisione, variante successiva, torna alla linea principale";
}

/// Halves go to the even number, so that two players' chances add up to 100.
pub fn percent(chance: f32) -> String {
    let thousandths = (1000.0 * chance).round();
    format!("{}%", (thousandths / 10.0).round_ties_even() as u32)
}

/// `number` and `action` are the move's.
pub fn losing_move(losing: LosingMove, name: &str, number: usize, action: &str) -> String {
    let stake = match losing.loss {
        Loss::Game => Some(the_game().into()),
        Loss::Place(lost) => Some(the_place(place(lost))),
        Loss::Pending => None,
    };
    let had_a_chance = losing.entry.is_lost_for(losing.entry.mover) == Some(false);
    let sentence = match (stake, losing.is_through_others) {
        (Some(stake), true) if !had_a_chance => return lost_before_moving(name, stake),
        (None, true) if !had_a_chance => return losing_before_moving(name),
        (Some(stake), true) => return lost_through_others(name, stake, number, action),
        (None, true) => return losing_through_others(name, number, action),
        (Some(stake), false) => lost_at(name, stake, number, action),
        (None, false) => losing_since(name, number, action),
    };
    format!("{sentence} {}", certainty(losing.is_proven))
}

/// The player's place if that is settled, or else their chance.
pub fn standing(entry: &Entry, player: Player) -> Option<String> {
    let settled = entry.settled_place_of(player).map(place);
    settled.or_else(|| entry.chance_of(player).map(percent))
}

pub fn no_losing_move(review: &Review) -> &'static str {
    if review.is_game_over() {
        no_move_lost()
    } else {
        none_lost_yet()
    }
}

fn certainty(is_proof: bool) -> &'static str {
    if is_proof {
        is_proven()
    } else {
        is_estimated()
    }
}

/// As chess has them, with one more for a missed win.
pub fn symbol(mark: Mark) -> &'static str {
    match mark {
        Mark::Inaccuracy => "?!",
        Mark::Blunder => "??",
        Mark::MissedWin => "×",
    }
}

pub fn mark(mark: Mark) -> &'static str {
    match mark {
        Mark::Inaccuracy => inaccuracy(),
        Mark::Blunder => blunder(),
        Mark::MissedWin => missed_win(),
    }
}

pub fn verdict_on(action: &str, mark: Mark, before: f32, after: f32) -> String {
    match mark {
        Mark::Inaccuracy => is_inaccuracy(action, percent(before), percent(after)),
        Mark::Blunder => is_blunder(action, percent(before), percent(after)),
        Mark::MissedWin => misses_win(action, percent(after)),
    }
}

pub fn seconds(milliseconds: u32) -> String {
    match milliseconds {
        250 => "¼ s".into(),
        _ => format!("{} s", milliseconds / 1000),
    }
}
