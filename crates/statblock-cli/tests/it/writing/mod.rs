//! The commands that write and watch files.

mod output;
mod translate;
mod watch;
