//! Scores, with their uncertainty.

/// 95% of a normal distribution is within this many standard deviations of its mean.
const Z_95: f64 = 1.96;

/// The mean of some scores from 0 to 1, with its 95% confidence interval.
pub fn summary(scores: &[f64]) -> String {
    let count = scores.len() as f64;
    let mean = scores.iter().sum::<f64>() / count;
    let squared_errors: f64 = scores.iter().map(|score| (score - mean).powi(2)).sum();
    let variance = squared_errors / (count - 1.0).max(1.0);
    // The scores count as the number of coin tosses whose mean would vary as much as theirs.
    let tosses = if variance > 0.0 {
        count * mean * (1.0 - mean) / variance
    } else {
        count
    };
    let (low, high) = wilson_interval(mean, tosses);
    format!(
        "{:.1}% (95% interval: {:.0} to {:.0})",
        100.0 * mean,
        100.0 * low,
        100.0 * high
    )
}

/// The two ends of Wilson's score interval, which stays honest near 0 and 1.
fn wilson_interval(mean: f64, tosses: f64) -> (f64, f64) {
    let correction = Z_95.powi(2) / tosses;
    let middle = mean + correction / 2.0;
    let half_width = (correction * (mean * (1.0 - mean) + correction / 4.0)).sqrt();
    let low = (middle - half_width) / (1.0 + correction);
    let high = (middle + half_width) / (1.0 + correction);
    (low, high)
}
