//! The grid of a scatter plot, with its values and the titles of its axes.

use super::font;
use super::framing::{Framing, margin};
use super::{Chart, Coordinates, Scale, Text, Xy};
use crate::labels::Alignment;

// These are in ems of the smallest name.
const CAPTION_SIZE: f64 = 0.9;
const LEAST_SPACING: f64 = 7.0;
/// No line comes this near the edge of the sheet, where the other axis has its values.
const CLEARANCE: f64 = 3.5;
const INSET: f64 = 0.5;
const LINE_HEIGHT: f64 = 1.15;

/// The pixels at the edges of the sheet that the captions take, and where no name may lie.
#[derive(Default)]
pub struct Gutters {
    pub left: f64,
    pub bottom: f64,
    pub top: f64,
}

/// They never reach the points themselves.
pub fn gutters(chart: &Chart, framing: &Framing) -> Gutters {
    if chart.is_map() || !chart.style.outlines {
        return Gutters::default();
    }
    let widths = ticks_along(1, chart, framing).map(|(_, text)| font::measure(&text).width);
    let widest = CAPTION_SIZE * widths.fold(0.0, f64::max);
    let pixels = |ems: f64| (ems * chart.style.type_size).min(margin(chart.style));
    Gutters {
        left: pixels(INSET + widest),
        bottom: pixels(INSET + 2.0 * LINE_HEIGHT),
        top: pixels(2.0 * INSET + LINE_HEIGHT),
    }
}

fn ticks_along(
    axis: usize,
    chart: &Chart,
    framing: &Framing,
) -> impl Iterator<Item = (f64, String)> {
    let em = chart.style.type_size;
    let [width, height] = framing.size;
    let clearance = CLEARANCE * em;
    let least = framing.plane_at([clearance, height - clearance]);
    let greatest = framing.plane_at([width - clearance, clearance]);
    let least_step = LEAST_SPACING * em / framing.scale[axis];
    let ticks = match framing.scales[axis] {
        Scale::Log => log_ticks(least[axis], greatest[axis], least_step),
        Scale::Linear | Scale::MinusLog => ticks(least[axis], greatest[axis], least_step).collect(),
    };
    ticks.into_iter()
}

#[derive(Default)]
pub struct Grid {
    pub lines: Vec<Vec<Xy>>,
    pub captions: Vec<Text>,
}

pub fn grid(chart: &Chart, framing: &Framing) -> Grid {
    let em = chart.style.type_size;
    let inset = INSET * em;
    let [width, height] = framing.size;
    let caption = |text: String, anchor: Xy, alignment: Alignment| Text {
        text,
        anchor,
        alignment,
        size: CAPTION_SIZE * em,
    };

    let mut grid = Grid::default();
    for (value, text) in ticks_along(0, chart, framing) {
        let [x, _] = framing.pixels_of_plane([value, 0.0]);
        grid.lines
            .push(vec![[x, 0.0], [x, height - inset - 2.0 * LINE_HEIGHT * em]]);
        grid.captions.push(caption(
            text,
            [x, height - inset - LINE_HEIGHT * em],
            Alignment::Centred,
        ));
    }
    for (value, text) in ticks_along(1, chart, framing) {
        let [_, y] = framing.pixels_of_plane([0.0, value]);
        grid.lines.push(vec![[0.0, y], [width, y]]);
        grid.captions
            .push(caption(text, [inset, y - inset], Alignment::After));
    }
    if let Coordinates::Plane { x_title, y_title } = &chart.coordinates {
        let bottom_right = [width - inset, height - inset];
        grid.captions.push(caption(
            framing.scales[0].title(x_title),
            bottom_right,
            Alignment::Before,
        ));
        grid.captions.push(caption(
            framing.scales[1].title(y_title),
            [inset, inset + em],
            Alignment::After,
        ));
    }
    grid
}

/// The round values in a range, with their texts. They are 1, 2 or 5 times a power of ten apart.
fn ticks(least: f64, greatest: f64, least_step: f64) -> impl Iterator<Item = (f64, String)> {
    let power = 10.0_f64.powf(least_step.log10().floor());
    let mut steps = [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power);
    let step = steps
        .find(|&step| step >= least_step)
        .unwrap_or(10.0 * power);
    let decimals = -step.log10().floor().min(0.0) as usize;
    let multiples = (least / step).ceil() as i64..=(greatest / step).floor() as i64;
    multiples.map(move |multiple| {
        let value = multiple as f64 * step;
        (value, format!("{value:.decimals$}"))
    })
}

/// The same along a logarithmic axis. All but the texts are in powers of ten.
fn log_ticks(least: f64, greatest: f64, least_step: f64) -> Vec<(f64, String)> {
    if greatest - least < 1.0 {
        let [low, high, below_high] =
            [least, greatest, greatest - least_step].map(|power| 10.0_f64.powf(power));
        let ticks = ticks(low, high, high - below_high);
        return ticks.map(|(value, text)| (value.log10(), text)).collect();
    }
    let digits: &[u8] = if least_step < 2.0_f64.log10() {
        &[1, 2, 5]
    } else {
        &[1]
    };
    let tick = |digit: u8, power: f64| {
        let decimals = -power.min(0.0) as usize;
        let text = match power {
            -4.0..=6.0 => format!("{:.decimals$}", f64::from(digit) * 10.0_f64.powf(power)),
            _ => format!("{digit}e{power}"),
        };
        (power + f64::from(digit).log10(), text)
    };
    let powers = ticks(least.floor(), greatest, least_step.max(1.0));
    let all = powers.flat_map(|(power, _)| digits.iter().map(move |&digit| tick(digit, power)));
    all.filter(|(along, _)| (least..=greatest).contains(along))
        .collect()
}
