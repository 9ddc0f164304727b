//! A spreadsheet on its way to a map. One that raises no question opens at once, and any other waits
//! in a preview until its questions are answered.

use super::maps::title_of;
use crate::app::{Notice, Outbox, TextFile};
use crate::labels::project::{Change, Project};
use crate::labels::table::{
    AmbiguousNumber, Columns, DecimalMark, Import, Origin, Reading, Role, Row, Table,
    first_damaged_line,
};
use crate::text;
use std::sync::Arc;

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
    /// Only an optional role can do without a column.
    Column(Role, Option<usize>),
    LowestFirst(bool),
    DecimalMark(DecimalMark),
    SwapCoordinates,
    SkipStrays(bool),
}

pub enum Outcome {
    /// With the first line that is not UTF-8.
    NeedsEncoding(usize),
    NeedsColumn(Role),
    SameColumn,
    NeedsDecimalMark(AmbiguousNumber),
    Ready(Import),
}

impl Outcome {
    /// The preview's question, or else what it has read.
    pub fn message(&self) -> String {
        match self {
            Self::NeedsEncoding(line) => text::ask_encoding(line),
            Self::NeedsColumn(asked) => text::ask_column(text::chart::role(*asked).to_lowercase()),
            Self::SameColumn => text::same_column().into(),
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
    pub skips_strays: bool,
}

pub struct TablePreview {
    title: String,
    text: Arc<String>,
    table: Table,
    /// The first line of the file that was not UTF-8.
    damaged_line: Option<usize>,
    /// The encoding in which the table is being read again.
    awaited_encoding: Option<usize>,
    options: Options,
    /// The roles that someone has given a column, or none.
    chosen: Vec<(Role, Option<usize>)>,
    /// Those, and the roles that the headings leave in no doubt.
    columns: Vec<(Role, Option<usize>)>,
    outcome: Outcome,
    is_of_open_map: bool,
}

impl TablePreview {
    fn new(title: &str, text: Arc<String>, out: &mut Outbox) -> Option<Self> {
        let table = read_table(&text, out)?;
        Some(Self {
            title: title.into(),
            damaged_line: None,
            options: Options {
                is_map: table.looks_like_a_map(),
                ..Options::default()
            },
            awaited_encoding: None,
            chosen: Vec::new(),
            columns: Vec::new(),
            outcome: Outcome::NeedsColumn(Role::Name),
            is_of_open_map: false,
            text,
            table,
        })
    }

    pub(super) fn read(file: &TextFile, out: &mut Outbox) -> Option<Self> {
        let mut preview = Self::new(title_of(file), file.text.to_string().into(), out)?;
        preview.damaged_line = first_damaged_line(&file.text).filter(|_| file.is_damaged);
        preview.refresh();
        Some(preview)
    }

    /// The table that a chart was made from, as it is read now.
    pub(super) fn of_project(project: &Project, out: &mut Outbox) -> Option<Self> {
        let reading = project.draft().source.chart()?.provenance?.reading;
        let mut preview = Self::new(&project.title, project.table.clone()?, out)?;
        let Columns {
            name,
            is_map,
            x,
            y,
            priority,
            named_if,
        } = reading.columns;
        preview.is_of_open_map = true;
        preview.options = Options {
            encoding: None,
            is_map,
            lowest_first: reading.lowest_first,
            decimal_mark: reading.decimal_mark,
            skips_strays: reading.skips_strays,
        };
        preview.chosen = preview
            .roles()
            .into_iter()
            .zip([Some(name), Some(x), Some(y), priority, named_if])
            .collect();
        preview.refresh();
        Some(preview)
    }

    pub fn is_of_open_map(&self) -> bool {
        self.is_of_open_map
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

    /// What has been chosen stays, as far as the table has those columns.
    fn find_columns(&mut self) {
        let count = self.table.headings.len();
        self.chosen
            .retain(|&(_, column)| column.is_none_or(|column| column < count));
        self.columns.clone_from(&self.chosen);
        for role in Role::ALL {
            let axes = self.axes().filter(|_| role == Role::Priority);
            let candidates = axes.map_or_else(
                || self.table.candidates(role),
                |axes| self.table.priorities_beside(axes),
            );
            match candidates[..] {
                _ if self.is_settled(role) => {}
                [column] => self.columns.push((role, Some(column))),
                [] if role.is_optional() => self.columns.push((role, None)),
                _ => {}
            }
        }
    }

    fn axes(&self) -> Option<[usize; 2]> {
        let [x, y] = Role::of_coordinates(self.options.is_map);
        Some([self.column(x)?, self.column(y)?])
    }

    pub(super) fn reread(&mut self, file: &TextFile, out: &mut Outbox) {
        let Some(table) = read_table(&file.text, out) else {
            return;
        };
        self.table = table;
        self.text = file.text.to_string().into();
        self.options.encoding = self.awaited_encoding;
        self.refresh();
    }

    /// The roles that it asks about.
    pub fn roles(&self) -> [Role; 5] {
        let [x, y] = Role::of_coordinates(self.options.is_map);
        [Role::Name, x, y, Role::Priority, Role::NamedIf]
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
            Choice::SkipStrays(skips) => self.options.skips_strays = skips,
            Choice::SwapCoordinates => {
                let [x, y] = Role::of_coordinates(self.options.is_map);
                let [old_x, old_y] = [x, y].map(|role| self.column(role));
                self.settle(x, old_y);
                self.settle(y, old_x);
            }
        }
        self.refresh();
    }

    fn settle(&mut self, role: Role, column: Option<usize>) {
        self.chosen.retain(|&(settled, _)| settled != role);
        self.chosen.push((role, column));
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
        let [name, x, y, priority, named_if] = self.roles();
        let columns = Columns {
            name: required(name)?,
            is_map: self.options.is_map,
            x: required(x)?,
            y: required(y)?,
            priority: self.column(priority),
            named_if: self.column(named_if),
        };
        if !self.is_settled(priority) {
            return Err(priority);
        }
        Ok(Reading {
            columns,
            decimal_mark: self.options.decimal_mark,
            lowest_first: self.options.lowest_first,
            skips_strays: self.options.skips_strays,
        })
    }

    fn refresh(&mut self) {
        self.find_columns();
        if let (Some(line), None) = (self.damaged_line, self.options.encoding) {
            self.outcome = Outcome::NeedsEncoding(line);
            return;
        }
        self.outcome = match self.reading().map(|reading| self.table.import(reading)) {
            _ if self.axes().is_some_and(|[x, y]| x == y) => Outcome::SameColumn,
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
        let is_clear = |import: &Import| {
            import.suspicions.is_empty() && import.faults.iter().all(|row| row.fault.is_of_layout())
        };
        self.import().is_some_and(is_clear)
    }

    pub(super) fn project(&self) -> Option<Project> {
        let mut project = Project::new(self.import()?.chart.clone(), self.title.clone());
        project.table = Some(self.text.clone());
        Some(project)
    }

    /// `None` if nothing else was chosen.
    pub(super) fn change_to(&self, project: &Project) -> Option<Change> {
        project.rereading(&self.table, self.import()?.chart.clone())
    }

    /// What to say of its map. If that is opened unseen, it includes what the preview would have shown.
    pub(super) fn notice(&self, is_unseen: bool) -> Option<Notice> {
        let remark = if self.import()?.chart.could_be_a_map() {
            Some(text::drawn_as_a_plot().into())
        } else {
            let priority = self.column(Role::Priority);
            priority.map(|column| text::priority_is(self.table.short_heading(column)))
        };
        let mut remarks = self.remarks();
        if is_unseen && !remarks.is_empty() {
            remarks.extend(remark.map(|remark| remark.trim_end_matches('.').into()));
            Some(Notice::Problem(text::chart::sentences(&remarks)))
        } else {
            remark.map(Notice::Remark)
        }
    }
}

fn read_table(contents: &str, out: &mut Outbox) -> Option<Table> {
    let report = |error| out.report(text::cannot_open(text::chart::table_error(&error)));
    Table::read(contents, &[]).map_err(report).ok()
}
