//! Anshelevich's H-search, which finds one side's virtual connections.
//!
//! By the AND rule, two connections in a row make a connection through a group, and a
//! semi-connection through a free cell. By the OR rule, semi-connections with no cell common to all
//! make a connection. Whatever it finds is sound, but it does not find everything.
//!
//! An *anchor* is an edge or a group. Two free cells are connected only as neighbours, by a bridge,
//! or through an anchor, which finds nearly as much as the whole search in less time.

use super::anchors::{Anchors, FIRST_EDGE, LAST_EDGE};
use super::connection::{Connection, ConnectionId, Listed, PairTable, Point, Rule, SemiConnection};
use super::grid::Grid;
use super::set::Set;
use crate::hex::board::{DIRECTIONS, next_direction};
use crate::hex::{Side, Spot};

const SEMIS_PER_PAIR: usize = 10;
/// Between the two edges more are kept, since each narrows the other side's must-play region.
const WINNING_SEMIS: usize = 40;
const MAX_CONNECTIONS: usize = 30_000;

/// Every search starts with this connection, whose carrier is empty.
const ADJACENT: ConnectionId = 0;

/// What a search must find between the edges before it stops early.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Connection,
    /// This is enough for the side that is to move.
    SemiConnection,
}

/// A connection, as one of its ends sees it.
#[derive(Clone, Copy)]
struct Outgoing<const W: usize> {
    to: Point,
    carrier: Set<W>,
    id: ConnectionId,
}

#[derive(Clone, Copy)]
struct Queued {
    low: Point,
    high: Point,
    id: ConnectionId,
}

/// It keeps its memory from one search to the next.
#[derive(Default)]
pub struct HSearch<const W: usize> {
    connections: Vec<Connection<W>>,
    /// The semi-connections that the OR rule has combined.
    alternatives: Vec<SemiConnection<W>>,
    anchor_count: usize,
    pairs: PairTable<W>,
    /// For each point, its connections to anchors that have been through the AND rule.
    to_anchors: Vec<Vec<Outgoing<W>>>,
    /// The same for its connections to free cells.
    to_cells: Vec<Vec<Outgoing<W>>>,
    /// The connections for the AND rule, in the order in which they were found.
    queue: Vec<Queued>,
    winning: Option<ConnectionId>,
}

impl<const W: usize> HSearch<W> {
    pub fn connection(&self, id: ConnectionId) -> &Connection<W> {
        &self.connections[id as usize]
    }

    pub fn connection_count(&self) -> usize {
        self.connections.len()
    }

    /// The semi-connections of a [`Rule::Or`].
    pub fn alternatives(&self, first: u32, end: u32) -> &[SemiConnection<W>] {
        &self.alternatives[first as usize..end as usize]
    }

    /// The connection between the edges.
    pub fn winning_connection(&self) -> Option<ConnectionId> {
        self.winning
    }

    /// The semi-connections between the edges.
    pub fn winning_semis(&self) -> &[SemiConnection<W>] {
        &self.pairs.get(FIRST_EDGE, LAST_EDGE).semis
    }

    pub fn run(&mut self, grid: &Grid, side: Side, goal: Goal) {
        self.start(grid, side);
        let mut next = 0;
        while let Some(&Queued { low, high, id }) = self.queue.get(next) {
            if self.has_reached(goal) || self.connections.len() > MAX_CONNECTIONS {
                break;
            }
            next += 1;
            // A smaller connection may have replaced it while it waited.
            if !self.pairs.get(low, high).has_connection(id) {
                continue;
            }
            let carrier = self.connection(id).carrier;
            self.and_rule(low, high, carrier, id);
            self.and_rule(high, low, carrier, id);
            self.add_outgoing(
                low,
                Outgoing {
                    to: high,
                    carrier,
                    id,
                },
            );
            self.add_outgoing(
                high,
                Outgoing {
                    to: low,
                    carrier,
                    id,
                },
            );
        }
    }

    fn has_reached(&self, goal: Goal) -> bool {
        self.winning.is_some() || (goal == Goal::SemiConnection && !self.winning_semis().is_empty())
    }

    fn point_of(&self, spot: Spot) -> Point {
        self.anchor_count + spot
    }

    /// `None` for an anchor.
    fn cell_of(&self, point: Point) -> Option<Spot> {
        point.checked_sub(self.anchor_count)
    }

    fn is_anchor(&self, point: Point) -> bool {
        point < self.anchor_count
    }

    /// Numbers the anchors, and connects what touches and what a bridge joins.
    fn start(&mut self, grid: &Grid, side: Side) {
        let anchors = Anchors::find(grid, side);
        self.anchor_count = anchors.count;
        self.reset(anchors.count + grid.cell_count());
        if anchors.edges_are_joined {
            self.winning = Some(ADJACENT);
        }
        for spot in grid.free_spots() {
            self.connect_to_nearby_cells(grid, spot);
        }
        for liberty in anchors.liberties {
            self.add_connection(
                liberty.anchor,
                self.point_of(liberty.spot),
                Connection::ADJACENT,
            );
        }
    }

    fn reset(&mut self, points: usize) {
        self.winning = None;
        self.connections.clear();
        self.connections.push(Connection::ADJACENT);
        self.alternatives.clear();
        self.queue.clear();
        self.pairs.reset(points);
        for lists in [&mut self.to_anchors, &mut self.to_cells] {
            lists.resize_with(points.max(lists.len()), Vec::new);
            for list in lists {
                list.clear();
            }
        }
    }

