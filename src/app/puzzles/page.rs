//! Where each action and each event goes.

use serde::{Deserialize, Serialize};

use super::sitting::Kept;
use super::{Action, LINK_PREFIX, Logbook, PuzzleAction, Puzzles, Shell, Sitting, Source, Track};
use crate::app::library::LibraryEvent;
use crate::app::storage::NamedText;
use crate::app::viewport::Tiling;
use crate::app::{
    BoardInput, Dialog, Effect, Event, Memo, Page, ScreenAction, Sharing, TextFile, Travel,
};
use crate::play::history::Scope;
use crate::puzzle::Puzzle;
use crate::puzzle::progress::{Difficulty, Progress, TOP_RUNG};
use crate::worker::protocol::SearchResult;
use crate::{Cell, text};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    sitting: Option<Kept>,
    difficulty: Difficulty,
}

impl Page for Puzzles {
    const TILING: Tiling = Tiling::Squares;
    const MAX_FILE_BYTES: usize = 10_000_000;

    type Document = Logbook;
    type Action = PuzzleAction;
    type Settings = Settings;

    fn update(&mut self, shell: &mut Shell, action: PuzzleAction) {
        self.has_worker_failed = false;
        let unfinished = self
            .sitting
            .as_mut()
            .filter(|sitting| !sitting.is_finished());
        match (action, unfinished) {
            (PuzzleAction::Choose(track), _) => {
                self.wanted = Some(track);
                shell.out.show(ScreenAction::CloseDialog);
            }
            (PuzzleAction::OpenLink(code), _) => self.open_code(shell, &code, Source::NewLink),
            (PuzzleAction::OpenOwn(code), _) => self.open_code(shell, &code, Source::Own),
            (PuzzleAction::RemoveOwn(code), _) => {
                let now = shell.now() as u64;
                shell.change_progress(|progress| progress.set_own(&code, false, now));
                let memo = Memo::Puzzle(code);
                self.memos.retain(|waiting| *waiting != memo);
                shell.out.emit(Effect::DropMemo(memo));
            }
            (PuzzleAction::SetDifficulty(difficulty), _) => self.difficulty = difficulty,
            (PuzzleAction::Next, _) => self.go_on(shell),
            (PuzzleAction::Study, _) => self.study(shell),
            (PuzzleAction::Retry, Some(sitting)) => sitting.take_back_try(),
            (PuzzleAction::Hint, Some(sitting)) => sitting.take_hint(),
            (PuzzleAction::ShowSolution, Some(sitting)) => sitting.give_up(),
            (_, None) => {}
        }
        // The move that the worker was asked about may have been taken back.
        if self
            .sitting()
            .is_some_and(|sitting| sitting.question().is_none())
        {
            shell.searches.cancel(&mut shell.out);
        }
    }

    fn on(&mut self, shell: &mut Shell, event: Event) {
        match event {
            Event::Board(BoardInput::Activate { cell, is_imprecise }) => {
                self.has_worker_failed = false;
                self.tap(shell, cell, is_imprecise);
            }
            Event::Travel(travel @ (Travel::Back | Travel::Forward))
                if let Some(sitting) = self
                    .sitting
                    .as_mut()
                    .filter(|sitting| sitting.is_finished()) =>
            {
                sitting.step(travel == Travel::Forward)
            }
            Event::Travel(Travel::Undo | Travel::Back) => self.update(shell, PuzzleAction::Retry),
            Event::Found(SearchResult::Puzzle(judgement)) => self.take_judgement(shell, &judgement),
            Event::Stop => self.has_worker_failed = true,
            Event::Fetched { path, text } => self.on_fetched(shell, path, text.as_deref()),
            Event::File(file) if self.may_change(shell) => self.open_file(shell, &file),
            Event::Memos(memos) => {
                self.rung_in_memos = Memo::highest_rung(&memos).min(TOP_RUNG);
                self.memos = memos;
            }
            // That tab's own write may fail, so this one stores it too.
            Event::OtherTab(json) if let Ok(theirs) = Progress::from_json(&json) => {
                shell.library.annotate().progress.merge(&theirs);
            }
            Event::FirstVisit => shell.out.show(ScreenAction::OpenDialog(Dialog::Welcome)),
            Event::Fit | Event::Library(LibraryEvent::Arrived(_)) => self.fit_view(shell),
            _ => {}
        }
    }

