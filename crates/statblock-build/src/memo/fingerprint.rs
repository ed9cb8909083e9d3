//! A 128-bit hash that is quick unoptimised.

use std::hash::{Hash, Hasher};

/// Stands for all that was added to it. It guards against accidents, not against design.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Fingerprint(pub u128);

impl Fingerprint {
    /// This fingerprint with `more` added.
    pub fn with(mut self, more: impl Hash) -> Self {
        more.hash(&mut self);
        self
    }
}

impl Hasher for Fingerprint {
    fn finish(&self) -> u64 {
        self.0 as u64
    }

    fn write(&mut self, bytes: &[u8]) {
        self.write_usize(bytes.len());
        let (mut words, mut rest) = bytes.as_chunks();
        while let [word, later @ ..] = words {
            self.write_u128(u64::from_le_bytes(*word) as u128);
            words = later;
        }
        let mut last = 0;
        while let [byte, ref later @ ..] = *rest {
            (last, rest) = (last << 8 | byte as u128, later);
        }
        self.write_u128(last);
    }

    fn write_usize(&mut self, word: usize) {
        self.write_u128(word as u128);
    }

    /// Every step can be undone, so a change to one word always changes the result.
    #[inline(always)]
    fn write_u128(&mut self, word: u128) {
        let product = (!self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835);
        self.0 = product ^ (product >> 64);
    }
}
