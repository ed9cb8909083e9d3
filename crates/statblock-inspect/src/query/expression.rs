//! Working out what the user typed, and saying why not.

use statblock_core::diagnostic::{Code, Diagnostic, Faults};
use statblock_core::limits::{Limit, ODDS_WORK};
use statblock_core::model::{Pack, Query, Type, Value};
use statblock_core::odds::Evaluator;

use statblock_disk::failure::Failure;

/// Why a question has no answer.
#[derive(Debug)]
pub enum Refusal {
    /// An expression has a fault, or is past a limit.
    Expression(Faults),
    /// Something else that was asked for makes no sense.
    Request(Failure),
}

impl From<Faults> for Refusal {
    fn from(faults: Faults) -> Self {
        Self::Expression(faults)
    }
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        Self::Request(failure)
    }
}

/// A fault that points into the text of `query`.
pub fn refuse(query: &Query, fault: Diagnostic) -> Refusal {
    Faults::new(vec![fault], query.sources.clone()).into()
}

/// What is doubtful in the text of `query`.
pub fn warnings(query: &Query) -> Faults {
    Faults::new(query.warnings.clone(), query.sources.clone())
}

/// A fault of the whole of `query`.
pub fn fault(query: &Query, code: Code, message: String, help: &str) -> Refusal {
    let mut fault = Diagnostic::new(code, query.expr.span, message);
    fault.help(help);
    refuse(query, fault)
}

/// The fault of `what`, which is some work on `query`.
pub fn limit_fault(query: &Query, limit: Limit, what: &str, help: &str) -> Diagnostic {
    let mut fault = Diagnostic::past_limit(limit, query.expr.span, what);
    fault.help(help);
    fault
}

/// The refusal of `what`, which is some work on `query`.
pub fn past_limit(query: &Query, limit: Limit, what: &str, help: &str) -> Refusal {
    refuse(query, limit_fault(query, limit, what, help))
}

/// Refuses `query` unless it is true or false, as the option `flag` needs.
pub fn expect_condition(pack: &Pack, query: &Query, flag: &str) -> Result<(), Refusal> {
    if query.expr.ty == Type::Bool {
        return Ok(());
    }
    let message =
        format!("`{flag}` needs a condition, and this is `{}`", pack.type_text(&query.expr.ty));
    let help = match query.expr.ty {
        Type::Chance => "write `chance(…)` around it, which holds that often",
        _ => "compare it with something, as with `==` or `>=`",
    };
    Err(fault(query, Code::WrongType, message, help))
}

/// Refuses `query` if it rolls anything, which that of the option `flag` may not.
pub fn expect_fixed(pack: &Pack, query: &Query, flag: &str, help: &str) -> Result<(), Refusal> {
    if query.expr.is_random(pack) {
        return Err(fault(query, Code::NotConstant, format!("`{flag}` can't be random"), help));
    }
    Ok(())
}

/// The value of a query that is not random, given those of its names.
pub fn value(evaluator: &mut Evaluator, query: &Query, names: &[Value]) -> Result<Value, Refusal> {
    match evaluator.query_with(query, names) {
        Ok(distribution) => Ok(distribution.outcomes()[0].0.clone()),
        Err(_) => Err(past_limit(query, ODDS_WORK, "this expression", "ask about less at once")),
    }
}
