//! Virtual connections of one side, by Anshelevich's H-search.
//!
//! A *link* joins two things even if the other side moves first, using only the free cells of its *carrier*.
//! A *half link* needs a first move, on its key. Links in a row make a link through a group, and a half link
//! through a free cell. Half links with no cell common to all make a link.
//!
//! An *anchor* is an edge or a group. Two free cells are linked only as neighbours, by a bridge, or through an
//! anchor, which finds nearly as much as the whole search in less time.

use super::grid::{Edge, Grid};
use super::ring::mark;
use super::set::Set;
use super::{Side, Spot};

const LINKS_PER_PAIR: usize = 6;
const HALVES_PER_PAIR: usize = 10;
/// Between the two edges more are kept, since each narrows what the other side must play.
const WINNING_HALVES: usize = 40;
const MOST_LINKS: usize = 30_000;

pub type LinkId = u32;

/// How a link is kept when the other side plays in its carrier.
#[derive(Clone, Copy)]
pub enum Way {
    Touching,
    Bridge([Spot; 2]),
    Both([LinkId; 2]),
    /// A range of `choices`.
    Any(u32, u32),
}

#[derive(Clone, Copy)]
pub struct Link<const W: usize> {
    pub carrier: Set<W>,
    pub way: Way,
}

#[derive(Clone, Copy)]
pub struct Half<const W: usize> {
    /// The key is in it.
    pub carrier: Set<W>,
    pub key: Spot,
    pub parts: [LinkId; 2],
}

/// What is known between two points.
#[derive(Clone, Default)]
struct Pair<const W: usize> {
    links: Vec<(Set<W>, LinkId)>,
    halves: Vec<Half<W>>,
}

/// An anchor's number, or a free cell's index after the anchors. The edges are 0 and 1.
type Point = usize;

/// It keeps its memory from one search to the next.
#[derive(Default)]
pub struct Links<const W: usize> {
    pub all: Vec<Link<W>>,
    pub choices: Vec<Half<W>>,
    anchors: usize,
    points: usize,
    /// For each two points, the lesser first, the index of their pair, or 0.
    index: Vec<u32>,
    pairs: Vec<Pair<W>>,
    pairs_used: usize,
    /// For each point, its links that have been combined with those before them: the other end, the carrier, the link.
    to_anchors: Vec<Vec<(Point, Set<W>, LinkId)>>,
    to_cells: Vec<Vec<(Point, Set<W>, LinkId)>>,
    queue: Vec<(Point, Point, LinkId)>,
    /// The link between the edges.
    pub winning: Option<LinkId>,
}

impl<const W: usize> Links<W> {
    /// The half links between the edges.
    pub fn winning_halves(&self) -> &[Half<W>] {
        &self.pairs[self.index[1] as usize].halves
    }

    /// It stops at a link between the edges, or at a half link if `side` is to move.
    pub fn search(&mut self, grid: &Grid, side: Side, to_move: bool) {
        self.start(grid, side);
        let mut next = 0;
        while let Some(&(low, high, id)) = self.queue.get(next) {
            if self.winning.is_some()
                || to_move && !self.winning_halves().is_empty()
                || self.all.len() > MOST_LINKS
            {
                break;
            }
            next += 1;
            let carrier = self.all[id as usize].carrier;
            if self.pairs[self.index[low * self.points + high] as usize]
                .links
                .iter()
                .all(|&(_, kept)| kept != id)
            {
                continue;
            }
            self.extend(low, high, carrier, id);
            self.extend(high, low, carrier, id);
            for (from, to) in [(low, high), (high, low)] {
                let lists = if to < self.anchors {
                    &mut self.to_anchors
                } else {
                    &mut self.to_cells
                };
                lists[from].push((to, carrier, id));
            }
        }
    }

