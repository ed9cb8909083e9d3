//! Words for messages.

/// A number with its noun, which takes a regular plural.
pub fn counted(count: usize, noun: &str) -> String {
    match (count, noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o']))) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{count} {stem}ies"),
        (_, None) => format!("{count} {noun}s"),
    }
}

/// Advice for an author who wrote `null`.
pub const NO_VALUE: &str = "for no value, leave an option out, or `unset` an inherited one";

/// An exact number as a decimal like `1.15` if a short one is exact, and else like `1/3`.
pub fn number(number: statblock::Rational) -> String {
    let (top, bottom) = (i128::from(number.numerator()), i128::from(number.denominator()));
    match (1..=9).map(|places| (places, 10i128.pow(places))).find(|(_, scale)| scale % bottom == 0)
    {
        Some((places, scale)) if bottom > 1 => {
            let (sign, digits) = (if top < 0 { "-" } else { "" }, top.abs() * (scale / bottom));
            format!("{sign}{}.{:02$}", digits / scale, digits % scale, places as usize)
        }
        _ => number.to_string(),
    }
}
