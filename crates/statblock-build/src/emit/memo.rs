//! The text that the last build made, kept so that the next need not make it again.
//!
//! Each piece is filed under a fingerprint of all that it depends on. So a memo is never stale,
//! and one that is lost or damaged costs only time.

use std::hash::{Hash, Hasher};

use crate::hash::QuickMap;

/// A 128-bit hash that is quick unoptimised. It guards against accidents, not against design.
#[derive(Clone, Copy, Default)]
pub(super) struct Fingerprint(u128);

impl Fingerprint {
    /// This fingerprint with `more` added.
    pub(super) fn with(mut self, more: impl Hash) -> Self {
        more.hash(&mut self);
        self
    }
}

impl Hasher for Fingerprint {
    fn finish(&self) -> u64 {
        self.0 as u64
    }

    fn write(&mut self, mut bytes: &[u8]) {
        self.write_usize(bytes.len());
        while let [a, b, c, d, e, f, g, h, ref later @ ..] = *bytes {
            self.write_u128(u64::from_le_bytes([a, b, c, d, e, f, g, h]) as u128);
            bytes = later;
        }
        let mut last = 0;
        while let [byte, ref later @ ..] = *bytes {
            (last, bytes) = (last << 8 | byte as u128, later);
        }
        self.write_u128(last);
    }

    fn write_usize(&mut self, word: usize) {
        self.write_u128(word as u128);
    }

    /// Every step can be undone, so a change to one word always changes the result.
    fn write_u128(&mut self, word: u128) {
        let product = (!self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835);
        self.0 = product ^ (product >> 64);
    }
}

/// Pieces of generated text. The default one holds and keeps nothing.
#[derive(Default)]
pub struct Memo<'a> {
    /// What tells this compiler from one that may emit other text, unless nothing is to be kept.
    compiler: Option<Fingerprint>,
    earlier: QuickMap<u128, &'a str>,
    /// For each piece of this build, its fingerprint, its length and its text.
    kept: Vec<u8>,
    made: usize,
}

impl<'a> Memo<'a> {
    /// The memo that [`into_bytes`](Self::into_bytes) gave for the same compiler. Any other bytes
    /// give an empty one.
    pub fn new(compiler: &str, bytes: &'a [u8]) -> Self {
        let compiler = Fingerprint::default().with(compiler);
        let earlier = pieces(compiler, bytes).unwrap_or_default();
        Self { compiler: Some(compiler), earlier, kept: Vec::with_capacity(bytes.len()), made: 0 }
    }

    /// How many pieces had to be made.
    pub fn made(&self) -> usize {
        self.made
    }

    /// The pieces that this build used, and a checksum.
    pub fn into_bytes(mut self) -> Vec<u8> {
        let checksum = self.compiler.unwrap_or_default().with(&self.kept);
        self.kept.extend(checksum.0.to_le_bytes());
        self.kept
    }

    /// The text that `make` gives, which must depend on nothing that `inputs` leaves out.
    pub(super) fn text(
        &mut self,
        inputs: &dyn Fn() -> Fingerprint,
        make: &dyn Fn() -> String,
    ) -> String {
        if self.compiler.is_none() {
            return make();
        }
        let key = inputs().0;
        let text = match self.earlier.get(&key) {
            Some(&text) => text.to_owned(),
            None => {
                self.made += 1;
                make()
            }
        };
        for part in [&key.to_le_bytes(), &text.len().to_le_bytes()[..], text.as_bytes()] {
            self.kept.extend_from_slice(part);
        }
        text
    }
}

fn pieces(compiler: Fingerprint, bytes: &[u8]) -> Option<QuickMap<u128, &str>> {
    let (mut rest, checksum) = bytes.split_last_chunk()?;
    if compiler.with(rest).0 != u128::from_le_bytes(*checksum) {
        return None;
    }
    let mut pieces = QuickMap::default();
    while let Some((key, later)) = rest.split_first_chunk() {
        let (len, later) = later.split_first_chunk()?;
        let (text, later) = later.split_at_checked(usize::from_le_bytes(*len))?;
        pieces.insert(u128::from_le_bytes(*key), str::from_utf8(text).ok()?);
        rest = later;
    }
    Some(pieces)
}
