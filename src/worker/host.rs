//! The worker's side: it runs the search that a question asks for.

use std::cell::RefCell;

use super::{
    Advice, FilottoQuestion, HexQuestion, LAST, LabelsQuestion, PROGRESS, Question, hex_cell,
};
use crate::bot::{self, Bot};
use crate::budget::Budget;
use crate::hex;
use crate::labels::{self, Map};

const MEMORY_BYTES: usize = 16 << 20;
const HEX_MOVES_HINTED: usize = 3;

thread_local! {
    /// It is kept from move to move, for the wins that it has proven.
    static HEX_PLAYER: RefCell<hex::Player> = RefCell::new(hex::Player::new(hex::Level::Master, 0));
}

/// `now` gives milliseconds, and `post` sends a message to the page.
pub fn answer(question: &str, now: &dyn Fn() -> f64, post: &dyn Fn(&str)) {
    let (start, mut letters) = (now(), question.chars());
    let clock = |milliseconds: u32| move || (now() - start) / f64::from(milliseconds);
    let (kind, json) = (letters.next(), letters.as_str());
    let answer = || match kind? {
        FilottoQuestion::KIND => {
            let (survey, level, seed, milliseconds) =
                serde_json::from_str::<FilottoQuestion>(json).ok()?.read()?;
            let clock = clock(milliseconds);
            let budget = Budget::timed(&clock);
            let bot = Bot {
                level: level.unwrap_or(bot::Level::Master),
                seed,
                budget,
                memory_bytes: MEMORY_BYTES,
            };
            let bot::Advice { moves, win } = match level {
                Some(_) => bot::Advice {
                    moves: Vec::from_iter(bot.choose(&survey)),
                    win: Vec::new(),
                },
                None => bot.advise(&survey),
            };
            let is_win = !win.is_empty();
            Some(crate::history::record::to_json(&Advice::new(
                moves, win, is_win, false,
            )))
        }
        HexQuestion::KIND => {
            let question: HexQuestion = serde_json::from_str(json).ok()?;
            Some(crate::history::record::to_json(&advise_on_hex(
                &question,
                Budget::timed(&clock(question.milliseconds)),
            )?))
        }
        LabelsQuestion::KIND => {
            let LabelsQuestion {
                map,
                size,
                options,
                seed,
                milliseconds,
            } = serde_json::from_str(json).ok()?;
            let (map, clock) = (Map::read(&map, size).ok()?, clock(milliseconds));
            let mut report = |solution: &labels::Solution| {
                post(&format!(
                    "{PROGRESS}{}",
                    crate::history::record::to_json(solution)
                ))
            };
            Some(crate::history::record::to_json(&labels::solve(
                &map,
                &options,
                seed,
                Budget::timed(&clock),
                &mut report,
            )))
        }
        _ => None,
    };
    post(&answer().map_or(String::new(), |answer| format!("{LAST}{answer}")));
}

fn advise_on_hex(question: &HexQuestion, budget: Budget) -> Option<Advice> {
    let (board, level): (hex::Board, _) = (
        question.board.parse().ok()?,
        question.level.unwrap_or(hex::Level::Master),
    );
    let cell = |&spot: &hex::Spot| hex_cell(&board, spot);
    HEX_PLAYER.with_borrow_mut(|player| {
        player.reconfigure(level, question.seed);
        if question.may_be_swapped && level > hex::Level::Greedy {
            return Some(Advice::new(
                vec![cell(&player.fair_opening(&board, question.side))],
                Vec::new(),
                false,
                false,
            ));
        }
        let choice = player.choose(&board, question.side, budget);
        let swaps = question.may_swap && choice.wins.map_or(choice.win_rate < 0.5, |wins| !wins);
        let moves = choice
            .moves
            .iter()
            .take(HEX_MOVES_HINTED)
            .map(cell)
            .collect();
        Some(Advice::new(
            moves,
            Vec::new(),
            choice.wins == Some(true),
            swaps,
        ))
    })
}
