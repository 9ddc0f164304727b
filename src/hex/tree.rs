//! Monte Carlo tree search with RAVE. A position that is visited often is analysed, which settles it or narrows its moves.

use fastrand::Rng;

use super::analysis::{Analyser, Verdict};
use super::grid::Grid;
use super::playout::Playout;
use super::ring::{Mark, mark};
use super::{Side, Spot};
use crate::budget::Meter;

const VISITS_BEFORE_GROWING: f32 = 12.0;
const VISITS_BEFORE_ANALYSIS: f32 = 80.0;
/// A move's own results and its results anywhere later count alike after about this many visits.
const RAVE_EQUIVALENCE: f32 = 800.0;
const MOST_NODES: usize = 2_000_000;

#[derive(Clone, Copy, Default)]
struct Node {
    spot: u16,
    /// Once it is analysed, the index of its position, filled in.
    filled: Option<u32>,
    /// Whether its move is known to win, or to lose.
    wins: Option<bool>,
    /// Games and wins, of the side that made its move.
    own: [f32; 2],
    /// The same for games in which that side had the cell at the end.
    later: [f32; 2],
    children: (u32, u32),
}

impl Node {
    fn value(&self) -> f32 {
        if let Some(wins) = self.wins {
            return if wins { 2.0 } else { -1.0 };
        }
        let weight = self.later[0] / (1.0 + self.later[0] / RAVE_EQUIVALENCE);
        (self.own[1] + weight * self.later[1] / self.later[0]) / (self.own[0] + weight)
    }
}

pub struct Tree<'a, const W: usize> {
    mover: Side,
    grid: Grid,
    nodes: Vec<Node>,
    filled: Vec<Vec<Mark>>,
    /// `None` for a player who knows no connections.
    analyst: Option<Analyser<W>>,
    playout: Playout,
    rng: &'a mut Rng,
}

impl<'a, const W: usize> Tree<'a, W> {
    pub fn new(
        root: &Grid,
        mover: Side,
        moves: Vec<Spot>,
        analyses: bool,
        rng: &'a mut Rng,
    ) -> Self {
        let (nodes, analyst) = (
            vec![Node {
                filled: Some(0),
                ..Node::default()
            }],
            analyses.then(Analyser::default),
        );
        let mut tree = Self {
            filled: vec![root.marks.clone()],
            mover,
            grid: root.clone(),
            nodes,
            analyst,
            playout: Playout::default(),
            rng,
        };
        tree.grow(0, moves);

        tree
    }

    /// The moves, best first, each with the share of its games that were won.
    pub fn rank(mut self, meter: &mut Meter) -> Vec<(Spot, f32)> {
        let ((first, end), mut path) = (self.nodes[0].children, Vec::new());
        while end - first > 1 && self.nodes[0].wins.is_none() && !meter.tick() {
            self.visit(&mut path);
            meter.spend(
                self.analyst
                    .as_mut()
                    .map_or(0, |analyst| analyst.take_work()),
            );
        }
        let mut roots = self.nodes[first as usize..end as usize].to_vec();
        let merit = |root: &Node| {
            root.own[1]
                + root.value()
                + root
                    .wins
                    .map_or(0.0, |wins| if wins { 1e9 } else { -root.own[1] * 0.999 })
        };
        roots.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        roots
            .iter()
            .map(|root| (root.spot.into(), root.value()))
            .collect()
    }

    fn grow(&mut self, id: usize, mut moves: Vec<Spot>) {
        self.rng.shuffle(&mut moves);
        let first = self.nodes.len() as u32;
        self.nodes.extend(moves.iter().map(|&spot| Node {
            spot: spot as u16,
            later: [8.0, 4.0],
            ..Node::default()
        }));
        self.nodes[id].children = (first, self.nodes.len() as u32);
    }

    fn analyse(&mut self, id: usize, mover: Side) {
        let Some(analyst) = &mut self.analyst else {
            return;
        };
        self.grid.fill_in();
        self.nodes[id].filled = Some(self.filled.len() as u32);
        self.filled.push(self.grid.marks.clone());
        match analyst.analyse(&self.grid, mover) {
            Verdict::Won { .. } => self.nodes[id].wins = Some(false),
            Verdict::Lost { .. } => self.nodes[id].wins = Some(true),
            Verdict::Open { moves, .. } => {
                let (first, end) = self.nodes[id].children;
                let children = &mut self.nodes[first as usize..end as usize];
                children.sort_by_key(|child| !moves.contains(child.spot.into()));
                // Their own children may be on cells that are now filled.
                children
                    .iter_mut()
                    .for_each(|child| (child.children, child.filled) = Default::default());
                let kept = children.partition_point(|child| moves.contains(child.spot.into()));
                self.nodes[id].children.1 = first + kept as u32;
            }
        }
    }

    /// Goes down the tree, plays on to the end, and credits the result to the nodes on the way and to their children.
    fn visit(&mut self, path: &mut Vec<(usize, Side)>) {
        let (mut id, mut mover, mut last) = (0, self.mover, None);
        loop {
            path.push((id, mover));
            let Node {
                own: [visits, _],
                children,
                filled,
                ..
            } = self.nodes[id];
            filled.inspect(|&index| {
                self.grid
                    .marks
                    .copy_from_slice(&self.filled[index as usize])
            });
            if children.0 == 0 && visits >= VISITS_BEFORE_GROWING && self.nodes.len() < MOST_NODES {
                self.grow(id, self.grid.free_spots().collect());
            } else if filled.is_none() && children.0 != 0 && visits >= VISITS_BEFORE_ANALYSIS {
                self.analyse(id, mover);
            }
            let (first, end) = self.nodes[id].children;
            let better =
                |best: (f32, usize), next: (f32, usize)| if next.0 > best.0 { next } else { best };
            let values =
                (first as usize..end as usize).map(|child| (self.nodes[child].value(), child));
            let Some((_, child)) = values
                .reduce(better)
                .filter(|_| self.nodes[id].wins.is_none())
            else {
                break;
            };
            // The best move is settled, so this position is.
            if let Some(wins) = self.nodes[child].wins {
                self.nodes[id].wins = Some(!wins);
                break;
            }
            let spot = Spot::from(self.nodes[child].spot);
            self.grid.marks[spot] = mark(mover);
            (id, mover, last) = (child, mover.other(), Some(spot));
        }
        let winner = match self.nodes[id].wins {
            Some(wins) => {
                if wins {
                    mover.other()
                } else {
                    mover
                }
            }
            None => self.playout.run(&mut self.grid, mover, last, self.rng),
        };
        for (id, mover) in path.drain(..) {
            let (node, won) = (&mut self.nodes[id], f32::from(winner == mover));
            node.own = [node.own[0] + 1.0, node.own[1] + 1.0 - won];
            let (first, end) = node.children;
            for child in &mut self.nodes[first as usize..end as usize] {
                let held = f32::from(self.grid.marks[usize::from(child.spot)] == mark(mover));
                child.later = [child.later[0] + held, child.later[1] + held * won];
            }
        }
    }
}
