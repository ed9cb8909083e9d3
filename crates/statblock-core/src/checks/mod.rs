//! The pack's own assertions.

mod evidence;

use crate::diagnostic::{Code, Diagnostic, Level, Report};
use crate::limits;
use crate::model::Rational;
use crate::model::{Check, Claim, ExprKind, Method, Model, OddsBound, Type, Value};
use crate::odds::{Evaluator, Fraction, Scope, TooMuchWork};
use crate::source::{LayerId, Span};
use num_rational::BigRational;

/// The failures of one check that are shown in full.
const SHOWN_IN_FULL: usize = 3;

/// The further failures that are named.
const NAMED: usize = 10;

/// Evaluates the checks that are `runnable`, and reports those that fail.
pub fn run(pack: &Model, runnable: &[bool], first_mod: Option<LayerId>, report: &mut Report) {
    let mut evaluator = Evaluator::unproved(pack);
    let (mut refused, mut left_for_mods) = (false, limits::ODDS_WORK.max);
    for (check, _) in pack.checks.iter().zip(runnable).filter(|(_, runnable)| **runnable) {
        let mut faults = Vec::new();
        // A stranger can write any number of checks, so all of theirs have the budget of one.
        let is_of_mod = first_mod.is_some_and(|it| pack.sources.layer(check.span) >= Some(it));
        if !refused {
            evaluator.set_budget(if is_of_mod { left_for_mods } else { limits::ODDS_WORK.max });
        }
        let before = evaluator.spent();
        let finished =
            run_one(pack, check, &mut evaluator.scope(&check.locals, Method::Exact), &mut faults);
        if is_of_mod {
            left_for_mods = left_for_mods.saturating_sub(evaluator.spent() - before);
        }
        for fault in faults {
            report.push(fault);
        }
        if finished.is_err() && !refused {
            let claim = check.claim.expr();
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
    let owners = if (matches!(ty, Type::Struct(_))
        || matches!(ty, Type::Enum(id) if !pack[*id].is_plain()))
        && each.expr().is_some_and(|it| matches!(it.kind, ExprKind::All))
    {
        pack.values_of(ty)
    } else {
        Vec::new()
    };
    for (position, it) in scope.elements(each)?.into_iter().enumerate() {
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
                owners.get(position).inspect(|(_, owner)| _ = fault.related(*owner, "this has it"));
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
        _ => {
            let (figure, bounds) = measured(&check.claim, scope)?;
            bounds.iter().any(|(bound, limit, _)| !meets(&figure, *bound, limit))
        }
    })
}

type Bounds = Vec<(OddsBound, Fraction, Span)>;

/// The odds or the mean that a claim is about, and its bounds.
fn measured(claim: &Claim, scope: &mut Scope) -> Result<(Fraction, Bounds), TooMuchWork> {
    let values = scope.distribution(claim.expr())?;
    let exact =
        |it: Rational| BigRational::new_raw(it.numerator().into(), it.denominator().into()).into();
    Ok(match claim {
        Claim::Mean(_, bounds) => (
            values.mean().expect("the checker found an exact number"),
            bounds.iter().map(|&(bound, limit, span)| (bound, exact(limit), span)).collect(),
        ),
        Claim::Odds(_, bounds) => (
            values.odds(&Value::Bool(true)),
            bounds.iter().map(|&(bound, limit, span)| (bound, limit.into(), span)).collect(),
        ),
        Claim::Require(_) => (values.odds(&Value::Bool(true)), Vec::new()),
    })
}

/// The fault of a check that fails for the present value of `it`.
fn describe(pack: &Model, check: &Check, scope: &mut Scope) -> Result<Diagnostic, TooMuchWork> {
    let claim = check.claim.expr();
    // Finding the failure may have taken most of the budget, and showing it takes as much again.
    scope.renew_budget();
    let message = format!("check `{}` fails", check.key);
    let mut fault = Diagnostic::new(
        if check.level == Level::Error { Code::CheckFailed } else { Code::CheckWarns },
        claim.span,
        message,
    );
    if !matches!(check.claim, Claim::Require(_)) {
        let (figure, bounds) = measured(&check.claim, scope)?;
        let (truth, subject, text): (_, _, fn(&Fraction) -> String) = match check.claim {
            Claim::Mean(..) => ("mean is", "it", evidence::mean_text),
            _ => ("odds are", "they", evidence::odds_text),
        };
        fault.label(format!("the true {truth} {}", text(&figure)));
        for (bound, limit, span) in &bounds {
            if !meets(&figure, *bound, limit) {
                let relation = match bound {
                    OddsBound::Equals => "exactly",
                    OddsBound::AtLeast => "at least",
                    OddsBound::AtMost => "at most",
                };
                fault.related(*span, format!("{subject} must be {relation} {}", text(limit)));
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
