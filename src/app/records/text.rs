//! What is said of other programs' records, in English and Italian.

use crate::app::language::{grouped, messages};
use crate::app::text::{cannot_open, cut_off, draw};
use crate::notation::{DRAW, Error, FACTS, Place, RESULT, Remark};
use crate::play::history::Notes;
use crate::play::history::record::MAX_NAME_LENGTH;

const CHARACTERS_QUOTED: usize = 40;

messages! {
    unknown(name): "“{name}” is no record or script that Filotto knows. It reads its own files, SGF, .psq, move lists such as h8i9, and links to Gomocalc and HexWorld. A spreadsheet goes on the Labels page.",
        "“{name}” non è una partita né uno script che Filotto conosce. Legge i propri file, SGF, .psq, liste di mosse come h8i9, e link a Gomocalc e HexWorld. Un foglio di calcolo va nella pagina Labels.";
    pasted_text: "The pasted text", "Il testo incollato";
    game_of_go: "it is a game of Go", "è una partita di Go";
    other_game(number): "it is of SGF’s game {number}, which is neither gomoku nor Hex", "è del gioco {number} di SGF, che non è né gomoku né Hex";
    no_game: "it names no game, which in SGF means Go, and its moves do not fit gomoku. For Hex, add GM[11]", "non indica il gioco, che in SGF vuol dire Go, e le mosse non sono da gomoku. Per Hex, aggiungi GM[11]";
    sgf_syntax(line): "line {line} does not follow SGF", "la riga {line} non segue SGF";
    bad_value(written): "“{written}” cannot be read", "“{written}” non si legge";
    psq_header: "its first line is not like “Piskvorky 20x20, 11:11, 0”", "la prima riga non è come “Piskvorky 20x20, 11:11, 0”";
    not_square(width, height): "its board is {width} × {height}, and Filotto’s are square", "la scacchiera è {width} × {height}, e quelle di Filotto sono quadrate";
    no_board: "its board has no cells", "la scacchiera non ha caselle";
    too_large(size, most): "its board has {size} cells a side, and the most is {most}", "la scacchiera ha lato {size}, e il massimo è {most}";
    too_long(most): "it has more than {most} moves or stones, which is the limit", "ha più di {most} mosse o pedine, che è il limite";
    sgf_too_large(nodes, values, megabytes): "its game is past the limit of {nodes} nodes, {values} values or {megabytes} MB", "la partita supera il limite di {nodes} nodi, {values} valori o {megabytes} MB";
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
    result_ignored: "The record’s result names another winner than its moves do.", "Il risultato registrato indica un vincitore diverso da quello delle mosse.";
    board_stands: "The moves count.", "Valgono le mosse.";
    record_stands: "The result counts.", "Vale il risultato.";
    no_winner(result): "The record’s result is “{result}”, which the board does not show.", "Il risultato registrato è “{result}”, e la scacchiera non lo mostra.";
    assumed_gomoku: "The game was taken to be gomoku.", "Si è supposto che il gioco sia il gomoku.";
    assumed_size(size): "The record gives no board size, so {size} × {size} is a guess.", "Il lato non è indicato, perciò {size} × {size} è un’ipotesi.";
    board_size: "Board size", "Lato della scacchiera";
    assumed_encoding: "The record names no encoding (CA), so its accented letters may be wrong.", "La codifica (CA) non è indicata, perciò le lettere accentate possono essere sbagliate.";
    assumed_seat: "The record has one name, which was given to the first seat.", "C’è un solo nome, che è andato al primo posto.";
    unreadable_letters: "Some letters could not be read, and show as �. Save the file in UTF-8.", "Alcune lettere sono illeggibili, e appaiono come �. Salva il file in UTF-8.";
    name_cut(most): "A name was cut to {most} characters.", "Un nome è stato ridotto a {most} caratteri.";
    passes(count): "Passes, which only hand the turn on: {count}.", "Mosse passate, che cedono solo il turno: {count}.";
    misnumbered(written, at): "Move {at} has the number {written}, so a move may be missing.", "La mossa {at} ha il numero {written}, perciò può mancare una mossa.";
    unread(names): "Left out of the record: {names}.", "Parti tralasciate: {names}.";
    unread_cells(names, count): "Cells in {names} were left out, so stones may be missing: {count}.", "Caselle tralasciate in {names}, perciò possono mancare pedine: {count}.";
    stray_text(line): "Text that is no part of the record was left out, first on line {line}.", "È stato tralasciato del testo estraneo, a partire dalla riga {line}.";
    moves_after_end(count): "Moves after the end of the game were left out: {count}.", "Mosse dopo la fine della partita tralasciate: {count}.";
    other_games(count): "Only the file’s first game was opened. Others in it: {count}.", "È stata aperta solo la prima partita del file. Altre nel file: {count}.";

    about_game: "About this game", "Su questa partita";
    has_comment: "Has a comment", "Ha un commento";
    // In the order of `FACTS`.
    fact_names: "Name|Event|Round|Date|Place|Result|Black’s rank|White’s rank|Time|Overtime|Opening|Comment|Source|Annotator|Entered by|Copyright",
        "Nome|Evento|Turno|Data|Luogo|Risultato|Grado del Nero|Grado del Bianco|Tempo|Tempo extra|Apertura|Commento|Fonte|Commentatore|Inserita da|Copyright";

    export_sgf: "Export SGF", "Esporta SGF";
    about_sgf: "The game and its comments, for other programs", "La partita e i commenti, per altri programmi";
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
        Error::NoGame => no_game().into(),
        Error::SgfSyntax(line) => sgf_syntax(line),
        Error::Value(written) => bad_value(quoted(written)),
        Error::PsqHeader => psq_header().into(),
        Error::NotSquare { width, height } => not_square(width, height),
        Error::Size { size: 0, .. } => no_board().into(),
        Error::Size { size, most } => too_large(size, most),
        Error::SgfTooLarge {
            nodes,
            values,
            bytes,
        } => sgf_too_large(
            grouped(*nodes as u64),
            grouped(*values as u64),
            bytes / 1_000_000,
        ),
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
    match quoted(written) {
        written if written.is_empty() => place,
        written => format!("{place} (“{written}”)"),
    }
}

