//! `filotto labels place`: from a table of points to a labelled map.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use clap::{Args, ValueEnum};
use encoding_rs::{Encoding, UTF_8};

use super::columns::ColumnOptions;
use super::look::LookOptions;
use super::{Effort, check_files_differ};
use crate::cli::terminal::{Input, catch_one_interrupt, complain, print, printable, write_file};
use crate::labels::chart::{Backdrop, Chart, Layout, Outlines, export, svg};
use crate::labels::table::{
    AmbiguousNumber, DecimalMark, Import, Reading, RowFault, Suspicion, Table, first_damaged_line,
};
use crate::labels::{MAX_FILE_BYTES, Position, Solution, greedy};
use crate::sheets::{WorkbookError, is_workbook, shapes_as_points, sheet_as_csv};
use crate::text;

/// How many bad rows, and how many unnamed points, a message lists.
const MAX_LISTED: usize = 10;

#[derive(Args)]
#[command(after_help = "\
The table is CSV, TSV, XLSX or ODS with a name and two coordinates in each row, or GeoJSON with
points, or a JSON array of objects.
Ctrl-C stops the search and gives the best map so far.
Exit status: 0 if the map is made, 2 if a file cannot be read or written.

Example:
  $ filotto labels place towns.csv --priority Population -o map.svg
  $ filotto labels place genes.csv --top 20 --show TP53 -o volcano.svg")]
pub(in crate::cli) struct Place {
    /// The table; standard input if it is left out or is "-"
    file: Option<PathBuf>,
    /// Write here instead of to standard output. It may be given once for each format
    #[arg(long, short, value_name = "FILE")]
    output: Vec<PathBuf>,
    /// The map, or its labels as data [default: by the extension of the output, or svg]
    #[arg(long)]
    format: Option<Format>,
    /// List the points that are left unnamed in this CSV file
    #[arg(long, value_name = "FILE")]
    unnamed: Option<PathBuf>,
    /// A workbook's sheet [default: the one with the most cells]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The priorities are ranks, of which the lowest matters most
    #[arg(long)]
    lowest_first: bool,
    /// The table's encoding, such as windows-1252 [default: UTF-8, or what a byte-order mark says]
    #[arg(long, value_parser = encoding)]
    encoding: Option<&'static Encoding>,
    /// The decimal mark, where the table does not show it
    #[arg(long, value_name = "MARK")]
    decimal: Option<DecimalMark>,
    /// Leave out the rows that cannot be read, instead of stopping
    #[arg(long)]
    skip_bad_rows: bool,
    /// Leave out the few points that lie far from all the rest
    #[arg(long)]
    skip_strays: bool,
    #[command(flatten)]
    effort: Effort,
    /// Place the labels one by one, the most important first, as web maps do
    #[arg(long, conflicts_with_all = ["time", "iterations", "seed"])]
    greedy: bool,
    #[command(flatten)]
    columns: ColumnOptions,
    #[command(flatten)]
    look: LookOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Svg,
    Csv,
    // A file's extension names its format too.
    #[value(alias = "json")]
    Geojson,
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    let encoding = Encoding::for_label_no_replacement(label.as_bytes());
    encoding.ok_or("expected a name such as windows-1252, latin1, macintosh or shift_jis")
}