    /// Connects a free cell to the free cells beside it, and to those a bridge away.
    fn connect_to_nearby_cells(&mut self, grid: &Grid, spot: Spot) {
        for direction in 0..DIRECTIONS {
            let neighbour = grid.neighbour(spot, direction);
            if !grid.is_free(neighbour) {
                continue;
            }
            self.connect_cells(spot, neighbour, ADJACENT);
            let partner = grid.neighbour(spot, next_direction(direction));
            let far = grid.neighbour(neighbour, next_direction(direction));
            if grid.is_free(partner) && grid.is_free(far) {
                let id = self.connections.len() as ConnectionId;
                self.connections.push(Connection {
                    carrier: Set::EMPTY.with(neighbour).with(partner),
                    rule: Rule::Bridge([neighbour, partner]),
                });
                self.connect_cells(spot, far, id);
            }
        }
    }

    /// Connects one free cell to another. This is not queued: the connections that it will be
    /// combined with are all still to come.
    fn connect_cells(&mut self, from: Spot, to: Spot, id: ConnectionId) {
        let from = self.point_of(from);
        let to = self.point_of(to);
        let carrier = self.connection(id).carrier;
        self.to_cells[from].push(Outgoing { to, carrier, id });
        if from < to {
            let pair = self.pairs.get_or_insert(from, to);
            pair.connections.push(Listed { carrier, id });
        }
    }

    #[inline]
    fn add_outgoing(&mut self, from: Point, outgoing: Outgoing<W>) {
        if self.is_anchor(outgoing.to) {
            self.to_anchors[from].push(outgoing);
        } else {
            self.to_cells[from].push(outgoing);
        }
    }

    /// Puts a connection from `end` to `middle` in a row with each that goes on from there.
    fn and_rule(&mut self, end: Point, middle: Point, carrier: Set<W>, id: ConnectionId) {
        if middle == FIRST_EDGE || middle == LAST_EDGE {
            return;
        }
        let end_cell = self.cell_of(end);
        let middle_cell = self.cell_of(middle);
        let taken = end_cell.map_or(carrier, |cell| carrier.with(cell));
        let to_anchors = self.to_anchors[middle].len();
        // Three free cells in a row are left out.
        let to_cells = match (end_cell, middle_cell) {
            (Some(_), Some(_)) => 0,
            _ => self.to_cells[middle].len(),
        };
        for index in 0..to_anchors + to_cells {
            let onward = if index < to_anchors {
                self.to_anchors[middle][index]
            } else {
                self.to_cells[middle][index - to_anchors]
            };
            // The two must share nothing but the middle.
            if onward.to == end
                || !(taken & onward.carrier).is_empty()
                || self
                    .cell_of(onward.to)
                    .is_some_and(|cell| carrier.contains(cell))
            {
                continue;
            }
            let low = end.min(onward.to);
            let high = end.max(onward.to);
            let carrier = carrier | onward.carrier;
            let parts = [id, onward.id];
            if let Some(key) = middle_cell {
                let carrier = carrier.with(key);
                self.add_semi(
                    low,
                    high,
                    SemiConnection {
                        carrier,
                        key,
                        parts,
                    },
                );
            } else {
                let rule = Rule::And(parts);
                self.add_connection(low, high, Connection { carrier, rule });
            }
        }
    }

    fn add_connection(&mut self, low: Point, high: Point, connection: Connection<W>) {
        let id = self.connections.len() as ConnectionId;
        let pair = self.pairs.get_or_insert(low, high);
        if !pair.insert_connection(connection.carrier, id) {
            return;
        }
        self.connections.push(connection);
        self.queue.push(Queued { low, high, id });
        if joins_the_edges(high) && self.winning.is_none() {
            self.winning = Some(id);
        }
    }

    fn add_semi(&mut self, low: Point, high: Point, semi: SemiConnection<W>) {
        let pair = self.pairs.get_or_insert(low, high);
        if pair.has_connection_within(semi.carrier) || pair.has_semi_within(semi.carrier) {
            return;
        }
        pair.drop_semis_containing(semi.carrier);
        // The OR rule comes first, so that it also sees what a full list has no room for.
        let alternatives = pair.or_rule(semi);
        let capacity = if joins_the_edges(high) {
            WINNING_SEMIS
        } else {
            SEMIS_PER_PAIR
        };
        pair.insert_semi(semi, capacity);
        if let Some(alternatives) = alternatives {
            self.add_or_connection(low, high, &alternatives);
        }
    }

    fn add_or_connection(&mut self, low: Point, high: Point, alternatives: &[SemiConnection<W>]) {
        let mut carrier = Set::EMPTY;
        for semi in alternatives {
            carrier = carrier | semi.carrier;
        }
        let first = self.alternatives.len() as u32;
        self.alternatives.extend_from_slice(alternatives);
        let end = self.alternatives.len() as u32;
        let rule = Rule::Or { first, end };
        self.add_connection(low, high, Connection { carrier, rule });
    }
}

/// Whether the pair with this higher point is the two edges, which are the two lowest points.
fn joins_the_edges(high: Point) -> bool {
    high == LAST_EDGE
}
