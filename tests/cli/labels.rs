//! Solving maps and checking answers.

use std::fs;

use crate::run;

const SAMPLE: &str = "src/web/static/maps/sample.dat";

#[test]
fn a_solved_map_passes_the_check_with_full_marks() {
    let (code, answer, summary) = run(&["labels", "solve", SAMPLE], "");
    assert!(
        code == 0
            && summary.starts_with("Labelled 3 of 3 cities in ")
            && summary.ends_with(": upper bound 3, optimal.\n"),
        "{summary}"
    );
    let report =
        "Legal: 3 of 3 cities are labelled. The best known is 3, which is optimal.\nScore: 100%\n";
    assert_eq!(
        run(&["labels", "check", SAMPLE, "-"], answer),
        (0, report.into(), String::new())
    );
    assert!(
        run(&["labels", "check", SAMPLE, "-"], "1 4\n-1 -1\n-1 -1\n")
            .1
            .ends_with("Score: 33.3%\n")
    );
}

#[test]
fn a_wrong_answer_has_each_fault_named_and_scores_nothing() {
    let report = "The label of Langa (city 1) is not wholly inside the map.\nThe label of Paarl (city 3) covers Ceres (city 2).\nFaults: 2.\nScore: 0%\n";
    assert_eq!(
        run(&["labels", "check", SAMPLE, "-"], "-6 4\n-1 -1\n1 2\n"),
        (1, report.into(), String::new())
    );
    let complaint =
        "filotto: standard input: line 1: expected a line for each city, 3 in all, but found 1\n";
    assert_eq!(
        run(&["labels", "check", SAMPLE, "-"], "1 4\n"),
        (2, String::new(), complaint.into())
    );
}

#[test]
fn an_accent_is_one_letter_however_it_is_saved() {
    let text = "1\r\n20 0 1 1 München\r\n";
    let saved: [Vec<u8>; 4] = [
        text.into(),
        text.replace('ü', "u\u{308}").into(),
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
        text.chars().map(|letter| letter as u8).collect(),
    ];
    for bytes in saved {
        assert_eq!(run(&["labels", "solve", "--greedy"], bytes).1, "12 1\n");
    }
}

#[test]
fn the_files_are_written_and_names_stay_text() {
    let folder = tempfile::tempdir().unwrap();
    let [answer, picture] = ["MAPS.OUT", "map.svg"].map(|name| {
        folder
            .path()
            .join(name)
            .into_os_string()
            .into_string()
            .unwrap()
    });
    let (code, output, _) = run(
        &[
            "labels", "solve", "--size", "2000", "-o", &answer, "--svg", &picture,
        ],
        "1\n1999 0 1 1 <b>&\n",
    );
    assert_eq!(
        (code, output, fs::read_to_string(answer).unwrap()),
        (0, String::new(), "1994 1\n".into())
    );
    let picture = fs::read_to_string(picture).unwrap();
    assert!(
        picture.contains(">&lt;b&gt;&amp;</text>") && picture.contains("viewBox=\"1993 1997 8 4\""),
        "{picture}"
    );
    assert!(
        run(&["labels", "solve", "-o", "same", "--svg", "./same"], "0")
            .2
            .contains("is given twice")
    );
    let (code, output, _) = run(
        &["labels", "solve", "-o", folder.path().to_str().unwrap()],
        "1\n999 0 1 1 A\n",
    );
    assert_eq!((code, &output[..]), (2, "997 1\n"));
}
