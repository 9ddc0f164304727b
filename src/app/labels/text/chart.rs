//! What this page says of spreadsheets and their charts.

use super::{at_line, counted, optimal, sample, south_africa, with_pins};
use crate::app::labels::{BuiltIn, Outcome};
use crate::app::language::{Language, grouped, messages};
use crate::labels::chart::{MAX_NAME_LENGTH, Style};
use crate::labels::table::{
    self, Assumption, Fault, MAX_CELLS, MAX_COLUMNS, Origin, Role, RowFault, TableError,
};
use crate::labels::{MAX_FEATURES, Placing, Solution};

messages! {
    europe: "Cities of Europe", "Città d’Europa";
    italy: "Towns of Italy", "Città d’Italia";
    about_towns: "A spreadsheet from GeoNames, CC BY 4.0", "Un foglio da GeoNames, CC BY 4.0";
    about_south_africa: "A map of the contest, from GeoNames, CC BY 4.0",
        "Una mappa della gara, da GeoNames, CC BY 4.0";
    with_credit(title): "{title} (GeoNames, CC BY 4.0)", "{title} (GeoNames, CC BY 4.0)";
    open_spreadsheet: "Open your data", "Apri i tuoi dati";
    about_spreadsheets:
        "Drop or paste a spreadsheet anywhere: CSV or TSV with a name, a latitude and a longitude in \
            each row, or GeoJSON. A column such as Population decides which names come first, and \
            how large they are. With x and y you get a scatter plot.",
        "Trascina o incolla ovunque un foglio: CSV o TSV con nome, latitudine e longitudine in ogni \
            riga, oppure GeoJSON. Una colonna come Popolazione decide quali nomi vengono prima, e \
            quanto sono grandi. Con x e y ottieni un grafico a dispersione.";
    no_outlines: "The coasts could not be fetched. Is there a connection?",
        "Impossibile scaricare le coste. C’è connessione?";

    one_row: "row", "riga";
    many_rows: "rows", "righe";
    named(count, total): "{count} of {total} named", "{count} nomi su {total}";
    near_best(named, percent): "{named}: at least {percent}% of the best",
        "{named}: almeno il {percent}% dell’ottimo";
    width: "Width", "Larghezza";
    type_size: "Type size", "Corpo";
    over_dots: "Names may cover dots", "I nomi coprono i punti";
    outlines: "Coasts and borders", "Coste e confini";
    styled(width, size): "Width {width}, type size {size}", "Larghezza {width}, corpo {size}";
    without_outlines(style): "{style}, no coasts", "{style}, senza coste";
    with_names_over_dots(style): "{style}, names over dots", "{style}, nomi sopra i punti";
    pins_without_room(verdict, count): "{verdict} (pins with no room: {count})",
        "{verdict} (fissate senza spazio: {count})";
    cannot_pin(obstacles): "The name cannot go there: it {obstacles}", "Il nome non può stare lì: {obstacles}";
    drawn_as_a_plot: "X and Y are drawn as a scatter plot. For a map, choose the columns.",
        "X e Y formano un grafico a dispersione. Per una mappa, scegli le colonne.";
    about_charts:
        "A name has eight positions round its dot, and may lie over the dots of lesser points. A \
            wider map or smaller type makes room for more names. Select a point to pin its name.",
        "Un nome ha otto posizioni attorno al suo punto, e può coprire i punti minori. Una mappa \
            più larga o un corpo più piccolo fanno posto ad altri nomi. Scegli un punto per \
            fissarne il nome.";
    unnamed: "Unnamed", "Senza nome";
    all_named: "Every point has its name.", "Ogni punto ha il suo nome.";
    download_unnamed: "Download the unnamed points", "Scarica i punti senza nome";
    about_sheet_svg: "The whole map, to print or edit", "Tutta la mappa, da stampare o modificare";
    about_sheet_png: "The whole map, as pixels", "Tutta la mappa, in pixel";
    about_csv: "The labels, for a spreadsheet", "Le etichette, per un foglio di calcolo";
    about_geojson: "The labels, for a mapping program", "Le etichette, per un programma di mappe";
    off_the_earth: "That is beyond the edge of the world", "Lì si è oltre il bordo del mondo";
    bad_point: "A point needs a name, and coordinates that are in range.",
        "Un punto deve avere un nome, e coordinate entro i limiti.";

    columns: "Columns", "Colonne";
    choose_columns: "Choose the columns", "Scegli le colonne";
    priority_is(heading): "The priority is “{heading}”", "La priorità è “{heading}”";
    kind_of_chart: "Kind of picture", "Tipo di figura";
    scatter_plot: "Scatter plot", "Grafico a dispersione";
    longitude: "Longitude", "Longitudine";
    latitude: "Latitude", "Latitudine";
    priority: "Priority", "Priorità";
    no_column: "None", "Nessuna";
    unchosen: "Choose…", "Scegli…";
    lowest_first: "The lowest number comes first", "Il numero più basso viene prima";
    encoding: "Encoding", "Codifica";
    decimal_mark: "Decimal mark", "Separatore decimale";
    decimal_point: "Point: 1,234.5", "Punto: 1,234.5";
    decimal_comma: "Comma: 1.234,5", "Virgola: 1.234,5";
    first_rows: "Some rows of the table", "Alcune righe della tabella";
    open_it_again: "To change its encoding, open that file again.",
        "Per cambiarne la codifica, riapri quel file.";
    make_map: "Make the map", "Crea la mappa";
    ask_encoding(line): "Line {line} is not UTF-8. Choose the encoding in which its names look right.",
        "La riga {line} non è in UTF-8. Scegli la codifica in cui i nomi appaiono corretti.";
    ask_column(role): "Which column is the {role}?", "Quale colonna contiene: {role}?";
    ask_decimal_mark(heading, found):
        "{heading} is “{found}”, which may have decimals or thousands. Choose the decimal mark.",
        "{heading} è “{found}”, che può avere decimali o migliaia. Scegli il separatore decimale.";
    left_out(points, rows): "{points}, leaving out {rows}:", "{points}, tralasciando {rows}:";
    names_are(heading): "The names are from “{heading}”", "I nomi vengono da “{heading}”";
    and_more_rows(remark, count, rows): "{remark} (and {count} more {rows})", "{remark} ({rows} in più: {count})";
    left_out_row(fault): "Left out {fault}", "Tralasciata la {fault}";
    taken_for_headings: "it is taken for the headings", "è presa per le intestazioni";
    no_headings: "it is read as a row, since no headings were found",
        "è letta come dati, perché non ci sono intestazioni";
    row_names: "every row has one cell more, so the headings are taken to start at the second column",
        "ogni riga ha una cella in più, quindi le intestazioni partono dalla seconda colonna";
    stray_quote: "a quotation mark is not closed where its cell ends, and is read as a part of the text",
        "le virgolette non si chiudono con la cella, e sono lette come parte del testo";
    long_cell: "a quoted cell has several lines, which are read as one row",
        "una cella tra virgolette ha più righe, lette come una sola";
    read_as(found, value): "“{found}” is read as {value}", "“{found}” è letto come {value}";
    with_decimals(value): "{value}, with decimals", "{value}, con i decimali";
    no_priority: "the priority is empty, and counts as the lowest", "manca la priorità, e vale come la più bassa";
    as_degrees(system): "the coordinates are read as WGS 84, but the file says “{system}”",
        "le coordinate sono lette come WGS 84, ma il file dice “{system}”";
    at_feature(number, problem): "feature {number}: {problem}", "elemento {number}: {problem}";
}

