//! The proofs that let no generated function panic or loop.
//!
//! It works out each expression's [`Extent`](crate::model::Extent), callees before callers, and
//! leaves the results in the model for the emitter.

mod bodies;
mod calls;
mod constants;
mod coverage;
mod extents;
mod facts;
mod fit;
mod held;
mod lengths;
mod matches;
mod numbers;
mod one_of;
mod order;
mod patterned;
mod ranges;
mod sizes;
mod weights;

use calls::Calls;
pub use extents::of_value as extent_of;
use facts::Facts;
use lengths::Lengths;
use sizes::Sizes;

use crate::diagnostic::{Code, Report};
use crate::model::{
    Body, Check, Claim, Expr, ExprKind, Extent, Local, LocalId, Model, Query, QueryName, Rule,
    RuleId, Source, Type, Value,
};
use crate::repeats::Repeats;

/// Works through one rule, check or query. A method gives `None` after a fault, and nothing that
/// depends on it is proved.
struct Prover<'p> {
    pack: &'p Model,
    lengths: &'p Lengths,
    sizes: &'p mut Sizes,
    locals: &'p mut Vec<Local>,
    facts: Facts,
    /// Whether it becomes Rust, where a list must fit on the stack.
    is_emitted: bool,
    /// The bytes of the ranges, `.filter`s and `.map`s so far, which may all be there at once.
    staged: usize,
    calls: &'p mut Calls,
    /// What is left to prove of text, once the whole rule can be read.
    obligations: Vec<patterned::Obligation>,
    /// Whether a proved rule is being gone through again, for its result with narrower arguments.
    is_recalled: bool,
    report: &'p mut Report,
}

/// What the provers of one pack share.
struct Shared {
    lengths: Lengths,
    sizes: Sizes,
    calls: Calls,
}

impl Shared {
    fn new(pack: &Model) -> Self {
        Self { lengths: Lengths::measure(pack), sizes: Sizes::default(), calls: Calls::default() }
    }

    fn prover<'p>(
        &'p mut self,
        pack: &'p Model,
        locals: &'p mut Vec<Local>,
        report: &'p mut Report,
    ) -> Prover<'p> {
        Prover {
            pack,
            lengths: &self.lengths,
            sizes: &mut self.sizes,
            locals,
            facts: Facts::default(),
            is_emitted: false,
            staged: 0,
            calls: &mut self.calls,
            obligations: Vec::new(),
            is_recalled: false,
            report,
        }
    }

    /// Proves `item` with `work`, and tells whether that went well. Calls are followed with their
    /// arguments only if it fails without, since that takes longer.
    fn attempt<T: Clone>(
        &mut self,
        item: &mut T,
        report: &mut Report,
        work: &dyn Fn(&mut Self, &mut T, &mut Report) -> Option<()>,
    ) -> bool {
        let (unproved, mut faults) = (item.clone(), Report::default());
        let mut proved = work(self, item, &mut faults);
        if proved.is_none() {
            (*item, faults) = (unproved, Report::default());
            self.calls.follow();
            proved = work(self, item, &mut faults);
            self.calls.stop();
        }
        report.absorb(faults);
        proved.is_some()
    }
}

/// What no error reaches, and so can be evaluated.
#[derive(Default)]
pub struct Runnable {
    /// For each rule, with its `usual` arguments.
    pub rules: Vec<bool>,
    pub checks: Vec<bool>,
}

/// Proves every check, and every rule but the `faulty`, which are in order.
pub fn prove(pack: &mut Model, faulty: &[RuleId], report: &mut Report) -> Runnable {
    if pack.rules.is_empty() && pack.checks.is_empty() {
        return Runnable::default();
    }
    let mut shared = Shared::new(pack);
    let proved = prove_rules(pack, faulty, &mut shared, report);

    let is_spoilt = |table: &crate::model::Table| {
        table.entries.iter().any(|entry| entry.values.len() != table.fields.len())
    };
    let spoilt: Vec<bool> = pack.tables.iter().map(is_spoilt).collect();
    let mut runnable = vec![false; pack.rules.len()];
    for (id, _) in pack.callees_first() {
        runnable[id.0] = proved[id.0] && can_run(pack, &pack[id].exprs(), &runnable, &spoilt);
    }
    let mut rules = runnable.clone();
    for (id, can_be_asked) in rules.iter_mut().enumerate() {
        for position in 0..pack.rules[id].params.len() {
            let Some(mut usual) = pack.rules[id].params[position].usual.take() else { continue };
            let is_proved = can_prove(pack, &[&usual.expr], &proved)
                && shared.attempt(&mut usual, report, &|shared, usual, report| {
                    let mut prover = shared.prover(pack, &mut usual.locals, report);
                    prover.parameters(&pack.rules[id].params[..position]);
                    prover.expr(&mut usual.expr)?;
                    prover.without_odds(&usual.expr)?;
                    prover.not_random(&usual.expr, "a `usual`")
                });
            *can_be_asked &= is_proved && can_run(pack, &[&usual.expr], &runnable, &spoilt);
            pack.rules[id].params[position].usual = Some(usual);
        }
    }
    let mut checks = std::mem::take(&mut pack.checks);
    let can_be_run = checks.iter_mut().map(|check| {
        let is_proved = can_prove(pack, &check.exprs(), &proved)
            && shared.attempt(check, report, &|shared, check, report| {
                let mut locals = std::mem::take(&mut check.locals);
                let proved = shared.prover(pack, &mut locals, report).check(check);
                check.locals = locals;
                proved
            });
        is_proved && can_run(pack, &check.exprs(), &runnable, &spoilt)
    });
    let can_be_run = can_be_run.collect();
    pack.checks = checks;
    Runnable { rules, checks: can_be_run }
}

