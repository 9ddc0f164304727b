//! A puzzle in words and colours.

use super::{Hint, Sitting, Source, Stage};
use crate::filotto::renju::Foul;
use crate::filotto::row_rule::BLACK;
use crate::puzzle::lessons::Lesson;
use crate::puzzle::set::Collection;
use crate::puzzle::{Goal, MOVES_IN_FULL, Setting, Theme, Verdict};
use crate::{Cell, Player, text};

impl Sitting {
    /// The first steps and a group's puzzles have numbered stones in the cells, as the exam has.
    pub fn is_black_and_white(&self) -> bool {
        let is_of_two =
            matches!(self.puzzle.setting, Setting::Rows(_)) && self.puzzle.setting.players() == 2;
        is_of_two && !matches!(self.source(), Source::Lesson(_))
    }

    pub fn name_of(&self, player: Player) -> String {
        match self.puzzle.setting {
            Setting::Hex(_) => text::hex::player(player),
            Setting::Rows(_) if !self.is_black_and_white() => text::player(player),
            Setting::Rows(_) if player == BLACK => text::black_side().into(),
            Setting::Rows(_) => text::white_side().into(),
        }
    }

    pub fn foul_at(&self, player: Player, cell: Cell) -> Option<Foul> {
        let Setting::Rows(rules) = self.puzzle.setting else {
            return None;
        };
        rules.foul_at(
            &self.puzzle.board_after(rules, &self.shown_moves()),
            player,
            cell,
        )
    }

    pub(super) fn describe_cell(&self, cell: Cell) -> (String, String) {
        let contents = match (self.owner(cell), self.foul_at(BLACK, cell)) {
            (Some(owner), _) => self.name_of(owner),
            (None, Some(foul)) => text::forbidden_cell(text::filotto::foul(foul)),
            (None, None) => text::free_cell().into(),
        };
        (self.puzzle.setting.name_of(cell), contents)
    }

    /// Where it comes from.
    pub fn heading(&self) -> String {
        let collection = text::puzzles::collection(Collection::of(self.puzzle.setting));
        match self.source() {
            Source::Set(_) | Source::NewLink => collection.into(),
            Source::Daily(..) => format!("{} · {collection}", text::daily_puzzle()),
            Source::Lesson(lesson) => text::lesson_of(lesson as usize + 1, Lesson::ALL.len()),
            Source::Own => text::your_mistakes().into(),
            Source::Link => text::shared_puzzle().into(),
        }
    }

    pub fn task(&self) -> String {
        let (goal, left) = (self.puzzle.goal, self.moves_left());
        match self.source() {
            Source::Lesson(_) => text::puzzles::task_in_lesson(goal, left),
            _ => text::puzzles::task(goal, left, &self.name_of(self.puzzle.solver)),
        }
    }

    /// Which block Black may not make and why, if that decides the solution.
    fn forced_foul(&self) -> Option<String> {
        let Setting::Rows(rules) = self.puzzle.setting else {
            return None;
        };
        let solution = self
            .solution()
            .filter(|_| self.theme() == Some(Theme::Foul))?;
        let [before @ .., _, block] = &solution[..] else {
            return None;
        };
        let foul = rules.foul_at(&self.puzzle.board_after(rules, before), BLACK, *block)?;
        Some(text::block_is_forbidden(
            self.puzzle.setting.name_of(*block),
            text::filotto::foul(foul),
        ))
    }

    /// What is to be done, or how it has ended.
    pub fn headline(&self) -> String {
        match self.stage() {
            Stage::Solving | Stage::Checking => self.task(),
            Stage::Undecided => text::not_proven().into(),
            Stage::Wrong(_) => text::not_the_move().into(),
            Stage::Solved => text::puzzle_solved().into(),
            Stage::GivenUp => text::the_solution().into(),
            Stage::Unsound => text::no_solution().into(),
        }
    }

    /// What there is to say about that.
    pub fn explanation(&self) -> String {
        let theme = self.theme().map(text::puzzles::theme);
        match (self.stage(), self.source()) {
            (Stage::Solving | Stage::Checking, _) => self.instructions(),
            (Stage::Wrong(verdict), _) => self.refutation(verdict),
            (Stage::Undecided, _) => text::move_not_proven().into(),
            (Stage::Unsound, _) => text::about_no_solution().into(),
            (_, Source::Lesson(lesson)) => text::puzzles::moral(lesson).into(),
            _ if let Some(foul) = self.forced_foul() => foul,
            _ => theme.unwrap_or(text::task_is_met()).into(),
        }
    }

