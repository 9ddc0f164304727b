//! `filotto draw`.

use super::run;

const SCRIPT: &str = "c 1000 2 4\ni 1 3 3\ni 1 4 4\ni 2 5 3\ns 1\n";
const FAR_APART: &str = "c 1000 2 4\ni 1 3 3\ni 2 900 3\n";

#[test]
fn the_figure_has_the_chosen_highlights() {
    let (code, svg, _) = run(&["draw", "--good", "1", "--block", "3,3"], SCRIPT);
    assert!(code == 0 && svg.starts_with("<svg ") && svg.contains("from (2, 2) to (6, 5)"));
    assert!(
        svg.contains("Good for Player 1")
            && svg.contains("Listed by t 3 3")
            && !svg.contains("Bad for")
    );
    let (code, svg, _) = run(&["draw", "--region", "2000,9,995,0"], FAR_APART);
    assert!(code == 0 && svg.contains("from (995, 0) to (999, 9)"));
}

#[test]
fn what_cannot_be_drawn_is_refused_with_its_cause() {
    for (options, script, cause) in [
        (
            "",
            FAR_APART,
            "900 × 3 cells, and a figure holds at most 64 a side; choose a part with --region",
        ),
        ("--region 0,0,64,0", SCRIPT, "the region has 65 × 1 cells"),
        (
            "--region 1000,0,1001,0",
            SCRIPT,
            "--region is off the board",
        ),
        ("--region 1,2,3", SCRIPT, "expected 4 natural numbers"),
        ("--bad 3", SCRIPT, "--bad: "),
        ("--block 0,0", SCRIPT, "there is no stone on (0, 0)"),
        ("", "c 9 2 4\ni 1 9 9", "line 2"),
        ("", "", "it makes no board"),
    ] {
        let arguments = Vec::from_iter(["draw"].into_iter().chain(options.split_whitespace()));
        let (code, stdout, stderr) = run(&arguments, script);
        assert!(
            code == 2 && stdout.is_empty() && stderr.contains(cause),
            "{options}: {stderr}"
        );
    }
}