pub fn points(count: usize) -> String {
    counted(count as u64, super::one_point(), super::many_points())
}

pub fn name_of_built_in(map: BuiltIn) -> &'static str {
    match map {
        BuiltIn::Europe => europe(),
        BuiltIn::Italy => italy(),
        BuiltIn::SouthAfrica => south_africa(),
        BuiltIn::Sample => sample(),
    }
}

pub fn about_built_in(map: BuiltIn) -> &'static str {
    match map {
        BuiltIn::Europe | BuiltIn::Italy => about_towns(),
        BuiltIn::SouthAfrica => about_south_africa(),
        BuiltIn::Sample => super::about_sample(),
    }
}

pub fn title_of_built_in(map: BuiltIn) -> String {
    match map {
        BuiltIn::Sample => sample().into(),
        _ => with_credit(name_of_built_in(map)),
    }
}

fn decimal(number: f64) -> String {
    number
        .to_string()
        .replace('.', Language::current().pick(".", ","))
}

pub fn chart_verdict(solution: &Solution, pins: &Placing) -> String {
    let total = solution.placing.len();
    let named = named(grouped(solution.count() as u64), grouped(total as u64));
    let verdict = if solution.is_optimal() {
        optimal(named)
    } else {
        // It is rounded down, so that only a proof shows as 100.
        let hundredths = 10_000 * solution.weight / solution.bound;
        near_best(named, decimal(hundredths as f64 / 100.0))
    };
    let pinned = pins
        .iter()
        .zip(&solution.placing)
        .filter(|(pin, _)| pin.is_some());
    let (kept, without_room): (Vec<_>, Vec<_>) =
        pinned.partition(|(pin, position)| pin == position);
    let verdict = if kept.is_empty() {
        verdict
    } else {
        with_pins(verdict)
    };
    match without_room.len() {
        0 => verdict,
        count => pins_without_room(verdict, count),
    }
}

