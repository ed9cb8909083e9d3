//! What the last build worked out, kept so that the next need not work it out again.
//!
//! Each piece is filed under a fingerprint of all that it depends on. So a memo is never stale,
//! and one that is lost or damaged costs only time.

mod fingerprint;

pub(crate) use fingerprint::Fingerprint;

use crate::hash::QuickMap;

/// Pieces of earlier work. The default one holds and keeps nothing.
#[derive(Default)]
pub struct Memo<'a> {
    /// What tells this compiler from one that may give other pieces, unless nothing is to be kept.
    compiler: Option<Fingerprint>,
    earlier: QuickMap<Fingerprint, &'a [u8]>,
    /// For each piece of this build, its fingerprint, its length and its bytes.
    kept: Vec<u8>,
    printed: usize,
}

impl<'a> Memo<'a> {
    /// The memo that [`into_bytes`](Self::into_bytes) gave for the same compiler. Any other bytes
    /// give an empty one.
    pub fn new(compiler: &str, bytes: &'a [u8]) -> Self {
        let compiler = Fingerprint::default().with(compiler);
        let earlier = pieces(compiler, bytes).unwrap_or_default();
        Self {
            compiler: Some(compiler),
            earlier,
            kept: Vec::with_capacity(bytes.len()),
            printed: 0,
        }
    }

    /// How many pieces of generated text had to be made.
    pub fn printed(&self) -> usize {
        self.printed
    }

    /// The pieces that this build kept, and a checksum.
    pub fn into_bytes(mut self) -> Vec<u8> {
        let checksum = self.compiler.unwrap_or_default().with(&self.kept);
        self.kept.extend_from_slice(&checksum.0.to_le_bytes());
        self.kept
    }

    /// Whether nothing is to be kept, so that fingerprints would be wasted.
    pub(crate) fn is_off(&self) -> bool {
        self.compiler.is_none()
    }

    /// The piece that the last build kept under `key`.
    pub(crate) fn earlier(&self, key: Fingerprint) -> Option<&'a [u8]> {
        self.earlier.get(&key).copied()
    }

    /// Keeps a piece for the next build.
    pub(crate) fn keep(&mut self, key: Fingerprint, piece: &[u8]) {
        self.kept.extend_from_slice(&key.0.to_le_bytes());
        self.kept.extend_from_slice(&piece.len().to_le_bytes());
        self.kept.extend_from_slice(piece);
    }

    /// The text that `make` gives, which must depend on nothing that `inputs` leaves out.
    pub(crate) fn text(
        &mut self,
        inputs: &dyn Fn() -> Fingerprint,
        make: &dyn Fn() -> String,
    ) -> String {
        if self.is_off() {
            return make();
        }
        let key = inputs();
        let text = match self.earlier(key).map(str::from_utf8) {
            Some(Ok(text)) => text.to_owned(),
            _ => {
                self.printed += 1;
                make()
            }
        };
        self.keep(key, text.as_bytes());
        text
    }
}

fn pieces(compiler: Fingerprint, bytes: &[u8]) -> Option<QuickMap<Fingerprint, &[u8]>> {
    let (mut rest, checksum) = bytes.split_last_chunk()?;
    if compiler.with(rest).0 != u128::from_le_bytes(*checksum) {
        return None;
    }
    let mut pieces = QuickMap::default();
    while let Some((key, later)) = rest.split_first_chunk() {
        let (len, later) = later.split_first_chunk()?;
        let (piece, later) = later.split_at_checked(usize::from_le_bytes(*len))?;
        pieces.insert(Fingerprint(u128::from_le_bytes(*key)), piece);
        rest = later;
    }
    Some(pieces)
}
