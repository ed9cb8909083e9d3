//! A TOML document as a tree, in the order written.

use std::borrow::Cow;

use super::Text;
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::name::canonical;
use crate::sort::CompactSort;
use crate::source::{FileId, Span};

/// A value and its place. A table under a header has the header's span.
#[derive(Debug)]
pub struct Node<'s> {
    /// Where it is.
    pub span: Span,
    /// What it is.
    pub kind: Kind<'s>,
}

/// The kinds of TOML value.
#[derive(Debug)]
pub enum Kind<'s> {
    /// Decoded text, and the source of it with its quotes. The source is empty for text that the
    /// compiler made, and every part of that has the node's whole span.
    Str(Cow<'s, str>, &'s str),
    /// A whole number.
    Int(i128),
    /// The digits, since a chance needs the exact decimal.
    Float(Cow<'s, str>),
    /// `true` or `false`.
    Bool(bool),
    /// A date or a time, which no type of the language holds.
    Date,
    /// An array, inline or under `[[headers]]`.
    Array(Vec<Node<'s>>),
    /// A table, however it is written.
    Table(Table<'s>),
    /// Lost to a fault that is already reported. Whatever reads it fails in silence.
    Broken,
}

#[derive(Debug, Default)]
pub struct Table<'s> {
    pub pairs: Vec<Pair<'s>>,
    /// Whether a reported fault may have cost it a key, so that a missing one is no news.
    pub is_damaged: bool,
}

/// A key of a table, and its value.
#[derive(Debug)]
pub struct Pair<'s> {
    /// The key as written, decoded.
    pub written: Cow<'s, str>,
    /// The canonical key, where it differs.
    canonical: Option<Box<str>>,
    /// Where the key is.
    pub span: Span,
    /// Its value.
    pub value: Node<'s>,
}

impl<'s> Pair<'s> {
    /// The key `written` at `span`, with its value.
    pub fn new(written: Cow<'s, str>, span: Span, value: Node<'s>) -> Self {
        let canonical = match canonical(&written) {
            Cow::Borrowed(_) => None,
            Cow::Owned(key) => Some(key.into()),
        };
        Self { written, canonical, span, value }
    }

    /// The canonical key.
    pub fn key(&self) -> &str {
        match &self.canonical {
            Some(key) => key,
            None => &self.written,
        }
    }

    /// The key and its value.
    pub fn whole_span(&self) -> Span {
        self.span.to(self.value.span)
    }
}

impl<'s> Node<'s> {
    /// Stands in for a value whose key is misspelt.
    pub fn lost() -> &'static Node<'static> {
        static LOST: Node<'static> =
            Node { span: Span { file: FileId(0), start: 0, end: 0 }, kind: Kind::Broken };
        &LOST
    }

    /// Whether it was lost to a fault that is already reported.
    pub fn is_broken(&self) -> bool {
        matches!(self.kind, Kind::Broken)
    }

    /// Whether this is a table that may have lost a key to a reported fault.
    pub fn is_damaged(&self) -> bool {
        matches!(&self.kind, Kind::Table(table) if table.is_damaged)
    }

    /// The place of `part`, a slice of this string's text.
    pub fn span_of(&self, part: &str) -> Span {
        match &self.kind {
            Kind::Str(text, source) => Text::quoted(text, source, self.span).span_of(part),
            _ => self.span,
        }
    }

    /// The pairs of a table; of anything else, none.
    pub fn pairs(&self) -> &[Pair<'s>] {
        match &self.kind {
            Kind::Table(table) => &table.pairs,
            _ => &[],
        }
    }

