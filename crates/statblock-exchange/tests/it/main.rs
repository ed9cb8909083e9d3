//! Import and export, on packs in temporary folders.

mod books;
mod cells;
mod computed;
mod editing;
mod faults;
mod files;
mod infer;
mod merge;
mod mistakes;
mod random;
mod random_edits;
mod related;
mod round_trip;
mod studios;
mod support;
mod workbook;

use support::{CONTENT, GAME, notes, refusal};
