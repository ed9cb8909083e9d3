//! Faults in a pack, and what the stages of the compiler report.

use std::ops::{Deref, DerefMut};

pub use statblock_syntax::diagnostic::*;

use crate::index::Meanings;

/// What the compiler has found so far: the faults, and the meanings of names.
#[derive(Clone, Debug, Default)]
pub struct Report {
    faults: Diagnostics,
    pub(crate) meanings: Meanings,
}

impl Report {
    /// Takes over the faults of another report.
    pub fn absorb(&mut self, other: Self) {
        self.faults.absorb(other.faults);
    }

    /// The faults in order of place, each once.
    pub fn finish(self) -> Vec<Diagnostic> {
        self.faults.finish()
    }
}

impl Deref for Report {
    type Target = Diagnostics;

    fn deref(&self) -> &Diagnostics {
        &self.faults
    }
}

impl DerefMut for Report {
    fn deref_mut(&mut self) -> &mut Diagnostics {
        &mut self.faults
    }
}
