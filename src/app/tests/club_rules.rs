//! Exact rows, Renju and swap2, at one screen, in records and at a table.

use super::fake_server::Party;
use super::live::{ask, setup};
use super::{FakeTab, file, filotto, tap};
use crate::app::filotto::{FilottoPage, NewGame, Study};
use crate::app::game::{LineUp, PageRules, PlayAction, notations};
use crate::app::live::TableRequest;
use crate::app::{FileAction, Notice, Travel};
use crate::filotto::{Preset, RowRule, Variant};
use crate::live::Setup;
use crate::notation::Reading;
use crate::play::{Move, Terms, TimeControl};
use crate::review::Review;
use crate::{Cell, Player};

/// After these, Black's 7,7 is a double three.
const BEFORE_A_FOUL: [(u64, u64); 8] = [
    (5, 7),
    (0, 0),
    (6, 7),
    (0, 2),
    (7, 5),
    (0, 4),
    (7, 6),
    (0, 6),
];

fn start(rules: Variant, line_up: LineUp, clock: Option<TimeControl>) -> FakeTab<FilottoPage> {
    let mut tab = filotto();
    tab.act(NewGame {
        rules,
        starter: Player::FIRST,
        line_up,
        terms: Terms::new(false, clock),
    });
    tab
}

fn between_people(preset: Preset) -> FakeTab<FilottoPage> {
    let mut tab = start(preset.rules(), LineUp::default(), None);
    tab.act(PlayAction::Rename(1, "Ada".into()));
    tab.act(PlayAction::Rename(2, "Bea".into()));
    tab
}

fn through_a_link(tab: &mut FakeTab<FilottoPage>) -> FakeTab<FilottoPage> {
    tab.reload();
    tab.act(FileAction::Share);
    let mut friend = filotto();
    friend.act(FileAction::OpenLink(Ok(tab.link.clone().unwrap())));
    friend
}

#[test]
fn six_in_a_row_do_not_win_but_five_of_them_do() {
    let rules = Variant::new(Preset::Gomoku.shape(), RowRule::Exact, false).unwrap();
    let mut tab = start(rules, LineUp::default(), None);
    for x in [0, 1, 2, 4, 5, 3] {
        tab.act(tap(x, 0));
        tab.act(tap(2 * x, 9));
    }
    assert!(!through_a_link(&mut tab).model.document().is_over());
    tab.run("v 1\n");
    assert_eq!(tab.output(), "1\n");
    tab.run("e 5 0\n");
    assert_eq!(tab.banner().player, Some(Player::FIRST));
    tab.act(Travel::Undo);
    assert!(!tab.model.document().is_over());
}

#[test]
fn a_person_is_stopped_before_a_foul_and_two_passes_draw() {
    let mut tab = between_people(Preset::Renju);
    assert_eq!(tab.model.document().moves_on_offer().count(), 0);
    BEFORE_A_FOUL
        .into_iter()
        .for_each(|(x, y)| tab.act(tap(x, y)));
    assert_eq!(tab.model.scene().forbidden_cells(), [Cell::new(7, 7)]);
    tab.act(tap(7, 7));
    assert!(
        tab.notice()
            .ends_with("forbidden to Black: it makes two open threes at once.")
    );
    assert_eq!(tab.model.document().board().stone_count(), 8);

    tab.act(PlayAction::Move(Move::Pass));
    assert_eq!(tab.model.names().announcement(), "Ada passes. Bea to move.");
    let sgf = notations(&tab.model.shell).remove(0).1;
    assert!(sgf.contains("RU[Renju]") && sgf.contains(";B[]"), "{sgf}");
    tab.act(PlayAction::Move(Move::Pass));
    let friend = through_a_link(&mut tab);
    assert_eq!(
        friend.model.names().why_it_ended().unwrap(),
        "Both players have passed"
    );
    tab.act(Travel::Undo);
    tab.act(tap(7, 7));
    assert_eq!(tab.model.names().mover(), "Ada");
}

