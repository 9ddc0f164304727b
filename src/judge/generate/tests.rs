//! Tests that random scripts are valid, and keep to their recipes.

use super::*;
use crate::judge::Trial;
use crate::script::Verb;

fn trial(recipe: Recipe, seed: u64, length: u64) -> Trial {
    generate(recipe, seed, length).unwrap().collect()
}

#[test]
fn by_default_a_script_keeps_to_the_exam_and_to_a_c_int() {
    for seed in 0..200 {
        let length = 2 + seed * 3;
        let trial = trial(Recipe::default(), seed, length);
        assert_eq!(trial.unspecified_lines(), Some(0));
        assert_eq!(trial.lines.len() as u64, length);
        for number in trial.lines.iter().flat_map(|line| line.command.numbers) {
            assert!(i32::try_from(number).is_ok());
        }
    }
}

fn assert_valid_with_its_numbers(recipe: Recipe, seed: u64) {
    let trial = trial(recipe, seed, 400);
    let script = trial.to_string();
    crate::script::run(script.as_bytes(), Vec::new(), |line| panic!("{line}")).unwrap();
    for line in &trial.lines {
        if line.command.verb == Verb::Create {
            let [n, k, h] = line.command.numbers;
            assert!(recipe.size.is_none_or(|size| size == n));
            assert!(recipe.players.is_none_or(|players| players == k));
            assert!(recipe.win_length.is_none_or(|length| length == h));
        }
    }
}

#[test]
fn every_recipe_gives_a_valid_script_with_its_numbers() {
    for size in [Some(1), Some(3), Some(u64::MAX), None] {
        for players in [Some(1), Some(2), Some(u64::MAX), None] {
            for (seed, win_length) in (0..).zip([Some(3), Some(50), Some(u64::MAX), None]) {
                for has_options in [false, true] {
                    let recipe = Recipe {
                        size,
                        players,
                        win_length,
                        strict: has_options,
                        large: has_options,
                    };
                    assert_valid_with_its_numbers(recipe, seed);
                }
            }
        }
    }
}

#[test]
fn a_strict_script_has_the_open_cases() {
    let recipe = Recipe {
        strict: true,
        ..Recipe::default()
    };
    assert!(trial(recipe, 1, 2000).unspecified_lines().unwrap() > 50);
}

#[test]
fn a_large_script_has_the_large_numbers() {
    let recipe = Recipe {
        large: true,
        ..Recipe::default()
    };
    let trial = trial(recipe, 1, 5000);
    assert_eq!(trial.unspecified_lines(), Some(0));
    assert!(trial.to_string().contains(" 18446744073709551614"));
}
