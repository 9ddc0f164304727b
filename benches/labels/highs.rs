//! The same problem for HiGHS: a constraint for each city, and one for each largest set of labels
//! that share a cell. The model is built from the map's text, with none of the solver's code.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;
use std::process::Command;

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

const WHOLE_MAP: Area = Area::new(0, 0, super::USUAL_SIZE as i64, super::USUAL_SIZE as i64);

/// A rectangle of cells, edges included.
#[derive(Clone, Copy, PartialEq)]
struct Area {
    left: i64,
    bottom: i64,
    right: i64,
    top: i64,
}

impl Area {
    const fn new(left: i64, bottom: i64, width: i64, height: i64) -> Self {
        Self {
            left,
            bottom,
            right: left + width - 1,
            top: bottom + height - 1,
        }
    }

    fn cell(x: i64, y: i64) -> Self {
        Self::new(x, y, 1, 1)
    }

    /// The result has no cells if the two do not meet.
    fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            bottom: self.bottom.max(other.bottom),
            right: self.right.min(other.right),
            top: self.top.min(other.top),
        }
    }

    fn meets(self, other: Self) -> bool {
        let shared = self.intersection(other);
        shared.left <= shared.right && shared.bottom <= shared.top
    }
}

struct City {
    x: i64,
    y: i64,
    label_width: i64,
    label_height: i64,
}

impl City {
    fn read(line: &str) -> Option<Self> {
        let words: Vec<&str> = line.splitn(5, ' ').collect();
        let [x, y, width, height, name] = words[..] else {
            return None;
        };
        let letter_width: i64 = width.parse().ok()?;
        Some(Self {
            x: x.parse().ok()?,
            y: y.parse().ok()?,
            label_width: letter_width * (name.chars().count() as i64 + 1),
            label_height: height.parse().ok()?,
        })
    }

    fn places(&self) -> Vec<Area> {
        let mut places = Vec::new();
        for left in [self.x - self.label_width, self.x + 1] {
            for bottom in [self.y - self.label_height, self.y + 1] {
                places.push(Area::new(left, bottom, self.label_width, self.label_height));
            }
        }
        places
    }
}

fn is_legal(place: Area, cities: &[City]) -> bool {
    let covers = |city: &City| place.meets(Area::cell(city.x, city.y));
    place.intersection(WHOLE_MAP) == place && !cities.iter().any(covers)
}

/// The largest sets of `places` that share a cell of `place`, by their indices.
fn cliques_at(place: Area, places: &[Area]) -> Vec<Vec<usize>> {
    let near: Vec<usize> = (0..places.len())
        .filter(|&other| place.meets(places[other]))
        .collect();
    let mut cliques = Vec::new();
    for &neighbour in &near {
        let overlap = place.intersection(places[neighbour]);
        let corner = Area::cell(overlap.left, overlap.bottom);
        let (members, others): (Vec<usize>, Vec<usize>) =
            near.iter().partition(|&&other| places[other].meets(corner));
        let areas = members.iter().map(|&member| places[member]);
        let shared = areas.fold(place, Area::intersection);
        let can_grow = others.iter().any(|&other| shared.meets(places[other]));
        if !can_grow {
            cliques.push(members);
        }
    }
    cliques
}

/// The model in the LP format. The map is a clean one, of the usual size.
fn model(map: &str) -> Option<String> {
    let cities: Vec<City> = map.lines().skip(1).map(City::read).collect::<Option<_>>()?;
    let mut places = Vec::new();
    // An answer has at most one place of each of these sets.
    let mut cliques = BTreeSet::new();
    for city in &cities {
        let first = places.len();
        let candidates = city.places().into_iter();
        places.extend(candidates.filter(|&place| is_legal(place, &cities)));
        cliques.insert(Vec::from_iter(first..places.len()));
    }
    for &place in &places {
        cliques.extend(cliques_at(place, &places));
    }

    let objective = sum_of(0..places.len());
    let mut constraints = String::new();
    for clique in cliques {
        if clique.len() > 1 {
            constraints += &sum_of(clique);
            constraints += " <= 1\n";
        }
    }
    let variables = objective.replace('+', "");
    Some(format!(
        "maximize\n{objective}subject to\n{constraints}binary\n{variables}end\n"
    ))
}

fn sum_of(places: impl IntoIterator<Item = usize>) -> String {
    let terms = places.into_iter().map(|place| format!(" + x{place}\n"));
    terms.collect()
}

pub struct Outcome {
    pub count: f64,
    pub bound: f64,
    /// How long HiGHS took once it had the model.
    pub seconds: f64,
}

pub fn solve(python: &Path, map: &str, seconds: u32) -> io::Result<Outcome> {
    let model = model(map).ok_or_else(|| io::Error::other("the map is not a clean one"))?;
    let file = tempfile::Builder::new().suffix(".lp").tempfile()?;
    std::fs::write(&file, model)?;
    let output = Command::new(python)
        .args(["-c", DRIVER])
        .arg(file.path())
        .arg(seconds.to_string())
        .output()?;
    let figures: Vec<f64> = String::from_utf8_lossy(&output.stdout)
        .split_whitespace()
        .filter_map(|word| word.parse().ok())
        .collect();
    let [count, bound, seconds] = figures[..] else {
        return Err(io::Error::other(String::from_utf8_lossy(&output.stderr)));
    };
    Ok(Outcome {
        count,
        bound,
        seconds,
    })
}
