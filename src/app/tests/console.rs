//! Scripts, the debugger, and the scripts that were there before.

use super::play::new_game;
use super::{Browser, FakeTab, file, filotto, tap};
use crate::app::filotto::{ConsoleAction, DebugRequest, FilottoAction, FilottoPage, LookAction};
use crate::app::game::PlayAction;
use crate::app::storage::Store;
use crate::app::{Action, Dialog, Travel};
use crate::filotto::Preset;
use crate::text;
use crate::{Cell, Player};

/// Too long to share a game with other scripts.
fn long_script() -> String {
    let stones = (0..60_000).map(|index| format!("i 1 {} {}\n", index / 250 * 2, index % 250));
    format!("c 1000 2 900\n{}v 1\n", stones.collect::<String>())
}

fn earlier_scripts(tab: &FakeTab<FilottoPage>) -> Vec<&str> {
    let offered = tab.model.page.own.console.scripts_on_offer();
    offered
        .into_iter()
        .rev()
        .map(|script| script.text.as_str())
        .collect()
}

#[test]
fn a_typed_script_comes_back_after_two_examples_and_a_reload() {
    let mut tab = filotto();
    for typed in ["l", "l 2", "l ", "l 1"] {
        tab.act(ConsoleAction::Type(typed.into()));
    }
    tab.act(ConsoleAction::Load("# example".into()));
    tab.send(ConsoleAction::Load("# figure".into()));
    tab.reload();
    assert_eq!(earlier_scripts(&tab), ["l 1", "# example"]);

    let typed = tab.model.page.own.console.scripts_on_offer()[1].clone();
    tab.act(ConsoleAction::BringBack(typed));
    tab.reload();
    assert_eq!(*tab.model.page.own.console.script().text, "l 1");
    assert_eq!(earlier_scripts(&tab), ["# example", "# figure"]);
}

#[test]
fn a_script_that_is_pasted_over_or_deleted_is_kept() {
    let mut tab = filotto();
    let pasted = "v 1\n".repeat(4000);
    for text in ["i 1 2 3\ns 1", &pasted, ""] {
        tab.act(ConsoleAction::Type(text.into()));
    }
    assert_eq!(earlier_scripts(&tab), ["i 1 2 3\ns 1", &pasted]);
}

#[test]
fn only_the_last_twenty_scripts_are_stored() {
    let mut tab = filotto();
    for number in 0..30 {
        tab.act(file(&format!("{number} b.txt"), &format!("v {number}")));
    }
    tab.reload();
    assert_eq!(tab.browser.database.values(Store::Texts).len(), 21);
    let oldest = tab.model.page.own.console.scripts_on_offer()[19];
    assert_eq!(oldest.file_name.as_deref(), Some("9 b.txt"));
}

#[test]
fn a_rejected_c_leaves_the_played_game_alone() {
    let mut tab = filotto();
    tab.play(&[7]);
    tab.run("c 20 3\ni 1 3 3\ne 7 0");
    assert_eq!(tab.columns(), [7]);
    assert_eq!(tab.model.page.own.console.transcript().rejected(), 3);
}

#[test]
fn a_script_that_is_run_again_and_again_is_stored_once() {
    for script in ["c 9 2 4\ni 1 3 3\nv 1\n", &long_script()] {
        let mut tab = filotto();
        tab.play(&[7]);
        tab.run(script);
        tab.listed_titles();
        let chunks = tab.browser.database.values(Store::Chunks);
        for _ in 0..3 {
            tab.act(ConsoleAction::Run);
            assert_eq!(tab.output(), "0\n");
        }
        assert_eq!(tab.listed_titles().len(), 2);
        assert_eq!(tab.browser.database.values(Store::Chunks), chunks);
        tab.act(Travel::Undo);
        assert_eq!(tab.columns(), [7]);
    }
}

#[test]
fn a_game_that_was_played_on_from_a_script_outlasts_the_next_run() {
    let mut tab = filotto();
    tab.play(&[7]);
    tab.run("c 9 2 4\ni 1 3 0\ni 2 4 0");
    tab.play(&[5]);
    tab.act(ConsoleAction::Debug(DebugRequest::Line(2)));
    assert_eq!(tab.columns(), [3]);
    tab.act(ConsoleAction::StopDebugging);
    assert_eq!(tab.columns(), [3, 4]);
    tab.act(Travel::Redo);
    assert_eq!(tab.columns(), [3, 4, 5]);
}

#[test]
fn a_reload_in_the_middle_of_a_run_brings_back_the_game_before() {
    let mut tab = filotto();
    tab.play(&[7]);
    tab.act(ConsoleAction::Load(long_script()));
    tab.send_without_work(ConsoleAction::Run);
    for _ in 0..5 {
        tab.send_without_work(Action::Work);
    }
    assert!(tab.model.page.own.console.run_progress().is_some());
    while tab.run_request() {}
    tab.reload();
    assert_eq!(tab.columns(), [7]);
}

