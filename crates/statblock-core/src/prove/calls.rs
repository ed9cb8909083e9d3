//! The result of a call, given what is known of its arguments.

use std::collections::HashMap;

use super::Prover;
use super::extents::trust;
use super::facts::Facts;
use super::fit::Target;
use crate::diagnostic::Report;
use crate::model::{Expr, ExprKind, Extent, RuleId, Trust, Value};

/// How many expressions of callees one rule may have proved again. Past that, a call has the range
/// of its rule for any arguments, so that the work grows in step with the pack.
const MOST_RECALLED: usize = 20_000;

/// The calls that have been followed.
#[derive(Default)]
pub struct Calls {
    results: HashMap<(RuleId, Vec<Extent>), Extent>,
    steps_left: usize,
}

impl Calls {
    /// Starts to follow calls.
    pub fn follow(&mut self) {
        self.steps_left = MOST_RECALLED;
    }

    /// Stops following calls.
    pub fn stop(&mut self) {
        self.steps_left = 0;
    }
}

impl Prover<'_> {
    /// Proves that the arguments fit, and gives the extent of the result.
    pub fn call(&mut self, id: RuleId, args: &[Expr]) -> Option<Extent> {
        let id = match (self.pack.rule_field(id), args.first().map(|entry| &entry.kind)) {
            (Some(field), Some(&ExprKind::Literal(Value::Entry(entry)))) if field.rule == id => {
                field.bodies[entry]
            }
            _ => id,
        };
        let rule = &self.pack[id];
        for (arg, (param, local)) in args.iter().zip(rule.params.iter().zip(&rule.locals)) {
            self.fits_param(
                arg,
                &Target { name: &local.key, declared: local.span, bounds: &param.bounds },
            )?;
        }
        if self.calls.steps_left == 0 || matches!(rule.result, Extent::Any(_)) {
            return Some(rule.result.clone());
        }
        let given = args.iter().zip(&rule.locals).zip(&rule.params).map(|((arg, local), param)| {
            match (&arg.extent, &local.extent) {
                (known, any) if trust(known) == Trust::Foreign => any.clone(),
                // A float may still be clamped on its way in.
                (Extent::Real(..) | Extent::Any(_), any)
                    if param.bounds.min.is_some() || param.bounds.max.is_some() =>
                {
                    any.clone()
                }
                (Extent::Collection { len, trust, element, .. }, any) => Extent::Collection {
                    len: *len,
                    trust: *trust,
                    storage: any.storage(),
                    element: element.clone(),
                },
                (known, _) => known.clone(),
            }
        });
        let key = (id, given.collect::<Vec<_>>());
        if let Some(known) = self.calls.results.get(&key) {
            return Some(known.clone());
        }
        let result = self.recall(id, &key.1).unwrap_or_else(|| rule.result.clone());
        if self.calls.steps_left > 0 {
            self.calls.results.insert(key, result.clone());
        }
        Some(result)
    }

    /// The result of a proved rule whose parameters have the extents `given`.
    fn recall(&mut self, id: RuleId, given: &[Extent]) -> Option<Extent> {
        let mut size = 0;
        self.pack[id].walk(&mut |_| size += 1);
        let steps_left = self.calls.steps_left.checked_sub(size);
        self.calls.steps_left = steps_left.unwrap_or(0);
        let mut rule = steps_left.map(|_| self.pack[id].clone())?;
        let (mut locals, mut report) = (std::mem::take(&mut rule.locals), Report::default());
        let mut prover = Prover {
            pack: self.pack,
            lengths: self.lengths,
            sizes: self.sizes,
            locals: &mut locals,
            facts: Facts::default(),
            is_emitted: false,
            staged: 0,
            calls: self.calls,
            obligations: Vec::new(),
            is_recalled: true,
            report: &mut report,
        };
        rule.params.iter().zip(given).for_each(|(param, extent)| prover.bind(param.local, extent));
        prover.rule(&mut rule).map(|()| rule.result)
    }
}
