//! What a pack says about how its rules are meant to be read: usual arguments, and helpers.

use statblock_core::interpret::Interpreter;
use statblock_core::model::{Pack, Param, Rule, RuleId, Type, Value, Visibility};
use statblock_core::print::{Printer, Tokens};

/// Whether readers are spared the rule: it is `private` or `hidden`.
pub fn is_helper(rule: &Rule) -> bool {
    rule.visibility != Visibility::Public
}

/// Whether every value of `ty` can be offered: it is an entry, a plain enum or a truth value.
pub fn is_listable(pack: &Pack, ty: &Type) -> bool {
    match ty.required() {
        Type::Bool | Type::Entry(_) => true,
        Type::Enum(id) => pack[*id].is_plain(),
        _ => false,
    }
}

/// The usual argument that follows the `earlier` ones, if that parameter has one.
pub fn usual_argument(pack: &Pack, rule: RuleId, earlier: &[Value]) -> Option<Value> {
    let params = &pack[rule].params;
    let query = params[earlier.len()].usual.as_ref()?;
    // The expression is proved for arguments within their bounds, as the rule sees them.
    let held = earlier.iter().zip(params).map(|(arg, param)| match arg {
        Value::Int(_) | Value::Float(_) | Value::Rational(_) => {
            let raised = param.bounds.min.iter().fold(arg, Ord::max);
            param.bounds.max.iter().fold(raised, Ord::min).clone()
        }
        _ => arg.clone(),
    });
    let held: Vec<Value> = held.collect();
    Some(Interpreter::new(pack).query(query, &held, &mut statblock::from_fn(|_| 0)))
}

/// `args`, with the usual argument in the place of each parameter that has one.
pub fn with_usual(pack: &Pack, rule: RuleId, args: &[Value]) -> Vec<Value> {
    let mut whole = Vec::with_capacity(args.len());
    for arg in args {
        whole.push(usual_argument(pack, rule, &whole).unwrap_or_else(|| arg.clone()));
    }
    whole
}

/// A parameter's usual argument as it is written.
pub fn usual_text<'p>(printer: Printer<'p>, param: &'p Param) -> Option<Tokens<'p>> {
    param.usual.as_ref().map(|query| printer.with_locals(&query.locals).expr(&query.expr))
}
