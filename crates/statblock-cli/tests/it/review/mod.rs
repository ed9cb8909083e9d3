//! The flags and exit codes of `diff` and `show`. Their crates test what they say.

mod flags;
mod git;
mod manual;
mod roster;
mod saves;
