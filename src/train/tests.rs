//! The trainer's networks against the bots' own, and the trainer from start to finish.

use crate::filotto::bot::search::network::refinement::{DEEP_VALUE, NEAR_QUERY, SHORTLIST_MARGIN};
use std::path::Path;

use fastrand::Rng;

use super::folder::{CHALLENGER, CHAMPION, Folder};
use super::learner::{Learner, Parameters, untrained};
use super::line_network::Moves;
use super::lines::{Crowd, Exact, Gomoku, Group, Lines, Renju};
use super::{Arguments, Match, Task, hex, line_network, train};
use crate::filotto::bot::search::network::{Evaluator, Network, POLICY_PER_LOGIT};
use crate::hex::bot::grid::Grid;
use crate::hex::{Board, Side};
use crate::network::{Weights, sigmoid};

fn numbers(tensor: &candle_core::Tensor) -> Vec<f32> {
    tensor.flatten_all().unwrap().to_vec1().unwrap()
}

/// A softmax sees only the differences of its logits.
fn assert_same_softmax(reals: &[f32], integers: &[f32], tolerance: f32) {
    assert_eq!(reals.len(), integers.len());
    let errors = Vec::from_iter(reals.iter().zip(integers).map(|(one, other)| one - other));
    let is_close = |error: &f32| (error - errors[0]).abs() < tolerance;
    assert!(errors.iter().all(is_close), "{reals:?} {integers:?}");
}

#[test]
fn the_hex_players_integers_compute_what_the_trainer_learnt() {
    let file = include_bytes!("../network/hex.weights");
    let weights = Weights::read(hex::Hex::ARCHITECTURE, file).unwrap();
    let network = hex::Hex::network(&weights);
    let parameters = Parameters::new::<hex::Hex>(&weights).unwrap();
    for text in ["11", "...../.o.../...x./x..o./....."] {
        let grid = Grid::of(&text.parse::<Board>().unwrap());
        let mut batch = hex::Batch::default();
        batch.push(&grid, &mut Rng::with_seed(1));
        let logits = batch.logits(&parameters).unwrap();
        let prediction = network.evaluate(&grid, Side::First, &mut Rng::with_seed(1));
        assert!((sigmoid(numbers(&logits.values)[0]) - prediction.value).abs() < 0.01);
        assert_same_softmax(&numbers(&logits.policies), &prediction.policy, 0.2);
    }
}

fn assert_evaluator_agrees<const SEATS: usize, const RULE: usize>(
    _: Lines<SEATS, RULE>,
    file: &[u8],
    k: usize,
    h: usize,
    stones: usize,
) {
    let design = Lines::<SEATS, RULE>::DESIGN;
    let weights = Weights::read(design.architecture, file).unwrap();
    let mut moves = Moves::none(15, k, h, Lines::<SEATS, RULE>::ROW_RULE);
    moves.scatter(stones, 8, &mut Rng::with_seed(1));
    let position = moves.position::<SEATS>();
    let features = line_network::features(design, &position, k, h == design.h);
    let squares = Vec::from_iter(features.squares.iter().map(|&square| usize::from(square)));
    let parameters = Parameters::new::<Lines<SEATS, RULE>>(&weights).unwrap();
    let logits = line_network::logits(
        design,
        moves.row_rule,
        &parameters,
        vec![(features.into(), k)],
    )
    .unwrap();

    let network = Network::new(design, &weights);
    let mut evaluator = Evaluator::new(&network, &position);
    let values = evaluator.evaluate(&position, &Vec::from_iter(0..k));
    assert_same_softmax(&numbers(&logits.values)[..k], &values[..k], 0.15);
    let as_logit = |&policy: &i32| policy as f32 / POLICY_PER_LOGIT;
    let policies = Vec::from_iter(evaluator.policies(&squares).iter().map(as_logit));
    let first_look = numbers(&logits.policies);
    let Some(second_look) = logits.second_look else {
        return assert_same_softmax(&first_look, &policies, 0.3);
    };
    // A move at the very margin may be on one shortlist and off the other.
    let least = first_look.iter().copied().fold(f32::MIN, f32::max) - SHORTLIST_MARGIN + 0.3;
    let listed = second_look.shortlists[0]
        .iter()
        .zip(numbers(&second_look.policies));
    let surely_listed = listed.filter(|&(&cell, _)| first_look[cell] > least);
    let (reals, integers): (Vec<f32>, Vec<f32>) = surely_listed
        .map(|(&cell, real)| (real, policies[cell]))
        .unzip();
    assert_same_softmax(&reals, &integers, 0.3);
}

#[test]
fn the_bots_integers_compute_what_the_trainer_learnt() {
    let for_two = include_bytes!("../network/gomoku.weights");
    let for_few = include_bytes!("../network/group.weights");
    let for_more = include_bytes!("../network/crowd.weights");
    let exact = include_bytes!("../network/exact.weights");
    let renju = include_bytes!("../network/renju.weights");
    assert_evaluator_agrees(Gomoku {}, for_two, 2, 5, 9);
    assert_evaluator_agrees(Gomoku {}, for_two, 2, 6, 9);
    assert_evaluator_agrees(Exact {}, exact, 2, 5, 20);
    assert_evaluator_agrees(Renju {}, renju, 2, 5, 20);
    assert_evaluator_agrees(Renju {}, renju, 2, 5, 21);
    assert_evaluator_agrees(Group {}, for_few, 3, 4, 9);
    assert_evaluator_agrees(Crowd {}, for_more, 6, 4, 9);
}

