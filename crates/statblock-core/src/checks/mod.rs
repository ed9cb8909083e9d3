//! The pack's own assertions.

mod bounds;
mod evidence;

use self::bounds::{Bounds, Finding};
use crate::diagnostic::{Code, Diagnostic, Level, Report};
use crate::limits::ODDS_WORK;
use crate::model::{Check, Claim, ExprKind, Method, Model, OddsBound, Type, Value, View};
use crate::odds::{Evaluator, Scope, TooMuchWork};
use crate::query::Unanswered;
use crate::source::LayerId;

/// The failures of one check that are shown in full.
const SHOWN_IN_FULL: usize = 3;

/// The further failures that are named.
const NAMED: usize = 10;

/// Evaluates the checks that are `runnable`, and reports those that fail.
pub fn run(pack: &Model, runnable: &[bool], first_mod: Option<LayerId>, report: &mut Report) {
    let mut evaluator = Evaluator::unproved(pack);
    let (mut refused, mut left_for_mods) = (false, ODDS_WORK.max);
    for (check, _) in pack.checks.iter().zip(runnable).filter(|(_, runnable)| **runnable) {
        // A stranger can write any number of checks, so all of theirs have the budget of one.
        let is_of_mod =
            first_mod.is_some_and(|first| pack.sources.layer(check.span) >= Some(first));
        // Nothing bounds the time of a roll until a game has admitted the rules, so with mods
        // nothing is rolled.
        let method = match check.method {
            Method::Estimate if is_of_mod => Method::Numeric,
            Method::Estimate if first_mod.is_some() => continue,
            method => method,
        };
        if !refused {
            evaluator.set_budget(if is_of_mod { left_for_mods } else { ODDS_WORK.max });
        }
        let before = evaluator.spent();
        let weights = if method == Method::Numeric { Method::Numeric } else { Method::Exact };
        let mut trial = Trial {
            pack,
            check,
            method,
            has_budget_for_each: method == Method::Numeric && !is_of_mod,
            scope: evaluator.scope(check.locals.len(), weights),
            faults: Vec::new(),
        };
        let finished = trial.run();
        for fault in trial.faults {
            report.push(fault);
        }
        if is_of_mod {
            left_for_mods = left_for_mods.saturating_sub(evaluator.spent() - before);
        }
        match finished {
            Err(Stop::Fault(fault)) => _ = report.push(*fault),
            Err(Stop::Budget(refusal)) if !refused => {
                let what = format!("check `{}`", check.key);
                let fault = report.past_limit(ODDS_WORK, check.claim.expr().span, &what);
                fault.help(refusal.help(pack)).notes.extend(other_method(check).map(str::to_owned));
                // The pack has failed, and more checks like this one would take seconds each.
                evaluator.set_budget(ODDS_WORK.max / pack.checks.len().max(10));
                refused = true;
            }
            _ => {}
        }
    }
}

/// The method to try for a check that is too much work for its own.
fn other_method(check: &Check) -> Option<&'static str> {
    let has_equals = match &check.claim {
        Claim::Require(_) => false,
        Claim::Odds(_, bounds) => bounds.iter().any(|each| each.0 == OddsBound::Equals),
        Claim::Mean(_, bounds) => bounds.iter().any(|each| each.0 == OddsBound::Equals),
    };
    Some(match (check.method, &check.claim) {
        (Method::Exact, _) if has_equals => {
            "with `at_least` and `at_most` in place of `equals`, it could have `method = \"numeric\"`"
        }
        (Method::Exact, _) => {
            "`method = \"numeric\"` works in floating point, which costs far less and is right to nine digits"
        }
        (Method::Numeric, Claim::Require(_)) => return None,
        (Method::Numeric, _) => "`method = \"estimate\"` counts seeded rolls instead",
        (Method::Estimate, _) => {
            "a mod's check is never rolled, so this one was tried as `numeric`"
        }
    })
}

/// Why a check has no verdict.
enum Stop {
    Budget(TooMuchWork),
    Fault(Unanswered),
}

impl From<TooMuchWork> for Stop {
    fn from(refusal: TooMuchWork) -> Self {
        Self::Budget(refusal)
    }
}

/// How a check fails for one element.
enum Failure {
    False,
    OutOfBounds(Bounds, Finding),
}

