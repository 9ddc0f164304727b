use super::*;
use crate::Rules;

fn board(size: u64, stones: &[(u64, u64, u64)]) -> Board {
    let mut board = Board::new(Rules::new(size, u64::MAX, 3).unwrap());
    for &(player, x, y) in stones {
        board
            .place(Player::new(player).unwrap(), Cell::new(x, y))
            .unwrap();
    }
    board
}

fn area(x1: u64, y1: u64, x2: u64, y2: u64) -> Rect {
    Rect::spanning(Cell::new(x1, y1), Cell::new(x2, y2))
}

fn everything(stone: Cell) -> Highlights {
    Highlights {
        blocks: true,
        good: Some(Whose::Of(Player::FIRST)),
        bad: Some(Player::FIRST),
        block: Some(stone),
        threats: true,
        ..Highlights::default()
    }
}

#[test]
fn the_crop_holds_every_cell_that_the_commands_list() {
    let mut random = fastrand::Rng::with_seed(1);
    for corner in [0, 1000, u64::MAX - 12] {
        let mut draw = |_| {
            (
                random.u64(1..=3),
                corner + random.u64(..12),
                corner + random.u64(..12),
            )
        };
        let stones = Vec::from_iter((0..70).map(&mut draw));
        let mut board = board(u64::MAX, &stones);
        let stone = Cell::new(stones[0].1, stones[0].2);
        let figure = Figure::of_stones(&mut board, everything(stone)).unwrap();
        assert_eq!(figure.stones.len() as u64, board.stone_count());
        assert_eq!(figure.good, Vec::from_iter(board.good_cells(Player::FIRST)));
        assert_eq!(figure.bad, Vec::from_iter(board.bad_cells(Player::FIRST)));
        assert_eq!(
            figure.block_good,
            Vec::from_iter(board.block_good_cells(stone).unwrap())
        );
        assert!(sides(figure.area).0 <= 14 && !figure.good.is_empty());
        let svg = figure.to_svg(&Seats::default());
        for layer in [
            "stones", "good", "bad", "block", "threats", "axes", "legend",
        ] {
            assert!(svg.contains(&format!("id=\"{layer}\"")), "{layer}");
        }
        assert!(svg.contains(&format!(">{}<", corner + 11)));
    }
}

#[test]
fn far_apart_stones_need_a_region() {
    let mut board = board(1000, &[(1, 0, 5), (1, 1, 6), (1, 2, 7), (2, 900, 5)]);
    let refusal = Figure::of_stones(&mut board, Highlights::default()).err();
    assert_eq!(refusal, Some(TooLarge(area(0, 4, 901, 8))));
    let figure = Figure::of_area(&mut board, area(1, 0, 64, 9), Highlights::default()).unwrap();
    // The winning row is drawn as far as the region goes.
    assert!(figure.to_svg(&Seats::default()).contains("M20 140L60 100"));
}

#[test]
fn an_empty_board_is_drawn_and_a_name_stays_text() {
    let area_of_empty = |size| {
        Figure::of_stones(&mut board(size, &[]), Highlights::default())
            .unwrap()
            .area
    };
    assert_eq!(area_of_empty(15), area(0, 0, 14, 14));
    assert_eq!(area_of_empty(u64::MAX), area(0, 0, 8, 8));

    let mut seats = Seats::default();
    seats.seat_mut(1).name = "<script>&\u{1}".into();
    let figure = Figure::of_stones(&mut board(9, &[(1, 4, 4)]), everything(Cell::new(4, 4)));
    let svg = figure.unwrap().to_svg(&seats);
    assert!(svg.contains("Good for &lt;script&gt;&amp;\u{fffd}<") && !svg.contains("<script"));
}
