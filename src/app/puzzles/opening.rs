//! Puts the next puzzle on the board.

use super::{Puzzles, Shell, Sitting, Source, Track};
use crate::app::viewport::Tiling;
use crate::app::{Dialog, Effect, FocusTarget, ScreenAction};
use crate::puzzle::lessons::Lesson;
use crate::puzzle::progress::{PuzzleId, Wish};
use crate::puzzle::set::{Collection, Day, Entry};
use crate::puzzle::{Puzzle, Setting};
use crate::text;

impl Puzzles {
    pub(super) fn open(&mut self, shell: &mut Shell, puzzle: Puzzle, source: Source) {
        if let Some(mark) = self.sitting().and_then(Sitting::mark_for_leaving) {
            self.add_attempt(shell, mark);
        }
        let unfinished = self
            .sitting
            .as_ref()
            .filter(|sitting| !sitting.is_finished());
        self.skipped
            .extend(unfinished.map(|sitting| PuzzleId::of(sitting.code())));
        self.wanted = None;
        self.sitting = Some(Sitting::new(puzzle, source));
        shell.searches.cancel(&mut shell.out);
        shell.pointer.retain(|_| false);
        shell.out.clear_remark();
        if !shell.screen.shows(&Dialog::Welcome) || !matches!(source, Source::Lesson(_)) {
            shell.out.show(ScreenAction::CloseDialog);
            shell.out.emit(Effect::Focus(FocusTarget::Board));
        }
        self.fit_view(shell);
    }

    pub(super) fn fit_view(&self, shell: &mut Shell) {
        let Some(setting) = self.sitting().map(|sitting| sitting.puzzle.setting) else {
            return;
        };
        let is_hex = matches!(setting, Setting::Hex(_));
        shell.view.set_side(setting.size());
        shell.view.set_tiling(if is_hex {
            Tiling::Hexagons
        } else {
            Tiling::Squares
        });
        shell.view.set_mirrored(is_hex);
        shell.view.set_tight(true);
        shell.view.fit_board();
    }

    pub(super) fn open_code(&mut self, shell: &mut Shell, code: &str, source: Source) {
        match code.parse() {
            Ok(puzzle) => self.open(shell, puzzle, source),
            Err(part) => shell
                .out
                .report(text::cannot_open(text::puzzles::bad_code(part))),
        }
    }

    /// What follows the open puzzle.
    pub(super) fn go_on(&mut self, shell: &mut Shell) {
        let Some(sitting) = self.sitting() else {
            return;
        };
        let progress = &shell.document().progress;
        let is_unsolved =
            |code: &&str| *code != sitting.code() && !progress.has_solved(PuzzleId::of(code));
        self.wanted = Some(match sitting.source() {
            Source::Lesson(lesson) => match lesson.next() {
                Some(next) => return self.open(shell, next.puzzle(), Source::Lesson(next)),
                None => Track::Collection(Collection::Gomoku),
            },
            Source::Own if progress.own_puzzles().iter().any(is_unsolved) => Track::Own,
            _ => Track::Collection(Collection::of(sitting.puzzle.setting)),
        });
    }

    /// Opens a puzzle of the wanted track, unless its collection has yet to arrive.
    pub(super) fn open_wanted(&mut self, shell: &mut Shell) {
        let Some(track) = self.wanted else { return };
        let today = shell.today();
        let progress = &shell.library.document().progress;
        let mut left_out =
            Vec::from_iter(self.sitting().map(|sitting| PuzzleId::of(sitting.code())));
        let found = match track {
            Track::FirstSteps => {
                let undone = Lesson::ALL
                    .into_iter()
                    .find(|lesson| !progress.lessons().contains(lesson));
                let lesson = undone.unwrap_or(Lesson::Row);
                Some((lesson.puzzle().to_string(), Source::Lesson(lesson)))
            }
            Track::Own => progress
                .next_own_puzzle(&left_out)
                .map(|code| (code.into(), Source::Own)),
            Track::Daily => {
                let Some(entries) = self.shelf.entries(today.collection(), &mut shell.out) else {
                    return;
                };
                today
                    .puzzle_among(entries)
                    .map(|entry| (entry.code.clone(), Source::Daily(entry.rating, today)))
            }
            Track::Collection(collection) => {
                let Some(entries) = self.shelf.entries(collection, &mut shell.out) else {
                    return;
                };
                left_out.extend(
                    daily_in(collection, entries, today).map(|entry| PuzzleId::of(&entry.code)),
                );
                left_out.extend(&self.skipped);
                let wish = Wish {
                    collection,
                    difficulty: self.difficulty,
                    left_out: &left_out,
                    now: shell.out.now as u64,
                };
                let next = progress.next_puzzle(wish, entries, &mut shell.out.random);
                next.map(|entry| (entry.code.clone(), Source::Set(entry.rating)))
            }
        };
        self.wanted = None;
        if let Some((code, source)) = found {
            self.open_code(shell, &code, source);
        }
    }

    /// A link's puzzle may be one of the set, or today's, and then counts as that.
    pub(super) fn look_up_link(&mut self, shell: &mut Shell) {
        let today = shell.today();
        let Some(sitting) = self
            .sitting
            .as_mut()
            .filter(|sitting| sitting.source() == Source::NewLink)
        else {
            return;
        };
        let collection = Collection::of(sitting.puzzle.setting);
        if let Some(entries) = self.shelf.entries(collection, &mut shell.out) {
            let entry = entries.iter().find(|entry| entry.code == sitting.code());
            sitting.set_source(match entry {
                None => Source::Link,
                Some(own) if entry == daily_in(collection, entries, today) => {
                    Source::Daily(own.rating, today)
                }
                Some(own) => Source::Set(own.rating),
            });
        }
    }

    pub(super) fn on_fetched(&mut self, shell: &mut Shell, path: &str, file: Option<&str>) {
        if self.shelf.take_file(path, file) {
            return;
        }
        // A link's puzzle can be solved without its collection.
        let needs_it = |sitting: &&mut Sitting| {
            sitting.source() == Source::NewLink
                && Collection::of(sitting.puzzle.setting).path() == path
        };
        if let Some(sitting) = self.sitting.as_mut().filter(needs_it) {
            sitting.set_source(Source::Link);
        }
        let is_for = |track: &mut Track| match *track {
            Track::Collection(collection) => collection.path() == path,
            Track::Daily => shell.today().collection().path() == path,
            Track::FirstSteps | Track::Own => false,
        };
        if self.wanted.take_if(is_for).is_some() {
            shell.out.report(text::cannot_fetch_puzzles());
        }
    }
}

fn daily_in(collection: Collection, entries: &[Entry], day: Day) -> Option<&Entry> {
    day.puzzle_among(entries)
        .filter(|_| day.collection() == collection)
}
