//! Exact numbers as people write them.

/// Why text is no exact number.
pub enum Unreadable {
    Malformed,
    /// A part has more digits than 128 bits hold.
    TooLong,
}

/// A decimal such as `12.5` or `1e-3`, as a numerator and a denominator.
fn decimal(text: &str) -> Result<(u128, u128), Unreadable> {
    let text = text.trim();
    let text = text.strip_prefix('+').unwrap_or(text);
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, places) = digits.split_once('.').unwrap_or((digits, ""));
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    if whole.len() + places.len() == 0 || !is_digits(whole) || !is_digits(places) {
        return Err(Unreadable::Malformed);
    }
    let exponent: i16 = exponent.parse().map_err(|_| Unreadable::Malformed)?;
    let places = places.trim_end_matches('0');
    let shift = i64::from(exponent) - places.len() as i64;
    let scaled = || {
        let mut digits = whole.bytes().chain(places.bytes()).map(|byte| u128::from(byte - b'0'));
        let mantissa =
            digits.try_fold(0u128, |sum, digit| sum.checked_mul(10)?.checked_add(digit))?;
        let scale = 10u128.checked_pow(shift.unsigned_abs().try_into().ok()?)?;
        Some(if shift < 0 { (mantissa, scale) } else { (mantissa.checked_mul(scale)?, 1) })
    };
    scaled().ok_or(Unreadable::TooLong)
}

/// The parts of `1.5`, `3/2`, `1 in 3` or `150%`, which has no sign. They are not reduced.
pub fn fraction(text: &str) -> Result<(u128, u128), Unreadable> {
    let split = ["/", "in", "In", "IN", "iN"].iter().find_map(|word| text.split_once(word));
    let (top, bottom) = match text.strip_suffix('%') {
        Some(percent) => (percent, "100"),
        None => split.unwrap_or((text, "1")),
    };
    let (top, bottom) = (decimal(top)?, decimal(bottom)?);
    top.0.checked_mul(bottom.1).zip(top.1.checked_mul(bottom.0)).ok_or(Unreadable::TooLong)
}

/// The greatest common divisor.
pub const fn gcd(mut a: u128, mut b: u128) -> u128 {
    while b > u64::MAX as u128 || (b != 0 && a > u64::MAX as u128) {
        (a, b) = (b, a % b);
    }
    // Dividing 128 bits is many times slower.
    if b == 0 { a } else { crate::chance::gcd(a as u64, b as u64) as u128 }
}