#[test]
fn stop_keeps_what_a_run_has_done() {
    let mut tab = filotto();
    tab.act(ConsoleAction::Load(long_script()));
    tab.send_without_work(ConsoleAction::Run);
    for _ in 0..5 {
        tab.send_without_work(Action::Work);
    }
    tab.stop();
    assert!(tab.notice().starts_with("Stopped after line"));
    let stones = tab.columns().len();
    assert!((1..60_000).contains(&stones));
    tab.settle();
    tab.reload();
    assert_eq!(tab.columns().len(), stones);
}

#[test]
fn giving_the_turn_to_a_player_of_a_debugged_board_leaves_the_save_readable() {
    let mut tab = filotto();
    tab.act(ConsoleAction::Load("c 9 3 4\nc 9 2 4\ni 1 5 0".into()));
    tab.act(ConsoleAction::Debug(DebugRequest::Line(1)));
    tab.act(PlayAction::GiveTurn(Player::new(3).unwrap()));
    tab.reload();
    assert_eq!(tab.columns(), [5]);
}

#[test]
fn a_script_that_is_run_after_each_of_several_new_games_is_stored_once() {
    let mut tab = filotto();
    for _ in 0..3 {
        tab.act(new_game(Preset::Gomoku));
        tab.run("c 9 2 4\ni 1 3 3");
    }
    assert_eq!(tab.listed_titles().len(), 1);
}

#[test]
fn the_scripts_of_other_tabs_are_offered_too() {
    let mut tab = filotto();
    tab.act(ConsoleAction::Type("v 1".into()));
    let mut other: FakeTab<FilottoPage> = tab.browser.open();
    other.run("l 1");
    other.act(ConsoleAction::Load("l 2".into()));
    tab.act(Dialog::EarlierScripts);
    let offered = tab.model.page.own.console.scripts_on_offer();
    let texts: Vec<&str> = offered.iter().map(|script| script.text.as_str()).collect();
    assert_eq!(texts, ["l 2", "l 1"]);
}

fn rejected_lines(tab: &FakeTab<FilottoPage>) -> Vec<u64> {
    let diagnostics = tab.model.page.own.console.transcript().diagnostics().iter();
    diagnostics.map(|diagnostic| diagnostic.line).collect()
}

#[test]
fn diagnostics_follow_their_lines() {
    let mut tab = filotto();
    tab.run("c 9 2 4\n?\n?\nv 1\nv 3\nv 2");
    for (typed, lines) in [
        ("c 9 2 4\n?\nv 1\nv 3\nv 2", &[2, 4][..]),
        ("c 9 2 4\n?\n\n\nv 1\nv 3\nv 2", &[2, 6]),
        ("c 9 2 4\n# ?\n\n\nv 1\nv 3\nv 2", &[6]),
        ("l 1", &[]),
    ] {
        tab.act(ConsoleAction::Type(typed.into()));
        assert_eq!(rejected_lines(&tab), lines);
        assert_eq!(tab.model.page.own.console.unlisted_rejections(), 0);
    }
}

#[test]
fn a_script_too_long_for_the_editor_is_mended_line_by_line() {
    let mut tab = filotto();
    let right = long_script().replace('\n', "\r\n");
    tab.run(
        &right
            .replace("c 1000 2 900\r\ni 1 0 0", "c 1000 2 900\r\n?")
            .replace("v 1", "?"),
    );
    assert_eq!(rejected_lines(&tab), [2, 60_002]);
    tab.act(ConsoleAction::ReplaceLine(60_001, "v 1".into()));
    assert_eq!(rejected_lines(&tab), [2]);
    tab.act(ConsoleAction::ReplaceLine(1, "i 1 0 0".into()));
    tab.act(ConsoleAction::ReplaceLine(60_002, "past the end".into()));
    assert!(*tab.model.page.own.console.script().text == right);
}

#[test]
fn only_an_accepted_edit_at_the_prompt_closes_the_debugger() {
    let mut tab = filotto();
    tab.act(ConsoleAction::Load("c 9 2 4\ni 1 5 0".into()));
    tab.act(ConsoleAction::Debug(DebugRequest::Line(1)));
    for typed in ["i 3 0 0", "e 9 9", "c 0 1 3", "i 1", "l 1\nv 1"] {
        tab.act(ConsoleAction::Prompt(typed.into()));
        assert!(tab.model.page.own.console.debugger().is_some(), "{typed}");
    }
    tab.act(ConsoleAction::Prompt("v 1\r\ni 1 6 0\ri 2 7 0\n".into()));
    assert!(tab.model.page.own.console.debugger().is_none());
    assert_eq!(tab.columns(), [5, 6, 7]);
    assert_eq!(
        tab.model.page.own.console.prompts().last().unwrap(),
        "i 2 7 0"
    );
}

#[test]
fn an_old_output_does_not_claim_another_board() {
    let mut tab = filotto();
    let visit = |tab: &mut FakeTab<FilottoPage>, output_line| {
        let cell = Cell::new(3, 3);
        tab.model.shell.pointer.hide_cursor();
        tab.send(LookAction::VisitPrinted { cell, output_line });
        tab.model.shell.pointer.cursor() == Some(cell)
    };
    tab.run("c 9 2 4\ni 1 3 3\nl 1");
    tab.reload();
    assert!(visit(&mut tab, 1));
    tab.act(new_game(Preset::Gomoku));
    assert!(!visit(&mut tab, 1));
    assert_eq!(tab.notice(), text::other_position());
    tab.act(ConsoleAction::Prompt("i 1 3 3\nl 1".into()));
    assert!(!visit(&mut tab, 1) && visit(&mut tab, 3));
}

