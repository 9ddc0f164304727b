//! One sort for the code that the Labels page carries. Each other kind would add kilobytes to it.

use std::cmp::Ordering;

/// It is stable.
#[inline(never)]
pub fn sort_indices(indices: &mut [usize], compare: &dyn Fn(usize, usize) -> Ordering) {
    indices.sort_by(|&one, &other| compare(one, other));
}

/// The indices of some numbers, from that of the highest. Equal ones keep their order.
#[cfg(feature = "maps")]
pub fn highest_first(numbers: &[f64]) -> Vec<usize> {
    let mut indices = Vec::from_iter(0..numbers.len());
    sort_indices(&mut indices, &|one, other| {
        numbers[other].total_cmp(&numbers[one])
    });
    indices
}
