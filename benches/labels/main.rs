//! Measures `filotto labels`, on tables of towns and on maps of the contest.

mod contest;
mod highs;
mod model;
mod peers;
mod process;
mod towns;

use std::io;
use std::path::{Path, PathBuf};

use clap::{Args, Parser, Subcommand};

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    kind: Kind,
    /// Cargo passes this
    #[arg(long, hide = true, global = true)]
    bench: bool,
}

#[derive(Args)]
struct Comparison {
    files: Vec<PathBuf>,
    /// A Python that has highspy
    #[arg(long)]
    python: Option<PathBuf>,
    /// Seconds for HiGHS
    #[arg(long, default_value_t = 60)]
    their_time: u32,
}

impl Comparison {
    fn run(&self, compare: fn(&Path, Option<&Path>, u32) -> io::Result<()>) -> io::Result<()> {
        let compare = |file: &PathBuf| compare(file, self.python.as_deref(), self.their_time);
        self.files.iter().try_for_each(compare)
    }
}

#[derive(Subcommand)]
enum Kind {
    /// The weight in a second, beside the greedy's and HiGHS's, for CSV files with the columns Name,
    /// Latitude, Longitude and Population
    Towns(Comparison),
    /// The same for maps of the contest
    Maps(Comparison),
    /// The top tenth of such tables, beside adjustText and ggrepel
    Peers {
        files: Vec<PathBuf>,
        /// A Python that has adjustText
        #[arg(long)]
        python: Option<PathBuf>,
        /// An Rscript that has ggrepel and ragg
        #[arg(long)]
        rscript: Option<PathBuf>,
    },
    /// How time and memory grow from 10,000 points to 100,000, scattered at one density
    Growth {
        /// A map of the contest, to use its density and its labels instead of weighted points
        like: Option<PathBuf>,
    },
    /// How long it takes with labels that are crowded together or cross
    Crowded,
}

fn main() -> io::Result<()> {
    match Arguments::parse().kind {
        Kind::Towns(comparison) => comparison.run(towns::compare),
        Kind::Maps(comparison) => comparison.run(contest::compare),
        Kind::Peers {
            files,
            python,
            rscript,
        } => files
            .iter()
            .try_for_each(|file| peers::compare(file, python.as_deref(), rscript.as_deref())),
        Kind::Growth { like: Some(map) } => contest::growth(&map),
        Kind::Growth { like: None } => towns::growth(),
        Kind::Crowded => contest::crowded().and_then(|()| towns::crowded()),
    }
}