/// The name of one of the encodings on offer, after the languages that it is for.
pub fn describe_encoding(name: &str) -> String {
    let (english, italian) = match name {
        "Windows-1252" => (
            "Western European, from Excel",
            "Europa occidentale, da Excel",
        ),
        "Macintosh" => (
            "Western European, from a Mac",
            "Europa occidentale, da un Mac",
        ),
        "Windows-1250" => ("Central European", "Europa centrale"),
        "Windows-1251" => ("Cyrillic", "Cirillico"),
        "Windows-1253" => ("Greek", "Greco"),
        "Windows-1254" => ("Turkish", "Turco"),
        "Windows-1257" => ("Baltic", "Baltico"),
        "Shift_JIS" => ("Japanese", "Giapponese"),
        "GBK" => ("Simplified Chinese", "Cinese semplificato"),
        "Big5" => ("Traditional Chinese", "Cinese tradizionale"),
        "EUC-KR" => ("Korean", "Coreano"),
        _ => return name.into(),
    };
    format!("{} ({name})", Language::current().pick(english, italian))
}

pub fn pixels(count: f64) -> String {
    format!("{} px", decimal(count))
}

pub fn describe_style(style: Style) -> String {
    let mut description = styled(style.width, decimal(style.type_size));
    if !style.outlines {
        description = without_outlines(description);
    }
    if style.over_dots {
        description = with_names_over_dots(description);
    }
    description
}

pub fn role(role: Role) -> &'static str {
    match role {
        Role::Name => super::name(),
        Role::Longitude => longitude(),
        Role::Latitude => latitude(),
        Role::X => "X",
        Role::Y => "Y",
        Role::Priority => priority(),
    }
}

/// The preview's question, or else what it has read.
pub fn outcome(outcome: &Outcome) -> String {
    match outcome {
        Outcome::NeedsEncoding(line) => ask_encoding(line),
        Outcome::NeedsColumn(asked) => ask_column(role(*asked).to_lowercase()),
        Outcome::NeedsDecimalMark(number) => at_origin(
            number.origin,
            ask_decimal_mark(&number.heading, &number.found),
        ),
        Outcome::Ready(import) if import.faults.is_empty() => points(import.chart.points.len()),
        Outcome::Ready(import) => {
            let rows = counted(import.faults.len() as u64, one_row(), many_rows());
            left_out(points(import.chart.points.len()), rows)
        }
    }
}

