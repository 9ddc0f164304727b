use super::*;
use crate::filotto::Game;
use crate::filotto::bot::Level;
use crate::play::Terms;
use crate::worker::{LevelBot, Thinking};
use crate::{Cell, Rules};

/// It plays along a line of its own, from the left.
struct Along(Cell);

impl Contender for Along {
    fn choose(&mut self, _: &mut Game) -> Result<Cell, Fault> {
        let cell = self.0;
        self.0.x += 1;
        Ok(cell)
    }
}

fn along_lines(lines: &[u64], for_places: bool, max_moves: usize) -> GameResult {
    let rules = Rules::new(9, lines.len() as u64, 3).unwrap();
    let game = Game::new(rules.into(), Terms::new(for_places, None));
    let seat = |&y| Box::new(Along(Cell::new(0, y))) as Box<dyn Contender>;
    let bout = Bout::play(game, lines.iter().map(seat).collect(), max_moves);
    GameResult::of(1, &bout, &Vec::from_iter(0..lines.len()))
}

#[test]
fn a_plain_game_ends_at_the_first_row_and_one_for_places_goes_on() {
    assert_eq!(along_lines(&[0, 2, 4], false, MAX_MOVES).places, [1, 2, 2]);
    assert_eq!(along_lines(&[0, 2, 4], true, MAX_MOVES).places, [1, 2, 3]);
}

#[test]
fn a_fault_takes_the_last_free_place_and_the_others_play_on() {
    let result = along_lines(&[99, 0, 0, 2], false, MAX_MOVES);
    assert_eq!(result.places, [4, 1, 3, 2]);
    let faults = [
        (0, Fault::OffBoard(Cell::new(0, 99))),
        (2, Fault::Taken(Cell::new(0, 0))),
    ];
    assert_eq!(result.faults, faults);
    assert_eq!(result.moves.len(), 5);
}

#[test]
fn a_game_that_gets_too_long_is_drawn() {
    let result = along_lines(&[0, 2], false, 3);
    assert_eq!(
        (result.places, result.winner, result.moves.len()),
        (vec![1, 1], None, 3)
    );
}

#[test]
fn the_summary_counts_points_wins_and_lengths() {
    let mut results = [(false, MAX_MOVES), (true, MAX_MOVES), (false, 2)]
        .map(|(for_places, max_moves)| along_lines(&[0, 2, 4], for_places, max_moves));
    results[1].seats = vec![2, 3, 0];
    let summary = Summary::of(&results, 5, 3);
    let row = |own: &Standing| (own.player, own.games, own.points, own.wins);
    let rows = Vec::from_iter(summary.standings.iter().map(row));
    assert_eq!(
        rows,
        [
            (2, 3, 2, 1),
            (0, 3, 2, 1),
            (3, 1, 1, 0),
            (1, 2, 0, 0),
            (4, 0, 0, 0)
        ]
    );
    assert_eq!(summary.standings[0].score.mean, (0.25 + 1.0 + 0.5) / 3.0);
    assert_eq!(
        (summary.undecided(), summary.shares()),
        (1, vec![3.0, 0.0, 0.0])
    );
    assert_eq!(
        [50, 95].map(|percent| summary.moves_within(percent)),
        [7, 8]
    );
}

#[test]
fn an_interval_of_wins_alone_is_wilsons() {
    assert_eq!(Estimate::of(&[0.5; 20]).to_string(), "50.0% (45 to 55)");
    assert_eq!(Estimate::of(&[1.0; 10]).to_string(), "100.0% (72 to 100)");
    assert_eq!(
        Estimate::of(&[1.0, 0.0].repeat(200)).to_string(),
        "50.0% (45 to 55)"
    );
}

#[test]
fn with_a_limit_on_nodes_a_seed_gives_one_game() {
    let moves_from = |seed| {
        let game = Game::new(Rules::new(9, 3, 4).unwrap().into(), Terms::default());
        let thinking = Thinking::Nodes(100);
        let seat = |level| Box::new(LevelBot::new(level, thinking, seed)) as Box<dyn Contender>;
        let levels = [Level::Master, Level::Casual, Level::Beginner];
        let bout = Bout::play(game, levels.map(seat).into(), MAX_MOVES);
        assert_eq!(bout.faults, []);
        bout.moves
    };
    assert_eq!(moves_from(1), moves_from(1));
    assert_ne!(moves_from(1), moves_from(2));
}

fn spread(counts: impl Iterator<Item = usize> + Clone) -> usize {
    counts.clone().max().unwrap() - counts.min().unwrap()
}

#[test]
fn a_full_table_takes_each_seat_once_in_each_round() {
    for seats in 2..=8 {
        let tables = schedule(seats, seats, 5 * seats, 1);
        assert_eq!(tables[0], Vec::from_iter(0..seats));
        for round in tables.chunks(seats) {
            for seat in 0..seats {
                let mut players = Vec::from_iter(round.iter().map(|table| table[seat]));
                players.sort_unstable();
                assert_eq!(players, tables[0]);
            }
        }
    }
}

#[test]
fn everyone_plays_meets_and_sits_about_equally_often() {
    for (players, seats, games) in [
        (3, 2, 7),
        (30, 2, 435),
        (30, 3, 300),
        (7, 4, 100),
        (12, 5, 200),
    ] {
        let tables = schedule(players, seats, games, 1);
        let count = |is_counted: &dyn Fn(&Vec<usize>) -> bool| {
            tables.iter().filter(|table| is_counted(table)).count()
        };
        let played = (0..players).map(|one| count(&|table| table.contains(&one)));
        let pairs = (0..players).flat_map(|one| (0..one).map(move |other| (one, other)));
        let met = pairs
            .map(|(one, other)| count(&|table| table.contains(&one) && table.contains(&other)));
        let sittings = (0..players).flat_map(|one| (0..seats).map(move |seat| (one, seat)));
        let sat = sittings.map(|(one, seat)| count(&|table| table[seat] == one));
        let spreads = [spread(played), spread(met), spread(sat)];
        assert!(
            spreads[0] <= 2 && spreads[1] <= 3 && spreads[2] <= 4,
            "{players} {seats}: {spreads:?}"
        );
    }
}

#[test]
fn a_repeated_game_adds_no_certainty() {
    let repeats = Vec::from_iter((0..20).map(|_| along_lines(&[0, 2, 4], false, MAX_MOVES)));
    let [once, often] = [&repeats[..1], &repeats].map(|results| Summary::of(results, 3, 3));
    assert_eq!(often.different_games, 1);
    assert_eq!(once.standings[0].win_rate, often.standings[0].win_rate);
}
