//! `filotto gen`, `judge`, `grade` and `arena`, which run other people's programs.

mod arena;
#[cfg(target_os = "linux")]
mod confinement;
mod grade;
mod speed;

use std::process::Command;
use std::sync::LazyLock;

/// The interpreter itself, since a launcher in front of it can take longer than the solution.
static PYTHON: LazyLock<String> = LazyLock::new(|| {
    let found = Command::new("python3")
        .args(["-c", "import sys; print(sys.executable, end='')"])
        .output()
        .unwrap();
    String::from_utf8(found.stdout).unwrap()
});

/// The exit code, stdout and stderr.
fn filotto(arguments: &[&str]) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_filotto"))
        .args(arguments)
        .output()
        .unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), stdout, stderr)
}

fn judge(options: &[&str], fault: &[&str]) -> (i32, String) {
    let (code, stdout, stderr) = filotto(
        &[
            &["judge"],
            options,
            &["--", &PYTHON, "-S", "tests/judge/solution.py"],
            fault,
        ]
        .concat(),
    );
    assert_eq!(stderr, "");
    (code, stdout)
}

/// Checks that the fault is caught, and that the saved script is short, valid and the one that was shown.
fn assert_caught(options: &[&str], fault: &[&str], expected: &str) {
    let saved = tempfile::NamedTempFile::new().unwrap();
    let path = saved.path().to_str().unwrap();
    let (code, report) = judge(&[options, &["--save", path]].concat(), fault);
    assert!(
        code == 1 && report.contains(expected),
        "{fault:?} gave {code}:\n{report}"
    );
    let script = std::fs::read_to_string(path).unwrap();
    let shown: String = script.lines().map(|line| format!("  {line}\n")).collect();
    assert!(
        script.lines().count() < 15 && report.contains(&format!("Script:\n{shown}\n")),
        "{fault:?}:\n{report}"
    );
    assert_eq!(filotto(&[path]).0, 0);
}

#[test]
fn a_right_solution_passes_with_every_option() {
    assert_eq!(
        judge(&[], &[]),
        (
            0,
            "The outputs agree. Scripts: 40. Commands: 20619.\n".into()
        )
    );
    assert_eq!(judge(&["--strict", "--large", "--runs", "20"], &[]).0, 0);
}

#[test]
fn the_default_run_catches_faults_of_rows_and_stones() {
    for (fault, expected) in [
        ("overwrites", "Wrong answer."),
        ("keeps-stones", "Wrong answer."),
        ("byte-players", "Wrong answer."),
        ("keeps-wins", "has no row of 5 or more."),
        ("one-diagonal", "has a row of 3 from"),
        ("exactly-h", "has a row of 4 from"),
        ("sorts-as-text", "Lists go by x, then y, as numbers."),
        ("repeats", "is listed more than once."),
    ] {
        assert_caught(&[], &[fault], expected);
    }
}

#[test]
fn the_default_run_catches_faults_of_blocks_and_good_cells() {
    for (fault, expected) in [
        ("no-corners", "is missing: player 1 would make a row of 3"),
        ("one-colour-blocks", "is missing: player"),
        ("no-gaps", "is missing: player"),
        ("good-is-not-bad", "is missing: player"),
        ("never-splits", "but with no stone of this block."),
        ("touching-is-enough", "but with no stone of this block."),
        ("far-edge", "is extra: it is off the board."),
    ] {
        assert_caught(&[], &[fault], expected);
    }
}

#[test]
fn what_the_exam_leaves_open_counts_only_on_request() {
    for (option, fault) in [
        ("--strict", "echoes-free-t"),
        ("--strict", "loose-spacing"),
        ("--large", "32-bit"),
    ] {
        assert_eq!(judge(&["--runs", "15"], &[fault]).0, 0, "{fault}");
        assert_caught(&[option], &[fault], "Wrong answer.");
    }
}

#[test]
fn crashes_and_endless_output_are_verdicts_of_their_own() {
    assert_caught(&[], &["crashes"], "KeyError: 'no such stone'");
    assert_caught(&[], &["aborts"], "Crash: the program ended with signal");
    assert_caught(&[], &["babbles"], "Endless output");
}

#[cfg(target_os = "linux")]
fn processes_with(mark: &str) -> usize {
    let processes = std::fs::read_dir("/proc").unwrap();
    let commands = processes
        .filter_map(|entry| std::fs::read_to_string(entry.ok()?.path().join("cmdline")).ok());
    commands.filter(|command| command.contains(mark)).count()
}

