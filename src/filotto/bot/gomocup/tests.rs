use super::*;

#[test]
fn a_limit_or_a_rule_that_cannot_be_read_is_told_in_a_message() {
    let mut brain = Brain::new(Level::Casual, 1, None);
    for key in INFO_KEYS {
        let Reply::Line(line) = brain.hear(&format!("INFO {key} 5s")) else {
            panic!("{key} is passed over");
        };
        assert!(line.starts_with(&format!("MESSAGE {key} ")) && line.ends_with("\"5s\""));
    }
    assert!(matches!(brain.hear("INFO folder C:"), Reply::Nothing));
}

/// The lines are parted by slashes.
fn answers(brain: &mut Brain, lines: &str) -> Vec<String> {
    let answer = |said| match brain.hear(said) {
        Reply::Line(line) => Some(line),
        Reply::Nothing | Reply::Exit => None,
    };
    lines.split('/').filter_map(answer).collect()
}

#[test]
fn it_plays_by_the_rule_whichever_colour_it_has() {
    let six = "2,7,{}/0,0,_/3,7,{}/0,2,_/4,7,{}/0,4,_/6,7,{}/1,7,_/7,7,{}/8,7,_";
    let answer = |rule: u8, first_stone: &str| {
        let stones = six.replace("{}", "1").replace('_', "2");
        let lines = format!("START 15/INFO rule {rule}/BOARD/{first_stone}/{stones}/DONE");
        answers(&mut Brain::new(Level::Master, 1, Some(2000)), &lines).remove(1)
    };
    assert_eq!(answer(0, ""), "5,7");
    assert_ne!(answer(1, ""), "5,7");
    assert_ne!(answer(4, ""), "5,7");
    assert_eq!(answer(4, "14,14,2"), "5,7");
}

#[test]
fn swap2_is_opened_and_answered_and_the_game_goes_on() {
    let mut brain = Brain::new(Level::Master, 1, Some(5000));
    let mut hear = |lines: &str| answers(&mut brain, lines).pop().unwrap();
    assert_eq!(
        hear("START 15/INFO rule 1/SWAP2BOARD/DONE")
            .split(' ')
            .count(),
        3
    );
    assert_eq!(hear("SWAP2BOARD/7,7/0,0/8,7/DONE"), "SWAP");
    assert!(hear("TURN 0,5").contains(','));
    assert_eq!(
        hear("SWAP2BOARD/7,7,1/0,0,2/8,7,1/0,14,2/8,8,1/DONE"),
        "SWAP"
    );
    assert_eq!(
        hear("SWAP2BOARD/0,0/7,7/14,14/DONE").matches(',').count(),
        1
    );
    assert_eq!(
        hear("SWAP2BOARD/7,7/DONE"),
        "ERROR SWAP2BOARD expects 0, 3 or 5 stones, but found 1"
    );
}

#[test]
fn the_forbidden_cells_are_those_of_whoever_started_while_they_are_to_move() {
    let mut brain = Brain::new(Level::Casual, 1, None);
    let mut hear = |lines: &str| answers(&mut brain, lines);
    let board = "yxboard/5,7,2/0,0,1/6,7,2/0,2,1/7,5,2/0,4,1/7,6,2/0,6,1/done";
    assert_eq!(
        hear(&format!("START 15/{board}/yxshowforbid")),
        ["OK", "FORBID ."]
    );
    assert_eq!(hear("INFO rule 2/YXSHOWFORBID"), ["FORBID 0707."]);
    assert_eq!(hear("TAKEBACK 0,6/YXSHOWFORBID"), ["OK", "FORBID ."]);
}

#[test]
fn the_clock_runs_from_the_first_line_of_a_board() {
    let mut brain = Brain::new(Level::Casual, 1, None);
    for line in ["START 15", "INFO timeout_match 60000", "BOARD", "7,7,2"] {
        brain.hear(line);
    }
    brain.reading_board.as_mut().unwrap().heard_at -= Duration::from_secs(10);
    brain.hear("DONE");
    assert!(brain.limits.time_left.unwrap() <= Duration::from_secs(50));
}
