//! How well a bot plays. The levels are ordered from the weakest to the strongest.

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// The best entry of 1997.
    Greedy,
    /// A hundred random games for each move.
    Casual,
    /// A thousand random games for each move.
    Middle,
    /// The network, virtual connections and the solver, within two thousand nodes.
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

    /// The number by which people choose it, from 1.
    pub const fn number(self) -> u8 {
        self as u8 + 1
    }

    pub fn numbered(number: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|level| level.number() == number)
    }
}

impl std::str::FromStr for Level {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let level = text.trim().parse().ok().and_then(Self::numbered);
        level.ok_or("expected a level from 1 to 5")
    }
}