/// One check under way.
struct Trial<'t> {
    pack: &'t Model,
    check: &'t Check,
    method: Method,
    /// Whether each element of its `from` may take a whole budget.
    has_budget_for_each: bool,
    scope: Scope<'t>,
    faults: Vec<Diagnostic>,
}

impl Trial<'_> {
    fn run(&mut self) -> Result<(), Stop> {
        let (pack, check) = (self.pack, self.check);
        let Some(each) = &check.from else {
            if let Some(failure) = self.failure(None)? {
                let fault = self.describe(&failure)?;
                self.faults.push(fault);
            }
            return Ok(());
        };
        let ty = &check.locals[each.local.0].ty;
        let is_of_all = each.expr().is_some_and(|source| matches!(source.kind, ExprKind::All));
        let has_owners = is_of_all
            && !matches!(ty, Type::Entry(_))
            && !matches!(ty, Type::Enum(id) if pack[*id].is_plain());
        let owners = if has_owners { pack.values_of(ty) } else { Vec::new() };
        let mut failing = Vec::new();
        for (position, element) in self.scope.elements(each)?.into_iter().enumerate() {
            if self.has_budget_for_each {
                self.scope.renew_budget();
            }
            self.scope.set(each.local, element.clone());
            let Some(failure) = self.failure(Some((each.local.0, &element)))? else { continue };
            if failing.len() < SHOWN_IN_FULL {
                let mut fault = self.describe(&failure)?;
                let name = evidence::quoted(pack, &element, ty);
                if let View::Entry(table, entry) = pack.typed(&element, ty).view() {
                    fault.message += &format!(" for {} {name}", pack[table].key);
                    fault.related(entry.span, format!("{name} is defined here"));
                } else {
                    fault.message += &format!(" for {name}");
                    owners
                        .get(position)
                        .inspect(|(_, owner)| _ = fault.related(*owner, "this has it"));
                }
                self.faults.push(fault);
            }
            failing.push(element);
        }
        if let (Some(rest @ [_, ..]), Some(last)) =
            (failing.get(SHOWN_IN_FULL..), self.faults.last_mut())
        {
            let names = rest.iter().take(NAMED).map(|value| evidence::quoted(pack, value, ty));
            let names: Vec<_> = names.chain((rest.len() > NAMED).then(|| "…".to_owned())).collect();
            last.note(format!("it also fails for {} more: {}", rest.len(), names.join(", ")));
        }
        Ok(())
    }

    /// How the check fails for `element`, which is given with the position of its local.
    fn failure(&mut self, element: Option<(usize, &Value)>) -> Result<Option<Failure>, Stop> {
        let claim = self.check.claim.expr();
        if let Some(when) = &self.check.when
            && self.scope.value(when)? == Some(Value::Bool(false))
        {
            return Ok(None);
        }
        let Some(bounds) = Bounds::of(&self.check.claim) else {
            return Ok(
                (self.scope.value(claim)? != Some(Value::Bool(true))).then_some(Failure::False)
            );
        };
        let finding = match self.method {
            Method::Estimate => {
                bounds.estimate(self.pack, self.check, element).map_err(Stop::Fault)?
            }
            _ => Finding { figure: self.scope.quantity(bounds.quantity, claim)?, rolls: None },
        };
        Ok((!bounds.are_met_by(&finding.figure)).then_some(Failure::OutOfBounds(bounds, finding)))
    }

    /// The fault of the check for the present value of `it`.
    fn describe(&mut self, failure: &Failure) -> Result<Diagnostic, TooMuchWork> {
        let (check, claim) = (self.check, self.check.claim.expr());
        let code = if check.level == Level::Error { Code::CheckFailed } else { Code::CheckWarns };
        let mut fault = Diagnostic::new(code, claim.span, format!("check `{}` fails", check.key));
        // Finding the failure may have taken most of the budget, and showing it takes as much again.
        self.scope.renew_budget();
        match failure {
            Failure::OutOfBounds(bounds, finding) => bounds.show(finding, &mut fault),
            Failure::False => {
                evidence::show_why_false(
                    self.pack,
                    &check.locals,
                    claim,
                    &mut self.scope,
                    &mut fault,
                )?;
            }
        }
        if let Some(doc) = &check.about.doc {
            fault.note(doc.trim());
        }
        Ok(fault)
    }
}
