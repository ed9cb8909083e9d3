//! Stable sorting that is compiled once.
//!
//! Each use of the standard sort is a copy of all its code, which every user's first build pays for.

use std::cmp::Ordering;

/// Sorts `items` by their own order.
pub fn ascending<T: Ord>(items: &mut [T]) {
    by(items, T::cmp);
}

/// Sorts `items` by `order`. Equal ones stay as they were.
pub fn by<T>(items: &mut [T], order: impl Fn(&T, &T) -> Ordering) {
    let swaps = swaps(items.len(), &|a, b| order(&items[a], &items[b]));
    for (position, other) in swaps.into_iter().enumerate() {
        items.swap(position, other);
    }
}

/// For each position in turn, where its item is by then. Sorted items need none.
fn swaps(len: usize, order: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    if (1..len).all(|position| order(position - 1, position).is_le()) {
        return Vec::new();
    }
    let mut place_of: Vec<usize> = (0..len).collect();
    let (mut item_at, mut wanted) = (place_of.clone(), place_of.clone());
    wanted.sort_by(|&a, &b| order(a, b));
    for (position, item) in wanted.iter_mut().enumerate() {
        let (place, displaced) = (place_of[*item], item_at[position]);
        (item_at[place], place_of[displaced], *item) = (displaced, place, place);
    }
    wanted
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_short_list_sorts_as_with_the_standard_sort() {
        for len in 0..=5 {
            for digits in 0..5_u32.pow(len) {
                let mut items: Vec<_> =
                    (0..len).map(|at| (digits / 5_u32.pow(at) % 5, at)).collect();
                let mut expected = items.clone();
                expected.sort_by_key(|item| item.0);
                super::by(&mut items, |a, b| a.0.cmp(&b.0));
                assert_eq!(items, expected);
            }
        }
    }
}
