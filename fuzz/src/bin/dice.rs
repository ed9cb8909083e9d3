//! Any text as dice: if it reads, it is within range and its spelling reads as the same.
#![no_main]

use statblock_core::model::{Dice, Interval};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(dice) = text.parse::<Dice>() {
        assert!(Interval::ANY_ROLL.covers(Interval::of_dice(&dice)));
        assert_eq!(dice.to_string().parse().ok(), Some(dice));
    }
});
