//! Any text, split at `;`, as the patterns of a `match`: a located error, or code.
#![no_main]

use statblock_fuzz::{RULE, check, choose, quoted};

const SUBJECTS: &[&str] =
    &["n", "w", "b", "e", "p", "t", "o", "m.g", "o.n", "(e, n)", "(o, (b, m.p))"];

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (subject, patterns) = choose(SUBJECTS, text);
    let row = |pattern| format!("{{ on = {}, then = 1 }},", quoted(pattern));
    let rows: String = patterns.split(';').map(row).collect();
    check(&format!("{RULE}returns = \"u8\"\nmatch = \"{subject}\"\nrows = [{rows}]"));
});
