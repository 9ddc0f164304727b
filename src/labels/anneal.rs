//! Local search, by simulated annealing. A label may always push one other out, and while it is hot, sometimes two.

use fastrand::Rng;

use super::graph::{Graph, Vertex};
use super::reduce::LOOKS_PER_NODE;
use crate::budget::Meter;

const TRIES_AT_ONCE: usize = 256;

struct Walk<'a> {
    graph: &'a Graph,
    /// For each vertex, how many of its neighbours are chosen, or `CHOSEN`.
    blockers: Vec<u32>,
    /// The exclusive-or of those neighbours, which names the one if there is only one.
    blocked_by: Vec<u32>,
    freed: Vec<Vertex>,
    size: usize,
    /// The vertices whose state may differ from the best answer's. Keeping that up costs no more than the moves did.
    changed: Vec<Vertex>,
    has_changed: Vec<bool>,
    looks: usize,
}

const CHOSEN: u32 = 1 << 30;

impl Walk<'_> {
    fn add(&mut self, vertex: Vertex) {
        self.size += 1;
        self.flip(vertex);
        for other in self.graph.neighbours(vertex) {
            self.blockers[other] += 1;
            self.blocked_by[other] ^= vertex as u32;
        }
    }

    fn remove(&mut self, vertex: Vertex) {
        self.size -= 1;
        self.flip(vertex);
        for other in self.graph.neighbours(vertex) {
            self.blockers[other] -= 1;
            self.blocked_by[other] ^= vertex as u32;
            if self.blockers[other] == 0 {
                self.freed.push(other);
            }
        }
    }

    fn flip(&mut self, vertex: Vertex) {
        self.blockers[vertex] ^= CHOSEN;
        self.looks += self.graph.neighbours(vertex).len();
        if !std::mem::replace(&mut self.has_changed[vertex], true) {
            self.changed.push(vertex);
        }
    }

    /// Chooses a vertex that has one or two blockers, and then whatever their going has made room for.
    fn force(&mut self, vertex: Vertex) {
        let two = self.blockers[vertex] == 2;
        let first = two
            .then(|| {
                self.graph
                    .neighbours(vertex)
                    .find(|&other| self.blockers[other] >= CHOSEN)
            })
            .flatten();
        let last = self.blocked_by[vertex] as Vertex ^ first.unwrap_or(0);
        self.add(vertex);
        first
            .into_iter()
            .chain([last])
            .for_each(|blocker| self.remove(blocker));
        self.fill();
    }

    fn fill(&mut self) {
        while let Some(vertex) = self.freed.pop() {
            if self.blockers[vertex] == 0 {
                self.add(vertex);
            }
        }
    }
}

/// An answer from a run of some sweeps over the graph, which ends early if it has `enough` vertices.
///
/// It starts from `first`, filled up at random. `heat` is the chance of pushing two out, which falls to 0.
/// When the budget is nearly gone it cools faster, so that it ends cold.
pub fn anneal(
    graph: &Graph,
    first: &[Vertex],
    (heat, sweeps): (f64, usize),
    enough: usize,
    rng: &mut Rng,
    meter: &mut Meter,
) -> Vec<Vertex> {
    let count = graph.vertices().len();
    let (mut kept, mut freed) = (vec![false; count], Vec::from_iter(graph.vertices()));
    rng.shuffle(&mut freed);
    freed.extend(first);
    let (blockers, blocked_by, has_changed) = (vec![0; count], vec![0; count], kept.clone());
    let mut walk = Walk {
        graph,
        blockers,
        blocked_by,
        freed,
        size: 0,
        changed: Vec::new(),
        has_changed,
        looks: 0,
    };
    walk.fill();
    let (mut record, mut vertex, mut chance) = (0, 0, 0);
    let (batches, start) = (
        sweeps.saturating_mul(count).div_ceil(TRIES_AT_ONCE),
        meter.used(),
    );
    for batch in 0..=batches {
        // What it started from is known already, and may be better than what a short run leads to.
        if walk.size > record || batch == batches / 2 {
            record = walk.size;
            for vertex in walk.changed.drain(..) {
                (kept[vertex], walk.has_changed[vertex]) = (walk.blockers[vertex] >= CHOSEN, false);
            }
        }
        if record >= enough
            || batch == batches
            || meter
                .spend(((TRIES_AT_ONCE + std::mem::take(&mut walk.looks)) / LOOKS_PER_NODE) as u64)
        {
            break;
        }
        if batch % 16 == 0 {
            let cooled = (batch as f64 / batches as f64)
                .max((meter.used() - start) / (1.0 - start))
                .min(1.0);
            chance = (heat * (1.0 - cooled) * (1.0 - cooled) * f64::from(u32::MAX)) as u32;
        }
        for _ in 0..TRIES_AT_ONCE {
            // In order, with gaps: near vertices are near in memory, and strict turns would go round in circles.
            let dice = rng.u64(..);
            vertex += 1 + (dice >> 62) as usize;
            while vertex >= count {
                vertex -= count;
            }
            if walk.blockers[vertex] == 1 || walk.blockers[vertex] == 2 && (dice as u32) < chance {
                walk.force(vertex);
                if walk.size >= enough {
                    break;
                }
            }
        }
    }
    graph.vertices().filter(|&vertex| kept[vertex]).collect()
}

/// The best of two answers, place by place: where they differ, each connected part goes to the one with more in it,
/// or to the `new` one if they have as many.
pub fn merge(graph: &Graph, old: &[Vertex], new: &[Vertex]) -> Vec<Vertex> {
    let mut sides = vec![0_i8; graph.vertices().len()];
    old.iter().for_each(|&vertex| sides[vertex] -= 1);
    new.iter().for_each(|&vertex| sides[vertex] += 1);
    let mut merged: Vec<Vertex> = new
        .iter()
        .copied()
        .filter(|&vertex| sides[vertex] == 0)
        .collect();
    graph.for_each_part(
        &Vec::from_iter(sides.iter().map(|&side| side != 0)),
        |members| {
            let winner = if members
                .iter()
                .map(|&vertex| i32::from(sides[vertex]))
                .sum::<i32>()
                >= 0
            {
                1
            } else {
                -1
            };
            merged.extend(members.iter().filter(|&&vertex| sides[vertex] == winner));
        },
    );
    merged
}
