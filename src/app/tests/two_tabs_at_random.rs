//! Random actions in two tabs, with failed writes, late answers, reloads and closed tabs.

use std::collections::HashSet;

use super::searches::advice_to_play;
use super::{Browser, FakeTab, tap};
use crate::app::document::load_at_once;
use crate::app::filotto::FilottoPage;
use crate::app::game::{GameAction, PlayAction};
use crate::app::storage::{DocumentId, Key, Store, StoredDocument};
use crate::app::{Action, ActionOf, LibraryAction, Travel};
use crate::filotto::Game;
use crate::filotto::bot::Level;
use crate::filotto::bot::excerpt::Excerpt;
use crate::play::history::{PositionId, StepId};
use crate::worker::protocol::Snapshot;
use crate::worker::protocol::{Search, SearchRequest};
use crate::{Cell, Player, Rules};

const RUNS: u64 = 400;
const EVENTS_PER_RUN: usize = 200;
/// People play below this row, and the fake worker's bots from it on.
const FIRST_ROW_OF_BOTS: u64 = 2;

struct Run {
    random: fastrand::Rng,
    tabs: [FakeTab<FilottoPage>; 2],
    /// Whether the second tab makes steps too. If not, it only looks, renames and reloads.
    do_both_play: bool,
    largest_size: u64,
    /// Every position that a tab has shown.
    acknowledged: HashSet<PositionId>,
    /// Searches whose worker was ended, and whose answer comes all the same.
    abandoned: [Vec<SearchRequest>; 2],
}

/// A cell that tells which position it was chosen for, so that a stale answer gives itself away.
fn answer_for(stones: impl IntoIterator<Item = (Cell, Player)>) -> Cell {
    let hash_of =
        |(cell, player): (Cell, Player)| (cell.x * 15 + cell.y + 1).pow(2) * player.number();
    let hash: u64 = stones.into_iter().map(hash_of).sum();
    Cell::new(hash % 15, FIRST_ROW_OF_BOTS + hash / 15 % 13)
}

fn answer_to(request: &SearchRequest) -> ActionOf<FilottoPage> {
    let Search::Move(Snapshot::Filotto(message), _) = &request.search else {
        unreachable!("this is the Filotto page");
    };
    let excerpt = Excerpt::try_from(&**message).unwrap();
    advice_to_play(request, answer_for(excerpt.stones))
}

impl Run {
    fn new(seed: u64) -> Self {
        let browser = Browser::default();
        let mut first: FakeTab<FilottoPage> = browser.open();
        first.play(&[0]);
        Self {
            random: fastrand::Rng::with_seed(seed),
            tabs: [first, browser.open()],
            do_both_play: seed.is_multiple_of(2),
            largest_size: 15,
            acknowledged: HashSet::new(),
            abandoned: Default::default(),
        }
    }

    fn event(&mut self) {
        let index = self.random.usize(..2);
        if self.random.u8(..5) < 2 {
            let action = self.users_action(index);
            self.tabs[index].send(action);
        } else {
            self.browsers_event(index);
        }
        let history = self.tabs[index].model.document().history();
        if history.shown() != StepId::ROOT {
            self.acknowledged.insert(history.shown_position());
        }
    }

    fn users_action(&mut self, index: usize) -> ActionOf<FilottoPage> {
        let random = &mut self.random;
        let open_id = self.tabs[index].model.shell.library.open().id.clone();
        let last_choice = if index == 0 || self.do_both_play {
            20
        } else {
            7
        };
        match random.u8(..=last_choice) {
            0 | 1 => Travel::Back.into(),
            2 => Travel::ToEnd.into(),
            3 => Travel::Undo.into(),
            4 => Travel::Redo.into(),
            5 => Travel::To(StepId(random.usize(..12))).into(),
            6 => LibraryAction::Rename(open_id, format!("Title {}", random.u8(..))).into(),
            7 => Action::Stop,
            8 => {
                // Each has a size of its own, so that no two games are alike by chance.
                self.largest_size += 1;
                let mut new_game = super::against_nina();
                new_game.rules = Rules::new(self.largest_size, 2, 5).unwrap().into();
                if random.bool() {
                    new_game.line_up = Default::default();
                }
                new_game.into()
            }
            9 | 10 => {
                let level = (random.u8(..4) > 0).then_some(Level::Casual.number());
                PlayAction::Seat(2, level).into()
            }
            11 => PlayAction::Resume.into(),
            12 => GameAction::ToggleHint.into(),
            _ => tap(random.u64(..15), random.u64(..FIRST_ROW_OF_BOTS)).into(),
        }
    }

