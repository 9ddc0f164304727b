//! How a plot's values lie along an axis.

use serde::{Deserialize, Serialize};

use super::INFINITE;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Scale {
    #[default]
    Linear,
    Log,
    /// −log10, as for the p-values of a volcano plot
    MinusLog,
}

impl Scale {
    pub const ALL: [Self; 3] = [Self::Linear, Self::Log, Self::MinusLog];

    pub fn are_linear(scales: &[Self; 2]) -> bool {
        *scales == [Self::Linear; 2]
    }

    /// It is infinite for a value that has no logarithm.
    pub(super) fn apply(self, value: f64) -> f64 {
        let value = if value.abs() == INFINITE {
            f64::INFINITY.copysign(value)
        } else {
            value
        };
        match self {
            Self::Linear => value,
            Self::Log => value.max(0.0).log10(),
            Self::MinusLog => -value.max(0.0).log10(),
        }
    }

    pub(super) fn invert(self, along: f64) -> f64 {
        match self {
            Self::Linear => along,
            Self::Log => 10.0_f64.powf(along),
            Self::MinusLog => 10.0_f64.powf(-along),
        }
    }

    pub(super) fn title(self, heading: &str) -> String {
        match self {
            Self::Linear | Self::Log => heading.into(),
            Self::MinusLog => format!("−log10({heading})"),
        }
    }
}
