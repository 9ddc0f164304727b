//! Compare, and the failure files that open in it. A slash stands for a line feed.

use super::{FakeTab, file, filotto};
use crate::app::Dialog;
use crate::app::filotto::{ConsoleAction, FilottoPage, Verdict};
use crate::text;

const FAILURE: &str = include_str!("../../../tests/formats/failure-1.json");

fn lines(text: &str) -> String {
    text.replace('/', "\n")
}

/// The blamed line and all that is said of it, or `None` if the outputs agree.
fn verdict(tab: &FakeTab<FilottoPage>) -> Option<(usize, String)> {
    match tab
        .model
        .page
        .own
        .console
        .debugger()
        .unwrap()
        .verdict
        .as_ref()
        .unwrap()
    {
        Verdict::Reading { .. } => panic!("still reading"),
        Verdict::Same => None,
        Verdict::Differs {
            line,
            fault,
            suspects,
        } => {
            let suspects = suspects.iter().flatten();
            let reasons =
                suspects.map(|suspect| format!(" {}", tab.model.scene().describe_suspect(suspect)));
            Some((
                *line,
                text::reasons::fault(fault) + &String::from_iter(reasons),
            ))
        }
    }
}

fn compare(tab: &mut FakeTab<FilottoPage>, theirs: &str) -> Option<(usize, String)> {
    tab.act(ConsoleAction::TypeTheirOutput(lines(theirs)));
    tab.act(ConsoleAction::CompareTyped);
    verdict(tab)
}

#[test]
fn the_true_line_and_cause_are_named() {
    let mut tab = filotto();
    tab.act(ConsoleAction::Load(lines(
        "c 9 2 4/i 1 4 1/i 1 5 0/s 1/t 0 0/# note/t 8 8/l 1/v 2/f",
    )));
    let right = "s 1/3 2/l 1/4 1/5 0/0/f";
    assert_eq!(compare(&mut tab, right), None);
    assert_eq!(compare(&mut tab, &right.replace('/', "\r")), None);
    for (old, new, line, cause) in [
        ("3 2", "3 2/6 -1", 4, "(?): 0. Extra (!): 1"),
        ("3 2", "6 -1/3 2", 4, "(?): 0. Extra (!): 1"),
        ("4 1", "4 1/", 8, "A blank line"),
        ("l 1", "t 0 0/l 1", 5, "The cell is free"),
        ("l 1", "t 8 8/l 1", 7, "The cell is free"),
        ("5 0", "5\t0", 8, r"“5\t0”"),
        ("/0/f", "", 9, "the end of the output"),
    ] {
        let (blamed, said) = compare(&mut tab, &right.replace(old, new)).unwrap();
        assert!(
            blamed == line && said.contains(cause),
            "{new:?}: line {blamed}, {said}"
        );
    }
}

#[test]
fn a_script_with_no_c_agrees_with_its_own_output_even_after_a_reload() {
    let mut tab = filotto();
    tab.play(&[7]);
    tab.run(&lines("i 1 3 3/i 1 4 4/s 1/i 2 5 5/s 1"));
    let own = tab.output();
    for _ in 0..2 {
        assert_eq!(compare(&mut tab, &own), None);
        tab.act(ConsoleAction::StopDebugging);
        tab.act(ConsoleAction::Prompt("l 1".into()));
        tab.reload();
    }
    assert_eq!(tab.columns(), [3, 4, 5, 7]);

    // Another script goes on from there.
    tab.act(ConsoleAction::Load("l 2".into()));
    assert_eq!(compare(&mut tab, "l 2/5 5"), None);
}

#[test]
fn the_form_keeps_its_text_when_it_is_closed() {
    let mut tab = filotto();
    tab.run("v 1");
    tab.act(Dialog::Compare);
    assert!(compare(&mut tab, "1").is_some());
    tab.act(ConsoleAction::StopDebugging);
    assert_eq!(*tab.model.page.own.console.their_output().text, "1");
}

#[test]
fn a_failure_file_opens_at_the_difference() {
    let mut tab = filotto();
    tab.run("v 1");
    tab.act(file("failure.json", FAILURE));
    let (line, said) = verdict(&tab).unwrap();
    assert!(line == 5 && said.contains("(3, 3) is extra"), "{said}");
    assert_eq!(tab.output(), "t 4 4\nf\n");
    assert_eq!(
        *tab.model.page.own.console.their_output().text,
        "t 4 4\n3 3\nf\n"
    );
    assert_eq!(
        *tab.model.page.own.console.scripts_on_offer()[0].text,
        "v 1"
    );

    let spaced = FAILURE.replace(r"3 3\nf", "f ");
    tab.act(file("lenient.json", &spaced));
    assert_eq!(verdict(&tab), None);
    tab.act(file("strict.json", &spaced.replace("false", "true")));
    assert_eq!(verdict(&tab).unwrap().0, 6);
    for ending in [r"f\r\n", "f"] {
        let failure = FAILURE
            .replace(r"3 3\nf\n", ending)
            .replace("false", "true");
        tab.act(file("strict.json", &failure));
        assert_eq!(verdict(&tab).unwrap().0, 6, "{ending}");
    }
}

#[test]
fn a_damaged_failure_file_says_why_and_changes_nothing() {
    let mut tab = filotto();
    for (damaged, why) in [
        (FAILURE[..FAILURE.len() / 2].into(), "ends too early"),
        (
            FAILURE.replace("\"version\": 1", "\"version\": 2"),
            "newer version",
        ),
        (FAILURE.replace("\"script\"", "\"other\""), "script"),
    ] {
        tab.act(file("failure.json", &damaged));
        assert!(tab.notice().contains(why), "{}", tab.notice());
        assert!(tab.model.page.own.console.script().is_empty());
    }
}
