//! Local search, by simulated annealing. A label may always push one other out, and while it is hot, sometimes two.

use fastrand::Rng;

use super::graph::{Graph, Vertex};
use super::reduce::LOOKS_PER_NODE;
use crate::budget::Meter;

/// The chance of pushing two out at the start of a run, for each neighbour that a vertex has. It falls to 0.
const HEAT: f64 = 0.3;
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
        let first = two.then(|| self.graph.neighbours(vertex).find(|&other| self.blockers[other] >= CHOSEN)).flatten();
        let last = self.blocked_by[vertex] as Vertex ^ first.unwrap_or(0);
        self.add(vertex);
        first.into_iter().chain([last]).for_each(|blocker| self.remove(blocker));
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

/// Improves `best` for some sweeps over the graph, or until it has `enough` vertices.
/// When the budget is nearly gone it cools faster, so that it ends cold.
pub fn anneal(graph: &Graph, best: &mut Vec<Vertex>, enough: usize, sweeps: usize, rng: &mut Rng, meter: &mut Meter) {
    let count = graph.vertices().len();
    let (mut kept, mut freed) = (vec![false; count], Vec::from_iter(graph.vertices()));
    freed.sort_by_key(|&vertex| std::cmp::Reverse(graph.neighbours(vertex).len()));
    freed.extend(best.iter());
    let (blockers, blocked_by, has_changed) = (vec![0; count], vec![0; count], kept.clone());
    let mut walk = Walk { graph, blockers, blocked_by, freed, size: 0, changed: Vec::new(), has_changed, looks: 0 };
    walk.fill();
    let (mut record, mut vertex, mut chance) = (0, 0, 0);
    let (batches, heat, start) = (sweeps.saturating_mul(count).div_ceil(TRIES_AT_ONCE), HEAT * count as f64 / graph.edges().max(1) as f64, meter.used());
    for batch in 0..=batches {
        if walk.size > record {
            record = walk.size;
            for vertex in walk.changed.drain(..) {
                (kept[vertex], walk.has_changed[vertex]) = (walk.blockers[vertex] >= CHOSEN, false);
            }
        }
        if record >= enough || batch == batches || meter.spend(((TRIES_AT_ONCE + std::mem::take(&mut walk.looks)) / LOOKS_PER_NODE) as u64) {
            break;
        }
        if batch % 16 == 0 {
            let cooled = (batch as f64 / batches as f64).max((meter.used() - start) / (1.0 - start)).min(1.0);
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
                if walk.size > record {
                    break;
                }
            }
        }
    }
    *best = graph.vertices().filter(|&vertex| kept[vertex]).collect();
}
