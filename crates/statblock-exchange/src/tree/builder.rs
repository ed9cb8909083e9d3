//! What the readers of all formats share: the limits, and the spelling of numbers.

use std::collections::HashMap;
use std::fmt::Display;
use std::ops::Range;

use statblock_core::diagnostic::{Code, Diagnostic};
use statblock_core::limits::{Limit, SHEET_CELLS, SHEET_SIZE, VALUE_NESTING};
use statblock_core::source::{FileId, Span};

use super::{Format, Kind, Member, Node, Parsed};
use crate::cell::quote;

/// How much the files of one import have held so far.
#[derive(Clone, Copy, Default)]
pub struct Budget {
    pub(super) values: usize,
    /// The bytes of text that YAML's aliases have repeated.
    pub(super) repeated: usize,
}

pub struct Builder<'a> {
    pub format: Format,
    pub file: FileId,
    pub budget: &'a mut Budget,
}

impl Builder<'_> {
    pub fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.file, range)
    }

    pub fn fault(&self, range: Range<usize>, message: impl Into<String>) -> Box<Diagnostic> {
        Box::new(Diagnostic::new(Code::Sheet, self.span(range), message))
    }

    /// The fault of a file that breaks the rules of its format at `offset`.
    pub fn syntax(&self, text: &str, offset: usize, cause: impl Display) -> Box<Diagnostic> {
        let (offset, mut cause) = (text.floor_char_boundary(offset), cause.to_string());
        // A library may start its message with a capital.
        if cause.get(1..2).is_some_and(|second| second != second.to_uppercase()) {
            cause.get_mut(..1).map(str::make_ascii_lowercase);
        }
        self.fault(offset..offset, format!("this is not {}: {cause}", self.format.name()))
    }

    pub fn within(&self, limit: Limit, count: usize, offset: usize) -> Parsed<()> {
        match count <= limit.max {
            true => Ok(()),
            false => {
                Err(Diagnostic::past_limit(limit, self.span(offset..offset), "the data").into())
            }
        }
    }

    /// Counts values that start at `offset`, the deepest of which is inside `depth` others.
    pub fn spend(&mut self, values: usize, depth: usize, offset: usize) -> Parsed<()> {
        self.budget.values += values;
        self.within(SHEET_CELLS, self.budget.values, offset)?;
        self.within(SHEET_SIZE, self.budget.repeated, offset)?;
        self.within(VALUE_NESTING, depth, offset)
    }

    /// Refuses a file with more `separators` than it may have values, before a library parses it whole.
    pub fn foresee(&self, text: &str, separators: &[char]) -> Parsed<()> {
        let past = text.match_indices(separators).nth(SHEET_CELLS.max);
        past.map_or(Ok(()), |(offset, _)| self.within(SHEET_CELLS, usize::MAX, offset))
    }

    pub fn node(&self, kind: Kind, range: Range<usize>) -> Node {
        Node::new(kind, self.span(range))
    }

    /// An object, unless a name stands twice in it.
    pub fn object(&self, members: Vec<Member>) -> Parsed<Kind> {
        let mut seen = HashMap::with_capacity(members.len());
        for member in members.iter().filter(|member| !member.is_comment()) {
            if let Some(first) = seen.insert(&member.name, member.span) {
                let message = format!("{} appears twice in one object", quote(&member.name));
                let mut fault = self.fault(member.span.range(), message);
                fault.related(first, "first here");
                return Err(fault);
            }
        }
        Ok(Kind::Object(members))
    }

    /// An object if every key has a spelling, and else a list of pairs.
    pub fn map(&self, pairs: Vec<(Node, Node)>) -> Parsed<Kind> {
        if pairs.iter().any(|(key, _)| key.bare().scalar().is_none()) {
            let pair = |(key, value): (Node, Node)| {
                let span = key.span.to(value.span);
                Node::new(Kind::List(vec![key, value]), span)
            };
            return Ok(Kind::List(pairs.into_iter().map(pair).collect()));
        }
        let member =
            |(key, value): (Node, Node)| Member { name: key.shown().into(), span: key.span, value };
        self.object(pairs.into_iter().map(member).collect())
    }
}

/// A number in decimal, from one that may have a `+`, a radix such as `0x`, or `_` between digits.
pub fn decimal(written: &str) -> Option<String> {
    let sign = if written.starts_with('-') { "-" } else { "" };
    let digits = written.strip_prefix(['+', '-']).unwrap_or(written).replace('_', "");
    let radix = match digits.get(..2) {
        Some("0x" | "0X") => 16,
        Some("0o") => 8,
        Some("0b") => 2,
        _ => 10,
    };
    let digits = match &*digits.to_ascii_lowercase() {
        _ if radix != 10 => u128::from_str_radix(&digits[2..], radix).ok()?.to_string(),
        "inf" | "infinity" | ".inf" => "inf".to_owned(),
        "nan" | ".nan" => "nan".to_owned(),
        other if other.starts_with(['+', '-']) || other.parse::<f64>().is_err() => return None,
        other if other.starts_with('.') => format!("0{other}"),
        other if other.ends_with('.') => format!("{other}0"),
        other => other.replace(".e", ".0e"),
    };
    Some(format!("{sign}{digits}"))
}
