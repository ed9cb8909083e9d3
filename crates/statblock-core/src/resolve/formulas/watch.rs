//! Running formulas. Nothing about them is proved, so each step is checked on its real values.

use std::cell::RefCell;
use std::collections::HashMap;

use super::Subject;
use super::cells::{Computer, Referrers};
use super::sites::{Site, Standing};
use crate::builtin::{Builtin, Unproved};
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::index::PhraseKind;
use crate::interpret::{Machine, Store};
use crate::limits::{
    CALL_CHAIN, EXPRESSION_NESTING, FORMULA_CHAIN, FORMULA_WORK, LIST_CAPACITY, Limit,
};
use crate::model::{
    ConstId, Derivation, Expr, ExprKind, Field, Ingredient, IntType, Rule, RuleId, TableId, Type,
    Value,
};
use crate::operate::{self, int};
use crate::resolve::values::Calculator;
use crate::source::Span;
use crate::syntax::Node;

/// As deep as one rule may go, which the stack is sized for.
const DEEPEST: usize = EXPRESSION_NESTING.max * CALL_CHAIN.max;
/// The steps that an element of a new list counts for, which bounds memory.
const ELEMENT_COST: usize = 8;

/// Why a formula has no result.
pub enum Stop {
    /// Something that it needs has a fault of its own.
    Quiet,
    /// A fault in the expression that is being evaluated.
    Unplaced(Box<Diagnostic>),
    Placed(Box<Diagnostic>),
}

impl Stop {
    fn new(code: Code, message: String) -> Self {
        Self::Unplaced(Box::new(Diagnostic::new(code, Span::default(), message)))
    }

    pub fn past(limit: Limit, what: &str) -> Self {
        Self::Unplaced(Box::new(Diagnostic::past_limit(limit, Span::default(), what)))
    }

    fn at(self, span: Span) -> Self {
        let Self::Unplaced(fault) = self else { return self };
        Self::Placed(Box::new(Diagnostic { span, ..*fault }))
    }
}

/// Runs the formulas of one value, and notes what they read.
pub struct Watch<'w, 'c> {
    computer: &'w Computer<'c>,
    cell: Option<Ingredient>,
    derivation: RefCell<Derivation>,
}

impl<'w, 'c> Watch<'w, 'c> {
    pub fn new(computer: &'w Computer<'c>, cell: Option<Ingredient>) -> Self {
        Self { computer, cell, derivation: RefCell::default() }
    }

    pub fn into_derivation(self) -> Derivation {
        self.derivation.into_inner()
    }

    /// The result of the formula at `span`.
    pub fn run(
        &self,
        site: &Site,
        span: Span,
        it: Option<Value>,
        report: &mut Report,
    ) -> Option<Value> {
        self.derivation.borrow_mut().formulas.push(span);
        let mut no_draws = statblock::from_fn(|_| 0);
        match Machine::new(self.computer.pack, self, &mut no_draws)
            .query(&site.query, it.as_slice())
        {
            Ok(value) => {
                report.meanings.phrase(
                    span,
                    PhraseKind::Result(value.clone()),
                    &site.query.expr.ty,
                );
                return Some(value);
            }
            Err(Stop::Quiet) => {}
            Err(Stop::Placed(fault) | Stop::Unplaced(fault)) => {
                let fault = report.push(*fault);
                if fault.span.file != span.file || span.to(fault.span) != span {
                    let inner = std::mem::replace(&mut fault.span, span);
                    fault.related(inner, "in this rule");
                }
            }
        }
        None
    }

    fn note(&self, input: Ingredient, value: &Value) {
        let inputs = &mut self.derivation.borrow_mut().inputs;
        if inputs.len() < Derivation::KEPT && inputs.iter().all(|(known, _)| *known != input) {
            inputs.push((input, value.clone()));
        }
    }

    fn read(&self, input: Ingredient) -> Result<Value, Stop> {
        self.computer.force(input).inspect(|value| self.note(input, value))
    }

