//! A hash that is quick unoptimised, where the standard one would be most of the time of a lookup.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, Hasher, RandomState};

/// A map with [`QuickHasher`].
pub type QuickMap<K, V> = HashMap<K, V, BuildHasherDefault<QuickHasher>>;

/// Makes [`QuickHasher`]s from a seed that no pack can know, so none can make its keys collide.
#[derive(Clone, Debug)]
pub struct Seeded(u64);

impl Default for Seeded {
    fn default() -> Self {
        Self(RandomState::new().build_hasher().finish())
    }
}

impl BuildHasher for Seeded {
    type Hasher = QuickHasher;

    fn build_hasher(&self) -> QuickHasher {
        QuickHasher(self.0)
    }
}

/// One folded multiplication for each word.
#[derive(Default)]
pub struct QuickHasher(u64);

impl Hasher for QuickHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, mut bytes: &[u8]) {
        while let [a, b, c, d, e, f, g, h, ref later @ ..] = *bytes {
            self.write_u64(u64::from_le_bytes([a, b, c, d, e, f, g, h]));
            bytes = later;
        }
        let mut last = 1;
        while let [byte, ref later @ ..] = *bytes {
            (last, bytes) = (last << 8 | byte as u64, later);
        }
        self.write_u64(last);
    }

    fn write_u64(&mut self, word: u64) {
        let product = (self.0 ^ word ^ 0x243f_6a88_85a3_08d3) as u128 * 0x9e37_79b9_7f4a_7c15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    fn write_u128(&mut self, wide: u128) {
        self.write_u64(wide as u64);
        self.write_u64((wide >> 64) as u64);
    }
}
