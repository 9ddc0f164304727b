//! Which coordinates the grid and the rulers mark, and how to write twenty digits in little room.

/// How the coordinates along one edge are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    Numbers,
    Letters,
    FromOne,
    /// This coordinate is 0.
    From(u64),
}

impl Axis {
    /// Every `step`th coordinate from `first` to `last`, so that the axis's 0 would be among them.
    pub fn ticks(self, first: u64, last: u64, step: u64) -> impl Iterator<Item = u64> {
        let shift = if let Self::From(origin) = self {
            origin % step
        } else {
            0
        };
        let unshifted = multiples(
            first.saturating_sub(shift),
            last.saturating_sub(shift),
            step,
        );
        unshifted.map(move |tick| tick + shift)
    }

    pub fn label(self, tick: u64, step: u64) -> String {
        match self {
            Self::Numbers => label(tick, step),
            Self::Letters => char::from(b'a' + tick as u8).into(),
            Self::FromOne => (tick + 1).to_string(),
            Self::From(origin) if tick < origin => format!("−{}", label(origin - tick, step)),
            Self::From(origin) => label(tick - origin, step),
        }
    }
}

/// A coordinate for a narrow list. It keeps the first digits and the last, or the power of ten.
pub fn abridged(coordinate: u64) -> String {
    let digits = coordinate.to_string();
    let significant = digits.trim_end_matches('0');
    match (digits.len(), significant.len()) {
        (..=7, _) => digits,
        (length, kept @ ..=4) => format!("{significant}e{}", length - kept),
        (length, _) => format!("{}…{}", &digits[..3], &digits[length - 3..]),
    }
}

/// The least of 1, 2, 5, 10, 20, 50… cells that spans `pixels`.
pub fn step(zoom: f64, pixels: f64) -> u64 {
    let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    let least = steps.find(|&step| step as f64 * zoom >= pixels);
    least.unwrap_or(10_u64.pow(19))
}

/// The multiples of `step` from `first` to `last`.
pub fn multiples(first: u64, last: u64, step: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(first.checked_next_multiple_of(step), move |tick| {
        tick.checked_add(step)
    })
    .take_while(move |&tick| tick <= last)
}

/// A multiple of `step`, cut down to the digits that change from tick to tick: `…614`, `25e15`,
/// `…350e6`.
pub fn label(tick: u64, step: u64) -> String {
    let zeros = if step >= 1000 && tick > 0 {
        step.ilog10() / 3 * 3
    } else {
        0
    };
    let digits = tick / 10_u64.pow(zeros);
    let mut label = if digits < 100_000 {
        digits.to_string()
    } else {
        format!("…{:04}", digits % 10_000)
    };
    if zeros > 0 {
        label += &format!("e{zeros}");
    }
    label
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_short_and_differ_from_their_neighbours_at_every_zoom() {
        for power in -17..3 {
            let step = step(10_f64.powi(power), 60.0);
            let labels: Vec<_> = multiples(
                u64::MAX.saturating_sub(step.saturating_mul(15)),
                u64::MAX,
                step,
            )
            .map(|tick| label(tick, step))
            .collect();
            assert!(
                labels.iter().all(|label| label.chars().count() <= 8),
                "{labels:?}"
            );
            assert_eq!(
                labels
                    .iter()
                    .collect::<std::collections::BTreeSet<_>>()
                    .len(),
                labels.len(),
                "{labels:?}"
            );
        }
        assert_eq!(
            [
                label(14, 1),
                label(u64::MAX - 1, 2),
                label(25_000_000, 5_000_000)
            ],
            ["14", "…1614", "25e6"]
        );
    }
}