    fn spend(&self, steps: usize) -> Result<(), Stop> {
        let work = &self.computer.work;
        match work.replace(work.get().saturating_add(steps)) {
            _ if work.get() <= FORMULA_WORK.max => Ok(()),
            before if before > FORMULA_WORK.max => Err(Stop::Quiet),
            _ => Err(Stop::past(FORMULA_WORK, "with this, the pack")),
        }
    }

    /// Puts a built-in's own proof to the very values that it is given.
    fn admit_builtin(
        &self,
        builtin: &Builtin,
        args: &[Expr],
        values: &[&Value],
    ) -> Result<(), Stop> {
        let exact = args.iter().zip(values).map(|(arg, value)| Expr {
            extent: crate::prove::extent_of(value, &arg.ty),
            ..Expr::new(ExprKind::Literal((*value).clone()), arg.ty.clone(), arg.span)
        });
        self.spend(values.iter().map(|value| operate::steps_on_dice(value)).sum())?;
        match (builtin.range)(&exact.collect::<Vec<_>>()) {
            Ok(extent) if extent.range().is_none_or(|range| IntType::I64.range().covers(range)) => {
                Ok(())
            }
            Ok(_) | Err(Unproved::Overflow) => Err(Stop::new(
                Code::Overflow,
                format!("the result of `{}` is too large", builtin.name),
            )),
            Err(Unproved::Zero(position)) => Err(is_zero(args[position].span)),
            Err(Unproved::NegativeExponent) => Err(Stop::new(
                Code::Overflow,
                "this exponent is negative, which gives no integer".to_owned(),
            )
            .at(args[1].span)),
        }
    }
}

fn is_zero(divisor: Span) -> Stop {
    Stop::new(Code::DivisionByZero, "this divisor is zero".to_owned()).at(divisor)
}

impl Calculator for Watch<'_, '_> {
    fn value(
        &self,
        node: &Node<'_>,
        ty: &Type,
        record: Option<&Value>,
        report: &mut Report,
    ) -> Option<Value> {
        let (subject, entry) = match self.cell {
            Some(Ingredient::Field { table, entry, .. }) => {
                (Subject::Entry(table), Some(Value::Entry(entry)))
            }
            _ => (Subject::Nothing, None),
        };
        let site = self.computer.site(node, ty, subject)?;
        let it = match (site.subject, record) {
            (Subject::Struct(..), None) => {
                report
                    .add(
                        Code::InvalidEdit,
                        node.span,
                        "this default reads its struct, so it can't be edited",
                    )
                    .help("where it is edited, write the value itself");
                return None;
            }
            (Subject::Struct(..), Some(record)) => Some(record.clone()),
            (Subject::Entry(_), _) => Some(entry.filter(|_| site.subject == subject)?),
            (Subject::Nothing, _) => None,
        };
        self.run(&site, node.span, it, report)
    }

    fn written(&self, field: &Field) -> &Node<'_> {
        self.computer.formulas.written[&field.span]
    }
}

impl Store for Watch<'_, '_> {
    type Stop = Stop;

    fn field(&self, table: TableId, entry: usize, field: usize) -> Result<Value, Stop> {
        self.read(Ingredient::Field { table, entry, field })
    }

    fn constant(&self, id: ConstId) -> Result<Value, Stop> {
        self.read(Ingredient::Const(id))
    }

    fn step(
        &self,
        expr: &Expr,
        evaluate: impl FnOnce() -> Result<Value, Stop>,
    ) -> Result<Value, Stop> {
        let depth = &self.computer.depth;
        let outer = depth.replace(depth.get() + 1);
        let result = if outer < DEEPEST {
            self.spend(1).and_then(|()| evaluate())
        } else {
            Err(Stop::past(FORMULA_CHAIN, "this line of computed values"))
        };
        depth.set(outer);
        let checked = result.and_then(|value| match (&value, &expr.kind, expr.ty.required()) {
            (Value::Int(int), _, ty @ Type::Int(width)) if !width.range().contains(*int) => {
                let (ty, range) = (self.computer.pack.type_text(ty), width.range());
                Err(Stop::new(
                    Code::OutOfBounds,
                    format!("this is {int}, and `{ty}` holds only {range}"),
                ))
            }
            (Value::List(_), ExprKind::Local(_) | ExprKind::Field(..) | ExprKind::Const(_), _) => {
                Ok(value)
            }
            (Value::List(list), ExprKind::All, _) => self.spend(list.len()).and(Ok(value)),
            (Value::List(list), ..) => self.spend(list.len() * ELEMENT_COST).and(Ok(value)),
            _ => Ok(value),
        });
        checked.map_err(|stop| stop.at(expr.span))
    }

