//! A hash function that gives the same numbers on every machine, so that seeded games repeat.

/// Scrambles a number.
#[inline]
pub fn mix(number: u64) -> u64 {
    let spread = number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let stirred = (spread ^ (spread >> 31)).wrapping_mul(0xd6e8_feb8_6659_fd93);
    stirred ^ (stirred >> 32)
}
