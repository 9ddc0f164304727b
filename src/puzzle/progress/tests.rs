use fastrand::Rng;

use super::*;
use crate::play::history::record::Unreadable;
use crate::puzzle::set::Entry;

const CODE: &str = "hex.3-win2-1-ab-aaca";

fn gomoku() -> Vec<Entry> {
    Entry::read_all(Collection::Gomoku.shipped()).unwrap()
}

fn wish(now: u64) -> Wish<'static> {
    Wish {
        collection: Collection::Gomoku,
        difficulty: Difficulty::Fitting,
        left_out: &[],
        now,
    }
}

fn attempt(entry: &Entry, at: u64, mark: Mark) -> Attempt {
    Attempt {
        at,
        puzzle: PuzzleId::of(&entry.code),
        collection: Collection::Gomoku,
        rating: Some(entry.rating),
        mark,
    }
}

#[test]
fn a_beginner_and_a_club_player_each_get_a_hundred_puzzles_that_fit_them() {
    let entries = gomoku();
    for strength in [650.0, 1800.0] {
        let (mut progress, mut random) = (Progress::default(), Rng::with_seed(1));
        let mut fitting = std::collections::BTreeSet::new();
        for now in 0..170 {
            let entry = progress
                .next_puzzle(wish(now), &entries, &mut random)
                .unwrap();
            let chance = 1.0 / (1.0 + 10_f64.powf((f64::from(entry.rating) - strength) / 400.0));
            if (0.25..0.9).contains(&chance) {
                fitting.insert(&entry.code);
            }
            progress.add_attempt(attempt(
                entry,
                now,
                if random.f64() < chance {
                    Mark::Solved
                } else {
                    Mark::Missed
                },
            ));
        }
        assert!(fitting.len() >= 100, "{strength}: {}", fitting.len());
        assert!((progress.rating_or_first(Collection::Gomoku) as f64 - strength).abs() < 150.0);
        assert_eq!(progress.rating(Collection::Hex), None);
    }
}

#[test]
fn a_missed_puzzle_comes_back_later_and_then_changes_no_rating() {
    let (entries, mut progress, mut random) = (gomoku(), Progress::default(), Rng::with_seed(2));
    let missed = &entries[700];
    progress.add_attempt(attempt(missed, 0, Mark::Missed));
    let next_day = progress.next_puzzle(wish(86_400_000), &entries, &mut random);
    assert_eq!(next_day, Some(missed));
    let mut returns = Vec::new();
    for now in 1..40 {
        let entry = progress
            .next_puzzle(wish(now), &entries, &mut random)
            .unwrap();
        let before = progress.rating(Collection::Gomoku);
        progress.add_attempt(attempt(entry, now, Mark::Solved));
        if entry == missed {
            returns.push((now, progress.rating(Collection::Gomoku) == before));
        }
    }
    assert_eq!(returns, [(13, true)]);
}

#[test]
fn copies_merge_to_the_same_in_any_order() {
    let (entries, mut random) = (gomoku(), Rng::with_seed(3));
    for _ in 0..30 {
        let [one, other] = [(); 2].map(|()| {
            let mut progress = Progress::default();
            for _ in 0..20 {
                let mark = random
                    .choice([Mark::Solved, Mark::Hinted, Mark::Missed])
                    .unwrap();
                match random.u8(..5) {
                    0 => progress.add_day(Day(random.u32(..9))),
                    1 => progress.add_lesson(random.choice(Lesson::ALL).unwrap()),
                    2 => progress.set_own(CODE, random.bool(), random.u64(..9)),
                    3 => progress.climb_to(random.u8(..9)),
                    _ => progress.add_attempt(attempt(
                        &entries[random.usize(..5)],
                        random.u64(..9),
                        mark,
                    )),
                }
            }
            progress
        });
        let merged = |mut first: Progress, second: &Progress| {
            first.merge(second);
            first
        };
        let both = merged(one.clone(), &other);
        assert_eq!(both, merged(other, &one));
        assert_eq!(both, merged(both.clone(), &one));
        assert_eq!(Progress::from_json(&both.to_json()), Ok(both));
    }
}

#[test]
fn a_removed_puzzle_stays_removed_when_an_older_copy_comes_in() {
    let mut progress = Progress::default();
    progress.set_own(CODE, true, 5);
    let older = progress.clone();
    progress.set_own(CODE, false, 1);
    progress.merge(&older);
    assert_eq!(
        (older.own_puzzles(), progress.own_puzzles()),
        (vec![CODE], vec![])
    );
}

#[test]
fn a_streak_lasts_until_a_whole_day_is_missed() {
    let mut progress = Progress::default();
    for day in [3, 5, 6, 7] {
        progress.add_day(Day(day));
    }
    assert_eq!(
        [7, 8, 9].map(|today| progress.streak(Day(today))),
        [3, 3, 0]
    );
}

#[test]
fn no_daily_puzzle_comes_twice_in_a_year() {
    let files = Collection::ALL.map(|collection| Entry::read_all(collection.shipped()).unwrap());
    let of_day = |day: Day| {
        &day.puzzle_among(&files[day.collection() as usize])
            .unwrap()
            .code
    };
    let year = std::collections::BTreeSet::from_iter((20_820..20_820 + 365).map(Day).map(of_day));
    assert_eq!(year.len(), 365);
}

#[test]
fn the_sample_of_version_1_opens_and_a_broken_one_says_where() {
    let sample = include_str!("../../../tests/formats/puzzles-1.json");
    let progress = Progress::from_json(sample).unwrap();
    assert_eq!(
        (
            progress.rung(),
            progress.streak(Day(20_820)),
            progress.own_puzzles()
        ),
        (3, 2, vec![CODE])
    );
    assert_eq!(progress.lessons(), [Lesson::Row, Lesson::GoodGap]);
    assert_eq!(
        Collection::ALL.map(|collection| progress.solved_count(collection)),
        [1, 0, 1, 0, 0]
    );
    assert!(progress.has_solved(PuzzleId::of(CODE)));
    for (sound, broken, error) in [
        ("\"rung\":3", "\"rung\":10", OpenError::Rung(10)),
        ("\"rating\":900", "\"rating\":9000", OpenError::Rating(2)),
        (
            "aaca",
            "aac",
            OpenError::OwnPuzzle(1, crate::puzzle::BadCode::Stones),
        ),
        (
            "\"version\":1",
            "\"version\":2",
            OpenError::Unreadable(Unreadable::Newer(2)),
        ),
    ] {
        assert_eq!(
            Progress::from_json(&sample.replace(sound, broken)),
            Err(error)
        );
    }
}

#[test]
fn a_retry_comes_after_its_miss_whatever_the_clocks_say_and_no_rating_sinks_far() {
    let (entries, mut progress) = (gomoku(), Progress::default());
    for entry in &entries[..20] {
        progress.add_attempt(attempt(entry, 1_000_000, Mark::Missed));
    }
    progress.add_attempt(attempt(&entries[0], 5, Mark::Solved));
    assert!(progress.has_solved(PuzzleId::of(&entries[0].code)));
    assert_eq!(progress.rating(Collection::Gomoku), Some(300));
}