/// Tells for each rule whether it is proved.
fn prove_rules(
    pack: &mut Model,
    faulty: &[RuleId],
    shared: &mut Shared,
    report: &mut Report,
) -> Vec<bool> {
    let (mut proved, mut repeats) = (vec![false; pack.rules.len()], Repeats::default());
    for id in order::callees_first(pack, report) {
        if faulty.binary_search(&id).is_ok() || !can_prove(pack, &pack[id].exprs(), &proved) {
            continue;
        }
        // The callees stay in the pack, to be read, while this one is changed.
        let body = std::mem::replace(&mut pack.rules[id.0].body, Body::First(Vec::new()));
        let (mut rule, faults) = (Rule { body, ..pack[id].clone() }, report.diagnostics().len());
        proved[id.0] = shared.attempt(&mut rule, report, &|shared, rule, report| {
            let mut locals = std::mem::take(&mut rule.locals);
            let mut prover =
                Prover { is_emitted: true, ..shared.prover(pack, &mut locals, report) };
            prover.parameters(&rule.params);
            let (proved, obligations) = (prover.rule(rule), prover.obligations);
            rule.locals = locals;
            proved.and_then(|()| patterned::prove(pack, rule, obligations, report))
        });
        repeats.take_over_body(report, faults, &rule, pack);
        pack.rules[id.0] = rule;
    }
    repeats.report(report);
    proved
}

/// Proves an expression against a finished pack.
pub fn prove_query(
    pack: &Model,
    query: &mut Query,
    names: &[QueryName],
    report: &mut Report,
) -> Option<()> {
    let mut shared = Shared::new(pack);
    shared.lengths.note_built(pack, &query.expr);
    shared
        .attempt(query, report, &|shared, query, report| {
            let mut prover = shared.prover(pack, &mut query.locals, report);
            for (local, QueryName { ty, values, .. }) in (0..).map(LocalId).zip(names) {
                let each = values.iter().map(|value| extents::of_value(value, ty));
                prover.bind(local, &each.fold(Extent::Never, |all, one| extents::join(&all, &one)));
            }
            prover.expr(&mut query.expr)?;
            // A query may be rolled, which has no budget.
            prover.has_short_ranges(&query.expr)
        })
        .then_some(())
}

fn any_part(exprs: &[&Expr], holds: &dyn Fn(&Expr) -> bool) -> bool {
    let mut any = false;
    exprs.iter().for_each(|expr| expr.walk(&mut |part| any |= holds(part)));
    any
}

/// Whether every rule that `exprs` call is `proved`, and every constant that they read has its value.
fn can_prove(pack: &Model, exprs: &[&Expr], proved: &[bool]) -> bool {
    !any_part(exprs, &|part| match part.kind {
        ExprKind::Call(callee, _) => !proved[callee.0],
        ExprKind::Const(id) => pack[id].value == Value::None && !part.ty.is_option(),
        _ => false,
    })
}

/// Whether evaluating needs no rule that isn't `runnable`, and no field of a `spoilt` table.
fn can_run(pack: &Model, exprs: &[&Expr], runnable: &[bool], spoilt: &[bool]) -> bool {
    let reads_spoilt = |part: &Expr| match &part.kind {
        ExprKind::Field(owner, _) => matches!(owner.ty, Type::Entry(table) if spoilt[table.0]),
        _ => false,
    };
    can_prove(pack, exprs, runnable) && !any_part(exprs, &reads_spoilt)
}

impl Prover<'_> {
    fn has_short_ranges(&mut self, expr: &Expr) -> Option<()> {
        let limit = crate::limits::VALUES;
        if matches!(expr.kind, ExprKind::Range(..)) && expr.extent.length().max > limit.max as i128
        {
            self.report.past_limit(limit, expr.span, "this range");
            return None;
        }
        expr.operands().into_iter().try_for_each(|operand| self.has_short_ranges(operand))
    }

    /// Refuses a `usual` that asks for odds, since it is worked out with no budget.
    fn without_odds(&mut self, usual: &Expr) -> Option<()> {
        if !crate::odds::Quantity::is_reached_by(self.pack, usual) {
            return Some(());
        }
        self.report
            .add(Code::NotConstant, usual.span, "a `usual` can't ask for odds or a mean")
            .help("work it out in a field's `value`, and read that field here");
        None
    }

    fn check(&mut self, check: &mut Check) -> Option<()> {
        if let Some(each) = &mut check.from {
            self.each(each)?;
            if let Source::Value(source) = &each.source {
                self.not_random(source, "a check's `from`")?;
            }
        }
        self.when(&mut check.when)?;
        check.when.iter().try_for_each(|when| self.not_random(when, "a check's `when`"))?;
        let (Claim::Require(claim) | Claim::Odds(claim, _) | Claim::Mean(claim, _)) =
            &mut check.claim;
        self.expr(claim)
    }
}
