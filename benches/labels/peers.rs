//! The most important tenth of a table's towns, as Filotto, adjustText and ggrepel label them.
//!
//! Each gets the same sheet, dots, font and sizes of type. One rule then draws the leaders of all
//! three from where they have put the names, and counts what overlaps and what crosses.

use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

use filotto::labels::chart::{CELLS_PER_PIXEL, Layout};
use filotto::labels::{Feature, Footprint, Position};
use tempfile::NamedTempFile;

use crate::process;
use crate::towns::{read_chart, width_for};

const FONT: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/src/web/static/maps/noto-sans.ttf"
);
/// Overlaps are counted between the letters, without the room that Filotto leaves round a name. It is in ems.
const INK_HEIGHT: f64 = 0.8;
const PADDING: f64 = 0.4;

/// Each driver prints its seconds, and then a line for each name that it shows: its number and its middle.
const ADJUST_TEXT: &str = "
import csv, pathlib, sys, time, adjustText, matplotlib.pyplot as plt
font, table, width, height = pathlib.Path(sys.argv[1]), sys.argv[2], float(sys.argv[3]), float(sys.argv[4])
figure = plt.figure(figsize=(width / 72, height / 72), dpi=72)
axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(0, height))
rows = csv.DictReader(open(table))
texts = [axes.text(float(r['x']), float(r['y']), r['name'], font=font, size=float(r['size'])) for r in rows]
start = time.time()
adjustText.adjust_text(texts)
print('seconds', time.time() - start)
for number, box in enumerate(text.get_window_extent() for text in texts):
    print(number, (box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2)
";
const GGREPEL: &str = "
library(ggplot2); library(ggrepel); library(grid)
given <- commandArgs(TRUE); width <- as.numeric(given[3]); height <- as.numeric(given[4])
systemfonts::register_font('names', given[1])
rows <- read.csv(given[2], na.strings = '')
ragg::agg_png(tempfile(), width, height, res = 72)
plot <- ggplot(rows, aes(x, y, label = name, size = size / .pt)) + scale_size_identity() + theme_void() +
  geom_text_repel(family = 'names', seed = 1, max.overlaps = as.numeric(given[5])) +
  coord_cartesian(xlim = c(0, width), ylim = c(0, height), expand = FALSE)
table <- ggplotGrob(plot)
cat('seconds', system.time(forced <- grid.force(table, draw = FALSE))[['elapsed']], '\\n')
pushViewport(viewport())
for (text in getGrob(forced, 'textrepelgrob', grep = TRUE, global = TRUE)) {
  number <- as.integer(sub('textrepelgrob', '', text$name)) - 1
  cat(number, convertX(text$x, 'npc', TRUE) * width, convertY(text$y, 'npc', TRUE) * height, '\\n')
}
";

/// In pixels from the bottom left, with the number of its point among those to be named.
type Middle = (usize, [f64; 2]);

struct Job {
    layout: Layout,
    /// The indices of the points that are to be named.
    wanted: Vec<usize>,
    /// Those points, for a peer.
    file: NamedTempFile,
}

pub fn compare(path: &Path, python: Option<&Path>, rscript: Option<&Path>) -> io::Result<()> {
    let mut chart = read_chart(path)?;
    let top = chart.points.len() / 10;
    chart.style.width = width_for(chart.points.len());
    chart.style.top = Some(top as u32);
    let layout = Layout::of(&chart);
    let features = &layout.instance.features;
    let wanted = Vec::from_iter((0..features.len()).filter(|&index| features[index].weight > 0));
    let file = NamedTempFile::new()?;
    let mut writer = csv::Writer::from_path(&file)?;
    writer.write_record(["name", "x", "y", "size"])?;
    for &index in &wanted {
        let [x, y] = dot_of(&features[index]);
        writer.serialize((&chart.points[index].name, x, y, layout.type_size(index)))?;
    }
    writer.flush()?;

    println!(
        "{}, the top {top}:",
        path.file_stem().unwrap_or_default().display()
    );
    let job = Job {
        layout,
        wanted,
        file,
    };
    for seconds in ["1", "0.05"] {
        job.report(
            &format!("Filotto, --time {seconds}"),
            job.run_filotto(path, seconds)?,
        );
    }
    if let Some(python) = python {
        job.report(
            "adjustText",
            job.run_peer(Command::new(python).args(["-c", ADJUST_TEXT]), "")?,
        );
    }
    if let Some(rscript) = rscript {
        let mut script = NamedTempFile::new()?;
        script.write_all(GGREPEL.as_bytes())?;
        for limit in ["10", "Inf"] {
            job.report(
                &format!("ggrepel, max.overlaps {limit}"),
                job.run_peer(Command::new(rscript).arg(script.path()), limit)?,
            );
        }
    }
    Ok(())
}

fn dot_of(feature: &Feature) -> [f64; 2] {
    [feature.x, feature.y].map(|cells| f64::from(cells) / CELLS_PER_PIXEL)
}

impl Job {
    /// Its time is that of the whole process.
    fn run_filotto(&self, table: &Path, seconds: &str) -> io::Result<(f64, Vec<Middle>)> {
        #[derive(serde::Deserialize)]
        struct Label {
            dot_x: f64,
            dot_y: f64,
            label_left: f64,
            label_top: f64,
            label_width: f64,
            label_height: f64,
        }

        let [width, height] = self.layout.size();
        let output = NamedTempFile::with_suffix(".csv")?;
        let mut command = Command::new(env!("CARGO_BIN_EXE_filotto"));
        command.args([
            "labels",
            "place",
            "--time",
            seconds,
            "--width",
            &width.to_string(),
        ]);
        command
            .args(["--top", &self.wanted.len().to_string()])
            .arg(table)
            .arg("-o")
            .arg(output.path());
        let usage = process::measure(&mut command)?;

        // The labels are listed in the order of their points.
        let mut points = self.wanted.iter().enumerate();
        let mut middles = Vec::new();
        for label in csv::Reader::from_path(&output)?.deserialize() {
            let label: Label = label?;
            let is_own = |&(_, &index): &(usize, &usize)| {
                self.layout.dot(index, true).centre == [label.dot_x, label.dot_y]
            };
            let (number, _) = points
                .find(is_own)
                .ok_or(io::Error::other("a label has no point"))?;
            middles.push((
                number,
                [
                    label.label_left + label.label_width / 2.0,
                    height - label.label_top - label.label_height / 2.0,
                ],
            ));
        }
        Ok((usage.time.as_secs_f64(), middles))
    }

    /// Its time is that of the placing alone.
    fn run_peer(&self, command: &mut Command, option: &str) -> io::Result<(f64, Vec<Middle>)> {
        let size = self.layout.size().map(|pixels| pixels.to_string());
        let output = command
            .arg(FONT)
            .arg(self.file.path())
            .args(size)
            .arg(option)
            .output()?;
        let printed = String::from_utf8_lossy(&output.stdout);
        let (_, results) = printed
            .split_once("seconds")
            .ok_or_else(|| io::Error::other(String::from_utf8_lossy(&output.stderr)))?;
        let numbers: Vec<f64> = results
            .split_whitespace()
            .map(str::parse)
            .collect::<Result<_, _>>()
            .map_err(io::Error::other)?;
        let (middles, _) = numbers[1..].as_chunks();
        Ok((
            numbers[0],
            middles
                .iter()
                .map(|&[number, x, y]| (number as usize, [x, y]))
                .collect(),
        ))
    }

    fn footprint(&self, (number, middle): Middle) -> Footprint {
        let index = self.wanted[number];
        let feature = self.layout.instance.features[index];
        let dot = dot_of(&feature);
        let position = Position::Led(
            [0, 1].map(|axis| ((middle[axis] - dot[axis]) * CELLS_PER_PIXEL).round() as i32),
        );
        let em = self.layout.type_size(index) * CELLS_PER_PIXEL;
        let letters = Feature {
            width: feature.width - (PADDING * em) as u32,
            height: (INK_HEIGHT * em) as u32,
            ..feature
        };
        Footprint {
            label: letters.label_at(position),
            ..feature.footprint_at(position)
        }
    }

    fn report(&self, program: &str, (seconds, middles): (f64, Vec<Middle>)) {
        let names = Vec::from_iter(middles.into_iter().map(|middle| self.footprint(middle)));
        let count_names = |test: fn(&Footprint, &Footprint) -> bool| {
            let has_partner = |&own: &usize| {
                (0..names.len()).any(|other| other != own && test(&names[own], &names[other]))
            };
            (0..names.len()).filter(has_partner).count()
        };
        let overlapping = count_names(|own, other| own.label.meets(other.label));
        let crossed = count_names(Footprint::is_leader_crossed_by);
        let length: f64 = names
            .iter()
            .filter_map(|name| name.leader)
            .map(|leader| leader.length())
            .sum();
        println!(
            "  {program}: {} shown, {} of them clear, {overlapping} overlapping, {crossed} lines crossed, {:.0} px of lines, {seconds:.3} s",
            names.len(),
            names.len() - overlapping,
            length.abs() / CELLS_PER_PIXEL
        );
    }
}