    /// Numbers the anchors, and links what touches and what a bridge joins.
    fn start(&mut self, grid: &Grid, side: Side) {
        let (mut anchor_of, mut anchors, mut touching) =
            (vec![usize::MAX; grid.cell_count()], 0, Vec::new());
        let edges = [Edge::First, Edge::Last].map(|last| Vec::from_iter(grid.edge(side, last)));
        let stones = (0..grid.cell_count()).filter(|&spot| grid.marks[spot] == mark(side));
        let mut joined = false;
        let mut flood = |stack: &mut Vec<Spot>, is_edge: bool| {
            if !is_edge && anchor_of[stack[0]] != usize::MAX {
                return stack.clear();
            }
            while let Some(spot) = stack.pop() {
                if grid.marks[spot] == 0 {
                    touching.push((anchors, spot));
                } else if grid.marks[spot] == mark(side) && anchor_of[spot] == usize::MAX {
                    anchor_of[spot] = anchors;
                    stack.extend(
                        grid.neighbours[spot]
                            .map(usize::from)
                            .into_iter()
                            .filter(|&next| next < grid.cell_count()),
                    );
                } else {
                    joined |= anchors == 1 && anchor_of[spot] == 0;
                }
            }
            anchors += 1;
        };
        let [mut stack, mut last_edge] = edges;
        flood(&mut stack, true);
        flood(&mut last_edge, true);
        for stone in stones {
            stack.push(stone);
            flood(&mut stack, false);
        }

        (self.anchors, self.points, self.pairs_used, self.winning) =
            (anchors, anchors + grid.cell_count(), 1, joined.then_some(0));
        self.all.clear();
        self.all.push(Link {
            carrier: Set::EMPTY,
            way: Way::Touching,
        });
        self.choices.clear();
        self.queue.clear();
        self.index.clear();
        self.index.resize(self.points * self.points, 0);
        self.pairs
            .resize_with(self.pairs.len().max(1), Pair::default);
        for lists in [&mut self.to_anchors, &mut self.to_cells] {
            lists.resize_with(self.points.max(lists.len()), Vec::new);
            lists.iter_mut().for_each(Vec::clear);
        }
        for spot in grid.free_spots() {
            let free = |spot: u16| Some(usize::from(spot)).filter(|&spot| grid.marks[spot] == 0);
            for way in 0..6 {
                let Some(a) = free(grid.neighbours[spot][way]) else {
                    continue;
                };
                self.add_plain(anchors + spot, anchors + a, 0);
                if let (Some(b), Some(far)) = (
                    free(grid.neighbours[spot][(way + 1) % 6]),
                    free(grid.neighbours[a][(way + 1) % 6]),
                ) {
                    self.all.push(Link {
                        carrier: Set::EMPTY.with(a).with(b),
                        way: Way::Bridge([a, b]),
                    });
                    self.add_plain(anchors + spot, anchors + far, self.all.len() as LinkId - 1);
                }
            }
        }
        for (anchor, spot) in touching {
            self.add_link(
                anchor,
                anchors + spot,
                Link {
                    carrier: Set::EMPTY,
                    way: Way::Touching,
                },
            );
        }
    }

    /// Links one free cell to another. It is not queued: the links that it will be combined with are all still to come.
    fn add_plain(&mut self, from: Point, to: Point, id: LinkId) {
        let carrier = self.all[id as usize].carrier;
        self.to_cells[from].push((to, carrier, id));
        if from < to {
            self.pair(from, to).links.push((carrier, id));
        }
    }

    /// Puts a link from `end` to `middle` in a row with each that goes on from there.
    fn extend(&mut self, end: Point, middle: Point, carrier: Set<W>, id: LinkId) {
        let anchors = self.anchors;
        let cell = |high: Point| high.checked_sub(anchors);
        if middle < 2 {
            return;
        }
        let taken = cell(end).map_or(carrier, |end| carrier.with(end));
        let (anchored, others) = (
            self.to_anchors[middle].len(),
            if end.min(middle) < anchors {
                self.to_cells[middle].len()
            } else {
                0
            },
        );
        for index in 0..anchored + others {
            let (far, onward, next) = if index < anchored {
                self.to_anchors[middle][index]
            } else {
                self.to_cells[middle][index - anchored]
            };
            if far == end
                || !(taken & onward).is_empty()
                || cell(far).is_some_and(|far| carrier.contains(far))
            {
                continue;
            }
            let (low, high, carrier, parts) =
                (end.min(far), end.max(far), carrier | onward, [id, next]);
            match cell(middle) {
                None => self.add_link(
                    low,
                    high,
                    Link {
                        carrier,
                        way: Way::Both(parts),
                    },
                ),
                Some(key) => self.add_half(
                    low,
                    high,
                    Half {
                        carrier: carrier.with(key),
                        key,
                        parts,
                    },
                ),
            }
        }
    }

