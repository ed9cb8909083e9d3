//! The most work that one call of a rule can take, whatever its arguments and draws.

use std::collections::HashSet;

use statblock_core::diagnostic::Report;
use statblock_core::interpret::steps_on_power;
use statblock_core::limits::{ENTRIES, Limit, ROUNDS, RULE_DEPTH, RULE_STEPS};
use statblock_core::model::{
    Body, Expr, ExprKind, Fold, Model, Outcome, Row, RuleId, Source, Type, Value,
};

/// Steps are floats, since products of them soon pass any integer.
#[derive(Clone, Copy, Default)]
struct Cost {
    steps: f64,
    /// Evaluations inside one another, each of which takes room on the game's stack.
    depth: f64,
}

/// Reports each rule of `loaded` that is past a limit though no rule that it calls is. What the
/// game's own rule of that name needs is allowed twice over.
pub(super) fn bound(compiled: &Model, loaded: &Model, report: &mut Report) {
    let (mut own, mut costs) = (Costs::new(compiled), Costs::new(loaded));
    type Measure = fn(Cost) -> f64;
    let limits: [(Limit, Measure); 2] =
        [(RULE_STEPS, |cost| cost.steps), (RULE_DEPTH, |cost| cost.depth)];
    for (limit, measure) in limits {
        let is_past = (0..).map(RuleId).zip(&loaded.rules).map(|(id, rule)| {
            // Each body of a field is allowed what the field is.
            let key = &loaded.rule_field(id).map_or(rule, |field| &loaded[field.rule]).key;
            let allowed = compiled.find_rule(key).map_or(0.0, |id| 2.0 * measure(own.rule(id)));
            measure(costs.rule(id)) > allowed.max(limit.max as f64)
        });
        let (is_past, mut reported): (Vec<bool>, _) = (is_past.collect(), HashSet::new());
        for (rule, _) in loaded.rules.iter().zip(&is_past).filter(|pair| *pair.1) {
            let is_cause = !rule.calls().iter().any(|(callee, _)| is_past[callee.0]);
            // Copies of a rule have its key.
            if is_cause && reported.insert(&rule.key) {
                let last = rule.exprs().iter().map(|expr| expr.span).max_by_key(|span| span.file);
                report
                    .past_limit(limit, last.unwrap_or(rule.span), &format!("the worst case of `{}`", rule.key))
                    .help("a running game takes only rules that are sure to be quick; use fewer dice, rounds and calls");
            }
        }
    }
}

/// The greatest of an integer, and at least 0.
fn most(expr: &Expr) -> f64 {
    expr.extent.range().map_or(0.0, |range| range.max.max(0) as f64)
}

/// How many values a tuple or array holds in place.
fn parts_in(ty: &Type) -> f64 {
    match ty.required() {
        Type::Tuple(parts) => parts.iter().map(parts_in).sum(),
        Type::Array(element, len) => *len as f64 * parts_in(element),
        _ => 1.0,
    }
}

/// What stands in for a value that a rule can't foresee: the largest of its kind in the pack.
#[derive(Default)]
struct Largest {
    /// Elements in a collection.
    len: f64,
    /// Dice in a dice value.
    dice: f64,
    /// Steps in comparing a value.
    weight: f64,
}

impl Largest {
    /// Takes note of a value, and gives its weight.
    fn note(&mut self, value: &Value) -> f64 {
        let weight = 1.0
            + match value {
                Value::Str(text) => (text.len() / 16) as f64,
                Value::Dice(dice) => {
                    self.dice = self
                        .dice
                        .max(dice.terms().iter().map(|term| f64::from(term.count())).sum());
                    dice.terms().len() as f64
                }
                Value::Variant(_, Some(payload)) => self.note(payload),
                Value::Struct(parts) | Value::List(parts) | Value::Set(parts) => {
                    self.len = self.len.max(value.elements().len() as f64);
                    parts.iter().map(|part| self.note(part)).sum()
                }
                Value::Map(pairs) => {
                    self.len = self.len.max(pairs.len() as f64);
                    pairs.iter().map(|(key, value)| self.note(key) + self.note(value)).sum()
                }
                _ => 0.0,
            };
        self.weight = self.weight.max(weight);
        weight
    }
}

