//! A spreadsheet on its way to a map. One that raises no question opens at once, and any other waits
//! in a preview until its questions are answered.

use super::maps::title_of;
use crate::app::{Notice, Outbox, TextFile};
use crate::labels::chart::Chart;
use crate::labels::project::{Project, Source};
use crate::labels::table::{
    AmbiguousNumber, Columns, DecimalMark, Import, Origin, Reading, Role, Row, Table,
    first_damaged_line,
};
use crate::text;

/// What a file that is not UTF-8 can be read as. A browser knows them by these names.
pub const ENCODINGS: [&str; 12] = [
    "Windows-1252",
    "Macintosh",
    "Windows-1250",
    "Windows-1251",
    "Windows-1253",
    "Windows-1254",
    "Windows-1257",
    "Shift_JIS",
    "GBK",
    "Big5",
    "EUC-KR",
    "UTF-8",
];
const ROWS_SHOWN: usize = 5;

#[derive(Clone, Copy, Debug)]
pub enum Choice {
    /// By its index in [`ENCODINGS`].
    Encoding(usize),
    IsMap(bool),
    /// Only the priority can do without a column.
    Column(Role, Option<usize>),
    LowestFirst(bool),
    DecimalMark(DecimalMark),
}

pub enum Outcome {
    /// With the first line that is not UTF-8.
    NeedsEncoding(usize),
    NeedsColumn(Role),
    NeedsDecimalMark(AmbiguousNumber),
    Ready(Import),
}

impl Outcome {
    /// The preview's question, or else what it has read.
    pub fn message(&self) -> String {
        match self {
            Self::NeedsEncoding(line) => text::ask_encoding(line),
            Self::NeedsColumn(asked) => text::ask_column(text::chart::role(*asked).to_lowercase()),
            Self::NeedsDecimalMark(number) => text::chart::at_origin(
                number.origin,
                text::ask_decimal_mark(&number.heading, &number.found),
            ),
            Self::Ready(import) if import.faults.is_empty() => {
                text::chart::points(import.chart.points.len())
            }
            Self::Ready(import) => {
                let rows = text::counted_rows(import.faults.len() as u64);
                text::points_leaving_out(text::chart::points(import.chart.points.len()), rows)
            }
        }
    }
}

/// What has been chosen, besides the columns.
#[derive(Clone, Copy, Default)]
pub struct Options {
    /// The one that the table was read in.
    pub encoding: Option<usize>,
    pub is_map: bool,
    pub lowest_first: bool,
    pub decimal_mark: Option<DecimalMark>,
}

pub struct TablePreview {
    title: String,
    table: Table,
    /// The first line of the file that was not UTF-8.
    damaged_line: Option<usize>,
    /// The encoding in which the table is being read again.
    awaited_encoding: Option<usize>,
    options: Options,
    /// The roles that are settled, each with its column.
    columns: Vec<(Role, Option<usize>)>,
    outcome: Outcome,
    /// The points that the open map was made from, if it was made from this table.
    opened: Option<Chart>,
}

