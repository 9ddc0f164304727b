//! Who plays whom in a round, and in which seat.

mod annealing;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use fastrand::Rng;

use super::state::Groups;
use super::{MemberNumber, Seating};
use annealing::Costs;

/// What two people at one table cost for each time that they have met. It outweighs the rest.
const REPEAT: i64 = 1 << 32;
/// The same for a person and a bot. Two people who have not met should still meet first.
const BOT_REPEAT: i64 = 1 << 26;
/// For the square of the difference in points. The product of the first moves owed counts as it is.
const POINTS: i64 = 16;
/// So many schedules are tried for all play all, unless one is as short as can be.
const SCHEDULES_TRIED: usize = 60;

/// What some people have done in earlier games. Here a person is an index into `members`.
#[derive(Clone)]
pub(super) struct Past {
    members: Vec<MemberNumber>,
    people: Vec<Person>,
}

#[derive(Clone, Default)]
struct Person {
    /// How often they have met each of the others.
    meetings: Vec<i64>,
    games_with_bots: i64,
    /// How often they have had each seat, by its index.
    seats: HashMap<usize, i64>,
    /// It grows by one with each game, and a first move takes off the game's number of seats.
    first_moves_owed: i64,
}

impl Past {
    pub fn of<'a>(members: &[MemberNumber], earlier: impl Iterator<Item = &'a Seating>) -> Self {
        let newcomer = Person {
            meetings: vec![0; members.len()],
            ..Person::default()
        };
        let mut past = Self {
            members: members.into(),
            people: vec![newcomer; members.len()],
        };
        let indices: HashMap<MemberNumber, usize> = members.iter().copied().zip(0..).collect();
        for seating in earlier {
            let group = Vec::from_iter(
                seating
                    .people()
                    .filter_map(|member| indices.get(&member).copied()),
            );
            past.note_meeting(&group, seating.members.contains(&None));
            for (seat, member) in seating.members.iter().enumerate() {
                if let Some(&index) = member.and_then(|member| indices.get(&member)) {
                    past.people[index].note_seat(seat, seating.members.len());
                }
            }
        }
        past
    }

    fn note_meeting(&mut self, group: &[usize], has_bot: bool) {
        for &one in group {
            self.people[one].games_with_bots += i64::from(has_bot);
            for &other in group.iter().filter(|&&other| other != one) {
                self.people[one].meetings[other] += 1;
            }
        }
    }

    /// People meet again as seldom as can be. Within that, like points meet, bots meet those with
    /// the fewest, and those who are owed a first move are kept apart. The leaders' table is first.
    pub fn swiss_round(
        &self,
        points_of: impl Fn(MemberNumber) -> u32,
        seats: usize,
        random: &mut Rng,
    ) -> Groups {
        let points = Vec::from_iter(
            self.members
                .iter()
                .map(|&member| i64::from(points_of(member))),
        );
        let fewest = points.iter().copied().min().unwrap_or(0);
        let owed = |index: usize| self.people[index].first_moves_owed;
        let of_pair = |one: usize, other: usize| {
            // With the square, nobody meets a third time while others could meet a second.
            REPEAT * self.people[one].meetings[other].pow(2)
                + POINTS * (points[one] - points[other]).pow(2)
                + owed(one) * owed(other)
        };
        let of_bot = |one: usize| {
            BOT_REPEAT * self.people[one].games_with_bots + POINTS * (points[one] - fewest).pow(2)
        };
        let mut order = self.shuffled(random);
        order.sort_by_key(|&index| -points[index]);
        let costs = Costs::new(order.len(), of_pair, of_bot);
        let mut groups = costs.cheapest_groups(&order, seats, (POINTS * 8) as f64, random);
        groups.sort_by_key(|group| -group.iter().map(|&index| points[index]).sum::<i64>());
        self.by_number(&groups)
    }

    /// Few rounds, and one at least, after which everyone has met everyone.
    pub fn all_play_all(&self, seats: usize, random: &mut Rng) -> Vec<Groups> {
        let most_strangers = (0..self.people.len())
            .map(|index| self.strangers_to(index))
            .max();
        let fewest_possible = most_strangers.unwrap_or(0).div_ceil(seats - 1);
        let mut best = self.some_schedule(seats, random);
        for _ in 1..SCHEDULES_TRIED {
            if best.len() <= fewest_possible {
                break;
            }
            best = std::cmp::min_by_key(best, self.some_schedule(seats, random), Vec::len);
        }
        best
    }

    /// Each of its rounds brings together as many strangers as it can.
    fn some_schedule(&self, seats: usize, random: &mut Rng) -> Vec<Groups> {
        /// Beside this, a game against a bot costs one.
        const STRANGERS: i64 = -64;
        let mut past = self.clone();
        let mut schedule = Vec::new();
        while schedule.is_empty()
            || (0..past.people.len()).any(|index| past.strangers_to(index) > 0)
        {
            let of_pair = |one: usize, other: usize| match past.people[one].meetings[other] {
                0 => STRANGERS,
                _ => 0,
            };
            let of_bot = |one: usize| past.people[one].games_with_bots.min(8);
            let costs = Costs::new(past.people.len(), of_pair, of_bot);
            let groups = costs.cheapest_groups(&past.shuffled(random), seats, 16.0, random);
            for group in &groups {
                past.note_meeting(group, group.len() < seats);
            }
            schedule.push(past.by_number(&groups));
        }
        schedule
    }

    fn strangers_to(&self, index: usize) -> usize {
        let meetings = &self.people[index].meetings;
        // Nobody has met themselves.
        meetings.iter().filter(|&&count| count == 0).count() - 1
    }

    /// Gives a table's people their seats, and bots the rest. Whoever is most owed the first move
    /// gets it, and each later seat goes to whoever has had it least.
    pub fn seat(
        &self,
        group: &[MemberNumber],
        seats: usize,
        random: &mut Rng,
    ) -> Vec<Option<MemberNumber>> {
        let all = self.members.iter().copied().zip(&self.people);
        let mut unseated = Vec::from_iter(all.filter(|(member, _)| group.contains(member)));
        random.shuffle(&mut unseated);
        let mut seated = Vec::new();
        for seat in 0..seats {
            let claim = |person: &Person| match seat {
                0 => person.first_moves_owed,
                _ => -person.seats.get(&seat).copied().unwrap_or(0),
            };
            unseated.sort_by_key(|(_, person)| claim(person));
            let has_bot_left = unseated.len() < seats - seat;
            let next = unseated.pop_if(|(_, person)| claim(person) >= 0 || !has_bot_left);
            seated.push(next.map(|(member, _)| member));
        }
        seated
    }

    fn shuffled(&self, random: &mut Rng) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.people.len());
        random.shuffle(&mut order);
        order
    }

    fn by_number(&self, groups: &[Vec<usize>]) -> Groups {
        let numbers = |group: &Vec<usize>| group.iter().map(|&index| self.members[index]).collect();
        groups.iter().map(numbers).collect()
    }
}

impl Person {
    fn note_seat(&mut self, seat: usize, seats: usize) {
        *self.seats.entry(seat).or_default() += 1;
        self.first_moves_owed += 1;
        if seat == 0 {
            self.first_moves_owed -= seats as i64;
        }
    }
}
