//! The built-in functions of the rule language that Rust has no `const fn` for.
//!
//! Generated code, the interpreter and exact odds all call these, and so agree to the bit. None
//! panics. Integers come as `i128`, which holds every integer type of a pack.

use crate::{Chance, Dice, List, Rational};

/// `x` to the power `n`, held to the range of `i64`. A negative `n` counts as 0.
pub const fn pow(x: i128, n: i128) -> i64 {
    // Past 64 only the parity of the exponent matters.
    let n = if n > 64 { 64 + n % 2 } else { crate::max!(n, 0) };
    crate::clamp!(x.saturating_pow(n as u32), i64::MIN as i128, i64::MAX as i128) as i64
}

/// `dice(count, sides)`. A negative number counts as 0, and dice past [`Dice::LIMIT`] are none.
pub const fn dice(count: i128, sides: i128) -> Dice {
    let (count, sides) =
        (crate::clamp!(count, 0, u32::MAX as i128), crate::clamp!(sides, 0, u32::MAX as i128));
    crate::unwrap_or!(Dice::checked_new(count as u32, sides as u32), Dice::fixed(0))
}

/// `dice + n`, with as much of `n` as keeps every roll within [`Dice::LIMIT`].
pub const fn dice_plus(dice: Dice, n: i128) -> Dice {
    let limit = Dice::LIMIT as i128;
    let n = crate::clamp!(n, -limit - dice.min() as i128, limit - dice.max() as i128);
    crate::unwrap_or!(dice.checked_plus(n as i32), dice)
}

/// `dice - n`, likewise.
pub const fn dice_minus(dice: Dice, n: i128) -> Dice {
    dice_plus(dice, n.saturating_neg())
}

/// A float as a probability, held to `0..=1`.
pub const fn chance(number: f64) -> Chance {
    Rational::from_f64(number).to_chance()
}

/// The first `N` integers of `low..=high`.
pub const fn range<const N: usize>(mut low: i64, high: i64) -> List<i64, N> {
    let mut list = List::new();
    while low <= high && list.push(low) && low < high {
        low += 1;
    }
    list
}

/// How many characters `text` has, up to `u32::MAX`.
pub const fn length(text: &str) -> i64 {
    crate::min!(crate::count!(text.as_bytes(), |byte| byte & 0xc0 != 0x80), u32::MAX as usize)
        as i64
}

const fn has_at(text: &str, part: &str, at: usize) -> bool {
    let Some((_, rest)) = text.split_at_checked(at) else { return false };
    matches!(rest.split_at_checked(part.len()), Some((start, _)) if crate::same_text(start, part))
}

/// [`str::starts_with`].
pub const fn starts_with(text: &str, part: &str) -> bool {
    has_at(text, part, 0)
}

/// [`str::ends_with`].
pub const fn ends_with(text: &str, part: &str) -> bool {
    has_at(text, part, text.len().saturating_sub(part.len()))
}

/// [`str::contains`].
pub const fn contains(text: &str, part: &str) -> bool {
    let mut at = 0;
    while at + part.len() < text.len() && !has_at(text, part, at) {
        at += 1;
    }
    has_at(text, part, at)
}

macro_rules! from_libm {
    ($($name:ident = $function:ident($($arg:ident),*) -> $ty:ty;)*) => {$(
        #[doc = concat!("`libm::", stringify!($function), "`, but 0 in place of NaN.")]
        #[cfg(feature = "libm")]
        pub fn $name($($arg: $ty),*) -> $ty {
            real_f64(libm::$function($($arg),*).into()) as $ty
        }
    )*};
}

from_libm! {
    sqrt_f64 = sqrt(x) -> f64;
    sqrt_f32 = sqrtf(x) -> f32;
    ln_f64 = log(x) -> f64;
    ln_f32 = logf(x) -> f32;
    exp_f64 = exp(x) -> f64;
    exp_f32 = expf(x) -> f32;
    pow_f64 = pow(x, y) -> f64;
    pow_f32 = powf(x, y) -> f32;
}

/// The result of arithmetic on `f64`s: 0 in place of NaN or of -0.
#[inline]
pub const fn real_f64(number: f64) -> f64 {
    if number.is_nan() { 0.0 } else { number + 0.0 }
}

/// An `f32` with 0 in place of NaN and of negative zero.
#[inline]
pub const fn real_f32(number: f32) -> f32 {
    if number.is_nan() { 0.0 } else { number + 0.0 }
}

/// `slice.iter().fold(start, …)`, where `step` changes `total` in place.
#[doc(hidden)]
#[macro_export]
macro_rules! gather {
    ($slice:expr, $start:expr, |$total:ident, $element:ident| $step:expr $(,)?) => {
        match ($slice, $start) {
            (all, mut $total) => {
                $crate::const_for!(all, |$element| $step);
                $total
            }
        }
    };
}

/// The chance of `a` in `b`, held to 0..=1. Over zero, a positive number is 1 and any other 0.
pub const fn ratio(a: crate::Rational, b: crate::Rational) -> Chance {
    let top = a.numerator() as i128 * b.denominator() as i128;
    match a.denominator() as i128 * b.numerator() as i128 {
        0 => Chance::ratio(top.signum(), 1),
        bottom => crate::Rational::nearest(top, bottom).to_chance(),
    }
}

/// A weight times `scale`, which its denominator divides.
#[inline]
pub const fn share(weight: crate::Rational, scale: u64) -> u64 {
    weight.numerator() as u64 * (scale / weight.denominator() as u64)
}
