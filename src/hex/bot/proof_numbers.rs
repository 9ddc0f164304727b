//! Proof and disproof numbers, always from the view of the side to move.

/// It leaves room to add a few numbers without overflow. Only a solved position reaches it.
pub const INFINITE: u32 = u32::MAX / 4;
/// What a position of no particular promise counts for.
pub const UNIT: u32 = 16;

#[derive(Clone, Copy)]
pub struct ProofNumbers {
    /// How much work it should take to show a win.
    pub proof: u32,
    /// How much work it should take to show a loss.
    pub disproof: u32,
}

impl ProofNumbers {
    pub const WON: Self = Self {
        proof: 0,
        disproof: INFINITE,
    };
    pub const LOST: Self = Self {
        proof: INFINITE,
        disproof: 0,
    };
    /// The thresholds of a search that goes on until it has solved its position.
    pub const UNLIMITED: Self = Self {
        proof: INFINITE,
        disproof: INFINITE,
    };

    /// The same numbers from the other side's view.
    pub fn flipped(self) -> Self {
        Self {
            proof: self.disproof,
            disproof: self.proof,
        }
    }

    pub fn reaches(self, thresholds: Self) -> bool {
        self.proof >= thresholds.proof || self.disproof >= thresholds.disproof
    }
}
