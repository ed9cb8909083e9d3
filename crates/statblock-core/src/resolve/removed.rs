//! Names that were declared but aren't in the pack, kept to explain references to them.

use std::collections::{HashMap, HashSet};

use crate::diagnostic::{Code, Report};
use crate::model::{Model, Type};
use crate::source::Span;

/// What a name is declared among.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Namespace {
    /// The entries of a table, or the values of an enum.
    Keys(Type),
    /// The fields of a table or struct.
    Fields(Type),
    Consts,
    Rules,
    Checks,
}

/// Why a name can't be referred to.
#[derive(Clone, Copy, PartialEq)]
pub enum Why {
    Template,
    Removed,
    /// A family would make it, but for a patch.
    Withdrawn,
}

pub struct Absent {
    pub key: String,
    pub why: Why,
    pub declared: Span,
    /// The patch that removes it, or a template's own name.
    pub span: Span,
}

impl Absent {
    /// Reports a reference to it at `span`.
    pub fn report(&self, span: Span, report: &mut Report) {
        let (message, place) = match self.why {
            Why::Template => (super::lookup::template_message(&self.key), "it is `abstract`"),
            Why::Withdrawn => (
                format!("`{}` is no longer made, but still referred to", self.key),
                "this family made it, until a patch changed what it goes through",
            ),
            Why::Removed => {
                (format!("`{}` is removed, but still referred to", self.key), "removed here")
            }
        };
        report.add(Code::Unavailable, span, message).related(self.span, place);
    }
}

/// A base may name what an overlay removes, as long as a patch takes the name out again. So a
/// reference to a removed thing is read as a position from [`Removed::FIRST`] up, and is an error
/// only if it is still there at the end.
#[derive(Default)]
pub struct Removed {
    absent: Vec<Absent>,
    positions: HashMap<(Namespace, String), Vec<usize>>,
    /// Where each `was` is written.
    former: HashMap<(Type, String), Span>,
    /// The elements of a `remove` that an unrelated pack has taken out of the list already.
    agreed: HashSet<Span>,
}

impl Removed {
    const FIRST: usize = usize::MAX / 2;

    pub fn add(&mut self, among: Namespace, key: &str, why: Why, declared: Span, span: Span) {
        self.positions.entry((among, key.to_owned())).or_default().push(self.absent.len());
        self.absent.push(Absent { key: key.to_owned(), why, declared, span });
    }

    fn all(&self, among: Namespace, key: &str) -> &[usize] {
        self.positions.get(&(among, key.to_owned())).map_or(&[], Vec::as_slice)
    }

    /// The stand-in position of a key.
    pub fn position(&self, ty: &Type, key: &str) -> Option<usize> {
        self.all(Namespace::Keys(ty.clone()), key).last().map(|at| Self::FIRST + at)
    }

    /// What a position stands in for, unless it is a real one.
    pub fn at(&self, position: usize) -> Option<&Absent> {
        self.absent.get(position.checked_sub(Self::FIRST)?)
    }

    /// What the name meant in the pack that wrote it at `span`, if another pack has removed that.
    pub fn meant(&self, model: &Model, among: Namespace, key: &str, span: Span) -> Option<&Absent> {
        self.all(among, key).iter().map(|&at| &self.absent[at]).find(|absent| {
            absent.why == Why::Removed
                && model.knows(span, absent.declared)
                && !model.knows(span, absent.span)
        })
    }

    /// Notes elements of a `remove` whose work an unrelated pack has done.
    pub fn add_agreed(&mut self, elements: Vec<Span>) {
        self.agreed.extend(elements);
    }

    /// Whether an unrelated pack has removed the element that the `remove` at `span` names.
    pub fn is_agreed(&self, span: Span) -> bool {
        self.agreed.contains(&span)
    }

    pub fn add_former(&mut self, ty: &Type, was: &[(String, Span)]) {
        self.former.extend(was.iter().map(|(key, span)| ((ty.clone(), key.clone()), *span)));
    }

    /// Where `key` is given as a former one.
    pub fn former(&self, ty: &Type, key: &str) -> Option<Span> {
        self.former.get(&(ty.clone(), key.to_owned())).copied()
    }

    /// Whether the field was still there for the pack that gives it a value at `span`.
    pub fn had_field(
        &self,
        model: &Model,
        owner: &Type,
        key: &str,
        span: Span,
        report: &mut Report,
    ) -> bool {
        let is_later =
            |field: &&Absent| model.sources.layer(span) < model.sources.layer(field.span);
        let mut all =
            self.all(Namespace::Fields(owner.clone()), key).iter().map(|&at| &self.absent[at]);
        all.find(is_later).inspect(|field| report.meanings.name(span, field.declared)).is_some()
    }
}
