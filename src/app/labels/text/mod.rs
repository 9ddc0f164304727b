//! What this page says, in English and Italian.

mod chart;
mod selection;

use crate::app::language::{Language, grouped, messages};
pub use crate::app::text::*;
use crate::labels::contest::check::{Fault, MAX_FAULTS};
use crate::labels::contest::{MAX_LETTERS, ParseError, Problem};
use crate::labels::project::{Change, OpenError, Source, Step};
use crate::labels::{Answer, MAX_FEATURES, MAX_SIZE, Obstacle, Position, Solution};
pub use chart::*;
pub use selection::SelectionWords;

messages! {
    maps: "Maps", "Mappe";
    new_map: "New map", "Nuova mappa";
    file_kinds: "A spreadsheet as CSV, GeoJSON, a saved map, a MAPS.DAT, or its MAPS.OUT",
        "Un foglio in CSV, un GeoJSON, una mappa salvata, un MAPS.DAT o il suo MAPS.OUT";
    sample: "The contest’s sample", "L’esempio della gara";
    about_sample: "Three cities, from IOI 1997", "Tre città, dalle IOI del 1997";
    south_africa: "South Africa", "Sudafrica";
    own_map:
        "Or type a map of the contest: the number of cities, then “X Y W H Name” for each, where W \
            and H are the size of one letter. Leave it blank for an empty map.",
        "Oppure scrivi una mappa della gara: il numero di città, poi “X Y W H Nome” per ciascuna, \
            dove W e H sono le misure di una lettera. Lascia vuoto per una mappa vuota.";
    map_size: "Cells along each side", "Caselle per lato";
    cannot_fetch: "That map could not be fetched. Is there a connection?",
        "Impossibile scaricare quella mappa. C’è connessione?";
    unreadable_letters(line): "Line {line} is not UTF-8. Each byte that cannot be read is shown as �, \
            and counts as a letter.",
        "La riga {line} non è in UTF-8. Ogni byte illeggibile appare come �, e conta come una \
            lettera.";
    answer_needs_its_map: "it is a MAPS.OUT, so its MAPS.DAT must be opened first",
        "è un MAPS.OUT, quindi va aperto prima il suo MAPS.DAT";

    one_label: "label", "etichetta";
    many_labels: "labels", "etichette";
    one_fault: "fault", "errore";
    many_faults: "faults", "errori";
    one_city: "city", "città";
    many_cities: "cities", "città";
    top_left: "Top left", "In alto a sinistra";
    bottom_left: "Bottom left", "In basso a sinistra";
    top_right: "Top right", "In alto a destra";
    bottom_right: "Bottom right", "In basso a destra";
    on_the_right: "Right", "A destra";
    on_the_left: "Left", "A sinistra";
    above: "Above", "Sopra";
    below: "Below", "Sotto";
    or_more(faults): "{faults} or more", "{faults} o più";
    at_line(line, problem): "line {line}: {problem}", "riga {line}: {problem}";

    ours: "Ours", "Nostra";
    greedy: "1997", "1997";
    theirs: "Opened", "Aperta";
    solving: "Solving", "In corso";
    optimal(labels): "{labels}: optimal", "{labels}: è l’ottimo";
    at_most(labels, bound): "{labels}, of at most {bound}", "{labels}, su al massimo {bound}";
    with_pins(verdict): "{verdict} with your pins", "{verdict} con le etichette fissate";
    by_greedy(labels): "{labels}, by the greedy of 1997", "{labels}, con il greedy del 1997";
    legal(labels): "{labels}, and no rule is broken", "{labels}, senza violare regole";
    illegal(faults): "Score 0: {faults}", "Punteggio 0: {faults}";
    our_count: "Our labels", "Le nostre etichette";
    upper_bound: "Upper bound", "Limite superiore";
    greedy_count: "Greedy of 1997", "Greedy del 1997";
    their_score: "The opened answer’s score", "Punteggio della soluzione aperta";
    solve: "Solve again", "Risolvi ancora";
    time_limit: "Time limit", "Tempo massimo";
    open_answer: "Open an answer", "Apri una soluzione";
    about_answer: "The answer that is shown", "La soluzione mostrata";
    about_cities: "The map, as it is now", "La mappa, com’è adesso";
    about_svg: "The whole map with its labels", "Tutta la mappa con le etichette";

    name: "Name", "Nome";
    apply: "Apply", "Applica";
    in_use: "its label is here", "in uso";
    is_free: "free", "libero";
    pinned: "pinned", "fissata";
    pin_here: "Pin the label here, or unpin it", "Fissa qui l’etichetta, o liberala";
    off_the_map: "leaves the map", "esce dalla mappa";
    covers(name): "covers {name}", "copre {name}";
    meets(name): "meets {name}", "tocca {name}";
    not_possible: "That place leaves the map or covers a city, or the map is full",
        "Quel posto esce dalla mappa o copre una città, o la mappa è piena";
    pin_released: "A pinned label was in the way, and is no longer pinned",
        "Un’etichetta fissata era d’intralcio, e non è più fissata";
    opened_map: "The map as it was opened", "La mappa di partenza";
    opened_answer(labels): "Opened an answer with {labels}", "Aperta una soluzione con {labels}";
    added(name): "Added {name}", "Aggiunta {name}";
    changed(name): "Changed {name}", "Modificata {name}";
    removed(name): "Removed {name}", "Rimossa {name}";
    pinned_city(name, place): "Pinned {name}: {place}", "Fissata {name}: {place}";
    unpinned_city(name): "Unpinned {name}", "Liberata {name}";
    not_at_corner(name): "The label of {name} does not touch it at a corner.",
        "L’etichetta di {name} non la tocca in un angolo.";
    outside(name): "The label of {name} is not wholly inside the map.",
        "L’etichetta di {name} non è tutta nella mappa.";
    overlap(first, second): "The labels of {first} and {second} overlap.",
        "Le etichette di {first} e {second} si sovrappongono.";
    label_covers(label, name): "The label of {label} covers {name}.",
        "L’etichetta di {label} copre {name}.";

    about_rules:
        "On a map of the contest, as many cities as possible get labels. A label touches its city at \
            one of the four corners, lies inside the map, and covers no city and no other label. A city without a label is \
            drawn as a ring.",
        "Su una mappa della gara si etichettano più città possibile. Un’etichetta tocca la sua città \
            in uno dei quattro angoli, sta dentro la mappa e non copre città né altre etichette. Una città senza etichetta è \
            disegnata come un anello.";
    about_solver:
        "The solver improves its answer until its time is up, or until it has proven that no \
            answer is better. It keeps the labels that you pin, and its bound is for answers \
            that do too.",
        "Il risolutore migliora la soluzione finché ha tempo, o finché dimostra che nessuna è \
            migliore. Rispetta le etichette che fissi, e il suo limite vale per le soluzioni che \
            le rispettano.";
    about_editing:
        "Drop or paste a map anywhere, or an answer to the open map. To move a city, select it, \
            turn on “Move by dragging”, and drag it.",
        "Trascina o incolla ovunque una mappa, o una soluzione della mappa aperta. Per spostare \
            una città, sceglila, attiva “Sposta trascinando” e trascinala.";
    move_by_dragging: "Move by dragging", "Sposta trascinando";
    key_select: "Select what is at the cursor", "Scegli ciò che è sotto il cursore";
    key_remove: "Remove what is at the cursor", "Rimuovi ciò che è sotto il cursore";
    key_cities: "Previous or next city or point", "Città o punto precedente, successivo";
    key_own: "Add one, solve again", "Aggiungi, risolvi ancora";
}

