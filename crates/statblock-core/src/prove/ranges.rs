//! The extents of expressions.

use super::Prover;
use super::extents::{self, collection, join};
use super::fit::Target;
use crate::builtin::ranges::{rolls, whole as range};
use crate::limits::DICE_COUNT;
use crate::model::{
    Bounds, Expr, ExprKind, Extent, Fold, IntType, Interval, LocalId, Logic, Storage, Trust, Type,
};

const ANY: Extent = Extent::Any(Trust::Proved);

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
                (payload, &self.pack[*id].variants[position].bounds)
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
            ExprKind::AndThen { option, local, then }
            | ExprKind::Let { value: option, local, then } => {
                self.expr(option)?;
                self.bind(*local, &option.extent);
                self.expr(then)?;
            }
            ExprKind::Is(subject, pattern) => self.pattern_test(subject, pattern)?,
            ExprKind::Fold { over, local, body, .. } => {
                self.expr(over)?;
                self.bind(*local, over.extent.element());
                self.expr(body)?;
            }
            ExprKind::If(condition, yes, no) => {
                self.expr(condition)?;
                let yes = self.given(condition, true, yes);
                self.given(condition, false, no).and(yes)?;
            }
            ExprKind::Logic(logic, a, b) => {
                self.expr(a)?;
                self.given(a, *logic == Logic::And, b)?;
            }
            _ => self.all(expr.operands_mut())?,
        }
        self.hold_operands(expr)?;
        expr.extent = self.extent(expr)?;
        if let ExprKind::Apply(..) = expr.kind
            && let Some(value) = self.constant(expr)
        {
            expr.extent = extents::of_value(&value, &expr.ty);
        }
        self.fold(expr)?;
        self.enforce(expr);
        Self::hold_float(expr);
        self.facts.narrow(expr);
        self.has_capacity(&expr.extent, &expr.ty, expr.span)?;
        self.stage(expr)
    }

    /// The extent of a method with a closure.
    fn folded(&mut self, expr: &Expr, fold: Fold, over: &Expr, body: &Expr) -> Option<Extent> {
        let (len, up_to) = (over.extent.length(), Interval::new(0, over.extent.length().max));
        Some(match fold {
            Fold::Any | Fold::All => ANY,
            Fold::Count => Extent::Number(up_to, Trust::Proved),
            Fold::Sum => self.sum(expr, len, body)?,
            Fold::Filter => collection(up_to, Storage::Inline, over.extent.element().clone()),
            Fold::Map => {
                self.is_static(&body.extent, body.span)?;
                collection(len, Storage::Inline, body.extent.clone())
            }
            Fold::Min | Fold::Max => body.extent.clone(),
            Fold::FlatMap => collection(
                len * body.extent.length(),
                Storage::Inline,
                body.extent.element().clone(),
            ),
            Fold::Sorted => collection(len, Storage::Inline, over.extent.element().clone()),
            Fold::Reach => {
                self.not_random(body, "a step of `reach`")?;
                let entries = crate::operate::all(self.pack, expr.ty.element()?).elements().len();
                collection(Interval::new(0, entries as i128), Storage::Static, ANY)
            }
        })
    }

    /// The extent of an expression whose operands are proved.
    pub fn extent(&mut self, expr: &Expr) -> Option<Extent> {
        let pack = self.pack;
        Some(match &expr.kind {
            ExprKind::Literal(value) => extents::of_value(value, &expr.ty),
            ExprKind::Const(constant) => extents::of_value(&pack[*constant].value, &expr.ty),
            ExprKind::Local(local) => self.locals[local.0].extent.clone(),
            ExprKind::Field(owner, position) if let Type::Tuple(_) = owner.ty => {
                match &owner.extent {
                    Extent::Tuple(parts) => self.inhabited(&parts[*position], &expr.ty),
                    _ => extents::of_place(pack, &expr.ty, &Bounds::NONE, &[], Trust::Foreign),
                }
            }
            ExprKind::Field(owner, _) if let Type::Array(..) = owner.ty => {
                self.inhabited(owner.extent.element(), &expr.ty)
            }
            ExprKind::Field(owner, position) => match self.constant(expr) {
                Some(value) => extents::of_value(&value, &expr.ty),
                None => self.member(&owner.ty, *position, extents::trust(&owner.extent)),
            },
            ExprKind::Call(rule, args) => self.call(*rule, args)?,
            ExprKind::List(elements) => {
                let mut all = Extent::Never;
                for element in elements {
                    self.is_static(&element.extent, element.span)?;
                    all = join(&all, &element.extent);
                }
                collection(Interval::point(elements.len() as i128), Storage::Inline, all)
            }
            ExprKind::Struct(parts) if let Type::Tuple(_) | Type::Array(..) = expr.ty => {
                // A question may put any lists side by side, since it needs no Rust type.
                if self.is_emitted {
                    parts.iter().try_for_each(|part| self.is_static(&part.extent, part.span))?;
                }
                let extents = parts.iter().map(|part| part.extent.clone());
                match expr.ty {
                    Type::Tuple(_) => Extent::Tuple(extents.collect()),
                    _ => collection(
                        Interval::point(parts.len() as i128),
                        Storage::Static,
                        extents.fold(Extent::Never, |all, one| join(&all, &one)),
                    ),
                }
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
                let Type::Enum(id) = expr.ty else { return None };
                let variant = &pack[id].variants[*position];
                self.fits(
                    payload,
                    &Target { name: &variant.key, declared: variant.span, bounds: &variant.bounds },
                )?;
                Extent::Any(self.stored(payload, &expr.ty, *position)?)
            }
            ExprKind::Convert(array) if let Type::Array(_, len) = array.ty => collection(
                Interval::point(len as i128),
                Storage::Inline,
                array.extent.element().clone(),
            ),
            ExprKind::Convert(value) if let Type::Int(int) = expr.ty => {
                self.within(
                    range(value),
                    int.range(),
                    value,
                    &format!("`{}`", pack.type_text(&expr.ty)),
                )?;
                value.extent.clone()
            }
            ExprKind::Some(value)
            | ExprKind::AndThen { then: value, .. }
            | ExprKind::Let { then: value, .. }
            | ExprKind::Truncate(value, _) => value.extent.clone(),
            ExprKind::Hold(value, hold) => super::held::after_hold(&value.extent, &expr.ty, hold),
            ExprKind::If(condition, yes, no)
                if self.is_recalled
                    && let Some(truth) = super::facts::decided(condition) =>
            {
                if truth { yes } else { no }.extent.clone()
            }
            ExprKind::Mean(number) => {
                Extent::Exact(crate::builtin::ranges::exact(number), Trust::Proved)
            }
            ExprKind::Or(a, b) | ExprKind::If(_, a, b) => join(&a.extent, &b.extent),
            ExprKind::Get(from, _) => from.extent.element().clone(),
            ExprKind::Convert(value)
                if matches!((&value.ty, &expr.ty), (Type::Int(_), Type::Rational)) =>
            {
                self.within(range(value), IntType::I64.range(), value, "`rational`")?;
                self.computed(expr)?
            }
            ExprKind::Apply(builtin, args) if builtin.name == "dice" => {
                self.are_few(&args[0]).and_then(|()| self.computed(expr))?
            }
            ExprKind::Arithmetic(..)
            | ExprKind::Negate(_)
            | ExprKind::Abs(_)
            | ExprKind::Clamp(..)
            | ExprKind::Convert(_)
            | ExprKind::Apply(..) => self.computed(expr)?,
            ExprKind::Roll(dice) => Extent::Number(range(dice), extents::trust(&dice.extent)),
            ExprKind::Dice(count, sides) => {
                self.are_few(count)?;
                self.within_i64(
                    expr,
                    Extent::Number(rolls(range(count), range(sides)), Trust::Proved),
                )?
            }
            ExprKind::Len(of) => Extent::Number(of.extent.length(), Trust::Proved),
            ExprKind::Fold { fold, over, body, .. } => self.folded(expr, *fold, over, body)?,
            ExprKind::All => {
                let len = crate::operate::all(pack, expr.ty.element()?).elements().len();
                collection(Interval::point(len as i128), Storage::Static, ANY)
            }
            ExprKind::Range(low, high) => {
                let (low, high) = (range(low), range(high));
                self.within(low.hull(high), IntType::I64.range(), expr, "`i64`")?;
                let len = (high + -low + Interval::point(1)).corners(Interval::point(0), i128::max);
                collection(
                    len,
                    Storage::Inline,
                    Extent::Number(Interval::new(low.min, high.max.max(low.min)), Trust::Proved),
                )
            }
            ExprKind::Pairs(map) => {
                let key = self.inhabited(&Extent::Never, map.ty.arguments()[0]);
                collection(
                    map.extent.length(),
                    Storage::Static,
                    Extent::Tuple(vec![key, map.extent.element().clone()]),
                )
            }
            ExprKind::Not(_)
            | ExprKind::Logic(..)
            | ExprKind::Compare(..)
            | ExprKind::Is(..)
            | ExprKind::Has(..)
            | ExprKind::Chance(_)
            | ExprKind::Format(_)
            | ExprKind::Odds(_) => ANY,
        })
    }

    /// Proves that rolling `count` dice doesn't stall a game.
    fn are_few(&mut self, count: &Expr) -> Option<()> {
        if range(count).max <= DICE_COUNT.max as i128 {
            return Some(());
        }
        self.report
            .past_limit(DICE_COUNT, count.span, "this number of dice")
            .label(format!("this can be {}", range(count)))
            .help("hold it down with `min`, or declare a `max` for what it reads");
        None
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
