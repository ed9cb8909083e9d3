//! The constants, bounds and defaults that are formulas, and need no entry as `it`.
//!
//! Most are computed at the first attempt. But a formula may call a rule, and a rule can be checked
//! only when the constants in its patterns, the bounds of its parameters and the defaults of the
//! structs that it builds are known. So what is left is tried again, as long as more becomes known.
//! A result is final, and is written into the model at once.

use super::cells::Computer;
use super::runner::Timing;
use super::unexplained;
use crate::diagnostic::{Code, Level, Report};
use crate::model::{Ingredient, RuleId};
use crate::resolve::Resolver;
use crate::typecheck::Bodies;

/// How many rules may each wait for a constant that needs the one before.
const MOST_ATTEMPTS: usize = 16;

/// Computes the constants, bounds and defaults. One that fails is left without a value.
pub fn constants(resolver: &mut Resolver<'_>, bodies: &Bodies<'_>) {
    let mut rules = EarlyRules::new(bodies);
    for attempt in 1..=MOST_ATTEMPTS {
        if resolver.formulas.consts.is_empty() && resolver.formulas.wanted.is_empty() {
            break;
        }
        let ((consts, others), mut report) = rules.run(resolver, &|computer| {
            let formulas = &computer.resolver.formulas;
            let consts: Vec<_> =
                formulas.consts.iter().map(|id| computer.derive(Ingredient::Const(*id))).collect();
            let others: Vec<_> = formulas
                .wanted
                .iter()
                .filter_map(|span| Some((*span, computer.alone(*span)?)))
                .collect();
            (consts, others)
        });
        let results = consts.iter().chain(others.iter().map(|(_, result)| result));
        let (any_failed, any_done) =
            (results.clone().any(Option::is_none), results.clone().any(Option::is_some));
        let is_past_limit = resolver.budget.is_spent()
            || report.diagnostics().iter().any(|fault| fault.code == Code::Limit);
        let is_last = !any_failed || !any_done || is_past_limit || attempt == MOST_ATTEMPTS;

        let Resolver { pack, formulas, .. } = resolver;
        for (id, result) in std::mem::take(&mut formulas.consts).into_iter().zip(consts) {
            let Some((value, derivation)) = result else {
                formulas.consts.push(id);
                continue;
            };
            pack.consts[id.0].value = value;
            pack.history.closed.insert(pack[id].span, derivation);
        }
        let mut failed = formulas.consts.first().map(|id| pack[*id].span);
        for (span, result) in others {
            let Some((value, derivation)) = result else {
                failed.get_or_insert(span);
                continue;
            };
            formulas.known.insert(span, value);
            pack.history.closed.insert(span, derivation);
        }
        formulas.wanted.retain(|span| !formulas.known.contains_key(span));
        if any_done {
            resolver.fill_in_bounds();
            resolver.fill_in_defaults();
        }

        // What failed for want of something that is now known has no fault.
        report.diagnostics_mut().retain(|fault| is_last || fault.level() != Level::Error);
        report.meanings.texts.clear();
        resolver.report.meanings.absorb_results(std::mem::take(&mut report.meanings));
        resolver.report.absorb(report);
        if is_last {
            resolver.formulas.unexplained =
                resolver.formulas.unexplained.take().or(failed.map(unexplained));
            break;
        }
    }
    for id in &resolver.formulas.consts {
        resolver.report.excuse(&resolver.pack[*id].key);
    }
    if !resolver.formulas.bounds.is_empty() {
        resolver.check_against_computed_bounds();
    }
}

/// The rules, for formulas that run before the stage that checks them.
pub struct EarlyRules<'b, 'a> {
    bodies: &'b Bodies<'a>,
    /// The rules that could not be checked, once a formula has called any.
    faulty: Option<Vec<RuleId>>,
}

impl<'b, 'a> EarlyRules<'b, 'a> {
    pub fn new(bodies: &'b Bodies<'a>) -> Self {
        Self { bodies, faulty: None }
    }

    /// What `work` computes, and the faults that it meets. If it calls a rule that is not checked
    /// yet, the rules are checked and it is done again.
    pub fn run<T>(
        &mut self,
        resolver: &mut Resolver<'_>,
        work: &dyn Fn(&Computer<'_>) -> T,
    ) -> (T, Report) {
        if self.faulty.as_ref().is_some_and(|faulty| !faulty.is_empty()) {
            self.check(resolver);
        }
        loop {
            let all = || (0..resolver.pack.rules.len()).map(RuleId).collect();
            let (unusable, mut report) = (self.faulty.clone().unwrap_or_else(all), apart(resolver));
            let computer = Computer::new(resolver, Timing::BeforeEntries, &unusable, &mut report);
            let (result, has_missed_rule) =
                (work(&computer), computer.runner.has_missed_rule.get());
            computer.finish();
            if self.faulty.is_some() || !has_missed_rule {
                return (result, report);
            }
            self.check(resolver);
        }
    }

    /// The faults that this finds are left for the stage that checks the rules to report.
    fn check(&mut self, resolver: &mut Resolver<'_>) {
        let mut unheard = apart(resolver);
        self.faulty = Some(self.bodies.check(&mut resolver.pack, &resolver.removed, &mut unheard));
    }
}

/// An empty report, in which what needs the value of a waiting constant fails in silence.
pub fn apart(resolver: &Resolver<'_>) -> Report {
    let mut report = Report::default();
    *report = resolver.report.with_same_excuses();
    resolver.formulas.consts.iter().for_each(|id| report.excuse(&resolver.pack[*id].key));
    report
}
