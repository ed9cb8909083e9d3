//! The pack's own assertions.

mod evidence;

use crate::diagnostic::{Code, Diagnostic, Report};
use crate::limits;
use crate::model::{Check, Claim, Model, OddsBound, Type, Value};
use crate::odds::{Evaluator, Fraction, Scope, TooMuchWork};

/// The failures of one check that are shown in full.
const SHOWN_IN_FULL: usize = 3;

/// The further failures that are named.
const NAMED: usize = 10;

/// Evaluates the checks that are `runnable`, and reports those that fail.
pub fn run(pack: &Model, runnable: &[bool], report: &mut Report) {
    let mut evaluator = Evaluator::unproved(pack);
    let mut refused = false;
    for (check, _) in pack.checks.iter().zip(runnable).filter(|(_, runnable)| **runnable) {
        let mut faults = Vec::new();
        let finished = run_one(pack, check, &mut evaluator.scope(&check.locals), &mut faults);
        for fault in faults {
            report.push(fault);
        }
        if finished.is_err() && !refused {
            let (Claim::Require(claim) | Claim::Odds(claim, _)) = &check.claim;
            report
                .past_limit(limits::ODDS_WORK, claim.span, &format!("check `{}`", check.key))
                .help(TooMuchWork::HELP);
            // The pack has failed, and more checks like this one would take seconds each.
            evaluator.set_budget(limits::ODDS_WORK.max / pack.checks.len().max(10));
            refused = true;
        }
    }
}

fn run_one(
    pack: &Model,
    check: &Check,
    scope: &mut Scope,
    faults: &mut Vec<Diagnostic>,
) -> Result<(), TooMuchWork> {
    let Some(each) = &check.from else {
        if fails(check, scope)? {
            faults.push(describe(pack, check, scope)?);
        }
        return Ok(());
    };
    let ty = &check.locals[each.local.0].ty;
    let mut failing = Vec::new();
    for it in scope.elements(each)? {
        scope.set(each.local, it.clone());
        if !fails(check, scope)? {
            continue;
        }
        if failing.len() < SHOWN_IN_FULL {
            let mut fault = describe(pack, check, scope)?;
            let name = evidence::quoted(pack, &it, ty);
            if let (Value::Entry(entry), Type::Entry(table)) = (&it, ty) {
                fault.message += &format!(" for {} {name}", pack[*table].key);
                fault.related(pack[*table].entries[*entry].span, format!("{name} is defined here"));
            } else {
                fault.message += &format!(" for {name}");
            }
            faults.push(fault);
        }
        failing.push(it);
    }
    if let (Some(rest @ [_, ..]), Some(last)) = (failing.get(SHOWN_IN_FULL..), faults.last_mut()) {
        let mut names =
            rest.iter().take(NAMED).map(|it| evidence::quoted(pack, it, ty)).collect::<Vec<_>>();
        if rest.len() > NAMED {
            names.push("…".to_owned());
        }
        last.note(format!("it also fails for {} more: {}", rest.len(), names.join(", ")));
    }
    Ok(())
}

fn meets(odds: &Fraction, bound: OddsBound, limit: &Fraction) -> bool {
    match bound {
        OddsBound::Equals => odds == limit,
        OddsBound::AtLeast => odds >= limit,
        OddsBound::AtMost => odds <= limit,
    }
}

fn fails(check: &Check, scope: &mut Scope) -> Result<bool, TooMuchWork> {
    if let Some(when) = &check.when
        && scope.value(when)? == Some(Value::Bool(false))
    {
        return Ok(false);
    }
    Ok(match &check.claim {
        Claim::Require(claim) => scope.value(claim)? != Some(Value::Bool(true)),
        Claim::Odds(claim, bounds) => {
            let odds = scope.distribution(claim)?.odds(&Value::Bool(true));
            bounds.iter().any(|(bound, limit, _)| !meets(&odds, *bound, &(*limit).into()))
        }
    })
}

/// The fault of a check that fails for the present value of `it`.
fn describe(pack: &Model, check: &Check, scope: &mut Scope) -> Result<Diagnostic, TooMuchWork> {
    let (Claim::Require(claim) | Claim::Odds(claim, _)) = &check.claim;
    // Finding the failure may have taken most of the budget, and showing it takes as much again.
    scope.renew_budget();
    let message = format!("check `{}` fails", check.key);
    let mut fault = Diagnostic::new(Code::CheckFailed, claim.span, message);
    if let Claim::Odds(_, bounds) = &check.claim {
        let odds = scope.distribution(claim)?.odds(&Value::Bool(true));
        fault.label(format!("the true odds are {}", evidence::odds_text(&odds)));
        for (bound, limit, span) in bounds {
            let limit = Fraction::from(*limit);
            if !meets(&odds, *bound, &limit) {
                let relation = match bound {
                    OddsBound::Equals => "exactly",
                    OddsBound::AtLeast => "at least",
                    OddsBound::AtMost => "at most",
                };
                fault.related(
                    *span,
                    format!("they must be {relation} {}", evidence::odds_text(&limit)),
                );
            }
        }
    } else {
        evidence::show_why_false(pack, &check.locals, claim, scope, &mut fault)?;
    }
    if let Some(doc) = &check.about.doc {
        fault.note(doc.trim());
    }
    Ok(fault)
}
