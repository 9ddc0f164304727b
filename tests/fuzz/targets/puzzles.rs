//! A puzzle's code, and saved progress.

use filotto::puzzle::progress::Progress;
use filotto::puzzle::proof::Judge;
use filotto::puzzle::set::{Collection, Day};
use filotto::puzzle::{Puzzle, Verdict};

const NODES: u64 = 2_000;

/// Whatever solution is found must be legal, and be judged right.
pub fn solve(code: &str) {
    let Ok(puzzle) = code.trim().parse::<Puzzle>() else {
        return;
    };
    assert_eq!(puzzle.to_string().parse().as_ref(), Ok(&puzzle));
    let solution = Judge::new(puzzle.clone(), NODES).judge(&[]);
    assert!(puzzle.allows(&solution.line));
    if solution.verdict == Verdict::Open {
        let verdict = Judge::new(puzzle, NODES).judge(&solution.line).verdict;
        assert!(matches!(verdict, Verdict::Solved | Verdict::Unproven));
    }
}

pub fn open_progress(json: &str) {
    let Ok(progress) = Progress::from_json(json) else {
        return;
    };
    progress.streak(Day(20_820));
    for collection in Collection::ALL {
        assert!(progress.rating_or_first(collection).abs() < 1_000_000);
    }
    assert_eq!(Progress::from_json(&progress.to_json()), Ok(progress));
}
