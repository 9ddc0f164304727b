//! Who sits where in each game. Everyone plays, meets everyone and takes each seat about equally
//! often. With no more players than seats, each takes each seat once in every round of games.

use fastrand::Rng;

/// In choosing a table, one earlier meeting counts as much as so many games.
const WEIGHT_OF_A_MEETING: u64 = 2;

/// Each game's players, by seat. There must be as many players as seats, or more.
pub fn schedule(players: usize, seats: usize, games: usize, seed: u64) -> Vec<Vec<usize>> {
    let mut random = Rng::with_seed(seed);
    let mut tally = Tally {
        meetings: vec![vec![0; players]; players],
        sittings: vec![vec![0; seats]; players],
    };
    // It breaks ties, and decides who follows whom at a table.
    let mut order = Vec::from_iter(0..players);
    let mut tables = Vec::new();
    for game in 0..games {
        if game > 0 && game.is_multiple_of(seats) {
            random.shuffle(&mut order);
        }
        let table = tally.fairest_rotation(tally.next_table(&order, seats));
        tally.note(&table);
        tables.push(table);
    }
    tables
}

/// Everyone moves on by a seat after each game. Teams that are dealt evenly then keep their members.
pub fn rotation(seats: usize, games: usize) -> Vec<Vec<usize>> {
    let table = |game: usize| (0..seats).map(|seat| (seat + game) % seats).collect();
    (0..games).map(table).collect()
}

struct Tally {
    /// How often each two players have met.
    meetings: Vec<Vec<u64>>,
    /// How often each player has had each seat.
    sittings: Vec<Vec<u64>>,
}

impl Tally {
    fn next_table(&self, order: &[usize], seats: usize) -> Vec<usize> {
        let mut table: Vec<usize> = Vec::new();
        while table.len() < seats {
            let cost = |&player: &usize| {
                let games: u64 = self.sittings[player].iter().sum();
                let meetings: u64 = table
                    .iter()
                    .map(|&other| self.meetings[player][other])
                    .sum();
                games + WEIGHT_OF_A_MEETING * meetings
            };
            let others = order
                .iter()
                .copied()
                .filter(|player| !table.contains(player));
            let next = others.min_by_key(cost);
            table.push(next.expect("there are enough players"));
        }
        table
    }

    fn fairest_rotation(&self, table: Vec<usize>) -> Vec<usize> {
        let rotated = |by: usize| [&table[by..], &table[..by]].concat();
        let sittings = |table: &Vec<usize>| -> u64 {
            let seated = table.iter().enumerate();
            seated
                .map(|(seat, &player)| self.sittings[player][seat])
                .sum()
        };
        let fairest = (0..table.len()).map(rotated).min_by_key(sittings);
        fairest.unwrap_or_default()
    }

    fn note(&mut self, table: &[usize]) {
        for (seat, &player) in table.iter().enumerate() {
            self.sittings[player][seat] += 1;
            for &other in table {
                self.meetings[player][other] += 1;
            }
        }
    }
}