impl Place {
    pub fn run(self) -> Result<ExitCode, String> {
        let paths = self.file.iter().chain(&self.output).chain(&self.unnamed);
        check_files_differ(
            paths.map(PathBuf::as_path),
            "each input and output needs its own file",
        )?;
        let formats = self.output.iter().map(|path| self.format_of(path));
        let formats: Vec<Format> = formats.collect::<Result<_, _>>()?;

        let (name, bytes) = Input::read_whole(self.file.as_deref(), MAX_FILE_BYTES)?;
        let chart = self
            .read_chart(&name, bytes)
            .map_err(|error| format!("{name}: {error}"))?;
        let layout = Layout::of(&chart);
        catch_one_interrupt()?;
        let start = Instant::now();
        let solution = if self.greedy {
            Solution::unproven(&layout.instance, greedy(&layout.instance))
        } else {
            self.effort.search(&layout.instance, |solution| {
                format!("{} names", solution.count())
            })
        };
        let seconds = start.elapsed().as_secs_f64();

        let placing = &solution.placing;
        if self.output.is_empty() {
            print(render(
                self.format.unwrap_or(Format::Svg),
                &chart,
                &layout,
                placing,
            ))?;
        }
        for (path, &format) in self.output.iter().zip(&formats) {
            write_file(path, &render(format, &chart, &layout, placing))?;
        }
        if let Some(path) = &self.unnamed {
            write_file(path, &export::unnamed_as_csv(&chart, &layout, placing))?;
        }
        let summary = format!(
            "Named {} of {} points in {seconds:.3} s: {}.\n{}",
            solution.count(),
            layout.instance.count_wanted(),
            self.verdict(&solution),
            list_unnamed(&chart, &layout.unnamed(placing))
        );
        let _ = io::stderr().write_all(summary.as_bytes());
        Ok(ExitCode::SUCCESS)
    }

    fn format_of(&self, path: &Path) -> Result<Format, String> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let format = self.format.or(Format::from_str(&extension, true).ok());
        format.ok_or_else(|| {
            format!(
                "cannot tell what to write to {}; name it .svg, .csv or .geojson, or use --format. \
                 The Labels page makes PNG",
                path.display()
            )
        })
    }

    fn unpack(&self, file_name: &str, workbook: &[u8]) -> Result<Vec<u8>, String> {
        let sheet = sheet_as_csv(workbook, self.sheet.as_deref(), MAX_FILE_BYTES);
        let (csv, name) = sheet.map_err(|error| match error {
            WorkbookError::TooLarge => text::too_large_unpacked(MAX_FILE_BYTES / 1_000_000),
            WorkbookError::Damaged(why) => {
                printable(&format!("it is no sound XLSX or ODS file: {why}"))
            }
            WorkbookError::NoSuchSheet(names) => format!("it has no such sheet, only {names:?}"),
        })?;
        if let (Some(name), None) = (name, &self.sheet) {
            complain(format!(
                "{file_name}: read the sheet {name:?}; --sheet chooses another"
            ));
        }
        Ok(csv)
    }

    fn decode(&self, file_name: &str, bytes: Vec<u8>) -> Result<String, String> {
        let (bytes, encoding) = if is_workbook(&bytes) {
            (self.unpack(file_name, &bytes)?, UTF_8)
        } else {
            (bytes, self.encoding.unwrap_or(UTF_8))
        };
        let bytes = shapes_as_points(&bytes).map_err(|error| error.to_string())?;
        if bytes.len() > MAX_FILE_BYTES {
            return Err(text::too_large_unpacked(MAX_FILE_BYTES / 1_000_000));
        }
        let (text, encoding, is_damaged) = encoding.decode(&bytes);
        if text.contains('\0') {
            return Err("it is not text. Save a spreadsheet as XLSX, ODS or CSV first".into());
        }
        match first_damaged_line(&text).filter(|_| is_damaged) {
            None => Ok(text.into_owned()),
            Some(line) => Err(format!(
                "line {line}: the text is not {}. Say what it is with --encoding; a spreadsheet \
                 in Western Europe or the Americas often saves windows-1252",
                encoding.name()
            )),
        }
    }

    /// It says what it has assumed or taken from the headings, and which rows it has left out.
    fn read_chart(&self, file_name: &str, bytes: Vec<u8>) -> Result<Chart, String> {
        let table = Table::read(&self.decode(file_name, bytes)?, &self.columns.headings());
        let table = table.map_err(|error| printable(&text::chart::table_error(&error)))?;
        let reading = Reading {
            columns: self.columns.columns_of(&table)?,
            decimal_mark: self.decimal,
            lowest_first: self.lowest_first,
            skips_strays: self.skip_strays,
        };
        if self.lowest_first && reading.columns.priority.is_none() {
            return Err("--lowest-first needs a column of ranks. Name it with --priority".into());
        }
        let Import {
            mut chart,
            faults,
            assumptions,
            suspicions,
        } = table.import(reading).map_err(ask_decimal_mark)?;
        for suspicion in &suspicions {
            let [x, y] = reading
                .columns
                .axes()
                .map(|column| table.short_heading(column));
            let cure = match suspicion {
                Suspicion::Swapped => format!("If so, use --longitude {y:?} --latitude {x:?}"),
                Suspicion::Strays { .. } => "--skip-strays leaves such points out".into(),
            };
            complain(printable(&format!(
                "{file_name}: {}. {cure}",
                text::chart::suspicion(suspicion)
            )));
        }

        let bad = Vec::from_iter(faults.iter().filter(|row| !row.fault.is_a_gap()).cloned());
        if chart.points.is_empty() {
            let remedy = "If a column is the wrong one, choose another, or use --no-priority. \
                Coordinates that are not degrees need --x and --y";
            return Err(format!(
                "no row can be read:{}\n{remedy}",
                list_faults(&faults)
            ));
        }
        if !bad.is_empty() && !self.skip_bad_rows {
            let remedy = "Mend the table, or use --skip-bad-rows";
            return Err(format!(
                "{} cannot be read:{}\n{remedy}",
                rows(bad.len()),
                list_faults(&bad)
            ));
        }
        if !faults.is_empty() {
            complain(format!(
                "{file_name}: left out {}:{}",
                rows(faults.len()),
                list_faults(&faults)
            ));
        }
        for assumption in assumptions.iter().map(text::chart::assumption) {
            complain(format!("{file_name}: {}", printable(&assumption)));
        }
        self.look.apply_to(&mut chart)?;
        let mut remarks = self.columns.remarks(&table, reading.columns, &chart);
        if let Some(top) = chart
            .style
            .top
            .filter(|&top| (top as usize) < chart.points.len())
        {
            remarks += &format!(
                "The top {top} of {} points are to be named.\n",
                chart.points.len()
            );
        }
        let _ = io::stderr().write_all(remarks.as_bytes());
        Ok(chart)
    }

    fn verdict(&self, solution: &Solution) -> String {
        let Solution { weight, bound, .. } = solution;
        if self.greedy {
            format!("weight {weight}, by the greedy")
        } else if solution.is_optimal() {
            format!("weight {weight}, upper bound {bound}, optimal")
        } else {
            format!("weight {weight}, upper bound {bound}")
        }
    }
}

