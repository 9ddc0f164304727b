//! The dense board that searches play on. It knows what a stone on each free cell would make, for each of `P` seats.
//!
//! Seat 0 is the player to move at the root. Moves are taken back in the reverse order, so an occupied
//! cell's lines need no updating: they are right again by the time it is free.

use super::layout::{Layout, Square};
use super::network::{Network, Sums};
use super::shape::{Line, Pattern, Shapes, Threat};
use super::survey::Survey;

#[derive(Clone, Copy)]
struct Site<const P: usize> {
    lines: [[Line; 4]; P],
    crosses: [Pattern; P],
    threats: [Threat; P],
    attack: [i16; P],
    defence: [i16; P],
    free: bool,
}

struct Undo<const P: usize> {
    journal: usize,
    sums: [Sums; P],
    hash: u64,
}

pub struct Position<'a, const P: usize> {
    pub layout: Layout,
    network: &'a Network,
    shapes: Shapes,
    sites: Vec<Site<P>>,
    /// The free cells of each seat and threat: for each 64 cells, a bit each.
    sets: Vec<[[u64; Threat::COUNT]; P]>,
    counts: [[u16; Threat::COUNT]; P],
    sums: [Sums; P],
    hash: u64,
    /// The sites as they were before the moves changed them.
    journal: Vec<(Square, Site<P>)>,
    undos: Vec<Undo<P>>,
}

impl<'a, const P: usize> Position<'a, P> {
    /// The stones of players beyond the first `P` in turn only stand in the way.
    pub fn new(survey: &Survey, network: &'a Network) -> Self {
        let layout = Layout::new(survey);
        let wall = Site {
            lines: [[0; 4]; P],
            crosses: [0; P],
            threats: [Threat::Idle; P],
            attack: [0; P],
            defence: [0; P],
            free: false,
        };
        let mut field = Self {
            network,
            shapes: Shapes::new(layout.reach + 1),
            sites: vec![wall; layout.size],
            sets: vec![[[0; Threat::COUNT]; P]; layout.size.div_ceil(64)],
            counts: [[0; Threat::COUNT]; P],
            sums: [Sums::default(); P],
            hash: 0,
            journal: Vec::new(),
            undos: Vec::new(),
            layout,
        };
        let mut seats = vec![Some(usize::MAX); field.layout.size];
        field.layout.spots().for_each(|spot| seats[spot] = None);
        for &(cell, player) in &survey.stones {
            field
                .layout
                .spot(cell)
                .into_iter()
                .for_each(|spot| seats[spot] = Some(survey.seat_of(player)));
        }
        for spot in (0..seats.len()).filter(|&spot| seats[spot].is_none()) {
            field.sites[spot].free = true;
            for seat in 0..P {
                let mut cross = 0;
                for axis in 0..4 {
                    let taken = field
                        .layout
                        .line(spot, axis)
                        .filter_map(|(other, bit)| Some((seats[other]?, bit)));
                    let line = taken.fold(0, |line, (owner, bit)| {
                        line | field.bit_for(seat, owner, bit)
                    });
                    field.sites[spot].lines[seat][axis] = line;
                    cross |= (field.shapes.of(line) as Pattern) << (4 * axis);
                }
                field.flip(spot, seat, Threat::Idle, 1);
                field.set_cross(spot, seat, cross);
            }
        }
        field
    }

    /// The bit of `seat`'s line for a stone of `owner`.
    #[inline(always)]
    fn bit_for(&self, seat: usize, owner: usize, bit: usize) -> Line {
        1 << if seat == owner {
            bit
        } else {
            bit + 2 * self.layout.reach
        }
    }

    #[inline(always)]
    fn flip(&mut self, spot: Square, seat: usize, threat: Threat, change: i16) {
        self.sets[spot / 64][seat][threat as usize] ^= 1 << (spot % 64);
        let count = &mut self.counts[seat][threat as usize];
        *count = count.wrapping_add_signed(change);
    }

    #[inline(always)]
    fn set_cross(&mut self, spot: Square, seat: usize, cross: Pattern) {
        let site = &mut self.sites[spot];
        let (old, new) = (
            self.network.worth(site.crosses[seat]),
            self.network.worth(cross),
        );
        (
            site.crosses[seat],
            site.threats[seat],
            site.attack[seat],
            site.defence[seat],
        ) = (cross, new.threat, new.attack, new.defence);
        if P == 2 {
            let sums = &mut self.sums[seat];
            *sums = std::array::from_fn(|unit| {
                sums[unit]
                    .wrapping_add(new.units[unit])
                    .wrapping_sub(old.units[unit])
            });
        }
        if old.threat != new.threat {
            self.flip(spot, seat, old.threat, -1);
            self.flip(spot, seat, new.threat, 1);
        }
    }

    pub fn play(&mut self, spot: Square, mover: usize) {
        self.undos.push(Undo {
            journal: self.journal.len(),
            sums: self.sums,
            hash: self.hash,
        });
        self.hash ^= mix((spot * P + mover) as u64);
        self.journal.push((spot, self.sites[spot]));
        self.sites[spot].free = false;
        for seat in 0..P {
            self.set_cross(spot, seat, 0);
            self.flip(spot, seat, Threat::Idle, -1);
        }
        let (reach, strides) = (self.layout.reach, self.layout.strides);
        for (axis, stride) in strides.into_iter().enumerate() {
            for steps in 1..=reach {
                self.tell(spot - steps * stride, axis, mover, reach - 1 + steps);
                self.tell(spot + steps * stride, axis, mover, reach - steps);
            }
        }
    }

