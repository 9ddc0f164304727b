//! The position and its evaluator, as moves update them, against ones that are built afresh.

use crate::filotto::RowRule;
use crate::filotto::bot::search::line_table::LineKind;
use fastrand::Rng;

use super::{excerpt, place_all, player, rules};
use crate::filotto::bot::search::layout::Square;
use crate::filotto::bot::search::network::{Evaluator, MAX_SEARCHED_SEATS, Network};
use crate::filotto::bot::search::position::Position;
use crate::filotto::bot::search::shape::Threat;
use crate::{Board, Player};

/// What a search can see of a position.
#[derive(Debug, PartialEq)]
struct Snapshot<const SEATS: usize> {
    values: [f32; MAX_SEARCHED_SEATS],
    policies: Vec<i32>,
    /// Each free square, with its lines.
    lines: Vec<(Square, [[LineKind; 4]; SEATS])>,
    opponents_threats: Vec<Square>,
}

fn snapshot<const SEATS: usize>(
    position: &Position<SEATS>,
    evaluator: &mut Evaluator<SEATS>,
    seats: &[usize],
) -> Snapshot<SEATS> {
    let free: Vec<Square> = position.squares_of(0, Threat::Idle).collect();
    Snapshot {
        values: evaluator.evaluate(position, seats),
        policies: evaluator.policies(&free).to_vec(),
        lines: Vec::from_iter(free.iter().map(|&square| {
            (
                square,
                std::array::from_fn(|seat| *position.kinds(square, seat)),
            )
        })),
        opponents_threats: position.squares_of(1, Threat::Three).collect(),
    }
}

fn assert_updates_agree_with_building<const SEATS: usize>(h: u64) {
    let network = Network::built_in(SEATS as u64, h, RowRule::Freestyle);
    let build = |board: &Board| Position::<SEATS>::new(&excerpt(board, Player::FIRST));
    let mut rng = Rng::with_seed(3);
    let mut board = Board::new(rules(12, SEATS as u64, h));
    let mut position = build(&board);
    let mut evaluator = Evaluator::new(network, &position);
    for _ in 0..150 {
        if rng.u8(..3) == 0
            && let Some(last) = position.moves().last()
        {
            board.erase(position.layout.cell(last.square));
            position.undo();
        } else {
            let free: Vec<Square> = position.squares_of(0, Threat::Idle).collect();
            let square = rng.choice(free).unwrap();
            let seat = rng.usize(..SEATS);
            position.play(square, seat);
            let cell = position.layout.cell(square);
            place_all(&mut board, player(1 + seat as u64), [cell]);
        }
        // Any seat may be to move, and sometimes the one before it has retired.
        let mut seats = Vec::from_iter(0..SEATS);
        seats.rotate_left(rng.usize(..SEATS));
        seats.truncate(if rng.u8(..8) == 0 { SEATS - 1 } else { SEATS });
        let built = build(&board);
        assert_eq!(
            snapshot(&position, &mut evaluator, &seats),
            snapshot(&built, &mut Evaluator::new(network, &built), &seats)
        );
    }
}

#[test]
fn a_position_and_its_evaluation_after_moves_and_undos_are_as_if_they_had_been_built_so() {
    assert_updates_agree_with_building::<2>(5);
    assert_updates_agree_with_building::<2>(9);
    assert_updates_agree_with_building::<4>(4);
}

/// Returns how many of the games were won.
#[cfg(feature = "rules")]
fn assert_wins_agree_with_the_rules<const SEATS: usize>(n: u64, h: u64) -> usize {
    use crate::filotto::Variant;
    use crate::play::{Position as _, Rules};

    let variant = Variant::from(rules(n, SEATS as u64, h));
    let mut rng = Rng::with_seed(4);
    let is_won = |_: &u8| {
        let mut stones = variant.empty_position();
        let mut position =
            Position::<SEATS>::new(&excerpt(&Board::new(variant.shape), Player::FIRST));
        let mut squares = Vec::from_iter(position.squares_of(0, Threat::Idle));
        assert_eq!(squares.len() as u64, n * n);
        rng.shuffle(&mut squares);
        squares
            .into_iter()
            .zip((0..SEATS).cycle())
            .any(|(square, seat)| {
                let mover = player(1 + seat as u64);
                let wins = position.threat(square, seat) == Threat::Five;
                position.play(square, seat);
                stones.place(mover, position.layout.cell(square));
                assert_eq!(
                    variant.winners(&stones),
                    Vec::from_iter(wins.then_some(mover))
                );
                wins
            })
    };
    (0..30).filter(is_won).count()
}

#[test]
#[cfg(feature = "rules")]
fn a_move_wins_in_the_search_exactly_when_it_does_by_the_rules() {
    assert!(assert_wins_agree_with_the_rules::<2>(3, 3) > 0);
    assert!(assert_wins_agree_with_the_rules::<2>(12, 5) > 0);
    assert!(assert_wins_agree_with_the_rules::<2>(12, 7) > 0);
    assert!(assert_wins_agree_with_the_rules::<4>(12, 4) > 0);
}
