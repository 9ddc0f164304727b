//! The rule that a record names, and RIF.

use super::*;
use crate::filotto::RowRule::{Exact, Freestyle, Renju};

const DATABASE: &str = r#"<?xml version="1.0"?>
<database><!-- &copy; <game > -->
<rules><rule id="1" name="RIF" category="1"><info>A &lt; B</info></rule><rule id="2" name="Gomoku - Swap 2" category="2" /></rules>
<players><player id="7" name="Ada" surname="O&apos;Neil" /><player id="8" surname="B&#233;a &amp; co" /></players>
<tournaments><tournament id="1" name="Cup" start="2020-01-02" /></tournaments>
<games>
<game id="1" tournament="1" round="F2" rule="1" black="7" white="8" bresult="0.5" alt="i8" swap="R"><move>h8 h9 h7</move></game>
<game id="2" rule="2" black="8" white="7" bresult="0">
<move>a1 b2</move><info>Adjourned</info></game>
</games></database>"#;

#[test]
fn a_rule_is_known_by_its_name_or_its_number() {
    for (name, row_rule, other) in [
        ("0", Freestyle, None),
        ("Gomoku", Freestyle, None),
        ("Free-style", Freestyle, None),
        ("1", Exact, None),
        ("Gomoku swap2", Exact, None),
        ("STANDARD", Exact, None),
        ("4", Renju, None),
        ("RIF", Renju, None),
        ("Free Renju", Renju, None),
        ("Soosyrv-8", Renju, None),
        ("Caro", Freestyle, Some("Caro")),
    ] {
        let game = gomoku(&format!("(;GM[4]SZ[15]RU[{name}];B[hh])"));
        let again = gomoku(&Notation::Sgf.write(&game).unwrap());
        for game in [game, again] {
            assert_eq!(
                (game.rules().row_rule, game.terms.other_rules.as_deref()),
                (row_rule, other)
            );
        }
    }
    let too_large = open::<Variant>("(;GM[4]SZ[30]RU[Renju];B[hh])").err();
    assert_eq!(too_large, Some(Error::Size { size: 30, most: 26 }));
}

#[test]
fn a_game_of_rif_alone_is_renju() {
    let game = gomoku(&sample("game.rif"));
    assert_eq!(
        (game.rules().row_rule, game.outcome().unwrap().ending),
        (Renju, Ending::Stones)
    );
    assert_eq!(winning_side(&game), Some(Side::First));
}

#[test]
fn a_database_gives_each_game_its_players_rule_and_result() {
    let numbered = |game| read(DATABASE, Reading { game, ..ANY });
    let mut first = numbered(0).unwrap();
    assert_eq!(
        first.games.players,
        [["Ada O'Neil", "Béa & co"], ["Béa & co", "Ada O'Neil"]]
    );
    assert_eq!(
        (first.row_rule, first.fact("EV"), first.fact("RO")),
        (Renju, Some("Cup"), Some("F2"))
    );
    assert_eq!(first.remarks, [Remark::OneOfMany(1, 2)]);
    assert_eq!(
        replay::<Variant>(&mut first)
            .unwrap()
            .outcome()
            .unwrap()
            .winner(),
        None
    );

    let mut second = numbered(1).unwrap();
    assert_eq!(
        (second.row_rule, second.fact("GC")),
        (Exact, Some("Adjourned"))
    );
    assert_eq!(
        winning_side(&replay::<Variant>(&mut second).unwrap()),
        Some(Side::Second)
    );
    assert_eq!(numbered(2).err(), Some(Error::NoSuchGame(2)));
}

#[test]
fn a_damaged_database_says_what_is_wrong() {
    let why = |text: &str| open::<Variant>(text).err().unwrap();
    assert_eq!(
        why(&DATABASE.replace("id=\"7\"", "id=7")),
        Error::XmlSyntax(4)
    );
    assert_eq!(why(DATABASE.split(" b2").next().unwrap()), Error::CutOff);
    assert!(matches!(
        why(&DATABASE.replace("h9", "z9")),
        Error::OffBoard(Place::Move(2), _)
    ));
}

#[test]
fn two_passes_end_a_game_of_renju() {
    let mut transcript = read("[Rules \"Renju\"] h8 i9 g7 pass pass j9", ANY).unwrap();
    let game = replay::<Variant>(&mut transcript).unwrap();
    assert_eq!(game.outcome().unwrap().ending, Ending::Declared);
    assert!(transcript.remarks.contains(&Remark::MovesAfterEnd(1)));
}
