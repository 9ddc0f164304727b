//! The placings that take no search.

use super::deadline::Deadline;
use super::places::{Dots, Places};
use super::{Instance, Placing, Position};

/// Gives each label in turn its first place that is free. With equal weights this is the published
/// entry of 1997, and with others it is what web maps do.
pub fn greedy(instance: &Instance) -> Placing {
    take_in_order(instance, &[], |places| places.in_greedy_order())
}

/// As much of a placing as is legal. Of two labels that conflict, the heavier stays.
pub fn legal_part(instance: &Instance, placing: &[Option<Position>]) -> Placing {
    take_in_order(instance, placing, |places| places.asked_by(placing))
}

fn take_in_order(
    instance: &Instance,
    asked: &[Option<Position>],
    order: impl FnOnce(&Places) -> Vec<usize>,
) -> Placing {
    let places = Places::of(&Dots::of(instance), asked, &[], &mut Deadline::never());
    let mut open = vec![true; places.all.len()];
    let taken = places.take(order(&places), &mut open, &mut Deadline::never());
    places.placing(taken.into_iter())
}
