//! Running what is not proved, with each step checked on its real values.

use std::cell::Cell;

use crate::builtin::{Builtin, Notation, Rust, Unproved};
use crate::diagnostic::{Code, Diagnostic};
use crate::limits::{
    CALL_CHAIN, DICE_ROLL, EXPRESSION_NESTING, FORMULA_CHAIN, FORMULA_WORK, LIST_CAPACITY, Limit,
    ODDS_WORK, VALUES,
};
use crate::model::{
    Arithmetic, Bounds, Expr, ExprKind, Hold, IntType, Model, Rule, RuleId, Type, Typed, Value,
    View,
};
use crate::operate::{self, int};
use crate::source::Span;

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

/// A check on all that is done with the values of a model, and a count of that work.
pub struct Guard<'m> {
    pack: &'m Model,
    work: Cell<usize>,
    /// The steps that `odds(…)` and `mean(…)` have taken.
    odds_work: Cell<usize>,
    /// How many expressions are being evaluated inside one another.
    depth: Cell<usize>,
}

impl<'m> Guard<'m> {
    pub fn new(pack: &'m Model) -> Self {
        Self { pack, work: Cell::new(0), odds_work: Cell::new(0), depth: Cell::new(0) }
    }

    fn spend(&self, steps: usize) -> Result<(), Stop> {
        let work = &self.work;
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
        if let ("pow", [Value::Rational(_), Value::Int(exponent)]) = (builtin.name, values) {
            self.spend(operate::steps_on_power(*exponent))?;
        }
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

fn too_large() -> Stop {
    Stop::new(Code::Overflow, "this leaves the range of `i64`".to_owned())
}

/// Whether each float in `value` is within `bounds`. Structs and enums have bounds of their own.
fn floats_keep(value: Typed<'_>, bounds: &Bounds) -> bool {
    if *bounds == Bounds::NONE {
        return true;
    }
    match value.view() {
        View::F32(_) | View::F64(_) => {
            Hold::Number(bounds.min.clone(), bounds.max.clone()).apply(value.value) == *value.value
        }
        View::Tuple(parts) if matches!(value.ty.required(), Type::Tuple(_)) => {
            parts.into_iter().enumerate().all(|(at, part)| floats_keep(part, bounds.of_part(at)))
        }
        View::Tuple(_) | View::List(_) | View::Map(_) => {
            let bounds = bounds.of_elements();
            value.parts().into_iter().all(|part| floats_keep(part, &bounds))
        }
        _ => true,
    }
}

impl Guard<'_> {
    /// Refuses a new struct or enum value with a float that the proved rule would clamp. A formula
    /// would otherwise get another result than the game does.
    fn check_members(&self, built: &Value, ty: &Type) -> Result<(), Stop> {
        let check = |key: &str, member: Typed<'_>, bounds: &Bounds| {
            if floats_keep(member, bounds) {
                return Ok(());
            }
            let given = self.pack.value_text(member.value, member.ty);
            Err(Stop::new(Code::OutOfBounds, format!("{given} is outside the bounds of `{key}`")))
        };
        match self.pack.typed(built, ty).view() {
            View::Struct(record) => {
                record.iter().try_for_each(|(field, part)| check(&field.key, part, &field.bounds))
            }
            View::Variant(_, variant, Some(payload)) => {
                check(&variant.key, payload, &variant.bounds)
            }
            _ => Ok(()),
        }
    }

    /// Runs the evaluation of `expr`, counts its work, and checks its value.
    pub fn step(
        &self,
        expr: &Expr,
        evaluate: impl FnOnce() -> Result<Value, Stop>,
    ) -> Result<Value, Stop> {
        let outer = self.depth.get();
        let result = self.descend().and_then(|()| self.spend(1)).and_then(|()| evaluate());
        self.depth.set(outer);
        let checked = result.and_then(|value| match (&value, &expr.kind, expr.ty.required()) {
            (Value::Int(int), _, ty @ Type::Int(width)) if !width.range().contains(*int) => {
                let (ty, range) = (self.pack.type_text(ty), width.range());
                Err(Stop::new(
                    Code::OutOfBounds,
                    format!("this is {int}, and `{ty}` holds only {range}"),
                ))
            }
            (Value::Rational(exact), ExprKind::Arithmetic(..), _)
                if exact.denominator() >> 32 > 0 =>
            {
                self.spend(operate::ROUNDING_STEPS).and(Ok(value))
            }
            (Value::List(_), ExprKind::Local(_) | ExprKind::Field(..) | ExprKind::Const(_), _) => {
                Ok(value)
            }
            (_, ExprKind::Struct(_) | ExprKind::Variant(..), ty) => {
                self.check_members(&value, ty).and(Ok(value))
            }
            (Value::Str(text), ExprKind::Format(_), _) => {
                self.spend(text.len() * ELEMENT_COST).and(Ok(value))
            }
            (Value::List(list), ExprKind::All, _) => self.spend(list.len()).and(Ok(value)),
            (Value::List(list), ..) => self.spend(list.len() * ELEMENT_COST).and(Ok(value)),
            _ => Ok(value),
        });
        checked.map_err(|stop| stop.at(expr.span))
    }