    fn refresh(&mut self, shell: &mut Shell) {
        if self.is_busy(shell) {
            return;
        }
        self.follow_memos(shell);
        match self.sitting() {
            None => _ = self.wanted.get_or_insert(Track::FirstSteps),
            // A sitting that was restored has not had its board yet.
            Some(sitting) if shell.view.camera().side != sitting.puzzle.setting.size() => {
                self.fit_view(shell)
            }
            Some(_) => {}
        }
        self.open_wanted(shell);
        self.look_up_link(shell);
        self.record(shell);
        self.ask_worker(shell);
    }

    fn settings(&self) -> Settings {
        Settings {
            sitting: self.sitting().map(|sitting| sitting.kept().clone()),
            difficulty: self.difficulty,
        }
    }

    fn texts(&self) -> Vec<NamedText> {
        Vec::new()
    }

    fn restore(&mut self, settings: Settings, _: &[NamedText], _: bool) {
        self.difficulty = settings.difficulty;
        self.sitting = settings.sitting.and_then(Sitting::resume);
    }

    /// A file is merged into the progress, and never takes its place.
    fn claims_json(_: &str) -> bool {
        true
    }

    fn sharing_dialog(&self) -> Option<Dialog> {
        Some(Dialog::Share(Sharing {
            scope: Scope::Shown,
            link: None,
        }))
    }

    fn action_for_fragment(fragment: &str) -> Option<PuzzleAction> {
        let (_, rest) = fragment.split_once(LINK_PREFIX)?;
        // A link at the end of a sentence often takes the punctuation with it.
        let code = rest.trim_end_matches(|last: char| !last.is_ascii_alphanumeric());
        Some(PuzzleAction::OpenLink(code.into()))
    }

    fn action_for_key(&self, _: &Shell, key: &str) -> Option<Action> {
        Some(Action::Page(match key {
            "h" => PuzzleAction::Hint,
            "." => PuzzleAction::Next,
            _ => return None,
        }))
    }

    fn prefers_stepping(&self) -> bool {
        self.sitting().is_some_and(Sitting::is_finished)
    }

    fn describe_cell(&self, _: &Shell, cell: Cell) -> (String, String) {
        self.sitting()
            .map(|sitting| sitting.describe_cell(cell))
            .unwrap_or_default()
    }

    fn takes_strokes(&self, _: &Shell, _: Option<Cell>, _: bool) -> bool {
        false
    }
}

impl Puzzles {
    /// A saved progress, or a pasted link.
    fn open_file(&mut self, shell: &mut Shell, file: &TextFile) {
        if let Some(action) = Self::action_for_fragment(&file.text).filter(|_| !file.is_record()) {
            return self.update(shell, action);
        }
        if !file.is_record() {
            return shell.out.report(text::cannot_open(text::not_progress()));
        }
        match Progress::from_json(&file.text) {
            Ok(theirs) => {
                shell.change_progress(|progress| progress.merge(&theirs));
                shell.out.show(ScreenAction::CloseDialog);
                shell.out.remark(text::progress_merged());
            }
            Err(error) => shell
                .out
                .report(text::cannot_open(text::puzzles::open_error(&error))),
        }
    }

    /// Takes in what the game pages have left, and tells them of a rung that came with a file.
    fn follow_memos(&mut self, shell: &mut Shell) {
        let (rung, now) = (shell.document().progress.rung(), shell.now() as u64);
        if rung < self.rung_in_memos {
            shell.change_progress(|progress| progress.climb_to(self.rung_in_memos));
        } else if rung > self.rung_in_memos {
            self.rung_in_memos = rung;
            shell.out.emit(Effect::LeaveMemo(Memo::Climbed(rung)));
        }
        self.memos.retain(|memo| {
            let Memo::Puzzle(code) = memo else {
                return false;
            };
            let is_taken_in = shell
                .document()
                .progress
                .own_puzzles()
                .contains(&code.as_str());
            if !is_taken_in && code.parse::<Puzzle>().is_ok() {
                shell.change_progress(|progress| progress.set_own(code, true, now));
            }
            let is_stored = shell.library.open().is_saved();
            if is_stored {
                shell.out.emit(Effect::DropMemo(memo.clone()));
            }
            !is_stored
        });
    }
}
