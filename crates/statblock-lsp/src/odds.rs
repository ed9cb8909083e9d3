//! The odds of a rule and of its rows, for hovers and hints.

use statblock_core::Analysis;
use statblock_core::model::{Body, Expr, ExprKind, Model, Query, Rule, RuleId, Type, Value};
use statblock_core::odds::{Distribution, Evaluator, Fraction, FractionText, Method};
use statblock_core::source::Span;
use statblock_inspect::{Inputs, with_usual_from};

/// The evaluator's steps for one rule. Work is counted and not timed, so answers don't vary.
const STEPS: usize = 4_000_000;
/// The most lists of arguments that a rule is tried with.
const CALLS: usize = 256;

/// A rule that can be evaluated.
pub struct RuleOdds<'a> {
    model: &'a Model,
    id: RuleId,
    /// The entries that it is run for, if it is the body of a field.
    entries: Option<Vec<usize>>,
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
    /// `Exact`, unless some call was too much work for that.
    pub method: Method,
}

/// Where each row of a rule is.
pub fn row_spans(rule: &Rule) -> Vec<Span> {
    match &rule.body {
        Body::Match(_, rows) => rows.iter().map(|row| row.head.span).collect(),
        body => body.rows().iter().map(|row| row.head.span).collect(),
    }
}

/// The rule that has the signature of `id`. For the body of a field, that is the field's rule.
pub fn signed(model: &Model, id: RuleId) -> RuleId {
    model.rule_field(id).map_or(id, |field| field.rule)
}

/// A call like `supply(rat, false)` or `goblin.loot(3)`.
pub fn call_text(model: &Model, id: RuleId, args: &[Value]) -> String {
    let texts = args.iter().zip(&model[id].locals);
    let texts: Vec<String> = texts.map(|(arg, param)| model.value_text(arg, &param.ty)).collect();
    match (model.rule_field(id), &texts[..]) {
        (Some(field), [entry, rest @ ..]) => format!("{entry}.{}({})", field.key, rest.join(", ")),
        _ => format!("{}({})", model[id].key, texts.join(", ")),
    }
}

impl<'a> RuleOdds<'a> {
    pub fn new(analysis: &'a Analysis, id: RuleId) -> Option<Self> {
        let mut evaluator = analysis.evaluator_for(id)?;
        evaluator.set_budget(STEPS);
        evaluator.allow_numeric();
        let (model, rule) = (analysis.model(), &analysis.model()[id]);
        let owner = rule.owner.as_ref().filter(|_| rule.is_body());
        Some(Self { model, id, entries: owner.map(|owner| owner.entries.clone()), evaluator })
    }

    /// Keeps a body to one of its entries.
    pub fn of_entry(self, entry: usize) -> Self {
        Self { entries: Some(vec![entry]), ..self }
    }

    fn inputs(&self) -> Inputs {
        let rule = signed(self.model, self.id);
        match &self.entries {
            Some(entries) => Inputs::at_most_on(self.model, rule, entries, CALLS),
            None => Inputs::at_most(self.model, rule, CALLS),
        }
    }

    /// The usual arguments, or for a parameter without one its first value; and the results.
    pub fn usual(&mut self) -> Option<(Vec<Value>, Distribution)> {
        let first = self.inputs().scattered().next()?;
        let args = self.with_usual(&first)?;
        let results = self.evaluator.call(self.id, &args).ok()?;
        Some((args, results))
    }

    pub fn rows(&mut self) -> Option<RowOdds> {
        let inputs = self.inputs();
        let (rows, calls) = Default::default();
        let mut found = RowOdds { rows, calls, is_complete: false, method: Method::Exact };
        // The ends come first, since they most often hold the extremes and the work may run out.
        let last = inputs.call(inputs.count().checked_sub(1)?);
        let others = inputs.scattered().filter(|args| *args != last);
        for args in [last.clone()].into_iter().chain(others) {
            let args = self.with_usual(&args)?;
            let Some((odds, method)) = self.rows_of(&args) else { break };
            if found.rows.is_empty() {
                found.rows = odds.iter().map(|odds| (odds.clone(), odds.clone())).collect();
            }
            for ((least, most), odds) in found.rows.iter_mut().zip(odds) {
                (*least, *most) = (odds.clone().min(least.clone()), odds.max(most.clone()));
            }
            found.calls.push(args);
            if method != Method::Exact {
                found.method = method;
            }
            if self.evaluator.spent() > STEPS {
                break;
            }
        }
        found.is_complete = inputs.is_complete() && found.calls.len() == inputs.count();
        (!found.calls.is_empty()).then_some(found)
    }

    fn with_usual(&mut self, args: &[Value]) -> Option<Vec<Value>> {
        with_usual_from(&self.model[signed(self.model, self.id)], args, &mut |usual, earlier| {
            self.evaluator.query_with(usual, earlier).ok()?.certain().cloned()
        })
    }

    fn rows_of(&mut self, args: &[Value]) -> Option<(Vec<Fraction>, Method)> {
        let rule = &self.model[self.id];
        let literal = |(arg, ty): (&Value, &Type)| {
            Expr::new(ExprKind::Literal(arg.clone()), ty.clone(), rule.span)
        };
        let args =
            args.iter().zip(rule.locals.iter().map(|param| &param.ty)).map(literal).collect();
        let expr = Expr::new(ExprKind::Call(self.id, args), rule.returns.clone(), rule.span);
        let query = Query::new(Vec::new(), expr);
        let mut sums = vec![Fraction::new(0, 1); row_spans(rule).len()];
        let explanation = self.evaluator.explain(&query).ok()?;
        for (route, odds, _) in explanation.routes.iter().flatten() {
            let own = route.steps().iter().filter(|step| step.rule == self.id);
            let mut taken: Vec<usize> = own.map(|step| step.row).collect();
            taken.sort_unstable();
            taken.dedup();
            for row in taken {
                sums[row] = (sums[row].as_ref() + odds.as_ref()).into();
            }
        }
        Some((sums, explanation.distribution.method()))
    }
}

/// A bar whose full length stands for `most`.
pub fn bar(odds: &Fraction, most: &Fraction) -> String {
    const EIGHTHS: u128 = 20 * 8;
    let length = odds.as_ref() * Fraction::new(EIGHTHS, 1).as_ref() / most.as_ref();
    let eighths =
        usize::try_from(length.to_integer()).unwrap_or(0).max(usize::from(!odds.is_zero()));
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
