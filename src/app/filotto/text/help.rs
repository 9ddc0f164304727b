//! The help.

use crate::app::language::{Language, messages};
use crate::script::{COMMANDS, Usage, Verb};

messages! {
    a_row: "A row", "Una fila";
    about_row:
        "is three or more of one player’s stones in a straight line. A row of h or more wins.",
        "è fatta di tre o più pedine di un giocatore in linea retta. Una fila di almeno h vince.";
    a_block: "A block", "Un blocco";
    about_block: "is all the stones that touch by a side or a corner, whoever owns them.",
        "è fatto di tutte le pedine che si toccano per un lato o un angolo, di chiunque siano.";
    a_good_cell: "A good cell", "Una casella buona";
    about_good:
        "is a free one where your stone would make a row. Select a stone to see those of its \
            block.",
        "è una casella libera dove la tua pedina farebbe una fila. Scegli una pedina per vedere \
            quelle del suo blocco.";
    a_bad_cell: "A bad cell", "Una casella cattiva";
    about_bad: "is good for someone else, and has a hollow mark with their number.",
        "è buona per un altro giocatore, e ha un segno vuoto con il suo numero.";
    about_moving:
        "Drag or scroll to move around, and pinch or Ctrl+scroll to zoom. In Edit mode a drag \
            draws: move with Shift+drag or two fingers. From far away, click a mark to go to its \
            stones.",
        "Trascina o scorri per spostarti; pizzica o usa Ctrl+rotella per lo zoom. In Modifica \
            trascinare disegna: spostati con Maiusc o con due dita. Da lontano, clicca un segno \
            per andare alle sue pedine.";

    key_place: "Place a stone, or select one", "Metti una pedina, o scegline una";
    key_view: "Whole board, go to x y", "Tutta la scacchiera, vai a x y";
    key_panels: "Edit mode, Inspect mode, console", "Modifica, Esamina, console";
    key_blocks: "Previous block, next block", "Blocco precedente, blocco successivo";
    key_run: "Run the script", "Esegui lo script";
}

/// Each command's form, with what it does.
pub fn command_summaries() -> impl Iterator<Item = (&'static str, &'static str)> {
    COMMANDS.iter().map(|usage| (usage.form, summary_of(usage)))
}

fn summary_of(usage: &Usage) -> &'static str {
    let italian = match usage.verb {
        Verb::Create => "Crea una scacchiera n × n per k giocatori; vince chi ne allinea h",
        Verb::Insert => "Metti una pedina di m in (x, y), se è libera",
        Verb::Erase => "Libera la casella (x, y)",
        Verb::List => "Elenca le pedine di m",
        Verb::Good => "Elenca le caselle buone per m",
        Verb::BlockGood => {
            "Elenca le caselle buone per chi possiede la pedina, rispetto al suo blocco"
        }
        Verb::Bad => "Elenca le caselle cattive per m",
        Verb::Won => "Stampa 1 se m ha una fila vincente, altrimenti 0",
        Verb::Finish => "Stampa f e termina",
    };
    Language::current().pick(usage.summary, italian)
}
