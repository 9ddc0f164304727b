//! Runs HiGHS, through Python, on the model of an instance.

use std::io;
use std::path::Path;
use std::process::Command;

use filotto::labels::Instance;

use crate::model;

const DRIVER: &str = "
import sys, highspy
highs = highspy.Highs()
highs.setOptionValue('output_flag', False)
highs.setOptionValue('threads', 1)
highs.setOptionValue('mip_rel_gap', 0.0)
highs.setOptionValue('time_limit', float(sys.argv[2]))
highs.readModel(sys.argv[1])
highs.run()
print(highs.getInfo().objective_function_value, highs.getInfo().mip_dual_bound, highs.getRunTime())
";

pub struct Outcome {
    pub weight: f64,
    pub bound: f64,
    /// How long HiGHS took once it had the model.
    pub seconds: f64,
}

pub fn solve(python: &Path, instance: &Instance, seconds: u32) -> io::Result<Outcome> {
    let file = tempfile::Builder::new().suffix(".lp").tempfile()?;
    std::fs::write(&file, model::of(instance))?;
    let output = Command::new(python)
        .args(["-c", DRIVER])
        .arg(file.path())
        .arg(seconds.to_string())
        .output()?;
    let figures: Vec<f64> = String::from_utf8_lossy(&output.stdout)
        .split_whitespace()
        .filter_map(|word| word.parse().ok())
        .collect();
    let [weight, bound, seconds] = figures[..] else {
        return Err(io::Error::other(String::from_utf8_lossy(&output.stderr)));
    };
    Ok(Outcome {
        weight,
        bound,
        seconds,
    })
}
