//! Running the formulas of one value, and noting what they read.

use std::cell::RefCell;
use std::collections::HashMap;

use super::runner::{Referrers, Runner};
use super::sites::{Site, Standing};
use crate::diagnostic::{Code, Report};
use crate::index::PhraseKind;
use crate::interpret::{GuardedQuery, Inputs, Stop};
use crate::model::{ConstId, Derivation, Field, Ingredient, RuleId, TableId, Type, Value};
use crate::resolve::formulas::Subject;
use crate::resolve::values::Calculator;
use crate::source::Span;
use crate::syntax::Node;

/// Gives the value of a field or constant, which it computes first if that still waits.
type Force<'f> = dyn Fn(Ingredient) -> Result<Value, Stop> + 'f;

/// Runs the formulas of one value, and notes what they read.
pub struct Watch<'w, 'c> {
    runner: &'w Runner<'c>,
    force: &'w Force<'w>,
    cell: Option<Ingredient>,
    derivation: RefCell<Derivation>,
}

impl<'w, 'c> Watch<'w, 'c> {
    pub fn new(runner: &'w Runner<'c>, force: &'w Force<'w>, cell: Option<Ingredient>) -> Self {
        Self { runner, force, cell, derivation: RefCell::default() }
    }

    pub fn into_derivation(self) -> Derivation {
        self.derivation.into_inner()
    }

    /// The result of an expression whose first locals have these values.
    pub fn evaluate(&self, query: &GuardedQuery<'_>, locals: &[Value]) -> Result<Value, Stop> {
        let mut no_draws = statblock::from_fn(|_| 0);
        self.runner.interpreter.run(query, locals, &self.runner.guard, self, &mut no_draws)
    }

    /// The result of the formula at `span`.
    pub fn run(
        &self,
        site: &Site<'_>,
        span: Span,
        locals: &[Value],
        report: &mut Report,
    ) -> Option<Value> {
        self.derivation.borrow_mut().formulas.push(span);
        match self.evaluate(&site.query, locals) {
            Ok(value) => {
                report.meanings.phrase(
                    span,
                    PhraseKind::Result(value.clone()),
                    &site.query.expr.ty,
                );
                return Some(value);
            }
            Err(Stop::Quiet) => {}
            Err(Stop::Placed(fault) | Stop::Unplaced(fault)) => {
                let fault = report.push(*fault);
                if fault.span.file != span.file || span.to(fault.span) != span {
                    let inner = std::mem::replace(&mut fault.span, span);
                    fault.related(inner, "in this rule");
                }
            }
        }
        None
    }

    fn note(&self, input: Ingredient, value: &Value) {
        let inputs = &mut self.derivation.borrow_mut().inputs;
        if inputs.len() < Derivation::KEPT && inputs.iter().all(|(known, _)| *known != input) {
            inputs.push((input, value.clone()));
        }
    }

    fn read(&self, input: Ingredient) -> Result<Value, Stop> {
        let result = (self.force)(input);
        match &result {
            Ok(value) => self.note(input, value),
            Err(_) => self.runner.last_failure.set(Some(input)),
        }
        result
    }
}

impl Calculator for Watch<'_, '_> {
    fn value(
        &self,
        node: &Node<'_>,
        ty: &Type,
        record: Option<&Value>,
        owner: usize,
        report: &mut Report,
    ) -> Option<Value> {
        let (subject, entry) = match self.cell {
            Some(Ingredient::Field { table, entry, .. }) => {
                (Subject::Entry(table), Some(Value::Entry(entry)))
            }
            _ => (Subject::Nothing, None),
        };
        let site = self.runner.site_for(node, ty, subject, report)?;
        let it = match (site.subject, record) {
            (Subject::Struct(..), None) => {
                report
                    .add(
                        Code::InvalidEdit,
                        node.span,
                        "this default reads its struct, so it can't be edited",
                    )
                    .help("where it is edited, write the value itself");
                return None;
            }
            (Subject::Struct(..), Some(record)) => Some(record.clone()),
            (Subject::Entry(_), _) => Some(entry.filter(|_| site.subject == subject)?),
            (Subject::Nothing, _) => None,
        };
        if let (true, Subject::Entry(table)) = (site.is_of_family, subject) {
            let (membership, _) =
                self.runner.resolver.rosters[table.0].declared[owner].member.as_ref()?;
            let locals = [&[it.unwrap_or(Value::None)], &membership.values[..]].concat();
            return self.run(&site, node.span, &locals, report);
        }
        self.run(&site, node.span, it.as_slice(), report)
    }

    fn written(&self, field: &Field) -> &Node<'_> {
        self.runner.resolver.formulas.written[&field.span]
    }
}

impl Inputs for Watch<'_, '_> {
    fn field(&self, table: TableId, entry: usize, field: usize) -> Result<Value, Stop> {
        self.read(Ingredient::Field { table, entry, field })
    }

    fn constant(&self, id: ConstId) -> Result<Value, Stop> {
        self.read(Ingredient::Const(id))
    }

    fn admit(&self, id: RuleId) -> Result<(), Stop> {
        if self.runner.standings[id.0] == Standing::Unusable {
            self.runner.has_missed_rule.set(true);
            return Err(Stop::Quiet);
        }
        self.note(Ingredient::Rule(self.runner.resolver.pack.original(id)), &Value::None);
        Ok(())
    }

    fn referrers(
        &self,
        table: TableId,
        field: usize,
        wanted: &Value,
    ) -> Option<Result<Value, Stop>> {
        let known = &self.runner.referrers;
        if !known.borrow().contains_key(&(table, field)) {
            let mut lists: HashMap<Value, Vec<Value>> = HashMap::new();
            for entry in 0..self.runner.resolver.pack[table].entries.len() {
                let value = match (self.force)(Ingredient::Field { table, entry, field }) {
                    Ok(value) => value,
                    Err(stop) => return Some(Err(stop)),
                };
                let is_plain = !matches!(value, Value::List(_) | Value::Set(_));
                for key in if is_plain { std::slice::from_ref(&value) } else { value.elements() } {
                    lists.entry(key.clone()).or_default().push(Value::Entry(entry));
                }
            }
            let index: Referrers = lists
                .into_iter()
                .map(|(key, mut list)| {
                    list.dedup();
                    (key, Value::List(list.into()))
                })
                .collect();
            known.borrow_mut().insert((table, field), index);
        }
        Some(Ok(known.borrow()[&(table, field)]
            .get(wanted)
            .cloned()
            .unwrap_or_else(|| Value::List([].into()))))
    }
}
