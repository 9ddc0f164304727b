//! What a player takes in at a glance, what they hear, and the form that starts their game.

use super::contest::{ONE_MINUTE, contest};
use super::play::new_game;
use super::{FakeTab, filotto, hex_game, tap};
use crate::app::Cue;
use crate::app::filotto::{Choice, FilottoPage, Layout, SettingsAction};
use crate::app::game::{Axes, Form, PlayAction, Question, Venue};
use crate::app::viewport::ticks::{Axis, abridged};
use crate::app::{Dialog, Travel, hex};
use crate::filotto::Preset;
use crate::{Cell, Player};

fn in_play(mut tab: FakeTab<FilottoPage>) -> FakeTab<FilottoPage> {
    tab.act(SettingsAction::SetLayout(Layout::Play));
    tab
}

fn play(tab: &mut FakeTab<FilottoPage>, cells: &[(u64, u64)]) {
    for &(x, y) in cells {
        tab.act(tap(x, y));
    }
}

fn form_of(tab: &FakeTab<FilottoPage>) -> Form<Choice> {
    Form::like(tab.model.shell.library.open(), None, tab.model.page.ladder)
}

#[test]
fn a_person_among_bots_is_spoken_to_and_sees_every_stone_since_their_turn() {
    let mut tab = in_play(contest(4, false, None));
    for (seat, level) in [(2, 2), (3, 2), (4, 1)] {
        tab.act(PlayAction::Seat(seat, Some(level)));
    }
    let names = [1, 2, 3, 4].map(|seat| tab.model.names().listed_seat(seat));
    assert_eq!(names, ["You", "Nina\u{a0}2", "Nina\u{a0}3", "Pip"]);
    tab.act(tap(0, 0));
    assert_eq!(tab.model.news().unwrap(), "You played a1");
    assert_eq!(tab.model.fresh_stones(), [Cell::new(0, 0)]);
    let mut replies = Vec::new();
    for _ in 0..3 {
        assert!(!tab.model.is_own_turn());
        tab.answer_search();
        replies.extend(tab.model.document().last_move());
    }
    assert!(
        tab.model
            .shell
            .screen
            .announcement()
            .ends_with("Your turn.")
    );
    tab.reload();
    assert!(tab.model.is_own_turn());
    assert_eq!(tab.model.fresh_stones(), replies);
    assert!(tab.model.news().unwrap().starts_with("3 new moves"));
}

#[test]
fn assist_says_who_threatens_and_whose_block_it_is() {
    let mut tab = in_play(contest(3, false, None));
    let threat = |tab: &FakeTab<FilottoPage>| tab.model.scene().describe_threat();
    play(&mut tab, &[(0, 0), (8, 8), (0, 8), (1, 0)]);
    assert_eq!(threat(&tab), None);
    tab.act(SettingsAction::ToggleAssist);
    assert_eq!(
        threat(&tab).unwrap(),
        "Player 1 needs one more. Player 3 is the last who can block."
    );
    play(&mut tab, &[(7, 8)]);
    assert_eq!(
        threat(&tab).unwrap(),
        "Player 1 needs one more: Player 3 must block."
    );
    play(&mut tab, &[(4, 4)]);
    assert_eq!(threat(&tab).unwrap(), "Player 1 can win now.");

    let mut tab = in_play(contest(2, false, None));
    tab.act(SettingsAction::ToggleAssist);
    play(&mut tab, &[(3, 3), (8, 8), (4, 3)]);
    assert_eq!(
        threat(&tab).unwrap(),
        "Player 1 needs one more, and there is too much to block."
    );
}

#[test]
fn play_names_cells_as_its_axes_do_and_study_keeps_x_and_y() {
    let mut tab = in_play(filotto());
    assert_eq!(tab.model.names().cell(Cell::new(7, 7)), "h8");
    tab.act(new_game(Preset::Endless));
    assert_eq!(tab.model.names().axes(), Axes::None);
    play(&mut tab, &[(5000, 5000), (5002, 4999)]);
    assert_eq!(tab.model.news().unwrap(), "Player 2 played (2, −1)");
    tab.act(SettingsAction::SetLayout(Layout::Study));
    assert_eq!(
        tab.model.names().cell(Cell::new(5002, 4999)),
        "(5002, 4999)"
    );

    let axis = Axis::From(5003);
    let labels = axis.ticks(4997, 5009, 5).map(|tick| axis.label(tick, 5));
    assert_eq!(Vec::from_iter(labels), ["−5", "0", "5"]);
}

#[test]
fn long_coordinates_are_told_apart_in_a_list() {
    let coordinates = [
        1234567,
        10_u64.pow(16),
        2 * 10_u64.pow(16),
        10_u64.pow(16) + 1,
    ];
    assert_eq!(
        coordinates.map(abridged),
        ["1234567", "1e16", "2e16", "100…001"]
    );
}