#[test]
fn a_reload_says_that_it_has_lost_a_long_output() {
    let mut tab = filotto();
    tab.run(&(long_script() + &"l 1\n".repeat(5)));
    assert!(!tab.model.page.own.console.has_lost_output());
    tab.reload();
    assert!(tab.model.page.own.console.has_lost_output());
    tab.act(ConsoleAction::ClearOutput);
    assert!(!tab.model.page.own.console.has_lost_output());
}

#[test]
fn a_figure_of_far_apart_stones_is_of_those_in_view() {
    let mut tab = filotto();
    tab.run("c 100000 2 4\ni 1 3 3\ni 1 4 4\ni 2 90000 5");
    tab.act(FilottoAction::ExportFigure);
    assert!(
        tab.notice().starts_with("The stones take 90,000 × 5 cells"),
        "{}",
        tab.notice()
    );
    tab.act(LookAction::GoTo(Cell::new(3, 3)));
    tab.act(FilottoAction::ExportFigure);
    assert!(tab.last_download().contains("from (2, 2) to (5, 5)"));
}

#[test]
fn a_script_after_a_move_list_has_its_cells_numbered_again() {
    let mut tab = filotto();
    tab.act(file("game.txt", "h8 i9"));
    assert!(tab.model.page.reviewer.options().names_cells);
    tab.act(ConsoleAction::Type("c 9 2 4\ni 1 3 3\n".into()));
    tab.act(ConsoleAction::Run);
    assert_eq!(tab.model.document().shape().size(), 9);
    assert!(!tab.model.page.reviewer.options().names_cells);
}

#[test]
fn a_script_that_is_mended_runs_again_from_where_it_started() {
    let mut tab = filotto();
    tab.act(tap(0, 0));
    for script in [
        "i 1 3 3\ni 1 4\ns 1\ni 2 5 5\ns 1",
        "i 1 3 3\ni 1 4 4\ns 1\ni 2 5 5\ns 1",
    ] {
        tab.act(ConsoleAction::Type(script.into()));
        tab.act(ConsoleAction::Run);
        tab.reload();
    }
    let output = tab.model.page.own.console.transcript().text();
    assert_eq!(output, "s 1\n2 2\n5 5\ns 1\n2 2\n");
    assert_eq!(tab.columns(), [0, 3, 4, 5]);
}

#[test]
fn so_does_one_that_is_mended_elsewhere_but_not_another_script() {
    let mut tab = filotto();
    tab.act(tap(0, 0));
    tab.run("i 1 3 3\ns 1\ni 2 5 5\nv 1\ni 1 9");
    tab.run("i 1 4 4\ns 1\ni 2 5 5\nv 1\ni 1 9 9");
    assert_eq!(tab.columns(), [0, 4, 5, 9]);
    tab.run("i 2 7 7\ns 1");
    assert_eq!(tab.columns(), [0, 4, 5, 7, 9]);
    tab.run("i 1 1,1\ni 1 2,2\ni 2 8 8\nl 2");
    tab.run("i 1 1 1\ni 1 2 2\ni 2 6 8\nl 2");
    assert_eq!(tab.columns(), [0, 1, 2, 4, 5, 6, 7, 9]);
}

#[test]
fn a_script_whose_c_has_lost_its_letter_leaves_the_game_alone() {
    let mut tab = filotto();
    tab.act(tap(7, 7));
    tab.run("20 3 4\ni 1 2 3\ne 7 7");
    assert_eq!(tab.columns(), [7]);
    assert_eq!(tab.model.page.own.console.transcript().rejected(), 3);
}

#[test]
fn a_tab_keeps_its_own_scripts_board_when_another_runs_a_script() {
    let browser = Browser::default();
    let mut first: FakeTab<FilottoPage> = browser.open();
    first.run("c 9 2 4\ni 1 3 3");
    let mut second: FakeTab<FilottoPage> = browser.open();
    second.run("c 12 2 4\ni 1 8 8");
    for (tab, column) in [(&mut first, 3), (&mut second, 8)] {
        tab.reload();
        assert_eq!(tab.columns(), [column]);
    }
}

#[test]
fn an_output_that_was_cut_short_says_so_after_a_reload() {
    let mut tab = filotto();
    tab.act(ConsoleAction::Load(long_script()));
    tab.send_without_work(ConsoleAction::Run);
    (0..5).for_each(|_| tab.send_without_work(Action::Work));
    tab.act(Action::Stop);
    tab.reload();
    let stopped_after = tab.model.page.own.console.stopped_after().unwrap();
    assert!((1..60_000).contains(&stopped_after));
    tab.run("v 1");
    assert_eq!(tab.model.page.own.console.stopped_after(), None);
}
