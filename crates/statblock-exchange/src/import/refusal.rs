//! Why nothing is imported.

use statblock_core::diagnostic::Faults;
use statblock_disk::failure::Failure;

/// Why nothing is imported.
pub enum Refusal {
    /// The sheet or the pack has these faults.
    Faults(Faults),
    /// The command can't do its work.
    Failure(Failure),
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        Self::Failure(failure)
    }
}
