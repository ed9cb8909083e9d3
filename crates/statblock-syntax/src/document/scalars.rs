//! What to say of a key or value that TOML can't read.

use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::source::Span;

/// An error of the `toml` crate, at its place in the file.
pub struct Slip<'e> {
    pub message: &'e str,
    pub span: Span,
}

impl Slip<'_> {
    /// The error in the crate's own words.
    pub fn as_given(&self) -> Diagnostic {
        let (message, expected) =
            self.message.split_once(", expected ").unwrap_or((self.message, "nothing"));
        let mut fault = Diagnostic::new(Code::Syntax, self.span, message);
        fault.label = (expected != "nothing").then(|| format!("expected {expected}"));
        fault
    }

    /// Reports it as the fault of the key `written`.
    pub fn of_key(&self, written: &str, span: Span, report: &mut Diagnostics) {
        let fault = report.push(self.as_given());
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
            report.push(self.as_given());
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