#[test]
fn learning_from_a_few_games_lowers_their_losses() {
    let file = include_bytes!("../network/gomoku.weights");
    let teacher = Weights::read(Gomoku::ARCHITECTURE, file).unwrap();
    let contest = Match {
        challenger: Gomoku::network(&teacher),
        champion: Gomoku::network(&teacher),
        nodes: 200,
    };
    let mut rng = Rng::with_seed(1);
    let [game, _] = Gomoku::play_pair(&contest, &mut rng);
    let samples = &game.samples[..3];
    let mut learner = Learner::<Gomoku>::new(&untrained::<Gomoku>(), 0.05).unwrap();
    let mut learn = |steps| {
        learner
            .learn(samples, steps * Gomoku::BATCH, &mut rng)
            .unwrap()
    };
    let at_first = learn(1);
    learn(40);
    let in_the_end = learn(1);
    let losses = format!("{at_first}, and then {in_the_end}");
    assert!(in_the_end.policy < at_first.policy - 0.5, "{losses}");
    assert!(in_the_end.value < at_first.value, "{losses}");
}

fn one_round<S: Task>(folder: &Path) -> anyhow::Result<()> {
    train::<S>(&arguments(folder))
}

fn arguments(folder: &Path) -> Arguments {
    Arguments {
        folder: folder.into(),
        minutes: 0,
        pairs: 1,
        nodes: 20,
        replay_size: 1000,
        sample_reuse: 1,
        learning_rate: 0.1,
        anneal: None,
        threads: 1,
    }
}

fn assert_it_resumes<S: Task>() {
    let directory = tempfile::tempdir().unwrap();
    let folder = Folder::open::<S>(directory.path()).unwrap();
    one_round::<S>(directory.path()).unwrap();
    let challenger = || folder.weights(CHALLENGER).unwrap().unwrap().name();
    let first_challenger = challenger();
    assert_ne!(first_challenger, untrained::<S>().name());
    one_round::<S>(directory.path()).unwrap();
    std::fs::remove_file(directory.path().join("round-00001.json")).unwrap();
    assert_eq!(folder.rounds_done().unwrap(), 2);
    assert_ne!(challenger(), first_challenger);
}

#[test]
fn a_second_run_goes_on_from_the_first() {
    assert_it_resumes::<Gomoku>();
    assert_it_resumes::<Group>();
    assert_it_resumes::<hex::Hex>();
}

#[test]
fn a_challenger_that_does_not_win_is_not_kept() {
    let directory = tempfile::tempdir().unwrap();
    let folder = Folder::open::<Gomoku>(directory.path()).unwrap();
    let file = include_bytes!("../network/gomoku.weights");
    let learnt = Weights::read(Gomoku::ARCHITECTURE, file).unwrap();
    let unlearnt = untrained::<Gomoku>();
    for (champion, challenger) in [(&learnt, &unlearnt), (&unlearnt, &learnt)] {
        folder.save_weights(CHAMPION, champion).unwrap();
        folder.save_weights(CHALLENGER, challenger).unwrap();
        one_round::<Gomoku>(directory.path()).unwrap();
        assert_eq!(
            folder.weights(CHAMPION).unwrap().unwrap().name(),
            learnt.name()
        );
    }
    let error = one_round::<hex::Hex>(directory.path()).unwrap_err();
    assert!(format!("{error:#}").ends_with("its first line is not \"filotto-weights 1 hex\""));
}

#[test]
fn a_club_rule_starts_from_the_network_for_freestyle() {
    let directory = tempfile::tempdir().unwrap();
    let file = include_bytes!("../network/gomoku.weights");
    std::fs::write(directory.path().join(CHAMPION), file).unwrap();
    let folder = Folder::open::<Renju>(directory.path()).unwrap();
    let renju = folder.weights(CHAMPION).unwrap().unwrap();
    let freestyle = Weights::read(Gomoku::ARCHITECTURE, file).unwrap();
    let (rows, _) = freestyle.rows_and_biases::<32>(Gomoku::DESIGN.lines());
    assert_eq!(
        renju.rows_and_biases::<32>(Renju::DESIGN.lines()).0,
        [rows, rows].concat()
    );
    one_round::<Renju>(directory.path()).unwrap();
}

#[test]
fn weights_of_version_1_open_whole_and_can_be_annealed() {
    let file = include_bytes!("../../tests/formats/gomoku-1.weights");
    let header = "filotto-weights 1 gomoku\n".len();
    let weights = Gomoku::read_weights(file).unwrap();
    assert!(weights.to_file()[header..].starts_with(&file[header..]));
    for added in [DEEP_VALUE, NEAR_QUERY] {
        assert!(weights.numbers_of(added).iter().all(|&number| number == 0));
    }

    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join(CHAMPION), file).unwrap();
    let annealing = Arguments {
        anneal: Some(1),
        ..arguments(directory.path())
    };
    assert!(train::<Gomoku>(&annealing).is_err());
    one_round::<Gomoku>(directory.path()).unwrap();
    train::<Gomoku>(&annealing).unwrap();
    let champion = Folder::open::<Gomoku>(directory.path())
        .unwrap()
        .weights(CHAMPION)
        .unwrap();
    assert_ne!(champion.unwrap().name(), weights.name());
}
