//! A game has one outcome, which the banner, the score, the list of games and the exports all show.

use super::contest::{ONE_MINUTE, contest, listed};
use super::{FakeTab, file, filotto, hex_game, tap};
use crate::app::filotto::FilottoPage;
use crate::app::game::{GamePage, PlayAction, Specifics, notations};
use crate::app::review::ReviewAction;
use crate::app::{Document, Form, ScreenAction, Travel};
use crate::notation::Notation;

/// The first player wins along the bottom row.
const WON_BY_FIRST: [u64; 9] = [0, 9, 1, 10, 2, 11, 3, 12, 4];

impl<S: Specifics> FakeTab<GamePage<S>> {
    fn points(&self) -> [u32; 2] {
        let score = self.model.document().score();
        [1, 2].map(|number| score.points_of(number))
    }

    fn result_in_list(&mut self) -> Option<String> {
        let (_, result) = listed(self);
        self.act(ScreenAction::CloseDialog);
        result
    }

    fn sgf(&self) -> String {
        let mut written = notations(&self.model.shell).into_iter();
        written
            .find(|(notation, _)| *notation == Notation::Sgf)
            .unwrap()
            .1
    }

    fn assert_first_has_won(&mut self, name: &str) {
        let wins = format!("{name} wins");
        assert_eq!(self.banner().sentence, wins);
        assert_eq!(self.result_in_list(), Some(wins));
        assert_eq!(self.points(), [1, 0]);
        assert!(self.sgf().contains("RE[B+]"), "{}", self.sgf());
    }

    fn moves_reviewed(&mut self) -> usize {
        self.act(ReviewAction::Start);
        let count = self.model.page.reviewer.review().moves().count();
        self.act(ReviewAction::Close);
        count
    }
}

#[test]
fn a_line_that_another_would_win_takes_no_point_from_the_winner() {
    for is_reviewed in [false, true] {
        let mut tab = filotto();
        tab.play(&WON_BY_FIRST);
        if is_reviewed {
            tab.act(ReviewAction::Start);
        }
        tab.act(Travel::Back);
        tab.play(&[6, 13]);
        assert_eq!(
            tab.banner().aside.unwrap(),
            "In this variation, Player 2 would win"
        );
        tab.assert_first_has_won("Player 1");
        tab.reload();
        tab.assert_first_has_won("Player 1");
        tab.act(PlayAction::Rematch);
        assert_eq!(tab.points(), [1, 0]);
    }
}

#[test]
fn in_hex_too() {
    let mut tab = hex_game(2, false, None);
    for (x, y) in [(0, 0), (0, 1), (1, 0)] {
        tab.act(tap(x, y));
    }
    tab.act(Travel::ToStart);
    for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
        tab.act(tap(x, y));
    }
    assert_eq!(
        tab.banner().aside.unwrap(),
        "In this variation, Orange would win"
    );
    tab.assert_first_has_won("Blue");
    tab.act(PlayAction::Rematch);
    assert_eq!(tab.points(), [0, 1]);
}

#[test]
fn playing_on_changes_no_result() {
    let mut tab = filotto();
    tab.play(&WON_BY_FIRST);
    tab.act(PlayAction::PlayOn);
    assert_eq!(
        (tab.points(), tab.model.control().player_to_resign()),
        ([1, 0], None)
    );
    tab.play(&[13]);
    tab.assert_first_has_won("Player 1");
    tab.act(Travel::Undo);
    assert_eq!(tab.points(), [1, 0]);
}

#[test]
fn taking_the_last_move_back_takes_the_result_back_and_redo_brings_it_again() {
    let mut tab = filotto();
    tab.play(&WON_BY_FIRST);
    tab.act(Travel::Undo);
    assert_eq!(
        (tab.points(), tab.result_in_list()),
        ([0, 0], Some("Player 1 to move".into()))
    );
    tab.act(Travel::Redo);
    tab.act(Travel::ToStart);
    assert_eq!(tab.points(), [1, 0]);
}

