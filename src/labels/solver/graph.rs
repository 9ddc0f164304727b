//! The conflict graph, in which every edge is listed at both its ends. An answer is an independent
//! set: a set of vertices of which no two are neighbours. The best answer is the heaviest.

use std::ops::Range;

use crate::labels::Weight;

/// So many visits to a neighbour count as one node of the budget.
pub const VISITS_PER_NODE: usize = 64;

pub type Vertex = usize;

#[derive(Clone)]
pub struct Graph {
    /// Where each vertex's neighbours start, and where the last one's end.
    starts: Vec<u32>,
    neighbours: Vec<u32>,
    /// For each vertex, its number in whatever the graph was taken from.
    pub origins: Vec<usize>,
    pub weights: Vec<Weight>,
    /// For each vertex, the first of its siblings, which are the places of the same feature. They
    /// are side by side, the heaviest first, and are all neighbours.
    pub first_siblings: Vec<Vertex>,
}

impl Default for Graph {
    fn default() -> Self {
        Self {
            starts: vec![0],
            neighbours: Vec::new(),
            origins: Vec::new(),
            weights: Vec::new(),
            first_siblings: Vec::new(),
        }
    }
}

/// A vertex, apart from its edges.
pub struct NewVertex {
    pub origin: usize,
    pub weight: Weight,
    pub is_sibling_of_previous: bool,
}

impl Graph {
    /// Adds the next vertex.
    pub fn push(&mut self, vertex: NewVertex, neighbours: impl Iterator<Item = Vertex>) {
        let first_sibling = match self.first_siblings.last() {
            Some(&first) if vertex.is_sibling_of_previous => first,
            _ => self.vertex_count(),
        };
        neighbours.for_each(|neighbour| self.neighbours.push(neighbour as u32));
        self.starts.push(self.neighbours.len() as u32);
        self.origins.push(vertex.origin);
        self.weights.push(vertex.weight);
        self.first_siblings.push(first_sibling);
    }

    pub fn weight_of(&self, vertices: &[Vertex]) -> Weight {
        vertices.iter().map(|&vertex| self.weights[vertex]).sum()
    }

    pub fn total_weight(&self) -> Weight {
        self.weights.iter().sum()
    }

    /// The weight of a middling vertex, which is the scale of what small changes gain and lose.
    pub fn median_weight(&self) -> Weight {
        let mut weights = self.weights.clone();
        let middle = weights.len() / 2;
        let (_, median, _) = weights.select_nth_unstable(middle);
        *median
    }

    pub fn vertex_count(&self) -> usize {
        self.origins.len()
    }

    pub fn vertices(&self) -> Range<Vertex> {
        0..self.vertex_count()
    }

    /// Twice the number of edges.
    pub fn total_degree(&self) -> usize {
        self.neighbours.len()
    }

    #[inline]
    pub fn degree(&self, vertex: Vertex) -> usize {
        self.neighbours(vertex).len()
    }

    #[inline]
    pub fn neighbours(&self, vertex: Vertex) -> impl ExactSizeIterator<Item = Vertex> + use<'_> {
        let start = self.starts[vertex] as usize;
        let end = self.starts[vertex + 1] as usize;
        let neighbours = &self.neighbours[start..end];
        neighbours.iter().map(|&other| other as Vertex)
    }

    /// Visits the vertices of each connected component of what is `alive`.
    pub fn for_each_component(&self, alive: &[bool], mut visit: impl FnMut(&mut [Vertex])) {
        let mut unseen = alive.to_vec();
        let mut members = Vec::new();
        for first in self.vertices() {
            if !unseen[first] {
                continue;
            }
            unseen[first] = false;
            members.push(first);
            // The members are also the queue of a breadth-first search.
            let mut next = 0;
            while let Some(&vertex) = members.get(next) {
                for other in self.neighbours(vertex) {
                    if unseen[other] {
                        unseen[other] = false;
                        members.push(other);
                    }
                }
                next += 1;
            }
            visit(&mut members);
            members.clear();
        }
    }

    /// The connected components of what is `alive`, the smallest first. Their vertices have their
    /// origins in this graph, and keep their order.
    pub fn components(&self, alive: &[bool]) -> Vec<Self> {
        let mut renumbered = vec![0; alive.len()];
        let mut components = Vec::new();
        self.for_each_component(alive, |members| {
            members.sort_unstable();
            for (index, &vertex) in members.iter().enumerate() {
                renumbered[vertex] = index;
            }
            let mut component = Self::default();
            let mut previous_first_sibling = None;
            for &origin in members.iter() {
                let first_sibling = Some(self.first_siblings[origin]);
                let vertex = NewVertex {
                    origin,
                    weight: self.weights[origin],
                    is_sibling_of_previous: first_sibling == previous_first_sibling,
                };
                let neighbours = self.neighbours(origin).filter(|&other| alive[other]);
                component.push(vertex, neighbours.map(|other| renumbered[other]));
                previous_first_sibling = first_sibling;
            }
            components.push(component);
        });
        components.sort_by_key(Self::vertex_count);
        components
    }
}

/// A set of vertices that is emptied in one step.
pub struct VertexSet {
    /// For each vertex, the last generation in which it was inserted.
    stamps: Vec<u64>,
    generation: u64,
}

impl VertexSet {
    pub fn new(graph: &Graph) -> Self {
        Self {
            stamps: vec![0; graph.vertex_count()],
            generation: 1,
        }
    }

    pub fn clear(&mut self) {
        self.generation += 1;
    }

    #[inline]
    pub fn insert(&mut self, vertex: Vertex) {
        self.stamps[vertex] = self.generation;
    }

    #[inline]
    pub fn contains(&self, vertex: Vertex) -> bool {
        self.stamps[vertex] == self.generation
    }
}
