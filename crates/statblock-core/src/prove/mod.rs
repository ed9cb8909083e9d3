//! The proofs that let no generated function panic or loop.
//!
//! It works out each expression's [`Extent`](crate::model::Extent), callees before callers, and
//! leaves the results in the model for the emitter.

mod bodies;
mod constants;
mod coverage;
mod extents;
mod fit;
mod lengths;
mod matches;
mod order;
mod ranges;
mod sizes;

use lengths::Lengths;

use crate::diagnostic::Report;
use crate::model::{
    Body, Check, Claim, Expr, ExprKind, Extent, Local, LocalId, Model, Query, QueryName, RuleId,
    Source, Type,
};

/// Works through one rule, check or query. A method gives `None` after a fault, and nothing that
/// depends on it is proved.
struct Prover<'p> {
    pack: &'p Model,
    lengths: &'p Lengths,
    sizes: &'p mut sizes::Sizes,
    locals: &'p mut Vec<Local>,
    report: &'p mut Report,
}

/// Proves every rule but the `faulty`, which are in order, and tells for each check whether it can be run.
pub fn prove(pack: &mut Model, faulty: &[RuleId], report: &mut Report) -> Vec<bool> {
    if pack.rules.is_empty() && pack.checks.is_empty() {
        return Vec::new();
    }
    let (lengths, sizes) = (Lengths::measure(pack), &mut Default::default());
    let (mut proved, mut runnable) = (vec![false; pack.rules.len()], vec![false; pack.rules.len()]);
    let spoilt: Vec<bool> = pack
        .tables
        .iter()
        .map(|table| table.entries.iter().any(|entry| entry.values.len() != table.fields.len()))
        .collect();
    for id in order::callees_first(pack, report) {
        if faulty.binary_search(&id).is_ok() || !only_calls(&pack[id].exprs(), &proved) {
            continue;
        }
        // The callees stay in the pack, to be read, while this one is changed.
        let body = std::mem::replace(&mut pack.rules[id.0].body, Body::First(Vec::new()));
        let mut rule = crate::model::Rule { body, ..pack[id].clone() };
        let mut locals = std::mem::take(&mut rule.locals);
        proved[id.0] = Prover { pack, lengths: &lengths, sizes, locals: &mut locals, report }
            .rule(&mut rule)
            .is_some();
        rule.locals = locals;
        runnable[id.0] = proved[id.0] && can_run(&rule.exprs(), &runnable, &spoilt);
        pack.rules[id.0] = rule;
    }

    let mut checks = std::mem::take(&mut pack.checks);
    let can_be_run = checks
        .iter_mut()
        .map(|check| {
            let mut locals = std::mem::take(&mut check.locals);
            let is_proved = only_calls(&check.exprs(), &proved)
                && Prover { pack, lengths: &lengths, sizes, locals: &mut locals, report }
                    .check(check)
                    .is_some();
            check.locals = locals;
            is_proved && can_run(&check.exprs(), &runnable, &spoilt)
        })
        .collect();
    pack.checks = checks;
    can_be_run
}

/// Proves an expression against a finished pack.
pub fn prove_query(
    pack: &Model,
    query: &mut Query,
    names: &[QueryName],
    report: &mut Report,
) -> Option<()> {
    let (mut lengths, sizes) = (Lengths::measure(pack), &mut Default::default());
    lengths.note_built(pack, &query.expr);
    let mut prover = Prover { pack, lengths: &lengths, sizes, locals: &mut query.locals, report };
    for (local, QueryName { ty, values, .. }) in (0..).map(LocalId).zip(names) {
        let each = values.iter().map(|value| extents::of_value(value, ty));
        prover.bind(local, &each.fold(Extent::Never, |all, one| extents::join(&all, &one)));
    }
    prover.expr(&mut query.expr)
}

fn all_parts(exprs: &[&Expr], holds: &dyn Fn(&ExprKind) -> bool) -> bool {
    let mut all = true;
    for expr in exprs {
        expr.walk(&mut |part| all &= holds(&part.kind));
    }
    all
}

fn only_calls(exprs: &[&Expr], allowed: &[bool]) -> bool {
    all_parts(exprs, &|kind| !matches!(kind, ExprKind::Call(callee, _) if !allowed[callee.0]))
}

/// Whether evaluating needs no rule that isn't `runnable`, and no field of a `spoilt` table.
fn can_run(exprs: &[&Expr], runnable: &[bool], spoilt: &[bool]) -> bool {
    let reads_spoilt = |kind: &ExprKind| matches!(kind, ExprKind::Field(owner, _) if matches!(owner.ty, Type::Entry(table) if spoilt[table.0]));
    only_calls(exprs, runnable) && all_parts(exprs, &|kind| !reads_spoilt(kind))
}

impl Prover<'_> {
    fn check(&mut self, check: &mut Check) -> Option<()> {
        if let Some(each) = &mut check.from {
            self.each(each)?;
            if let Source::Value(source) = &each.source {
                self.not_random(source, "a check's `from`")?;
            }
        }
        if let Some(when) = &mut check.when {
            self.expr(when)?;
            self.not_random(when, "a check's `when`")?;
        }
        let (Claim::Require(claim) | Claim::Odds(claim, _)) = &mut check.claim;
        self.expr(claim)
    }
}
