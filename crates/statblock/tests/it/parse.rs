//! Dice and chances from text.

use statblock::{Chance, Dice};

#[test]
fn dice_have_one_spelling_and_a_range() {
    let cases = [
        ("D8", "1d8", 1, 8),
        ("1d8 + 2d6 - 1", "1d8+2d6-1", 2, 19),
        ("0d0", "0d0", 0, 0),
        ("3d0", "3d0", 0, 0),
        ("-5", "-5", -5, -5),
        ("2 - d4", "-1d4+2", -2, 1),
    ];
    for (text, spelling, min, max) in cases {
        let dice: Dice = text.parse().unwrap();
        assert_eq!((dice.to_string().as_str(), dice.min(), dice.max()), (spelling, min, max));
    }
}

#[test]
fn other_text_is_not_dice() {
    for text in ["", "d", "2d", "1d6+", "1 2d6", "2d6d6", "1.5d6", "1d6*2", "2d1000000000", "--1"] {
        assert!(text.parse::<Dice>().is_err(), "{text}");
    }
}

#[test]
fn every_form_is_exact() {
    let cases = [
        ("2/6", "1/3"),
        ("1 In 3", "1/3"),
        ("12.5 %", "1/8"),
        ("0.1", "1/10"),
        ("1e-3", "1/1000"),
        ("0", "0/1"),
        ("1", "1/1"),
    ];
    for (text, fraction) in cases {
        assert_eq!(text.parse::<Chance>().unwrap().to_string(), fraction);
    }
}

#[test]
fn what_is_no_probability_is_refused() {
    for text in
        ["", ".", "25", "4/3", "1/0", "0/0", "-1/2", "1/-2", "101%", "0,5", "1e-30", "nan", "inf"]
    {
        assert!(text.parse::<Chance>().is_err(), "{text}");
    }
}

#[test]
fn a_ratio_is_held_between_never_and_always() {
    for (a, b, held) in [
        (5, 2, "1/1"),
        (-1, 2, "0/1"),
        (1, -2, "0/1"),
        (-1, -2, "1/2"),
        (1, 0, "1/1"),
        (0, 0, "0/1"),
    ] {
        assert_eq!(Chance::ratio(a, b).to_string(), held);
    }
}