    fn instructions(&self) -> String {
        let setting = self.puzzle.setting;
        let replies = || {
            Vec::from_iter(
                self.fresh_stones()
                    .into_iter()
                    .map(|cell| setting.name_of(cell)),
            )
        };
        match (self.hint(), self.source()) {
            (Some((Hint::Cell, cell)), _) => text::hint_cell(setting.name_of(cell)),
            (Some((Hint::Area, _)), _) => text::hint_area(
                self.hinted_area()
                    .map(|cell| setting.name_of(cell))
                    .unwrap_or_default(),
            ),
            (Some(_), _) if let Some(theme) = self.theme() => {
                text::hint_idea(text::puzzles::theme(theme))
            }
            _ if self.stage() == Stage::Checking => text::checking_move().into(),
            _ if self.moves_left() == 1
                && let Some(foul) = self.forced_foul() =>
            {
                foul
            }
            _ if self.rounds_played() > 0 => text::right_so_far(replies().join(", ")),
            (_, Source::Lesson(lesson)) => text::puzzles::lesson(lesson).into(),
            _ => self.terms(),
        }
    }

    fn terms(&self) -> String {
        let is_of_group = self.puzzle.setting.players() > 2;
        match self.puzzle.goal {
            Goal::Win(moves) | Goal::ForceFoul(moves) if moves > MOVES_IN_FULL => {
                text::terms_of_threats().into()
            }
            Goal::ForceFoul(_) => text::terms_of_foul().into(),
            Goal::Win(1) => text::terms_of_last_move().into(),
            Goal::Win(_) if is_of_group => text::terms_of_group().into(),
            Goal::Win(_) => text::terms_in_full().into(),
            Goal::Defend(moves) | Goal::OnlyDefence(moves) if moves > MOVES_IN_FULL => {
                text::terms_of_long_defence(moves)
            }
            Goal::Defend(moves) | Goal::OnlyDefence(moves) => text::terms_of_defence(moves.into()),
            Goal::KeepWinning => text::terms_of_keeping().into(),
            Goal::JoinBlocks => text::lesson_block().into(),
            Goal::GoodCell => text::lesson_good_cell().into(),
            Goal::BadCell => text::lesson_bad_cell().into(),
        }
    }

    fn refutation(&self, verdict: Verdict) -> String {
        let line = self.shown_line();
        let cells =
            Vec::from_iter(line.iter().map(|&cell| self.puzzle.setting.name_of(cell))).join(", ");
        let moves_left = self.moves_left().saturating_sub(1);
        match verdict {
            Verdict::Loses if !line.is_empty() => {
                let winner = self.puzzle.mover_of(self.shown_moves().len() - 1);
                text::refuted_by_win(self.name_of(winner), cells)
            }
            Verdict::NoThreat => text::refuted_as_no_threat().into(),
            Verdict::Escapes if moves_left == 0 => text::refuted_as_no_win().into(),
            Verdict::Escapes if !line.is_empty() && moves_left > MOVES_IN_FULL.into() => {
                text::refuted_as_no_series(cells, moves_left)
            }
            Verdict::Escapes if !line.is_empty() => text::refuted_by_defence(cells, moves_left),
            _ => match self.puzzle.goal {
                Goal::JoinBlocks => text::joins_no_blocks().into(),
                Goal::GoodCell => text::is_not_good().into(),
                Goal::BadCell => text::is_not_bad().into(),
                _ => self.terms(),
            },
        }
    }

    /// The middle of the area that a hint shows. The move is there, or on a cell that touches it.
    pub fn hinted_area(&self) -> Option<Cell> {
        let (_, cell) = self.hint().filter(|&(hint, _)| hint == Hint::Area)?;
        // These steps lead to a neighbour in Hex too. The stones choose one, so that it stays put.
        let steps = [(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1), (0, 0)];
        let chosen = self.puzzle.shape().number() as usize % steps.len();
        let from_chosen = steps.into_iter().cycle().skip(chosen).take(steps.len());
        let mut cells = from_chosen.filter_map(|(right, up)| {
            Some(Cell::new(
                cell.x.checked_add_signed(right)?,
                cell.y.checked_add_signed(up)?,
            ))
        });
        cells.find(|&middle| self.puzzle.setting.has_cell(middle) && self.owner(middle).is_none())
    }
}
