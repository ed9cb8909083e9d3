//! What a pack says about how its rules are meant to be read: usual arguments, and helpers.

use statblock_core::interpret::Interpreter;
use statblock_core::model::{Model, Pack, Param, Query, Rule, RuleId, Type, Value, Visibility};
use statblock_core::print::{Printer, Tokens};

/// Whether readers are spared the rule: it is `private` or `hidden`.
pub fn is_helper(rule: &Rule) -> bool {
    rule.visibility != Visibility::Public
}

/// Whether every value of `ty` can be offered: it is an entry, a plain enum or a truth value.
pub fn is_listable(pack: &Model, ty: &Type) -> bool {
    match ty.required() {
        Type::Bool | Type::Entry(_) => true,
        Type::Enum(id) => pack[*id].is_plain(),
        _ => false,
    }
}

/// The usual argument that follows the `earlier` ones, if that parameter has one.
pub fn usual_argument(pack: &Pack, rule: RuleId, earlier: &[Value]) -> Option<Value> {
    let query = pack[rule].params[earlier.len()].usual.as_ref()?;
    Some(interpret(pack, query, &clamped(&pack[rule], earlier)))
}

/// `args`, with the usual argument in the place of each parameter that has one.
pub fn with_usual(pack: &Pack, rule: RuleId, args: &[Value]) -> Vec<Value> {
    let mut run = |query: &Query, earlier: &[Value]| Some(interpret(pack, query, earlier));
    with_usual_from(&pack[rule], args, &mut run).expect("the interpreter always has a value")
}

/// Does as [`with_usual`] in a model that may have faults. `run` gives the value of a `usual`, if it
/// can, from the earlier arguments.
pub fn with_usual_from(
    rule: &Rule,
    args: &[Value],
    run: &mut dyn FnMut(&Query, &[Value]) -> Option<Value>,
) -> Option<Vec<Value>> {
    let mut whole = Vec::with_capacity(args.len());
    for (arg, param) in args.iter().zip(&rule.params) {
        whole.push(match &param.usual {
            Some(query) => run(query, &clamped(rule, &whole))?,
            None => arg.clone(),
        });
    }
    Some(whole)
}

fn interpret(pack: &Pack, query: &Query, earlier: &[Value]) -> Value {
    Interpreter::new(pack).query(query, earlier, &mut statblock::from_fn(|_| 0))
}

/// Arguments within their bounds, as the rule sees them. A `usual` is proved only for those.
fn clamped(rule: &Rule, args: &[Value]) -> Vec<Value> {
    let held = args.iter().zip(&rule.params).map(|(arg, param)| match arg {
        Value::Int(_) | Value::Float(_) | Value::Rational(_) => {
            let raised = param.bounds.min.iter().fold(arg, Ord::max);
            param.bounds.max.iter().fold(raised, Ord::min).clone()
        }
        _ => arg.clone(),
    });
    held.collect()
}

/// A parameter's usual argument as it is written.
pub fn usual_text<'p>(printer: Printer<'p>, param: &'p Param) -> Option<Tokens<'p>> {
    param.usual.as_ref().map(|query| printer.with_locals(&query.locals).expr(&query.expr))
}
