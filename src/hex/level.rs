//! How well a bot plays.

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// The best entry of 1997.
    Greedy,
    /// A hundred random games for each move.
    Casual,
    /// A thousand.
    Middle,
    /// Connections, the solver, and ten thousand nodes.
    Strong,
    /// The same, for as long as it may.
    Master,
}

impl Level {
    pub const ALL: [Self; 5] = [
        Self::Greedy,
        Self::Casual,
        Self::Middle,
        Self::Strong,
        Self::Master,
    ];

    /// From 1.
    pub fn number(self) -> u8 {
        self as u8 + 1
    }

    pub(super) fn most_nodes(self) -> u64 {
        [0, 100, 1_000, 10_000, u64::MAX][self as usize]
    }
}

impl std::str::FromStr for Level {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let level = Self::ALL
            .into_iter()
            .find(|level| text.trim().parse() == Ok(level.number()));
        level.ok_or("expected a level from 1 to 5")
    }
}
