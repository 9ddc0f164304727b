//! Sorting for everything but the inner loops of the engine and the searches.
//!
//! The standard sort is compiled again for each type, which adds kilobytes to a page's download. Here
//! every type shares one sort, of indices.

use std::cmp::Ordering;

pub fn sort<T: Ord + Copy>(items: &mut [T]) {
    sort_by_key(items, |&item| item);
}

/// Items with equal keys keep their order.
pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    let compare = |one: usize, other: usize| key(&items[one]).cmp(&key(&items[other]));
    for (one, other) in swaps_that_sort(items.len(), &compare)
        .into_iter()
        .enumerate()
    {
        items.swap(one, other);
    }
}

/// In order, each once.
pub fn distinct<T: Ord + Copy>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    sort(&mut items);
    items.dedup();
    items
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

/// Indices that compare as equal come in increasing order.
#[inline(never)]
fn sort_indices(indices: &mut [usize], compare: &dyn Fn(usize, usize) -> Ordering) {
    indices.sort_unstable_by(|&one, &other| compare(one, other).then(one.cmp(&other)));
}

/// For each place in turn, the place that its item is to be taken from.
fn swaps_that_sort(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources = Vec::from_iter(0..count);
    sort_indices(&mut sources, compare);
    for place in 0..count {
        // An earlier swap has moved the item on, to where that swap took its own from.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_sorts_as_the_standard_library_does() {
        let mut rng = fastrand::Rng::with_seed(1);
        for length in 0..200 {
            let mut items = Vec::from_iter((0..length).map(|_| rng.u8(..50)));
            let mut expected = items.clone();
            expected.sort_unstable();
            super::sort(&mut items);
            assert_eq!(items, expected);
        }
    }
}
