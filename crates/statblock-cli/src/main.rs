//! The `statblock` command.

fn main() {}
