//! Any text, split at `;`, as formulas that may read one another: a located error, or code.
#![no_main]

use statblock_fuzz::{check, choose, quoted};

const TYPES: &[&str] =
    &["u8", "i64", "rational", "f32", "dice", "chance", "list<i8>", "set<e>", "s"];

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (ty, formulas) = choose(TYPES, text);
    let mut formulas = formulas.split(';').map(|formula| quoted(&format!("={formula}")));
    let [a, b, c] = [(); 3].map(|()| formulas.next().unwrap_or_else(|| quoted("= 1")));
    check(&format!(
        "const.k = {{ type = 'i8', value = {c} }}
         table.t.fields.a = {{ type = '{ty}', default = {a} }}
         table.t.fields.b = {{ type = 'u8', max = '= k', default = 1 }}
         t = {{ x.b = {b}, y = {{ like = 'x', b.times = {c} }} }}"
    ));
});
