//! Any text as a chance: if it reads, it is a probability and its spelling reads as the same.
#![no_main]

use statblock_core::model::Chance;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(chance) = text.parse::<Chance>() {
        assert!(chance.numerator() <= chance.denominator() && chance.denominator() > 0);
        assert_eq!(chance.to_string().parse(), Ok(chance));
    }
});
