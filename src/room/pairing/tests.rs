use super::*;
use crate::live::GameKind;

/// A tournament in which the places are drawn by lot.
struct Lottery {
    members: Vec<MemberNumber>,
    seats: usize,
    played: Vec<Seating>,
    points: HashMap<MemberNumber, u32>,
    random: Rng,
}

impl Lottery {
    fn new(people: u32, seats: usize, seed: u64) -> Self {
        Self {
            members: (1..=people).collect(),
            seats,
            played: Vec::new(),
            points: (1..=people).map(|member| (member, 0)).collect(),
            random: Rng::with_seed(seed),
        }
    }

    fn past(&self) -> Past {
        Past::of(&self.members, self.played.iter())
    }

    fn pair(&mut self) -> Groups {
        self.past()
            .swiss_round(|member| self.points[&member], self.seats, &mut self.random)
    }

    fn play(&mut self, groups: &Groups) {
        let mut seated = groups.concat();
        seated.sort_unstable();
        assert_eq!(seated, self.members);
        assert_eq!(groups.len(), self.members.len().div_ceil(self.seats));
        let past = self.past();
        for group in groups {
            let members = past.seat(group, self.seats, &mut self.random);
            assert_eq!(members.iter().flatten().count(), group.len());
            let mut points = Vec::from_iter(0..self.seats as u32);
            self.random.shuffle(&mut points);
            for (member, won) in group.iter().zip(points) {
                *self.points.get_mut(member).unwrap() += won;
            }
            self.played.push(Seating {
                table: 1,
                game: String::new(),
                kind: GameKind::Filotto,
                members,
                round: None,
                started_at: 0,
            });
        }
    }

    /// The sums, over the pairs at each table, of the squares of their meetings and of their gaps in points.
    fn faults(&self, groups: &Groups) -> (usize, u32) {
        let mut faults = (0, 0);
        for group in groups {
            for (index, one) in group.iter().enumerate() {
                for other in &group[..index] {
                    let has_both = |seating: &&Seating| {
                        seating.seat_of(*one).and(seating.seat_of(*other)).is_some()
                    };
                    faults.0 += self.played.iter().filter(has_both).count().pow(2);
                    faults.1 += self.points[one].abs_diff(self.points[other]).pow(2);
                }
            }
        }
        faults
    }

    fn first_moves(&self) -> Vec<usize> {
        let starts = |&member| {
            self.played
                .iter()
                .filter(|seating| seating.members[0] == Some(member))
                .count()
        };
        self.members.iter().map(starts).collect()
    }
}

/// Every way to split people into full tables.
fn all_splits(people: &[MemberNumber], seats: usize) -> Vec<Groups> {
    let Some((&first, others)) = people.split_first() else {
        return vec![Vec::new()];
    };
    let mut splits = Vec::new();
    for chosen in (0_u32..1 << others.len()).filter(|bits| bits.count_ones() as usize == seats - 1)
    {
        let mut group = vec![first];
        let mut rest = Vec::new();
        for (bit, &other) in others.iter().enumerate() {
            if chosen >> bit & 1 == 1 {
                &mut group
            } else {
                &mut rest
            }
            .push(other);
        }
        for mut split in all_splits(&rest, seats) {
            split.push(group.clone());
            splits.push(split);
        }
    }
    splits
}

#[test]
fn a_small_round_has_the_fewest_repeats_of_all_that_could_be() {
    for (people, seats) in [(4, 2), (8, 2), (10, 2), (6, 3), (9, 3), (8, 4)] {
        for seed in 0..6 {
            let mut lottery = Lottery::new(people, seats, seed);
            let splits = all_splits(&lottery.members, seats);
            for round in 1..=7 {
                let groups = lottery.pair();
                let best = splits
                    .iter()
                    .map(|split| lottery.faults(split))
                    .min()
                    .unwrap();
                let found = lottery.faults(&groups);
                assert_eq!(
                    found.0, best.0,
                    "{people} at tables of {seats}, round {round}"
                );
                // The first moves may be worth a little of this.
                assert!(found.1 <= best.1 + 4, "{found:?} against {best:?}");
                lottery.play(&groups);
            }
        }
    }
}

#[test]
fn in_five_rounds_of_a_class_nobody_meets_twice_and_first_moves_are_shared() {
    for (people, seats) in [(30, 3), (31, 3), (29, 2), (32, 4), (200, 3)] {
        for seed in 0..4 {
            let mut lottery = Lottery::new(people, seats, seed);
            let (mut gaps, mut gaps_by_lot) = (0, 0);
            for _ in 0..5 {
                let groups = lottery.pair();
                let faults = lottery.faults(&groups);
                assert_eq!(faults.0, 0, "{people} at tables of {seats}");
                gaps += faults.1;
                let mut by_lot = lottery.members.clone();
                lottery.random.shuffle(&mut by_lot);
                gaps_by_lot += lottery
                    .faults(&by_lot.chunks(seats).map(Vec::from).collect())
                    .1;
                lottery.play(&groups);
            }
            assert!(
                gaps * 3 < gaps_by_lot * 2,
                "{people}: {gaps} and {gaps_by_lot}"
            );
            let fair = 5.0 / seats as f64;
            let first_moves = lottery.first_moves();
            let is_fair = |&count: &usize| (count as f64 - fair).abs() < 1.5;
            assert!(first_moves.iter().all(is_fair), "{seats}: {first_moves:?}");
            assert!(
                lottery
                    .past()
                    .people
                    .iter()
                    .all(|person| person.games_with_bots <= 1)
            );
        }
    }
}

#[test]
fn the_same_three_people_take_turns_in_every_seat() {
    let mut lottery = Lottery::new(3, 3, 1);
    for _ in 0..6 {
        let groups = lottery.pair();
        lottery.play(&groups);
    }
    assert_eq!(lottery.first_moves(), [2, 2, 2]);
}

#[test]
fn someone_alone_shares_the_first_move_with_the_bot() {
    let mut lottery = Lottery::new(1, 2, 1);
    for _ in 0..4 {
        let groups = lottery.pair();
        lottery.play(&groups);
    }
    assert_eq!(lottery.first_moves(), [2]);
}

#[test]
fn all_play_all_is_as_short_as_can_be_for_pairs_and_for_the_known_designs() {
    let pairs = (2..=16_u32).map(|people| (people, 2, people.next_multiple_of(2) - 1));
    let designs = [(1, 2, 1), (3, 3, 1), (9, 3, 4), (16, 4, 5), (4, 6, 1)];
    for (people, seats, rounds) in pairs.chain(designs) {
        let mut lottery = Lottery::new(people, seats, people.into());
        let schedule = lottery.past().all_play_all(seats, &mut lottery.random);
        assert_eq!(
            schedule.len() as u32,
            rounds,
            "{people} at tables of {seats}"
        );
        schedule.iter().for_each(|groups| lottery.play(groups));
        let past = lottery.past();
        assert!((0..people as usize).all(|index| past.strangers_to(index) == 0));
    }
}
