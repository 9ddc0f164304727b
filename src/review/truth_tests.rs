//! What a review says, held against what its own graph shows.

#![cfg(feature = "cli")]

use super::tests::review_within;
use super::*;
use crate::filotto::Game;
use crate::filotto::load::Loader;
use crate::filotto::record::Record;
use crate::play::{Exit, Terms};
use crate::text;
use crate::{Cell, Rules};

fn reviewed(game: &mut Game, nodes: u64) -> Review {
    review_within(game, nodes, 1)
}

/// Careless players, who may resign, and may stop before the end.
fn random_game(random: &mut fastrand::Rng, players: u64) -> Game {
    let size = random.u64(4..=6);
    let rules = Rules::new(size, players, random.u64(3..=4)).unwrap();
    let mut game = Game::new(rules.into(), Terms::new(random.bool(), None));
    let mut cells =
        Vec::from_iter((0..size * size).map(|index| Cell::new(index % size, index / size)));
    random.shuffle(&mut cells);
    cells.truncate(random.usize(8..100));
    for cell in cells {
        if game.is_over() {
            break;
        }
        game.play(cell.into()).unwrap();
        if random.u8(..30) == 0 && !game.is_over() {
            game.put_out(game.history().shown_step().turn, Exit::Resigned);
        }
    }
    let end = game.history().shown();
    game.history_mut().mark_as_played(end);
    game
}

/// Checks one sentence, and returns it.
fn checked_sentence(review: &Review, losing: LosingMove) -> String {
    let player = losing.entry.mover;
    let sentence = text::review::losing_move(losing, "Ann", losing.played.number, "a1");
    let place = review
        .final_places()
        .iter()
        .find(|placing| placing.player == player);
    let place = place.map(|placing| placing.place);
    // The positions after the move, until the place above the player's own is taken.
    let is_at_stake = |entry: &&Entry| {
        let has_left = entry.has_retired(player) || entry.settled_place_of(player).is_some();
        !has_left
            && entry
                .contested_place()
                .zip(place)
                .is_none_or(|(contested, own)| contested < own)
    };
    let later = review
        .entries
        .iter()
        .skip_while(|entry| entry.step != losing.played.step);
    let later = Vec::from_iter(later.take_while(is_at_stake));
    let is_playable = |entry: &Entry| entry.is_lost_for(player) == Some(false);

    if sentence.contains("before making one") {
        let (first, _) = review
            .moves()
            .find(|(entry, _)| entry.mover == player)
            .unwrap();
        assert!(
            first.step == losing.entry.step && !is_playable(first),
            "{sentence}"
        );
    } else {
        assert!(is_playable(losing.entry), "{sentence}");
    }
    assert_eq!(
        sentence.contains(" lost "),
        review.is_game_over(),
        "{sentence}"
    );
    assert_ne!(place, Some(1), "{sentence}");
    if let Loss::Place(lost) = losing.loss {
        assert!(Some(lost) < place, "{sentence}");
    }
    for entry in later {
        if sentence.contains("others’ moves") {
            let had_a_chance =
                entry.mover == player && entry.played.is_some() && is_playable(entry);
            assert!(!had_a_chance, "{sentence} {entry:?}");
        } else {
            assert!(!is_playable(entry), "{sentence} {entry:?}");
        }
        if sentence.contains("proven") {
            let is_proof = entry.is_proven() && entry.chance_of(player) == Some(0.0);
            assert!(is_proof, "{sentence} {entry:?}");
        }
    }
    sentence
}

fn assert_graph_agrees_with_places(review: &Review, players: u64) {
    for placing in review.final_places() {
        let height = (players - placing.place) as f32 / (players - 1) as f32;
        let entries = review.entries.iter();
        let mut settled =
            entries.skip_while(|entry| entry.settled_place_of(placing.player).is_none());
        assert!(settled.clone().count() > 0);
        assert!(settled.all(|entry| entry.height_of(placing.player) == Some(height)));
    }
    for entry in &review.entries {
        let mut heights = review
            .players()
            .into_iter()
            .filter_map(|player| entry.height_of(player));
        assert!(
            heights.all(|height| (0.0..=1.0).contains(&height)),
            "{entry:?}"
        );
    }
}

#[test]
fn the_sentences_agree_with_the_graph_for_two_to_five_players() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut sentences = String::new();
    for players in [2, 3, 4, 5].repeat(40) {
        let review = reviewed(&mut random_game(&mut random, players), 60);
        for losing in review.losing_moves() {
            sentences += &checked_sentence(&review, losing);
        }
        if review.is_for_places() {
            assert_graph_agrees_with_places(&review, players);
        }
    }
    for kind in [
        "lost the game",
        "lost 2nd place",
        "losing",
        "others’",
        "proven",
        "estimate",
    ] {
        assert!(sentences.contains(kind), "no sentence has {kind:?}");
    }
}

#[test]
fn a_slip_that_went_unpunished_did_not_lose_the_game() {
    let record = include_str!("../../tests/records/four-forgiven.json");
    let mut loader = Loader::new(Record::from_json(record).unwrap()).unwrap();
    while !loader.advance(100).unwrap() {}
    let mut game = loader.finish();
    let review = reviewed(&mut game, 3000);
    assert!(review.mistakes().any(|mistake| mistake.played.number == 12));
    let losing_moves = review.losing_moves();
    let of_fourth = losing_moves
        .iter()
        .find(|losing| losing.entry.mover.number() == 4);
    assert_eq!(of_fourth.unwrap().played.number, 24);
    for losing in losing_moves {
        checked_sentence(&review, losing);
    }
}

#[test]
fn searches_taken_one_by_one_give_the_review_that_all_give_at_once() {
    let mut random = fastrand::Rng::with_seed(7);

    let values = |review: &Review| {
        let of = |entry: &Entry| {
            (
                entry.evaluation.clone(),
                entry.played.clone().map(|played| played.evaluation),
            )
        };
        Vec::from_iter(review.entries.iter().map(of))
    };
    for round in 0..60 {
        let mut game = random_game(&mut random, 2 + round % 2);
        let on_threads = review_within(&mut game, 300, 1 + round as usize % 3);
        let at_once = Review::of(&game).unwrap();
        assert_eq!(values(&on_threads), values(&at_once), "round {round}");

        let found = std::mem::take(&mut game.analyses);
        let mut in_any_order = Review::of(&game).unwrap();
        let mut indices = Vec::from_iter(0..at_once.entries.len());
        random.shuffle(&mut indices);
        for index in indices {
            let subject = at_once.entries[index].subject();
            if let Some(analysis) = found.of(subject) {
                game.analyses.save(subject, analysis.clone());
                in_any_order.update_from(index, &game.analyses);
            }
        }
        assert_eq!(values(&in_any_order), values(&at_once), "round {round}");
    }
}
