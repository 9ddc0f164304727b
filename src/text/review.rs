//! What a review says.

use crate::play::analysis::Slip;
use crate::review::{Entry, LosingMove, Loss, Mark, Review};
use crate::{Player, text};

/// Halves go to the even number, so that two players' chances add up to 100.
pub fn percent(chance: f32) -> String {
    let thousandths = (1000.0 * chance).round();
    format!("{}%", (thousandths / 10.0).round_ties_even() as u32)
}

/// `number` and `action` are the move's.
pub fn losing_move(losing: LosingMove, name: &str, number: usize, action: &str) -> String {
    let stake = match losing.loss {
        Loss::Game => Some(text::the_game().into()),
        Loss::Place(lost) => Some(text::the_place(text::place(lost))),
        Loss::Pending => None,
    };
    let had_a_chance = losing.entry.is_lost_for(losing.entry.mover) == Some(false);
    let sentence = match (stake, losing.is_through_others) {
        (Some(stake), true) if !had_a_chance => return text::lost_before_moving(name, stake),
        (None, true) if !had_a_chance => return text::losing_before_moving(name),
        (Some(stake), true) => return text::lost_through_others(name, stake, number, action),
        (None, true) => return text::losing_through_others(name, number, action),
        (Some(stake), false) => text::lost_at(name, stake, number, action),
        (None, false) => text::losing_since(name, number, action),
    };
    format!("{sentence} {}", certainty(losing.is_proven))
}

/// The same for whoever reads, if their own move has lost the game.
pub fn own_losing_move(losing: LosingMove, number: usize, action: &str) -> String {
    let sentence = text::you_lost_at(number, action);
    format!("{sentence} {}", certainty(losing.is_proven))
}

/// The player's place if that is settled, or else their chance.
pub fn standing(entry: &Entry, player: Player) -> Option<String> {
    let settled = entry.settled_place_of(player).map(text::place);
    settled.or_else(|| entry.chance_of(player).map(percent))
}

pub fn no_losing_move(review: &Review) -> &'static str {
    if review.is_game_over() {
        text::no_move_lost()
    } else {
        text::none_lost_yet()
    }
}

fn certainty(is_proof: bool) -> &'static str {
    if is_proof {
        text::is_proven()
    } else {
        text::is_estimated()
    }
}

/// As chess has them, with one more for a missed win.
pub fn symbol(mark: Mark) -> &'static str {
    match mark {
        Mark::Inaccuracy => "?!",
        Mark::Blunder => "??",
        Mark::MissedWin => "×",
    }
}

pub fn mark(mark: Mark) -> &'static str {
    match mark {
        Mark::Inaccuracy => text::inaccuracy(),
        Mark::Blunder => text::blunder(),
        Mark::MissedWin => text::missed_win(),
    }
}

pub fn verdict_on(action: &str, mark: Mark, before: f32, after: f32) -> String {
    match mark {
        Mark::Inaccuracy => text::is_inaccuracy(action, percent(before), percent(after)),
        Mark::Blunder => text::is_blunder(action, percent(before), percent(after)),
        Mark::MissedWin => text::misses_win(action, percent(after)),
    }
}

/// The names in a sentence about a mistake.
pub struct Told {
    pub name: String,
    pub number: usize,
    pub action: String,
    pub better: String,
}

pub fn slip(slip: Slip, told: Told, name_of: impl Fn(Player) -> String) -> String {
    let Told {
        name,
        number,
        action,
        better,
    } = told;
    let rival = slip.rival().map(name_of).unwrap_or_default();
    match slip {
        Slip::MissedWin => text::missed_a_win(name, number, action, better),
        Slip::MissedBlock { .. } => text::missed_a_block(name, number, action, rival, better),
        Slip::Gift { .. } => text::gave_a_win(name, rival, number, action, better),
    }
}

pub fn seconds(milliseconds: u32) -> String {
    match milliseconds {
        250 => "¼ s".into(),
        _ => format!("{} s", milliseconds / 1000),
    }
}
