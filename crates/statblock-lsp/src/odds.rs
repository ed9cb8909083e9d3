//! The odds of a rule and of its rows, for hovers and hints.

use statblock_core::Analysis;
use statblock_core::model::{Body, Expr, ExprKind, Model, Param, Query, Rule, RuleId, Type, Value};
use statblock_core::odds::{Distribution, Evaluator, Fraction, FractionText};
use statblock_core::source::Span;

/// The evaluator's steps for one rule. Work is counted and not timed, so answers don't vary.
const STEPS: usize = 4_000_000;
/// The most lists of arguments that a rule is tried with.
const CALLS: usize = 256;

/// A rule that can be evaluated.
pub struct RuleOdds<'a> {
    model: &'a Model,
    id: RuleId,
    evaluator: Evaluator<'a>,
}

/// How likely each row is to be taken.
pub struct RowOdds {
    /// The least and the most for each row.
    pub rows: Vec<(Fraction, Fraction)>,
    /// The calls that were tried.
    pub calls: Vec<Vec<Value>>,
    /// Whether those are all that there are, with the parameters that have a `usual` held to it.
    pub is_complete: bool,
}

/// Where each row of a rule is.
pub fn row_spans(rule: &Rule) -> Vec<Span> {
    match &rule.body {
        Body::Match(_, rows) => rows.iter().map(|row| row.head.span).collect(),
        body => body.rows().iter().map(|row| row.head.span).collect(),
    }
}

/// A call like `supply(rat, false)`.
pub fn call_text(model: &Model, rule: &Rule, args: &[Value]) -> String {
    let texts = args.iter().zip(&rule.locals).map(|(arg, param)| model.value_text(arg, &param.ty));
    format!("{}({})", rule.key, texts.collect::<Vec<_>>().join(", "))
}

impl<'a> RuleOdds<'a> {
    pub fn new(analysis: &'a Analysis, id: RuleId) -> Option<Self> {
        let mut evaluator = analysis.evaluator_for(id)?;
        evaluator.set_budget(STEPS);
        Some(Self { model: analysis.model(), id, evaluator })
    }

    /// The usual arguments, or for a parameter without one its first value; and the results.
    pub fn usual(&mut self) -> Option<(Vec<Value>, Distribution)> {
        let args = self.calls(1)?.0.pop()?;
        let results = self.evaluator.call(self.id, &args).ok()?;
        Some((args, results))
    }

    pub fn rows(&mut self) -> Option<RowOdds> {
        let (mut calls, mut is_complete) = self.calls(CALLS)?;
        // The ends come first, since they most often hold the extremes and the work may run out.
        calls.rotate_right(1);
        let mut rows: Vec<(Fraction, Fraction)> = Vec::new();
        for done in 0..calls.len() {
            let Some(odds) =
                self.rows_of(&calls[done]).filter(|_| self.evaluator.spent() <= STEPS || done == 0)
            else {
                calls.truncate(done);
                is_complete = false;
                break;
            };
            if rows.is_empty() {
                rows = odds.iter().map(|it| (it.clone(), it.clone())).collect();
            }
            for ((least, most), odds) in rows.iter_mut().zip(odds) {
                (*least, *most) = (odds.clone().min(least.clone()), odds.max(most.clone()));
            }
        }
        (!calls.is_empty()).then_some(RowOdds { rows, calls, is_complete })
    }

    fn rows_of(&mut self, args: &[Value]) -> Option<Vec<Fraction>> {
        let rule = &self.model[self.id];
        let literal = |(arg, ty): (&Value, &Type)| {
            Expr::new(ExprKind::Literal(arg.clone()), ty.clone(), rule.span)
        };
        let args = args.iter().zip(rule.locals.iter().map(|it| &it.ty)).map(literal).collect();
        let expr = Expr::new(ExprKind::Call(self.id, args), rule.returns.clone(), rule.span);
        let query = Query::new(Vec::new(), expr);
        let mut sums = vec![Fraction::new(0, 1); row_spans(rule).len()];
        for (route, odds, _) in self.evaluator.explain(&query).ok()?.routes.iter().flatten() {
            let own = route.steps().iter().filter(|step| step.rule == self.id);
            let mut taken: Vec<usize> = own.map(|step| step.row).collect();
            taken.sort_unstable();
            taken.dedup();
            for row in taken {
                sums[row] = (sums[row].as_ref() + odds.as_ref()).into();
            }
        }
        Some(sums)
    }

    /// Up to `most` lists of arguments, evenly spread, and whether those are all.
    fn calls(&mut self, most: usize) -> Option<(Vec<Vec<Value>>, bool)> {
        let rule = &self.model[self.id];
        let (mut calls, mut is_complete) = (vec![Vec::new()], true);
        for param in &rule.params {
            if let Some(usual) = &param.usual {
                for args in &mut calls {
                    args.push(self.evaluator.query_with(usual, args).ok()?.certain()?.clone());
                }
                continue;
            }
            let ty = &rule.locals[param.local.0].ty;
            let (count, nth) = values(self.model, param, ty)?;
            let total = count * calls.len() as u128;
            let taken = total.min(most as u128);
            is_complete &= taken == total;
            let spread = (0..taken).map(|at| at * (total - 1) / (taken - 1).max(1));
            calls = spread
                .map(|at| [&calls[(at / count) as usize][..], &[nth(at % count)]].concat())
                .collect();
        }
        Some((calls, is_complete))
    }
}

/// How many values a parameter has, and the way to each, if they can be counted.
fn values(
    model: &Model,
    param: &Param,
    ty: &Type,
) -> Option<(u128, impl Fn(u128) -> Value + use<>)> {
    let (first, count, value): (i128, u128, fn(i128) -> Value) = match ty.required() {
        Type::Bool => (0, 2, |at| Value::Bool(at == 1)),
        Type::Entry(id) => (0, model[*id].entries.len() as u128, |at| Value::Entry(at as usize)),
        Type::Enum(id) if model[*id].is_plain() => {
            (0, model[*id].variants.len() as u128, |at| Value::Variant(at as usize, None))
        }
        Type::Int(int) => {
            let range = param.bounds.narrow(int.range());
            (range.min, range.max.abs_diff(range.min) + 1, Value::Int)
        }
        _ => return None,
    };
    let nth = move |at: u128| if at == count { Value::None } else { value(first + at as i128) };
    Some((count + u128::from(ty.is_option()), nth))
}

/// A bar whose full length stands for `most`.
pub fn bar(odds: &Fraction, most: &Fraction) -> String {
    const EIGHTHS: u128 = 20 * 8;
    let length = odds.as_ref() * Fraction::new(EIGHTHS, 1).as_ref() / most.as_ref();
    let eighths =
        usize::try_from(length.to_integer()).unwrap_or(0).max(usize::from(!odds.is_zero()));
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
