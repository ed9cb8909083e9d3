//! Reading the text as it is now, which may be half typed and newer than any analysis.

pub mod cursor;
pub mod patterns;
pub mod place;
pub mod scope;
pub mod types;
pub mod words;
