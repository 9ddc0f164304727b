//! What the bots' neural networks have in common: their files of weights, and the small layers at
//! their ends. `docs/internals/training.md` describes the networks, and how they are learnt.
//!
//! The searches take their exponentials and logarithms from `libm`. The platforms' own differ in
//! their last bits, and a seed should give the same moves on all of them.

mod dense;
mod weights;

pub use dense::{Dense, relu};
pub use weights::{Architecture, BadWeights, Layer, WEIGHT_BITS, WEIGHT_SCALE, Weights};

/// The chance that has these log odds.
pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-logit))
}

/// The log odds of a chance.
pub fn logit(chance: f32) -> f32 {
    libm::logf(chance / (1.0 - chance))
}

/// Turns logits into probabilities, in place.
pub fn softmax(logits: &mut [f32]) {
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    for logit in logits.iter_mut() {
        *logit = libm::expf(*logit - highest);
    }
    let total: f32 = logits.iter().sum();
    for odds in logits {
        *odds /= total;
    }
}

/// `ln(prior) / temperature`, plus up to `noise` at random. It lets the root of a search try moves
/// that the network rates low.
pub fn noisy_logit(prior: f32, temperature: f32, noise: f32, rng: &mut fastrand::Rng) -> f32 {
    libm::logf(prior) / temperature + noise * rng.f32()
}
