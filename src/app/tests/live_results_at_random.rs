//! Random actions at a table, across rules, teams, clocks, stand-ins, votes, reloads and rematches.

use super::agreement::{random_setup, random_tap};
use super::fake_server::{FakeGame, Party};
use super::live::ask;
use crate::app::filotto::Study;
use crate::app::game::{PlayAction, Specifics};
use crate::app::hex::Editor;
use crate::app::live::TableRequest;
use crate::app::review::ReviewAction;
use crate::app::{Action, Travel};
use crate::live::referee::{AutomaticAction, Command};
use crate::live::{EarlyEnd, GameKind, Pace, Setup};
use crate::play::{Move, Rules};

const RUNS: u64 = 40;
const ACTIONS_PER_RUN: usize = 120;
const NAMES: [&str; 5] = ["Ada", "Bea", "Cleo", "Dan", "Eva"];

struct Run<S: Specifics> {
    random: fastrand::Rng,
    party: Party<S>,
}

impl<S: Specifics> Run<S> {
    fn new(game: GameKind, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let setup = Setup {
            pace: random.choice([Pace::Now, Pace::Days]),
            ..random_setup(game, &mut random)
        };
        let names = &NAMES[..setup.seat_count() as usize];
        let mut party = Party::seated(setup, names);
        party.invite();
        Self { random, party }
    }

    /// That of the latest rematch.
    fn latest_game(&mut self) -> &mut FakeGame<S::Rules> {
        self.party.server.games.values_mut().last().unwrap()
    }

    fn act(&mut self) {
        let index = self.random.usize(..self.party.clients.len());
        match self.random.u8(..20) {
            0..9 => self.move_in_turn(),
            9..12 => self.take_an_offer(index),
            12..15 => self.ask_the_others(index),
            15 => self.do_what_is_due(),
            _ => self.look_around(index),
        }
        self.party.exchange();
    }

    fn move_in_turn(&mut self) {
        let turn = self.latest_game().referee.table.turn();
        let mut clients = self.party.clients.iter_mut();
        let Some(mover) = clients.find(|client| client.tab.own_seat() == turn) else {
            return;
        };
        let game = mover.tab.model.document();
        match self.random.choice(Vec::from_iter(game.moves_on_offer())) {
            Some(wanted) if self.random.u8(..4) == 0 => mover.send(PlayAction::Move(wanted)),
            _ => mover.send(random_tap(game, &mut self.random)),
        }
    }

    /// These are the buttons under the board: votes, a rematch, and the way back to a table.
    fn take_an_offer(&mut self, index: usize) {
        let client = &mut self.party.clients[index];
        let status = client.tab.model.table_status();
        let offers = status.map(|status| status.offers).unwrap_or_default();
        let offer = self.random.choice(offers);
        if let Some(offer) = client.tab.offer_to_return().or(offer) {
            client.send(Action::Live(offer.action));
        }
    }

    fn ask_the_others(&mut self, index: usize) {
        let seat = self.latest_game().referee.table.turn().unwrap_or(1);
        let offer = |end| ask(TableRequest::End { end, agree: true });
        let action = match self.random.u8(..12) {
            0 => PlayAction::Resign.into(),
            1 => ask(TableRequest::Claim(seat)),
            2 | 3 => ask(TableRequest::Lend(seat)),
            4 | 5 => offer(EarlyEnd::Draw),
            6 => offer(EarlyEnd::Abandon),
            _ => Travel::Undo.into(),
        };
        self.party.clients[index].send(action);
    }

    /// The server runs a clock out, or moves for someone who is away.
    fn do_what_is_due(&mut self) {
        let game = self.latest_game();
        match game.referee.due_action() {
            Some(AutomaticAction::WatchClock { until }) => {
                game.carry_out_at(until, &Command::CheckClock).unwrap();
            }
            Some(AutomaticAction::MoveForBot { .. }) => {
                let table = &game.referee.table;
                let size = table.game.rules().size();
                let mut stones = (0..size * size).map(|cell| Move::Stone(cell % size, cell / size));
                let first_legal = stones.find(|&stone| table.game.check(stone).is_ok());
                let bot_move = Command::BotMove {
                    turn: table.turn_id(),
                    chosen: first_legal.unwrap_or(Move::Pass),
                    spent: 0,
                };
                game.carry_out(&bot_move).unwrap();
            }
            None => {}
        }
    }

    fn look_around(&mut self, index: usize) {
        let client = &mut self.party.clients[index];
        match self.random.u8(..8) {
            0 | 1 => client.send(Travel::Back),
            2 => client.send(Travel::ToEnd),
            3 => client.send(ReviewAction::Start),
            4 => client.send(ReviewAction::Close),
            5 => client.send(random_tap(client.tab.model.document(), &mut self.random)),
            _ => client.reload(),
        }
    }

    fn assert_everyone_has_the_servers_result(&mut self) {
        for client in &mut self.party.clients {
            client.tab.assert_one_result();
            client.wait(0.0);
            client.exchange(&mut self.party.server);
            let Some(session) = client.tab.model.page.live.session() else {
                continue;
            };
            let on_server = &self.party.server.games[session.id()].referee.table.game;
            let on_page = client.tab.model.document();
            assert_eq!(on_page.outcome(), on_server.outcome());
            assert_eq!(on_page.score(), on_server.score());
        }
    }
}

/// Returns how many games have had an outcome.
fn run_all<S: Specifics>(game: GameKind) -> usize {
    let mut with_outcome = 0;
    for seed in 0..RUNS {
        let mut run = Run::<S>::new(game, seed);
        for number in 0..ACTIONS_PER_RUN {
            // The test's output is shown only if it fails.
            println!("seed {seed}, action {number}");
            run.act();
            run.assert_everyone_has_the_servers_result();
        }
        let games = run.party.server.games.values();
        let outcomes = games.filter_map(|game| game.referee.table.game.outcome());
        with_outcome += outcomes.count();
    }
    with_outcome
}

#[test]
fn everyone_agrees_on_the_result_of_filotto() {
    assert!(run_all::<Study>(GameKind::Filotto) > RUNS as usize);
}

#[test]
fn everyone_agrees_on_the_result_of_hex() {
    assert!(run_all::<Editor>(GameKind::Hex) > RUNS as usize);
}