    fn browsers_event(&mut self, index: usize) {
        let tab = &mut self.tabs[index];
        // The bots of a tab that is not to make steps never get an answer.
        let answers = index == 0 || self.do_both_play;
        match self.random.u8(..30) {
            0 => {
                if self.random.bool() {
                    tab.start_reloading();
                } else {
                    // The tab is closed, and another is opened.
                    *tab = tab.browser.load(tab.browser.new_tab());
                }
                self.abandoned[index].clear();
            }
            1 | 2 => {
                tab.browser
                    .database
                    .puts_left
                    .set(Some(self.random.usize(..2)));
                tab.run_request();
                tab.browser.database.puts_left.set(None);
            }
            3..=6 if answers => {
                if let Some(request) = tab.searches.pop_front().or(self.abandoned[index].pop()) {
                    tab.send(answer_to(&request));
                }
            }
            7..=11 => {
                let running = tab.searches.front().cloned();
                let workers_ended = tab.workers_ended;
                tab.fire_timer_due_by(f64::INFINITY);
                if tab.workers_ended > workers_ended {
                    self.abandoned[index].extend(running);
                }
            }
            12 => tab.send(Action::ShowAgain),
            13..=20 => _ = tab.run_request(),
            _ => _ = tab.deliver_reply(),
        }
    }

    fn stored_games(&mut self) -> Vec<Game> {
        for tab in &mut self.tabs {
            tab.stop();
            tab.settle();
            tab.wait(60_000.0);
            assert!(tab.model.is_saved());
        }
        let entries = self.tabs[0].browser.database.entries.borrow();
        let read = |id: DocumentId, head: &String| {
            let is_its_chunk =
                |(store, key): &(Store, Key)| *store == Store::Chunks && key.name == id.0;
            let chunks = entries.iter().filter(|(place, _)| is_its_chunk(place));
            let stored = StoredDocument {
                head: head.clone(),
                chunks: chunks.map(|(_, chunk)| chunk.clone()).collect(),
            };
            load_at_once(&mut stored.load::<Game>().unwrap()).unwrap()
        };
        let heads = entries
            .iter()
            .filter(|((store, _), _)| *store == Store::Documents);
        heads
            .map(|((_, key), head)| read(DocumentId(key.name.clone()), head))
            .collect()
    }
}

/// Checks each bot's move against the position that it was made in, and returns how many there are.
fn check_bots_moves(game: &Game) -> usize {
    let history = game.history();
    let stone_of = |step| {
        history
            .step(step)
            .stone()
            .map(|(player, cell)| (cell, player))
    };
    let mut count = 0;
    for step in history.ids() {
        if let Some((cell, _)) = stone_of(step).filter(|(cell, _)| cell.y >= FIRST_ROW_OF_BOTS) {
            let stones_before = history.back_from(step).skip(1).filter_map(stone_of);
            assert_eq!(cell, answer_for(stones_before), "a stale answer was played");
            count += 1;
        }
    }
    count
}

#[test]
fn no_move_is_lost_no_copy_is_false_and_no_stale_answer_is_played() {
    let mut bots_moves = 0;
    let mut copies = 0;
    for seed in 0..RUNS {
        let mut run = Run::new(seed);
        for _ in 0..EVENTS_PER_RUN {
            run.event();
        }
        let games = run.stored_games();
        for &position in &run.acknowledged {
            let is_stored = games
                .iter()
                .any(|game| game.history().find(position).is_some());
            assert!(is_stored, "seed {seed} lost a move");
        }
        for copy in games.iter().filter(|game| game.title.ends_with("(copy)")) {
            assert!(
                run.do_both_play,
                "seed {seed} made a copy, though only one tab made steps"
            );
            let differs = |other: &Game| {
                !other.history().includes(copy.history()) || std::ptr::eq(other, copy)
            };
            assert!(
                games.iter().all(differs),
                "seed {seed} made a copy with no move of its own"
            );
            copies += 1;
        }
        bots_moves += games.iter().map(check_bots_moves).sum::<usize>();
    }
    // Otherwise the runs would have tested little.
    assert!(
        bots_moves > 100 && copies > 30,
        "{bots_moves} moves of bots, {copies} copies"
    );
}