pub fn labels(count: usize) -> String {
    counted(count as u64, one_label(), many_labels())
}

pub fn faults(count: usize) -> String {
    let faults = counted(count as u64, one_fault(), many_faults());
    if count == MAX_FAULTS {
        or_more(faults)
    } else {
        faults
    }
}

pub fn about_map(size: u32, cities: usize) -> String {
    let cities = counted(cities as u64, one_city(), many_cities());
    format!("{cities} · {size} × {size}")
}

pub fn contest_verdict(solution: &Solution, has_pins: bool) -> String {
    let count = labels(solution.count());
    let verdict = if solution.is_optimal() {
        optimal(count)
    } else {
        at_most(count, grouped(solution.bound))
    };
    if has_pins {
        with_pins(verdict)
    } else {
        verdict
    }
}

pub fn position(position: Position) -> &'static str {
    match position {
        Position::TopLeft => top_left(),
        Position::BottomLeft => bottom_left(),
        Position::TopRight => top_right(),
        Position::BottomRight => bottom_right(),
        Position::Right => on_the_right(),
        Position::Left => on_the_left(),
        Position::Top => above(),
        Position::Bottom => below(),
    }
}

pub fn step(step: &Step) -> String {
    let name = &step.subject;
    match step.change {
        Change::Open => opened_answer(labels(step.answer().map_or(0, Answer::count))),
        Change::Add(_) | Change::AddPoint(_) => added(name),
        Change::Replace { .. } | Change::ReplacePoint { .. } => changed(name),
        Change::Remove(_) => removed(name),
        Change::Pin {
            position: Some(place),
            ..
        } => pinned_city(name, position(place).to_lowercase()),
        Change::Pin { position: None, .. } => unpinned_city(name),
        Change::Restyle(style) => describe_style(style),
    }
}

