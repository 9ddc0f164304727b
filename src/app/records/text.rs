//! What is said of other programs' records, in English and Italian.

use crate::app::language::{grouped, messages};
use crate::app::text::{cannot_open, cut_off};
use crate::notation::{Error, Place, Remark};

const CHARACTERS_QUOTED: usize = 40;

messages! {
    unknown(name): "“{name}” is no record or script that Filotto knows. It reads its own files, SGF, .psq, move lists such as h8i9, and links to Gomocalc and HexWorld. A spreadsheet goes on the Labels page.",
        "“{name}” non è una partita né uno script che Filotto conosce. Legge i propri file, SGF, .psq, liste di mosse come h8i9, e link a Gomocalc e HexWorld. Un foglio di calcolo va nella pagina Labels.";
    pasted_text: "The pasted text", "Il testo incollato";
    game_of_go: "it is a game of Go", "è una partita di Go";
    other_game(number): "it is of SGF’s game {number}, which is neither gomoku nor Hex", "è del gioco {number} di SGF, che non è né gomoku né Hex";
    sgf_syntax: "its brackets and properties do not follow SGF", "le sue parentesi e proprietà non seguono SGF";
    psq_header: "its first line is not like “Piskvorky 20x20, 11:11, 0”", "la prima riga non è come “Piskvorky 20x20, 11:11, 0”";
    not_square(width, height): "its board is {width} × {height}, and Filotto’s are square", "la scacchiera è {width} × {height}, e quelle di Filotto sono quadrate";
    no_board: "its board has no cells", "la scacchiera non ha caselle";
    too_large(size, most): "its board has {size} cells a side, and the most is {most}", "la scacchiera ha lato {size}, e il massimo è {most}";
    too_long(most): "it has more than {most} moves or stones, which is the limit", "ha più di {most} mosse o pedine, che è il limite";
    too_many_nodes(most): "its games have more than {most} nodes in all, which is the limit", "le sue partite hanno più di {most} nodi in tutto, che è il limite";
    move_number(number): "move {number}", "la mossa {number}";
    line_number(number): "line {number}", "la riga {number}";
    setup: "a stone that is set up", "una pedina piazzata";
    not_a_move(place): "{place} cannot be read as a move", "{place} non si legge come mossa";
    off_board(place): "{place} is off the board", "{place} è fuori dalla scacchiera";
    occupied(place): "{place} is on a stone", "{place} è su una pedina";
    misplaced_swap(place): "{place} is a swap, which only Hex’s second move can be", "{place} è uno scambio, che può essere solo la seconda mossa di Hex";

    other_rules(name): "This game was played under other rules ({name}). Its result is the record’s, and a review goes by Filotto’s rules.",
        "Questa partita è stata giocata con altre regole ({name}). Il risultato è quello registrato, e la revisione segue le regole di Filotto.";
    played_as(name): "played as {name}", "giocata come {name}";
    last_move_on_stone: "The record’s last move is on a stone, which loses.", "L’ultima mossa registrata è su una pedina, e perde.";
    played_on: "The record goes on after five in a row.", "La registrazione continua dopo un cinque in fila.";
    result_ignored: "The record names another winner than the board shows.", "La registrazione indica un vincitore diverso da quello sulla scacchiera.";
    moves_after_end(count): "Moves after the end of the game were left out: {count}.", "Mosse dopo la fine della partita tralasciate: {count}.";
    other_games(count): "Only the file’s first game was opened. Others in it: {count}.", "È stata aperta solo la prima partita del file. Altre nel file: {count}.";

    export_sgf: "Export SGF", "Esporta SGF";
    about_sgf: "The game and its variations, for other programs", "La partita e le sue varianti, per altri programmi";
    copy_moves: "Copy moves", "Copia le mosse";
    about_moves: "The main line, as a list of moves", "La linea principale, come lista di mosse";
    copy_hexworld: "Copy HexWorld link", "Copia link HexWorld";
    about_hexworld: "The main line, on HexWorld’s board", "La linea principale, sulla scacchiera di HexWorld";
}

/// `name` is the file's, and is empty for a pasted text.
pub fn refusal(name: &str, error: &Error) -> String {
    match (why_not(error), name) {
        (Some(why), _) => cannot_open(why),
        (None, "") => unknown(pasted_text()).replace(['“', '”'], ""),
        (None, name) => unknown(name),
    }
}

/// `None` if the text is in no notation at all.
pub fn why_not(error: &Error) -> Option<String> {
    Some(match error {
        Error::Unknown => return None,
        Error::OtherGame(1) => game_of_go().into(),
        Error::OtherGame(number) => other_game(number),
        Error::CutOff => cut_off().into(),
        Error::SgfSyntax => sgf_syntax().into(),
        Error::PsqHeader => psq_header().into(),
        Error::NotSquare { width, height } => not_square(width, height),
        Error::Size { size: 0, .. } => no_board().into(),
        Error::Size { size, most } => too_large(size, most),
        Error::TooManyNodes(most) => too_many_nodes(grouped(*most as u64)),
        Error::TooLong(most) => too_long(grouped(*most as u64)),
        Error::NotAMove(at, written) => not_a_move(place(*at, written)),
        Error::OffBoard(at, written) => off_board(place(*at, written)),
        Error::Occupied(at, written) => occupied(place(*at, written)),
        Error::MisplacedSwap(at) => misplaced_swap(place(*at, "")),
    })
}

fn place(place: Place, written: &str) -> String {
    let place = match place {
        Place::Move(number) => move_number(number),
        Place::Line(number) => line_number(number),
        Place::Setup => setup().into(),
    };
    match written.chars().take(CHARACTERS_QUOTED).collect::<String>() {
        written if written.is_empty() => place,
        written => format!("{place} (“{written}”)"),
    }
}

pub fn remark(remark: Remark) -> String {
    match remark {
        Remark::LastMoveOnStone => last_move_on_stone().into(),
        Remark::PlayedOn => played_on().into(),
        Remark::ResultIgnored => result_ignored().into(),
        Remark::MovesAfterEnd(count) => moves_after_end(count),
        Remark::OtherGames(count) => other_games(count),
    }
}
