//! The search for any number of players but two: Monte Carlo tree search, in which each plays for their own win.
//!
//! Alpha-beta would have to assume that all the others act as one, and then nearly every position looks lost.

use fastrand::Rng;

use super::layout::Square;
use super::network::APPEAL_PER_LOGIT;
use super::position::Position;
use super::shape::Threat;
use crate::budget::Meter;

const MOST_CHILDREN: usize = 40;
const VISITS_BEFORE_GROWING: u32 = 12;
const PLAYOUT_MOVES: usize = 60;
const CURIOSITY: f32 = 1.0;
/// How far a playout's moves stray from those that look best.
const PLAYOUT_NOISE: u32 = 16;
/// How often another player is taken to make the move that looks best for them alone, instead of the best one.
const THOUGHTLESS: f32 = 0.8;
/// In how many visits the others are taken to judge a move by its room, and not by its shapes. Nobody knows their taste.
const ROOM_LOVERS: f32 = 0.7;
const APPEAL_PER_ROOM: i32 = 16;

#[derive(Clone, Copy, Default)]
struct Node {
    spot: Square,
    prior: f32,
    visits: u32,
    /// Of the player who made its move.
    points: f32,
    /// Where its children start and end, once it has any.
    children: (u32, u32),
}

pub struct Mcts<'a, 'b, const P: usize> {
    field: &'a mut Position<'b, P>,
    meter: &'a mut Meter<'b>,
    rng: &'a mut Rng,
    /// At most `P`.
    players: usize,
    nodes: Vec<Node>,
    moves_made: usize,
    others_love_room: bool,
}

/// How good a move looks for `mover`, who must above all mind the next player.
pub fn appeal<const P: usize>(
    field: &Position<P>,
    spot: Square,
    mover: usize,
    players: usize,
) -> i32 {
    let others =
        (1..players).map(|turns| field.appeal(spot, (mover + turns) % players).1 / turns as i32);
    field.appeal(spot, mover).0 + others.sum::<i32>()
}

impl<'a, 'b, const P: usize> Mcts<'a, 'b, P> {
    pub fn new(
        field: &'a mut Position<'b, P>,
        meter: &'a mut Meter<'b>,
        rng: &'a mut Rng,
        players: usize,
    ) -> Self {
        Self {
            field,
            meter,
            rng,
            players,
            nodes: vec![Node::default()],
            moves_made: 0,
            others_love_room: false,
        }
    }

    /// The moves, best first.
    pub fn rank(mut self, memory_bytes: usize) -> Vec<Square> {
        self.meter.allow_until(1.0);
        self.grow(0, 0);
        let (first, end) = self.nodes[0].children;
        let mut path = Vec::new();
        while end - first > 1 && !self.meter.is_spent() {
            // A vector needs three times its size while it grows.
            let has_room = 3 * size_of_val(&self.nodes[..]) < memory_bytes;
            self.visit(&mut path, has_room);
        }
        let mut roots = self.nodes[first as usize..end as usize].to_vec();
        roots.sort_by_key(|root| std::cmp::Reverse(root.visits));
        roots.iter().map(|root| root.spot).collect()
    }

    fn play(&mut self, spot: Square) {
        self.field.play(spot, self.moves_made % self.players);
        self.moves_made += 1;
        self.meter.tick();
    }

    /// The cells that `mover` chooses among: those that stop a win, if that is left to them.
    ///
    /// The others mind only the next player. So seat 0 also minds anyone with two ways to win, of which they block one.
    fn options(&self, mover: usize) -> impl Iterator<Item = Square> + use<'_, 'b, P> {
        let mut minded = (1..if mover == 0 { self.players } else { 2 })
            .map(|turns| (turns, (mover + turns) % self.players));
        match minded
            .find(|&(turns, seat)| self.field.count(seat, Threat::Five) > u16::from(turns > 1))
        {
            Some((_, seat)) => self.field.spots(seat..seat + 1, Threat::Five),
            None if (0..self.players).any(|seat| self.field.has(seat, Threat::Quiet)) => {
                self.field.spots(0..self.players, Threat::Quiet)
            }
            None => self.field.spots(0..1, Threat::Idle),
        }
    }

