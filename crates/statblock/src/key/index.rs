//! A hash table that rustc fills at compile time.
//!
//! Generated code lists only the keys, so adding one changes one line. A perfect hash would
//! reshuffle in every diff.

/// Positions in some list, by hash, with linear probing.
///
/// A slot is 0, or holds a position plus 1 in its low bits and a part of the hash above them.
#[derive(Debug)]
pub struct Index<const SLOTS: usize> {
    slots: [u32; SLOTS],
}

/// The size of an index of `len` positions. At most a sixth full, most probes end at once.
pub const fn index_slots(len: usize) -> usize {
    (len * 6).next_power_of_two()
}

impl<const SLOTS: usize> Index<SLOTS> {
    const MASK: usize = SLOTS - 1;
    const TAG: u32 = !(Self::MASK as u32);

    /// The index of a list that has these hashes, or none where nothing is to be found.
    pub const fn new(mut hashes: &[Option<u64>]) -> Self {
        // rustc looks a constant up each time that it passes one.
        let (mut slots, mask, tag, mut count) = ([0; SLOTS], Self::MASK, Self::TAG, 0);
        while let [hash, later @ ..] = hashes {
            count += 1;
            if let Some(hash) = *hash {
                let mut slot = hash as usize & mask;
                while slots[slot] != 0 {
                    slot = (slot + 1) & mask;
                }
                slots[slot] = ((hash >> 32) as u32 & tag) | count;
            }
            hashes = later;
        }
        Self { slots }
    }

    /// The position filed under `hash` that `is_wanted` accepts.
    #[inline]
    pub fn find(&self, hash: u64, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        let mut slot = hash as usize;
        loop {
            let held = self.slots[slot & Self::MASK];
            let position = (held as usize & Self::MASK).checked_sub(1)?;
            if (held ^ (hash >> 32) as u32) & Self::TAG == 0 && is_wanted(position) {
                return Some(position);
            }
            slot = slot.wrapping_add(1);
        }
    }
}

// Digits of pi and of the golden ratio. Neither is UTF-8, so no text cancels one.
const PI: u64 = 0xa409_3822_299f_31d0;
const PHI: u64 = 0x9e37_79b9_7f4a_7c15;

/// The two halves of a product, folded together. A macro, since calls are slow at compile time.
macro_rules! fold {
    ($a:expr, $b:expr) => {{
        let product = $a as u128 * $b as u128;
        product as u64 ^ (product >> 64) as u64
    }};
}

/// The number in eight bytes.
macro_rules! word {
    ($($byte:ident)*) => {
        u64::from_ne_bytes([$($byte),*])
    };
}

/// A hash of a number.
#[inline]
pub const fn hash_number(number: u64) -> u64 {
    fold!(fold!(number ^ PI, PHI), PI)
}

/// The hash of `$text`. Given its last 8 to 32 bytes, `$middle` gives the word after the first and
/// the word before the last, or under 16 bytes the first and the last again.
macro_rules! hash_text {
    ($text:ident, |$bytes:ident, $len:ident, $first:ident, $last:ident| $middle:expr) => {{
        let mut $bytes = $text.as_bytes();
        let mut $len = $bytes.len();
        let mut state = $len as u64;
        while $len > 32
            && let [a, b, c, d, e, f, g, h, ref later @ ..] = *$bytes
        {
            state = fold!(word!(a b c d e f g h) ^ PI, state ^ PHI);
            ($bytes, $len) = (later, $len - 8);
        }
        let (front, back) = if let [a, b, c, d, e, f, g, h, ..] = *$bytes
            && let [.., i, j, k, l, m, n, o, p] = *$bytes
        {
            let ($first, $last) = (word!(a b c d e f g h), word!(i j k l m n o p));
            let (second, third) = $middle;
            (fold!($first ^ PI, second ^ PHI), fold!(third ^ PI, $last ^ PHI))
        } else if let [a, b, c, d, ..] = *$bytes
            && let [.., e, f, g, h] = *$bytes
        {
            (fold!(word!(a b c d e f g h) ^ PI, PHI), 0)
        } else if $len > 0 {
            let (a, b, c) = ($bytes[0], $bytes[$len / 2], $bytes[$len - 1]);
            (fold!(word!(a b c a b c a b) ^ PI, PHI), 0)
        } else {
            (0, 0)
        };
        fold!(front ^ state, back ^ PHI)
    }};
}

/// A hash of every byte of `text`.
///
/// A mispredicted branch costs as much as the rest of a lookup, so overlapping reads take all
/// lengths from 8 to 32 down one path.
#[inline]
pub const fn hash_text(text: &str) -> u64 {
    hash_text!(text, |bytes, len, _first, _last| {
        let step = if len < 16 { 0 } else { 8 };
        let [a, b, c, d, e, f, g, h, ..] = *bytes.split_at(step).1 else { return 0 };
        let [.., i, j, k, l, m, n, o, p] = *bytes.split_at(len - step).0 else { return 0 };
        (word!(a b c d e f g h), word!(i j k l m n o p))
    })
}

/// `hash_text` for compile time, where a branch is free and `split_at` costs more than the rest.
pub const fn hash_constant_text(text: &str) -> u64 {
    hash_text!(text, |bytes, len, first, last| {
        if let [_, _, _, _, _, _, _, _, a, b, c, d, e, f, g, h, ..] = *bytes
            && let [.., i, j, k, l, m, n, o, p, _, _, _, _, _, _, _, _] = *bytes
        {
            (word!(a b c d e f g h), word!(i j k l m n o p))
        } else {
            (first, last)
        }
    })
}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::format;
    use std::string::String;

    use super::*;

    const KEYS: usize = 4096;

    /// The average distance of a key from its own slot. A random hash gives about 0.07.
    fn displacement(hash: impl Fn(usize) -> u64) -> f64 {
        let hashes: [_; KEYS] = core::array::from_fn(|key| Some(hash(key)));
        let index = Index::<{ index_slots(KEYS) }>::new(&hashes);
        let mask = index.slots.len() - 1;
        let distances = (0..=mask).filter(|&slot| index.slots[slot] != 0).map(|slot| {
            let key = (index.slots[slot] as usize & mask) - 1;
            assert_eq!(index.find(hash(key), |found| found == key), Some(key));
            slot.wrapping_sub(hash(key) as usize) & mask
        });
        distances.sum::<usize>() as f64 / KEYS as f64
    }

    #[test]
    fn keys_that_are_much_alike_spread_out() {
        let pad = |len| String::from("x").repeat(len);
        for (before, after) in (0..40).flat_map(|before| [0, 7, 30].map(|after| (before, after))) {
            let key = |number| format!("{}{number}{}", pad(before), pad(after));
            let average = displacement(|number| hash_text(&key(number)));
            assert!(average < 0.12, "{}: {average}", key(0));
        }
    }

    #[test]
    fn text_of_any_length_hashes_alike_at_compile_time() {
        let text: String = ('!'..='~').collect();
        for len in 0..text.len() {
            assert_eq!(hash_constant_text(&text[..len]), hash_text(&text[..len]), "{len}");
        }
    }

    #[test]
    fn numbers_at_any_stride_spread_out() {
        for shift in 0..52 {
            let average = displacement(|number| hash_number((number as u64) << shift));
            assert!(average < 0.12, "{shift}: {average}");
        }
    }
}