    /// Counts one more expression inside the others, unless the stack has no room for it.
    pub fn descend(&self) -> Result<(), Stop> {
        if self.depth.get() >= DEEPEST {
            return Err(Stop::past(FORMULA_CHAIN, "this line of computed values"));
        }
        self.depth.set(self.depth.get() + 1);
        Ok(())
    }

    /// Counts the innermost expression as done.
    pub fn ascend(&self) {
        self.depth.set(self.depth.get() - 1);
    }

    /// The steps that `odds(…)` and `mean(…)` may still take. Running out is reported only once.
    pub fn odds_work_left(&self) -> Result<usize, Stop> {
        ODDS_WORK.max.checked_sub(self.odds_work.get()).ok_or(Stop::Quiet)
    }

    /// Counts steps of `odds(…)` and `mean(…)`.
    pub fn spend_on_odds(&self, steps: usize) -> Result<(), Stop> {
        let left = self.odds_work_left()?;
        self.odds_work.set(self.odds_work.get().saturating_add(steps));
        if steps > left { Err(Stop::past(ODDS_WORK, "with this, the pack")) } else { Ok(()) }
    }

    /// Does a pure operation, unless it has no result for these operands.
    pub fn apply(&self, expr: &Expr, operands: &[&Value]) -> Result<Value, Stop> {
        match (&expr.kind, operands) {
            (
                ExprKind::Arithmetic(Arithmetic::Divide | Arithmetic::Remainder, _, divisor),
                [_, by],
            ) if by.cmp(&&operate::zero(&expr.ty)).is_eq() => {
                return Err(is_zero(divisor.span));
            }
            (ExprKind::Arithmetic(operation, ..), [a, b])
                if !operate::stays_within(*operation, a, b) =>
            {
                return Err(too_large());
            }
            (ExprKind::Convert(_), [Value::Int(int)])
                if expr.ty == Type::Rational && !IntType::I64.range().contains(*int) =>
            {
                return Err(too_large());
            }
            (
                ExprKind::Apply(Builtin { form: Notation::Operator, name, .. }, _),
                [Value::Dice(dice), n],
            ) if [dice.min(), dice.max()].iter().any(|&end| {
                let shift = if *name == "-" { -int(n) } else { int(n) };
                (i128::from(end) + shift).abs() > DICE_ROLL.max as i128
            }) =>
            {
                return Err(Stop::past(DICE_ROLL, "a roll of these dice"));
            }
            // A rule holds these to the range instead, since it must have a result.
            (ExprKind::Apply(Builtin { rust: Rust::Round(_), .. }, _), [Value::Float(float)])
                if float.get().abs() >= i64::MAX as f64 =>
            {
                return Err(too_large());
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

    /// Adds to a sum.
    pub fn add(&self, total: &Value, amount: &Value, ty: &Type) -> Result<Value, Stop> {
        let fits = operate::stays_within(Arithmetic::Add, total, amount);
        fits.then(|| operate::arithmetic(Arithmetic::Add, total, amount, ty)).ok_or_else(too_large)
    }

    /// Lets a call begin if its arguments are within their bounds.
    pub fn admit(&self, id: RuleId, args: &[Value]) -> Result<(), Stop> {
        let (pack, rule) = (self.pack, &self.pack[id]);
        for (param, arg) in rule.params.iter().zip(args) {
            let local = &rule.locals[param.local.0];
            if operate::clamped(rule, param, arg.clone()) != *arg
                || !floats_keep(pack.typed(arg, &local.ty), &param.bounds)
            {
                let given = pack.value_text(arg, &local.ty);
                return Err(Stop::new(
                    Code::OutOfBounds,
                    format!("{given} is outside the bounds of `{}` in `{}`", local.key, rule.key),
                ));
            }
        }
        Ok(())
    }

    /// Lets a list that a rule builds be so long.
    pub fn hold(&self, len: usize) -> Result<(), Stop> {
        if len > LIST_CAPACITY.max { Err(Stop::past(LIST_CAPACITY, "this list")) } else { Ok(()) }
    }

    /// Stops a list that is still growing, once it is longer than any pack could hold.
    pub fn afford(&self, len: usize) -> Result<(), Stop> {
        if len > VALUES.max { Err(Stop::past(VALUES, "this list")) } else { Ok(()) }
    }

    /// The result of a rule that is left with no row.
    pub fn no_row(&self, rule: &Rule) -> Result<Value, Stop> {
        if rule.returns.is_option() {
            return Ok(Value::None);
        }
        Err(Stop::new(Code::MaybeEmpty, format!("no row of `{}` applies here", rule.key)))
    }
}
