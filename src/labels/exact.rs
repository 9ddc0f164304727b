//! Branch and bound. At each node it reduces the graph, splits it into parts, and bounds each.

use super::graph::{Graph, Vertex};
use super::reduce::reduce;
use super::relaxation::Relaxation;
use crate::budget::Meter;

/// It bounds the recursion. A search that goes this deep would not finish anyway.
const MOST_DEPTH: usize = 150;
const ROUNDS_PER_NODE: usize = 4;

/// The search ran out of its budget.
pub struct Unfinished;

/// A largest answer, or `None` if that has fewer vertices than were wanted.
type Found = Result<Option<Vec<Vertex>>, Unfinished>;

pub struct Exact<'a, 'b> {
    meter: &'a mut Meter<'b>,
    /// The meter's count of nodes at which it gives up.
    last_node: u64,
}

impl<'a, 'b> Exact<'a, 'b> {
    pub fn new(meter: &'a mut Meter<'b>, nodes: u64) -> Self {
        Self {
            last_node: meter.nodes.saturating_add(nodes),
            meter,
        }
    }

    /// The graph is connected, and its bound has been tightened.
    pub fn connected(
        &mut self,
        graph: &Graph,
        relaxation: &Relaxation,
        mut wanted: usize,
        depth: usize,
    ) -> Found {
        if relaxation.bound() < wanted {
            return Ok(None);
        }
        let mut alive: Vec<bool> = graph
            .vertices()
            .map(|vertex| !relaxation.rules_out(vertex, wanted))
            .collect();
        let doubt = |vertex: Vertex| relaxation.shares[vertex] * (1.0 - relaxation.shares[vertex]);
        let weight = |vertex| {
            (doubt(vertex) + 1e-3) * (1.0 + graph.neighbours(vertex).map(doubt).sum::<f64>())
        };
        let weights = graph
            .vertices()
            .filter(|&vertex| alive[vertex])
            .map(|vertex| (weight(vertex), vertex));
        let Some((_, pivot)) = weights.max_by(|a, b| a.0.total_cmp(&b.0)) else {
            return Ok(None);
        };
        alive[pivot] = false;

        let mut apart = alive.clone();
        graph
            .neighbours(pivot)
            .for_each(|other| apart[other] = false);
        let mut best = self.among(
            graph,
            apart,
            relaxation,
            wanted.saturating_sub(1),
            depth + 1,
        )?;
        if let Some(with) = &mut best {
            with.push(pivot);
            wanted = with.len() + 1;
        }
        Ok(if relaxation.bound() < wanted {
            best
        } else {
            self.among(graph, alive, relaxation, wanted, depth + 1)?
                .or(best)
        })
    }

    fn among(
        &mut self,
        graph: &Graph,
        mut alive: Vec<bool>,
        relaxation: &Relaxation,
        wanted: usize,
        depth: usize,
    ) -> Found {
        if self.meter.is_spent() || self.meter.nodes > self.last_node || depth > MOST_DEPTH {
            return Err(Unfinished);
        }
        let mut taken = reduce(graph, &mut alive, self.meter);
        let parts = graph.parts(&alive);
        let mut relaxations = relaxation.split(&parts);
        let mut possible = taken.len()
            + parts
                .iter()
                .map(|part| part.vertices().len())
                .sum::<usize>();
        for (part, relaxation) in parts.iter().zip(&mut relaxations) {
            possible -= part.vertices().len();
            relaxation.tighten(
                part,
                wanted.saturating_sub(possible + 1),
                ROUNDS_PER_NODE,
                self.meter,
            );
            possible += relaxation.bound();
        }
        for (part, relaxation) in parts.iter().zip(&relaxations) {
            possible -= relaxation.bound();
            let Some(found) =
                self.connected(part, relaxation, wanted.saturating_sub(possible), depth)?
            else {
                return Ok(None);
            };
            possible += found.len();
            taken.extend(found.into_iter().map(|vertex| part.names[vertex]));
        }
        Ok((taken.len() >= wanted).then_some(taken))
    }
}
