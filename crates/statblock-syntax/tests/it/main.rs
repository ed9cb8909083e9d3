//! Tests of the syntax crate through its public items.

mod keys;
mod outline;