    /// Puts a new stone into one line of a cell near it.
    #[inline(always)]
    fn tell(&mut self, spot: Square, axis: usize, mover: usize, bit: usize) {
        let site = self.sites[spot];
        if !site.free {
            return;
        }
        self.journal.push((spot, site));
        for seat in 0..P {
            let line = site.lines[seat][axis] | self.bit_for(seat, mover, bit);
            self.sites[spot].lines[seat][axis] = line;
            let cross = with_shape(site.crosses[seat], axis, self.shapes.of(line) as Pattern);
            if cross != site.crosses[seat] {
                self.set_cross(spot, seat, cross);
            }
        }
    }

    pub fn undo(&mut self) {
        let Some(Undo {
            journal,
            sums,
            hash,
        }) = self.undos.pop()
        else {
            return;
        };
        (self.sums, self.hash) = (sums, hash);
        for seat in 0..P {
            self.flip(self.journal[journal].0, seat, Threat::Idle, 1);
        }
        for index in journal..self.journal.len() {
            let (spot, old) = self.journal[index];
            let threats = std::mem::replace(&mut self.sites[spot], old).threats;
            for seat in (0..P).filter(|&seat| threats[seat] != old.threats[seat]) {
                self.flip(spot, seat, threats[seat], -1);
                self.flip(spot, seat, old.threats[seat], 1);
            }
        }
        self.journal.truncate(journal);
    }

    /// Of the moves made since the root.
    pub fn hash(&self) -> u64 {
        self.hash
    }

    pub fn is_free(&self, spot: Square) -> bool {
        self.sites[spot].free
    }

    pub fn cross(&self, spot: Square, seat: usize) -> Pattern {
        self.sites[spot].crosses[seat]
    }

    #[inline]
    pub fn threat(&self, spot: Square, seat: usize) -> Threat {
        self.sites[spot].threats[seat]
    }

    /// How good a move looks for what it does for `seat`, and for what it takes from `seat`.
    #[inline]
    pub fn appeal(&self, spot: Square, seat: usize) -> (i32, i32) {
        (
            self.sites[spot].attack[seat].into(),
            self.sites[spot].defence[seat].into(),
        )
    }

    /// How many rows `seat` could still make through a cell, with those that are begun counting for more.
    #[inline]
    pub fn room(&self, spot: Square, seat: usize) -> i32 {
        self.sites[spot].lines[seat]
            .iter()
            .map(|&line| self.shapes.room(line) as i32)
            .sum()
    }

    #[inline]
    pub fn count(&self, seat: usize, threat: Threat) -> u16 {
        self.counts[seat][threat as usize]
    }

    /// Whether `seat` has a cell with this threat or a stronger one.
    #[inline]
    pub fn has(&self, seat: usize, least: Threat) -> bool {
        self.counts[seat][least as usize..]
            .iter()
            .any(|&count| count > 0)
    }

    /// The free cells where any of `seats` has this threat or a stronger one.
    #[inline]
    pub fn spots(
        &self,
        seats: std::ops::Range<usize>,
        least: Threat,
    ) -> impl Iterator<Item = Square> {
        self.sets.iter().enumerate().flat_map(move |(word, sets)| {
            let mut bits = sets[seats.clone()]
                .iter()
                .flat_map(|sets| &sets[least as usize..])
                .fold(0, |all, set| all | set);
            std::iter::from_fn(move || {
                let spot = (bits != 0).then(|| word * 64 + bits.trailing_zeros() as usize);
                bits &= bits.wrapping_sub(1);
                spot
            })
        })
    }

    #[inline]
    pub fn spots_of(&self, seat: usize, least: Threat) -> impl Iterator<Item = Square> {
        self.spots(seat..seat + 1, least)
    }

    /// The cells where another player's stone leaves `seat` no open four to make.
    pub fn defences(&self, seat: usize, found: &mut Vec<Square>) {
        let start = found.len();
        for (index, danger) in self.spots_of(seat, Threat::OpenFour).enumerate() {
            let site = &self.sites[danger];
            let spoils = |axis: usize, bit: usize| {
                let shape = self
                    .shapes
                    .of(site.lines[seat][axis] | self.bit_for(seat, usize::MAX, bit));
                self.network
                    .worth(with_shape(site.crosses[seat], axis, shape as Pattern))
                    .threat
                    < Threat::OpenFour
            };
            let fours = (0..4).filter(|axis| {
                site.crosses[seat] >> (4 * axis) & 15 >= super::shape::Shape::Four as Pattern
            });
            let around = fours.flat_map(|axis| {
                self.layout
                    .line(danger, axis)
                    .map(move |(spot, bit)| (spot, axis, bit))
            });
            let cures = around
                .filter(|&(spot, axis, bit)| self.is_free(spot) && spoils(axis, bit))
                .map(|(spot, ..)| spot);
            let known = found.len();
            found.extend(cures.chain([danger]));
            if index > 0 {
                let mut kept = start;
                for earlier in start..known {
                    found[kept] = found[earlier];
                    kept += usize::from(found[known..].contains(&found[earlier]));
                }
                found.truncate(kept);
            }
        }
    }
}

impl Position<'_, 2> {
    #[inline]
    pub fn score(&self, mover: usize) -> i32 {
        self.network.score(&self.sums[mover], &self.sums[1 - mover])
    }
}

#[inline(always)]
fn with_shape(cross: Pattern, axis: usize, shape: Pattern) -> Pattern {
    cross & !(15 << (4 * axis)) | shape << (4 * axis)
}

/// Scrambles a number, the same way everywhere.
#[inline]
pub fn mix(number: u64) -> u64 {
    let spread = number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let stirred = (spread ^ spread >> 31).wrapping_mul(0xd6e8_feb8_6659_fd93);
    stirred ^ stirred >> 32
}
