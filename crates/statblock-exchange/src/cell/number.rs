//! Numbers as spreadsheets show them, with either decimal mark and with marks between thousands.

use statblock::__private::Decimal;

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

/// A workbook's number of more digits than this may stand for a fraction.
pub const EXACT_DIGITS: usize = 13;

/// The digits of a number, without the zeros around them.
pub fn significant_digits(number: &str) -> usize {
    let digits = Decimal::read(number).map(|decimal| decimal.digits().collect::<Vec<_>>());
    let digits = digits.unwrap_or_default();
    let is_significant = |digit: &u8| *digit != 0;
    let ends = digits.iter().position(is_significant).zip(digits.iter().rposition(is_significant));
    ends.map_or(0, |(first, last)| last - first + 1)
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
}
