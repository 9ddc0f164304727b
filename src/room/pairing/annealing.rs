//! Splits people into tables at the least cost that simulated annealing finds.

use fastrand::Rng;

/// Each person is tried in the place of each other about so often.
const TRIES_PER_PAIR: usize = 12;
const MOST_TRIES: usize = 400_000;
/// A small group is soon caught where no one exchange helps, so it starts afresh so many times.
const RESTARTS_OF_SMALL_GROUPS: usize = 8;
const LARGEST_SMALL_GROUP: usize = 40;

/// A table costs the sum of its pairs, and of its people with each of its bots.
pub struct Costs {
    of_pairs: Vec<Vec<i64>>,
    of_bots: Vec<i64>,
}

/// Each table's people.
type Groups = Vec<Vec<usize>>;

impl Costs {
    pub fn new(
        people: usize,
        of_pair: impl Fn(usize, usize) -> i64,
        of_bot: impl Fn(usize) -> i64,
    ) -> Self {
        let row = |one| (0..people).map(|other| of_pair(one, other)).collect();
        Self {
            of_pairs: (0..people).map(row).collect(),
            of_bots: (0..people).map(of_bot).collect(),
        }
    }

    /// It starts by filling the tables in this order. At first it often takes an exchange that
    /// costs `temperature`, and at last none that costs anything.
    pub fn cheapest_groups(
        &self,
        order: &[usize],
        seats: usize,
        temperature: f64,
        random: &mut Rng,
    ) -> Groups {
        let mut order = order.to_vec();
        let restarts = if order.len() <= LARGEST_SMALL_GROUP {
            RESTARTS_OF_SMALL_GROUPS
        } else {
            1
        };
        let attempt = |_| {
            let mut groups = dealt(&order, seats);
            self.anneal(&mut groups, seats, temperature, random);
            random.shuffle(&mut order);
            groups
        };
        let best = (0..restarts)
            .map(attempt)
            .min_by_key(|groups| self.total(groups, seats));
        best.unwrap_or_default()
    }

    fn anneal(&self, groups: &mut Groups, seats: usize, temperature: f64, random: &mut Rng) {
        let tries = (TRIES_PER_PAIR * self.of_bots.len().pow(2)).min(MOST_TRIES);
        for left in (0..tries).rev() {
            let tables = [random.usize(..groups.len()), random.usize(..groups.len())];
            let Ok([here, there]) = groups.get_disjoint_mut(tables) else {
                continue;
            };
            let place_here = random.usize(..here.len());
            let place_there = random.usize(..there.len());
            let rise = self.rise(here, place_here, there[place_there], seats)
                + self.rise(there, place_there, here[place_here], seats);
            let heat = temperature * (left as f64 / tries as f64).powi(3);
            if rise <= 0 || rise as f64 <= -heat * random.f64().ln() {
                std::mem::swap(&mut here[place_here], &mut there[place_there]);
            }
        }
    }

    /// What a table costs more, if a newcomer takes one of its places.
    fn rise(&self, group: &[usize], place: usize, newcomer: usize, seats: usize) -> i64 {
        self.share(group, place, newcomer, seats) - self.share(group, place, group[place], seats)
    }

    /// What a person costs in one of a table's places.
    fn share(&self, group: &[usize], place: usize, person: usize, seats: usize) -> i64 {
        let others = group.iter().filter(|&&other| other != group[place]);
        let with_others: i64 = others.map(|&other| self.of_pairs[person][other]).sum();
        with_others + (seats - group.len()) as i64 * self.of_bots[person]
    }

    fn total(&self, groups: &Groups, seats: usize) -> i64 {
        let mut total = 0;
        for group in groups {
            for (place, &person) in group.iter().enumerate() {
                total += (seats - group.len()) as i64 * self.of_bots[person];
                total += group[..place]
                    .iter()
                    .map(|&other| self.of_pairs[person][other])
                    .sum::<i64>();
            }
        }
        total
    }
}

/// As few tables as can be. The bots are spread out over the last ones.
fn dealt(order: &[usize], seats: usize) -> Groups {
    let tables = order.len().div_ceil(seats);
    let mut rest = order;
    let mut groups = Vec::new();
    for tables_left in (1..=tables).rev() {
        let (group, others) = rest.split_at(rest.len().div_ceil(tables_left));
        groups.push(group.to_vec());
        rest = others;
    }
    groups
}
