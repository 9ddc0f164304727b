//! The words of the Puzzles page.

use crate::puzzle::lessons::Lesson;
use crate::puzzle::progress::OpenError;
use crate::puzzle::set::Collection;
use crate::puzzle::{BadCode, Goal, Theme};
use crate::text;

pub fn collection(collection: Collection) -> &'static str {
    match collection {
        Collection::Gomoku => text::gomoku(),
        Collection::Exact => text::exact_puzzles(),
        Collection::Renju => text::renju(),
        Collection::Groups => text::group_puzzles(),
        Collection::Hex => "Hex",
    }
}

/// `name` is the solver's.
pub fn task(goal: Goal, moves_left: u64, name: &str) -> String {
    match goal {
        Goal::ForceFoul(_) if moves_left > 1 => text::task_foul(name, moves_left),
        Goal::Win(_) | Goal::ForceFoul(_) => text::task_win(name, moves_left),
        Goal::Defend(_) => text::task_defend(name),
        Goal::OnlyDefence(_) => text::task_only_defence(name),
        Goal::KeepWinning => text::task_keep_winning(name),
        Goal::JoinBlocks => text::task_join().into(),
        Goal::GoodCell => text::task_good_cell().into(),
        Goal::BadCell => text::task_bad_cell().into(),
    }
}

/// The solver is always player 1, and needs no name.
pub fn task_in_lesson(goal: Goal, moves_left: u64) -> String {
    match goal {
        Goal::Win(_) => text::task_of_lesson(moves_left),
        Goal::Defend(_) | Goal::OnlyDefence(_) => text::task_stop().into(),
        _ => task(goal, moves_left, ""),
    }
}

/// It serves both as a hint and after the solution.
pub fn theme(theme: Theme) -> &'static str {
    match theme {
        Theme::LastStone => text::theme_last_stone(),
        Theme::OpenFour => text::theme_open_four(),
        Theme::DoubleFour => text::theme_double_four(),
        Theme::FourAndThree => text::theme_four_and_three(),
        Theme::DoubleThree => text::theme_double_three(),
        Theme::SeriesOfFours => text::theme_series_of_fours(),
        Theme::Foul => text::theme_foul(),
        Theme::DoubleThreat => text::theme_double_threat(),
        Theme::Outnumber => text::theme_outnumber(),
        Theme::Bridge => text::theme_bridge(),
        Theme::Ladder => text::theme_ladder(),
        Theme::SeriesOfThreats => text::theme_series_of_threats(),
        Theme::Block => text::theme_block(),
        Theme::StopDoubleThreat => text::theme_stop_double_threat(),
        Theme::KeyCell => text::theme_key_cell(),
    }
}

/// What it asks.
pub fn lesson(lesson: Lesson) -> &'static str {
    match lesson {
        Lesson::Row => text::lesson_row(),
        Lesson::Diagonal => text::lesson_diagonal(),
        Lesson::Block => text::lesson_block(),
        Lesson::GoodCell => text::lesson_good_cell(),
        Lesson::GoodGap => text::lesson_good_gap(),
        Lesson::BadCell => text::lesson_bad_cell(),
        Lesson::StopAWin => text::lesson_stop_a_win(),
        Lesson::OpenRow => text::lesson_open_row(),
        Lesson::TwoRows => text::lesson_two_rows(),
        Lesson::StopInTime => text::lesson_stop_in_time(),
    }
}

/// What it has shown.
pub fn moral(lesson: Lesson) -> &'static str {
    match lesson {
        Lesson::Row => text::moral_row(),
        Lesson::Diagonal => text::moral_diagonal(),
        Lesson::Block => text::moral_block(),
        Lesson::GoodCell => text::moral_good_cell(),
        Lesson::GoodGap => text::moral_good_gap(),
        Lesson::BadCell => text::moral_bad_cell(),
        Lesson::StopAWin => text::moral_stop_a_win(),
        Lesson::OpenRow => text::moral_open_row(),
        Lesson::TwoRows => text::moral_two_rows(),
        Lesson::StopInTime => text::moral_stop_in_time(),
    }
}

pub fn bad_code(part: BadCode) -> &'static str {
    match part {
        BadCode::Setting => text::code_bad_setting(),
        BadCode::Goal => text::code_bad_goal(),
        BadCode::Solver => text::code_bad_solver(),
        BadCode::Stones => text::code_bad_stones(),
    }
}

pub fn open_error(error: &OpenError) -> String {
    match error {
        OpenError::Unreadable(error) => text::unreadable_record(error),
        OpenError::Rating(number) => text::progress_bad_rating(number),
        OpenError::OwnPuzzle(number, part) => text::progress_bad_puzzle(number, bad_code(*part)),
        OpenError::Rung(rung) => text::progress_bad_rung(rung),
    }
}
