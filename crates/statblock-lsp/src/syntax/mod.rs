//! Reading the text as it is now, which may be half typed and newer than any analysis.

pub mod cursor;
pub mod keys;
pub mod outline;
pub mod place;
pub mod scope;
pub mod words;
