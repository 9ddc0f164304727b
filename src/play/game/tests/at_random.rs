//! A game's outcome after random deeds, against a naive model and through every form of record.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::player;
use crate::filotto::load::Loader;
use crate::filotto::{self, Variant};
use crate::hex::{self, Hex};
use crate::notation::{self, Heading, Notation, Reading};
use crate::play::history::{Scope, StepId};
use crate::play::{Deed, Ending, Exit, Game, Move, Outcome, Position, Rules, Terms};
use crate::{Cell, Player};

/// Each player's place in the order of their numbers, and how it has ended.
type Verdict = (Vec<u64>, Ending);

/// All about one step, with nothing shared or undone.
#[derive(Clone, Default)]
struct State {
    line: Vec<StepId>,
    stones: BTreeMap<Cell, Player>,
    winners: Vec<Player>,
    out: Vec<Player>,
    is_win_set_up: bool,
    has_played_on: bool,
    is_drawn: bool,
    verdict: Option<Verdict>,
}

struct Model<R> {
    rules: R,
    for_places: bool,
    may_play_on: bool,
    states: BTreeMap<StepId, State>,
    played: Option<StepId>,
}

impl<R: Rules> Model<R> {
    fn is_decided(&self, state: &State) -> bool {
        let retired = state.out.len()
            + if self.for_places {
                state.winners.len()
            } else {
                0
            };
        retired as u64 + 1 >= self.rules.players()
    }

    fn is_over(&self, state: &State) -> bool {
        let is_full = state.stones.len() as u64 == self.rules.size().pow(2);
        let is_won = !self.for_places && !state.winners.is_empty() && !state.has_played_on;
        is_full || is_won || state.is_drawn || self.is_decided(state)
    }

    /// Returns whether there is a new one.
    fn find_winners(&self, state: &mut State) -> bool {
        let mut position = self.rules.empty_position();
        for (&cell, &owner) in &state.stones {
            position.place(owner, cell);
        }
        let mut found = self.rules.winners(&position);
        state.winners.retain(|winner| found.contains(winner));
        state.is_win_set_up &= !state.winners.is_empty();
        found.retain(|winner| !state.winners.contains(winner) && !state.out.contains(winner));
        state.winners.extend(&found);
        !found.is_empty()
    }

    /// It keeps a verdict that the line has already.
    fn judge(&self, state: &mut State, without_winner: Ending) {
        let place_of = |player| {
            let among = |players: &[Player]| {
                (0..)
                    .zip(players)
                    .find(|&(_, &own)| own == player)
                    .map(|(index, _)| index)
            };
            match (among(&state.winners), among(&state.out)) {
                (Some(earlier), _) => earlier + 1,
                (None, Some(earlier)) => self.rules.players() - earlier,
                (None, None) => state.winners.len() as u64 + 1,
            }
        };
        let places = (1..=self.rules.players())
            .map(player)
            .map(place_of)
            .collect();
        let ending = if state.winners.is_empty() {
            without_winner
        } else {
            Ending::Stones
        };
        if state.verdict.is_none() && self.is_over(state) {
            state.verdict = Some((places, ending));
        }
    }

    fn after_move(&self, state: &mut State) {
        if self.find_winners(state) {
            state.has_played_on = false;
        }
        if !state.is_win_set_up {
            self.judge(state, Ending::FullBoard);
        }
    }

    fn after_exit(&self, state: &mut State, leaver: Player) {
        state.winners.retain(|&winner| winner != leaver);
        state.out.push(leaver);
        state
            .verdict
            .take_if(|verdict| winner_in(verdict) == Some(leaver));
        self.judge(state, Ending::Exit(leaver, Exit::Resigned));
    }

    fn after_draw(&self, state: &mut State) {
        state.winners.retain(|_| self.for_places);
        state.is_win_set_up &= self.for_places;
        state.is_drawn = true;
        state.verdict = None;
        self.judge(state, Ending::Declared);
    }

