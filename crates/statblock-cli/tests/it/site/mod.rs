//! `doc`.

mod doc;
mod serve;
