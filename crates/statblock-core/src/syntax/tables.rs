//! TOML's rules for what a header or dotted key may add to a table.

use std::borrow::Cow;

use super::node::{Kind, Node, Opened, Pair, Table};
use crate::diagnostic::Report;
use crate::name::canonical;
use crate::source::Span;

/// Tables up to this long are searched without an index.
const SHORT_TABLE: usize = 24;

pub(super) type Key<'s> = (Cow<'s, str>, Span);

impl<'s> Table<'s> {
    fn position(&self, written: &str) -> Option<usize> {
        match &self.index {
            Some(index) => index.get(written),
            None => self.pairs.iter().rposition(|pair| pair.written == written),
        }
    }

    fn push(&mut self, (written, span): Key<'s>, value: Node<'s>) -> usize {
        if self.pairs.len() == SHORT_TABLE {
            self.index = Some(Box::new(self.pairs.iter().map(|pair| &*pair.written).collect()));
        }
        if let Some(index) = &mut self.index {
            index.insert(&written, self.pairs.len());
        }
        let canonical = match canonical(&written) {
            Cow::Borrowed(_) => None,
            Cow::Owned(key) => Some(key.into()),
        };
        self.pairs.push(Pair { written, canonical, span, value });
        self.pairs.len() - 1
    }

    fn repeated(&self, first: usize, key: &Key<'s>, report: &mut Report) {
        if !self.pairs[first].value.is_broken() {
            report.duplicate(&format!("`{}`", key.0), key.1, self.pairs[first].span);
        }
    }

    /// Adds a pair. A repeat is kept, so that the resolver sees what it would have defined.
    pub(super) fn insert(&mut self, key: Key<'s>, mut value: Node<'s>, report: &mut Report) {
        if let Some(first) = self.position(&key.0) {
            if let (Kind::Table(old), Kind::Table(new)) =
                (&mut self.pairs[first].value.kind, &mut value.kind)
                && (old.opened, new.opened) == (Opened::OnTheWay, Opened::ByHeader)
            {
                old.opened = Opened::ByHeader;
                for pair in new.pairs.drain(..) {
                    old.insert((pair.written, pair.span), pair.value, report);
                }
                (self.pairs[first].span, self.pairs[first].value.span) = (key.1, value.span);
                return;
            }
            if value.is_broken() {
                self.pairs[first].value.excuse(report);
                self.pairs[first].value = value;
                return;
            }
            self.repeated(first, &key, report);
        }
        self.push(key, value);
    }

    /// Adds a `[[table]]` to its array.
    pub(super) fn append(&mut self, key: Key<'s>, table: Node<'s>, report: &mut Report) {
        if let Some(position) = self.position(&key.0)
            && let Kind::Array(tables) = &mut self.pairs[position].value.kind
            && matches!(
                tables.last(),
                Some(Node { kind: Kind::Table(Table { opened: Opened::ByHeader, .. }), .. })
            )
        {
            return tables.push(table);
        }
        self.insert(key, Node { span: table.span, kind: Kind::Array(vec![table]) }, report);
    }

    /// The table at the end of a header's or dotted key's path, made as needed.
    pub(super) fn descend(
        &mut self,
        path: Vec<Key<'s>>,
        opened: Opened,
        report: &mut Report,
    ) -> &mut Self {
        let mut table = self;
        for key in path {
            let found = table.position(&key.0);
            let position = match found {
                Some(position) if table.pairs[position].value.enter(opened).is_some() => position,
                _ => {
                    if let Some(first) = found {
                        table.repeated(first, &key, report);
                    }
                    let node = Node {
                        span: key.1,
                        kind: Kind::Table(Table { opened, ..Table::default() }),
                    };
                    table.push(key, node)
                }
            };
            table =
                table.pairs[position].value.enter(opened).expect("it was found open, or just made");
        }
        table
    }
}

impl<'s> Node<'s> {
    /// The table that a path continues into here, if TOML lets it.
    fn enter(&mut self, by: Opened) -> Option<&mut Table<'s>> {
        match &mut self.kind {
            Kind::Array(tables) if by == Opened::OnTheWay => match &mut tables.last_mut()?.kind {
                Kind::Table(last) if last.opened == Opened::ByHeader => Some(last),
                _ => None,
            },
            Kind::Table(table)
                if table.opened == by
                    || (by == Opened::OnTheWay && table.opened != Opened::Inline) =>
            {
                Some(table)
            }
            _ => None,
        }
    }
}
