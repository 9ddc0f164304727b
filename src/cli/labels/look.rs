//! The options that say how a chart looks, and which of its points are named.

use std::ops::RangeInclusive;

use clap::{Args, value_parser};

use crate::labels::chart::{Chart, Scale, Style, on_one_line};

const WIDTHS: RangeInclusive<i64> = *Style::WIDTHS.start() as i64..=*Style::WIDTHS.end() as i64;

#[derive(Args)]
#[command(next_help_heading = "The picture")]
pub(super) struct LookOptions {
    /// The width of the map, of which 96 make an inch [default: 1000, or 2000 for a crowded world]
    #[arg(long, value_name = "PIXELS", value_parser = value_parser!(u32).range(WIDTHS))]
    width: Option<u32>,
    /// The size of the smallest names
    #[arg(long, value_name = "PIXELS", default_value_t = Style::DEFAULT.type_size)]
    #[arg(value_parser = type_size)]
    type_size: f64,
    /// Name only so many points, those that matter most [default: 30 in a plot of p-values]
    #[arg(long, value_name = "COUNT")]
    top: Option<u32>,
    /// Name all the points that there is room for, even in a plot of p-values
    #[arg(long, conflicts_with = "top")]
    all: bool,
    /// Name this point before any other. It may be given many times
    #[arg(long, value_name = "NAME")]
    show: Vec<String>,
    /// Draw only the dot of this point. It may be given many times
    #[arg(long, value_name = "NAME")]
    hide: Vec<String>,
    /// Keep every name beside its dot
    #[arg(long)]
    no_leaders: bool,
    /// Leave out the coasts and the borders, or a plot's grid and axes
    #[arg(long)]
    no_outlines: bool,
    /// Draw the grid and the axes even for eastings and northings
    #[arg(long, conflicts_with = "no_outlines")]
    axes: bool,
    /// Let a name lie over the dots of points that matter as much, which names more of a crowd
    #[arg(long)]
    over_dots: bool,
    /// The scale of a plot's x [default: linear]
    #[arg(long, value_name = "SCALE")]
    x_scale: Option<Scale>,
    /// The scale of a plot's y [default: linear, or minus-log for p-values]
    #[arg(long, value_name = "SCALE")]
    y_scale: Option<Scale>,
    /// Make a unit as long on one axis as on the other [default: for eastings and northings]
    #[arg(long)]
    one_scale: bool,
}

fn type_size(text: &str) -> Result<f64, String> {
    let sizes = Style::TYPE_SIZES;
    let size = text.parse().ok().filter(|size| sizes.contains(size));
    size.ok_or_else(|| {
        format!(
            "expected a number from {} to {}",
            sizes.start(),
            sizes.end()
        )
    })
}

impl LookOptions {
    /// What its table has suggested stays, unless an option says otherwise.
    pub fn apply_to(&self, chart: &mut Chart) -> Result<(), String> {
        if chart.is_map() && self.x_scale.or(self.y_scale).is_some() {
            return Err("a map has no scales to choose. For a plot, use --x and --y".into());
        }
        let suggested = chart.style;
        chart.style = Style {
            width: self.width.unwrap_or(suggested.width),
            type_size: self.type_size,
            outlines: self.axes || (suggested.outlines && !self.no_outlines),
            over_dots: self.over_dots,
            leaders: !self.no_leaders,
            top: self.top.or(suggested.top).filter(|_| !self.all),
            scales: [
                self.x_scale.unwrap_or(suggested.scales[0]),
                self.y_scale.unwrap_or(suggested.scales[1]),
            ],
            one_scale: self.one_scale || suggested.one_scale,
        };
        self.show
            .iter()
            .try_for_each(|name| force(chart, name, true))?;
        self.hide
            .iter()
            .try_for_each(|name| force(chart, name, false))
    }
}

fn force(chart: &mut Chart, name: &str, is_named: bool) -> Result<(), String> {
    let wanted = on_one_line(name).to_lowercase();
    let mut points = chart
        .points
        .iter_mut()
        .filter(|point| point.name.to_lowercase() == wanted)
        .peekable();
    points
        .peek()
        .ok_or_else(|| format!("no point is called {name:?}"))?;
    points.for_each(|point| point.is_named = Some(is_named));
    Ok(())
}
