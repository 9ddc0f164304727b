//! `filotto arena`, with levels, the sample bots, an engine, and programs that misbehave.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use super::{PYTHON, filotto};

const FILOTTO: &str = env!("CARGO_BIN_EXE_filotto");

/// `options` are parted by spaces.
fn arena(options: &str, players: &[&str]) -> Value {
    let options = Vec::from_iter(options.split(' '));
    let (code, stdout, stderr) = filotto(&[&["arena", "--json"], &options[..], players].concat());
    assert_eq!(code, 0, "{stderr}");
    serde_json::from_str(&stdout).unwrap()
}

fn games(report: &Value) -> &[Value] {
    report["games"].as_array().unwrap()
}

fn python(folder: &Path, name: &str, source: &str) -> String {
    let path = folder.join(name);
    fs::write(&path, source).unwrap();
    format!("{} -S {}", *PYTHON, path.display())
}

#[test]
fn the_sample_bots_play_a_team_game_that_the_review_opens() {
    let folder = tempfile::tempdir().unwrap();
    let in_c = folder.path().join("bot");
    let flags = ["-Wall", "-Wextra", "-Werror", "docs/samples/bot.c", "-o"];
    assert!(
        Command::new("cc")
            .args(flags)
            .arg(&in_c)
            .status()
            .unwrap()
            .success()
    );
    let in_python = format!("{} -S docs/samples/bot.py", *PYTHON);
    let saved = folder.path().join("games");
    let options = format!(
        "--preset 5 --games 5 --time 5000 --save {}",
        saved.display()
    );
    let report = arena(
        &options,
        &[
            in_c.to_str().unwrap(),
            &in_python,
            "level:2",
            "level:2",
            "level:1",
        ],
    );

    for (index, game) in games(&report).iter().enumerate() {
        assert_eq!(game["faults"], json!([]));
        assert_eq!(game["teams"], json!([0, 1, 0, 1, 0]));
        assert_eq!(game["seats"][0], index);
        let mut movers = game["movers"]
            .as_array()
            .unwrap()
            .iter()
            .zip([0, 1, 2, 3, 4, 1, 0]);
        assert!(movers.all(|(mover, expected)| mover == expected), "{game}");
        assert_eq!(game["places"][0], game["places"][4]);
    }
    let record = saved.join("game-0001.json");
    let (_, review, _) = filotto(&["review", "--time", "0", "--json", record.to_str().unwrap()]);
    let review: Value = serde_json::from_str(&review).unwrap();
    let count = |game: &Value| game["moves"].as_array().unwrap().len();
    assert_eq!(count(&review), count(&games(&report)[0]));
    assert_eq!(review["moves"][4]["seat"], 5);
}

#[test]
fn a_program_that_misbehaves_loses_its_game_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    for (source, why) in [
        ("import time; time.sleep(60)", "it was late"),
        ("while True: print('spam ' * 99)", "which is no move"),
        ("while True: print('x' * 9999, end='')", "it "),
        ("raise KeyError('oops')", "KeyError: 'oops'"),
        ("print(99, 0)", "off the board"),
        ("print('0 0\\n0 0')", "which is taken"),
    ] {
        let rude = python(folder.path(), "rude.py", source);
        let start_time = if source.contains("sleep") || source.contains("end=") {
            0.5
        } else {
            20.0
        };
        let options = format!("--game 9,3,4 --games 1 --time 50 --start-time {start_time}");
        let report = arena(&options, &[&rude, "level:2", "level:2"]);
        let game = &games(&report)[0];
        assert!(
            game["faults"][0]["why"].as_str().unwrap().contains(why),
            "{game}"
        );
        assert_eq!(game["places"][0], 3);
        assert_ne!(game["ending"], "fault");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_command_sees_no_other_file_and_an_engine_sees_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let moves = folder.path().join("moves.txt");
    fs::write(&moves, "7,7").unwrap();
    let source = format!("print('OK', open({moves:?}).read(), sep='\\n', flush=True)");
    let reader = python(folder.path(), "reader.py", &source);
    let first_game = |player: &str| games(&arena("--games 1", &[player, "level:2"]))[0].clone();

    let game = first_game(&reader);
    assert!(
        game["faults"][0]["why"]
            .as_str()
            .unwrap()
            .contains("moves.txt"),
        "{game}"
    );
    assert_eq!(
        first_game(&format!("gomocup:{reader}"))["moves"][0],
        json!([7, 7])
    );
}

