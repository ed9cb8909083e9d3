//! Any text as a type: if it compiles, it is spelled back as a type that means the same.
#![no_main]

use statblock_fuzz::{check, quoted};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let spelled = |text: &str| {
        let pack = check(&format!("[struct.t.fields]\nf = {}", quoted(text)))?;
        Some(pack.type_text(&pack[pack.find_struct("t")?].fields[0].ty))
    };
    if let Some(first) = spelled(text) {
        assert_eq!(spelled(&first), Some(first));
    }
});
