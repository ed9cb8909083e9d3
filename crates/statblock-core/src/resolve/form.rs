//! Reading a table whose keys the language fixes.

use crate::diagnostic::{Code, Report};
use crate::model::About;
use crate::sort::CompactSort;
use crate::source::Span;
use crate::syntax::keys::Keys;
use crate::syntax::{Kind, Node, Pair};

/// The keys of a definition, and after them those of its patches.
pub struct Form<'a> {
    /// What errors call it, like "a rule".
    what: &'static str,
    span: Span,
    values: Vec<(&'static str, Span, &'a Node<'a>)>,
    /// Whether a fault may have lost a key, so that a missing one is no news.
    damaged: bool,
}

impl<'a> Form<'a> {
    /// A form with no keys yet, whose missing keys are reported at `span`.
    pub fn blank(what: &'static str, span: Span) -> Self {
        Self { what, span, values: Vec::new(), damaged: false }
    }

    /// Reads a table of one kind.
    pub fn of(keys: &Keys, node: &'a Node<'a>, report: &mut Report) -> Self {
        let mut form = Self::blank(keys.what, node.span);
        form.extend(node, keys, false, report);
        form
    }

    /// Adds the keys of a definition or of a patch, which take the place of earlier ones. Where the
    /// kind of table has a shorthand, anything but a table is the value of that key.
    pub fn extend(&mut self, node: &'a Node<'a>, keys: &Keys, is_patch: bool, report: &mut Report) {
        match keys.shorthand.filter(|_| !matches!(node.kind, Kind::Table(_))) {
            Some(key) => self.set(key, node.span, node),
            None => self.add(node, &keys.names(is_patch), report),
        }
    }

    /// Adds the keys of a table, which take the place of earlier ones.
    fn add(&mut self, node: &'a Node<'a>, keys: &[&'static str], report: &mut Report) {
        let Some(pairs) = node.expect_table(&format!("{}, as a table", self.what), report) else {
            node.excuse(report);
            self.damaged = true;
            return;
        };
        self.damaged |= node.is_damaged();
        let own = self.values.len();
        for pair in pairs {
            match keys.iter().find(|key| **key == pair.key()) {
                None => self.add_unknown(pair, node, keys, report),
                Some(key) => match self.values[own..].iter().find(|value| value.0 == *key) {
                    Some(first) => _ = report.duplicate(&format!("`{key}`"), pair.span, first.1),
                    None => self.set(key, pair.span, &pair.value),
                },
            }
        }
    }

    fn add_unknown(
        &mut self,
        pair: &Pair<'_>,
        table: &Node<'_>,
        keys: &[&'static str],
        report: &mut Report,
    ) {
        let message = format!("`{}` is not a key of {}", pair.written, self.what);
        let meant = report.unknown(
            Code::UnknownKey,
            (pair.key(), pair.span),
            message,
            keys.iter().copied(),
        );
        pair.value.excuse(report);
        // It may be a field that belongs one level down.
        report.excuse(pair.key());
        match meant.filter(|meant| self.get(meant).is_none() && table.get(meant).is_none()) {
            Some(meant) => self.set(meant, pair.span, Node::lost()),
            None => self.damaged = true,
        }
    }

    /// Gives `key` a value, as if written at `span`.
    pub fn set(&mut self, key: &'static str, span: Span, value: &'a Node<'a>) {
        self.values.push((key, span, value));
    }

    /// Forgets the values of `key` that were written before `span`'s file.
    pub fn forget_before(&mut self, key: &str, span: Span) {
        self.values.retain(|value| value.0 != key || value.1.file >= span.file);
    }

    /// Forgets every value of `key`.
    pub fn forget(&mut self, key: &str) {
        self.values.retain(|value| value.0 != key);
    }

    /// The last value of `key`.
    pub fn get(&self, key: &str) -> Option<&'a Node<'a>> {
        self.values.iter().rfind(|value| value.0 == key).map(|value| value.2)
    }

    /// Where `key` was last written.
    pub fn key_span(&self, key: &str) -> Option<Span> {
        self.values.iter().rfind(|value| value.0 == key).map(|value| value.1)
    }

    /// Every value of `key`, the definition's first.
    pub fn all(&self, key: &str) -> Vec<&'a Node<'a>> {
        self.values.iter().filter(|value| value.0 == key).map(|value| value.2).collect::<Vec<_>>()
    }

    /// Whether a reported fault may have lost a key.
    pub fn is_damaged(&self) -> bool {
        self.damaged
    }

    /// The last value of a key that must be there.
    pub fn require(&self, key: &str, report: &mut Report) -> Option<&'a Node<'a>> {
        self.one_of(&[key], report).map(|(_, node)| node)
    }

    /// The one of `keys` that is there, with its last value.
    pub fn one_of<'k>(
        &self,
        keys: &[&'k str],
        report: &mut Report,
    ) -> Option<(&'k str, &'a Node<'a>)> {
        let mut given =
            keys.iter().filter_map(|key| Some((self.key_span(key)?, *key))).collect::<Vec<_>>();
        given.compact_sort();
        match given[..] {
            [(_, key)] => return Some((key, self.get(key)?)),
            [] if self.damaged => {}
            [_, _, ..]
                if given.iter().any(|(_, key)| self.get(key).is_some_and(Node::is_broken)) => {}
            [] => {
                let some = if keys.len() > 1 { "one of " } else { "" };
                report.add(
                    Code::MissingKey,
                    self.span,
                    format!("{} needs {some}`{}`", self.what, keys.join("`, `")),
                );
            }
            [(first_span, first), (span, key), ..] => {
                let message = format!("{} can't have both `{first}` and `{key}`", self.what);
                report
                    .add(Code::ClashingKeys, span, message)
                    .related(first_span, format!("`{first}` is here"));
            }
        }
        None
    }

    /// The `doc` and `cite`.
    pub fn about(&self, report: &mut Report) -> About {
        about(self.get("doc"), self.get("cite"), report)
    }
}

/// Reads a `doc` and a `cite`.
pub fn about(doc: Option<&Node<'_>>, cite: Option<&Node<'_>>, report: &mut Report) -> About {
    let doc = doc
        .and_then(|doc| doc.expect_str("text", report))
        .map(str::trim)
        .filter(|doc| !doc.is_empty());
    let sources = cite.map_or(&[][..], Node::one_or_many).iter();
    let cite = sources
        .filter_map(|source| source.expect_str("a source, as text", report).map(str::to_owned));
    About { doc: doc.map(str::to_owned), cite: cite.collect::<Vec<_>>() }
}
