//! `filotto grade`, on a class whose files each name the faults to give the Python solution.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use super::PYTHON;

/// Runs in `folder`, and returns the exit code and stdout.
fn grade(folder: &Path, options: &[&str], files: &[(&str, &str)]) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_filotto"));
    command
        .current_dir(folder)
        .arg("grade")
        .args(options)
        .args(cfg!(not(target_os = "linux")).then_some("--unconfined"))
        .arg("--");
    for (name, text) in files {
        std::fs::write(folder.join(name), text).unwrap();
        command.arg(name);
    }
    let output = command.output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
    )
}

#[cfg(unix)]
#[test]
fn one_fault_does_not_hide_another_and_equal_faults_share_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let solution = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/judge/solution.py");
    let run = format!(
        r#"sh -c 'read faults < "$0"; exec "$1" -S "$2" "$faults"' {{}} '{}' '{solution}'"#,
        *PYTHON
    );
    let class = [
        ("right", "", ""),
        ("ada", "overwrites+one-diagonal", "iv"),
        ("bob", "no-finish+crashes+good-is-not-bad", "bef"),
        ("eve", "keeps-stones+no-corners", "ct"),
        ("copy", "one-diagonal+overwrites", "iv"),
        ("dan", "chatters+no-corners", "it"),
        ("fay", "aborts-at-finish+matrix+one-diagonal", "cfv"),
    ];
    let files = class.map(|(name, faults, _)| (name, faults));
    let (code, json) = grade(
        folder.path(),
        &["--json", "--runs", "12", "--run", &run],
        &files,
    );
    let json: Value = serde_json::from_str(&json).unwrap();
    assert_eq!(code, 1);
    for (index, (name, _, wrong)) in class.into_iter().enumerate() {
        let letters = json[index]["letters"].as_object().unwrap();
        let not_ok = letters.iter().filter(|(_, mark)| *mark != "ok");
        assert_eq!(
            String::from_iter(not_ok.map(|(letter, _)| letter.as_str())),
            wrong,
            "{name}: {letters:?}"
        );
        for fault in json[index]["faults"].as_array().unwrap() {
            let script =
                std::fs::read_to_string(folder.path().join(fault["file"].as_str().unwrap()))
                    .unwrap();
            assert!(script.lines().count() < 15 && fault["failure"]["script"] == script);
        }
    }
    assert_eq!(json[2]["letters"]["e"], "crash");
    assert_eq!(json[1]["faults"], json[4]["faults"]);
}

#[cfg(unix)]
#[test]
fn a_failed_build_is_a_verdict_and_a_name_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("exam.in"), "c 9 2 4\nv 1\n").unwrap();
    let prints = |text| format!("#include <stdio.h>\nmain() {{ puts(\"{text}\"); }}\n");
    let files = [
        ("=1+2 $(x).c", &*prints("0\\nf")),
        ("-o, \"b\".c", "not C"),
        ("silent.c", &*prints("f")),
    ];
    let options = ["--build", "cc -ansi {} -o {out}", "--script", "exam.in"];
    let (code, csv) = grade(folder.path(), &[&options[..], &["--csv"]].concat(), &files);
    let rows: Vec<&str> = csv.lines().collect();
    assert_eq!(
        (code, rows[0]),
        (1, "solution,verdict,c,i,e,l,s,t,b,v,f,faults,message")
    );
    assert!(
        rows[1].starts_with("'=1+2 $(x).c,") && !rows[1].contains("build-failed"),
        "{csv}"
    );
    assert!(
        rows[2].starts_with(r#""'-o, ""b"".c",build-failed,untested,"#)
            && rows[2].contains("error:"),
        "{csv}"
    );
    assert!(
        rows[3].contains(",untested,wrong,ok,faults/v-wrong-"),
        "{csv}"
    );

    let table = grade(folder.path(), &options, &files[2..]).1;
    assert!(
        table.contains("silent.c  fail     -  -  -  -  -  -  -  wrong  ok\n"),
        "{table}"
    );
}

#[test]
fn a_file_that_is_no_program_is_a_verdict_too() {
    let folder = tempfile::tempdir().unwrap();
    let (code, table) = grade(folder.path(), &[], &[("notes.py", "print(1)")]);
    assert!(
        code == 1 && table.contains("cannot-run") && table.contains("Passed: 0 of 1."),
        "{table}"
    );
}
