//! Keeping text whole on its way through a spreadsheet.
//!
//! A guard or a pair of quotes is taken off only where export would have put it on, so `'Tis` and
//! `"Beware"` mean themselves.

use crate::edit::{Literal, toml_string};

/// The significant digits that a spreadsheet keeps.
pub const KEPT_DIGITS: usize = 15;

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
    const MONTHS: &str = "january february march april may june july august september october \
        november december januar märz mrz mai oktober dezember janvier février avril juin juillet \
        août décembre enero abril agosto diciembre";
    let is_number = |part: &&str| part.len() <= 4 && part.bytes().all(|b| b.is_ascii_digit());
    let is_month = |part: &&str| {
        let part = part.to_lowercase();
        part.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(&part))
    };
    if !text.contains(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let marks = ['-', '/', '.', ' ', ':', 'T', '年', '月', '日'];
    let parts: Vec<&str> = text.split(marks).filter(|part| !part.is_empty()).collect();
    let numbers = parts.iter().copied().filter(is_number).count();
    let months = parts.iter().copied().filter(is_month).count();
    let is_padded_pair = text.len() == 5 && text.contains('/') && text.starts_with('0');
    match (numbers, months) {
        _ if numbers + months < parts.len() => false,
        (1.., 1) => true,
        (2, 0) => is_padded_pair || text.contains('月'),
        (3.., 0) => text.contains(['-', '/', '.']),
        _ => false,
    }
}

/// Whether a spreadsheet would run `text` as a formula, or save it again as something else.
fn is_at_risk(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    let is_numeric = text.starts_with(|c: char| c.is_ascii_digit() || c == '.')
        && text.contains(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_digit() || " .,/:-+%eE".contains(c));
    let is_kept =
        || text.len() <= KEPT_DIGITS && text.parse::<u64>().is_ok_and(|n| n.to_string() == text);
    text.starts_with(['=', '+', '-', '@', '\t', '\r', '＝', '＋', '－', '＠'])
        || (is_numeric && !is_kept())
        || ["true", "false"].iter().any(|truth| text.eq_ignore_ascii_case(truth))
        || is_error_value(text)
        || is_date(text)
}

/// `text`, after an apostrophe if it is at risk.
pub fn guard(text: String) -> String {
    if is_at_risk(&text) { format!("'{text}") } else { text }
}

/// Undoes [`guard`].
pub fn unguard(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| is_at_risk(rest)).unwrap_or(text)
}

fn basic_string(text: &str) -> Option<String> {
    match text.starts_with('"').then(|| Literal::parse(text)) {
        Some(Ok(Literal::Text(inner))) => Some(inner),
        _ => None,
    }
}

/// Whether a bare cell would lose some of `text`, or be taken for quoted text.
fn needs_quotes(text: &str) -> bool {
    let is_lost = |text: &str| {
        text.is_empty()
            || text.trim().len() < text.len()
            || text.contains(|c: char| c.is_control() && c != '\n')
    };
    // Text under more layers of quotes than this is quoted without looking further.
    const LAYERS: usize = 8;
    let layers = std::iter::successors(Some(text.to_owned()), |text| basic_string(text));
    layers.enumerate().any(|(depth, text)| depth == LAYERS || is_lost(&text))
}

/// `text`, as a TOML string if a bare cell would lose some of it.
pub fn protect(text: &str) -> String {
    if needs_quotes(text) { toml_string(text) } else { text.to_owned() }
}

/// Undoes [`protect`].
pub fn unprotect(text: &str) -> String {
    basic_string(text).filter(|inner| needs_quotes(inner)).unwrap_or_else(|| text.to_owned())
}