#[test]
fn the_end_has_a_reason_a_podium_and_one_sound() {
    let mut tab = in_play(contest(2, false, None));
    tab.build_rows(5);
    assert_eq!(tab.model.news().unwrap(), "3 in a row, from a1 to c1");
    assert_eq!(tab.model.podium().unwrap().winner(), Some(Player::FIRST));
    assert_eq!(tab.cues, [[Cue::Stone; 5].as_slice(), &[Cue::Win]].concat());
    tab.cues.clear();
    tab.act(Travel::Back);
    assert!(tab.model.podium().is_none());
    tab.act(Travel::Forward);
    tab.reload();
    assert_eq!(tab.cues, []);

    tab.act(PlayAction::PlayOn);
    assert!(
        tab.model
            .shell
            .screen
            .announcement()
            .ends_with("Player 2 to move.")
    );
    tab.act(super::against_nina());
    tab.act(PlayAction::Resign);
    assert_eq!(
        (tab.banner().sentence, tab.cues),
        ("Nina wins".into(), vec![Cue::End])
    );
}

#[test]
fn for_places_the_reason_is_the_winners_row() {
    let mut tab = in_play(contest(3, true, None));
    tab.build_rows(8);
    assert_eq!(tab.model.news().unwrap(), "3 in a row, from a1 to c1");
}

#[test]
fn a_clock_ticks_through_its_last_ten_seconds() {
    let mut tab = contest(2, false, Some(ONE_MINUTE));
    tab.build_rows(1);
    tab.cues.clear();
    (0..49).for_each(|_| tab.wait(1000.0));
    assert_eq!(tab.cues, []);
    tab.wait(1500.0);
    tab.cues.clear();
    (0..3).for_each(|_| tab.wait(1000.0));
    assert_eq!(tab.cues, [Cue::Tick; 3]);
}

#[test]
fn black_is_whoever_starts_a_game_of_two() {
    let mut tab = in_play(contest(2, false, None));
    tab.act(SettingsAction::ToggleBlackAndWhite);
    tab.build_rows(5);
    tab.act(PlayAction::Rematch);
    tab.reload();
    assert_eq!(
        tab.model.scene().colour(Player::FIRST).ink().to_string(),
        "#000000"
    );
    tab.act(new_game(Preset::ThreePlayers));
    assert!(!tab.model.scene().is_black_and_white());
}

#[test]
fn the_form_asks_one_thing_at_a_time_and_starts_as_the_last_game_was() {
    let mut tab = filotto();
    let mut form = form_of(&tab);
    form.choose_venue(Venue::Computer);
    assert_eq!(form.question, Question::People);
    form.choose_people(6);
    form.seat_bots(Some(3));
    assert_eq!(
        (form.question, form.choice().preset),
        (Question::Game, Some(Preset::TwoTeams))
    );
    tab.act(form.action().unwrap());

    let mut again = form_of(&tab);
    assert_eq!((again.venue, again.read()), (Venue::Computer, form.read()));
    again.choose_venue(Venue::Here);
    assert_eq!(again.line_up.first_level(), None);
}

#[test]
fn a_rematch_at_another_game_keeps_the_people_and_their_score() {
    let mut tab = contest(2, false, None);
    tab.act(PlayAction::Rename(1, "Ada".into()));
    tab.build_rows(5);
    tab.act(Dialog::ChangeGame);
    let mut form = form_of(&tab).continuing(tab.model.document());
    form.change_game(|choice| choice.choose(Preset::TicTacToe));
    tab.act(form.action().unwrap());
    let game = tab.model.document();
    assert_eq!(
        (
            game.shape().size(),
            game.seats.name(1),
            game.score().points_of(1)
        ),
        (3, "Ada", 1)
    );
    assert_eq!(tab.model.shell.screen.dialog(), None);
}

#[test]
fn a_game_with_names_and_no_moves_is_listed() {
    let mut tab = filotto();
    tab.act(PlayAction::Rename(1, "Ada".into()));
    tab.act(Dialog::Library);
    assert_eq!(tab.model.shell.library.listing().unwrap().len(), 1);
}

#[test]
fn in_hex_a_change_of_game_exchanges_the_sides_as_a_rematch_does() {
    let mut tab = hex_game(5, false, None);
    tab.act(PlayAction::Rename(1, "Ada".into()));
    tab.act(PlayAction::Resign);
    tab.act(Dialog::ChangeGame);
    let open = tab.model.shell.library.open();
    let mut form =
        Form::<hex::Choice>::like(open, None, Default::default()).continuing(&open.document);
    form.change_game(|choice| choice.size = 7);
    tab.act(form.action().unwrap());
    let game = tab.model.document();
    assert_eq!((game.seats.name(2), game.score().points_of(1)), ("Ada", 1));
}