struct Costs<'m> {
    model: &'m Model,
    largest: Largest,
    known: Vec<Option<Cost>>,
}

impl<'m> Costs<'m> {
    fn new(model: &'m Model) -> Self {
        let mut largest = Largest::default();
        let entries =
            model.tables.iter().flat_map(|table| &table.entries).flat_map(|entry| &entry.values);
        entries
            .chain(model.consts.iter().map(|constant| &constant.value))
            .for_each(|value| _ = largest.note(value));
        for rule in &model.rules {
            rule.walk(&mut |expr| match &expr.kind {
                ExprKind::Literal(value) => _ = largest.note(value),
                ExprKind::Apply(it, args) if it.name == "dice" => {
                    largest.dice = largest.dice.max(most(&args[0]))
                }
                _ if let len @ ..=65_535 = expr.extent.length().max => {
                    largest.len = largest.len.max(len as f64)
                }
                _ => {}
            });
        }
        Self { model, largest, known: vec![None; model.rules.len()] }
    }

    /// The elements of a collection. How long a list the game passes is its own affair.
    fn len(&self, expr: &Expr) -> f64 {
        let proved = expr.extent.length().max;
        (if proved > ENTRIES.max as i128 { self.largest.len } else { proved as f64 }).max(1.0)
    }

    /// The steps in comparing or copying a value.
    fn weight(&self, expr: &Expr) -> f64 {
        let each = |ty: &Type| match ty {
            Type::Enum(id) if self.model[*id].is_plain() => 1.0,
            Type::Bool | Type::Char | Type::Entry(_) => 1.0,
            ty if ty.is_number() => 1.0,
            _ => self.largest.weight.max(1.0),
        };
        match expr.ty.required().element() {
            // A rule can spell out tuples and arrays that are larger than any value of the pack.
            None if expr.ty.required().positions().is_some() => {
                let heaviest = expr.ty.in_place().into_iter().map(each).fold(1.0, f64::max);
                parts_in(&expr.ty) * heaviest
            }
            Some(element) => self.len(expr) * each(element),
            None => each(expr.ty.required()),
        }
    }

    fn rule(&mut self, id: RuleId) -> Cost {
        if let Some(cost) = self.known[id.0] {
            return cost;
        }
        let rule = &self.model[id];
        let mut cost = Cost { steps: rule.locals.len() as f64, depth: 0.0 };
        self.add(&mut cost, 1.0, rule.lets.iter().map(|binding| &binding.value).chain(&rule.pick));
        if let Some(repeat) = &rule.repeat {
            let rounds = most(&repeat.at_most).min(ROUNDS.max as f64);
            self.add(&mut cost, 1.0, [&repeat.at_most]);
            self.add(
                &mut cost,
                rounds,
                repeat.until.iter().chain(repeat.steps.iter().map(|step| &step.value)),
            );
        }
        match &rule.body {
            Body::Value(value) => self.add(&mut cost, 1.0, [value]),
            Body::Match(subject, rows) => {
                let rerolls = |outcome: &Outcome| {
                    if let Outcome::Reroll(most) = outcome { f64::from(*most) } else { 0.0 }
                };
                let tries = 1.0 + rows.iter().map(|row| rerolls(&row.outcome)).sum::<f64>();
                self.add(
                    &mut cost,
                    tries,
                    [subject].into_iter().chain(rows.iter().flat_map(|row| &row.when)),
                );
                for row in rows {
                    let counting = if rerolls(&row.outcome) > 0.0 { tries } else { 0.0 };
                    cost.steps += tries * (row.on_span.range().len() as f64 + counting);
                }
                let results = rows.iter().filter_map(|row| match &row.outcome {
                    Outcome::Then(then) => Some(then),
                    Outcome::Reroll(_) => None,
                });
                self.add_worst(&mut cost, 1.0, results);
            }
            body => {
                let picks = rule.pick.as_ref().map_or(1.0, |_| rule.result.length().max as f64);
                body.rows().iter().for_each(|row| {
                    self.row(&mut cost, row, picks, matches!(body, Body::AllOf(_)))
                });
                if !matches!(body, Body::AllOf(_)) {
                    self.add_worst(&mut cost, picks, body.rows().iter().map(|row| &row.then));
                }
            }
        }
        // A call takes the room of several expressions.
        cost.depth += 3.0;
        self.known[id.0] = Some(cost);
        cost
    }

