//! Teams and the other games for groups, at one screen and at a table.

use super::fake_server::{Client, Party, TABLE};
use super::live::{ask, setup};
use super::{FakeTab, filotto, hex_game, tap};
use crate::app::filotto::{Choice, FilottoPage, NewGame, Study};
use crate::app::game::Form;
use crate::app::game::{GameChoice, LineUp, PageRules, PlayAction};
use crate::app::live::TableRequest;
use crate::app::{Document, Facts, FileAction, Travel};
use crate::filotto::{Preset, Variant};
use crate::live::Setup;
use crate::play::history::record::to_json;
use crate::play::{Rules, Teams, Terms};
use crate::{Cell, Player, hex};

/// Three in a row on 9 × 9, for three against two.
fn five_people(stone_limit: Option<u16>) -> FakeTab<FilottoPage> {
    let mut tab = filotto();
    tab.act(NewGame {
        rules: Variant {
            stone_limit,
            ..crate::Rules::new(9, 2, 3).unwrap().into()
        },
        starter: Player::FIRST,
        line_up: LineUp::default().with_teams(Teams::dealt(5, 2)),
        terms: Terms::default(),
    });
    tab
}

fn points_of<const SEATS: usize>(game: &crate::play::Game<impl Rules>) -> [u32; SEATS] {
    std::array::from_fn(|index| game.score().points_of(index as u64 + 1))
}

#[test]
fn members_take_their_teams_turns_through_an_undo_a_reload_and_a_link() {
    let mut tab = five_people(None);
    tab.act(PlayAction::Rename(5, "Eva".into()));
    let mut movers = Vec::new();
    for x in 0..8 {
        movers.push(tab.model.document().seat_to_move());
        tab.act(tap(x, 0));
    }
    assert_eq!(movers, [1, 2, 3, 4, 5, 2, 1, 4]);
    (0..4).for_each(|_| tab.act(Travel::Undo));
    tab.reload();
    tab.act(FileAction::Share);
    let mut friend = filotto();
    friend.act(FileAction::OpenLink(Ok(tab.link.unwrap())));
    assert_eq!(friend.model.names().mover(), "Eva (Team 1)");
}

#[test]
fn a_bot_moves_only_for_its_own_seat_and_undo_passes_over_it() {
    let mut tab = five_people(None);
    tab.act(PlayAction::Seat(3, Some(2)));
    tab.act(tap(0, 0));
    assert!(tab.searches.is_empty());
    tab.act(tap(8, 8));
    tab.answer_search();
    assert_eq!(tab.model.document().seat_to_move(), 4);
    tab.act(Travel::Undo);
    assert_eq!(tab.model.document().seat_to_move(), 2);
}

#[test]
fn the_score_follows_people_into_new_teams() {
    let mut tab = five_people(None);
    tab.build_rows(5);
    assert_eq!(tab.banner().sentence, "Team 1 wins");
    let facts = tab.model.document().facts();
    assert_eq!(facts.default_title(), "Two teams");
    tab.act(PlayAction::Reshuffle);
    let teams = tab.model.document().teams().unwrap().clone();
    assert_ne!(Some(&teams), Teams::dealt(5, 2).as_ref());
    tab.build_rows(5);
    let has_won = |seat| u32::from(teams.of(seat) == Player::new(2));
    let expected = [1, 2, 3, 4, 5].map(|seat| seat as u32 % 2 + has_won(seat));
    assert_eq!(points_of(tab.model.document()), expected);
}

#[test]
fn the_last_stone_ends_the_game_on_points_until_it_is_taken_back() {
    let mut tab = five_people(Some(4));
    for (x, y) in [(0, 0), (5, 5), (8, 0)] {
        tab.act(tap(x, y));
    }
    let countdown = Variant::countdown(tab.model.document()).unwrap();
    assert!(countdown.starts_with("1 stone is left"), "{countdown}");
    tab.act(tap(5, 6));
    tab.reload();
    assert_eq!(tab.banner().sentence, "Team 2 wins");
    assert!(tab.banner().reason.unwrap().ends_with("1 – 0"));
    tab.act(Travel::Undo);
    tab.act(tap(3, 3));
    assert_eq!(tab.banner().sentence, "Draw");
}

#[test]
fn for_places_the_others_have_three_rounds_after_the_first_win() {
    let mut tab = filotto();
    tab.act(NewGame {
        rules: Variant {
            stone_limit: Some(60),
            ..crate::Rules::new(9, 3, 3).unwrap().into()
        },
        starter: Player::FIRST,
        line_up: LineUp::default(),
        terms: Terms::new(true, None),
    });
    tab.build_rows(7);
    for (x, y) in [(8, 8), (8, 6), (6, 8), (8, 4), (7, 7)] {
        assert_eq!(tab.places(), [Some(1), None, None]);
        tab.act(tap(x, y));
    }
    tab.reload();
    tab.act(tap(8, 0));
    assert_eq!(tab.places(), [Some(1), Some(2), Some(3)]);
}

#[test]
fn every_group_gets_a_game_from_the_form_and_a_rematch_with_another_opening() {
    for people in 3..=16 {
        let mut tab = filotto();
        let mut form =
            Form::<Choice>::like(tab.model.shell.library.open(), None, Default::default());
        form.choose_people(people);
        tab.act(form.read().unwrap());
        let game = tab.model.document();
        assert_eq!(
            (game.seat_count(), game.teams().is_some()),
            (people, people > 4)
        );
        assert_eq!(
            Form::<Choice>::like(tab.model.shell.library.open(), None, Default::default()).read(),
            form.read()
        );

        let rematch = game.rematch();
        assert_eq!(rematch.turn().number(), 2);
        for game in [game, &rematch] {
            let stones_of = |player| game.board().stones(player).count();
            assert!(stones_of(Player::FIRST) > 0);
            assert_eq!(
                game.opening().count(),
                stones_of(Player::FIRST) * game.rules().players() as usize
            );
        }
        assert!(game.opening().ne(rematch.opening()));
    }
}

