//! The rules for declared names.

use std::borrow::Cow;

use crate::diagnostic::{Code, Report};
use crate::limits::NAME_LENGTH;
use crate::name::{self, KeyIndex};
use crate::sort::CompactSort;
use crate::source::Span;
use crate::syntax::{Kind, Node};

/// The canonical key of a name that is being declared.
pub fn declare<'a>(written: &'a str, span: Span, report: &mut Report) -> Option<Cow<'a, str>> {
    match name::key(written) {
        Some(key) if key.len() <= NAME_LENGTH.max => return Some(key),
        Some(_) => _ = report.past_limit(NAME_LENGTH, span, "this name"),
        None => {
            let proposal = name::propose(written);
            let fault = report.add(Code::InvalidName, span, format!("`{written}` can't be a name"));
            fault.label("a name has only letters, digits, spaces, `-` and `_`");
            if !proposal.is_empty() {
                fault.help(format!("call it `{proposal}`"));
                report.excuse(&proposal);
            }
        }
    }
    report.excuse(written);
    None
}

/// Reports that a declared name has a meaning of its own, which `reason` gives.
pub fn reserved(key: &str, span: Span, reason: &str, report: &mut Report) {
    report
        .add(Code::InvalidName, span, format!("`{key}` is reserved: {reason}"))
        .help("choose another name");
    report.excuse(key);
}

/// The keys in a `was`.
pub fn former_keys(was: &Node<'_>, report: &mut Report) -> Vec<(String, Span)> {
    let mut key = |node: &Node<'_>| {
        let written = node.expect_str("a former key", report)?;
        Some((declare(written, node.span, report)?.into_owned(), node.span))
    };
    was.one_or_many().iter().filter_map(&mut key).collect::<Vec<_>>()
}

/// The former keys that one table of a definition gives, without checking them.
pub fn former_keys_in<'n>(node: &'n Node<'_>) -> impl Iterator<Item = Cow<'n, str>> {
    let was = node.get("was").map(|was| was.get("add").unwrap_or(was));
    was.map_or(&[][..], Node::one_or_many).iter().filter_map(|key| match &key.kind {
        Kind::Str(key, _) => Some(name::canonical(key)),
        _ => None,
    })
}

/// Reports that the names at two places both become `ident`.
pub fn report_collision(ident: &str, one: Span, other: Span, report: &mut Report) {
    let message = format!("two names both become `{ident}` in Rust");
    report
        .add(Code::IdentCollision, one.max(other), message)
        .related(one.min(other), "the other name")
        .help("rename one of them");
}

/// Names that share one scope in Rust.
#[derive(Default)]
pub struct Scope {
    index: KeyIndex,
    spans: Vec<Span>,
}

impl Scope {
    /// Takes the identifier `ident` for the name at `span`, or reports what has it.
    pub fn claim(&mut self, ident: &str, span: Span, report: &mut Report) {
        if let Some(first) = self.index.get(ident) {
            report_collision(ident, span, self.spans[first], report);
        } else {
            self.index.insert(ident, self.spans.len());
            self.spans.push(span);
        }
    }
}

/// The keys and former keys of a table's entries or an enum's values.
#[derive(Default)]
pub struct Keys {
    pub index: KeyIndex,
    spans: Vec<Span>,
    former: Vec<(String, Span)>,
    former_index: KeyIndex,
    idents: Scope,
}

impl Keys {
    /// Adds the next key.
    pub fn add(&mut self, key: &str, span: Span, report: &mut Report) {
        self.idents.claim(&name::ident::pascal(key), span, report);
        self.index.insert(key, self.spans.len());
        self.spans.push(span);
    }

    /// Adds former keys, once every present one is in, and gives those that are free, in order.
    pub fn add_former(
        &mut self,
        position: usize,
        was: Vec<(String, Span)>,
        report: &mut Report,
    ) -> Vec<String> {
        let mut free = Vec::new();
        for (key, span) in was {
            let first = match self.former_index.get(&key) {
                Some(former) => Some(self.former[former].1),
                None => self.index.get(&key).map(|present| self.spans[present]),
            };
            if let Some(first) = first {
                report
                    .duplicate(&format!("the key `{key}`"), span, first)
                    .note("a former key must lead to one place");
                continue;
            }
            self.index.insert(&key, position);
            self.former_index.insert(&key, self.former.len());
            self.former.push((key.clone(), span));
            free.push(key);
        }
        free.compact_sort();
        free
    }
}
