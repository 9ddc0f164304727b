//! The models, run against a fake clock, database and worker.

mod charts;
mod comparing;
mod console;
mod contest;
mod fake_database;
mod fake_server;
mod fake_tab;
mod formats;
mod hex;
mod labels;
mod live;
mod live_at_random;
mod live_away;
mod new_games;
mod play;
mod records;
mod review;
mod saving;
mod searches;
mod sharing;
mod tabs;
mod two_tabs_at_random;

use std::rc::Rc;

use super::filotto::{ConsoleAction, Filotto, Layout, LookAction};
use super::{Action, BoardInput, FileAction, TextFile};
use crate::Cell;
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
fn filotto() -> FakeTab<Filotto> {
    let mut tab: FakeTab<Filotto> = Browser::default().open();
    tab.act(Action::CloseDialog);
    tab.act(LookAction::SetLayout(Layout::Study));
    tab
}

impl FakeTab<Filotto> {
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
        self.model.page.console.transcript.text()
    }

    fn stop(&mut self) {
        self.send(Action::Stop);
    }
}
