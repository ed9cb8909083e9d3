//! Collecting that compiles to little.
//!
//! The standard `collect` makes a dozen functions for each type of iterator, to size the list and
//! fill it in bulk. Every user's first build pays for those, and unoptimised they save no time.

/// Gathers an iterator's items.
pub trait CollectVec: Iterator + Sized {
    /// The items, as `collect` gives them.
    fn collect_vec(self) -> Vec<Self::Item> {
        let mut items = Vec::new();
        for item in self {
            items.push(item);
        }
        items
    }
}

impl<I: Iterator> CollectVec for I {}
