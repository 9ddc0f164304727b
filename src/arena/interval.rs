//! Scores, with their uncertainty.

use std::fmt;

use serde::Serialize;

/// 95% of a normal distribution is within this many standard deviations of its mean.
const Z_95: f64 = 1.96;

/// The mean of some scores from 0 to 1, with the two ends of its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub fn of(scores: &[f64]) -> Self {
        Self::of_repeats(scores, scores.len())
    }

    /// Only so many of the scores are of different games. A repeat adds no certainty.
    pub fn of_repeats(scores: &[f64], different: usize) -> Self {
        if scores.is_empty() {
            return Self {
                mean: 0.0,
                low: 0.0,
                high: 1.0,
            };
        }
        let count = scores.len() as f64;
        let mean = scores.iter().sum::<f64>() / count;
        let squared_errors: f64 = scores.iter().map(|score| (score - mean).powi(2)).sum();
        // One more score is taken to be as far off as a coin's, or a run of draws would look exact.
        let of_a_coin = mean * (1.0 - mean);
        let variance = (squared_errors + of_a_coin) / (count + 1.0);
        // The scores count as the number of coin tosses whose mean would vary as much as theirs.
        let tosses = if variance > f64::EPSILON {
            count * of_a_coin / variance
        } else {
            count
        };
        Self::by_wilson(mean, tosses * different as f64 / count)
    }

    /// Wilson's score interval stays honest near 0 and 1.
    fn by_wilson(mean: f64, tosses: f64) -> Self {
        let correction = Z_95.powi(2) / tosses;
        let middle = mean + correction / 2.0;
        let half_width = (correction * (mean * (1.0 - mean) + correction / 4.0)).sqrt();
        let low = (middle - half_width) / (1.0 + correction);
        let high = (middle + half_width) / (1.0 + correction);
        Self {
            mean,
            low: low.max(0.0),
            high: high.min(1.0),
        }
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [mean, low, high] = [self.mean, self.low, self.high].map(|share| 100.0 * share);
        write!(f, "{mean:.1}% ({low:.0} to {high:.0})")
    }
}
