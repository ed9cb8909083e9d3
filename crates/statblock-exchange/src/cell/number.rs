//! Numbers as spreadsheets show them, with either decimal mark and with marks between thousands.

/// What stands between a number's whole part and its fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// As in 1,234.5.
    Point,
    /// As in 1.234,5.
    Comma,
}

/// What some text means under each decimal mark, in the form that Rust parses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Numeral {
    /// It is no number.
    No,
    /// It is this number under either mark.
    Neutral(String),
    /// It is a number under one mark only.
    Only(Mark, String),
    /// It is two numbers, as `1.234` and `1,234` are.
    Either {
        /// The mark under which it has a fraction.
        mark: Mark,
        /// The number that it then is.
        fraction: String,
        /// The number that it is under the other mark.
        thousands: String,
    },
}

impl Numeral {
    /// Reads `text` both ways.
    pub fn new(text: &str) -> Self {
        match (read(text, '.', ','), read(text, ',', '.')) {
            (None, None) => Self::No,
            (Some(number), None) => Self::Only(Mark::Point, number),
            (None, Some(number)) => Self::Only(Mark::Comma, number),
            (Some(point), Some(comma)) if point == comma => Self::Neutral(point),
            (Some(fraction), Some(thousands)) if text.contains('.') => {
                Self::Either { mark: Mark::Point, fraction, thousands }
            }
            (Some(thousands), Some(fraction)) => {
                Self::Either { mark: Mark::Comma, fraction, thousands }
            }
        }
    }
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn read(text: &str, decimal: char, thousands: char) -> Option<String> {
    let (sign, text) = match text.strip_prefix(['-', '\u{2212}']) {
        Some(rest) => ("-", rest),
        None => ("", text.strip_prefix('+').unwrap_or(text)),
    };
    let (mantissa, exponent) = match text.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => (mantissa, Some(exponent.parse::<i16>().ok()?)),
        None => (text, None),
    };
    let (whole, fraction) = mantissa.split_once(decimal).unwrap_or((mantissa, ""));
    let groups: Vec<&str> =
        whole.split([thousands, ' ', '\u{a0}', '\u{202f}', '\'', '’']).collect();
    let is_grouped_well = groups.len() == 1
        || (exponent.is_none()
            && (1..=3).contains(&groups[0].len())
            && !whole.starts_with('0')
            && groups[1..].iter().all(|group| group.len() == 3));
    let whole = groups.concat();
    let has_digits = !(whole.is_empty() && fraction.is_empty());
    if !(is_grouped_well && has_digits && is_digits(&whole) && is_digits(fraction)) {
        return None;
    }
    let mut number = format!("{sign}{}", if whole.is_empty() { "0" } else { &whole });
    if !fraction.is_empty() {
        number = format!("{number}.{fraction}");
    }
    Some(exponent.map_or_else(|| number.clone(), |exponent| format!("{number}e{exponent}")))
}

/// A number that may be an integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whole {
    /// Every digit was written.
    Exact(i128),
    /// An exponent stands for its last digits, which may not have been zeros.
    Padded(i128),
    /// It has a fraction.
    Fractional,
    /// It is beyond every integer type.
    Huge,
}

/// The integer that a number such as `12`, `12.0` or `1.2e1` is.
pub fn whole(number: &str) -> Whole {
    let (mantissa, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let Ok(exponent) = exponent.parse::<i16>() else { return Whole::Huge };
    let shift = i64::from(exponent) - fraction.len() as i64;
    let sign = if whole.starts_with('-') { -1 } else { 1 };
    let digits = format!("{}{fraction}", whole.trim_start_matches(['-', '+']));
    if !is_digits(&digits) {
        return Whole::Fractional;
    }
    let cut = usize::try_from(-shift).unwrap_or(0);
    let (kept, dropped) = digits.split_at(digits.len().saturating_sub(cut));
    if dropped.bytes().any(|digit| digit != b'0') {
        return Whole::Fractional;
    }
    let scale = 10i128.checked_pow(shift.max(0) as u32);
    let int = format!("0{kept}").parse::<i128>().ok().zip(scale);
    match int.and_then(|(int, scale)| int.checked_mul(scale)) {
        None => Whole::Huge,
        Some(int) if shift > 0 && int != 0 => Whole::Padded(sign * int),
        Some(int) => Whole::Exact(sign * int),
    }
}

/// A workbook's number of more digits than this may stand for a fraction.
pub const EXACT_DIGITS: usize = 13;

/// The digits of a number, without the zeros around them.
pub fn significant_digits(number: &str) -> usize {
    let mantissa = number.split('e').next().unwrap_or(number);
    mantissa.replace(['-', '.'], "").trim_matches('0').len()
}

/// The fraction of small terms that a spreadsheet could only approximate, as it does `=1/3`.
pub fn simplest_fraction(number: f64) -> Option<String> {
    const LARGEST_DENOMINATOR: f64 = 10_000.0;
    // The convergents of the continued fraction.
    let (mut before, mut last, mut rest) = ((0.0, 1.0), (1.0, 0.0), number);
    // A rare drop has a large denominator, but then a small numerator.
    while last.1 <= LARGEST_DENOMINATOR || (last.0 * last.1).abs() <= 1e9 {
        if last.1 > 1.0 && (last.0 / last.1 - number).abs() <= number.abs() * 1e-14 {
            return Some(format!("{}/{}", last.0, last.1));
        }
        let whole: f64 = rest.floor();
        (before, last) = (last, (whole * last.0 + before.0, whole * last.1 + before.1));
        rest = (rest - whole).recip();
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_one_mark_before_three_digits_is_ambiguous() {
        let only = |mark, number: &str| Numeral::Only(mark, number.to_owned());
        assert_eq!(Numeral::new("1,234.5"), only(Mark::Point, "1234.5"));
        assert_eq!(Numeral::new("−1\u{a0}234,5"), only(Mark::Comma, "-1234.5"));
        assert_eq!(Numeral::new("0,125"), only(Mark::Comma, "0.125"));
        assert_eq!(Numeral::new("1.234E+03"), only(Mark::Point, "1.234e3"));
        assert_eq!(Numeral::new("1 234"), Numeral::Neutral("1234".to_owned()));
        assert!(matches!(Numeral::new("1.234"), Numeral::Either { mark: Mark::Point, .. }));
        assert!(matches!(Numeral::new("1,234"), Numeral::Either { mark: Mark::Comma, .. }));
        for text in ["", "-", ".", "1 2", "1,2,3", "1e", "e5", "03.01.2026", "(3)", "3-"] {
            assert_eq!(Numeral::new(text), Numeral::No, "{text}");
        }
    }

    #[test]
    fn an_integer_is_exact_only_with_all_its_digits() {
        assert_eq!(whole("12.0"), Whole::Exact(12));
        assert_eq!(whole("-1.20e2"), Whole::Exact(-120));
        assert_eq!(whole("1.2e2"), Whole::Padded(120));
        assert_eq!(whole("1.25e1"), Whole::Fractional);
        assert_eq!(whole("1e-300"), Whole::Fractional);
        assert_eq!(whole("1e300"), Whole::Huge);
    }
}