    #[inline]
    fn pair(&mut self, low: Point, high: Point) -> &mut Pair<W> {
        let index = &mut self.index[low * self.points + high];
        if *index == 0 {
            (*index, self.pairs_used) = (self.pairs_used as u32, self.pairs_used + 1);
            self.pairs
                .resize_with(self.pairs.len().max(self.pairs_used), Pair::default);
            self.pairs[*index as usize].links.clear();
            self.pairs[*index as usize].halves.clear();
        }
        &mut self.pairs[*index as usize]
    }

    fn add_link(&mut self, low: Point, high: Point, link: Link<W>) {
        let id = self.all.len() as LinkId;
        let pair = self.pair(low, high);
        if pair
            .links
            .iter()
            .any(|&(known, _)| known.is_subset(link.carrier))
        {
            return;
        }
        pair.links
            .retain(|&(known, _)| !link.carrier.is_subset(known));
        if make_room(
            &mut pair.links,
            LINKS_PER_PAIR,
            link.carrier,
            |&(known, _)| known,
        ) {
            pair.halves
                .retain(|half| !link.carrier.is_subset(half.carrier));
            pair.links.push((link.carrier, id));
            self.all.push(link);
            self.queue.push((low, high, id));
            self.winning = self.winning.or((high == 1).then_some(id));
        }
    }

    fn add_half(&mut self, low: Point, high: Point, half: Half<W>) {
        let Pair { links, halves } = self.pair(low, high);
        if links
            .iter()
            .any(|&(known, _)| known.is_subset(half.carrier))
            || halves
                .iter()
                .any(|known| known.carrier.is_subset(half.carrier))
        {
            return;
        }
        halves.retain(|known| !half.carrier.is_subset(known.carrier));
        let common = halves
            .iter()
            .fold(half.carrier, |common, known| common & known.carrier);
        let mut chosen = Vec::new();
        if common.is_empty() {
            // Each choice clears as many of the common cells as it can, for as few new ones.
            let (mut common, mut union) = (half.carrier, half.carrier);
            chosen.push(half);
            while let Some(next) = (halves
                .iter()
                .filter(|known| !common.is_subset(known.carrier)))
            .min_by_key(|known| {
                2 * (common & known.carrier).count() + (known.carrier - union).count()
            }) {
                (common, union) = (common & next.carrier, union | next.carrier);
                chosen.push(*next);
            }
        }
        if make_room(
            halves,
            if high == 1 {
                WINNING_HALVES
            } else {
                HALVES_PER_PAIR
            },
            half.carrier,
            |known| known.carrier,
        ) {
            halves.push(half);
        }
        if !chosen.is_empty() {
            let (first, carrier) = (
                self.choices.len() as u32,
                chosen
                    .iter()
                    .fold(Set::EMPTY, |all, half| all | half.carrier),
            );
            self.choices.extend(chosen);
            self.add_link(
                low,
                high,
                Link {
                    carrier,
                    way: Way::Any(first, self.choices.len() as u32),
                },
            );
        }
    }
}

/// Whether a list may take one more with this carrier. A full one drops its largest for a smaller.
#[inline]
fn make_room<T, const W: usize>(
    list: &mut Vec<T>,
    most: usize,
    new: Set<W>,
    carrier: impl Fn(&T) -> Set<W>,
) -> bool {
    if list.len() >= most
        && let Some((size, largest)) = list
            .iter()
            .map(|known| carrier(known).count())
            .zip(0..)
            .max()
        && size > new.count()
    {
        list.swap_remove(largest);
    }
    list.len() < most
}
