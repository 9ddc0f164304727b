//! The same problem for HiGHS: a constraint for each city, and one for each largest set of labels that share a cell.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;
use std::process::Command;

const DRIVER: &str = "
import sys, highspy
highs = highspy.Highs()
for name, value in [('output_flag', False), ('threads', 1), ('mip_rel_gap', 0.0), ('time_limit', float(sys.argv[2]))]:
    highs.setOptionValue(name, value)
highs.readModel(sys.argv[1])
highs.run()
print(highs.getInfo().objective_function_value, highs.getInfo().mip_dual_bound, highs.getRunTime())
";

/// Left, bottom, right and top.
type Area = [i64; 4];

fn common(a: Area, b: Area) -> Option<Area> {
    Some([
        a[0].max(b[0]),
        a[1].max(b[1]),
        a[2].min(b[2]),
        a[3].min(b[3]),
    ])
    .filter(|area| area[0] <= area[2] && area[1] <= area[3])
}

/// In the LP format. The map is a clean one, of the usual size.
fn model(map: &str) -> Option<String> {
    let city = |line: &str| {
        let [x, y, width, height, name] = line.splitn(5, ' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        Some([
            x.parse().ok()?,
            y.parse().ok()?,
            width.parse::<i64>().ok()? * (name.chars().count() as i64 + 1),
            height.parse().ok()?,
        ])
    };
    let cities: Vec<[i64; 4]> = map.lines().skip(1).map(city).collect::<Option<_>>()?;
    let (mut places, mut rows) = (Vec::<Area>::new(), BTreeSet::new());
    for &[x, y, width, height] in &cities {
        let first = places.len();
        let corners = [
            (x - width, y - height),
            (x - width, y + 1),
            (x + 1, y - height),
            (x + 1, y + 1),
        ];
        let is_legal = |&area: &Area| {
            common(area, [0, 0, 999, 999]) == Some(area)
                && cities
                    .iter()
                    .all(|&[x, y, ..]| common(area, [x, y, x, y]).is_none())
        };
        places.extend(
            corners
                .map(|(left, bottom)| [left, bottom, left + width - 1, bottom + height - 1])
                .into_iter()
                .filter(is_legal),
        );
        rows.insert(Vec::from_iter(first..places.len()));
    }
    for &place in &places {
        let near = Vec::from_iter(
            (0..places.len()).filter(|&other| common(place, places[other]).is_some()),
        );
        for [x, y, ..] in near
            .iter()
            .filter_map(|&other| common(place, places[other]))
        {
            let (over, others): (Vec<usize>, Vec<usize>) = near
                .iter()
                .partition(|&&other| common(places[other], [x, y, x, y]).is_some());
            let shared = over
                .iter()
                .try_fold(place, |shared, &other| common(shared, places[other]))?;
            rows.extend(
                others
                    .iter()
                    .all(|&other| common(shared, places[other]).is_none())
                    .then_some(over),
            );
        }
    }
    let sum = |row: &[usize]| {
        row.iter()
            .map(|place| format!(" + x{place}\n"))
            .collect::<String>()
    };
    let (all, limits) = (
        sum(&Vec::from_iter(0..places.len())),
        rows.iter()
            .filter(|row| row.len() > 1)
            .map(|row| sum(row) + " <= 1\n"),
    );
    Some(format!(
        "maximize\n{all}subject to\n{}binary\n{}end\n",
        limits.collect::<String>(),
        all.replace('+', "")
    ))
}

/// Its count, its bound, and the seconds that it took once it had the model.
pub fn solve(python: &Path, map: &str, seconds: u32) -> io::Result<[f64; 3]> {
    let file = tempfile::Builder::new().suffix(".lp").tempfile()?;
    std::fs::write(
        &file,
        model(map).ok_or_else(|| io::Error::other("the map is not a clean one"))?,
    )?;
    let output = Command::new(python)
        .args(["-c", DRIVER])
        .arg(file.path())
        .arg(seconds.to_string())
        .output()?;
    let figures: Vec<f64> = String::from_utf8_lossy(&output.stdout)
        .split_whitespace()
        .filter_map(|word| word.parse().ok())
        .collect();
    figures
        .try_into()
        .map_err(|_| io::Error::other(String::from_utf8_lossy(&output.stderr)))
}