impl TablePreview {
    pub(super) fn read(file: &TextFile, out: &mut Outbox) -> Option<Self> {
        let table = read_table(file, out)?;
        let mut preview = Self {
            title: title_of(file).into(),
            damaged_line: first_damaged_line(&file.text).filter(|_| file.is_damaged),
            options: Options {
                is_map: table.looks_like_a_map(),
                ..Options::default()
            },
            awaited_encoding: None,
            columns: Vec::new(),
            outcome: Outcome::NeedsColumn(Role::Name),
            opened: None,
            table,
        };
        preview.find_columns();
        preview.refresh();
        Some(preview)
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    pub fn options(&self) -> Options {
        self.options
    }

    pub fn is_damaged(&self) -> bool {
        self.damaged_line.is_some()
    }

    pub(super) fn is_of(&self, file: &TextFile) -> bool {
        self.title == title_of(file)
    }

    /// Settles each open role that the headings leave in no doubt.
    fn find_columns(&mut self) {
        for role in Role::ALL {
            match self.table.candidates(role)[..] {
                _ if self.is_settled(role) => {}
                [column] => self.settle(role, Some(column)),
                [] if role == Role::Priority => self.settle(role, None),
                _ => {}
            }
        }
    }

    /// What has been chosen stays, as far as the table still has those columns.
    pub(super) fn reread(&mut self, file: &TextFile, out: &mut Outbox) {
        let Some(table) = read_table(file, out) else {
            return;
        };
        let count = table.headings.len();
        self.columns
            .retain(|&(_, column)| column.is_none_or(|column| column < count));
        self.table = table;
        self.options.encoding = self.awaited_encoding;
        self.find_columns();
        self.refresh();
    }

    /// The roles that it asks about.
    pub fn roles(&self) -> [Role; 4] {
        let [x, y] = Role::of_coordinates(self.options.is_map);
        [Role::Name, x, y, Role::Priority]
    }

    pub fn is_settled(&self, role: Role) -> bool {
        self.columns.iter().any(|&(settled, _)| settled == role)
    }

    pub fn column(&self, role: Role) -> Option<usize> {
        let (_, column) = self.columns.iter().find(|&&(settled, _)| settled == role)?;
        *column
    }

    /// The first rows, or those in which the choice of an encoding shows.
    pub fn rows_shown(&self) -> impl Iterator<Item = &Row> {
        let first_line = self.damaged_line.unwrap_or(0);
        let is_too_early =
            move |row: &&Row| matches!(row.origin, Origin::Line(line) if line < first_line);
        self.table
            .rows
            .iter()
            .skip_while(is_too_early)
            .take(ROWS_SHOWN)
    }

    pub(super) fn choose(&mut self, choice: Choice) {
        match choice {
            Choice::Encoding(index) => self.awaited_encoding = Some(index),
            Choice::IsMap(is_map) => self.switch_kind(is_map),
            Choice::Column(role, column) => self.settle(role, column),
            Choice::LowestFirst(lowest_first) => self.options.lowest_first = lowest_first,
            Choice::DecimalMark(mark) => self.options.decimal_mark = Some(mark),
        }
        self.refresh();
    }

    fn settle(&mut self, role: Role, column: Option<usize>) {
        self.columns.retain(|&(settled, _)| settled != role);
        self.columns.push((role, column));
    }

    /// The coordinates keep their columns, unless the other kind has found its own.
    fn switch_kind(&mut self, is_map: bool) {
        let old_roles = Role::of_coordinates(self.options.is_map);
        for (old, new) in old_roles.into_iter().zip(Role::of_coordinates(is_map)) {
            if let (Some(column), None) = (self.column(old), self.column(new)) {
                self.settle(new, Some(column));
            }
        }
        self.options.is_map = is_map;
    }

    /// An error is the first role that is not settled.
    fn reading(&self) -> Result<Reading, Role> {
        let required = |role| self.column(role).ok_or(role);
        let [name, x, y, priority] = self.roles();
        let columns = Columns {
            name: required(name)?,
            is_map: self.options.is_map,
            x: required(x)?,
            y: required(y)?,
            priority: self.column(priority),
        };
        if !self.is_settled(priority) {
            return Err(priority);
        }
        Ok(Reading {
            columns,
            decimal_mark: self.options.decimal_mark,
            lowest_first: self.options.lowest_first,
        })
    }

    fn refresh(&mut self) {
        if let (Some(line), None) = (self.damaged_line, self.options.encoding) {
            self.outcome = Outcome::NeedsEncoding(line);
            return;
        }
        self.outcome = match self.reading().map(|reading| self.table.import(reading)) {
            Ok(Ok(import)) => Outcome::Ready(import),
            Ok(Err(number)) => Outcome::NeedsDecimalMark(number),
            Err(role) => Outcome::NeedsColumn(role),
        };
    }

    /// What has been left out or assumed, in brief.
    fn remarks(&self) -> Vec<String> {
        let Some(import) = self.import() else {
            return Vec::new();
        };
        let mut remarks = Vec::new();
        if let [first, others @ ..] = &import.faults[..] {
            let left_out = text::left_out_row(text::chart::row_fault(first));
            remarks.push(text::chart::with_others(left_out, others.len()));
        }
        remarks.extend(import.assumptions.iter().map(text::chart::assumption));
        let guessed = self
            .column(Role::Name)
            .filter(|&column| self.table.is_guessed_name(column));
        remarks.extend(guessed.map(|column| text::names_are(self.table.short_heading(column))));
        remarks
    }

    /// `None` unless it can be opened.
    pub fn import(&self) -> Option<&Import> {
        match &self.outcome {
            Outcome::Ready(import) if !import.chart.points.is_empty() => Some(import),
            _ => None,
        }
    }

    /// Whether it can be opened without being shown.
    pub(super) fn is_clear(&self) -> bool {
        let is_clear = |import: &Import| import.faults.iter().all(|row| row.fault.is_of_layout());
        self.import().is_some_and(is_clear)
    }

    /// The map, and what to say of it. If it is opened unseen, that includes what the preview would
    /// have shown. Other columns make another map in the same style, and the same ones make none.
    pub(super) fn open(
        &mut self,
        open: &Source,
        is_unseen: bool,
    ) -> Option<(Project, Option<Notice>)> {
        let mut chart = self.import()?.chart.clone();
        if self.opened.as_ref() == Some(&chart) {
            return None;
        }
        let is_first = self.opened.replace(chart.clone()).is_none();
        let remark = if is_first && chart.could_be_a_map() {
            Some(text::drawn_as_a_plot().into())
        } else {
            let priority = self.column(Role::Priority);
            priority.map(|column| text::priority_is(self.table.short_heading(column)))
        };
        let mut remarks = self.remarks();
        let notice = if is_unseen && !remarks.is_empty() {
            remarks.extend(remark.map(|remark| remark.trim_end_matches('.').into()));
            Some(Notice::Problem(text::chart::sentences(&remarks)))
        } else {
            remark.map(Notice::Remark)
        };
        if let Some(earlier) = open.chart().filter(|_| !is_first) {
            chart.style = earlier.style;
        }
        Some((Project::new(chart, self.title.clone()), notice))
    }
}

fn read_table(file: &TextFile, out: &mut Outbox) -> Option<Table> {
    let report = |error| out.report(text::cannot_open(text::chart::table_error(&error)));
    Table::read(&file.text, &[]).map_err(report).ok()
}