#[test]
fn the_form_warns_of_a_shape_that_is_mostly_drawn() {
    let mut form = Choice::like(filotto().model.document(), 2);
    form.choose(Preset::TicTacToe);
    assert_eq!(form.warning(), None);
    form.customise(2);
    for (n, k, h, is_drawn) in [
        (3, 2, 3, true),
        (21, 5, 4, true),
        (15, 3, 5, true),
        (15, 2, 5, false),
        (15, 6, 3, false),
    ] {
        [form.size, form.players, form.win_length] = [n, k, h].map(|number| format!("{number}"));
        assert_eq!(form.warning().is_some(), is_drawn, "{n} {k} {h}");
    }
}

#[test]
fn in_hex_teams_change_sides_and_keep_their_points() {
    let mut tab = hex_game(5, false, None);
    let line_up = LineUp::default().with_teams(Teams::dealt(3, 2));
    tab.act(crate::app::game::NewGame {
        rules: hex::Hex::new(5, false).unwrap(),
        starter: Player::FIRST,
        line_up,
        terms: Terms::default(),
    });
    tab.act(PlayAction::Rename(3, "Cy".into()));
    tab.act(PlayAction::Resign);
    tab.act(PlayAction::Rematch);
    assert_eq!(tab.model.document().seat_to_move(), 2);
    for x in 0..3 {
        tab.act(tap(x, 0));
    }
    tab.reload();
    assert_eq!(tab.model.names().mover(), "Cy (Team 2)");
    assert_eq!(points_of(tab.model.document()), [0, 1, 0]);
}

fn table_of_four() -> Party<Study> {
    let setup = Setup {
        teams: Teams::dealt(4, 2),
        wait_for_host: true,
        ..setup(9, 2, 3)
    };
    Party::seated(setup, &["Ada", "Bea", "Cy", "Dan"])
}

fn statuses(party: &Party<Study>) -> Vec<String> {
    party.clients.iter().map(Client::status).collect()
}

#[test]
fn the_host_chooses_the_teams_and_a_rematch_shuffles_them() {
    let mut party = table_of_four();
    party.act(0, ask(TableRequest::MoveToTeam(1, 2)));
    party.act(0, ask(TableRequest::MoveToTeam(3, 2)));
    assert_eq!(
        party.clients[0].tab.model.shell.screen.fault(),
        Some("A team needs at least one member.")
    );
    party.act(0, ask(TableRequest::Start));
    assert_eq!(statuses(&party)[1..3], ["Cy to move", "Your turn"]);
    party.act(2, PlayAction::Resign);
    assert_eq!(statuses(&party)[0], "Your team won");
    party.act(3, ask(TableRequest::Rematch { shuffle: true }));
    party.exchange();
    let game = party.clients[1].tab.model.document();
    assert_eq!(game.teams().unwrap().of(3), Player::new(2));
    assert_eq!(points_of(game), [1, 1, 0, 1]);
}

#[test]
fn a_member_who_resigns_leaves_the_team_in_the_game() {
    let mut party = table_of_four();
    party.act(0, ask(TableRequest::Start));
    party.act(0, PlayAction::Resign);
    assert_eq!(
        statuses(&party)[..2],
        ["Ada is thinking", "Ada is thinking"]
    );
    assert_eq!(party.clients[0].tab.model.question_before_resigning(), None);
    party.act(0, tap(0, 0));
    assert_eq!(party.server.games[TABLE].referee.table.moves, []);
    party.act(2, PlayAction::Resign);
    assert_eq!(statuses(&party)[1], "Your team won");
}

#[test]
fn each_player_is_told_who_has_left_until_their_own_next_move() {
    let mut party = table_of_four();
    party.act(0, ask(TableRequest::Start));
    party.act(3, PlayAction::Resign);
    assert_eq!(party.clients[1].tab.notice(), "");
    assert!(party.clients[3].note().starts_with("You have left"));
    party.act(0, tap(0, 0));
    party.clients[1].reload();
    party.exchange();
    let told = "Dan has left, and a bot takes their turns";
    assert_ne!(party.clients[0].note(), told);
    assert_eq!(party.clients[1].note(), told);
    party.act(1, tap(5, 5));
    assert_ne!(party.clients[1].note(), told);
    assert_eq!(party.clients[2].note(), told);
    party.act(0, PlayAction::Resign);
    assert!(party.clients[2].note().starts_with("Ada, Dan have left"));
}

#[test]
fn a_tap_out_of_turn_points_until_the_team_has_moved() {
    let mut party = table_of_four();
    party.act(0, ask(TableRequest::Start));
    assert!(party.clients[2].note().starts_with("Tap a free cell"));
    party.act(2, tap(4, 4));
    let signal = party.server.games[TABLE].signals[0];
    let ada = &mut party.clients[0];
    ada.hear_text(to_json(&signal));
    assert_eq!(ada.tab.notice(), "Cy points at e5");
    let pointed = |party: &Party<Study>| party.clients[0].session().pointed().to_vec();
    assert_eq!(pointed(&party), [(3, Cell::new(4, 4))]);
    party.act(0, tap(0, 0));
    assert_eq!(pointed(&party), []);
}
