//! Exact numbers as people write them.

/// Why text is no exact number.
pub enum Unreadable {
    Malformed,
    /// A part has more digits than 128 bits hold.
    TooLong,
}

/// A decimal such as `-12.5` or `1e-3`, of any length. It is its [digits](Self::digits) times ten to
/// the power of its [shift](Self::shift). Packs, cells and saves all read decimals through it.
#[derive(Clone, Copy, Debug)]
pub struct Decimal<'a> {
    /// Whether it has a minus sign.
    pub is_negative: bool,
    whole: &'a str,
    places: &'a str,
    exponent: i16,
}

impl<'a> Decimal<'a> {
    /// Reads a sign, digits with at most one point, and an exponent. Only the digits are required.
    pub fn read(text: &'a str) -> Option<Self> {
        let size = text.strip_prefix(['-', '+']).unwrap_or(text);
        let (digits, exponent) = size.split_once(['e', 'E']).unwrap_or((size, "0"));
        let (whole, places) = digits.split_once('.').unwrap_or((digits, ""));
        let (is_negative, exponent) = (text.starts_with('-'), exponent.parse().ok()?);
        let decimal = Self { is_negative, whole, places, exponent };
        let mut written = whole.bytes().chain(places.bytes()).peekable();
        (written.peek().is_some() && written.all(|byte| byte.is_ascii_digit())).then_some(decimal)
    }

    /// Each written digit as a number from 0 to 9, the most significant first.
    pub fn digits(self) -> impl DoubleEndedIterator<Item = u8> + Clone + 'a {
        self.whole.bytes().chain(self.places.bytes()).map(|byte| byte - b'0')
    }

    /// The power of ten that the last digit stands for.
    pub fn shift(self) -> i64 {
        i64::from(self.exponent) - self.places.len() as i64
    }

    /// How many zeros end its digits.
    fn final_zeros(self) -> usize {
        self.digits().rev().take_while(|&digit| digit == 0).count()
    }

    /// Whether it is an integer, as `12.0` and `1.2e1` are.
    pub fn is_whole(self) -> bool {
        self.shift() + self.final_zeros() as i64 >= 0 || self.digits().all(|digit| digit == 0)
    }

    /// The integer that it is, unless it has a fraction or doesn't fit.
    pub fn integer(self) -> Option<i128> {
        let (size, 1) = self.size()? else { return None };
        if self.is_negative { 0_i128.checked_sub_unsigned(size) } else { size.try_into().ok() }
    }

    /// Its size as a numerator and a power of ten, if both fit.
    fn size(self) -> Option<(u128, u128)> {
        let zeros = self.final_zeros();
        let mut kept = self.digits().take(self.whole.len() + self.places.len() - zeros);
        let mantissa =
            kept.try_fold(0_u128, |sum, digit| sum.checked_mul(10)?.checked_add(digit.into()))?;
        let shift = if mantissa == 0 { 0 } else { self.shift() + zeros as i64 };
        let scale = 10_u128.checked_pow(shift.unsigned_abs().try_into().ok()?)?;
        Some(if shift < 0 { (mantissa, scale) } else { (mantissa.checked_mul(scale)?, 1) })
    }
}

/// A decimal that is not negative, as a numerator and a denominator.
fn decimal(text: &str) -> Result<(u128, u128), Unreadable> {
    let decimal = Decimal::read(text.trim()).filter(|decimal| !decimal.is_negative);
    decimal.ok_or(Unreadable::Malformed)?.size().ok_or(Unreadable::TooLong)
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
