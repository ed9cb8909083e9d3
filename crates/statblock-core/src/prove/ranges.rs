//! Interval arithmetic over expressions.

use super::Prover;
use super::extents::{self, collection, full_range, join};
use super::fit::Target;
use crate::diagnostic::Code;
use crate::model::{
    Arithmetic, Bounds, Expr, ExprKind, Extent, Fold, IntType, Interval, LocalId, Storage, Trust,
    Type,
};

const ANY: Extent = Extent::Any(Trust::Proved);

/// The range of a proved integer.
pub fn range(expr: &Expr) -> Interval {
    expr.extent.range().unwrap_or(full_range(&expr.ty))
}

fn remainder(dividend: Interval, divisor: Interval) -> Interval {
    if dividend.min == dividend.max && divisor.min == divisor.max {
        return Interval::point(dividend.min % divisor.min);
    }
    let most = divisor.min.abs().max(divisor.max.abs()) - 1;
    Interval::new(dividend.min.clamp(-most, 0), dividend.max.clamp(0, most))
}

fn dice(count: Interval, sides: Interval) -> Interval {
    let least = if count.min >= 1 && sides.min >= 1 { count.min } else { 0 };
    Interval::new(least, count.max.max(0).saturating_mul(sides.max.max(0)))
}

impl Prover<'_> {
    /// Gives a local its extent. One that can have no value gets all of its type's, since the code
    /// that uses it is still emitted.
    pub fn bind(&mut self, local: LocalId, extent: &Extent) {
        self.locals[local.0].extent = self.inhabited(extent, &self.locals[local.0].ty);
    }

    fn inhabited(&self, extent: &Extent, ty: &Type) -> Extent {
        match extent {
            Extent::Never if !ty.is_option() => {
                extents::of_place(self.pack, ty, &Bounds::NONE, &[], Trust::Proved)
            }
            _ => extent.clone(),
        }
    }

    /// The extent of a field of `owner`, or of a payload.
    pub fn member(&self, owner: &Type, position: usize, trust: Trust) -> Extent {
        let (ty, bounds) = match (owner, self.pack.fields(owner)) {
            (_, Some(fields)) => (&fields[position].ty, &fields[position].bounds),
            (Type::Enum(id), _)
                if let Some(payload) = &self.pack[*id].variants[position].payload =>
            {
                (payload, &Bounds::NONE)
            }
            _ => return Extent::Never,
        };
        extents::of_place(self.pack, ty, bounds, self.lengths.of(owner, position), trust)
    }

    /// Proves every one of `exprs`, even after one has failed.
    pub fn all<'e>(&mut self, exprs: impl IntoIterator<Item = &'e mut Expr>) -> Option<()> {
        let mut proved = Some(());
        for expr in exprs {
            proved = self.expr(expr).and(proved);
        }
        proved
    }

    /// Fills in the extents of an expression and all inside it.
    pub fn expr(&mut self, expr: &mut Expr) -> Option<()> {
        match &mut expr.kind {
            ExprKind::AndThen { option, local, then } => {
                self.expr(option)?;
                self.bind(*local, &option.extent);
                self.expr(then)?;
            }
            ExprKind::Fold { over, local, body, .. } => {
                self.expr(over)?;
                self.bind(*local, over.extent.element());
                self.expr(body)?;
            }
            _ => self.all(expr.operands_mut())?,
        }
        expr.extent = match self.computed(expr)? {
            Some(range) if IntType::I64.range().covers(range) => {
                Extent::Number(range, Trust::Proved)
            }
            Some(range) => {
                let fault =
                    self.report.add(Code::Overflow, expr.span, "this may leave the range of `i64`");
                fault.label(format!("this can be {range}"));
                fault.help("narrow an operand with `clamp`, or declare a `min` and `max` for it");
                return None;
            }
            None => self.extent(expr)?,
        };
        self.fold(expr)?;
        self.enforce(expr);
        self.has_capacity(&expr.extent, &expr.ty, expr.span)
    }

    /// The range of a computed integer, if `expr` is one. The outer `None` is a fault.
    fn computed(&mut self, expr: &Expr) -> Option<Option<Interval>> {
        Some(Some(match &expr.kind {
            ExprKind::Arithmetic(operation, left, right) => {
                self.arithmetic(*operation, range(left), right)?
            }
            ExprKind::Negate(operand) => -range(operand),
            ExprKind::Abs(operand) => {
                let Interval { min, max } = range(operand);
                Interval::new(min.max(-max).max(0), max.max(-min))
            }
            ExprKind::Clamp(value, low, high) => {
                range(value).corners(range(low), i128::max).corners(range(high), i128::min)
            }
            ExprKind::Len(of) => of.extent.length(),
            ExprKind::Fold { fold: Fold::Count, over, .. } => {
                Interval::new(0, over.extent.length().max)
            }
            ExprKind::Fold { fold: Fold::Sum, over, body, .. } => {
                over.extent.length() * range(body)
            }
            ExprKind::Dice(count, sides) => dice(range(count), range(sides)),
            _ => return Some(None),
        }))
    }

    fn arithmetic(
        &mut self,
        operation: Arithmetic,
        left: Interval,
        right_expr: &Expr,
    ) -> Option<Interval> {
        let right = range(right_expr);
        Some(match operation {
            Arithmetic::Add => left + right,
            Arithmetic::Subtract => left + -right,
            Arithmetic::Multiply => left * right,
            Arithmetic::Min => left.corners(right, i128::min),
            Arithmetic::Max => left.corners(right, i128::max),
            Arithmetic::Divide | Arithmetic::Remainder if right.contains(0) => {
                self.report
                    .add(Code::DivisionByZero, right_expr.span, "this divisor may be zero")
                    .label(format!("this can be {right}"))
                    .note("conditions don't narrow a range; declared bounds do")
                    .help(format!(
                        "keep it from zero with `max(…, 1)` or `clamp(…, 1, {})`",
                        right.max.max(1)
                    ));
                return None;
            }
            Arithmetic::Divide => left.corners(right, i128::saturating_div),
            Arithmetic::Remainder => remainder(left, right),
        })
    }

    /// The extent of anything but a computed integer.
    fn extent(&mut self, expr: &Expr) -> Option<Extent> {
        let pack = self.pack;
        Some(match &expr.kind {
            ExprKind::Literal(value) => extents::of_value(value, &expr.ty),
            ExprKind::Const(constant) => extents::of_value(&pack[*constant].value, &expr.ty),
            ExprKind::Local(local) => self.locals[local.0].extent.clone(),
            ExprKind::Field(owner, position) => match self.constant(expr) {
                Some(value) => extents::of_value(&value, &expr.ty),
                None => self.member(&owner.ty, *position, extents::trust(&owner.extent)),
            },
            ExprKind::Call(rule, args) => {
                let rule = &pack[*rule];
                for (arg, (param, local)) in args.iter().zip(rule.params.iter().zip(&rule.locals)) {
                    self.fits(
                        arg,
                        &Target { name: &local.key, declared: local.span, bounds: &param.bounds },
                    )?;
                }
                rule.result.clone()
            }
            ExprKind::List(elements) => {
                let mut all = Extent::Never;
                for element in elements {
                    self.is_static(&element.extent, element.span)?;
                    all = join(&all, &element.extent);
                }
                collection(Interval::point(elements.len() as i128), Storage::Inline, all)
            }
            ExprKind::Struct(parts) if matches!(expr.ty, Type::Tuple(_)) => {
                Extent::Tuple(parts.iter().map(|part| part.extent.clone()).collect::<Vec<_>>())
            }
            ExprKind::Struct(values) => {
                let mut trust = Trust::Proved;
                for (position, (value, field)) in
                    values.iter().zip(pack.fields(&expr.ty)?.iter()).enumerate()
                {
                    self.fits(
                        value,
                        &Target { name: &field.key, declared: field.span, bounds: &field.bounds },
                    )?;
                    trust = trust.max(self.stored(value, &expr.ty, position)?);
                }
                Extent::Any(trust)
            }
            ExprKind::Variant(position, payload) => {
                Extent::Any(self.stored(payload, &expr.ty, *position)?)
            }
            ExprKind::Convert(value) if let Type::Int(int) = expr.ty => {
                self.within(
                    range(value),
                    int.range(),
                    expr.span,
                    &format!("`{}`", pack.type_text(&expr.ty)),
                )?;
                value.extent.clone()
            }
            ExprKind::Some(value) | ExprKind::AndThen { then: value, .. } => value.extent.clone(),
            ExprKind::Or(a, b) | ExprKind::If(_, a, b) => join(&a.extent, &b.extent),
            ExprKind::Get(from, _) => from.extent.element().clone(),
            ExprKind::Roll(dice) | ExprKind::DiceMin(dice) | ExprKind::DiceMax(dice) => {
                match (&expr.kind, self.constant(dice)) {
                    (ExprKind::DiceMin(_), Some(_)) => {
                        Extent::Number(Interval::point(range(dice).min), Trust::Proved)
                    }
                    (ExprKind::DiceMax(_), Some(_)) => {
                        Extent::Number(Interval::point(range(dice).max), Trust::Proved)
                    }
                    _ => Extent::Number(
                        dice.extent.range().unwrap_or(Interval::ANY_ROLL),
                        extents::trust(&dice.extent),
                    ),
                }
            }
            _ => ANY,
        })
    }

    /// Proves that `value` can be a field or payload, and says whether reading it back may rely on
    /// what the pack's own values keep to.
    fn stored(&mut self, value: &Expr, owner: &Type, position: usize) -> Option<Trust> {
        self.is_static(&value.extent, value.span)?;
        let is_usual =
            extents::lengths_hold(&value.extent, &self.member(owner, position, Trust::Proved));
        Some(if is_usual { extents::trust(&value.extent) } else { Trust::Foreign })
    }
}