#[test]
fn a_foul_in_a_record_loses_and_is_the_losing_move() {
    let mut tab = filotto();
    tab.act(file(
        "game.psq",
        include_str!("../../../tests/records/psq-renju-overline.psq"),
    ));
    assert_eq!(tab.notice(), "");
    let friend = through_a_link(&mut tab);
    let banner = friend.banner();
    assert_eq!(
        (&*banner.sentence, &*banner.reason.unwrap()),
        (
            "beta.zip wins",
            "alpha.zip makes a foul: six or more in a row"
        )
    );
    let review = Review::of(friend.model.document()).unwrap();
    let (_, foul) = review.moves().next_back().unwrap();
    assert!(
        foul.evaluation
            .as_ref()
            .unwrap()
            .is_proven_win_for(Player::new(2).unwrap())
    );
}

#[test]
fn swap2_gives_each_turn_and_each_colour_to_the_right_person() {
    let stone = |x| Move::Stone(x, x);
    for (choices, movers, black) in [
        (vec![stone(3)], "Bea Ada", "Ada"),
        (vec![Move::Swap, stone(3)], "Bea Ada Bea", "Bea"),
        (
            vec![Move::AddTwo, stone(3), stone(4), stone(5)],
            "Bea Bea Bea Ada Bea",
            "Bea",
        ),
        (
            vec![Move::AddTwo, stone(3), stone(4), Move::Swap, stone(5)],
            "Bea Bea Bea Ada Bea Ada",
            "Ada",
        ),
    ] {
        let mut tab = between_people(Preset::Standard);
        let mut seen = Vec::new();
        for chosen in [0, 1, 2].map(stone).into_iter().chain(choices) {
            seen.push(tab.model.names().mover());
            tab.act(PlayAction::Move(chosen));
            tab.reload();
        }
        seen.push(tab.model.names().mover());
        assert_eq!(seen.join(" "), format!("Ada Ada Ada {movers}"));
        assert_eq!(through_a_link(&mut tab).name_at(1), black);
        let game = tab.model.document();
        assert_eq!(
            game.history().number(game.history().shown()) as u64,
            game.board().stone_count()
        );
        assert!(
            notations(&tab.model.shell)[1]
                .1
                .starts_with("[Rules \"Standard\"] a1b2c3")
        );
        let sgf = notations(&tab.model.shell).remove(0).1;
        assert!(sgf.contains(&format!("RU[Standard]PB[{black}]")), "{sgf}");
        assert_eq!(tab.model.document().moves_on_offer().count(), 0);
    }
}

#[test]
fn a_swap_takes_the_clock_and_the_score_along_and_the_other_opens_the_rematch() {
    let mut tab = start(
        Preset::Standard.rules(),
        LineUp::default(),
        Some(TimeControl::minutes(1, 0)),
    );
    tab.act(PlayAction::Rename(1, "Ada".into()));
    tab.act(tap(0, 0));
    tab.wait(10_000.0);
    tab.play(&[1, 2]);
    tab.act(PlayAction::Move(Move::Swap));
    let left = [1, 2].map(|player| tab.model.document().time_left(Player::new(player).unwrap()));
    assert_eq!(left.map(|left| left.unwrap().div_ceil(1000)), [60, 50]);
    tab.act(PlayAction::Resign);
    assert_eq!(tab.banner().sentence, "Player 2 wins");
    assert_eq!(
        [1, 2].map(|seat| tab.model.document().score().points_of(seat)),
        [0, 1]
    );
    tab.act(PlayAction::Rematch);
    assert_eq!(tab.name_at(2), "Ada");
    assert_eq!(
        [1, 2].map(|seat| tab.model.document().score().points_of(seat)),
        [1, 0]
    );
}

#[test]
fn a_bot_answers_an_opening_and_undo_goes_back_before_its_choice() {
    let mut tab = start(Preset::Standard.rules(), LineUp::against(3), None);
    for (x, y) in [(7, 7), (0, 0), (8, 7)] {
        assert!(tab.searches.is_empty());
        tab.act(tap(x, y));
    }
    tab.answer_search();
    tab.wait(1000.0);
    assert_eq!(tab.model.document().seats_of(Player::FIRST), [2]);
    assert_eq!(tab.model.document().seat_to_move(), 1);
    tab.act(Travel::Undo);
    assert_eq!(tab.model.document().board().stone_count(), 2);
    assert_eq!(tab.model.document().seat_to_move(), 1);
}

