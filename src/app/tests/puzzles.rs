//! The Puzzles page, with the real worker and the real set.

use super::{Browser, FakeTab, file, filotto, tap};
use crate::app::filotto::FilottoPage;
use crate::app::hex::HexPage;
use crate::app::puzzles::{Hint, PuzzleAction, Puzzles, Sitting, Source, Stage, Track};
use crate::app::review::ReviewAction;
use crate::app::storage::Tab;
use crate::app::{Action, Dialog, Export, FileAction, Memo, Travel};
use crate::play::history::StepId;
use crate::puzzle::lessons::Lesson;
use crate::puzzle::progress::Progress;
use crate::puzzle::proof::Judge;
use crate::puzzle::set::{Collection, Entry};
use crate::puzzle::{Goal, Verdict};
use crate::worker::protocol::SearchReply;

const DAY_MS: f64 = 86_400_000.0;

impl FakeTab<Puzzles> {
    /// Lets the host and the worker answer too.
    fn go(&mut self, action: impl Into<Action<PuzzleAction>>) {
        self.act(action);
        self.answer_fetches();
        self.answer_all();
    }

    fn sitting(&self) -> &Sitting {
        self.model.page.sitting().unwrap()
    }

    fn progress(&self) -> &Progress {
        &self.model.document().progress
    }

    fn play_right_move(&mut self) {
        let (puzzle, moves) = (self.sitting().puzzle.clone(), self.sitting().moves());
        let replies = moves.len().min(puzzle.setting.players() as usize - 1);
        let cell = Judge::new(puzzle, u64::MAX)
            .judge(&moves[..moves.len() - replies])
            .line[replies];
        self.go(tap(cell.x, cell.y));
    }

    fn solve(&mut self) {
        while self.sitting().stage() == Stage::Solving {
            self.play_right_move();
        }
        assert_eq!(self.sitting().stage(), Stage::Solved);
    }

    /// The set's easiest with this goal.
    fn open_from_set(&mut self, collection: Collection, goal: Goal) {
        let entries = Entry::read_all(collection.shipped()).unwrap();
        let entry = entries
            .into_iter()
            .find(|entry| entry.puzzle().unwrap().goal == goal);
        self.go(PuzzleAction::OpenLink(entry.unwrap().code));
    }

    fn rating(&self) -> Option<i64> {
        self.progress().rating(Collection::Gomoku)
    }
}

fn visit() -> FakeTab<Puzzles> {
    Browser::default().open()
}

#[test]
fn a_newcomer_is_offered_the_choice_and_the_first_steps_lead_to_the_set() {
    let mut tab = visit();
    assert!(tab.model.shell.screen.shows(&Dialog::Welcome));
    tab.go(PuzzleAction::Choose(Track::FirstSteps));
    for lesson in Lesson::ALL {
        assert_eq!(tab.sitting().source(), Source::Lesson(lesson));
        tab.solve();
        tab.go(PuzzleAction::Next);
    }
    assert!(matches!(tab.sitting().source(), Source::Set(..=900)));
    assert_eq!(
        (tab.progress().lessons(), tab.rating()),
        (&Lesson::ALL[..], None)
    );
}

#[test]
fn a_wrong_move_is_refuted_and_counts_once_whatever_is_reloaded() {
    let mut tab = visit();
    tab.open_from_set(Collection::Gomoku, Goal::Win(3));
    tab.play_right_move();
    let right_moves = tab.sitting().moves();
    tab.go(tap(0, 0));
    let (rating, refutation) = (tab.rating(), tab.sitting().explanation());
    assert!(matches!(
        tab.sitting().stage(),
        Stage::Wrong(Verdict::Escapes | Verdict::Loses)
    ));
    assert!(rating < Some(700) && rating.is_some() && !tab.sitting().shown_line().is_empty());

    tab.reload();
    tab.answer_all();
    assert_eq!(tab.sitting().explanation(), refutation);
    tab.go(Travel::Undo);
    assert_eq!(tab.sitting().moves(), right_moves);
    tab.solve();
    assert_eq!(
        (
            tab.rating(),
            tab.progress().solved_count(Collection::Gomoku)
        ),
        (rating, 0)
    );
}

#[test]
fn each_step_of_a_hint_gives_more_away_and_earns_less() {
    let ratings = [0, 1, 2, 3].map(|steps| {
        let mut tab = visit();
        tab.open_from_set(Collection::Gomoku, Goal::Win(3));
        for step in [Hint::Idea, Hint::Area, Hint::Cell].into_iter().take(steps) {
            tab.go(PuzzleAction::Hint);
            let (hint, cell) = tab.sitting().hint().unwrap();
            let middle = tab.sitting().hinted_area().unwrap_or(cell);
            assert!(
                hint == step && middle.x.abs_diff(cell.x) <= 1 && middle.y.abs_diff(cell.y) <= 1
            );
        }
        tab.solve();
        tab.rating().unwrap()
    });
    assert!(
        ratings[0] > ratings[1] && ratings[1] == ratings[2] && ratings[2] > ratings[3],
        "{ratings:?}"
    );
}