fn render(format: Format, chart: &Chart, layout: &Layout, placing: &[Option<Position>]) -> String {
    match format {
        Format::Svg => {
            let outlines = layout
                .detail(chart)
                .and_then(|detail| Outlines::read(detail.file()));
            let backdrop = Backdrop::of(chart, layout, outlines.as_ref());
            svg::picture(chart, layout, &backdrop, placing)
        }
        Format::Csv => export::labels_as_csv(chart, layout, placing),
        Format::Geojson => export::labels_as_geojson(chart, layout, placing),
    }
}

fn rows(count: usize) -> String {
    if count == 1 {
        "1 row".into()
    } else {
        format!("{count} rows")
    }
}

fn ask_decimal_mark(number: AmbiguousNumber) -> String {
    let question = format!(
        "{} is {:?}, which may have decimals or thousands. \
         Say which with --decimal point or --decimal comma",
        number.heading, number.found
    );
    text::chart::at_origin(number.origin, question)
}

/// Each starts a line of its own.
fn list_faults(faults: &[RowFault]) -> String {
    let line_for = |fault: &RowFault| format!("\n  {}", printable(&text::chart::row_fault(fault)));
    let mut lines: String = faults.iter().take(MAX_LISTED).map(line_for).collect();
    if faults.len() > MAX_LISTED {
        lines += &format!("\n  and {} more", faults.len() - MAX_LISTED);
    }
    lines
}

fn list_unnamed(chart: &Chart, unnamed: &[usize]) -> String {
    let first = unnamed.iter().take(MAX_LISTED);
    let names = Vec::from_iter(first.map(|&index| &*chart.points[index].name)).join(", ");
    match unnamed.len() {
        0 => String::new(),
        1..=MAX_LISTED => format!("Unnamed: {names}.\n"),
        count => format!(
            "Unnamed: {names} and {} more, which --unnamed lists. A greater --width names more.\n",
            count - MAX_LISTED
        ),
    }
}
