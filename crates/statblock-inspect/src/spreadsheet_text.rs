//! Text that a spreadsheet would run as a formula, or convert to a number or a date.

/// The digits of a number that Excel shows by default, and so saves as CSV.
pub const SHOWN_DIGITS: usize = 11;

const MONTHS: &str = "january february march april may june july august september october \
    november december januar märz mrz mai oktober dezember janvier février avril juin juillet \
    août décembre enero abril agosto diciembre";

fn is_month(word: &str) -> bool {
    let word = word.to_lowercase();
    word.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(&word))
}

/// Whether `text` is what a failed formula shows.
pub fn is_error_value(text: &str) -> bool {
    const ERRORS: &str = "#DIV/0! #N/A #NAME? #NULL! #NUM! #REF! #VALUE! #ERROR! #SPILL! #CALC! \
        #WERT! #BEZUG! #NV #ZAHL! #VALEUR! #NOM?";
    text.starts_with('#')
        && (ERRORS.split(' ').any(|error| error == text)
            || (text.len() > 4 && text.bytes().all(|byte| byte == b'#')))
}

/// Whether `text` looks like a date, as `2-Jan`, `1/3/2026` and `2026-01-03 00:00` do.
pub fn is_date(text: &str) -> bool {
    let is_number = |part: &&str| part.len() <= 4 && part.bytes().all(|b| b.is_ascii_digit());
    if !text.contains(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let marks = ['-', '/', '.', ' ', ':', '年', '月', '日'];
    // The `T` between a date and its time, which is not that of `OCT`.
    let is_timed = text.as_bytes().get(10) == Some(&b'T');
    let parts = text.split(|c| marks.contains(&c) || (is_timed && c == 'T'));
    let parts: Vec<&str> = parts.filter(|part| !part.is_empty()).collect();
    let numbers = parts.iter().copied().filter(is_number).count();
    let months = parts.iter().filter(|part| is_month(part)).count();
    let is_padded_pair = text.len() == 5 && text.contains('/') && text.starts_with('0');
    match (numbers, months) {
        _ if numbers + months < parts.len() => false,
        (1.., 1) => true,
        (2, 0) => is_padded_pair || text.contains('月'),
        (3.., 0) => text.contains(['-', '/', '.']),
        _ => false,
    }
}

/// Whether a spreadsheet may take `text` for a number, an amount of money, a date or a time: it has
/// digits, and no word but those that such things have.
pub fn is_convertible(text: &str) -> bool {
    const MARKS: &str = " \u{a0}.,/:-+%()$€£¥年月日";
    const WORDS: [&str; 6] = ["am", "pm", "a", "p", "e", "t"];
    let mut words = text.split(|c: char| c.is_ascii_digit() || MARKS.contains(c));
    let starts_with_letter = text.starts_with(char::is_alphabetic);
    let is_unit = |word: &str| WORDS.iter().any(|unit| unit.eq_ignore_ascii_case(word));
    text.contains(|c: char| c.is_ascii_digit())
        && words
            .all(|word| word.is_empty() || (is_unit(word) && !starts_with_letter) || is_month(word))
}

/// Whether a spreadsheet would run `text` as a formula, or save it again as something else.
fn is_at_risk(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    let is_kept =
        || text.len() <= SHOWN_DIGITS && text.parse::<u64>().is_ok_and(|n| n.to_string() == text);
    text.starts_with(['=', '+', '-', '@', '\t', '\r', '＝', '＋', '－', '＠'])
        || (is_convertible(text) && !is_kept())
        || ["true", "false"].iter().any(|truth| text.eq_ignore_ascii_case(truth))
        || is_error_value(text)
}

/// Whether `text` is a number as a spreadsheet shows a long one, like `1.23457E+11`.
pub fn is_rounded(text: &str) -> bool {
    text.split_once("E+").is_some_and(|(digits, exponent)| {
        let is_digits = |text: &str| text.parse::<u32>().is_ok();
        is_digits(&digits.replacen(['.', ','], "", 1)) && exponent.len() > 1 && is_digits(exponent)
    })
}

/// Whether `new` is probably what a spreadsheet made of the text `old`, and no edit of it.
pub fn is_conversion(old: &str, new: &str) -> bool {
    let shape = |text: &str| -> Vec<char> {
        let class = |c: char| match c {
            _ if c.is_ascii_digit() => '0',
            _ if c.is_alphabetic() => 'a',
            _ => c,
        };
        let mut shape: Vec<char> = text.chars().map(class).collect();
        shape.dedup();
        shape
    };
    let number = |text: &str| text.replace(['(', ')', ',', '+', '-'], "").parse::<f64>().ok();
    let is_same_number = number(old).is_some() && number(old) == number(new);
    let is_shortest = new.parse::<f64>().is_ok_and(|number| number.to_string() == new);
    let is_moment = is_date(new) || (new.contains(':') && is_convertible(new));
    old != new
        && is_convertible(old)
        && is_at_risk(old)
        && ((is_moment && shape(old) != shape(new)) || (is_same_number && is_shortest))
}

/// `text` as a cell of CSV: after an apostrophe if a spreadsheet would run or convert it.
pub fn guard(text: String) -> String {
    if is_at_risk(&text) { format!("'{text}") } else { text }
}

/// Undoes [`guard`].
pub fn unguard(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| is_at_risk(rest)).unwrap_or(text)
}