#[cfg(target_os = "linux")]
#[test]
fn a_time_out_leaves_no_process_behind() {
    let mark = format!("timed-out-{}", std::process::id());
    assert_caught(&["--timeout", "2"], &["hangs", &mark], "Time-out");
    assert_eq!(processes_with(&mark), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn an_interruption_leaves_no_process_behind() {
    use rustix::process::{Pid, Signal, kill_process};

    let mark = format!("interrupted-{}", std::process::id());
    let arguments = [
        "judge",
        "--timeout",
        "600",
        "--",
        &PYTHON,
        "tests/judge/solution.py",
        "hangs",
        &mark,
    ];
    let mut judge = Command::new(env!("CARGO_BIN_EXE_filotto"))
        .args(arguments)
        .spawn()
        .unwrap();
    // The judge, the solution, and the two that it starts.
    while processes_with(&mark) < 4 {
        assert_eq!(judge.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    kill_process(Pid::from_child(&judge), Signal::INT).unwrap();
    assert_eq!(
        (judge.wait().unwrap().code(), processes_with(&mark)),
        (Some(2), 0)
    );
}

#[test]
fn what_cannot_run_exits_with_2() {
    let cases: [(&[&str], &str); 4] = [
        (
            &["judge", "--", "./no-such-program"],
            "cannot run ./no-such-program",
        ),
        (&["judge"], "<PROGRAM>"),
        (
            &["judge", "--timeout", "0", "--", "true"],
            "expected a number of seconds above 0",
        ),
        (&["gen", "--win-length", "2"], "h is 2"),
    ];
    for (arguments, cause) in cases {
        let (code, stdout, stderr) = filotto(arguments);
        assert!(
            code == 2 && stdout.is_empty() && stderr.contains(cause),
            "{arguments:?}: {stderr}"
        );
    }
}

#[test]
fn a_seed_gives_the_same_script_on_every_platform() {
    let script = filotto(&[
        "gen", "--seed", "7", "--lines", "150", "--strict", "--large",
    ])
    .1;
    assert_eq!(script, include_str!("seed-7.in"));
    assert_ne!(
        script,
        filotto(&[
            "gen", "--seed", "8", "--lines", "150", "--strict", "--large"
        ])
        .1
    );
}

#[test]
fn the_worked_example_in_the_manual_is_what_the_judge_prints() {
    assert!(
        include_str!("../../docs/guide/checking-a-solution.md")
            .contains(&judge(&[], &["touching-is-enough"]).1)
    );
}

#[test]
fn an_exit_status_alone_is_only_remarked_on() {
    let (code, report) = judge(&["--runs", "2"], &["exits-with-3"]);
    assert!(
        code == 0 && report.contains("exit status: 3, which only --strict"),
        "{report}"
    );
    assert_caught(
        &["--strict"],
        &["exits-with-3"],
        "Crash: the program ended with exit status: 3",
    );
    assert_caught(&[], &["exits-with-3+no-gaps"], "Wrong answer.");
    assert_caught(&[], &["exits-with-3+no-finish"], "Crash");
}

#[cfg(target_os = "linux")]
#[test]
fn a_process_that_the_shell_hands_down_is_left_alive() {
    let line = r#"exec "$0" judge --runs 3 -- "$0" > >(cat)"#;
    let output = Command::new("bash")
        .args(["-c", line, env!("CARGO_BIN_EXE_filotto")])
        .output()
        .unwrap();
    assert!(output.stdout.starts_with(b"The outputs agree."));
}

#[test]
fn ones_own_scripts_take_the_place_of_the_random_ones() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        let path = folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        path.to_str().unwrap().to_owned()
    };
    let own = write(
        "own.in",
        "\u{feff}# gaps\r\nc 9 2 4\r\ni 2 0 0\r\ni 1 1 1\r\ni 1 3 1\r\ns 1",
    );
    assert_eq!(
        judge(&["--script", &own], &["repeats"]).1,
        "The outputs agree. Scripts: 1. Commands: 6.\n"
    );
    assert!(
        judge(&["--script", &own, "--runs", "2"], &[])
            .1
            .contains("Scripts: 3.")
    );
    assert_caught(
        &["--script", &own],
        &["no-gaps"],
        &format!("Shrunk from {own}."),
    );
    for (text, cause) in [
        ("c 9 2 4\nv 3", "bad.in: line 2"),
        ("# empty", "it makes no board"),
    ] {
        let (code, _, stderr) =
            filotto(&["judge", "--script", &write("bad.in", text), "--", "true"]);
        assert!(code == 2 && stderr.contains(cause), "{stderr}");
    }
}

#[test]
fn a_failure_comes_as_json_and_as_the_file_that_the_page_opens() {
    let saved = tempfile::NamedTempFile::new().unwrap();
    let path = saved.path().to_str().unwrap();
    let (code, json) = judge(&["--json", "--save-failure", path], &["touching-is-enough"]);
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!((code, &json["verdict"]), (1, &"wrong".into()));
    assert_eq!(json["failure"]["line"], 5);
    assert_eq!(json["failure"]["output"], "t 4 4\n3 3\nf\n");
    assert_eq!(
        std::fs::read_to_string(path).unwrap(),
        include_str!("../formats/failure-1.json")
    );

    let json: serde_json::Value =
        serde_json::from_str(&judge(&["--json", "--runs", "2"], &[]).1).unwrap();
    assert_eq!(
        (&json["verdict"], &json["scripts"]),
        (&"ok".into(), &2.into())
    );
}

#[cfg(unix)]
#[test]
fn each_run_has_a_new_folder_in_which_relative_paths_work() {
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("work");
    std::fs::create_dir(&folder).unwrap();
    for place in [parent.path(), &folder] {
        std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_filotto"), place.join("solution")).unwrap();
    }
    let script = "mkdir scratch && test ! -s left.txt && echo x >>left.txt && ./solution";
    std::fs::write(folder.join("run.sh"), script).unwrap();
    std::fs::write(folder.join("left.txt"), "").unwrap();
    for command in [
        &["./solution"][..],
        &["../solution"],
        &["sh", "run.sh"],
        &["sh", "-c", "exec ../solution"],
    ] {
        let output = Command::new(env!("CARGO_BIN_EXE_filotto"))
            .args(["judge", "--runs", "2", "--"])
            .args(command)
            .current_dir(&folder)
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
    }
    assert!(!folder.join("scratch").exists());
}
