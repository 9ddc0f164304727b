mod at_random;

use crate::filotto::{Game, Preset};
use crate::play::history::StepId;
use crate::play::{Deed, Ending, Illegal, Move, Terms};
use crate::{Cell, Player};

const FIRST_WINS: [(u64, u64); 5] = [(0, 0), (0, 1), (1, 0), (1, 1), (2, 0)];

fn player(number: u64) -> Player {
    Player::new(number).unwrap()
}

fn played(preset: Preset, moves: &[(u64, u64)]) -> Game {
    let mut game = Game::new(preset.shape().into(), Terms::default());
    for &(x, y) in moves {
        game.play(Move::Stone(x, y)).unwrap();
    }
    game
}

fn winner(game: &Game) -> Option<Player> {
    game.outcome()?.winner()
}

#[test]
fn an_occupied_cell_costs_no_turn() {
    let mut game = played(Preset::ThreePlayers, &[(0, 0)]);
    assert_eq!(
        game.play(Cell::new(0, 0).into()),
        Err(Illegal::Occupied(player(1)))
    );
    assert_eq!(game.play(Cell::new(0, 15).into()), Err(Illegal::OffBoard));
    assert_eq!((game.turn(), game.history().step_count()), (player(2), 2));
}

#[test]
fn play_stops_at_each_new_win_and_the_first_stands() {
    let mut game = played(Preset::TicTacToe, &FIRST_WINS);
    assert_eq!(winner(&game), Some(player(1)));
    assert_eq!(game.play(Move::Stone(0, 2)), Err(Illegal::Over));
    game.play_on();
    game.play(Move::Stone(0, 2)).unwrap();
    game.play(Move::Stone(2, 2)).unwrap();
    assert_eq!((game.is_over(), winner(&game)), (false, Some(player(1))));
    game.play(Move::Stone(2, 1)).unwrap();
    assert_eq!(game.standings().winners(), [player(1), player(2)]);
    assert_eq!((game.is_over(), winner(&game)), (true, Some(player(1))));
}

#[test]
fn a_win_that_is_only_tried_is_no_outcome() {
    let mut game = played(Preset::TicTacToe, &FIRST_WINS[..4]);
    game.try_out(Move::Stone(2, 0)).unwrap();
    assert_eq!((game.is_over(), game.outcome()), (true, None));
}

#[test]
fn a_full_board_is_a_draw() {
    let game = played(
        Preset::TicTacToe,
        &[
            (0, 0),
            (1, 1),
            (2, 2),
            (0, 1),
            (2, 1),
            (2, 0),
            (0, 2),
            (1, 2),
            (1, 0),
        ],
    );
    assert_eq!(game.outcome().unwrap().ending, Ending::FullBoard);
    assert_eq!(winner(&game), None);
}

#[test]
fn the_turn_follows_the_last_stone_that_was_really_placed() {
    let mut game = played(Preset::FourPlayers, &[(0, 0)]);
    game.begin(Deed::Script);
    game.place(player(4), Cell::new(1, 1));
    game.place(player(2), Cell::new(1, 1));
    assert_eq!(game.turn(), player(1));
    game.go_to(StepId(1));
    game.erase(Cell::new(0, 0));
    assert_eq!((game.turn(), game.last_move()), (player(2), None));
    game.create(Preset::Gomoku.shape().into());
    assert_eq!(game.turn(), player(1));
}

#[test]
fn a_step_without_effect_keeps_what_there_is_to_redo() {
    let mut game = played(Preset::Gomoku, &[(0, 0), (1, 1)]);
    game.go_to(StepId(1));
    game.begin(Deed::Script);
    game.erase(Cell::new(5, 5));
    game.abandon_step();
    assert_eq!(game.history().step_count(), 3);
}

#[test]
fn a_branch_costs_the_log_only_its_own_edits() {
    let mut game = played(Preset::Gomoku, &[(0, 0), (1, 1), (2, 2), (3, 3)]);
    game.go_to(StepId(1));
    game.play(Cell::new(9, 9).into()).unwrap();
    assert_eq!(game.log().edit_count(), 6);
    game.go_to(StepId(1));
    game.play(Cell::new(1, 1).into()).unwrap();
    assert_eq!(game.log().edit_count(), 6);
    assert_eq!(game.history().tip(), StepId(4));
}