fn at_origin(origin: Origin, problem: String) -> String {
    match origin {
        Origin::Line(line) => at_line(line, problem),
        Origin::Feature(number) => at_feature(number, problem),
    }
}

/// In English these are the command line's own words.
pub fn row_fault(RowFault { origin, fault }: &RowFault) -> String {
    let column = |heading: &str| table::named(heading, "la colonna");
    let italian = match fault {
        Fault::Title | Fault::AboveHeadings => "è sopra le intestazioni".into(),
        Fault::RepeatedHeadings => "ripete le intestazioni".into(),
        Fault::Empty { heading } => format!("manca {}", column(heading)),
        Fault::Total => "è un totale, non un punto".into(),
        Fault::NotAPoint => "non è un punto".into(),
        Fault::NotANumber { heading, found } => {
            format!("{} è {found:?}; serve un numero", column(heading))
        }
        Fault::NotALongitude { heading, found } => {
            format!(
                "{} è {found:?}; serve una longitudine da -180 a 180",
                column(heading)
            )
        }
        Fault::NotALatitude { heading, found } => {
            format!(
                "{} è {found:?}; serve una latitudine da -90 a 90",
                column(heading)
            )
        }
        Fault::LongName => format!("il nome supera {MAX_NAME_LENGTH} caratteri"),
        Fault::ExtraCells => {
            "ha più celle che intestazioni; una cella con un separatore va tra virgolette".into()
        }
    };
    at_origin(
        *origin,
        Language::current().pick(fault.to_string(), italian),
    )
}

/// Remarks one after another, each with a capital and a full stop.
pub fn sentences(remarks: &[String]) -> String {
    let sentence = |remark: &String| {
        let mut sentence = format!("{remark}.");
        if let Some(initial) = sentence.get_mut(..1) {
            initial.make_ascii_uppercase();
        }
        sentence
    };
    Vec::from_iter(remarks.iter().map(sentence)).join(" ")
}

/// A remark on the first of some rows, with how many others there are.
pub fn with_others(remark: String, others: usize) -> String {
    match others {
        0 => remark,
        1 => and_more_rows(remark, 1, one_row()),
        _ => and_more_rows(remark, grouped(others as u64), many_rows()),
    }
}

/// The command line says the same.
pub fn assumption(assumption: &Assumption) -> String {
    let remark = match assumption {
        Assumption::Headings(_) => taken_for_headings().into(),
        Assumption::NoHeadings(_) => no_headings().into(),
        Assumption::RowNames(_) => row_names().into(),
        Assumption::StrayQuotes(_) => stray_quote().into(),
        Assumption::LongCells(_) => long_cell().into(),
        Assumption::Number { found, value, .. } if value.fract() == 0.0 => read_as(found, value),
        Assumption::Number { found, value, .. } => read_as(found, with_decimals(decimal(*value))),
        Assumption::NoPriority(_) => no_priority().into(),
        Assumption::Degrees { system } => as_degrees(system),
    };
    match assumption.rows() {
        Some(rows) => with_others(at_origin(rows.first, remark), rows.others),
        None => remark,
    }
}

pub fn table_error(error: &TableError) -> String {
    let italian = match error {
        TableError::NoTable => {
            "non c’è una tabella con un nome e due coordinate, in tre colonne".into()
        }
        TableError::NoRows => "la tabella non ha righe".into(),
        TableError::TooManyRows => format!("la tabella supera il limite di {MAX_FEATURES} righe"),
        TableError::TooManyCells => {
            format!("la tabella supera il limite di {MAX_COLUMNS} colonne o {MAX_CELLS} celle")
        }
        TableError::NotGeoJson(reason) => format!("non è GeoJSON: {reason}"),
    };
    Language::current().pick(error.to_string(), italian)
}
