//! The models, run against a fake clock, database and worker.

mod agreement;
mod charts;
mod club_rules;
mod comparing;
mod console;
mod contest;
mod fake_database;
mod fake_server;
mod fake_tab;
mod formats;
mod glance;
mod hex;
mod labels;
mod ladder;
mod live;
mod live_at_random;
mod live_away;
mod live_offers;
mod live_results_at_random;
mod new_games;
mod outcomes;
mod play;
mod puzzles;
mod records;
mod results_at_random;
mod review;
mod saving;
mod searches;
mod sharing;
mod tabs;
mod teams;
mod two_tabs_at_random;

use crate::Player;
use crate::app::game::{LineUp, NewGame};
use std::rc::Rc;

use crate::Cell;
use crate::app::filotto::{ConsoleAction, FilottoPage, Layout, SettingsAction};
use crate::app::game::{Banner, GamePage, Specifics};
use crate::app::hex::HexPage;
use crate::app::live::Offer;
use crate::app::{Action, BoardInput, FileAction, ScreenAction, TextFile};
use crate::hex::Hex;
use crate::play::{Terms, TimeControl};
use fake_tab::{Browser, FakeTab};

fn tap(x: u64, y: u64) -> BoardInput {
    BoardInput::Activate {
        cell: Cell::new(x, y),
        is_imprecise: false,
    }
}

fn file(name: &str, text: &str) -> FileAction {
    FileAction::Open(TextFile {
        name: name.into(),
        text: Rc::new(text.into()),
        is_damaged: text.contains(char::REPLACEMENT_CHARACTER),
    })
}

/// A first visit to the Filotto page, past the welcome and in Study.
fn filotto() -> FakeTab<FilottoPage> {
    let mut tab: FakeTab<FilottoPage> = Browser::default().open();
    tab.act(ScreenAction::CloseDialog);
    tab.act(SettingsAction::SetLayout(Layout::Study));
    tab
}

impl FakeTab<FilottoPage> {
    /// Plays in these columns of the bottom row.
    fn play(&mut self, columns: &[u64]) {
        for &x in columns {
            self.act(tap(x, 0));
        }
    }

    /// The columns of the stones on the board, in order.
    fn columns(&self) -> Vec<u64> {
        let board = self.model.document().board();
        let mut columns: Vec<u64> = board
            .stones_in(board.rules().area())
            .map(|(cell, _)| cell.x)
            .collect();
        columns.sort_unstable();
        columns
    }

    fn run(&mut self, script: &str) {
        self.act(ConsoleAction::Load(script.into()));
        self.act(ConsoleAction::Run);
    }

    fn output(&self) -> String {
        self.model.page.own.console.transcript().text()
    }

    fn stop(&mut self) {
        self.send(Action::Stop);
    }
}

impl<S: Specifics> FakeTab<GamePage<S>> {
    fn banner(&self) -> Banner {
        self.model.names().banner().expect("an ending")
    }

    fn call_to_player(&self) -> Option<&'static str> {
        self.model.page.live.session()?.call_to_player()
    }

    fn offer_to_return(&self) -> Option<Offer> {
        self.model
            .page
            .live
            .offer_to_return(&self.model.shell.library.open().id)
    }

    fn own_seat(&self) -> Option<u64> {
        self.model.page.live.session()?.seat()
    }

    fn name_at(&self, seat: u64) -> String {
        self.model.names().player(crate::Player::new(seat).unwrap())
    }
}

/// A game of Hex between people.
fn hex_game(size: u64, has_swap_rule: bool, clock: Option<TimeControl>) -> FakeTab<HexPage> {
    let mut tab: FakeTab<HexPage> = Browser::default().open();
    tab.act(NewGame {
        rules: Hex::new(size, has_swap_rule).unwrap(),
        starter: Player::FIRST,
        line_up: LineUp::default(),
        terms: Terms::new(false, clock),
    });
    tab
}

/// Gomoku against the Casual bot, who is on the third rung.
fn against_nina() -> crate::app::filotto::NewGame {
    crate::app::filotto::NewGame::against_the_computer(crate::app::game::Ladder::climbed_to(2))
}
