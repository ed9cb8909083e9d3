//! Computed values.
//!
//! Formulas are noted while values are read, and run once rules are checked, each when another first
//! needs it. The rest of the resolver takes constants, bounds and defaults as plain values, so when
//! one of those has been computed the pack is resolved again, with that [`Known`].

mod cells;
mod sites;
mod watch;

use std::collections::HashMap;

use cells::Computer;

use super::Resolver;
use super::values::Noted;
use crate::diagnostic::Code;
use crate::model::{
    Bounds, ConstId, Derivation, Ingredient, RuleId, StructId, TableId, Type, Value,
};
use crate::source::Span;
use crate::syntax::Node;

/// The constants, bounds and defaults that have been computed, by where they are written.
pub type Known = HashMap<Span, (Value, Derivation)>;

/// What a formula sees as `it`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Nothing,
    Entry(TableId),
    /// The struct whose field at this position it fills.
    Struct(StructId, usize),
}

impl Subject {
    /// That of the `default` or `value` of a field.
    pub fn of_field(owner: &Type, field: usize) -> Self {
        match owner {
            Type::Entry(id) => Self::Entry(*id),
            Type::Struct(id) => Self::Struct(*id, field),
            _ => Self::Nothing,
        }
    }
}

/// A constant that waits for a formula.
pub struct DeferredConst<'a> {
    pub versions: Vec<&'a Node<'a>>,
    pub bounds: Bounds,
}

/// What has been put off until formulas can run.
#[derive(Default)]
pub struct Formulas<'a> {
    pub known: Known,
    /// Every formula that starts with `=`.
    noted: Vec<(Noted, Subject)>,
    /// The `default` or `value` of each field that has a formula, by the place of that.
    pub written: HashMap<Span, &'a Node<'a>>,
    /// The bounds and defaults that are one formula, and not known.
    pub wanted: Vec<Span>,
    pub consts: HashMap<ConstId, DeferredConst<'a>>,
    /// The deferred fields of entries.
    pub fields: Vec<Ingredient>,
    /// What each step of the history was made from, by its place.
    pub lines: Vec<(Span, &'a Node<'a>)>,
    /// The rules that have a parameter whose bound is not known.
    pub unready_rules: Vec<RuleId>,
}

impl Formulas<'_> {
    pub fn knowing(known: Known) -> Self {
        Self { known, ..Self::default() }
    }

    pub fn note(&mut self, noted: Vec<Noted>, subject: Subject) {
        self.noted.extend(noted.into_iter().map(|noted| (noted, subject)));
    }

    /// The value of the constant, bound or default that is written at `span`, if that is known.
    pub fn known_at(&self, span: Span) -> Option<&Value> {
        self.known.get(&span).map(|(value, _)| value)
    }

    /// The result of the formula of a bound, once it is known.
    pub fn bound(&mut self, noted: Noted) -> Option<Value> {
        let value = self.known_at(noted.span).cloned();
        self.wanted.extend(value.is_none().then_some(noted.span));
        self.noted.push((noted, Subject::Nothing));
        value
    }

    pub fn is_empty(&self) -> bool {
        self.noted.is_empty() && self.written.is_empty()
    }
}

/// What came of running the formulas.
#[derive(PartialEq, Eq)]
pub enum Progress {
    Done,
    /// More is known, so the pack is to be resolved again.
    Learnt,
}

impl Resolver<'_> {
    /// Runs the formulas. Unless it `may_learn`, what is still not known counts as a circle.
    pub(super) fn compute(&mut self, faulty_rules: &[RuleId], may_learn: bool) -> Progress {
        if self.formulas.is_empty() {
            return Progress::Done;
        }
        self.formulas.lines.sort_by_key(|(span, _)| *span);
        let computer = Computer::new(
            &self.pack,
            &self.removed,
            &self.formulas,
            faulty_rules,
            self.budget,
            self.report,
        );
        let mut closed = computer.closed_values();
        if may_learn && closed.iter().any(|(_, value)| value.is_some()) {
            drop(computer);
            self.formulas
                .known
                .extend(closed.into_iter().filter_map(|(span, it)| Some((span, it?))));
            return Progress::Learnt;
        }
        let results: Vec<Option<Value>> =
            self.formulas.fields.iter().map(|it| computer.force(*it).ok()).collect();
        self.pack.history.derivations = computer.into_derivations();
        let known = self.formulas.known.iter();
        self.pack.history.closed = known.map(|(span, it)| (*span, it.1.clone())).collect();

        for (cell, result) in std::mem::take(&mut self.formulas.fields).into_iter().zip(results) {
            let Ingredient::Field { table, entry, field } = cell else { continue };
            let own = &mut self.pack.tables[table.0].entries[entry];
            match (&result, own.values.get_mut(field)) {
                (Some(result), Some(slot)) => slot.clone_from(result),
                _ => {
                    own.values.clear();
                    closed.push((own.span, None));
                }
            }
            if let Some(result) = result {
                self.unique.check_computed(&self.pack, (table, entry, field), &result, self.report);
            }
        }
        if let Some((span, _)) = closed.first().filter(|_| !self.report.has_errors()) {
            self.report
                .add(Code::FormulaCycle, *span, "this can't be worked out")
                .note("it needs a rule that reaches itself, or one whose bounds, patterns or defaults need this");
        }
        Progress::Done
    }
}