    fn apply(&self, expr: &Expr, operands: &[&Value]) -> Result<Value, Stop> {
        match (&expr.kind, operands) {
            (ExprKind::Arithmetic(_, _, divisor), [_, by])
                if operate::divides(expr) && **by == operate::zero(&expr.ty) =>
            {
                return Err(is_zero(divisor.span));
            }
            (ExprKind::Range(..), [low, high]) => {
                self.spend(
                    usize::try_from((int(high) - int(low)).max(0))
                        .unwrap_or(usize::MAX)
                        .saturating_mul(ELEMENT_COST),
                )?;
            }
            (ExprKind::Has(..) | ExprKind::Compare(..), [Value::List(list), _]) => {
                self.spend(list.len())?
            }
            (ExprKind::Apply(builtin, args), _) => self.admit_builtin(builtin, args, operands)?,
            _ => {}
        }
        Ok(operate::apply(expr, operands))
    }

    fn admit(&self, id: RuleId, args: &[Value]) -> Result<(), Stop> {
        if self.computer.standings[id.0] != Standing::Pure {
            return Err(Stop::Quiet);
        }
        self.note(Ingredient::Rule(id), &Value::None);
        let (pack, rule) = (self.computer.pack, &self.computer.pack[id]);
        for (param, arg) in rule.params.iter().zip(args) {
            if operate::clamped(rule, param, arg.clone()) != *arg {
                let local = &rule.locals[param.local.0];
                let given = pack.value_text(arg, &local.ty);
                return Err(Stop::new(
                    Code::OutOfBounds,
                    format!("{given} is outside the bounds of `{}` in `{}`", local.key, rule.key),
                ));
            }
        }
        Ok(())
    }

    fn hold(&self, len: usize) -> Result<(), Stop> {
        if len > LIST_CAPACITY.max { Err(Stop::past(LIST_CAPACITY, "this list")) } else { Ok(()) }
    }

    fn no_row(&self, rule: &Rule) -> Result<Value, Stop> {
        if rule.returns.is_option() {
            return Ok(Value::None);
        }
        Err(Stop::new(Code::MaybeEmpty, format!("no row of `{}` applies here", rule.key)))
    }

    fn referrers(
        &self,
        table: TableId,
        field: usize,
        wanted: &Value,
    ) -> Option<Result<Value, Stop>> {
        let known = &self.computer.referrers;
        if !known.borrow().contains_key(&(table, field)) {
            let mut lists: HashMap<Value, Vec<Value>> = HashMap::new();
            for entry in 0..self.computer.pack[table].entries.len() {
                let value = match self.computer.force(Ingredient::Field { table, entry, field }) {
                    Ok(value) => value,
                    Err(stop) => return Some(Err(stop)),
                };
                let is_plain = !matches!(value, Value::List(_) | Value::Set(_));
                for key in if is_plain { std::slice::from_ref(&value) } else { value.elements() } {
                    lists.entry(key.clone()).or_default().push(Value::Entry(entry));
                }
            }
            let index: Referrers = lists
                .into_iter()
                .map(|(key, mut list)| {
                    list.dedup();
                    (key, Value::List(list.into()))
                })
                .collect();
            known.borrow_mut().insert((table, field), index);
        }
        Some(Ok(known.borrow()[&(table, field)]
            .get(wanted)
            .cloned()
            .unwrap_or_else(|| Value::List([].into()))))
    }
}
