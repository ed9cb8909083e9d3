//! Sorting that is quick to compile.
//!
//! The standard sort is compiled anew for each element type and each closure, and it is large. Every
//! game compiles these crates, so they sort positions with one copy of it, and then move the elements.
//! That allocates and is slower to run, so code that sorts in a hot loop calls the standard sort.

use std::cmp::Ordering;

/// Stable sorts of a slice that all share one compiled copy of the standard sort.
pub trait CompactSort<T> {
    /// Sorts with a comparison.
    fn compact_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// Sorts in ascending order.
    fn compact_sort(&mut self)
    where
        T: Ord,
    {
        self.compact_sort_by(T::cmp);
    }

    /// Sorts in ascending order of a key.
    fn compact_sort_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.compact_sort_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> CompactSort<T> for [T] {
    fn compact_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        for (a, b) in swaps_that_sort(self.len(), &|a, b| compare(&self[a], &self[b])) {
            self.swap(a, b);
        }
    }
}

fn swaps_that_sort(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    // For each position, where the element is that belongs there.
    let mut sources: Vec<usize> = (0..len).collect();
    sources.sort_by(|a, b| compare(*a, *b));
    let mut swaps = Vec::new();
    for start in 0..len {
        // The element from `start` is carried along its cycle, to the position that wants it.
        let mut here = start;
        while sources[here] != start {
            let source = std::mem::replace(&mut sources[here], here);
            swaps.push((here, source));
            here = source;
        }
        sources[here] = here;
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::CompactSort;

    #[test]
    fn every_short_list_is_sorted_as_the_standard_stable_sort_does_it() {
        for len in 0..=6u32 {
            for number in 0..4usize.pow(len) {
                let keys = (0..len).map(|place| number / 4usize.pow(place) % 4);
                let mut ours: Vec<(usize, u32)> = keys.zip(0..).collect();
                let mut expected = ours.clone();
                ours.compact_sort_by_key(|(key, _)| *key);
                expected.sort_by_key(|(key, _)| *key);
                assert_eq!(ours, expected);
            }
        }
    }
}
