//! What the page says when something cannot be done.

use crate::RuleError;
use crate::app::language::{Language, messages};
use crate::app::text::{past_limits, unreadable_record};
use crate::filotto::record::OpenError;
use crate::script::Problem;

messages! {
    not_a_number(name, most): "{name}: expected a whole number in digits, up to {most}",
        "{name}: serve un numero intero in cifre, fino a {most}";
    two_numbers: "Expected two numbers, such as 3 4", "Servono due numeri, per esempio 3 4";
    too_many_stones(line, stones, edits):
        "By line {line} the script passed the page’s limit of {stones} stones or {edits} edits in \
            one game, so it was taken back. The command-line program has no such limit.",
        "Alla riga {line} lo script ha superato il limite di {stones} pedine o {edits} modifiche \
            per partita, perciò è stato annullato. Il programma a riga di comando non ha questo \
            limite.";
    too_much_output(line, megabytes):
        "By line {line} the output passed the page’s limit of {megabytes} MB, so the script was \
            taken back. The command-line program has no such limit.",
        "Alla riga {line} l’output ha superato il limite di {megabytes} MB, perciò lo script è \
            stato annullato. Il programma a riga di comando non ha questo limite.";
    game_is_full(stones, edits):
        "A game in the page holds at most {stones} stones and {edits} edits.",
        "Una partita nella pagina contiene al massimo {stones} pedine e {edits} modifiche.";

    bad_line(line, problem): "line {line} of its script: {problem}",
        "riga {line} del suo script: {problem}";
    not_an_edit: "expected a c, i or e that changes the board",
        "serve un comando c, i o e che cambi la scacchiera";
    inconsistent: "its steps, players and script do not fit together",
        "passi, giocatori e script non concordano";
    bad_colour(colour): "“{colour}” is not a colour such as #0072b2",
        "“{colour}” non è un colore come #0072b2";
}

pub fn open_error(error: &OpenError) -> String {
    match error {
        OpenError::Unreadable(error) => unreadable_record(error),
        OpenError::Line(line, fault) => bad_line(line, problem(fault)),
        OpenError::NotAnEdit(line) => bad_line(line, not_an_edit()),
        OpenError::Inconsistent => inconsistent().into(),
        OpenError::Colour(colour) => bad_colour(colour.chars().take(20).collect::<String>()),
        OpenError::TooLarge => past_limits().into(),
    }
}

/// In English these are the command line's own words.
pub fn rule_error(error: &RuleError) -> String {
    let italian = match error {
        RuleError::NoCells => "n è 0; serve un lato di almeno 1".into(),
        RuleError::NoPlayers => "k è 0; serve almeno 1 giocatore".into(),
        RuleError::ShortWin(h) => format!("h è {h}; serve una fila vincente di almeno 3"),
        RuleError::NoSuchPlayer { number, players } => {
            format!("il giocatore {number} non esiste; serve un numero da 1 a {players}")
        }
        RuleError::OffBoard { cell, size } => {
            format!(
                "{cell} è fuori dalla scacchiera; servono x e y da 0 a {}",
                size - 1
            )
        }
    };
    Language::current().pick(error.to_string(), italian)
}

pub fn problem(problem: &Problem) -> String {
    let italian = match problem {
        Problem::UnknownCommand(word) => {
            format!("comando sconosciuto \"{word}\"; serve c, i, e, l, s, t, b, v o f")
        }
        Problem::ArgumentCount { found, form } => {
            format!("numero di argomenti errato ({found}); serve \"{form}\"")
        }
        Problem::NotANumber(word) => {
            format!("\"{word}\" non è un numero naturale; servono solo cifre da 0 a 9")
        }
        Problem::TooLarge(word) => format!("{word} è troppo grande; il massimo è {}", u64::MAX),
        Problem::NoBoard => "non c’è ancora una scacchiera; serve prima \"c n k h\"".into(),
        Problem::Rule(error) => rule_error(error),
        Problem::LineTooLong => "la riga è troppo lunga; il massimo è 64 KiB".into(),
        Problem::CarriageReturn => {
            "un ritorno carrello dentro la riga; le righe devono finire con LF o CRLF".into()
        }
        Problem::ZeroByte => "un byte nullo nella riga; serve testo UTF-8, o UTF-16 con BOM".into(),
    };
    Language::current().pick(problem.to_string(), italian)
}