pub fn obstacle(source: &Source, obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::Edge => off_the_map().into(),
        Obstacle::Dot(index) => covers(source.name_of(index)),
        Obstacle::Label(index) => meets(source.name_of(index)),
    }
}

pub fn fault(source: &Source, fault: Fault) -> String {
    let name = |index: usize| source.name_of(index);
    match fault {
        Fault::NotAtCorner(index) => not_at_corner(name(index)),
        Fault::OffMap(index) => outside(name(index)),
        Fault::Overlap(first, second) => overlap(name(first), name(second)),
        Fault::Covers(label, index) => label_covers(name(label), name(index)),
    }
}

pub fn open_error(error: &OpenError) -> String {
    match error {
        OpenError::Unreadable(error) => unreadable_record(error),
        OpenError::Size(size) => bad_size(size, MAX_SIZE),
        OpenError::ParseError(error) => parse_error(error),
        OpenError::Step(number) => bad_step(number),
        OpenError::Inconsistent => parts_disagree().into(),
    }
}

pub fn parse_error(error: &ParseError) -> String {
    at_line(error.line, problem(&error.problem))
}

/// In English these are the command line's own words.
pub fn problem(problem: &Problem) -> String {
    let italian = match problem {
        Problem::NoCount(found) => format!("serve il numero di città, non {found:?}"),
        Problem::TooManyCities(count) => {
            format!("{count} città sono troppe; il limite è {MAX_FEATURES}")
        }
        Problem::WrongCount { declared, found } => {
            format!("il numero di città è {declared}, ma il file ne ha {found}")
        }
        Problem::NotACity(found) => format!("serve \"X Y W H Nome\", non {found:?}"),
        Problem::NotANumber(field, found) => format!("{field} è {found:?}; serve un numero intero"),
        Problem::OffMap { x, y, last } => {
            format!(
                "la città in ({x}, {y}) è fuori dalla mappa; servono X e Y da 0 a {last}, o una mappa più grande"
            )
        }
        Problem::LetterSize(field, size) => {
            format!("la misura {field} delle lettere è {size}; serve un numero da 1 a {MAX_SIZE}")
        }
        Problem::LongName => format!("il nome supera {MAX_LETTERS} lettere o 64 kB"),
        Problem::NotALabel(found) => format!("serve \"x y\" o \"-1 -1\", non {found:?}"),
        Problem::WrongLength { cities, found } => {
            format!("serve una riga per città, {cities} in tutto, ma ce ne sono {found}")
        }
    };
    Language::current().pick(problem.to_string(), italian)
}
