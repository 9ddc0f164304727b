//! What the trainer keeps on disk: two files of weights, a tuning, and each round's positions as JSON.
//!
//! Every file is written under another name and then renamed, so a trainer that is stopped leaves
//! no half of one.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::NamedTempFile;

use super::Task;
use crate::network::{BadWeights, Weights};

pub const CHAMPION: &str = "champion.weights";
pub const CHALLENGER: &str = "challenger.weights";

const TUNING: &str = "tuning.json";

pub struct Folder {
    path: PathBuf,
    read_weights: fn(&[u8]) -> Result<Weights, BadWeights>,
}

impl Folder {
    /// Makes the folder if there is none.
    pub fn open<S: Task>(path: &Path) -> Result<Self> {
        fs::create_dir_all(path).with_context(|| format!("cannot make {}", path.display()))?;
        Ok(Self {
            path: path.into(),
            read_weights: S::read_weights,
        })
    }

    pub fn save_weights(&self, name: &str, weights: &Weights) -> Result<()> {
        self.write(name, &weights.to_file())
    }

    /// The number of the last round, or 0.
    pub fn rounds_done(&self) -> Result<u64> {
        Ok(self.rounds()?.last().copied().unwrap_or(0))
    }

    /// The rounds whose positions are there, in order. Old ones may have been deleted.
    fn rounds(&self) -> Result<Vec<u64>> {
        let mut rounds = Vec::new();
        for entry in fs::read_dir(&self.path)? {
            rounds.extend(entry?.file_name().to_str().and_then(round_named));
        }
        rounds.sort_unstable();
        Ok(rounds)
    }

    pub fn save_samples<Sample: Serialize>(&self, round: u64, samples: &[Sample]) -> Result<()> {
        self.write(&round_name(round), &serde_json::to_vec(samples)?)
    }

    /// Those of the fewest rounds that have so many, the oldest first.
    pub fn latest_samples<Sample: DeserializeOwned>(&self, wanted: usize) -> Result<Vec<Sample>> {
        let mut rounds: Vec<Vec<Sample>> = Vec::new();
        for round in self.rounds()?.into_iter().rev() {
            if rounds.iter().map(Vec::len).sum::<usize>() >= wanted {
                break;
            }
            let parse = |file: &[u8]| Ok(serde_json::from_slice(file)?);
            rounds.push(self.read(&round_name(round), parse)?);
        }
        Ok(rounds.into_iter().rev().flatten().collect())
    }

    pub fn weights(&self, name: &str) -> Result<Option<Weights>> {
        let parse = |file: &[u8]| Ok((self.read_weights)(file)?);
        let exists = self.path.join(name).exists();
        exists.then(|| self.read(name, parse)).transpose()
    }

    /// The value of each knob that has been tuned.
    pub fn tuning(&self) -> Result<BTreeMap<String, f64>> {
        let parse = |file: &[u8]| Ok(serde_json::from_slice(file)?);
        let exists = self.path.join(TUNING).exists();
        Ok(exists
            .then(|| self.read(TUNING, parse))
            .transpose()?
            .unwrap_or_default())
    }

    pub fn save_tuning(&self, values: &BTreeMap<String, f64>) -> Result<()> {
        self.write(TUNING, &serde_json::to_vec_pretty(values)?)
    }

    fn read<T>(&self, name: &str, parse: impl Fn(&[u8]) -> Result<T>) -> Result<T> {
        let path = self.path.join(name);
        let read = || parse(&fs::read(&path)?);
        read().with_context(|| format!("cannot read {}", path.display()))
    }

    fn write(&self, name: &str, contents: &[u8]) -> Result<()> {
        let path = self.path.join(name);
        let write = || -> Result<()> {
            let mut file = NamedTempFile::new_in(&self.path)?;
            file.write_all(contents)?;
            file.persist(&path)?;
            Ok(())
        };
        write().with_context(|| format!("cannot write {}", path.display()))
    }
}

fn round_name(round: u64) -> String {
    format!("round-{round:05}.json")
}

fn round_named(name: &str) -> Option<u64> {
    let number = name.strip_prefix("round-")?.strip_suffix(".json")?;
    number.parse().ok()
}
