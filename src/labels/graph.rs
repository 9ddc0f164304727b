//! The conflict graph. An answer is a set of its vertices of which no two are neighbours.

pub type Vertex = usize;

#[derive(Clone)]
pub struct Graph {
    /// Where each vertex's neighbours start, and where the last one's end.
    starts: Vec<u32>,
    neighbours: Vec<u32>,
    /// For each vertex, its number in whatever the graph was taken from.
    pub names: Vec<usize>,
}

impl Default for Graph {
    fn default() -> Self {
        Self {
            starts: vec![0],
            neighbours: Vec::new(),
            names: Vec::new(),
        }
    }
}

impl Graph {
    pub fn push(&mut self, name: usize, neighbours: impl Iterator<Item = Vertex>) {
        neighbours.for_each(|neighbour| self.neighbours.push(neighbour as u32));
        self.starts.push(self.neighbours.len() as u32);
        self.names.push(name);
    }

    pub fn vertices(&self) -> std::ops::Range<Vertex> {
        0..self.names.len()
    }

    /// Each edge counts twice.
    pub fn edges(&self) -> usize {
        self.neighbours.len()
    }

    #[inline]
    pub fn neighbours(&self, vertex: Vertex) -> impl ExactSizeIterator<Item = Vertex> + Clone {
        self.neighbours[self.starts[vertex] as usize..self.starts[vertex + 1] as usize]
            .iter()
            .map(|&other| other as Vertex)
    }

    /// Visits the vertices of each connected part of what is `alive`.
    pub fn for_each_part(&self, alive: &[bool], mut visit: impl FnMut(&mut [Vertex])) {
        let (mut unseen, mut members) = (alive.to_vec(), Vec::new());
        for first in self.vertices() {
            members.extend(std::mem::take(&mut unseen[first]).then_some(first));
            let mut next = 0;
            while let Some(&vertex) = members.get(next) {
                members.extend(
                    self.neighbours(vertex)
                        .filter(|&other| std::mem::take(&mut unseen[other])),
                );
                next += 1;
            }
            if next > 0 {
                visit(&mut members);
                members.clear();
            }
        }
    }

    /// The connected parts of what is `alive`, the smallest first. Their vertices are named by this graph's, and keep their order.
    pub fn parts(&self, alive: &[bool]) -> Vec<Self> {
        let (mut renamed, mut parts) = (vec![0; alive.len()], Vec::new());
        self.for_each_part(alive, |members| {
            members.sort_unstable();
            members
                .iter()
                .enumerate()
                .for_each(|(index, &vertex)| renamed[vertex] = index);
            let mut part = Self::default();
            for &mut vertex in members {
                part.push(
                    vertex,
                    self.neighbours(vertex)
                        .filter(|&other| alive[other])
                        .map(|other| renamed[other]),
                );
            }
            parts.push(part);
        });
        parts.sort_by_key(|part| part.names.len());
        parts
    }
}

/// A set of vertices that is emptied in one step.
pub struct Marks {
    stamps: Vec<u64>,
    now: u64,
}

impl Marks {
    pub fn new(graph: &Graph) -> Self {
        Self {
            stamps: vec![0; graph.vertices().len()],
            now: 1,
        }
    }

    pub fn clear(&mut self) {
        self.now += 1;
    }

    /// Returns whether it is new.
    #[inline]
    pub fn insert(&mut self, vertex: Vertex) -> bool {
        std::mem::replace(&mut self.stamps[vertex], self.now) != self.now
    }

    #[inline]
    pub fn contains(&self, vertex: Vertex) -> bool {
        self.stamps[vertex] == self.now
    }
}
