//! Scores, with their uncertainty.

/// The mean of some scores from 0 to 1, with its 95% confidence interval.
pub fn summary(scores: &[f64]) -> String {
    let count = scores.len() as f64;
    let mean = scores.iter().sum::<f64>() / count;
    let variance = scores
        .iter()
        .map(|score| (score - mean).powi(2))
        .sum::<f64>()
        / (count - 1.0).max(1.0);
    // Wilson's interval, for as many coin tosses as would vary this much. It stays honest near 0 and 1.
    let tosses = if variance > 0.0 {
        count * mean * (1.0 - mean) / variance
    } else {
        count
    };
    let z_squared = 1.96_f64.powi(2) / tosses;
    let (middle, half) = (
        mean + z_squared / 2.0,
        (z_squared * (mean * (1.0 - mean) + z_squared / 4.0)).sqrt(),
    );
    let [mean, low, high] = [
        mean,
        (middle - half) / (1.0 + z_squared),
        (middle + half) / (1.0 + z_squared),
    ]
    .map(|share| 100.0 * share);
    format!("{mean:.1}% (95% interval: {low:.0} to {high:.0})")
}
