//! Exact numbers, kept dice and the built-in functions.

use statblock::{Chance, Dice, ParseDiceError, Rational, Roller, Rounding, math};

const MAX: i128 = i64::MAX as i128;

#[test]
fn a_rational_is_read_exactly_and_reduced() {
    for (text, shown) in [("1.15", "23/20"), ("-150%", "-3/2"), ("6/3", "2"), ("1e-3", "1/1000")] {
        assert_eq!(text.parse::<Rational>().unwrap().to_string(), shown);
    }
    for text in ["", "1/0", "--1", "1.5.2", "1e19", "0.1234567890123456789012"] {
        assert!(text.parse::<Rational>().is_err(), "{text}");
    }
    assert_eq!(Rational::new(3, -6), Rational::new(-1, 2));
}

#[test]
fn no_operation_panics_or_wraps() {
    let tiny = Rational::new(1, i64::MAX);
    assert_eq!(Rational::ONE / Rational::ZERO, Rational::ZERO);
    assert_eq!(Rational::MAX + Rational::MAX, Rational::MAX);
    assert_eq!(Rational::MIN * Rational::MAX, Rational::MIN);
    assert_eq!(-Rational::MIN, Rational::MAX);
    assert_eq!(tiny * tiny, Rational::ZERO);
    assert_eq!(Rational::new(3, 2).pow(i128::MAX), Rational::MAX);
    assert_eq!(Rational::new(-2, 3).pow(-3), Rational::new(-27, 8));
    assert_eq!(Rational::from_chance(Chance::new(1, u64::MAX)), tiny);
    assert_eq!(Rational::from_f64(f64::NAN), Rational::ZERO);
}

#[test]
fn what_does_not_fit_becomes_the_nearest_that_does_toward_zero() {
    // Just under 1 the fractions that fit are (n - 1) / n, and just over it n / (n - 1).
    assert_eq!(Rational::nearest(MAX, MAX + 1), Rational::nearest(MAX - 1, MAX));
    assert_eq!(Rational::nearest(-MAX, MAX + 1), Rational::nearest(1 - MAX, MAX));
    assert_eq!(Rational::nearest(MAX + 2, MAX + 1), Rational::ONE);
    assert_eq!(Rational::nearest(2 * MAX - 1, 2), Rational::whole(i64::MAX - 1));
    assert_eq!(Rational::nearest(3 << 100, 7 << 100), Rational::new(3, 7));
}

#[test]
fn rounding_keeps_the_order_of_results() {
    let mut state = 1u128;
    let mut next = || {
        state = state.wrapping_mul(0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645).wrapping_add(1);
        (state >> (2 + (state >> 120) % 100)) as i128 + 1
    };
    for _ in 0..2_000 {
        let (top, bottom) = (next(), next());
        let [less, own, more] = [top - 1, top, top + 1].map(|top| Rational::nearest(top, bottom));
        assert!(less <= own && own <= more, "{top}/{bottom}");
        assert_eq!(i128::from(own.rounded(Rounding::Down)), (top / bottom).min(MAX));
    }
}

#[test]
fn a_rational_becomes_the_nearest_float() {
    for (top, bottom) in [(0, 1), (1, 10), (-1, 3), (23, 20), (16_777_215, 7)] {
        assert_eq!(Rational::new(top, bottom).to_f64(), top as f64 / bottom as f64);
        assert_eq!(Rational::new(top, bottom).to_f32(), top as f32 / bottom as f32);
    }
    assert_eq!(Rational::MIN.to_f32(), i64::MIN as f32);
}

#[test]
fn halves_go_as_each_rounding_says() {
    use Rounding::{Down, Nearest, TowardZero, Up};
    for (way, results) in
        [(Nearest, [3, -3]), (Down, [2, -3]), (Up, [3, -2]), (TowardZero, [2, -2])]
    {
        assert_eq!([way.divide(5, 2), way.divide(-5, 2)], results);
        assert_eq!([way.float(2.5), way.float(-2.5)], results);
        assert_eq!([f64::NAN, f64::NEG_INFINITY].map(|it| way.float(it)), [0, i64::MIN]);
    }
    assert_eq!(Nearest.float(0.499_999_999_999_999_94), 0);
}

#[test]
fn kept_dice_are_read_shown_and_rolled() {
    let dice = |text: &str| text.parse::<Dice>();
    let (best, worst) = (dice("4D6KH3+1").unwrap(), dice("-3d%kl1").unwrap());
    assert_eq!(format!("{best} {worst}"), "4d6kh3+1 -3d100kl1");
    assert_eq!([best.min(), best.max(), worst.min(), worst.max()], [4, 19, -100, -1]);
    assert_eq!(dice("2d20kl1").unwrap().exact_mean(), Rational::new(287, 40));
    assert_ne!(dice("2d20kl1"), dice("2d20kh1"));
    for text in ["3d6kh4", "256d6kh1", "2d1001kl1"] {
        assert_eq!(dice(text), Err(ParseDiceError::CannotKeep), "{text}");
    }
    let mut script = [2, 0, 5, 2, 40, 9, 70].into_iter();
    let mut rng = statblock::from_fn(|_| script.next().unwrap());
    assert_eq!([rng.roll(best), rng.roll(worst)], [3 + 6 + 3 + 1, -10]);
}

#[test]
fn the_built_in_functions_take_any_argument() {
    assert_eq!(
        [math::pow(-2, 63), math::pow(2, 200), math::pow(-1, 201)],
        [i64::MIN, i64::MAX, -1]
    );
    assert_eq!(math::dice(-1, 6), Dice::new(0, 6));
    assert_eq!(math::dice_plus(Dice::new(1, 6), i128::MAX).max(), Dice::LIMIT);
    assert_eq!(math::dice_minus(Dice::new(1, 6), i128::MAX).min(), -Dice::LIMIT);
    assert_eq!(math::range::<3>(i64::MAX - 1, i64::MAX).as_slice(), [i64::MAX - 1, i64::MAX]);
    assert_eq!(math::range::<2>(1, 9).as_slice(), [1, 2]);
    assert_eq!([0.25, 7.0].map(math::chance), [Chance::new(1, 4), Chance::ALWAYS]);
}

#[test]
fn text_is_searched_as_the_standard_library_does() {
    let texts = ["", "a", "é", "aé", "éa火", "火", "aab", "ab"];
    for text in texts {
        assert_eq!(math::length(text), text.chars().count() as i64);
        for part in texts {
            assert_eq!(math::contains(text, part), text.contains(part));
            assert_eq!(math::starts_with(text, part), text.starts_with(part));
            assert_eq!(math::ends_with(text, part), text.ends_with(part));
        }
    }
}

#[test]
#[cfg(feature = "libm")]
fn floats_have_the_same_bits_everywhere() {
    assert_eq!(math::ln_f64(10.0).to_bits(), 0x4002_6bb1_bbb5_5516);
    assert_eq!(math::sqrt_f32(2.0).to_bits(), 0x3fb5_04f3);
    assert_eq!([math::sqrt_f64(-1.0), math::pow_f64(-8.0, 0.5)].map(f64::to_bits), [0, 0]);
}
