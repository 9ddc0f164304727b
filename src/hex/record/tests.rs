use super::*;
use crate::play::{Ending, Illegal};

const VERSION_1: &str = include_str!("../../../tests/formats/hex-1.json");
const VERSION_2: &str = include_str!("../../../tests/formats/hex-2.json");
const EDITS: &str = include_str!("../../../tests/formats/hex-2-edits.json");

fn json_of(game: &Game) -> String {
    Record::of(game).to_json()
}

fn winner(game: &Game) -> Option<Player> {
    game.outcome()?.winner()
}

#[test]
fn the_sample_of_version_1_opens_whole() {
    let mut game = load(VERSION_1).unwrap();
    assert_eq!(game.title, "Sample <b>");
    assert_eq!(game.seats.bot(2), Some(Level::Middle.number()));
    assert_eq!(game.position().to_string(), ".../..o/...");
    assert_eq!(game.turn(), Player::FIRST);
    game.go_to(game.history().tip());
    assert_eq!(game.position().to_string(), "xxx/..o/...");
    assert_eq!(winner(&game), Some(Player::FIRST));
    let late_move = Move::Stone(0, 0);
    assert_eq!(game.play(late_move), Err(Illegal::Over));
}

#[test]
fn the_sample_of_version_2_is_that_of_version_1_with_a_branch() {
    let mut game = load(VERSION_1).unwrap();
    game.go_to(StepId(1));
    game.play(Move::Stone(1, 1)).unwrap();
    game.go_to(StepId(2));
    assert_eq!(json_of(&game), VERSION_2.trim_end());
    let reopened = load(VERSION_2).unwrap();
    assert_eq!(json_of(&reopened), VERSION_2.trim_end());
}

#[test]
fn the_sample_of_a_contest_opens_whole() {
    let json = include_str!("../../../tests/formats/hex-2-contest.json");
    let game = load(json).unwrap();
    // It gains the mark of the line that was played.
    let fields = json.trim_end().strip_suffix('}').unwrap();
    let marked = format!(r#"{fields},"variations":{{"played":2}}}}"#);
    assert_eq!(json_of(&game), marked);
    assert_eq!(winner(&game), Some(Player::FIRST));
}

#[test]
fn points_that_were_granted_before_any_game_are_written_again() {
    let terms = r#""terms":{"score":{"games":0,"points":[1,0]}},"history":"#;
    let json = VERSION_2.trim_end().replace(r#""history":"#, terms);
    assert_eq!(json_of(&load(&json).unwrap()), json);
}

#[test]
fn impossible_records_are_refused_by_their_step() {
    let newer = OpenError::Unreadable(Unreadable::Newer(4));
    for (right, wrong, error) in [
        (r#""swap":true"#, r#""swap":false"#, OpenError::Step(2)),
        ("[3,3]", "[2,3]", OpenError::Step(5)),
        ("[3,2]", "[4,2]", OpenError::Step(3)),
        ("[2,2]", "[1,2]", OpenError::Step(6)),
        (r#""step":"swap""#, r#""step":"start""#, OpenError::Step(2)),
        (r#""size":3"#, r#""size":21"#, OpenError::Size(21)),
        (r#""shown":2"#, r#""shown":7"#, OpenError::History),
        (r#""parent":1"#, r#""parent":6"#, OpenError::History),
        (r#""version":2"#, r#""version":4"#, newer),
    ] {
        let opened = load(&VERSION_2.replace(right, wrong));
        assert_eq!(opened.err(), Some(error), "{wrong}");
    }
}

#[test]
fn the_sample_with_idle_edits_and_reopened_exits_opens_whole() {
    let game = load(EDITS).unwrap();
    assert_eq!(json_of(&game), EDITS.trim_end());
    assert_eq!(game.position().to_string(), "..x/xo./o..");
    assert_eq!(
        (game.turn(), game.is_over()),
        (Side::Second.player(), false)
    );
}

#[test]
fn the_sample_of_a_draw_opens_whole() {
    let json = include_str!("../../../tests/formats/hex-2-draw.json");
    let game = load(json).unwrap();
    assert_eq!(json_of(&game), json.trim_end());
    assert_eq!(
        (game.outcome().unwrap().ending, winner(&game)),
        (Ending::Declared, None)
    );
    assert!(game.is_over());
}

#[test]
fn the_sample_of_teams_opens_whole() {
    let json = include_str!("../../../tests/formats/hex-3-teams.json");
    let game = load(json).unwrap();
    assert_eq!(json_of(&game), json);
    assert_eq!((game.seat_count(), game.seat_to_move()), (3, 3));
}

/// Stored reviews and sessions name positions by these.
#[test]
fn positions_keep_the_ids_that_the_releases_gave_them() {
    let ids = |json| {
        let game = load(json).unwrap();
        let history = game.history();
        Vec::from_iter(history.ids().map(|id| history.position_id(id).to_string()))
    };
    assert_eq!(
        ids(VERSION_2),
        [
            "a71927be1cc5b0c3",
            "fbc7f141be016194",
            "0066a66c32e40e0a",
            "53f730095f7f8c6b",
            "d2645bad2b0ffeff",
            "3e4aded10867259d",
            "a3e476a7aa54509e"
        ]
    );
    assert_eq!(
        ids(EDITS),
        [
            "a71927be1cc5b0c3",
            "fbc7f141be016194",
            "c417df6afb1a0d08",
            "5a846a509789f46d",
            "1a51d745dd3df991",
            "1c85a84d9042c3cb",
            "b738ebecce45fb09",
            "075b2319257425fb",
            "621c67225f75d84a",
            "ef496b8ce4a862d6",
            "bb4aa92d97677904",
            "4b03221b0c1ed464",
            "1225dd4d9b8f77f2",
            "05f16644a4a838f3",
            "878f50d927a794b8"
        ]
    );
}