    fn row(&mut self, cost: &mut Cost, row: &'m Row, picks: f64, gives_all: bool) {
        let count = match row.from.as_ref().map(|from| &from.source) {
            None => 1.0,
            Some(Source::Table(table)) => self.model[*table].entries.len() as f64,
            Some(Source::Value(source)) => {
                self.add(cost, 1.0, [source]);
                self.len(source)
            }
        };
        cost.steps += count * picks;
        self.add(
            cost,
            count,
            [&row.when, &row.chance, &row.weight, &row.times].into_iter().flatten(),
        );
        if gives_all {
            self.add(cost, count * row.times.as_ref().map_or(1.0, most), [&row.then]);
        }
    }

    /// Adds `times` evaluations of each of `exprs`.
    fn add(&mut self, total: &mut Cost, times: f64, exprs: impl IntoIterator<Item = &'m Expr>) {
        exprs.into_iter().for_each(|expr| self.add_worst(total, times, [expr]));
    }

    /// Adds `times` evaluations of the dearest of `exprs`.
    fn add_worst(
        &mut self,
        total: &mut Cost,
        times: f64,
        exprs: impl IntoIterator<Item = &'m Expr>,
    ) {
        let mut worst = 0f64;
        for expr in exprs {
            let Cost { steps, depth } = self.expr(expr);
            (worst, total.depth) = (worst.max(steps), total.depth.max(depth));
        }
        // Infinity times 0 would be NaN, which is past no limit.
        total.steps = (total.steps + times * worst).min(1e100);
    }

    fn expr(&mut self, expr: &'m Expr) -> Cost {
        let mut cost = match &expr.kind {
            ExprKind::Call(id, _) => self.rule(*id),
            _ => Cost::default(),
        };
        match &expr.kind {
            ExprKind::Fold { over, body, .. } => {
                self.add(&mut cost, 1.0, [&**over]);
                self.add(&mut cost, self.len(over), [&**body]);
            }
            ExprKind::If(condition, yes, no) => {
                self.add(&mut cost, 1.0, [&**condition]);
                self.add_worst(&mut cost, 1.0, [&**yes, &**no]);
            }
            _ => self.add(&mut cost, 1.0, expr.operands()),
        }
        cost.depth += 1.0;
        cost.steps += match &expr.kind {
            ExprKind::Dice(count, _) => 1.0 + most(count),
            ExprKind::Roll(_) => 1.0 + self.largest.dice,
            ExprKind::All | ExprKind::Range(..) | ExprKind::Pairs(_) | ExprKind::Truncate(..) => {
                self.len(expr)
            }
            ExprKind::Compare(_, value, _) | ExprKind::Has(value, _) | ExprKind::Hold(value, _) => {
                self.weight(value)
            }
            ExprKind::Is(..) => expr.span.range().len() as f64,
            ExprKind::Convert(array) if matches!(array.ty, Type::Array(..)) => self.len(expr),
            ExprKind::Fold { fold: Fold::FlatMap, .. } => self.len(expr),
            ExprKind::Fold { fold: Fold::Sorted, body, .. } => {
                self.len(expr) * (1.0 + self.len(expr).log2()) * self.weight(body)
            }
            // The mean of dice of which some are kept takes a step for each side of each.
            ExprKind::Apply(it, _) if it.name == "mean" => 1.0 + self.largest.dice * 1_000.0,
            ExprKind::Apply(it, args) if it.name == "pow" && expr.ty == Type::Rational => {
                let exponents =
                    args[1].extent.range().into_iter().flat_map(|range| [range.min, range.max]);
                64.0 + exponents.map(steps_on_power).max().unwrap_or(0) as f64
            }
            ExprKind::Apply(_, args) => 64.0 + args.iter().map(|arg| self.weight(arg)).sum::<f64>(),
            _ => 1.0,
        };
        cost
    }
}