    /// The value of a table for a canonical key.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.pairs().iter().find(|pair| pair.key() == key).map(|pair| &pair.value)
    }

    /// The elements of an array, or else the value alone.
    pub fn one_or_many(&self) -> &[Self] {
        match &self.kind {
            Kind::Array(elements) => elements,
            _ => std::slice::from_ref(self),
        }
    }

    /// Text that is equal for values that differ only in layout.
    pub fn content(&self) -> String {
        match &self.kind {
            Kind::Str(text, _) => format!("{text:?}"),
            Kind::Array(elements) => {
                format!("[{}]", elements.iter().map(Self::content).collect::<Vec<_>>().join(","))
            }
            Kind::Table(table) => {
                let written = |pair: &Pair<'_>| {
                    // A canonical key has no sign, though a map's key may be a negative number.
                    let sign = if pair.written.starts_with('-') { "-" } else { "" };
                    format!("{sign}{}={}", pair.key(), pair.value.content())
                };
                let mut pairs = table.pairs.iter().map(written).collect::<Vec<_>>();
                pairs.compact_sort();
                format!("{{{}}}", pairs.join(","))
            }
            other => format!("{other:?}"),
        }
    }

    /// Reports that this is not `expected`, a noun phrase.
    pub fn mismatch<'r>(
        &self,
        expected: &str,
        report: &'r mut Diagnostics,
    ) -> Option<&'r mut Diagnostic> {
        let found = match self.kind {
            Kind::Str(..) => "text",
            Kind::Int(_) => "a whole number",
            Kind::Float(_) => "a decimal number",
            Kind::Bool(true) => "`true`",
            Kind::Bool(false) => "`false`",
            Kind::Date => "a date or time",
            Kind::Array(_) => "a list",
            Kind::Table(_) => "a table",
            Kind::Broken => return None,
        };
        let fault =
            report.add(Code::WrongType, self.span, format!("expected {expected}, found {found}"));
        if let Kind::Str(text, _) = &self.kind
            && ((expected.ends_with("number") && text.parse::<f64>().is_ok_and(f64::is_finite))
                || (expected.ends_with("`false`") && text.parse::<bool>().is_ok()))
        {
            fault.help("remove the quotes");
        }
        Some(fault)
    }

    fn refuse<T>(&self, expected: &str, report: &mut Diagnostics) -> Option<T> {
        self.mismatch(expected, report);
        None
    }

    /// The text of a string. Any other value is reported as not being `expected`.
    pub fn expect_str(&self, expected: &str, report: &mut Diagnostics) -> Option<&str> {
        match &self.kind {
            Kind::Str(text, _) => Some(text),
            _ => self.refuse(expected, report),
        }
    }

    /// A string whose parts can be pointed at.
    pub fn expect_text(&self, expected: &str, report: &mut Diagnostics) -> Option<Text<'_>> {
        match &self.kind {
            Kind::Str(text, source) => Some(Text::quoted(text, source, self.span)),
            _ => self.refuse(expected, report),
        }
    }

    /// A truth value. Any other value is reported.
    pub fn expect_bool(&self, report: &mut Diagnostics) -> Option<bool> {
        match self.kind {
            Kind::Bool(truth) => Some(truth),
            _ => self.refuse("`true` or `false`", report),
        }
    }

    /// A whole number. Any other value is reported.
    pub fn expect_int(&self, report: &mut Diagnostics) -> Option<i128> {
        match self.kind {
            Kind::Int(int) => Some(int),
            _ => self.refuse("a whole number", report),
        }
    }

    /// The elements of an array. Any other value is reported as not being `expected`.
    pub fn expect_array(&self, expected: &str, report: &mut Diagnostics) -> Option<&[Self]> {
        match &self.kind {
            Kind::Array(elements) => Some(elements),
            _ => self.refuse(expected, report),
        }
    }

    /// The pairs of a table. Any other value is reported as not being `expected`.
    pub fn expect_table(&self, expected: &str, report: &mut Diagnostics) -> Option<&[Pair<'s>]> {
        match &self.kind {
            Kind::Table(table) => Some(&table.pairs),
            _ => self.refuse(expected, report),
        }
    }

    /// Excuses every name that this may have defined, when it is dropped for a reported fault.
    pub fn excuse(&self, report: &mut Diagnostics) {
        match &self.kind {
            Kind::Str(text, _) => report.excuse(text.split(':').next().unwrap_or(text)),
            Kind::Array(elements) => elements.iter().for_each(|element| element.excuse(report)),
            _ => {}
        }
        for pair in self.pairs() {
            report.excuse(pair.key());
            pair.value.excuse(report);
        }
    }
}