    fn after_edit(&self, state: &mut State) {
        if self.is_decided(state) {
            state.out.clear();
        }
        if self.find_winners(state) {
            state.is_win_set_up = true;
        }
        state.has_played_on = false;
        state.is_drawn = false;
        state.verdict = None;
    }

    fn verdict(&self, shown: StepId) -> Option<&Verdict> {
        self.states[&self.played.unwrap_or(shown)].verdict.as_ref()
    }

    /// Does one thing to the game, and the same to itself.
    fn act(&mut self, game: &mut Game<R>, random: &mut Rng) {
        let before = game.history().shown();
        let mut state = self.states[&before].clone();
        let is_over = self.is_over(&state);
        assert_eq!(game.is_over(), is_over);
        let cell = Cell::new(
            random.u64(..self.rules.size()),
            random.u64(..self.rules.size()),
        );
        let someone = player(random.u64(1..=self.rules.players()));
        let mut is_in_earnest = true;
        match random.u8(..40) {
            0 => {
                let has_retired = state.out.contains(&someone)
                    || (self.for_places && state.winners.contains(&someone));
                assert_eq!(
                    game.put_out(someone, Exit::Resigned),
                    !is_over && !has_retired
                );
                self.after_exit(&mut state, someone);
            }
            1 if !is_over && random.bool() => {
                game.declare(Deed::Draw);
                self.after_draw(&mut state);
            }
            2 | 3 => {
                let owner = Some(someone).filter(|_| random.bool());
                game.set_owner(cell, owner);
                game.end_step();
                state.stones.remove(&cell);
                state.stones.extend(owner.map(|owner| (cell, owner)));
                self.after_edit(&mut state);
                is_in_earnest = false;
            }
            4 => {
                let step = *random.choice(&state.line).unwrap();
                game.go_to(step);
                game.take_back_to(step);
                self.played = self.played.and(Some(step));
                return;
            }
            5 => return game.go_to(StepId(random.usize(..self.states.len()))),
            6..14 if self.may_play_on && game.shown().may_play_on() => {
                game.play_on();
                self.states.get_mut(&before).unwrap().has_played_on = true;
                return;
            }
            _ => {
                is_in_earnest = random.u8(..8) > 0;
                let mover = game.turn();
                let made = if is_in_earnest {
                    game.play(Move::from(cell))
                } else {
                    game.try_out(Move::from(cell))
                };
                assert_eq!(made.is_ok(), !is_over && !state.stones.contains_key(&cell));
                if made.is_ok() && !is_in_earnest {
                    self.played.get_or_insert(before);
                }
                state.stones.insert(cell, mover);
                self.after_move(&mut state);
            }
        }
        let shown = game.history().shown();
        if shown == before {
            return;
        }
        state.line.push(shown);
        self.states.entry(shown).or_insert(state);
        let has_ended = self.verdict(shown).is_some();
        let goes_on = self
            .played
            .map_or(has_ended, |end| !has_ended || end == before);
        if is_in_earnest && goes_on {
            self.played = Some(shown);
        }
    }
}

fn winner_in((places, _): &Verdict) -> Option<Player> {
    let mut firsts = (1..).zip(places).filter(|&(_, &place)| place == 1);
    let (number, _) = firsts.next()?;
    firsts.next().is_none().then(|| player(number))
}

fn verdict_of<R: Rules>(game: &Game<R>) -> Option<Verdict> {
    let outcome = game.outcome()?;
    let place_of = |number| outcome.place_of(player(number)).unwrap();
    Some((
        (1..=game.rules().players()).map(place_of).collect(),
        outcome.ending,
    ))
}

