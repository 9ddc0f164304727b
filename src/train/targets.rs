//! From a game's searches to its moves, and to what its positions should be valued at.

use fastrand::Rng;

/// An index, with chances in proportion to the visits raised to a power.
pub fn draw_by_visits(visits: &[u32], inverse_temperature: i32, rng: &mut Rng) -> usize {
    let weight = |&visits: &u32| (visits as f32).powi(inverse_temperature);
    let mut left = rng.f32() * visits.iter().map(weight).sum::<f32>();
    let is_drawn = |visits| {
        left -= weight(visits);
        left < 0.0
    };
    visits.iter().position(is_drawn).unwrap_or(0)
}

/// Turns one player's chances, as the searches of a game saw them, into targets. As in TD(λ), each
/// becomes a blend of itself and of those that followed, up to the outcome.
pub fn blend_with_later<'a>(
    chances: impl DoubleEndedIterator<Item = &'a mut f32>,
    outcome: f32,
    lambda: f32,
) {
    let mut later = outcome;
    for chance in chances.rev() {
        *chance += lambda * (later - *chance);
        later = *chance;
    }
}
