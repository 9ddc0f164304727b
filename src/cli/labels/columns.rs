//! The options that say which column of a table is which, and what is asked when they do not.

use clap::Args;

use crate::cli::terminal::printable;
use crate::labels::chart::Chart;
use crate::labels::table::{Columns, Role, Table};

/// A message lists no more headings than this.
const HEADINGS_LISTED: usize = 40;

#[derive(Args)]
#[command(next_help_heading = "Columns, each by its heading or its number")]
pub(super) struct ColumnOptions {
    /// The names [default: Name, Label, City, Town and the like]
    #[arg(long, value_name = "COLUMN")]
    name: Option<String>,
    /// The longitudes [default: Longitude, Lon, Lng and the like]
    #[arg(long, value_name = "COLUMN", visible_alias = "lon", conflicts_with_all = ["x", "y"])]
    longitude: Option<String>,
    /// The latitudes [default: Latitude, Lat and the like]
    #[arg(long, value_name = "COLUMN", visible_alias = "lat", conflicts_with_all = ["x", "y"])]
    latitude: Option<String>,
    /// The x of a scatter plot [default: X, if there are no longitudes]
    #[arg(long, value_name = "COLUMN")]
    x: Option<String>,
    /// The y of a scatter plot
    #[arg(long, value_name = "COLUMN")]
    y: Option<String>,
    /// How much each point matters [default: Priority, Population and the like]
    #[arg(long, value_name = "COLUMN")]
    priority: Option<String>,
    /// Let all points matter alike
    #[arg(long, conflicts_with = "priority")]
    no_priority: bool,
    /// Name only the points for which this is not empty, NA, 0, false or no
    #[arg(long, value_name = "COLUMN")]
    named_if: Option<String>,
}

impl ColumnOptions {
    pub fn headings(&self) -> Vec<&str> {
        let options = [
            &self.name,
            &self.longitude,
            &self.latitude,
            &self.x,
            &self.y,
            &self.priority,
            &self.named_if,
        ];
        options.into_iter().flatten().map(String::as_str).collect()
    }

    fn asks_for_a_plot(&self) -> bool {
        self.x.is_some() || self.y.is_some()
    }

    /// What the headings have decided, and no option. Each remark ends its line.
    pub fn remarks(&self, table: &Table, columns: Columns, chart: &Chart) -> String {
        let heading = |column| format!("{:?}", table.short_heading(column));
        let mut remarks = String::new();
        if !self.asks_for_a_plot() && chart.could_be_a_map() {
            remarks += &format!(
                "This is a scatter plot. For a map, use --longitude {} --latitude {}.\n",
                heading(columns.x),
                heading(columns.y)
            );
        }
        if self.name.is_none() && table.is_guessed_name(columns.name) {
            remarks += &format!("The names are from {}.\n", heading(columns.name));
        }
        if self.priority.is_none() && !self.no_priority {
            remarks += &match columns.priority {
                Some(column) => format!("The priority is {}.\n", heading(column)),
                None => "All points matter alike, unless --priority names a column.\n".into(),
            };
        }
        remarks
    }

    pub fn columns_of(&self, table: &Table) -> Result<Columns, String> {
        let is_map = self.longitude.is_some() || self.latitude.is_some();
        let is_map = is_map || (!self.asks_for_a_plot() && table.looks_like_a_map());
        let required = |role| {
            self.column(table, role, table.candidates(role))?
                .ok_or_else(|| self.not_found(table, role))
        };
        let [x_role, y_role] = Role::of_coordinates(is_map);
        let x = required(x_role)?;
        let y = required(y_role)?;
        if x == y {
            return Err(format!("{} cannot be both coordinates", listed(table, [x])));
        }
        let name = required(Role::Name)?;
        let priority = if self.no_priority {
            None
        } else {
            self.column(table, Role::Priority, table.priorities_beside([x, y]))?
        };
        Ok(Columns {
            name,
            is_map,
            x,
            y,
            priority,
            named_if: self.column(table, Role::NamedIf, Vec::new())?,
        })
    }

    /// `None` if no option names one, and no heading suggests one.
    fn column(
        &self,
        table: &Table,
        role: Role,
        suggested: Vec<usize>,
    ) -> Result<Option<usize>, String> {
        let (option, chosen) = self.option_for(role);
        let candidates = match chosen {
            Some(heading) => table.columns_called(heading),
            None => suggested,
        };
        match (&candidates[..], chosen) {
            (&[column], _) => Ok(Some(column)),
            ([], None) => Ok(None),
            ([], Some(heading)) => Err(format!(
                "--{option}: there is no column {heading:?}. The columns are {}",
                listed(table, 0..table.headings.len())
            )),
            _ => Err(format!(
                "more than one column could be the {option}: {}. Choose with --{option}",
                listed(table, candidates)
            )),
        }
    }

    /// The option's name, and its value.
    fn option_for(&self, role: Role) -> (&'static str, &Option<String>) {
        match role {
            Role::Name => ("name", &self.name),
            Role::Longitude => ("longitude", &self.longitude),
            Role::Latitude => ("latitude", &self.latitude),
            Role::X => ("x", &self.x),
            Role::Y => ("y", &self.y),
            Role::Priority => ("priority", &self.priority),
            Role::NamedIf => ("named-if", &self.named_if),
        }
    }

    fn not_found(&self, table: &Table, role: Role) -> String {
        let (option, _) = self.option_for(role);
        let for_a_plot = match role {
            Role::Longitude | Role::Latitude => ", or --x and --y for a scatter plot",
            Role::X | Role::Y => ", or --longitude and --latitude for a map",
            _ => "",
        };
        format!(
            "found no column for the {option}. Choose with --{option}{for_a_plot}. The columns are {}",
            listed(table, 0..table.headings.len())
        )
    }
}

fn listed(table: &Table, columns: impl IntoIterator<Item = usize>) -> String {
    let describe = |column: usize| format!("{} {:?}", column + 1, table.short_heading(column));
    let mut descriptions = columns.into_iter().map(describe);
    let mut listed = Vec::from_iter(descriptions.by_ref().take(HEADINGS_LISTED));
    listed.extend(descriptions.next().map(|_| "and more".into()));
    printable(&listed.join(", "))
}