#[test]
fn every_kind_is_solved_and_opens_on_its_own_page_with_its_moves() {
    for (collection, goal) in [
        (Collection::Exact, Goal::Win(5)),
        (Collection::Renju, Goal::ForceFoul(3)),
        (Collection::Renju, Goal::OnlyDefence(3)),
        (Collection::Groups, Goal::Win(3)),
        (Collection::Hex, Goal::Win(4)),
        (Collection::Hex, Goal::OnlyDefence(2)),
    ] {
        let mut tab = visit();
        tab.open_from_set(collection, goal);
        tab.solve();
        tab.go(PuzzleAction::Study);
        let record = file("", tab.link.as_deref().unwrap());
        let opened = if collection == Collection::Hex {
            let mut hex: FakeTab<HexPage> = Browser::default().open();
            hex.act(record);
            (
                hex.model.document().last_move(),
                hex.model.document().is_over(),
            )
        } else {
            let mut page = filotto();
            page.act(record);
            (
                page.model.document().last_move(),
                page.model.document().is_over(),
            )
        };
        assert_eq!(
            opened,
            (tab.sitting().moves().pop(), goal.threat().is_none()),
            "{goal}"
        );
    }
}

#[test]
fn the_daily_puzzle_is_everyones_by_their_own_date_and_its_link_counts_as_it() {
    let mut tab = visit();
    let mut codes = Vec::new();
    for streak in 1..=3 {
        tab.wait(DAY_MS);
        tab.go(PuzzleAction::Choose(Track::Daily));
        codes.push(tab.sitting().code().to_string());
        tab.solve();
        assert_eq!(tab.progress().streak(tab.model.shell.today()), streak);
    }
    let mut behind: FakeTab<Puzzles> = Browser::default().open_as(Tab {
        utc_offset_ms: -3_600_000.0,
        ..Tab::default()
    });
    behind.wait(3.0 * DAY_MS);
    behind.go(file(
        "",
        &format!("https://example.org/puzzles.html#puzzle={}.", codes[1]),
    ));
    assert!(matches!(behind.sitting().source(), Source::Daily(..)));
    behind.go(PuzzleAction::ShowSolution);
    assert_eq!(behind.progress().streak(behind.model.shell.today()), 0);
}

#[test]
fn two_tabs_that_never_hear_each_other_lose_nothing() {
    let mut one = visit();
    let mut other: FakeTab<Puzzles> = one.browser.open();
    for round in 0..3 {
        for (tab, collection) in [
            (&mut one, Collection::Gomoku),
            (&mut other, Collection::Hex),
        ] {
            tab.open_from_set(collection, Goal::Win(round + 1));
            tab.solve();
        }
    }
    let third: FakeTab<Puzzles> = one.browser.open();
    assert_eq!(
        Collection::ALL.map(|collection| third.progress().solved_count(collection)),
        [3, 0, 0, 0, 3]
    );
    one.talk_with(&mut other);
    assert_eq!(one.progress(), third.progress());
}

#[test]
fn what_a_closed_tab_had_not_stored_is_merged_from_its_journal() {
    let mut tab = visit();
    tab.open_from_set(Collection::Gomoku, Goal::Win(1));
    tab.solve();
    tab.open_from_set(Collection::Gomoku, Goal::Win(2));
    tab.send(PuzzleAction::ShowSolution);
    let next: FakeTab<Puzzles> = tab.browser.open();
    assert_eq!(next.progress(), tab.progress());
    tab.reload();
    assert_eq!(next.progress(), tab.progress());
}

#[test]
fn a_file_adds_to_the_progress_and_a_broken_one_changes_nothing() {
    let mut tab = visit();
    tab.open_from_set(Collection::Hex, Goal::Win(1));
    tab.solve();
    let before = tab.progress().clone();
    let sample = include_str!("../../../tests/formats/puzzles-1.json");
    for (broken, why) in [
        (&sample[..200], "ends too early"),
        ("c 9 2 4", "neither a file"),
        (include_str!("../../../tests/formats/hex-2.json"), "Hex"),
    ] {
        tab.go(file("progress.txt", broken));
        assert!(
            tab.notice().contains(why) && *tab.progress() == before,
            "{}",
            tab.notice()
        );
    }
    tab.go(file("progress.json", &format!("\u{feff}{sample}")));
    assert_eq!(
        Collection::ALL.map(|collection| tab.progress().solved_count(collection)),
        [1, 0, 1, 0, 1]
    );
    assert_eq!(*tab.browser.memos.borrow(), [Memo::Climbed(3)]);
    tab.go(FileAction::Export(Export::Record));
    assert_eq!(
        Progress::from_json(&tab.last_download()).as_ref(),
        Ok(tab.progress())
    );
}

