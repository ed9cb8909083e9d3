//! Import and export, on packs in temporary folders.

mod advice;
mod books;
mod cells;
mod computed;
mod editing;
mod families;
mod faults;
mod files;
mod infer;
mod merge;
mod mistakes;
mod random;
mod random_edits;
mod random_trees;
mod related;
mod round_trip;
mod rust;
mod studios;
mod support;
mod trees;
mod types;
mod workbook;

use support::{CONTENT, GAME, notes, refusal};