#[test]
fn a_file_of_many_games_and_a_list_without_a_rule_offer_a_choice() {
    let mut tab = filotto();
    tab.act(file(
        "club.sgf",
        "(;GM[4]SZ[15]PB[A]PW[B];B[hh])(;GM[4]SZ[15]RU[4]PB[C]PW[D];B[aa])",
    ));
    let Some(Notice::Readings(readings)) = tab.model.shell.screen.notice() else {
        panic!("{}", tab.notice());
    };
    assert_eq!(readings.games.players, [["A", "B"], ["C", "D"]]);
    tab.act(FileAction::Reread(Reading {
        game: 1,
        ..Reading::default()
    }));
    assert_eq!(
        (tab.name_at(1), tab.model.document().rules()),
        ("C".into(), Preset::Renju.rules())
    );

    tab.act(file(
        "bad.sgf",
        "(;GM[4]SZ[15];B[hh];W[hh])(;GM[4]SZ[15]PB[E];B[aa])",
    ));
    assert!(tab.notice().contains("move 2"));
    tab.act(FileAction::Reread(Reading {
        game: 1,
        ..Reading::default()
    }));
    assert_eq!(tab.name_at(1), "E");

    tab.act(file("list.txt", "f8 a1 g8 a3 h6 a5 h7 a7 h8"));
    assert!(!tab.model.document().is_over());
    tab.act(FileAction::Reread(Reading {
        row_rule: Some(RowRule::Renju),
        ..Reading::default()
    }));
    assert_eq!(tab.banner().sentence, "Player 2 wins");
}

#[test]
fn the_stored_samples_open_under_their_rules() {
    let opened = |json| {
        let mut tab = filotto();
        tab.act(file("game.json", json));
        let describe = Variant::describe(tab.model.document()).replace('\u{a0}', " ");
        format!("{describe}: {}", tab.model.names().announcement())
    };
    assert_eq!(
        opened(include_str!("../../../tests/formats/record-4-swap2.json")),
        "15 × 15 · 2 players · exactly 5 · swap2: Ada takes Black. Bea to move."
    );
    assert_eq!(
        opened(include_str!("../../../tests/formats/record-4-renju.json")),
        "15 × 15 · 2 players · Renju: Bea passes. Ada to move."
    );
    assert_eq!(
        opened(include_str!(
            "../../../tests/formats/record-2-other-rules.json"
        )),
        "15 × 15 · 2 players · 5 in a row · played as Renju: alpha.zip loses the game. beta.zip wins."
    );
}

#[test]
fn at_a_table_the_opener_places_three_stones_and_the_other_may_take_black() {
    let swap2 = Setup {
        rule: RowRule::Exact,
        swap2: true,
        ..setup(15, 2, 5)
    };
    let mut party: Party<Study> = Party::seated(swap2, &["Ada", "Bea"]);
    (0..3).for_each(|x| party.act(0, tap(x, 0)));
    party.act(1, PlayAction::Move(Move::Swap));
    assert_eq!(party.clients[0].status(), "Your turn");
    party.act(0, tap(9, 9));
    assert_eq!(
        party.clients[1]
            .tab
            .model
            .document()
            .board()
            .owner(Cell::new(9, 9)),
        Player::new(2)
    );
    party.act(0, PlayAction::Resign);
    assert_eq!(party.clients[0].status(), "Bea wins");
    party.act(1, ask(TableRequest::Rematch { shuffle: false }));
    assert_eq!(party.clients[1].status(), "Your turn");
}

#[test]
fn at_a_table_black_cannot_foul_and_may_pass() {
    let renju = Setup {
        rule: RowRule::Renju,
        ..setup(15, 2, 5)
    };
    let mut party: Party<Study> = Party::seated(renju, &["Ada", "Bea"]);
    for (index, (x, y)) in BEFORE_A_FOUL.into_iter().enumerate() {
        party.act(index % 2, tap(x, y));
    }
    party.act(0, tap(7, 7));
    assert!(party.clients[0].tab.notice().contains("forbidden"));
    party.act(0, PlayAction::Move(Move::Pass));
    assert_eq!(party.clients[1].status(), "Your turn");
    assert_eq!(
        party.clients[1].tab.model.document().board().stone_count(),
        8
    );
}

#[test]
fn the_same_stones_under_another_rule_are_another_position() {
    let position = |preset| {
        between_people(preset)
            .model
            .document()
            .history()
            .shown_position()
    };
    assert_ne!(position(Preset::Gomoku), position(Preset::Renju));
    assert_ne!(position(Preset::Standard), position(Preset::Renju));
}