    /// How good a move looks to a player who does not think ahead. The others are not counted on to defend.
    fn whim(&self, spot: Square, mover: usize, rng: &mut Rng) -> i32 {
        let looks = match mover {
            0 => appeal(self.field, spot, mover, self.players),
            _ if self.others_love_room => APPEAL_PER_ROOM * self.field.room(spot, mover),
            _ => self.field.appeal(spot, mover).0,
        };
        looks + rng.u32(..PLAYOUT_NOISE) as i32
    }

    fn grow(&mut self, id: usize, mover: usize) {
        let selfishness = if mover == 0 { 0 } else { 3 };
        let greed = |spot| {
            APPEAL_PER_ROOM * self.field.room(spot, mover) + self.field.appeal(spot, mover).0
        };
        let looks =
            |spot| appeal(self.field, spot, mover, self.players) + selfishness * greed(spot);
        let mut moves: Vec<(i32, Square)> = self
            .options(mover)
            .map(|spot| (looks(spot) / (1 + selfishness), spot))
            .collect();
        moves
            .iter_mut()
            .for_each(|(appeal, _)| *appeal += self.rng.u32(..8) as i32);
        moves.sort_by_key(|&(appeal, _)| -appeal);
        moves.truncate(if id == 0 {
            2 * MOST_CHILDREN
        } else {
            MOST_CHILDREN
        });
        // The appeal was learnt for two players, so it is trusted only loosely.
        let weight = |appeal: i32| 1.0 / (1.0 + (moves[0].0 - appeal) as f32 / APPEAL_PER_LOGIT);
        let (total, first) = (
            moves.iter().map(|&(appeal, _)| weight(appeal)).sum::<f32>(),
            self.nodes.len() as u32,
        );
        self.nodes.extend(moves.iter().map(|&(appeal, spot)| Node {
            spot,
            prior: weight(appeal) / total,
            ..Node::default()
        }));
        self.nodes[id].children = (first, self.nodes.len() as u32);
    }

    /// Goes down the tree, plays on to the end, and credits the result to the nodes on the way.
    fn visit(&mut self, path: &mut Vec<usize>, has_room: bool) {
        self.others_love_room = self.rng.f32() < ROOM_LOVERS;
        let (mut id, fair_share) = (0, 1.0 / self.players as f32);
        while !self.field.has(self.moves_made % self.players, Threat::Five) {
            if self.nodes[id].children.0 == 0
                && self.nodes[id].visits >= VISITS_BEFORE_GROWING
                && has_room
            {
                self.grow(id, self.moves_made % self.players);
            }
            let Node {
                visits,
                children: (first, end),
                ..
            } = self.nodes[id];
            let urge = |&child: &u32| {
                let child = self.nodes[child as usize];
                let tries = child.visits as f32 + 1.0;
                (child.points + fair_share) / tries
                    + CURIOSITY * (visits as f32).sqrt() * child.prior
                        / tries.sqrt().max(tries / 4.0)
            };
            let (mover, mut rng) = (self.moves_made % self.players, self.rng.fork());
            let choice = if mover != 0 && rng.f32() < THOUGHTLESS {
                (first..end).max_by_key(|&child| {
                    self.whim(self.nodes[child as usize].spot, mover, &mut rng)
                })
            } else {
                (first..end)
                    .rev()
                    .max_by(|a, b| urge(a).total_cmp(&urge(b)))
            };
            let Some(child) = choice else { break };
            id = child as usize;
            path.push(id);
            self.play(self.nodes[id].spot);
        }
        let winner = self.play_out();
        // A later win is worth a little less, and a later loss is a little better.
        let doubt = (self.moves_made as f32 / 200.0).min(0.5);
        self.nodes[0].visits += 1;
        for (depth, id) in path.drain(..).enumerate() {
            let won = winner.map_or(fair_share, |winner| {
                f32::from(winner == depth % self.players)
            });
            self.nodes[id].visits += 1;
            self.nodes[id].points += won + doubt * (fair_share - won);
        }
        (0..std::mem::take(&mut self.moves_made)).for_each(|_| self.field.undo());
        self.meter.tick();
    }

    fn play_out(&mut self) -> Option<usize> {
        for _ in 0..PLAYOUT_MOVES {
            let (mover, mut rng) = (self.moves_made % self.players, self.rng.fork());
            if self.field.has(mover, Threat::Five) {
                return Some(mover);
            }
            let spot = self
                .options(mover)
                .max_by_key(|&spot| self.whim(spot, mover, &mut rng))?;
            self.play(spot);
        }
        None
    }
}