#[test]
fn an_engine_plays_from_openings_and_in_a_team() {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("filotto");
    fs::hard_link(FILOTTO, &program)
        .or_else(|_| fs::copy(FILOTTO, &program).map(drop))
        .unwrap();
    let engine = format!("gomocup:{} gomocup", program.display());
    let openings = folder.path().join("openings.txt");
    fs::write(&openings, "\u{feff}0,0, 1,0, 1,-1\r\n\r\n").unwrap();
    let quick = ["--time", "5000", "--info", "timeout_turn 20"];

    let options = format!("--game 15,2,5 --games 2 --openings {}", openings.display());
    let report = arena(&options, &[&quick[..], &[&engine, "level:1"]].concat());
    for game in games(&report) {
        assert_eq!(game["opening"][2], json!({"colour": 2, "cell": [8, 6]}));
        assert_eq!(
            (&game["faults"], &game["movers"][0]),
            (&json!([]), &json!(0))
        );
    }
    let players = [&engine, "level:1", "level:2", "level:1", "level:2"];
    let report = arena("--preset 5 --games 1", &[&quick[..], &players].concat());
    assert_eq!(games(&report)[0]["faults"], json!([]));
}

#[test]
fn what_cannot_be_played_is_refused_at_the_start() {
    for (arguments, cause) in [
        ("--preset 17 level:1 level:1", "expected 2 to 16"),
        ("--preset 3 level:1 level:1", "takes 3"),
        (
            "--preset 3 level:1 level:1 gomocup:true",
            "only two players",
        ),
        ("level:1 level:5", "from 1 to 4"),
        ("level:1 ./nobody", "no such program"),
        ("level:1 python3\t-u\tbobb.py", "there is no file bobb.py"),
        (
            "--game 9,2,4 --openings Cargo.toml level:1 level:1",
            "Cargo.toml, line 1",
        ),
    ] {
        let (code, stdout, stderr) = filotto(&Vec::from_iter(
            ["arena"].into_iter().chain(arguments.split(' ')),
        ));
        assert!(
            code == 2 && stdout.is_empty() && stderr.contains(cause),
            "{arguments}: {stderr}"
        );
    }
}

/// The aims are in `docs/internals/groups.md`. So few games leave a wider range for the shares.
#[test]
fn the_presets_stay_fair_and_end_with_a_winner() {
    for (people, colours, least_moves) in [(3, 3, 24), (4, 4, 32), (8, 2, 32)] {
        for (level, count) in [("level:2", 200), ("level:3", 60)] {
            let report = arena(
                &format!("--preset {people} --games {count} --nodes 500"),
                &vec![level; people],
            );
            let mut wins = vec![0; colours];
            let mut lengths = Vec::new();
            for game in games(&report) {
                let firsts =
                    Vec::from_iter((0..colours).filter(|&colour| game["places"][colour] == 1));
                if let [winner] = firsts[..] {
                    wins[winner] += 1;
                }
                lengths.push(game["moves"].as_array().unwrap().len());
            }
            lengths.sort_unstable();
            let about = format!("{people} at {level}: {wins:?}, {lengths:?}");
            let is_fair =
                |&wins: &usize| (0.55..=1.55).contains(&((wins * colours) as f64 / count as f64));
            assert!(wins.iter().all(is_fair), "{about}");
            assert!(10 * wins.iter().sum::<usize>() > 9 * count, "{about}");
            assert!(
                lengths[count / 2] >= least_moves && lengths[count - 1] <= 120,
                "{about}"
            );
        }
    }
}
