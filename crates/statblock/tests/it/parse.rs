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

#[test]
fn a_decimal_of_any_length_is_read_exactly() {
    use statblock::__private::Decimal;

    let whole = |text| Decimal::read(text).map(|decimal| (decimal.is_whole(), decimal.integer()));
    for (text, integer) in
        [("12", 12), ("+12.0", 12), ("-1.2e1", -12), ("1200e-2", 12), ("0e-99", 0)]
    {
        assert_eq!(whole(text), Some((true, Some(integer))), "{text}");
    }
    assert_eq!([whole(".5"), whole("1e-99")], [Some((false, None)); 2]);
    assert_eq!(whole("1e99"), Some((true, None)));
    assert_eq!(["", ".", "-", "--1", "1e", "1.2.3", "1_0", "inf"].map(whole), [None; 8]);

    let long = Decimal::read("-0.10e400").unwrap();
    assert!(long.is_negative && long.digits().eq([0, 1, 0]) && long.shift() == 398);
}
