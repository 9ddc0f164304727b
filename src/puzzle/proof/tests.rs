//! Small positions whose answers can be seen. `tests/cli/puzzles` holds the set against a plain search.

use super::{Judge, of_mistake};
use crate::Cell;
use crate::Player;
use crate::play::Point;
use crate::puzzle::lessons::Lesson;
use crate::puzzle::set::{Collection, Entry};
use crate::puzzle::{Goal, Judgement, Puzzle, Theme, Verdict};

const NODES: u64 = 2_000_000;

/// By names in which the letter is x and the number is y + 1.
fn cells(names: &str) -> Vec<Cell> {
    let points = names
        .split_whitespace()
        .map(|name| Point::named(name).unwrap());
    points
        .map(|point| Cell::new(point.letter, point.number))
        .collect()
}

/// The head is a code up to its solver.
fn puzzle(head: &str, stones: &[&str]) -> Puzzle {
    let empty: Puzzle = format!("{head}{}", "-0".repeat(stones.len()))
        .parse()
        .unwrap();
    let of_player = |(number, names): (u64, &&str)| {
        cells(names)
            .into_iter()
            .map(move |cell| (Player::new(number).unwrap(), cell))
    };
    Puzzle::new(
        empty.setting,
        (1..).zip(stones).flat_map(of_player).collect(),
        empty.solver,
        empty.goal,
    )
}

fn judged(puzzle: &Puzzle, moves: &str) -> Judgement {
    Judge::new(puzzle.clone(), NODES).judge(&cells(moves))
}

fn first_moves(puzzle: &Puzzle) -> Vec<Cell> {
    Judge::new(puzzle.clone(), NODES).first_moves()
}

const FOUR_THREE: [&str; 2] = ["e8 f8 g8 h6 h7", "d8 a1 a3 o1 o3"];

#[test]
fn every_move_that_wins_in_time_is_accepted() {
    let open_three = puzzle("freestyle.15.2.5-win2-1", &["f8 g8 h8", "a1 a3 a5"]);
    assert_eq!(first_moves(&open_three), cells("e8 i8"));
    for (moves, verdict) in [
        ("e8", Verdict::Open),
        ("i8", Verdict::Open),
        ("j8", Verdict::Escapes),
        ("i8 e8 j8", Verdict::Solved),
        ("i8 e8 k8", Verdict::Escapes),
    ] {
        assert_eq!(judged(&open_three, moves).verdict, verdict, "{moves}");
    }
    assert_eq!(judged(&open_three, "j8").line, cells("i8"));
}

#[test]
fn each_idea_is_named() {
    for (head, stones, theme) in [
        (
            "freestyle.15.2.5-win3-1",
            &FOUR_THREE[..],
            Theme::FourAndThree,
        ),
        (
            "freestyle.15.2.5-win2-1",
            &["e8 f8 g8 h5 h6 h7", "d8 h4 f7 g6 f6 g7"],
            Theme::DoubleFour,
        ),
        (
            "freestyle.15.2.5-win3-1",
            &["f8 g8 h6 h7", "a1 a3"],
            Theme::DoubleThree,
        ),
        (
            "renju.15.2.5-foul2-2",
            &["f8 g8 h6 h7 m13", "j10 k11 l12"],
            Theme::Foul,
        ),
        (
            "freestyle.15.3.4-win2-1",
            &["f8 g8 h6 h7", "a1", "o1"],
            Theme::Outnumber,
        ),
        ("hex.3-win2-1", &["a2", "a1 c1"], Theme::Bridge),
        (
            "freestyle.15.2.5-only1-2",
            &["e8 f8 g8 h8", "d8"],
            Theme::Block,
        ),
    ] {
        assert_eq!(
            judged(&puzzle(head, stones), "").theme,
            Some(theme),
            "{head}"
        );
    }
}

#[test]
fn the_defence_is_the_longest() {
    // White can put the end off with one four, but not with a block.
    let delayed = puzzle(
        "freestyle.15.2.5-win4-1",
        &["f8 g8 h6 h7 a4", "a1 a2 a3 b1 c1"],
    );
    let judgement = judged(&delayed, "h8");
    assert_eq!(
        (judgement.verdict, judgement.line.len()),
        (Verdict::Open, 6)
    );
    assert!(cells("d1 e1").contains(&judgement.line[0]));
    let too_short = Puzzle {
        goal: Goal::Win(3),
        ..delayed
    };
    assert_eq!(judged(&too_short, "h8").verdict, Verdict::Escapes);
}

