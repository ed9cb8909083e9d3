//! The values that an expression can have because it reads them from the pack's data.

use std::collections::HashMap;

use crate::model::{
    Body, Expr, ExprKind, Fold, LocalId, Model, Pattern, Rule, Source, Type, Value,
};
use crate::operate;
use crate::sort::CompactSort;

/// Where a local gets its value.
#[derive(Clone, Copy)]
pub enum Origin<'r> {
    Value(&'r Expr),
    Element(&'r Expr),
    Part(&'r Expr, &'r Pattern),
}

/// Follows the reads of one rule. An answer is every value that there may be but `none`, in order. There
/// is no answer for what is computed or passed in.
pub struct Reads<'r> {
    pack: &'r Model,
    origins: HashMap<LocalId, Origin<'r>>,
    known: HashMap<LocalId, Option<Vec<Value>>>,
}

impl<'r> Reads<'r> {
    pub fn new(pack: &'r Model, rule: &'r Rule) -> Self {
        let mut origins = HashMap::new();
        let fixed = rule.lets.iter().filter(|binding| !rule.assigns(binding.local));
        origins.extend(fixed.map(|binding| (binding.local, Origin::Value(&binding.value))));
        for each in rule.body.rows().iter().filter_map(|row| row.from.as_ref()) {
            if let Source::Value(source) = &each.source {
                let is_content = source.ty.required().element().is_none();
                origins.insert(
                    each.local,
                    if is_content { Origin::Value(source) } else { Origin::Element(source) },
                );
            }
        }
        let parts = |subject, pattern: &'r Pattern| {
            pattern.bound().into_iter().map(move |local| (local, Origin::Part(subject, pattern)))
        };
        if let Body::Match(subject, rows) = &rule.body {
            origins.extend(rows.iter().flat_map(|row| parts(subject, &row.on)));
        }
        rule.walk(&mut |expr| match &expr.kind {
            ExprKind::AndThen { option: value, local, .. } | ExprKind::Let { value, local, .. } => {
                _ = origins.insert(*local, Origin::Value(value))
            }
            ExprKind::Fold { fold, over, local, .. } if *fold != Fold::Reach => {
                _ = origins.insert(*local, Origin::Element(over))
            }
            ExprKind::Is(subject, pattern) => origins.extend(parts(subject, pattern)),
            _ => {}
        });
        Self { pack, origins, known: HashMap::new() }
    }

    /// Starts again, with the first parameter known to be `value`.
    pub fn given_first(&mut self, value: Value) {
        self.known = HashMap::from([(LocalId(0), Some(vec![value]))]);
    }

    /// Where a local gets its value, unless it is a parameter or is assigned.
    pub fn origin(&self, local: LocalId) -> Option<Origin<'r>> {
        self.origins.get(&local).copied()
    }

    /// The values of `expr`.
    pub fn values(&mut self, expr: &Expr) -> Option<Vec<Value>> {
        let pack = self.pack;
        let values = match &expr.kind {
            ExprKind::Literal(value) => vec![value.clone()],
            ExprKind::Const(id) => vec![pack[*id].value.clone()],
            ExprKind::Local(local) => self.local(*local)?,
            ExprKind::Field(owner, field) if let Type::Entry(table) = owner.ty => {
                let entries = self
                    .values(owner)
                    .unwrap_or_else(|| operate::all(pack, &owner.ty).elements().to_vec());
                let read = |entry: &Value| match entry {
                    Value::Entry(at) => pack[table].entries.get(*at)?.values.get(*field).cloned(),
                    _ => None,
                };
                entries.iter().filter_map(read).collect()
            }
            ExprKind::Field(part, _) | ExprKind::Convert(part) | ExprKind::Pairs(part) => {
                self.values(part)?.iter().map(|value| operate::apply(expr, &[value])).collect()
            }
            ExprKind::Some(part)
            | ExprKind::AndThen { then: part, .. }
            | ExprKind::Let { then: part, .. } => self.values(part)?,
            ExprKind::If(_, a, b) | ExprKind::Or(a, b) => {
                [self.values(a)?, self.values(b)?].concat()
            }
            ExprKind::Get(collection, _) => self.elements(collection)?,
            _ => return None,
        };
        Some(tidy(values))
    }

    /// The elements of the list or set `expr`, or the values of the map.
    fn elements(&mut self, expr: &Expr) -> Option<Vec<Value>> {
        let values = match &expr.kind {
            ExprKind::List(parts) if !matches!(expr.ty, Type::Map(..)) => {
                parts.iter().map(|part| self.values(part)).collect::<Option<Vec<_>>>()?.concat()
            }
            ExprKind::Fold { fold: Fold::Map, body, .. } => self.values(body)?,
            ExprKind::Fold { fold: Fold::Filter | Fold::Sorted, over: part, .. }
            | ExprKind::Fold { fold: Fold::FlatMap, body: part, .. }
            | ExprKind::AndThen { then: part, .. }
            | ExprKind::Some(part) => self.elements(part)?,
            ExprKind::Local(local) if let Some(&Origin::Value(list)) = self.origins.get(local) => {
                self.elements(list)?
            }
            ExprKind::If(_, a, b) | ExprKind::Or(a, b) => {
                [self.elements(a)?, self.elements(b)?].concat()
            }
            _ => {
                let held = |collection: &Value| match collection {
                    Value::Map(pairs) => pairs.iter().map(|(_, value)| value.clone()).collect(),
                    _ => collection.elements().to_vec(),
                };
                self.values(expr)?.iter().flat_map(held).collect()
            }
        };
        Some(tidy(values))
    }

    fn local(&mut self, local: LocalId) -> Option<Vec<Value>> {
        if let Some(known) = self.known.get(&local) {
            return known.clone();
        }
        let values = match *self.origins.get(&local)? {
            Origin::Value(value) => self.values(value),
            Origin::Element(collection) => self.elements(collection),
            Origin::Part(subject, pattern) => self.values(subject).map(|subjects| {
                let bound = |subject: &Value| {
                    let mut found = None;
                    let mut note = |name: Option<LocalId>, part: &Value| {
                        found = (name == Some(local)).then(|| part.clone()).or(found.take())
                    };
                    operate::fits(pattern, subject, &mut note).then_some(found)?
                };
                subjects.iter().filter_map(bound).collect()
            }),
        };
        self.known.insert(local, values.clone());
        values
    }
}

fn tidy(mut values: Vec<Value>) -> Vec<Value> {
    values.retain(|value| *value != Value::None);
    values.compact_sort();
    values.dedup();
    values
}
