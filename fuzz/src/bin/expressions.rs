//! Any text as a rule's value: a located error, or code.
#![no_main]

use statblock_fuzz::{RULE, check, choose, quoted};

const RETURNS: &[&str] = &[
    "i64",
    "bool",
    "str",
    "f32",
    "rational",
    "dice",
    "chance",
    "option<m>",
    "p",
    "s",
    "list<i8>",
    "set<e>",
    "map<str, u8>",
];

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (returns, value) = choose(RETURNS, text);
    check(&format!("{RULE}returns = \"{returns}\"\nvalue = {}", quoted(value)));
});
