//! The moves that the tree search considers for the player whose turn it is.

use crate::filotto::bot::search::layout::Square;
use crate::filotto::bot::search::position::Position;
use crate::filotto::bot::search::shape::{Shape, Threat};
use crate::filotto::bot::search::turn_order::TurnOrder;

/// For each [`Shape`], what a careless player's logit for a move gains from making it.
const APPEAL: [f32; Shape::COUNT] = {
    let mut appeal = [0.0; Shape::COUNT];
    appeal[Shape::One as usize] = 0.5;
    appeal[Shape::OpenOne as usize] = 1.5;
    appeal[Shape::Two as usize] = 1.5;
    appeal[Shape::OpenTwo as usize] = 2.0;
    appeal[Shape::WideTwo as usize] = 2.5;
    appeal[Shape::WidestTwo as usize] = 3.0;
    appeal[Shape::Three as usize] = 3.0;
    appeal[Shape::WideThree as usize] = 4.0;
    appeal[Shape::OpenThree as usize] = 5.0;
    appeal[Shape::WideOpenThree as usize] = 6.5;
    appeal[Shape::Four as usize] = 10.0;
    appeal[Shape::OpenFour as usize] = 19.0;
    appeal[Shape::Five as usize] = 19.0;
    appeal
};

/// How a player is taken to choose.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Searches as the bot does, and blocks in time.
    Careful,
    /// Blocks only the next player's win, and otherwise thinks only of their own rows.
    Careless,
}

/// A win if there is one, or else the blocks that are needed, or else every likely square.
pub fn moves<const SEATS: usize>(
    position: &Position<SEATS>,
    turns: &TurnOrder<SEATS>,
    style: Style,
) -> Vec<Square> {
    let mover = turns.mover();
    if position.has(mover, Threat::Five) {
        return position.squares_of(mover, Threat::Five).take(1).collect();
    }
    let blocks = match style {
        _ if turns.is_for_places() => block_for_places(position, turns),
        Style::Careful => forced_blocks(position, turns.in_turn().skip(1)),
        Style::Careless => forced_blocks(position, turns.in_turn().skip(1).take(1)),
    };
    blocks.unwrap_or_else(|| {
        let mut candidates = Vec::new();
        position.candidates(&mut candidates);
        candidates
    })
}

/// How good a move looks to a player who sees only the shapes that it makes for them.
pub fn shape_logit<const SEATS: usize>(
    position: &Position<SEATS>,
    square: Square,
    mover: usize,
) -> f32 {
    let kinds = position.kinds(square, mover);
    kinds.iter().map(|kind| APPEAL[kind.shape()]).sum()
}

/// If the next few rivals have as many wins as there are moves before the last of them, then
/// everyone up to that one must block, and the mover too.
pub fn forced_blocks<const SEATS: usize>(
    position: &Position<SEATS>,
    rivals: impl Iterator<Item = usize>,
) -> Option<Vec<Square>> {
    rival_to_stop(position, rivals).map(|(_, wins)| wins)
}

/// The last of those rivals, and the wins of them all.
pub fn rival_to_stop<const SEATS: usize>(
    position: &Position<SEATS>,
    rivals: impl Iterator<Item = usize>,
) -> Option<(usize, Vec<Square>)> {
    let mut wins = Vec::new();
    for (moves_before, rival) in (1..).zip(rivals) {
        if position.has(rival, Threat::Five) {
            wins.extend(position.squares_of(rival, Threat::Five));
            wins.sort_unstable();
            wins.dedup();
        }
        if wins.len() >= moves_before {
            return Some((rival, wins));
        }
    }
    None
}

/// For places, a rival's win may cost less than the turn that it takes to delay it. So only the next
/// player is blocked, and only if one stone stops them.
fn block_for_places<const SEATS: usize>(
    position: &Position<SEATS>,
    turns: &TurnOrder<SEATS>,
) -> Option<Vec<Square>> {
    let rival = turns.in_turn().nth(1)?;
    let wins = Vec::from_iter(position.squares_of(rival, Threat::Five));
    (wins.len() == 1).then_some(wins)
}