#[test]
fn a_scripts_position_has_winners_and_no_match() {
    let mut tab = filotto();
    let rows = [3, 1, 2].map(|player| {
        format!("i {player} 0 {player}\ni {player} 1 {player}\ni {player} 2 {player}\n")
    });
    tab.run(&format!("c 9 3 3\n{}", rows.concat()));
    assert_eq!(
        tab.banner().sentence,
        "Winners: Player 1, Player 2, Player 3"
    );
    assert_eq!(tab.places(), [None; 3]);
    assert!(tab.model.document().score().is_empty() && !tab.model.offers_rematch());
    assert_eq!(tab.result_in_list(), None);
}

#[test]
fn a_row_that_is_set_up_afterwards_takes_no_point_either() {
    let mut tab = filotto();
    tab.play(&WON_BY_FIRST);
    tab.run("i 2 13 0\n");
    assert_eq!(
        tab.banner().aside.unwrap(),
        "In this position, the stones of Player 1, Player 2 win"
    );
    tab.assert_first_has_won("Player 1");
}

#[test]
fn redo_brings_back_the_moves_after_a_win_too() {
    let mut tab = filotto();
    tab.play(&WON_BY_FIRST);
    tab.act(PlayAction::PlayOn);
    tab.play(&[6, 8]);
    let sgf = tab.sgf();
    for travel in [Travel::Undo, Travel::Redo] {
        (0..3).for_each(|_| tab.act(travel));
    }
    assert_eq!(tab.sgf(), sgf);
    assert!(tab.model.control().may_take_back());
}

#[test]
fn sgf_has_the_stones_that_were_set_up_last() {
    for is_won in [true, false] {
        let mut tab = filotto();
        tab.play(&WON_BY_FIRST[..8 + usize::from(is_won)]);
        tab.moves_reviewed();
        if is_won {
            tab.run("e 2 0\n");
        }
        tab.run("i 2 7 14\n");
        assert!(tab.sgf().contains("AW[ha]"), "{}", tab.sgf());
    }
}

#[test]
fn a_drawn_record_is_a_draw() {
    for record in [
        "(;GM[4]SZ[15]RE[0];B[hh];W[hi])",
        "(;GM[4]SZ[15]RE[Draw];B[hh];W[hi])",
        "h8 h9 1/2-1/2",
        "Piskvorky 15x15, 11:11, 0\n8,8,0\n8,9,0\na.exe\nb.exe\n-1\n0,Standard\n",
    ] {
        let mut tab = filotto();
        tab.act(file("game", record));
        tab.reload();
        assert_eq!(tab.banner().sentence, crate::text::draw(), "{record}");
        assert_eq!(tab.result_in_list().unwrap(), crate::text::draw());
        assert!(tab.sgf().contains("RE[0]"));
    }
}

#[test]
fn a_game_that_was_reviewed_early_is_judged_as_it_was_then_played() {
    let mut tab = filotto();
    tab.play(&[0, 9, 6, 7]);
    tab.act(ReviewAction::Start);
    tab.act(Travel::Back);
    tab.act(Travel::Back);
    tab.act(ReviewAction::Close);
    tab.play(&WON_BY_FIRST[2..]);
    tab.assert_first_has_won("Player 1");
    assert_eq!(tab.moves_reviewed(), 9);
}

#[test]
fn moves_after_a_pasted_list_are_a_part_of_its_game() {
    let mut tab = filotto();
    tab.act(file("", "h8 h9 i8 i9"));
    tab.play(&[0, 1, 2, 3]);
    assert_eq!(tab.moves_reviewed(), 8);
    assert_eq!(tab.sgf().matches(";W[").count(), 4);
}

#[test]
fn a_promoted_variation_grows_and_the_result_stays() {
    let mut tab = filotto();
    tab.play(&WON_BY_FIRST);
    tab.act(Travel::Back);
    tab.play(&[6]);
    tab.act(ReviewAction::Promote);
    tab.play(&[7, 8]);
    assert_eq!(tab.moves_reviewed(), 11);
    let sgf = tab.sgf();
    assert!(
        sgf.contains("RE[B+]") && sgf.matches(";B[").count() == 7,
        "{sgf}"
    );
}