#[test]
fn a_review_adds_a_missed_defence_which_can_be_solved_and_removed() {
    let mut game: FakeTab<FilottoPage> = filotto();
    game.act(file("game.txt", "h8 h9 i8 i9 j8 a1 g8 f8 k8"));
    game.act(ReviewAction::Start);
    game.answer_all();
    game.act(Travel::To(StepId(6)));
    game.answer_all();
    assert_eq!(
        game.model
            .page
            .reviewer
            .is_puzzle_added(game.model.document()),
        Some(false)
    );
    game.act(ReviewAction::AddPuzzle);

    // Each page has a database of its own.
    let mut browser = Browser::default();
    browser.memos = game.browser.memos.clone();
    let mut tab: FakeTab<Puzzles> = browser.open();
    assert_eq!(*browser.memos.borrow(), []);
    tab.reload();
    tab.go(PuzzleAction::Choose(Track::Own));
    assert_eq!(
        (tab.sitting().source(), tab.sitting().puzzle.goal),
        (Source::Own, Goal::Defend(3))
    );
    tab.go(tap(6, 7));
    assert_eq!((tab.sitting().stage(), tab.rating()), (Stage::Solved, None));
    tab.go(PuzzleAction::RemoveOwn(tab.sitting().code().into()));
    assert_eq!(tab.progress().own_puzzles(), [""; 0]);
}

#[test]
fn a_failure_is_told_and_the_next_action_tries_again() {
    let mut tab = visit();
    tab.act(PuzzleAction::Choose(Track::Collection(Collection::Hex)));
    let path = tab.fetches.pop_front().unwrap();
    tab.act(Action::Fetched {
        path,
        text: Some("<!doctype html>".into()),
    });
    assert!(tab.notice().contains("could not be fetched") && !tab.model.page.is_loading());

    tab.searches.clear();
    tab.act(Action::Search(SearchReply::Failed));
    assert!(tab.searches.is_empty());
    tab.solve();
    tab.go(PuzzleAction::OpenLink("hex.5-win1-1-aa-bb".into()));
    assert_eq!(tab.sitting().stage(), Stage::Unsound);
    tab.go(PuzzleAction::OpenLink("hex.5-win1-1-aa-b".into()));
    assert!(tab.notice().contains("stones are cut off"));
}

#[test]
fn reopening_a_puzzle_forgets_neither_its_solution_nor_a_hint() {
    let mut tab = visit();
    tab.go(PuzzleAction::Choose(Track::Daily));
    tab.go(PuzzleAction::ShowSolution);
    tab.go(PuzzleAction::Choose(Track::Daily));
    tab.solve();
    assert_eq!(tab.progress().streak(tab.model.shell.today()), 0);

    tab.open_from_set(Collection::Hex, Goal::Win(2));
    tab.go(PuzzleAction::Hint);
    tab.open_from_set(Collection::Hex, Goal::Win(2));
    tab.solve();
    assert!(tab.progress().rating(Collection::Hex) < Some(700));
}

#[test]
fn skip_gets_past_the_missed_puzzles_that_are_due_and_harder_is_harder() {
    let mut tab = visit();
    for moves in [1, 2] {
        tab.open_from_set(Collection::Gomoku, Goal::Win(moves));
        tab.go(PuzzleAction::ShowSolution);
    }
    tab.wait(DAY_MS);
    let mut offered = std::collections::BTreeSet::new();
    for _ in 0..6 {
        tab.go(PuzzleAction::Next);
        offered.insert(tab.sitting().code().to_string());
    }
    let usual = tab.sitting().source().rating().unwrap();
    tab.go(PuzzleAction::SetDifficulty(
        crate::puzzle::progress::Difficulty::Harder,
    ));
    tab.go(PuzzleAction::Next);
    assert!(offered.len() == 6 && tab.sitting().source().rating().unwrap() > usual + 200);
}

#[test]
fn a_forced_foul_is_named_and_a_finished_puzzle_can_be_stepped_through() {
    let mut tab = visit();
    tab.go(PuzzleAction::OpenLink(
        "renju.15.2.5-foul2-2-fhghhfhgmm-jjkkll".into(),
    ));
    tab.play_right_move();
    let before_the_end = tab.sitting().explanation();
    tab.solve();
    assert!(
        before_the_end.ends_with("block at h8, which makes two open threes at once."),
        "{before_the_end}"
    );
    assert_eq!(tab.sitting().explanation(), before_the_end);
    let shown = [Travel::Back, Travel::Forward, Travel::Forward, Travel::Back].map(|travel| {
        tab.go(travel);
        tab.sitting().shown_moves().len()
    });
    assert_eq!(shown, [2, 3, 0, 0]);
}

#[test]
fn a_move_can_be_taken_back_while_it_is_checked() {
    let mut tab = visit();
    tab.open_from_set(Collection::Gomoku, Goal::Win(2));
    tab.act(tap(0, 0));
    tab.go(Travel::Undo);
    tab.solve();
    assert!(tab.rating() > Some(700));
}