/// `copy` writes a game's record, or the one that is shared, and opens it.
fn check_games<R>(
    rules_for: fn(&mut Rng) -> R,
    may_play_on: bool,
    copy: fn(&Game<R>, Option<Scope>) -> Game<R>,
) where
    R: Rules + TryFrom<Heading, Error = notation::Error> + TryInto<Heading>,
{
    let mut outcomes = 0;
    let mut outcomes_in_sgf = 0;
    for seed in 0..300 {
        let random = &mut Rng::with_seed(seed);
        let rules = rules_for(random);
        let for_places = rules.players() > 2 && random.bool();
        let mut game = Game::new(rules, Terms::new(for_places, None));
        let root = State {
            line: vec![StepId::ROOT],
            ..State::default()
        };
        let mut model = Model {
            rules,
            for_places,
            may_play_on,
            states: [(StepId::ROOT, root)].into(),
            played: None,
        };
        for count in 1..=80 {
            model.act(&mut game, random);
            assert_eq!(
                verdict_of(&game).as_ref(),
                model.verdict(game.history().shown()),
                "seed {seed}"
            );
            if count % 16 == 0 {
                check_copies(&game, copy, seed);
                let has_outcome = game.outcome().is_some();
                outcomes += usize::from(has_outcome);
                outcomes_in_sgf += usize::from(check_sgf(&game) && has_outcome);
            }
        }
    }
    assert!(
        outcomes > 300 && outcomes_in_sgf > 50,
        "{outcomes} {outcomes_in_sgf}"
    );
}

fn check_copies<R: Rules>(game: &Game<R>, copy: fn(&Game<R>, Option<Scope>) -> Game<R>, seed: u64) {
    assert_eq!(copy(game, None).outcome(), game.outcome(), "seed {seed}");
    assert_eq!(
        copy(game, Some(Scope::History)).outcome(),
        game.outcome(),
        "seed {seed}"
    );
    let shared = copy(game, Some(Scope::Shown));
    // A copy that hides removed stones has only the way to the shown step.
    if !game
        .selection(Scope::Shown)
        .steps()
        .any(|id| game.removes_stones(id))
    {
        assert_eq!(shared.outcome(), game.outcome(), "seed {seed}");
    } else if let Some(outcome) = game
        .outcome()
        .filter(|_| game.played_end() == game.history().shown())
    {
        assert_eq!(
            shared.outcome().map(Outcome::winner),
            Some(outcome.winner()),
            "seed {seed}"
        );
    }
}

/// Returns whether SGF can hold the game.
fn check_sgf<R>(game: &Game<R>) -> bool
where
    R: Rules + TryFrom<Heading, Error = notation::Error> + TryInto<Heading>,
{
    let Some(text) = Notation::Sgf.write(game) else {
        return false;
    };
    let reading = Reading::default();
    let read: Game<R> = notation::replay(&mut notation::read(&text, reading).unwrap()).unwrap();
    // SGF cannot say that its first line was only tried.
    let main_end = game.history().step(game.history().main_end());
    let tried = read.outcome().and(main_end.outcome.as_deref());
    assert_eq!(read.outcome(), game.outcome().or(tried), "{text}");
    true
}

#[test]
fn the_outcome_of_filotto_is_the_models_and_outlasts_every_record() {
    let rules_for = |random: &mut Rng| {
        let shapes = [
            (2, 2, 5),
            (5, 2, 5),
            (3, 2, 3),
            (4, 2, 3),
            (4, 3, 3),
            (5, 4, 3),
        ];
        let (n, k, h) = random.choice(shapes).unwrap();
        Variant::from(crate::Rules::new(n, k, h).unwrap())
    };
    check_games(rules_for, true, |game, scope| {
        use filotto::record::Record;

        let record = scope.map_or(Record::of(game), |scope| Record::shared(game, scope));
        let mut loader = Loader::new(Record::from_json(&record.to_json()).unwrap()).unwrap();
        while !loader.advance(100).unwrap() {}
        loader.finish()
    });
}

#[test]
fn the_outcome_of_hex_is_the_models_and_outlasts_every_record() {
    let rules_for = |random: &mut Rng| Hex::new(random.u64(2..5), random.bool()).unwrap();
    // Nobody plays on after a chain.
    check_games(rules_for, false, |game, scope| {
        use hex::record::Record;

        let record = scope.map_or(Record::of(game), |scope| Record::shared(game, scope));
        hex::record::load(&record.to_json()).unwrap()
    });
}
