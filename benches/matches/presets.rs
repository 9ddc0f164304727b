//! Holds each preset for a group against its aims, which `docs/internals/groups.md` gives.

use clap::Args;
use filotto::Player;
use filotto::arena::{GameResult, Summary};
use filotto::filotto::bot::Level;
use filotto::filotto::{Game, Preset, Variant};
use filotto::play::{Ending, Rules, Terms};

use crate::common::{bot, listed, series, shape};

#[derive(Args)]
pub struct Arguments {
    /// Games between equal bots, for each level
    #[arg(long, default_value_t = 600)]
    games: usize,
    /// Games for places, for each level
    #[arg(long, default_value_t = 200)]
    games_for_places: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// n,k,h of a game to try instead, with a stone limit and with whatever the book has for it
    #[arg(long, value_delimiter = ',')]
    game: Vec<u64>,
}

/// Prints a Markdown table. Equal bots play the same game however a colour is shared among them, so
/// each colour has one seat here.
pub fn run(arguments: &Arguments) {
    println!(
        "| Game | Bots | No single winner | On points | Median moves | 95% within | Each colour's wins, ÷ fair | A winner's wait for places, in rounds |"
    );
    println!("|---|---|--:|--:|--:|--:|---|--:|");
    let presets = match arguments.game[..] {
        [n, k, h] => vec![Variant::for_a_group(shape([n, k, h]))],
        _ => [Preset::TwoTeams, Preset::ThreePlayers, Preset::FourPlayers]
            .map(Preset::rules)
            .into(),
    };
    for rules in presets {
        for level in [Level::Casual, Level::Strong] {
            println!(
                "| {rules} | {level:?} | {} |",
                between_equals(arguments, rules, level)
            );
        }
    }
}

fn play(games: usize, seed: u64, rules: Variant, terms: Terms, level: Level) -> Vec<GameResult> {
    let new_game = |_, seed| {
        let opening = rules.opening(seed).unwrap_or_default();
        Game::set_out(rules, terms.clone(), Player::FIRST, &opening)
    };
    series(games, seed, new_game, |_, seed| bot(level, seed))
}

fn between_equals(arguments: &Arguments, rules: Variant, level: Level) -> String {
    let colours = rules.players() as usize;
    let results = play(
        arguments.games,
        arguments.seed,
        rules,
        Terms::default(),
        level,
    );
    let summary = Summary::of(&results, colours, colours);
    let percent = |count: usize| 100.0 * count as f64 / results.len() as f64;
    let on_points = results
        .iter()
        .filter(|result| result.ending == Ending::Points)
        .count();
    let wait = (colours > 2).then(|| {
        let results = play(
            arguments.games_for_places,
            arguments.seed,
            rules,
            Terms::new(true, None),
            level,
        );
        let mut waits = Vec::from_iter(results.iter().filter_map(rounds_after_first_win));
        waits.sort_unstable();
        waits[waits.len() / 2].to_string()
    });
    format!(
        "{:.1}% | {:.0}% | {} | {} | {} | {}",
        percent(summary.undecided()),
        percent(on_points),
        summary.moves_within(50),
        summary.moves_within(95),
        listed(&summary.shares()),
        wait.unwrap_or_default()
    )
}

/// The most moves that anyone has made after the first winner's last.
fn rounds_after_first_win(result: &GameResult) -> Option<usize> {
    let winner = result.winner.filter(|_| result.ending == Ending::Stones)?;
    let later = result
        .moves
        .iter()
        .rev()
        .take_while(|&&(seat, _)| seat != winner);
    let moves_of = |wanted| later.clone().filter(|&&(seat, _)| seat == wanted).count();
    (0..result.seats.len()).map(moves_of).max()
}
