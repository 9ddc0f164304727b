//! One operation's measurements by size: which size comes next, and how the time grows.
//!
//! The exponent is the slope of log time against log size. It is 1 for a time in step with the
//! size, a little more for n log n or as caches fill, and 2 for a quadratic one.

use serde::{Deserialize, Serialize};

pub const SMALLEST_SIZE: u64 = 32;
pub const LARGEST_SIZE: u64 = 1 << 18;

/// Less work than this is lost in the noise of starting a program.
const MEASURABLE_SECONDS: f64 = 0.01;
/// No verdict of "too steep" rests on less.
const CONVINCING_SECONDS: f64 = 0.1;
/// After a run of this length, only a doubtful exponent calls for a larger size.
const ENOUGH_SECONDS: f64 = 0.25;
/// It must also be so many times the least that can be measured, so that several runs were.
const ENOUGH_MULTIPLE: f64 = 8.0;
/// The growth at the largest sizes is the one that matters.
const SAMPLES_FITTED: usize = 3;
/// How far above the allowed exponent is clearly above it.
const CLEAR_EXCESS: f64 = 0.6;
/// An excess in this range may yet fall on the other side at a larger size.
const DOUBTFUL_EXCESS: std::ops::Range<f64> = 0.35..0.8;
/// A program that is still too quick to time at this size is quick enough.
const CONCLUSIVE_SIZE: u64 = 1 << 15;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Cost {
    pub cpu_seconds: f64,
    pub peak_bytes: u64,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Sample {
    pub stones: u64,
    #[serde(flatten)]
    pub cost: Cost,
    /// If not, the run was stopped, and its whole cost is more.
    #[serde(rename = "finished")]
    pub has_finished: bool,
    /// Filotto's own, on the same script.
    pub filotto: Option<Cost>,
}

pub struct Series {
    pub samples: Vec<Sample>,
    start_up_seconds: f64,
    allowed_exponent: f64,
}

impl Series {
    pub fn new(start_up_seconds: f64, allowed_exponent: f64) -> Self {
        Self {
            samples: Vec::new(),
            start_up_seconds,
            allowed_exponent,
        }
    }

    /// Too high a figure would make the growth look steeper, so any quicker run corrects it.
    fn start_up(&self) -> f64 {
        let finished = self.samples.iter().filter(|sample| sample.has_finished);
        finished
            .map(|sample| sample.cost.cpu_seconds)
            .fold(self.start_up_seconds, f64::min)
    }

    /// The CPU time beyond starting up.
    fn work(&self, sample: &Sample) -> f64 {
        sample.cost.cpu_seconds - self.start_up()
    }

    /// A program that is slow to start also varies more in that.
    fn least_measurable(&self) -> f64 {
        MEASURABLE_SECONDS.max(self.start_up() / 4.0)
    }

    pub fn next_size(&self) -> Option<u64> {
        let Some(last) = self.samples.last() else {
            return Some(SMALLEST_SIZE);
        };
        let work = self.work(last);
        let is_doubtful = self
            .exponent()
            .is_none_or(|exponent| DOUBTFUL_EXCESS.contains(&(exponent - self.allowed_exponent)));
        let is_long_enough = work >= ENOUGH_SECONDS.max(ENOUGH_MULTIPLE * self.least_measurable());
        let has_enough = is_long_enough && !is_doubtful;
        if has_enough || !last.has_finished || last.stones >= LARGEST_SIZE {
            return None;
        }
        let is_far_too_quick = work < self.least_measurable() / 2.0;
        let factor = if is_far_too_quick { 4 } else { 2 };
        Some(LARGEST_SIZE.min(last.stones * factor))
    }

    /// `None` if too few runs were long enough to time.
    pub fn exponent(&self) -> Option<f64> {
        let finished = self.samples.partition_point(|sample| sample.has_finished);
        let of_finished = self.fit(&self.samples[..finished]);
        // A stopped run can only show that the growth is steeper.
        let of_all = self.fit(&self.samples);
        match of_finished {
            Some(exponent) => Some(exponent.max(of_all.unwrap_or(exponent))),
            None => of_all.filter(|exponent| exponent - self.allowed_exponent > CLEAR_EXCESS),
        }
    }

    /// The last few that were long enough to time.
    fn samples_to_fit<'a>(&self, samples: &'a [Sample]) -> Option<&'a [Sample]> {
        let least = self.least_measurable();
        let measurable = samples
            .iter()
            .rev()
            .take_while(|sample| self.work(sample) >= least);
        let mut count = measurable.take(SAMPLES_FITTED).count();
        // The run before a sudden leap took at most the least measurable time, which is a bound.
        let is_leap =
            count == 1 && self.work(samples.last()?) >= CONVINCING_SECONDS.max(4.0 * least);
        if is_leap {
            count = 2;
        }
        let first = samples.len().checked_sub(count)?;
        (count >= 2).then(|| &samples[first..])
    }

    fn fit(&self, samples: &[Sample]) -> Option<f64> {
        let least = self.least_measurable();
        let fitted = self.samples_to_fit(samples)?;
        let point = |sample: &Sample| {
            (
                (sample.stones as f64).ln(),
                self.work(sample).max(least).ln(),
            )
        };
        Some(least_squares_slope(&Vec::from_iter(
            fitted.iter().map(point),
        )))
    }

    fn looks_steep(&self) -> bool {
        self.exponent()
            .is_some_and(|exponent| exponent - self.allowed_exponent > CLEAR_EXCESS)
    }

    pub fn is_too_steep(&self) -> bool {
        let is_convincing = |sample| self.work(sample) >= CONVINCING_SECONDS;
        self.looks_steep() && self.samples.iter().any(is_convincing)
    }

    /// Whether the samples show that the growth is within what is allowed.
    pub fn is_within_allowed(&self) -> bool {
        let is_large = |sample: &Sample| sample.has_finished && sample.stones >= CONCLUSIVE_SIZE;
        let has_ended = self
            .samples
            .last()
            .is_some_and(|last| last.has_finished && last.stones == LARGEST_SIZE);
        if self.looks_steep() {
            // Times too short to convince, even at the largest size, are noise.
            return has_ended && !self.is_too_steep();
        }
        self.exponent().is_some() || self.samples.iter().any(is_large)
    }

    /// Adds a run, unless it was stopped before it had even taken as long as the last.
    pub fn add(&mut self, sample: Sample) {
        let is_longer = |last: &Sample| sample.cost.cpu_seconds > last.cost.cpu_seconds;
        if sample.has_finished || self.samples.last().is_none_or(is_longer) {
            self.samples.push(sample);
        }
    }
}