fn quoted(written: &str) -> String {
    written.chars().take(CHARACTERS_QUOTED).collect()
}

pub fn remark(remark: &Remark) -> String {
    match remark {
        Remark::AssumedGomoku => assumed_gomoku().into(),
        Remark::AssumedSize(size) => assumed_size(size),
        Remark::AssumedEncoding => assumed_encoding().into(),
        Remark::AssumedSeat => assumed_seat().into(),
        Remark::UnreadableLetters => unreadable_letters().into(),
        Remark::NameCut => name_cut(grouped(MAX_NAME_LENGTH as u64)),
        Remark::LastMoveOnStone => last_move_on_stone().into(),
        Remark::PlayedOn => played_on().into(),
        Remark::ResultIgnored => [result_ignored(), board_stands()].join(" "),
        Remark::BoardOverruled => [result_ignored(), record_stands()].join(" "),
        Remark::NoWinner(result) => no_winner(quoted(result_in_words(result))),
        Remark::MovesAfterEnd(count) => moves_after_end(count),
        Remark::Passes(count) => passes(count),
        Remark::Misnumbered { written, at } => misnumbered(written, at),
        Remark::Unread(names) => unread(names.join(", ")),
        Remark::UnreadCells(names, count) => unread_cells(names.join(", "), count),
        Remark::StrayText(line) => stray_text(line),
        Remark::OtherGames(count) => other_games(count),
    }
}

fn result_in_words(result: &str) -> &str {
    if result == DRAW { draw() } else { result }
}

/// A record's facts, each with its name.
pub fn facts(notes: &Notes) -> Vec<(&'static str, &str)> {
    let fact = |(identifier, name)| {
        let (_, text) = notes.facts.iter().find(|(own, _)| own == identifier)?;
        Some((
            name,
            if identifier == RESULT {
                result_in_words(text)
            } else {
                text
            },
        ))
    };
    FACTS
        .into_iter()
        .zip(fact_names().split('|'))
        .filter_map(fact)
        .collect()
}