#[test]
fn a_wrong_move_is_refuted_in_its_own_way() {
    let long = puzzle("freestyle.15.2.5-win5-1", &FOUR_THREE);
    assert_eq!(judged(&long, "m13").verdict, Verdict::NoThreat);
    let racing = puzzle("freestyle.15.2.5-win3-1", &[FOUR_THREE[0], "d8 k2 l2 m2"]);
    let judgement = judged(&racing, "m13");
    assert_eq!(
        (judgement.verdict, judgement.line.len()),
        (Verdict::Loses, 3)
    );
}

#[test]
fn each_rule_has_its_own_wins() {
    let stones = ["c8 d8 f8 g8 h8", "a1 a3"];
    let wins = |head| first_moves(&puzzle(head, &stones));
    assert_eq!(wins("freestyle.15.2.5-win1-1"), cells("e8"));
    assert_eq!(wins("exact.15.2.5-win1-1"), []);
    let double_three = |head| first_moves(&puzzle(head, &["f8 g8 h6 h7", "a1 a3"]));
    assert!(double_three("freestyle.15.2.5-win3-1").contains(&cells("h8")[0]));
    assert_eq!(double_three("renju.15.2.5-win3-1"), []);
}

#[test]
fn a_group_blocks_together_and_lets_any_of_them_win() {
    let two_ways = puzzle("freestyle.15.3.4-win2-1", &["f8 g8", "a1", "o1"]);
    assert_eq!(first_moves(&two_ways), []);
    assert_eq!(judged(&two_ways, "h8").line.len(), 2);
    let third_wins = puzzle(
        "freestyle.15.3.4-win2-1",
        &["f8 g8 h6 h7", "a1", "o1 o2 o3"],
    );
    let judgement = judged(&third_wins, "h8");
    assert_eq!(
        (judgement.verdict, judgement.line[1]),
        (Verdict::Loses, cells("o4")[0])
    );
}

#[test]
fn a_search_that_runs_out_of_nodes_says_nothing() {
    let puzzle = puzzle("freestyle.15.2.5-win3-1", &FOUR_THREE);
    assert_eq!(
        Judge::new(puzzle, 3).judge(&cells("h8")).verdict,
        Verdict::Unproven
    );
}

#[test]
fn a_mistake_becomes_the_goal_that_it_has_missed() {
    let goal_of = |head, stones: &[&str], played| {
        of_mistake(&puzzle(head, stones), cells(played)[0], NODES).map(|puzzle| puzzle.goal)
    };
    assert_eq!(
        goal_of("freestyle.15.2.5-win1-1", &FOUR_THREE, "m13"),
        Some(Goal::Win(3))
    );
    assert_eq!(goal_of("freestyle.15.2.5-win1-1", &FOUR_THREE, "h8"), None);
    assert_eq!(
        goal_of("freestyle.15.2.5-win1-2", &FOUR_THREE, "m13"),
        Some(Goal::Defend(3))
    );
    assert_eq!(
        goal_of("freestyle.15.2.5-win1-2", &["e8 f8 g8 h8", "a1"], "m13"),
        None
    );
    assert_eq!(
        goal_of("freestyle.15.3.4-win1-1", &["d8", "a1", "e8 f8 g8"], "m13"),
        Some(Goal::Defend(1))
    );
    assert_eq!(
        goal_of("hex.5-win1-1", &["", ""], "e1"),
        Some(Goal::KeepWinning)
    );
}

#[test]
fn each_first_step_has_the_answers_that_its_words_promise() {
    let answers = [
        "a3 d3", "d4", "d4", "b4 e4", "d4", "d3 d6", "f4", "b4 e4", "d4", "b5 f5",
    ];
    for (lesson, answers) in Lesson::ALL.into_iter().zip(answers) {
        assert_eq!(first_moves(&lesson.puzzle()), cells(answers), "{lesson:?}");
    }
}

#[test]
fn a_sample_of_the_set_plays_out_to_its_goal_in_the_moves_that_it_states() {
    for entry in Collection::ALL
        .iter()
        .flat_map(|collection| Entry::read_all(collection.shipped()).unwrap())
        .step_by(97)
    {
        let puzzle = entry.puzzle().unwrap();
        let mut judge = Judge::new(puzzle.clone(), NODES);
        let line = judge.judge(&[]).line;
        assert_eq!(line[..1], entry.first_moves, "{entry}");
        assert_eq!(
            line.len().div_ceil(puzzle.setting.players() as usize),
            usize::from(puzzle.goal.moves()),
            "{entry}"
        );
        assert!(puzzle.allows(&line), "{entry}");
        assert_eq!(judge.judge(&line).verdict, Verdict::Solved, "{entry}");
    }
}