fn least_squares_slope(points: &[(f64, f64)]) -> f64 {
    let mean_x = points.iter().map(|(x, _)| x).sum::<f64>() / points.len() as f64;
    let covariance: f64 = points.iter().map(|(x, y)| (x - mean_x) * y).sum();
    let variance: f64 = points.iter().map(|(x, _)| (x - mean_x).powi(2)).sum();
    covariance / variance
}

/// It follows "The time grows".
pub fn growth_in_words(exponent: f64) -> &'static str {
    match exponent {
        ..0.7 => "more slowly than the size",
        ..1.35 => "about in step with the size",
        ..1.7 => "faster than the size",
        ..2.5 => "about as the square of the size",
        _ => "faster than the square of the size",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMIT: f64 = 4.0;

    /// The series of a program whose work is this function of the size.
    fn series(start_up: f64, mut work: impl FnMut(f64) -> f64) -> Series {
        let mut series = Series::new(start_up, 1.0);
        while let Some(stones) = series.next_size() {
            let seconds = start_up + work(stones as f64);
            let cost = Cost {
                cpu_seconds: seconds.min(LIMIT),
                peak_bytes: 0,
            };
            series.samples.push(Sample {
                stones,
                cost,
                has_finished: seconds < LIMIT,
                filotto: None,
            });
        }
        series
    }

    #[test]
    fn n_log_n_passes_and_a_square_fails_whatever_the_constants_and_the_noise() {
        let mut random = fastrand::Rng::with_seed(1);
        for start_up in [0.0005, 0.02, 0.3] {
            for constant in [1e-10, 1e-9, 1e-8, 1e-7, 1e-6, 1e-5] {
                for _ in 0..100 {
                    let mut noise = |most: f64| 1.0 + most * random.f64();
                    let good = series(start_up, |n| constant * n * n.log2() * noise(0.5));
                    assert!(
                        good.is_within_allowed() && !good.is_too_steep(),
                        "{:?}",
                        good.samples
                    );
                    let bad = series(start_up, |n| {
                        (1e-6 * n + 10.0 * constant * n * n) * noise(0.25)
                    });
                    assert!(bad.is_too_steep(), "{:?}", bad.samples);
                }
            }
        }
    }

    #[test]
    fn the_exponent_is_the_power() {
        for power in [1.0, 2.0, 3.0] {
            let exponent = series(0.001, |n| 1e-5 * (n / 4.0).powf(power))
                .exponent()
                .unwrap();
            assert!((exponent - power).abs() < 0.01, "{exponent}");
        }
    }

    #[test]
    fn a_square_that_was_cut_short_is_not_called_fine() {
        let mut series = series(0.001, |n| 6e-8 * n * n);
        series.samples.retain(|sample| sample.stones <= 1024);
        assert!(series.exponent().unwrap() > 1.9);
        assert!(!series.is_too_steep() && !series.is_within_allowed());
    }

    #[test]
    fn a_slow_first_start_does_not_steepen_the_growth() {
        let mut series = series(0.05, |n| 1e-4 * n);
        series.start_up_seconds = 0.13;
        assert!(series.exponent().unwrap() < 1.1);
    }

    #[test]
    fn a_sudden_hang_is_too_steep_and_a_hang_from_the_start_says_nothing() {
        assert!(series(0.001, |n| if n > 1000.0 { LIMIT } else { 0.0 }).is_too_steep());
        let hung = series(0.001, |_| LIMIT);
        assert!(!hung.is_too_steep() && !hung.is_within_allowed());
    }
}
