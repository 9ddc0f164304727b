//! A 64-bit hash that is the same on every machine, so that it can be stored.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn number(self) -> u64 {
        self.0
    }

    /// Enough of it for a file's name.
    pub fn short(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// Mixes a number in, with SplitMix64's step.
    #[inline]
    pub fn with(self, number: u64) -> Self {
        let mut hash = (self.0 ^ number).wrapping_add(0x9e37_79b9_7f4a_7c15);
        hash = (hash ^ (hash >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        hash = (hash ^ (hash >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(hash ^ (hash >> 31))
    }

    pub fn with_text(self, text: &str) -> Self {
        let mut hash = self.with(text.len() as u64);
        for bytes in text.as_bytes().chunks(8) {
            let mut word = [0; 8];
            word[..bytes.len()].copy_from_slice(bytes);
            hash = hash.with(u64::from_le_bytes(word));
        }
        hash
    }

    pub fn then(self, next: Self) -> Self {
        // The first round keeps a fingerprint from cancelling itself.
        self.with(0).with(next.0)
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