#[test]
fn a_game_in_two_tabs_has_one_clock() {
    let mut first = contest(2, false, Some(ONE_MINUTE));
    first.build_rows(1);
    first.wait(10_000.0);
    let mut second: FakeTab<FilottoPage> = first.browser.open();
    assert!(second.model.page.bots.is_paused());

    second.act(PlayAction::Resume);
    second.talk_with(&mut first);
    assert!(first.model.page.bots.is_paused());
    assert_eq!([&first, &second].map(|tab| tab.seconds_left(2)), [50, 50]);

    second.stop();
    second.talk_with(&mut first);
    for tab in [&mut first, &mut second] {
        tab.wait(100_000.0);
    }
    first.reload();
    assert_eq!(
        (first.seconds_left(2), first.model.document().outcome()),
        (50, None)
    );
}

#[test]
fn a_tab_that_is_behind_resumes_from_where_the_other_has_got_to() {
    for has_resigned in [false, true] {
        let mut first = contest(2, false, Some(ONE_MINUTE));
        first.build_rows(1);
        let mut second: FakeTab<FilottoPage> = first.browser.open();
        first.act(tap(5, 5));
        first.wait(10_000.0);
        if has_resigned {
            first.act(PlayAction::Resign);
        }
        second.act(PlayAction::Resume);
        second.talk_with(&mut first);
        second.wait(100_000.0);
        let state = |tab: &FakeTab<FilottoPage>| {
            let game = tab.model.document();
            (game.history().shown_position(), game.outcome().cloned())
        };
        assert_eq!(state(&second), state(&first));
        second.act(PlayAction::Resume);
        assert_eq!(second.seconds_left(1), first.seconds_left(1));
    }
}

/// Whatever is done, all that shows a result shows the same one.
#[test]
fn all_agree_on_the_result_after_each_of_many_random_actions() {
    let mut endings_seen = 0;
    for seed in 0..12 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut tab = contest(2, false, None);
        for _ in 0..80 {
            match random.u32(..20) {
                0 => tab.act(Travel::Undo),
                1 => tab.act(Travel::Redo),
                2 | 3 => tab.act(Travel::Back),
                4 => tab.act(PlayAction::PlayOn),
                5 => tab.act(
                    *random
                        .choice(&[
                            ReviewAction::Start,
                            ReviewAction::Close,
                            ReviewAction::Promote,
                        ])
                        .unwrap(),
                ),
                6 => tab.reload(),
                7 if random.bool() => tab.run(&format!("i 2 {} 2\n", random.u64(..4))),
                _ => tab.act(tap(random.u64(..4), random.u64(..3))),
            }
            let game = tab.model.document();
            let Some(outcome) = game.outcome().cloned() else {
                assert!(game.score().is_empty(), "seed {seed}");
                continue;
            };
            endings_seen += 1;
            let winner = outcome.winner().unwrap();
            let wins = format!("Player {winner} wins");
            let shared = game.to_json(Form::Link(Default::default()));
            let shared = crate::app::document::load_at_once(
                &mut *crate::filotto::Game::load(&shared, Vec::new()).unwrap(),
            );
            assert_eq!(shared.unwrap().outcome(), Some(&outcome), "seed {seed}");
            assert_eq!(game.score().points_of(winner.number()), 1, "seed {seed}");
            assert!(
                tab.model
                    .names()
                    .banner()
                    .is_none_or(|banner| banner.sentence == wins),
                "seed {seed}"
            );
            assert_eq!(tab.result_in_list(), Some(wins), "seed {seed}");
        }
    }
    assert!(endings_seen > 50);
}

#[test]
fn a_look_at_an_ending_that_was_taken_back_does_not_bring_its_result_back() {
    let mut tab = filotto();
    tab.play(&WON_BY_FIRST);
    tab.act(Travel::Undo);
    tab.act(Travel::ToEnd);
    assert_eq!(
        tab.banner().sentence,
        "In this variation, Player 1 would win"
    );
    assert_eq!(tab.points(), [0, 0]);
    assert!(!tab.sgf().contains("RE["), "{}", tab.sgf());
}

#[test]
fn redo_makes_no_result_of_an_ending_that_was_only_tried() {
    let mut tab = filotto();
    tab.play(&WON_BY_FIRST[..8]);
    tab.act(ReviewAction::Start);
    tab.play(&[4]);
    tab.act(Travel::Back);
    tab.act(ReviewAction::Close);
    tab.act(Travel::Redo);
    assert_eq!(tab.columns().len(), 9);
    assert_eq!(tab.model.document().outcome(), None);
}
