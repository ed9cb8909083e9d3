//! What to say of a key or value that TOML can't read.

use std::collections::HashMap;
use std::ops::Range;

use toml::de::Error;

use super::structure::in_parsers_words;
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::outline::Outline;
use crate::sort::CompactSort;
use crate::source::Span;

/// An error of the `toml` crate, at its place in the file.
pub struct Slip {
    pub fault: Diagnostic,
}

impl Slip {
    /// The `errors` of `text`, in order of place. `place` leads from `text` to the file.
    pub fn all(text: &str, errors: &[Error], place: impl Fn(Range<usize>) -> Span) -> Vec<Self> {
        // The crate joins a fault's parts into one sentence, so they are got from its parser again.
        let mut in_parts = HashMap::new();
        for item in Outline::new(text).items() {
            for fault in item.spelling_faults(text) {
                let range = fault.unexpected().map(|span| span.start()..span.end());
                in_parts.entry(range).or_insert(fault);
            }
        }
        let slip = |error: &Error| {
            let span = place(error.span().unwrap_or(0..0));
            let whole = || Diagnostic::new(Code::Syntax, span, error.message());
            let parts = in_parts.get(&error.span());
            Self { fault: parts.map_or_else(whole, |parts| in_parsers_words(parts, span)) }
        };
        let mut slips: Vec<Self> = errors.iter().map(slip).collect();
        slips.compact_sort_by_key(|slip| slip.fault.span.start);
        slips
    }

    /// Reports it as the fault of the key `written`.
    pub fn of_key(&self, written: &str, span: Span, report: &mut Diagnostics) {
        let fault = report.push(self.fault.clone());
        if !written.is_empty() && !written.starts_with(['"', '\'']) {
            fault
                .help(format!("put the key in quotes: \"{written}\""))
                .replace(span, format!("\"{written}\""));
        }
    }

    /// Reports it as the fault of the value `written`.
    pub fn of_value(&self, written: &str, span: Span, report: &mut Diagnostics) {
        let lower = written.to_ascii_lowercase();
        let is_number = written.bytes().all(|b| b.is_ascii_digit() || b"+-._".contains(&b));
        if written.is_empty() {
            report.add(Code::Syntax, span, "a value is missing");
        } else if is_number || written.starts_with(['"', '\'']) {
            report.push(self.fault.clone());
        } else if let Some(space) = written.chars().find(|c| c.is_whitespace() && !c.is_ascii()) {
            let message =
                format!("TOML doesn't take the special space U+{:04X} here", u32::from(space));
            report.add(Code::Syntax, span, message).help("type a plain space in its place");
        } else if lower.parse::<bool>().is_ok() {
            report
                .add(Code::Syntax, span, format!("TOML spells `{lower}` in lower case"))
                .replace(span, lower);
        } else if ["null", "nil"].contains(&&*lower) {
            report
                .add(Code::Syntax, span, format!("TOML has no `{written}`"))
                .help(crate::text::NO_VALUE);
        } else {
            let bare = written.trim_matches(['“', '”', '‘', '’']);
            let advice = if bare == written { "put it in quotes" } else { "use straight quotes" };
            let fault = report.add(Code::Syntax, span, "this value needs quotes");
            fault.help(format!("{advice}: \"{bare}\"")).replace(span, format!("\"{bare}\""));
            report.excuse(bare);
        }
    }
}
