//! Random actions at one screen, across rules, teams, clocks, bots, variations, two tabs and reloads.

use super::agreement::{random_setup, random_tap};
use super::{Browser, FakeTab};
use crate::Player;
use crate::app::filotto::Study;
use crate::app::game::{GamePage, LineUp, NewGame, PlayAction, Specifics};
use crate::app::hex::Editor;
use crate::app::review::ReviewAction;
use crate::app::{Action, ScreenAction, Travel};
use crate::live::GameKind;
use crate::play::history::StepId;
use crate::play::{Move, Terms};
use crate::worker::protocol::Search;

const RUNS: u64 = 120;
const ACTIONS_PER_RUN: usize = 120;
const WEAKEST_LEVEL: u8 = 1;

struct Run<S: Specifics> {
    random: fastrand::Rng,
    /// The first is in front.
    tabs: [FakeTab<GamePage<S>>; 2],
}

impl<S: Specifics> Run<S> {
    fn new(game: GameKind, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let setup = random_setup(game, &mut random);
        let mut line_up = LineUp::default().with_teams(setup.teams.clone());
        line_up.set_bot(2, (random.u8(..4) == 0).then_some(WEAKEST_LEVEL));
        let mut first: FakeTab<GamePage<S>> = Browser::default().open();
        first.act(ScreenAction::CloseDialog);
        first.act(NewGame {
            terms: Terms::new(setup.for_places, setup.clock),
            rules: S::Rules::try_from(setup).unwrap(),
            starter: Player::FIRST,
            line_up,
        });
        first.act(random_tap(first.model.document(), &mut random));
        let second = first.duplicate();
        Self {
            random,
            tabs: [first, second],
        }
    }

    fn act(&mut self) {
        let tab = &self.tabs[0];
        let id = tab.model.shell.library.open().id.clone();
        let outcome = tab.model.document().outcome().cloned();
        let may_change_outcome = match self.random.u8(..10) {
            0 => {
                self.change_what_was_played();
                true
            }
            1..4 => {
                self.look_around();
                false
            }
            _ => {
                self.play();
                false
            }
        };
        let [front, back] = &mut self.tabs;
        front.talk_with(back);
        let is_same_game = front.model.shell.library.open().id == id;
        if is_same_game && outcome.is_some() && !may_change_outcome {
            assert_eq!(front.model.document().outcome(), outcome.as_ref());
        }
    }

    fn play(&mut self) {
        let random = &mut self.random;
        let tab = &mut self.tabs[0];
        let is_bot_thinking = tab
            .searches
            .front()
            .is_some_and(|request| matches!(request.search, Search::Move(..)));
        match random.u8(..30) {
            _ if is_bot_thinking => tab.answer_search(),
            0 => tab.act(PlayAction::Resign),
            1 => tab.wait(random.f64() * 100_000.0),
            2 => tab.act(PlayAction::PlayOn),
            3 | 4 => tab.act(PlayAction::Resume),
            5..8 => {
                let wanted = random.choice(Move::WITHOUT_A_CELL).unwrap();
                tab.act(PlayAction::Move(wanted));
            }
            _ => tab.act(random_tap(tab.model.document(), random)),
        }
    }

    fn look_around(&mut self) {
        let tab = &mut self.tabs[0];
        let step_count = tab.model.document().history().step_count();
        match self.random.u8(..12) {
            0 | 1 => tab.act(Travel::Back),
            2 => tab.act(Travel::To(StepId(self.random.usize(..step_count)))),
            3 | 4 => tab.act(Travel::ToEnd),
            5 => tab.act(ReviewAction::Start),
            6 | 7 => tab.act(ReviewAction::Close),
            8 => tab.act(ReviewAction::NextVariation),
            9 => tab.act(ReviewAction::ToMainLine),
            10 => tab.act(PlayAction::Rename(1, "Ada".into())),
            _ => tab.reload(),
        }
    }

    fn change_what_was_played(&mut self) {
        let tab = &mut self.tabs[0];
        match self.random.u8(..8) {
            0 | 1 => tab.act(Travel::Undo),
            2 => tab.act(Travel::Redo),
            3 => tab.act(ReviewAction::Promote),
            4 => tab.act(ReviewAction::DeleteVariation),
            5 if tab.model.offers_rematch() => tab.act(PlayAction::Rematch),
            6 if tab.model.offers_rematch() => tab.act(PlayAction::Reshuffle),
            _ => self.switch_tabs(),
        }
    }

    fn switch_tabs(&mut self) {
        self.tabs[0].act(Action::Hide);
        self.tabs.reverse();
        self.tabs[0].act(Action::ShowAgain);
    }
}

/// Returns after how many actions a game had an outcome.
fn run_all<S: Specifics>(game: GameKind) -> usize {
    let mut with_outcome = 0;
    for seed in 0..RUNS {
        let mut run = Run::<S>::new(game, seed);
        for number in 0..ACTIONS_PER_RUN {
            // The test's output is shown only if it fails.
            println!("seed {seed}, action {number}");
            run.act();
            run.tabs[0].assert_one_result();
            with_outcome += usize::from(run.tabs[0].model.document().outcome().is_some());
        }
    }
    with_outcome
}

#[test]
fn everything_agrees_on_the_result_of_filotto() {
    assert!(run_all::<Study>(GameKind::Filotto) > 10 * RUNS as usize);
}

#[test]
fn everything_agrees_on_the_result_of_hex() {
    assert!(run_all::<Editor>(GameKind::Hex) > 10 * RUNS as usize);
}
